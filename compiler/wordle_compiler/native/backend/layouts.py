"""Structs and arrays as numba sees them: made from the words that Python laid out."""

from functools import cache
from typing import Any, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, models, register_model
from numba.np.numpy_support import as_dtype

from wordle_compiler.native.arrays import Field
from wordle_compiler.native.structs import SLOT, Struct

WORD = ir.IntType(64)


@cache
def numba_type(kind: Any, cell: str) -> Any:
    """The type of a field, an argument or a result. It is None if the kind leaves it open."""
    if isinstance(kind, Field):
        return types.Array(from_dtype(kind.dtype_for(cell)), len(kind.extents), "C")
    if isinstance(kind, np.dtype):
        return from_dtype(kind)
    if get_origin(kind) is tuple:
        return types.Tuple([numba_type(item, cell) for item in get_args(kind)])
    if isinstance(kind, type) and issubclass(kind, Struct):
        return _StructType(kind, cell)
    return {int: types.int64, bool: types.int64, float: types.float64, None: types.none}.get(kind)


def read_value(context: Any, builder: Any, kind: Any, words: Any, fixed: bool = False) -> Any:
    """The value whose words start at this pointer. `fixed` words never change during a call."""

    def word(offset: int) -> Any:
        value = builder.load(builder.gep(words, [WORD(offset)]))
        if fixed:
            value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(kind, _StructType):
        return builder.inttoptr(word(0), WORD.as_pointer())
    if not isinstance(kind, types.Array):
        return word(0)
    shape = [word(1 + axis) for axis in range(kind.ndim)]
    itemsize = WORD(as_dtype(kind.dtype).itemsize)
    strides = [itemsize]
    for size in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], size))
    model = context.data_model_manager[kind]
    data = builder.inttoptr(word(0), context.get_value_type(model.get_type("data")))
    members = {
        "data": data,
        "shape": cgutils.pack_array(builder, shape),
        "strides": cgutils.pack_array(builder, strides),
        "itemsize": itemsize,
    }
    array = model.get_value_type()(None)
    for name, value in members.items():
        array = model.set(builder, array, value, name)
    return array


class _StructType(types.Type):  # type: ignore[misc]
    def __init__(self, struct: Any, cell: str) -> None:
        self.kinds = {name: numba_type(kind, cell) for name, kind in struct.fields.items()}
        super().__init__(f"{struct.__module__}.{struct.__name__}.{cell}")

    def slot(self, builder: Any, pointer: Any, name: str) -> Any:
        return builder.gep(pointer, [WORD(SLOT * list(self.kinds).index(name))])


@register_model(_StructType)
class _StructModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _StructType) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@infer_getattr
class _StructFields(AttributeTemplate):  # type: ignore[misc]
    key = _StructType

    def generic_resolve(self, kind: _StructType, name: str) -> Any:
        return kind.kinds.get(name)


@lower_getattr_generic(_StructType)
def _get(context: Any, builder: Any, kind: _StructType, pointer: Any, name: str) -> Any:
    field, words = kind.kinds[name], kind.slot(builder, pointer, name)
    return read_value(context, builder, field, words, fixed=field != types.int64)


@lower_setattr_generic(_StructType)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind = signature.args[0]
    assert kind.kinds[name] == types.int64, "kernels may set only integers"
    value = context.cast(builder, args[1], signature.args[1], types.int64)
    builder.store(value, kind.slot(builder, args[0], name))
