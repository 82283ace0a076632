"""What the heading and the squares of a pasted grid say."""

from datetime import date

import pytest

from solver_runtime import ColoursError
from wordle_compiler.player.grids import parse_grid

SQUARES = "\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"
ROWS = (("", "BYBBG"), ("", "GGGGG"))
DAY = date(2025, 7, 28)


@pytest.mark.parametrize(
    ("heading", "is_hard", "day"),
    [
        ("[28/07/2025, 21:05:11] Ann: Wordle 1,500 2/6*", True, DAY),
        ("7/28, 9:05 PM - Ann: Wordle 1,500 2/6* at last", True, DAY),
        *((f"Wordle 1{sign}500 2/6*", True, DAY) for sign in "’'\u202f\xa0.٬"),
        ("Wordle Archive 1,500 2/6*", True, DAY),
        ("Wordle #1500 - 2/6", False, DAY),
        ('"Wordle 1,500 2/6*"', True, DAY),
        ("Wordle 1,500\n2/6*", True, DAY),
        ("**Wordle 1,500 2/6**", False, DAY),
        ("**Wordle 1,500 2/6\\***", True, DAY),
        ("Wordle 2025-07-28 2/6*", True, DAY),
        ("[28/07/2025] Ann: Wördl 300 2/6*", True, None),
    ],
)
def test_the_heading_gives_the_mode_and_the_day(heading, is_hard, day):
    assert parse_grid(heading + SQUARES, 5) == (ROWS, is_hard, day)


def test_the_row_that_wins_tells_whether_blue_or_orange_is_green():
    for squares in ("⬛🟧⬛⬛🟦\n🟦🟦🟦🟦🟦", "⬛🟦⬛⬛🟧\n🟧🟧🟧🟧🟧"):
        assert parse_grid(f"Wordle 1,500 2/6\n{squares}", 5).rows == ROWS
    assert parse_grid("Wordle 1,500 X/6\n🟦🟦🟦🟦🟦", 5).rows == (("", "YYYYY"),)


@pytest.mark.parametrize(
    ("heading", "cause"),
    [
        ("Wordle 1,500 3/6", "says 3 guesses, but the grid has 2 rows"),
        ("Wordle 2025-13-01 2/6", "no date"),
        ("Wordle 1,499 2/6\nWordle 1,500 2/6", "several puzzles"),
    ],
)
def test_a_heading_that_does_not_fit_is_refused(heading, cause):
    with pytest.raises(ColoursError, match=cause):
        parse_grid(heading + SQUARES, 5)
