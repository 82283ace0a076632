"""The random numbers that hashes are made of."""

import hashlib
from functools import lru_cache

import numpy as np

from wordle_compiler.native.arrays import Array


@lru_cache(maxsize=16)
def random_keys(purpose: str, count: int) -> Array:
    """[count, 2]: 128 random bits each, the same in every run."""
    noise = hashlib.shake_128(purpose.encode()).digest(16 * count)
    return np.frombuffer(noise, np.uint64).reshape(count, 2).copy()
