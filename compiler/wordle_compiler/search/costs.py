"""What a play costs, and what a search is asked to minimise.

Each word has a whole-number weight. A play's *cost* is the weighted total of its guesses, plus a
*fine* for each word that a guess leaves unsolved. The last turn has the largest fine, so the
cheapest play loses least first. In a game for points, another turn's fine stands for the points
that the word has just missed, and one point outweighs any number of guesses.

A guess's *merit* on a set is the weight of the heaviest word of each group that it makes, plus its
own weight if it is in the set. With equal weights that counts its groups.

A *budget* is a cost to stay below. kernels/costs.py applies these sums inside the search.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from solver_runtime.treefile import MAX_DEPTH, MAX_WEIGHT
from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import inline
from wordle_compiler.system.errors import InputError

UNLIMITED = 255
"""The turns left once the limit is past: the words are lost, and only their total counts."""
_ABOVE_ANY_TOTAL = MAX_WEIGHT * MAX_DEPTH
NO_BUDGET = 2 * _ABOVE_ANY_TOTAL * MAX_WEIGHT


class Objective(Enum):
    """What counts towards a cost."""

    GUESSES = "the weight lost, and then the weighted total of guesses"
    LOST_WEIGHT = "only the weight lost"
    LOST_WORDS = "only the number of words lost, so every word weighs 1"


class Goal(NamedTuple):
    """What a search minimises, and how thoroughly."""

    objective: Objective = Objective.GUESSES
    breadth: int = 0
    """How many guesses are tried at each position. 0 tries all, and only then is a cost exact."""
    spare_turns: int = 0
    """The same positions were solved before with this many more turns, which gives bounds.

    It is not for a game with points, where the turns left have to tell which turn it is.
    """
    caution: int = 0
    """With a breadth: the breadth of a careful search for losses, which grows with a set's size.

    If guesses count too, only those that pass that search use up the breadth.
    """


OPTIMAL = Goal()
LEAST_WEIGHT_LOST = Goal(Objective.LOST_WEIGHT)
FEWEST_WORDS_LOST = Goal(Objective.LOST_WORDS)


class Outcome(NamedTuple):
    """The weight that a play loses, and its weighted total of guesses."""

    lost: int
    total: int


class Standing(NamedTuple):
    """What the trees for one problem are compared by, in this order. Lower is better."""

    lost: int
    covered_lost: int
    missed: int
    """The points that it gives up, against a win at the first turn for every answer."""
    total: int


@dataclass(frozen=True)
class Costs:
    """The cost model of one problem. Its units are powers of two."""

    points: tuple[int, ...] = ()
    point: int = _ABOVE_ANY_TOTAL
    """The fine for a weight of 1 that misses one point."""
    loss: int = _ABOVE_ANY_TOTAL
    """The fine for losing a weight of 1. So it is also the budget of plays that lose nothing."""
    step: int = 1
    """How many of the user's points make one here: all their differences are multiples of it."""

    @staticmethod
    def for_points(points: tuple[int, ...], weight: int, others: int) -> "Costs":
        """For answers of this weight and so many other words. A cost has to fit one integer."""
        if not points:
            return Costs()
        step = math.gcd(*(each - points[-1] for each in points)) or 1
        spread = (points[0] - points[-1]) // step

        def for_weight(weight: int) -> Costs:
            point = 1 << (weight * MAX_DEPTH).bit_length()
            return Costs(points, point, point << (weight * spread).bit_length(), step)

        most = bisect_left(
            range(weight + 1), NO_BUDGET, key=lambda n: for_weight(n).loss * (n + others)
        )
        if most <= weight:
            raise InputError(
                f"with these `points` the answers may weigh {most - 1:,} in all, and they weigh "
                f"{weight:,}: scale the weights down, or use points with fewer steps"
            )
        return for_weight(weight)

    def fines(self) -> Array:
        """[turns left]: the fine of the guess that is played then."""
        fines, points = np.zeros(UNLIMITED + 1, np.int64), self.points[::-1]
        fines[1] = self.loss
        fines[2 : len(points) + 1] = np.diff(points) // self.step * self.point
        return fines

    def cost(self, lost: int, total: int = 0) -> int:
        return lost * self.loss + total

    def outcome(self, cost: int) -> Outcome:
        return Outcome(cost // self.loss, cost % self.point)

    def missed(self, cost: int) -> int:
        """The points that the play gives up. Those of the last turn are part of a loss's fine."""
        lost, rest = divmod(cost, self.loss)
        return rest // self.point * self.step + lost * min(self.points, default=0)

    def of_games(self, weights: Array, depths: Array, turn: int, limit: int) -> int:
        """The cost from this turn on, for words that take so many guesses in all."""
        cost = self.cost(int(weights[depths > limit].sum()) * (turn < limit))
        if turn < len(self.points):
            scored = np.array(self.points)[np.minimum(depths, limit) - 1]
            cost += self.point * int(weights @ (self.points[turn] - scored)) // self.step
        return cost + int(weights @ (depths - turn))

    def losses_within(self, budget: int) -> int:
        """The same budget for a search that counts only losses."""
        return round_up(budget, self.loss)


PLAIN = Costs()
"""That of every problem without points."""


@inline
def round_down(cost: int, unit: int) -> int:
    return cost & -unit


@inline
def round_up(cost: int, unit: int) -> int:
    return (cost + unit - 1) & -unit


@inline
def later_cost(weight: int, heaviest: int, merit: int, second: int, third: int) -> int:
    """The least that a set pays after a guess of at most this merit.

    A word pays `second` if it needs a second guess, and `third` more for a third. At best the guess
    is the heaviest word and tells all the others apart. Each unit of merit that it lacks is a unit
    of weight that pays more. Either it is not won by this guess, which can be so of no more than
    the heaviest word, or it shares its group with a heavier word and needs a third guess.
    """
    lacking = weight + heaviest - merit
    cost = second * (weight - heaviest) + min(second, third) * min(lacking, heaviest)
    return cost + third * max(0, lacking - heaviest)


def cost_at_merit(weight: int, heaviest: int, merit: int, turns: int) -> int:
    """A lower bound on playing a guess of at most this merit on a set, without points."""
    second, third = (1 + PLAIN.loss * (turns == last) for last in (1, 2))
    return weight + later_cost(weight, heaviest, merit, second, third)


def losses_in(difference: int) -> int:
    """The part of a difference between two plain costs that is due to losses and not to totals."""
    return PLAIN.losses_within(difference - PLAIN.loss // 2)


def covered_loss(weight: int) -> int:
    """What a certificate adds to a total for a covered word that is lost, with answers this heavy.

    It is more than any total of guesses.
    """
    return weight * MAX_DEPTH
