from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from solver_runtime import ColoursError, score
from solver_runtime.colours import code_to_colours, colours_to_code, parse_colours, split_rows
from wordle_compiler.game.conflicts import conflict_message, conflicting_rows


@pytest.mark.parametrize(
    ("guess", "answer", "colours"),
    [
        ("great", "trash", "BGBYY"),
        ("speed", "abide", "BBYBY"),
        ("error", "elder", "GBBBG"),
        ("allee", "apple", "GYBBG"),
        ("sease", "essay", "YYYYB"),
        ("cañon", "canon", "GGBGG"),
    ],
)
def test_score(guess, answer, colours):
    assert score(guess, answer) == colours


NOTATIONS = [
    *("GYBBG", "gybbg", "21002", "MOXXM", "gy._g", "gy--g", "G Y B B G", "g,y,b,b,g"),
    *("🟩🟨⬛⬛🟩", "🟧🟦⬛⬜🟩", "🟩🟨⬜\ufe0f⬛\ufe0f🟩"),
    ":green_square::yellow_square::black_large_square::white_large_square::large_green_square:",
]


@pytest.mark.parametrize("text", NOTATIONS)
def test_every_notation_alone_and_in_rows(text):
    assert parse_colours(text, 5) == "GYBBG"
    for joint in (":", " : ", " "):
        rows = split_rows(f"boggy{joint}{text}, 12021{joint}{text}", 5)
        assert rows == [("boggy", "GYBBG"), ("12021", "GYBBG")]


@pytest.mark.parametrize(
    ("text", "cause"), [("GYBB", "found 4"), ("", "found 0"), ("GYBBZ", "'Z'"), ("\x1b[2J", "x1b")]
)
def test_bad_colours_name_the_cause(text, cause):
    with pytest.raises(ColoursError, match=cause):
        parse_colours(text, 5)


@given(st.text("GYB", min_size=3, max_size=8))
def test_codes_round_trip(colours):
    assert code_to_colours(colours_to_code(colours), len(colours)) == colours


@given(st.text() | st.text("gyB-.2: ,=🟩⬛\ufe0fßa", max_size=14))
def test_any_text_gives_colours_or_a_clear_error(text):
    found = []
    with suppress(ColoursError):
        found.append(parse_colours(text, 3))
    with suppress(ColoursError):
        found += [colours for _, colours in split_rows(text, 3)]
    assert all(len(colours) == 3 and set(colours) <= set("GYB") for colours in found)


def test_a_smallest_conflict_is_named():
    words = ["abc", "abd", "xyz", "xbc"]
    rows = [("aqq", "GBB"), ("qqq", "BBB"), ("qqz", "BBG")]
    assert conflicting_rows(rows[:2], words) == []
    assert conflicting_rows(rows, words) == [0, 2]
    assert conflicting_rows([*rows, ("abc", "GGY")], words) == [3]
    assert conflicting_rows([rows[0], *[rows[1]] * 100, rows[2]], words) == [0, 101]
    assert "row 1 (aqq:GBB) and row 3 (qqz:BBG) together" in conflict_message(rows, words)
