"""The groups that each of 64 guesses makes of a set. Nearly all search time is spent here.

A row *leads* its group if no row before it has the same cell. Rows come heaviest first, so the
leaders are the heaviest words of their groups: `count_groups` counts them, and `weigh_groups`
adds up their weights. Both may come out too low, but only if no lane reaches `need`.
"""

from wordle_compiler.native.arrays import Array, CellGrid, Cells, Indices, Ints
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import (
    LANES,
    Vector,
    at_least,
    convert,
    count_marks,
    keep,
    largest,
    load,
    mark,
    marks_below,
    minimum,
    no_marks,
    prefetch,
    splat,
    store,
)
from wordle_compiler.search.kernels.workspace import Rows, Workspace

_MASK_BITS = 31
_MOST_MASKS = 20


@inline
def lay_out_rows(s: Workspace, words: Array, row_start: Array, need: int) -> Array:
    """Take up a set, for a scan that looks for a merit of `need`. Returns where its rows start."""
    starts = s.rows.starts[: len(words)]
    for at in range(len(words)):
        starts[at] = row_start[words[at]]
    if s.goal.weighted:
        _find_tiers(s.rows, words, s.goal.weights, need)
    return starts


@step
def _find_tiers(rows: Rows, words: Indices, weights: Indices, need: int) -> None:
    tiers, size = 0, len(words)
    for at in range(size):
        rows.weight_before[at + 1] = rows.weight_before[at] + weights[words[at]]
        rows.tier_ends[tiers] = at + 1
        tiers += at + 1 == size or weights[words[at + 1]] != weights[words[at]]
    # About one row in three is a repeat, and a block is out when those outweigh the slack.
    read, slack = 0, rows.weight_before[size] - need
    while read < size and rows.weight_before[read] < 3 * slack:
        read += 1
    rows.tiers, rows.likely_read = tiers, min(size, read + 8)


@inline
def count_groups(s: Workspace, cells: Array, starts: Array, patterns: int, need: int) -> Vector:
    """The number of different values, all below `patterns`, that each lane has at `starts`."""
    size = len(starts)
    if _pairs_are_quicker(s, min(size, 3 * (size - need) + 8), size, patterns):
        return _count_by_pairs(cells, starts, 0, need)
    if patterns > _MOST_MASKS * _MASK_BITS:
        return convert(cells, _weigh_by_tally(s.rows, cells, starts, False))
    groups = splat(cells, 0)
    for base in range(0, patterns, _MASK_BITS):
        # Each value still to come adds at most one group.
        if not at_least(groups, max(0, need - (patterns - base))):
            break
        groups += count_marks(_mark_rows(no_marks(cells), cells, starts, base))
    return groups


@step
def weigh_groups(s: Workspace, cells: Cells, starts: Ints, patterns: int, need: int) -> Vector:
    """The weight of each lane's leaders, in 32 bits."""
    rows = s.rows
    if _pairs_are_quicker(s, rows.likely_read, len(starts) + 3 * rows.tiers, patterns):
        return _weigh_by_pairs(rows, cells, starts, need)
    if patterns > _MOST_MASKS * _MASK_BITS:
        return _weigh_by_tally(rows, cells, starts, True)
    return _weigh_by_masks(rows, cells, starts, patterns, need)


@inline
def _pairs_are_quicker(s: Workspace, rows_compared: int, rows_marked: int, patterns: int) -> bool:
    """Pairs take time by the square of the rows, but give up early when few may repeat."""
    masks = min((patterns + _MASK_BITS - 1) // _MASK_BITS, _MOST_MASKS)
    return rows_compared * rows_compared <= s.tuning.pairs_advantage * masks * (rows_marked + 4)


@inline
def _count_by_pairs(cells: Array, starts: Array, first: int, need: int) -> Vector:
    """The leaders from row `first` on, found by comparing two rows at a time with all before."""
    one, size = splat(cells, 1), len(starts)
    odd = (size - first) & 1
    groups = splat(cells, odd)
    if odd:
        alone = load(cells, starts[first])
        for earlier in range(first):
            groups = minimum(groups, alone ^ load(cells, starts[earlier]))
    for row in range(first + odd, size, 2):
        upper, lower = load(cells, starts[row]), load(cells, starts[row + 1])
        upper_leads, lower_leads = one, minimum(one, upper ^ lower)
        for earlier in range(row):
            other = load(cells, starts[earlier])
            upper_leads = minimum(upper_leads, upper ^ other)
            lower_leads = minimum(lower_leads, lower ^ other)
        groups += upper_leads + lower_leads
        # Each row to come adds at most one group.
        if not at_least(groups, max(0, need - (size - row - 2))):
            break
    return groups


@inline
def _weigh_by_pairs(rows: Rows, cells: Array, starts: Array, need: int) -> Vector:
    before, first = rows.weight_before, 0
    sums, short = splat(rows.sums, 0), need - before[len(starts)]
    for end in rows.tier_ends[: rows.tiers]:
        # What the best lane needs of this tier, even if every later row leads a group.
        weight, missing = before[first + 1] - before[first], short + before[end] - largest(sums)
        if missing > before[end] - before[first]:
            break
        leaders = _count_by_pairs(cells, starts[:end], first, (missing + weight - 1) // weight)
        sums += convert(sums, leaders) * splat(sums, weight)
        first = end
    return sums


@inline
def _mark_rows(seen: Vector, cells: Array, starts: Array, base: int) -> Vector:
    """Set a bit for each of the 31 values from `base` on."""
    # Smaller values wrap round to large ones, and all large ones share a bit that is not counted.
    offset, spare = splat(cells, base), splat(cells, _MASK_BITS)
    for row in range((len(starts) + 1) // 2):  # Two rows at a time, from both ends.
        first, last = starts[row], starts[len(starts) - 1 - row]
        seen = mark(seen, minimum(load(cells, first) - offset, spare))
        seen = mark(seen, minimum(load(cells, last) - offset, spare))
        prefetch(cells, first + LANES)
        prefetch(cells, last + LANES)
    return seen


@step
def close_gaps(cells: Cells, starts: Ints, patterns: int, ranks: CellGrid) -> int:
    """Renumber each lane's values 0, 1, 2... in their order. Returns the most that a lane has.

    A value's new number is the count of marks below it. `ranks` is scratch space for the rows.
    """
    counts, top = splat(cells, 0), splat(cells, _MASK_BITS)
    for base in range(0, patterns, _MASK_BITS):
        seen, offset = _mark_rows(no_marks(cells), cells, starts, base), splat(cells, base)
        counts += count_marks(seen)
        for row in range(len(starts)):
            value = load(cells, starts[row])
            rank = marks_below(seen, minimum(value - minimum(value, offset), top))
            rank += keep(load(ranks, row * LANES), -(base > 0))
            if base + _MASK_BITS < patterns:
                store(ranks, row * LANES, rank)
            else:
                store(cells, starts[row], rank)
    return largest(counts)


@inline
def _weigh_by_masks(rows: Rows, cells: Array, starts: Array, patterns: int, need: int) -> Vector:
    before, sums = rows.weight_before, splat(rows.sums, 0)
    for base in range(0, patterns, _MASK_BITS):
        # The values still to come are led, at best, by the heaviest rows.
        if not at_least(sums, max(0, need - before[min(len(starts), patterns - base)])):
            break
        seen, counted, first = no_marks(cells), splat(cells, 0), 0
        for end in rows.tier_ends[: rows.tiers]:
            seen = _mark_rows(seen, cells, starts[first:end], base)
            groups = count_marks(seen)
            sums += convert(sums, groups - counted) * splat(sums, before[first + 1] - before[first])
            counted, first = groups, end
    return sums


@step
def _weigh_by_tally(rows: Rows, cells: Cells, starts: Ints, weighted: bool) -> Vector:
    """One lane at a time, for long words with hundreds of patterns."""
    seen, before = rows.seen, rows.weight_before
    for lane in range(LANES):
        total = 0
        for row in range(len(starts)):
            value = cells[starts[row] + lane]
            total += (seen[value] == 0) * (before[row + 1] - before[row] if weighted else 1)
            seen[value] = 1
        for start in starts:
            seen[cells[start + lane]] = 0
        rows.sums[lane] = total
    return load(rows.sums, 0)
