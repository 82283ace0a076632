"""Laying out a ply: the position where a search starts, or the groups that a guess leaves."""

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.clues import apply_clues, is_legal
from wordle_compiler.search.kernels.costs import full_merit, guess_cost, is_settled, least_cost
from wordle_compiler.search.kernels.workspace import (
    BOUNDED,
    EXACT,
    NONE,
    NORMAL,
    Group,
    Workspace,
)

_WORK_OF_A_NODE = 20


@inline
def words_of(s: Workspace, ply: int, group: Group) -> Array:
    return s.stack.words[ply, group.start : group.start + group.size]


@inline
def cells_of(s: Workspace, level: int) -> Array:
    return s.sheets.matrix if level == 0 else s.sheets.arena


@step
def enter(s: Workspace, words: Indices, history: Indices, turns: int) -> None:
    """Make ply 0 the one group of these words, left after the guesses in `history`."""
    stack, root = s.stack, s.stack.plies[0]
    empty_ply(s, 0, turns, s.sheets.top_merit[0, 0])
    root.level, root.guess, root.choice = 0, NONE, NONE
    root.is_safe, root.risky = False, NONE
    root.key_low = root.key_high = root.losing_guesses = 0
    for at in range(len(words)):
        stack.words[0, at] = words[at]
    add_lone_group(s, 0, len(words))
    stack.plies[1].level, root.best_merit = 0, root.ceiling
    if s.lexicon.mode != NORMAL:
        for block in range(s.sheets.shapes[0].blocks):
            stack.legal[0, block] = -1
        for guess in history:
            # A player may have broken the rules. Then the last guess does not tell all the clues.
            root.guess = guess if is_legal(s, 0, guess) else NONE
            apply_clues(s, 0, 0, s.lexicon.features[guess], stack.groups[0, 0])
            root.key_low += s.table.guess_keys[guess, 0]
            root.key_high += s.table.guess_keys[guess, 1]


@inline
def empty_ply(s: Workspace, ply: int, turns: int, ceiling: int) -> None:
    """Make the ply ready for its groups."""
    here = s.stack.plies[ply]
    here.paid = here.groups = here.words = here.open = 0
    here.turns, here.ceiling = turns, ceiling


@inline
def turns_after(turns: int) -> int:
    return UNLIMITED if turns == 1 or turns == UNLIMITED else turns - 1


@inline
def _begin_ply(s: Workspace, ply: int, guess: int) -> None:
    """Empty the ply, ready for the groups that `guess` makes of the ply before it."""
    here, parent = s.stack.plies[ply], s.stack.plies[ply - 1]
    assert is_legal(s, ply - 1, guess), "a hard-mode key counts on the guess repeating all clues"
    empty_ply(s, ply, turns_after(parent.turns), parent.best_merit)
    here.guess, here.is_safe = guess, parent.risky == 0
    here.key_low = parent.key_low + s.table.guess_keys[guess, 0]
    here.key_high = parent.key_high + s.table.guess_keys[guess, 1]


@step
def _add_split(s: Workspace, ply: int, group: Group) -> None:
    """Play the ply's guess on a group of the ply before it, and add the groups that it leaves."""
    here, sheets, splitter = s.stack.plies[ply], s.sheets, s.splitter
    guess, level = here.guess, here.level
    if sheets.column_of[level, guess] == NONE:
        level = group.level
    column = cells_of(s, level)[sheets.column_of[level, guess] :]
    words = words_of(s, ply - 1, group)
    row_start, cells, tally = sheets.row_start[level], splitter.cells, splitter.tally
    count = unsolved = 0
    for at in range(len(words)):
        cells[at] = column[row_start[words[at]]]
    for at in range(len(words)):
        if words[at] != guess:
            splitter.values[count] = value = cells[at]
            count += tally[value] == 0
            tally[value] += 1
    if s.goal.weighted:
        _weigh_split(s, words, guess)
    for value in splitter.values[:count]:
        size, tally[value] = tally[value], here.words
        weight, heaviest = size, 1
        if s.goal.weighted:
            weight, heaviest = splitter.weights[value], splitter.heaviest[value]
            splitter.weights[value] = 0
        _add_group(s, ply, size, weight, heaviest)
        unsolved += weight
    placed = s.stack.words[ply]
    for at in range(len(words)):
        if words[at] != guess:
            placed[tally[cells[at]]] = words[at]
            tally[cells[at]] += 1
    for value in splitter.values[:count]:
        tally[value] = 0
    here.paid += guess_cost(s.goal, group.weight, unsolved, s.stack.plies[ply - 1].turns)


@inline
def _weigh_split(s: Workspace, words: Array, guess: int) -> None:
    splitter = s.splitter
    for at in range(len(words) - 1, -1, -1):  # Lightest first, so the heaviest is written last.
        if words[at] != guess:
            splitter.heaviest[splitter.cells[at]] = weight = s.goal.weights[words[at]]
            splitter.weights[splitter.cells[at]] += weight


@step
def split(s: Workspace, ply: int, group: Group, guess: int) -> None:
    """Fill the next ply with the groups that `guess` makes of this group."""
    s.nodes += 1
    s.work += group.size + _WORK_OF_A_NODE
    _begin_ply(s, ply + 1, guess)
    _add_split(s, ply + 1, group)


@step
def play_line(s: Workspace, line: Indices) -> int:
    """Play each guess on all the groups, from ply 0 on. Returns what the plies between paid."""
    assert s.lexicon.mode == NORMAL or len(line) <= 1, "legal guesses differ from group to group"
    spent, stack = 0, s.stack
    for ply in range(len(line)):
        here = stack.plies[ply]
        here.best_merit, stack.plies[ply + 1].level = here.ceiling, here.level
        here.risky = NONE
        _begin_ply(s, ply + 1, line[ply])
        spent += here.paid
        for index in range(here.groups):
            spent -= stack.groups[ply, index].lower
            _add_split(s, ply + 1, stack.groups[ply, index])
    s.nodes += len(line)
    return spent


@step
def add_lone_group(s: Workspace, ply: int, size: int) -> None:
    """Make the first words of an empty ply its one group."""
    words, weight = s.stack.words[ply, :size], 0
    for at in range(size):
        weight += s.goal.weights[words[at]]
        assert at == 0 or s.goal.weights[words[at]] <= s.goal.weights[words[at - 1]]
    _add_group(s, ply, size, weight, s.goal.weights[words[0]])


@inline
def _add_group(s: Workspace, ply: int, size: int, weight: int, heaviest: int) -> None:
    here = s.stack.plies[ply]
    group = s.stack.groups[ply, here.groups]
    group.start, group.size, group.best_guess, group.level = here.words, size, NONE, here.level
    group.weight, group.heaviest = weight, heaviest
    group.key_low = group.key_high = 0  # Until `set_key`.
    group.lower = group.trap_loss = 0
    # No guess has more merit here than the best had on the parent.
    group.lower = least_cost(s.goal, group, min(full_merit(group), here.ceiling), here.turns)
    settled = is_settled(s.goal, size, here.turns)
    group.state = EXACT if settled else BOUNDED
    s.stack.by_size[ply, here.open] = here.groups
    here.open += not settled
    here.groups += 1
    here.words += size
    here.paid += group.lower


@step
def sort_open_groups(s: Workspace, ply: int) -> None:
    """Order `by_size`, heaviest group first."""
    groups, order = s.stack.groups[ply], s.stack.by_size[ply]
    for done in range(1, s.stack.plies[ply].open):
        moving, at = order[done], done
        while at > 0 and groups[order[at - 1]].weight < groups[moving].weight:
            order[at] = order[at - 1]
            at -= 1
        order[at] = moving
