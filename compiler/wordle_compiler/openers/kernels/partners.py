"""Finding the last word of an opener: every word of a pool at once.

An opener's *repeats* are the answers less its groups. Each metric's cost has a lower bound that
grows with the repeats, so counting groups rules out nearly every partner.
"""

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, Array, Indices, Ints
from wordle_compiler.native.kernels import kernel, step
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.native.vectors import LANES, at_least, convert, keep, load, splat, store
from wordle_compiler.search.kernels.counting import count_groups
from wordle_compiler.search.kernels.groups import enter, play_line, sort_open_groups
from wordle_compiler.search.kernels.workspace import UNLIMITED, Workspace


class Sieve(Struct):
    """The pool's columns of the matrix, and one thread's scratch space for them."""

    answers = array(np.uint32, GIVEN)
    cells = array(CELL, GIVEN)
    row_start = array(np.int64, GIVEN)  # [word]
    patterns = array(np.int64, GIVEN)  # [block]
    surcharge = array(np.int64, GIVEN)  # [size]: what one more word in such a group adds.
    weighed = integer()  # Whether the cost is the sum of the surcharges, or just the repeats.
    most_repeats = integer()
    most_cost = integer()
    repeats = array(np.uint32, "columns")
    alive = array(np.int64, "columns")  # Blocks in which some lane is still within `most_repeats`.
    rows = array(np.int64, "words")
    ends = array(np.int64, "words")  # Where each group's rows end.
    passed = array(np.int64, "columns", 2)  # Cost and column of the partners that are left.
    tally = array(np.uint32, "values")  # Zero between uses.
    seen = array(np.uint32, "words")


@kernel
def sift(s: Workspace, sieve: Sieve, prefix: Indices, wanted: Ints) -> int:
    """List the partners of `prefix` that pass, of the `wanted` lanes of each block; how many."""
    groups = _lay_out(s, sieve, prefix)
    repeats, alive, too_many = sieve.repeats, sieve.alive, sieve.most_repeats + 1
    blocks = 0
    for block in range(len(wanted)):
        if wanted[block]:
            store(repeats, block * LANES, keep(splat(repeats, too_many), ~wanted[block]))
            alive[blocks] = block
            blocks += 1
    start = 0
    for end in sieve.ends[:groups]:
        rows, start, kept = sieve.rows[start:end], end, 0
        size = splat(repeats, len(rows))
        for block in alive[:blocks]:
            at = block * LANES
            counts = count_groups(s, sieve.cells[at:], rows, sieve.patterns[block], 0)
            so_far = load(repeats, at) + size - convert(repeats, counts)
            store(repeats, at, so_far)
            alive[kept] = block
            kept += at_least(so_far, too_many) != -1
        blocks = kept
        if blocks == 0:
            break
    count = 0
    for block in alive[:blocks]:
        for column in range(block * LANES, (block + 1) * LANES):
            if repeats[column] < too_many:
                cost = _weigh(s, sieve, groups, column) if sieve.weighed else repeats[column]
                sieve.passed[count, 0], sieve.passed[count, 1] = cost, column
                count += cost <= sieve.most_cost
    return count


@step
def _lay_out(s: Workspace, sieve: Sieve, prefix: Array) -> int:
    """Put the rows of the prefix's groups in the sieve, largest first, without single words."""
    enter(s, sieve.answers, prefix[:0], UNLIMITED)
    play_line(s, prefix)
    ply = len(prefix)
    sort_open_groups(s, ply)
    here = s.stack.plies[ply]
    for index in range(here.groups):
        s.stack.by_size[ply, here.open] = index
        here.open += s.stack.groups[ply, index].size == 2
    filled = 0
    for rank in range(here.open):
        group = s.stack.groups[ply, s.stack.by_size[ply, rank]]
        for word in s.stack.words[ply, group.start : group.start + group.size]:
            sieve.rows[filled] = sieve.row_start[word]
            filled += 1
        sieve.ends[rank] = filled
    return int(here.open)


@step
def _weigh(s: Workspace, sieve: Sieve, groups: int, column: int) -> int:
    """The partner's cost, or some number above `most_cost`."""
    cells, tally, seen, surcharge = sieve.cells[column:], sieve.tally, sieve.seen, sieve.surcharge
    cost = start = 0
    for end in sieve.ends[:groups]:
        rows, start = sieve.rows[start:end], end
        for at in range(len(rows)):
            seen[at] = value = cells[rows[at]]
            cost += surcharge[tally[value]]
            tally[value] += 1
        for at in range(len(rows)):
            tally[seen[at]] = 0
        if cost > sieve.most_cost:
            break
    return cost


@kernel
def group_sizes(s: Workspace, answers: Indices, line: Indices, sizes: Ints) -> int:
    """Write the sizes of the groups that the line leaves unsolved, and return how many."""
    enter(s, answers, line[:0], UNLIMITED)
    play_line(s, line)
    count = s.stack.plies[len(line)].groups
    for index in range(count):
        sizes[index] = s.stack.groups[len(line), index].size
    return int(count)
