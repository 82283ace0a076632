"""Narrowing: a small sheet for one group, without the guesses that cannot matter there.

A feature that all words of the group share, or all lack, tells nothing. A guess whose other
features all belong to one kept guess splits every part of the group no finer than that one, so
in normal mode it is *dominated*: never cheaper. In hard mode a finer split also binds later
guesses, so a guess goes only for a twin: one with the same features among those that any word of
the group has. Words of the group always stay, since they can win at once.
"""

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, at_least, largest, load, splat, store
from wordle_compiler.search.kernels.cells import gather, renumber
from wordle_compiler.search.kernels.costs import useful_merit
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.scan import list_guesses
from wordle_compiler.search.kernels.workspace import LEVELS, NONE, NORMAL, ULTRA, Group, Workspace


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
    level, room = here.level + 1, len(s.sheets.arena) - shapes[here.level].end
    if level == LEVELS or group.size * (shapes[here.level].blocks | 1) * LANES > room:
        return
    ranked = stack.candidates[ply, : here.listed]
    if not here.lists_all:
        _, count = list_guesses(s, ply, group, useful_merit(group), stack.candidates[ply + 1])
        ranked = stack.candidates[ply + 1, :count]
    _choose_columns(s, level, words_of(s, ply, group), ranked)
    _copy_rows(s, level, words_of(s, ply, group))
    for block in range(shapes[level].blocks):
        stack.legal[ply, block] = -1
    stack.plies[ply + 1].level = level


@step
def _choose_columns(s: Workspace, level: int, words: Array, ranked: Array) -> None:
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
def _copy_rows(s: Workspace, level: int, words: Array) -> None:
    sheets, narrower, parent = s.sheets, s.narrower, level - 1
    shape, source = sheets.shapes[level], cells_of(s, parent)
    stride, start = (shape.blocks | 1) * LANES, sheets.shapes[parent].end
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
    counts = narrower.group_counts[: shape.blocks * LANES]
    renames = narrower.renames[: LANES * sheets.shapes[parent].patterns]
    renumber(sheets.arena[start : shape.end], stride, renames, counts)
    shape.patterns = 0
    for block in range(shape.blocks):
        sheets.patterns[level, block] = largest(load(counts, block * LANES))
        shape.patterns = max(shape.patterns, sheets.patterns[level, block])
