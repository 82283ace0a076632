"""The merit of every legal guess on one group."""

from wordle_compiler.native.arrays import Array, IndexGrid, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import (
    LANES,
    at_least,
    first_lane,
    keep,
    largest,
    load,
    splat,
    store,
)
from wordle_compiler.search.kernels.clues import legal_lanes
from wordle_compiler.search.kernels.costs import meets_bound
from wordle_compiler.search.kernels.counts import count_groups, lay_out_rows, weigh_groups
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.workspace import DIGITS, NONE, Group, Scanner, Workspace

_LIST_ALL = -1


@inline
def best_guess(s: Workspace, ply: int, group: Group, need: int, enough: int) -> tuple[int, int]:
    """The best merit and the first guess that has it, or `need - 1` and NONE if none is higher.

    It stops at the first merit of `enough`.
    """
    merit, guess, _ = _scan(s, ply, group, need, enough)
    return merit, guess


@step
def list_guesses(
    s: Workspace, ply: int, group: Group, need: int, ranked: IndexGrid
) -> tuple[int, int]:
    """Put in `ranked` each guess that has `need` or more, with its merit: by merit, then column.

    Returns the best merit, or `need - 1`, and how many there are.
    """
    best, _, count = _scan(s, ply, group, need, _LIST_ALL)
    sort_found(s.scanner, ranked[:count], best, best - need)
    return best, count


@step
def _scan(s: Workspace, ply: int, group: Group, need: int, enough: int) -> tuple[int, int, int]:
    level, scanner, sheets = group.level, s.scanner, s.sheets
    cells, words, column_of = cells_of(s, level), words_of(s, ply, group), sheets.column_of[level]
    starts = lay_out_rows(s, words, sheets.row_start[level], need)
    for word in words:
        scanner.inside[column_of[word] >> 6] |= 1 << (column_of[word] & 63)
        scanner.own_weight[column_of[word]] = s.goal.weights[word]
    best, guess, count, blocks_read = need - 1, NONE, 0, 0
    for block in range(sheets.shapes[level].blocks):
        # A guess has no more merit on part of a set than on the whole, and columns are in order.
        if sheets.top_merit[level, block] < need:
            break
        legal = legal_lanes(s, ply, block)
        if not legal:
            continue
        blocks_read += 1
        reached = _rate(s, cells, starts, block, sheets.patterns[level, block], need) & legal
        if not reached:
            continue
        merits, guesses = keep(load(scanner.merits, 0), legal), sheets.guess_at[level, block << 6 :]
        if largest(merits) > best:
            best = largest(merits)
            guess = guesses[first_lane(at_least(merits, best))]
        if enough == _LIST_ALL:
            count = _list_lanes(scanner, guesses, reached, count)
        elif best >= enough:
            break
        else:
            need = best + 1
    for word in words:
        scanner.inside[column_of[word] >> 6] = scanner.own_weight[column_of[word]] = 0
    s.work += blocks_read * group.size
    return best, guess, count


@inline
def _rate(s: Workspace, cells: Array, starts: Array, block: int, patterns: int, need: int) -> int:
    """The lanes of the block that reach `need`. If there are any, the scanner has the merits."""
    scanner, inside, first = s.scanner, s.scanner.inside[block], block * LANES
    if s.goal.weighted:
        own = load(scanner.own_weight, first)
        heaviest = largest(own) if inside else 0
        sums = own + weigh_groups(s, cells[first:], starts, patterns, need - heaviest)
        store(scanner.merits, 0, sums)
        return at_least(sums, need)
    groups = count_groups(s, cells[first:], starts, patterns, need - (inside != 0))
    merits = groups + keep(splat(cells, 1), inside)
    reached = at_least(merits, need)
    if reached:
        store(scanner.merits, 0, merits)
    return reached


@step
def _list_lanes(scanner: Scanner, guesses: Indices, lanes: int, count: int) -> int:
    while lanes:
        lane = first_lane(lanes)
        lanes ^= 1 << lane
        scanner.found[count, 0], scanner.found[count, 1] = guesses[lane], scanner.merits[lane]
        count += 1
    return count


@step
def sort_found(scanner: Scanner, ranked: IndexGrid, best: int, span: int) -> None:
    """A stable radix sort of what was found, on how far each merit is below the best."""
    found, counts, shift = scanner.found, scanner.digit_counts, 0
    while span >= 0:
        digits = min(DIGITS, (span >> shift) + 1)
        for digit in range(digits):
            counts[digit] = 0
        for at in range(len(ranked)):
            counts[(best - found[at, 1]) >> shift & (DIGITS - 1)] += 1
        rank = 0
        for digit in range(digits):
            rank, counts[digit] = rank + counts[digit], rank
        for at in range(len(ranked)):
            digit = (best - found[at, 1]) >> shift & (DIGITS - 1)
            ranked[counts[digit], 0], ranked[counts[digit], 1] = found[at, 0], found[at, 1]
            counts[digit] += 1
        shift += 8
        if span >> shift == 0:
            return
        for at in range(len(ranked)):
            found[at, 0], found[at, 1] = ranked[at, 0], ranked[at, 1]


@step
def best_inside(s: Workspace, ply: int, group: Group) -> tuple[int, int, bool]:
    """The best word of the group, if its merit reaches the group's weight, as no other guess can
    exceed. Returns that merit, the word or NONE, and whether it costs just its bound.
    """
    here, weights = s.stack.plies[ply], s.goal.weights
    cells, words = cells_of(s, group.level), words_of(s, ply, group)
    starts, column_of = s.rows.starts[: group.size], s.sheets.column_of[group.level]
    for at in range(len(words)):
        starts[at] = s.sheets.row_start[group.level, words[at]]
    best, guess, settles = group.weight - 1, NONE, False
    for word in words:
        merit, column = group.weight + weights[word], cells[column_of[word] :]
        if merit <= best:  # The words to come are no heavier.
            break
        seen, largest_left = 0, 1
        for row in range(len(starts)):
            # A bit for each value modulo 64 spares most rows the comparison with all before.
            value = column[starts[row]]
            if seen >> (value & 63) & 1:
                size = 1
                for earlier in range(row):
                    size += column[starts[earlier]] == value
                merit -= weights[words[row]] * (size > 1)
                largest_left = max(largest_left, size)
                if merit <= best:
                    break
            seen |= 1 << (value & 63)
        if merit > best:
            best, guess = merit, word
            is_heaviest = weights[word] == group.heaviest
            settles = meets_bound(s.goal, largest_left, is_heaviest, here.turns)
    return best, guess, settles
