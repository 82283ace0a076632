"""The metrics. Each has an integer cost, of which lower is better, so that ties are exact.

Each also has a lower bound that grows with an opener's *repeats*. Those are all the answers but the
heaviest one of each group. They are counted for 64 last words at once, and rule out nearly all.
"""

import math
from bisect import bisect_left
from functools import cached_property
from typing import ClassVar

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.casual import CasualPlayer
from wordle_compiler.openers.kernels import partners
from wordle_compiler.openers.kernels.casual import keep_winners
from wordle_compiler.openers.kernels.partners import Measure, Sieve, measure_line, sift
from wordle_compiler.openers.scorer import Scorer, letters_of
from wordle_compiler.openers.traps import TrapScreen
from wordle_compiler.search.costs import LEAST_WEIGHT_LOST, NO_BUDGET
from wordle_compiler.search.threads import check_running

_MOST_BOUNDS_KEPT = 1 << 12
_TIGHT_LIMIT = 4
_FAR_AHEAD = 3  # Guesses. The search's merits bound what the first two can win.

Scores = dict[str, float | None]
Own = tuple[int, ...]
"""The weights of an opener's own words, rising."""


class Metric:
    """The base of all metrics. By default a kernel, the *sieve*, gets the cost from the groups."""

    name: ClassVar[str]
    kind: ClassVar[int]
    """What the sieve measures."""
    takes_weights: ClassVar[bool] = True
    is_quick: ClassVar[bool] = True
    """Whether one opener takes only microseconds."""
    is_sifted: ClassVar[bool] = True
    """Whether the sieve gives the cost. If not, it gives the weighed repeats."""
    is_screened: ClassVar[bool] = True
    """Whether the bound is tight enough to go through billions of triples."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self._most_repeats: dict[tuple[Own, int], int] = {}
        self.all_repeats = scorer.answers - 1 if self.is_sifted else scorer.weight
        self.learned: TrapScreen | None = None
        """The traps that `cost` has met, if it learns any."""

    @cached_property
    def measure(self) -> Measure:
        return Measure(kind=self.kind, logs=np.zeros(0, np.int64))

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int | None:
        """The cost of these words in this order. It may be None if it is not below the budget."""
        return self.measured(line)

    def least_cost(self, repeats: int, own: Own) -> int:
        """No opener with so many repeats, whose words weigh no more than `own`, costs less."""
        raise NotImplementedError

    def score(self, cost: int) -> float:
        """The cost as the metric's usual figure."""
        return cost

    def scores(self, cost: int | None) -> Scores:
        """That figure, and any others that follow from the cost."""
        return {self.name: None if cost is None else self.score(cost)}

    def breaking_size(self, size: int, budget: int) -> int:
        """After an opener of this size, how large a group can break the budget on its own, or 0."""
        return 2 if budget == 1 and self.is_sifted else 0

    def begin_search(self, pool: Array) -> "Metric":
        """Get ready for a search among these words. Returns the local search's guide."""
        return self

    def learn_from(self, line: list[str]) -> bool:
        """Add to `learned` a trap that this opener leaves whole. Says whether one was found."""
        return False

    def breaks_budget(self, words: Array) -> bool:
        """Whether these answers break the budget in any group that holds them all."""
        return True

    def measured(self, line: list[str]) -> int:
        """What the sieve gives for this opener: its cost if `is_sifted`, and else its repeats."""
        matrix, s = self.scorer.matrix, self.scorer.engine.workspaces.get()
        return measure_line(s, self.measure, matrix.answers, matrix.numbers(line))

    def sift(self, sieve: Sieve, prefix: Array, lanes: Array) -> int:
        """Put the last words of these lanes that meet the budget in `sieve.passed`; how many."""
        sieve.measure = self.measure
        return sift(self.scorer.engine.workspaces.get(), sieve, prefix, lanes)

    def most_repeats(self, own: Own, budget: int) -> int:
        """The most repeats that an opener within the budget can have, or -1 if there is none."""
        if (most := self._most_repeats.get((own, budget))) is None:
            if len(self._most_repeats) > _MOST_BOUNDS_KEPT:
                self._most_repeats.clear()
            counts = range(self.all_repeats + 1)
            most = bisect_left(counts, budget, key=lambda n: self.least_cost(n, own)) - 1
            self._most_repeats[own, budget] = most
        return most


class Coverage(Metric):
    """The summed frequencies of the different letters. coverage.py searches for it."""

    name, takes_weights = "coverage", False

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int:
        return -sum(self.scorer.frequency[letter] for letter in set(letters_of(line)))

    def score(self, cost: int) -> float:
        return -cost


class Groups(Metric):
    """The cost is the repeats themselves."""

    name, kind, takes_weights = "groups", partners.COUNTED_REPEATS, False

    def least_cost(self, repeats: int, own: Own) -> int:
        return repeats

    def score(self, cost: int) -> float:
        return self.scorer.answers - cost


class Largest(Metric):
    """The size of the largest group, less one."""

    name, kind, takes_weights = "largest", partners.LARGEST, False
    is_screened = False

    def begin_search(self, pool: Array) -> Metric:
        return Expected(self.scorer)  # This one is too coarse to steer by.

    def least_cost(self, repeats: int, own: Own) -> int:
        return min(repeats, 1)

    def score(self, cost: int) -> float:
        return cost + 1

    def breaking_size(self, size: int, budget: int) -> int:
        return budget + 1


class Expected(Metric):
    """The sum over the groups of weight times (size - 1)."""

    name, kind = "expected", partners.WORDS_LEFT

    def least_cost(self, repeats: int, own: Own) -> int:
        scorer = self.scorer
        groups = scorer.answers - repeats
        if scorer.is_weighted:  # By Cauchy-Schwarz, within each group and then over the groups.
            return int(self._roots**2 / groups) - scorer.weight - 1
        return sum(count * n * (n - 1) for n, count in _even_sizes(scorer.answers, groups))

    def score(self, cost: int) -> float:
        return (self.scorer.weight + cost) * self.scorer.divisor

    @cached_property
    def _roots(self) -> float:
        return float(np.sqrt(self.scorer.weights).sum())


class Entropy(Metric):
    """The sum over the groups of weight times the entropy that is left within the group."""

    name, kind = "entropy", partners.DOUBT
    _FINEST_BIT, _MOST_LOGS = 1 << 38, 1 << 17

    @cached_property
    def measure(self) -> Measure:
        weight = self.scorer.weight
        bit = min(self._FINEST_BIT, 1 << 55 - weight.bit_length())  # So that sums fit.
        logs = _logarithms(min(weight + 2, self._MOST_LOGS), bit)
        return Measure(kind=self.kind, bit=bit, logs=logs)

    def least_cost(self, repeats: int, own: Own) -> int:
        scorer, measure = self.scorer, self.measure
        groups = scorer.answers - repeats
        if scorer.is_weighted:  # k groups give at most log2(k) bits.
            least = int((self._entropy - math.log2(groups) - 1e-6) * measure.bit * scorer.weight)
        else:
            sizes = _even_sizes(scorer.answers, groups)
            least = sum(count * n * int(measure.logs[n]) for n, count in sizes)
        return least - 64 * scorer.weight  # The logarithms are rounded.

    def score(self, cost: int) -> float:
        return max(0.0, self._entropy - cost / self.measure.bit / self.scorer.weight)

    def breaking_size(self, size: int, budget: int) -> int:
        return 0

    @cached_property
    def _entropy(self) -> float:
        weights, weight = self.scorer.weights, self.scorer.weight
        return math.log2(weight) - float(weights @ np.log2(weights)) / weight


class Casual(Metric):
    """The weight lost on average by a player who goes on with any answer that fits."""

    name, kind, is_quick, is_screened = "casual", partners.UNMEASURED, False, False

    def __init__(self, scorer: Scorer) -> None:
        super().__init__(scorer)
        self.player, self.limit = CasualPlayer(scorer), scorer.engine.game.max_guesses

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int | None:
        matrix, turns = self.scorer.matrix, self.limit - len(line)
        return self.player.loss(matrix.answers, matrix.numbers(line), turns, budget)

    def least_cost(self, repeats: int, own: Own) -> int:
        # With one turn, a group of n loses n - 1 of its words.
        lost = {0: self.scorer.weight - sum(own), 1: repeats}.get(self.limit - len(own), 0)
        return max(0, lost) * self.player.scale

    def score(self, cost: int) -> float:
        return cost * self.scorer.divisor / self.player.scale

    def breaking_size(self, size: int, budget: int) -> int:
        # If some order of guesses loses these answers, the player can pick the same guesses in any
        # larger group that holds them.
        return self.limit - size + 1 if budget == 1 and size < self.limit else 0

    def breaks_budget(self, words: Array) -> bool:
        return self.player.loss(words, words[:0], len(words) - 1, 1) is None

    def sift(self, sieve: Sieve, prefix: Array, lanes: Array) -> int:
        player = self.player.prepare(len(prefix) + 1, self.limit - len(prefix) - 1)
        count, s = super().sift(sieve, prefix, lanes), self.scorer.engine.workspaces.get()
        count = keep_winners(s, sieve, player, len(prefix), count)
        check_running()
        return count


class Lost(Metric):
    """The exact search's cost: the weight lost with the best play, any points, and the total."""

    name, kind = "lost", partners.WEIGHED_REPEATS
    is_quick, is_sifted, is_screened = False, False, False

    def __init__(self, scorer: Scorer) -> None:
        super().__init__(scorer)
        self._costs, limit = scorer.engine.costs, scorer.engine.game.max_guesses
        self._fines: list[int] = self._costs.fines()[limit::-1].tolist()
        """[n]: what a weight of 1 pays if turn n + 1 does not win it, besides its next guess."""

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int | None:
        engine, guesses = self.scorer.engine, self.scorer.matrix.numbers(line).tolist()
        # The losses alone are far quicker to settle. With a limit of four, most first words lose.
        if budget > self._costs.loss or (len(line), engine.root.limit) == (1, _TIGHT_LIMIT):
            most = self._costs.losses_within(budget)
            if (
                cost := engine.cost(engine.root, most, after=guesses, goal=LEAST_WEIGHT_LOST)
            ) is None:
                return None
            budget = min(budget, cost + self._costs.loss)
        elif self._misses_too_much(line, budget):
            return None
        return engine.cost(engine.root, budget, after=guesses)

    def _misses_too_much(self, line: list[str], budget: int) -> bool:
        """Whether the next points to fall break the budget, if that is too far ahead for merits.

        The words that miss them are those that the play would lose if the game ended on that turn.
        So no play misses less than a search for losses finds with that limit.
        """
        scorer, engine = self.scorer, self.scorer.engine
        later = enumerate(self._fines[: engine.root.limit - 1], 1)
        turn, fine = next(((n, fine) for n, fine in later if fine and n > len(line)), (0, 0))
        if turn < len(line) + _FAR_AHEAD:
            return False
        too_many = -((self.least_cost(0, scorer.own_weights(line)) - budget) // fine)
        if not 0 < too_many <= engine.game.weight:
            return False
        shorter, guesses = engine.root._replace(limit=turn), scorer.matrix.numbers(line).tolist()
        most = self._costs.cost(too_many)
        return engine.cost(shorter, most, after=guesses, goal=LEAST_WEIGHT_LOST) is None

    def least_cost(self, repeats: int, own: Own) -> int:
        # Each word of the opener wins only itself, so at best the heaviest goes first. The next
        # guess wins one answer of each group, and leaves the repeats.
        least = left = self.scorer.weight
        for fine, weight in zip(self._fines, reversed(own), strict=False):
            left = max(0, left - weight)
            least += (1 + fine) * left
        return (least + (1 + self._fines[len(own)]) * repeats) * self.scorer.divisor

    def score(self, cost: int) -> float:
        return self._costs.outcome(cost).lost

    def scores(self, cost: int | None) -> Scores:
        if cost is None:
            return {"average": None}
        lost, total = self._costs.outcome(cost)
        scores: Scores = {"average": None if lost else total, "lost": lost, "total": total}
        if points := self._costs.points:
            scores["points"] = points[0] * self.scorer.engine.game.weight - self._costs.missed(cost)
        return scores


class Average(Lost):
    """The total number of guesses with the best play. An opener that loses an answer has none."""

    name, is_screened = "average", True

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int | None:
        return super().cost(line, min(budget, self._costs.loss))

    def least_cost(self, repeats: int, own: Own) -> int:
        least = super().least_cost(repeats, own)
        return least if least < self._costs.loss else NO_BUDGET

    def score(self, cost: int) -> float:
        return self._costs.outcome(cost).total


METRICS: dict[str, type[Metric]] = {
    metric.name: metric
    for metric in (Coverage, Entropy, Groups, Largest, Expected, Casual, Average, Lost)
}


def _even_sizes(words: int, groups: int) -> list[tuple[int, int]]:
    """Sizes and their counts. A convex sum over the groups is least when they are this even."""
    small, larger = divmod(words, groups)
    return [(small + 1, larger), (small, groups - larger)]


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
