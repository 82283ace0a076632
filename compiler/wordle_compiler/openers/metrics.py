"""The metrics, each as an integer cost of which lower is better, so that ties are exact."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wordle_compiler.errors import InputError
from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.kernels.partners import group_sizes
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET, WINNING
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import cost_of

_BIT = 1 << 38
"""Entropy is counted in this many parts of a bit."""


class Scorer:
    """Scores openers of one game.

    The cost by groups, expected or entropy is a sum of weights, one for each group's size. All
    three are convex, and zero for a single word.
    """

    def __init__(self, engine: Engine, frequencies: str = "guesses") -> None:
        if frequencies not in ("guesses", "answers"):
            raise InputError(f"--frequencies must be guesses or answers, not {frequencies!r}")
        self.engine, self.board, self.answers = engine, engine.board, len(engine.game.answers)
        self.frequency = Counter("".join(getattr(engine.game, frequencies)))
        self._is_answer = set(engine.game.answers)

    @cached_property
    def weights(self) -> dict[str, Array]:
        sizes = np.arange(self.answers + 2)
        return {
            "groups": np.maximum(sizes - 1, 0),
            "expected": sizes * (sizes - 1),
            "entropy": sizes * _logarithms(len(sizes)),
        }

    def playing_order(self, words: Iterable[str]) -> list[str]:
        """Words that can win come first, which saves guesses; then those that tell most."""
        return sorted(words, key=lambda w: (w not in self._is_answer, self.board.number[w]))

    def cost(
        self, s: Workspace, metric: str, line: list[str], budget: int = NO_BUDGET
    ) -> int | None:
        """The cost of these words in this order. None if `average` is over the budget or loses."""
        if metric == "coverage":
            return -sum(self.frequency[letter] for letter in set("".join(line)))
        guesses = self.board.numbers(line)
        if metric == "average":
            return cost_of(s, self.engine.root, min(budget, WINNING), *guesses.tolist())
        sizes = np.empty(self.answers, np.int64)
        count = group_sizes(s, self.board.answers, guesses, sizes)
        return int(self.weights[metric][sizes[:count]].sum())

    def score(self, metric: str, cost: int) -> float:
        """The cost as the metric's usual figure."""
        if metric == "entropy":
            return max(0.0, math.log2(self.answers) - cost / _BIT / self.answers)
        if metric == "expected":
            return self.answers + cost
        if metric == "groups":
            return self.answers - cost
        return -cost if metric == "coverage" else cost

    def least_total(self, size: int, repeats: int, winners: int) -> int:
        """A lower bound on `average` for an opener of which `winners` words are answers.

        Every answer takes the opener and one more guess, and each repeat at least one more
        again. Only the opener's own answers are won sooner.
        """
        return (size + 1) * self.answers + repeats - sum(size - turn for turn in range(winners))

    def most_repeats(self, metric: str, budget: int) -> int:
        """An opener with more repeats is over the budget by groups, expected or entropy.

        With a given number of groups, a convex sum is least when they are as even as can be.
        """
        groups = np.arange(self.answers, 0, -1)
        small, larger = np.divmod(self.answers, groups)
        weight = self.weights[metric]
        least = larger * weight[small + 1] + (groups - larger) * weight[small]
        rounding = 64 * self.answers if metric == "entropy" else 0
        return int(np.flatnonzero(least < budget + rounding).max(initial=0))


def _logarithms(count: int) -> Array:
    """log2 of each number, summed over its prime factors so that equal entropies stay equal."""
    logs = np.zeros(count, np.int64)
    for prime in range(2, count):
        if logs[prime] == 0:
            power = prime
            while power < count:
                logs[power::power] += round(math.log2(prime) * _BIT)
                power *= prime
    return logs
