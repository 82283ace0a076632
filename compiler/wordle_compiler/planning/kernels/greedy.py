"""The kernels that rate guesses by one look at a position, with no search."""

import math

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, IndexGrid, Indices
from wordle_compiler.native.kernels import kernel, step
from wordle_compiler.native.structs import Struct, array, integer

TIE = 1e-9
ENTROPY, LARGEST, EXPECTED = range(3)
"""The measures of a guess. Its *score* is its entropy, or the other measure negated."""


class Rater(Struct):
    """One thread's view of the matrix for a greedy strategy."""

    measure = integer()
    letters = array(np.uint32, GIVEN, GIVEN)
    weights = array(np.uint32, GIVEN)
    order = array(np.int64, GIVEN)  # [word]: its place in the alphabet, which decides ties.
    cells = array(CELL, GIVEN)
    row_start = array(np.int64, GIVEN)
    letter_weights = array(np.int64, "letters")  # Zero between uses.
    group_weights = array(np.int64, "values")  # Zero between uses.
    group_sizes = array(np.int64, "values")  # Zero between uses.
    values = array(np.int64, "values")


@kernel
def most_frequent(rater: Rater, words: Indices) -> int:
    """The word whose distinct letters occur most often among the words."""
    letters, counts, order = rater.letters, rater.letter_weights, rater.order
    for word in words:
        for letter in letters[word]:
            counts[letter] += rater.weights[word]
    best, best_sum = np.int64(words[0]), 0
    for word in words:
        total = 0
        for tile, letter in enumerate(letters[word]):
            is_new = True
            for earlier in letters[word, :tile]:
                is_new &= earlier != letter
            total += is_new * counts[letter]
        if total > best_sum or (total == best_sum and order[word] < order[best]):
            best, best_sum = np.int64(word), total
    for word in words:
        for letter in letters[word]:
            counts[letter] = 0
    return int(best)


@kernel
def best_word(rater: Rater, words: Indices) -> int:
    """The one of the words that has the highest score. They come heaviest first, as ties do."""
    best, best_score, order = np.int64(words[0]), -math.inf, rater.order
    for word in words:
        score = _score(rater, words, word)
        wins_tie = rater.weights[word] == rater.weights[best] and order[word] < order[best]
        if score > best_score + TIE or (score >= best_score - TIE and wins_tie):
            best, best_score = np.int64(word), score
    return int(best)


@kernel
def groups_to_match(rater: Rater, words: Indices, guess: int) -> int:
    """The fewest groups with which another guess can score as high as this one."""
    return _groups_for(rater, len(words), _score(rater, words, guess))


@kernel
def best_probe(rater: Rater, words: Indices, inside: int, probes: IndexGrid) -> int:
    """The guess of highest score. Ties go to `inside`, the best of the words themselves.

    `probes` has the other guesses, each with no fewer than its groups, in falling order.
    """
    best, best_score, order = inside, _score(rater, words, inside), rater.order
    for at in range(len(probes)):
        if probes[at, 1] < _groups_for(rater, len(words), best_score):
            break
        guess = probes[at, 0]
        score = _score(rater, words, guess)
        wins_tie = best != inside and score >= best_score - TIE and order[guess] < order[best]
        if score > best_score + TIE or wins_tie:
            best, best_score = guess, score
    return best


@step
def _groups_for(rater: Rater, count: int, score: float) -> int:
    """Even groups score best: k of them give log2(k) bits, count/k words, and count²/k squared."""
    if rater.measure == ENTROPY:
        return math.ceil(2.0 ** (score - 2 * TIE))
    return math.ceil((count if rater.measure == LARGEST else count * count) / -score - TIE)


@step
def _score(rater: Rater, words: Indices, guess: int) -> float:
    column, weights, sizes = rater.cells[guess:], rater.group_weights, rater.group_sizes
    count = total = largest = squares = 0
    for word in words:
        rater.values[count] = value = column[rater.row_start[word]]
        count += sizes[value] == 0
        weights[value] += rater.weights[word]
        sizes[value] += 1
    spread = 0.0
    for value in rater.values[:count]:
        weight, size = weights[value], sizes[value]
        if weight > 1 and rater.measure == ENTROPY:
            spread += weight * math.log2(np.float64(weight))
        total, largest, squares = total + weight, max(largest, size), squares + weight * size
        weights[value] = sizes[value] = 0
    if rater.measure == ENTROPY:
        return math.log2(total) - spread / total
    return -np.float64(largest if rater.measure == LARGEST else squares)
