"""Filling the matrix on all threads."""

from collections.abc import Callable

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.kernels.cells import (
    LONGEST_PAINTED,
    Painter,
    paint,
    paint_long,
    renumber,
    reorder,
)
from wordle_compiler.search.threads import PerThread, StoppedError, Threads

_CELLS_A_TASK = 1 << 22


class Filler:
    """Works on the cells in short tasks, until it is done or has to stop."""

    def __init__(self, cells: Array, length: int, threads: Threads) -> None:
        self._cells, self._length, self._threads = cells, length, threads
        self._steps_done = float(length > LONGEST_PAINTED)  # Those take one step less.
        self.is_whole = True

    def describe(self) -> str:
        return f"working out the colours, {self._steps_done / 3:.0%}"

    def fill(self, words: Array, new_painter: Callable[[], Painter], groups: Array) -> None:
        """Give each word its row, and put in `groups` how many different cells each column has."""
        cells, painters = self._cells, PerThread(new_painter)

        def paint_rows(rows: slice) -> None:
            paint(painters.get(), words[rows], cells[rows])

        def renumber_blocks(blocks: slice) -> None:
            first = blocks.start * LANES
            counts = groups[first : blocks.stop * LANES]
            if self._length > LONGEST_PAINTED:
                paint_long(painters.get(), words, cells, blocks.start, counts)
            else:
                renames = np.zeros(LANES * 3**self._length, cells.dtype)
                renumber(cells.reshape(-1)[first:], cells.shape[1], renames, counts)

        if self._length <= LONGEST_PAINTED:
            self._share_out(paint_rows, len(words))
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
