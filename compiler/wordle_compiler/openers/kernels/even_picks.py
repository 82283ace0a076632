"""The weight that a set loses, on average, when each guess is picked evenly from the words left.

A set that has a turn for each word loses nothing, so only the larger groups of a split are
followed. A set of up to 63 words is copied into bit masks, and its parts are worked out on those.
"""

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, Array, Indices
from wordle_compiler.native.atomics import atomic_load
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.native.vectors import count_lanes, first_lane
from wordle_compiler.search.kernels.costs import turn_key
from wordle_compiler.search.kernels.workspace import PLIES, Workspace
from wordle_compiler.search.threads import RUNNING

UNBOUNDED = 1e300
KNOWN_SET = np.dtype([("key_low", "u8"), ("key_high", "u8"), ("loss", "f8")])
_KNOWN_PART = np.dtype([("part", "i8"), ("stamp", "i8"), ("loss", "f8")])
_MOST_BITS = 63
_PART_BITS = 12
_SCRAMBLE = 0x2545F4914F6CDD1D


class Picker(Struct):
    """One thread's memory and scratch space."""

    matrix = array(CELL, GIVEN, GIVEN)  # [guess, answer], of answers alone so that it stays cached.
    row_of = array(np.int64, GIVEN)  # [word]: its place along either side of that.
    known = array(KNOWN_SET, GIVEN)  # A power of two of them.
    words = array(np.uint32, PLIES, "places")  # [depth]: the groups to follow, from place 1 on,
    starts = array(np.int64, PLIES, "places")  # and where each begins. The first start is 1.
    cells = array(np.uint32, "places")
    crowded = array(np.uint32, "places")  # The cells that make a group that can lose.
    tally = array(np.uint32, "values")  # [cell]: zero between uses, as are the next two.
    place = array(np.uint32, "values")
    members = array(np.int64, "values")
    most_bits = integer()  # A larger set is not copied. Tests lower it.
    # The small set in hand.
    together = array(np.int64, _MOST_BITS, _MOST_BITS)  # [guess, word]: the word's group.
    not_alone = array(np.int64, _MOST_BITS)  # [guess]
    weights = array(np.int64, _MOST_BITS)
    stamp = integer()  # Rises by PLIES for each set, so `stamp + turns` marks its entries in:
    parts = array(_KNOWN_PART, 1 << _PART_BITS)


@step
def set_loss(
    s: Workspace, picker: Picker, depth: int, words: Indices, turns: int, enough: float
) -> float:
    """For a set of more words than turns. Past `enough` it may be only a lower bound."""
    size, key = len(words), turn_key(s.goal, turns)
    key_low, key_high, weight = key[0], key[1], 0
    for word in words:
        key_low += s.table.word_keys[word, 0]
        key_high += s.table.word_keys[word, 1]
        weight += s.goal.weights[word]
    if turns <= 1:  # Each word is won only if it is the one picked.
        return weight * (size - turns) / size
    known = picker.known[key_low & np.uint64(len(picker.known) - 1)]
    if known.key_low == key_low and known.key_high == key_high:
        return known.loss
    loss, starts = 0.0, picker.starts[depth]
    if size <= min(picker.most_bits, _MOST_BITS):
        _copy_to_bits(s, picker, words)
        loss = _part_loss(picker, (1 << size) - 1, turns, s.goal.weighted)
    else:
        for guess in words:
            read_cells(picker, picker.matrix[picker.row_of[guess]], picker.row_of, words)
            for each in range(add_risky_groups(picker, depth, words, turns - 1, 0)):
                group = picker.words[depth, starts[each] : starts[each + 1]]
                loss += set_loss(s, picker, depth + 1, group, turns - 1, UNBOUNDED) / size
            if loss >= enough or atomic_load(s.status, 0) != RUNNING:
                return loss
    known.key_low, known.key_high, known.loss = key_low, key_high, loss
    return loss


@inline
def read_cells(picker: Picker, cells: Array, offsets: Array, words: Array) -> None:
    """Take up a guess, by the cell that each word has under it."""
    found = picker.cells
    for at in range(len(words)):
        found[at] = cells[offsets[words[at]]]


@step
def add_risky_groups(picker: Picker, depth: int, words: Indices, turns: int, count: int) -> int:
    """Add to the depth's `count` groups those of more than `turns` words; how many there are."""
    cells, tally, place, crowded = picker.cells, picker.tally, picker.place, picker.crowded
    starts, placed, found = picker.starts[depth], picker.words[depth], 0
    for cell in cells[: len(words)]:
        crowded[found] = cell
        found += tally[cell] == turns
        tally[cell] += 1
    for cell in crowded[:found]:
        place[cell] = starts[count]
        starts[count + 1] = starts[count] + tally[cell]
        count += 1
    for at in range(len(words)):  # The other groups' words all land on place 0.
        placed[place[cells[at]]] = words[at]
        place[cells[at]] += place[cells[at]] != 0
    for cell in cells[: len(words)]:
        tally[cell] = place[cell] = 0
    return count


@inline
def _copy_to_bits(s: Workspace, picker: Picker, words: Array) -> None:
    cells, members = picker.cells[: len(words)], picker.members
    picker.stamp += PLIES
    for guess in range(len(words)):
        together, not_alone = picker.together[guess], 0
        read_cells(picker, picker.matrix[picker.row_of[words[guess]]], picker.row_of, words)
        for at in range(len(words)):
            not_alone |= members[cells[at]] | (members[cells[at]] != 0) << at
            members[cells[at]] |= 1 << at
        for at in range(len(words)):
            together[at] = members[cells[at]]
        for cell in cells:
            members[cell] = 0
        picker.not_alone[guess], picker.weights[guess] = not_alone, s.goal.weights[words[guess]]


@step
def _part_loss(picker: Picker, part: int, turns: int, weighted: int) -> float:
    """`set_loss` for a part of the small set in hand, with two turns or more."""
    known = picker.parts[(part + turns) * _SCRAMBLE >> 64 - _PART_BITS & len(picker.parts) - 1]
    if known.part == part and known.stamp == picker.stamp + turns:
        return known.loss
    total, guesses = 0.0, part
    while guesses:
        guess = first_lane(guesses)
        guesses &= guesses - 1
        rest, together = part & picker.not_alone[guess], picker.together[guess]
        while count_lanes(rest) >= turns:
            group = rest & together[first_lane(rest)]
            rest ^= group
            if turns == 2:
                total += _last_turn_loss(picker, group, weighted)
            elif count_lanes(group) >= turns:
                total += _part_loss(picker, group, turns - 1, weighted)
    known.part, known.stamp, known.loss = part, picker.stamp + turns, total / count_lanes(part)
    return known.loss


@inline
def _last_turn_loss(picker: Picker, group: int, weighted: int) -> float:
    size, weight = count_lanes(group), 0
    if not weighted:
        return size - 1.0
    while group:
        weight += picker.weights[first_lane(group)]
        group &= group - 1
    return weight * (size - 1) / size
