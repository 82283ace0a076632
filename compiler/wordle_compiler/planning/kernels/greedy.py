"""The kernels that rate guesses by one look at a position, with no search."""

import math

import numpy as np

from wordle_compiler.native.arrays import CELL, GIVEN, IndexGrid, Indices
from wordle_compiler.native.kernels import kernel, step
from wordle_compiler.native.structs import Struct, array

TIE = 1e-9


class Rater(Struct):
    """One thread's view of the matrix for a greedy strategy."""

    letters = array(np.uint32, GIVEN, GIVEN)
    weights = array(np.uint32, GIVEN)
    order = array(np.int64, GIVEN)  # [word]: its place in the alphabet, which decides ties.
    cells = array(CELL, GIVEN)
    row_start = array(np.int64, GIVEN)
    letter_weights = array(np.int64, "letters")  # Zero between uses.
    group_weights = array(np.int64, "values")  # Zero between uses.
    values = array(np.int64, "values")
    bits = array(np.float64, 2)  # The entropy of the guess that was chosen, and of the words.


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
def most_informative_word(rater: Rater, words: Indices) -> int:
    """The one of the words that has the highest entropy. They come heaviest first, as ties do."""
    best, best_bits, order = np.int64(words[0]), -1.0, rater.order
    total, spread = 0, 0.0
    for word in words:
        bits, weight = _entropy(rater, words, word), rater.weights[word]
        wins_tie = weight == rater.weights[best] and order[word] < order[best]
        if bits > best_bits + TIE or (bits >= best_bits - TIE and wins_tie):
            best, best_bits = np.int64(word), bits
        total, spread = total + weight, spread + weight * math.log2(np.float64(weight))
    rater.bits[0], rater.bits[1] = best_bits, math.log2(total) - spread / total
    return int(best)


@kernel
def most_informative_probe(rater: Rater, words: Indices, inside: int, probes: IndexGrid) -> int:
    """The guess of highest entropy. Ties go to `inside`, the best of the words themselves.

    `probes` has the other guesses, each with no fewer than its groups, in falling order.
    """
    best, best_bits, order = inside, rater.bits[0], rater.order
    for at in range(len(probes)):
        if probes[at, 1] < 2.0 ** (best_bits - 2 * TIE):  # k groups give at most log2(k) bits.
            break
        guess = probes[at, 0]
        bits = _entropy(rater, words, guess)
        wins_tie = best != inside and bits >= best_bits - TIE and order[guess] < order[best]
        if bits > best_bits + TIE or wins_tie:
            best, best_bits = guess, bits
    return best


@step
def _entropy(rater: Rater, words: Indices, guess: int) -> float:
    column, weights, values = rater.cells[guess:], rater.group_weights, rater.values
    count = total = 0
    for word in words:
        values[count] = value = column[rater.row_start[word]]
        count += weights[value] == 0
        weights[value] += rater.weights[word]
    spread = 0.0
    for value in values[:count]:
        if weights[value] > 1:
            spread += weights[value] * math.log2(np.float64(weights[value]))
        total += weights[value]
        weights[value] = 0
    return math.log2(total) - spread / total
