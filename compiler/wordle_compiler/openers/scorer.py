"""What the metrics of one game share: its weights, and the order in which to play an opener."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from solver_runtime.alphabet import tiles_of
from wordle_compiler.native.arrays import Array
from wordle_compiler.search.engine import Engine
from wordle_compiler.system.errors import InputError


def letters_of(words: Iterable[str]) -> str:
    """All their tiles."""
    return "".join(map(tiles_of, words))


class Scorer:
    """Weights here are divided by the matrix's `divisor`, as they are in kernels."""

    def __init__(
        self,
        engine: Engine,
        frequencies: str = "guesses",
        is_safe: bool = False,
        first: Sequence[str] = (),
    ) -> None:
        if frequencies not in ("guesses", "answers"):
            raise InputError(f"`frequencies` must be guesses or answers, not {frequencies!r}")
        self.engine, self.matrix, self.answers = engine, engine.matrix, len(engine.game.answers)
        self.frequency = Counter(letters_of(getattr(engine.game, frequencies)))
        self._first = {word: turn - len(first) for turn, word in enumerate(first)}
        self.divisor = engine.matrix.divisor
        self.weight_of = {word: n // self.divisor for word, n in engine.game.weight_of.items()}
        self.weights = np.array(list(self.weight_of.values()))
        self.weight, self.heaviest = int(self.weights.sum()), int(self.weights.max())
        self.is_weighted, self.is_safe = self.heaviest > 1, is_safe

    def playing_order(self, words: Iterable[str]) -> list[str]:
        """The `first` words, then those that can win, likeliest first, then by what they tell."""
        first, weight, number = self._first.get, self.weight_of.get, self.matrix.number
        return sorted(words, key=lambda word: (first(word, 0), -weight(word, 0), number[word]))

    def own_weights(self, words: Iterable[str], unknown: int = 0) -> tuple[int, ...]:
        """The weights of an opener's words, rising. Each `unknown` word counts as the heaviest."""
        known = sorted([self.weight_of.get(word, 0) for word in words])
        return (*known, *[self.heaviest] * unknown)


def group_rows(colours: Array) -> tuple[Array, Array, Array]:
    """The rows in the order of their groups, where each group starts, and its size."""
    rows = np.lexsort(colours.T)
    starts = np.flatnonzero(np.append(True, np.diff(colours[rows], axis=0).any(axis=1)))
    return rows, starts, np.diff(starts, append=len(rows))
