"""What a play costs, and what a search is asked to minimise.

Each word has a whole-number weight. A play's *cost* is the weighted total of its guesses, plus
`LOSS` for each word won past the limit, times its weight. So the cheapest play loses least first.
A guess's *merit* on a set is the weight of the heaviest word of each group that it makes, plus its
own weight if it is in the set. With equal weights that counts its groups.

A *budget* is a cost to stay below. kernels/costs.py applies these sums inside the search.
"""

from enum import Enum
from typing import NamedTuple

from solver_runtime.treefile import MAX_DEPTH, MAX_WEIGHT
from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import inline

LOSS = MAX_WEIGHT * MAX_DEPTH
"""More than any total."""
WINNING = LOSS
"""The budget of plays that lose nothing."""
NO_BUDGET = 2 * LOSS * MAX_WEIGHT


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
    """The same positions were solved before with this many more turns, which gives bounds."""
    caution: int = 0
    """With a breadth: the breadth of a careful search for losses, which grows with a set's size.

    If guesses count too, only those that pass that search use up the breadth.
    """


OPTIMAL = Goal()
LEAST_WEIGHT_LOST = Goal(Objective.LOST_WEIGHT)
FEWEST_WORDS_LOST = Goal(Objective.LOST_WORDS)


class Outcome(NamedTuple):
    """A cost taken apart: the weight lost, and the weighted total of guesses."""

    lost: int
    total: int

    @property
    def cost(self) -> int:
        return self.lost * LOSS + self.total


def outcome_of(cost: int) -> Outcome:
    return Outcome(*divmod(cost, LOSS))


def cost_of_games(weights: Array, guesses: Array, turns: int) -> int:
    """The cost of words that take so many guesses each, with so many turns left."""
    return Outcome(int(weights[guesses > turns].sum()), int(weights @ guesses)).cost


@inline
def cost_of_guess(weight: int, unsolved: int, turns: int, counts_guesses: int = True) -> int:
    """What one guess costs a set of this weight, of which it leaves so much `unsolved`."""
    return counts_guesses * weight + (LOSS * unsolved if turns == 1 else 0)


@inline
def cost_at_merit(
    weight: int, heaviest: int, merit: int, turns: int, counts_guesses: int = True
) -> int:
    """A lower bound on playing a guess of at most this merit on a set.

    All words pay for the guess and, but for the guess itself, for a second one. Only one word of
    each group can be won by that second guess, so the rest pay for a third.
    """
    cost = counts_guesses * (3 * weight - merit)
    if turns == 2:  # The words that need a third guess are lost.
        cost += LOSS * max(0, weight - merit)
    if turns == 1:  # So is every word but the guess.
        cost += LOSS * (weight - heaviest)
    return cost


@inline
def losing_at_most(lost: int) -> int:
    """The budget of plays that lose no more than this weight."""
    return (lost + 1) * LOSS


@inline
def losses_within(budget: int) -> int:
    """The same budget for a search that counts only losses, and no guesses."""
    return (budget + LOSS - 1) // LOSS * LOSS


@inline
def losses_of(cost: int) -> int:
    """The cost without its guesses."""
    return cost // LOSS * LOSS


@inline
def allows_no_loss(budget: int) -> bool:
    return budget <= WINNING


def left_to_win(budget: int, spent: int) -> int:
    """What remains of the budget for a play that loses nothing, once so much is spent."""
    return min(budget, WINNING) - spent


def losses_in(difference: int) -> int:
    """The part of a difference between two costs that is due to losses and not to totals."""
    return losses_within(difference - LOSS // 2)


def covered_loss(weight: int) -> int:
    """What a certificate adds to a total for a covered word that is lost, with answers this heavy.

    It is more than any total of guesses.
    """
    return weight * MAX_DEPTH
