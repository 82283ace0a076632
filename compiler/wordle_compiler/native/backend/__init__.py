"""Compiles kernels with numba. It changes numba's settings, so only `__main__` may import it.

pipeline.py    from routines to one optimised object file with C entry points
layouts.py     structs and arrays as numba types
intrinsics.py  the primitives
"""
