"""Dropping most of a large group's candidates before they are tried one by one.

Most candidates fail as soon as the best merit on one or two of their largest groups is known.
Culling collects those groups from all candidates, scans them in bundles, and puts their bounds in
the table. A candidate is dropped if the table shows that it reaches the budget. Which groups are
collected rests on an estimate, but only the time depends on it.
"""

import math

from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.kernels.bounds import is_small, look_up_groups
from wordle_compiler.search.kernels.bundles import add_set, best_merit_of, empty_bundle, scan_bundle
from wordle_compiler.search.kernels.costs import counts_only_losses, least_cost, least_merit
from wordle_compiler.search.kernels.families import is_trapped
from wordle_compiler.search.kernels.groups import split, words_of
from wordle_compiler.search.kernels.sheets import is_dominated
from wordle_compiler.search.kernels.table import remember
from wordle_compiler.search.kernels.workspace import (
    BOUNDED,
    BUNDLE,
    NORMAL,
    SCANNED,
    Group,
    Workspace,
    is_running,
)


@inline
def is_time_to_cull(s: Workspace, ply: int, group: Group, budget: int) -> bool:
    """Whether the best candidates have had their chance to lower the budget, and many are left."""
    here, goal, tuning = s.stack.plies[ply], s.goal, s.tuning
    if here.is_culled or here.tried < tuning.tried_unculled or group.size < tuning.smallest_culled:
        return False
    here.is_culled = True
    if s.lexicon.mode != NORMAL or goal.weighted or goal.breadth or counts_only_losses(goal):
        return False
    last, need = here.tried + tuning.fewest_culled, least_merit(goal, group, here.turns, budget)
    return last < here.listed and s.stack.candidates[ply, last, 1] >= need


@step
def cull(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Take untried candidates off the list, if they cannot cost less than the budget."""
    here, candidates = s.stack.plies[ply], s.stack.candidates[ply]
    need = least_merit(s.goal, group, here.turns, budget)
    for _ in range(s.tuning.culling_rounds):
        kept, collected = here.tried, 0
        for at in range(here.tried, here.listed):
            guess, merit = candidates[at, 0], candidates[at, 1]
            if merit < need or not is_running(s):
                break
            if is_dominated(s, ply, guess) or is_trapped(s, ply, group, guess, budget):
                continue
            split(s, ply, group, guess)
            gap = budget - look_up_groups(s, ply + 1, budget)
            if gap > 0:
                candidates[kept, 0], candidates[kept, 1] = guess, merit
                kept += 1
                collected += _collect(s, ply, group, gap)
        here.listed = kept
        if s.bundle.size >= s.tuning.smallest_bundle:
            _bound_collected(s, ply, group)
        empty_bundle(s.bundle, words_of(s, ply, group))
        if collected < s.tuning.smallest_bundle:
            return


@inline
def _collect(s: Workspace, ply: int, parent: Group, gap: int) -> int:
    """Bundle as many of the next ply's largest groups as are likely to close the gap; how many."""
    below, bundle, collected = s.stack.plies[ply + 1], s.bundle, 0
    for index in s.stack.by_size[ply + 1, : below.open]:
        group = s.stack.groups[ply + 1, index]
        # A scan takes time by about the square of the set's size, and a bundle by the parent's.
        if gap <= 0 or is_small(s, group) or group.size * group.size < parent.size:
            break
        if group.state != BOUNDED:
            continue
        likely_merit = int(below.ceiling * math.sqrt(group.size / parent.size))
        gap -= max(0, least_cost(s.goal, group, likely_merit, below.turns) - group.lower)
        place = group.key_low % len(bundle.places)
        known = bundle.places[place]
        if known < bundle.size and bundle.groups[known].key_low == group.key_low:
            continue
        bundle.places[place], bundle.groups[bundle.size] = bundle.size, group
        add_set(bundle, words_of(s, ply + 1, group))
        collected += 1
        if bundle.size == BUNDLE:
            _bound_collected(s, ply, parent)
    return collected


@step
def _bound_collected(s: Workspace, ply: int, parent: Group) -> None:
    """Give the table the bound of the best merit for each group of the bundle, and empty that."""
    below, bundle, words = s.stack.plies[ply + 1], s.bundle, words_of(s, ply, parent)
    scan_bundle(s, below.level, words)
    for index in range(bundle.size):
        group = bundle.groups[index]
        bound = least_cost(s.goal, group, best_merit_of(bundle, index), below.turns)
        group.lower, group.state = max(group.lower, bound), SCANNED
        remember(s, group)
    empty_bundle(bundle, words)
