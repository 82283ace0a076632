"""What a build says that every tree must lose, against brute force."""

import pytest
from hypothesis import given, settings, strategies as st

from commands import run, run_json
from naive import MODES, best_play, games
from stopping import failing_runs
from wordle_compiler import Effort, build_tree

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@settings(max_examples=120)
@given(games(MODES, limits=(1, 2, 2, 3, 3), most=10), st.integers(0, 4095), st.data())
def test_the_traps_are_true_and_a_proof_accounts_for_every_loss(game, stops, data):
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=1))
    strategy = data.draw(st.sampled_from(["optimal", "frequency"]))
    with failing_runs(lambda number: stops >> number & 1):
        build = build_tree(game, opener, strategy=strategy, effort=Effort(1, 600))
    lost, shown = best_play(game, opener)[0], sum(trap.lost for trap in build.traps)
    assert shown <= build.least_lost <= lost
    assert shown == lost or not build.report.proven
    words = [word for trap in build.traps for word in trap.words]
    assert len(words) == len(set(words))
    for trap in build.traps:
        part = game.with_answers(trap.words)
        assert best_play(part, opener)[0] >= trap.lost > 0


def test_a_build_names_the_words_at_fault(tmp_path):
    options = ("--opener", "lyric,upset,nomad", "--max-guesses", 5, "--cover", "answers")
    result = run_json("build-tree", *options, code=1, cwd=tmp_path)
    assert result["least_lost"] == len(result["failures"]) > 0
    family = {"gaunt", "haunt", "jaunt", "taunt", "vaunt"}
    assert any(family >= {*trap["words"]} and len(trap["rows"]) == 3 for trap in result["traps"])
    text = run("build-tree", *options, "--strategy", "frequency", "--force", cwd=tmp_path).stdout
    assert f"loses at least {result['least_lost']} (proven)" in text
