"""Filling the matrix on all threads."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.kernels.cells import Painter, paint, renumber, reorder
from wordle_compiler.system.effort import Effort

_CELLS_A_TASK = 1 << 22


class Filler:
    """Works on the cells in short tasks, until it is done or has to stop."""

    def __init__(self, cells: Array, effort: Effort, deadline: float) -> None:
        self._cells, self._effort, self._deadline = cells, effort, deadline
        self._steps_done = 0.0
        self.is_whole = True

    def describe(self) -> str:
        return f"working out the colours, {self._steps_done / 3:.0%}"

    def paint(self, words: Array, new_painter: Callable[[], Painter]) -> None:
        own = threading.local()

        def paint_rows(rows: slice) -> None:
            own.painter = getattr(own, "painter", None) or new_painter()
            paint(own.painter, words[rows], self._cells[rows])

        self._share_out(paint_rows, len(words))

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
            if time.monotonic() >= self._deadline or self._effort.interrupted:
                self.is_whole = False
            if self.is_whole:
                task(slice(start, start + step))
                self._steps_done += min(step, count - start) / count

        if step >= count:
            run(0)
            return
        with ThreadPoolExecutor(self._effort.threads) as pool:
            list(pool.map(run, range(0, count, step)))
