"""The best merit on each of 512 parts of one group, found in a single pass over the guesses.

A scan rates many guesses on one set. Here one guess is rated on many sets: each set of the *bundle*
is one bit of a vector, and each word has the bits of the sets that hold it. Joining the vectors of
the words with equal cells gives, for each cell, the sets that have such a group. A set's merit is
how often its bit occurs among those, plus one if it holds the guess.

Numbers are kept in *planes*: vector n has bit n of the number of every set.
This serves normal mode without weights.
"""

from wordle_compiler.native.arrays import Array, Indices
from wordle_compiler.native.atomics import atomic_load
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, Vector, load, splat, store
from wordle_compiler.search.kernels.groups import cells_of
from wordle_compiler.search.kernels.workspace import AT_ONCE, Bundle, Workspace
from wordle_compiler.search.threads import RUNNING


@inline
def add_set(bundle: Bundle, words: Array) -> None:
    """Put one more set in the bundle, which must have room."""
    for word in words:
        bundle.holders[word, bundle.size >> 3] |= 1 << (bundle.size & 7)
    bundle.size += 1


@step
def best_merit_of(bundle: Bundle, index: int) -> int:
    """The result of `scan_bundle` for one set."""
    merit = 0
    for plane in range(bundle.planes):
        merit |= (bundle.best[plane, index >> 3] >> (index & 7) & 1) << plane
    return merit


@step
def scan_bundle(s: Workspace, level: int, words: Indices) -> None:
    """Rate the guesses of this sheet on every set of the bundle. The `words` include all theirs.

    After a stop the merits may be too low, but then the table takes nothing.
    """
    bundle, sheets, starts = s.bundle, s.sheets, s.rows.starts[: len(words)]
    for at in range(len(words)):
        starts[at] = sheets.row_start[level, words[at]]
    bundle.planes = settled = 0
    while sheets.top_merit[level, 0] >> bundle.planes:  # No merit needs more bits than this.
        store(bundle.best, bundle.planes * LANES, splat(bundle.best, 0))
        bundle.planes += 1
    columns = sheets.shapes[level].columns
    for first in range(0, columns, AT_ONCE):
        # A guess has no more merit on part of a set than on the whole, and columns are in order.
        ceiling, patterns = sheets.top_merit[level, first >> 6], sheets.patterns[level, first >> 6]
        while settled < bundle.size and best_merit_of(bundle, settled) >= ceiling:
            settled += 1
        if settled == bundle.size or atomic_load(s.status, 0) != RUNNING:
            break
        _join_rows(bundle, cells_of(s, level)[first:], words, starts, patterns)
        for column in range(first, min(columns, first + AT_ONCE)):
            joined = bundle.joined[column - first]
            own = load(bundle.holders, sheets.guess_at[level, column] * LANES)
            store(joined, patterns * LANES, own)
            _keep_best(bundle, joined, patterns + 1)
        s.work += len(words) // 8


@inline
def empty_bundle(bundle: Bundle, words: Array) -> None:
    """Take out all sets. The `words` include all theirs."""
    bundle.size = 0
    for word in words:
        store(bundle.holders, word * LANES, splat(bundle.holders, 0))


@inline
def _join_rows(bundle: Bundle, cells: Array, words: Array, starts: Array, patterns: int) -> None:
    """For each of the next four columns and each cell, find the sets that have that cell."""
    holders, joined = bundle.holders, bundle.joined
    for column in range(AT_ONCE):
        for cell in range(patterns):
            store(joined[column], cell * LANES, splat(holders, 0))
    for at in range(len(words)):
        sets, row = load(holders, words[at] * LANES), cells[starts[at] :]
        # Reading all four before any store is far quicker where loads wait for earlier stores.
        first, second, third, fourth = row[0], row[1], row[2], row[3]
        _join(joined[0], first, sets)
        _join(joined[1], second, sets)
        _join(joined[2], third, sets)
        _join(joined[3], fourth, sets)


@inline
def _join(joined: Array, cell: int, sets: Vector) -> None:
    store(joined, cell * LANES, load(joined, cell * LANES) | sets)


@inline
def _keep_best(bundle: Bundle, bits: Array, count: int) -> None:
    """Add up so many vectors of `bits`, and raise each set's best merit to its sum."""
    best, changes, none = bundle.best, bundle.changes, splat(bits, 0)
    is_better = none
    for plane in range(bundle.planes):
        # Each two bits leave one carry. The carries are the bits of the next plane.
        store(bits, count * LANES, none)
        total, count = none, (count + 1) // 2
        for pair in range(count):
            left, right = load(bits, 2 * pair * LANES), load(bits, (2 * pair + 1) * LANES)
            store(bits, pair * LANES, left & right | total & (left ^ right))
            total ^= left ^ right
        # The highest plane in which two numbers differ tells which is larger.
        differs = total ^ load(best, plane * LANES)
        is_better ^= (is_better ^ total) & differs
        store(changes, plane * LANES, differs)
    for at in range(0, bundle.planes * LANES, LANES):
        store(best, at, load(best, at) ^ load(changes, at) & is_better)
