"""Running all the units of a search by any metric but coverage."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from datetime import timedelta

from wordle_compiler.effort import Effort, share_of
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.climbing import climb
from wordle_compiler.openers.leaders import Betters, Leaders, Standing
from wordle_compiler.openers.ledger import Ledger
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.openers.units import Unit, units
from wordle_compiler.search.cluster import connect
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.threads import StoppedError

_UNITS_BETWEEN_CHECKS = 16
_CLIMBING_SHARE = 0.9


def search_exhaustively(
    engine: Engine, query: Query, deadline: float = math.inf, betters: Betters | None = None
) -> Leaders:
    """The best openers, or the count of `betters`. A stop ends it with what it has by then."""
    effort = engine.effort
    leaders = betters or query.new_leaders()
    ledger = Ledger(effort.checkpoint, engine.game, query, leaders)
    searcher = Searcher(engine, query)
    progress = _Progress(searcher, leaders)

    def undone() -> Iterator[Unit]:
        for unit in units(len(searcher.pool), query.free):
            if unit.number % _UNITS_BETWEEN_CHECKS == 0 and searcher.is_over(leaders):
                return
            if ledger.is_done(unit.number):
                progress.skipped += unit.openers
            else:
                yield unit

    def finish(unit: Unit) -> None:
        ledger.mark_done(unit.number)
        leaders.searched += unit.openers

    def run_here(unit: Unit) -> None:
        searcher.run(unit, leaders)
        finish(unit)

    with ExitStack() as stack, effort.progress.showing(progress.describe):
        stack.callback(ledger.file.save)
        cluster = stack.enter_context(connect(effort))
        with suppress(StoppedError, KeyboardInterrupt):
            if query.free > 1 and not (ledger.started or betters):
                with suppress(StoppedError):
                    climb(searcher, leaders, share_of(deadline, _CLIMBING_SHARE))
            progress.started = time.monotonic()
            if cluster is None:
                engine.threads.run(run_here, undone(), deadline)
            else:
                job = (_searcher_on_worker, engine.game, query)
                results = cluster.run(job, undone(), deadline, lambda: (leaders.budget,))
                for unit, standings in results:
                    for cost, words in standings:
                        leaders.offer(cost, words)
                    finish(unit)
            leaders.proven = True
    return leaders


def _searcher_on_worker(
    effort: Effort, game: Game, query: Query
) -> Callable[[Unit, int], list[Standing]]:
    engine = Engine(game, effort, LONG_SEARCH_TABLE)
    searcher = Searcher(engine, query)

    def search(unit: Unit, budget: int) -> list[Standing]:
        leaders = Leaders(query.top, budget)
        searcher.run(unit, leaders)
        return leaders.standings()

    return search


class _Progress:
    def __init__(self, searcher: Searcher, leaders: Leaders) -> None:
        self.searcher, self.leaders = searcher, leaders
        self.total = math.comb(len(searcher.pool), searcher.query.free)
        self.skipped = 0
        self.started = time.monotonic()

    def describe(self) -> str:
        searcher, searched = self.searcher, self.leaders.searched
        done = searched + self.skipped
        text = f"{100 * done / self.total:.2f}% of {self.total:,} openers"
        if searched:
            left = (time.monotonic() - self.started) * (self.total - done) / searched
            text += f", about {timedelta(seconds=round(min(left, 1e12)))} left"
        if self.leaders.best:
            cost, words = self.leaders.best
            line = ",".join(searcher.scorer.playing_order(words))
            text += f", best {line} {searcher.metric.score(cost):g}"
        return text
