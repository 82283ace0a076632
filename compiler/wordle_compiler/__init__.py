"""The wordle-tree compiler: builds trees, searches for openers and verifies.

The names in `__all__` are the public interface; docs/python.md describes them, and
docs/architecture.md the packages.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.text import Reading

if TYPE_CHECKING:
    from wordle_compiler.openers.finding import search_openers
    from wordle_compiler.planning.building import build_tree
    from wordle_compiler.verify import verify as verify_tree

__all__ = [
    "Effort",
    "InputError",
    "Reading",
    "build_tree",
    "load_game",
    "search_openers",
    "verify_tree",
]

_ON_DEMAND = {
    "build_tree": (".planning.building", "build_tree"),
    "search_openers": (".openers.finding", "search_openers"),
    "verify_tree": (".verify", "verify"),
}


def __getattr__(name: str) -> Any:
    """Import numpy and the search only when they are asked for."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, function = _ON_DEMAND[name]
    return getattr(import_module(module, __name__), function)
