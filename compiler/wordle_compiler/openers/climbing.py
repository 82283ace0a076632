"""A local search that frees one word at a time. It finds good openers, and rules nothing out.

Each step replaces one word by the best other word, even if that is a little worse. A walk that
has stopped improving starts again, from new words or from the best opener with two of them new.
"""

import math
import os
import random
from collections import deque

from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import METRICS, Groups, Metric
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace

_PATIENCE = int(os.environ.get("PAT", 20))
_TABU = int(os.environ.get("TABU", 8))
_UPHILL = float(os.environ.get("UP", 0.1))
_KICK = float(os.environ.get("KICK", 0.5))
_MOST_STEPS = 5_000_000
_JUDGED_A_STEP = 3
_WORTH_JUDGING = 1.15


def climb(searcher: Searcher, leaders: Leaders, deadline: float) -> None:
    """Offer good openers to `leaders`, in a small share of the time that a proof would take."""
    prefixes = math.comb(len(searcher.pool), searcher.query.free - 1)
    steps = min(min(prefixes // 20, 300) + prefixes // 500, _MOST_STEPS)
    climber = _Climber(searcher, leaders)
    seeds = iter(lambda: climber.steps < steps and not climber.is_done(), False)
    searcher.scorer.engine.run(climber.walk, (seed for seed, _ in enumerate(seeds)), deadline)


class _Climber:
    def __init__(self, searcher: Searcher, leaders: Leaders) -> None:
        self.searcher, self.leaders, self.steps = searcher, leaders, 0
        metric, scorer = searcher.metric, searcher.scorer
        self.guide = METRICS[metric.guide](scorer) if metric.guide else metric
        self.rough = Groups(scorer)
        self.best: tuple[int, list[int]] = (NO_BUDGET, [])
        self.judged: set[frozenset[str]] = set()
        self.lanes = searcher.lanes()

    def is_done(self) -> bool:
        """Whether every place is held at a cost that cannot be beaten."""
        return self.leaders.budget <= 1 or self.searcher.is_over(self.leaders)

    def walk(self, s: Workspace, seed: int) -> None:
        searcher, dice = self.searcher, random.Random(seed)
        free, pool = searcher.query.free, range(len(searcher.pool))
        if seed == 0:  # With no turn after it, an opener is best made of the likeliest answers.
            likeliest = searcher.scorer.playing_order(searcher.words)[:free]
            if searcher.query.size == searcher.scorer.engine.game.max_guesses:
                searcher.judge(s, [*searcher.query.include, *likeliest], 0, self.leaders)
        kept = self.best[1] if dice.random() < _KICK else []
        kept = dice.sample(kept, max(0, len(kept) - 2))
        columns = list(dict.fromkeys([*kept, *dice.sample(pool, free)]))[:free]
        while len(kept) + 1 < free:  # All but one of the new words give way to better ones.
            kept = [*kept, 0]
            columns = self._step(s, self.rough, columns[:-1], [], NO_BUDGET)[1]
            columns.insert(0, columns.pop())
        cost = lowest = NO_BUDGET
        tabu, idle = deque[int](maxlen=min(_TABU, len(pool) - free)), 0
        while idle < _PATIENCE:
            at = dice.randrange(free - 1)  # Never the word that has just come in.
            prefix, budget = columns[:at] + columns[at + 1 :], cost + int(cost * _UPHILL) + 2
            tabu.append(columns[at])
            cost_now, moved = self._step(s, self.guide, prefix, list(tabu), min(budget, NO_BUDGET))
            cost, columns = (cost_now, moved) if moved else (cost, [*prefix, tabu.pop()])
            idle, lowest = (idle + 1, lowest) if cost >= lowest else (0, cost)
            self.best = min(self.best, (cost, columns))

    def _step(
        self, s: Workspace, metric: Metric, prefix: list[int], tabu: list[int], budget: int
    ) -> tuple[int, list[int]]:
        """The prefix with its best partner, and their measure; no columns if none is in budget."""
        searcher, lanes = self.searcher, self.lanes.copy()
        self.steps += 1
        for column in prefix + tabu:
            lanes.view("u8")[column // LANES] &= (1 << LANES) - 1 - (1 << column % LANES)
        words = searcher.opener(prefix)
        passed = searcher.partners(s, metric, words, lanes, budget, near_best=True)
        if not len(passed):
            return budget, []
        if metric is searcher.metric and metric.is_sifted:
            self.leaders.offer_partners(words, passed, searcher.words)
        elif metric is self.guide:
            for measure, column in passed[:_JUDGED_A_STEP].tolist():
                self._judge(s, [*words, searcher.words[column]], measure)
        return int(passed[0, 0]), [*prefix, int(passed[0, 1])]

    def _judge(self, s: Workspace, words: list[str], measure: int) -> None:
        if measure <= self.best[0] * _WORTH_JUDGING + 2 and frozenset(words) not in self.judged:
            self.judged.add(frozenset(words))
            repeats = measure if self.guide is self.searcher.metric else 0
            self.searcher.judge(s, words, repeats, self.leaders)
