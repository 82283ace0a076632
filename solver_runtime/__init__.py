"""Walks a compiled Wordle tree. Needs only the standard library and msgpack.

node = load("lyric-upset-nomad").root
node.guess                   # "lyric"
node.after("YBBBB").guess    # "upset"
"""

from solver_runtime.colours import score
from solver_runtime.errors import ColoursError, NoBranchError, TreeFileError, WordError
from solver_runtime.loading import bundled_trees, load
from solver_runtime.tree import Node, Tree

__all__ = [
    "ColoursError",
    "NoBranchError",
    "Node",
    "Tree",
    "TreeFileError",
    "WordError",
    "bundled_trees",
    "load",
    "score",
]
