"""A build that is stopped at any point still gives a complete, legal tree and a true claim."""

import json
import signal
import subprocess
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

from commands import BIN, ROOT, run, run_json
from naive import MODES, best_play, games
from solver_runtime import load
from stopping import failing_runs, stopped_kernels, unless_it_hangs
from wordle_compiler import Effort, build_tree, load_game, search_openers, verify_tree
from wordle_compiler.building.build import BuildInterrupted
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.planning import first_word, optimal
from wordle_compiler.planning.optimal import fewest_guesses
from wordle_compiler.planning.plan import Plan
from wordle_compiler.proof.audit import audit
from wordle_compiler.search.costs import FEWEST_WORDS_LOST
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.filler import Filler
from wordle_compiler.search.threads import StoppedError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@settings(max_examples=350)
@given(game=games(MODES, most=10), stops=st.integers(0, 4095), data=st.data())
def test_any_passes_may_run_out_of_time(game, stops, data):
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=2, unique=True))
    options = data.draw(st.sampled_from([{}, {}, {"strategy": "entropy"}, {"cover": "safe"}]))
    stopping = data.draw(st.sampled_from([failing_runs, stopped_kernels]))
    with (
        stopping(lambda number: number >= 12 or stops >> number & 1),
        patch.object(optimal, "_FIRST_PART", 3),
    ):
        build = unless_it_hangs(build_tree, game, opener, effort=Effort(2, 600, 1 << 16), **options)
    report, (lost, total, _) = build.report, best_play(game, opener)
    assert report.faults == ()
    assert report.answers.reached + report.others.reached == len(game.guesses)
    assert lost or (report.claim.lower_bound or 0) <= total
    assert lost or not report.claim.must_lose
    assert audit(report, Effort(1, memory=1 << 16)).refutations == ()


def test_time_may_run_out_in_the_search_for_a_safe_guess_for_the_other_words():
    game = load_game()
    with stopped_kernels(lambda _: True):
        build = unless_it_hangs(build_tree, game, "salet", effort=Effort(time_limit=600))
    assert (build.report.faults, build.report.others.reached) == ((), 12_546)


@pytest.mark.parametrize("mode", MODES)
def test_with_no_time_for_the_matrix_the_opener_and_overrides_still_hold(mode, tmp_path):
    (tmp_path / "rules").write_text("crane:BBBBB -> foist\ncrane:BBBBB foist:BBBBB -> jumpy")
    with patch.object(Filler, "_share_out", lambda self, *_: setattr(self, "is_whole", False)):
        build = build_tree(load_game(mode=mode), "crane,bumpy", overrides=tmp_path / "rules")
        assert search_openers(load_game()).results == ()
    assert (build.report.faults, build.report.others.reached) == ((), 12_546)
    assert not build.report.claim
    after = build.tree.root.after("BBBBB")
    assert (after.guess, after.after("BBBBB").guess) == ("foist", "jumpy")
    assert build.tree.root.after("BBBBY").guess == "bumpy" or mode != "normal"


def test_a_limit_that_the_proof_fits_in_changes_nothing():
    game = load_game(mode="hard")
    limited = build_tree(game, "salet", cover="all", effort=Effort(time_limit=30))
    assert limited.data == (ROOT / "trees/salet-hard.msgpack").read_bytes()


def test_a_stopped_build_can_still_prove_that_it_must_lose():
    """Only the exact passes, the first and the last, are stopped."""
    with patch("wordle_compiler.planning.optimal._Search._exact", side_effect=StoppedError):
        build = build_tree(load_game(mode="hard"), "raise", cover="answers", effort=Effort(2, 600))
    assert build.report.proof.startswith("proven impossible within 6 for this opener, but")
    assert not build.report.proven


def test_the_lower_bound_does_not_depend_on_the_pass_that_was_stopped():
    """The pass that counts only losses sees no weights. The best total is 100 + 2 * 90."""
    words = ("bumpy", "dumpy")
    engine = Engine(Game(words, words, weights=(100, 90)), Effort(1, memory=64))
    assert engine.cost(engine.root, goal=FEWEST_WORDS_LOST) == 0
    assert fewest_guesses(Plan(engine, Problem(engine.game)), engine.root) == 280


def test_ctrl_c_saves_the_best_tree_under_its_own_name(tmp_path):
    (tmp_path / "fuzzy.msgpack").write_bytes(mine := (ROOT / "trees/tarse.msgpack").read_bytes())
    command = [BIN / "build-tree", "--answers", "all", "--opener", "fuzzy", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        next(line for line in process.stderr if "positions solved" in line)
        process.send_signal(signal.SIGINT)
        output, errors = process.stdout.read(), process.stderr.read()
    assert (process.returncode, json.loads(output)["file"]) == (130, "fuzzy.interrupted.msgpack")
    assert "best complete tree so far" in errors
    report = verify_tree(load(tmp_path / "fuzzy.interrupted.msgpack"))
    assert (report.faults, report.answers.reached, report.proven) == ((), 14_855, False)
    assert (tmp_path / "fuzzy.msgpack").read_bytes() == mine


def test_a_build_that_takes_hours_says_so_at_once(tmp_path):
    command = [BIN / "build-tree", "--answers", "all"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        first = process.stderr.readline()
        process.kill()
    assert "can take hours. --time-limit" in first


def test_results_that_there_was_no_time_to_score_are_still_shown():
    search = ("wordle-tree", "openers", "--size", "3", "--pool", "answers", "--top", "100000")
    search += ("--metric", "coverage")
    shown = run(*search, "--time-limit", "0").stdout.splitlines()
    assert "?" not in shown[2].split()[:5]
    assert run_json("wordle-tree", "openers", "--metric", "entropy", "--time-limit", "0")["results"]


def test_ctrl_c_in_the_search_for_a_first_word_keeps_the_best_that_was_shown(monkeypatch):
    game, shown = load_game("original", guesses="answers"), []

    def search_until_ctrl_c(engine, query):
        leaders = query.new_leaders()
        shown.append(engine.cost(engine.root, after=[engine.matrix.number["lyric"]]))
        leaders.offer(shown[0], ["lyric"])
        engine.effort.interrupt()
        return leaders

    monkeypatch.setattr(first_word, "search_exhaustively", search_until_ctrl_c)
    with pytest.raises(BuildInterrupted) as interrupted:
        build_tree(game)
    report = interrupted.value.build.report
    assert (report.standing, report.proven) == ((0, 0, 0, shown[0]), False)
