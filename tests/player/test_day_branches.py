"""The positions that are solved while the player types."""

from concurrent.futures import wait
from unittest.mock import patch

from wordle_compiler import Effort, load_game
from wordle_compiler.player import ahead
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.playbook import playbook_for

PLAYBOOK = playbook_for(load_game(past="bundled"), ("crane",))
GREYS = (("crane", "BBBBB"),)


def test_the_likeliest_position_is_ready_and_nothing_was_printed(own_cache, monkeypatch, capfd):
    monkeypatch.setattr(ahead, "_POSITIONS", 1)
    wait([ahead.WorkAhead(PLAYBOOK, "crane").job])
    assert capfd.readouterr() == ("", "")
    with patch.object(Adviser, "choose", None):
        assert PLAYBOOK.guess(GREYS, Effort()) == "swift"


def test_another_row_stops_the_work_and_nothing_unfinished_is_kept(own_cache):
    work = ahead.WorkAhead(PLAYBOOK, "crane")
    work.stop((("crane", "YBBGB"),))
    assert work.job.exception(timeout=0) is None
    assert not list(own_cache.glob("positions/*"))
    assert PLAYBOOK.guess(GREYS, Effort()) == "swift"
