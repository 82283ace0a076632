"""The game of one day: the words and their weights, given the answers of the days before it."""

import os
import warnings
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

from solver_runtime.terminal import warn
from wordle_compiler.game.past_days import Day, PastAnswers
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.player.journal import add_game, entry_of, read_journal
from wordle_compiler.player.played import Played, check_played, mode_of, read_played
from wordle_compiler.reading.dates import parse_date
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.history import Days
from wordle_compiler.reading.journal import Entry
from wordle_compiler.reading.past import read_past
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.reading.typed import Rows
from wordle_compiler.system.errors import InputError

JournalPath = str | os.PathLike[str]


class Diary:
    """A player's journal and list of past answers, which together give the game of any day.

    This is the one definition of today's game. The bundled daily trees are built for what it gives
    with no journal and no `past`.

    `options` are those of `load_game`. Unless they name other answers, the game is the daily one,
    which knows the bundled past answers. A `game` is taken as it is, the same on every day.
    Each line of the journal that cannot be read gets a warning, and is left out of `entries`.
    """

    def __init__(
        self,
        journal: JournalPath | None = None,
        past: Days | None = None,
        *,
        game: Game | None = None,
        reading: Reading = DEFAULT_READING,
        **options: Any,
    ) -> None:
        is_daily = options.get("answers") is None and options.get("weights") in (None, "daily")
        self._journal, self._is_fixed = journal, game is not None
        self._options: dict[str, Any] = options | {"reading": reading}
        if is_daily:
            self._options["weights"] = "daily"
        self.plain = game or load_game(**self._options)
        """The game with no past answers."""
        self.limit = self.plain.max_guesses
        self.entries: tuple[Entry, ...] = () if journal is None else self._read(journal)
        """The journal's games, by date."""
        self._past = PastAnswers()
        if game is None:
            is_daily &= not options.get("starts_with")  # Such a game has other answers.
            past = ("bundled" if is_daily else "none") if past is None else past
            self._past = read_past(
                past, self.plain.length, reading_for(self.plain, reading), is_daily
            )

    def game(self, day: date | None = None, mode: str | None = None) -> Game:
        """The game as it stood on the morning of that day, which is today by default."""
        game = self.plain
        if days := self._known_on(day).days:
            game = load_game(past=days, **self._options)
        return replace(game, mode=mode or game.mode)

    def terms(self, day: date) -> list[object]:
        """All that the game of that day depends on. This takes far less time than `game`."""
        return [self._plain_terms, sorted({known.word for known in self._known_on(day).days})]

    def missing(self, day: date | None = None) -> int:
        """How many of the days before that one lack their answer."""
        is_kept = self._past.has_bundled or self._past.own
        return self._history.missing(day or date.today()) if is_kept else 0

    def was_used(self, word: str | None) -> bool:
        """Whether the word was the answer of a day before today."""
        return any(known.word == word for known in self._known_on(None).days)

    def entry(self, day: date | None = None) -> Entry | None:
        """The last game of that day, or the last game of all."""
        return next((e for e in reversed(self.entries) if day in (None, e.date)), None)

    def entry_for(self, played: Played, mode: str | None, day: date | None) -> Entry:
        """A played game as an entry. Without a day, a pasted puzzle number gives the date."""
        game = replace(self.plain, mode=mode_of(self.plain, played, mode))
        check_played(game, played)
        day = day or min((played.grid and played.grid.day) or date.max, date.today())
        return entry_of(day, game.mode, played.rows, played.answer, self.limit)

    def add(self, entry: Entry) -> str:
        """Write a finished game to the journal, and return a sentence that says what was done."""
        if self._journal is None:
            raise InputError("there is no journal to add the game to")
        if not entry.won and len(entry.rows) < self.limit:
            return f"The game is not over, so it was not added to {self._journal}."
        done = add_game(self._journal, entry)
        with warnings.catch_warnings(action="ignore"):  # They were given at the first reading.
            self.entries = self._read(self._journal)
        return done

    @cached_property
    def _plain_terms(self) -> dict[str, Any]:
        return Problem(self.plain).terms()

    @property
    def _history(self) -> PastAnswers:
        own = [Day(e.answer, e.date, str(self._journal)) for e in self.entries if e.answer]
        return self._past if self._is_fixed else self._past._replace(own=(*self._past.own, *own))

    def _known_on(self, day: date | None) -> PastAnswers:
        return self._history.before(min(day or date.max, date.today()))

    def _read(self, journal: JournalPath) -> tuple[Entry, ...]:
        # A game that gives its first letter allows other words on other days.
        is_narrowed = self._options.get("starts_with") is not None
        options = {name: self._options[name] for name in self._options.keys() - {"starts_with"}}
        whole = load_game(**options) if is_narrowed else self.plain
        entries, faults = read_journal(journal, whole.guesses)
        for fault in faults:
            warn(fault)
        return entries


def day_of_puzzle(given: date | str | None) -> date | None:
    """The value of `--day`."""
    if given is not None and (day := parse_date(given, "--day")) > date.today():
        raise InputError(f"--day {day} has not come yet")
    return None if given is None else day


def game_of_day(
    day: date | str | None = None,
    *,
    journal: JournalPath | None = None,
    past: Days | None = None,
    **options: Any,
) -> Game:
    """The game that `wordle-solve` plays on that day, or today. `options` go to `load_game`."""
    return Diary(journal, past, **options).game(None if day is None else parse_date(day, "--day"))


def record_game(
    journal: JournalPath,
    played: Rows = (),
    *,
    grid: str | None = None,
    day: date | str | None = None,
    mode: str | None = None,
    **options: Any,
) -> str:
    """Add a finished game, given as for `review`, to a journal. Returns what was done."""
    diary = Diary(journal, "none", **options)
    when = day_of_puzzle(day)
    return diary.add(diary.entry_for(read_played(diary.plain, played, grid), mode, when))
