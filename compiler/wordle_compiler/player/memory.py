"""The one memory of solved positions, which lasts between runs.

A position's play depends only on its words, their weights, the rules and the goal. From one day to
the next nearly all of these stay the same, so a new day costs only the positions that changed.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from solver_runtime.colours import Row
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.system.cache import POSITIONS
from wordle_compiler.system.effort import Effort


class Memory:
    """For one game and one kind of result. Each result is a dict with the key `proven`.

    A result that is not proven is what the default time gave. A time limit asks for a new search.
    """

    def __init__(self, game: Game, kind: str, effort: Effort) -> None:
        words = [fingerprint(game.guesses), fingerprint(game.left_out)]
        tiles = [sorted(game.alphabet.same.items()), game.alphabet.jamo]
        self._terms = [kind, words, tiles, game.mode, game.max_guesses]
        self._mode, self._takes_any = game.mode, effort.time_limit is None

    def key(self, rows: Sequence[Row], weights: Mapping[str, int], *goal: object) -> list[object]:
        """In normal mode the rows matter only by their number."""
        return [self._terms, len(rows) if self._mode == "normal" else rows, weights, goal]

    def get(self, key: list[object]) -> dict[str, Any] | None:
        result: dict[str, Any] | None = POSITIONS.get_json(key)
        return result if result and (result["proven"] or self._takes_any) else None

    def put(self, key: list[object], result: dict[str, Any]) -> None:
        if result["proven"] or self._takes_any:
            POSITIONS.put_json(key, result)
