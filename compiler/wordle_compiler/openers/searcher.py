"""Searching one unit of openers.

A *prefix* is an opener without its last word. One call of a kernel tries every last word for a
prefix. It either gives their costs directly (the metric *is sifted*), or counts their *repeats*,
which rule out most of them before the rest are costed in full. metrics.py defines both.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES, as_lanes
from wordle_compiler.openers.batches import Batch
from wordle_compiler.openers.kernels.partners import Sieve
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import Metric
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.screens import Screens
from wordle_compiler.openers.units import Unit
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.matrix import row_stride
from wordle_compiler.search.threads import PerThread, check_running

_ALL = slice(None)
_PAIRS_A_LESSON = 32
"""Learning a trap takes about as long as sifting the last words for so many prefixes."""


class Searcher:
    """Searches the units of one query. Threads may share it.

    The *pool* is the words that an opener may use, and a *column* is a word's place in the pool.
    """

    def __init__(self, engine: Engine, query: Query) -> None:
        self.query, self.matrix = query, engine.matrix
        self.scorer = query.scorer(engine)
        self.metric = metrics_of(self.scorer)[query.metric](self.scorer)
        self.pool = np.sort(self.matrix.numbers(query.choices(engine.game)))
        self.guide = self.metric.begin_search(self.pool)
        self.words = self.matrix.spell(self.pool.tolist())
        self._cells = self._pool_matrix()
        self._screens = Screens(self.metric, query.size, self.pool, self._cells)
        self._sieves, self._pairs = PerThread(self._new_sieve), count(1)
        self._repeats: dict[int, int] = {}

    def run(self, unit: Unit | Batch, leaders: Leaders) -> Iterator[tuple[int, int]]:
        """Offer the leaders every opener of the unit that costs less than their budget.

        A batch is done one word at a time, and any other unit as a whole. After each such part,
        this yields the number under which the ledger records it, and how many openers it had.
        """
        if isinstance(unit, Batch):
            yield from ((column, 1) for column in self._run_batch(unit, leaders))
            return
        if self.query.free == 1:
            self._complete((), self.lanes(slice(unit.start, unit.stop)), leaders)
        else:
            self._run_pairs(unit, leaders)
        yield unit.number, unit.openers

    def _run_batch(self, batch: Batch, leaders: Leaders) -> Iterator[int]:
        prefix = self.opener(())
        most = self.metric.most_repeats(self.scorer.own_weights(prefix, 1), leaders.budget)
        counted = sorted((self._repeats_of(column), column) for column in batch.columns)
        hopeful = [(repeats, column) for repeats, column in counted if repeats <= most]
        yield from set(batch.columns).difference(column for _, column in hopeful)
        if hopeful and batch.letters:
            self.scorer.engine.share_sheets(batch.letters)
        for repeats, column in hopeful:
            self.judge([*prefix, self.words[column]], repeats, leaders)
            yield column

    def _repeats_of(self, column: int) -> int:
        """A block takes as long to count as one column, and a batch's columns lie far apart."""
        if column not in self._repeats:
            first = column - column % LANES
            block, every = self.lanes(slice(first, first + LANES)), self.metric.all_repeats + 1
            passed = self.partners(self.metric, self.opener(()), block, every)
            self._repeats.update({column: repeats for repeats, column in passed.tolist()})
        return self._repeats[column]

    def _run_pairs(self, unit: Unit, leaders: Leaders) -> None:
        head = self.opener(unit.head)
        own = self.scorer.own_weights(head, 2)
        seconds = self._screens.suspects(self.matrix.numbers(head), unit, own, leaders)
        for second, suspects in seconds:
            later = self.lanes(slice(second + 1, None))
            last = later if suspects is None else later & suspects[: len(later)]
            if not last.any():
                continue
            if self.metric.learned and next(self._pairs) % _PAIRS_A_LESSON == 0:
                # An opener that fails by its repeats is never played out, so it teaches no trap.
                # We play one out now and then, since a new trap spares many prefixes the sieve.
                column = np.flatnonzero(np.unpackbits(last.view(np.uint8), bitorder="little"))[0]
                self.metric.learn_from(self.opener((*unit.head, second, column)))
            self._complete((*unit.head, second), last, leaders)

    def traps(self, start: int = 0) -> list[str]:
        """The learned traps from this one on, each as its words with spaces between."""
        learned = self.metric.learned.traps[start:] if self.metric.learned else []
        return [" ".join(self.matrix.spell(trap.tolist())) for trap in learned]

    def add_traps(self, traps: Sequence[str]) -> None:
        """Take over what another search of the same query has learned."""
        if self.metric.learned:
            self.metric.learned.add(self.matrix.numbers(trap.split()) for trap in traps)

    def is_over(self, leaders: Leaders) -> bool:
        """Whether no opener at all can be within the budget."""
        own = self.scorer.own_weights(self.query.include, self.query.free)
        return self.metric.most_repeats(own, leaders.budget) < 0

    def opener(self, columns: Sequence[int]) -> list[str]:
        """The words that every opener must include, followed by the words of these columns."""
        return [*self.query.include, *(self.words[column] for column in columns)]

    def lanes(self, columns: slice | list[int] = _ALL) -> Array:
        """These columns as bit masks for the kernels, one for each block of `LANES` columns."""
        flags = np.zeros(-(-len(self.pool) // LANES) * LANES, bool)
        flags[: len(self.pool)][columns] = True
        return as_lanes(flags)

    def partners(
        self,
        metric: Metric,
        prefix: list[str],
        last: Array,
        budget: int,
        near_best: bool = False,
    ) -> Array:
        """The last words that bring the prefix below the budget, as (measure, column), best first.

        The measure is the opener's cost if the metric is sifted, and otherwise its repeats. Only
        the columns in `last` are tried. With `near_best`, those far behind the best are left out.
        """
        check_running()
        most = budget - 1
        if metric.is_sifted:
            most = metric.most_repeats(self.scorer.own_weights(prefix, 1), budget)
        sieve = self._sieves.get()
        sieve.most_repeats, sieve.all_repeats = min(most, metric.all_repeats), metric.all_repeats
        sieve.budget, sieve.near_best = budget, near_best
        found = metric.sift(sieve, self.matrix.numbers(prefix), last) if most >= 0 else 0
        passed = sieve.passed[:found]
        return passed[passed[:, 0].argsort(kind="stable")] if found else passed

    def judge(self, words: list[str], repeats: int, leaders: Leaders) -> None:
        """Work out the opener's cost and offer it, unless its repeats show that it is too dear."""
        if self.metric.least_cost(repeats, self.scorer.own_weights(words)) < leaders.budget:
            line = self.scorer.playing_order(words)
            if (cost := self.metric.cost(line, leaders.budget)) is not None:
                leaders.offer(cost, words)

    def _complete(self, chosen: Sequence[int], last: Array, leaders: Leaders) -> None:
        metric, prefix = self.metric, self.opener(chosen)
        if metric.is_sifted:
            passed = self.partners(metric, prefix, last, leaders.budget)
            leaders.offer_partners(prefix, passed, self.words)
            return
        most = metric.most_repeats(self.scorer.own_weights(prefix, 1), leaders.budget)
        for repeats, column in self.partners(metric, prefix, last, most + 1).tolist():
            self.judge([*prefix, self.words[column]], repeats, leaders)

    def _pool_matrix(self) -> Array:
        matrix = self.matrix
        if len(self.pool) == len(matrix.words):
            return matrix.cells
        stride = row_stride(len(self.pool))
        cells = zeros((len(matrix.cells), stride), matrix.cells.dtype, dense=True)
        for row, source in zip(cells, matrix.cells, strict=True):
            row[: len(self.pool)] = source[self.pool]
        return cells

    def _new_sieve(self) -> Sieve:
        matrix, (answers, stride) = self.matrix, self._cells.shape
        starts = np.arange(0, len(self.pool), LANES)
        return Sieve(
            {CELL: matrix.cell, "columns": stride, "words": answers, "values": 3**matrix.length},
            answers=matrix.answers,
            pool=self.pool,
            cells=self._cells.reshape(-1),
            row_start=matrix.row_of * stride,
            patterns=np.maximum.reduceat(matrix.patterns[self.pool // LANES], starts),
            measure=self.metric.measure,
        )
