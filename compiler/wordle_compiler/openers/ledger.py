"""Which units of an opener search are done."""

import os
import threading
from typing import Any

from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.query import Query
from wordle_compiler.search.checkpoint import Checkpoint

_VERSION = 1


class Ledger:
    """The units that are done. With a path, it starts from that file and keeps it up to date."""

    def __init__(
        self, path: str | os.PathLike[str] | None, game: Game, query: Query, leaders: Leaders
    ) -> None:
        self._leaders, self._lock = leaders, threading.Lock()
        options = {  # With the game, these decide the units and the result.
            "size": query.size,
            "metric": query.metric,
            "top": query.top,
            "pool": fingerprint(query.choices(game)),
            "include": sorted(query.include),
            **({"always_wins": True} if query.always_wins else {}),
        }
        self.file = Checkpoint(path, _VERSION, Problem(game), options, self._state)
        state = self.file.resumed
        # All units below a number are done, and some above.
        self._below: int = state.get("done_below", 0)
        self._above = set[int](state.get("done", ()))
        for cost, words in state.get("leaders", ()):
            leaders.offer(cost, words)

    @property
    def started(self) -> bool:
        return bool(self._below or self._above)

    def is_done(self, unit: int) -> bool:
        with self._lock:
            return unit < self._below or unit in self._above

    def mark_done(self, unit: int) -> None:
        """Note a unit whose openers have all been offered to the leaders."""
        with self._lock:
            self._above.add(unit)
            while self._below in self._above:
                self._above.remove(self._below)
                self._below += 1
        self.file.save_now_and_then()

    def _state(self) -> dict[str, Any]:
        with self._lock:
            done = {"done_below": self._below, "done": sorted(self._above)}
            return done | {"leaders": self._leaders.standings()}
