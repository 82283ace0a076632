"""Each kernel against a plain twin."""

import random
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from naive import MODES, colours, games, random_game, split
from probes import find_best, forget_the_key, narrow_and_list, use_table
from solver_runtime.colours import code_to_colours
from tuning import EAGER, TUNINGS, tuned
from wordle_compiler import Effort
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, is_legal
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.costs import NO_BUDGET, PLAIN, UNLIMITED, Costs, Goal, Objective
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.cells import paint
from wordle_compiler.search.kernels.costs import least_cost, least_merit, new_goal
from wordle_compiler.search.kernels.workspace import NONE
from wordle_compiler.search.threads import STOPPED, StoppedError, working_as


def engine_for(game, memory=1 << 16):
    return Engine(game, Effort(1, memory=memory))


def merit(game, words, guess):
    heaviest = {}
    for word in words:
        row = colours(guess, word)
        heaviest[row] = max(heaviest.get(row, 0), game.weight_of[word])
    return sum(heaviest.values()) + (game.weight_of[guess] if guess in words else 0)


def merits_of(engine, position):
    merits = np.zeros(len(engine.matrix.words), np.int64)
    guesses, merits[guesses] = engine.merits(position).T
    return merits


def draw_position(engine, data):
    """The first position or one after a guess, with its words and its legal guesses."""
    matrix = engine.matrix
    after = engine.root.split(matrix, data.draw(st.integers(0, len(matrix.words) - 1)))
    position = data.draw(st.sampled_from([engine.root, *after]))
    rows = Plan(engine, Problem(engine.game)).rows(position.history)
    legal = [guess for guess in matrix.words if is_legal(matrix.mode, guess, rows)]
    return position, matrix.spell(position.words), legal


def random_engine(length, letters, answers, mode="normal", heaviest=1):
    game = random_game(length, letters, answers, answers + 70, mode)
    weights = random.Random(0).choices(range(1, heaviest + 1), k=len(game.answers))
    return engine_for(replace(game, weights=tuple(weights)))


@pytest.mark.parametrize("length", range(3, 9))
def test_colours(length):
    matrix = random_engine(length, "abcñ", 30).matrix
    everything = np.arange(len(matrix.words), dtype=np.uint32)
    painted = np.zeros((len(everything), matrix.stride), matrix.cell)
    paint(matrix.new_painter(), everything, painted)
    for number, guess in enumerate(matrix.words):
        expected = [colours(guess, answer) for answer in matrix.words]
        for codes in (painted[:, number], matrix.codes(everything[[number]], everything)):
            assert [code_to_colours(code, length) for code in codes.tolist()] == expected


@pytest.mark.parametrize(
    ("length", "letters", "answers"), [(5, "abcdefg", 400), (8, "abcdef", 1500)]
)
@pytest.mark.parametrize("size", [1, 2, 3, 8, 15, 40, 121, 400, 1500])
@pytest.mark.parametrize("heaviest", [1, 3, 9999])
def test_merits(length, letters, answers, size, heaviest):
    """The sizes reach all three methods: pairs, masks and the tally."""
    engine = random_engine(length, letters, answers, heaviest=heaviest)
    step = max(1, len(engine.root.words) // size)
    position = engine.root._replace(words=engine.root.words[::step][:size].copy())
    words = engine.matrix.spell(position.words)
    merits = merits_of(engine, position)
    for guess in range(0, len(merits), 1 + len(merits) // 30):
        expected = merit(engine.game, words, engine.matrix.words[guess])
        assert merits[guess] == expected * (expected > engine.game.weight_of[words[0]])
    for need in np.percentile(merits, [50, 95, 100]).astype(int).tolist():  # The early exits.
        best_first = np.argsort(-merits, kind="stable")[: np.count_nonzero(merits >= max(need, 1))]
        assert engine.merits(position, need)[:, 0].tolist() == best_first.tolist()


@settings(max_examples=200)
@given(games(MODES, most=150), TUNINGS, st.data())
def test_the_scan_for_the_best_merit(game, tuning, data):
    with tuned(tuning):
        engine = engine_for(game)
    position, words, legal = draw_position(engine, data)
    s, number, found = engine.workspaces.get(), engine.matrix.number, np.zeros(5, np.int64)
    merits = {guess: merit(game, words, guess) // s.goal.divisor for guess in legal}
    best, inside = max(legal, key=merits.get), max(words, key=merits.get)
    need = data.draw(st.sampled_from([1, merits[best], merits[best] + 1]))
    find_best(s, position.words, position.line(), need, found)
    assert found[:2].tolist() == [merits[best], number[best] if need <= merits[best] else NONE]
    if merits[inside] * s.goal.divisor < sum(map(game.weight_of.get, words)):
        assert found[3] == NONE
    else:
        settles = all(len(group) <= 2 for group in split(words, inside).values())
        assert found[2:].tolist() == [merits[inside], number[inside], settles]


@settings(max_examples=200)
@given(games(MODES, most=100), st.data())
def test_narrowing_keeps_a_stand_in_for_every_guess(game, data):
    with tuned(EAGER):
        engine = engine_for(game)
    position, words, legal = draw_position(engine, data)
    s, ranked = engine.workspaces.get(), np.zeros((len(game.guesses), 2), np.uint32)
    listed = ranked[: narrow_and_list(s, position.words, position.line(), ranked)].tolist()
    kept = {engine.matrix.words[guess]: found * s.goal.divisor for guess, found in listed}
    assert kept == {guess: merit(game, words, guess) for guess in kept}
    assert set(words) <= set(kept) <= set(legal)

    def stands_in(other, guess):
        """It splits as finely and, in the hard modes, leaves the same guesses legal."""
        pairs = {(colours(other, word), colours(guess, word)) for word in words}
        return len(pairs) == len(dict(pairs)) and all(
            is_legal(game.mode, later, [(other, ours)])
            == is_legal(game.mode, later, [(guess, its)])
            for ours, its in pairs
            for later in legal
        )

    useful = [guess for guess in legal if len(split(words, guess)) > 1 and guess not in kept]
    assert all(any(stands_in(other, guess) for other in kept) for guess in useful)


@settings(max_examples=100)
@given(games(MODES, most=6), st.sampled_from([0, 1 << 16]), st.data())
def test_the_table_gives_back_only_what_was_stored_for_the_same_position(game, memory, data):
    engine, stored = engine_for(game, memory), {}
    for count in range(1, 25):
        position, words, legal = draw_position(engine, data)
        turns, breadth = data.draw(st.tuples(st.integers(3, 4), st.sampled_from([0, 0, 5])))
        s = engine.workspaces.get(Goal(breadth=breadth))
        key = (tuple(words), tuple(legal), turns, breadth)
        known = np.zeros(2, np.int64)
        use_table(s, position.words, position.line(), turns, known)
        assert tuple(known) in [(0, 0), *stored.get(key, [])]
        if memory and game.mode == "normal" and key in stored:
            assert tuple(known) == stored[key][-1]
        stored.setdefault(key, []).append((count, count % 3))
        use_table(s, position.words, position.line(), turns, np.array(stored[key][-1]))


@pytest.mark.parametrize("mode", ["hard", "ultra"])
def test_legal_guesses(mode):
    engine = random_engine(5, "abcde", 200, mode)
    matrix = engine.matrix
    for first in range(0, 200, 25):
        for position in engine.root.split(matrix, first):
            rows = [(matrix.words[first], code_to_colours(position.history[0][1], 5))]
            legal = merits_of(engine, position) > 0
            words = matrix.spell(position.words)
            useful = [merit(engine.game, words, word) > 1 for word in matrix.words]
            assert (legal == [is_legal(mode, word, rows) for word in matrix.words])[useful].all()


def test_splitting_a_position():
    engine = random_engine(4, "abcd", 100)
    groups = engine.root.split(engine.matrix, 0)
    found = {
        code_to_colours(p.history[0][1], 4): tuple(engine.matrix.spell(p.words)) for p in groups
    }
    assert found == split(engine.game.answers, engine.matrix.words[0])


@pytest.mark.parametrize("objective", Objective)
@pytest.mark.parametrize("divisor", [1, 3])
def test_least_merit_rules_out_exactly_the_merits_that_cost_too_much(objective, divisor):
    goal = new_goal(np.array([divisor, 2 * divisor]), PLAIN, Goal(objective))
    totals = range(0, 80, 1 if objective is Objective.GUESSES else 99)
    budgets = [PLAIN.cost(lost) + total for lost in range(0, 20, 3) for total in totals]
    known = (0, PLAIN.cost(3) + 5)
    for weight, turns, budget, lower in product(
        range(3, 9), (1, 2, 3, UNLIMITED), budgets[1:], known
    ):
        group = SimpleNamespace(weight=weight, heaviest=2, lower=lower)
        need = least_merit(goal, group, turns, budget)
        costs = {k: least_cost(goal, group, k, turns) for k in range(3, weight + 3)}
        assert all(cost >= budget for k, cost in costs.items() if k < need)
        assert objective is not Objective.GUESSES or need > weight or costs[need] < budget


@pytest.mark.parametrize("points", [(3, 1, 0, 0), (5, 5, 1, 0), (4, 3, 2, 1)])
def test_with_points_the_bound_of_a_merit_is_met_by_some_guess_and_beaten_by_none(points):
    """A guess is what it wins at once, and what it leaves for a third guess."""
    costs = Costs.for_points(points, 8, 0)
    goal, fines = new_goal(np.array([1, 2]), costs, Goal()), costs.fines()
    for turns, merit, lost in product((2, 3, 4), range(3, 11), range(3)):
        lower = costs.cost(lost)
        group = SimpleNamespace(weight=8, heaviest=2, lower=lower)
        guesses = [(won, 8 - merit + won) for won in range(3) if 8 - merit + won >= 0]
        plays = [8 + (8 - w) * (1 + fines[turns]) + n * (1 + fines[turns - 1]) for w, n in guesses]
        bound = least_cost(goal, group, merit, turns)
        assert all(bound <= max(cost, lower + cost % costs.loss) for cost in plays)
        assert lost or bound == min(plays)
        assert least_merit(goal, group, turns, bound + 1) <= merit


def test_a_stopped_search_leaves_nothing_in_the_table():
    engine = random_engine(5, "abcdefg", 300)
    with working_as(0, np.array([STOPPED])), pytest.raises(StoppedError):
        engine.cost(engine.root, NO_BUDGET - 1, after=[0])
    assert not engine.workspaces.table.buckets.any()


def test_a_group_without_a_key_cannot_be_stored():
    engine = random_engine(5, "abcdefg", 30)
    s, words = engine.workspaces.get(), engine.root.words
    use_table(s, words, words[:0], 6, np.array([5, 1]))  # That leaves a key where the group goes.
    with pytest.raises(AssertionError):
        forget_the_key(s, words)


@pytest.mark.parametrize("mode", ["hard", "ultra"])
def test_the_hard_modes_take_one_fixed_guess_and_only_a_legal_one(mode):
    engine = engine_for(Game(("bat", "cat", "hat"), ("bat", "cat", "dog", "hat"), mode))
    bat, cat, dog = engine.matrix.numbers(["bat", "cat", "dog"]).tolist()
    (position,) = engine.root.split(engine.matrix, bat)
    assert engine.cost(position, after=[cat]) == 3
    for start, guesses in ((position, [dog]), (engine.root, [bat, cat])):
        with pytest.raises(AssertionError):
            engine.cost(start, after=guesses)


def test_a_row_that_broke_the_rules_does_not_hide_earlier_hints_from_the_key():
    """After zzz alone the probe bch is legal. After mat and then zzz it is not."""
    family = ("bat", "cat", "hat", "rat")
    engine = engine_for(Game(family, tuple(sorted([*family, "bch", "mat", "yyy", "zzz"])), "hard"))
    costs = []
    for first in ("yyy", "mat"):
        (position,) = engine.root.split(engine.matrix, engine.matrix.number[first])
        (position,) = position.split(engine.matrix, engine.matrix.number["zzz"])
        costs.append(engine.cost(position))
    assert costs == [8, 10]
