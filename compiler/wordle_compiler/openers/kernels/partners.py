"""Finding the last word of an opener: every word of a pool at once.

A *partner* is a last word for a given prefix. An opener's *repeats* are all the answers but the
heaviest of each group, counted or weighed. Each metric's cost has a lower bound that grows with
them, so they rule out nearly every partner.
"""

import math

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, Indices, Ints
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import LANES, at_least, convert, keep, load, splat, store
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.counts import count_groups, lay_out_rows, weigh_groups
from wordle_compiler.search.kernels.groups import enter, play_line, sort_open_groups, words_of
from wordle_compiler.search.kernels.workspace import Workspace

COUNTED_REPEATS, WEIGHED_REPEATS, WORDS_LEFT, DOUBT, LARGEST, UNMEASURED = range(6)
"""What an opener's groups cost; see metrics.py. The last leaves the cost to another kernel."""
_NEAR = 16  # With `near_best`, a partner may cost a sixteenth more than the best so far.
_ONE_WORD = 1 << 32
"""A tally is a group's size times this, plus its weight, so one addition updates both."""


class Measure(Struct):
    """A cost that grows with each word that joins a group, and is zero for single words."""

    kind = integer()
    bit = integer()  # Entropy is counted in so many parts of a bit.
    logs = array(np.int64, GIVEN)  # [weight]: its log2 in those parts, for the lower weights.


class Sieve(Struct):
    """The pool's columns of the matrix, and one thread's scratch space for them."""

    answers = array(np.uint32, GIVEN)
    pool = array(np.uint32, GIVEN)  # [column]: its word.
    cells = array(CELL, GIVEN)
    row_start = array(np.int64, GIVEN)  # [word]
    patterns = array(np.int64, GIVEN)  # [block]
    measure = part(Measure)
    most_repeats = integer()  # Weighed if the measure is, and else counted.
    all_repeats = integer()  # No opener has more.
    budget = integer()
    near_best = integer()  # Whether the budget falls to a little above each cost that is found.
    repeats = array(np.uint32, "columns")
    alive = array(np.int64, "columns")  # Blocks in which some lane is still within `most_repeats`.
    passed = array(np.int64, "columns", 2)  # Cost and column of the partners that are left.
    groups = integer()  # Those of the prefix that have several words, which the next four list.
    starts = array(np.uint64, "words")  # Where each word's row is; unsigned, to index faster.
    shares = array(np.int64, "words")  # What each adds to a tally.
    ends = array(np.int64, "words")  # [group]: the end of its words in those two.
    apart = array(np.int64, "words")  # [group]: what its words would cost, each on its own.
    tally = array(np.int64, "values")  # [cell]: zero between uses.
    seen = array(np.uint32, "words")  # The cells that have a tally.


@kernel
def sift(s: Workspace, sieve: Sieve, prefix: Indices, wanted: Ints) -> int:
    """List the partners of `prefix` that pass, of the `wanted` lanes of each block; how many."""
    ply = lay_out(s, sieve.answers, prefix)
    repeats, alive, too_many = sieve.repeats, sieve.alive, sieve.most_repeats + 1
    blocks = 0
    for block in range(len(wanted)):
        if wanted[block]:
            store(repeats, block * LANES, keep(splat(repeats, too_many), ~wanted[block]))
            alive[blocks] = block
            blocks += 1
    kind = sieve.measure.kind
    weighed = s.goal.weighted and kind == WEIGHED_REPEATS
    worth_counting = kind <= WEIGHED_REPEATS or sieve.most_repeats < sieve.all_repeats
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open * worth_counting]:
        group, kept = s.stack.groups[ply, index], 0
        starts = lay_out_rows(s, words_of(s, ply, group), sieve.row_start, 0)
        whole = splat(repeats, group.weight if weighed else group.size)
        for block in alive[:blocks]:
            cells, patterns = sieve.cells[block * LANES :], sieve.patterns[block]
            if weighed:
                leaders = weigh_groups(s, cells, starts, patterns, 0)
            else:
                leaders = convert(repeats, count_groups(s, cells, starts, patterns, 0))
            so_far = load(repeats, block * LANES) + whole - leaders
            store(repeats, block * LANES, so_far)
            alive[kept] = block
            kept += at_least(so_far, too_many) != -1
        blocks = kept
        if blocks == 0:
            break
    if blocks and WEIGHED_REPEATS < kind < UNMEASURED:
        _list_rows(s, sieve, ply)
    count = 0
    for block in alive[:blocks]:
        for column in range(block * LANES, (block + 1) * LANES):
            if repeats[column] >= too_many:
                continue
            if kind == UNMEASURED:
                sieve.passed[count, 1] = column
                count += 1
            elif kind <= WEIGHED_REPEATS:
                count += offer_partner(sieve, count, column, repeats[column])
            else:
                count += offer_partner(sieve, count, column, _partner_cost(sieve, column))
    return count


@inline
def offer_partner(sieve: Sieve, at: int, column: int, cost: int) -> bool:
    """Write the partner into `passed`, and say whether it is to stay there."""
    sieve.passed[at, 0], sieve.passed[at, 1] = cost, column
    if sieve.near_best:
        sieve.budget = min(sieve.budget, cost + cost // _NEAR + 1)
    return cost < sieve.budget


@kernel
def measure_line(s: Workspace, measure: Measure, answers: Indices, line: Indices) -> int:
    """What the groups that the line leaves cost."""
    ply, cost = lay_out(s, answers, line), 0
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
        words, weight = words_of(s, ply, s.stack.groups[ply, index]), 0
        for word in words:
            weight += s.goal.weights[word]
            cost -= _with_group(measure, 0, 1, s.goal.weights[word])
        if measure.kind == WEIGHED_REPEATS:
            cost += weight - s.goal.weights[words[0]]
        else:
            cost = _with_group(measure, cost, len(words), weight)
    return cost


@step
def lay_out(s: Workspace, answers: Indices, line: Indices) -> int:
    """The ply of the line's groups. Its `by_size` has all but the single words, largest first."""
    enter(s, answers, line[:0], UNLIMITED)
    play_line(s, line)
    ply = len(line)
    sort_open_groups(s, ply)
    here = s.stack.plies[ply]
    for index in range(here.groups):
        s.stack.by_size[ply, here.open] = index
        here.open += s.stack.groups[ply, index].size == 2
    return ply


@step
def _list_rows(s: Workspace, sieve: Sieve, ply: int) -> None:
    """Work out once, for the groups of a prefix, what the cost of each partner needs."""
    filled, sieve.groups = 0, s.stack.plies[ply].open
    for rank in range(sieve.groups):
        apart = 0
        for word in words_of(s, ply, s.stack.groups[ply, s.stack.by_size[ply, rank]]):
            sieve.starts[filled] = sieve.row_start[word]
            sieve.shares[filled] = _ONE_WORD + s.goal.weights[word]
            apart = _with_group(sieve.measure, apart, 1, s.goal.weights[word])
            filled += 1
        sieve.ends[rank], sieve.apart[rank] = filled, apart


@step
def _partner_cost(sieve: Sieve, column: int) -> int:
    """The partner's cost, or some number that is not below the budget."""
    cells, tally, seen = sieve.cells[column:], sieve.tally, sieve.seen
    # By every measure, a group of n words costs at least n - 1.
    too_large = (min(sieve.budget, len(seen)) + 1) * _ONE_WORD
    cost = first = 0
    for rank in range(sieve.groups):
        end, found = sieve.ends[rank], np.uint64(0)
        starts, shares = sieve.starts[first:end], sieve.shares[first:end]
        cost, first = cost - sieve.apart[rank], end
        for at in range(len(starts)):
            seen[found] = value = cells[starts[at]]
            found += np.uint64(tally[value] == 0)
            tally[value] += shares[at]
            if tally[value] >= too_large:
                cost = sieve.budget
                break
        for value in seen[:found]:
            size, weight = divmod(tally[value], _ONE_WORD)
            cost, tally[value] = _with_group(sieve.measure, cost, size, weight), 0
        if cost >= sieve.budget:
            break
    return cost


@inline
def _with_group(measure: Measure, cost: int, size: int, weight: int) -> int:
    """The cost with one more group, before what its words would cost apart is taken off."""
    if measure.kind == LARGEST:
        return max(cost, size - 1)
    if measure.kind == WORDS_LEFT:
        return cost + weight * (size - 1)
    return cost + (_spread(measure, weight) if measure.kind == DOUBT else size - 1)


@inline
def _spread(measure: Measure, weight: int) -> int:
    if weight < len(measure.logs):
        return weight * measure.logs[weight]
    return weight * int(math.log2(np.float64(weight)) * measure.bit)
