"""The searches that count only losses, with their order and their traps."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from naive import MODES, best_play, colours, deep_games, losing_games, split
from tuning import EAGER, TUNINGS, tuned
from wordle_compiler import Effort, build_tree, load_game
from wordle_compiler.search.costs import (
    FEWEST_WORDS_LOST,
    LEAST_WEIGHT_LOST,
    PLAIN,
    Goal,
    Objective,
    Outcome,
)
from wordle_compiler.search.engine import Engine


@settings(max_examples=150)
@given(deep_games(), st.sampled_from(MODES), st.integers(4, 5), TUNINGS, st.integers(1, 3))
def test_losses_match_brute_force_and_a_cautious_search_never_finds_fewer(
    game, mode, limit, tuning, caution
):
    game, blank = replace(game, mode=mode, max_guesses=limit), game.guesses[:1]
    with tuned(tuning):
        engine = Engine(game, Effort(1, memory=1 << 16))
        after = engine.matrix.numbers(blank).tolist()
        exact, cautious = (
            PLAIN.outcome(engine.cost(engine.root, after=after, goal=goal)).lost
            for goal in (
                Goal(Objective.LOST_WEIGHT),
                Goal(Objective.LOST_WEIGHT, caution, caution=caution),
            )
        )
    assert cautious >= exact == best_play(game, blank)[0]


@settings(max_examples=60)
@given(losing_games(MODES), TUNINGS, st.sampled_from([0, 1 << 16]))
def test_traps_refute_no_guess_that_loses_least(game, tuning, memory):
    useful = [guess for guess in game.guesses if len(split(game.answers, guess)) > 1]
    costs = {
        guess: Outcome(*best_play(game, first=guess)[:2]) for guess in {*useful, *game.answers}
    }
    best = min(costs.values())
    with tuned(tuning):
        engine = Engine(game, Effort(1, memory=memory))
    number = engine.matrix.number
    safest = {
        (best.lost * PLAIN.loss, number[word]) for word in costs if costs[word].lost == best.lost
    }
    assert set(engine.best_guesses(engine.root, goal=LEAST_WEIGHT_LOST)) == safest
    cheapest = {(PLAIN.cost(*best), number[word]) for word in costs if costs[word] == best}
    assert set(engine.best_guesses(engine.root)) == cheapest
    assert engine.cost(engine.root) == PLAIN.cost(*best)


def test_every_kept_trap_loses_what_it_says_with_its_own_clues_alone():
    checked = set()

    @settings(max_examples=40)
    @given(losing_games(["normal", "hard"], limits=[4]))
    def check(game):
        with tuned(EAGER):
            engine = Engine(game, Effort(1, memory=1 << 16))
        engine.best_guesses(engine.root, goal=LEAST_WEIGHT_LOST)
        kept, spell = engine.workspaces.get().kept, engine.matrix.spell
        for trap, members in zip(kept.traps[3, : kept.stored[3]], kept.words[3], strict=False):
            words, (guess,) = spell(members[: trap["size"]]), spell([trap["guess"]])
            rows = ((guess, colours(guess, words[0])),)
            assert best_play(game, rows=rows, words=words)[0] * PLAIN.loss >= trap["loss"] > 0
            if len(words) < len(split(game.answers, guess)[rows[0][1]]):
                checked.add(game.mode)

    check()
    assert checked == {"normal", "hard"}  # Some traps were smaller than their groups.


@pytest.mark.parametrize(
    ("played", "lost", "total", "safest"),
    [
        ("irate:BYYBY", 2, 1534, "large regal"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("adieu:YBBGB", 2, 2146, "cavel facet lacet palet tapen tapes"),
                ("arise:YYBBY", 4, 1629, "react recta repat"),
                ("crane:BYYBY", 4, 1671, "resat tarse teras"),
                ("stare:BBBYY", 0, 3772, "perch"),
            ]
        ),
    ],
)
def test_hard_positions_of_the_daily_game_take_few_nodes(played, lost, total, safest):
    """Trying every guess that loses would take from 12 to 60 million."""
    game, (first, row) = load_game(past="bundled", mode="hard").playable(), played.split(":")
    engine = Engine(game.with_answers(split(game.answers, first)[row]), Effort(1))
    (position,) = engine.root.split(engine.matrix, engine.matrix.number[first])
    assert PLAIN.outcome(engine.cost(position)) == (lost, total)
    assert engine.nodes < 1_500_000
    ranked = engine.best_guesses(position, goal=LEAST_WEIGHT_LOST)
    assert sorted(engine.matrix.spell(guess for _, guess in ranked)) == safest.split()


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_traps_of_earlier_searches_change_no_result(mode):
    """With no table, only the kept traps pass from one search to the next."""
    family = [w for w in load_game().guesses if w[1] == "a" and w[3:] == "er"]
    answers = random.Random(0).sample(family, 30)
    game = load_game(answers=answers, guesses=family, mode=mode, max_guesses=5)

    def losses(engine, word):
        after = [engine.matrix.number[word]]
        return engine.cost(engine.root, after=after, goal=FEWEST_WORDS_LOST)

    shared = Engine(game, Effort(1, memory=0))
    found = [losses(shared, word) for word in answers]
    assert shared.workspaces.get().kept.stored.sum() > 0
    assert found == [losses(Engine(game, Effort(1, memory=1 << 16)), word) for word in answers]
    assert max(found) >= PLAIN.loss


def test_breaking_up_families_first_wins_where_merit_does_not():
    game = load_game("original", answers="all", mode="hard", max_guesses=8)
    engine = Engine(game, Effort(1))
    positions = engine.root.split(engine.matrix, engine.matrix.number["brain"])

    def wins(goal):
        return all(engine.cost(each, PLAIN.loss, goal=goal) is not None for each in positions)

    assert not wins(Goal(Objective.LOST_WEIGHT, 3))
    assert wins(Goal(Objective.LOST_WEIGHT, 6, caution=6))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("word", "total", "lost"), [("adieu", 8610, 2), ("crane", 8172, 4), ("stare", 8255, 1)]
)
def test_the_default_work_proves_popular_words_in_hard_mode(word, total, lost):
    build = build_tree(load_game(mode="hard"), word)
    losing = set(build.report.others.failures).intersection(build.tree.covered)
    assert (build.tree.build["total"], len(losing), build.tree.proven) == (total, lost, True)
