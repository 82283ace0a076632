"""First passes over the last two words, which leave very few openers to be costed in full."""

import random
import threading
from collections import Counter
from collections.abc import Iterator

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.kernels.look_alikes import (
    LINKS,
    PANEL,
    PANEL_BLOCKS,
    SUBSETS,
    TERMS_A_ROUND,
    Screen,
    compare_ends,
    find_links,
    find_suspects,
    list_terms,
)
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import Metric, Own
from wordle_compiler.openers.scorer import group_rows
from wordle_compiler.openers.traps import TrapScreen
from wordle_compiler.openers.units import Unit
from wordle_compiler.search.threads import PerThread, check_running

_LARGEST_SET = 8
_MOST_SETS = 16_384
_SAMPLED_OPENERS = 3000


class Screens:
    """Chooses the screen for a unit. `cells` has a row for each answer and the pool's columns."""

    def __init__(self, metric: Metric, size: int, pool: Array, cells: Array) -> None:
        self._metric, self._size, self._pool, self._cells = metric, size, pool, cells
        self._link_screens, self._lock = PerThread(lambda: LinkScreen(cells)), threading.Lock()
        self._trap_screens: dict[int, TrapScreen] = {}

    def suspects(
        self, head: Array, unit: Unit, own: Own, leaders: Leaders
    ) -> Iterator[tuple[int, Array | None]]:
        """The unit's columns that are not ruled out after the words of `head`.

        Each comes with lanes that hold all its later partners, or None if those are not known.
        """
        metric, size = self._metric, self._metric.breaking_size(self._size, leaders.budget)
        if metric.learned:
            yield from metric.learned.suspects(head, unit.start, unit.stop)
        elif unit.head and 1 < size <= _LARGEST_SET:
            yield from self._screen_of_size(size).suspects(head, unit.start, unit.stop)
        elif unit.head and metric.most_repeats(own, leaders.budget) < metric.scorer.answers - 1:
            screen = self._link_screens.get()
            screen.link(metric.scorer.matrix.cells[:, head], unit.start // PANEL)
            for panel in range(unit.start // PANEL, -(-unit.stop // PANEL)):
                # The screen counts repeats, and none weighs less than 1.
                most = max(0, metric.most_repeats(own, leaders.budget))
                for second, lanes in screen.suspects(panel, most):
                    if unit.start <= second < unit.stop:
                        yield second, lanes
        else:
            yield from ((second, None) for second in range(unit.start, unit.stop))

    def _screen_of_size(self, size: int) -> TrapScreen:
        with self._lock:
            if size not in self._trap_screens:
                screen = TrapScreen(self._metric.scorer.matrix, self._pool)
                screen.add(self._common_groups(size))
                self._trap_screens[size] = screen
            return self._trap_screens[size]

    def _common_groups(self, size: int) -> Iterator[Array]:
        """The groups of this size that random openers leave most, if they break the budget."""
        matrix, dice = self._metric.scorer.matrix, random.Random(0)
        pool, seen = self._pool.tolist(), Counter[tuple[int, ...]]()
        for _ in range(min(_SAMPLED_OPENERS, len(pool))):
            check_running()
            opener = dice.choices(pool[: 1 + len(pool) // 3], k=self._size)
            rows, starts, sizes = group_rows(matrix.cells[:, opener])
            seen.update(map(tuple, rows[starts[sizes == size, None] + np.arange(size)].tolist()))
        found = (matrix.answers[list(rows)] for rows, _ in seen.most_common(_MOST_SETS))
        return filter(self._metric.breaks_budget, found)


class LinkScreen:
    """One thread's screen by repeats, which leaves about one triple in ten million."""

    def __init__(self, cells: Array) -> None:
        answers, blocks = len(cells), cells.shape[1] // LANES
        panels = -(-blocks // PANEL_BLOCKS)
        unsplit = zeros((panels, answers, SUBSETS, PANEL_BLOCKS), np.int64, dense=True)
        suspects = np.zeros((PANEL, panels * PANEL_BLOCKS), np.int64)
        self._screen = Screen(
            {CELL: cells.dtype.name, "answers": answers, "terms": answers + TERMS_A_ROUND},
            cells=cells,
            unsplit=unsplit,
            panels=unsplit.view(np.uint8).reshape(panels, -1),
            planes=zeros((64, LANES), np.uint8, dense=True),
            suspects=suspects,
            suspect_bytes=suspects.view(np.uint8),
        )

    def link(self, colours: Array, from_panel: int) -> None:
        """Prepare for the openers that begin with some fixed words. These are their colours."""
        screen = self._screen
        links, likeness = np.zeros((2, len(colours), LINKS), np.int64)
        rows, starts, sizes = group_rows(colours)
        for start, size in zip(starts[sizes > 1], sizes[sizes > 1], strict=True):
            find_links(screen.cells, rows[start : start + size], links, likeness)
        links = np.where(likeness > 0, links, links[:, :1])
        # The likeliest repeats go first, so that most counts can stop early.
        linked = np.argsort(-likeness[:, 0], kind="stable")[: np.count_nonzero(likeness[:, 0])]
        screen.linked[: len(linked)] = np.column_stack([linked, links[linked]])
        screen.linked_count = len(linked)
        compare_ends(screen, from_panel)

    def suspects(self, panel: int, most_repeats: int) -> Iterator[tuple[int, Array]]:
        """Second words of the panel, each with the lanes of third words that are not ruled out.

        The lanes of earlier panels mean nothing.
        """
        screen = self._screen
        list_terms(screen, panel)
        for later in range(panel, len(screen.panels)):
            check_running()
            find_suspects(screen, later, most_repeats)
        for at in np.flatnonzero(screen.suspects[:, panel * PANEL_BLOCKS :].any(axis=1)).tolist():
            yield panel * PANEL + at, screen.suspects[at]
