"""Putting the cheapest play of free positions in a plan, with its overrides obeyed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.costs import NO_BUDGET, OPTIMAL, Goal
from wordle_compiler.search.position import Play, Position


@dataclass(frozen=True)
class Solver:
    """One pass of the search. A *steered* position has an override somewhere below it."""

    plan: Plan
    goal: Goal = OPTIMAL

    def solve(
        self,
        positions: Sequence[Position],
        budgets: Sequence[int] | None = None,
        done: Callable[[Position], object] = id,
    ) -> int:
        """Give each position its best play within its budget. Returns how many have none."""
        plan, free, steered, failed = self.plan, [], [], []

        def take(position: Position, play: Play | None) -> None:
            if play is None:
                failed.append(position)
            else:
                plan.put(position, play)
                done(position)

        for position, budget in zip(
            positions, budgets or [NO_BUDGET] * len(positions), strict=True
        ):
            if plan.steering(position):
                steered.append((position, budget))
            elif len(position.words) <= 2 and budget == NO_BUDGET:
                plan.play_in_turn(position)
                done(position)
            else:
                free.append((position, budget))
        plan.engine.plays(free, take, goal=self.goal)
        for position, budget in steered:
            take(position, self._steered_play(position, budget))
        return len(failed)

    def _steered_play(self, position: Position, budget: int) -> Play | None:
        """Play out each guess that leads to an override, and compare it with the best other."""
        steering, breadth = self.plan.steering(position), self.goal.breadth
        wider = Goal(breadth=breadth and breadth + len(steering))
        others = self.plan.engine.best_guesses(position, 1, budget, barred=steering, goal=wider)
        draft, best = self.plan.draft(position), None
        inner = Solver(draft, Goal(breadth=breadth))
        for guess in [*sorted(steering), *(guess for _, guess in others[:1])]:
            below = list(draft.free_positions(draft.play(position, guess)))
            if not inner.solve(below, [budget] * len(below)) and draft.cost(position) < budget:
                best, budget = draft.play_of(position), draft.cost(position)
        return best
