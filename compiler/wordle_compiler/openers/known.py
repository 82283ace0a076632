"""The best opener that is known for a game and a size, by the average number of guesses.

Finding it takes from seconds to hours, so each result is kept. Those for the bundled lists come
with the package, from scripts/find_best_openers.py. Any other is kept in the user's cache. Only
the words are kept, and their figures are worked out again each time.
"""

import hashlib
import json
import time
from functools import partial
from typing import NamedTuple

from wordle_compiler.game.lists import DATA
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.ranking import search_leaders
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.scorer import Scorer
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
    terms = [Problem(game).terms(), query.size, fingerprint(query.choices(game)), query.include]
    terms += ["safe"] * query.is_safe
    return hashlib.sha256(json.dumps(terms, sort_keys=True).encode()).hexdigest()[:32]


def look_up(game: Game, query: Query) -> Known:
    """The result of an earlier search, if there was one."""
    key, records = key_of(game, query), json.loads(BUNDLED.read_bytes())
    record = records.get(key)
    if not (record and record["proven"]):
        record = RESULTS.get_json(["best opener", key]) or record
    if record is None:
        return Known()
    return Known(tuple(map(game.own, record["words"])), record["proven"], record["seconds"])


def search_best(scorer: Scorer, query: Query, before: Known) -> Known:
    """Search until time is up. The earlier opener stays unless the search matches or beats it."""
    metric, started = metrics_of(scorer)["average"](scorer), time.monotonic()
    cost_before = partial(metric.cost, list(before.words))
    earlier = scorer.engine.threads.call(cost_before) if before.words else None
    leaders, words = search_leaders(metric, query), before.words
    if leaders.best and (earlier is None or leaders.best[0] <= earlier):
        words = tuple(scorer.playing_order(leaders.best[1]))
    return Known(words, leaders.proven, round(max(before.seconds, time.monotonic() - started), 1))


def keep(game: Game, query: Query, known: Known) -> None:
    RESULTS.put_json(["best opener", key_of(game, query)], known._asdict())
