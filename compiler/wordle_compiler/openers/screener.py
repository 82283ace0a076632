"""The first pass over triples, which leaves about one in ten million to be counted in full."""

from collections.abc import Iterator

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.kernels.screening import (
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
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import check_running


class Screener:
    """One thread's screen over the columns of `cells`, which has a row for each answer."""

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

    def link(self, first: int, from_panel: int) -> None:
        """Take up the triples whose first word is in the column `first`."""
        screen, colours = self._screen, self._screen.cells[:, first]
        links, likeness = np.zeros((2, len(colours), LINKS), np.int64)
        by_colours = colours.argsort(kind="stable")
        for group in np.split(by_colours, np.flatnonzero(np.diff(colours[by_colours])) + 1):
            find_links(screen.cells, group, links, likeness)
        links = np.where(likeness > 0, links, links[:, :1])
        # The likeliest repeats go first, so that most counts can stop early.
        linked = np.argsort(-likeness[:, 0], kind="stable")[: np.count_nonzero(likeness[:, 0])]
        screen.linked[: len(linked)] = np.column_stack([linked, links[linked]])
        screen.linked_count = len(linked)
        compare_ends(screen, from_panel)

    def suspects(self, s: Workspace, panel: int, most_repeats: int) -> Iterator[tuple[int, Array]]:
        """Second words of the panel, each with the lanes of third words that are not ruled out.

        The lanes of earlier panels mean nothing.
        """
        screen = self._screen
        list_terms(screen, panel)
        for later in range(panel, len(screen.panels)):
            check_running(s)
            find_suspects(screen, later, most_repeats)
        for at in np.flatnonzero(screen.suspects[:, panel * PANEL_BLOCKS :].any(axis=1)).tolist():
            yield panel * PANEL + at, screen.suspects[at]
