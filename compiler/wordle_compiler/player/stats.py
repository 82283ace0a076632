"""A player's record: what their journal says, and what the reviews of its games add."""

import os
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Any

from solver_runtime.alphabet import tiles_of
from solver_runtime.terminal import warn
from solver_runtime.treefile import MODES
from wordle_compiler.player.diary import Diary, JournalPath, diary_of
from wordle_compiler.player.openings import Openings
from wordle_compiler.player.rating import NOTICEABLE
from wordle_compiler.player.review import Review, Turn
from wordle_compiler.player.reviewer import Reviewer
from wordle_compiler.reading.history import Days
from wordle_compiler.reading.journal import Entry
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError, NoWordFitsError
from wordle_compiler.system.prose import brief_repr

_GAMES_FOR_A_ROUTINE = 3


@dataclass(frozen=True)
class OpenerRecord:
    """The games that began with one word."""

    word: str
    games: int
    won: int
    average: float | None
    """Of the games won."""


@dataclass(frozen=True)
class Habit:
    """One kind of costly guess."""

    text: str
    turns: int
    cost: float
    """In guesses a game, over all the reviewed games."""
    example: str
    """The costliest such guess, with its date and the better word."""


@dataclass(frozen=True)
class Stats:
    games: int
    won: int
    average: float | None
    """The guesses of a game that was won."""
    histogram: dict[int, int]
    """For each number of guesses up to the limit, the games that were won with it."""
    streak: int
    """Days won in a row, up to today or else yesterday. The first game of a day decides it."""
    best_streak: int
    cost: float | None
    safety: float | None
    luck: float | None
    """These three are means over the games that could be reviewed."""
    score: float | None
    par: float | None
    solver: float | None
    """The guesses of the player, an ordinary player and the solver, in the same games.

    Those are the games whose answer is known. A lost one counts as the limit plus one.
    """
    openers: tuple[OpenerRecord, ...]
    """The most played first."""
    habits: tuple[Habit, ...]
    """The costliest first."""
    opener: tuple[str, ...]
    """The player's own, which is not charged."""
    opener_cost: float | None
    """How many more guesses a game it takes than the solver's first word, on the last day."""

    __repr__ = brief_repr


def stats(
    journal: JournalPath | Diary,
    *,
    past: Days | None = None,
    opener: str | Sequence[str] = (),
    effort: Effort | None = None,
    **options: Any,
) -> Stats:
    """The record of a journal. `options` go to `load_game`, for a game other than the daily one.

    Each game is judged by what was known on its day. Its review is kept, so a repeat is quick.
    """
    diary = journal if isinstance(journal, Diary) else Diary(journal, past, **options)
    diary, effort = diary_of(diary, opener), effort or Effort()
    if diary.journal is None:
        raise InputError("name your journal with `journal`, or in WORDLE_TREE_JOURNAL")
    if not os.path.lexists(diary.journal):
        raise InputError(f"{diary.journal}: no such file; wordle-solve --journal FILE starts one")
    entries, limit = diary.entries, diary.limit
    reviewer = Reviewer(diary.plain, effort)
    reviewed = list(_reviews(diary, reviewer))
    reviews = [review for _, review in reviewed]
    rated = [review for review in reviews if review.par is not None]
    wins, streaks = Counter(_winning_turns(entries, limit)), _streaks(entries, limit)
    return Stats(
        games=len(entries),
        won=wins.total(),
        average=_mean(wins.elements()),
        histogram={guesses: wins[guesses] for guesses in range(1, limit + 1)},
        streak=streaks.get(date.today(), streaks.get(date.today() - timedelta(1), 0)),
        best_streak=max(streaks.values(), default=0),
        cost=_mean(review.cost for review in reviews),
        safety=_mean(review.safety for review in reviews),
        luck=_mean(review.luck for review in reviews),
        score=_mean(len(review.turns) if review.won else limit + 1 for review in rated),
        par=_mean(review.par or 0 for review in rated),
        solver=_mean(min(review.solver_guesses or 0, limit + 1) for review in rated),
        openers=_openers(entries, limit),
        habits=_habits(reviewed),
        opener=diary.opener,
        opener_cost=_opener_cost(diary, reviewer.openings),
    )


def _opener_cost(diary: Diary, openings: Openings) -> float | None:
    if not (diary.opener and diary.entries):
        return None
    game = diary.game(diary.entries[-1].date, diary.entries[-1].mode)
    best = openings.best_words(game)[0][0]
    return openings.rate(game, diary.opener).expected - openings.rate(game, (best,)).expected


def _reviews(diary: Diary, reviewer: Reviewer) -> Iterator[tuple[Entry, Review]]:
    """A game that cannot have been played still counts as won or lost, but gets no review."""
    for mode in MODES:
        reviewer.pars(mode, [e.answer for e in diary.entries if e.answer and e.mode == mode])
    done, progress = 0, reviewer.effort.progress
    with progress.showing(lambda: f"reviewed {done:,} of {len(diary.entries):,} games"):
        for entry in sorted(diary.entries, key=lambda entry: entry.mode):  # They share searches.
            try:
                with warnings.catch_warnings(action="ignore"):  # They would repeat for each game.
                    review = reviewer.of_entry(diary, entry)
            except (InputError, NoWordFitsError) as error:
                warn(f"the game on line {entry.line} gets no review: {error}")
            else:
                yield entry, review
            done += 1


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def _winning_turns(entries: Iterable[Entry], limit: int) -> list[int]:
    return [len(entry.rows) for entry in entries if entry.won and len(entry.rows) <= limit]


def _streaks(entries: Sequence[Entry], limit: int) -> dict[date, int]:
    """The streak at the end of each day that has a game."""
    streak_on: dict[date, int] = {}
    for entry in entries:
        before = streak_on.get(entry.date - timedelta(1), 0) if entry.date > date.min else 0
        streak_on.setdefault(entry.date, before + 1 if _winning_turns([entry], limit) else 0)
    return streak_on


def _openers(entries: Sequence[Entry], limit: int) -> tuple[OpenerRecord, ...]:
    records = []
    for word, games in Counter(entry.rows[0][0] for entry in entries).most_common():
        turns = _winning_turns((entry for entry in entries if entry.rows[0][0] == word), limit)
        records.append(OpenerRecord(word, games, len(turns), _mean(turns)))
    return tuple(records)


def _habits(reviewed: Sequence[tuple[Entry, Review]]) -> tuple[Habit, ...]:
    """Each costly guess counts towards one habit."""
    first_colours = defaultdict(set)
    for entry, _ in reviewed:
        first_colours[_first_two(entry)].add(entry.rows[0][1])
    found = defaultdict(list)
    for entry, review in reviewed:
        is_routine = len(first_colours[_first_two(entry)]) >= _GAMES_FOR_A_ROUTINE
        for number, turn in enumerate(review.turns, 1):
            if turn.cost >= NOTICEABLE:
                better = (turn.everyday or turn.best).word
                example = f"{turn.played.word} on {entry.date}, where {better} was better"
                found[_habit_of(number, turn, is_routine)].append((turn.cost, example))
    habits = [
        Habit(text, len(turns), sum(cost for cost, _ in turns) / len(reviewed), max(turns)[1])
        for text, turns in found.items()
    ]
    return tuple(sorted(habits, key=lambda habit: -habit.cost))


def _first_two(entry: Entry) -> tuple[str, ...]:
    return tuple(guess for guess, _ in entry.rows[:2])


def _habit_of(number: int, turn: Turn, is_routine: bool) -> str:
    if number == 1:
        return "Your first word"
    if number == 2 and is_routine:
        return "Playing the same second word whatever the colours"
    if turn.best_fits and not turn.fits:
        return "Playing a word that cannot win, when one that fits the colours is better"
    if _repeats_a_letter(turn.played.word) and not _repeats_a_letter(turn.best.word):
        return "Playing a word with a repeated letter too soon"
    if turn.fits and not turn.best_fits:
        return "Trying a word that fits, when one that tests more letters is better"
    return "Picking a word that is less likely, or tells less, than another"


def _repeats_a_letter(word: str) -> bool:
    return len(set(tiles_of(word))) < len(tiles_of(word))
