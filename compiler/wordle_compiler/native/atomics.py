"""Reads and writes of int64 items that other threads use at the same time.

`at` counts through the array as if it were flat. Only the compiled forms are atomic.
"""

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import primitive


@primitive
def atomic_load(array: Array, at: int) -> int:
    """Read the item afresh. A plain read would be hoisted out of its loop."""
    return int(array.flat[at])


@primitive
def atomic_store(array: Array, at: int, value: int) -> None:
    """Write the item after everything that this thread wrote before."""
    array.flat[at] = value


@primitive
def atomic_swap(array: Array, at: int, value: int) -> int:
    """Write the item, and return what it held."""
    before, array.flat[at] = int(array.flat[at]), value
    return before


@primitive
def atomic_min(array: Array, at: int, value: int) -> int:
    """Lower the item to the value if that is smaller, and return what it held."""
    return atomic_swap(array, at, min(value, atomic_load(array, at)))
