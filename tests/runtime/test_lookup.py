"""`python -m solver_runtime` in a copy of its one folder, and the rule of thumb."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import msgpack
import pytest

from commands import ROOT, run
from small_trees import small_tree
from solver_runtime import NoBranchError, Tree, WordError, load, rule_of_thumb, score
from solver_runtime.modes import broken_rule
from solver_runtime.slurs import never_suggested
from solver_runtime.treefile import decode


@pytest.fixture(scope="module")
def look_up(tmp_path_factory):
    bot = tmp_path_factory.mktemp("bot")
    shutil.copytree(Path(msgpack.__file__).parent, bot / "msgpack")
    shutil.copytree(ROOT / "solver_runtime", bot / "solver_runtime")
    shutil.copy(ROOT / "trees/tarse.msgpack", bot / "tree")
    (bot / "short").write_bytes(small_tree(cover="answers"))

    def look_up(*arguments):
        line = [sys.executable, "-S", "-E", "-m", "solver_runtime", *arguments]
        return subprocess.run(line, cwd=bot, capture_output=True, text=True, timeout=60)

    return look_up


def test_on_the_tree(look_up):
    guess = load("tarse").root.after("BBBBB").guess
    assert look_up("--tree", "tree", "-----").stdout == f"{guess}\n"
    result = json.loads(look_up("--tree", "tree", "BBBBB", "--json").stdout)
    assert result == {"guess": guess, "won": False, "listed": True, "on_tree": True}


def test_off_the_tree_the_guess_is_marked(look_up):
    plain, as_json = (look_up("--tree", "tree", "bacon:YBBGB", *more) for more in ([], ["--json"]))
    assert plain.stdout.strip() in ("elbow", "robot", "throb") and "rule of thumb" in plain.stderr
    assert json.loads(as_json.stdout)["on_tree"] is False


def test_a_word_that_the_tree_does_not_reach_is_played_out(look_up):
    result = json.loads(look_up("--tree", "short", "--answer", "lumpy", "--json").stdout)
    assert (result["guesses"][-1], result["solved"], result["on_tree"]) == ("lumpy", True, False)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ([], 2, "give the path of a tree file"),
        (["--tree", "tree", "GGG"], 2, "expected 5 colours"),
        (["--tree", "tree", "GGGGY"], 1, "no allowed word fits tarse:GGGGY"),
        (["--mode", "hard"], 2, "neither an option nor colours"),
    ],
)
def test_an_error_is_json_too(look_up, arguments, code, cause):
    result = look_up("--json", *arguments)
    assert result.returncode == code and cause in json.loads(result.stdout)["error"]


@pytest.mark.parametrize("mode", ["normal", "hard", "ultra"])
def test_the_rule_of_thumb_plays_legally_to_the_end(mode):
    body = decode((ROOT / "trees/daily.msgpack").read_bytes())
    tree = Tree(body | {"rules": {"mode": mode, "max_guesses": 6}})
    for answer in (*tree.answers[::700], "roses", "dykes"):
        rows = [("adieu", score("adieu", answer))]
        while rows[-1][0] != answer:
            guess = rule_of_thumb(tree, rows)
            assert not broken_rule(mode, guess, rows) and guess not in dict(rows)
            assert guess == answer or guess not in never_suggested()
            rows.append((guess, score(guess, answer)))


def test_it_probes_a_trap_unless_the_turn_is_the_last():
    family = ["bumpy", "dumpy", "jumpy", "lumpy"]
    roomy, tight = (Tree(decode(small_tree(family, ["bijel", "rumpy"], [], n))) for n in (3, 2))
    assert rule_of_thumb(roomy, [("RUMPY", "-gggg")]) == "bijel"
    assert rule_of_thumb(tight, [("rumpy", "BGGGG")]) in family


def test_it_refuses_what_cannot_be():
    with pytest.raises(NoBranchError, match="crane:GGGGY"):
        rule_of_thumb(load("tarse"), [("crane", "GGGGY")])
    with pytest.raises(WordError, match="did you mean crane"):
        rule_of_thumb(load("tarse"), [("crnae", "BBBBB")])


@pytest.mark.parametrize(
    ("module", "option"), [("solver_runtime", "--tree"), ("wordle_checker", "--jobs")]
)
def test_the_version_and_an_option_given_twice(module, option):
    assert run(sys.executable, "-m", module, "--version").stdout == (
        f"wordle-tree {version('wordle-tree')}\n"
    )
    twice = run(sys.executable, "-m", module, "BBBBB", "BBBBB", option, "1", f"{option}=2")
    assert twice.returncode == 2 and f"{option} takes one value" in twice.stderr
