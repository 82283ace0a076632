"""A tree that has just been built or imported. It is verified before it is saved."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from solver_runtime import Tree
from solver_runtime.treefile import decode
from wordle_compiler.files import write_atomically
from wordle_compiler.verify import Report, verify


@dataclass(frozen=True)
class TreeFile:
    data: bytes

    @cached_property
    def tree(self) -> Tree:
        return Tree(decode(self.data))

    @cached_property
    def report(self) -> Report:
        """What the verifier finds."""
        return verify(self.tree)

    def save(self, path: str | Path) -> None:
        """Write the tree file, if it is sound. A failure leaves the file that was there."""
        self.report.check_sound()
        write_atomically(Path(path), self.data)
