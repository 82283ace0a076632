"""The optimal strategy: fewest words lost, then fewest guesses, then the smallest worst case."""

import math
from collections.abc import Sequence
from contextlib import suppress

from wordle_compiler.effort import share_of
from wordle_compiler.game.problem import Claim
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.kernels.costs import NO_BUDGET, least_total
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import (
    History,
    Position,
    StoppedError,
    contest_for,
    ranked_guesses,
    take_part,
    write_play,
)
from wordle_compiler.search.ranking import (
    SMALLEST_SHARED,
    best_guesses,
    least_cost_of,
    winning_costs,
)

_SCHEDULE = ((3, 0.5), (0, 0.3), (10, 0.6), (30, 0.6), (0, 1.0))
"""Under a time limit: a breadth (0 is exact), and the share of the time left that it gets."""


class _OverBudgetError(Exception):
    """No play of the position is cheap enough."""


def play_optimally(plan: Plan, start: Position, deadline: float = math.inf) -> Claim:
    """Fill in the plan from this position on: the best play, or the best found in time.

    A lower bound in the claim counts from this position on.
    """
    positions, solver = list(plan.free_positions([start])), _Solver(plan)

    def describe() -> str:
        return (
            f"{len(solver.solved):,} of {len(positions):,} positions solved, "
            f"{plan.engine.nodes:,} guesses tried"
        )

    with plan.engine.effort.progress.showing(describe):
        if deadline == math.inf:
            solver.solve(positions)
        else:
            solver.solve_in_time(positions, deadline)
        unsolved = [position for position in positions if position.history not in solver.solved]
        with suppress(StoppedError):
            if not unsolved:
                solver.shorten_worst_case(positions, start, deadline)
                return Claim(plan.problem, proven=True)
    doubt = sum(plan.outcome(p).total - fewest_guesses(plan, p) for p in unsolved)
    return Claim(plan.problem, lower_bound=plan.outcome(start).total - doubt)


def play_cheapest(plan: Plan, positions: Sequence[Position], deadline: float) -> None:
    """Give these positions a play of the lowest cost, whatever its worst case, or stop."""
    solver = _Solver(plan)
    solver.deadline = deadline
    solver.solve(list(plan.free_positions(positions)))


def fewest_guesses(plan: Plan, position: Position) -> int:
    """A quick lower bound on the position's total, from its best merit."""
    s = plan.engine.workspaces[0]
    merit = int(ranked_guesses(s, position)[0, 1]) * s.goal.unit
    return least_total(int(plan.board.weights[position.words].sum()), merit)


class _Solver:
    """Solves free positions. A *steered* one has an override somewhere below it."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.engine = plan, plan.engine
        self.solved: set[History] = set()
        self.deadline, self.breadth = math.inf, 0

    def solve(self, positions: Sequence[Position], budget: int = NO_BUDGET) -> None:
        """Put the best play of each position in the plan."""
        plain = [p for p in positions if not self.plan.steering(p)]
        # With no time limit, large positions go first, to keep all threads busy to the end.
        plain.sort(key=lambda p: len(p.words), reverse=self.deadline == math.inf)
        shared = self.deadline == math.inf and not self.breadth
        known = winning_costs(self.engine, plain) if shared else {}

        def solve_one(s: Workspace, at: int) -> None:
            cost = known.get(at) or least_cost_of(s, plain[at], budget)
            if cost is None or not write_play(s, plain[at], self.plan.paths, cost):
                raise _OverBudgetError
            self._note(plain[at])

        self.engine.run(solve_one, range(len(plain)), self.deadline, self.engine.goal(self.breadth))
        for position in positions:
            if self.plan.steering(position):
                self._solve_steered(position, budget)
                self._note(position)

    def solve_in_time(self, positions: Sequence[Position], deadline: float) -> None:
        """Get a first play whatever the time, then improve and prove what time allows."""
        self.breadth = 1
        self.solve(positions)
        for breadth, share in _SCHEDULE:
            left = [p for p in positions if p.history not in self.solved]
            before = [(self.plan.cost(p), self.plan.paths[p.words]) for p in left]
            self.breadth, self.deadline = breadth, share_of(deadline, share)
            with suppress(StoppedError, _OverBudgetError):
                self.solve(left)
            for position, (cost, paths) in zip(left, before, strict=True):
                if self.plan.cost(position) > cost:
                    self.plan.paths[position.words] = paths

    def shorten_worst_case(
        self, positions: Sequence[Position], start: Position, deadline: float
    ) -> None:
        """Lower the limit for as long as every position keeps its cost."""
        plan, self.breadth, self.deadline = self.plan, 0, deadline
        while (worst := plan.worst(start)) <= start.limit:
            depths = plan.depths(plan.board.answers)
            too_deep = set(plan.board.answers[depths == worst].tolist())
            deep = [p for p in positions if not too_deep.isdisjoint(p.words.tolist())]
            if not deep or any(p.turn >= worst - 1 for p in deep):
                return
            before = plan.paths[start.words]
            try:
                for position in sorted(deep, key=lambda p: len(p.words)):  # Small ones fail fast.
                    self._keep_cost(position, worst - 1)
            except _OverBudgetError:
                plan.paths[start.words] = before
                return
            if plan.worst(start) == worst:  # A forced guess wins a word that late.
                return

    def _keep_cost(self, position: Position, limit: int) -> None:
        cost, tighter = self.plan.cost(position), position._replace(limit=limit)
        if self.plan.steering(position):
            self._solve_steered(tighter, cost + 1)
            return

        engine, goal = self.engine, self.engine.goal(0, position.limit - limit)
        if len(engine.workspaces) > 1 and len(position.words) >= SMALLEST_SHARED:
            contest = contest_for(self.plan.board, tighter, cost + 1)
            engine.run(take_part, [contest] * len(engine.workspaces), self.deadline, goal)
            if contest.places[0] > cost:
                raise _OverBudgetError
        paths = self.plan.paths
        if not engine.call(lambda s: write_play(s, tighter, paths, cost), self.deadline, goal):
            raise _OverBudgetError

    def _solve_steered(self, position: Position, budget: int) -> None:
        """Guesses that lead to an override are played out one by one, beside the best other."""
        plan, steering = self.plan, self.plan.steering(position)
        others = best_guesses(
            self.engine,
            position,
            1,
            budget=budget,
            barred=steering,
            deadline=self.deadline,
            breadth=self.breadth and self.breadth + len(steering),
        )
        best, found = plan.paths[position.words], False
        try:
            for guess in [*sorted(steering), *(guess for _, guess in others[:1])]:
                with suppress(_OverBudgetError):
                    inner = _Solver(plan)
                    inner.deadline, inner.breadth = self.deadline, self.breadth
                    inner.solve(list(plan.free_positions(plan.play(position, guess))), budget)
                    if plan.cost(position) < budget:
                        best, budget, found = plan.paths[position.words], plan.cost(position), True
        finally:
            plan.paths[position.words] = best
        if not found:
            raise _OverBudgetError

    def _note(self, position: Position) -> None:
        if not self.breadth:
            self.solved.add(position.history)
