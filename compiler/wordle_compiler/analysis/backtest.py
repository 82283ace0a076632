"""Playing real days: on one tree, or on trees that each know only the days before them."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from solver_runtime import Tree
from wordle_compiler.errors import InputError
from wordle_compiler.reading.history import Day, date_of
from wordle_compiler.verify import verify


@dataclass(frozen=True)
class Backtest:
    limit: int
    games: tuple[tuple[Day, int], ...]
    """Each day with the guesses that it took, also past the limit; 0 if the tree has no branch."""
    trees: int = 1

    @property
    def guesses(self) -> list[int]:
        return [taken for _, taken in self.games if taken]

    @property
    def average(self) -> float | None:
        return statistics.fmean(self.guesses) if self.guesses else None

    @property
    def standard_error(self) -> float | None:
        guesses = self.guesses
        return statistics.stdev(guesses) / math.sqrt(len(guesses)) if len(guesses) > 1 else None

    @property
    def histogram(self) -> dict[int, int]:
        return dict(sorted(Counter(self.guesses).items()))

    @property
    def failures(self) -> list[tuple[Day, int]]:
        return [(day, taken) for day, taken in self.games if not 0 < taken <= self.limit]


def play_days(tree: Tree, days: Sequence[Day]) -> Backtest:
    """How the tree does on these days."""
    taken = verify(tree, (day.word for day in days)).answers.taken
    return Backtest(tree.max_guesses, tuple((day, taken[day.word]) for day in days))


def play_rebuilding(
    days: Sequence[Day], every: int, tree_as_of: Callable[[date], Tree]
) -> Backtest:
    """The same with a new tree for the first day, and again each time so many days have passed."""
    if every < 1:
        raise InputError(f"--rebuild-every must be 1 or more, not {every}")
    dates = {day: date_of(day, "--rebuild-every") for day in days}
    first = min(dates.values())
    parts = [
        play_days(tree_as_of(first + timedelta(period * every)), list(within))
        for period, within in groupby(days, lambda day: (dates[day] - first).days // every)
    ]
    return Backtest(
        parts[0].limit, tuple(game for part in parts for game in part.games), len(parts)
    )
