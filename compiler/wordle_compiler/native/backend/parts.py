"""The division of an object file's routines into parts that can be compiled side by side.

A *unit* is a kernel, or a step whose annotations give all its types. One part compiles it, and the
others call it by name. Any other routine is compiled by every part that calls it.
"""

from collections.abc import Iterator
from itertools import accumulate

from wordle_compiler.native.backend.layouts import numba_type
from wordle_compiler.native.objects import PARTS, ObjectFile, Routine


def is_unit(routine: Routine) -> bool:
    is_typed = all(numba_type(kind, "uint8") is not None for kind in routine.kinds)
    return routine.role == "kernel" or (routine.role == "step" and is_typed)


def units_in_parts(file: ObjectFile) -> list[list[Routine]]:
    """Runs of about equal size. Each unit follows its callees, so most calls stay in one part."""
    seen: set[Routine] = set()

    def callees_first(unit: Routine) -> Iterator[Routine]:
        if unit not in seen:
            seen.add(unit)
            for callee in units_called(unit):
                yield from callees_first(callee)
            yield unit

    def size(routine: Routine) -> int:
        """Its byte code, and that of the routines that are first compiled for it."""
        seen.add(routine)
        callees = (callee for callee in _routines_called(routine) if callee not in seen)
        return len(routine.function.__code__.co_code) + sum(map(size, callees))

    units = [unit for kernel in file.kernels() for unit in callees_first(kernel)]
    ends = list(accumulate(map(size, units)))
    parts: list[list[Routine]] = [[] for _ in range(PARTS)]
    for unit, start in zip(units, [0, *ends], strict=False):
        parts[start * PARTS // ends[-1]].append(unit)
    return parts


def units_called(routine: Routine) -> Iterator[Routine]:
    for callee in _routines_called(routine):
        yield from [callee] if is_unit(callee) else units_called(callee)


def _routines_called(routine: Routine) -> Iterator[Routine]:
    used = (value for _, value in routine.globals_used())
    return (value for value in used if isinstance(value, Routine) and value.role != "primitive")
