"""The traps that one thread has found, kept for the groups that hold them.

The table finds only the very same set, and most guesses leave a little more than an earlier one.
So a group starts by refuting the guesses that would leave one of these traps.

A set's *marks* have a bit for each of its words. They rule out nearly all the traps that a group
does not hold, 64 at a time.
"""

import numpy as np

from wordle_compiler.native.arrays import Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, at_least, first_lane, load, splat
from wordle_compiler.search.kernels.costs import losses_of, losses_within
from wordle_compiler.search.kernels.groups import words_of
from wordle_compiler.search.kernels.traps import may_refute, refute_by, trap_of
from wordle_compiler.search.kernels.workspace import (
    KEPT_TURNS,
    LARGEST_KEPT,
    MARKS,
    MOST_KEPT,
    NONE,
    NORMAL,
    ULTRA,
    Group,
    Workspace,
    is_running,
)


@inline
def _are_kept(s: Workspace, turns: int) -> bool:
    """In ultra mode the last guess does not tell all clues. Two turns are soon searched again."""
    return s.lexicon.mode != ULTRA and 3 <= turns < KEPT_TURNS


@inline
def _goal_of(s: Workspace, turns: int) -> int:
    """A number for the goal's weights and breadth. A trap holds only for its own."""
    return int(np.int64(s.goal.turn_keys[0, turns, 0]))


@step
def keep_trap(s: Workspace, ply: int, group: Group) -> None:
    """Keep the group's trap, in place of the oldest if there is no more room."""
    kept, here, words = s.kept, s.stack.plies[ply], trap_of(s, ply, group)
    turns, knows_clues = here.turns, s.lexicon.mode == NORMAL or here.guess != NONE
    if _are_kept(s, turns) and knows_clues and len(words) <= LARGEST_KEPT and is_running(s):
        place = kept.stored[turns] % MOST_KEPT
        kept.stored[turns] += 1
        trap = kept.traps[turns, place]
        trap.goal, trap.loss = _goal_of(s, turns), losses_of(s.goal, group.lower)
        trap.guess, trap.size = here.guess, len(words)
        for at in range(len(words)):
            kept.words[turns, place, at] = words[at]
        _mark(s, words)
        for at in range(MARKS):
            kept.marks[turns, at, place] = kept.own_marks[at]


@step
def refute_by_kept(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Refute the guesses that leave a kept trap of the group, if it loses the budget by itself."""
    here, kept, least = s.stack.plies[ply], s.kept, losses_within(s.goal, budget)
    turns, words = here.turns - 1, words_of(s, ply, group)
    if least >= here.recalled_for or not (_are_kept(s, turns) and may_refute(s, ply)):
        return
    here.recalled_for = least
    marks, count = kept.marks[turns], min(kept.stored[turns], MOST_KEPT)
    _mark(s, words)
    for word in words:
        kept.is_own[word] = 1
    for first in range(0, count, LANES):
        lanes = -1 if count - first >= LANES else (1 << count - first) - 1
        for at in range(MARKS):
            if lanes:
                lanes &= ~at_least(load(marks[at], first) & splat(marks, ~kept.own_marks[at]), 1)
        while lanes:
            place, lanes = first + first_lane(lanes), lanes & (lanes - 1)
            trap, own = kept.traps[turns, place], 0
            if trap.loss >= least and trap.goal == _goal_of(s, turns):
                members = kept.words[turns, place, : trap.size]
                for word in members:
                    own += kept.is_own[word]
                if own == trap.size:
                    refute_by(s, ply, group, members, trap.guess)
    for word in words:
        kept.is_own[word] = 0
    s.most_work -= count // 16


@step
def _mark(s: Workspace, words: Indices) -> None:
    """Put the marks of these words in `own_marks`."""
    own = s.kept.own_marks
    for at in range(MARKS):
        own[at] = 0
    for word in words:
        bit = np.int64(s.table.word_keys[word, 0]) & (LANES * MARKS - 1)
        own[bit >> 6] |= 1 << (bit & 63)
