"""Ruling out openers 512 at a time, by the look-alike answers that they fail to tell apart.

Say that the *first word* is all but the last two. Within each of its groups, an answer has
*links* to the few earlier answers that look most like it. If neither the second nor the third word
splits one of those links, the answer is not the first of its group, so it is a repeat. Counting
such answers can only miss repeats, whichever links are chosen. Here a vector is a *panel*: one bit
for each of 512 third words.
"""

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, Array, CellGrid, IntGrid, Ints
from wordle_compiler.native.kernels import inline, kernel
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.native.vectors import (
    LANES,
    Vector,
    at_least,
    count_lanes,
    keep,
    load,
    prefetch,
    splat,
    store,
)

LINKS = 3
SUBSETS = 1 << LINKS
PANEL_BLOCKS = 8
PANEL = PANEL_BLOCKS * LANES
TERMS_A_ROUND = 8
_SAMPLED_BLOCKS = 4
_LOW_PLANES = 3


class Screen(Struct):
    """One thread's links for one first word. A *linked* answer is one that has a link."""

    cells = array(CELL, GIVEN, GIVEN)  # [answer, column]
    linked = array(np.int64, "answers", 1 + LINKS)  # The answer, and those that it is linked to.
    linked_count = integer()
    # [panel, linked answer, subset of its links, block]: the lanes that leave one unsplit.
    unsplit = array(np.int64, GIVEN, GIVEN, SUBSETS, PANEL_BLOCKS)
    panels = array(np.uint8, GIVEN, GIVEN)  # [panel, byte]: the same memory.
    subsets = array(np.uint8, "answers", LANES)  # The links that each second word leaves.
    terms = array(np.uint32, PANEL, "terms")  # Where in a panel the subsets are, if not empty.
    term_count = array(np.int64, PANEL)  # [second word]
    planes = array(np.uint8, GIVEN, LANES)  # [bit]: a binary counter for each third word.
    suspects = array(np.int64, PANEL, GIVEN)  # The third words that are not ruled out.
    suspect_bytes = array(np.uint8, PANEL, GIVEN)  # The same memory.


@kernel
def find_links(cells: CellGrid, group: Ints, links: IntGrid, likeness: IntGrid) -> None:
    """Fill in the links of the group's answers, best first, where `likeness` is still zero."""
    stride = cells.shape[1]
    spacing = stride // LANES // _SAMPLED_BLOCKS * LANES
    for later in range(len(group)):
        answer = group[later]
        for other in group[:later]:
            alike = 1
            for sample in range(_SAMPLED_BLOCKS):
                alike += count_lanes(_unsplit_lanes(cells, answer, other, sample * spacing))
            for rank in range(LINKS):
                if alike > likeness[answer, rank]:
                    alike, likeness[answer, rank] = likeness[answer, rank], alike
                    other, links[answer, rank] = links[answer, rank], other


@kernel
def compare_ends(screen: Screen, first_panel: int) -> None:
    """Fill in `unsplit` from this panel on."""
    cells, blocks = screen.cells, screen.cells.shape[1] // LANES
    for row in range(screen.linked_count):
        ends = screen.linked[row]
        for block in range(first_panel * PANEL_BLOCKS, len(screen.unsplit) * PANEL_BLOCKS):
            unsplit, at = screen.unsplit[block // PANEL_BLOCKS, row], block % PANEL_BLOCKS
            for link in range(LINKS):
                lanes = -1  # Past the last block, so that these are soon ruled out.
                if block < blocks:
                    lanes = _unsplit_lanes(cells, ends[0], ends[1 + link], block * LANES)
                for subset in range(1 << link):
                    unsplit[subset | 1 << link, at] = unsplit[subset, at] | lanes


@inline
def _unsplit_lanes(cells: Array, answer: int, other: int, column: int) -> int:
    return ~at_least(load(cells[answer], column) ^ load(cells[other], column), 1)


@kernel
def list_terms(screen: Screen, panel: int) -> None:
    """Take this panel's words as the second words. Pads their terms to whole rounds."""
    unsplit, subsets = screen.unsplit[panel], screen.subsets[: screen.linked_count]
    for block in range(PANEL_BLOCKS):
        for row in range(len(subsets)):
            left = splat(subsets, 0)
            for link in range(LINKS):
                left |= keep(splat(left, 1 << link), unsplit[row, 1 << link, block])
            store(subsets, row * LANES, left)
        for lane in range(LANES):
            terms, count = screen.terms[block * LANES + lane], 0
            for row in range(len(subsets)):
                subset = subsets[row, lane]
                terms[np.uint64(count)] = (row * SUBSETS + subset) * LANES
                count += subset != 0
            for padding in range(count, count + TERMS_A_ROUND):
                terms[padding] = 0
            screen.term_count[block * LANES + lane] = count


@kernel
def find_suspects(screen: Screen, panel: int, most_repeats: int) -> None:
    """For each second word, mark the third words of this panel that are not ruled out."""
    for second in range(PANEL):
        too_many = _count_past(screen, panel, second, most_repeats)
        store(screen.suspect_bytes[second], panel * LANES, too_many ^ splat(too_many, 255))


@inline
def _count_past(screen: Screen, panel: int, second: int, most: int) -> Vector:
    """The third words that leave more than `most` terms: counters start that far from overflow."""
    bits, planes, height = screen.panels[panel], screen.planes, _LOW_PLANES
    while 1 << height <= most:
        height += 1
    for plane in range(height):
        store(planes, plane * LANES, splat(planes, 255 * (~most >> plane & 1)))
    ones, twos, fours = load(planes, 0), load(planes, LANES), load(planes, 2 * LANES)
    past = splat(planes, 0)
    for first in range(0, screen.term_count[second], TERMS_A_ROUND):
        terms = screen.terms[second, first:]
        prefetch(terms, screen.terms.shape[1])
        ones, twos, four = _add_four(ones, twos, bits, terms, 0)
        ones, twos, another = _add_four(ones, twos, bits, terms, 4)
        fours, carry = _add(fours, four, another)
        for plane in range(_LOW_PLANES, height):
            before = load(planes, plane * LANES)
            store(planes, plane * LANES, before ^ carry)
            carry &= before
        past |= carry
        if at_least(past, 255) == -1:
            break
    return past


@inline
def _add_four(
    ones: Vector, twos: Vector, bits: Array, terms: Array, at: int
) -> tuple[Vector, Vector, Vector]:
    ones, two = _add(ones, load(bits, terms[at]), load(bits, terms[at + 1]))
    ones, another = _add(ones, load(bits, terms[at + 2]), load(bits, terms[at + 3]))
    twos, four = _add(twos, two, another)
    return ones, twos, four


@inline
def _add(first: Vector, second: Vector, third: Vector) -> tuple[Vector, Vector]:
    """The sum and the carry of three bits."""
    odd = first ^ second
    return odd ^ third, first & second | odd & third
