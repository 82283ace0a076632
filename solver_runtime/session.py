"""One game for a bot: it follows the tree, and goes by the rule of thumb once it has left it."""

from __future__ import annotations

from .colours import (
    Row,
    format_position,
    is_bare_row,
    is_share_heading,
    is_won,
    parse_colours,
    split_rows,
    words_that_fit,
)
from .errors import ColoursError, NoBranchError
from .modes import illegal_guesses
from .terminal import warn
from .thumb import rule_of_thumb
from .tree import Tree, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import Any

Move = tuple[str, tuple[str, ...]]
"""A guess and its colours on each board. A board that was won earlier has none."""


class Session:
    """Some allowed word always fits its rows. `wordle-solve` extends it to several boards."""

    boards = 1

    def __init__(self, tree: Tree | str | PathLike[str]) -> None:
        self.tree = tree = load(tree)
        self.answers, self.mode, self.limit = tree.answers, tree.mode, tree.max_guesses
        self.moves: tuple[Move, ...] = ()
        self.used_thumb = False

    @property
    def rows(self) -> tuple[Row, ...]:
        return rows_of(self.moves, 0)

    @property
    def won(self) -> bool:
        return not self.open_boards()

    @property
    def on_tree(self) -> bool:
        return self.boards == 1 and self.tree.node_at(self.rows) is not None

    @property
    def guess(self) -> str:
        """The word to play, or the one that won."""
        return self.moves[-1][0] if self.won else self.next_guess()

    def play(self, row: Any, colours: Any = None) -> None:
        """Add the colours of `guess`, or a word and its colours. An error changes nothing."""
        if colours is None and isinstance(row, tuple | list) and len(row) == 2:
            row, colours = row
        if colours is not None:
            row = f"{row}:{parse_colours(colours, self.tree.length)}"
        text = row if isinstance(row, str) else parse_colours(row, self.tree.length)
        before = self.moves
        try:
            for line in [line for line in text.splitlines() if line.strip()] or [text]:
                for typed, fields in () if is_share_heading(line) else self.moves_in(line):
                    self.add(self.word(typed) if typed else self.guess, fields)
        except BaseException:
            self.moves = before
            raise
        for fault in illegal_guesses(self.mode, self.rows, len(before)) * (self.boards == 1):
            warn(fault)

    def undo(self) -> None:
        """Take back the last row, if there is one."""
        self.moves = self.moves[:-1]

    def next_guess(self) -> str:
        if node := self.tree.node_at(self.rows):
            return node.guess
        self.used_thumb = True
        return rule_of_thumb(self.tree, self.rows)

    def open_boards(self) -> list[int]:
        return [board for board in range(self.boards) if not is_won(rows_of(self.moves, board))]

    def moves_in(self, line: str) -> list[Move]:
        """Guesses stay as typed, and are empty where only colours are given."""
        if is_bare_row(line, self.tree.length):
            return [("", (parse_colours(line, self.tree.length),))]
        return [(guess, (colours,)) for guess, colours in split_rows(line, self.tree.length)]

    def add(self, guess: str, fields: tuple[str, ...]) -> None:
        if self.won:
            raise ColoursError(f"more colours follow, but row {len(self.moves)} won the game")
        self.moves += ((guess, fields),)
        for board in range(self.boards if self.won or not self.on_tree else 0):
            rows = rows_of(self.moves, board)
            if not words_that_fit([rows[-1][0]] if is_won(rows) else self.allowed(), rows):
                raise NoBranchError(self.conflict(board))

    def conflict(self, board: int) -> str:
        return f"no allowed word fits {format_position(self.rows)}: check the colours"

    def word(self, typed: str) -> str:
        """The allowed word that `typed` spells. Raises `WordError`."""
        if self.on_tree and typed == self.guess:
            return self.guess
        from .words import find_word

        return find_word(typed, self.allowed())

    def allowed(self) -> tuple[str, ...]:
        return self.tree.answers + self.tree.others


def rows_of(moves: tuple[Move, ...], board: int) -> tuple[Row, ...]:
    """The rows of one board, up to its win."""
    return tuple((guess, fields[board]) for guess, fields in moves if fields[board])
