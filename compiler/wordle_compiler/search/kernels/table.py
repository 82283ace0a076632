"""The table of costs and bounds that threads share.

A key is a sum of 128-bit random numbers: one for each word of the group, one for the goal and the
turns left and, in the hard modes, those for the clues. A bucket is one cache line with a lock and
two slots. A thread that finds it locked goes without, which can cost time but never a result.
"""

import numpy as np

from wordle_compiler.native.arrays import Array, zeros
from wordle_compiler.native.atomics import atomic_store, atomic_swap
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.kernels.clues import has_feature
from wordle_compiler.search.kernels.costs import turn_key
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.workspace import (
    HARD,
    NONE,
    ULTRA,
    Group,
    Table,
    Workspace,
    is_running,
)

_BUCKET = 8
_LOCK, _KEPT_SIZE, _KEPT, _RECENT = 0, 1, 2, 5
"""The kept slot is for the largest group seen, and the recent one for any other."""
_STATES = 4


def new_table(size: int, words: int, features: int) -> Table:
    """An empty table of at most `size` bytes, and at least one bucket."""
    buckets = 1 << max(0, (size // (8 * _BUCKET)).bit_length() - 1)
    return Table(
        buckets=zeros((buckets, _BUCKET), np.int64, dense=True),
        word_keys=random_keys("word", words),
        guess_keys=random_keys("guess", words),
        feature_keys=random_keys("feature", features),
    )


@step
def set_key(s: Workspace, ply: int, group: Group, turns: int) -> None:
    """Give the group its key, for so many turns left."""
    here, table = s.stack.plies[ply], s.table
    low, high = turn_key(s.goal, turns)[0], turn_key(s.goal, turns)[1]
    words = s.stack.words[ply, group.start : group.start + group.size]
    for word in words:
        low += table.word_keys[word, 0]
        high += table.word_keys[word, 1]
    if s.lexicon.mode == ULTRA or (s.lexicon.mode == HARD and here.guess == NONE):
        # The guesses played and any word of the group fix all the colours.
        low += here.key_low
        high += here.key_high
    elif s.lexicon.mode == HARD:  # The guess was legal, so it repeats all earlier clues.
        for feature in s.lexicon.features[here.guess]:
            if has_feature(s, words[0], feature):
                low += table.feature_keys[feature, 0]
                high += table.feature_keys[feature, 1]
    group.key_low, group.key_high = low, high


@inline
def set_cover_key(s: Workspace, record: Group, group: Group) -> None:
    """The key for what cover.py has found out about a group that has its key."""
    keys = s.goal.turn_keys[1]
    record.key_low, record.key_high = group.key_low + keys[0, 0], group.key_high + keys[0, 1]


@inline
def set_family_key(s: Workspace, record: Group, words: Array, probes: int) -> None:
    """The key for what probes.py has found out. No position has 0 turns, so none shares it."""
    keys = s.goal.turn_keys[0]
    low, high = keys[0, 0] + keys[probes, 0], keys[0, 1] + keys[probes, 1]
    for word in words:
        low += s.table.word_keys[word, 0]
        high += s.table.word_keys[word, 1]
    record.key_low, record.key_high = low, high


@step
def recall(s: Workspace, group: Group) -> None:
    """Raise the group's bound and state to what the table knows."""
    low, high = np.int64(group.key_low), np.int64(group.key_high)
    assert low or high, "the group has no key"
    bucket = s.table.buckets[low & (len(s.table.buckets) - 1)]
    if atomic_swap(bucket, _LOCK, 1):
        return
    slot = _KEPT if bucket[_KEPT] == low and bucket[_KEPT + 1] == high else _RECENT
    if bucket[slot] == low and bucket[slot + 1] == high:
        group.lower = max(group.lower, bucket[slot + 2] // _STATES)
        group.state = max(group.state, bucket[slot + 2] % _STATES)
    atomic_store(bucket, _LOCK, 0)


@step
def remember(s: Workspace, group: Group) -> None:
    """Store the group's bound and state, unless a stop may have cut its search short."""
    low, high = np.int64(group.key_low), np.int64(group.key_high)
    assert low or high, "the group has no key"
    bucket = s.table.buckets[low & (len(s.table.buckets) - 1)]
    if not is_running(s) or atomic_swap(bucket, _LOCK, 1):
        return
    slot = _RECENT
    if bucket[_KEPT] == low and bucket[_KEPT + 1] == high:
        slot = _KEPT
    elif group.size >= bucket[_KEPT_SIZE] and bucket[_RECENT] != low:
        for at in range(3):
            bucket[_RECENT + at] = bucket[_KEPT + at]
        slot, bucket[_KEPT_SIZE] = _KEPT, group.size
    bucket[slot], bucket[slot + 1] = low, high
    bucket[slot + 2] = group.lower * _STATES + group.state
    atomic_store(bucket, _LOCK, 0)
