"""Play for words that the matrix has no rows for: lose few of them, and try likely ones first.

Most sets are settled by one of their own words. Only the others get rows, and a search for the
fewest losses. In a hurry every guess is a word of its set, which is legal in every mode.
"""

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, Array, IndexGrid, Indices
from wordle_compiler.native.atomics import atomic_store
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import LANES, largest, load
from wordle_compiler.search.costs import NO_BUDGET, UNLIMITED
from wordle_compiler.search.kernels.cells import (
    LONGEST_PAINTED,
    Painter,
    colour_code,
    paint,
    paint_long,
    renumber,
)
from wordle_compiler.search.kernels.costs import (
    full_merit,
    losses_within,
    useful_merit,
)
from wordle_compiler.search.kernels.cover import guess_for_cover
from wordle_compiler.search.kernels.exact import ply_cost
from wordle_compiler.search.kernels.groups import enter, split, turns_after
from wordle_compiler.search.kernels.scan import best_guess
from wordle_compiler.search.kernels.trace import SIZE, START, TURN, TURNS, first_to_meet
from wordle_compiler.search.kernels.workspace import NONE, Cover, Workspace, is_running
from wordle_compiler.search.threads import TOO_DEEP

HAS_ROWS = TURNS + 1
"""A position waits as in trace.py, but its last field says if sheet 0 has its rows."""
_OWN_WORDS_TRIED = 12
_SMALLEST_RENUMBERED = 64
_SHORT_CHAIN = 4


class Rescue(Struct):
    """Positions that wait for a play, and the space to work on them."""

    painter = part(Painter)
    cover = part(Cover)  # A set that has any of its answers is played for the least extra.
    rarity = array(np.int64, GIVEN)  # [word]: lower is likelier.
    rows = array(CELL, GIVEN, GIVEN)  # The memory of the workspace's sheet 0.
    words = array(np.uint32, GIVEN)  # Each position's, likeliest first.
    waiting = array(np.int64, GIVEN, 5)
    count = integer()
    hurried = integer()
    codes = array(np.int64, "words")
    placed = array(np.uint32, "words")
    tally = array(np.int64, "values")  # [code]: zero between uses.
    renames = array(CELL, "lane_values")
    group_counts = array(np.int64, "columns")


@step
def play_waiting(s: Workspace, rescue: Rescue, paths: IndexGrid) -> None:
    """Write a play for every position that waits. After a stop, the rest still wait."""
    while rescue.count:
        position = rescue.waiting[rescue.count - 1]
        words = rescue.words[position[START] : position[START] + position[SIZE]]
        turn = position[TURN]
        if turn == paths.shape[1]:
            atomic_store(s.status, 0, TOO_DEEP)
            return
        guess, is_sure = _own_word(rescue, words, position[TURNS])
        if rescue.cover.is_answer[words[0]] and not rescue.hurried:
            guess = guess_for_cover(s, rescue.cover, words, paths[words[0], :turn], position[TURNS])
            if not is_running(s):
                return
        elif not (is_sure or rescue.hurried):
            if not position[HAS_ROWS]:
                make_rows(s, rescue, words)
                position[HAS_ROWS] = True
            guess = _safest(s, words, paths[words[0], :turn], position[TURNS], guess)
            if not is_running(s):
                return
        for word in words:
            paths[word, turn] = guess
        _replace_by_groups(rescue, words, guess)


@step
def make_rows(s: Workspace, rescue: Rescue, words: Indices) -> None:
    """Fill sheet 0 with the rows of these words."""
    sheets, rows, values = s.sheets, rescue.rows[: len(words)], len(rescue.tally)
    for at in range(len(words)):
        sheets.row_start[0, words[at]] = at * rows.shape[1]
    is_long = len(rescue.painter.marks) > LONGEST_PAINTED
    dense, top = is_long or len(words) >= _SMALLEST_RENUMBERED, 0
    if is_long:
        paint_long(rescue.painter, words, rows, 0, rescue.group_counts)
    else:
        paint(rescue.painter, words, rows)
        if dense:
            cells = sheets.matrix[: len(words) * rows.shape[1]]
            renumber(cells, rows.shape[1], rescue.renames, rescue.group_counts)
    for block in range(sheets.shapes[0].blocks - 1, -1, -1):
        patterns = largest(load(rescue.group_counts, block * LANES)) if dense else values
        top = max(top, patterns)
        sheets.patterns[0, block] = patterns
        sheets.top_merit[0, block] = (top + 1) * s.goal.weights[words[0]]


@step
def _own_word(rescue: Rescue, words: Indices, turns: int) -> tuple[int, bool]:
    """The best splitter among the likeliest words, and whether no other guess can lose fewer."""
    if len(words) <= 2 or turns == 1:
        return int(words[0]), True
    best, most_groups, its_largest, tally = 0, 0, 0, rescue.tally
    for guess in words[:_OWN_WORDS_TRIED]:
        if rescue.rarity[guess] > rescue.rarity[words[0]] or most_groups == len(words):
            break
        groups = largest_group = 0
        for code in _codes(rescue, words, guess):
            groups += tally[code] == 0
            tally[code] += 1
            largest_group = max(largest_group, tally[code])
        for code in rescue.codes[: len(words)]:
            tally[code] = 0
        if groups > most_groups:
            best, most_groups, its_largest = guess, groups, largest_group
    # Guessing a group's words in turn wins them all if there is a turn for each.
    return best, its_largest < (_SHORT_CHAIN if turns == UNLIMITED else turns)


@step
def _safest(s: Workspace, words: Indices, history: Indices, turns: int, favourite: int) -> int:
    """A guess that loses fewest words: the favourite, a likely word, that of best merit, or any."""
    group = s.stack.groups[0, 0]
    enter(s, words, history, turns)
    if turns == UNLIMITED:
        return best_guess(s, 0, group, useful_merit(group), full_merit(group))[1]
    fewest = ply_cost(s, 0, s.goal.loss)  # The tightest budget that works is much the fastest.
    if fewest >= s.goal.loss:
        enter(s, words, history, turns)
        fewest = ply_cost(s, 0, NO_BUDGET)
    if not is_running(s):  # After a stop, `fewest` means nothing.
        return NONE
    as_safe = losses_within(s.goal, fewest + 1)
    tried = min(len(words), _OWN_WORDS_TRIED)
    for at in range(-1, tried + 1):
        enter(s, words, history, turns)
        if at == tried:
            favourite = best_guess(s, 0, group, useful_merit(group), group.weight)[1]
        elif at >= 0:
            favourite = words[at]
        split(s, 0, group, favourite)
        if ply_cost(s, 1, as_safe) <= fewest:
            return favourite
    enter(s, words, history, turns)
    listed = first_to_meet(s, as_safe - 1, NONE)
    return favourite if listed == NONE else listed


@inline
def _codes(rescue: Rescue, words: Array, guess: int) -> Array:
    letters, codes = rescue.painter.letters, rescue.codes[: len(words)]
    for at in range(len(words)):
        codes[at] = colour_code(letters[guess], letters[words[at]])
    return codes


@step
def _replace_by_groups(rescue: Rescue, words: Indices, guess: int) -> None:
    """Let the groups that the guess leaves wait in place of the last position."""
    last = rescue.waiting[rescue.count - 1]
    tally = rescue.tally
    codes = _codes(rescue, words, guess)
    start, turn, turns, has_rows = last[START], last[TURN], last[TURNS], last[HAS_ROWS]
    rescue.count -= 1
    for code in codes:
        tally[code] -= 1  # Minus its size, until the group has its place.
    filled = 0
    for at in range(len(words)):
        code = codes[at]
        if tally[code] < 0:
            group = rescue.waiting[rescue.count]
            group[START], group[SIZE], group[TURN] = start + filled, -tally[code], turn + 1
            group[TURNS], group[HAS_ROWS] = turns_after(turns), has_rows
            rescue.count += words[at] != guess
            tally[code], filled = filled, filled - tally[code]
        rescue.placed[tally[code]] = words[at]
        tally[code] += 1
    for at in range(len(words)):
        words[at], tally[codes[at]] = rescue.placed[at], 0
