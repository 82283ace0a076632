"""What a saved tree claims is true, says what it is about, and can be refuted."""

from dataclasses import replace

import pytest

from commands import run, run_json
from small_trees import small_tree
from solver_runtime import load
from solver_runtime.treefile import decode
from wordle_compiler import build_tree, load_game
from wordle_compiler.formats.tree_writer import encode
from wordle_compiler.system.errors import FaultyTreeError

FAMILY = ["bight", "fight", "light", "might", "night", "right", "sight"]
PROBES = ["films", "flame", "frown", "norms"]
SMALL = ("--answers", "answers", "--guesses", "probes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers").write_text("\n".join(FAMILY))
    (tmp_path / "probes").write_text("\n".join(PROBES))
    return tmp_path


def rewrite(file, proven=True, **build):
    body = decode(file.read_bytes())
    file.write_bytes(encode(body | {"proven": proven, "build": body["build"] | build}))


def refutation(file):
    (fault,) = run_json("wordle-tree", "verify", file, "--optimal", code=1)["faults"]
    return fault


def test_a_rule_that_the_tree_avoids_is_part_of_its_claim(folder):
    (folder / "rules").write_text("salet:BBBBB courd:BBBBB -> fuzzy\n")
    options = ("--opener", "salet", "--cover", "answers", "--overrides", "rules", "-o", "t")
    shown = run("build-tree", *options).stdout
    assert "total 7,896" in shown
    assert "proven optimal for this opener and this override" in shown
    assert "salet:BBBBB courd:BBBBB -> fuzzy   # not reached" in shown
    assert "Others:   12,546 not covered" in shown
    assert load("t").build["overrides"][0]["guess"] == "fuzzy"
    assert run_json("wordle-tree", "verify", "t", "--optimal")["optimal"]["gap"] == 0
    rewrite(folder / "t", overrides=[])
    result = run("wordle-tree", "verify", "t", "--optimal")
    assert result.returncode == 1
    assert (
        "Fault: it claims to be optimal for this opener, but a tree totals 7,894" in result.stdout
    )
    assert "proven optimal" not in result.stdout


def test_a_claim_about_the_first_word_is_checked(folder):
    run_json("build-tree", *SMALL, "--opener", "frown", "-o", "t")
    rewrite(folder / "t", opener=[])
    assert "optimal over all first words, but" in refutation("t")
    rewrite(folder / "t", opener=["films"])
    assert "does not follow that" in refutation("t")


def test_a_claim_about_the_worst_case_is_checked(folder):
    """Guessing the three in turn takes 1 + 2 + 3, and the probe 2 + 2 + 2."""
    (folder / "t").write_bytes(small_tree(["fight", "light", "might"], ["films"], proven=True))
    assert "same total has a worst case of 2" in refutation("t")


def test_a_lower_bound_says_what_it_bounds_and_is_checked(folder):
    best = run_json("build-tree", *SMALL, "--opener", "bight", "-o", "t")["total"]
    rewrite(folder / "t", proven=False, lower_bound=best)
    proof = run_json("wordle-tree", "verify", "t", "--optimal")["proof"]
    assert proof.startswith("not proven; for this opener, winning every answer takes")
    other = run_json("wordle-tree", "verify", "t", "--answers", "probes")
    assert (other["lower_bound"], other["proof"][:18]) == (None, "none for this list")
    rewrite(folder / "t", proven=False, lower_bound=best + 1)
    assert f"a tree totals {best}" in refutation("t")


def test_leaving_the_opener_is_part_of_the_claim():
    options = (*SMALL, "--opener", "bight,films", "--leave-at", "2")
    assert "(left at 2 answers or fewer)" in run_json("build-tree", *options)["proof"]


def test_a_rule_behind_an_illegal_guess_is_refused(folder):
    (folder / "rules").write_text("# mine\nbight:BGGGG films:BGBBB -> night\n")
    options = ("--mode", "hard", "--opener", "bight", "--overrides", "rules", "-o", "t")
    result = run("build-tree", *SMALL, *options)
    assert (result.returncode, (folder / "t").exists()) == (2, False)
    assert "line 2: no game gets here: films is illegal in hard mode" in result.stderr


def test_a_faulty_tree_never_replaces_a_file(folder):
    build = build_tree(load_game(answers="answers", guesses="probes"), "bight,films")
    body = decode(build.data)
    body["rules"]["mode"] = "hard"
    with pytest.raises(FaultyTreeError, match="films is illegal"):
        replace(build, data=encode(body)).save("answers")
    assert (folder / "answers").read_text().split() == FAMILY
