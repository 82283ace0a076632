"""Every pruned opener search against plain enumeration, ties included."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from math import comb
from typing import get_args
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings, strategies as st

from naive import (
    NEVER,
    best_play,
    by_weight,
    casual_loss,
    entropy,
    games,
    groups,
    random_game,
    weigh,
)
from stopping import stopped_kernels, unless_it_hangs
from wordle_compiler import Effort, search_openers
from wordle_compiler.cli.opener_tables import Metric
from wordle_compiler.openers import casual, leaders
from wordle_compiler.openers.metrics import METRICS
from wordle_compiler.openers.ranking import score_opener


def naive_cost(game, metric, opener, frequencies="guesses"):
    """The score, and a key of which lower is better; None for an opener that is left out."""
    if metric == "coverage":
        counts = Counter("".join(getattr(game, frequencies)))
        score = sum(counts[letter] for letter in set("".join(opener)))
    elif metric in ("average", "lost"):
        lost, total, _ = best_play(game, opener)
        return (lost, (lost, total)) if metric == "lost" else None if lost else (total, total)
    else:
        left = groups(game.answers, opener)
        unwon = (tuple(word for word in group if word not in opener) for group in left)
        score = {
            "entropy": lambda: round(entropy(game, game.answers, opener), 8),
            "groups": lambda: len(left),
            "largest": lambda: max(map(len, left)),
            "expected": lambda: sum(len(group) * weigh(game, group) for group in left),
            "casual": lambda: sum(
                casual_loss(game, g, game.max_guesses - len(opener)) for g in unwon
            ),
        }[metric]()
    return score, -score if metric in ("coverage", "entropy", "groups") else score


def naive_ranking(game, metric, openers, frequencies="guesses"):
    """The key, words and score of each."""
    costs = ((naive_cost(game, metric, o, frequencies), tuple(sorted(o))) for o in openers)
    return sorted((cost[1], words, float(cost[0])) for cost, words in costs if cost)


def assert_found(ranking, metric, expected):
    found = [(tuple(sorted(r.words)), r.scores[metric]) for r in ranking.results]
    assert found == [(words, pytest.approx(score)) for _, words, score in expected]


def suited(game, metric):
    return game if METRICS[metric].takes_weights else replace(game, weights=None)


@st.composite
def searches(draw, metric, sizes):
    """A game, the options of a search, and all its openers."""
    size, game = draw(sizes), suited(draw(games(most=9)), metric)
    game = replace(game, max_guesses=size + draw(st.integers(0, 3)))
    include = draw(st.lists(st.sampled_from(game.guesses), max_size=size, unique=True))
    pool = game.answers if draw(st.booleans()) else game.guesses
    words = [word for word in pool if word not in include]
    while comb(len(words), size - len(include)) > 130:
        words.pop(len(words) // 2)
    rests = combinations(words, size - len(include))
    openers = [(*include, *by_weight(game, rest)) for rest in rests]
    assume(openers and words)
    frequencies = draw(st.sampled_from(["guesses", "answers"]))
    effort = Effort(draw(st.integers(1, 2)), None, 99)
    options = {"pool": words, "include": include, "frequencies": frequencies, "effort": effort}
    return game, options, openers


@settings(max_examples=25)
@given(games(most=9), st.data())
def test_no_order_of_an_opener_beats_the_likeliest_first(game, data):
    most = min(3, game.max_guesses)
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=most, unique=True))
    best = min(best_play(game, order)[:2] for order in permutations(opener))
    assert best_play(game, by_weight(game, opener))[:2] == best


def test_the_command_offers_every_metric():
    assert get_args(Metric) == tuple(METRICS)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("size", range(1, 7))
@settings(max_examples=25)
@given(top=st.sampled_from([1, 3, 50]), data=st.data())
def test_search_matches_enumeration(metric, size, top, data):
    game, options, openers = data.draw(searches(metric, st.just(size)))
    expected = naive_ranking(game, metric, openers, options["frequencies"])
    ranking = search_openers(game, size, metric, top=top, **options)
    assert_found(ranking, metric, expected[:top])
    assert ranking.ties == sum(key == expected[0][0] for key, _, _ in expected)
    assert ranking.proven


@pytest.mark.parametrize("metric", METRICS)
@settings(max_examples=20)
@given(stops=st.integers(1, 63), data=st.data())
def test_a_search_stopped_inside_a_kernel_gives_true_scores(metric, stops, data):
    game, options, openers = data.draw(searches(metric, st.integers(1, 4)))
    expected = naive_ranking(game, metric, openers, options["frequencies"])
    options |= {"top": 3, "effort": Effort(2, 600, 99)}
    with stopped_kernels(lambda number: stops >> number & 1):
        ranking = unless_it_hangs(search_openers, game, len(openers[0]), metric, **options)
    shown = {tuple(sorted(result.words)) for result in ranking.results}
    found = [entry for entry in expected if entry[1] in shown]
    assert_found(ranking, metric, expected[:3] if ranking.proven else found)


@pytest.mark.parametrize("metric", METRICS)
@settings(max_examples=25)
@given(data=st.data())
def test_rank_counts_the_better_openers(metric, data):
    game, options, openers = data.draw(searches(metric, st.integers(1, 5)))
    own = data.draw(st.sampled_from(openers))
    expected = naive_ranking(game, metric, openers, options["frequencies"])
    cost = naive_cost(game, metric, own, options["frequencies"])
    place = 1 + sum(cost is None or key < cost[1] for key, _, _ in expected)
    ranking = score_opener(game, own, rank_by=metric, **options)
    assert (ranking.results[0].rank, ranking.openers) == ((place, place), len(openers))


@settings(max_examples=40)
@given(searches("casual", st.integers(1, 5)))
def test_only_openers_that_always_win(search):
    game, options, openers = search
    expected = [entry for entry in naive_ranking(game, "casual", openers) if not entry[0]]
    ranking = search_openers(game, len(openers[0]), "casual", top=200, always_wins=True, **options)
    assert_found(ranking, "casual", expected)
    assert ranking.proven


@pytest.mark.parametrize("most_bits", [0, 5, 63])
@settings(max_examples=15)
@given(game=games(most=70, limits=(2, 3, 4, 5)))
def test_casual_losses_of_sets_large_and_small(most_bits, game):
    with patch.object(casual, "_MOST_BITS", most_bits):
        ranking = search_openers(game, 1, "casual", top=2, pool=game.guesses[:6])
    expected = naive_ranking(game, "casual", combinations(game.guesses[:6], 1))
    assert_found(ranking, "casual", expected[:2])


def test_too_many_ties_are_not_passed_off_as_all(monkeypatch):
    monkeypatch.setattr(leaders, "MOST_TIES", 20)
    game = random_game(4, "abcdefgh", 5, 30)
    ranking = search_openers(game, 2, "groups", top=3)
    assert ranking.results[0].scores["groups"] == 5
    assert (ranking.proven, ranking.all_ties) == (True, False)
    assert not search_openers(game, 2, "groups", then="average").proven


def test_coverage_with_more_letters_than_a_mask_holds():
    game = random_game(4, [chr(0x4E00 + n) for n in range(100)], 10, 40)
    expected = naive_ranking(game, "coverage", combinations(game.guesses, 3))
    assert_found(search_openers(game, 3, "coverage", top=30), "coverage", expected[:30])


@pytest.mark.parametrize("metric", list(METRICS)[:6])
@settings(max_examples=5)
@given(game=games(most=90, lengths=(5, 7)), size=st.integers(1, 2))
def test_search_matches_enumeration_past_one_block(metric, game, size):
    game = replace(suited(game, metric), max_guesses=size + 2)
    expected = naive_ranking(game, metric, combinations(game.guesses, size))
    ranking = search_openers(game, size, metric, top=4, effort=Effort(2, None, 1 << 16))
    assert_found(ranking, metric, expected[:4])


@settings(max_examples=40)
@given(
    games(limits=(3, 6), most=6, weighted=NEVER), st.integers(2, 3), st.sampled_from(list(METRICS))
)
def test_ties_are_ranked_by_the_second_metric(game, size, then):
    first = naive_ranking(game, "coverage", combinations(game.guesses, size))
    expected = naive_ranking(game, then, [o for key, o, _ in first if key == first[0][0]])
    ranking = search_openers(
        game, size, "coverage", then=then, top=3, effort=Effort(2, None, 1 << 16)
    )
    assert_found(ranking, then, expected[:3])


@settings(max_examples=40)
@given(games(("hard", "ultra"), most=8), st.sampled_from(["average", "lost", "casual"]))
def test_first_words_in_the_hard_modes(game, metric):
    expected = naive_ranking(game, metric, combinations(game.guesses, 1))
    ranking = search_openers(game, 1, metric, top=3, effort=Effort(2, None, 1 << 16))
    assert_found(ranking, metric, expected[:3])
