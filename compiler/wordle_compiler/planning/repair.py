"""Computing the overrides that make a tree win every answer."""

from collections.abc import Callable
from contextlib import suppress

from wordle_compiler.game.problem import Override
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError

_GUESSES_TRIED = 24
_WORDS_NAMED = 12


Strategy = Callable[[Plan, Position], object]
"""Fills in a plan from a position on."""


def repair(plan: Plan, strategy: Strategy) -> None:
    """Add overrides to a complete plan of this strategy.

    Each goes at the latest position from which every word can be won. Of the cheapest winning
    guesses there, it is the one that needs the fewest further overrides, and then the least
    cost, and then the commonest word. The user's own overrides and first word stay.
    What cannot be mended is left.
    """
    with (
        plan.effort.progress.showing(lambda: f"repairing, {len(plan.rules):,} overrides so far"),
        suppress(StoppedError),
    ):
        _mend(plan, plan.engine.root, strategy)


def _mend(plan: Plan, position: Position, strategy: Strategy) -> bool:
    """Whether all the position's words are won afterwards."""
    if plan.worst(position) <= position.limit:
        return True
    if position.turn >= position.limit:
        return False
    groups = position.split(plan.matrix, plan.guess_at(position))
    mended = [_mend(plan, group, strategy) for group in groups]
    if mended and all(mended):
        return True
    fixed = position.history in plan.rules or (position.turn == 0 and bool(plan.problem.opener))
    return not fixed and _override(plan, position, strategy)


def _override(plan: Plan, position: Position, strategy: Strategy) -> bool:
    winning = plan.engine.best_guesses(position, _GUESSES_TRIED, plan.costs.loss)
    own = [
        rule
        for history, rule in plan.rules.items()
        if rule.line or history[: position.turn] != position.history
    ]
    best_rank = None
    for least, guess in plan.in_order(position, winning)[:_GUESSES_TRIED]:
        if best_rank is not None and best_rank <= (len(own) + 1, least):
            break
        rules = [*own, _rule(plan, position, guess)]
        draft = plan.draft(position, plan.problem.with_overrides(rules))
        strategy(draft, position)
        if plan.effort.is_over:  # The strategy may have been cut short.
            raise StoppedError
        if _mend(draft, position, strategy):
            rank = (len(draft.rules), draft.cost(position))
            if best_rank is None or rank < best_rank:
                best_rank = rank
                plan.pose(draft.problem)
                plan.put(position, draft.play_of(position))
    return best_rank is not None


def _rule(plan: Plan, position: Position, guess: int) -> Override:
    words = sorted(plan.matrix.spell(position.words))
    named = " ".join(words) if len(words) <= _WORDS_NAMED else f"{len(words):,} words"
    return Override(plan.rows(position.history), plan.matrix.words[guess], f"computed for {named}")
