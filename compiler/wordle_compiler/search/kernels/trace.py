"""Turning costs into a tree: the guess to play at every position below a given one.

Of the guesses that meet a position's cost, the first in a fixed order is taken. So the tree does
not depend on what the table holds or on which thread got there first.
"""

from wordle_compiler.native.arrays import IndexGrid, Indices, IntGrid
from wordle_compiler.native.kernels import step
from wordle_compiler.search.kernels.candidates import next_guess, open_group
from wordle_compiler.search.kernels.costs import least_cost, probe_meets_bound
from wordle_compiler.search.kernels.exact import ply_cost, try_guess
from wordle_compiler.search.kernels.groups import enter, split
from wordle_compiler.search.kernels.scan import best_guess, best_inside
from wordle_compiler.search.kernels.sheets import is_dominated
from wordle_compiler.search.kernels.workspace import NONE, Workspace

START, SIZE, TURN, TURNS, CHOICE = range(5)
"""The fields of a position that waits: a run of words, its turn, the turns left, and the guess
that its search chose or NONE."""


@step
def trace_play(
    s: Workspace, words: Indices, pending: IntGrid, play: IndexGrid, row_of: Indices, cost: int
) -> bool:
    """Write a play of the position in `pending[0]` that costs no more than `cost`.

    `play[row_of[word]]` holds the guesses so far. Fails if there is no such play, or on a stop.
    Reorders `words`.
    """
    waiting, budget, known, left = 1, cost + 1, True, s.stack.plies[1]
    while waiting:
        waiting -= 1
        start, size = pending[waiting, START], pending[waiting, SIZE]
        turn, turns = pending[waiting, TURN], pending[waiting, TURNS]
        members = words[start : start + size]
        history = play[row_of[members[0]], :turn]
        if not known:
            enter(s, members, history, turns)
            cost = ply_cost(s, 0, budget)
        enter(s, members, history, turns)
        guess, known = first_to_meet(s, cost, pending[waiting, CHOICE]), False
        if guess == NONE:
            return False
        for word in members:
            play[row_of[word], turn] = guess
        for at in range(left.words):
            members[at] = s.stack.words[1, at]
        for index in range(left.groups):
            group, position = s.stack.groups[1, index], pending[waiting]
            position[START], position[SIZE] = start + group.start, group.size
            position[TURN], position[TURNS], position[CHOICE] = turn + 1, left.turns, NONE
            waiting += 1
    return True


@step
def first_to_meet(s: Workspace, cost: int, choice: int) -> int:
    """The first guess that costs no more at ply 0. Its groups are left in ply 1.

    A search of this very position tries guesses in the same order, so its `choice` is that one.
    """
    group = s.stack.groups[0, 0]
    guess = _settling_guess(s, cost)
    guess = choice if guess == NONE else guess
    if guess != NONE:
        split(s, 0, group, guess)
        return guess
    open_group(s, 0, group)
    while True:
        guess = next_guess(s, 0, group, cost + 1)
        if guess == NONE:
            return NONE
        # With a limited breadth, the cost may come from another sheet and a guess far down here.
        s.stack.plies[0].quota = s.stack.plies[0].listed
        if not is_dominated(s, 0, guess) and try_guess(s, 0, group, guess, cost + 1) <= cost:
            return guess


@step
def _settling_guess(s: Workspace, cost: int) -> int:
    """A guess that meets the cost just by its merit, as in `examine`, or NONE."""
    group, turns = s.stack.groups[0, 0], s.stack.plies[0].turns
    all_apart = least_cost(s.goal, group, group.weight, turns)
    if cost > all_apart:
        return NONE
    merit, guess, settles = best_inside(s, 0, group)
    if settles and least_cost(s.goal, group, merit, turns) <= cost:
        return guess
    if guess == NONE and probe_meets_bound(s.goal, turns) and cost == all_apart:
        return best_guess(s, 0, group, group.weight, group.weight)[1]
    return NONE
