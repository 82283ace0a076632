"""Running all the units of a search by any metric but coverage."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from datetime import timedelta

from wordle_compiler.game.rules import Game
from wordle_compiler.openers.batches import Batch, batches
from wordle_compiler.openers.leaders import Betters, Leaders
from wordle_compiler.openers.ledger import Ledger
from wordle_compiler.openers.local_search import climb
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.openers.units import Unit, units
from wordle_compiler.search.cluster import connect
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort

_UNITS_BETWEEN_CHECKS = 16
_OPENERS_FOR_AN_ESTIMATE = 50
_SECONDS_UNTIL_STALLED = 15
_TRAPS_WITH_A_UNIT = 200
"""A worker is sent so many of the newest traps. Any that it misses, it can learn for itself."""


def search_exhaustively(engine: Engine, query: Query, betters: Betters | None = None) -> Leaders:
    """The best openers, or the count of `betters`. A stop ends it with what it has by then."""
    effort = engine.effort
    leaders = betters or query.new_leaders()
    searcher = Searcher(engine, query)
    ledger = Ledger(effort.checkpoint, searcher, leaders)
    progress = _Progress(searcher, leaders)

    def undone() -> Iterator[Unit | Batch]:
        for count, unit in enumerate(_units_left(searcher, ledger, progress)):
            if count % _UNITS_BETWEEN_CHECKS == 0 and searcher.is_over(leaders):
                return
            yield unit

    def finish(unit: Unit | Batch, parts: Iterable[tuple[int, int]]) -> None:
        for number, openers in parts:
            ledger.mark_done(number)
            progress.count(openers, isinstance(unit, Batch) and unit.is_promising)

    def news() -> tuple[int, list[str]]:
        return leaders.budget, searcher.traps(-_TRAPS_WITH_A_UNIT)

    with ExitStack() as stack, effort.progress.showing(progress.describe):
        stack.callback(ledger.save)
        cluster = stack.enter_context(connect(effort))
        with suppress(StoppedError):
            if query.free > 1 and not (ledger.started or betters):
                with effort.part(shares.CLIMBING), suppress(StoppedError):
                    climb(searcher, leaders)
            progress.start_timing()
            if cluster is None:
                engine.threads.run(lambda u: finish(u, searcher.run(u, leaders)), undone())
            else:
                job = (_searcher_on_worker, engine.game, query, searcher.traps())
                results = cluster.run(job, undone(), news, progress.start_timing)
                for unit, (parts, standings, traps) in results:
                    searcher.add_traps(traps)
                    for cost, words in standings:
                        leaders.offer(cost, words)
                    finish(unit, parts)
            leaders.proven = True
    leaders.searched += progress.skipped
    return leaders


def _units_left(
    searcher: Searcher, ledger: Ledger, progress: "_Progress"
) -> Iterator[Unit | Batch]:
    query, columns = searcher.query, range(len(searcher.pool))
    if query.is_by_batches:
        left = [column for column in columns if not ledger.is_done(column)]
        progress.skipped = len(columns) - len(left)
        yield from batches(searcher.scorer.engine, searcher.pool, left, query.top)
        return
    for unit in units(len(columns), query.free):
        if ledger.is_done(unit.number):
            progress.skipped += unit.openers
        else:
            yield unit


def _searcher_on_worker(
    effort: Effort, game: Game, query: Query, traps: list[str]
) -> Callable[..., object]:
    searcher = Searcher(Engine(game, effort, LONG_SEARCH_TABLE, points=query.points), query)
    searcher.add_traps(traps)

    def search(unit: Unit | Batch, budget: int, traps: list[str]) -> tuple[object, ...]:
        searcher.add_traps(traps)
        leaders, learned = Leaders(query.top, budget), searcher.metric.learned
        known = len(learned.traps) if learned else 0
        return list(searcher.run(unit, leaders)), leaders.standings(), searcher.traps(known)

    return search


class _Progress:
    """The estimate starts afresh after the promising words, whose times are not typical."""

    def __init__(self, searcher: Searcher, leaders: Leaders) -> None:
        self._searcher, self._leaders, self._lock = searcher, leaders, threading.Lock()
        self._total = math.comb(len(searcher.pool), searcher.query.free)
        self.skipped, self._is_promising = 0, False
        self.start_timing()

    def start_timing(self) -> None:
        self._started = self._last_moved = time.monotonic()
        self._timed = 0

    def count(self, openers: int, is_promising: bool) -> None:
        with self._lock:
            self._leaders.searched += openers
            self._timed += openers
            self._last_moved = time.monotonic()
            if is_promising != self._is_promising:
                self._is_promising = is_promising
                self.start_timing()

    def describe(self) -> str:
        searcher, done, timed = self._searcher, self._leaders.searched + self.skipped, self._timed
        text = f"{100 * done / self._total:.2f}% of {self._total:,} openers"
        is_moving = time.monotonic() - self._last_moved < _SECONDS_UNTIL_STALLED
        if is_moving and timed >= _OPENERS_FOR_AN_ESTIMATE:
            left = (time.monotonic() - self._started) * (self._total - done) / timed
            text += f", about {timedelta(seconds=round(min(left, 1e12)))} left"
        if self._leaders.best:
            cost, words = self._leaders.best
            line = ",".join(searcher.scorer.playing_order(words))
            points = searcher.metric.scores(cost).get("points")
            score = f"{searcher.metric.score(cost):g}" if points is None else f"{points} points"
            text += f", best {line} {score}"
        return text
