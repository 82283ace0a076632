"""Vectors of 64 unsigned lanes. They compile to generic LLVM vectors, for any processor.

A vector takes its lane width from the array or vector that it is made from. `+ - * ^ | &` work
lane by lane. A set of lanes is an int64 with bit i for lane i.
"""

from typing import Any

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import primitive

LANES = 64
Vector = Any


def as_lanes(flags: Array) -> Array:
    """A set of lanes for each 64 flags."""
    return np.packbits(flags, bitorder="little").view("<i8")


@primitive
def load(array: Array, at: int) -> Vector:
    """The 64 items from `at` on, counted through the array as if it were flat."""
    return array.reshape(-1)[at : at + LANES].copy()


@primitive
def store(array: Array, at: int, vector: Vector) -> None:
    """Write the lanes from `at` on, cut or widened to the array's items."""
    array.reshape(-1)[at : at + LANES] = vector


@primitive
def splat(like: Vector, value: int) -> Vector:
    """`value` in every lane."""
    return np.full(LANES, value).astype(like.dtype)


@primitive
def convert(like: Vector, vector: Vector) -> Vector:
    """The lanes cut or widened."""
    return vector.astype(like.dtype)


@primitive
def keep(vector: Vector, lanes: int) -> Vector:
    """The vector in the given set of lanes, and zero in the others."""
    return vector * (lanes >> np.arange(LANES) & 1).astype(bool)


@primitive
def at_least(vector: Vector, value: int) -> int:
    """The set of lanes that hold `value` or more. `value` must fit a lane."""
    return int(as_lanes(vector >= value)[0])


@primitive
def minimum(left: Vector, right: Vector) -> Vector:
    """The smaller of each pair of lanes."""
    return np.minimum(left, right)


@primitive
def largest(vector: Vector) -> int:
    """The largest lane."""
    return int(vector.max())


@primitive
def no_marks(like: Vector) -> Vector:
    """An empty set of the numbers below 32 for each lane of 8 or 16 bits."""
    return np.zeros((32, LANES), like.dtype)


@primitive
def mark(marks: Vector, vector: Vector) -> Vector:
    """The sets with each lane's value added. Values must be below 32."""
    return marks | (vector == np.arange(32)[:, None])


@primitive
def count_marks(marks: Vector) -> Vector:
    """How many numbers below 31 are in each lane's set."""
    return marks[:31].sum(axis=0, dtype=marks.dtype)


@primitive
def marks_below(marks: Vector, vector: Vector) -> Vector:
    """How many numbers in each lane's set are below the lane's value, which must be below 32."""
    return (marks * (np.arange(32)[:, None] < vector)).sum(axis=0, dtype=marks.dtype)


@primitive
def prefetch(array: Array, at: int) -> None:
    """Start to bring an item into the cache. It may lie outside the array."""


@primitive
def first_lane(lanes: int) -> int:
    """The lowest lane of a set that is not empty."""
    return (lanes & -lanes).bit_length() - 1


@primitive
def count_lanes(lanes: int) -> int:
    """How many lanes a set has."""
    return (lanes % (1 << LANES)).bit_count()
