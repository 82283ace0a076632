"""An exhaustive search as short units of work, which can be done in any order and anywhere."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

_STEP = {1: 8, 2: 4, 3: 8192}
"""The words in a unit, when one, two or more words are free. A change would break checkpoints."""


class Unit(NamedTuple):
    """The openers of `head`, one column from `start` to `stop`, and a later one if one is free."""

    number: int
    head: tuple[int, ...]
    start: int
    stop: int
    openers: int


def units(pool: int, free: int) -> Iterator[Unit]:
    """Every choice of `free` columns in rising order, once. The best words come first."""
    number, step = 0, _STEP[min(free, 3)]
    for head in combinations(range(pool), max(0, free - 2)):
        for start in range(head[-1] + 1 if head else 0, pool, step):
            stop = min(pool, start + step)
            pairs = math.comb(pool - start, 2) - math.comb(pool - stop, 2)
            yield Unit(number, head, start, stop, stop - start if free == 1 else pairs)
            number += 1
