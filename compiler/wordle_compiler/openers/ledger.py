"""Which units of an opener search are done."""

import os
import threading
from typing import Any

from solver_runtime.terminal import warn
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import fingerprint
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.openers.units import units
from wordle_compiler.search.checkpoint import Checkpoint

_BY_UNITS, _BY_WORDS = 1, 3
"""The versions of the file. They differ in what is numbered."""


class Ledger:
    """The numbers of the units that are done or, in a search by batches, of the columns.

    With a path, it starts from that file and keeps it up to date.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None, searcher: Searcher, leaders: Leaders
    ) -> None:
        self._searcher, self._leaders, self._lock = searcher, leaders, threading.Lock()
        game, query, self._traps = searcher.scorer.engine.game, searcher.query, list[str]()
        options = {  # With the game, these decide the units and the result.
            "size": query.size,
            "metric": query.metric,
            "top": query.top,
            "pool": fingerprint(query.choices(game)),
            "include": sorted(query.include),
            **({"always_wins": True} if query.always_wins else {}),
            **({"cover": "safe"} if query.is_safe else {}),
        }
        version = _BY_WORDS if query.is_by_batches else _BY_UNITS
        self._file = Checkpoint(path, version, Problem(game, points=query.points), options)
        state = self._file.resumed
        # The order of the included words changes a total. A file without one had another order.
        matters = query.include and not searcher.metric.is_sifted
        self._order = {"order": list(query.include)} if matters else {}
        if state and matters and state.get("order") != list(query.include):
            warn(f"{path} played the included words in another order, so its totals are redone")
            state = {"traps": state.get("traps", ())}
        # All units below a number are done, and some above.
        self._below: int = state.get("done_below", 0)
        self._above = set[int](state.get("done", ()))
        if state.get("version", version) != version:  # Earlier releases did these by units too.
            done = (u for u in units(len(query.choices(game)), 1) if self.is_done(u.number))
            self._below, self._above = 0, {n for u in done for n in range(u.start, u.stop)}
        for cost, words in state.get("leaders", ()):
            leaders.offer(cost, words)
        searcher.add_traps(state.get("traps", ()))

    @property
    def started(self) -> bool:
        return bool(self._below or self._above)

    def is_done(self, number: int) -> bool:
        with self._lock:
            return number < self._below or number in self._above

    def mark_done(self, number: int) -> None:
        """Note that the openers with this number have all been offered to the leaders."""
        with self._lock:
            self._above.add(number)
            while self._below in self._above:
                self._above.remove(self._below)
                self._below += 1
        self._file.save_now_and_then(self._state)

    def save(self) -> None:
        self._file.save(self._state)

    def _state(self) -> dict[str, Any]:
        with self._lock:
            done = {"done_below": self._below, "done": sorted(self._above)}
            self._traps += self._searcher.traps(len(self._traps))
            traps = {"traps": self._traps[:]} if self._traps else {}
            return done | {"leaders": self._leaders.standings()} | traps | self._order
