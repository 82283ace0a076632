"""The best openers so far."""

import heapq
import threading
from collections.abc import Iterable

Opener = tuple[str, ...]
Standing = tuple[int, Opener]
"""A cost, of which lower is better, and the opener's words in alphabetical order."""


class Leaders:
    """Keeps the `top` cheapest openers and all that tie with them. Threads may share it."""

    def __init__(self, top: int, budget: int) -> None:
        self.budget = budget
        """An opener is kept if it costs less. It only falls."""
        self.proven = False
        """Set once every opener has been offered or ruled out."""
        self._top = top
        self._costs: dict[Opener, int] = {}
        self._places: list[int] = []  # The `top` lowest costs, negated, as a heap.
        self._lock = threading.Lock()

    def offer(self, cost: int, words: Iterable[str]) -> None:
        opener = tuple(sorted(words))
        with self._lock:
            if cost >= self.budget or opener in self._costs:
                return
            self._costs[opener] = cost
            heapq.heappush(self._places, -cost)
            if len(self._places) > self._top:
                heapq.heappop(self._places)
            if len(self._places) == self._top:
                self.budget = 1 - self._places[0]

    def standings(self) -> list[Standing]:
        """Cheapest first, and then alphabetical."""
        with self._lock:
            self._costs = {words: cost for words, cost in self._costs.items() if cost < self.budget}
            return sorted((cost, words) for words, cost in self._costs.items())
