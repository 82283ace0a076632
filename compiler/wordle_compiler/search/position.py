"""Positions and their plays, as Python sees them."""

from typing import NamedTuple

import numpy as np

from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.native.arrays import Array
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.cells import path_lengths
from wordle_compiler.search.matrix import Matrix

History = tuple[tuple[int, int], ...]
"""Each guess played so far, with its colour code."""
Play = Array
"""[word of a position, turn]: the guess that is played then if that word is the answer.

A row starts with the game's first turn, and ends where it first holds its own word.
"""


class Position(NamedTuple):
    """The words that fit the colours so far. For the exact search, the heaviest come first."""

    words: Array
    history: History
    limit: int

    @property
    def turn(self) -> int:
        """How many guesses have been played."""
        return len(self.history)

    @property
    def turns(self) -> int:
        """How many are left."""
        return self.limit - self.turn if self.limit > self.turn else UNLIMITED

    def line(self, *guesses: int) -> Array:
        """The guesses played so far, and then these."""
        return np.array([*(guess for guess, _ in self.history), *guesses], np.uint32)

    def split(self, matrix: Matrix, guess: int) -> list["Position"]:
        """The positions that the guess can lead to, in the order of their colour codes."""
        words = self.words[self.words != guess]
        codes = matrix.codes(np.array([guess], np.uint32), words)
        order = codes.argsort(kind="stable")
        words, rising = words[order], codes[order].tolist()
        ends = {code: end for end, code in enumerate(rising, 1)}
        return [
            Position(words[start:end], (*self.history, (guess, code)), self.limit)
            for start, (code, end) in zip([0, *ends.values()], ends.items(), strict=False)
        ]

    def blank_play(self) -> Play:
        """A play that has only the guesses so far."""
        play = np.zeros((len(self.words), MAX_DEPTH), np.uint32)
        play[:, : self.turn] = self.line()
        return play


def depths_in(paths: Array, words: Array) -> Array:
    """How many guesses each of the words takes. `paths` has a play's row for every word."""
    depths = np.empty(len(words), np.int64)
    path_lengths(paths, words, depths)
    return depths
