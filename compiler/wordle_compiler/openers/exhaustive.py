"""Running all the units of a search by groups, expected, entropy or average."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from wordle_compiler.effort import Effort, share_of
from wordle_compiler.game.problem import Problem
from wordle_compiler.openers.climbing import climb
from wordle_compiler.openers.leaders import Leaders, Standing
from wordle_compiler.openers.ledger import Ledger, describe_search
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.units import Searcher, Unit, units
from wordle_compiler.search.cluster import connect, run_on_cluster
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import StoppedError


def search_exhaustively(engine: Engine, query: Query, deadline: float = math.inf) -> Leaders:
    """The best openers; at the deadline or on an interrupt, the best so far."""
    effort, leaders = engine.effort, Leaders(query.top, NO_BUDGET)
    ledger = Ledger(effort.checkpoint, describe_search(engine.problem, query), leaders)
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
                job = (_searcher_on_worker, engine.problem, query)
                results = run_on_cluster(
                    client, effort, job, undone(), deadline, lambda: (leaders.budget,)
                )
                for unit, standings in results:
                    for cost, words in standings:
                        leaders.offer(cost, words)
                    finish(unit)
            leaders.proven = True
        ledger.file.save()
    return leaders


def _searcher_on_worker(
    effort: Effort, problem: Problem, query: Query
) -> tuple[Engine, Callable[..., Any]]:
    engine = Engine(problem, effort, LONG_SEARCH_TABLE)
    searcher = Searcher(engine, query)

    def search(s: Workspace, unit: Unit, budget: int) -> list[Standing]:
        leaders = Leaders(query.top, budget)
        searcher.run(s, unit, leaders)
        return leaders.standings()

    return engine, search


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
