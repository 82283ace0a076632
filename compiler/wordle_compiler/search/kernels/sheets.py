"""Making a sheet for one set of words, without the guesses that cannot matter there.

A *narrowed* sheet serves the search of one group. A *shared* sheet serves the groups of many first
words, which all lie within its set.

A feature that all words of the group share, or all lack, tells nothing. A guess whose other
features all belong to one kept guess splits every part of the group no finer than that one, so
in normal mode it is *dominated*: never cheaper. In hard mode a finer split also binds later
guesses, so a guess goes only for a twin: one with the same features among those that any word of
the group has. Words of the group always stay, since they can win at once.
"""

from wordle_compiler.native.arrays import Array, IndexGrid, Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, at_least, largest, load, splat, store
from wordle_compiler.search.kernels.cells import gather, renumber
from wordle_compiler.search.kernels.clues import apply_clues, has_feature
from wordle_compiler.search.kernels.costs import useful_merit
from wordle_compiler.search.kernels.counts import close_gaps
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.scan import list_guesses
from wordle_compiler.search.kernels.workspace import (
    FIRST_NARROWED,
    LEVELS,
    NONE,
    NORMAL,
    ULTRA,
    Group,
    Workspace,
)

_MOST_PATTERNS_MARKED = 256
"""With more, renumbering one cell at a time is quicker than renumbering by marks."""


@inline
def narrowing_work(s: Workspace, level: int, size: int) -> int:
    """About what a sheet costs to make, counted as `s.work` is."""
    return s.sheets.shapes[level].blocks * (2 * size + 300) * s.tuning.narrowing_work // 100


@inline
def is_dominated(s: Workspace, ply: int, guess: int) -> bool:
    """Whether narrowing showed that a guess earlier in the list is at least as good."""
    return bool(s.sheets.column_of[s.stack.plies[ply + 1].level, guess] == NONE)


@step
def narrow(s: Workspace, ply: int, group: Group) -> None:
    """Give the next ply a sheet made for this group, if there is room for one."""
    here, stack, shapes = s.stack.plies[ply], s.stack, s.sheets.shapes
    level = max(group.level + 1, FIRST_NARROWED)
    start = shapes[group.level if group.level >= FIRST_NARROWED else 0].end
    if level == LEVELS or start + _cells_needed(s, group) > len(s.sheets.arena):
        return
    ranked = stack.candidates[ply, : here.listed]
    if not here.lists_all:
        _, count = list_guesses(s, ply, group, useful_merit(group), stack.candidates[ply + 1])
        ranked = stack.candidates[ply + 1, :count]
    _choose_columns(s, level, words_of(s, ply, group), ranked)
    _copy_rows(s, level, group.level, words_of(s, ply, group), start)
    for block in range(shapes[level].blocks):
        stack.legal[ply, block] = -1
    stack.plies[ply + 1].level = level


@step
def share_sheet(s: Workspace, level: int) -> None:
    """Make a shared sheet for the group of ply 0, whose words agree on the shared features.

    In the hard modes it has only the guesses that stay legal after one that has those features.
    """
    group, sheets, ranked = s.stack.groups[0, 0], s.sheets, s.stack.candidates[0]
    words, start = words_of(s, 0, group), sheets.shapes[0].end
    assert 0 < level < FIRST_NARROWED and start + _cells_needed(s, group) <= len(sheets.arena)
    if s.lexicon.mode != NORMAL:
        apply_clues(s, 0, 0, sheets.shared_features, group)
    _, count = list_guesses(s, 0, group, useful_merit(group), ranked)
    _choose_columns(s, level, words, ranked[:count])
    _copy_rows(s, level, 0, words, start)
    sheets.shapes[0].end = sheets.shapes[level].end
    for word in words:
        sheets.shared_level[word] = level


@step
def use_shared_sheets(s: Workspace, ply: int) -> None:
    """Give each open group of the ply the shared sheet that has all its words, if one has."""
    levels = s.sheets.shared_level
    for feature in s.sheets.shared_features:
        if s.lexicon.mode != NORMAL and not has_feature(s, s.stack.plies[ply].guess, feature):
            return
    for index in s.stack.by_size[ply, : s.stack.plies[ply].open]:
        group = s.stack.groups[ply, index]
        words = words_of(s, ply, group)
        level, differences = levels[words[0]], 0
        for word in words:
            differences |= levels[word] ^ level
        group.level = 0 if differences else level


@inline
def _cells_needed(s: Workspace, group: Group) -> int:
    return group.size * (s.sheets.shapes[group.level].blocks | 1) * LANES


@step
def _choose_columns(s: Workspace, level: int, words: Indices, ranked: IndexGrid) -> None:
    sheets, features, tally = s.sheets, s.lexicon.features, s.narrower.feature_tally
    shape, column_of, holders = sheets.shapes[level], sheets.column_of[level], sheets.holders[level]
    counted = len(tally)  # The rows of `holders` from here on are for so many telling features.
    for column in range(shape.columns):
        for feature in features[sheets.guess_at[level, column]]:
            holders[feature, column >> 6] = 0
        column_of[sheets.guess_at[level, column]] = NONE
    for row in range(counted, len(holders)):
        for block in range(shape.blocks):
            holders[row, block] = 0
    for word in words:
        column_of[word] = 0
        for feature in features[word]:
            tally[feature] += 1
    shape.columns = 0
    for rank in range(len(ranked)):
        guess, column = ranked[rank, 0], shape.columns
        telling = _find_telling(s, guess, len(words))
        if column_of[guess] == NONE and _has_stand_in(s, level, telling):
            continue
        holders[counted + telling, column >> 6] |= 1 << (column & 63)
        column_of[guess], sheets.guess_at[level, column] = column, guess
        for feature in features[guess]:
            holders[feature, column >> 6] |= 1 << (column & 63)
        if column % LANES == 0:
            sheets.top_merit[level, column >> 6] = ranked[rank, 1]
        shape.columns += 1
    shape.blocks = (shape.columns + LANES - 1) // LANES
    for word in words:
        for feature in features[word]:
            tally[feature] = 0


@inline
def _find_telling(s: Workspace, guess: int, size: int) -> int:
    """List the guess's features that tell something about the group; how many."""
    tally, telling = s.narrower.feature_tally, s.narrower.telling
    too_common, count = size if s.lexicon.mode == NORMAL else size + 1, 0
    for feature in s.lexicon.features[guess]:
        telling[count] = feature
        count += (tally[feature] > 0) & (tally[feature] < too_common)
    return count


@inline
def _has_stand_in(s: Workspace, level: int, count: int) -> bool:
    """Whether a column kept so far dominates the guess that has the listed features."""
    telling, holders = s.narrower.telling, s.sheets.holder_bytes[level]
    if s.lexicon.mode == ULTRA or count == len(telling):
        return False
    for first in range(0, (s.sheets.shapes[level].columns + 7) >> 3, LANES):
        rivals = splat(holders, 255)
        if s.lexicon.mode != NORMAL:  # A twin has no further telling features.
            rivals = load(holders[len(s.narrower.feature_tally) + count], first)
        for at in range(count):
            rivals &= load(holders[telling[at]], first)
        if at_least(rivals, 1):
            return True
    return False


@step
def _copy_rows(s: Workspace, level: int, parent: int, words: Indices, start: int) -> None:
    sheets, narrower = s.sheets, s.narrower
    shape, source = sheets.shapes[level], cells_of(s, parent)
    stride = (shape.blocks | 1) * LANES
    shape.end = start + len(words) * stride
    origins = narrower.origins[: shape.columns]
    for column in range(len(origins)):
        origins[column] = sheets.column_of[parent, sheets.guess_at[level, column]]
    for at in range(len(words)):
        sheets.row_start[level, words[at]] = start + at * stride
        old = source[sheets.row_start[parent, words[at]] :]
        new = sheets.arena[start + at * stride :]
        store(new, (shape.blocks - 1) * LANES, splat(new, 0))
        gather(new, old, origins)
    _renumber_sheet(s, level, parent, words)


@inline
def _renumber_sheet(s: Workspace, level: int, parent: int, words: Array) -> None:
    """Fewer rows have fewer different cells, and smaller cells are scanned sooner."""
    sheets, narrower, shape = s.sheets, s.narrower, s.sheets.shapes[level]
    starts, stride = s.rows.starts[: len(words)], (shape.blocks | 1) * LANES
    for at in range(len(words)):
        starts[at] = sheets.row_start[level, words[at]]
    for block in range(shape.blocks):
        cells, most = sheets.arena[block * LANES : shape.end], 0
        for origin in narrower.origins[block * LANES : min(shape.columns, (block + 1) * LANES)]:
            most = max(most, sheets.patterns[parent, origin >> 6])
        if most <= _MOST_PATTERNS_MARKED:
            most = close_gaps(cells, starts, most, narrower.ranks)
        else:
            renumber(cells[starts[0] :], stride, narrower.renames[: LANES * most], narrower.counts)
            most = largest(load(narrower.counts, 0))
        sheets.patterns[level, block] = most
