"""Filling a matrix: the colours of every guess for a word, and their dense renumbering."""

import numpy as np

from wordle_compiler.native.arrays import CellGrid, Cells, IndexGrid, Indices, IntGrid, Ints
from wordle_compiler.native.kernels import kernel
from wordle_compiler.native.vectors import LANES, keep, prefetch, splat, store


@kernel
def paint(matrix: CellGrid, letters: IndexGrid, holders: IntGrid, marks: Ints) -> None:
    """Fill each row with the colour code that every guess gets from the word in `letters`.

    It works on sets of 64 guesses. `marks` is scratch space of two items a letter.
    """
    length, stride = letters.shape[1], matrix.shape[1]
    for row in range(len(letters)):
        for block in range(stride // LANES):
            for at in range(length):
                green = holders[letters[row, at] * 2 * length + at, block]
                marks[at] = marks[length + at] = green
            # Each unmatched letter of the answer lights the first unlit tile that holds it.
            for at in range(length):
                spare = ~marks[at]
                for tile in range(length):
                    holds = holders[letters[row, at] * 2 * length + tile, block]
                    yellow = spare & holds & ~marks[length + tile]
                    marks[length + tile] |= yellow
                    spare &= ~yellow
            code, one = splat(matrix, 0), splat(matrix, 1)
            for at in range(length):
                code = code + code + code + keep(one, marks[at]) + keep(one, marks[length + at])
            store(matrix, row * stride + block * LANES, code)


@kernel
def renumber(cells: Cells, stride: int, renames: Cells, counts: Ints) -> None:
    """Number each column's values 0, 1, 2... as they appear, and count them in `counts`.

    Small numbers need fewer bit masks in a scan. `renames` has room for 64 sets of old values.
    """
    values = np.uint64(len(renames) // LANES)
    for first in range(0, len(counts), LANES):
        for at in range(len(renames)):
            renames[at] = 0
        used = counts[first : first + LANES]
        for lane in range(LANES):
            used[lane] = 0
        for start in range(first, len(cells), stride):
            row = cells[start : start + LANES]
            prefetch(row, 4 * stride)
            for lane in range(LANES):
                slot = np.uint64(lane) * values + row[lane]
                name = renames[slot]
                if name == 0:
                    used[lane] += 1
                    renames[slot] = used[lane]
                    name = renames[slot]
                row[lane] = name - 1


@kernel
def gather(new: Cells, old: Cells, origins: Indices) -> None:
    """Copy the cells of one row that `origins` names."""
    for column in range(len(origins)):
        new[column] = old[origins[column]]


@kernel
def colour_codes(letters: IndexGrid, guesses: Indices, answers: Indices, codes: Ints) -> None:
    """The colour code of each guess for the answer beside it. One guess serves all answers."""
    length = letters.shape[1]
    for pair in range(len(codes)):
        guess, answer = letters[guesses[min(pair, len(guesses) - 1)]], letters[answers[pair]]
        greens = 0
        for at in range(length):
            greens |= (guess[at] == answer[at]) << at
        code, taken = 0, greens
        for tile in range(length):
            digit = 2 * (greens >> tile & 1)
            for at in range(length):
                if digit == 0 and answer[at] == guess[tile] and not taken >> at & 1:
                    digit = 1
                    taken |= 1 << at
            code = 3 * code + digit
        codes[pair] = code
