"""The best opener that is known for a game and a size, by the average number of guesses.

Finding it takes from seconds to hours, so each result is kept. Proven ones for the bundled lists
come with the package, from scripts/find_best_openers.py. Any other is kept in the user's cache.
Only the words are kept, and their figures are worked out again each time.
"""

import hashlib
import json
from typing import NamedTuple

from wordle_compiler.game.lists import DATA
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.openers.leaders import in_order
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.totals import recorded_totals
from wordle_compiler.system.cache import RESULTS

BUNDLED = DATA / "best-openers.json"


class Known(NamedTuple):
    """What a search for the best opener found."""

    words: tuple[str, ...] = ()
    """In playing order. There are none if it found no opener that wins every answer."""
    proven: bool = False
    """Whether the search ran to its end."""
    seconds: float = 0.0
    """How long it ran."""


def key_of(game: Game, query: Query) -> str:
    """A name for everything that decides which opener is the best."""
    problem, pool = Problem(game, points=query.points), fingerprint(query.choices(game))
    terms = [problem.terms(), query.size, pool, query.include, *["safe"] * query.is_safe]
    return hashlib.sha256(json.dumps(terms, sort_keys=True).encode()).hexdigest()[:32]


def look_up(game: Game, query: Query) -> Known:
    """The result of an earlier search, if there was one."""
    if totals := recorded_totals(game, query):
        winning = ((total, (word,)) for word in query.choices(game) if (total := totals[word]))
        return Known(min(winning, key=in_order, default=(0, ()))[1], proven=True)
    key = key_of(game, query)
    if bundled := json.loads(BUNDLED.read_bytes()).get(key):
        return Known(tuple(map(game.own, bundled["words"])), proven=True)
    words, proven, seconds = RESULTS.get_json(["best opener", key]) or Known()
    return Known(tuple(map(game.own, words)), proven, seconds)


def keep(game: Game, query: Query, known: Known) -> None:
    RESULTS.put_json(["best opener", key_of(game, query)], known)
