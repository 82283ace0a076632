"""Compile one part of the object files that the arguments name, and write it to standard output.

Standard input is a pipe that the parent holds open, and never writes to.
"""

import gc
import os
import signal
import sys
import threading

import msgpack


def end_with_parent(pipe: int) -> None:
    os.read(pipe, 1)  # It returns when the parent has gone, however that came about.
    os._exit(1)


threading.Thread(target=end_with_parent, args=[os.dup(0)], daemon=True).start()
os.close(0)  # On Windows, loading a library hangs while a thread reads standard input itself.
signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C stops.
gc.disable()
for setting in [name for name in os.environ if name.startswith("NUMBA_")]:
    del os.environ[setting]  # They would change the machine code, but not its name in the cache.

from wordle_compiler.native.backend.pipeline import compile_part  # noqa: E402
from wordle_compiler.native.objects import START_OF_CODE, ObjectFile  # noqa: E402

objects = []
for module, cell, name in zip(*[iter(sys.argv[2:])] * 3, strict=True):
    file = ObjectFile(module, cell)
    if file.name() != name:
        sys.exit(f"{module} has changed since the program started: start it again")
    objects.append(compile_part(file, int(sys.argv[1])))
with open(1, "wb") as output:
    output.write(START_OF_CODE + msgpack.packb(objects))
os._exit(0)  # Freeing numba's objects one by one would take half a second.
