"""The optimal strategy: least weight lost, then fewest guesses, then the smallest worst case."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress

from wordle_compiler.effort import share_of, with_grace
from wordle_compiler.game.problem import Claim, Objective
from wordle_compiler.planning.keeping import PlayKeeper
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import RISING_BREADTHS, Rescuer, play_in_a_hurry
from wordle_compiler.planning.solving import Solver
from wordle_compiler.search.engine import SHORT_SEARCH_TABLE
from wordle_compiler.search.kernels.costs import WINNING, least_total, new_goal
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import History, Position, StoppedError, cost_of, ranked_guesses

_FIRST_EXACT_SHARE, _NARROW_SHARE = 0.1, 0.3
_BREADTHS = (3, 10, 30)


def play_optimally(
    plan: Plan, start: Position, deadline: float = math.inf, keeper: PlayKeeper | None = None
) -> Claim:
    """Fill in the plan from this position on: the best play or, if stopped, the best found.

    A lower bound in the claim counts from this position on.
    """
    search = _Search(plan, list(plan.free_positions([start])), keeper)
    with plan.engine.effort.progress.showing(search.describe):
        with suppress(StoppedError):
            search.run(deadline)
            _shorten_worst_case(plan, search.positions, start, deadline)
            return Claim(plan.problem, proven=True)
        search.complete()
    soon = with_grace(-math.inf)
    doubt = sum(plan.outcome(p).total - fewest_guesses(plan, p, soon) for p in search.unsolved())
    losing = (p for p in search.positions if p.history in search.solved and plan.outcome(p).lost)
    must_lose = search.must_lose or any(losing)
    return Claim(plan.problem, lower_bound=plan.outcome(start).total - doubt, must_lose=must_lose)


def fewest_guesses(plan: Plan, position: Position, deadline: float = math.inf) -> int:
    """A lower bound on the position's total, from its best merit if there is time to find that."""
    s, weights = plan.engine.workspaces[0], plan.board.weights[position.words]
    merit = int(weights.sum() + weights.max())
    if time.monotonic() < deadline:
        s.goal = plan.engine.goal().copy()  # The last pass may have counted only losses.
        merit = int(ranked_guesses(s, position)[0, 1]) * s.goal.unit
    return least_total(int(weights.sum()), merit)


class _Search:
    """The passes over the free positions: exact ones and, under a time limit, narrow ones."""

    def __init__(self, plan: Plan, positions: list[Position], keeper: PlayKeeper | None) -> None:
        self.plan, self.positions, self.keeper = plan, positions, keeper
        self.solved: set[History] = keeper.restore(positions) if keeper else set()
        self.played: set[History] = set()  # These have a play that is not proven.
        self.had_grace = self.must_lose = False

    def unsolved(self) -> list[Position]:
        return [position for position in self.positions if position.history not in self.solved]

    def describe(self) -> str:
        return (
            f"{len(self.solved):,} of {len(self.positions):,} positions solved, "
            f"{self.plan.engine.nodes:,} guesses tried"
        )

    def run(self, deadline: float) -> None:
        """Solve every position, or raise `StoppedError`.

        The narrow passes take a small share of the time, and give the exact ones their budgets.
        """
        if deadline < math.inf:
            with suppress(StoppedError):
                return self._exact(share_of(deadline, _FIRST_EXACT_SHARE))
            self.complete(share_of(deadline, 0.8))
            with suppress(StoppedError):
                until = share_of(deadline, _NARROW_SHARE)
                for breadth in _BREADTHS:
                    left = self.unsolved()
                    Solver(self.plan, until, breadth).solve(left, list(map(self.plan.cost, left)))
            with suppress(StoppedError):
                self._face_losses(share_of(deadline, _NARROW_SHARE))
        return self._exact(deadline)

    def complete(self, deadline: float = -math.inf) -> None:
        """See that every position has some play."""
        if not self.had_grace and (bare := self._without_play()):
            self.had_grace, until = True, with_grace(deadline)
            with suppress(StoppedError):
                Solver(self.plan, until, 1, patient=True).solve(bare, done=self._note_played)
        play_in_a_hurry(self.plan, self._without_play())
        self.played.update(position.history for position in self.positions)

    def _without_play(self) -> list[Position]:
        return [position for position in self.unsolved() if position.history not in self.played]

    def _exact(self, deadline: float) -> None:
        if self.keeper:
            self.keeper.solve_elsewhere(self.unsolved(), deadline, self._note_solved)
        left = self.unsolved()
        budgets = [self.plan.cost(p) + 1 for p in left] if self.played else None
        failed = Solver(self.plan, deadline).solve(left, budgets, self._note_solved)
        assert not failed, "the play in hand is within its budget"

    def _face_losses(self, deadline: float) -> None:
        """Where a play still loses, look for a safer one, and then for a proof that it must."""
        plan, soon = self.plan, share_of(deadline, 0.5)

        def losing() -> list[Position]:
            return [p for p in self.unsolved() if plan.outcome(p).lost and not plan.steering(p)]

        def try_to_win(s: Workspace, position: Position) -> None:
            if not self.must_lose and cost_of(s, position, WINNING) is None:
                self.must_lose = True

        for breadth in RISING_BREADTHS:
            for position in losing() if time.monotonic() < soon else ():
                cost, paths = plan.cost(position), plan.paths[position.words]
                rescuer = Rescuer(plan, len(position.words), [breadth], SHORT_SEARCH_TABLE)
                rescuer.rescue([position], soon)
                if plan.cost(position) > cost:
                    plan.paths[position.words] = paths
        plan.engine.run(
            try_to_win, losing(), deadline, new_goal(Objective.LOSSES, plan.board.weights)
        )

    def _note_played(self, position: Position) -> None:
        self.played.add(position.history)

    def _note_solved(self, position: Position) -> None:
        self.solved.add(position.history)
        if self.keeper:
            self.keeper.keep(position)


def _shorten_worst_case(
    plan: Plan, positions: Sequence[Position], start: Position, deadline: float
) -> None:
    """Lower the limit for as long as every position keeps its cost."""
    while (worst := plan.worst(start)) <= start.limit:
        too_deep = set(start.words[plan.depths(start.words) == worst].tolist())
        deep = [p for p in positions if not too_deep.isdisjoint(p.words.tolist())]
        if not deep or any(p.turn >= worst - 1 for p in deep):
            return
        before, solver = plan.paths[start.words], Solver(plan, deadline, 0, start.limit - worst + 1)
        for position in sorted(deep, key=lambda p: len(p.words)):  # Small ones fail fast.
            if solver.solve([position._replace(limit=worst - 1)], [plan.cost(position) + 1]):
                plan.paths[start.words] = before
                return
        if plan.worst(start) == worst:  # A forced guess wins a word that late.
            return
