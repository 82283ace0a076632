"""Families: words that differ in one tile only, such as bills, fills and hills.

They are what loses games. In normal mode a play of a group also plays any part of it, so a group
loses at least what its largest family would lose alone. That is far quicker to find out, and
the same family turns up in many groups.
"""

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import step
from wordle_compiler.search.kernels.costs import counts_only_losses
from wordle_compiler.search.kernels.groups import add_lone_group, empty_ply, words_of
from wordle_compiler.search.kernels.workspace import NORMAL, Group, Workspace


def number_families(letters: Array) -> Array:
    """[word, tile]: a number that words share if they are equal but for that tile."""
    words, length = letters.shape
    families = np.empty((words, length), np.uint32)
    for tile in range(length):
        rest = np.ascontiguousarray(np.delete(letters, tile, axis=1))
        order = np.lexsort(rest.T)
        starts = (np.diff(rest[order], axis=0, prepend=rest[order[:1]]) != 0).any(axis=1)
        families[order, tile] = tile * words + np.cumsum(starts)
    return families


@step
def lay_out_family(s: Workspace, ply: int, group: Group) -> bool:
    """Make the next ply the group's largest family with the same turns, if it might lose."""
    here, tally = s.stack.plies[ply], s.family_tally
    if not counts_only_losses(s.goal) or s.lexicon.mode != NORMAL or here.turns < 3:
        return False
    words = words_of(s, ply, group)
    largest = size = 0
    for word in words:
        for family in s.lexicon.families[word]:
            tally[family] += 1
            if tally[family] > size:
                largest, size = family, tally[family]
    filled = 0
    for word in words:
        for family in s.lexicon.families[word]:
            tally[family] = 0
            if family == largest:
                s.stack.words[ply + 1, filled] = word
                filled += 1
    if size == group.size or size < 2 * here.turns:
        return False
    empty_ply(s, ply + 1, here.turns, here.ceiling)
    add_lone_group(s, ply + 1, size)
    return True
