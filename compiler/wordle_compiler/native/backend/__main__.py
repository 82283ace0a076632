"""Compile one part of the object files that the arguments name, and write it to standard output."""

import gc
import os
import sys

import msgpack

gc.disable()
for setting in [name for name in os.environ if name.startswith("NUMBA_")]:
    del os.environ[setting]  # An object file's name knows nothing of them.

from wordle_compiler.native.backend.pipeline import compile_part  # noqa: E402
from wordle_compiler.native.objects import ObjectFile  # noqa: E402

objects = []
for module, cell, name in zip(*[iter(sys.argv[2:])] * 3, strict=True):
    file = ObjectFile(module, cell)
    if file.name() != name:
        sys.exit(f"{module} has changed since the program started: start it again")
    objects.append(compile_part(file, int(sys.argv[1])))
msgpack.pack(objects, sys.stdout.buffer)
sys.stdout.flush()
os._exit(0)  # Freeing numba's objects one by one would take half a second.
