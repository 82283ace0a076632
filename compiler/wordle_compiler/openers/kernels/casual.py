"""What an opener loses, on average, for a player who goes on with any answer that fits.

That is a sum over its groups, so the loss of some whole groups is a lower bound. The loss of part
of a group is not: a set can lose less than its own part, since the further words make good probes.

Most is lost near a few answers, the *anchors*. So their groups are costed first, and the small
before the large: the same ones turn up after many openers, and are mostly known.
"""

import numpy as np

from wordle_compiler.native.arrays import GIVEN, Array, Indices
from wordle_compiler.native.kernels import inline, kernel, step
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import (
    LANES,
    at_least,
    convert,
    count_lanes,
    first_lane,
    load,
    minimum,
    prefetch,
    splat,
    store,
)
from wordle_compiler.openers.kernels.even_picks import (
    UNBOUNDED,
    Picker,
    add_risky_groups,
    read_cells,
    set_loss,
)
from wordle_compiler.openers.kernels.partners import Sieve, lay_out, offer_partner
from wordle_compiler.search.kernels.groups import words_of
from wordle_compiler.search.kernels.workspace import NONE, Workspace

_SIZE_STEPS = (1, 16, 32, 63)
_LARGEST_ANCHORED = 63
_LEAD = np.dtype([("anchor", "i8"), ("loss", "f8"), ("work", "f8")])
NO_LEAD = 1 << 30
_HOPE = 0.2
"""A lead starts as if one unit of work on it had found this share of the budget in losses."""


class Player(Struct):
    """One thread's scratch space. A *lead* is an anchor whose group can lose after the prefix."""

    picker = part(Picker)
    scale = integer()  # A loss times this is a whole-number cost.
    turns = integer()  # Left after the opener.
    anchors = array(np.uint32, GIVEN)  # The most useful first.
    leads = array(_LEAD, "places")  # First those that found the most loss for their work.
    lead_count = integer()
    lead_rank = array(np.uint32, "guesses")  # [word]: its place among them, or NO_LEAD.
    group_of = array(np.int64, "guesses")  # [anchor]: its group after the prefix, or NONE.
    # For the block of partners in hand.
    together = array(np.int64, "places")  # [row]: the lanes that leave it with the anchor.
    sizes = array(np.uint32, LANES)
    groups = array(np.uint32, LANES, _LARGEST_ANCHORED)
    losses = array(np.float64, LANES)


@kernel
def casual_loss(s: Workspace, player: Player, words: Indices, line: Indices, budget: int) -> int:
    """The cost of the groups that the line leaves of these words."""
    ply, loss, enough = lay_out(s, words, line), 0.0, budget / player.scale
    for group in s.stack.groups[ply, : s.stack.plies[ply].groups]:
        if group.size > player.turns and loss < enough:
            left = words_of(s, ply, group)
            loss += set_loss(s, player.picker, 0, left, player.turns, enough - loss)
    return int(loss * player.scale + 0.5)


@kernel
def keep_winners(s: Workspace, sieve: Sieve, player: Player, ply: int, count: int) -> int:
    """Cost the first `count` partners that `sift` has just passed at this ply; how many stay."""
    _list_leads(s, player, ply)
    at = kept = 0
    while at < count:
        block, lanes = sieve.passed[at, 1] // LANES, 0
        while at < count and sieve.passed[at, 1] // LANES == block:
            lanes |= 1 << sieve.passed[at, 1] % LANES
            at += 1
        lanes = _pass_anchors(s, sieve, player, ply, block, lanes)
        _sort_leads(player)
        while lanes:
            column = block * LANES + first_lane(lanes)
            enough, loss = sieve.budget / player.scale, player.losses[first_lane(lanes)]
            if loss < enough:
                loss = _partner_loss(s, player, ply, sieve.pool[column], enough)
            kept += offer_partner(sieve, kept, column, int(loss * player.scale + 0.5))
            lanes &= lanes - 1
    return kept


@inline
def _list_leads(s: Workspace, player: Player, ply: int) -> None:
    for anchor in player.anchors:
        player.group_of[anchor], player.lead_rank[anchor] = NONE, NO_LEAD
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
        if s.stack.groups[ply, index].size > player.turns:
            for word in words_of(s, ply, s.stack.groups[ply, index]):
                player.group_of[word] = index
    player.lead_count = 0
    for anchor in player.anchors:
        if player.group_of[anchor] != NONE:
            lead, player.lead_rank[anchor] = player.leads[player.lead_count], player.lead_count
            lead.anchor, lead.loss, lead.work = anchor, _HOPE, 1.0
            player.lead_count += 1


@inline
def _sort_leads(player: Player) -> None:
    """Order them by the loss that they have found for their work."""
    leads = player.leads
    for done in range(1, player.lead_count):
        at = done
        while at and leads[at].loss * leads[at - 1].work > leads[at - 1].loss * leads[at].work:
            one, other = leads[at], leads[at - 1]
            one.anchor, other.anchor = other.anchor, one.anchor
            one.loss, other.loss = other.loss, one.loss
            one.work, other.work = other.work, one.work
            player.lead_rank[one.anchor], player.lead_rank[other.anchor] = at, at - 1
            at -= 1


@step
def _pass_anchors(
    s: Workspace, sieve: Sieve, player: Player, ply: int, block: int, lanes: int
) -> int:
    """The lanes that are still within the budget when the anchors' groups have been costed.

    Groups of more than `_LARGEST_ANCHORED` words are left to `_partner_loss`.
    """
    enough, cells, losses = sieve.budget / player.scale, sieve.cells[block * LANES :], player.losses
    for lane in range(LANES):
        losses[lane] = 0
    for stage in range(1, len(_SIZE_STEPS)):
        least = max(_SIZE_STEPS[stage - 1], player.turns) + 1
        for lead in player.leads[: player.lead_count]:
            words = words_of(s, ply, s.stack.groups[ply, player.group_of[lead.anchor]])
            if len(words) < least or not lanes:
                continue
            lead.work += count_lanes(lanes) * (stage == 1) * (1 + len(words) / 64)
            due = lanes & ~_compare_with(sieve, player, cells, words, lead.anchor)
            sizes = load(player.sizes, 0)
            due &= at_least(sizes, least) & ~at_least(sizes, _SIZE_STEPS[stage] + 1)
            _gather(player, words, due)
            while due:
                lane = first_lane(due)
                group = player.groups[lane, : player.sizes[lane]]
                loss = set_loss(s, player.picker, 0, group, player.turns, UNBOUNDED)
                losses[lane] += loss
                lead.loss += min(loss / enough, 1.0)
                lead.work += len(group) ** 2 / 64
                lanes &= ~((losses[lane] >= enough) << lane)
                due &= due - 1
    return lanes


@inline
def _compare_with(sieve: Sieve, player: Player, cells: Array, words: Array, anchor: int) -> int:
    """Set `together` and `sizes`. Returns the lanes where an earlier anchor has the same group."""
    own, one = load(cells, sieve.row_start[anchor]), splat(cells, 1)
    row_start, together, ranks = sieve.row_start, player.together, player.lead_rank
    sizes, shared, own_rank = splat(player.sizes, len(words)), 0, ranks[anchor]
    for first in range(0, len(words), 255):  # So that a count fits a cell.
        apart = splat(cells, 0)
        for at in range(first, min(first + 255, len(words))):
            differs = minimum(load(cells, row_start[words[at]]) ^ own, one)
            prefetch(cells, row_start[words[at]] + LANES)
            apart += differs
            together[at] = ~at_least(differs, 1)
            shared |= together[at] * (ranks[words[at]] < own_rank)
        sizes -= convert(sizes, apart)
    store(player.sizes, 0, sizes)
    return shared


@inline
def _gather(player: Player, words: Array, lanes: int) -> None:
    """Write the anchor's group for each of these lanes."""
    sizes, groups = player.sizes, player.groups
    store(sizes, 0, splat(sizes, 0))
    for at in range(len(words) * (lanes != 0)):
        joined = player.together[at] & lanes
        while joined:
            lane = first_lane(joined)
            groups[lane, sizes[lane]] = words[at]
            sizes[lane] += 1
            joined &= joined - 1


@inline
def _partner_loss(s: Workspace, player: Player, ply: int, guess: int, enough: float) -> float:
    """The whole loss, or a part that is `enough`. Smaller groups go first."""
    picker, turns = player.picker, player.turns
    starts, loss, count, done = picker.starts[0], 0.0, 0, 0
    for group in s.stack.groups[ply, : s.stack.plies[ply].groups]:
        if group.size > turns:
            read_cells(
                picker, s.sheets.matrix[guess:], s.sheets.row_start[0], words_of(s, ply, group)
            )
            count = add_risky_groups(picker, 0, words_of(s, ply, group), turns, count)
    while done < starts[count] and loss < enough:
        most = max(2 * done, _LARGEST_ANCHORED)
        for each in range(count):
            words = picker.words[0, starts[each] : starts[each + 1]]
            if done < len(words) <= most and words[0] != guess and loss < enough:
                loss += set_loss(s, picker, 1, words, turns, enough - loss)
        done = most
    return loss
