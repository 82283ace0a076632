"""The metrics, each as an integer cost of which lower is better, so that ties are exact."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wordle_compiler.errors import InputError
from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.kernels.partners import (
    COUNTED_REPEATS,
    DOUBT,
    WEIGHED_REPEATS,
    WORDS_LEFT,
    Measure,
    measure_line,
)
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET, WINNING
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import cost_of

_FINEST_BIT = 1 << 38
_MOST_LOGS = 1 << 17


class Scorer:
    """Scores openers of one game. Weights here are in the units of the engine's goal."""

    def __init__(self, engine: Engine, frequencies: str = "guesses") -> None:
        if frequencies not in ("guesses", "answers"):
            raise InputError(f"--frequencies must be guesses or answers, not {frequencies!r}")
        self.engine, self.board, self.answers = engine, engine.board, len(engine.game.answers)
        self.frequency = Counter("".join(getattr(engine.game, frequencies)))
        self.unit, self.is_weighted = engine.goal().unit, bool(engine.goal().weighted)
        self.weight_of = {word: n // self.unit for word, n in engine.game.weight_of.items()}
        self._weights = np.array(list(self.weight_of.values()))
        self.weight, self.heaviest = int(self._weights.sum()), int(self._weights.max())
        self._bit = min(_FINEST_BIT, 1 << 55 - self.weight.bit_length())  # So that sums fit.
        self._logs = _logarithms(min(self.weight + 2, _MOST_LOGS), self._bit)
        kinds = {
            "groups": COUNTED_REPEATS,
            "average": WEIGHED_REPEATS,
            "expected": WORDS_LEFT,
            "entropy": DOUBT,
        }
        self.measures = {
            m: Measure(kind=k, bit=self._bit, logs=self._logs) for m, k in kinds.items()
        }
        """What the sieve works out for each metric. For `average` that is only a step."""

    def playing_order(self, words: Iterable[str]) -> list[str]:
        """Words that can win come first, the likeliest before all; then those that tell most."""
        return sorted(words, key=lambda w: (-self.weight_of.get(w, 0), self.board.number[w]))

    def cost(
        self, s: Workspace, metric: str, line: list[str], budget: int = NO_BUDGET
    ) -> int | None:
        """The cost of these words in this order. None if `average` is over the budget or loses."""
        if metric == "coverage":
            return -sum(self.frequency[letter] for letter in set("".join(line)))
        guesses = self.board.numbers(line)
        if metric == "average":
            return cost_of(s, self.engine.root, min(budget, WINNING), *guesses.tolist())
        return measure_line(s, self.measures[metric], self.board.answers, guesses)

    def repeats(self, s: Workspace, line: list[str]) -> int:
        """The weight of the answers that do not lead their groups."""
        return measure_line(
            s, self.measures["average"], self.board.answers, self.board.numbers(line)
        )

    def score(self, metric: str, cost: int) -> float:
        """The cost as the metric's usual figure."""
        if metric == "entropy":
            return max(0.0, self._entropy - cost / self._bit / self.weight)
        if metric == "expected":
            return (self.weight + cost) * self.unit
        if metric == "groups":
            return self.answers - cost
        return -cost if metric == "coverage" else cost

    def least_total(self, words: Iterable[str], repeats: int, unknown: int = 0) -> int:
        """A lower bound on `average` for an opener of these words and so many `unknown` ones.

        Every answer takes the opener and one more guess, and each repeat at least one more
        again. Only the opener's own answers are won sooner.
        """
        own = [self.heaviest] * unknown + [self.weight_of.get(word, 0) for word in words]
        saved = sum(turns * weight for turns, weight in enumerate(sorted(own), 1))
        return self.unit * ((len(own) + 1) * self.weight + repeats - saved)

    def most_repeats(self, metric: str, budget: int) -> int:
        """An opener with more counted repeats is over the budget by groups, expected or entropy."""
        groups = np.arange(self.answers, 0, -1)
        rounding = 64 * self.weight if metric == "entropy" else 0
        return int(
            np.flatnonzero(self._least_cost(metric, groups) < budget + rounding).max(initial=0)
        )

    def _least_cost(self, metric: str, groups: Array) -> Array:
        """For each number of groups. A convex sum is least when they are as even as can be."""
        if metric == "groups":
            return self.answers - groups
        least: Array
        if not self.is_weighted:
            sizes = np.arange(self.answers + 2)
            costs = sizes * (self._logs if metric == "entropy" else sizes - 1)
            small, larger = np.divmod(self.answers, groups)
            least = larger * costs[small + 1] + (groups - larger) * costs[small]
        elif metric == "entropy":  # k groups give at most log2(k) bits.
            least = (self._entropy - np.log2(groups) - 1e-6) * self._bit * self.weight
        else:  # By Cauchy-Schwarz, within each group and then over the groups.
            least = np.sqrt(self._weights).sum() ** 2 / groups - self.weight - 1
        return least

    @cached_property
    def _entropy(self) -> float:
        return math.log2(self.weight) - float(self._weights @ np.log2(self._weights)) / self.weight


def _logarithms(count: int, bit: int) -> Array:
    """log2 of each number, summed over its prime factors so that equal entropies stay equal."""
    logs = np.zeros(count, np.int64)
    for prime in range(2, count):
        if logs[prime] == 0:
            power = prime
            while power < count:
                logs[power::power] += round(math.log2(prime) * bit)
                power *= prime
    return logs
