"""Where Python enters the exact search. All of it is compiled into one object file."""

import numpy as np

from wordle_compiler.native.arrays import GIVEN, Array, IndexGrid, Indices, IntGrid
from wordle_compiler.native.atomics import atomic_load, atomic_min, atomic_swap
from wordle_compiler.native.kernels import inline, kernel
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.candidates import next_guess, open_group
from wordle_compiler.search.kernels.costs import full_merit, losses_within, useful_merit
from wordle_compiler.search.kernels.cover import best_for_cover
from wordle_compiler.search.kernels.exact import ply_cost, try_guess
from wordle_compiler.search.kernels.groups import enter, play_line
from wordle_compiler.search.kernels.rescue import Rescue, make_rows, play_waiting
from wordle_compiler.search.kernels.scan import best_guess, list_guesses
from wordle_compiler.search.kernels.sheets import is_dominated, share_sheet, use_shared_sheets
from wordle_compiler.search.kernels.trace import trace_play
from wordle_compiler.search.kernels.workspace import (
    NONE,
    NORMAL,
    Cover,
    Workspace,
    is_running,
)


@kernel
def line_cost(
    s: Workspace, words: Indices, line: Indices, turn: int, turns: int, budget: int
) -> int:
    """The cost of playing `line[turn:]` whatever the colours, and the best play after that.

    `line[:turn]` has been played already. In the hard modes at most one guess may follow it.
    """
    enter(s, words, line[:turn], turns)
    spent = play_line(s, line[turn:])
    # With a limited breadth, the result would depend on the order of a sheet's columns.
    if turn == 0 and not s.goal.breadth and (len(line) or s.lexicon.mode == NORMAL):
        use_shared_sheets(s, len(line))
    return spent + ply_cost(s, len(line) - turn, budget - spent)


@kernel
def make_shared_sheet(s: Workspace, words: Indices, level: int) -> None:
    """See `share_sheet`."""
    enter(s, words, words[:0], UNLIMITED)
    share_sheet(s, level)


@kernel
def trace(
    s: Workspace, words: Indices, pending: IntGrid, play: IndexGrid, row_of: Indices, cost: int
) -> int:
    """See `trace_play`."""
    return trace_play(s, words, pending, play, row_of, cost)


@kernel
def rank_merits(
    s: Workspace, words: Indices, history: Indices, need: int, ranked: IndexGrid
) -> int:
    """List the useful legal guesses that reach `need`, with their merits, best first; how many."""
    enter(s, words, history, UNLIMITED)
    group = s.stack.groups[0, 0]
    return list_guesses(s, 0, group, max(need, useful_merit(group)), ranked)[1]


@kernel
def top_merit(s: Workspace, words: Indices, history: Indices) -> int:
    """The best merit of any legal guess."""
    enter(s, words, history, UNLIMITED)
    group = s.stack.groups[0, 0]
    return best_guess(s, 0, group, useful_merit(group), full_merit(group))[0]


@kernel
def rescue_waiting(s: Workspace, rescue: Rescue, paths: IndexGrid) -> None:
    """See `play_waiting`."""
    play_waiting(s, rescue, paths)


@kernel
def least_extra(
    s: Workspace,
    cover: Cover,
    words: Indices,
    history: Indices,
    turns: int,
    plain: int,
    budget: int,
) -> int:
    """See `best_for_cover`."""
    enter(s, words, history, turns)
    return best_for_cover(s, cover, plain, budget)


@kernel
def load_rows(s: Workspace, rescue: Rescue, words: Indices) -> None:
    """See `make_rows`."""
    make_rows(s, rescue, words)


class Contest(Struct):
    """The guesses of one position, competing. Any number of threads can take part."""

    words = array(np.uint32, GIVEN)
    history = array(np.uint32, GIVEN)
    turns = integer()
    is_taken = array(np.int64, GIVEN)  # [guess]: a thread has taken it, or it may not compete.
    costs = array(np.int64, GIVEN)  # [guess]: its exact cost if that was in budget, and else NONE.
    places = array(np.int64, GIVEN)  # The lowest costs so far, rising. The last sets the budget.
    with_ties = integer()  # Find every guess that ties for a place, not only the best cost.
    is_exact = integer()  # If so, a guess that loses more than the best one takes no place.


@kernel
def compete(s: Workspace, contest: Contest) -> None:
    """Cost the guesses that no thread has taken, until none is left that could take a place."""
    enter(s, contest.words, contest.history, contest.turns)
    group = s.stack.groups[0, 0]
    open_group(s, 0, group)
    while True:
        budget = atomic_load(contest.places, len(contest.places) - 1) + contest.with_ties
        if contest.is_exact:
            budget = min(budget, losses_within(s.goal, atomic_load(contest.places, 0) + 1))
        guess = next_guess(s, 0, group, budget) if budget > group.lower else NONE
        if guess == NONE:
            return
        needless = is_dominated(s, 0, guess) and not contest.with_ties
        if needless or atomic_swap(contest.is_taken, guess, 1):
            continue
        cost = try_guess(s, 0, group, guess, budget)
        if cost < budget and is_running(s):
            contest.costs[guess] = cost
            _take_place(contest.places, cost)


@inline
def _take_place(places: Array, cost: int) -> None:
    """Insert a cost without a lock: each place keeps the lower cost and hands on the higher."""
    for place in range(len(places)):
        cost = max(cost, atomic_min(places, place, cost))
