"""The decorators that mark functions for compiling, and the call from Python into machine code."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

from wordle_compiler.native.arrays import Field
from wordle_compiler.native.objects import LOADED, ObjectFile, Routine, load_objects
from wordle_compiler.native.structs import uses_cells

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and other kernels may call it.

    Its annotations give its types. It returns an integer or nothing.
    """
    return cast(Function, _Kernel(function))


def step(function: Function) -> Function:
    """Compile a function that kernels call. Called from Python, it runs as Python."""
    return cast(Function, Routine(function, "step"))


def inline(function: Function) -> Function:
    """A small `step` that is compiled into each caller."""
    return cast(Function, Routine(function, "inline"))


def primitive(function: Function) -> Function:
    """An operation that the backend emits itself. The Python body says what it means."""
    return cast(Function, Routine(function, "primitive"))


def prepare(cell: str, *kernels: Callable[..., Any], is_silent: bool = False) -> None:
    """Compile those of the kernels that are not in the cache."""
    load_objects([cast(_Kernel, each).object_file(cell) for each in kernels], is_silent)


class _Kernel(Routine):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, "kernel")
        self._arguments, self._entries = self.kinds[:-1], dict[str, Any]()
        # The first argument that holds cells, if any does, tells whether they are uint8 or uint16.
        self._cell_at = next((at for at, k in enumerate(self._arguments) if uses_cells(k)), None)

    def object_file(self, cell: str) -> ObjectFile:
        return ObjectFile(self.function.__module__, "uint8" if self._cell_at is None else cell)

    def __call__(self, *arguments: Any) -> int:
        cell = "uint8"
        if self._cell_at is not None:
            telling = arguments[self._cell_at]
            is_array = isinstance(self._arguments[self._cell_at], Field)
            cell = ("uint8", "uint16")[telling.itemsize > 1] if is_array else telling.cell
        words = [0]  # The kernel writes its result into this first word.
        for kind, value in zip(self._arguments, arguments, strict=True):
            if isinstance(kind, Field):
                kind.check(value, cell)
                words += (value.ctypes.data, *value.shape)
            else:
                words.append(value if kind in (int, bool) else value.address)
        frame = (ctypes.c_int64 * len(words))(*words)
        if (self._entries.get(cell) or self._load(cell))(frame):
            raise AssertionError(f"a check failed in the kernel {self.function.__name__}")
        return int(frame[0])

    def _load(self, cell: str) -> Any:
        file = self.object_file(cell)
        if self._cell_at is None and (wide := file._replace(cell="uint16")) in LOADED:
            file = wide  # It has this kernel too, so long words need no second file compiled.
        (code,) = load_objects([file])
        address = code.get_function_address(self.function.__name__)
        self._entries[cell] = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(address)
        return self._entries[cell]
