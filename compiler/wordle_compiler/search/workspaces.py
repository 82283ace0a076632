"""Making each thread's workspace, and setting it up for a call."""

from functools import cache, partial
from typing import Any

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.objects import has_wide_vectors
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.costs import OPTIMAL, PLAIN, Costs, Goal
from wordle_compiler.search.kernels.costs import new_goal
from wordle_compiler.search.kernels.families import largest_families
from wordle_compiler.search.kernels.workspace import (
    LEVELS,
    MOST_MEMBERS,
    NEVER,
    NONE,
    Cover,
    Families,
    Sheets,
    Table,
    Tuning,
    Workspace,
)
from wordle_compiler.search.matrix import Matrix
from wordle_compiler.search.threads import PerThread, current_status

TUNING = {
    "smallest_recalled": 7,
    "largest_tried": 24,
    "smallest_listed": 40,
    "smallest_shared": 100,
    "smallest_spread": 15,
    "smallest_trapped": 40,
    "blocks_probed_first": 16,
    "few_candidates": 12,
    "narrowing_work": 100,
    "family_per_turn": 2,
    "pairs_advantage": 11,
    "fewest_losing": 1000,
    "largest_paired": 48,
    "tried_unculled": 30,
    "fewest_culled": 200,
    "culling_rounds": 2,
    "smallest_bundle": 150,
}
_SMALLEST_CULLED = 130
ARENA_BYTES = 192 << 20
"""The most that one thread's sheets take."""


class Workspaces:
    """Workspaces that share a table. `rows` has room for the cells of the largest set.

    If they are not `shared`, there is only one, which threads may use in turn.
    """

    def __init__(
        self, matrix: Matrix, costs: Costs, table: Table, rows: Array, shared: bool = True
    ) -> None:
        self.matrix, self.table, self.tuning = matrix, table, _new_tuning()
        make = partial(_new_workspace, matrix, rows, self.table, self.tuning)
        self._own = PerThread(make if shared else cache(make))
        # Kernels change their goal for a while, so each thread has its own copies.
        weights = matrix.weights if rows is matrix.cells else matrix.with_others()
        self._goals = PerThread(lambda: cache(partial(new_goal, weights, costs)))

    def get(self, goal: Goal = OPTIMAL) -> Workspace:
        """This thread's, for one call of a kernel. Nothing has to be put back afterwards."""
        s = self._own.get()
        s.goal = self._goals.get()(goal)
        if s.status is not current_status():
            s.status = current_status()
        return s

    def new_cover(self, is_answer: Array) -> Cover:
        """What this thread needs besides, to search sets that hold covered words."""
        guessing, sizes = self._own.get().copy(), sizes_of(self.matrix, 0)
        guessing.goal = self._goals.get()(OPTIMAL)
        return Cover(sizes, guessing=guessing, is_answer=is_answer.astype(np.uint8))

    @property
    def nodes(self) -> int:
        return sum(s.nodes for s in list(self._own.made.values()))


def sizes_of(matrix: Matrix, most: int) -> dict[str, Any]:
    """The extents that the parts name, for sets of up to `most` words."""
    guesses, values = len(matrix.words), 3**matrix.length + 2
    return {
        CELL: matrix.cell,
        "words": most + 1,
        "guesses": guesses,
        "blocks": matrix.blocks,
        "columns": matrix.blocks * LANES,
        "features": matrix.holders.shape[0],
        "padded_blocks": matrix.holders.shape[1],
        "word_features": 2 * matrix.length,
        "values": values,
        "finds": (MOST_MEMBERS + 2) * matrix.blocks * LANES,
        "lane_values": LANES * values,
        "joined_bytes": LANES * (values + 2),  # One more for the guess itself, and one to pair it.
    }


def _new_tuning() -> Tuning:
    """Wide vectors speed up scans but not bundles, which then take longer than the scans would."""
    culling = {"smallest_culled": NEVER if has_wide_vectors() else _SMALLEST_CULLED}
    return Tuning(None, **culling | TUNING)


def _new_workspace(matrix: Matrix, rows: Array, table: Table, tuning: Tuning) -> Workspace:
    """Memory that is never used is never mapped."""
    most, guesses = len(rows), len(matrix.words)
    sizes = sizes_of(matrix, most)
    arena = min(3 * most * matrix.stride, ARENA_BYTES // np.dtype(matrix.cell).itemsize)
    holder_rows = sizes["features"] + sizes["word_features"] + 1
    holders = zeros((LEVELS, holder_rows, sizes["padded_blocks"]), np.int64)
    sheets = Sheets(
        sizes,
        shared_features=np.zeros(0, np.uint32),
        holders=holders,
        holder_bytes=holders.view(np.uint8),
        matrix=rows.reshape(-1),
        arena=zeros((arena,), matrix.cell, dense=True),
    )
    sheets.guess_at[0, :guesses] = sheets.column_of[0] = np.arange(guesses)
    sheets.column_of[1:] = NONE
    holders[0, : len(matrix.holders)] = matrix.holders
    sheets.shapes[0] = (matrix.blocks, guesses, 0)
    sheets.row_start[0] = matrix.row_of * matrix.stride
    sheets.patterns[0], sheets.top_merit[0] = matrix.patterns, matrix.top_merit
    words = matrix.answers if rows is matrix.cells else np.arange(guesses)
    families = Families(sizes, largest=largest_families(matrix.lexicon.families, words))
    goal, status = new_goal(matrix.weights, PLAIN, OPTIMAL), current_status()
    shared = {"lexicon": matrix.lexicon, "table": table, "tuning": tuning}
    own = {"goal": goal, "status": status, "sheets": sheets, "families": families}
    return Workspace(sizes, most_work=NEVER, **own, **shared)
