"""Both packages from Python, given what people plainly mean and what they cannot mean."""

import json
from datetime import date
from fractions import Fraction

import numpy as np
import pytest

import wordle_compiler as wt
from solver_runtime import ColoursError, WordError, load, score

WORDS = ["bat", "cat", "dog", "hat"]
TREE = load("lyric-upset-nomad")


@pytest.mark.parametrize(
    "given", [WORDS, set(WORDS), iter(WORDS), np.array(WORDS), ["HAT ", "Bat", "cat", "dog", "cat"]]
)
def test_words_in_any_collection(given):
    assert wt.load_game(answers=given, guesses=("dot",)).guesses == (
        "bat",
        "cat",
        "dog",
        "dot",
        "hat",
    )


@pytest.mark.parametrize(
    "given",
    [
        {"Cat": 3, "bat": 1, "dog": 0},
        {"cat": 0.75, "bat": np.float64(0.25), "dog": 0.0},
        [("cat", Fraction(3, 7)), ("bat", Fraction(1, 7)), ("dog", 0)],
    ],
)
def test_weights_as_a_dict(given):
    game = wt.load_game(weights=given)
    assert (game.weight_of, game.others) == ({"bat": 1, "cat": 3}, ("dog",))


@pytest.mark.parametrize(
    "call",
    [
        lambda: wt.load_game(answers=[]),
        lambda: wt.load_game(answers=["cat", 123]),
        lambda: wt.load_game(answers=5),
        lambda: wt.load_game(answers=["cat", "mouse"]),
        lambda: wt.load_game(WORDS),
        lambda: wt.load_game(max_guesses="6"),
        lambda: wt.load_game(weights={"cat": -1}),
        lambda: wt.load_game(weights={"cat": float("nan")}),
        lambda: wt.load_game(weights={"cat": "many"}),
        lambda: wt.load_game(weights=WORDS),
        lambda: wt.load_game(past=[3]),
        lambda: wt.advise(wt.load_game(), [("salet", 5)]),
        lambda: wt.advise(wt.load_game(), 5),
        lambda: wt.build_tree(wt.load_game(), [1]),
        lambda: wt.export_tree(TREE, "pdf"),
        lambda: wt.verify_tree(TREE, [1]),
    ],
)
def test_the_rest_is_refused_with_our_own_error(call):
    with pytest.raises(wt.InputError):
        call()


def test_score_takes_any_case_and_form():
    assert score("SALET", "salet") == score("ka\u0308fig", "KÄFIG") == "GGGGG"
    for pair in (("salet", "sale"), ("salet", None), (b"salet", b"salet")):
        with pytest.raises(WordError):
            score(*pair)


def test_a_node_takes_a_list_of_colours_and_gives_the_words_left():
    node = TREE.root.after("YBGBB")
    for colours in ([1, 0, 2, 0, 0], tuple("ybgbb"), np.array([1, 0, 2, 0, 0])):
        assert TREE.root.after(colours) is node
    for colours in (None, 10200, [1, 0, 3, 0, 0], [10, 2, 0, 0], [True] * 5, {}):
        with pytest.raises(ColoursError):
            TREE.root.after(colours)
    assert node.answers == tuple(w for w in TREE.answers if score("lyric", w) == "YBGBB")
    assert node.others == tuple(w for w in TREE.others if score("lyric", w) == "YBGBB")
    assert TREE.root.after("GGGGG").answers == ("lyric",)


def test_export_with_details_imports_again(tmp_path):
    game = wt.load_game(weights={"bat": 1, "cat": 5, "dog": 1}, guesses=["hat"])
    tree = wt.build_tree(game).tree
    (tmp_path / "t.json").write_text(text := wt.export_tree(tree, "json", details=True))
    root = json.loads(text)
    assert root["rules"] == {
        "length": 3,
        "mode": "normal",
        "max_guesses": 6,
        "weights": game.weight_of,
    }
    assert (root["branches"]["BGG"]["answers"], root["branches"]["BGG"]["others"]) == (
        ["bat"],
        ["hat"],
    )
    imported = wt.import_tree(game, tmp_path / "t.json")
    assert (
        imported.report.answers.taken == wt.verify_tree(tree, ["BAT", "cat", "dog"]).answers.taken
    )
    assert wt.audit_tree(imported.tree).slips == 0


def test_a_backtest_takes_words_or_dates():
    assert wt.backtest(TREE, ["lyric", "UPSET", "lyric"]).histogram == {1: 2, 2: 1}
    days = {date(2026, 1, 1): "lyric", "2026-01-02": "nomad"}
    assert wt.backtest(TREE, days, first=date(2026, 1, 2)).histogram == {3: 1}
    assert wt.load_game(past=days, as_of="2026-01-02") == wt.load_game(past=["lyric"])


def test_a_game_a_tree_and_results_print_in_a_few_lines():
    game = wt.game_of(TREE)
    build = wt.build_tree(game, "lyric,upset,nomad", strategy="frequency")
    assert repr(game) == "<Game: 2,309 answers, 14,855 allowed words, normal mode, 6 guesses>"
    assert repr(TREE) == "<Tree lyric: 2,309 answers, normal mode, 6 guesses, proven>"
    assert repr(TREE.root.after("YBBBB")) == "<Node upset after lyric:YBBBB>"
    for result in (
        build,
        build.report,
        build.report.others,
        wt.show_position(TREE),
        wt.diff_trees(TREE, build.tree),
        wt.advise(game, "salet:BBBGB", top=1),
        wt.advise_boards(game, "salet:BBBBB,BBBBY"),
        wt.backtest(TREE, "bundled"),
        wt.make_crib(game, "lyric,upset,nomad"),
        wt.search_openers(wt.load_game(answers=game.answers[:40]), 1, "groups", top=40),
        wt.difficulty(wt.load_game(answers=game.answers[:40])),
    ):
        assert len(repr(result)) < 800, type(result)
