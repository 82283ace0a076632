"""What each override costs and saves: the plan, held against the same plan without that rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from solver_runtime.colours import words_that_fit
from wordle_compiler.game.problem import Override
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.position import Position
from wordle_compiler.system.prose import brief_repr

Replay = Callable[[Position, Sequence[Override]], Plan | None]
"""The build's play from a position on under these rules, or None if that cannot be told in time."""


@dataclass(frozen=True)
class Price:
    """What one override changes, if all the other rules stay."""

    cost: int = 0
    """The weighted total with the rule, less the total without it."""
    saves: tuple[str, ...] = ()
    """The answers that are won only with the rule."""
    loses: tuple[str, ...] = ()
    """The answers that are won only without it."""
    saves_others: tuple[str, ...] = ()
    loses_others: tuple[str, ...] = ()
    """The same for the covered words, and for any other word whose game comes to the rule."""

    __repr__ = brief_repr


def price_of(
    rule: Override, plan: Plan, root: Position, replay: Replay, greedy: bool
) -> Price | None:
    """`root` has all the words that the plan reaches. Only what the rule can change is replayed."""
    if (start := _first_affected(rule, plan, root, greedy)) is None:
        return Price()
    without = replay(start, [other for other in plan.problem.overrides if other != rule])
    if without is None:
        return None
    matrix, words = plan.matrix, start.words
    taken, before = plan.depths(words).astype(np.int64), without.depths(words).astype(np.int64)
    saved, lost = (
        sorted(matrix.spell(words[(won <= start.limit) & (late > start.limit)]))
        for won, late in ((taken, before), (before, taken))
    )
    answers = {word for word in saved + lost if plan.is_answer[matrix.number[word]]}
    # Away from the rule, a word that does not count changes only with a choice among equal plays.
    others = {word for word in saved + lost if plan.is_covered[matrix.number[word]]}
    line = [guess for guess, _ in plan.history(rule.position)]
    for word in set(words_that_fit(saved + lost, rule.position)) - answers:
        if plan.paths[matrix.number[word], : len(line)].tolist() == line:
            others.add(word)
    changes = (
        tuple(filter(kind.__contains__, each))
        for kind in (answers, others)
        for each in (saved, lost)
    )
    return Price(int(matrix.weights[words].astype(np.int64) @ (taken - before)), *changes)


def _first_affected(rule: Override, plan: Plan, root: Position, greedy: bool) -> Position | None:
    """The first position on the way to the rule whose guess may depend on it, if there is one.

    A greedy strategy does not look ahead. The search does, wherever it has a choice.
    """
    position = root
    for row in plan.history(rule.position):
        guess = plan.guess_at(position) if greedy else plan.forced(position)
        if guess is None:
            break
        groups = {group.history[-1]: group for group in position.split(plan.matrix, guess)}
        if row not in groups:
            return None
        position = groups[row]
    return position
