"""Filling the matrix on all threads."""

from collections.abc import Callable

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.kernels.cells import Painter, paint, renumber, reorder
from wordle_compiler.search.threads import PerThread, StoppedError, Threads

_CELLS_A_TASK = 1 << 22


class Filler:
    """Works on the cells in short tasks, until it is done or has to stop."""

    def __init__(self, cells: Array, threads: Threads) -> None:
        self._cells, self._threads = cells, threads
        self._steps_done = 0.0
        self.is_whole = True

    def describe(self) -> str:
        return f"working out the colours, {self._steps_done / 3:.0%}"

    def paint(self, words: Array, new_painter: Callable[[], Painter]) -> None:
        painters = PerThread(new_painter)
        self._share_out(lambda at: paint(painters.get(), words[at], self._cells[at]), len(words))

    def renumber(self, values: int, groups: Array) -> None:
        """Number each column's values densely, and put in `groups` how many it has."""
        cells, stride = self._cells.reshape(-1), self._cells.shape[1]

        def renumber_blocks(blocks: slice) -> None:
            first, renames = blocks.start * LANES, np.zeros(LANES * values, cells.dtype)
            renumber(cells[first:], stride, renames, groups[first : blocks.stop * LANES])

        self._share_out(renumber_blocks, len(groups) // LANES)

    def reorder(self, order: Array) -> None:
        cells = self._cells
        self._share_out(
            lambda rows: reorder(cells[rows], np.empty_like(cells[0]), order), len(cells)
        )

    def _share_out(self, task: Callable[[slice], None], count: int) -> None:
        step = max(1, count * _CELLS_A_TASK // self._cells.size)

        def run(start: int) -> None:
            task(slice(start, start + step))
            self._steps_done += min(step, count - start) / count

        if step >= count:  # A small matrix is quicker to fill than a thread is to start.
            return run(0)
        try:
            return self._threads.run(run, list(range(0, count, step)) * self.is_whole)
        except StoppedError:
            self.is_whole = False
