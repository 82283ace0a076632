"""The opener search as a whole: search, break ties, and score the results on every metric."""

import math
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from wordle_compiler.effort import Effort, share_of, with_grace
from wordle_compiler.errors import InputError
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.coverage import search_coverage
from wordle_compiler.openers.exhaustive import search_exhaustively
from wordle_compiler.openers.kernels.coverage import add_one
from wordle_compiler.openers.kernels.partners import sift
from wordle_compiler.openers.kernels.screening import find_links
from wordle_compiler.openers.leaders import Leaders, Opener
from wordle_compiler.openers.metrics import Scorer
from wordle_compiler.openers.query import METRICS, Query, check_metric, check_opener_size
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.reading.wordfile import read_words
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import StoppedError

_TRIPLES_SECONDS = 60.0
_MOST_TRIPLES_UNLIMITED = 10**10
_EXTRA_AVERAGES_SECONDS = 20.0


@dataclass(frozen=True)
class ScoredOpener:
    words: tuple[str, ...]
    """In playing order."""
    scores: dict[str, float | None]
    """By metric. `average` is None if it loses an answer. Any is missing if time ran out."""


@dataclass(frozen=True)
class Ranking:
    """The best openers, best first."""

    results: tuple[ScoredOpener, ...]
    ties: int
    """How many openers share the best score."""
    proven: bool
    search_seconds: float = 0.0


def search_openers(
    game: Game,
    size: int = 1,
    metric: str = "coverage",
    *,
    then: str | None = None,
    top: int = 10,
    pool: str | Path | None = None,
    include: str | Sequence[str] = (),
    frequencies: str = "guesses",
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Ranking:
    """Find the best fixed openers. The arguments are the options of `wordle-tree openers`.

    An interrupt ends the search early, with the best so far.
    """
    effort = effort or Effort()
    words = parse_words(game, include)
    query = Query(size, metric, top, _read_pool(game, pool, reading), words, frequencies)
    query.check(game)
    if then is not None:
        check_metric(game, then)
    kernels = [sift, *([add_one] if metric == "coverage" else [find_links] * (query.free == 3))]
    engine = Engine(Problem(game), effort, LONG_SEARCH_TABLE, kernels, may_lack_matrix=True)
    if not engine.board.has_matrix:
        return Ranking((), 0, proven=False)
    scorer = Scorer(engine, frequencies)
    started, deadline = time.perf_counter(), with_grace(_deadline(game, query, effort))
    leaders = _search(scorer, replace(query, top=1) if then else query, deadline)
    standings = leaders.standings()
    tied = [words for cost, words in standings if cost == standings[0][0]]
    costs = {words: {metric: cost} for cost, words in standings}
    proven = leaders.proven
    if then is not None:
        seconds = _rank(scorer, tied, then, top, with_grace(deadline))
        for cost, words in seconds.standings():
            costs[words][then] = cost
        ranked = [words for _, words in seconds.standings()]
        costs = {words: costs[words] for words in ranked + tied[:top]}
        proven &= seconds.proven
    elapsed = time.perf_counter() - started
    best = [(scorer.playing_order(words), known) for words, known in islice(costs.items(), top)]
    extra = min(time.monotonic() + _EXTRA_AVERAGES_SECONDS, with_grace(deadline))
    return Ranking(_score_all(scorer, best, extra), len(tied), proven, elapsed)


def score_opener(
    game: Game, opener: str | Sequence[str], frequencies: str, effort: Effort
) -> Ranking:
    """One opener, played in the order given, on every metric."""
    words = list(parse_words(game, opener))
    if not words:
        raise InputError("--opener names no word")
    check_opener_size(game, len(words))
    scorer = Scorer(Engine(Problem(game), effort, kernels=[sift]), frequencies)
    results = _score_all(scorer, [(words, {})], effort.deadline)
    return Ranking(results, 1, "average" in results[0].scores)


def _read_pool(game: Game, pool: str | Path | None, reading: Reading) -> tuple[str, ...] | None:
    if pool is None or pool == "answers":
        return None if pool is None else game.answers
    words = read_words(pool, reading)
    if unknown := sorted(set(words) - set(game.guesses)):
        raise InputError(
            f"{pool}: {len(unknown):,} words are not allowed guesses, such as {unknown[0]}: "
            "remove them, or add them to --guesses"
        )
    return words


def _deadline(game: Game, query: Query, effort: Effort) -> float:
    """Triples from a large pool get a minute, unless the search is set up to run long."""
    huge = math.comb(len(query.choices(game)), query.free) > _MOST_TRIPLES_UNLIMITED
    prepared = effort.time_limit is not None or effort.checkpoint or effort.scheduler
    if huge and query.free == 3 and query.metric != "coverage" and not prepared:
        return effort.started + _TRIPLES_SECONDS
    return effort.deadline


def _search(scorer: Scorer, query: Query, deadline: float) -> Leaders:
    effort = scorer.engine.effort
    if query.free and query.metric != "coverage":
        return search_exhaustively(scorer.engine, query, deadline)
    if effort.checkpoint or effort.scheduler:
        warnings.warn("this search is short, and uses no checkpoint or scheduler", stacklevel=3)
    if query.free:
        return search_coverage(scorer, query, deadline)
    return _rank(scorer, [query.include], query.metric, query.top, deadline)


def _rank(
    scorer: Scorer, openers: Sequence[Opener], metric: str, top: int, deadline: float
) -> Leaders:
    """The best of the given openers."""
    leaders, lines = Leaders(top, NO_BUDGET), list[tuple[int, list[str]]]()
    progress = scorer.engine.effort.progress.showing(
        lambda: f"ranking {len(openers):,} ties by {metric}"
    )

    is_complete = False

    def estimate(s: Workspace, words: Opener) -> None:
        line = scorer.playing_order(words)
        if metric == "average":
            lines.append((scorer.least_total(line, scorer.repeats(s, line)), line))
        else:
            leaders.offer(scorer.cost(s, metric, line) or 0, line)

    def play_out(s: Workspace, bounded: tuple[int, list[str]]) -> None:
        least, line = bounded
        if (
            least < leaders.budget
            and (cost := scorer.cost(s, metric, line, leaders.budget)) is not None
        ):
            leaders.offer(cost, line)

    with progress, suppress(StoppedError, KeyboardInterrupt):
        with suppress(StoppedError):  # Half the time is kept for playing some of them out.
            scorer.engine.run(
                estimate, openers, share_of(deadline, 0.5 if metric == "average" else 1)
            )
            is_complete = True
        scorer.engine.run(play_out, sorted(lines), deadline)
        leaders.proven = is_complete
    return leaders


def _score_all(
    scorer: Scorer, lines: Sequence[tuple[list[str], dict[str, int]]], deadline: float
) -> tuple[ScoredOpener, ...]:
    """Fill in the scores that are not known yet, from the top, for as long as there is time."""
    engine = scorer.engine
    scored = [
        ScoredOpener(
            tuple(line), {metric: scorer.score(metric, cost) for metric, cost in known.items()}
        )
        for line, known in lines
    ]

    def fill_in(metrics: Sequence[str], s: Workspace, opener: ScoredOpener) -> None:
        for metric in (metric for metric in metrics if metric not in opener.scores):
            cost = scorer.cost(s, metric, list(opener.words))
            opener.scores[metric] = None if cost is None else scorer.score(metric, cost)

    quick = [metric for metric in METRICS if metric != "average"]
    soon = with_grace(-math.inf if engine.effort.interrupted else deadline)
    with engine.effort.progress.showing(lambda: "scoring the results"), suppress(StoppedError):
        engine.run(partial(fill_in, quick), scored, soon, patient=True)
        engine.run(partial(fill_in, ["average"]), scored, deadline)
    return tuple(scored)
