"""The certificate file. docs/certificates.md specifies it, and wordle_checker.py reads it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from wordle_compiler.errors import InputError
from wordle_compiler.files import write_atomically

FORMAT, VERSION = "wordle-tree certificate", 1
MAX_CLAIMS = 8_000_000
LEFT_OUT = "the worst case among equal trees, and how other allowed words fare"


@dataclass(frozen=True)
class Certificate:
    data: bytes
    claims: int
    statement: str
    """What it shows, in words. It leaves out `LEFT_OUT`."""

    def save(self, path: str | Path) -> None:
        write_atomically(Path(path), self.data)


def encode(terms: dict[str, Any], claims: Sequence[tuple[int, int, int, int, int]]) -> bytes:
    """The bytes of a certificate.

    Each claim is five numbers: how many claims earlier its parent stands, the guess and the
    colours that lead from the parent to it, the weight lost, and the total.
    """
    columns = np.array(claims, np.int64).T
    if columns.max() >= 1 << 32:
        raise InputError("a total is too large for a certificate: use smaller weights")
    packed = zlib.compress(columns.astype("<u4").tobytes(), 6)
    whole = {"format": FORMAT, "version": VERSION, "problem": terms, "claims": packed}
    return bytes(msgpack.packb(whole))
