"""Families: words that differ in one tile only, such as bills, fills and hills.

They are what loses games, and merits say little about them. A play of a group also plays any part
of it, so a group loses at least what one of its families would lose alone. That is far quicker to
find out, and the same family turns up in many groups. A family is *risky* if it would be a trap
after a guess that left it whole.

A second bound is for the total: where no guess makes more than a few groups, a tree cannot widen
fast enough to win many words early.
"""

import numpy as np

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, keep, largest, splat
from wordle_compiler.search.kernels.clues import focus, legal_lanes
from wordle_compiler.search.kernels.costs import allows_no_loss, cost_of_losing, least_cost_by_width
from wordle_compiler.search.kernels.counts import count_groups
from wordle_compiler.search.kernels.groups import add_lone_group, cells_of, empty_ply, words_of
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.probes import fewest_unfound
from wordle_compiler.search.kernels.traps import (
    forget_refutations,
    is_refuted,
    refute_by,
    set_trap,
    trap_needed_words,
)
from wordle_compiler.search.kernels.workspace import (
    FAMILIES,
    MOST_FAMILIES,
    MOST_MEMBERS,
    NEVER,
    NONE,
    NORMAL,
    Group,
    Workspace,
    is_running,
)


def number_families(letters: Array) -> Array:
    """[word, tile]: a number that words share if they are equal but for that tile.

    It is a hash, so others may share it too. That does no harm: any part of a group gives a bound.
    """
    length = letters.shape[1]
    keys = random_keys("letter", (int(letters.max()) + 1) * length)[:, 0]
    parts = keys[letters * length + np.arange(length)]
    return np.asarray((parts.sum(axis=1, keepdims=True) - parts) % FAMILIES, np.uint32)


def largest_families(families: Array, words: Array) -> Array:
    """[word]: the size of its largest family among these words, or 0 if it is not one of them."""
    largest, own = np.zeros(len(families), np.uint32), families[words].T
    largest[words] = np.bincount(own.ravel())[own].max(axis=0)
    return largest


@inline
def risky_size(s: Workspace, turns: int) -> int:
    """A smaller family is not worth a look with so many turns left."""
    return s.tuning.family_per_turn * turns if turns >= 2 else NEVER


@inline
def members_of(s: Workspace, ply: int, family: int) -> Array:
    return s.families.members[ply, family, : s.families.sizes[ply, family]]


@step
def list_families(s: Workspace, ply: int, among: Indices, least: int) -> int:
    """List for the ply the families that have at least so many of these words; how many."""
    if len(among) < least:
        return 0
    numbers, tally, sizes = s.lexicon.families, s.families.tally, s.families.sizes[ply]
    words, count = s.splitter.cells, 0
    for word in among:
        words[count] = word
        count += s.families.largest[word] >= least
    words, listed = words[:count], 0
    for word in words:
        for number in numbers[word]:
            tally[number] += 1
    for word in words:
        for number in numbers[word]:
            if tally[number] >= least and listed < MOST_FAMILIES:
                # A negative tally stands for the family's place in the list.
                sizes[listed], tally[number] = 0, -1 - listed
                listed += 1
            family = -1 - tally[number]
            if family < 0 or sizes[family] == MOST_MEMBERS:
                continue
            members = s.families.members[ply, family]
            # Two tiles of one word can have the same number, and the word must be listed once.
            if sizes[family] == 0 or members[sizes[family] - 1] != word:
                members[sizes[family]] = word
                sizes[family] += 1
    for word in words:
        for number in numbers[word]:
            tally[number] = 0
    return listed


@step
def losses_by_probing(s: Workspace, ply: int, group: Group, words: Indices, budget: int) -> int:
    """A lower bound on what these words of the group lose, as a cost. It notes them as a trap."""
    here = s.stack.plies[ply]
    enough = 2 if allows_no_loss(s.goal, budget) else len(words)
    unfound = fewest_unfound(s, group.level, words, here.turns - 1, enough)
    # All of those but one are lost, and at best they are the lightest.
    losses = cost_of_losing(s.goal, words[len(words) - unfound + 1 :])
    set_trap(s, ply, group, words, losses)
    return losses


@step
def lay_out_part(s: Workspace, ply: int, group: Group, words: Indices) -> None:
    """Make the next ply one group of these words, with this group's clues."""
    focus(s, ply, group)
    here, below = s.stack.plies[ply], s.stack.plies[ply + 1]
    empty_ply(s, ply + 1, here.turns, here.ceiling)
    below.level, below.guess, below.is_safe = group.level, here.guess, True
    below.key_low, below.key_high = here.key_low, here.key_high
    for at in range(len(words)):
        s.stack.words[ply + 1, at] = words[at]
    add_lone_group(s, ply + 1, len(words))


@step
def list_risky(s: Workspace, ply: int, group: Group) -> int:
    """List the group's risky families; how many. In the hard modes every large one counts."""
    here, families, risky = s.stack.plies[ply], s.families, 0
    for family in range(
        list_families(s, ply, words_of(s, ply, group), risky_size(s, here.turns - 1))
    ):
        words = members_of(s, ply, family)
        if s.lexicon.mode != NORMAL or fewest_unfound(s, group.level, words, here.turns - 2, 2) > 1:
            for at in range(len(words)):
                families.members[ply, risky, at] = words[at]
            families.sizes[ply, risky] = len(words)
            risky += 1
    return risky


@inline
def shuns_traps(s: Workspace, budget: int) -> bool:
    """Whether one trap is enough to rule a guess out."""
    return s.lexicon.mode == NORMAL and allows_no_loss(s.goal, budget)


@step
def is_trapped(s: Workspace, ply: int, group: Group, guess: int, budget: int) -> bool:
    """Whether a risky family of the group in hand refutes the guess."""
    is_risky = s.stack.plies[ply].risky != 0 and shuns_traps(s, budget)
    return is_risky and (is_refuted(s, ply, group, guess) or _falls_into_trap(s, ply, group, guess))


@step
def _falls_into_trap(s: Workspace, ply: int, group: Group, guess: int) -> bool:
    """Whether the guess leaves a trap of a risky family. If so, all like it are refuted."""
    here, together = s.stack.plies[ply], s.families.together
    column = cells_of(s, group.level)[s.sheets.column_of[group.level, guess] :]
    row_start = s.sheets.row_start[group.level]
    for family in range(here.risky):
        words, usual, lead = members_of(s, ply, family), 0, 0
        s.most_work -= 2 * len(words)
        for word in words:  # Boyer and Moore's vote: it finds the cell of a majority, if any.
            cell = column[row_start[word]]
            usual = usual if lead else cell
            lead += 2 * (cell == usual) - 1
        count = 0
        for word in words:
            together[count] = word
            count += column[row_start[word]] == usual
        if count < risky_size(s, here.turns - 1):
            continue
        if fewest_unfound(s, group.level, together[:count], here.turns - 2, 2) > 1:
            refute_by(s, ply, group, together[:count], NONE)
            return True
    return False


@step
def has_no_way_out(s: Workspace, ply: int, group: Group) -> bool:
    """Whether every guess leaves a trap of one of the group's families."""
    forget_refutations(s, ply, group)
    s.stack.plies[ply].risky = list_risky(s, ply, group)
    for guess in s.sheets.guess_at[group.level, : s.sheets.shapes[group.level].columns]:
        if not is_running(s) or not is_trapped(s, ply, group, guess, s.goal.loss):
            return False
    trap_needed_words(s, ply, group, s.goal.loss)
    return True


@step
def bound_by_width(s: Workspace, ply: int, group: Group) -> None:
    """Raise the bound of the group in focus, if no guess leaves more than a few groups of it."""
    here, sheets, words = s.stack.plies[ply], s.sheets, words_of(s, ply, group)
    cells, starts = cells_of(s, group.level), s.rows.starts[: group.size]
    for at in range(len(words)):
        starts[at] = sheets.row_start[group.level, words[at]]
    width = 1
    for block in range(sheets.shapes[group.level].blocks):
        # A tree this wide can win every word in three turns, which merits assume already.
        if 1 + width + width * width >= group.size:
            return
        legal, own = legal_lanes(s, ply, block), 0
        if legal:
            for word in words:
                column = sheets.column_of[group.level, word]
                own |= (column >> 6 == block) << (column & 63)
            patterns = sheets.patterns[group.level, block]
            groups = count_groups(s, cells[block * LANES :], starts, patterns, 0)
            width = max(width, largest(keep(groups - keep(splat(cells, 1), own), legal)))
    group.lower = max(group.lower, least_cost_by_width(s.goal, words, width, here.turns))
