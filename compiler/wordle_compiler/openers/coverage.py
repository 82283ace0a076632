"""The search by letter coverage. Words with the same set of new letters are searched as one."""

import heapq
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, product

import numpy as np

from solver_runtime.alphabet import tiles_of
from solver_runtime.slurs import never_suggested
from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.kernels.coverage import (
    MASKED_LETTERS,
    MOST_WAYS,
    LetterSets,
    Nest,
    run_nest,
)
from wordle_compiler.openers.leaders import MOST_TIES, Betters, Leaders, Opener
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.scorer import Scorer, letters_of
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.threads import PerThread, StoppedError, check_running
from wordle_compiler.system import shares
from wordle_compiler.system.errors import InputError

_FINDS_AT_A_TIME = 4096
_FIRST_SLACK = 1 / 2000


def search_coverage(scorer: Scorer, query: Query) -> Leaders:
    """The best openers, or at a stop the best so far. Ties are counted, and kept for `then`."""
    leaders = Leaders(query.top, NO_BUDGET)
    _find_leaders(scorer, query, leaders, MOST_TIES if query.then else query.top)
    # The search keeps only the alphabet's first ties. If one of those has a word that is never
    # suggested, a tie that was not kept may deserve its place, so we search again without them.
    hidden = never_suggested()
    kept = {word for _, words in leaders.standings() for word in words} - set(query.include)
    others = tuple(word for word in query.choices(scorer.engine.game) if word not in hidden)
    if kept & hidden and len(others) >= query.free and leaders.proven and not query.then:
        ties = leaders.counted_ties
        _find_leaders(scorer, replace(query, pool=others), leaders, query.top)
        leaders.counted_ties = ties
    return leaders


def _find_leaders(scorer: Scorer, query: Query, leaders: Leaders, keep: int) -> None:
    search = _Search(scorer, query)
    search.keep, leaders.proven = keep, False
    # A search for very high scores is quick. So it first asks for the highest conceivable score,
    # and then allows more and more slack, until enough openers are found.
    slack, is_stopped, effort = 0, False, scorer.engine.effort
    while not (leaders.proven or is_stopped):
        try:
            search.run(search.ceiling - slack)
            leaders.proven = search.reached >= query.top or slack >= search.ceiling
        except StoppedError:
            is_stopped = True
        if search.reached or is_stopped:
            with effort.part(shares.WRAPPING_UP):
                leaders.proven &= _offer_kept(search, leaders)
            leaders.counted_ties = max(leaders.counted_ties, search.ties)
        slack += slack // 2 + 1 + int(search.ceiling * _FIRST_SLACK)


def _offer_kept(search: "_Search", leaders: Leaders) -> bool:
    """Whether there was time to find every opener that belongs in the ranking."""
    for cost, words in islice(search.openers(), search.keep):
        if cost >= leaders.budget:
            break
        if search.engine.effort.is_over:
            return False
        leaders.offer(cost, words)
    return True


def count_by_coverage(scorer: Scorer, query: Query, betters: Betters) -> None:
    """Count the openers within the budget."""
    search = _Search(scorer, query)
    with suppress(StoppedError):
        search.run(1 - betters.budget)
        betters.proven = True
    betters.count, betters.searched = search.reached, search.searched


class _Search:
    """Runs the kernel's nested loop on threads, and keeps the `keep` best of its *finds*.

    A find is a score and a set of letters for each free word. It stands for all their spellings.
    """

    def __init__(self, scorer: Scorer, query: Query) -> None:
        self.engine, self.query, self.keep = scorer.engine, query, 0
        game, frequency = self.engine.game, scorer.frequency
        included = set(letters_of(query.include))
        self.words = sorted(query.choices(game))
        alphabet = sorted(set(letters_of(self.words)) - included, key=lambda c: (-frequency[c], c))
        number = {letter: at for at, letter in enumerate(alphabet)}
        places = defaultdict(list)
        for place, word in enumerate(self.words):
            own = {number[letter] for letter in tiles_of(word) if letter in number}
            places[tuple(sorted(own, reverse=True))].append(place)
        sets = sorted(places, reverse=True)
        self.places = [places[own] for own in sets]
        if max(map(len, self.places)) ** query.free > MOST_WAYS:
            raise InputError("too many words have the same letters to count the ties by coverage")
        letters = np.array([[*own, *[-1] * (game.length - len(own))] for own in sets])
        is_masked = (letters >= 0) & (letters < MASKED_LETTERS)
        self.sets = LetterSets(
            letters=(letters % (len(alphabet) + 1)).astype(np.uint32),
            rarest=letters[:, 0].copy(),
            masks=np.bitwise_or.reduce(is_masked << letters * is_masked, axis=1),
            unmasked=(letters >= MASKED_LETTERS).sum(axis=1),
            spellings=np.array(list(map(len, self.places))),
            first_word=np.array([each[0] for each in self.places]),
            frequency=np.array([*(frequency[letter] for letter in alphabet), 0]),
            status=self.engine.threads.status,
        )
        self.base = sum(frequency[letter] for letter in included)
        self.ceiling = self.base + int(self.sets.frequency[: query.free * game.length].sum())
        self._words_from = [*np.cumsum(self.sets.spellings[::-1])[::-1].tolist(), 0]
        self._nests = PerThread(self._new_nest)
        self._lock = threading.Lock()
        self._begin(0)

    def run(self, need: int) -> None:
        """Count the openers that score `need` or more, and keep the sets of the best."""
        self._begin(need)
        total = math.comb(len(self.words), self.query.free)
        stride, sets = 1 if self.query.free > 2 else 256, len(self.places)
        firsts = (range(at, min(sets, at + stride)) for at in range(0, sets, stride))
        with self.engine.effort.progress.showing(
            lambda: (
                f"{100 * self.searched / total:.2f}% of {total:,} openers; "
                f"{self.reached:,} cover {need:,} or more"
            )
        ):
            self.engine.threads.run(self._extend, firsts)

    def openers(self) -> Iterator[tuple[int, Opener]]:
        """The cost and words of the kept openers, best first and then in alphabetical order."""
        self._trim()
        waiting: list[tuple[int, list[int]]] = []
        for score, *sets in self._kept.tolist() or [self._greedy()]:
            uses = Counter(sets).items()
            ways = product(*(combinations(self.places[at], times) for at, times in uses))
            spelled = [(-score, sorted(chain(*way))) for way in islice(ways, MOST_TIES)]
            # No later find has a spelling that comes before this one's first.
            while waiting and waiting[0] < spelled[0]:
                yield self._spell(*heapq.heappop(waiting))
            for each in spelled:
                heapq.heappush(waiting, each)
        yield from (self._spell(*each) for each in sorted(waiting))

    def _spell(self, cost: int, places: list[int]) -> tuple[int, Opener]:
        return cost, (*self.query.include, *(self.words[place] for place in places))

    def _begin(self, need: int) -> None:
        self._need, self._cut = need, (need, len(self.words)) if self.keep else (NO_BUDGET, 0)
        self._kept, self._fresh = np.empty((0, 1 + self.query.free), np.int64), list[Array]()
        self.searched = self.reached = self.best = self.ties = 0

    def _new_nest(self) -> Nest:
        free, sets = self.query.free, len(self.places)
        sizes = {"free": free, "room": sets + 1, "letters": len(self.sets.frequency)}
        nest = Nest(sizes | {"finds": _FINDS_AT_A_TIME, "find": 1 + free}, sets=self.sets)
        nest.lists[0] = np.arange(sets + 1)
        return nest

    def _extend(self, firsts: range) -> None:
        nest, free = self._nests.get(), self.query.free
        nest.level = 0
        nest.levels[0] = (self.base, 0, 1, len(self.places), firsts.stop, firsts.start, 0, 0)
        while nest.level >= 0:
            nest.need, (nest.cut_score, nest.cut_word) = self._need, self._cut
            nest.found = nest.reached = nest.best = nest.ties = 0
            run_nest(nest)
            if nest.reached:
                self._take(nest)
            check_running()
        with self._lock:
            self.searched += math.comb(self._words_from[firsts.start], free)
            self.searched -= math.comb(self._words_from[firsts.stop], free)

    def _take(self, nest: Nest) -> None:
        with self._lock:
            self.reached += nest.reached
            if nest.best > self.best:
                self.best, self.ties = nest.best, 0
            self.ties += nest.ties * (nest.best == self.best)
            if nest.found:
                self._fresh.append(nest.finds[: nest.found].copy())
            if self._fresh and 4 * sum(map(len, self._fresh)) > len(self._kept):
                self._trim()

    def _trim(self) -> None:
        """Sort the sets found by score and spelling. A new one must beat the last one kept."""
        finds = np.concatenate([self._kept, *self._fresh])
        finds, self._fresh = finds[finds[:, 0] >= self._need], []
        first = self.sets.first_word[finds[:, 1:]]
        for level in range(1, self.query.free):  # A set that is used again gives its next word.
            for row in np.flatnonzero(finds[:, level] == finds[:, level + 1]).tolist():
                places = self.places[finds[row, level]]
                first[row, level] = places[places.index(first[row, level - 1]) + 1]
        first.sort(axis=1)
        order = np.lexsort((*first.T[::-1], -finds[:, 0]))[: self.keep]
        self._kept = finds[order]
        if len(order) >= self.query.top:
            self._need = int(self._kept[self.query.top - 1, 0])
        if len(order) == self.keep:
            self._cut = int(self._kept[-1, 0]), int(first[order[-1], 0])

    def _greedy(self) -> list[int]:
        """Some good opener, for a search that was stopped before it had found any."""
        frequency, left = self.sets.frequency.copy(), self.sets.spellings.copy()
        find = [self.base]
        for _ in range(self.query.free):
            gains = np.where(left > 0, frequency[self.sets.letters].sum(axis=1), -1)
            find[0] += int(gains.max())
            find.append(best := int(gains.argmax()))
            left[best] -= 1
            frequency[self.sets.letters[best]] = 0
        return find
