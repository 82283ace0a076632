"""The nested loop over sets of letters, one level for each free word.

Letters are numbered by falling frequency, and the sets with the rarest letters come first. So a
rare letter that the loop has passed is lost for good, and most levels end at once.
"""

import numpy as np

from wordle_compiler.native.arrays import GIVEN
from wordle_compiler.native.atomics import atomic_load
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import count_lanes
from wordle_compiler.search.threads import RUNNING

MASKED_LETTERS = 63
MOST_WAYS = 1 << 58
"""No choice of sets may have more spellings, so that sums fit."""

_LEVEL = np.dtype(
    [
        ("score", "i8"),  # Of the sets chosen at earlier levels,
        ("mask", "i8"),  # their letters,
        ("ways", "i8"),  # and the number of ways to spell them.
        ("listed", "i8"),  # So many sets can be chosen here or later,
        ("stop", "i8"),  # so many of them here,
        ("at", "i8"),  # and so many have been.
        ("chosen", "i8"),
        ("uses", "i8"),  # How often `chosen` has been chosen, counting this time.
    ]
)


class LetterSets(Struct):
    """What all threads read."""

    letters = array(np.uint32, GIVEN, GIVEN)  # [set, length], padded with a letter of frequency 0.
    rarest = array(np.int64, GIVEN)  # [set]: its highest letter, or -1.
    masks = array(np.int64, GIVEN)  # [set]: a bit for each of its letters below MASKED_LETTERS,
    unmasked = array(np.int64, GIVEN)  # and the number of its others.
    spellings = array(np.int64, GIVEN)  # [set]: how many words have it.
    first_word = array(np.int64, GIVEN)  # [set]: the alphabetical place of the first of them.
    frequency = array(np.int64, GIVEN)  # [letter]
    status = array(np.int64, GIVEN)  # The engine's.


class Nest(Struct):
    """One thread's loop, which can be left and taken up again."""

    sets = part(LetterSets)
    need = integer()  # The least score that counts.
    cut_score = integer()  # A find is wanted if it scores more, or as much
    cut_word = integer()  # and has a word that comes no later than this.
    level = integer()
    levels = array(_LEVEL, "free")
    lists = array(np.uint32, "free", "room")  # [level]: the sets that it has `listed`.
    used = array(np.int64, "letters")  # [letter]: how many of the chosen sets have it.
    finds = array(np.int64, "finds", "find")  # Score, and sets.
    found = integer()
    reached = integer()  # So many openers reach `need`,
    best = integer()  # this is their best score,
    ties = integer()  # and so many have it.


@kernel
def run_nest(nest: Nest) -> None:
    """Go on until `level` is -1, or `finds` or a count is full, or the search is stopped."""
    sets, last = nest.sets, len(nest.levels) - 1
    while nest.level >= 0 and nest.found < len(nest.finds) and nest.reached < MOST_WAYS:
        here = nest.levels[nest.level]
        if here.at >= here.stop:
            nest.level -= 1
            if nest.level >= 0:
                _use(nest, nest.levels[nest.level].chosen, -1)
            if atomic_load(sets.status, 0) != RUNNING:
                return
            continue
        here.chosen = chosen = nest.lists[nest.level, here.at]
        here.at += 1
        score = here.score
        for letter in sets.letters[chosen]:
            score += sets.frequency[letter] * (nest.used[letter] == 0)
        if nest.level == last and score < nest.need:
            continue
        here.uses, ways = 1, here.ways * sets.spellings[chosen]
        if nest.level and nest.levels[nest.level - 1].chosen == chosen:
            here.uses += nest.levels[nest.level - 1].uses
            ways = here.ways * (sets.spellings[chosen] + 1 - here.uses) // here.uses
        if ways and nest.level == last:
            _count_find(nest, score, ways)
        elif ways:
            _use(nest, chosen, 1)
            below = nest.levels[nest.level + 1]
            below.score, below.mask, below.ways = score, here.mask | sets.masks[chosen], ways
            nest.level += 1
            _list_sets(nest)


@inline
def _use(nest: Nest, chosen: int, times: int) -> None:
    for letter in nest.sets.letters[chosen]:
        nest.used[letter] += times


@step
def _list_sets(nest: Nest) -> None:
    """Begin a level, with those of the sets left at the level above that could reach `need`."""
    sets, above, here = nest.sets, nest.levels[nest.level - 1], nest.levels[nest.level]
    length, later_words = sets.letters.shape[1], len(nest.levels) - nest.level - 1
    here.at = here.stop = 0
    # The commonest unused letters reach `need` soonest. So it takes at least as many new letters
    # as they do, and one that is at least as rare as the last of them.
    missing, needed, rare = nest.need - here.score, 0, -1
    while missing > 0:
        rare += 1
        if rare > sets.rarest[above.chosen] or needed == (later_words + 1) * length:
            return
        is_new = nest.used[rare] == 0
        missing, needed = missing - is_new * sets.frequency[rare], needed + is_new
    own_share, listed, stop = needed - later_words * length, 0, 0
    kept, masks, unmasked, rarest = nest.lists[nest.level], sets.masks, sets.unmasked, sets.rarest
    for each in nest.lists[nest.level - 1, above.at - 1 : above.listed]:
        if rarest[each] >= rare:
            stop = -1
        elif stop < 0 or not later_words:
            stop = listed
            if not later_words:
                break
        kept[listed] = each
        listed += count_lanes(masks[each] & ~here.mask) + unmasked[each] >= own_share
    here.listed, here.stop = listed, listed if stop < 0 else stop


@inline
def _count_find(nest: Nest, score: int, ways: int) -> None:
    nest.reached += ways
    if score > nest.best:
        nest.best, nest.ties = score, 0
    nest.ties += ways * (score == nest.best)
    find, is_early = nest.finds[nest.found], False
    find[0] = score
    for level in range(len(nest.levels)):
        find[1 + level] = chosen = nest.levels[level].chosen
        is_early |= nest.sets.first_word[chosen] <= nest.cut_word
    nest.found += score + is_early > nest.cut_score
