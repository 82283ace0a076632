"""Words and rows of colours as people type them on a command line."""

from collections.abc import Iterable, Sequence
from typing import Any

from solver_runtime.boards import Turn, check_boards, count_boards, lay_out_turn, split_turns
from solver_runtime.colours import (
    Row,
    colours_of,
    is_colours,
    is_share_heading,
    parse_colours,
    split_guesses,
    split_rows,
)
from solver_runtime.errors import ColoursError, WordError
from solver_runtime.words import find_word
from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.entries import WORD, as_texts


def parse_word(game: Game, text: str) -> str:
    """The allowed guess that `text` spells. An unknown word is refused with near matches."""
    try:
        return find_word(text.strip().strip("\"'`“”‘’"), game.guesses)
    except WordError as error:
        raise InputError(str(error)) from None


def parse_words(game: Game, words: str | Sequence[str]) -> tuple[str, ...]:
    """The allowed guesses in a text such as "LYRIC, Upset nomad", in the order given."""
    text = words if isinstance(words, str) else " ".join(as_texts(words, "words"))
    return tuple(parse_word(game, word) for word in WORD.findall(text))


Rows = str | Iterable[Any]
"""Text such as `salet:BBYBG`, or a list of such texts or of pairs of a guess and its colours."""


def parse_turns(game: Game, rows: Rows, boards: int | None = None) -> tuple[int, tuple[Turn, ...]]:
    """The number of boards, which the first turn tells if it is not given, and the turns."""
    turns: list[Turn] = []
    try:
        text = rows_as_text(game, rows)
        boards = count_boards(text, game.length) if boards is None else boards
        check_boards(boards)
        if boards == 1:
            return 1, tuple((parse_word(game, g), (c,)) for g, c in split_rows(text, game.length))
        for typed, fields in split_turns(text, game.length, boards) if text.strip() else ():
            if not typed:
                raise InputError(f"expected GUESS:ROW,ROW,... but found {text[:40]!r}")
            turns.append(lay_out_turn(turns, (parse_word(game, typed), fields), boards))
    except ColoursError as error:
        raise InputError(str(error)) from None
    return boards, tuple(turns)


def parse_played(game: Game, played: Rows, grid: str | None = None) -> tuple[Row, ...]:
    """The rows of a whole game, from guesses with or without colours and perhaps a share grid.

    A last word with no colours is the answer, which gives the colours and checks any others.
    """
    try:
        rows = [
            (parse_word(game, g), c)
            for g, c in split_guesses(rows_as_text(game, played), game.length)
        ]
        shared = None if grid is None else _grid_rows(grid, game.length)
    except ColoursError as error:
        raise InputError(str(error)) from None
    if not rows:
        raise InputError("name the guesses of the game, and last the answer")
    all_green, (last, last_colours) = "G" * game.length, rows[-1]
    answer, given = last if last_colours in ("", all_green) else None, list(enumerate(rows))
    if shared is not None:
        if shared[-1] != all_green and len(rows) == len(shared) + 1:
            rows.pop()  # The answer of a lost game was never played.
        elif len(rows) != len(shared):
            raise InputError(f"the grid has {len(shared)} rows, but there are {len(rows)} guesses")
        elif shared[-1] != all_green and not last_colours:
            answer = None
        given += enumerate(zip((guess for guess, _ in rows), shared, strict=True))
    found = {at: colours_of(guess, answer) for at, (guess, _) in enumerate(rows) if answer}
    for at, (guess, colours) in given:
        if colours and found.setdefault(at, colours) != colours:
            source = f"against {answer} it gets" if answer else "it is also given as"
            raise InputError(f"row {at + 1} has {guess}:{colours}, but {source} {found[at]}")
    if len(found) < len(rows):
        raise InputError("give the colours of every guess, or end with the answer")
    return tuple((guess, found[at]) for at, (guess, _) in enumerate(rows))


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


def _grid_rows(grid: str, length: int) -> list[str]:
    """Whatever stands above or below the squares is left out."""
    lines = [line.strip(" \t\ufeff") for line in grid.splitlines() if not is_share_heading(line)]
    # A line that begins with a square is meant as a row, so that a fault in it is reported.
    lines = [line for line in lines if line and (is_colours(line) or _is_square(line[0]))]
    if not lines:
        raise InputError("the grid has no rows of colours: paste it on standard input")
    return [parse_colours(line, length) for line in lines]


def _is_square(sign: str) -> bool:
    return is_colours(sign) and not sign.isascii()
