"""The one memory of solved positions, which lasts between runs.

A position's play depends only on its words, their weights, the rules and the goal. From one day to
the next nearly all of these stay the same, so a new day costs only the positions that changed.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from solver_runtime.alphabet import Alphabet
from solver_runtime.colours import Row
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.system.cache import POSITIONS
from wordle_compiler.system.effort import Effort

_NOTHING: dict[str, Any] = {"results": [], "proven": False, "until": ""}


class Finding(NamedTuple):
    """What one search of a position gave."""

    result: Any
    rank: Sequence[int]
    """Lower is better."""
    proven: bool
    is_rushed: bool
    """The clock stopped it, so another search may do better."""


class Memory:
    """For one game and one kind of result.

    What the default time gave serves for the rest of that day, so that all commands agree. After
    that day a rushed search is made again, and the better result wins. A time limit asks for a new
    search at once, unless the result is proven.
    """

    def __init__(self, game: Game, kind: str, effort: Effort) -> None:
        words = _words_of(game.guesses, game.left_out, game.alphabet)
        self._terms = [kind, words, game.mode, game.max_guesses]
        self._mode, self._is_default = game.mode, effort.time_limit is None

    def key(self, rows: Sequence[Row], weights: Mapping[str, int], *goal: object) -> list[object]:
        """In normal mode the rows matter only by their number."""
        return [self._terms, len(rows) if self._mode == "normal" else rows, weights, goal]

    def get(self, key: list[object]) -> tuple[list[Any], bool]:
        """Each result that was once the best, the latest first, and whether a search is due."""
        kept = POSITIONS.get_json(key) or _NOTHING
        is_current = self._is_default and kept["until"] >= str(date.today())
        return kept["results"], not (kept["proven"] or is_current)

    def put(self, key: list[object], new: Finding) -> list[Any]:
        """Add what a search has found, and return all the results."""
        kept = POSITIONS.get_json(key) or dict(_NOTHING)
        if new.proven or not kept["results"] or list(new.rank) < kept["rank"]:
            kept.update(results=[new.result, *kept["results"]], rank=new.rank, proven=new.proven)
        if self._is_default:
            kept["until"] = str(date.today() if new.is_rushed else date.max)
        POSITIONS.put_json(key, kept)
        return list(kept["results"])


@lru_cache(2)
def _words_of(guesses: tuple[str, ...], left_out: tuple[str, ...], tiles: Alphabet) -> list[object]:
    return [fingerprint(guesses), fingerprint(left_out), sorted(tiles.same.items()), tiles.jamo]
