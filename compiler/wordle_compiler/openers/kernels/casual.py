"""The weight that is lost, on average, by a player who guesses any answer that fits.

A set that has a turn for each word loses nothing, so only the larger groups of a split are
followed. Every term is positive, so a sum may stop as soon as it is over its budget. Nothing
else bounds it: a set can lose less than its own part, since the further words make good probes.
"""

import numpy as np

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.atomics import atomic_load
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer
from wordle_compiler.openers.kernels.partners import Sieve, lay_out, offer_partner
from wordle_compiler.search.kernels.costs import turn_key
from wordle_compiler.search.kernels.families import largest_family
from wordle_compiler.search.kernels.groups import words_of
from wordle_compiler.search.kernels.workspace import PLIES, RUNNING, Workspace

_KNOWN = np.dtype([("key_low", "u8"), ("key_high", "u8"), ("loss", "f8")])
_FIRST_LARGEST = 14
_UNBOUNDED = 1e300


class Player(Struct):
    """One thread's memory and scratch space."""

    scale = integer()  # Costs are counted in so many parts of a unit of weight.
    known = array(_KNOWN, "known")  # A power of two of them.
    words = array(np.uint32, PLIES, "places")  # [depth]: the risky groups, from place 1 on,
    starts = array(np.int64, PLIES, "places")  # and where each begins. The first start is 1.
    cells = array(np.uint32, "places")
    crowded = array(np.uint32, "places")  # The cells that make a risky group.
    tally = array(np.uint32, "values")  # [cell]: zero between uses, as is the next.
    place = array(np.uint32, "values")
    order = array(np.int64, "places", 2)  # The prefix's groups, each with its risk.


@kernel
def casual_loss(
    s: Workspace, player: Player, words: Indices, line: Indices, turns: int, budget: int
) -> int:
    """The cost of the groups that the line leaves of these words, with so many turns after it."""
    ply, loss, enough = lay_out(s, words, line), 0.0, budget / player.scale
    for index in player.order[: _order_by_risk(s, player, ply, turns), 0]:
        group = words_of(s, ply, s.stack.groups[ply, index])
        loss += _loss(s, player, 1, group, turns, enough - loss)
        if loss >= enough:
            break
    return int(loss * player.scale + 0.5)


@kernel
def keep_winners(
    s: Workspace, sieve: Sieve, player: Player, ply: int, count: int, turns: int
) -> int:
    """Cost the first `count` partners that `sift` has just passed at this ply; how many stay."""
    order, kept = player.order[: _order_by_risk(s, player, ply, turns)], 0
    for at in range(count):
        column = sieve.passed[at, 1]
        enough = sieve.budget / player.scale
        loss = _partner_loss(s, player, ply, order, sieve.pool[column], turns, enough)
        kept += offer_partner(sieve, kept, column, int(loss * player.scale + 0.5))
    return kept


@step
def _order_by_risk(s: Workspace, player: Player, ply: int, turns: int) -> int:
    """List the groups that can lose, those first that lose most for their size; how many."""
    order, count = player.order, 0
    for index in range(s.stack.plies[ply].groups):
        group = s.stack.groups[ply, index]
        if group.size > turns:
            family = largest_family(s, ply, group)
            risk, at = (family**3 << 10) // (group.size + 4), count
            while at > 0 and order[at - 1, 1] < risk:
                order[at, 0], order[at, 1] = order[at - 1, 0], order[at - 1, 1]
                at -= 1
            order[at, 0], order[at, 1] = index, risk
            count += 1
    return count


@inline
def _partner_loss(
    s: Workspace, player: Player, ply: int, order: Array, guess: int, turns: int, enough: float
) -> float:
    """Small groups are costed as they turn up. Large ones are slow, and wait their turn."""
    starts, loss, count = player.starts[0], 0.0, 0
    for index in order[:, 0]:
        first = count
        count = _add_risky(
            s, player, 0, words_of(s, ply, s.stack.groups[ply, index]), guess, turns, count
        )
        for each in range(first, count):
            words = player.words[0, starts[each] : starts[each + 1]]
            if len(words) <= _FIRST_LARGEST and words[0] != guess:
                loss += _loss(s, player, 1, words, turns, _UNBOUNDED)
        if loss >= enough:
            return loss
    done = _FIRST_LARGEST
    while done < starts[count]:
        for each in range(count):
            words = player.words[0, starts[each] : starts[each + 1]]
            if done < len(words) <= 2 * done and loss < enough:
                loss += _loss(s, player, 1, words, turns, enough - loss)
        done *= 2
    return loss


@step
def _loss(
    s: Workspace, player: Player, depth: int, words: Array, turns: int, enough: float
) -> float:
    """For a set of more words than turns. Past `enough` it may be only a lower bound."""
    size = len(words)
    if turns <= 1:  # Each word is won only if it is the one picked.
        weight = 0
        for word in words:
            weight += s.goal.weights[word]
        return weight * (size - turns) / size
    key = turn_key(s.goal, turns)
    key_low, key_high = key[0], key[1]
    for word in words:
        key_low += s.table.word_keys[word, 0]
        key_high += s.table.word_keys[word, 1]
    known = player.known[key_low & np.uint64(len(player.known) - 1)]
    if known.key_low == key_low and known.key_high == key_high:
        return known.loss
    total, starts = 0.0, player.starts[depth]
    for guess in words:
        for each in range(_add_risky(s, player, depth, words, guess, turns - 1, 0)):
            group = player.words[depth, starts[each] : starts[each + 1]]
            total += _loss(s, player, depth + 1, group, turns - 1, _UNBOUNDED)
        if total / size >= enough or atomic_load(s.status, 0) != RUNNING:
            return total / size
    known.key_low, known.key_high, known.loss = key_low, key_high, total / size
    return total / size


@inline
def _add_risky(
    s: Workspace, player: Player, depth: int, words: Array, guess: int, turns: int, count: int
) -> int:
    """Add to the depth's `count` groups those of more than `turns` words; how many there are."""
    column, row_start = s.sheets.matrix[guess:], s.sheets.row_start[0]
    cells, tally, place, crowded = player.cells, player.tally, player.place, player.crowded
    found = 0
    for at in range(len(words)):
        cells[at] = crowded[found] = cell = column[row_start[words[at]]]
        found += tally[cell] == turns
        tally[cell] += 1
    if found:
        starts, placed = player.starts[depth], player.words[depth]
        for cell in crowded[:found]:
            place[cell] = starts[count]
            starts[count + 1] = starts[count] + tally[cell]
            count += 1
        for at in range(len(words)):  # The words of other groups all land on place 0.
            placed[place[cells[at]]] = words[at]
            place[cells[at]] += place[cells[at]] != 0
        for cell in crowded[:found]:
            place[cell] = 0
    for cell in cells[: len(words)]:
        tally[cell] = 0
    return count
