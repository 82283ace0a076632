from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from solver_runtime import score
from wordle_compiler.game.problem import Override
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.overrides import read_overrides
from wordle_compiler.system.errors import InputError

ANSWERS = ("bumpy", "crane", "dumpy", "jumpy", "lyric")
GAME = Game(ANSWERS, tuple(sorted((*ANSWERS, "jibed", "noses", "roses", "poses", "upset"))))
RULE = Override((("crane", "BBBBB"), ("upset", "YYBBB")), "jibed", line=1)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("overrides") / "rules.txt"

    def read(text, game=GAME, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_overrides(path, game)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "crane:BBBBB upset:YYBBB -> jibed",
        "  CRANE : b b b b b,\tUpset:11000=>JIBED ",
        "crane:----- upset:yy---->jibed",
        "crane:----- upset:yy--- --> jibed",
        "crane ..... upset yybbb → jibed",
        "crane⬛⬛⬛⬛⬛ upset:🟦🟦⬜⬜⬜ ==> jibed",
        f"crane:{':black_large_square:' * 5} upset{':yellow_square:' * 2}___ -> jibed",
    ],
)
def test_any_case_spacing_and_notation(read, text):
    assert read(text) == [RULE]


def test_comments_blank_lines_and_encodings(read):
    rules = [replace(RULE, comment="bumpy -> # dumpy", line=3), Override((), "crane", line=4)]
    text = "\r\n".join(["# mends", "", *map(str, rules)])
    assert read(text, encoding="utf-16") == rules
    assert str(rules[1]) == "-> crane"


def test_an_empty_file_is_noticed(read):
    with pytest.warns(UserWarning, match="empty"):
        assert read("") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane:BBBBB -> jibde", "did you mean jibed"),
        ("crane:BBBB -> jibed", "expected 5 colours"),
        ("crane:BBBBB jibed", "not a rule"),
        ("crane:GGGGY -> jibed", "no allowed word fits row 1"),
        ("crane:GGGGG -> jibed", "wins the game"),
        ("=> upset", "line 1 already has a rule"),
        ("crane:BBBBB -> upset", "no progress.*try bumpy"),
        ("bumpy:BBBBB -> bumpy", "no progress.*try crane"),
        ("jibed:BBBGB -> jibed", "no progress.*try noses"),
    ],
)
def test_a_bad_rule_is_refused_by_line(read, text, cause):
    with pytest.raises(InputError, match=f"rules.txt, line 2: .*{cause}"):
        read(f"-> crane\n{text}")


def test_a_rule_may_split_the_other_words_where_no_answer_fits(read):
    assert read("jibed:BBBGB -> crane")[0].guess == "crane"


def test_a_guess_must_be_legal_in_the_mode(read):
    with pytest.raises(InputError, match="illegal here in hard mode; try bumpy"):
        read("upset:YYBBB -> jibed", replace(GAME, mode="hard"))


@pytest.mark.parametrize("mode", ["hard", "ultra"])
def test_so_must_each_guess_on_the_way_to_it(read, mode):
    with pytest.raises(InputError, match=f"line 1: .*crane is illegal in {mode} mode after upset"):
        read("upset:YYBBB crane:BBBBB -> dumpy", replace(GAME, mode=mode))


PIECES = [*GAME.guesses, *" :-#\n>🟩", "crane:BBBBB ", "upset:yy--- ", "-> jibed\n", "->", "GGGGG"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_file_gives_sound_rules_or_one_clear_line(read, text):
    try:
        rules = read(f"# rules\n{text}")
    except InputError as error:
        assert "rules.txt, line" in str(error) and str(error).isprintable()
        return
    for rule in rules:
        assert read(str(rule))[0].position == rule.position
        assert any(all(score(g, word) == c for g, c in rule.position) for word in GAME.guesses)
