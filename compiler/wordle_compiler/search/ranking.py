"""The exact costs of positions, and their best guesses, found on all threads."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

import numpy as np

from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET, WINNING, rising_budgets
from wordle_compiler.search.kernels.entries import Contest
from wordle_compiler.search.kernels.workspace import NONE, Goal, Workspace
from wordle_compiler.search.position import Position, contest_for, cost_of, take_part

SMALLEST_SHARED = 100
"""A smaller position is over before a second thread has got into it."""


def _budgets(goal: Goal, position: Position, budget: int) -> Iterable[int]:
    """A search that tries only some guesses is quick enough with the whole budget at once."""
    return [budget] if goal.breadth else rising_budgets(goal, position.words, budget)


def least_cost_of(s: Workspace, position: Position, budget: int = NO_BUDGET) -> int | None:
    """The position's cost if it is below the budget, on this thread."""
    for attempt in _budgets(s.goal, position, budget):
        if (cost := cost_of(s, position, attempt)) is not None:
            return cost
    return None


def winning_costs(
    engine: Engine, positions: Sequence[Position], deadline: float = math.inf
) -> dict[int, int]:
    """By index, the costs of the large positions that can be won, with threads sharing each."""
    if len(engine.workspaces) == 1:
        return {}
    large = [at for at, p in enumerate(positions) if len(p.words) >= SMALLEST_SHARED]
    large.sort(key=lambda at: -len(positions[at].words))
    contests = {at: contest_for(engine.board, positions[at], WINNING) for at in large}
    handed_out = set()

    def join(s: Workspace, at: int) -> None:
        if at not in handed_out:
            take_part(s, contests[at])
            handed_out.add(at)

    # Each contest gets a thread first. Threads with nothing left then join those still going.
    engine.run(join, chain(large, *[large] * (len(engine.workspaces) - 1)), deadline)
    return {at: int(c.places[0]) for at, c in contests.items() if c.places[0] < WINNING}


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
    order = np.lexsort((~np.isin(guesses, contest.words), costs))
    return list(zip(costs[order].tolist(), guesses[order].tolist(), strict=True))
