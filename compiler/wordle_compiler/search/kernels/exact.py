"""The exact search: branch and bound over guesses. Steps are numbered as in docs/search.md."""

from wordle_compiler.native.arrays import Indices
from wordle_compiler.native.atomics import atomic_store
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import WINNING, allows_no_loss, losses_within
from wordle_compiler.search.kernels.bounds import examine_groups, look_up_groups
from wordle_compiler.search.kernels.clues import focus
from wordle_compiler.search.kernels.costs import (
    cost_with_losses,
    count_as_before,
    count_only_losses,
    counts_only_losses,
    full_merit,
    is_careful,
    least_cost,
    least_merit,
    useful_merit,
)
from wordle_compiler.search.kernels.cull import cull, is_time_to_cull
from wordle_compiler.search.kernels.families import (
    bound_by_width,
    has_no_way_out,
    is_trapped,
    lay_out_part,
    list_families,
    list_traps,
    losses_by_probing,
    members_of,
    risky_size,
    shuns_traps,
)
from wordle_compiler.search.kernels.groups import split, words_of
from wordle_compiler.search.kernels.losers import bound_by_losers, minds_losers, note_loser
from wordle_compiler.search.kernels.order import minds_families, order_by_risk
from wordle_compiler.search.kernels.scan import best_guess, list_guesses
from wordle_compiler.search.kernels.sheets import is_dominated, narrow, narrowing_work
from wordle_compiler.search.kernels.table import remember
from wordle_compiler.search.kernels.workspace import (
    EXACT,
    LARGEST_LOSER,
    NEVER,
    NONE,
    NORMAL,
    PLIES,
    Group,
    Workspace,
    is_running,
)
from wordle_compiler.search.threads import TOO_DEEP

_WORDS_TO_A_BREADTH = 20


@step
def ply_cost(s: Workspace, ply: int, budget: int) -> int:
    """What the ply's guess cost, plus the best play of every group that it left.

    Steps 1 and 2 have chosen the guess and made the groups. Each further step raises the bounds
    of the groups, and so their total. It is left out once the total has reached the budget.
    """
    total = look_up_groups(s, ply, budget)  # Step 3.
    if total < budget:
        total = raise_bounds(s, ply, total, budget)  # Steps 4 to 6.
    if total < budget and not counts_only_losses(s.goal):
        total = _spread_gap(s, ply, total, budget)  # Step 7.
    if total < budget:
        total = search_groups(s, ply, total, budget)  # Step 8.
    return total


@step
def raise_bounds(s: Workspace, ply: int, total: int, budget: int) -> int:
    """Raise the ply's bound, `total`, by the steps that try no guess on a group."""
    if total < budget:
        total = _bound_by_families(s, ply, total, budget)  # Step 4.
    if total < budget:
        total = examine_groups(s, ply, total, budget)  # Steps 5 and 6.
    return total


@step
def _bound_by_families(s: Workspace, ply: int, total: int, budget: int) -> int:
    """A play of a group also plays each of its families, so it loses what that would lose alone."""
    here = s.stack.plies[ply]
    # With two turns left, a search of the family is no quicker than that of its group.
    if here.is_safe or ply + 3 >= PLIES or (s.lexicon.mode != NORMAL and here.turns == 2):
        return total
    for index in s.stack.by_size[ply, : here.open]:
        group = s.stack.groups[ply, index]
        families = list_families(s, ply, words_of(s, ply, group), risky_size(s, here.turns))
        for family in range(families * (group.state != EXACT)):
            total -= group.lower
            losses = _family_losses(s, ply, group, members_of(s, ply, family), budget - total)
            group.lower = max(group.lower, cost_with_losses(s.goal, group, losses))
            total += group.lower
            if total >= budget:
                return total
    # A group also loses if each next guess would leave one of its traps to be lost.
    for index in s.stack.by_size[ply, : here.open * shuns_traps(s, budget)]:
        group = s.stack.groups[ply, index]
        is_large = group.state != EXACT and group.size >= s.tuning.smallest_trapped
        if is_large and has_no_way_out(s, ply, group):
            group.lower = WINNING
            return WINNING
    return total


@step
def _family_losses(s: Workspace, ply: int, group: Group, words: Indices, budget: int) -> int:
    """Probing ignores that each guess binds later ones, so the hard modes need a search."""
    if s.lexicon.mode == NORMAL:
        return losses_by_probing(s, ply, group, words, budget)
    before = count_only_losses(s.goal)
    lay_out_part(s, ply, group, words)
    losses = ply_cost(s, ply + 1, losses_within(budget))
    count_as_before(s.goal, before)
    return losses


@step
def _spread_gap(s: Workspace, ply: int, total: int, budget: int) -> int:
    """Ask each open group, smallest first, only for its share of the gap up to the budget.

    To show that a group costs a little less than its true cost is far quicker than to find that
    cost. Whatever a group is asked, its bound stays true, and what it falls short by goes on to
    the larger ones.
    """
    groups, order = s.stack.groups[ply], s.stack.by_size[ply, : s.stack.plies[ply].open]
    rest = 0
    for index in order:
        rest += groups[index].weight * (groups[index].state != EXACT)
    for rank in range(len(order) - 1, -1, -1):
        group = groups[order[rank]]
        if group.state != EXACT and total < budget:
            share = budget - total
            if group.size >= s.tuning.smallest_spread:
                share = min(share, int(share * (group.weight / rest)) + 1)
            rest -= group.weight
            total -= group.lower
            search_group(s, ply, group, group.lower + share)
            total += group.lower
    return total


@step
def search_groups(s: Workspace, ply: int, total: int, budget: int) -> int:
    """Find the cost of each group that is still open, with what is left of the budget."""
    groups, order = s.stack.groups[ply], s.stack.by_size[ply, : s.stack.plies[ply].open]
    # Small groups use up spare guesses or losses cheaply, and a limited search soon fails on them.
    # Otherwise the large ones go first, since they are likelier to lose a word.
    is_spent_early = is_careful(s.goal) and (s.goal.caution > 0 or not allows_no_loss(budget))
    is_largest_first = counts_only_losses(s.goal) and not is_spent_early
    for rank in range(len(order)):
        group = groups[order[rank if is_largest_first else len(order) - 1 - rank]]
        if group.state != EXACT and total < budget:
            total -= group.lower
            search_group(s, ply, group, budget - total)
            total += group.lower
    return total


@step
def search_group(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Raise the group's bound to its cost, or to the budget if that is less."""
    if minds_losers(s, ply):
        bound_by_losers(s, ply, group)
        if group.lower >= budget:
            return
    open_group(s, ply, group)
    best, before = budget, group.lower
    if minds_families(s, ply) and s.stack.plies[ply].traps:
        group.best_guess = NONE
    elif counts_only_losses(s.goal) and group.best_guess == NONE and best > group.lower:
        group.best_guess = _likely_winner(s, ply, group)
    while best > group.lower:
        # The guess of the best merit goes first: if it meets the bound, no list is needed.
        guess, group.best_guess = group.best_guess, NONE
        if guess == NONE or not is_running(s):
            guess = next_guess(s, ply, group, best)  # Step 1.
        if guess == NONE:
            break
        if not is_dominated(s, ply, guess):
            cost = try_guess(s, ply, group, guess, best)
            if cost < best:
                best, s.stack.plies[ply].choice = cost, guess
        if best > group.lower and is_time_to_cull(s, ply, group, best):
            narrow_once(s, ply, group)  # It reads the list of candidates, so it cannot come later.
            cull(s, ply, group, best)
    if best < budget:
        group.state = EXACT
    group.lower = max(group.lower, best)
    remember(s, group)
    if (
        group.lower > before
        and minds_losers(s, ply)
        and group.size <= LARGEST_LOSER
        and is_running(s)
    ):
        note_loser(s, ply, group)


@step
def try_guess(s: Workspace, ply: int, group: Group, guess: int, budget: int) -> int:
    """The cost of the guess on the group that `open_group` was last called for."""
    if is_trapped(s, ply, group, guess, budget):
        return WINNING
    is_doubtful = s.goal.caution and s.stack.plies[ply].traps and allows_no_loss(budget)
    if is_doubtful and not counts_only_losses(s.goal) and _loses(s, ply, group, guess):
        s.stack.plies[ply].quota += 1
        return WINNING
    split(s, ply, group, guess)  # Step 2.
    s.stack.plies[ply + 1].is_safe |= shuns_traps(s, budget)
    return ply_cost(s, ply + 1, budget)


@step
def _loses(s: Workspace, ply: int, group: Group, guess: int) -> bool:
    """Whether a search for losses alone finds no way to win every word after the guess."""
    before = count_only_losses(s.goal)
    split(s, ply, group, guess)
    loses = ply_cost(s, ply + 1, losses_within(1)) >= WINNING
    count_as_before(s.goal, before)
    return loses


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
    s.stack.plies[ply + 1].level = group.level
    focus(s, ply, group)
    here.traps = list_traps(s, ply, group)
    bound_by_width(s, ply, group)
    if ply + 3 >= PLIES:
        atomic_store(s.status, 0, TOO_DEEP)


@step
def next_guess(s: Workspace, ply: int, group: Group, budget: int) -> int:
    """The next guess that might cost less than `budget`, by falling merit, or NONE."""
    here, candidates = s.stack.plies[ply], s.stack.candidates[ply]
    if not is_running(s):
        return NONE
    need = least_merit(s.goal, group, here.turns, budget)
    if here.listed == NONE:
        _list_candidates(s, ply, group, need)
    if here.quota == 0 or here.tried == here.listed or candidates[here.tried, 1] < need:
        return NONE
    few = s.tuning.few_candidates
    many_left = min(here.quota, here.listed - here.tried) > few
    if s.work > here.narrow_at and many_left and candidates[here.tried + few, 1] >= need:
        narrow_once(s, ply, group)
    guess = candidates[here.tried, 0]
    here.tried += 1
    here.quota -= not is_dominated(s, ply, guess)
    return guess


@inline
def narrow_once(s: Workspace, ply: int, group: Group) -> None:
    if s.stack.plies[ply].narrow_at != NEVER:
        s.stack.plies[ply].narrow_at = NEVER
        narrow(s, ply, group)


@inline
def _list_candidates(s: Workspace, ply: int, group: Group, need: int) -> None:
    here, breadth = s.stack.plies[ply], s.goal.breadth
    here.best_merit, here.listed = list_guesses(s, ply, group, need, s.stack.candidates[ply])
    here.lists_all = need == useful_merit(group)
    if minds_families(s, ply):
        order_by_risk(s, ply, group)
    if is_careful(s.goal):  # The one guess that wins a large set can lie far down the list.
        breadth = s.goal.caution * max(group.size, _WORDS_TO_A_BREADTH) // _WORDS_TO_A_BREADTH
    # With two turns left the merits all but decide, so no limit is needed.
    here.quota = breadth if breadth and here.turns != 2 else here.listed
    here.narrow_at = s.work + narrowing_work(s, group.level, group.size)
    group.lower = max(group.lower, least_cost(s.goal, group, here.best_merit, here.turns))
