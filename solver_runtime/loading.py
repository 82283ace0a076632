"""Finding a tree by path or by name, and reading it."""

from __future__ import annotations

import os

import wordle_trees

from solver_runtime.errors import TreeFileError
from solver_runtime.tree import Tree
from solver_runtime.treefile import MAX_BYTES, decode

SUFFIX = ".msgpack"
_BUNDLED: str = wordle_trees.__path__[0]


def bundled_trees() -> list[str]:
    """The names of the trees that come with the package."""
    files = os.listdir(_BUNDLED)
    return sorted(name.removesuffix(SUFFIX) for name in files if name.endswith(SUFFIX))


def daily_tree(mode: str) -> str:
    """The bundled tree for the daily game. In ultra mode only its first word applies."""
    return "daily" if mode == "normal" else "daily-hard"


def path_of(name: str) -> str:
    """The file that the name of a tree stands for."""
    is_bundled = not os.path.isfile(name) and name in bundled_trees()
    return os.path.join(_BUNDLED, name + SUFFIX) if is_bundled else name


def load(tree: str | os.PathLike[str]) -> Tree:
    """Read a tree from a path, or the bundled tree of that name. Raises `TreeFileError`."""
    if not isinstance(tree, str | os.PathLike):
        raise TreeFileError(f"expected the path or name of a tree, not {tree!r:.40}")
    name = os.fspath(tree)
    shown = name if name.isprintable() else repr(name)
    try:
        with open(path_of(name), "rb") as file:
            return Tree(decode(file.read(MAX_BYTES + 1)))
    except FileNotFoundError:
        raise TreeFileError(
            f"{shown}: no such file; the bundled trees are {', '.join(bundled_trees())}"
        ) from None
    except OSError as error:
        raise TreeFileError(f"{shown}: {error.strerror}") from None
    except TreeFileError as error:
        raise TreeFileError(f"{shown}: {error}") from None
