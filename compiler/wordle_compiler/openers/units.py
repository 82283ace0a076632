"""An exhaustive search as short units of work, which can be done in any order and anywhere."""

import math
import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.kernels.partners import Sieve, sift
from wordle_compiler.openers.kernels.screening import PANEL
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import Scorer
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.screener import Screener
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import check_running

_STEP = {1: 8, 2: 4, 3: 8192}
"""Words to a unit, by the number of words to choose. Checkpoints count on these."""


class Unit(NamedTuple):
    """The openers of `head`, one column from `start` to `stop`, and a later one if one is free."""

    number: int
    head: tuple[int, ...]
    start: int
    stop: int
    openers: int


def units(pool: int, free: int) -> Iterator[Unit]:
    """Every choice of `free` columns in rising order, once. The best words come first."""
    number = 0
    for head in [(first,) for first in range(pool)] if free == 3 else [()]:
        for start in range(head[0] + 1 if head else 0, pool, _STEP[free]):
            stop = min(pool, start + _STEP[free])
            pairs = math.comb(pool - start, 2) - math.comb(pool - stop, 2)
            yield Unit(number, head, start, stop, stop - start if free == 1 else pairs)
            number += 1


class Searcher:
    """Does the units of one query. Threads may share it, each with its own workspace."""

    def __init__(self, engine: Engine, query: Query) -> None:
        self.query, self.board = query, engine.board
        self.scorer = Scorer(engine, query.frequencies)
        self.pool = np.sort(self.board.numbers(query.choices(engine.game)))
        self.words = self.board.spell(self.pool.tolist())
        self._include = self.board.numbers(query.include).tolist()
        self._cells = self._pool_matrix()
        self._local = threading.local()

    def run(self, s: Workspace, unit: Unit, leaders: Leaders) -> None:
        """Offer every opener of the unit that is within the budget."""
        if self.query.free == 1:
            self._complete(s, (), self._lanes(unit.start, unit.stop), leaders)
        elif self.query.free == 2:
            for first in range(unit.start, unit.stop):
                self._complete(s, (first,), self._lanes(first + 1), leaders)
        else:
            self._screen(s, unit, leaders)

    def partners(self, s: Workspace, chosen: Sequence[int], most_repeats: int) -> Array:
        """(repeats, column) of every last word that leaves no more repeats, best first."""
        sieve = self._sieve()
        sieve.measure = self.scorer.measures["groups"]
        sieve.most_repeats, sieve.budget = most_repeats, NO_BUDGET
        return self._sift(s, chosen, self._lanes(0))

    def judge(self, s: Workspace, columns: Sequence[int], repeats: int, leaders: Leaders) -> None:
        """Cost the opener of these columns in full, unless its repeats rule it out."""
        words = [*self.query.include, *(self.words[column] for column in columns)]
        if (
            self.query.metric == "average"
            and self.scorer.least_total(words, repeats) >= leaders.budget
        ):
            return
        line = self.scorer.playing_order(words)
        if (cost := self.scorer.cost(s, self.query.metric, line, leaders.budget)) is not None:
            leaders.offer(cost, words)

    def _screen(self, s: Workspace, unit: Unit, leaders: Leaders) -> None:
        if not hasattr(self._local, "screener"):
            self._local.screener = Screener(self._cells)
        screener, (first,) = self._local.screener, unit.head
        screener.link(first, unit.start // PANEL)
        for panel in range(unit.start // PANEL, -(-unit.stop // PANEL)):
            most_repeats = self._most_repeats([self.words[first]], leaders.budget)
            for second, suspects in screener.suspects(s, panel, most_repeats):
                if unit.start <= second < unit.stop:
                    later = self._lanes(second + 1)
                    self._complete(s, (first, second), later & suspects[: len(later)], leaders)

    def _complete(self, s: Workspace, chosen: Sequence[int], last: Array, leaders: Leaders) -> None:
        sieve, metric, budget = self._sieve(), self.query.metric, leaders.budget
        prefix = [*self.query.include, *(self.words[column] for column in chosen)]
        sieve.measure = self.scorer.measures[metric]
        sieve.most_repeats = self._most_repeats(prefix, budget)
        sieve.budget = NO_BUDGET if metric == "average" else budget
        for cost, column in self._sift(s, chosen, last).tolist():
            if metric == "average":
                self.judge(s, (*chosen, column), cost, leaders)
            elif cost < leaders.budget:
                leaders.offer(cost, (*prefix, self.words[column]))

    def _most_repeats(self, prefix: Sequence[str], budget: int) -> int:
        """An opener with these words and more repeats than this is over the budget."""
        if self.query.metric == "average":
            spare = budget - 1 - self.scorer.least_total(prefix, 0, self.query.size - len(prefix))
            return max(0, min(spare // self.scorer.unit, self.scorer.weight))
        if getattr(self._local, "budget", None) != budget:
            self._local.budget = budget
            self._local.most_repeats = self.scorer.most_repeats(self.query.metric, budget)
        return int(self._local.most_repeats)

    def _lanes(self, start: int, stop: int | None = None) -> Array:
        """[block]: the lanes of these columns."""
        flags = np.zeros(-(-len(self.pool) // LANES) * LANES, bool)
        flags[: len(self.pool)][start:stop] = True
        return np.packbits(flags, bitorder="little").view("<i8")

    def _sift(self, s: Workspace, chosen: Sequence[int], last: Array) -> Array:
        check_running(s)
        sieve = self._sieve()
        prefix = np.array([*self._include, *(self.pool[column] for column in chosen)], np.uint32)
        passed = sieve.passed[: sift(s, sieve, prefix, last)]
        return passed[passed[:, 0].argsort(kind="stable")] if len(passed) else passed

    def _pool_matrix(self) -> Array:
        board = self.board
        if len(self.pool) == len(board.words):
            return board.base.cells
        stride = (-(-len(self.pool) // LANES) | 1) * LANES
        cells = zeros((len(board.base.cells), stride), board.base.cells.dtype, dense=True)
        for row, source in zip(cells, board.base.cells, strict=True):
            row[: len(self.pool)] = source[self.pool]
        return cells

    def _sieve(self) -> Sieve:
        """This thread's own."""
        if not hasattr(self._local, "sieve"):
            board, (answers, stride) = self.board, self._cells.shape
            row_start = np.zeros(len(board.words), np.int64)
            row_start[board.answers] = np.arange(answers) * stride
            starts = np.arange(0, len(self.pool), LANES)
            self._local.sieve = Sieve(
                {CELL: board.cell, "columns": stride, "words": answers, "values": 3**board.length},
                answers=board.answers,
                cells=self._cells.reshape(-1),
                row_start=row_start,
                patterns=np.maximum.reduceat(board.base.patterns[self.pool // LANES], starts),
                measure=self.scorer.measures["groups"],
            )
        sieve: Sieve = self._local.sieve
        return sieve
