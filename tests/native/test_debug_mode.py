"""The real kernels, compiled with a check on every index."""

import os

from commands import ROOT, run

SEARCHES = """
import random, warnings
from dataclasses import replace

import wordle_compiler as wt
from naive import MODES, with_weights
from tuning import EAGER, tuned
from wordle_compiler.native.objects import CHECKED
from wordle_compiler.openers import batches

assert CHECKED
warnings.simplefilter("ignore")
batches.FEWEST_SHARING = 20
whole, dice = wt.load_game(), random.Random(0)
families = [word for word in whole.answers if word.endswith(("ight", "atch", "ound"))]
answers = sorted({*families, *dice.sample(whole.answers, 130)})
plain = wt.load_game(answers=answers, guesses=[*answers, *whole.guesses[::60]], max_guesses=4)
for tuning in ({}, EAGER):
    with tuned(tuning):
        for game in (plain, with_weights(plain, dice)):
            for mode in MODES:
                print(wt.build_tree(replace(game, mode=mode), answers[0]).report.proven)
        for mode in MODES:
            print(wt.build_tree(replace(plain, mode=mode, max_guesses=6)).report.proven)
print(wt.build_tree(plain, answers[0], cover="safe").report.faults == ())
for strategy in ("entropy", "frequency"):
    print(wt.build_tree(plain, strategy=strategy).report.faults == ())
for metric in ("coverage", "entropy", "largest", "casual"):
    print(wt.search_openers(plain, 3, metric, top=1, pool=answers[:70]).proven)
"""


def test_no_search_reads_or_writes_outside_its_arrays():
    settings = {"WORDLE_TREE_DEBUG": "1", "PYTHONPATH": str(ROOT / "tests/support")}
    result = run("python", "-c", SEARCHES, env=os.environ | settings)
    assert result.stdout.split() == ["True"] * 25, result.stderr
