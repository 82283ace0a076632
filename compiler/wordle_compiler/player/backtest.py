"""Playing real days: on one tree, or on trees that each know only the days before them."""

import math
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any

from solver_runtime import Tree
from wordle_compiler.game.past_days import Day
from wordle_compiler.game.rules import TreeLike, game_of, tree_of
from wordle_compiler.proof.verifier import verify_on
from wordle_compiler.reading.dates import parse_date
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.history import Days, date_of
from wordle_compiler.reading.past import days_of, read_past
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import brief_repr


@dataclass(frozen=True)
class Backtest:
    limit: int
    games: tuple[tuple[Day, int], ...]
    """Each day with the guesses that it took, also past the limit; 0 if the tree has no branch."""
    trees: int = 1

    __repr__ = brief_repr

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


def backtest(
    tree: TreeLike,
    days: Days,
    *,
    first: str | date | None = None,
    last: str | date | None = None,
    reading: Reading = DEFAULT_READING,
) -> Backtest:
    """Play the answers of these days, from the `first` to the `last`."""
    reading = reading_for(game_of(tree := tree_of(tree)), reading)
    return _play(tree, _chosen(days_of(days, tree.length, reading), first, last))


def _play(tree: Tree, days: Sequence[Day]) -> Backtest:
    """How the tree does on these days."""
    report = verify_on(tree, (day.word for day in days))
    taken, game = report.answers.taken, report.stated.problem.game
    return Backtest(tree.max_guesses, tuple((day, taken[game.own(day.word)]) for day in days))


def backtest_rebuilding(
    days: Days,
    every: int,
    *,
    first: str | date | None = None,
    last: str | date | None = None,
    game_options: Mapping[str, Any] | None = None,
    build_options: Mapping[str, Any] | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Backtest:
    """Play the days on a tree that is built anew `every` so many days, from the earlier ones.

    The options are arguments for `load_game` and `build_tree`. A time limit is for each build.
    """
    from wordle_compiler.building.build import build_tree

    effort, options = effort or Effort(), dict(game_options or {})
    past = options.pop("past", None) or "none"
    if "as_of" in options:
        raise InputError("each tree of a backtest has its own `as_of`: use `first` and `last`")
    whole = load_game(**options, past=(), reading=reading)
    known = days_of(days, whole.length, reading_for(whole, reading))
    chosen = _chosen(known, first, last)
    is_daily = whole.daily is not None and not options.get("starts_with")
    known += read_past(past, whole.length, reading_for(whole, reading), is_daily).days

    def tree_as_of(day: date) -> Tree:
        effort.restart()
        game = load_game(**options, past=known, as_of=day, reading=reading)
        with effort.progress.showing(lambda: f"building the tree for {day}"):
            return build_tree(game, **build_options or {}, reading=reading, effort=effort).tree

    if every < 1:
        raise InputError(f"`every` must be 1 or more, not {every}")
    dates = {day: date_of(day, "`every`") for day in chosen}
    start = min(dates.values())
    parts = [
        _play(tree_as_of(start + timedelta(period * every)), list(within))
        for period, within in groupby(chosen, lambda day: (dates[day] - start).days // every)
    ]
    games = tuple(game for part in parts for game in part.games)
    return Backtest(whole.max_guesses, games, len(parts))


def _chosen(days: list[Day], first: str | date | None, last: str | date | None) -> list[Day]:
    start = date.min if first is None else parse_date(str(first), "`first`")
    end = date.max if last is None else parse_date(str(last), "`last`")
    option, is_whole = "`last`" if first is None else "`first`", first is None and last is None
    if chosen := [day for day in days if is_whole or start <= date_of(day, option) <= end]:
        return chosen
    span = f": its days run from {days[0].date} to {days[-1].date}" if days else ""
    raise InputError(f"`days` has no day to play{span}")
