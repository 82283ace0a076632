"""Sets that are known to lose, which bound every set that holds them.

A play of a group also plays any part of it, with the same turns. If the group has all the clues
that the part had, then each of its guesses was legal there too. So it loses at least as much. The
table finds only the very same set, and most guesses leave a little more than an earlier one did.

A set's *marks* have a bit for each word and clue, so that nearly all are ruled out 64 at a time.
"""

import numpy as np

from wordle_compiler.native.arrays import Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, at_least, first_lane, load, splat
from wordle_compiler.search.kernels.clues import has_feature
from wordle_compiler.search.kernels.costs import is_careful, turn_key
from wordle_compiler.search.kernels.groups import words_of
from wordle_compiler.search.kernels.workspace import (
    HARD,
    LOSER_TURNS,
    MARKS,
    MOST_LOSERS,
    NONE,
    NORMAL,
    Group,
    Workspace,
)

_GOAL, _LOSS, _WORDS, _ITEMS = range(4)
_BITS = 63


@inline
def minds_losers(s: Workspace, ply: int) -> bool:
    """Only in hard mode does one legal guess tell all the clues. Two turns need only a scan."""
    here, mode = s.stack.plies[ply], s.lexicon.mode
    knows_clues = mode == NORMAL or (mode == HARD and here.guess != NONE)
    return is_careful(s.goal) and knows_clues and 3 <= here.turns < LOSER_TURNS


@step
def note_loser(s: Workspace, ply: int, group: Group) -> None:
    """Keep the group with its bound."""
    losers, turns = s.losers, s.stack.plies[ply].turns
    place = losers.stored[turns] % MOST_LOSERS
    losers.stored[turns] += 1
    items, facts = losers.items[turns, place], losers.facts[turns, place]
    facts[_GOAL], facts[_LOSS] = np.int64(turn_key(s.goal, turns)[0]), group.lower
    facts[_WORDS], facts[_ITEMS] = (
        group.size,
        group.size + _mark(s, ply, group, items[group.size :]),
    )
    for at in range(group.size):
        items[at] = s.stack.words[ply, group.start + at]
    for at in range(MARKS):
        losers.marks[turns, at, place] = losers.own[at]


@step
def bound_by_losers(s: Workspace, ply: int, group: Group) -> None:
    """Raise the group's bound to that of any kept set that it holds."""
    losers, here = s.losers, s.stack.plies[ply]
    marks, count = losers.marks[here.turns], min(losers.stored[here.turns], MOST_LOSERS)
    if count == 0:
        return
    _mark(s, ply, group, s.scanner.merits)
    for word in words_of(s, ply, group):
        losers.is_own[word] = 1
    for first in range(0, count, LANES):
        lanes = -1
        for at in range(MARKS):
            if lanes:
                lanes &= ~at_least(load(marks[at], first) & splat(marks, ~losers.own[at]), 1)
        while lanes:
            place, lanes = first + first_lane(lanes), lanes & (lanes - 1)
            items, facts = losers.items[here.turns, place], losers.facts[here.turns, place]
            if facts[_LOSS] > group.lower and facts[_GOAL] == np.int64(
                turn_key(s.goal, here.turns)[0]
            ):
                holds = True
                for at in range(facts[_ITEMS]):
                    is_word = at < facts[_WORDS]
                    holds &= (
                        losers.is_own[items[at]] != 0
                        if is_word
                        else has_feature(s, here.guess, items[at])
                    )
                group.lower = facts[_LOSS] if holds else group.lower
    for word in words_of(s, ply, group):
        losers.is_own[word] = 0
    s.most_work -= count // 32


@step
def _mark(s: Workspace, ply: int, group: Group, clues: Indices) -> int:
    """Put the group's marks in `losers.own`, and its clues in the array. Returns how many clues."""
    own, words, count = s.losers.own, words_of(s, ply, group), 0
    for at in range(MARKS):
        own[at] = 0
    for word in words:
        bit = (np.int64(s.table.word_keys[word, 0]) & 0xFFFF) % (_BITS * (MARKS - 1))
        own[bit // _BITS] |= 1 << bit % _BITS
    if s.lexicon.mode == HARD:
        for feature in s.lexicon.features[s.stack.plies[ply].guess]:
            if has_feature(s, words[0], feature):
                own[MARKS - 1] |= 1 << feature % _BITS
                clues[count] = feature
                count += 1
    return count
