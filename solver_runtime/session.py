"""One game of `wordle-solve`: the turns so far, and the guess that follows them."""

from __future__ import annotations

from itertools import filterfalse

from solver_runtime.boards import (
    SPARE_GUESSES,
    Turn,
    format_turn,
    is_won,
    lay_out_turn,
    rows_of,
    split_turns,
)
from solver_runtime.colours import Row, colours_of, is_bare_row, is_share_heading, words_that_fit
from solver_runtime.errors import ColoursError, NoBranchError, WordError
from solver_runtime.loading import load
from solver_runtime.modes import illegal_guesses
from solver_runtime.terminal import warn
from solver_runtime.tree import Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BEYOND_THE_ANSWERS = "No listed answer fits, so play goes on among the other allowed words."


class Session:
    """A game with the words of the tree of this name or path. Some word always fits each board.

    The tree gives the guesses on one board. Several boards start with `opener`, or its first word.
    """

    def __init__(self, name: str, boards: int = 1, opener: str = "") -> None:
        self.name, self.boards, self.tree = name, boards, load(name)
        self.limit = self.tree.max_guesses if boards == 1 else boards + SPARE_GUESSES
        self.answers = self.tree.answers
        self.turns: tuple[Turn, ...] = ()
        self.skipped: tuple[str, ...] = ()
        self.revealed: str | None = None
        """The answer that the game showed after a loss."""
        self._before: list[tuple[tuple[Turn, ...], tuple[str, ...]]] = []
        self._advice: dict[object, dict[str, Any]] = {}
        self._opener = [self.word(word) for word in opener.replace(",", " ").split()]

    def rows(self, board: int = 0) -> tuple[Row, ...]:
        return rows_of(self.turns, board)

    def open_boards(self) -> list[int]:
        return [board for board in range(self.boards) if not is_won(self.rows(board))]

    @property
    def won(self) -> bool:
        return not self.open_boards()

    @property
    def is_over(self) -> bool:
        """Whether the game is won or out of guesses. Play may still go on past the limit."""
        return self.won or len(self.turns) >= self.limit

    def guess(self) -> str:
        """The word to play, or the one that won. Off the tree it may raise `NoBranchError`."""
        if self.won:
            return self.turns[-1][0]
        return self.planned_guess() or str(self.advice(1)["results"][0]["word"])

    def planned_guess(self) -> str:
        """The word that the tree or the opener has for this turn, unless it was skipped."""
        played, node = [guess for guess, _ in self.turns], self._node()
        word = node.guess if node else ""
        if self._opener[: len(played)] == played and self._opener[len(played) :]:
            word = self._opener[len(played)]
        return "" if word in self.skipped else word

    def best_guess(self) -> str:
        """What a search advises. The plan stands in on the first turn, or if nothing can search."""
        from solver_runtime.live import has_compiler

        if self.turns and has_compiler():
            return str(self.advice(1)["results"][0]["word"])
        return self.guess()

    def hint(self, level: int) -> str:
        """The text that `wordle-tree advise --hint` gives."""
        from solver_runtime.hints import Hinter
        from solver_runtime.slurs import offered

        rows, weights = self.rows(), self.tree.weights or {}
        left = words_that_fit(self.answers, rows)
        left = left or offered(words_that_fit(self.tree.others, rows), self.answers)
        hinter = Hinter({w: weights.get(w, 1) for w in left}, rows, self.tree.mode, self.limit)
        return hinter.text(level, self.best_guess)

    def advice(self, top: int) -> dict[str, Any]:
        """What `wordle-tree advise` says here. Raises `NoBranchError`."""
        from solver_runtime.live import live_advice

        key = self.turns, self.skipped, top
        if key not in self._advice:
            self._advice[key] = live_advice(self.name, self.boards, *key, not self._advice)
        return self._advice[key]

    def enter(self, text: str) -> None:
        """Add the colours of the suggested guess, or GUESS:COLOURS rows; all of them or none."""
        before, steps = self.turns, len(self._before)
        lines = [line for line in text.splitlines() if line.strip()] or [text]
        try:
            for line in filterfalse(is_share_heading, lines):
                for typed, fields in split_turns(line, self.tree.length, self.boards):
                    self.add(self.word(typed) if typed else self.guess(), fields)
        except (ValueError, NoBranchError):
            self.turns, self._before = before, self._before[:steps]
            raise
        if self.boards == 1:
            for warning in illegal_guesses(self.tree.mode, self.rows(), len(before)):
                warn(f"warning: {warning}")

    def with_guess(self, text: str) -> str:
        """The text, with the suggested guess before it if it has only colours."""
        return f"{self.guess()}:{text}" if is_bare_row(text, self.tree.length) else text

    def correct(self, number: str, colours: str, then: str = "") -> None:
        """Give the row of this number other colours, and then enter that text; all or nothing."""
        rows = [format_turn(turn) for turn in self.turns]
        if number not in map(str, range(1, len(rows) + 1)):
            raise ColoursError(
                f"there is no row {number:.10}: type fix, a row's number and colours"
            )
        rows[int(number) - 1] = f"{self.turns[int(number) - 1][0]}:{colours}"
        before, self.turns, self._before = (self.turns, self._before), (), []
        try:
            self.enter("\n".join([*rows, then]))
        except (ValueError, NoBranchError):
            self.turns, self._before = before
            raise

    def reveal(self, typed: str) -> None:
        """Note the answer of a lost game. Raises `WordError` unless it fits the rows."""
        word = self.word(typed)
        for number, (guess, colours) in enumerate(self.rows(), 1):
            if (true := colours_of(guess, word)) != colours:
                raise WordError(f"row {number} is {guess}:{colours}, but {word} would give {true}")
        self.revealed = word

    def add(self, guess: str, fields: tuple[str, ...]) -> None:
        """Add a turn. Raises `NoBranchError`, naming the rows in conflict, if no word fits."""
        turn = lay_out_turn(self.turns, (guess, fields), self.boards)
        self._step((*self.turns, turn), self.skipped)
        for board in range(self.boards if self.won or not self._node() else 0):
            rows = self.rows(board)
            if not words_that_fit([rows[-1][0]] if is_won(rows) else self._allowed(), rows):
                from solver_runtime.conflicts import conflict_message

                self.undo()
                place = f"board {board + 1}: " if self.boards > 1 else ""
                raise NoBranchError(place + conflict_message(rows, self._allowed()))

    def skip(self) -> None:
        """Do without the suggested word from now on. Raises `NoBranchError` if it is the last."""
        self._step(self.turns, (*self.skipped, self.guess()))
        try:
            self.guess()
        except NoBranchError:
            self.undo()
            raise

    def undo(self) -> None:
        """Take back the last turn or skip."""
        if self._before:
            self.turns, self.skipped = self._before.pop()
            self.revealed = None

    def word(self, typed: str) -> str:
        """The allowed word that `typed` spells. Raises `WordError`."""
        node = self._node()
        if node and typed == node.guess:
            return node.guess
        from solver_runtime.words import find_word

        return find_word(typed, self._allowed())

    def is_among_the_answers(self) -> bool:
        """Whether a listed answer still fits every board."""
        return all(words_that_fit(self.answers, self.rows(board)) for board in range(self.boards))

    def _step(self, turns: tuple[Turn, ...], skipped: tuple[str, ...]) -> None:
        self._before.append((self.turns, self.skipped))
        self.turns, self.skipped, self.revealed = turns, skipped, None

    def _allowed(self) -> tuple[str, ...]:
        return self.answers + self.tree.others

    def _node(self) -> Node | None:
        """Where the turns lead in the tree, or None if they leave it."""
        node = self.tree.root
        try:
            for guess, colours in self.rows():
                if node.guess != guess or self.boards > 1:
                    return None
                node = node.after(colours)
        except NoBranchError:
            return None
        return node
