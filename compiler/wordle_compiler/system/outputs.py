"""A file that the user has asked for, and the one rule for replacing what is there.

We replace only bytes that we wrote. A tree shows that by its own checksum. For any other file
the cache keeps a record, so nothing is ever guessed from what a file looks like.
"""

import hashlib
import os
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from solver_runtime import Tree, TreeFileError
from solver_runtime.terminal import write
from solver_runtime.treefile import decode
from wordle_compiler.system.cache import WRITTEN
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.files import check_writable, is_same_file, is_stream, write_atomically

FilePath = str | os.PathLike[str]

_LARGEST_OUTPUT = 1 << 30


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def tree_in(data: bytes) -> Tree | None:
    try:
        return Tree(decode(data))
    except TreeFileError:
        return None


@dataclass(frozen=True)
class Output:
    path: FilePath
    """The text "-" stands for standard output."""
    force: bool = False
    others: Sequence[FilePath | None] = ()
    """What else is read or written. Not even `force` replaces one of these."""
    has_proof: bool = False
    """Whether the new file is a proven tree, or may yet turn out to be one."""
    known: Collection[str] = ()
    """The digests of further files that we wrote, perhaps on another machine."""

    @property
    def is_standard_output(self) -> bool:
        return self.path == "-" or is_same_file(self.path, 1)

    def check(self, new: bytes | None = None) -> None:
        """Refuse now what `write` would refuse. A command calls this before its work starts."""
        self.check_others()
        if not self.is_standard_output:
            check_writable(Path(self.path))
        old = self.old_bytes()
        if old in (b"", new):
            return
        if tree := tree_in(old):
            if tree.proven and not self.has_proof:
                raise self.refusal("it holds a proven tree, and the new file has no proof")
        elif (digest := digest_of(old)) not in self.known and WRITTEN.get(digest) is None:
            raise self.refusal("there is no record that wordle-tree wrote exactly what it holds")

    def check_others(self) -> None:
        if any(other and _may_be_same(other, self.path) for other in self.others):
            raise InputError(f"cannot write {self.path}: it is also an input, or another output")

    def write(self, data: bytes, is_all_ours: bool = True) -> None:
        """The check is made again, since a file may have appeared while the command worked."""
        self.check(data)
        if self.is_standard_output:
            if b"\0" in data and sys.stdout.isatty():
                raise InputError("a terminal cannot show this file: name a file, or use a pipe")
            write(sys.stdout, data)
            return
        write_atomically(Path(self.path), data)
        if is_all_ours:
            WRITTEN.put(digest_of(data), b"")

    def old_bytes(self) -> bytes:
        """What would be lost. That is nothing in a stream, and counts as nothing with `force`."""
        if self.force or self.path == "-" or is_stream(Path(self.path)):
            return b""
        try:
            with open(self.path, "rb") as file:
                return file.read(_LARGEST_OUTPUT)
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise self.refusal(f"it cannot be read ({error.strerror})") from None

    def refusal(self, cause: str) -> InputError:
        return InputError(
            f"will not replace {self.path}: {cause}; name another file, or add `force=True`"
        )


def _may_be_same(one: FilePath, other: FilePath) -> bool:
    """Some file systems ignore case, and only files that exist can be asked."""
    if "-" in (one, other):
        return one == other
    if os.path.exists(one) or os.path.exists(other):
        return is_same_file(one, other)
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
