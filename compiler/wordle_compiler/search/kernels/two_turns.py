"""The least loss of a group with two turns left, and a trap of few words and clues that shows it.

The last guess wins the heaviest word of each group, so a guess loses every word that gets the cell
of an earlier one. The words are read only until each legal guess has lost enough, and those read by
then are the trap.

A *rescuer* is a guess that was legal a ply ago, and loses less on the words read. The trap needs
only so many clues as rule out all rescuers.
"""

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import (
    LANES,
    at_least,
    first_lane,
    keep,
    largest,
    load,
    minimum,
    splat,
    store,
)
from wordle_compiler.search.kernels.clues import clues_of, focus, legal_lanes, shared_features
from wordle_compiler.search.kernels.costs import penalty
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.traps import set_trap
from wordle_compiler.search.kernels.workspace import EXACT, NONE, NORMAL, Group, Workspace

_LARGEST_LIMIT = 127
"""Losses are summed in cells. A sum below this, plus a weight below it, fits a byte."""


@step
def bound_in_two_turns(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Raise the group's bound to its least loss, or to the budget if that is less.

    The time grows with the square of the words, so a large group is bounded by its first ones. That
    bound may stay below both, as may one on a loss that is too large to sum.
    """
    focus(s, ply, group)
    words, unit = words_of(s, ply, group)[: s.tuning.largest_paired], penalty(s.goal)
    least = limit = min((budget + unit - 1) // unit, _LARGEST_LIMIT)
    # A limited breadth tries too few guesses to gain by a trap of fewer clues.
    spares_clues = s.lexicon.mode != NORMAL and ply > 0 and s.goal.breadth == 0
    for at in range(len(words)):
        s.rows.starts[at] = s.sheets.row_start[group.level, words[at]]
    first, needed, blocks, rescuers = 0, 0, s.sheets.shapes[group.level].blocks, s.refuter.rescuers
    while first < blocks and least:
        # In normal mode the first blocks are likely to hold a guess that loses nothing.
        end, count = min(blocks, 2 * first + 1) if s.lexicon.mode == NORMAL else blocks, 0
        for block in range(first, end):
            rescuers[block] = legal_lanes(s, ply - spares_clues, block)
            s.refuter.busy[count] = block
            count += rescuers[block] != 0
        read = _words_to_lose(s, ply, group.level, words, count, least)
        if read == NONE:  # Some guess loses less on all the words.
            read, least = len(words), _least_lost(s, ply, words, first, end, least)
        needed, first = max(needed, read), end
    group.lower = max(group.lower, least * unit)
    if least < limit and len(words) == group.size:
        group.state = EXACT
    if least * unit > group.trap_loss:
        set_trap(s, ply, group, words[:needed], least * unit)
        if spares_clues:
            group.trap_spares = _spare_clues(s, ply, group.level, words[0])


@step
def _words_to_lose(
    s: Workspace, ply: int, level: int, words: Indices, count: int, limit: int
) -> int:
    """How many of the words it takes for each legal guess to lose a weight of `limit`, or NONE.

    It reads the first `count` busy blocks, and takes each guess that loses so much off `rescuers`.
    """
    refuter, cells, starts = s.refuter, cells_of(s, level), s.rows.starts
    rescuers, busy, has_sums = refuter.rescuers, refuter.busy, False
    for row in range(1, len(words)):
        weight, legal, left = s.goal.weights[words[row]], 0, 0
        s.work += count * (row + 4) // 8
        for block in busy[:count]:
            column = cells[block * LANES :]
            value, leads = load(column, starts[row]), splat(cells, 1)
            for start in starts[:row]:
                leads = minimum(leads, value ^ load(column, start))
            if weight >= limit:  # Such words come first, and to lose any one of them is enough.
                rescuers[block] &= at_least(leads, 1)
            else:
                lost = load(refuter.lost, block * LANES) & splat(cells, -int(has_sums))
                lost += (leads - splat(cells, 1)) & splat(cells, weight)
                store(refuter.lost, block * LANES, lost)
                rescuers[block] &= ~at_least(lost, limit)
            legal |= rescuers[block] & legal_lanes(s, ply, block)
            busy[left] = block
            left += rescuers[block] != 0
        if not legal:
            return row + 1
        count, has_sums = left, weight < limit
    return NONE


@inline
def _least_lost(s: Workspace, ply: int, words: Array, first: int, end: int, limit: int) -> int:
    """The least that a legal guess of these blocks has lost, once all the words are read.

    Unless that is nothing, only the guesses that have lost still less stay rescuers.
    """
    if s.goal.weights[words[len(words) - 1]] >= limit:  # Less than any word is nothing.
        return 0
    to_spare = 0
    for block in range(first, end):
        lanes = legal_lanes(s, ply, block) & s.refuter.rescuers[block]
        if lanes:
            lost = load(s.refuter.lost, block * LANES)
            to_spare = max(to_spare, largest(keep(splat(lost, limit) - lost, lanes)))
    for block in range(first, end * (to_spare < limit)):
        s.refuter.rescuers[block] &= ~at_least(
            load(s.refuter.lost, block * LANES), limit - to_spare
        )
    return limit - to_spare


@inline
def _spare_clues(s: Workspace, ply: int, level: int, answer: int) -> int:
    """Clues of the ply's guess without which no rescuer becomes legal, as in `clues_of`.

    The greens are tried first, since fewer other guesses have them.
    """
    guess, holders = s.stack.plies[ply].guess, s.sheets.holders[level]
    features, shared = s.lexicon.features[guess], shared_features(s, guess, answer)
    needed = untried = clues_of(s, guess, answer)
    while untried:
        fewer, untried, lanes = needed ^ (untried & -untried), untried & (untried - 1), 0
        for block in range(s.sheets.shapes[level].blocks):
            lanes, rest = s.refuter.rescuers[block], fewer
            while rest:  # A legal guess has each feature if the answer has it, and else lacks it.
                at, rest = first_lane(rest), rest & (rest - 1)
                lanes &= holders[features[at], block] ^ (shared >> at & 1) - 1
            if lanes:
                break
        needed = needed if lanes else fewer
    return ~needed
