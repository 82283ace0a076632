"""The search by letter coverage. Words with the same set of letters are searched as one."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, product

import numpy as np

from wordle_compiler.effort import with_grace
from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.kernels.coverage import (
    ABSENT,
    MASKED_LETTERS,
    LetterSets,
    add_one,
    add_two,
)
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import Scorer
from wordle_compiler.openers.query import Query
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import RUNNING, Workspace
from wordle_compiler.search.position import StoppedError, check_running

_FIRST_ROOM = 4096


def search_coverage(scorer: Scorer, query: Query, deadline: float) -> Leaders:
    """The best openers; at the deadline or on an interrupt, the best so far."""
    engine, search = scorer.engine, _Search(scorer, query)
    leaders, firsts = Leaders(query.top, NO_BUDGET), range(len(search.spellings))
    finds: list[Array] = []  # Each row is a score and three letter sets.
    own_sets = {s: search.new_sets() for s in engine.workspaces}

    def extend(s: Workspace, first: int) -> None:
        finds.append(np.insert(search.extend(own_sets[s], first), 1, first, axis=1))
        check_running(s)

    progress = engine.effort.progress.showing(
        lambda: f"{len(finds):,} of {len(firsts):,} letter sets"
    )
    with progress, suppress(StoppedError, KeyboardInterrupt):
        engine.run(extend, firsts if query.free > 1 else [ABSENT], deadline)
        leaders.proven = True
    found = np.concatenate([np.empty((0, 4), np.int64), *finds])
    found = found[found[:, 0] >= -search.need[0]]
    soon = with_grace(-math.inf if engine.effort.interrupted else deadline)
    for find in found[np.argsort(-found[:, 0], kind="stable")]:
        score, *sets = find.tolist()
        if -score >= leaders.budget:
            break
        if time.monotonic() > soon:
            leaders.proven = False
            break
        for words in search.spell(sets):
            leaders.offer(-score, chain(query.include, *words))
    return leaders


class _Search:
    def __init__(self, scorer: Scorer, query: Query) -> None:
        game, self.free = scorer.engine.game, query.free
        alphabet = sorted(set("".join(game.guesses)), key=lambda c: (-scorer.frequency[c], c))
        number = {letter: at for at, letter in enumerate(alphabet)}
        self.frequency = np.array([*(scorer.frequency[letter] for letter in alphabet), 0])
        words_of = defaultdict(list)
        for word in query.choices(game):
            own = sorted({number[letter] for letter in word})
            words_of[(*own, *[len(alphabet)] * (game.length - len(own)))].append(word)
        letters = np.array(list(words_of), np.uint32)
        order = np.argsort(-self.frequency[letters].sum(axis=1), kind="stable")
        spellings = list(words_of.values())
        self.spellings = [spellings[at] for at in order.tolist()]
        self.letters = letters[order]
        self.scores = self.frequency[self.letters].sum(axis=1)
        numbers = self.letters.astype(np.int64)
        self.masks = np.bitwise_or.reduce((numbers < MASKED_LETTERS) << numbers, axis=1)
        self.counts = np.array([len(words) for words in self.spellings])
        self.included = np.zeros(len(self.frequency), np.int64)
        self.included[[number[letter] for letter in "".join(query.include)]] = 1
        self.top, self.need, self.status = query.top, np.zeros(1, np.int64), scorer.engine.status

    def new_sets(self) -> LetterSets:
        """What one thread passes to the kernels."""
        return LetterSets(
            letters=self.letters,
            masks=self.masks,
            scores=self.scores,
            spellings=self.counts,
            frequency=self.frequency,
            need=self.need,
            status=self.status,
            top=self.top,
            placed=np.zeros(self.frequency.sum() + 1, np.int64),
            ranking=1,
            used=np.zeros(len(self.frequency), np.int64),
            finds=np.empty((_FIRST_ROOM, 3), np.int64),
            count=0,
        )

    def extend(self, sets: LetterSets, first: int) -> Array:
        """The finds that complete the first set, or, if it is ABSENT, the included words."""
        sets.used[:] = self.included
        sets.count, sets.ranking, start = 0, 1, 0
        if first != ABSENT:
            sets.used[self.letters[first]] = 1
            start = first + int(self.counts[first] == 1)
        score = int(self.frequency @ sets.used)
        while True:
            if self.free == 3:
                add_two(sets, score, start)
            else:
                add_one(sets, score, start, ABSENT)
            if sets.count <= len(sets.finds) or self.status[0] != RUNNING:
                return sets.finds[: sets.count]
            sets.finds, sets.count, sets.ranking = np.empty((sets.count, 3), np.int64), 0, 0

    def spell(self, sets: list[int]) -> Iterator[tuple[tuple[str, ...], ...]]:
        """Every way to choose different words with these letter sets."""
        uses = Counter(at for at in sets if at != ABSENT)
        return product(*(combinations(self.spellings[at], times) for at, times in uses.items()))
