"""A game's words as the arrays that kernels read: the pattern matrix and the features.

A *feature* is a fact about a word: it has this letter here, or it has at least so many of this
letter. Each tile of a word gives one of each kind. The colours of a guess tell exactly which of
its own features the answer shares, and nothing else.
"""

import copy
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver_runtime.alphabet import Alphabet, tiles_of
from solver_runtime.treefile import MODES
from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.filler import Filler
from wordle_compiler.search.kernels.cells import SHARES, Painter, colour_codes
from wordle_compiler.search.kernels.families import number_families
from wordle_compiler.search.kernels.workspace import Lexicon
from wordle_compiler.search.threads import Threads
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

MAX_MATRIX_BYTES = 8 << 30


def cell_type(game: Game) -> str:
    """What holds a cell of the game."""
    return "uint8" if game.length <= 5 else "uint16"


def check_size(game: Game, every_word: bool = False) -> None:
    """Refuse a game whose matrix, or that `of_every_word`, would be too large."""
    answers, guesses = len(game.guesses if every_word else game.answers), len(game.guesses)
    size = answers * row_stride(guesses) * np.dtype(cell_type(game)).itemsize
    if size > MAX_MATRIX_BYTES:
        words = '`cover="safe"`' if every_word else f"{answers:,} answers"
        raise InputError(
            f"{words} and {guesses:,} guesses need a matrix of "
            f"{size / 2**30:.1f} GB, past the limit of {MAX_MATRIX_BYTES >> 30} GB: "
            f'use fewer {"guesses" if every_word else "answers"}, or `guesses="answers"`'
        )


class Matrix:
    """A game's words, and the colours that each guess gets from each answer.

    Words are numbered by how well they split the answers, best first. `answers` has the heaviest
    first, as every set that is searched must. `cells` has a row for each answer and a column for
    each word. Two cells of a column are equal when that guess gets the same colours from both
    answers. If they are not filled in time, nothing can be searched.
    """

    def __init__(self, game: Game, effort: Effort) -> None:
        self.mode, self.length, self.cell = game.mode, game.length, cell_type(game)
        self.blocks, self.stride = -(-len(game.guesses) // LANES), row_stride(len(game.guesses))
        answers = sorted(game.answers, key=game.weight_of.__getitem__, reverse=True)
        sorted_list = _word_list(game.guesses, game.alphabet)
        self.letters, self.holders = sorted_list.letters, sorted_list.holders
        rows = np.array([sorted_list.number[word] for word in answers], np.uint32)
        cells = zeros((len(answers), self.stride), self.cell, dense=True)
        filler = Filler(cells, self.length, Threads(effort, effort.threads))
        groups = np.ones(self.blocks * LANES, np.int64)
        with effort.progress.showing(filler.describe):
            filler.fill(rows, self.new_painter, groups)
            merits = groups.copy()
            merits[rows] += 1
            order = np.argsort(-merits, kind="stable").astype(np.uint32)
            filler.reorder(order)
        self.is_filled = filler.is_whole
        self.alphabetical_rank = real = order[: len(game.guesses)]
        self.words: list[str] = sorted_list.words[real].tolist()
        self.number = dict(zip(self.words, range(len(self.words)), strict=True))
        self.letters, features, families = (
            each.take(real, axis=0)
            for each in (sorted_list.letters, sorted_list.features, sorted_list.families)
        )
        self.holders = _holders(features, len(sorted_list.holders))
        self.lexicon = Lexicon(mode=MODES.index(self.mode), features=features, families=families)
        self.answers = self.numbers(answers)
        self.row_of = np.zeros(len(self.words), np.int64)
        """[answer]: its row of `cells`."""
        self.row_of[self.answers] = np.arange(len(answers))
        self.weights = np.zeros(len(self.words), np.int64)
        self.weights[self.answers] = [game.weight_of[word] for word in answers]
        self.divisor = int(np.gcd.reduce(self.weights))
        """Kernels divide the weights by this, so that equal weights are all 1."""
        self.cells, self.patterns = cells, groups[order].reshape(-1, LANES).max(axis=1)
        """[block]: its cells are smaller than this."""
        heaviest = self.weights.max() // self.divisor
        self.top_merit = np.minimum(merits[order][::LANES] * heaviest, 2 * self.weights.sum())
        """[block]: no guess of this or a later block has more merit on the answers."""

    def of_every_word(self, threads: Threads) -> "Matrix":
        """The same words under the same numbers, but all are answers, weighed by `with_others`."""
        wide, others = copy.copy(self), np.flatnonzero(self.weights == 0).astype(np.uint32)
        wide.answers = np.append(self.answers, others)
        wide.row_of = wide.answers.argsort()
        wide.weights, wide.divisor = self.with_others(), 1
        wide.cells = zeros((len(self.words), self.stride), self.cell, dense=True)
        filler = Filler(wide.cells, self.length, threads)
        groups = np.ones(self.blocks * LANES, np.int64)
        filler.fill(wide.answers, self.new_painter, groups)
        wide.is_filled, wide.patterns = filler.is_whole, groups.reshape(-1, LANES).max(axis=1)
        most_groups = np.maximum.accumulate(wide.patterns[::-1])[::-1]
        wide.top_merit = np.minimum((most_groups + 1) * wide.weights.max(), 2 * wide.weights.sum())
        return wide

    def with_others(self) -> Array:
        """[word]: its weight over the divisor, or 1 if it is not an answer."""
        return np.maximum(1, self.weights // self.divisor)

    def numbers(self, words: Iterable[str]) -> Array:
        """The numbers by which kernels know these words."""
        return np.array([self.number[word] for word in words], np.uint32)

    def spell(self, numbers: Iterable[int]) -> list[str]:
        return [self.words[number] for number in numbers]

    def codes(self, guesses: Array, answers: Array) -> Array:
        """The colour code of each guess for the answer beside it. One guess serves all answers."""
        codes = np.empty(len(answers), np.int64)
        colour_codes(self.letters, guesses, answers, codes)
        return codes

    def features_for(self, letters: Sequence[int]) -> Array:
        """For each letter, the feature of having it at all."""
        return np.array([(2 * letter + 1) * self.length for letter in letters], np.uint32)

    def new_painter(self) -> Painter:
        """One for each thread that paints."""
        shares = zeros((SHARES, self.stride), self.cell)
        sizes = {
            CELL: self.cell,
            "length": self.length,
            "words": len(self.letters),
            "codes": 3**self.length,
        }
        return Painter(sizes, letters=self.letters, holders=self.holders, shares=shares)


class _WordList(NamedTuple):
    """The guesses in alphabetical order."""

    words: Array
    number: dict[str, int]
    letters: Array
    features: Array
    families: Array
    holders: Array


@lru_cache(2)  # A player's questions make many small matrices with the same guesses.
def _word_list(words: tuple[str, ...], _: Alphabet) -> _WordList:
    letters = _letters(words)
    features, count = _features(letters), (int(letters.max()) + 1) * 2 * letters.shape[1]
    number, families = dict(zip(words, range(len(words)), strict=True)), number_families(letters)
    listed = np.fromiter(words, object, len(words))
    return _WordList(listed, number, letters, features, families, _holders(features, count))


def _holders(features: Array, count: int) -> Array:
    """[feature, block]: a bit for each word of the block that has the feature."""
    blocks = -(-len(features) // LANES)
    holders = np.zeros((count, -(-(blocks + 1) // LANES) * LANES), np.int64)
    block, lane = np.divmod(np.arange(len(features)), LANES)
    for feature in features.T:  # `add.at` is far quicker with one index than with two.
        np.add.at(holders.reshape(-1), feature * np.int64(holders.shape[1]) + block, 1 << lane)
    return holders


def row_stride(guesses: int) -> int:
    """An odd number of blocks keeps rows off the same cache sets."""
    return (-(-guesses // LANES) | 1) * LANES


def _letters(words: Sequence[str]) -> Array:
    """[word, tile]: each letter's place in the alphabet of these words."""
    points = np.frombuffer("".join(map(tiles_of, words)).encode("utf-32-le"), np.uint32)
    place = np.cumsum(np.bincount(points) > 0) - 1
    return np.asarray(place[points], np.uint32).reshape(len(words), -1)


def _features(letters: Array) -> Array:
    """[word, 2 * length]: each letter owns `2 * length` numbers, places first and then counts."""
    length = letters.shape[1]
    kinds = np.empty((len(letters), 2 * length), np.uint32)
    for tile in range(length):
        kinds[:, tile] = tile
        kinds[:, length + tile] = length + (letters[:, :tile] == letters[:, [tile]]).sum(axis=1)
    kinds += np.tile(letters, 2) * np.uint32(2 * length)
    return kinds
