"""The one place where a problem becomes arithmetic.

Each word has a whole-number weight. A play's *cost* is the weighted total of its guesses, plus
`LOSS` for each unit of weight won past the limit, so the cheapest play loses least first. A
guess's *merit* on a set is the weight of the heaviest word of each group that it makes, plus its
own weight if it is in the set. With equal weights that counts its groups.

A *budget* is a cost to stay below. Whatever takes one gives the exact cost if that is below the
budget, and otherwise some lower bound that is not.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver_runtime.treefile import MAX_DEPTH, MAX_WEIGHT
from wordle_compiler.game.problem import Objective
from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.workspace import UNLIMITED, Goal, Group

_LOSS = MAX_WEIGHT * MAX_DEPTH
"""More than any total."""
WINNING = _LOSS
"""The budget of plays that lose nothing."""
NO_BUDGET = 2 * _LOSS * MAX_WEIGHT


class Outcome(NamedTuple):
    """A cost taken apart: the weight lost, and the weighted total of guesses."""

    lost: int
    total: int


def outcome_of(cost: int) -> Outcome:
    return Outcome(*divmod(cost, _LOSS))


def cost_of_outcome(outcome: Outcome) -> int:
    return outcome.lost * _LOSS + outcome.total


def losing_at_most(lost: int) -> int:
    """The budget of plays that lose no more than this weight."""
    return (lost + 1) * _LOSS


def rising_budgets(goal: Goal, words: Array, budget: int) -> Iterator[int]:
    """Budgets up to this one that allow ever more losses. The tightest that works is fastest."""
    if budget > WINNING:
        yield WINNING
        weights = goal.weights[words] * np.int64(goal.unit)
        lost = lightest = int(weights.min())
        while losing_at_most(lost) < budget and lost < weights.sum():
            yield losing_at_most(lost)
            lost += lightest + (lost + 1) // 4
    yield budget


def cost_of_games(weights: Array, guesses: Array, turns: int) -> int:
    """The cost of words that take so many guesses each, with so many turns left."""
    return int(weights @ guesses) + _LOSS * int(weights[guesses > turns].sum())


def new_goal(objective: Objective, weights: Array, breadth: int = 0, spare_turns: int = 0) -> Goal:
    """What kernels need to know of the objective. `weights` has one for each word."""
    by_guesses = objective is Objective.GUESSES
    weights = weights if by_guesses else np.ones_like(weights)
    unit = int(np.gcd.reduce(weights))
    return Goal(
        weights=(weights // unit).astype(np.uint32),
        unit=unit,
        weighted=weights.max() > unit,
        price=by_guesses,
        spare_turns=spare_turns,
        breadth=breadth,
        turn_keys=random_keys(f"turn {breadth} {by_guesses}", 2 * (UNLIMITED + 1)).reshape(
            2, -1, 2
        ),
    )


@inline
def guess_cost(goal: Goal, weight: int, unsolved: int, turns: int) -> int:
    """What one guess costs a set of this weight, of which it leaves so much `unsolved`."""
    return goal.unit * (goal.price * weight + (_LOSS * unsolved if turns == 1 else 0))


@inline
def full_merit(group: Group) -> int:
    """The most that any guess can have: the heaviest word's, if it tells all apart."""
    return group.weight + group.heaviest


@inline
def least_cost(goal: Goal, group: Group, merit: int, turns: int) -> int:
    """A lower bound on playing a guess of at most this merit on the group."""
    cost = goal.price * least_total(group.weight, merit)
    if turns == 2:  # The words that need a third guess are lost.
        cost += _LOSS * max(0, group.weight - merit)
    if turns == 1:  # So is every word but the guess.
        cost += _LOSS * (group.weight - group.heaviest)
    return goal.unit * cost


@inline
def least_total(weight: int, merit: int) -> int:
    """All words pay for the guess and, but for the guess itself, for a second one.

    Only one word of each group can be won by that second guess, so the rest pay for a third.
    """
    return 3 * weight - merit


@step
def least_cost_by_width(goal: Goal, words: Array, width: int, turns: int) -> int:
    """A lower bound on a set of which no guess leaves more than `width` groups besides a win.

    Its tree has at most width ** (d - 1) positions at turn d, and each wins at most one word.
    """
    cost, turn, places, free = 0, 1, 1, 1
    for word in words:  # Heaviest first.
        if free == 0:
            turn, places = turn + 1, places * width
            free = places
        cost += goal.weights[word] * (goal.price * turn + (_LOSS if turn > turns else 0))
        free -= 1
    return goal.unit * cost


@inline
def least_merit(goal: Goal, group: Group, turns: int, budget: int) -> int:
    """No guess of less merit can cost less than `budget`: `least_cost` turned round."""
    if goal.unit > 1:
        budget = (budget + goal.unit - 1) // goal.unit
    if turns == 1:
        budget -= _LOSS * (group.weight - group.heaviest)
    price = goal.price
    merit = max(useful_merit(group), price * (3 * group.weight - budget + 1))
    if turns == 2:
        merit = max(merit, (group.weight * (3 * price + _LOSS) - budget) // (_LOSS + price) + 1)
    return merit


@inline
def useful_merit(group: Group) -> int:
    """A guess of less merit cannot win and tells nothing, so it only wastes a turn."""
    return group.heaviest + 1


@inline
def meets_bound(largest_left: int, is_heaviest: bool, turns: int) -> bool:
    """Whether a word of the group costs just `least_cost` of its merit.

    It does if it leaves only single words and pairs, with the turns to win them. On the last turn
    it must also be the heaviest word.
    """
    if turns == 1:
        return largest_left <= 1 and is_heaviest
    return largest_left <= 1 or (largest_left == 2 and turns >= 3)


@inline
def is_settled(goal: Goal, size: int, turns: int) -> bool:
    """Whether guessing the words in turn, heaviest first, meets the bound for `full_merit`.

    It does for one or two words. Where only losses count, it also does if there is a turn for
    every word, or at most one can still be won.
    """
    return size <= 2 or (not goal.price and (size <= turns or turns == 1 or turns == UNLIMITED))


@inline
def counts_only_losses(goal: Goal) -> bool:
    """Such a search gets no bound from merits until two turns are left, so it works otherwise."""
    return not goal.price


@inline
def turn_key(goal: Goal, turns: int) -> Array:
    return goal.turn_keys[goal.price, turns]


@inline
def count_only_losses(goal: Goal) -> int:
    """Leave the guesses out of every cost from now on. Returns what `count_as_before` takes."""
    price, goal.price = goal.price, 0
    return price


@inline
def count_as_before(goal: Goal, before: int) -> None:
    goal.price = before


@inline
def cost_with_losses(goal: Goal, group: Group, losses: int) -> int:
    """A lower bound on the group, from one that counted only losses."""
    return losses + goal.unit * goal.price * group.weight


@inline
def losses_within(budget: int) -> int:
    """The budget for the losses alone of a play that is to stay within this one."""
    return (budget + _LOSS - 1) // _LOSS * _LOSS
