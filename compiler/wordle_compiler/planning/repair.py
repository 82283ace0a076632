"""Computing the overrides that make a tree win every answer."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

from wordle_compiler.game.problem import Override
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.costs import WINNING
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError

_GUESSES_TRIED = 24
_WORDS_NAMED = 12


def repair(
    plan: Plan, grow: Callable[[Plan, Position, float], object], deadline: float = math.inf
) -> None:
    """Add overrides to a complete plan. `grow` plays the strategy from a position on.

    Each goes at the latest position from which every word can be won. Of the cheapest winning
    guesses there, it is the one that needs the fewest further overrides, and then the fewest
    guesses. The user's own overrides and first word stay. What cannot be mended is left.
    """

    def check_in_time() -> None:
        if time.monotonic() > deadline or plan.engine.effort.interrupted:
            raise StoppedError

    def mend(plan: Plan, position: Position) -> bool:
        if plan.worst(position) <= position.limit:
            return True
        if position.turn >= position.limit:
            return False
        groups = position.split(plan.matrix, plan.guess_at(position))
        if groups and all([mend(plan, group) for group in groups]):  # noqa: C419 (mend them all)
            return True
        fixed = position.history in plan.rules or (position.turn == 0 and bool(plan.problem.opener))
        return not fixed and override(plan, position)

    def override(plan: Plan, position: Position) -> bool:
        winning = plan.engine.best_guesses(position, _GUESSES_TRIED, WINNING, deadline=deadline)
        own = [
            rule
            for history, rule in plan.rules.items()
            if rule.line or history[: position.turn] != position.history
        ]
        best_rank = None
        for least, guess in winning[:_GUESSES_TRIED]:
            if best_rank is not None and best_rank <= (len(own) + 1, least):
                break
            rules = [*own, _rule(plan, position, guess)]
            draft = plan.draft(position, plan.problem.with_overrides(rules))
            grow(draft, position, deadline)
            check_in_time()
            if mend(draft, position):
                rank = (len(draft.rules), draft.cost(position))
                if best_rank is None or rank < best_rank:
                    best_rank = rank
                    plan.pose(draft.problem)
                    plan.put(position, draft.play_of(position))
        return best_rank is not None

    progress = plan.engine.effort.progress
    with (
        progress.showing(lambda: f"repairing, {len(plan.rules):,} overrides so far"),
        suppress(StoppedError),
    ):
        mend(plan, plan.engine.root)


def _rule(plan: Plan, position: Position, guess: int) -> Override:
    words = sorted(plan.matrix.spell(position.words))
    named = " ".join(words) if len(words) <= _WORDS_NAMED else f"{len(words):,} words"
    return Override(plan.rows(position.history), plan.matrix.words[guess], f"computed for {named}")
