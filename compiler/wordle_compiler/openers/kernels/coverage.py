"""The inner loops of the search for the letter sets that cover the most."""

import numpy as np

from wordle_compiler.native.arrays import GIVEN
from wordle_compiler.native.atomics import atomic_load, atomic_min
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.search.kernels.workspace import RUNNING

ABSENT = -1
MASKED_LETTERS = 63


class LetterSets(Struct):
    """Letter sets by falling score. Letters are numbered by falling frequency."""

    letters = array(np.uint32, GIVEN, GIVEN)  # [set, length], padded with a letter of frequency 0.
    masks = array(np.int64, GIVEN)  # [set]: a bit for each of its letters below MASKED_LETTERS.
    scores = array(np.int64, GIVEN)  # [set]
    spellings = array(np.int64, GIVEN)  # [set]: how many words have it.
    frequency = array(np.int64, GIVEN)  # [letter]
    need = array(np.int64, GIVEN)  # [1], shared: minus the least score that can still place.
    status = array(np.int64, GIVEN)  # The engine's.
    top = integer()  # How many places there are.
    placed = array(np.int64, GIVEN)  # [score]: this thread's finds, of which so many
    contenders = integer()  # reach
    own_need = integer()  # this score.
    ranking = integer()  # Whether finds take places; not when a set's finds are fetched again.
    used = array(np.int64, GIVEN)  # [letter]: how many of the chosen words have it.
    finds = array(np.int64, GIVEN, 3)  # Score and the two sets added; the first may be ABSENT.
    count = integer()  # May pass the size of `finds`, which then holds only the first ones.


@kernel
def add_two(sets: LetterSets, score: int, start: int) -> None:
    """Find the pairs of sets from `start` on that take `score` to the last place or above."""
    letters, scores, length = sets.letters, sets.scores, sets.letters.shape[1]
    for second in range(start, len(scores)):
        need = -atomic_load(sets.need, 0)
        # A set adds at most its own score, and later sets score no more than this one.
        if score + 2 * scores[second] < need or atomic_load(sets.status, 0) != RUNNING:
            break
        joined = score + _gain(sets, second)
        if joined + scores[second] < need:
            continue
        for letter in letters[second]:
            sets.used[letter] += 1
        if joined + _best_gain(sets, length) >= need:
            add_one(sets, joined, second + (sets.spellings[second] == 1), second)
        for letter in letters[second]:
            sets.used[letter] -= 1


@kernel
def add_one(sets: LetterSets, score: int, start: int, second: int) -> None:
    """Find the single sets from `start` on that take `score` to the last place or above."""
    need = -atomic_load(sets.need, 0)
    scores, masks = sets.scores, sets.masks
    if start == len(scores):
        return
    # A set loses the frequency of each letter that it repeats. None has more to spare than this.
    barred = _used_above(sets, score + scores[start] - need)
    for last in range(start, len(scores)):
        if score + scores[last] < need:
            break
        if masks[last] & barred:
            continue
        total = score + _gain(sets, last)
        if total < need:
            continue
        if sets.count < len(sets.finds):
            find = sets.finds[sets.count]
            find[0], find[1], find[2] = total, second, last
        sets.count += 1
        # A set that is used again may have too few words for that, so it takes no place.
        if sets.ranking and (last > start or sets.spellings[last] == 1):
            _take_place(sets, total)
            need = -atomic_load(sets.need, 0)


@inline
def _take_place(sets: LetterSets, score: int) -> None:
    """Raise what is needed for as long as this thread's better finds alone fill every place."""
    sets.placed[score] += 1
    sets.contenders += score >= sets.own_need
    while sets.contenders - sets.placed[sets.own_need] >= sets.top:
        sets.contenders -= sets.placed[sets.own_need]
        sets.own_need += 1
    atomic_min(sets.need, 0, -sets.own_need)


@inline
def _gain(sets: LetterSets, letter_set: int) -> int:
    gain = 0
    for letter in sets.letters[letter_set]:
        gain += sets.frequency[letter] * (sets.used[letter] == 0)
    return gain


@inline
def _used_above(sets: LetterSets, frequency: int) -> int:
    """The mask of the used letters that are commoner than this."""
    mask = 0
    for letter in range(min(MASKED_LETTERS, len(sets.frequency))):
        mask |= ((sets.used[letter] > 0) & (sets.frequency[letter] > frequency)) << letter
    return mask


@step
def _best_gain(sets: LetterSets, length: int) -> int:
    """No word adds more than the commonest letters that are still unused."""
    gain = 0
    for letter in range(len(sets.frequency)):
        if length == 0:
            break
        if sets.used[letter] == 0:
            gain += sets.frequency[letter]
            length -= 1
    return gain
