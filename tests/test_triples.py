"""The search for triples: its screen, on a pool of several panels, and its climb."""

import numpy as np
import pytest

from naive import random_game
from wordle_compiler import Effort, search_openers
from wordle_compiler.game.problem import Problem
from wordle_compiler.openers import units as units_module
from wordle_compiler.openers.climbing import _deals
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.screener import Screener
from wordle_compiler.openers.units import Searcher, units
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET


@pytest.mark.parametrize("length", [4, 6])
@pytest.mark.parametrize("first", [0, 700])
def test_it_counts_the_linked_answers_and_so_never_more_than_the_repeats(length, first):
    engine = Engine(
        Problem(random_game(length, "abcdefghijklmno", 150, 1150)), Effort(1, memory=64)
    )
    cells, pool = engine.board.base.cells, len(engine.board.words)
    screener = Screener(cells)
    screener.link(first, 1)
    entries = screener._screen.linked[: screener._screen.linked_count]
    unsplit = cells[entries[:, :1], :pool] == cells[entries[:, 1:], :pool]
    counts = {
        second: (unsplit & unsplit[:, :, [second]]).any(axis=1).sum(axis=0)
        for second in range(512, 1024, 73)
    }
    for second, count in counts.items():
        for third in range(512, pool, 29):
            groups = len(np.unique(cells[:, [first, second, third]], axis=0))
            assert count[third] <= len(cells) - groups
    for most in (0, 1, 3, 7, 8, 15, 16, 31, 33, 64, 150):
        suspects = dict(screener.suspects(engine.workspaces[0], 1, most))
        for second, count in counts.items():
            lanes = suspects.get(second, np.zeros(24, np.int64))
            kept = np.unpackbits(lanes.view(np.uint8), bitorder="little")[512:pool]
            assert kept.tolist() == (count[512:] <= most).tolist()


@pytest.mark.parametrize("metric", ["groups", "expected", "entropy", "average"])
def test_it_finds_what_the_plain_search_for_the_other_two_words_does(metric, monkeypatch):
    monkeypatch.setitem(units_module._STEP, 3, 300)  # Units that begin and end inside panels.
    game = random_game(4, "abcdefghijklmno", 250, 1150)
    engine = Engine(Problem(game), Effort(1, memory=1 << 20))
    searcher, leaders = Searcher(engine, Query(3, metric, 20)), Leaders(20, NO_BUDGET)
    for unit in units(len(searcher.pool), 3):
        if unit.head == (0,):
            searcher.run(engine.workspaces[0], unit, leaders)
    plain = search_openers(game, 3, metric, top=20, include=searcher.words[:1])
    assert [words for _, words in leaders.standings()[:20]] == [
        tuple(sorted(result.words)) for result in plain.results
    ]


def test_dealing_out_letters_gives_each_triple_once():
    words = ["abc", "def", "ghi", "cab", "adg", "beh", "cfi", "aab", "xyz"]
    deals = sorted(_deals(frozenset("abcdefghi"), words))
    assert deals == [(0, 1, 2), (1, 2, 3), (4, 5, 6)]
