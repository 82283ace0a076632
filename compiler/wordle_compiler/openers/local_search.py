"""A local search that frees one word at a time. It finds good openers, and rules nothing out.

Each step replaces one word by the best other word, even if that is a little worse. A walk that
has stopped improving starts again, from new words or from the best opener with two of them new.
The letters of the best openers are also dealt out afresh, which no single replacement can do.
"""

import heapq
import math
import random
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice, product, takewhile

from solver_runtime.alphabet import tiles_of
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import Groups, Metric
from wordle_compiler.openers.scorer import letters_of
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.threads import check_running

_PATIENCE = 20  # Steps with no gain that end a walk.
# A walk may not take back a word that it replaced within so many steps.
_TABU = 8
_UPHILL = 0.1  # The share by which a step may be worse.
_KICKS = (0, 0, 0, 0.25, 0.6, 0.9, 0.95)
"""By the number of free words, the share of walks that start from the best opener."""
_MOST_STEPS, _MOST_LEARNING_STEPS = 5_000_000, 10_000
_JUDGED_A_STEP = 3
_WORTH_JUDGING = 1.15  # Times the best measure of the guide.
_LETTER_SETS_DEALT = 1500
_MOST_DEALS = 10_000
_DEALS_JUDGED = 60
_WALKS_A_DEAL = 8


def climb(searcher: Searcher, leaders: Leaders) -> None:
    """Offer good openers to `leaders`, in a small share of the time that a proof would take."""
    free = searcher.query.free
    prefixes = math.comb(len(searcher.pool), free - 1)
    prefixes_a_step = 1000 if searcher.metric.is_screened or free == 2 else 200
    steps = min(prefixes // 50, 100 * (free - 2)) + prefixes // prefixes_a_step
    most = _MOST_LEARNING_STEPS if searcher.metric.learned else _MOST_STEPS
    climber = _Climber(searcher, leaders, min(steps, most))
    seeds = takewhile(lambda _: not climber.is_done(), count())
    searcher.scorer.engine.threads.run(climber.walk, seeds)


class _Climber:
    def __init__(self, searcher: Searcher, leaders: Leaders, steps: int) -> None:
        self.searcher, self.leaders, self.steps_left = searcher, leaders, steps
        self.guide, self.rough = searcher.guide, Groups(searcher.scorer)
        self.best: tuple[int, list[int]] = (NO_BUDGET, [])
        self.judged: set[frozenset[str]] = set()
        self.dealt: set[frozenset[str]] = set()
        self.ends: list[tuple[int, list[int]]] = []
        """A heap of the openers that walks have improved to, each in a random order."""
        self.lanes = searcher.lanes()

    def is_done(self) -> bool:
        """Whether the steps are used up, or every opener in the ranking has the least possible
        cost.
        """
        leaders = self.leaders
        return self.steps_left <= 0 or leaders.budget <= 1 or self.searcher.is_over(leaders)

    def walk(self, seed: int) -> None:
        searcher, dice, free = self.searcher, random.Random(seed), self.searcher.query.free
        if seed == 0 and searcher.query.size == searcher.scorer.engine.game.max_guesses:
            # With no turn after it, an opener wins only its own words.
            likeliest = searcher.scorer.playing_order(searcher.words)[:free]
            searcher.judge([*searcher.query.include, *likeliest], 0, self.leaders)
        if searcher.metric.learned and (best := self.best[1]):  # New traps raise its cost.
            self.best = self.guide.cost(searcher.opener(best)) or 0, best
        if free >= 3 and seed % _WALKS_A_DEAL == _WALKS_A_DEAL - 1:
            self._deal_best()
        columns, cost, lowest = self._start(dice), NO_BUDGET, NO_BUDGET
        tabu, idle = deque[int](maxlen=min(_TABU, len(searcher.pool) - free)), 0
        while idle < _PATIENCE and not self.is_done():
            leaving = columns.pop(dice.randrange(free - 1))  # Never the word that has just come.
            tabu.append(leaving)
            budget = min(cost + int(cost * _UPHILL) + 2, NO_BUDGET)
            found = self._best_partners(self.guide, columns, list(tabu), budget)
            cost, coming = dice.choice(found) if found else (cost, leaving)
            columns.append(coming)
            idle += 1
            if cost < lowest:
                idle, lowest = 0, cost
                heapq.heappush(self.ends, (cost, dice.sample(columns, free)))
            if cost <= self.best[0]:
                self.best = cost, list(columns)

    def _start(self, dice: random.Random) -> list[int]:
        free, pool = self.searcher.query.free, range(len(self.searcher.pool))
        kept = (
            dice.sample(self.best[1], free - 2)
            if self.best[1] and dice.random() < _KICKS[free]
            else []
        )
        columns = list(dict.fromkeys([*kept, *dice.sample(pool, free)]))[:free]
        # The new words are random, so replace all but one of them with better ones.
        for _ in range(free - len(kept) - 1):
            columns.pop()
            columns.insert(0, self._best_partners(self.rough, columns, [], NO_BUDGET)[0][1])
        dice.shuffle(columns)
        return columns

    def _deal_best(self) -> None:
        """Regroup the letters of the best openers into other triples, once for each set."""
        searcher, guide, found = self.searcher, self.guide, []
        while True:
            try:
                lowest, columns = heapq.heappop(self.ends)
            except IndexError:
                return
            letters = frozenset(letters_of(searcher.words[column] for column in columns[:3]))
            if letters not in self.dealt:
                break
        self.dealt.add(letters)
        for triple in islice(_deals(letters, searcher.words), _MOST_DEALS):
            check_running()
            if len(dealt := list({*triple, *columns[3:]})) == len(columns):
                words, budget = searcher.opener(dealt), int(lowest * _WORTH_JUDGING) + 1
                measure = guide.cost(words, budget) if guide.is_sifted else guide.measured(words)
                if measure is not None:
                    found.append((measure, dealt))
        for measure, dealt in sorted(found)[:_DEALS_JUDGED]:
            self.best = min(self.best, (measure, dealt))
            self._judge(searcher.opener(dealt), measure)

    def _best_partners(
        self, metric: Metric, prefix: list[int], tabu: list[int], budget: int
    ) -> list[list[int]]:
        """The best last words, each as (measure, column). Good openers go to the leaders on the
        way.
        """
        searcher, lanes = self.searcher, self.lanes.copy()
        self.steps_left -= 1
        for column in prefix + tabu:
            lanes.view("u8")[column // LANES] &= (1 << LANES) - 1 - (1 << column % LANES)
        words = searcher.opener(prefix)
        passed = searcher.partners(metric, words, lanes, budget, near_best=True)
        if metric is searcher.metric and metric.is_sifted:
            self.leaders.offer_partners(words, passed, searcher.words)
        elif metric is self.guide:
            for measure, column in passed[:_JUDGED_A_STEP].tolist():
                self._judge([*words, searcher.words[column]], measure)
        best: list[list[int]] = passed[passed[:, 0] == passed[:1, 0]].tolist()
        return best

    def _judge(self, words: list[str], measure: int) -> None:
        is_near = measure <= self.best[0] * _WORTH_JUDGING + 2
        if (is_near or self.searcher.metric.learned) and frozenset(words) not in self.judged:
            self.judged.add(frozenset(words))
            repeats = 0 if self.guide.is_sifted else measure
            self.searcher.judge(words, repeats, self.leaders)


def _deals(letters: frozenset[str], words: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The columns of triples whose words share out exactly these letters."""
    columns = defaultdict(list)
    for column, word in enumerate(map(tiles_of, words)):
        if letters.issuperset(word) and len(set(word)) == len(word):
            columns[frozenset(word)].append(column)
    for first, second in combinations(list(columns)[:_LETTER_SETS_DEALT], 2):
        if first.isdisjoint(second) and (third := letters - first - second) in columns:
            triples = product(columns[first], columns[second], columns[third])
            if columns[third][0] > columns[second][0]:  # So that each triple comes once.
                yield from (tuple(sorted(triple)) for triple in triples)
