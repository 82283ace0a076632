"""`--cover safe`: lose the fewest allowed words, and then take the fewest guesses on the answers.

Two searches bound each guess: a `Rescuer` says how many words it loses, and the exact search
says what the answers would cost if the other words did not exist. Neither tries everything
here, so the result is not proven.
"""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solver_runtime.terminal import warn
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import RISING_BREADTHS, Rescuer
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.position import History, Position
from wordle_compiler.search.threads import StoppedError

_CHEAPEST_TRIED = 200
_SAFEST_TRIED = 60
_TABLE_BYTES = 64 << 20
_SECONDS_IN_HARD_MODES = 60
"""In the hard modes hundreds of words must be lost, and finding the fewest would take hours."""


class _Choice(NamedTuple):
    lost: int
    cost: int
    guess: int
    below: "dict[History, _Choice]"
    """The choices at the next positions that hold an answer."""


def play_safely(plan: Plan, deadline: float = math.inf) -> None:
    """Improve a plan that covers every allowed word, position by position, until the deadline."""
    if deadline == math.inf and plan.matrix.mode != "normal":
        deadline = time.monotonic() + _SECONDS_IN_HARD_MODES
    start = plan.everything
    tops = [start] if plan.forced(start) is not None else plan.play(start, plan.guess_at(start))
    losing = [p for p in plan.free_positions(tops) if plan.worst(p) > p.limit > p.turn]
    done: list[Position] = []

    def improve(position: Position) -> None:
        draft = plan.draft(position)
        _Guard(draft, position).play(position)
        if _standing(draft, position) < _standing(plan, position):
            plan.put(position, draft.play_of(position))
        done.append(position)

    def describe() -> str:
        words, risky = (sum(len(p.words) for p in each) for each in (done, losing))
        return f"{len(done)} of {len(losing)} positions made safe, {words / risky:.0%} by words"

    progress = plan.engine.effort.progress
    with (
        progress.showing(describe),
        suppress(StoppedError),
    ):
        losing.sort(key=lambda p: len(p.words), reverse=deadline == math.inf)
        plan.engine.threads.run(improve, losing, deadline)
    if len(done) < len(losing):
        warn(
            f"--cover safe had no time for {len(losing) - len(done)} of {len(losing)} positions, "
            "which stay as with --cover all; a longer --time-limit gets further"
        )


def _standing(plan: Plan, position: Position) -> tuple[int, int]:
    return len(plan.lost_words(position)), plan.cost(position)


class _Guard:
    """The search below one position of the opener."""

    def __init__(self, plan: Plan, top: Position) -> None:
        self.plan, self.engine = plan, plan.engine
        self.rescuer = Rescuer(plan, len(top.words), RISING_BREADTHS, _TABLE_BYTES)
        self.rescuer.load(top)

    def play(self, top: Position) -> None:
        """Fill in the plan from the top position on."""
        has_answers = len(self.plan.answers_of(top).words) > 0
        self._write(top, self._choose(top, NO_BUDGET) if has_answers else None)

    def _write(self, position: Position, choice: _Choice | None) -> None:
        if choice is None:
            self.rescuer.rescue([position])
            return
        for group in self.plan.play(position, choice.guess):
            self._write(group, choice.below.get(group.history))

    def _choose(self, position: Position, budget: int) -> _Choice | None:
        """The play that loses fewest words, if it costs the answers less than the budget."""
        answers, size = self.plan.answers_of(position), len(position.words)
        guess = self.plan.forced(position)
        if guess is None and (size <= 2 or position.turn >= position.limit - 1):
            guess = int(answers.words[0])
        if guess is not None:
            return self._play_out(position, guess, budget)
        lost, safest = self.rescuer.safest(position)
        best = None
        for least, guess in self._candidates(position, answers, safest, budget):
            if best is not None and best.lost <= lost:
                budget = best.cost
            if least >= budget:
                break
            if guess == safest or self.rescuer.loses_at_most(position, guess, lost):
                choice = self._play_out(position, guess, budget)
                if choice is not None and (best is None or choice[:2] < best[:2]):
                    best = choice
        return best

    def _candidates(
        self, position: Position, answers: Position, safest: int, budget: int
    ) -> Iterator[tuple[int, int]]:
        """(least cost of the answers, guess): the cheapest guesses, and then the safest ones."""
        groups = self.rescuer.groups_made(position)
        tried: set[int] = set()
        for places in (1, _CHEAPEST_TRIED):  # The first is often enough, and much quicker.
            cheapest = self.engine.best_guesses(answers, places, budget)
            ranked = sorted(cheapest, key=lambda pair: (pair[0], -groups[pair[1]]))
            fresh = [pair for pair in ranked if pair[1] not in tried]
            for cost, guess in fresh[:_CHEAPEST_TRIED]:
                tried.add(guess)
                yield cost, guess
        widest = np.argsort(-groups, kind="stable")[:_SAFEST_TRIED]
        rest = {safest, *widest[groups[widest] > 1].tolist()} - tried
        yield from sorted((self.engine.cost(answers, after=[g]) or 0, g) for g in rest)

    def _play_out(self, position: Position, guess: int, budget: int) -> _Choice | None:
        groups = position.split(self.plan.matrix, guess)
        groups.sort(key=lambda group: -len(group.words))  # Large ones use up the budget soonest.
        answers = [self.plan.answers_of(group) for group in groups]
        bounds = [(self.engine.cost(a) or 0) if len(a.words) else 0 for a in answers]
        cost = self.plan.answers_of(position).guess_cost(self.plan.matrix, guess) + sum(bounds)
        lost = sum(len(group.words) for group in groups) if position.turns == 1 else 0
        below = {}
        for group, least in zip(groups, bounds, strict=True):
            if cost >= budget:
                return None
            if least == 0:
                lost += self.rescuer.safest(group)[0]
                continue
            choice = self._choose(group, budget - cost + least)
            if choice is None:
                return None
            lost, cost = lost + choice.lost, cost + choice.cost - least
            below[group.history] = choice
        return _Choice(lost, cost, guess, below) if cost < budget else None
