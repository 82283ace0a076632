"""Ruling out last words 512 at a time, by the traps that they fail to split.

An opener that leaves a trap in one group is over the budget; ../traps.py says what a trap is. Some
word of the opener must split each, so a pair of last words has to split all that the rest leave.
"""

import numpy as np

from wordle_compiler.native.arrays import GIVEN, Ints
from wordle_compiler.native.kernels import kernel
from wordle_compiler.native.structs import Struct, array
from wordle_compiler.native.vectors import (
    LANES,
    at_least,
    count_lanes,
    first_lane,
    load,
    splat,
    store,
)
from wordle_compiler.openers.kernels.look_alikes import PANEL


class Traps(Struct):
    """Those that the fewest words split come first, so that most partners fail early."""

    pool = array(np.uint32, GIVEN)  # [column]: its word.
    left_by = array(np.int64, GIVEN, GIVEN)  # [word]: a bit for each trap that it leaves whole.
    splitters = array(np.uint8, GIVEN, GIVEN)  # [trap]: a bit for each column that splits it.
    suspects = array(np.uint8, GIVEN)  # A bit for each column.


@kernel
def next_suspects(traps: Traps, left: Ints, start: int, stop: int) -> int:
    """The first column that splits the traps `left` together with some partner, or `stop`.

    `suspects` then has its partners, from the column's own panel on.
    """
    splitters, suspects = traps.splitters, traps.suspects
    for second in range(start, stop):
        also_left, survives = traps.left_by[traps.pool[second]], False
        for panel in range(second // PANEL * LANES, len(suspects), LANES):
            lanes = splat(suspects, 255)
            for block in range(len(left)):
                unsplit = left[block] & also_left[block]
                while unsplit:
                    lanes &= load(splitters[block * LANES + first_lane(unsplit)], panel)
                    unsplit &= unsplit - 1
                if not at_least(lanes, 1):
                    break
            store(suspects, panel, lanes)
            survives |= at_least(lanes, 1) != 0
        if survives:
            return second
    return stop


@kernel
def fewest_whole(traps: Traps, left: Ints, wanted: Ints, best: Ints) -> int:
    """The fewest of the traps `left` that a wanted column leaves whole. `best` gets their lanes."""
    fewest = len(left) * LANES
    for column in range(len(traps.pool)):
        block, lane = column // LANES, 1 << column % LANES
        if not wanted[block] & lane:
            continue
        also_left, whole = traps.left_by[traps.pool[column]], 0
        for at in range(len(left)):
            whole += count_lanes(left[at] & also_left[at])
            if whole > fewest:
                break
        for earlier in range((block + 1) * (whole < fewest)):
            best[earlier] = 0
        if whole <= fewest:
            fewest = whole
            best[block] |= lane
    return fewest
