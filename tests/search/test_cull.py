"""Bundles against a count of colours, and searches that cull against ones that do not."""

import random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from naive import best_play, colours, games, random_game, wide_games
from probes import find_best_of_each
from tuning import EAGER, tuned
from wordle_compiler import Effort, Game, load_game
from wordle_compiler.search import workspaces
from wordle_compiler.search.costs import PLAIN
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.workspace import BUNDLE

UNCULLED = EAGER | {"smallest_culled": 10**6}


def engine_for(game, tuning, memory=1 << 20):
    with tuned(tuning):
        return Engine(game, Effort(1, memory=memory))


def bundled_merits(engine, sets):
    rows, sizes = np.zeros((len(sets), len(engine.root.words)), np.uint32), list(map(len, sets))
    for row, words in zip(rows, sets, strict=True):
        row[: len(words)] = engine.matrix.numbers(words)
    merits = np.array(sizes, np.int64)
    find_best_of_each(engine.workspaces.get(), engine.root.words, rows, merits)
    return merits.tolist()


def counted_merits(game, sets):
    rows = {guess: {word: colours(guess, word) for word in game.answers} for guess in game.guesses}
    return [
        max(len({row[word] for word in words}) + (guess in words) for guess, row in rows.items())
        for words in sets
    ]


def random_sets(words, count, dice):
    return [set(dice.sample(words, dice.randint(1, len(words)))) for _ in range(count)]


@settings(max_examples=100)
@given(
    games(most=60, weighted=st.just(False)),
    st.sampled_from([EAGER, {}]),
    st.randoms(use_true_random=True),
)
def test_a_bundle_finds_the_best_merit_of_each_set(game, tuning, dice):
    engine = engine_for(game, tuning)
    for _ in range(2):  # The first must leave nothing behind.
        sets = random_sets(game.answers, dice.randint(1, 20), dice)
        assert bundled_merits(engine, sets) == counted_merits(game, sets)


@pytest.mark.parametrize("tuning", [EAGER, {}])
@pytest.mark.parametrize(
    ("length", "letters", "answers", "count"), [(5, "abcdefgh", 90, BUNDLE), (8, "abcdef", 380, 9)]
)
def test_a_full_bundle_and_merits_above_a_byte(length, letters, answers, count, tuning):
    game = random_game(length, letters, answers, answers + 71)
    sets = [set(game.answers), *random_sets(game.answers, count - 1, random.Random(0))]
    merits = counted_merits(game, sets)
    assert bundled_merits(engine_for(game, tuning), sets) == merits
    assert (merits[0] > 255) == (length == 8)


@settings(max_examples=25)
@given(wide_games(), st.sampled_from([64, 1 << 16]))
def test_culling_keeps_the_best_guess_even_if_the_table_forgets(game, memory):
    engine, cost = engine_for(game, EAGER, memory), PLAIN.cost(*best_play(game)[:2])
    assert engine.cost(engine.root, cost) is None
    assert engine.cost(engine.root) == cost


@pytest.mark.parametrize("seed", range(6))
def test_culling_changes_no_cost_on_real_words(seed):
    """Words of few letters leave large groups, and a long list of candidates fills bundles."""
    dice = random.Random(seed)
    words = [word for word in load_game("original").guesses if not {*word} & {*"eiort"}]
    answers = dice.sample(words, 250)
    game = Game(tuple(sorted(answers)), tuple(sorted({*answers, *dice.sample(words, 700)})))
    culling, plain = engine_for(game, EAGER), engine_for(game, UNCULLED)
    cost = plain.cost(plain.root)
    assert culling.cost(culling.root, cost) is None
    assert culling.cost(culling.root) == cost
    assert culling.workspaces.get().bundle.planes and not plain.workspaces.get().bundle.planes


def test_only_a_processor_without_wide_vectors_culls(monkeypatch):
    nyt, costs = load_game(), set()
    answers = [word for word in nyt.guesses if colours("tarns", word) == colours("tarns", "oxide")]
    for is_wide in (False, True):
        monkeypatch.setattr(workspaces, "has_wide_vectors", lambda answer=is_wide: answer)
        engine = engine_for(Game(tuple(answers[::2]), nyt.guesses), {})
        costs.add(engine.cost(engine.root))
        assert bool(engine.workspaces.get().bundle.planes) != is_wide
    assert len(costs) == 1
