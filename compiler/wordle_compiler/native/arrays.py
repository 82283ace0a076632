"""How the arrays of kernels are declared and allocated."""

import math
import mmap
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

CELL = "cell"
"""Stands for uint8 or uint16. A kernel that uses it is compiled for each, as needed."""
GIVEN = "given"
"""An extent that the caller chooses, by passing the array."""
_SMALLEST_MAPPED = 1 << 16
_CACHE_LINE = 64


class Field(NamedTuple):
    """A contiguous array. Each extent is a number, the name of a size, or `GIVEN`."""

    dtype: Any
    extents: tuple[int | str, ...] = (GIVEN,)

    def dtype_for(self, cell: str) -> "np.dtype[Any]":
        return np.dtype(cell if self.dtype is CELL else self.dtype)

    def check(self, value: Array, cell: str) -> None:
        """Machine code trusts its arguments, so a wrong one has to be stopped here."""
        fits = value.dtype == self.dtype_for(cell) and value.ndim == len(self.extents)
        if not (fits and value.flags.c_contiguous):
            raise TypeError(f"{self} cannot take {value.dtype} {value.shape} {value.strides}")


Ints = Annotated[Array, Field(np.int64)]
IntGrid = Annotated[Array, Field(np.int64, (GIVEN, GIVEN))]
Indices = Annotated[Array, Field(np.uint32)]
IndexGrid = Annotated[Array, Field(np.uint32, (GIVEN, GIVEN))]
Cells = Annotated[Array, Field(CELL)]
CellGrid = Annotated[Array, Field(CELL, (GIVEN, GIVEN))]


def zeros(shape: tuple[int, ...], dtype: Any, dense: bool = False) -> Array:
    """Zeros that start on a cache line. Large ones take memory only where they are written.

    A `dense` array will be used all over, so it asks for large pages.
    """
    count = math.prod(shape)
    size = count * np.dtype(dtype).itemsize
    if size < _SMALLEST_MAPPED and not dense:
        spare = np.zeros(size + _CACHE_LINE, np.uint8)
        return np.ndarray(shape, dtype, spare.data, -spare.ctypes.data % _CACHE_LINE)
    private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
    try:
        pages = mmap.mmap(-1, max(1, size), **private)
    except OSError:
        raise MemoryError from None
    if dense and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, dtype, count).reshape(shape)
