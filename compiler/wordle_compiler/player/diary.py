"""The game of one day: the words and their weights, given the answers of the days before it."""

import os
import warnings
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

from solver_runtime import Tree
from solver_runtime.terminal import warn
from wordle_compiler.game.past_days import Day, PastAnswers
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, TreeLike, game_of, tree_of
from wordle_compiler.player.defaults import with_environment
from wordle_compiler.player.journal import add_game, entry_of, read_journal
from wordle_compiler.player.playbook import Playbook, playbook_for
from wordle_compiler.player.played import Played, check_played, mode_of, read_played
from wordle_compiler.reading.dates import day_of_puzzle, parse_date
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.history import Days
from wordle_compiler.reading.journal import Entry
from wordle_compiler.reading.past import read_past
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.reading.typed import Rows, parse_words
from wordle_compiler.system.errors import InputError

JournalPath = str | os.PathLike[str]


class Diary:
    """A player's journal, past answers and opener, which together give the game of any day.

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
        self.journal, self._is_fixed = journal, game is not None
        self._options: dict[str, Any] = options | {"reading": reading}
        if options.get("answers") is None and options.get("weights") is None:
            self._options["weights"] = "daily"
        self.plain = game or load_game(**self._options)
        """The game with no past answers."""
        self.limit, self.has_own_history = self.plain.max_guesses, bool(journal or past)
        self.day: date | None = None
        """The day that is meant where no other is named. None is today."""
        self.opener: tuple[str, ...] = ()
        self.tree: Tree | None = None
        self.entries: tuple[Entry, ...] = () if journal is None else self._read(journal)
        """The journal's games, by date."""
        self._past = PastAnswers()
        self._last_game: tuple[object, Game] = (None, self.plain)
        if game is None:
            # A game that gives its first letter has other answers than the bundled ones.
            has_bundled = self.plain.daily is not None and not options.get("starts_with")
            past = ("bundled" if has_bundled else "none") if past is None else past
            reading = reading_for(self.plain, reading)
            self._past = read_past(past, self.plain.length, reading, has_bundled)

    def game(self, day: date | None = None, mode: str | None = None) -> Game:
        """The game as it stood on the morning of that day."""
        day, game = day or self.day, self.plain
        if self._last_game[0] == (wanted := (day or date.today(), day, mode)):
            return self._last_game[1]
        if days := self._known_on(day).days:
            game = load_game(past=days, **self._options)
        model = game.daily and game.daily._replace(is_dated=game.daily.is_dated or day is not None)
        self._last_game = wanted, replace(game, mode=mode or game.mode, daily=model)
        return self._last_game[1]

    def playbook(self, day: date | None = None, mode: str | None = None) -> Playbook:
        return playbook_for(self.game(day, mode), self.opener, self.tree)

    def as_old_puzzle(self, answer: str | None, mode: str) -> Playbook | None:
        """The game without its history, if the answer is a past one."""
        plain, model = self.plain, self.plain.daily
        if not self._is_fixed:
            is_past = any(known.word == answer for known in self._known_on(None).days)
        elif is_past := bool(model and answer in model.used and not (model.is_dated or self.tree)):
            assert model is not None
            plain = load_game(model.word_list, weights="daily", max_guesses=self.limit)
            is_past = (plain.guesses, plain.left_out) == (self.plain.guesses, self.plain.left_out)
        return playbook_for(replace(plain, mode=mode), self.opener) if is_past else None

    def terms(self, day: date) -> list[object]:
        """All that the game of that day depends on. This takes far less time than `game`."""
        used = sorted({known.word for known in self._known_on(day).days})
        return [self._plain_terms, used, self.opener, self.tree and self.tree.build]

    def missing(self, day: date | None = None) -> int:
        """How many of the days before that one lack their answer."""
        is_kept = self._past.has_bundled or self._past.own
        return self._history.missing(day or self.day or date.today()) if is_kept else 0

    def last_entry(self, day: date | None = None) -> Entry:
        """The last game of that day, or the last game of all."""
        if found := [entry for entry in self.entries if day in (None, entry.date)]:
            return found[-1]
        if self.entries:
            span = f"its games run from {self.entries[0].date} to {self.entries[-1].date}"
            raise InputError(f"{self.journal} has no game of {day}: {span}")
        raise InputError(
            f"{self.journal} has no game yet: name the guesses of one, and it is added"
        )

    def entry_for(self, played: Played, mode: str | None, day: date | None) -> Entry:
        """A played game as an entry. Without a day, a pasted puzzle number gives the date."""
        game = replace(self.plain, mode=mode_of(self.plain, played, mode))
        check_played(game, played)
        day = day or min((played.grid and played.grid.day) or date.max, date.today())
        return entry_of(day, game.mode, played.rows, played.answer, self.limit)

    def add(self, entry: Entry) -> str:
        """Write a finished game to the journal, and return a sentence that says what was done."""
        if self.journal is None:
            raise InputError("there is no journal to add the game to")
        if not entry.won and len(entry.rows) < self.limit:
            return f"The game is not over, so it was not added to {self.journal}."
        done, self._last_game = add_game(self.journal, entry), (None, self.plain)
        with warnings.catch_warnings(action="ignore"):  # They were given at the first reading.
            self.entries = self._read(self.journal)
        return done

    @cached_property
    def _plain_terms(self) -> dict[str, Any]:
        return Problem(self.plain).terms()

    @property
    def _history(self) -> PastAnswers:
        own = [Day(e.answer, e.date, str(self.journal)) for e in self.entries if e.answer]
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


GameLike = Game | Diary | TreeLike
"""What a daily function plays. A tree brings its game and its own guesses."""


def diary_of(given: GameLike, opener: str | Sequence[str] = ()) -> Diary:
    """Any of these as a diary. An opener replaces its own."""
    if isinstance(given, Diary):
        diary = copy(given) if opener else given
    elif isinstance(given, Game):
        diary = Diary(game=given)
    else:
        diary = Diary(game=game_of(tree := tree_of(given)))
        diary.tree = tree
    if opener:
        diary.opener = parse_words(diary.plain, opener)
        if not 0 < len(diary.opener) <= diary.limit:
            raise InputError(f"`opener` takes 1 to {diary.limit} words")
    return diary


def open_diary(
    journal: JournalPath | None = None,
    *,
    past: Days | None = None,
    mode: str | None = None,
    opener: str | Sequence[str] | None = None,
    day: date | str | None = None,
    boards: int = 1,
    **options: Any,
) -> Diary:
    """What the daily commands play, given the same options. The others go to `load_game`.

    That is today's game, with the environment's defaults, unless an option names another.
    """
    own = {"journal": journal, "past": past, "mode": mode, "opener": opener, "day": day}
    return diary_with(with_environment(options | own | {"boards": boards}))


def diary_with(options: dict[str, Any]) -> Diary:
    """Other words make the same game on every day, unless a journal, day or past goes with them."""
    names = ("journal", "opener", "day", "as_of")
    journal, opener, day, as_of = (options.pop(name, None) for name in names)
    if day is not None and as_of is not None:
        raise InputError("`day` and `as_of` both name the day: drop one")
    names_words = options.keys() & {"word_list", "answers", "guesses", "weights"}
    is_fixed = options.pop("boards", 1) != 1 or (names_words and not (day or options.get("past")))
    if "tree" in options:
        options["tree"] = tree_of(options["tree"])
    if "tree" in options or (is_fixed and not journal):
        diary = Diary(journal, game=load_game(as_of=as_of, **options))
    else:
        diary = Diary(journal, **options)
    diary.tree, diary.day = options.get("tree"), day_of_puzzle(day)
    if as_of is not None:  # Nothing is known of a day after today.
        diary.day = min(parse_date(as_of, "`as_of`"), date.today())
    return diary_of(diary, opener or ())


def game_of_day(
    day: date | str | None = None,
    *,
    journal: JournalPath | None = None,
    past: Days | None = None,
    **options: Any,
) -> Game:
    """The game that `wordle-solve` plays on that day, or today. `options` go to `load_game`."""
    return Diary(journal, past, **options).game(None if day is None else parse_date(day, "`day`"))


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
