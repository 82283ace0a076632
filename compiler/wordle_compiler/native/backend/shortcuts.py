"""Changes to numba that spare it work which kernels do not need, and spare LLVM the result."""

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import numba
from numba import types
from numba.core import base, callconv, cgutils, interpreter, lowering, postproc, typing
from numba.cpython import slicing
from numba.np import arrayobj


def patch(owner: Any, name: str, replacement: Any) -> None:
    """Replace a part of numba. Plain assignment would pass silently if the name had moved."""
    if not hasattr(owner, name):
        raise AttributeError(
            f"numba {numba.__version__} has no {owner.__name__}.{name}: "
            "install the version of numba that wordle-tree asks for"
        )
    setattr(owner, name, replacement)


def install() -> None:
    patch(slicing, "fix_slice", _cut_slice)
    patch(slicing, "fix_index", lambda builder, index, size: index)  # No index counts from the end.
    arrayobj.make_array = _reading_in_place(arrayobj.make_array)
    # Numba works each of these out anew, many thousands of times.
    base.BaseContext.get_abi_sizeof = cache(base.BaseContext.get_abi_sizeof)
    typing.Context.resolve_function_type = _remembering(typing.Context.resolve_function_type)
    types.BaseFunction.get_call_type = _remembering(types.BaseFunction.get_call_type)
    # A kernel catches nothing, and Python learns only that a check has failed.
    patch(callconv.CPUCallConv, "_get_return_status", _status)
    patch(callconv.CPUCallConv, "return_status_propagate", lambda _, out, call: out.ret(call.code))
    patch(lowering.Lower, "create_cfunc_wrapper", lambda _: None)
    patch(interpreter, "peep_hole_delete_with_exit", lambda code: code)
    patch(cgutils, "alloca_once", _variable)
    postproc.PostProcessor.run = _without_lifetimes(postproc.PostProcessor.run)


def _status(_: Any, builder: Any, code: Any, exception: Any) -> SimpleNamespace:
    """The code of an error is odd. Any other call returns 0 or, if its result is None, -2."""
    return SimpleNamespace(code=code, is_error=builder.trunc(code, cgutils.bool_t))


def _variable(
    builder: Any, kind: Any, size: Any = None, name: str = "", zfill: bool = False
) -> Any:
    """Numba would fill every variable with zeros, which only counted references need."""
    with builder.goto_entry_block():
        pointer = builder.alloca(kind, size)
    if zfill:
        builder.store(kind(None), pointer)
    return pointer


def _cut_slice(builder: Any, bounds: Any, size: Any) -> None:
    """Kernels' slices run forwards, so only the end may need to be brought in."""
    bounds.stop = builder.select(builder.icmp_signed("<", bounds.stop, size), bounds.stop, size)


def _remembering(resolve: Callable[..., Any]) -> Callable[..., Any]:
    """The type of a call depends only on the types of the function and its arguments.

    Numba's two ways to ask for it have the function and the context first, in either order.
    """
    once = cache(lambda first, second, args: resolve(first, second, args, {}))
    return lambda first, second, args, keywords: (
        resolve(first, second, args, keywords)
        if keywords or not all(isinstance(each, types.Type) for each in args)
        else once(first, second, tuple(args))
    )


def _without_lifetimes(run: Callable[..., None]) -> Callable[..., None]:
    """Only code that frees variables needs to know which of them live in each block."""

    def run_lazily(processor: Any, emit_dels: bool = False, **options: bool) -> None:
        if emit_dels:
            run(processor, emit_dels, **options)
        else:
            processor.func_ir.variable_lifetime = postproc.VariableLifetime(
                processor.func_ir.blocks
            )

    return run_lazily


class _Array:
    """Reads an array's members from its value. Numba would first copy it to the stack."""

    def __init__(self, kind: types.Array, context: Any, builder: Any, value: Any) -> None:
        self._model, self._builder, self._value = context.data_model_manager[kind], builder, value

    def __getattr__(self, name: str) -> Any:
        return self._model.get(self._builder, self._value, name)


def _reading_in_place(make_array: Callable[..., Any]) -> Callable[..., Any]:
    def proxy_for(kind: types.Array) -> Callable[..., Any]:
        return lambda context, builder, value=None: (
            on_stack(kind)(context, builder)
            if value is None
            else _Array(kind, context, builder, value)
        )

    on_stack = cache(make_array)
    return proxy_for
