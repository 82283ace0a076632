"""Running all the units of a search by groups, expected, entropy or average."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from wordle_compiler.effort import share_of
from wordle_compiler.openers.checkpoint import Ledger, describe_search
from wordle_compiler.openers.climbing import climb
from wordle_compiler.openers.cluster import connect, run_on_cluster
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.units import Searcher, Unit, units
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import StoppedError


def search_exhaustively(engine: Engine, query: Query, deadline: float = math.inf) -> Leaders:
    """The best openers; at the deadline or on an interrupt, the best so far."""
    effort, leaders = engine.effort, Leaders(query.top, NO_BUDGET)
    path = None if effort.checkpoint is None else Path(effort.checkpoint)
    ledger = Ledger(path, describe_search(engine.problem, query), leaders)
    searcher = Searcher(engine, query)
    progress = _Progress(searcher, leaders)

    def undone() -> Iterator[Unit]:
        for unit in units(len(searcher.pool), query.free):
            if ledger.is_done(unit.number):
                progress.skipped += unit.openers
            else:
                yield unit

    def finish(unit: Unit) -> None:
        ledger.mark_done(unit.number)
        progress.searched += unit.openers

    def run_here(s: Workspace, unit: Unit) -> None:
        searcher.run(s, unit, leaders)
        finish(unit)

    with connect(effort.scheduler) as client, effort.progress.showing(progress.describe):
        with suppress(StoppedError, KeyboardInterrupt):
            if query.free == 3 and not ledger.started:
                with suppress(StoppedError):
                    climb(engine, searcher, leaders, share_of(deadline, 0.8))
            progress.started = time.monotonic()
            if client is None:
                engine.run(run_here, undone(), deadline)
            else:
                for unit in run_on_cluster(client, engine, query, undone(), leaders, deadline):
                    finish(unit)
            leaders.proven = True
        ledger.save()
    return leaders


class _Progress:
    def __init__(self, searcher: Searcher, leaders: Leaders) -> None:
        self.searcher, self.leaders = searcher, leaders
        self.total = math.comb(len(searcher.pool), searcher.query.free)
        self.searched = self.skipped = 0
        self.started = time.monotonic()

    def describe(self) -> str:
        done = self.searched + self.skipped
        text = f"{100 * done / self.total:.2f}% of {self.total:,} openers"
        if self.searched:
            left = (time.monotonic() - self.started) * (self.total - done) / self.searched
            text += f", about {timedelta(seconds=round(min(left, 1e12)))} left"
        for cost, words in self.leaders.standings()[:1]:
            scorer, metric = self.searcher.scorer, self.searcher.query.metric
            text += f", best {','.join(scorer.playing_order(words))} {scorer.score(metric, cost):g}"
        return text
