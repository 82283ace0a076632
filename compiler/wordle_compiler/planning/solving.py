"""Giving free positions their cheapest play, on all threads."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.kernels.costs import NO_BUDGET, WINNING
from wordle_compiler.search.kernels.entries import Contest
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import (
    Position,
    contest_for,
    last_choice,
    take_part,
    write_play,
)
from wordle_compiler.search.ranking import (
    SMALLEST_SHARED,
    best_guesses,
    first_budget,
    least_cost_of,
)


@dataclass
class _Job:
    """One position. Several threads may work on its contest, and the last to leave ends it."""

    position: Position
    budget: int
    contest: Contest | None = None
    workers: int = 0
    is_decided: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass(frozen=True)
class Solver:
    """One pass of the search. A *steered* position has an override somewhere below it."""

    plan: Plan
    deadline: float = math.inf
    breadth: int = 0
    """Guesses tried at each position; 0 tries all."""
    spare_turns: int = 0
    """The positions were solved before, with this many more turns."""
    patient: bool = False
    """Only the deadline stops it, and no interrupt."""

    def solve(
        self,
        positions: Sequence[Position],
        budgets: Sequence[int] | None = None,
        done: Callable[[Position], object] = id,
    ) -> int:
        """Give each position its best play within its budget. Returns how many have none."""
        plan, engine, jobs, steered = self.plan, self.plan.engine, [], []
        for position, budget in zip(
            positions, budgets or [NO_BUDGET] * len(positions), strict=True
        ):
            if plan.steering(position):
                steered.append((position, budget))
            elif len(position.words) <= 2 and budget == NO_BUDGET:
                plan.play_in_turn(position)
                done(position)
            else:
                jobs.append(_Job(position, budget))
        # With no time limit, large positions go first, to keep all threads busy to the end.
        jobs.sort(key=lambda job: len(job.position.words), reverse=self.deadline == math.inf)
        large = [job for job in jobs if self._is_shared(job.position)]
        failed: list[Position] = []

        def work(s: Workspace, job: _Job) -> None:
            if self._is_shared(job.position) and not self._take_part(s, job):
                return
            (done if self._finish(s, job) else failed.append)(job.position)

        # Each position gets a thread first. Threads with nothing left join those still going.
        offers = jobs + large * (len(engine.workspaces) - 1)
        engine.run(
            work, offers, self.deadline, engine.goal(self.breadth, self.spare_turns), self.patient
        )
        for position, budget in steered:
            (done if self._solve_steered(position, budget) else failed.append)(position)
        return len(failed)

    def _is_shared(self, position: Position) -> bool:
        several = len(self.plan.engine.workspaces) > 1
        return several and not self.breadth and len(position.words) >= SMALLEST_SHARED

    def _take_part(self, s: Workspace, job: _Job) -> bool:
        """Work on the job's contest, and say whether this thread is the last to leave it."""
        with job.lock:
            if job.is_decided:
                return False
            if job.contest is None:
                job.budget = first_budget(self.plan.engine, s, job.position, job.budget)
                job.contest = contest_for(self.plan.board, job.position, min(job.budget, WINNING))
            job.workers += 1
        take_part(s, job.contest)
        with job.lock:
            job.is_decided, job.workers = True, job.workers - 1
            return job.workers == 0

    def _finish(self, s: Workspace, job: _Job) -> bool:
        position, budget, paths = job.position, job.budget, self.plan.paths
        if job.contest is None and self.spare_turns:  # It can cost no less than it did.
            return write_play(s, position, paths, budget - 1)
        if job.contest is None:
            budget = first_budget(self.plan.engine, s, position, budget)
        elif (lowest := int(job.contest.places[0])) < min(budget, WINNING):
            return write_play(s, position, paths, lowest)
        elif budget <= WINNING:
            return False
        cost = least_cost_of(s, position, budget)
        return cost is not None and write_play(s, position, paths, cost, last_choice(s))

    def _solve_steered(self, position: Position, budget: int) -> bool:
        """Guesses that lead to an override are played out one by one, beside the best other."""
        plan, steering = self.plan, self.plan.steering(position)
        others = best_guesses(
            plan.engine,
            position,
            1,
            budget=budget,
            barred=steering,
            deadline=self.deadline,
            breadth=self.breadth and self.breadth + len(steering),
        )
        inner = Solver(plan, self.deadline, self.breadth)
        best, found = plan.paths[position.words], False
        try:
            for guess in [*sorted(steering), *(guess for _, guess in others[:1])]:
                below = list(plan.free_positions(plan.play(position, guess)))
                if not inner.solve(below, [budget] * len(below)) and plan.cost(position) < budget:
                    best, budget, found = plan.paths[position.words], plan.cost(position), True
        finally:
            plan.paths[position.words] = best
        return found
