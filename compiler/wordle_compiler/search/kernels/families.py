"""Families: words that differ in one tile only, such as bills, fills and hills.

They are what loses games, and merits say little about them. Two bounds do better. A play of a
group also plays any part of it, so a group loses at least what its largest family would lose
alone: that is far quicker to find out, and the same family turns up in many groups. And where no
guess makes more than a few groups, a tree cannot widen fast enough to win many words early.
"""

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, keep, largest, splat
from wordle_compiler.search.kernels.costs import least_cost_by_width
from wordle_compiler.search.kernels.counting import count_groups
from wordle_compiler.search.kernels.groups import add_lone_group, cells_of, empty_ply, words_of
from wordle_compiler.search.kernels.hints import focus, legal_lanes
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.workspace import FAMILIES, Group, Workspace


def number_families(letters: Array) -> Array:
    """[word, tile]: a number that words share if they are equal but for that tile.

    It is a hash, so others may share it too. That does no harm: any part of a group gives a bound.
    """
    length = letters.shape[1]
    keys = random_keys("letter", (int(letters.max()) + 1) * length)[:, 0]
    parts = keys[letters * length + np.arange(length)]
    return np.asarray((parts.sum(axis=1, keepdims=True) - parts) % FAMILIES, np.uint32)


@inline
def may_lose(s: Workspace, words: int, turns: int) -> bool:
    """Whether so large a family is worth a look."""
    return turns >= 2 and words >= s.tuning.family_per_turn * turns


@step
def largest_family(s: Workspace, ply: int, group: Group) -> int:
    """Put the group's largest family at the start of the next ply's words; how many they are."""
    words, families, tally = words_of(s, ply, group), s.lexicon.families, s.family_tally
    best = size = 0
    for word in words:
        for family in families[word]:
            tally[family] += 1
            if tally[family] > size:
                best, size = family, tally[family]
    filled = 0
    for word in words:
        belongs = False
        for family in families[word]:
            tally[family] = 0
            belongs |= family == best
        s.stack.words[ply + 1, filled] = word
        filled += belongs
    return filled


@step
def lay_out_part(s: Workspace, ply: int, group: Group, size: int) -> None:
    """Make the next ply one group of its first words, with this group's hints and turns."""
    focus(s, ply, group)
    here, below = s.stack.plies[ply], s.stack.plies[ply + 1]
    empty_ply(s, ply + 1, here.turns, here.ceiling)
    below.level, below.guess = here.level, here.guess
    below.family = 0
    below.key_low, below.key_high = here.key_low, here.key_high
    add_lone_group(s, ply + 1, size)


@step
def bound_by_width(s: Workspace, ply: int, group: Group) -> None:
    """Raise the bound of the group in focus, if no guess leaves more than a few groups of it."""
    here, sheets, words = s.stack.plies[ply], s.sheets, words_of(s, ply, group)
    cells, starts = cells_of(s, here.level), s.rows.starts[: group.size]
    for at in range(len(words)):
        starts[at] = sheets.row_start[here.level, words[at]]
    width = 1
    for block in range(sheets.shapes[here.level].blocks):
        if 1 + width + width * width >= group.size:  # Three turns hold them all, as merits assume.
            return
        legal, own = legal_lanes(s, ply, block), 0
        if legal:
            for word in words:
                column = sheets.column_of[here.level, word]
                own |= (column >> 6 == block) << (column & 63)
            patterns = sheets.patterns[here.level, block]
            groups = count_groups(s, cells[block * LANES :], starts, patterns, 0)
            width = max(width, largest(keep(groups - keep(splat(cells, 1), own), legal)))
    group.lower = max(group.lower, least_cost_by_width(s.goal, words, width, here.turns))
