"""The cost model of ../costs.py, applied to a group under a goal.

Whatever takes a budget gives the exact cost if that is below the budget, and otherwise some lower
bound that is not.
"""

import numpy as np

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import (
    UNLIMITED,
    Costs,
    Goal,
    Objective,
    later_cost,
    round_down,
    round_up,
)
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.workspace import GoalFields, Group


def new_goal(weights: Array, costs: Costs, goal: Goal) -> GoalFields:
    """The goal as kernels read it. `weights` has one for each word."""
    has_weights = goal.objective is not Objective.LOST_WORDS
    weights = weights if has_weights else np.ones_like(weights)
    divisor, fines = int(np.gcd.reduce(weights)), costs.fines()
    name = f"turn {goal.breadth} {has_weights}" + f" {goal.caution}" * bool(goal.caution)
    return GoalFields(
        weights=(weights // divisor).astype(np.uint32),
        divisor=divisor,
        weighted=weights.max() > divisor,
        counts_guesses=goal.objective is Objective.GUESSES,
        loss=costs.loss,
        point=costs.point,
        prices=np.stack([fines * (fines >= costs.loss), 1 + fines]),
        spare_turns=goal.spare_turns,
        breadth=goal.breadth,
        caution=goal.caution,
        turn_keys=random_keys(name, 2 * len(fines)).reshape(2, -1, 2),
    )


@inline
def _prices(goal: GoalFields, turns: int) -> tuple[int, int]:
    """What a weight of 1 pays if this guess does not win it, and what if the next does not either.

    Each price is a fine and, if guesses count, one more guess.
    """
    return goal.prices[goal.counts_guesses, turns], goal.prices[goal.counts_guesses, turns - 1]


@inline
def guess_cost(goal: GoalFields, weight: int, unsolved: int, turns: int) -> int:
    """What one guess costs a set of this weight, of which it leaves so much `unsolved`."""
    fine = _prices(goal, turns)[0] - goal.counts_guesses
    return goal.divisor * (goal.counts_guesses * weight + fine * unsolved)


@inline
def full_merit(group: Group) -> int:
    """The most that any guess can have: the heaviest word's, if it tells all apart."""
    return group.weight + group.heaviest


@inline
def least_cost(goal: GoalFields, group: Group, merit: int, turns: int) -> int:
    """A lower bound on playing a guess of at most this merit on the group."""
    second, third = _prices(goal, turns)
    least = _cost_at_merit(goal, group, merit, second, third)
    if group.lower >= goal.point:
        # Without the greater fines it is still a bound on the rest of every play's cost. So that
        # adds to what is known of those fines.
        for unit in (goal.loss, goal.point):
            rest = _cost_at_merit(goal, group, merit, second & unit - 1, third & unit - 1)
            least = max(least, round_down(group.lower, unit) + rest)
    return least


@inline
def _cost_at_merit(goal: GoalFields, group: Group, merit: int, second: int, third: int) -> int:
    later = later_cost(group.weight, group.heaviest, merit, second, third)
    return goal.divisor * (goal.counts_guesses * group.weight + later)


@step
def least_cost_by_width(goal: GoalFields, words: Indices, width: int, turns: int) -> int:
    """A lower bound on a set of which no guess leaves more than `width` groups besides a win.

    Its tree has at most width ** (d - 1) positions at turn d, and each wins at most one word.
    """
    cost, price, places, free = 0, goal.counts_guesses, 1, 1
    for word in words:  # Heaviest first.
        if free == 0:
            price += goal.prices[goal.counts_guesses, turns]
            turns, places = max(0, turns - 1), places * width
            free = places
        cost += goal.weights[word] * price
        free -= 1
    return goal.divisor * cost


@step
def least_merit(goal: GoalFields, group: Group, turns: int, budget: int) -> int:
    """No guess of less merit can cost less than `budget`: `least_cost` turned round."""
    second, third = _prices(goal, turns)
    merit = max(useful_merit(group), _merit_within(goal, group, second, third, budget))
    if group.lower >= goal.point:
        for unit in (goal.loss, goal.point):
            rest = budget - round_down(group.lower, unit)
            merit = max(
                merit, _merit_within(goal, group, second & unit - 1, third & unit - 1, rest)
            )
    return merit


@inline
def _merit_within(goal: GoalFields, group: Group, second: int, third: int, budget: int) -> int:
    """The least merit at which `_cost_at_merit` is below the budget."""
    if goal.divisor > 1:
        budget = (budget + goal.divisor - 1) // goal.divisor
    spare = budget - 1 - goal.counts_guesses * group.weight
    spare -= second * (group.weight - group.heaviest)
    cheapest, merit = min(second, third), 0
    if cheapest:
        merit = full_merit(group) - (spare // cheapest if cheapest > 1 else spare)
    if third > cheapest:
        merit = max(merit, group.weight - (spare - cheapest * group.heaviest) // third)
    return merit


@inline
def useful_merit(group: Group) -> int:
    """A guess of less merit cannot win and tells nothing, so it only wastes a turn."""
    return group.heaviest + 1


@inline
def meets_bound(goal: GoalFields, largest_left: int, is_heaviest: bool, turns: int) -> bool:
    """Whether a word of the group costs just `least_cost` of its merit.

    It has to leave only single words and pairs. The bound also takes the merit that it lacks to be
    of the cheaper kind: a lighter word than the heaviest, or a pair.
    """
    second, third = _prices(goal, turns)
    allows_pairs = third <= second and turns > 1
    return largest_left <= 1 + allows_pairs and (is_heaviest or second <= third)


@inline
def probe_meets_bound(goal: GoalFields, turns: int) -> bool:
    """Whether a guess from outside the group that tells all apart costs just that too."""
    return meets_bound(goal, 1, False, turns)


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
    return (goal.caution > 0) & (goal.counts_guesses != 0) & allows_no_loss(goal, budget)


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
def allows_no_loss(goal: GoalFields, budget: int) -> bool:
    return budget <= goal.loss


@inline
def losses_of(goal: GoalFields, cost: int) -> int:
    """The cost without its points and guesses."""
    return round_down(cost, goal.loss)


@inline
def losses_within(goal: GoalFields, budget: int) -> int:
    """The same budget for a search that counts only losses."""
    return round_up(budget, goal.loss)


@inline
def penalty(goal: GoalFields) -> int:
    """What it costs to lose a weight of 1."""
    return goal.divisor * goal.loss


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
