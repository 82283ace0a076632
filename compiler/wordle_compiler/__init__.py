"""The wordle-tree compiler: builds trees, searches for openers and verifies.

The names in `__all__` are the public interface; docs/python.md describes them, and
docs/architecture.md the packages.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordle_compiler.effort import Effort
from wordle_compiler.errors import FalseClaimError, InputError, NoWordFitsError
from wordle_compiler.game.rules import game_of
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.text import Reading

if TYPE_CHECKING:
    from wordle_compiler.analysis.advice import advise
    from wordle_compiler.analysis.audit import audit_tree
    from wordle_compiler.analysis.backtest import backtest, backtest_rebuilding
    from wordle_compiler.analysis.boards import advise_boards
    from wordle_compiler.analysis.certifying import certify
    from wordle_compiler.analysis.crib import make_crib
    from wordle_compiler.analysis.review import review
    from wordle_compiler.analysis.verifying import verify_tree
    from wordle_compiler.formats.exporting import export_tree
    from wordle_compiler.formats.importing import import_tree
    from wordle_compiler.openers.finding import score_opener, search_openers
    from wordle_compiler.planning.building import build_tree

__all__ = [
    "Effort",
    "FalseClaimError",
    "InputError",
    "NoWordFitsError",
    "Reading",
    "advise",
    "advise_boards",
    "audit_tree",
    "backtest",
    "backtest_rebuilding",
    "build_tree",
    "certify",
    "export_tree",
    "game_of",
    "import_tree",
    "load_game",
    "make_crib",
    "review",
    "score_opener",
    "search_openers",
    "verify_tree",
]

_ON_DEMAND = {
    "advise": ".analysis.advice",
    "advise_boards": ".analysis.boards",
    "audit_tree": ".analysis.audit",
    "backtest": ".analysis.backtest",
    "backtest_rebuilding": ".analysis.backtest",
    "build_tree": ".planning.building",
    "certify": ".analysis.certifying",
    "export_tree": ".formats.exporting",
    "import_tree": ".formats.importing",
    "make_crib": ".analysis.crib",
    "review": ".analysis.review",
    "score_opener": ".openers.finding",
    "search_openers": ".openers.finding",
    "verify_tree": ".analysis.verifying",
}


def __getattr__(name: str) -> Any:
    """Import numpy and the search only when they are asked for."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name], __name__), name)
