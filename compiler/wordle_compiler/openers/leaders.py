"""What a search offers its openers to: the best so far, or a count of those that beat one."""

import heapq
import threading
from collections.abc import Iterable, Sequence

from solver_runtime.slurs import never_suggested
from wordle_compiler.native.arrays import Array
from wordle_compiler.search.costs import NO_BUDGET

MOST_TIES = 1_000_000
_LAST_IN_TIES = never_suggested()
Opener = tuple[str, ...]
Standing = tuple[int, Opener]
"""A cost, of which lower is better, and the opener's words in alphabetical order."""


def in_order(standing: Standing) -> tuple[int, bool, Opener]:
    """A key that sorts by cost. Ties go by the alphabet, with words never suggested last."""
    cost, words = standing
    return cost, not _LAST_IN_TIES.isdisjoint(words), words


class Leaders:
    """Keeps the `top` cheapest openers and those that tie with them. Threads may share it."""

    def __init__(self, top: int, budget: int) -> None:
        self.budget = budget
        """An opener is kept only if it costs less than this budget, which never rises."""
        self.proven = False
        """Set once every opener has been offered or ruled out."""
        self.searched = 0
        """How many have been."""
        self.best: Standing | None = None
        self.counted_ties = 0
        """Set by a search that counts the ties for first place and does not offer them all."""
        self._top, self._last_place = top, budget - 1
        self._crowded = NO_BUDGET  # So many openers have this cost that no more are looked for.
        self._costs: dict[Opener, int] = {}
        self._places: list[int] = []  # The `top` lowest costs, negated, as a heap.
        self._lock = threading.Lock()

    def offer(self, cost: int, words: Iterable[str]) -> None:
        opener = tuple(sorted(words))
        with self._lock:
            if cost >= self.budget or opener in self._costs:
                return
            self._costs[opener] = cost
            self.best = min(self.best or (cost, opener), (cost, opener), key=in_order)
            heapq.heappush(self._places, -cost)
            if len(self._places) > self._top:
                heapq.heappop(self._places)
            if len(self._places) == self._top:
                self._last_place = -self._places[0]
            if len(self._costs) > MOST_TIES and len(self._trim()) > MOST_TIES:
                self._crowded = self._last_place
            self.budget = min(self._last_place + 1, self._crowded)

    def offer_partners(self, prefix: Sequence[str], passed: Array, words: Sequence[str]) -> None:
        """Offer the prefix with each last word. `passed` has their costs, rising, and columns."""
        for cost, column in passed.tolist():
            if cost >= self.budget:
                break
            self.offer(cost, (*prefix, words[column]))

    def standings(self) -> list[Standing]:
        """The openers that are kept, best first."""
        with self._lock:
            return sorted(((cost, words) for words, cost in self._trim().items()), key=in_order)

    @property
    def has_all_ties(self) -> bool:
        """Whether every opener that ties for first place was kept."""
        return self.best is None or self.best[0] < self._crowded

    def _trim(self) -> dict[Opener, int]:
        self._costs = {words: n for words, n in self._costs.items() if n <= self._last_place}
        return self._costs


class Betters(Leaders):
    """Counts the openers that cost less than this one, and keeps none. Each may come only once."""

    def __init__(self, cost: int, opener: Iterable[str]) -> None:
        super().__init__(1, cost)
        self.count, self._own = 0, sorted(opener)

    def offer(self, cost: int, words: Iterable[str]) -> None:
        with self._lock:
            self.count += cost < self.budget and sorted(words) != self._own

    def offer_partners(self, prefix: Sequence[str], passed: Array, words: Sequence[str]) -> None:
        with self._lock:
            self.count += len(passed)
