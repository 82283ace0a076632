"""Making one thread's workspace, and giving it a base sheet."""

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.board import Board, Sheet
from wordle_compiler.search.kernels.workspace import Goal, Sheets, Table, Tuning, Workspace

TUNING = {
    "smallest_recalled": 7,
    "smallest_listed": 40,
    "few_candidates": 12,
    "narrowing_work": 100,
    "pairs_advantage": 11,
}
_ARENA_BYTES = 192 << 20


def new_workspace(board: Board, goal: Goal, table: Table, status: Array, most: int) -> Workspace:
    """A workspace for sets of up to `most` words. Memory that is never used is never mapped."""
    guesses, values = len(board.words), 3**board.length + 2
    sizes = {
        CELL: board.cell,
        "words": most + 1,
        "guesses": guesses,
        "blocks": board.blocks,
        "columns": board.blocks * LANES,
        "features": board.holders.shape[0],
        "padded_blocks": board.holders.shape[1],
        "word_features": 2 * board.length,
        "families": guesses * board.length,
        "values": values,
        "lane_values": LANES * values,
    }
    arena = min(3 * most * board.stride, _ARENA_BYTES // np.dtype(board.cell).itemsize)
    cells = board.base.cells.reshape(-1)
    sheets = Sheets(sizes, matrix=cells, arena=zeros((arena,), board.cell, dense=True))
    sheets.guess_at[0, :guesses] = sheets.column_of[0] = np.arange(guesses)
    sheets.holders[0] = board.holders
    shared = {"lexicon": board.lexicon, "table": table, "status": status}
    s = Workspace(sizes, goal=goal, tuning=Tuning(None, **TUNING), sheets=sheets, **shared)
    use_base(s, board.base)
    return s


def use_base(s: Workspace, sheet: Sheet) -> None:
    """Search the words of this sheet from now on."""
    sheets = s.sheets
    sheets.matrix = sheet.cells.reshape(-1)
    sheets.shapes[0] = (len(sheet.patterns), len(s.lexicon.features), 0, sheet.patterns.max())
    sheets.row_start[0, sheet.words] = np.arange(len(sheet.words)) * sheet.cells.shape[1]
    sheets.patterns[0], sheets.top_merit[0] = sheet.patterns, sheet.top_merit
