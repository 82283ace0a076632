"""The order in which single words are played out, when each takes a search.

The most promising words go first, so that the budget is soon tight. The others go in batches of
words with the same common letters: their groups are alike, so they can share sheets. Words that
share no sheets go by their rarest letters instead. Few words have those, so the words that lead to
the same positions come close together, and find each other's results in the table.

The runs of alike batches are shuffled, so that the first ones fairly predict the time left.
"""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.matrix import Matrix

FEWEST_SHARING = 150
"""Making the sheets for some letters pays if at least so many words use them."""
_ANSWERS_A_PROMISING_WORD = 50
_SHARING_BATCH, _PLAIN_BATCH = 320, 16


class Batch(NamedTuple):
    """Columns of the pool, whose words all have the `letters`."""

    columns: Sequence[int]
    letters: tuple[int, ...] = ()
    is_promising: bool = False


def batches(engine: Engine, pool: Array, columns: list[int], top: int) -> list[Batch]:
    """Put each column in one batch. `columns` rise, and the ranking has so many places."""
    # The pool is in order of merit. With more answers, merit predicts the cost less well, so more
    # words count as promising.
    count = bisect_left(columns, 2 * top + len(engine.root.words) // _ANSWERS_A_PROMISING_WORD)
    promising, rest = columns[:count], columns[count:]
    letters = dict(zip(rest, _telling_letters(engine.matrix, pool[rest]), strict=True))
    left, runs = sorted(rest, key=letters.__getitem__), list[list[Batch]]()
    for count in range(engine.shareable_letters, 0, -1):
        alike = defaultdict(list)
        for column in left:
            alike[letters[column][:count]].append(column)
        left = []
        for shared, columns in alike.items():
            if len(columns) >= FEWEST_SHARING:
                runs.append([Batch(part, shared) for part in _cut(columns, _SHARING_BATCH)])
            else:
                left += columns
    left.sort(key=lambda column: letters[column][::-1])
    for _, alike_words in groupby(left, lambda column: letters[column][-1]):
        runs.append([Batch(part) for part in _cut(list(alike_words), _PLAIN_BATCH)])
    random.Random(0).shuffle(runs)
    first = [Batch([column], is_promising=True) for column in promising]
    return first + [batch for run in runs for batch in run]


def _telling_letters(matrix: Matrix, words: Array) -> Iterable[tuple[int, ...]]:
    """Each word's letters, beginning with those that divide the answers most evenly."""
    letters = np.sort(matrix.letters[matrix.answers], axis=1)
    is_new = np.diff(letters, axis=1, prepend=-1) != 0
    holders = np.bincount(letters[is_new], minlength=matrix.letters.max() + 1)
    order = np.argsort(abs(2 * holders - len(letters)), kind="stable")
    ranked = order[np.sort(order.argsort()[matrix.letters[words]], axis=1)]
    return (tuple(dict.fromkeys(row)) for row in ranked.tolist())


def _cut(columns: list[int], most: int) -> Iterator[list[int]]:
    """Parts of nearly equal size."""
    parts = -(-len(columns) // most)
    for part in range(parts):
        yield columns[part * len(columns) // parts : (part + 1) * len(columns) // parts]
