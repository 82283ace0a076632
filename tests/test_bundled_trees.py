"""The trees that ship with the package."""

import pytest

from commands import ROOT, run, run_json
from solver_runtime import load
from solver_runtime.slurs import never_suggested
from wordle_compiler import load_game, verify_tree

TREES = ROOT / "trees"
QUICK = [
    "bring-speck-waltz",
    "daily-common",
    "lyric-upset-nomad",
    "lyric-upset-nomad-frequency",
    "daily-hard",
    "salet-hard",
    "tarse",
]
LONG = ["all-answers", "daily", "every-word", "parte", "tarns"]


@pytest.mark.parametrize("name", [*QUICK, *(pytest.param(n, marks=pytest.mark.slow) for n in LONG)])
def test_a_rebuild_gives_the_same_files(name, tmp_path):
    script = ROOT / "scripts" / "build_trees.py"
    assert run("python", script, name, "--into", tmp_path).returncode == 0
    written = [file.relative_to(tmp_path) for file in tmp_path.rglob("*.*")]
    assert written
    assert all((tmp_path / file).read_bytes() == (TREES / file).read_bytes() for file in written)


def test_lists_shows_them_all():
    listed = run_json("wordle-tree", "lists")
    assert [tree["name"] for tree in listed["trees"]] == sorted(QUICK + LONG)


def test_the_headline_tree():
    result = run_json("wordle-tree", "verify", "lyric-upset-nomad")
    assert (result["total"], result["solved"], result["proven"]) == (9818, 2309, True)
    assert (result["cover"], result["others"]["likely_lost"]) == ("likely", [])
    assert result["others"]["reached"] == result["others"]["count"] == 12_546
    assert (TREES / "lyric-upset-nomad.msgpack").stat().st_size < 200_000


def test_the_daily_tree():
    report = verify_tree(load("daily"))
    assert report.ok and report.proven
    assert report.answers.weights == load_game(past="bundled").weight_of
    assert report.stated.problem.opener == ("salet",)
    assert len(set(report.others.failures) - never_suggested()) <= 1


def test_the_daily_tree_for_hard_mode_wins_every_word_of_the_model():
    report = verify_tree(load("daily-hard"))
    assert report.ok and report.proven
    assert report.stated.problem.game == load_game(past="bundled", mode="hard")
    assert len(report.others.failures) <= 1458


@pytest.mark.parametrize(("name", "total"), [("every-word", 7_955), ("bring-speck-waltz", 10_082)])
def test_a_tree_wins_every_allowed_word(name, total):
    assert load(name).build["total"] == total
    result = run_json("wordle-tree", "verify", name, "--answers", "all")
    assert (result["answers"], result["solved"], result["worst"]) == (14_855, 14_855, 6)


@pytest.mark.parametrize(
    ("name", "answers", "total"),
    [("all-answers", 14_855, 61_190), ("parte", 14_855, 61_037), ("tarns", 12_972, 52_762)],
)
def test_the_trees_for_all_answers(name, answers, total):
    report = verify_tree(load(name))
    assert (report.ok, report.proven, report.answers.count) == (True, True, answers)
    assert report.answers.total == total


def test_the_shipped_overrides_rebuild_their_tree(tmp_path):
    options = ["--list", "nyt-2022", "--opener", "lyric,upset,nomad", "--strategy", "frequency"]
    rules = TREES / "overrides" / "lyric-upset-nomad.txt"
    result = run_json("build-tree", *options, "--overrides", rules, "-o", tmp_path / "t")
    assert result["solved"] == 2309
    assert result["total"] <= 9860
    assert (tmp_path / "t").read_bytes() == (
        TREES / "lyric-upset-nomad-frequency.msgpack"
    ).read_bytes()


def test_keeping_to_everyday_guesses_leaves_no_word_unreachable():
    report = verify_tree("daily-common")
    assert (report.answers.weighted_total, report.proven) == (61_453, True)
    assert report.answers.count + report.others.reached == 14_855
    assert max(report.others.taken[word] for word in ("dreck", "snark")) <= 6
