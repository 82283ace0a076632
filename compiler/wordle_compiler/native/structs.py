"""Named arrays, integers and parts that Python builds and kernels receive as one pointer.

A named tuple of arrays would be copied, word by word, into every call between kernels.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, Field, zeros

Part = TypeVar("Part", bound="Struct")

SLOT = 5
"""Words for each field: an integer, a part's address, or an array's address and its extents."""
_SPARE_SLOTS = 4  # They keep a struct off the cache lines of other threads.


def array(dtype: Any, *extents: int | str) -> Array:
    """Declare an array. It starts as zeros unless it is passed in."""
    return cast(Array, Field(dtype, extents))


def integer() -> int:
    """Declare an int64, which both Python and kernels may set. It starts as 0."""
    return cast(int, int)


def part(kind: type[Part]) -> Part:
    """Declare another struct. It is made with the same sizes unless it is passed in."""
    return cast(Part, kind)


class Struct:
    """Subclasses declare each field once, with `array`, `integer` or `part`."""

    fields: ClassVar[dict[str, Any]]
    address: int
    cell: str
    _slots: dict[str, Array]

    def __init_subclass__(cls) -> None:
        declared = vars(cls).items()
        cls.fields = {name: kind for name, kind in declared if isinstance(kind, Field | type)}
        for name in cls.fields:
            delattr(cls, name)

    def __init__(self, sizes: Mapping[str, Any] | None = None, **given: Any) -> None:
        """`sizes` has the extents that the fields name, and under `CELL` the type of a cell."""
        sizes = sizes or {}
        slots = np.zeros((len(self.fields) + _SPARE_SLOTS, SLOT), np.int64)
        vars(self).update(
            address=slots.ctypes.data,
            cell=sizes.get(CELL, "uint8"),
            _slots=dict(zip(self.fields, slots, strict=False)),
        )
        for name in self.fields | given:
            setattr(self, name, given[name] if name in given else self._blank(name, sizes))

    def copy(self) -> Self:
        """A struct with the same arrays and parts, and integers of its own."""
        return type(self)({CELL: self.cell}, **{name: getattr(self, name) for name in self.fields})

    def _blank(self, name: str, sizes: Mapping[str, Any]) -> Any:
        kind = self.fields[name]
        if not isinstance(kind, Field):
            return 0 if kind is int else kind(sizes)
        shape = tuple(sizes[each] if isinstance(each, str) else each for each in kind.extents)
        return zeros(shape, kind.dtype_for(self.cell))

    def __setattr__(self, name: str, value: Any) -> None:
        """Replace a field. An array or a part may not change while a kernel runs on the struct."""
        kind, slot = self.fields[name], self._slots[name]
        if kind is int:
            slot[0] = value
            return
        if isinstance(kind, Field):
            kind.check(value, self.cell)
            slot[: 1 + value.ndim] = (value.ctypes.data, *value.shape)
        else:
            slot[0] = value.address
        vars(self)[name] = value

    def __getattr__(self, name: str) -> Any:
        """Integers live in the slots alone, since kernels change them."""
        if name not in self.fields:
            raise AttributeError(name)
        return int(self._slots[name][0])


def uses_cells(kind: Any) -> bool:
    """Whether the machine code for this kind of argument depends on the type of a cell."""
    if isinstance(kind, Field):
        return kind.dtype is CELL
    return issubclass(kind, Struct) and any(map(uses_cells, kind.fields.values()))
