"""Finding the cheapest plays of positions. Threads take one each, and share the large ones."""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from wordle_compiler.search.calls import (
    budgets_up_to,
    cost_within,
    new_contest,
    play_at,
    standings,
    take_part,
)
from wordle_compiler.search.costs import Goal
from wordle_compiler.search.kernels.entries import Contest
from wordle_compiler.search.kernels.workspace import NONE, NORMAL, Workspace
from wordle_compiler.search.position import Play, Position
from wordle_compiler.search.threads import Threads
from wordle_compiler.search.workspaces import Workspaces

_FIRST_BREADTHS = (10, 30, 100, 300)


@dataclass
class Job:
    """One position. Several threads may work on its contest, and the last to leave ends it."""

    position: Position
    budget: int
    contest: Contest | None = None
    workers: int = 0
    is_decided: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)

    def standing(self, s: Workspace, words: Sequence[str]) -> str:
        """Where that workspace's search stands. It is read while the kernel runs."""
        size = len(self.position.words)
        here = s.stack.plies[int(s.stack.groups["size"][1, 0] == size)]  # Its losses are at ply 1.
        ranked = standings(s, self.contest) if self.contest and not self.is_decided else []
        best, left = ranked[0][1] if ranked else here["choice"], here["listed"] - here["tried"]
        found = f"{words[best]} is best so far" if best != NONE else "no best guess is known yet"
        return f"among {size:,} words, {found}" + f", with up to {left:,} to try" * int(left > 0)


@dataclass(frozen=True)
class PlayFinder:
    workspaces: Workspaces
    threads: Threads
    goal: Goal
    under_way: dict[Workspace, Job]
    """What each thread is working on."""

    def find(
        self,
        budgets: Iterable[tuple[Position, int]],
        found: Callable[[Position, Play | None], object],
        is_timed: bool,
    ) -> None:
        """See `Engine.plays`."""
        # With no time limit, large positions go first, to keep all threads busy to the end.
        jobs = [Job(*each) for each in budgets]
        jobs.sort(key=lambda job: len(job.position.words), reverse=not is_timed)
        helpers = 0 if self.goal.breadth else self.threads.available - 1
        smallest = self.workspaces.tuning.smallest_shared if helpers else math.inf

        def work(job: Job) -> None:
            self.under_way[s := self.workspaces.get(self.goal)] = job
            try:
                if len(job.position.words) < smallest or self._take_part(job):
                    found(job.position, self._finish(job))
            finally:
                del self.under_way[s]

        # Each position gets a thread first. Threads with nothing left join those still going.
        shared = [job for job in jobs if len(job.position.words) >= smallest]
        self.threads.run(work, jobs + shared * helpers)

    def _take_part(self, job: Job) -> bool:
        """Work on the job's contest, and say whether this thread is the last to leave it."""
        with job.lock:
            if job.is_decided:
                return False
            if job.contest is None:
                job.budget = self._first_budget(job.position, job.budget)
                s = self.workspaces.get(self.goal)
                job.contest = new_contest(
                    s, job.position, min(job.budget, s.goal.loss), 1, ties=False
                )
            job.workers += 1
        take_part(self.workspaces.get(self.goal), job.contest)
        with job.lock:
            job.is_decided, job.workers = True, job.workers - 1
            return job.workers == 0

    def _finish(self, job: Job) -> Play | None:
        position, budget = job.position, job.budget
        if job.contest is None and not self.goal.spare_turns:
            budget = self._first_budget(position, budget)
        s = self.workspaces.get(self.goal)
        if job.contest is None and self.goal.spare_turns:  # It can cost no less than it did.
            return play_at(s, position, budget - 1)
        if job.contest is not None:
            if (lowest := int(job.contest.places[0])) < min(budget, s.goal.loss):
                return play_at(s, position, lowest)
            if budget <= s.goal.loss:
                return None
        cost = cost_within(s, position, budgets_up_to(s, budget))
        return None if cost is None else play_at(s, position, cost, s.stack.plies["choice"][0])

    def _first_budget(self, position: Position, budget: int) -> int:
        """The budget, tightened by a search of limited breadth if a family makes losses likely.

        With no play in hand, the exact search would have to prove each losing guess a loser.
        """
        winning = self.workspaces.get(self.goal).goal.loss
        if budget > winning and not self.goal.breadth and self._is_risky(position):
            for breadth in _FIRST_BREADTHS:
                s = self.workspaces.get(Goal(self.goal.objective, breadth))
                if (cost := cost_within(s, position, [winning])) is not None:
                    return cost + 1
        return budget

    def _is_risky(self, position: Position) -> bool:
        """Whether a large position holds a family that might lose."""
        s, words = self.workspaces.get(self.goal), position.words
        risky = s.tuning.family_per_turn * position.turns
        if (
            s.lexicon.mode != NORMAL
            or len(words) < s.tuning.smallest_listed
            or s.families.largest[words].max() < risky
        ):
            return False
        return bool(np.unique(s.lexicon.families[words], return_counts=True)[1].max() >= risky)
