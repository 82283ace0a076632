"""Ruling out openers by *traps*: sets of words that cannot all be told apart in the turns left.

An opener that leaves a trap in one group loses. The screen works for any set that every good opener
has to split, so screens.py also fills it with groups that are too large for a metric's budget.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

import numpy as np

from wordle_compiler.native.arrays import Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.kernels.look_alikes import PANEL
from wordle_compiler.openers.kernels.traps import Traps, fewest_whole, next_suspects
from wordle_compiler.search.matrix import Matrix
from wordle_compiler.search.threads import PerThread


class TrapScreen:
    """Rules out the openers that leave a trap whole. Threads may share it, and add to it."""

    def __init__(self, matrix: Matrix, pool: Array) -> None:
        self._matrix, self._pool, self._lock = matrix, pool, threading.Lock()
        self.traps: list[Array] = []
        """In the order in which they came."""
        self._hardness: dict[bytes, int] = {}  # How many of the pool's words leave it whole.
        self._lay_out()
        self._own = PerThread(self._new_traps)

    def add(self, traps: Iterable[Array]) -> None:
        with self._lock:
            known = len(self.traps)
            for trap in traps:
                if (name := trap.tobytes()) not in self._hardness:
                    self._hardness[name] = int(self._leaving_whole(trap)[self._pool].sum())
                    self.traps.append(trap)
            if len(self.traps) > len(self._splitters):
                self._lay_out()
            else:
                self._enter(self.traps[known:], known)

    def left_whole(self, words: Array) -> int:
        """How many traps none of these words splits."""
        return int(np.bitwise_count(self._left(words)[1].view(np.uint64)).sum())

    def suspects(self, head: Array, start: int, stop: int) -> Iterator[tuple[int, Array]]:
        """As `Screens.suspects`."""
        while True:
            traps, left = self._left(head)
            if (second := next_suspects(traps, left, start, stop)) == stop:
                return
            yield second, traps.suspects.view("<i8")
            start = second + 1

    def best_partners(self, prefix: Array, lanes: Array) -> tuple[int, Array]:
        """The fewest traps that a last word of these lanes leaves whole, and the lanes that do."""
        best = np.zeros_like(lanes)
        return fewest_whole(*self._left(prefix), lanes, best), best

    def _left(self, words: Array) -> tuple[Traps, Array]:
        """This thread's view of the traps, and a bit for each one that the words leave whole."""
        with self._lock:
            traps = self._own.get()
            if traps.left_by is not self._left_by:
                traps.left_by, traps.splitters = self._left_by, self._splitters
            rows = self._left_by[np.append(words, -1), : -(-len(self.traps) // LANES)]
        return traps, np.bitwise_and.reduce(rows)

    def _lay_out(self) -> None:
        """Make room for twice as many traps, and put the hardest first."""
        blocks = 1 + 2 * len(self.traps) // LANES
        # The last row stands for no word at all, which leaves every trap whole.
        self._left_by = zeros((len(self._matrix.words) + 1, blocks), np.int64)
        panels = -(-len(self._pool) // PANEL)
        self._splitters = zeros((blocks * LANES, panels * PANEL // 8), np.uint8, dense=True)
        self._enter(sorted(self.traps, key=lambda trap: -self._hardness[trap.tobytes()]), 0)

    def _enter(self, traps: list[Array], first: int) -> None:
        for block, numbered in groupby(enumerate(traps, first), lambda each: each[0] // LANES):
            bits = np.zeros(len(self._left_by), np.int64)
            for number, trap in numbered:
                whole = self._leaving_whole(trap)
                splitters = np.packbits(~whole[self._pool], bitorder="little")
                self._splitters[number, : len(splitters)] = splitters
                bits |= np.append(whole, True).astype(np.int64) << number % LANES
            self._left_by[:, block] |= bits

    def _leaving_whole(self, trap: Array) -> Array:
        """[word]: it gets the same colours from all the trap's words."""
        matrix = self._matrix
        rows = matrix.cells[matrix.row_of[trap], : len(matrix.words)]
        return np.asarray((rows == rows[0]).all(axis=0))

    def _new_traps(self) -> Traps:
        suspects = zeros(self._splitters.shape[1:], np.uint8, dense=True)
        arrays = {"left_by": self._left_by, "splitters": self._splitters, "suspects": suspects}
        return Traps(None, pool=self._pool, **arrays)


def hardest_part(matrix: Matrix, words: Array, is_trap: Callable[[Array], bool]) -> Array:
    """A part of the trap that is a trap too, and that as few guesses as may be can split.

    A guess splits a set just if it has a feature on which the set's words differ. So each such
    feature is tried in turn, the commonest first: the words in its minority are dropped, if the
    rest is still a trap.
    """
    features, columns = np.unique(matrix.lexicon.features[words], return_inverse=True)
    has = np.zeros((len(words), len(features)), bool)
    np.put_along_axis(has, columns.reshape(len(words), -1), True, axis=1)
    holders = np.bitwise_count(matrix.holders[features].view(np.uint64)).sum(axis=1)
    is_kept = np.ones(len(words), bool)
    for holds in has.T[np.argsort(holders, kind="stable")[::-1]]:
        size, count = np.count_nonzero(is_kept), np.count_nonzero(holds & is_kept)
        majority = is_kept & (holds == (2 * count > size))
        if 0 < count < size and is_trap(words[majority]):
            is_kept = majority
    return words[is_kept]
