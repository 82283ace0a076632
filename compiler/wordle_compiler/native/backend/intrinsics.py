"""The LLVM instructions for each primitive of vectors.py and atomics.py, by the same name."""

import operator
from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from wordle_compiler.native.vectors import LANES

_BITS = ir.VectorType(ir.IntType(1), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"{type(self).__name__}{width}")


class _VectorType(_LanesType):
    """An unsigned number of `width` bits in each lane."""

    def in_llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.width), LANES)


class _MarksType(_LanesType):
    """A 32-bit set for each lane, in parts: a lane never has to leave its own 32-bit word."""

    def in_llvm(self) -> Any:
        part = ir.VectorType(ir.IntType(32), LANES * self.width // 32)
        return ir.ArrayType(part, 32 // self.width)


@register_model(_VectorType)
@register_model(_MarksType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType | _MarksType) -> None:
        super().__init__(manager, kind, kind.in_llvm())


def _returning(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a primitive of a function that takes the IR builder, and then the arguments' values.

    An array arrives as the address of its first item, and a number as an int64. `result` is the
    numba type of the result, or a function that gives it for the type of the first argument.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = (
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            )
            return emit(builder, *arguments)

        @wraps(emit)  # Numba reads the number of arguments from the signature.
        def typed(_: Any, *kinds: Any) -> Any:
            taken = (k if isinstance(k, types.Array | _LanesType) else types.int64 for k in kinds)
            returned = result if isinstance(result, types.Type) else result(kinds[0])
            return returned(*taken), lower

        return intrinsic(typed)

    return define


def _vector(kind: Any) -> _VectorType:
    """The numba type of a vector that has the width of this array, vector or set of marks."""
    return _VectorType(kind.width if isinstance(kind, _LanesType) else kind.dtype.bitwidth)


def _marks(kind: Any) -> _MarksType:
    return _MarksType(_vector(kind).width)


def _like(value: Any) -> Any:
    """The LLVM type of a vector that has the width of this array or vector."""
    is_array = isinstance(value.type, ir.PointerType)
    return ir.VectorType(value.type.pointee, LANES) if is_array else value.type


def _constant(vector_type: Any, value: int) -> Any:
    return ir.Constant(vector_type, [value] * vector_type.count)


def _resize(builder: Any, value: Any, target: Any) -> Any:
    have, want = (getattr(kind, "element", kind).width for kind in (value.type, target))
    if have == want:
        return value
    return builder.zext(value, target) if have < want else builder.trunc(value, target)


def _spread(builder: Any, vector_type: Any, value: Any) -> Any:
    empty = ir.Constant(vector_type, ir.Undefined)
    lane = _resize(builder, value, vector_type.element)
    first = builder.insert_element(empty, lane, ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, _constant(ir.VectorType(ir.IntType(32), LANES), 0))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    full_name = f"llvm.{name}.v{args[0].type.count}i{args[0].type.element.width}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, full_name), args)


def _vector_at(builder: Any, array: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), _like(array).as_pointer())


@_returning(_vector)
def load(builder: Any, array: Any, at: Any) -> Any:
    return builder.load(_vector_at(builder, array, at), align=1)


@_returning(types.void)
def store(builder: Any, array: Any, at: Any, vector: Any) -> None:
    builder.store(_resize(builder, vector, _like(array)), _vector_at(builder, array, at), align=1)


@_returning(_vector)
def splat(builder: Any, like: Any, value: Any) -> Any:
    return _spread(builder, _like(like), value)


@_returning(_vector)
def convert(builder: Any, like: Any, vector: Any) -> Any:
    return _resize(builder, vector, _like(like))


@_returning(_vector)
def keep(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.select(builder.bitcast(lanes, _BITS), vector, _constant(vector.type, 0))


@_returning(types.int64)
def at_least(builder: Any, vector: Any, value: Any) -> Any:
    bits = builder.icmp_unsigned(">=", vector, _spread(builder, vector.type, value))
    return builder.bitcast(bits, ir.IntType(LANES))


@_returning(_vector)
def minimum(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, "umin", left.type, left, right)


@_returning(types.int64)
def largest(builder: Any, vector: Any) -> Any:
    lane = _call(builder, "vector.reduce.umax", vector.type.element, vector)
    return _resize(builder, lane, ir.IntType(64))


@_returning(_marks)
def no_marks(builder: Any, like: Any) -> Any:
    return ir.Constant(_MarksType(_like(like).element.width).in_llvm(), None)


def _bits_at(builder: Any, sets: Any, lanes: Any, part: int) -> Any:
    """For each set of this part, the one bit that its lane's value names."""
    words, parts = sets.type.element, sets.type.count
    # One lane of each word moves to the word's low end, and zeros fill the rest.
    picks = [LANES if lane % parts else lane + part for lane in range(LANES)]
    order = ir.Constant(ir.VectorType(ir.IntType(32), LANES), picks)
    value = builder.shuffle_vector(lanes, _constant(lanes.type, 0), order)
    return builder.shl(_constant(words, 1), builder.bitcast(value, words))


def _count_within(builder: Any, sets: Any, masks: list[Any]) -> Any:
    """How many bits each lane's set shares with its mask. There is a mask for each part."""
    counts, width = _constant(sets.type.element, 0), 32 // sets.type.count
    for part, mask in enumerate(masks):
        bits = builder.and_(builder.extract_value(sets, part), mask)
        count = _call(builder, "ctpop", counts.type, bits)
        counts = builder.or_(counts, builder.shl(count, _constant(counts.type, part * width)))
    return builder.bitcast(counts, _VectorType(width).in_llvm())


@_returning(_marks)
def mark(builder: Any, marks: Any, vector: Any) -> Any:
    for part in range(marks.type.count):
        bit = _bits_at(builder, marks, vector, part)
        joined = builder.or_(builder.extract_value(marks, part), bit)
        marks = builder.insert_value(marks, joined, part)
    return marks


@_returning(_vector)
def count_marks(builder: Any, marks: Any) -> Any:
    masks = [_constant(marks.type.element, 2**31 - 1)] * marks.type.count
    return _count_within(builder, marks, masks)


@_returning(_vector)
def marks_below(builder: Any, marks: Any, vector: Any) -> Any:
    bits = (_bits_at(builder, marks, vector, part) for part in range(marks.type.count))
    return _count_within(builder, marks, [builder.sub(bit, _constant(bit.type, 1)) for bit in bits])


@_returning(types.void)
def prefetch(builder: Any, array: Any, at: Any) -> None:
    byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    address = builder.bitcast(builder.gep(array, [at]), byte)
    builder.call(function, [address, number(0), number(2), number(1)])  # To read data, soon.


@_returning(types.int64)
def first_lane(builder: Any, lanes: Any) -> Any:
    return builder.cttz(lanes, ir.IntType(1)(0))


@_returning(types.int64)
def count_lanes(builder: Any, lanes: Any) -> Any:
    return builder.ctpop(lanes)


@_returning(types.int64)
def atomic_load(builder: Any, array: Any, at: Any) -> Any:
    return builder.load_atomic(builder.gep(array, [at]), "acquire", 8)


@_returning(types.void)
def atomic_store(builder: Any, array: Any, at: Any, value: Any) -> None:
    builder.store_atomic(value, builder.gep(array, [at]), "release", 8)


@_returning(types.int64)
def atomic_swap(builder: Any, array: Any, at: Any, value: Any) -> Any:
    return builder.atomic_rmw("xchg", builder.gep(array, [at]), value, "acq_rel")


@_returning(types.int64)
def atomic_min(builder: Any, array: Any, at: Any, value: Any) -> Any:
    return builder.atomic_rmw("min", builder.gep(array, [at]), value, "acq_rel")


def _define_operator(symbol: Any, instruction: str) -> None:
    @type_callable(symbol)
    def result_type(_: Any) -> Any:
        return lambda a, b: a if isinstance(a, _VectorType) and a == b else None

    @lower_builtin(symbol, _VectorType, _VectorType)
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*args)


for _name in ("add", "sub", "mul", "xor", "or_", "and_"):
    _define_operator(getattr(operator, _name), _name)
    _define_operator(getattr(operator, "i" + _name.rstrip("_")), _name)
