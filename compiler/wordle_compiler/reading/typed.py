"""Words and rows of colours as people type them on a command line."""

from collections.abc import Iterable, Sequence
from typing import Any

from solver_runtime.colours import (
    Row,
    is_colours,
    parse_colours,
    plain_squares,
    row_parts,
    split_rows,
)
from solver_runtime.session import Move
from solver_runtime.treefile import MIN_LENGTH
from solver_runtime.words import find_word
from wordle_compiler.game.boards import boards_in, check_boards, lay_out_turn, split_turns
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.entries import WORD, as_texts
from wordle_compiler.system.errors import InputError


def parse_word(game: Game, text: str) -> str:
    """The allowed guess that `text` spells. An unknown word is refused with near matches."""
    return find_word(text.strip().strip("\"'`“”‘’"), game.guesses)


def parse_words(game: Game, words: str | Sequence[str]) -> tuple[str, ...]:
    """The allowed guesses in a text such as "LYRIC, Upset nomad", in the order given."""
    text = words if isinstance(words, str) else " ".join(as_texts(words, "words"))
    return tuple(parse_word(game, word) for word in WORD.findall(text))


Rows = str | Iterable[Any]
"""Text such as `salet:BBYBG`, or a list of such texts or of pairs of a guess and its colours."""


def count_boards(rows: str | Iterable[str]) -> int:
    """For how many boards the first guess of these rows has colours."""
    text = plain_squares(rows if isinstance(rows, str) else " ".join(rows))
    length = len(text.partition(":")[2].partition(",")[0].strip())
    return boards_in(text, length) if length >= MIN_LENGTH else 1


def parse_turns(game: Game, rows: Rows, boards: int | None = None) -> tuple[int, tuple[Move, ...]]:
    """The number of boards, which the first turn tells if it is not given, and the turns."""
    turns: list[Move] = []
    text = rows_as_text(game, rows)
    boards = boards_in(text, game.length) if boards is None else boards
    check_boards(boards)
    if boards == 1:
        return 1, tuple((parse_word(game, g), (c,)) for g, c in split_rows(text, game.length))
    for typed, fields in split_turns(text, game.length) if text.strip() else ():
        if not typed:
            raise InputError(f"expected GUESS:ROW,ROW,... but found {text[:40]!r}")
        turns.append(lay_out_turn(tuple(turns), (parse_word(game, typed), fields), boards))
    return boards, tuple(turns)


def rows_as_text(game: Game, rows: Rows) -> str:
    def as_text(row: Any) -> str:
        if isinstance(row, str):
            return row
        if not (isinstance(row, tuple | list) and len(row) == 2 and isinstance(row[0], str)):
            raise InputError(f"expected GUESS:COLOURS or a pair of those, not {row!r:.60}")
        guess, colours = row
        if isinstance(colours, str):
            return f"{guess}:{colours}"
        is_nested = (
            isinstance(colours, list | tuple) and max(map(len, map(str, colours)), default=0) > 2
        )
        fields = colours if is_nested else [colours]
        return f"{guess}:" + ",".join(
            parse_colours(c, game.length) if c != "" else c for c in fields
        )

    if not isinstance(rows, Iterable):
        raise InputError(f"expected the rows as text or a list, not {rows!r:.60}")
    items = rows.items() if isinstance(rows, dict) else rows
    return rows if isinstance(rows, str) else " ".join(map(as_text, items))


def split_guesses(text: str, length: int) -> list[Row]:
    """The same where a guess may stand alone, and then has no colours."""
    rows: list[Row] = []
    for item in plain_squares(text).replace(",", " ").replace(": ", ":").split():
        # A word such as boggy or 10211 could be colours too, and counts as the word.
        if rows and not rows[-1][1] and is_colours(item) and not set(item.upper()) & set("MOX012"):
            rows[-1] = rows[-1][0], parse_colours(item, length)
        else:
            rows += split_rows(item, length) if len(row_parts(item, length)) > 1 else [(item, "")]
    return rows
