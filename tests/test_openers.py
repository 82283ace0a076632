"""Every pruned opener search against plain enumeration, ties included."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from naive import NEVER, best_play, entropy, games, groups, weigh
from wordle_compiler import Effort, search_openers
from wordle_compiler.openers.query import METRICS, WEIGHTED_METRICS


def naive_score(game, metric, opener, frequencies="guesses"):
    if metric == "coverage":
        counts = Counter("".join(getattr(game, frequencies)))
        return sum(counts[letter] for letter in set("".join(opener)))
    if metric == "average":
        lost, total, _ = min(best_play(game, order) for order in permutations(opener))
        return None if lost else total
    if metric == "entropy":
        return round(entropy(game, game.answers, opener), 8)
    return sum(
        len(g) * weigh(game, g) if metric == "expected" else 1 for g in groups(game.answers, opener)
    )


def naive_ranking(game, metric, openers, frequencies="guesses"):
    scored = [(naive_score(game, metric, o, frequencies), tuple(sorted(o))) for o in openers]
    sign = 1 if metric in ("expected", "average") else -1
    return sorted((e for e in scored if e[0] is not None), key=lambda e: (sign * e[0], e[1]))


def found(ranking, metric):
    return [(pytest.approx(r.scores[metric]), tuple(sorted(r.words))) for r in ranking.results]


@pytest.mark.parametrize("metric", METRICS)
@settings(max_examples=80)
@given(game=games(limits=(3, 4, 6), most=7), size=st.integers(1, 3), data=st.data())
def test_search_matches_enumeration(metric, game, size, data):
    game = game if metric in WEIGHTED_METRICS and size < 3 else replace(game, weights=None)
    top, jobs = data.draw(st.sampled_from([1, 3, 50])), data.draw(st.integers(1, 2))
    pool = data.draw(st.sampled_from([None, "answers"]))
    frequencies = data.draw(st.sampled_from(["guesses", "answers"]))
    include = data.draw(st.lists(st.sampled_from(game.guesses), max_size=size, unique=True))
    words = [w for w in (game.answers if pool else game.guesses) if w not in include]
    openers = [(*include, *rest) for rest in combinations(words, size - len(include))]
    assume(openers)
    expected = naive_ranking(game, metric, openers, frequencies)
    options = {"pool": pool, "include": include, "frequencies": frequencies}
    ranking = search_openers(game, size, metric, top=top, effort=Effort(jobs, None, 99), **options)
    assert found(ranking, metric) == expected[:top]
    assert ranking.ties == sum(score == expected[0][0] for score, _ in expected)
    assert ranking.proven


@pytest.mark.parametrize("metric", METRICS[:4])
@settings(max_examples=8)
@given(game=games(most=90, lengths=(5, 7)), size=st.integers(1, 2))
def test_search_matches_enumeration_past_one_block(metric, game, size):
    game = game if metric in WEIGHTED_METRICS else replace(game, weights=None)
    expected = naive_ranking(game, metric, combinations(game.guesses, size))
    ranking = search_openers(game, size, metric, top=4, effort=Effort(2, None, 1 << 16))
    assert found(ranking, metric) == expected[:4]


@settings(max_examples=40)
@given(games(limits=(6,), most=6, weighted=NEVER), st.integers(2, 3), st.sampled_from(METRICS[1:]))
def test_ties_are_ranked_by_the_second_metric(game, size, then):
    first = naive_ranking(game, "coverage", combinations(game.guesses, size))
    expected = naive_ranking(game, then, [o for score, o in first if score == first[0][0]])
    ranking = search_openers(game, size, then=then, top=3, effort=Effort(2, None, 1 << 16))
    assert found(ranking, then)[: len(expected)] == expected[:3]


@settings(max_examples=40)
@given(games(("hard", "ultra"), most=8))
def test_first_words_in_the_hard_modes(game):
    expected = naive_ranking(game, "average", combinations(game.guesses, 1))
    ranking = search_openers(game, 1, "average", top=3, effort=Effort(2, None, 1 << 16))
    assert found(ranking, "average") == expected[:3]
