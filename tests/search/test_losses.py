"""The searches that count only losses, with their order and their memory of losing sets."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from naive import MODES, best_play, deep_games
from tuning import TUNINGS, tuned
from wordle_compiler import Effort, build_tree, load_game
from wordle_compiler.search.costs import FEWEST_WORDS_LOST, WINNING, Goal, Objective, outcome_of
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
            outcome_of(engine.cost(engine.root, after=after, goal=goal)).lost
            for goal in (
                Goal(Objective.LOST_WEIGHT),
                Goal(Objective.LOST_WEIGHT, caution, caution=caution),
            )
        )
    assert cautious >= exact == best_play(game, blank)[0]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_losing_sets_of_earlier_searches_change_no_result(mode):
    """With no table, only the kept sets pass from one search to the next."""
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
    assert max(found) >= WINNING


def test_breaking_up_families_first_wins_where_merit_does_not():
    game = load_game("original", answers="all", mode="hard", max_guesses=8)
    engine = Engine(game, Effort(1))
    positions = engine.root.split(engine.matrix, engine.matrix.number["brain"])

    def wins(goal):
        return all(engine.cost(each, WINNING, goal=goal) is not None for each in positions)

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
