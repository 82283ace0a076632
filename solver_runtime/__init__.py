"""Walks a compiled Wordle tree. Needs only the standard library and msgpack.

node = load("lyric-upset-nomad").root
node.guess                   # "lyric"
node.after("YBBBB").guess    # "upset"
"""

from .colours import score
from .errors import ColoursError, NoBranchError, TreeFileError, WordError, WordleTreeError
from .session import Session
from .thumb import rule_of_thumb
from .tree import Node, Tree, bundled_trees, load

__version__ = "1.0.0"  # A copy of this folder has no metadata to ask.
__all__ = [
    "ColoursError",
    "NoBranchError",
    "Node",
    "Session",
    "Tree",
    "TreeFileError",
    "WordError",
    "WordleTreeError",
    "bundled_trees",
    "load",
    "rule_of_thumb",
    "score",
]
