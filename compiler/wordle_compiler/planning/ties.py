"""Words that are never suggested lose their ties: the plan plays any guess that is as good."""

import math
from contextlib import suppress

import numpy as np

from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError


def break_ties(plan: Plan, root: Position, deadline: float = math.inf) -> None:
    """Change the play of the answers. Its cost stays the same, and its worst case no longer."""
    engine = plan.engine
    hidden = plan.matrix.numbers(sorted(engine.game.never_suggested))
    worst = plan.worst(root)

    def replace(position: Position) -> None:
        cost, barred = plan.cost(position), hidden.tolist()
        for _, guess in engine.best_guesses(
            position, 1, cost + 1, barred=barred, deadline=deadline
        ):
            draft = plan.draft_with(position, guess)
            play_optimally(draft, position, deadline)
            if draft.cost(position) == cost and draft.worst(position) <= worst:
                return plan.put(position, draft.play_of(position))
        return None

    def visit(position: Position) -> None:
        ahead = plan.paths[position.words, position.turn : worst]
        if len(position.words) == 1 or not np.isin(ahead, hidden).any():
            return
        is_free = position.turn and plan.forced(position) is None and not plan.steering(position)
        if is_free and plan.guess_at(position) in hidden:
            replace(position)
        for group in position.split(plan.matrix, plan.guess_at(position)):
            visit(group)

    with suppress(StoppedError):
        visit(root)
