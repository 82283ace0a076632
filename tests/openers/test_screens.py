"""The screens for three and more free words, on a pool of several panels."""

from dataclasses import replace
from itertools import takewhile
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from naive import groups, random_game
from wordle_compiler import Effort
from wordle_compiler.native.vectors import as_lanes
from wordle_compiler.openers import units as units_module
from wordle_compiler.openers.exhaustive import search_exhaustively
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.local_search import _deals
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.openers.screens import LinkScreen
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.openers.traps import TrapScreen
from wordle_compiler.openers.units import units
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import Engine


@pytest.mark.parametrize("length", [4, 6])
@pytest.mark.parametrize("first", [0, 700])
def test_it_counts_the_linked_answers_and_so_never_more_than_the_repeats(length, first):
    engine = Engine(random_game(length, "abcdefghijklmno", 150, 1150), Effort(1, memory=64))
    cells, pool = engine.matrix.cells, len(engine.matrix.words)
    screener = LinkScreen(cells)
    screener.link(cells[:, [first]], 1)
    entries = screener._screen.linked[: screener._screen.linked_count]
    unsplit = cells[entries[:, :1], :pool] == cells[entries[:, 1:], :pool]
    counts = {
        second: (unsplit & unsplit[:, :, [second]]).any(axis=1).sum(axis=0)
        for second in range(512, 1024, 73)
    }
    for second, count in counts.items():
        for third in range(512, pool, 29):
            different = len(np.unique(cells[:, [first, second, third]], axis=0))
            assert count[third] <= len(cells) - different
    for most in (0, 1, 3, 7, 8, 15, 16, 31, 33, 64, 150):
        suspects = dict(screener.suspects(1, most))
        for second, count in counts.items():
            lanes = suspects.get(second, np.zeros(24, np.int64))
            kept = np.unpackbits(lanes.view(np.uint8), bitorder="little")[512:pool]
            assert kept.tolist() == (count[512:] <= most).tolist()


@pytest.mark.parametrize("included", [0, 1])
@pytest.mark.parametrize(
    "metric", ["groups", "expected", "entropy", "average", "largest", "casual"]
)
def test_it_finds_what_the_plain_search_for_the_last_two_words_does(metric, included, monkeypatch):
    monkeypatch.setitem(units_module._STEP, 3, 300)  # Units that begin and end inside panels.
    game = random_game(4, "abcdefghijklmno", 250 + 500 * included, 1150)
    size, include = 3 + included, game.guesses[:included]
    game = replace(game, max_guesses=size + 2)
    engine = Engine(game, Effort(1, memory=1 << 20))
    searcher = Searcher(engine, Query(size, metric, 20, include=include))
    leaders = Leaders(20, NO_BUDGET)
    for unit in takewhile(lambda unit: unit.head == (0,), units(len(searcher.pool), 3)):
        list(searcher.run(unit, leaders))
    fixed = Query(size, metric, 20, include=tuple(searcher.opener([0])))
    with patch.object(Query, "scorer", lambda _, engine: Scorer(engine, first=include)):
        plain = search_exhaustively(engine, fixed)
    assert leaders.standings()[:20] == plain.standings()[:20]


def test_the_traps_leave_just_the_pairs_that_split_them_all():
    matrix = Engine(random_game(4, "abcdefghijklmno", 150, 1150), Effort(1)).matrix
    cells, pool = matrix.cells, np.arange(5, len(matrix.words), dtype=np.uint32)
    traps = np.random.default_rng(0).integers(0, 150, (200, 2))
    traps = traps[traps[:, 0] != traps[:, 1]]
    whole = cells[traps[:, 0]] == cells[traps[:, 1]]
    screen = TrapScreen(matrix, pool)
    screen.add(matrix.answers[traps])
    suspects = screen.suspects(np.array([2]), 0, len(pool))
    found = {
        (second, last)
        for second, lanes in suspects
        for last in np.flatnonzero(np.unpackbits(lanes.view(np.uint8), bitorder="little")).tolist()
        if second < last < len(pool)
    }
    left = whole[whole[:, 2]][:, pool].astype(int)
    assert found == set(map(tuple, np.argwhere(np.triu(left.T @ left == 0, 1)).tolist()))
    assert 0 < len(found) < len(pool) ** 2 / 3


@settings(max_examples=20)
@given(st.lists(st.lists(st.integers(0, 149), min_size=2, max_size=3), min_size=1, max_size=150))
def test_the_partners_that_leave_fewest_traps_whole(traps):
    matrix = Engine(random_game(4, "abcdefghijklmno", 150, 300), Effort(1, memory=64)).matrix
    pool, traps = np.arange(3, 195, dtype=np.uint32), set(map(tuple, traps))
    screen, is_wanted = TrapScreen(matrix, pool), np.arange(len(pool)) % 5 > 0
    screen.add(matrix.answers[list(trap)] for trap in traps)
    spelled = [matrix.spell(matrix.answers[list(trap)]) for trap in traps]
    pairs = [matrix.spell([1, word]) for word in pool]
    counts = np.array([sum(len(groups(trap, pair)) == 1 for trap in spelled) for pair in pairs])
    fewest, lanes = screen.best_partners(np.array([1]), as_lanes(is_wanted))
    assert fewest == counts[is_wanted].min()
    assert lanes.tolist() == as_lanes(is_wanted & (counts == fewest)).tolist()


def test_dealing_out_letters_gives_each_triple_once():
    words = ["abc", "def", "ghi", "cab", "adg", "beh", "cfi", "aab", "xyz"]
    deals = sorted(_deals(frozenset("abcdefghi"), words))
    assert deals == [(0, 1, 2), (1, 2, 3), (4, 5, 6)]
