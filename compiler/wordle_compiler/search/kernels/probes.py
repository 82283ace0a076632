"""How many words of a family are left together, whichever guesses are played.

On a family, a guess gives a few words colours of their own, and all the others the same colours.
Say that it *finds* those few. The words that no guess finds stay in one group to the end, and the
last guess wins only one of them. So the question is how few words some guesses leave unfound, and
that is answered with one bit for each word, far sooner than by the search.

The bound holds for any set: there a guess is taken to find every word outside one of its groups.
"""

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import (
    LANES,
    at_least,
    count_lanes,
    first_lane,
    keep,
    load,
    splat,
    store,
)
from wordle_compiler.search.kernels.groups import cells_of
from wordle_compiler.search.kernels.table import recall, remember, set_family_key
from wordle_compiler.search.kernels.workspace import BOUNDED, EXACT, SEEN_FINDS, Prober, Workspace

_MOST_STEPS = 20_000_000
"""After so many, a family is taken to be won. That only weakens a bound."""
_STEPS_TO_A_SCAN = 2


@step
def fewest_unfound(s: Workspace, level: int, words: Indices, probes: int, enough: int) -> int:
    """The fewest words that so many guesses leave unfound; at least 1, and at most `enough`."""
    prober, known = s.prober, s.prober.known[0]
    known.size, known.lower, known.state = len(words), 1, BOUNDED
    set_family_key(s, known, words, probes)
    recall(s, known)
    if known.state != EXACT and known.lower < enough:
        prober.steps_left, everything = _MOST_STEPS, (1 << len(words)) - 1
        blocks = s.sheets.shapes[level].blocks
        if blocks > s.tuning.blocks_probed_first:  # The best guesses are enough for most families.
            count = _list_finds(s, level, words, s.tuning.blocks_probed_first)
            if _can_find(prober, prober.finds, count, everything, probes, known.lower):
                known.state = EXACT
        count = 0 if known.state == EXACT else _list_finds(s, level, words, blocks)
        while known.state != EXACT and known.lower < enough:
            if _can_find(prober, prober.finds, count, everything, probes, known.lower):
                known.state = EXACT
            else:
                known.lower += 1
        s.most_work -= (_MOST_STEPS - prober.steps_left) // _STEPS_TO_A_SCAN
        remember(s, known)
    return min(known.lower, enough)


@step
def _list_finds(s: Workspace, level: int, words: Indices, blocks: int) -> int:
    """Note, as bits, which words each column of these blocks finds. Returns how many columns."""
    prober, sheets, starts = s.prober, s.sheets, s.rows.starts[: len(words)]
    for at in range(len(words)):
        starts[at], prober.finders[at] = sheets.row_start[level, words[at]], 0
    for block in range(blocks):
        cells = cells_of(s, level)[block * LANES :]
        # The usual cell of a lane is the first that two words share. Without one, all are found.
        usual, unsettled = load(cells, starts[0]), -1
        for row in range(1, len(starts)):
            value, repeats = load(cells, starts[row]), 0
            for earlier in range(row):
                repeats |= ~at_least(value ^ load(cells, starts[earlier]), 1)
            usual ^= keep(usual ^ value, repeats & unsettled)
            unsettled &= ~repeats
            if not unsettled:
                break
        finds = splat(prober.finds, 0)
        for row in range(len(starts)):
            lanes = at_least(load(cells, starts[row]) ^ usual, 1) | unsettled
            finds |= keep(splat(prober.finds, 1 << row), lanes)
            prober.finders[row] += count_lanes(lanes)
        store(prober.finds, block * LANES, finds)
    s.work += 2 * len(words) * blocks
    return min(sheets.shapes[level].columns, blocks * LANES)


@step
def _can_find(
    prober: Prober, finds: Indices, count: int, left: int, probes: int, spare: int
) -> bool:
    """Whether so many of the first `count` finds hold all but `spare` of the words `left`."""
    need, most = count_lanes(left) - spare, 0
    prober.steps_left -= count
    if need <= 0 or prober.steps_left < 0:
        return True
    for found in finds[:count]:
        most = max(most, count_lanes(found & left))
    if probes * most < need or probes == 1:
        return probes * most >= need
    # A guess that finds fewer than this cannot be made up for by the others.
    least, useful = max(1, need - (probes - 1) * most), finds[count:]
    count = _keep_useful(prober, finds[:count], left, least, useful)
    # The word that fewest guesses find is either found by one of them, or is spared.
    hardest = 1 << _hardest(prober, left)
    for size in range(most, least - 1, -1):
        for found in useful[:count]:
            is_next = (found & hardest != 0) & (count_lanes(found) == size)
            if is_next and _can_find(prober, useful, count, left & ~found, probes - 1, spare):
                return True
    return spare > 0 and _can_find(prober, useful, count, left ^ hardest, probes, spare - 1)


@inline
def _keep_useful(prober: Prober, finds: Array, left: int, least: int, useful: Array) -> int:
    """Copy the finds of at least so many of the words left, most of them only once; how many."""
    prober.round += 1
    count, seen, stamp = 0, prober.seen, prober.round << 32
    for whole in finds:
        found = whole & left
        slot = (found * 0x9E3779B1 >> 20) % SEEN_FINDS
        useful[count] = found
        count += (count_lanes(found) >= least) & (seen[slot] != stamp | found)
        seen[slot] = stamp | found
    return count


@inline
def _hardest(prober: Prober, left: int) -> int:
    hardest = first_lane(left)
    while left:
        if prober.finders[first_lane(left)] < prober.finders[hardest]:
            hardest = first_lane(left)
        left &= left - 1
    return hardest
