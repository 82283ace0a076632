"""The exact search: branch and bound over guesses. Steps are numbered as in docs/search.md."""

from wordle_compiler.native.arrays import Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.bounds import examine_groups, look_up_groups
from wordle_compiler.search.kernels.candidates import (
    minds_families,
    narrow_once,
    next_guess,
    open_group,
)
from wordle_compiler.search.kernels.costs import (
    allows_no_loss,
    cost_with_losses,
    count_as_before,
    count_only_losses,
    counts_only_losses,
    is_careful,
    is_wary,
    losses_within,
    useful_merit,
)
from wordle_compiler.search.kernels.cull import cull, is_time_to_cull
from wordle_compiler.search.kernels.families import (
    has_no_way_out,
    is_trapped,
    lay_out_part,
    list_families,
    losses_by_probing,
    members_of,
    risky_size,
    shuns_traps,
)
from wordle_compiler.search.kernels.groups import split, words_of
from wordle_compiler.search.kernels.kept_traps import keep_trap
from wordle_compiler.search.kernels.scan import best_guess
from wordle_compiler.search.kernels.sheets import is_dominated
from wordle_compiler.search.kernels.table import remember
from wordle_compiler.search.kernels.traps import (
    may_refute,
    refute_alike,
    set_trap,
    trap_needed_words,
    trap_of,
)
from wordle_compiler.search.kernels.workspace import (
    BOUNDED,
    EXACT,
    NONE,
    NORMAL,
    PLIES,
    Group,
    Workspace,
    is_running,
)


@step
def ply_cost(s: Workspace, ply: int, budget: int) -> int:
    """What the ply's guess cost, plus the best play of every group that it left.

    Steps 1 and 2 have chosen the guess and made the groups. Each further step raises the bounds
    of the groups, and so their total. It is left out once the total has reached the budget.
    """
    total = look_up_groups(s, ply, budget)  # Step 3.
    if total < budget:
        total = raise_bounds(s, ply, total, budget)  # Steps 4 to 6.
    if total < budget and _doubts_a_win(s, ply, budget):
        total = _bound_by_losses(s, ply, total, budget)  # Step 7.
        # The cheapest play loses just what that step found, so it is below this budget too.
        budget = min(budget, losses_within(s.goal, total + 1))
    if total < budget and not counts_only_losses(s.goal):
        total = _spread_gap(s, ply, total, budget)  # Step 8.
    if total < budget:
        total = search_groups(s, ply, total, budget)  # Step 9.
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
    here, is_normal = s.stack.plies[ply], s.lexicon.mode == NORMAL
    # Probing ignores that each guess binds later ones, so the hard modes search the family. That
    # pays only with a limited breadth, where the search of the group might miss the loss.
    if here.is_safe or ply + 3 >= PLIES or not (is_normal or (s.goal.breadth and here.turns > 2)):
        return total
    for index in s.stack.by_size[ply, : here.open]:
        group = s.stack.groups[ply, index]
        families = list_families(s, ply, words_of(s, ply, group), risky_size(s, here.turns))
        for family in range(families * (group.state != EXACT)):
            total -= group.lower
            if is_normal:
                losses = losses_by_probing(
                    s, ply, group, members_of(s, ply, family), budget - total
                )
            else:
                losses = _least_loss(s, ply, group, members_of(s, ply, family), budget - total)
            group.lower = max(group.lower, cost_with_losses(s.goal, group, losses))
            total += group.lower
            if total >= budget:
                return total
    # A group also loses if each next guess would leave a trap of one of its families.
    for index in s.stack.by_size[ply, : here.open * shuns_traps(s, budget)]:
        group = s.stack.groups[ply, index]
        is_large = group.state != EXACT and group.size >= s.tuning.smallest_trapped
        if is_large and has_no_way_out(s, ply, group):
            group.lower = s.goal.loss
            return s.goal.loss
    return total


@inline
def _doubts_a_win(s: Workspace, ply: int, budget: int) -> bool:
    """Whether the ply's losses are to be found before its guesses are counted.

    Most positions are easily won, and there that would be wasted. So unless the budget allows a
    loss, the search waits until it has met many guesses that lose.
    """
    here = s.stack.plies[ply]
    if counts_only_losses(s.goal) or not 3 <= here.turns < UNLIMITED or ply + 3 >= PLIES:
        return False
    if s.goal.breadth:
        return is_wary(s.goal, budget) and ply > 0 and s.stack.plies[ply - 1].risky > 0
    has_met_losses = s.stack.plies[0].losing_guesses >= s.tuning.fewest_losing
    return not allows_no_loss(s.goal, budget) or has_met_losses


@step
def _bound_by_losses(s: Workspace, ply: int, total: int, budget: int) -> int:
    """Raise each group's bound to its least loss, which a search for losses alone finds quickly."""
    here = s.stack.plies[ply]
    for index in s.stack.by_size[ply, : here.open]:
        group = s.stack.groups[ply, index]
        # With less than a guess to spare for each word, merits rule out more than losses do.
        is_tight = (
            allows_no_loss(s.goal, budget) and budget - total <= group.weight and not s.goal.breadth
        )
        if total < budget and group.state != EXACT and group.size > here.turns and not is_tight:
            total -= group.lower
            losses = _least_loss(s, ply, group, words_of(s, ply, group), budget - total)
            if losses > group.lower:  # A scan can now add the guesses to these losses.
                group.lower, group.state = cost_with_losses(s.goal, group, losses), BOUNDED
            total += group.lower
    return examine_groups(s, ply, total, budget)


@step
def _least_loss(s: Workspace, ply: int, group: Group, words: Indices, budget: int) -> int:
    """What these words of the group lose, by a search for losses alone. It notes their trap."""
    before = count_only_losses(s.goal)
    lay_out_part(s, ply, group, words)
    losses = ply_cost(s, ply + 1, losses_within(s.goal, budget))
    count_as_before(s.goal, before)
    if losses:
        set_trap(s, ply, group, trap_of(s, ply + 1, s.stack.groups[ply + 1, 0]), losses)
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
    # Small groups use up spare guesses cheaply, and a cautious search soon fails on them.
    # Otherwise the large ones go first: one of them often loses enough to be the only trap.
    is_largest_first = counts_only_losses(s.goal) and s.goal.caution == 0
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
    here, keeps_traps = s.stack.plies[ply], is_careful(s.goal)
    if keeps_traps:
        # That is the same budget to this search, but a trap needs a whole loss.
        budget = losses_within(s.goal, budget)
        # In normal mode most groups are won, and families refute guesses only if none may lose.
        tries_to_win = s.lexicon.mode == NORMAL and s.goal.breadth == 0 and here.turns > 3
        if tries_to_win and group.lower == 0 and budget > s.goal.loss:
            search_group(s, ply, group, s.goal.loss)
            if group.state == EXACT:
                return
    open_group(s, ply, group)
    best, before = budget, group.lower
    if minds_families(s, ply) and here.risky:
        group.best_guess = NONE
    elif counts_only_losses(s.goal) and group.best_guess == NONE and best > group.lower:
        group.best_guess = _likely_winner(s, ply, group)
    while best > group.lower:
        # The guess of the best merit goes first: if it meets the bound, no list is needed.
        guess, group.best_guess = group.best_guess, NONE
        if guess == NONE or not is_running(s):
            guess = next_guess(s, ply, group, best)  # Step 1.
        if guess == NONE:
            has_tried_all = here.quota > 0 or s.goal.breadth == 0
            if keeps_traps and may_refute(s, ply) and has_tried_all and best > group.lower:
                trap_needed_words(s, ply, group, best)
            break
        if not is_dominated(s, ply, guess):
            cost = try_guess(s, ply, group, guess, best)
            if cost < best:
                best, here.choice = cost, guess
        if best > group.lower and is_time_to_cull(s, ply, group, best):
            narrow_once(s, ply, group)  # It reads the list of candidates, so it cannot come later.
            cull(s, ply, group, best)
    if best < budget:
        group.state = EXACT
    group.lower = max(group.lower, best)
    remember(s, group)
    if keeps_traps and group.lower > before:
        keep_trap(s, ply, group)


@step
def try_guess(s: Workspace, ply: int, group: Group, guess: int, budget: int) -> int:
    """The cost of the guess on the group that `open_group` was last called for."""
    if is_trapped(s, ply, group, guess, budget):
        return s.goal.loss
    split(s, ply, group, guess)  # Step 2.
    s.stack.plies[ply + 1].is_safe |= shuns_traps(s, budget)
    cost = ply_cost(s, ply + 1, budget)
    if cost >= s.goal.loss:
        s.stack.plies[0].losing_guesses += 1
        refute_alike(s, ply, group, budget)
        s.stack.plies[ply].quota += is_wary(s.goal, budget)
    return cost


@inline
def _likely_winner(s: Workspace, ply: int, group: Group) -> int:
    """The first guess that leaves a turn for every word, or else the best. It spares a list."""
    enough = group.weight + 2 - s.stack.plies[ply].turns
    return best_guess(s, ply, group, useful_merit(group), enough)[1]
