"""Raising the lower bounds of a ply's groups without search, cheapest step first."""

from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.clues import focus
from wordle_compiler.search.kernels.costs import (
    counts_only_losses,
    full_merit,
    is_careful,
    least_cost,
    least_merit,
    probe_meets_bound,
)
from wordle_compiler.search.kernels.groups import sort_open_groups, words_of
from wordle_compiler.search.kernels.scan import best_guess, best_inside
from wordle_compiler.search.kernels.table import recall, remember, set_key
from wordle_compiler.search.kernels.two_turns import bound_in_two_turns
from wordle_compiler.search.kernels.workspace import (
    BOUNDED,
    EXACT,
    NONE,
    SCANNED,
    Group,
    Workspace,
)


@step
def look_up_groups(s: Workspace, ply: int, budget: int) -> int:
    """A lower bound on the ply's cost from the table. Stops as soon as it reaches `budget`."""
    here, total = s.stack.plies[ply], s.stack.plies[ply].paid
    if total >= budget:
        return total
    sort_open_groups(s, ply)
    if here.turns == 2 and is_careful(s.goal):  # This is quicker than the table, and finds traps.
        for index in s.stack.by_size[ply, : here.open]:
            group = s.stack.groups[ply, index]
            total -= group.lower
            bound_in_two_turns(s, ply, group, budget - total)
            total += group.lower
            if total >= budget:
                return total
    for index in s.stack.by_size[ply, : here.open]:
        group = s.stack.groups[ply, index]
        if group.state != EXACT and not is_small(s, group):
            total -= group.lower
            _look_up(s, ply, group)
            total += group.lower
            if total >= budget:
                break
    return total


@step
def examine_groups(s: Workspace, ply: int, total: int, budget: int) -> int:
    """Raise that bound, `total`, by each group's best merit."""
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
        group = s.stack.groups[ply, index]
        if total >= budget:
            break
        if group.state == BOUNDED:
            total -= group.lower
            examine(s, ply, group, budget - total)
            total += group.lower
    return total


@step
def examine(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Raise the group's bound to that of its best merit, or just to `budget` if that is less."""
    here = s.stack.plies[ply]
    if counts_only_losses(s.goal) and here.turns >= 3:
        set_key(s, ply, group, here.turns)
        return
    most = min(full_merit(group), here.ceiling)
    if most >= group.weight and group.size <= s.tuning.largest_tried:
        most = _try_own_words(s, ply, group)
    elif is_small(s, group):
        set_key(s, ply, group, here.turns)
    searched_anyway = group.size >= s.tuning.smallest_listed and here.groups == 1
    if group.state == BOUNDED and group.lower < budget and not searched_anyway:
        _scan_all_guesses(s, ply, group, budget, most)


@inline
def is_small(s: Workspace, group: Group) -> bool:
    """Such a group is looked up only after its own words have failed to settle it."""
    return group.size < s.tuning.smallest_recalled


@step
def _look_up(s: Workspace, ply: int, group: Group) -> None:
    turns = s.stack.plies[ply].turns
    if s.goal.spare_turns and turns != UNLIMITED:
        # Fewer turns never cost less, so a cost with more turns is a bound.
        set_key(s, ply, group, turns + s.goal.spare_turns)
        recall(s, group)
        group.state = min(group.state, SCANNED if turns >= 3 else BOUNDED)
    set_key(s, ply, group, turns)
    recall(s, group)


@inline
def _try_own_words(s: Workspace, ply: int, group: Group) -> int:
    """Returns the most merit that a guess can have. One from outside has at most the weight."""
    merit, guess, settles = best_inside(s, ply, group)
    most = max(merit, group.weight)
    bound = least_cost(s.goal, group, most, s.stack.plies[ply].turns)
    if settles:
        group.lower, group.state, group.best_guess = bound, EXACT, guess
        return most
    group.lower = max(group.lower, bound)
    if is_small(s, group):
        _look_up(s, ply, group)
    if guess != NONE:
        group.state = max(group.state, SCANNED)
    return most


@inline
def _scan_all_guesses(s: Workspace, ply: int, group: Group, budget: int, most: int) -> None:
    turns = s.stack.plies[ply].turns
    focus(s, ply, group)
    merit, guess = best_guess(s, ply, group, least_merit(s.goal, group, turns, budget), most)
    group.lower = max(group.lower, least_cost(s.goal, group, merit, turns))
    if guess != NONE:
        # A word from outside has the group's weight as its merit only if it tells all apart.
        tells_all = merit == group.weight and not _is_own(s, ply, group, guess)
        group.state = EXACT if tells_all and probe_meets_bound(s.goal, turns) else SCANNED
        group.best_guess = guess
    remember(s, group)


@inline
def _is_own(s: Workspace, ply: int, group: Group, guess: int) -> bool:
    is_own = False
    for word in words_of(s, ply, group):
        is_own |= word == guess
    return is_own
