"""The exact costs of positions, and their best guesses, found on all threads."""

import math
from collections.abc import Collection, Iterable

import numpy as np

from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import (
    NO_BUDGET,
    WINNING,
    count_as_before,
    count_only_losses,
    losses_within,
    outcome_of,
    rising_budgets,
)
from wordle_compiler.search.kernels.entries import Contest
from wordle_compiler.search.kernels.workspace import NONE, Goal, Workspace
from wordle_compiler.search.position import Position, contest_for, cost_of, take_part

SMALLEST_SHARED = 100
"""A smaller position is over before a second thread has got into it."""
_FIRST_BREADTHS = (10, 30, 100, 300)


def _budgets(goal: Goal, position: Position, budget: int) -> Iterable[int]:
    """A search that tries only some guesses is quick enough with the whole budget at once."""
    return [budget] if goal.breadth else rising_budgets(goal, position.words, budget)


def least_cost_of(s: Workspace, position: Position, budget: int = NO_BUDGET) -> int | None:
    """The position's cost if it is below the budget, on this thread."""
    for attempt in _budgets(s.goal, position, budget):
        if (cost := cost_of(s, position, attempt)) is not None:
            return cost
    return None


def least_losses_of(s: Workspace, position: Position, budget: int, *guesses: int) -> int | None:
    """The least weight lost after these fixed guesses, if the budget allows for that much."""
    before = count_only_losses(s.goal)
    try:
        most = losses_within(budget)
        for attempt in (
            rising_budgets(s.goal, position.words, most) if budget == NO_BUDGET else [most]
        ):
            if (cost := cost_of(s, position, attempt, *guesses)) is not None:
                return outcome_of(cost).lost
    finally:
        count_as_before(s.goal, before)
    return None


def is_risky(s: Workspace, position: Position) -> bool:
    """Whether a large position holds a family that might lose."""
    if len(position.words) < s.tuning.smallest_listed:
        return False
    family = np.unique(s.lexicon.families[position.words], return_counts=True)[1].max()
    return bool(family >= s.tuning.family_per_turn * position.turns)


def first_budget(engine: Engine, s: Workspace, position: Position, budget: int) -> int:
    """The budget, tightened by a narrow search if a family makes losses likely.

    With no play in hand, the exact search would have to prove each losing guess a loser.
    """
    if budget <= WINNING or s.goal.breadth or not is_risky(s, position):
        return budget
    exact = s.goal
    try:
        for breadth in _FIRST_BREADTHS:
            s.goal = engine.goal(breadth).copy()
            if (cost := cost_of(s, position, WINNING)) is not None:
                return cost + 1
    finally:
        s.goal = exact
    return budget


def best_guesses(
    engine: Engine,
    position: Position,
    places: int,
    *,
    budget: int = NO_BUDGET,
    barred: Collection[int] = (),
    deadline: float = math.inf,
    breadth: int = 0,
) -> list[tuple[int, int]]:
    """The cheapest guesses below the budget, as (cost, guess), with all that tie for a place.

    Guesses that lose more words than the best one may be left out.
    """
    goal = engine.goal(breadth)
    for attempt in _budgets(goal, position, budget):
        contest = contest_for(engine.board, position, attempt, places)
        contest.claimed[list(barred)] = 1
        engine.run(take_part, [contest] * len(engine.workspaces), deadline, goal)
        if ranked := standings(contest):
            return ranked
    return []


def standings(contest: Contest) -> list[tuple[int, int]]:
    """The guesses that took a place. On a tie, those that can win at once come first."""
    guesses = np.flatnonzero((contest.costs != NONE) & (contest.costs <= contest.places[-1]))
    costs = contest.costs[guesses]
    order = np.lexsort(((guesses[:, None] != contest.words).all(axis=1), costs))
    return list(zip(costs[order].tolist(), guesses[order].tolist(), strict=True))
