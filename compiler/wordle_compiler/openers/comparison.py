"""Several openers side by side, each measured against the best known opener of its size."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from wordle_compiler.game.rules import Game
from wordle_compiler.openers.known import Known, keep, look_up
from wordle_compiler.openers.query import MOST_WORDS, Query, parse_opener, read_query
from wordle_compiler.openers.ranking import engine_for, place_opener, search_leaders, share_for
from wordle_compiler.openers.results import ScoredOpener, fill_in_scores
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.openers.totals import recall
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.openers import read_openers
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import brief_repr
from wordle_compiler.system.tabular import Tabular

_FIGURES = (
    *("average", "gap", "casual", "entropy", "expected", "largest", "groups", "coverage"),
    *("lost", "total", "best", "best_proven"),
)
_LONGER = 1.5
"""A search that was cut short is run again only if it can have this many times as long."""


@dataclass(frozen=True, kw_only=True)
class ComparedOpener(ScoredOpener):
    best: ScoredOpener | None
    """The best known opener of the same size, or None if none is known that wins every answer."""
    best_is_proven: bool
    """Whether a finished search showed that no opener of that size is better."""
    gap: float | None
    """How many more guesses a game it takes than `best` or, for points, how many fewer it scores.

    It is None if either has no average.
    """
    openers: int
    """How many openers of its size there are to rank it among."""


@dataclass(frozen=True)
class Comparison(Tabular[ComparedOpener]):
    results: tuple[ComparedOpener, ...]
    """In the order given."""
    proven: bool
    """Whether every average, best opener and rank is final, so that more time would change none."""
    metric: str
    """That of the ranks, if there are any. A gap is always by the average."""
    weight: int
    """That of all the answers."""
    is_safe: bool
    points: tuple[int, ...]
    search_seconds: float

    __repr__ = brief_repr

    @property
    def columns(self) -> list[str]:
        places = ["rank", "worst_rank", "openers"] * any(result.rank for result in self.results)
        first = ["words_lost"] * self.is_safe + ["points"] * bool(self.points)
        return ["opener", *first, *_FIGURES, *places]

    def figures(self) -> list[dict[str, Any]]:
        return [
            result.figures(self.weight)
            | {
                "gap": result.gap,
                "openers": result.openers,
                "best": result.best and ",".join(result.best.words),
                "best_proven": "yes" if result.best_is_proven else "no",
            }
            for result in self.results
        ]


def compare_openers(
    game: Game,
    openers: str | Sequence[str | Sequence[str]] = (),
    *,
    file: str | os.PathLike[str] | None = None,
    rank_by: str | bool | None = None,
    pool: Words | None = None,
    include: str | Sequence[str] = (),
    frequencies: str = "guesses",
    cover: str = "answers",
    points: str | Sequence[int] | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Comparison:
    """Score openers such as `["crane", "lyric,upset,nomad"]`, and give each one's gap to the best.

    A `file` adds more, one a line. With `rank_by`, each is also placed by that metric among the
    openers of its size. `pool` and `include` say which openers compete for the best and for the
    ranks. True ranks by entropy, which is quick, or under `safe` or `points` by the average.
    Without `rank_by`, a word has its rank by the average if that is recorded.
    """
    given = [*(openers.split() if isinstance(openers, str) else openers)]
    given += read_openers(file, game, reading) if file is not None else []
    effort, typed = effort or Effort(), _parse_openers(game, given)
    game, asked = read_query(
        game, chain(*typed), pool, include, frequencies, cover, points, reading
    )
    sizes = sorted(set(map(len, typed)))
    if asked.include[sizes[0] :]:
        raise InputError(f"`include` has {len(asked.include)} words, more than the shortest opener")
    queries = {n: replace(asked, size=n) for n in sizes}
    default = "average" if asked.is_safe or asked.points else "entropy"
    by = rank_by if isinstance(rank_by, str) else default
    rank_queries = {n: replace(queries[n], metric=by) for n in sizes} if rank_by else {}
    for query in (*queries.values(), *rank_queries.values()):
        query.check(game)
    if effort.checkpoint or effort.scheduler:
        raise InputError("a comparison takes no checkpoint or scheduler")

    with effort.search(gives_best_so_far=True):
        return _compare(game, typed, queries, rank_queries, effort)


def _compare(
    game: Game,
    typed: list[tuple[str, ...]],
    queries: dict[int, Query],
    rank_queries: dict[int, Query],
    effort: Effort,
) -> Comparison:
    """The queries are by the size of the opener."""
    # Step 1: score the given openers, and the best ones that earlier searches found.
    known = {size: look_up(game, query) for size, query in queries.items()}
    with effort.part(shares.BEST_OF_A_SIZE):
        unsure = [size for size in known if _is_worth_searching(known[size], effort)]
    searches = [*map(queries.__getitem__, unsure), *rank_queries.values()]
    shortest = (rank_queries or queries)[min(queries)]
    scorer = shortest.scorer(engine_for(game, effort, shortest, searches))
    started, scored = time.perf_counter(), {words: ScoredOpener(words, {}) for words in typed}
    scored |= recall(game, shortest, typed)
    to_rank = [
        words for words in sorted(scored, key=len) if rank_queries and not scored[words].rank
    ]

    def score_with_the_best() -> None:
        for words in filter(None, (each.words for each in known.values())):
            scored.setdefault(words, ScoredOpener(words, {}))
        fill_in_scores(scorer, list(scored.values()))

    with effort.part(share_for(effort, scorer.is_safe)):
        score_with_the_best()

        # Step 2: search for the best of each size that needs it.
        for done, size in enumerate(unsure):
            with effort.part(shares.BEST_OF_A_SIZE, among=len(unsure) - done + len(to_rank)):
                if _is_worth_searching(known[size], effort):
                    known[size] = _search_and_keep(scorer, queries[size], known[size])
            score_with_the_best()

    # Step 3: place each opener.
    for done, words in enumerate(to_rank):
        query = rank_queries[len(words)]
        with effort.part(share_for(effort, query.free > 1 or query.is_safe), len(to_rank) - done):
            scored[words] = place_opener(scorer, query, scored[words])

    bests = {n: _best_of(game, queries[n], known[n], scored) for n in known}
    results = tuple(_compared(game, queries[len(w)], scored[w], *bests[len(w)]) for w in typed)
    proven, seconds = all(map(_is_final, results)), time.perf_counter() - started
    goal = shortest.is_safe, shortest.points
    return Comparison(results, proven, shortest.metric, game.weight, *goal, seconds)


def _parse_openers(game: Game, given: list[str | Sequence[str]]) -> list[tuple[str, ...]]:
    if not given or not all(parse_words(game, opener) for opener in given):
        raise InputError("each opener needs a word, as in: crane lyric,upset,nomad")
    typed = [parse_opener(game, opener) for opener in given]
    if (most := max(map(len, typed))) > MOST_WORDS:
        raise InputError(f"an opener has at most {MOST_WORDS} words, not {most}")
    return typed


def _is_worth_searching(known: Known, effort: Effort) -> bool:
    return not known.proven and effort.seconds_left > _LONGER * known.seconds


def _search_and_keep(scorer: Scorer, query: Query, known: Known) -> Known:
    """Search until time is up. The earlier opener stays unless the search matches or beats it."""
    engine, words, started = scorer.engine, known.words, time.monotonic()
    metric = metrics_of(scorer)["average"](scorer)
    with engine.effort.part(shares.BEFORE_SCORING_THE_BEST), suppress(StoppedError):
        earlier = engine.threads.call(lambda: metric.cost(list(words))) if words else None
        leaders = search_leaders(metric, query)
        if leaders.best and (earlier is None or leaders.best[0] <= earlier):
            words = tuple(scorer.playing_order(leaders.best[1]))
        known = Known(words, leaders.proven, max(known.seconds, time.monotonic() - started))
        if not engine.effort.interrupted:
            keep(engine.game, query, known)
    return known


def _behind(opener: ScoredOpener | None) -> tuple[float, ...]:
    """What openers that win every answer are compared by: minus any points, and then the total."""
    if not (opener and (total := opener.scores.get("average"))):
        return ()
    points = opener.scores.get("points")
    return (total,) if points is None else (-points, total)


def _best_of(
    game: Game, query: Query, known: Known, scored: dict[tuple[str, ...], ScoredOpener]
) -> tuple[ScoredOpener | None, bool]:
    """The best opener and whether that is proven. A given one can beat an unfinished search."""
    if known.proven:
        return scored.get(known.words), True
    rivals = sorted(scored.values(), key=lambda opener: opener.words != known.words)
    winning = [o for o in rivals if _behind(o) and query.allows(game, o.words)]
    return min(winning, key=_behind, default=None), False


def _compared(
    game: Game, query: Query, opener: ScoredOpener, best: ScoredOpener | None, is_proven: bool
) -> ComparedOpener:
    own, least = _behind(opener), _behind(best)
    return ComparedOpener(
        **vars(opener),
        best=best,
        best_is_proven=is_proven,
        gap=(own[0] - least[0]) / game.weight if own and least else None,
        openers=query.openers_with(game, opener.words),
    )


def _is_final(result: ComparedOpener) -> bool:
    has_averages = all("average" in each.scores for each in (result, result.best or result))
    return has_averages and result.best_is_proven and len(set(result.rank or ())) <= 1
