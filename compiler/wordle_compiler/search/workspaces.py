"""Making one thread's workspace."""

from typing import Any

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.board import Board
from wordle_compiler.search.kernels.workspace import (
    LEVELS,
    NONE,
    Goal,
    Sheets,
    Table,
    Tuning,
    Workspace,
)

TUNING = {
    "smallest_recalled": 7,
    "smallest_listed": 40,
    "few_candidates": 12,
    "narrowing_work": 100,
    "family_per_turn": 2,
    "pairs_advantage": 11,
}
_ARENA_BYTES = 192 << 20


def sizes_of(board: Board, most: int) -> dict[str, Any]:
    """The extents that the parts name, for sets of up to `most` words."""
    guesses, values = len(board.words), 3**board.length + 2
    return {
        CELL: board.cell,
        "words": most + 1,
        "guesses": guesses,
        "blocks": board.blocks,
        "columns": board.blocks * LANES,
        "features": board.holders.shape[0],
        "padded_blocks": board.holders.shape[1],
        "word_features": 2 * board.length,
        "values": values,
        "lane_values": LANES * values,
    }


def new_workspace(board: Board, goal: Goal, table: Table, status: Array, most: int) -> Workspace:
    """A workspace for sets of up to `most` words. Memory that is never used is never mapped."""
    sizes, guesses = sizes_of(board, most), len(board.words)
    arena = min(3 * most * board.stride, _ARENA_BYTES // np.dtype(board.cell).itemsize)
    cells = board.base.cells.reshape(-1)
    rows = sizes["features"] + sizes["word_features"] + 1
    holders = zeros((LEVELS, rows, sizes["padded_blocks"]), np.int64)
    sheets = Sheets(
        sizes,
        holders=holders,
        holder_bytes=holders.view(np.uint8),
        matrix=cells,
        arena=zeros((arena,), board.cell, dense=True),
    )
    sheets.guess_at[0, :guesses] = sheets.column_of[0] = np.arange(guesses)
    sheets.column_of[1:] = NONE
    holders[0, : len(board.holders)] = board.holders
    shared = {"lexicon": board.lexicon, "table": table, "status": status}
    base = board.base
    sheets.shapes[0] = (board.blocks, guesses, 0, base.patterns.max())
    sheets.row_start[0, base.words] = np.arange(len(base.words)) * board.stride
    sheets.patterns[0], sheets.top_merit[0] = base.patterns, base.top_merit
    return Workspace(sizes, goal=goal, tuning=Tuning(None, **TUNING), sheets=sheets, **shared)
