"""One game of `wordle-solve`. What only a search needs is imported late, so a lookup is quick."""

from __future__ import annotations

import os

from solver_runtime import Session, Tree, load
from solver_runtime.colours import colours_of, is_bare_row, words_that_fit
from solver_runtime.errors import ColoursError, WordError, WordleTreeError
from solver_runtime.modes import illegal_guesses
from solver_runtime.session import Move, rows_of
from solver_runtime.slurs import never_suggested, offered
from solver_runtime.terminal import warn
from solver_runtime.treefile import MODES
from wordle_compiler.game.boards import SPARE_GUESSES, format_turn, lay_out_turn, split_turns
from wordle_compiler.player.defaults import daily_tree, days_after
from wordle_compiler.system.libraries import missing_libraries, require_libraries

TYPE_CHECKING = False  # Importing `typing` would take longer than loading a tree.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from wordle_compiler.player.advice import Advice
    from wordle_compiler.player.ahead import WorkAhead
    from wordle_compiler.player.boards import BoardsAdvice
    from wordle_compiler.player.hints import Hint
    from wordle_compiler.player.playbook import Playbook
    from wordle_compiler.system.effort import Effort

    _Found = TypeVar("_Found")


def open_session(options: dict[str, Any]) -> tuple[SolverSession, int]:
    """The session for these options of a diary, and how many days of past answers its game lacks.

    Where a tree holds that very game, the session needs nothing but that tree.
    """
    names = ("journal", "past", "mode", "opener", "tree", "day", "starts_with")
    journal, past, mode, opener, tree, day, starts_with = map(options.get, names)
    if options["boards"] > 1 or (tree and not (starts_with or opener)):
        return SolverSession(load(tree or "daily"), options["boards"], opener or ""), 0
    has_own_past = past and (past not in ("bundled", ["bundled"]) or os.path.isfile("bundled"))
    has_journal = journal and os.path.lexists(journal)
    is_bundled = not (tree or has_own_past or opener or starts_with or day) and mode != "ultra"
    if is_bundled and (not has_journal or missing_libraries()):
        if has_journal:
            warn("to count the journal's answers as past, install all of wordle-tree")
        usual = load(daily_tree(mode or "normal"))
        return SolverSession(usual), days_after(usual.daily["until"]) if usual.daily else 0
    require_libraries("a game with --past, --opener, --starts-with or --mode ultra")
    from wordle_compiler.player.diary import diary_with
    from wordle_compiler.reading.text import UNICODE_ONLY

    diary = diary_with(options | {"reading": UNICODE_ONLY})
    return SolverSession(load(tree or "daily"), playbook=diary.playbook()), diary.missing()


class SolverSession(Session):
    """A session that searches where the tree has no guess, and can skip words and play more boards.

    With a `playbook`, the tree only gives the length of the words. Several boards start with
    `opener`, or else with the tree's first word.
    """

    def __init__(
        self, tree: Tree, boards: int = 1, opener: str = "", playbook: Playbook | None = None
    ) -> None:
        super().__init__(tree)
        self.boards, self._playbook = boards, playbook
        self._game = playbook.game if playbook else None
        if game := self._game:
            self.answers, self.mode, self.limit = game.answers, game.mode, game.max_guesses
        if boards > 1:
            self.limit = boards + SPARE_GUESSES
        self.never_suggested = never_suggested(self.answers)
        self._skips: list[tuple[int, str]] = []
        """Each word that was skipped, after so many moves."""
        self.revealed: str | None = None
        """The answer that the game showed after a loss."""
        self._found: dict[object, Any] = {}
        self._opener = [self.word(word) for word in opener.replace(",", " ").split()]
        self._opener = self._opener or [tree.root.guess] * (boards > 1)
        self._ahead: WorkAhead | None = None

    @property
    def playbook(self) -> Playbook:
        from wordle_compiler.game.rules import game_of
        from wordle_compiler.player.playbook import playbook_for

        self._playbook = self._playbook or playbook_for(game_of(self.tree), tree=self.tree)
        return self._playbook

    @property
    def skipped(self) -> tuple[str, ...]:
        return tuple(word for _, word in self._skips)

    @property
    def others(self) -> tuple[str, ...]:
        return (self._game or self.tree).others

    @property
    def weights(self) -> dict[str, int] | None:
        if self._game is None:
            return self.tree.weights
        return self._game.weight_of if self._game.weights else None

    @property
    def on_tree(self) -> bool:
        return self._game is None and super().on_tree

    @property
    def is_over(self) -> bool:
        """Whether the game is won or out of guesses. Play may still go on past the limit."""
        return self.won or len(self.moves) >= self.limit

    @property
    def mode_kept(self) -> str:
        """The game's mode or, if a guess broke its rules, the strictest one that none broke."""
        modes, rows = MODES[MODES.index(self.mode) :: -1], self.rows[: self.limit]
        return next(mode for mode in modes if not illegal_guesses(mode, rows))

    def allowed(self) -> tuple[str, ...]:
        return self.answers + self.others

    def work_ahead(self) -> None:
        """Use the time in which the player types, if the second guess will take a search."""
        if self._game and (first := self.playbook.planned(())):
            from wordle_compiler.player.ahead import WorkAhead

            self._ahead = WorkAhead(self.playbook, first)

    def next_guess(self) -> str:
        played = [guess for guess, _ in self.moves]
        if self._opener[: len(played)] == played and self._opener[len(played) :]:
            planned: str | None = self._opener[len(played)]
        elif self._game:
            planned = self.playbook.planned(self.rows)
        else:
            planned = super().next_guess() if self.on_tree else None
        if planned and planned not in self.skipped:
            return planned
        if self.boards > 1:
            return self.advice(1).results[0].word
        if missing_libraries() and not self.skipped:
            return super().next_guess()
        return self._search("guess", lambda e: self.playbook.guess(self.rows, e, self.skipped))

    def hint(self, level: int) -> Hint:
        """What `wordle-tree advise --hint` gives."""
        from wordle_compiler.player.hints import Hinter, best_guess

        def best() -> tuple[str, float]:
            if missing_libraries() or not self.moves:
                return self.guess, 0.0
            return self._search("hint", lambda e: best_guess(self.playbook, rows, e, self.skipped))

        rows, weights = self.rows, self.weights or {}
        left = words_that_fit(self.answers, rows)
        left = left or offered(words_that_fit(self.others, rows), self.never_suggested)
        hinter = Hinter({word: weights.get(word, 1) for word in left}, rows, self.mode, self.limit)
        return hinter.hint(level, best)

    def advice(self, top: int) -> Advice | BoardsAdvice:
        """What `wordle-tree advise` says here."""

        def search(effort: Effort) -> Advice | BoardsAdvice:
            from wordle_compiler.player.advice import advice_at
            from wordle_compiler.player.boards import advise_boards

            if self.boards == 1:
                return advice_at(self.playbook, self.rows, effort, top, self.skipped)
            game, moves = self.playbook.game, list(map(format_turn, self.moves))
            return advise_boards(game, moves, boards=self.boards, top=top, avoid=self.skipped)

        return self._search(top, search)

    def review(self) -> str:
        """The review of the game, as text."""

        def search(effort: Effort) -> str:
            from wordle_compiler.player.played import Played
            from wordle_compiler.player.reviewer import Reviewer

            played = Played(self.rows, self.guess if self.won else self.revealed)
            playbook = self.playbook.in_mode(self.mode_kept)
            return Reviewer(playbook.game, effort).of_game([playbook], played).text

        return self._search(("review", self.revealed), search)

    def moves_in(self, line: str) -> list[Move]:
        return split_turns(line, self.tree.length) if self.boards > 1 else super().moves_in(line)

    def add(self, guess: str, fields: tuple[str, ...]) -> None:
        super().add(*lay_out_turn(self.moves, (guess, fields), self.boards))
        self.revealed = None

    def conflict(self, board: int) -> str:
        from wordle_compiler.game.conflicts import conflict_message

        place = f"board {board + 1}: " if self.boards > 1 else ""
        return place + conflict_message(rows_of(self.moves, board), self.allowed())

    def with_guess(self, text: str) -> str:
        """The text, with the suggested guess before it if it has only colours."""
        return f"{self.guess}:{text}" if is_bare_row(text, self.tree.length) else text

    def correct(self, number: str, colours: str, then: str = "") -> None:
        """Give the row of this number other colours, and then play that text; all or nothing."""
        rows = [format_turn(move) for move in self.moves]
        if number not in map(str, range(1, len(rows) + 1)):
            raise ColoursError(
                f"there is no row {number:.10}: type fix, a row's number and colours"
            )
        rows[int(number) - 1] = f"{self.moves[int(number) - 1][0]}:{colours}"
        now, self.moves = self.moves, ()
        try:
            self.play("\n".join([*rows, then]))
        except WordleTreeError:
            self.moves = now
            raise

    def reveal(self, typed: str) -> None:
        """Note the answer of a lost game. Raises `WordError` unless it fits the rows."""
        word = self.word(typed)
        for number, (guess, colours) in enumerate(self.rows, 1):
            if (true := colours_of(guess, word)) != colours:
                raise WordError(f"row {number} is {guess}:{colours}, but {word} would give {true}")
        self.revealed = word

    def skip(self) -> None:
        """Do without the suggested word from now on, unless no other guess can be found."""
        self._skips.append((len(self.moves), self.guess))
        try:
            self.next_guess()
        except WordleTreeError:
            self.undo()
            raise

    def undo(self) -> None:
        """Take back the last row or skip."""
        if self._skips and self._skips[-1][0] == len(self.moves):
            self._skips.pop()
        else:
            self.moves, self.revealed = self.moves[:-1], None

    def _search(self, name: object, search: Callable[[Effort], _Found]) -> _Found:
        """Run it with progress shown, once for each position."""
        require_libraries("this takes a search, which")
        from wordle_compiler.system import shares
        from wordle_compiler.system.effort import Effort
        from wordle_compiler.system.progress import watch

        def run() -> _Found:
            if self._ahead:
                with effort.progress.showing(lambda: "preparing the search"):
                    self._ahead.stop(self.rows)
            effort.restart()
            with effort.search(shares.ADVICE):
                return search(effort)

        if (key := (name, self.moves, self.skipped)) not in self._found:
            self._found[key] = watch(effort := Effort(), run)
        found: _Found = self._found[key]
        return found
