"""The toolkit that turns plain functions into machine code. Nothing here knows about Wordle.

Read in this order:

    arrays.py    `Field`, which declares an array, and the array types that kernels take
    structs.py   `Struct`: named fields that a kernel gets as one pointer
    kernels.py   `@kernel`, `@step` and `@inline`; `prepare`, which compiles ahead of use
    vectors.py   64 lanes at a time
    atomics.py   items that threads share
    objects.py   `ObjectFile`: the kernels of one module as one object file, named by its sources
    backend/     the only code that imports numba; it runs in processes of its own
"""
