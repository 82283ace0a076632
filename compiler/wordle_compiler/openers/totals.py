"""The recorded total of every first word on `nyt`, from scripts/build_totals.py.

Each line of a table has a word, and its total with the best play or `loses`. The best come first.
"""

from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

from wordle_compiler.game.lists import BUNDLED_LISTS, DATA, bundled_words
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.leaders import Opener
from wordle_compiler.openers.metrics import Scores
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.results import ScoredOpener

TOTALS = {mode: DATA / f"nyt-totals-{mode}.txt" for mode in ("normal", "hard")}
LOSES = "loses"

Totals = dict[str, int | None]
"""None is for a word after which every play loses an answer."""


def read_totals(path: Path) -> Totals:
    lines = map(str.split, path.read_text("ascii").splitlines())
    return {word: None if total == LOSES else int(total) for word, total in lines}


def recorded_totals(game: Game, query: Query) -> Totals:
    """There are none unless the query is for a first word, in exactly the game of a table."""
    answers, guesses = map(bundled_words, BUNDLED_LISTS["nyt"])
    is_plain = query.size == query.free == 1 and not (query.is_safe or query.points)
    is_recorded = is_plain and game.mode in TOTALS and game == Game(answers, guesses, game.mode)
    return read_totals(TOTALS[game.mode]) if is_recorded else {}


def recall(game: Game, query: Query, openers: Iterable[Opener]) -> dict[Opener, ScoredOpener]:
    """Those whose total is recorded, each with its rank if that follows by the query's metric."""
    totals, recalled = recorded_totals(game, query), dict[Opener, ScoredOpener]()
    rivals = sorted(filter(None, map(totals.get, query.choices(game))))
    for words in (each for each in openers if len(each) == 1 and each[0] in totals):
        total = totals[words[0]]
        scores: Scores = {"average": total} | ({"lost": 0, "total": total} if total else {})
        place = 1 + (bisect_left(rivals, total) if total else len(rivals))
        is_placed = query.metric == "average" or (query.metric == "lost" and total)
        recalled[words] = ScoredOpener(words, scores, (place, place) if is_placed else None, True)
    return recalled
