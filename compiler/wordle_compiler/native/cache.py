"""Object files on disk. A file that is not exactly what its name says counts as missing."""

import hashlib
import logging
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from solver_runtime.storage import replace_file
from wordle_compiler.files import cache_folder

_CHECKSUM_BYTES = 32


def kept_object(name: str) -> bytes | None:
    """The machine code that was kept under this name, if it is whole."""
    with suppress(OSError):
        data = _path(name).read_bytes()
        checksum, machine_code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum == _checksum(name, machine_code):
            return machine_code
    return None


def keep_object(name: str, machine_code: bytes) -> None:
    """Save the machine code. A failure costs the next run a compilation and nothing else."""
    path = _path(name)
    try:
        os.makedirs(path.parent, exist_ok=True)
        replace_file(path, _checksum(name, machine_code) + machine_code)
    except OSError:
        _say_unkept(path.parent)


def _path(name: str) -> Path:
    return cache_folder() / "kernels" / name


def _checksum(name: str, machine_code: bytes) -> bytes:
    """It takes in the name, so that a file under another one's name fails too."""
    return hashlib.sha256(name.encode() + machine_code).digest()


@cache
def _say_unkept(folder: Path) -> None:
    logging.getLogger("wordle_compiler").info(
        f"{folder} cannot keep the compiled search, so each run compiles it. Set WORDLE_TREE_CACHE."
    )
