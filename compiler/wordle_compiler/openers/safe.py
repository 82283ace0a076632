"""The metrics of `--cover safe`, under which an opener has to win every allowed word.

An opener's cost on the answers alone is a lower bound on its cost here, so the bounds of `Average`
hold. Each opener that turns out to lose teaches a trap, which rules out many others.
"""

from functools import partial

from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.kernels.partners import WEIGHED_REPEATS, Sieve
from wordle_compiler.openers.metrics import METRICS, Average, Lost, Metric, Own, Scores
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.openers.traps import TrapScreen, hardest_part
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.every_word import EveryWord
from wordle_compiler.system import shares


class _OfEveryWord(Metric):
    def __init__(self, scorer: Scorer) -> None:
        super().__init__(scorer)
        self._every_word = EveryWord(scorer.engine)

    def _numbers(self, line: list[str]) -> list[int]:
        return [self.scorer.matrix.number[word] for word in line]


class WordsLost(_OfEveryWord):
    """The fewest allowed words that any play loses."""

    name, is_quick = "words_lost", False

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int:
        return self._every_word.fewest_lost(self._numbers(line))


class SafeLost(_OfEveryWord, Lost):
    """The weight of the answers that the `safe` tree loses, and then their total."""

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int | None:
        plain = super().cost(line, budget)
        return plain and plain + self._every_word.extra_guesses(self._numbers(line))

    def scores(self, cost: int | None) -> Scores:
        return {name: score for name, score in super().scores(cost).items() if name != "average"}


class SafeAverage(_OfEveryWord, Average):
    """The total of the `safe` tree. An opener that loses any allowed word has none."""

    def begin_search(self, pool: Array) -> Metric:
        if self.scorer.matrix.mode != "normal":  # Whether a set is lost depends on its clues.
            return self
        self.learned = TrapScreen(self._every_word.matrix, pool)
        return TrapsLeft(self.scorer, self.learned)

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int | None:
        if self.learned and self.learned.left_whole(self.scorer.matrix.numbers(line)):
            return None
        winning = self._costs.loss
        is_tight = budget < winning  # If not, the answers alone seldom rule an opener out.
        if not is_tight and self.learn_from(line):
            return None
        if (plain := super().cost(line, budget)) is None or (is_tight and self.learn_from(line)):
            return None
        extra = self._every_word.extra_to_win_all(
            self._numbers(line), budget - plain if is_tight else NO_BUDGET
        )
        return None if extra is None else plain + extra

    def scores(self, cost: int | None) -> Scores:
        return super().scores(cost) | ({} if cost is None else {WordsLost.name: 0})

    def learn_from(self, line: list[str]) -> bool:
        every_word, turns = self._every_word, self.scorer.engine.game.max_guesses - len(line)
        # With no turn left, even one word alone is a trap. No guess splits it, so none is kept.
        if self.learned is None or turns == 0:
            return False
        words = every_word.lost_group(self._numbers(line), shares.WORK_FOR_A_LOST_GROUP)
        if words is None:
            return False
        every_word.narrow_to(words)
        must_lose = partial(every_word.must_lose, turns=turns, work=shares.WORK_FOR_A_PART_OF_IT)
        self.learned.add([hardest_part(every_word.matrix, words, must_lose)])
        return True


class TrapsLeft(Metric):
    """How many learned traps an opener leaves whole, and then its repeats. It steers a climb."""

    kind = WEIGHED_REPEATS

    def __init__(self, scorer: Scorer, screen: TrapScreen) -> None:
        super().__init__(scorer)
        self._screen = screen

    def cost(self, line: list[str], budget: int = NO_BUDGET) -> int:
        whole = self._screen.left_whole(self.scorer.matrix.numbers(line))
        return whole * self.scorer.weight + self.measured(line)

    def least_cost(self, repeats: int, own: Own) -> int:
        return 0

    def sift(self, sieve: Sieve, prefix: Array, lanes: Array) -> int:
        """It ignores the budget, since that may date from when fewer traps were known."""
        whole, lanes = self._screen.best_partners(prefix, lanes)
        sieve.most_repeats, sieve.budget = self.scorer.weight, NO_BUDGET
        count = super().sift(sieve, prefix, lanes)
        sieve.passed[:count, 0] += whole * self.scorer.weight
        return count


def metrics_of(scorer: Scorer) -> dict[str, type[Metric]]:
    """The metrics under the scorer's cover, in the order in which to work them out."""
    if not scorer.is_safe:
        return METRICS
    unchanged = {name: kind for name, kind in METRICS.items() if not issubclass(kind, Lost)}
    return unchanged | {kind.name: kind for kind in (SafeAverage, WordsLost, SafeLost)}
