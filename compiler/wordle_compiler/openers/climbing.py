"""Finding strong triples early, so that the exhaustive search starts with a tight budget.

It keeps the triples with the fewest repeats, and for each tries every replacement of each word.
The letters of the best triple are also dealt out afresh, which no single replacement can do.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.units import Searcher
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.workspace import Workspace

_SEED_WORDS = 16
_PAIRS_A_ROUND = 128
_WORDS_FOR_A_ROUND = 150
_PARTNERS_KEPT = 12
_LETTER_SETS_DEALT = 1500
_MOST_DEALS = 30_000


def climb(engine: Engine, searcher: Searcher, leaders: Leaders, deadline: float) -> None:
    """Offer good triples to `leaders`. This only saves time: it rules nothing out."""
    pool = len(searcher.pool)
    pairs = list(combinations(range(min(pool, _SEED_WORDS)), 2))
    tried, seen = set(pairs), set[tuple[int, ...]]()
    waiting: list[tuple[int, tuple[int, ...]]] = []
    found: list[tuple[int, tuple[int, ...]]] = []

    def extend(s: Workspace, pair: tuple[int, int]) -> None:
        partners = searcher.partners(s, pair, most_repeats)[:_PARTNERS_KEPT].tolist()
        found.extend(
            (repeats, tuple(sorted((*pair, c)))) for repeats, c in partners if c not in pair
        )

    def count(s: Workspace, columns: tuple[int, ...]) -> None:
        repeats = searcher.scorer.cost(s, "groups", [searcher.words[c] for c in columns]) or 0
        if repeats <= most_repeats:
            found.append((repeats, columns))

    def judge(s: Workspace, triple: tuple[int, tuple[int, ...]]) -> None:
        searcher.judge(s, triple[1], triple[0], leaders)

    most_repeats, dealt = searcher.scorer.answers, set[frozenset[str]]()
    for _ in range(min(100, 1 + pool // _WORDS_FOR_A_ROUND)):
        found.clear()
        engine.run(extend, pairs, deadline)
        for _, best in leaders.standings()[:1]:
            if (letters := frozenset("".join(best))) not in dealt:
                dealt.add(letters)
                engine.run(count, islice(_deals(letters, searcher.words), _MOST_DEALS), deadline)
        fresh = sorted({triple for triple in found if triple[1] not in seen})
        seen.update(columns for _, columns in fresh)
        engine.run(judge, fresh[:_PAIRS_A_ROUND], deadline)
        for triple in fresh:
            heapq.heappush(waiting, triple)
        pairs = []
        while waiting and len(pairs) < _PAIRS_A_ROUND:
            repeats, columns = heapq.heappop(waiting)
            pairs += [pair for pair in combinations(columns, 2) if pair not in tried]
            tried.update(pairs)
            most_repeats = min(searcher.scorer.answers, repeats + repeats // 8)


def _deals(letters: frozenset[str], words: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The columns of triples whose words share out exactly these letters."""
    columns = defaultdict(list)
    for column, word in enumerate(words):
        if letters.issuperset(word) and len(set(word)) == len(word):
            columns[frozenset(word)].append(column)
    for first, second in combinations(list(columns)[:_LETTER_SETS_DEALT], 2):
        if first.isdisjoint(second) and (third := letters - first - second) in columns:
            triples = product(columns[first], columns[second], columns[third])
            if columns[third][0] > columns[second][0]:  # So that each triple comes once.
                yield from (tuple(sorted(triple)) for triple in triples)
