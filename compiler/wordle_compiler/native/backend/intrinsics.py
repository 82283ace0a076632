"""The LLVM instructions for each primitive of vectors.py and atomics.py, by the same name."""

import operator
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


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _llvm(kind))


class _MarksType(_LanesType):
    """A 32-bit set for each lane, in parts: a lane never has to leave its own 32-bit word."""


@register_model(_MarksType)
class _MarksModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _MarksType) -> None:
        part = ir.VectorType(ir.IntType(32), LANES * kind.width // 32)
        super().__init__(manager, kind, ir.ArrayType(part, 32 // kind.width))


def _like(kind: Any) -> _VectorType:
    return kind if isinstance(kind, _VectorType) else _VectorType(kind.dtype.bitwidth)


def _llvm(kind: _VectorType) -> Any:
    return ir.VectorType(ir.IntType(kind.width), LANES)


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


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), _llvm(_like(kind)).as_pointer())


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, *args), align=1)

    return _like(array)(array, types.int64), emit


@intrinsic
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        lanes = _resize(builder, args[2], _llvm(_like(array)))
        builder.store(lanes, _address(context, builder, array, *args[:2]), align=1)

    return types.void(array, types.int64, vector), emit


@intrinsic
def splat(_: Any, like: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _spread(builder, _llvm(_like(like)), args[1])

    return _like(like)(like, types.int64), emit


@intrinsic
def convert(_: Any, like: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _resize(builder, args[1], _llvm(_like(like)))

    return _like(like)(like, vector), emit


@intrinsic
def keep(_: Any, vector: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.select(builder.bitcast(args[1], _BITS), args[0], _constant(args[0].type, 0))

    return vector(vector, types.int64), emit


@intrinsic
def at_least(_: Any, vector: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        bits = builder.icmp_unsigned(">=", args[0], _spread(builder, args[0].type, args[1]))
        return builder.bitcast(bits, ir.IntType(LANES))

    return types.int64(vector, types.int64), emit


@intrinsic
def minimum(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _call(builder, "umin", args[0].type, *args)

    return left(left, left), emit


@intrinsic
def largest(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        lane = _call(builder, "vector.reduce.umax", args[0].type.element, args[0])
        return _resize(builder, lane, ir.IntType(64))

    return types.int64(vector), emit


@intrinsic
def no_marks(_: Any, like: Any) -> Any:
    kind = _MarksType(_like(like).width)

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        return ir.Constant(context.get_value_type(kind), None)

    return kind(like), emit


def _bits_at(builder: Any, sets: Any, lanes: Any, part: int) -> Any:
    """For each set of this part, the one bit that its lane's value names."""
    words, parts = sets.type.element, sets.type.count
    # One lane of each word moves to the word's low end, and zeros fill the rest.
    picks = [LANES if lane % parts else lane + part for lane in range(LANES)]
    order = ir.Constant(ir.VectorType(ir.IntType(32), LANES), picks)
    value = builder.shuffle_vector(lanes, _constant(lanes.type, 0), order)
    return builder.shl(_constant(words, 1), builder.bitcast(value, words))


def _count_within(builder: Any, sets: Any, masks: list[Any], kind: _VectorType) -> Any:
    """How many bits each lane's set shares with its mask. There is a mask for each part."""
    counts = _constant(sets.type.element, 0)
    for part, mask in enumerate(masks):
        bits = builder.and_(builder.extract_value(sets, part), mask)
        count = _call(builder, "ctpop", counts.type, bits)
        counts = builder.or_(counts, builder.shl(count, _constant(counts.type, part * kind.width)))
    return builder.bitcast(counts, _llvm(kind))


@intrinsic
def mark(_: Any, marks: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        sets, lanes = args
        for part in range(sets.type.count):
            bit = _bits_at(builder, sets, lanes, part)
            joined = builder.or_(builder.extract_value(sets, part), bit)
            sets = builder.insert_value(sets, joined, part)
        return sets

    return marks(marks, vector), emit


@intrinsic
def count_marks(_: Any, marks: Any) -> Any:
    kind = _VectorType(marks.width)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        (sets,) = args
        masks = [_constant(sets.type.element, 2**31 - 1)] * sets.type.count
        return _count_within(builder, sets, masks, kind)

    return kind(marks), emit


@intrinsic
def marks_below(_: Any, marks: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        sets, lanes = args
        bits = (_bits_at(builder, sets, lanes, part) for part in range(sets.type.count))
        masks = [builder.sub(bit, _constant(bit.type, 1)) for bit in bits]
        return _count_within(builder, sets, masks, vector)

    return vector(marks, vector), emit


@intrinsic
def prefetch(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
        hint = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        address = builder.bitcast(_address(context, builder, array, *args), byte)
        builder.call(hint, [address, number(0), number(2), number(1)])

    return types.void(array, types.int64), emit


@intrinsic
def first_lane(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@intrinsic
def count_lanes(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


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


def _item(context: Any, builder: Any, kind: Any, args: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, args[0]).data, [args[1]])


@intrinsic
def atomic_load(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load_atomic(_item(context, builder, array, args), "acquire", 8)

    return types.int64(array, types.int64), emit


@intrinsic
def atomic_store(_: Any, array: Any, at: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store_atomic(args[2], _item(context, builder, array, args), "release", 8)

    return types.void(array, types.int64, types.int64), emit


def _update(operation: str) -> Any:
    @intrinsic
    def update(_: Any, array: Any, at: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
            item = _item(context, builder, array, args)
            return builder.atomic_rmw(operation, item, args[2], "acq_rel")

        return types.int64(array, types.int64, types.int64), emit

    return update


atomic_swap = _update("xchg")
atomic_min = _update("min")
