"""The guesses that are tried on a group, and their order. It decides only time and ties.

They come by falling merit, but for a search for losses in the hard modes. There a family has to be
broken up before its letters turn green, and merit says nothing about that. So they come by rising
*risk*: a sum over the large families, which grows steeply with the words that a guess leaves
together.
"""

import math

from wordle_compiler.native.atomics import atomic_store
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, first_lane
from wordle_compiler.search.kernels.clues import focus
from wordle_compiler.search.kernels.costs import (
    full_merit,
    is_careful,
    is_wary,
    least_cost,
    least_merit,
    useful_merit,
)
from wordle_compiler.search.kernels.families import (
    bound_by_width,
    list_families,
    list_risky,
    members_of,
)
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.kept_traps import refute_by_kept
from wordle_compiler.search.kernels.scan import list_guesses, sort_found
from wordle_compiler.search.kernels.sheets import is_dominated, narrow, narrowing_work
from wordle_compiler.search.kernels.traps import forget_refutations, is_refuted, refute_useless
from wordle_compiler.search.kernels.workspace import (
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
_RISK_OF_A_WORD = 2.5
"""Each further word that is left together multiplies the risk of a family by this."""
_RANKS = (1 << 16) - 1


@step
def open_group(s: Workspace, ply: int, group: Group) -> None:
    """Get ready to try guesses on the group."""
    here = s.stack.plies[ply]
    here.listed, here.tried, here.choice, here.is_culled = NONE, 0, NONE, False
    here.best_merit = min(here.ceiling, full_merit(group))
    s.stack.plies[ply + 1].level = group.level
    focus(s, ply, group)
    forget_refutations(s, ply, group)
    here.risky = list_risky(s, ply, group)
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
    refute_by_kept(s, ply, group, budget)
    if here.listed == NONE:
        _list_candidates(s, ply, group, need)
    few = s.tuning.few_candidates
    while here.quota and here.tried < here.listed and candidates[here.tried, 1] >= need:
        guess = candidates[here.tried, 0]
        is_wanted = not is_refuted(s, ply, group, guess)
        if is_wanted and s.work > here.narrow_at:
            many_left = min(here.quota, here.listed - here.tried) > few
            if many_left and candidates[here.tried + few, 1] >= need:
                narrow_once(s, ply, group)
        here.tried += 1
        if is_wanted or not is_wary(s.goal, budget):
            here.quota -= not is_dominated(s, ply, guess)
        if is_wanted:
            return guess
    return NONE


@step
def narrow_once(s: Workspace, ply: int, group: Group) -> None:
    if s.stack.plies[ply].narrow_at != NEVER:
        s.stack.plies[ply].narrow_at = NEVER
        narrow(s, ply, group)


@inline
def _list_candidates(s: Workspace, ply: int, group: Group, need: int) -> None:
    here, breadth = s.stack.plies[ply], s.goal.breadth
    # With three turns left, traps refute the guesses sooner than they could be sorted. Ply 0 still
    # sorts them, since its order chooses the tree and must not depend on the sheet.
    if minds_families(s, ply) and here.turns == 3 and breadth == 0 and ply > 0:
        here.listed = here.quota = _list_unrefuted(s, ply, group)
        here.narrow_at = NEVER  # Its groups have few legal guesses as it is.
        return
    here.best_merit, here.listed = list_guesses(s, ply, group, need, s.stack.candidates[ply])
    here.lists_all = need == useful_merit(group)
    if minds_families(s, ply):
        _order_by_risk(s, ply, group)
    if is_careful(s.goal):  # The one guess that wins a large set can lie far down the list.
        breadth = s.goal.caution * max(group.size, _WORDS_TO_A_BREADTH) // _WORDS_TO_A_BREADTH
    # With two turns left the merits all but decide, so no limit is needed.
    here.quota = breadth if breadth and here.turns != 2 else here.listed
    here.narrow_at = s.work + narrowing_work(s, group.level, group.size)
    group.lower = max(group.lower, least_cost(s.goal, group, here.best_merit, here.turns))


@inline
def _list_unrefuted(s: Workspace, ply: int, group: Group) -> int:
    """List the useful guesses as the columns have them, each with the least merit; how many."""
    candidates, count = s.stack.candidates[ply], 0
    refute_useless(s, ply, group)
    for block in range(s.sheets.shapes[group.level].blocks):
        lanes = s.stack.unrefuted[ply, block]
        while lanes:
            candidates[count, 0] = s.sheets.guess_at[group.level, block * LANES + first_lane(lanes)]
            candidates[count, 1] = useful_merit(group)
            lanes, count = lanes & (lanes - 1), count + 1
    s.most_work -= count // 4
    return count


@inline
def minds_families(s: Workspace, ply: int) -> bool:
    """With two turns left, merit is all that matters."""
    return s.lexicon.mode != NORMAL and is_careful(s.goal) and s.stack.plies[ply].turns >= 3


@step
def _order_by_risk(s: Workspace, ply: int, group: Group) -> None:
    """Sort the ply's candidates, lowest risk first. Equal ones stay in order of merit."""
    here, risks, found = s.stack.plies[ply], s.scanner.risks, s.scanner.found
    ranked, column_of = s.stack.candidates[ply, : here.listed], s.sheets.column_of[group.level]
    families = list_families(s, ply + 1, words_of(s, ply, group), here.turns)
    if families == 0:
        return
    cells, least = cells_of(s, group.level), math.inf
    for at in range(len(ranked)):
        risks[at] = 0
    for family in range(families):
        words = members_of(s, ply + 1, family)
        starts = s.rows.starts[: len(words)]
        for at in range(len(words)):
            starts[at] = s.sheets.row_start[group.level, words[at]]
        for at in range(len(ranked)):
            column, seen, risk = cells[column_of[ranked[at, 0]] :], 0, 1.0
            for row in starts:
                bit = 1 << (column[row] & 63)
                risk *= _RISK_OF_A_WORD if seen & bit else 1.0
                seen |= bit
            risks[at] += risk
        s.most_work -= len(ranked) * len(words) // 4
    for at in range(len(ranked)):
        least = min(least, risks[at])
    # A rank takes the place of each merit. With three turns or more, any useful merit will do.
    for at in range(len(ranked)):
        found[at, 0], found[at, 1] = ranked[at, 0], int(_RANKS * math.sqrt(least / risks[at]))
        found[at, 1] += useful_merit(group)
    sort_found(s.scanner, ranked, _RANKS + useful_merit(group), _RANKS)
    here.lists_all = False
