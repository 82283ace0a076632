"""Traps: sets of words that must lose, and the many guesses that each of them refutes.

A *trap* is a set that loses some weight with so many turns, whatever is played. In the hard modes
that holds once it has certain clues. A play of a group also plays any part of it, and further clues
only take guesses away. So a group that holds a trap and has its clues loses as much. If it holds
several that share no word, it loses their sum.

A guess that loses too much leaves traps behind. Any other guess that leaves each of them in one
group, and gives it the same clues, loses as much. Those guesses are a bit set, and are *refuted*
without being tried. The fewer words and clues a trap has, the more guesses it refutes. So when a
group is found to lose, its trap has only the words that the proof *needed*: those of the traps that
refuted its guesses.
"""

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, at_least, first_lane, load, splat
from wordle_compiler.search.kernels.clues import clues_of, legal_lanes
from wordle_compiler.search.kernels.costs import losses_of
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.workspace import NEVER, NONE, Group, Workspace


@inline
def trap_of(s: Workspace, ply: int, group: Group) -> Array:
    """Words of the group that lose as much as its bound says. Failing a smaller set, all do."""
    if group.trap_loss < losses_of(s.goal, group.lower):
        group.trap_spares = 0
        return words_of(s, ply, group)
    return s.stack.trap_words[ply, group.start : group.start + group.trap_size]


@step
def set_trap(s: Workspace, ply: int, group: Group, words: Indices, loss: int) -> None:
    """Note that these words of the group lose so much, unless a trap that loses more is known."""
    if loss > group.trap_loss:
        group.trap_size, group.trap_loss, group.trap_spares = len(words), loss, 0
        for at in range(len(words)):
            s.stack.trap_words[ply, group.start + at] = words[at]


@step
def forget_refutations(s: Workspace, ply: int, group: Group) -> None:
    """Start on the group in focus, with every legal guess unrefuted and no word needed."""
    for block in range(s.sheets.shapes[group.level].blocks):
        s.stack.unrefuted[ply, block] = legal_lanes(s, ply, block)
    for word in words_of(s, ply, group):
        s.stack.is_needed[ply, word] = 0
    s.stack.plies[ply].recalled_for = NEVER


@inline
def is_refuted(s: Workspace, ply: int, group: Group, guess: int) -> bool:
    column = s.sheets.column_of[group.level, guess]
    return not s.stack.unrefuted[ply, column >> 6] >> (column & 63) & 1


@inline
def may_refute(s: Workspace, ply: int) -> bool:
    """Whether traps refute guesses at this ply. With two turns left, merits rule out more.

    A limited breadth may take a set for a trap that is none. Ply 0 ignores such traps, or the pass
    that writes the tree could refute the very guess that the search had found.
    """
    return s.stack.plies[ply].turns >= 3 and (ply > 0 or s.goal.breadth == 0)


@step
def refute_alike(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Learn from the guess that made the next ply. If it loses too much, refute all like it."""
    below, losses = s.stack.plies[ply + 1], 0
    if not may_refute(s, ply):
        return
    _copy_unrefuted(s, ply, group)
    for index in s.stack.by_size[ply + 1, : below.open]:
        part = s.stack.groups[ply + 1, index]
        if losses < budget and losses_of(s.goal, part.lower):
            losses += losses_of(s.goal, part.lower)
            trap = trap_of(s, ply + 1, part)
            clues = clues_of(s, below.guess, trap[0]) & ~part.trap_spares
            _keep_alike(s, group.level, trap, below.guess, clues)
            _mark_needed(s, ply, trap)
    if losses >= budget:
        _refute(s, ply, group)


@step
def refute_by(s: Workspace, ply: int, group: Group, trap: Indices, guess: int) -> None:
    """Refute the guesses that leave the trap whole, with any clues that `guess` gives it."""
    _copy_unrefuted(s, ply, group)
    _keep_alike(s, group.level, trap, guess, clues_of(s, guess, trap[0]))
    if _refute(s, ply, group):
        _mark_needed(s, ply, trap)


@inline
def refute_useless(s: Workspace, ply: int, group: Group) -> None:
    """Refute the guesses that leave the whole group together."""
    _copy_unrefuted(s, ply, group)
    _keep_alike(s, group.level, words_of(s, ply, group), NONE, 0)
    _refute(s, ply, group)


@inline
def _mark_needed(s: Workspace, ply: int, words: Array) -> None:
    for word in words:
        s.stack.is_needed[ply, word] = 1


@step
def trap_needed_words(s: Workspace, ply: int, group: Group, loss: int) -> None:
    """Make the needed words the group's trap, once every useful guess is known to lose so much.

    Each of those guesses leaves traps that lie within the needed words, so it loses as much on
    them alone. Any other guess tells nothing about them, and only wastes a turn.
    """
    trap, size = s.stack.trap_words[ply, group.start :], 0
    for word in words_of(s, ply, group):
        trap[size] = word
        size += s.stack.is_needed[ply, word]
    group.trap_size, group.trap_loss, group.trap_spares = size, loss * (size > 0), 0


@step
def _copy_unrefuted(s: Workspace, ply: int, group: Group) -> None:
    for block in range(s.sheets.shapes[group.level].blocks):
        s.refuter.alike[block] = s.stack.unrefuted[ply, block]


@step
def _keep_alike(s: Workspace, level: int, words: Indices, guess: int, clues: int) -> None:
    """Keep the guesses of `alike` that have these features of `guess` and leave the words whole."""
    alike = s.refuter.alike[: s.sheets.shapes[level].blocks]
    while clues:
        holders = s.sheets.holders[level, s.lexicon.features[guess, first_lane(clues)]]
        clues &= clues - 1
        for block in range(len(alike)):
            alike[block] &= holders[block]
    cells, starts = cells_of(s, level), s.rows.starts[: len(words)]
    for at in range(len(words)):
        starts[at] = s.sheets.row_start[level, words[at]]
    for block in range(len(alike)):
        if alike[block]:
            column = cells[block * LANES :]
            usual, differences = load(column, starts[0]), splat(cells, 0)
            for start in starts[1:]:
                differences |= usual ^ load(column, start)
            alike[block] &= ~at_least(differences, 1)
            s.work += 1 + len(words) // 4


@step
def _refute(s: Workspace, ply: int, group: Group) -> bool:
    """Refute the guesses in `alike`, and say whether there are any."""
    found = 0
    for block in range(s.sheets.shapes[group.level].blocks):
        s.stack.unrefuted[ply, block] ^= s.refuter.alike[block]
        found |= s.refuter.alike[block]
    return found != 0
