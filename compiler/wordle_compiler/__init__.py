"""The wordle-tree compiler: builds trees, searches for openers and verifies.

The names in `__all__` are the public interface; docs/python.md describes them, and
docs/architecture.md the packages.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from solver_runtime import Node, Tree
from wordle_compiler.effort import Effort
from wordle_compiler.errors import (
    CompileError,
    FalseClaimError,
    FaultyTreeError,
    InputError,
    NoWordFitsError,
)
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.history import Day
from wordle_compiler.reading.text import Reading

if TYPE_CHECKING:
    from wordle_compiler.analysis.advice import Advice, Rating, advise
    from wordle_compiler.analysis.audit import Audit, Slip, audit_tree
    from wordle_compiler.analysis.backtest import Backtest, backtest, backtest_rebuilding
    from wordle_compiler.analysis.boards import BoardsAdvice, BoardsRating, advise_boards
    from wordle_compiler.analysis.certifying import certify
    from wordle_compiler.analysis.crib import make_crib
    from wordle_compiler.analysis.day import game_of_day, record_game
    from wordle_compiler.analysis.difficulty import Difficulty, difficulty
    from wordle_compiler.analysis.hints import Hint, hint
    from wordle_compiler.analysis.review import Review, Turn, review
    from wordle_compiler.analysis.stats import Habit, OpenerRecord, Stats, stats
    from wordle_compiler.analysis.verifying import verify_tree
    from wordle_compiler.formats.certificate import Certificate
    from wordle_compiler.formats.crib import Crib, CribEntry
    from wordle_compiler.formats.exporting import export_app, export_tree
    from wordle_compiler.formats.importing import import_tree
    from wordle_compiler.formats.saving import TreeFile
    from wordle_compiler.game.problem import Override
    from wordle_compiler.openers.comparing import ComparedOpener, Comparison, compare_openers
    from wordle_compiler.openers.finding import score_opener, search_openers
    from wordle_compiler.openers.results import Ranking, ScoredOpener
    from wordle_compiler.planning.building import Build, BuildInterrupted, build_tree
    from wordle_compiler.planning.endgames import Endgame
    from wordle_compiler.verify import Report, Tally

__all__ = [
    "Advice",
    "Audit",
    "Backtest",
    "BoardsAdvice",
    "BoardsRating",
    "Build",
    "BuildInterrupted",
    "Certificate",
    "ComparedOpener",
    "Comparison",
    "CompileError",
    "Crib",
    "CribEntry",
    "Day",
    "Difficulty",
    "Effort",
    "Endgame",
    "FalseClaimError",
    "FaultyTreeError",
    "Game",
    "Habit",
    "Hint",
    "InputError",
    "NoWordFitsError",
    "Node",
    "OpenerRecord",
    "Override",
    "Ranking",
    "Rating",
    "Reading",
    "Report",
    "Review",
    "ScoredOpener",
    "Slip",
    "Stats",
    "Tally",
    "Tree",
    "TreeFile",
    "Turn",
    "advise",
    "advise_boards",
    "audit_tree",
    "backtest",
    "backtest_rebuilding",
    "build_tree",
    "certify",
    "compare_openers",
    "difficulty",
    "export_app",
    "export_tree",
    "game_of",
    "game_of_day",
    "hint",
    "import_tree",
    "load_game",
    "make_crib",
    "record_game",
    "review",
    "score_opener",
    "search_openers",
    "stats",
    "verify_tree",
]

_ON_DEMAND = {
    ".analysis.advice": ("Advice", "Rating", "advise"),
    ".analysis.audit": ("Audit", "Slip", "audit_tree"),
    ".analysis.backtest": ("Backtest", "backtest", "backtest_rebuilding"),
    ".analysis.boards": ("BoardsAdvice", "BoardsRating", "advise_boards"),
    ".analysis.certifying": ("certify",),
    ".analysis.crib": ("make_crib",),
    ".analysis.day": ("game_of_day", "record_game"),
    ".analysis.difficulty": ("Difficulty", "difficulty"),
    ".analysis.hints": ("Hint", "hint"),
    ".analysis.review": ("Review", "Turn", "review"),
    ".analysis.stats": ("Habit", "OpenerRecord", "Stats", "stats"),
    ".analysis.verifying": ("verify_tree",),
    ".formats.certificate": ("Certificate",),
    ".formats.crib": ("Crib", "CribEntry"),
    ".formats.exporting": ("export_app", "export_tree"),
    ".formats.importing": ("import_tree",),
    ".formats.saving": ("TreeFile",),
    ".game.problem": ("Override",),
    ".openers.comparing": ("ComparedOpener", "Comparison", "compare_openers"),
    ".openers.finding": ("score_opener", "search_openers"),
    ".openers.results": ("Ranking", "ScoredOpener"),
    ".planning.building": ("Build", "BuildInterrupted", "build_tree"),
    ".planning.endgames": ("Endgame",),
    ".verify": ("Report", "Tally"),
}
"""The modules that are imported when one of their names is first used, since most need numpy."""

if not TYPE_CHECKING:  # A type checker that saw `__getattr__` would accept any name.

    def __getattr__(name: str) -> object:
        for module, names in _ON_DEMAND.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    """Let a notebook complete the names that have not been imported yet."""
    return sorted({*globals(), *__all__})
