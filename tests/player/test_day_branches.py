"""The branches of the day's tree that are built while the player types."""

from concurrent.futures import wait
from unittest.mock import patch

from wordle_compiler import Effort, load_game
from wordle_compiler.building import build
from wordle_compiler.player import day_tree
from wordle_compiler.player.day_tree import DayBranches, tree_of_day

GAME, OPENER = load_game(past="bundled"), ("crane",)


def test_the_likeliest_branch_is_ready_and_nothing_was_printed(own_cache, monkeypatch, capfd):
    monkeypatch.setattr(day_tree, "_BRANCHES_AHEAD", 1)
    branches = DayBranches(GAME, OPENER)
    branches.work_ahead()
    wait(branches._ahead)
    assert capfd.readouterr() == ("", "")
    with patch.object(build, "build_branch", None):
        assert branches.after("BBBBB").root.after("BBBBB").guess == "swift"


def test_another_row_stops_the_work_and_no_unfinished_branch_is_kept(own_cache):
    branches = DayBranches(GAME, OPENER)
    branches.work_ahead()
    assert branches.after("YBBGB").root.after("YBBGB").guess == "icing"
    assert branches._ahead[0].exception(timeout=0) is None
    assert all(effort.interrupted for effort in branches._efforts.values())
    assert tree_of_day(GAME, OPENER, Effort(), "BBBBB").root.after("BBBBB").guess == "swift"
