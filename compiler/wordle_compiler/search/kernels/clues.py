"""The hard modes: which guesses stay legal.

A *clue* is a feature that a guess has shown the answer to have. In hard mode every later guess must
have it too. So a legal guess repeats all earlier clues, and the last guess alone tells them. In
ultra mode a guess must also lack the features of each earlier guess that the answer lacks.
"""

from wordle_compiler.native.arrays import Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.native.vectors import LANES, load, splat, store
from wordle_compiler.search.kernels.workspace import NONE, NORMAL, ULTRA, Group, Workspace


@inline
def has_feature(s: Workspace, word: int, feature: int) -> bool:
    return bool(s.sheets.holders[0, feature, word >> 6] >> (word & 63) & 1)


@step
def shared_features(s: Workspace, guess: int, answer: int) -> int:
    """The features of the guess that the answer has too, with a bit for each place in its list."""
    features, shared = s.lexicon.features[guess], 0
    for at in range(len(features)):
        shared |= (s.sheets.holders[0, features[at], answer >> 6] >> (answer & 63) & 1) << at
    return shared


@step
def clues_of(s: Workspace, guess: int, answer: int) -> int:
    """Those of its features that bind later guesses, in the same way."""
    if s.lexicon.mode == NORMAL or guess == NONE:
        return 0
    every = (1 << s.lexicon.features.shape[1]) - 1
    return every if s.lexicon.mode == ULTRA else shared_features(s, guess, answer)


@step
def apply_clues(s: Workspace, ply: int, source: int, features: Indices, group: Group) -> None:
    """Set the legal lanes of `ply` to those of ply `source` that a guess leaves legal."""
    level, legal, answer = group.level, s.stack.legal, s.stack.words[ply, group.start]
    holders = s.sheets.holders[level]
    for first in range(0, s.sheets.shapes[level].blocks, LANES):
        lanes = load(legal[source], first)
        for feature in features:
            if has_feature(s, answer, feature):
                lanes &= load(holders[feature], first)
            elif s.lexicon.mode == ULTRA:
                lanes &= load(holders[feature], first) ^ splat(legal, -1)
        store(legal[ply], first, lanes)


@inline
def focus(s: Workspace, ply: int, group: Group) -> None:
    """Work out the legal guesses for this group of the ply. Ply 0 is set up by `enter`."""
    if s.lexicon.mode != NORMAL and ply > 0:
        guess = s.stack.plies[ply].guess
        features = s.lexicon.features[max(guess, 0)]
        apply_clues(s, ply, ply - 1, features[: len(features) * (guess != NONE)], group)


@inline
def legal_lanes(s: Workspace, ply: int, block: int) -> int:
    """The guesses of this block that are legal for the group in focus."""
    return -1 if s.lexicon.mode == NORMAL else s.stack.legal[ply, block]


@inline
def is_legal(s: Workspace, ply: int, guess: int) -> bool:
    """Whether the guess is legal for the group in focus, as far as the next ply's sheet tells."""
    if s.lexicon.mode == NORMAL:
        return True
    column = s.sheets.column_of[s.stack.plies[ply + 1].level, guess]
    return bool(column == NONE or legal_lanes(s, ply, column >> 6) >> (column & 63) & 1)
