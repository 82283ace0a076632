"""The exact search: branch and bound over guesses. Steps are numbered as in docs/search.md."""

from wordle_compiler.native.atomics import atomic_load, atomic_store
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import losses_within
from wordle_compiler.search.kernels.bounds import examine_groups, look_up_groups
from wordle_compiler.search.kernels.costs import (
    cost_with_losses,
    count_as_before,
    count_only_losses,
    counts_only_losses,
    full_merit,
    least_cost,
    least_merit,
    useful_merit,
)
from wordle_compiler.search.kernels.families import (
    bound_by_width,
    largest_family,
    lay_out_part,
    may_lose,
)
from wordle_compiler.search.kernels.groups import split
from wordle_compiler.search.kernels.hints import focus
from wordle_compiler.search.kernels.scan import best_guess, list_guesses
from wordle_compiler.search.kernels.sheets import is_dominated, narrow, narrowing_work
from wordle_compiler.search.kernels.table import remember
from wordle_compiler.search.kernels.workspace import (
    EXACT,
    NONE,
    PLIES,
    Group,
    Workspace,
)
from wordle_compiler.search.threads import RUNNING, TOO_DEEP

_NEVER = 1 << 62


@step
def ply_cost(s: Workspace, ply: int, budget: int) -> int:
    """What the ply's guess cost, plus the best play of every group that it left.

    Steps 1 and 2 have chosen the guess and made the groups. Each further step raises the bounds
    of the groups, and so their total. It is left out once the total has reached the budget.
    """
    total = look_up_groups(s, ply, budget)  # Step 3.
    if total < budget:
        total = _bound_by_families(s, ply, total, budget)  # Step 4.
    if total < budget:
        total = examine_groups(s, ply, total, budget)  # Steps 5 and 6.
    if total < budget:
        total = _search_groups(s, ply, total, budget)  # Step 7.
    return total


@step
def _bound_by_families(s: Workspace, ply: int, total: int, budget: int) -> int:
    """A play of a group also plays its largest family, so it loses what that would lose alone."""
    here = s.stack.plies[ply]
    if not may_lose(s, here.family, here.turns):
        return total
    for index in s.stack.by_size[ply, : here.open]:
        group = s.stack.groups[ply, index]
        family = _risky_family(s, ply, group)
        if family:
            total -= group.lower
            before = count_only_losses(s.goal)
            lay_out_part(s, ply, group, family)
            losses = ply_cost(s, ply + 1, losses_within(budget - total))
            count_as_before(s.goal, before)
            group.lower = max(group.lower, cost_with_losses(s.goal, group, losses))
            total += group.lower
            if total >= budget:
                break
    return total


@step
def _search_groups(s: Workspace, ply: int, total: int, budget: int) -> int:
    """Find the cost of each group that is still open, with what is left of the budget."""
    groups, order = s.stack.groups[ply], s.stack.by_size[ply, : s.stack.plies[ply].open]
    for rank in range(len(order)):
        # Small groups use up spare guesses cheaply, and large ones are likelier to lose words.
        group = groups[order[rank if counts_only_losses(s.goal) else len(order) - 1 - rank]]
        if group.state != EXACT and total < budget:
            total -= group.lower
            _search_group(s, ply, group, budget - total)
            total += group.lower
    return total


@step
def _search_group(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Raise the group's bound to its cost, or to the budget if that is less."""
    open_group(s, ply, group)
    best = budget
    if counts_only_losses(s.goal) and group.hint == NONE and best > group.lower:
        group.hint = _likely_winner(s, ply, group)
    while best > group.lower:
        # The guess of the best merit goes first: if it meets the bound, no list is needed.
        guess, group.hint = group.hint, NONE
        if guess == NONE or atomic_load(s.status, 0) != RUNNING:
            guess = next_guess(s, ply, group, best)  # Step 1.
        if guess == NONE:
            break
        if not is_dominated(s, ply, guess):
            split(s, ply, group, guess)  # Step 2.
            cost = ply_cost(s, ply + 1, best)
            if cost < best:
                best, s.stack.plies[ply].choice = cost, guess
    if best < budget:
        group.state = EXACT
    group.lower = max(group.lower, best)
    remember(s, group)


@inline
def _risky_family(s: Workspace, ply: int, group: Group) -> int:
    """The size of the group's largest family if that might lose, and else 0."""
    turns = s.stack.plies[ply].turns
    if group.state == EXACT or not may_lose(s, group.size, turns) or ply + 3 >= PLIES:
        return 0
    size = largest_family(s, ply, group)
    return size if may_lose(s, size, turns) else 0


@inline
def _likely_winner(s: Workspace, ply: int, group: Group) -> int:
    """The first guess that leaves a turn for every word, or else the best. It spares a list."""
    enough = group.weight + 2 - s.stack.plies[ply].turns
    return best_guess(s, ply, group, useful_merit(group), enough)[1]


@step
def open_group(s: Workspace, ply: int, group: Group) -> None:
    """Get ready to try guesses on the group."""
    here = s.stack.plies[ply]
    here.listed, here.tried = NONE, 0
    here.best_merit = min(here.ceiling, full_merit(group))
    s.stack.plies[ply + 1].level = here.level
    focus(s, ply, group)
    here.own_family = min(here.family, group.size)
    if may_lose(s, here.own_family, here.turns - 1):
        here.own_family = largest_family(s, ply, group)
    bound_by_width(s, ply, group)
    if ply + 3 >= PLIES:
        atomic_store(s.status, 0, TOO_DEEP)


@step
def next_guess(s: Workspace, ply: int, group: Group, budget: int) -> int:
    """The next guess that might cost less than `budget`, by falling merit, or NONE."""
    here, candidates = s.stack.plies[ply], s.stack.candidates[ply]
    if atomic_load(s.status, 0) != RUNNING:
        return NONE
    need = least_merit(s.goal, group, here.turns, budget)
    if here.listed == NONE:
        _list_candidates(s, ply, group, need)
    if here.quota == 0 or here.tried == here.listed or candidates[here.tried, 1] < need:
        return NONE
    few = s.tuning.few_candidates
    many_left = min(here.quota, here.listed - here.tried) > few
    if s.work > here.narrow_at and many_left and candidates[here.tried + few, 1] >= need:
        here.narrow_at = _NEVER
        narrow(s, ply, group)
    guess = candidates[here.tried, 0]
    here.tried += 1
    here.quota -= not is_dominated(s, ply, guess)
    return guess


@inline
def _list_candidates(s: Workspace, ply: int, group: Group, need: int) -> None:
    here, breadth = s.stack.plies[ply], s.goal.breadth
    here.best_merit, here.listed = list_guesses(s, ply, group, need, s.stack.candidates[ply])
    here.lists_all = need == useful_merit(group)
    # With two turns left the merits all but decide, so no limit is needed.
    here.quota = breadth if breadth and here.turns != 2 else here.listed
    here.narrow_at = s.work + narrowing_work(s, here.level, group.size)
    group.lower = max(group.lower, least_cost(s.goal, group, here.best_merit, here.turns))
