"""Probing, traps, the spread of the gap and shared sheets, each against brute force."""

import random
from dataclasses import replace
from itertools import combinations_with_replacement
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from naive import MODES, best_play, colours, deep_games, family_games, games, random_game
from probes import count_unfound
from tuning import EAGER, TUNINGS, tuned
from wordle_compiler import Effort, Game, load_game, search_openers
from wordle_compiler.openers import batches
from wordle_compiler.search.costs import LEAST_WEIGHT_LOST, PLAIN
from wordle_compiler.search.engine import Engine


def engine_for(game, tuning=EAGER):
    with tuned(tuning):
        return Engine(game, Effort(1, memory=1 << 16))


def true_cost(game, opener=()):
    return PLAIN.cost(*best_play(game, opener)[:2])


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(1, 3), st.integers(2, 12))
def test_probing_leaves_as_few_of_a_family_together_as_any_guesses_do(dice, probes, enough):
    letters = "abcdefghijkl"
    family = sorted(first + "all" for first in dice.sample(letters, dice.randint(3, 12)))
    others = ["".join(dice.choices(letters, k=4)) for _ in range(dice.randint(0, 8))]
    filler = ["".join(dice.choices("vwxyz", k=4)) for _ in range(dice.choice([0, 150]))]
    engine = engine_for(Game(tuple(family), tuple(sorted({*family, *others, *filler}))))

    def most_together(guesses):
        rows = [tuple(colours(guess, word) for guess in guesses) for word in family]
        return max(map(rows.count, rows))

    fewest = min(map(most_together, combinations_with_replacement(family + others, probes)))
    s, words = engine.workspaces.get(), engine.root.words
    assert count_unfound(s, words, probes, enough) == min(fewest, enough)
    assert count_unfound(s, words, probes, 99) == fewest  # It goes on from the table's entry.


@settings(max_examples=150)
@given(games(most=9, limits=(2, 3, 4)))
def test_probing_is_a_bound_for_words_that_are_no_family(game):
    engine, lost = engine_for(game), best_play(replace(game, weights=None))[0]
    if len(game.answers) > 1:
        s, words = engine.workspaces.get(), engine.root.words
        assert count_unfound(s, words, game.max_guesses - 1, 99) - 1 <= lost


@settings(max_examples=200)
@given(family_games(), st.data())
def test_families_and_traps_refute_just_the_guesses_that_lose(game, data):
    engine = engine_for(game)
    for word in ["???", data.draw(st.sampled_from(game.guesses))]:
        cost, after = true_cost(game, [word]), [engine.matrix.number[word]]
        assert engine.cost(engine.root, PLAIN.loss, after=after) == (
            cost if cost < PLAIN.loss else None
        )
        assert (
            engine.cost(engine.root, after=after, goal=LEAST_WEIGHT_LOST)
            == cost - cost % PLAIN.loss
        )
        assert engine.cost(engine.root, after=after) == cost


def test_a_first_word_that_leaves_no_way_out_of_the_traps_is_refuted_at_once():
    """Either family can be won in three turns, but each needs a different probe first."""
    answers = [first + "xx" for first in "abcdef"] + [first + "yy" for first in "ghijkl"]
    probes = ["abc", "def", "ghi", "jkl", "???"]
    game = Game(tuple(sorted(answers)), tuple(sorted(answers + probes)), max_guesses=4)
    engine = engine_for(game)
    assert best_play(game, ["???"])[0] > 0
    assert engine.cost(engine.root, PLAIN.loss, after=[engine.matrix.number["???"]]) is None
    assert engine.nodes == 1


@settings(max_examples=100)
@given(deep_games(), st.integers(1, 12), st.data())
def test_a_budget_is_refuted_just_when_it_is_not_above_the_cost(game, short, data):
    """Rising budgets leave the table with bounds from the spread, which later ones build on."""
    engine, word = engine_for(game), data.draw(st.sampled_from(game.guesses))
    cost, after = true_cost(game, [word]), [engine.matrix.number[word]]
    for budget in (cost - short, cost - 1, cost):
        assert engine.cost(engine.root, budget, after=after) is None
    assert engine.cost(engine.root, cost + 1, after=after) == cost


def test_spreading_the_gap_refutes_a_word_with_fewer_nodes():
    nodes = []
    for tuning in ({}, {"smallest_spread": 10**6}):
        engine = engine_for(load_game("original"), tuning)
        assert engine.cost(engine.root, 8200, after=[engine.matrix.number["lyric"]]) is None
        nodes.append(engine.nodes)
    assert nodes[0] < 0.9 * nodes[1]


@settings(max_examples=120)
@given(games(MODES, most=10) | deep_games(), TUNINGS, st.data())
def test_shared_sheets_change_no_cost_whether_or_not_the_word_has_their_letters(game, tuning, data):
    engine, words = engine_for(game, tuning), st.sampled_from(game.guesses)
    matrix = engine.matrix
    for word in (data.draw(words), data.draw(words)):
        letters = np.unique(matrix.letters[matrix.number[word]]).tolist()
        engine.share_sheets(letters[: data.draw(st.integers(1, engine.shareable_letters))])
        for first in (word, data.draw(words)):
            assert engine.cost(engine.root, after=[matrix.number[first]]) == true_cost(
                game, [first]
            )


@pytest.mark.parametrize("mode", ["hard", "ultra"])
def test_a_shared_letter_binds_only_after_a_word_that_has_it(mode):
    """The probe bch lacks the a, so it is legal after zzz and not after azz."""
    family = ("bat", "cat", "hat", "rat")
    engine = engine_for(Game(family, tuple(sorted([*family, "azz", "bch", "zzz"])), mode))
    engine.share_sheets([0])
    firsts = engine.matrix.numbers(["zzz", "azz"]).tolist()
    assert [engine.cost(engine.root, after=[first]) for first in firsts] == [12, 14]


@pytest.mark.parametrize(("length", "letters"), [(5, "abcdefghij"), (8, "abcdef")])
def test_a_shared_sheet_splits_its_words_as_the_matrix_does(length, letters):
    """The long words have so many patterns that they are renumbered the other way."""
    engine = engine_for(random_game(length, letters, 1500, 1600))
    engine.share_sheets([0])
    sheets, matrix = engine.workspaces.get().sheets, engine.matrix
    words = matrix.answers[sheets.shared_level[matrix.answers] == 2]
    columns = sheets.shapes["columns"][2]
    assert (matrix.patterns.max() > 256) == (length == 8)
    for column in random.Random(0).sample(range(columns), 40):
        cells = sheets.arena[sheets.row_start[2, words] + column].tolist()
        codes = matrix.codes(sheets.guess_at[2, [column]], words).tolist()
        assert len(set(cells)) == len(set(codes)) == len(set(zip(cells, codes, strict=True)))
        assert max(cells) == len(set(cells)) - 1 < sheets.patterns[2, column // 64]


@settings(max_examples=60)
@given(games(MODES, most=9), st.sampled_from(["average", "lost"]), st.integers(1, 2))
def test_the_best_first_words_by_batches_match_brute_force(game, metric, jobs):
    costs = sorted((true_cost(game, [word]), word) for word in game.guesses)
    best = [word for cost, word in costs[:2] if metric == "lost" or cost < PLAIN.loss]
    with patch.object(batches, "FEWEST_SHARING", 2), tuned(EAGER):
        ranking = search_openers(game, 1, metric, top=2, effort=Effort(jobs, memory=1 << 16))
    assert ([result.words[0] for result in ranking.results], ranking.proven) == (best, True)


def test_batches_hold_each_word_once_with_the_promising_ones_first():
    engine = Engine(load_game("original"), Effort(1, memory=64))
    pool, columns = np.arange(12_972, dtype=np.uint32), [*range(5), *range(9, 12_972)]
    made = batches.batches(engine, pool, columns, 1)
    assert sorted(column for batch in made for column in batch.columns) == columns
    promising = [batch.columns[0] for batch in made if batch.is_promising]
    assert promising == [batch.columns[0] for batch in made[:44]] == columns[:44]
    assert sum(len(batch.columns) for batch in made if len(batch.letters) >= 2) > 10_000
    for batch in made:
        assert all({*batch.letters} <= {*row} for row in engine.matrix.letters[batch.columns])


def test_words_that_share_no_sheets_come_together_by_their_rarest_letter():
    engine = Engine(load_game("original"), Effort(1, memory=64))
    pool = np.arange(12_972, dtype=np.uint32)
    with patch.object(batches, "FEWEST_SHARING", len(pool)):
        made = batches.batches(engine, pool, list(range(100, len(pool))), 1)
    words = [word for batch in made for word in engine.matrix.spell(batch.columns)]
    places = [place for place, word in enumerate(words) if "j" in word]  # The rarest in answers.
    assert len(words) == 12_872 and places == list(range(places[0], places[-1] + 1))
