"""Compiles kernels with numba. It changes numba's settings, so only `__main__` may import it.

pipeline.py    from routines to optimised machine code with C entry points
parts.py       which process compiles which routines
shortcuts.py   changes to numba that save time
layouts.py     structs and arrays as numba types
intrinsics.py  the primitives
"""
