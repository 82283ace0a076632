"""From a tree to the independent checker's verdict."""

from pathlib import Path
from tempfile import TemporaryDirectory

import wordle_checker
from wordle_compiler import Effort, certify


def checked_certificate(build):
    """The tree's certificate, and the checker's statement. It raises if either step refuses."""
    evidence = certify(build.tree, effort=Effort(1, memory=1 << 16)).data
    with TemporaryDirectory() as folder:
        files = Path(folder, "tree"), Path(folder, "certificate")
        files[0].write_bytes(build.data)
        files[1].write_bytes(evidence)
        return evidence, wordle_checker.check(*files)
