"""From a tree to the independent checker's verdict."""

import io
from unittest.mock import patch

import wordle_checker
from wordle_compiler import Effort, certify


def check_bytes(tree, evidence):
    """The checker's statement about two files that have these bytes. It spares the disk."""
    files = {"tree": tree, "certificate": evidence}
    with patch("wordle_checker.open", lambda name, _: io.BytesIO(files[name]), create=True):
        return wordle_checker.check(*files)


def checked_certificate(build):
    """The tree's certificate, and the checker's statement. It raises if either step refuses."""
    evidence = certify(build.tree, effort=Effort(1, memory=1 << 16)).data
    return evidence, check_bytes(build.data, evidence)
