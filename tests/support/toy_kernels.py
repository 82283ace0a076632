"""Small kernels for the tests of the toolkit."""

from wordle_compiler.native.arrays import Cells, IndexGrid, Ints
from wordle_compiler.native.kernels import kernel
from wordle_compiler.native.vectors import (
    at_least,
    convert,
    count_lanes,
    count_marks,
    first_lane,
    keep,
    largest,
    load,
    mark,
    marks_below,
    minimum,
    no_marks,
    prefetch,
    splat,
    store,
)


@kernel
def every_operation(a: Cells, b: Cells, lanes: int, out: IndexGrid) -> int:
    x, y = load(a, 0), load(b, 1)
    prefetch(a, 10**6)
    small = splat(a, 31)
    marks = mark(mark(no_marks(a), minimum(x, small)), minimum(y, small))
    results = (x + y, x - y, x * y, x ^ y, x | y, x & y, minimum(x, y), keep(x, lanes))
    for at in range(len(results)):
        store(out, 64 * at, results[at])
    store(out, 64 * 8, count_marks(marks))
    store(out, 64 * 9, convert(out, x) + convert(out, y))
    out[10, 0], out[10, 1], out[10, 2] = largest(x), first_lane(lanes), count_lanes(lanes)
    store(out, 64 * 11, marks_below(marks, minimum(x ^ y, small)))
    return at_least(x, 20)


@kernel
def item(items: Ints, at: int) -> int:
    return items[at]
