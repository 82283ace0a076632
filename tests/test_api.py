"""Both packages from Python, given what people plainly mean and what they cannot mean."""

import csv
import json
from datetime import date
from fractions import Fraction

import numpy as np
import pytest

import wordle_compiler as wt
from commands import run
from solver_runtime import ColoursError, NoBranchError, Session, WordError, load, score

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


def test_a_tree_may_be_a_path_a_bundled_name_or_a_build(tmp_path):
    build = wt.build_tree(wt.load_game(answers=WORDS))
    build.save(path := tmp_path / "tree")
    for tree in (build, path, str(path), wt.load(path)):
        assert wt.verify_tree(tree).ok and wt.audit_tree(tree).slips == 0
        assert wt.game_of(tree) == wt.load_game(tree=tree) == wt.load_game(answers=WORDS)
        assert wt.show_position(tree).guess == wt.advise(tree)[0].word == build.tree.root.guess
        assert not wt.diff_trees(tree, tree).positions and wt.certify(tree).claims
        assert wt.export_tree(tree, "paths").count("\n") == len(wt.backtest(tree, WORDS).games)
    assert wt.verify_tree("daily").proven and wt.score("bat", "cat") == "BGG"


def test_the_mends_of_a_build_can_be_passed_back():
    game = wt.load_game(answers=["bat", "cat", "hat", "mat", "dog"], guesses=["chm"], max_guesses=3)
    options = {"opener": "dog", "strategy": "frequency"}
    mends = [mend for endgame in wt.build_tree(game, **options).endgames for mend in endgame.mends]
    for overrides in (mends, list(map(str, mends)), mends[0]):
        assert wt.build_tree(game, overrides=overrides, **options).report.ok


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("openers --top 3", lambda game: wt.search_openers(game, top=3)),
        ("openers --opener cat --rank", lambda game: wt.score_opener(game, "cat", rank_by=True)),
        ("compare cat dog --rank", lambda game: wt.compare_openers(game, "cat dog", rank_by=True)),
        ("advise dog:BBB --try hat", lambda game: wt.advise(game, "dog:BBB", tried="hat")),
    ],
)
def test_a_result_is_a_list_and_a_table(line, call, tmp_path):
    (tmp_path / "words").write_text("\n".join(WORDS))
    result = call(wt.load_game(answers=WORDS))
    assert tuple(result) == result[:] == result.results and result[0] in result
    text = run("wordle-tree", *line.split(), "--answers", tmp_path / "words", "--csv").stdout
    table = [{k: "" if v is None else str(v) for k, v in row.items()} for row in result.table()]
    assert list(csv.DictReader(text.splitlines())) == table
    assert result._repr_html_().count("<tr>") == len(table) + 1


def test_a_tuple_of_one_word_prints_as_one():
    assert "candidates=('dog',)" in repr(wt.advise(wt.load_game(answers=WORDS), "cat:BBB"))


def test_included_words_are_played_first_and_an_unfinished_search_gives_no_rank():
    game = wt.load_game(answers=WORDS, guesses=["chb"])
    ranking = wt.search_openers(game, 2, include="chb")
    assert {result.words[0] for result in ranking} == {"chb"}
    best = wt.build_tree(game, ranking[0].words).report.answers.total
    assert (ranking[0].scores["total"], ranking.ranks[0]) == (best, 1)
    cut = wt.search_openers(wt.game_of(TREE), 2, "entropy", effort=wt.Effort(1, 0))
    assert (cut.proven, cut.ranks) == (False, ()) and cut.searched < cut.openers


def test_a_session_plays_a_bots_game():
    session = Session("lyric-upset-nomad")
    for row in ("YBBBB", [1, 0, 0, 0, 0], "lyric:ybbbb", ("lyric", "🟨⬛⬛⬛⬛")):
        session.play(row)
        assert (session.rows, session.guess) == ((("lyric", "YBBBB"),), "upset")
        session.undo()
    session.play("crane", score("crane", "robot"))
    with pytest.raises(NoBranchError):
        session.play("crane:GGGGG")
    assert (session.on_tree, len(session.rows)) == (False, 1)
    while not session.won:
        session.play(score(session.guess, "robot"))
    assert session.guess == "robot"
