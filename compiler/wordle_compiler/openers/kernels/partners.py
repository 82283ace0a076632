"""Finding the last word of an opener: every word of a pool at once.

An opener's *repeats* are the answers that do not lead their groups, counted or weighed. Each
metric's cost has a lower bound that grows with them, so they rule out nearly every partner.
"""

import math

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, Array, Indices, Ints
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import LANES, at_least, convert, keep, load, splat, store
from wordle_compiler.search.kernels.counting import count_groups, lay_out_rows, weigh_groups
from wordle_compiler.search.kernels.groups import enter, play_line, sort_open_groups, words_of
from wordle_compiler.search.kernels.workspace import UNLIMITED, Workspace

COUNTED_REPEATS, WEIGHED_REPEATS, WORDS_LEFT, DOUBT = range(4)
"""What an opener's groups cost. The last two are the sums of weight times (size - 1), and of
weight times the entropy within the group."""


class Measure(Struct):
    """A cost that is a sum over groups, and is zero for a single word."""

    kind = integer()
    bit = integer()  # Entropy is counted in so many parts of a bit.
    logs = array(np.int64, GIVEN)  # [weight]: its log2 in those parts, for the lower weights.


class Sieve(Struct):
    """The pool's columns of the matrix, and one thread's scratch space for them."""

    answers = array(np.uint32, GIVEN)
    cells = array(CELL, GIVEN)
    row_start = array(np.int64, GIVEN)  # [word]
    patterns = array(np.int64, GIVEN)  # [block]
    measure = part(Measure)
    most_repeats = integer()  # Weighed if the measure is, and else counted.
    budget = integer()
    repeats = array(np.uint32, "columns")
    alive = array(np.int64, "columns")  # Blocks in which some lane is still within `most_repeats`.
    passed = array(np.int64, "columns", 2)  # Cost and column of the partners that are left.
    sizes = array(np.int64, "values")  # [cell]: zero between uses, as are the weights.
    weights = array(np.int64, "values")
    seen = array(np.uint32, "words")


@kernel
def sift(s: Workspace, sieve: Sieve, prefix: Indices, wanted: Ints) -> int:
    """List the partners of `prefix` that pass, of the `wanted` lanes of each block; how many."""
    ply = _lay_out(s, sieve.answers, prefix)
    repeats, alive, too_many = sieve.repeats, sieve.alive, sieve.most_repeats + 1
    blocks = 0
    for block in range(len(wanted)):
        if wanted[block]:
            store(repeats, block * LANES, keep(splat(repeats, too_many), ~wanted[block]))
            alive[blocks] = block
            blocks += 1
    weighed = s.goal.weighted and sieve.measure.kind == WEIGHED_REPEATS
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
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
    count = 0
    for block in alive[:blocks]:
        for column in range(block * LANES, (block + 1) * LANES):
            if repeats[column] < too_many:
                in_full = sieve.measure.kind > WEIGHED_REPEATS
                cost = _partner_cost(s, sieve, ply, column) if in_full else repeats[column]
                sieve.passed[count, 0], sieve.passed[count, 1] = cost, column
                count += cost < sieve.budget
    return count


@kernel
def measure_line(s: Workspace, measure: Measure, answers: Indices, line: Indices) -> int:
    """What the groups that the line leaves cost."""
    ply, cost = _lay_out(s, answers, line), 0
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
        size = weight = 0
        for word in words_of(s, ply, s.stack.groups[ply, index]):
            cost += _surcharge(measure, size, weight, s.goal.weights[word])
            size, weight = size + 1, weight + s.goal.weights[word]
    return cost


@step
def _lay_out(s: Workspace, answers: Array, line: Array) -> int:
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
def _partner_cost(s: Workspace, sieve: Sieve, ply: int, column: int) -> int:
    """The partner's cost, or some number that is not below the budget."""
    cells, sizes, weights, seen = sieve.cells[column:], sieve.sizes, sieve.weights, sieve.seen
    cost = 0
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
        words = words_of(s, ply, s.stack.groups[ply, index])
        for at in range(len(words)):
            seen[at] = value = cells[sieve.row_start[words[at]]]
            own = s.goal.weights[words[at]]
            cost += _surcharge(sieve.measure, sizes[value], weights[value], own)
            sizes[value] += 1
            weights[value] += own
        for value in seen[: len(words)]:
            sizes[value] = weights[value] = 0
        if cost >= sieve.budget:
            break
    return cost


@inline
def _surcharge(measure: Measure, size: int, weight: int, own: int) -> int:
    """What a word of weight `own` adds to a group that has this size and weight so far."""
    if measure.kind == WORDS_LEFT:
        return weight + own * size
    if measure.kind == DOUBT:
        return _spread(measure, weight + own) - _spread(measure, weight) - _spread(measure, own)
    return (size > 0) * (own if measure.kind == WEIGHED_REPEATS else 1)


@inline
def _spread(measure: Measure, weight: int) -> int:
    if weight < len(measure.logs):
        return weight * measure.logs[weight]
    return weight * int(math.log2(np.float64(weight)) * measure.bit)
