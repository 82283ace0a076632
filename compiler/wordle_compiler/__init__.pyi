import solver_runtime

from .building.build import (
    BuildInterrupted as BuildInterrupted,
    build_tree as build_tree,
)
from .building.builder import Build as Build
from .formats.overrides_writer import save_overrides as save_overrides
from .game.past_days import Day as Day
from .game.problem import Override as Override, Trap as Trap
from .game.rules import Game as Game, game_of as game_of
from .openers.comparison import (
    ComparedOpener as ComparedOpener,
    Comparison as Comparison,
    compare_openers as compare_openers,
)
from .openers.ranking import score_opener as score_opener, search_openers as search_openers
from .openers.results import Ranking as Ranking, ScoredOpener as ScoredOpener
from .planning.endgames import Endgame as Endgame
from .planning.prices import Price as Price
from .player.advice import Advice as Advice, advise as advise
from .player.backtest import (
    Backtest as Backtest,
    backtest as backtest,
    backtest_rebuilding as backtest_rebuilding,
)
from .player.boards import (
    BoardsAdvice as BoardsAdvice,
    BoardsRating as BoardsRating,
    advise_boards as advise_boards,
)
from .player.crib import Crib as Crib, CribEntry as CribEntry
from .player.diary import (
    Diary as Diary,
    game_of_day as game_of_day,
    open_diary as open_diary,
    record_game as record_game,
)
from .player.difficulty import Difficulty as Difficulty, difficulty as difficulty
from .player.hints import Hint as Hint, hint as hint
from .player.rating import Rating as Rating
from .player.review import Review as Review, Turn as Turn
from .player.reviewer import review as review
from .player.risks import make_crib as make_crib
from .player.stats import (
    Habit as Habit,
    OpenerRecord as OpenerRecord,
    Stats as Stats,
    stats as stats,
)
from .proof.audit import Audit as Audit, Slip as Slip, audit_tree as audit_tree
from .proof.certificate import Certificate as Certificate, certify as certify
from .proof.verifier import (
    Report as Report,
    Tally as Tally,
    TreeFile as TreeFile,
    verify_tree as verify_tree,
)
from .reading.games import load_game as load_game
from .reading.text import Reading as Reading
from .reading.typed import count_boards as count_boards, parse_words as parse_words
from .system.effort import Effort as Effort
from .system.errors import (
    CompileError as CompileError,
    FalseClaimError as FalseClaimError,
    FaultyTreeError as FaultyTreeError,
    InputError as InputError,
    NoWordFitsError as NoWordFitsError,
    WordleTreeError as WordleTreeError,
)
from .workbench.diff import Fork as Fork, TreeDiff as TreeDiff, diff_trees as diff_trees
from .workbench.exchange import (
    export_app as export_app,
    export_tree as export_tree,
    import_tree as import_tree,
)
from .workbench.position import TreePosition as TreePosition, show_position as show_position

__version__: str
Node = solver_runtime.Node
Tree = solver_runtime.Tree
load = solver_runtime.load
score = solver_runtime.score
