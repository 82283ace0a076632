"""Words that are never suggested lose their ties: the plan plays any guess that is as good."""

from contextlib import suppress

import numpy as np

from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError


def break_ties(plan: Plan, root: Position) -> None:
    """Change the play of the answers. Its cost stays the same, and its worst case no longer."""
    hidden = plan.matrix.numbers(sorted(plan.engine.game.never_suggested))
    worst, waiting = plan.worst(root), [root]
    with suppress(StoppedError):
        while waiting:
            position = waiting.pop()
            ahead = plan.paths[position.words, position.turn : worst]
            if len(position.words) == 1 or not np.isin(ahead, hidden).any():
                continue
            is_free = position.turn and plan.forced(position) is None
            if is_free and not plan.steering(position) and plan.guess_at(position) in hidden:
                _play_another(plan, position, hidden.tolist(), worst)
            waiting += reversed(position.split(plan.matrix, plan.guess_at(position)))


def _play_another(plan: Plan, position: Position, barred: list[int], worst: int) -> None:
    cost = plan.cost(position)
    for _, guess in plan.engine.best_guesses(position, 1, cost + 1, barred=barred):
        draft = plan.draft_with(position, guess)
        play_optimally(draft, position)
        if draft.cost(position) == cost and draft.worst(position) <= worst:
            plan.put(position, draft.play_of(position))
            return
