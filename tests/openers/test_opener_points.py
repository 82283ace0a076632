"""Openers for points, against plain enumeration."""

from dataclasses import replace
from itertools import combinations, permutations
from math import comb
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

from commands import ROOT, run, run_json
from naive import best_standing, by_weight, covered_games, family_games, games, groups, weigh
from wordle_compiler import Effort, InputError, compare_openers, score_opener, search_openers
from wordle_compiler.game.rules import Game
from wordle_compiler.openers import metrics
from wordle_compiler.openers.metrics import Lost
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.search.engine import Engine

RHYMES = ("bat", "cat", "hat", "mat", "rat")
GAME = Game(RHYMES, tuple(sorted([*RHYMES, "bch", "zzz"])), max_guesses=4)
_HEAVIEST = 20_000
"""Points need room in a cost, so they take only lighter answers."""
SMALL = ("--answers", ROOT / "tests/golden/words.txt")


@st.composite
def searches(draw, drawn_games, size):
    """A game, the options of a search for points, and all its openers."""
    game = replace(draw(drawn_games), max_guesses=size + draw(st.sampled_from([0, 1, 2, 2, 3, 3])))
    if game.weight > _HEAVIEST:
        game = replace(game, weights=tuple(1 + n // 100 for n in game.weights))
    turns = st.lists(st.integers(0, 6), min_size=game.max_guesses, max_size=game.max_guesses)
    points = tuple(sorted(draw(turns), reverse=True))
    include = draw(st.lists(st.sampled_from(game.guesses), max_size=min(1, size - 1)))
    words = [word for word in draw(st.permutations(game.guesses)) if word not in include]
    while comb(len(words), size - len(include)) > 40:
        words.pop()
    rests = combinations(words, size - len(include))
    openers = [(*include, *by_weight(game, rest)) for rest in rests]
    effort = Effort(draw(st.integers(1, 2)), None, 1 << 16)
    return game, {"pool": words, "include": include, "points": points, "effort": effort}, openers


def standing(game, opener, points, cover="answers"):
    """The weight lost, the other words lost, minus the points, and the total."""
    return best_standing(game, game.others if cover == "safe" else (), opener, points=points)


def check_search(search, metric, top, cover="answers"):
    game, options, openers = search
    everyone = ((standing(game, o, options["points"], cover), tuple(sorted(o))) for o in openers)
    expected = sorted(each for each in everyone if metric == "lost" or not any(each[0][:2]))
    ranking = search_openers(game, len(openers[0]), metric, top=top, cover=cover, **options)
    found = [
        ((r.scores["lost"], 0, -r.scores["points"], r.scores["total"]), tuple(sorted(r.words)))
        for r in ranking
    ]
    assert (found, ranking.proven) == (expected[:top], True)
    assert ranking.ties == sum(key == expected[0][0] for key, _ in expected)


@pytest.mark.parametrize("metric", ["average", "lost"])
@pytest.mark.parametrize("size", [1, 2, 3])
@settings(max_examples=20)
@given(top=st.sampled_from([1, 3]), data=st.data())
def test_the_search_matches_enumeration(metric, size, top, data):
    check_search(data.draw(searches(games(most=9), size)), metric, top)


@settings(max_examples=25)
@given(searches(games(("hard", "ultra"), most=8), 1), st.sampled_from(["average", "lost"]))
def test_first_words_in_the_hard_modes(search, metric):
    check_search(search, metric, 2)


@settings(max_examples=30)
@given(size=st.integers(1, 3), top=st.sampled_from([1, 3]), data=st.data())
def test_openers_that_win_every_word(size, top, data):
    look_alikes = covered_games(family_games() | games(most=9)).map(lambda drawn: drawn[0])
    game, options, openers = search = data.draw(searches(look_alikes, size))
    check_search(search, "average", top, "safe")
    lost, _, minus_points, total = standing(game, openers[0], options["points"], "safe")
    (own,) = score_opener(game, openers[0], cover="safe", **options)
    assert [own.scores[name] for name in ("lost", "points", "total")] == [
        lost,
        -minus_points,
        total,
    ]


@settings(max_examples=30)
@given(st.integers(1, 3).flatmap(lambda size: searches(games(most=9), size)))
def test_the_bound_holds_in_any_order_and_the_likeliest_go_first(search):
    game, options, (opener, *_) = search
    scorer = Scorer(Engine(game, Effort(1, memory=1 << 16), points=options["points"]))
    metric, left = Lost(scorer), groups(game.answers, opener)
    repeats = sum(weigh(game, group) - max(map(game.weight_of.get, group)) for group in left)
    least = metric.least_cost(repeats // scorer.divisor, scorer.own_weights(opener))
    costs = [metric.cost(list(order)) for order in permutations(opener)]
    assert least <= min(costs) == metric.cost(scorer.playing_order(opener))


@settings(max_examples=40)
@given(
    family_games() | games(("normal", "hard", "ultra"), most=9),
    st.sampled_from([(1, 1, 0, 0, 0), (3, 3, 3, 1, 0), (9, 2, 2, 2, 0), (2, 2, 2, 2, 1)]),
    st.data(),
)
def test_points_that_fall_later_rule_out_only_openers_that_break_the_budget(game, points, data):
    game = replace(game, max_guesses=5, weights=game.weights and [1 + n % 50 for n in game.weights])
    metric = Lost(Scorer(Engine(game, Effort(1, memory=1 << 16), points=points)))
    line = [data.draw(st.sampled_from(game.guesses))]
    lost, _, minus_points, total = standing(game, line, points)
    cost = metric.cost(line)
    assert [metric.scores(cost)[n] for n in ("lost", "points", "total")] == [
        lost,
        -minus_points,
        total,
    ]
    with patch.object(metrics, "_FAR_AHEAD", 1):
        assert [metric.cost(line, budget) for budget in (cost, cost + 1)] == [None, cost]


def test_points_that_fall_later_spare_an_opener_its_search():
    """Each guess wins one rhyme, so after zzz two of the five miss the first four turns."""
    game = Game(RHYMES, (*RHYMES, "zzz"))
    metric = Lost(Scorer(Engine(game, Effort(1), points=(1, 1, 1, 1, 0, 0))))
    assert metric._misses_too_much(["zzz"], metric.cost(["bat"]) + 1)
    assert not metric._misses_too_much(["zzz"], metric.cost(["zzz"]) + 1)


@settings(max_examples=25)
@given(st.integers(1, 2).flatmap(lambda size: searches(games(most=8), size)))
def test_gaps_and_ranks_match_enumeration(search):
    game, options, openers = search
    standings = [standing(game, opener, options["points"]) for opener in openers]
    winning, own = [each for each in standings if not each[0]], standings[0]
    (result,) = compare_openers(game, openers[:1], rank_by=True, **options)
    assert result.rank == (1 + sum(each < own for each in winning),) * 2
    assert result.scores["points"] == -own[2]
    assert (result.best and -result.best.scores["points"]) == (min(winning)[2] if winning else None)
    gap = None if own[0] else pytest.approx((own[2] - min(winning)[2]) / game.weight)
    assert result.gap == gap


def test_the_kept_best_opener_is_for_its_own_points(own_cache):
    bests = [compare_openers(GAME, "zzz", points=p)[0].best for p in (None, [9, 0, 0, 0], None)]
    assert [best.words for best in bests] == [("bch",), ("mat",), ("bch",)]


def test_points_can_rank_the_ties_of_another_metric():
    ranking = search_openers(GAME, 1, "coverage", then="lost", pool=RHYMES, points=[9, 0, 0, 0])
    assert [(result.words, result.scores["points"]) for result in ranking] == [
        ((word,), 9) for word in ("bat", "cat", "hat")
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p: search_openers(GAME, 1, "entropy", points=p), "entropy takes no account of"),
        (lambda p: search_openers(GAME, 1, "casual", then="groups", points=p), "casual takes no"),
        (lambda p: score_opener(GAME, "bat", rank_by="largest", points=p), "largest takes no"),
        (lambda p: compare_openers(GAME, "bat", rank_by="coverage", points=p), "coverage takes no"),
        (lambda p: search_openers(GAME, points=p[1:]), "one number for each of the 4 turns"),
    ],
)
def test_what_points_cannot_rank_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call([3, 2, 1, 0])


def test_the_tree_that_it_suggests_scores_the_same_and_a_checkpoint_knows_its_points(tmp_path):
    search = ("wordle-tree", "openers", *SMALL, "--checkpoint", tmp_path / "c", "--top", "1")
    shown = run(*search, "--points", "9,5,1,0,0,0").stdout
    built = run_json(*shown.split("Build its tree with: ")[1].split(), cwd=tmp_path)
    (best,) = run_json(*search, "--points", "9,5,1,0,0,0")["results"]
    assert (best["points"], best["score"]) == (built["points"], built["total"])
    assert "differs in points" in run(*search).stderr
