"""`advise`, `review` and live play, in situations that are easy to get wrong."""

import pytest

from commands import run, run_json


def advise(*arguments, **options):
    return run_json(
        "wordle-tree", "advise", "--list", "nyt", *arguments, "--time-limit", "600", **options
    )


def test_after_salet():
    advice = advise("salet:BBBBB")
    assert (advice["results"][0]["total"], advice["proven"]) == (609, True)


def test_a_guess_that_the_tree_did_not_suggest():
    assert advise("bacon:YBBGB")["candidates"] == ["elbow", "robot", "throb"]
    assert run_json("wordle-solve", "bacon:YBBGB")["guess"] in ("elbow", "oxbow", "robot", "throb")


def test_no_listed_answer_is_left():
    rows = ("crate:BYBBY", "opsin:YBGBB")
    before = advise(*rows)
    assert (before["candidates"], len(before["others"])) == (["loser"], 7)
    assert "roses" in before["others"]
    after = advise(*rows, "loser:BGGGY")
    assert after["widened"]
    assert "roses" in after["candidates"]


@pytest.mark.parametrize(("limit", "lost", "probe"), [(3, 0, True), (2, 2, False)])
def test_a_probe_when_the_turns_are_short(limit, lost, probe, tmp_path):
    (tmp_path / "words").write_text("bumpy\ndumpy\njumpy\nlumpy\n")
    options = ("--answers", tmp_path / "words", "--max-guesses", limit)
    advice = advise("lumpy:BGGGG", *options)
    best = advice["results"][0]
    assert (best["lost"], best["word"] not in advice["candidates"]) == (lost, probe)


def test_rows_in_conflict_are_named():
    result = run("wordle-tree", "advise", "crate:BYBBY", "mummy:BBBBB", "crane:GBBBB")
    assert result.returncode == 1
    assert "row 1 (crate:BYBBY) and row 3 (crane:GBBBB)" in result.stderr


def test_with_no_time_the_advice_says_so():
    advice = run_json("wordle-tree", "advise", "fuzzy:BBBBB", "--time-limit", "0")
    assert advice["results"]
    assert not advice["proven"]


def test_a_review_of_an_unlisted_answer():
    review = run_json("wordle-tree", "review", "adieu crony guano", "--list=nyt", "--time-limit=0")
    assert review["turns"][0]["candidates"] == 2310
    assert all(turn["cost"] >= 0 for turn in review["turns"])


def test_the_figures_of_a_review(tmp_path):
    """Guessing these in turn takes 2.5 on average; bijel tells all four apart, and takes 2."""
    (tmp_path / "words").write_text("bumpy\ndumpy\njumpy\nlumpy\n")
    (tmp_path / "probes").write_text("bijel\n")
    lists = ("--answers", tmp_path / "words", "--guesses", tmp_path / "probes")
    review = run_json("wordle-tree", "review", "bumpy", "dumpy", *lists)
    figures = [(turn["best"], turn["cost"], turn["luck"]) for turn in review["turns"]]
    assert figures == [("bijel", 0.5, -0.5), ("dumpy", 0, 1)]
    assert (review["expected"], review["cost"], review["luck"]) == (2, 0.5, 0.5)


def test_a_review_refuses_an_illegal_game():
    result = run("wordle-tree", "review", "--mode", "hard", "crane", "mummy", "crate")
    assert result.returncode == 2
    assert "mummy, is not legal in hard mode" in result.stderr
