"""Slurs: left out of the daily game, and losing their ties everywhere else."""

from dataclasses import replace

import pytest

import wordle_checker
from commands import run
from solver_runtime import load, score
from solver_runtime.slurs import never_suggested, offered
from wordle_compiler import (
    advise,
    audit_tree,
    build_tree,
    certify,
    load_game,
    make_crib,
    verify_tree,
)
from wordle_compiler.game.rules import Game

SLUR = "dykes"
RHYMES = ("bakes", "dakes", "yakes")
PROBED = Game(RHYMES, tuple(sorted([*RHYMES, SLUR, "zzzzz"])), max_guesses=3)
"""After zzzzz, only the slur tells the three answers apart."""


def guesses_with_a_choice(tree):
    nodes = [tree.root]
    for node in nodes:
        nodes += node.branches.values()
        if node.guess in never_suggested() and not never_suggested().issuperset(
            node.answers + node.others
        ):
            yield node.guess


@pytest.mark.parametrize("name", ["daily", "daily-hard", "daily-common"])
def test_a_daily_tree_reaches_slurs_but_offers_none(name):
    tree = load(name)
    report = verify_tree(tree)
    assert never_suggested().isdisjoint(tree.answers) and not list(guesses_with_a_choice(tree))
    assert report.others.reached == report.others.count
    assert f"{'words' if name == 'daily-common' else 'slurs'} left out" in report.proof


def test_no_answer_that_the_game_has_listed_or_used_counts_as_a_slur():
    assert never_suggested().isdisjoint(
        [*load_game().answers, *load_game(past="bundled").daily.used]
    )


def test_a_slur_is_played_only_if_it_is_better():
    assert list(guesses_with_a_choice(build_tree(PROBED, "zzzzz", cover="answers").tree)) == [SLUR]
    tied = replace(PROBED, guesses=tuple(sorted([*PROBED.guesses, "yzzzd"])))
    build = build_tree(tied, "zzzzz", cover="answers")
    assert (build.tree.root.after("BBBBB").guess, build.report.proven) == ("yzzzd", True)


def test_the_claim_of_a_tree_that_leaves_words_out_is_checked_as_such(tmp_path):
    game = replace(PROBED, left_out=(SLUR,))
    build = build_tree(game, "zzzzz")
    assert (build.report.answers.solved, build.report.others.reached) == (2, 2)
    assert build.report.proven and not audit_tree(build.tree).refutations
    build.save(tmp_path / "tree")
    certify(build.tree).save(tmp_path / "certificate")
    statement = wordle_checker.check(str(tmp_path / "tree"), str(tmp_path / "certificate"))
    assert "that does without 1 word" in statement[3]


def test_advice_and_cribs_offer_none():
    assert SLUR not in [rating.word for rating in advise(PROBED, "zzzzz:BBBBB").results]
    assert make_crib(PROBED, "zzzzz", pool=[SLUR]).positions[0].guess in RHYMES
    assert offered((SLUR,), PROBED.never_suggested) == (SLUR,)
    assert offered((SLUR, "bakes"), PROBED.never_suggested) == ("bakes",)


def test_a_word_that_a_lists_maker_chose_as_an_answer_is_no_slur_there():
    assert "negro" in advise(load_game(answers=["negro", "perro"])).candidates


def test_the_words_left_show_one_only_when_nothing_else_fits():
    def shown(*guesses):
        rows = "".join(f"{guess}:{score(guess, 'chink')}\n" for guess in guesses)
        return run("wordle-solve", input=f"{rows}words\n").stdout

    assert "chink" not in shown("salet")
    assert "chink" in shown("think")
