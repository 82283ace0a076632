"""The verifier, also on trees that are broken on purpose."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from commands import run, run_json
from naive import games
from small_trees import ANSWERS, small_tree
from solver_runtime import Tree, score
from solver_runtime.treefile import decode
from wordle_compiler.formats.tree_writer import encode
from wordle_compiler.game.rules import is_legal
from wordle_compiler.proof.replay import _colours
from wordle_compiler.proof.verifier import verify


@given(
    st.integers(3, 8).flatmap(lambda n: st.tuples(*[st.text("abc", min_size=n, max_size=n)] * 2))
)
def test_its_own_scorer_agrees_with_the_runtime(words):
    guess, answer = (np.array([[ord(letter)] for letter in word]) for word in words)
    assert "".join("BYG"[digit] for digit in _colours(guess, answer).ravel()) == score(*words)


def broken(change, **options):
    body = decode(small_tree(proven=True, **options))
    change(body)
    return encode(body)


def wrong_guess(body):
    body["nodes"]["guess"][-1] = 0


def wrong_colours(body):
    body["nodes"]["colours"][body["nodes"]["branches"][0]] += 1


def other_word(body):
    body["others"] = body["others"].replace("bacon", "baton")


@given(games(("hard", "ultra")), st.data())
def test_its_own_legality_check_agrees_with_the_game(game, data):
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=3, unique=True))
    body = decode(small_tree(game.answers, game.others, opener))
    body["rules"]["mode"] = game.mode
    report = verify(Tree(body))
    played = [*report.answers.games.values(), *report.others.games.values()]
    steps = {(rows[:turn], rows[turn][0]) for rows in played for turn in range(len(rows))}
    assert len(report.faults) == sum(not is_legal(game.mode, g, rows) for rows, g in steps)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (wrong_guess, "but"),
        (wrong_colours, "no allowed word leads to"),
        (other_word, "fingerprints"),
        (lambda body: body["build"].update(total=1), "records a total of 1"),
        (lambda body: body["rules"].update(mode="hard"), "illegal in hard mode"),
        (lambda body: body["rules"].update(mode="ultra"), "illegal in ultra mode"),
    ],
)
def test_a_broken_tree_is_caught(change, fault):
    report = verify(Tree(decode(broken(change, opener=("robot", "jumpy")))))
    assert any(fault in found for found in report.faults)
    assert not report.ok
    assert not report.proven


def test_failing_words_are_listed_with_their_games(tmp_path):
    (tmp_path / "t").write_bytes(small_tree(max_guesses=2))
    result = run("wordle-tree", "verify", tmp_path / "t")
    assert result.returncode == 1
    assert "jumpy takes 3: bumpy:BGGGG dumpy:BGGGG jumpy:GGGGG" in result.stdout


def test_another_list(tmp_path):
    (tmp_path / "t").write_bytes(small_tree(proven=True))
    (tmp_path / "list").write_text("\n".join([*ANSWERS, "lumpy", "zzzzz"]), "utf-8")
    result = run_json("wordle-tree", "verify", "t", "--answers", "list", cwd=tmp_path, code=1)
    assert (result["answers"], result["solved"], result["failures"]) == (10, 9, ["zzzzz"])
    assert not result["proven"]


def test_the_gap_to_the_optimum():
    best = run_json("wordle-tree", "verify", "lyric-upset-nomad-frequency", "--optimal")
    assert best["optimal"]["total"] == 9812 == best["total"] - best["optimal"]["gap"]
    assert best["optimal"]["worst_slips"][0]["guesses"] > 0
