"""Filling a matrix: the colours of every guess for a word, and their dense renumbering."""

import numpy as np

from wordle_compiler.native.arrays import (
    CELL,
    GIVEN,
    Array,
    CellGrid,
    Cells,
    IndexGrid,
    Indices,
    Ints,
)
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.native.vectors import LANES, Vector, keep, load, prefetch, splat, store

SHARES = 512
LONGEST_PAINTED = 8
"""Longer words have too many shares to keep, and their codes may not fit a cell."""
_MOST_NAMES = (1 << 16) - 1
"""A merit has to fit a cell too. A matrix within its limit has fewer rows than this."""


class Painter(Struct):
    """One thread's means to paint rows.

    Each letter of an answer, with the tiles where it stands, has a *share* in the colour code of
    every guess, whatever the other letters are. So a row is a sum of a few shares, which are kept.
    """

    letters = array(np.uint32, GIVEN, GIVEN)  # [word, tile]
    holders = array(np.int64, GIVEN, GIVEN)  # [feature, block]: the lanes that have it.
    shares = array(CELL, GIVEN, GIVEN)  # [slot, column]
    owners = array(np.int64, SHARES)  # [slot]: the letter and the tiles whose share it holds.
    marks = array(np.int64, "length")  # [tile]: the lanes where it is lit.
    # The others are for `paint_long`.
    codes = array(np.uint32, "words", LANES)  # Of the block in hand.
    names = array(np.int64, "codes")  # [code]: its latest name. No name is given twice.
    named = integer()  # How many names have been given.


@kernel
def paint(painter: Painter, words: Indices, rows: CellGrid) -> None:
    """Fill each word's row with the colour code that every guess gets from it."""
    for at in range(len(words)):
        letters, row = painter.letters[words[at]], rows[at]
        for tile in range(len(letters)):
            tiles = 0
            for other in range(len(letters)):
                tiles |= (letters[other] == letters[tile]) << other
            if tiles & ((1 << tile) - 1):  # The letter was added at an earlier tile.
                continue
            share = _share(painter, letters[tile], tiles)
            for first in range(0, len(row), LANES):
                store(row, first, load(share, first) + keep(load(row, first), -(tile > 0)))


@step
def _share(painter: Painter, letter: int, tiles: int) -> Array:
    owner, length = letter << 8 | tiles, len(painter.marks)
    slot = (owner * 0x9E3779B1 >> 16) % SHARES
    share, lit = painter.shares[slot], painter.marks
    if painter.owners[slot] == owner:
        return share
    painter.owners[slot], holds = owner, painter.holders[letter * 2 * length :]
    for block in range(len(share) // LANES):
        for tile in range(length):
            lit[tile] = holds[tile, block] & -(tiles >> tile & 1)
        for copy in range(length):
            if tiles >> copy & 1:
                _light_first(lit, holds, block, copy)
        code = splat(share, 0)
        for tile in range(length):
            code = code + code + code + keep(splat(share, 1 + (tiles >> tile & 1)), lit[tile])
        store(share, block * LANES, code)
    return share


@inline
def _light_first(lit: Array, holds: Array, block: int, copy: int) -> None:
    """Unless the answer's letter at `copy` is green, it lights the first unlit tile that has it."""
    spare = ~holds[copy, block]
    for tile in range(len(lit)):
        yellow = spare & holds[tile, block] & ~lit[tile]
        lit[tile] |= yellow
        spare &= ~yellow


@kernel
def renumber(cells: Cells, stride: int, renames: Cells, counts: Ints) -> None:
    """Number each column's values 0, 1, 2... as they appear, and count them in `counts`.

    Small numbers need fewer bit masks in a scan. `renames` has room for 64 sets of old values.
    """
    for first in range(0, len(counts), LANES):
        for at in range(len(renames)):
            renames[at] = 0
        used = counts[first : first + LANES]
        for lane in range(LANES):
            used[lane] = 0
        for start in range(first, len(cells), stride):
            row = cells[start : start + LANES]
            prefetch(row, 6 * stride)
            for eighth in range(0, LANES, 8):
                _rename(row, renames, used, eighth)
                _rename(row, renames, used, eighth + 1)
                _rename(row, renames, used, eighth + 2)
                _rename(row, renames, used, eighth + 3)
                _rename(row, renames, used, eighth + 4)
                _rename(row, renames, used, eighth + 5)
                _rename(row, renames, used, eighth + 6)
                _rename(row, renames, used, eighth + 7)
            store(row, 0, load(row, 0) - splat(row, 1))


@inline
def _rename(row: Array, renames: Array, used: Array, lane: int) -> None:
    slot = row[lane] * LANES + lane
    name = renames[slot]
    if name == 0:
        used[lane] += 1
        renames[slot] = used[lane]
        name = renames[slot]
    row[lane] = name


@kernel
def paint_long(
    painter: Painter, words: Indices, rows: CellGrid, first_block: int, counts: Ints
) -> None:
    """What `paint` and `renumber` do, for one column for each of `counts`, from that block on.

    Only the new numbers go into cells, and a column has no more of those than it has rows.
    """
    codes, names = painter.codes, painter.names
    for first in range(0, len(counts), LANES):
        block = first_block + first // LANES
        for at in range(len(words)):
            store(codes, at * LANES, _block_codes(painter, painter.letters[words[at]], block))
        for lane in range(LANES):
            before = named = painter.named
            for at in range(len(words)):
                name = names[codes[at, lane]]
                named += name <= before
                names[codes[at, lane]] = name = named if name <= before else name
                codes[at, lane] = name - before - 1
            painter.named, counts[first + lane] = named, named - before
            assert named - before < _MOST_NAMES
        for at in range(len(words)):
            store(rows[at], block * LANES, load(codes, at * LANES))


@inline
def _block_codes(painter: Painter, answer: Array, block: int) -> Vector:
    """The colour code that each guess of the block gets from the answer, in 32 bits."""
    length, holders, lit = len(answer), painter.holders, painter.marks
    code, one = splat(painter.codes, 0), splat(painter.codes, 1)
    for tile in range(length):
        lit[tile] = holders[answer[tile] * 2 * length + tile, block]
    for copy in range(length):
        _light_first(lit, holders[answer[copy] * 2 * length :], block, copy)
    for tile in range(length):
        green = holders[answer[tile] * 2 * length + tile, block]
        code = code + code + code + keep(one, lit[tile]) + keep(one, green)
    return code


@kernel
def reorder(rows: CellGrid, spare: Cells, origins: Indices) -> None:
    """Put the columns of each row in the order of `origins`."""
    for at in range(len(rows)):
        for first in range(0, len(spare), LANES):
            store(spare, first, load(rows[at], first))
        gather(rows[at], spare, origins)


@step
def gather(new: Cells, old: Cells, origins: Indices) -> None:
    """Copy the cells of one row that `origins` names."""
    for column in range(len(origins)):
        new[column] = old[origins[column]]


@kernel
def colour_codes(letters: IndexGrid, guesses: Indices, answers: Indices, codes: Ints) -> None:
    """The colour code of each guess for the answer beside it. One guess serves all answers."""
    for pair in range(len(codes)):
        codes[pair] = colour_code(
            letters[guesses[min(pair, len(guesses) - 1)]], letters[answers[pair]]
        )


@kernel
def path_lengths(paths: IndexGrid, words: Indices, lengths: Ints) -> None:
    """How many guesses each word's path has, up to the word itself."""
    for at in range(len(words)):
        path, turn = paths[words[at]], 0
        while turn < len(path) - 1 and path[turn] != words[at]:
            turn += 1
        lengths[at] = turn + 1


@step
def colour_code(guess: Indices, answer: Indices) -> int:
    length, greens = len(guess), 0
    for at in range(length):
        greens |= (guess[at] == answer[at]) << at
    code, taken = 0, greens
    for tile in range(length):
        copies = 0
        for at in range(length):
            copies |= (answer[at] == guess[tile]) << at
        green = greens >> tile & 1
        free = copies & ~taken & (green - 1)
        taken |= free & -free
        code = 3 * code + 2 * green + (free != 0)
    return code
