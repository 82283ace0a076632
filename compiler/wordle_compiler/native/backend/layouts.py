"""Structs and arrays as numba sees them: made from the words that Python laid out."""

from functools import cache
from typing import Any

from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, models, register_model
from numba.np.arrayobj import populate_array

from wordle_compiler.native.arrays import Field
from wordle_compiler.native.structs import SLOT

WORD = ir.IntType(64)


@cache
def numba_type(kind: Any, cell: str) -> Any:
    """The type of a field or an argument."""
    if isinstance(kind, Field):
        return types.Array(from_dtype(kind.dtype_for(cell)), len(kind.extents), "C")
    return types.int64 if kind in (int, bool) else _StructType(kind, cell)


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
    itemsize = WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    strides = [itemsize]
    for size in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], size))
    array = context.make_array(kind)(context, builder)
    populate_array(
        array,
        data=builder.inttoptr(word(0), array.data.type),
        shape=cgutils.pack_array(builder, shape),
        strides=cgutils.pack_array(builder, strides),
        itemsize=itemsize,
        meminfo=None,
    )
    return array._getvalue()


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
