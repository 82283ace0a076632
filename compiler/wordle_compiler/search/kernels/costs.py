"""The cost model of ../costs.py, applied to a group under a goal.

Whatever takes a budget gives the exact cost if that is below the budget, and otherwise some lower
bound that is not.
"""

import numpy as np

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import (
    LOSS,
    Goal,
    Objective,
    allows_no_loss,
    cost_at_merit,
    cost_of_guess,
    losses_of,
)
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.workspace import UNLIMITED, GoalFields, Group


def new_goal(weights: Array, goal: Goal) -> GoalFields:
    """The goal as kernels read it. `weights` has one for each word."""
    has_weights = goal.objective is not Objective.LOST_WORDS
    weights = weights if has_weights else np.ones_like(weights)
    divisor = int(np.gcd.reduce(weights))
    keys = random_keys(
        f"turn {goal.breadth} {has_weights}" + f" {goal.caution}" * bool(goal.caution),
        2 * (UNLIMITED + 1),
    )
    return GoalFields(
        weights=(weights // divisor).astype(np.uint32),
        divisor=divisor,
        weighted=weights.max() > divisor,
        counts_guesses=goal.objective is Objective.GUESSES,
        spare_turns=goal.spare_turns,
        breadth=goal.breadth,
        caution=goal.caution,
        turn_keys=keys.reshape(2, -1, 2),
    )


@inline
def guess_cost(goal: GoalFields, weight: int, unsolved: int, turns: int) -> int:
    """What one guess costs a set of this weight, of which it leaves so much `unsolved`."""
    return goal.divisor * cost_of_guess(weight, unsolved, turns, goal.counts_guesses)


@inline
def full_merit(group: Group) -> int:
    """The most that any guess can have: the heaviest word's, if it tells all apart."""
    return group.weight + group.heaviest


@inline
def least_cost(goal: GoalFields, group: Group, merit: int, turns: int) -> int:
    """A lower bound on playing a guess of at most this merit on the group."""
    least = cost_at_merit(group.weight, group.heaviest, merit, turns, goal.counts_guesses)
    least *= goal.divisor
    if group.lower < LOSS:
        return least
    # The bound on the guesses holds for every play, so it adds to any known bound on the losses.
    return max(least, losses_of(group.lower) + least % LOSS)


@step
def least_cost_by_width(goal: GoalFields, words: Indices, width: int, turns: int) -> int:
    """A lower bound on a set of which no guess leaves more than `width` groups besides a win.

    Its tree has at most width ** (d - 1) positions at turn d, and each wins at most one word.
    """
    cost, turn, places, free = 0, 1, 1, 1
    for word in words:  # Heaviest first.
        if free == 0:
            turn, places = turn + 1, places * width
            free = places
        cost += goal.weights[word] * (goal.counts_guesses * turn + (LOSS if turn > turns else 0))
        free -= 1
    return goal.divisor * cost


@step
def least_merit(goal: GoalFields, group: Group, turns: int, budget: int) -> int:
    """No guess of less merit can cost less than `budget`: `least_cost` turned round."""
    for_guesses = budget - losses_of(group.lower)
    if goal.divisor > 1:
        budget = (budget + goal.divisor - 1) // goal.divisor
        for_guesses = (for_guesses + goal.divisor - 1) // goal.divisor
    if turns == 1:
        for_guesses = min(for_guesses, budget - LOSS * (group.weight - group.heaviest))
    counted = goal.counts_guesses
    merit = max(useful_merit(group), counted * (3 * group.weight - for_guesses + 1))
    if turns == 2:
        merit = max(merit, (group.weight * (3 * counted + LOSS) - budget) // (LOSS + counted) + 1)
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
def is_settled(goal: GoalFields, size: int, turns: int) -> bool:
    """Whether guessing the words in turn, heaviest first, meets the bound for `full_merit`.

    It does for one or two words. Where only losses count, it also does if there is a turn for
    every word, or at most one can still be won.
    """
    is_trivial = size <= turns or turns == 1 or turns == UNLIMITED
    return size <= 2 or (counts_only_losses(goal) and is_trivial)


@inline
def counts_only_losses(goal: GoalFields) -> bool:
    """Such a search gets no bound from merits until two turns are left, so it works otherwise."""
    return not goal.counts_guesses


@inline
def is_careful(goal: GoalFields) -> bool:
    """Whether it is a search for losses that may take long enough to gain by learning and order."""
    return counts_only_losses(goal) and (goal.caution > 0 or goal.breadth == 0)


@inline
def is_wary(goal: GoalFields, budget: int) -> bool:
    """Whether it is a cautious search for the total, whose breadth counts only winners."""
    return (goal.caution > 0) & (goal.counts_guesses != 0) & allows_no_loss(budget)


@inline
def turn_key(goal: GoalFields, turns: int) -> Array:
    return goal.turn_keys[goal.counts_guesses, turns]


@inline
def count_only_losses(goal: GoalFields) -> int:
    """Leave the guesses out of every cost from now on. Returns what `count_as_before` takes."""
    counted, goal.counts_guesses = goal.counts_guesses, 0
    return counted


@inline
def count_as_before(goal: GoalFields, before: int) -> None:
    goal.counts_guesses = before


@inline
def penalty(goal: GoalFields) -> int:
    """What it costs to lose a weight of 1."""
    return goal.divisor * LOSS


@inline
def cost_of_losing(goal: GoalFields, words: Array) -> int:
    """The penalty for these words."""
    weight = 0
    for word in words:
        weight += goal.weights[word]
    return penalty(goal) * weight


@inline
def cost_with_losses(goal: GoalFields, group: Group, losses: int) -> int:
    """A lower bound on the group, from one that counted only losses."""
    return losses + goal.divisor * goal.counts_guesses * group.weight
