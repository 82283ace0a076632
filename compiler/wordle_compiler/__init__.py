"""The wordle-tree compiler: builds trees, searches for openers and verifies.

__init__.pyi lists the public names, as docs/reference/api.md does. Each is imported when it is
first used, since most need numpy. docs/architecture.md describes the packages.
"""

from solver_runtime import (
    Node as Node,
    Tree as Tree,
    __version__ as __version__,
    load as load,
    score as score,
)


def __getattr__(name: str) -> object:
    from lazy_loader import attach_stub  # An install of the runtime alone lacks it.

    find, _, names = attach_stub(__name__, __file__)
    public = ["Node", "Tree", "load", "score", *names]
    return globals().setdefault(name, public if name == "__all__" else find(name))


def __dir__() -> object:
    """Let a notebook complete the names that have not been imported yet."""
    return __getattr__("__all__")
