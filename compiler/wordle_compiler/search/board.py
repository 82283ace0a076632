"""A game's words as the arrays that kernels read: the pattern matrix and the features.

A *feature* is a fact about a word: it has this letter here, or it has at least so many of this
letter. Each tile of a word gives one of each kind. The colours of a guess tell exactly which of
its own features the answer shares, and nothing else.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from solver_runtime.treefile import MODES
from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.kernels.cells import colour_codes, gather, paint, renumber
from wordle_compiler.search.kernels.families import number_families
from wordle_compiler.search.kernels.workspace import Lexicon

MAX_MATRIX_BYTES = 8 << 30
_SMALLEST_RENUMBERED = 64


class Sheet(NamedTuple):
    """A row for each of some words, and a column for each guess.

    Two cells of a column are equal when the guess gets the same colours from both words.
    """

    words: Array
    cells: Array
    patterns: Array
    """[block]: its cells are smaller than this."""
    top_merit: Array
    """[block]: no guess of this or a later block has more merit on these words."""


def cell_type(game: Game) -> str:
    """What holds any colour code of the game."""
    return "uint8" if game.length <= 5 else "uint16"


def check_size(game: Game) -> None:
    """Refuse a game whose matrix would be too large."""
    answers, guesses = len(game.answers), len(game.guesses)
    size = answers * _stride(guesses) * np.dtype(cell_type(game)).itemsize
    if size > MAX_MATRIX_BYTES:
        raise InputError(
            f"{answers:,} answers and {guesses:,} guesses need a matrix of "
            f"{size / 2**30:.1f} GB, past the limit of {MAX_MATRIX_BYTES >> 30} GB: "
            "use fewer answers, or --guesses answers"
        )


class Board:
    """Words are numbered by how well they split the answers, best first.

    `answers` has the heaviest first, as every set that is searched must. `base` is their sheet.
    """

    def __init__(self, game: Game) -> None:
        self.mode, self.length, self.cell = game.mode, game.length, cell_type(game)
        self.blocks, self.stride = -(-len(game.guesses) // LANES), _stride(len(game.guesses))
        answers = sorted(game.answers, key=game.weight_of.__getitem__, reverse=True)
        self._number(game.guesses, _letters(game.guesses))
        cells = self.paint(self.numbers(answers))
        groups = self._renumber(cells)
        merits = groups.copy()
        merits[self.numbers(answers)] += 1
        order = np.argsort(-merits, kind="stable").astype(np.uint32)
        for row in cells:
            gather(row, row.copy(), order)
        self.alphabetical_rank = real = order[: len(game.guesses)]
        self._number([game.guesses[at] for at in real.tolist()], self.letters[real])
        self.answers = self.numbers(answers)
        self.weights = np.zeros(len(self.words), np.int64)
        self.weights[self.answers] = [game.weight_of[word] for word in answers]
        heaviest = self.weights.max() // np.gcd.reduce(self.weights)
        patterns = groups[order].reshape(-1, LANES).max(axis=1)
        top_merit = np.minimum(merits[order][::LANES] * heaviest, 2 * self.weights.sum())
        self.base = Sheet(self.answers, cells, patterns, top_merit)

    def sheet_for(self, words: Array, rows: Array) -> Sheet:
        """A sheet of any words, all of weight 1, in the memory of `rows`."""
        cells = self.paint(words, rows[: len(words)])
        patterns = np.full(self.blocks, 3**self.length)
        if len(words) >= _SMALLEST_RENUMBERED:
            patterns = self._renumber(cells).reshape(-1, LANES).max(axis=1)
        return Sheet(words, cells, patterns, np.maximum.accumulate(patterns[::-1])[::-1] + 1)

    def find_families(self) -> None:
        """Complete the lexicon for a search that counts losses. No search may be running."""
        if not len(self.lexicon.families):
            self.lexicon.families = number_families(self.letters)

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

    def paint(self, words: Array, rows: Array | None = None) -> Array:
        """A row of colour codes for each word, in `rows` or in a new matrix."""
        if rows is None:
            rows = zeros((len(words), self.stride), self.cell, dense=True)
        paint(rows, self.letters[words], self.holders, np.zeros(2 * self.length, np.int64))
        return rows

    def _renumber(self, cells: Array) -> Array:
        """Number each column's values densely, and return how many each has."""
        groups = np.zeros(self.blocks * LANES, np.int64)
        renames = np.zeros(LANES * 3**self.length, self.cell)
        renumber(cells.reshape(-1), self.stride, renames, groups)
        return groups

    def _number(self, words: Sequence[str], letters: Array) -> None:
        self.words, self.letters = words, letters
        self.number = {word: at for at, word in enumerate(words)}
        self.lexicon = Lexicon(
            mode=MODES.index(self.mode),
            features=_features(letters),
            families=np.zeros((0, self.length), np.uint32),
        )
        features = (int(letters.max()) + 1) * 2 * self.length
        self.holders = np.zeros((features, -(-(self.blocks + 1) // LANES) * LANES), np.int64)
        block, lane = np.divmod(np.arange(len(words)), LANES)
        for feature in self.lexicon.features.T:
            np.add.at(self.holders, (feature, block), 1 << lane)


def _stride(guesses: int) -> int:
    """An odd number of blocks keeps rows off the same cache sets."""
    return (-(-guesses // LANES) | 1) * LANES


def _letters(words: Sequence[str]) -> Array:
    """[word, tile]: each letter's place in the alphabet of these words."""
    points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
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
