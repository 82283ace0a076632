"""Games of the casual player against one answer, for a player who has habits.

even_picks.py adds up every way that a game can go. With habits there are too many, so these games
are sampled. A guess is drawn only from the wrong words. The exact chance that it would have been
the answer is added to the wins, and the game goes on with the remaining share. That takes much of
the noise out of the result.

A word is known here by its row of the picker's matrix.
"""

import numpy as np

from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.native.arrays import GIVEN, Array
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import LANES, at_least, count_lanes, first_lane, load, splat
from wordle_compiler.openers.kernels.even_picks import Picker
from wordle_compiler.search.kernels.clues import has_feature
from wordle_compiler.search.kernels.workspace import NORMAL, ULTRA, Workspace

_DIE_SIDES = 1 << 32


class Pool(Struct):
    """The wrong words from which a guess is drawn, in the order of their rows."""

    rows = array(np.int64, "places")
    sums = array(np.float64, "places")  # [n]: the appeal of the first n words together.
    count = integer()


class Games(Struct):
    """One thread's own: the habits, the pools, and the results for the answer in hand."""

    word_of = array(np.uint32, GIVEN)  # [row]: the word's number in the workspace.
    is_known = array(np.uint8, GIVEN)  # [row]
    appeal = array(np.float64, GIVEN)  # [row]
    opening_appeal = array(np.float64, GIVEN)  # [row]
    straying = array(np.float64, GIVEN)  # [greens]: the chance to overlook the colours.
    openers = part(Pool)
    known = part(Pool)
    fitting = part(Pool)
    legal = part(Pool)
    legal_lanes = array(np.int64, "places")  # [block of words]
    answer = integer()
    won = array(np.float64, "turns")  # [turn]: the games that it wins. Turn 0 has the lost ones.
    tried = array(np.float64, "places")  # [row]: the games that try it because it fits.


@kernel
def play(s: Workspace, picker: Picker, games: Games, answer: int, count: int) -> None:
    """Play so many games, and leave their results in `won` and `tried`."""
    games.answer = answer
    games.openers.count = games.known.count = 0
    for turn in range(len(games.won)):
        games.won[turn] = 0
    for row in range(len(games.appeal)):
        games.tried[row] = 0
        if games.is_known[row] and row != answer:
            _add(games.openers, row, games.opening_appeal)
            _add(games.known, row, games.appeal)
    for game in range(count):
        _play_game(s, picker, games, game, (game + 0.5) / count)


@step
def _play_game(s: Workspace, picker: Picker, games: Games, game: int, first_roll: float) -> None:
    """The first rolls are evenly spaced, so each opener gets its fair share of the games."""
    last_turn = len(games.won) - 1
    share = _book_win(games, games.openers, games.opening_appeal, 1, 1.0)
    guess, greens = _draw(games.openers, first_roll), 0
    for turn in range(2, last_turn + 1):
        if share == 0:
            return
        if turn == 2:
            _list_fitting(picker, games, guess)
        else:
            _narrow_fitting(picker, games, guess)
        greens |= _green_tiles(s, games, guess)
        die = 2 * (game * MAX_DEPTH + turn)
        may_stray = turn < last_turn and s.lexicon.mode != ULTRA
        if may_stray and _roll(die) < games.straying[count_lanes(greens)]:
            pool = _legal_pool(s, games, guess)
            share = _book_win(games, pool, games.appeal, turn, share)
            guess = _draw(pool, _roll(die + 1))
        else:
            share = _book_win(games, games.fitting, games.appeal, turn, share)
            guess = _draw(games.fitting, _roll(die + 1))
            games.tried[guess] += share
    games.won[0] += share


@inline
def _book_win(games: Games, pool: Pool, appeal: Array, turn: int, share: float) -> float:
    """Book the chance to pick the answer and not a word of the pool. Returns the share left."""
    wrong = pool.sums[pool.count]
    left = share * (wrong / (wrong + appeal[games.answer]))
    games.won[turn] += share - left
    return float(left)


@inline
def _roll(die: int) -> float:
    """From 0 to below 1. The hash is Chris Wellons's lowbias32, which JavaScript can repeat."""
    bits = (die ^ die >> 16) * 0x7FEB352D & _DIE_SIDES - 1
    bits = (bits ^ bits >> 15) * 0x846CA68B & _DIE_SIDES - 1
    return (bits ^ bits >> 16) / _DIE_SIDES


@inline
def _add(pool: Pool, row: int, appeal: Array) -> None:
    pool.rows[pool.count] = row
    pool.sums[pool.count + 1] = pool.sums[pool.count] + appeal[row]
    pool.count += 1


@inline
def _draw(pool: Pool, roll: float) -> int:
    """The first word whose running sum passes this share of the whole; any row if it is empty."""
    mark, low, high = roll * pool.sums[pool.count], 0, pool.count - 1
    while low < high:
        middle = (low + high) // 2
        if pool.sums[middle + 1] > mark:
            high = middle
        else:
            low = middle + 1
    return int(pool.rows[low])


@inline
def _list_fitting(picker: Picker, games: Games, guess: int) -> None:
    cells, fitting = picker.matrix[guess], games.fitting
    colours = splat(cells, cells[games.answer])
    fitting.count = 0
    for first in range(0, len(cells), LANES):
        lanes = ~at_least(load(cells, first) ^ colours, 1)
        while lanes:
            row = first + first_lane(lanes)
            if row < len(games.appeal) and games.is_known[row] and row != games.answer:
                _add(fitting, row, games.appeal)
            lanes &= lanes - 1


@inline
def _narrow_fitting(picker: Picker, games: Games, guess: int) -> None:
    cells, fitting = picker.matrix[guess], games.fitting
    before, fitting.count = fitting.rows[: fitting.count], 0
    for row in before:
        if cells[row] == cells[games.answer]:
            _add(fitting, row, games.appeal)


@inline
def _green_tiles(s: Workspace, games: Games, guess: int) -> int:
    """A word's first features say which letter stands on each tile."""
    ours = s.lexicon.features[games.word_of[guess]]
    theirs, tiles = s.lexicon.features[games.word_of[games.answer]], 0
    for tile in range(len(ours) // 2):
        tiles |= (ours[tile] == theirs[tile]) << tile
    return tiles


@inline
def _legal_pool(s: Workspace, games: Games, last_guess: int) -> Pool:
    """In hard mode, a word needs each feature that the last guess shares with the answer."""
    if s.lexicon.mode == NORMAL:
        return games.known
    lanes = games.legal_lanes[: s.sheets.shapes[0].blocks]
    for block in range(len(lanes)):
        lanes[block] = -1
    for feature in s.lexicon.features[games.word_of[last_guess]]:
        if has_feature(s, games.word_of[games.answer], feature):
            for block in range(len(lanes)):
                lanes[block] &= s.sheets.holders[0, feature, block]
    rows, word_of, count = games.legal.rows, games.word_of, 0
    for row in games.known.rows[: games.known.count]:  # A branch here would be hard to predict.
        rows[count] = row
        count += lanes[word_of[row] >> 6] >> (word_of[row] & 63) & 1
    games.legal.count = 0
    for row in rows[:count]:
        _add(games.legal, row, games.appeal)
    return games.legal
