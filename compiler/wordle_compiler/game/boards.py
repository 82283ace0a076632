"""Turns of a game with several boards, where each guess gets a row of colours on each."""

from solver_runtime.colours import (
    is_colours,
    is_won,
    parse_colours,
    plain_squares,
)
from solver_runtime.errors import ColoursError
from solver_runtime.session import Move, rows_of

MOST_BOARDS = 32
SPARE_GUESSES = 5
"""A game of several boards allows one guess for each, and so many more."""


def check_boards(boards: int) -> None:
    if not 1 <= boards <= MOST_BOARDS:
        raise ColoursError(f"a game has 1 to {MOST_BOARDS} boards, not {boards}")


def boards_in(text: str, length: int) -> int:
    """How many rows the first guess in `text` has."""
    fields = plain_squares(text).partition(":")[2].replace(",", " ").replace(";", " ").split()
    rows = [len(field) == length and is_colours(field) for field in fields]
    return max(1, [*rows, False].index(False)) if "," in text else 1


def split_turns(text: str, length: int) -> list[Move]:
    """The turns in `text`. Guesses stay as typed, and are empty where only colours are given."""
    first, *rest = plain_squares(text).replace(";", " ").split(":")
    guesses, rows = [first.strip() if rest else ""], rest or [first]
    for at, between in enumerate(rows[:-1]):  # Each ends with the next guess.
        guesses.append((between.replace(",", " ").split() or [""])[-1])
        rows[at] = between.rstrip().removesuffix(guesses[-1])
    fields = [row.split("," if "," in row else None) for row in rows]
    return [
        (guess, tuple(field.strip() and parse_colours(field, length) for field in own))
        for guess, own in zip(guesses, fields, strict=True)
    ]


def lay_out_turn(earlier: tuple[Move, ...], turn: Move, boards: int) -> Move:
    """The turn with a field for each board. The boards that are won may have been left out."""
    guess, fields = turn
    won = [is_won(rows_of(earlier, board)) for board in range(boards)]
    if all(won):
        raise ColoursError(f"more colours follow, but row {len(earlier)} won the game")
    given = [field for field in fields if field]
    if len(fields) == boards:
        for board, field in enumerate(fields):
            if won[board] == bool(field):
                fault = "is won already, so it takes no" if field else "is not won, so it needs"
                raise ColoursError(f"{guess}: board {board + 1} {fault} colours")
    if len(given) != won.count(False):
        raise ColoursError(
            f"{guess}: expected {won.count(False)} rows of colours with commas between, one for "
            f"each board that is not won, but found {len(given)}"
        )
    return guess, tuple("" if is_done else given.pop(0) for is_done in won)


def format_turn(turn: Move) -> str:
    return f"{turn[0]}:{','.join(turn[1])}"
