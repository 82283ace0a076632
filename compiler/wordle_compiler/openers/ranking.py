"""The opener search as a whole: search, break ties, and place a user's own opener."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from solver_runtime.terminal import warn
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.coverage import count_by_coverage, search_coverage
from wordle_compiler.openers.exhaustive import search_exhaustively
from wordle_compiler.openers.kernels.casual import casual_loss
from wordle_compiler.openers.kernels.coverage import run_nest
from wordle_compiler.openers.kernels.look_alikes import find_links
from wordle_compiler.openers.kernels.partners import sift
from wordle_compiler.openers.kernels.traps import next_suspects
from wordle_compiler.openers.leaders import Betters, Leaders, Opener
from wordle_compiler.openers.metrics import METRICS, Coverage, Metric
from wordle_compiler.openers.query import MOST_WORDS, Query, parse_opener, read_query
from wordle_compiler.openers.results import Ranking, ScoredOpener, fill_in_scores
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.openers.totals import recall
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.shares import Share

_MOST_TRIPLES_UNLIMITED = 10**10


def search_openers(
    game: Game,
    size: int | None = 1,
    metric: str | None = None,
    *,
    then: str | None = None,
    top: int = 10,
    pool: Words | None = None,
    include: str | Sequence[str] = (),
    frequencies: str = "guesses",
    always_wins: bool = False,
    cover: str = "answers",
    points: str | Sequence[int] | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Ranking:
    """Find the best fixed openers. The arguments are the options of `wordle-tree openers`.

    A size of None adds one word to those to `include`, unless they are three or six.

    Without a metric it takes that of `Query.by`, and a minute at most unless the effort allows for
    more. An interrupt ends the search early, with the best so far.
    """
    effort = effort or Effort()
    game, query = read_query(game, (), pool, include, frequencies, cover, points, reading)
    if size is None:
        size = len(query.include) + (len(query.include) not in (3, MOST_WORDS))
    query = replace(query.by(metric, game, size), top=top, always_wins=always_wins, then=then)
    query.check(game)
    share = share_for(effort, is_long=metric is None or _is_long(game, query))
    with effort.search(gives_best_so_far=True):
        with effort.part(shares.COLOURS):
            engine = engine_for(game, effort, query, [query], may_lack_matrix=True)
            if not (engine.of_every_word if query.is_safe else engine).matrix.is_filled:
                openers = query.openers(game)
                return Ranking((), query.metric, game.weight, False, 0, openers=openers, searched=0)
        with effort.part(shares.BEFORE_LISTING, items=top):
            return _rank(query.scorer(engine), query, share)


def _rank(scorer: Scorer, query: Query, share: Share) -> Ranking:
    """Search by the query's metric, rank the ties for first place by `then`, and add the scores."""
    effort, then, started = scorer.engine.effort, query.then, time.perf_counter()
    metric = metrics_of(scorer)[query.metric](scorer)
    with effort.part(share), effort.part(shares.AT_LEAST_A_MOMENT):
        leaders = search_leaders(metric, replace(query, top=1) if then else query)
        standings, shared, proven = leaders.standings(), {}, leaders.proven
        tied = [words for cost, words in standings if cost == standings[0][0]]
        ties = max(len(tied), leaders.counted_ties)
        all_ties = leaders.has_all_ties or leaders.counted_ties > 0
        if then and tied:
            second = metrics_of(scorer)[then](scorer)
            with effort.part(shares.AT_LEAST_A_MOMENT):
                among_ties = _best_of(second, tied, Leaders(query.top, NO_BUDGET))
            proven &= among_ties.proven and all_ties and ties == len(tied)
            if among_ties.best or among_ties.proven:
                shared = metric.scores(standings[0][0])
                metric, standings = second, among_ties.standings()
    elapsed = time.perf_counter() - started

    found = [
        (cost, ScoredOpener(tuple(scorer.playing_order(words)), shared | metric.scores(cost)))
        for cost, words in standings[: query.top]
    ]
    with effort.part(shares.OTHER_SCORES):
        fill_in_scores(scorer, [opener for _, opener in found])
    found = [each for each in found if each[1].scores.get(then or query.metric, 0) is not None]
    costs, results = [cost for cost, _ in found], tuple(opener for _, opener in found)
    ranks = tuple(bisect_left(costs, cost) + 1 for cost in costs) if proven else ()
    game = scorer.engine.game
    openers = query.openers(game)
    counts = (ties, all_ties, openers, openers if leaders.proven else leaders.searched)
    return Ranking(results, query.metric, game.weight, proven, *counts, ranks, elapsed)


def score_opener(
    game: Game,
    opener: str | Sequence[str],
    *,
    rank_by: str | bool | None = None,
    pool: Words | None = None,
    include: str | Sequence[str] = (),
    frequencies: str = "guesses",
    cover: str = "answers",
    points: str | Sequence[int] | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Ranking:
    """One opener, played in the order given, on every metric.

    With `rank_by`, also its place by that metric among the openers of its size that `pool` and
    `include` allow. True stands for the metric by which a search would rank them.
    """
    effort, words = effort or Effort(), parse_opener(game, opener)
    game, query = read_query(game, words, pool, include, frequencies, cover, points, reading)
    query = query.by(rank_by, game, len(words))
    if rank_by:
        query.check(game)
    if effort.checkpoint or effort.scheduler:
        raise InputError("`opener` takes no `checkpoint` or `scheduler`")
    share = share_for(effort, query.is_safe or bool(rank_by and query.free > 1))
    with effort.search(gives_best_so_far=True):
        scorer = query.scorer(engine_for(game, effort, query, [query] if rank_by else []))
        started, result = time.perf_counter(), ScoredOpener(words, {})
        with effort.part(share):
            if not rank_by:
                fill_in_scores(scorer, [result])
                return Ranking((result,), query.metric, game.weight, "average" in result.scores)
            result = recall(game, query, [words]).get(words, result)
            result = result if result.rank else place_opener(scorer, query, result)
        elapsed = time.perf_counter() - started
        with effort.part(shares.OTHER_SCORES):
            fill_in_scores(scorer, [result])
    proven, openers = len(set(result.rank or ())) == 1, query.openers_with(game, words)
    return Ranking(
        (result,), query.metric, game.weight, proven, openers=openers, search_seconds=elapsed
    )


def place_opener(scorer: Scorer, query: Query, opener: ScoredOpener) -> ScoredOpener:
    """The opener with its rank among those that the query allows, by counting the better ones."""
    engine, words = scorer.engine, opener.words
    metric, betters = metrics_of(scorer)[query.metric](scorer), Betters(NO_BUDGET, words)
    with engine.effort.part(shares.AT_LEAST_A_MOMENT), suppress(StoppedError):
        cost = engine.threads.call(lambda: metric.cost(list(words)))
        opener.scores.update(metric.scores(cost) | opener.scores)
        betters = Betters(NO_BUDGET if cost is None else cost, words)
        if not query.free:
            _best_of(metric, [query.include], betters)
        elif isinstance(metric, Coverage):
            count_by_coverage(scorer, query, betters)
        else:
            search_exhaustively(engine, query, betters)
    best = betters.count + 1
    worst = best + (0 if betters.proven else query.openers(engine.game) - betters.searched)
    return replace(opener, rank=(best, min(worst, query.openers_with(engine.game, words))))


def engine_for(
    game: Game,
    effort: Effort,
    query: Query,
    searches: Iterable[Query],
    may_lack_matrix: bool = False,
) -> Engine:
    """With the kernels that score an opener, and those that these searches need besides."""
    kernels: list[Callable[..., object]] = [sift, casual_loss]
    for search in searches:
        if METRICS[search.metric] is Coverage:
            kernels.append(run_nest)
        elif search.is_safe:
            kernels.append(next_suspects)
        elif search.free > 2:
            kernels += [find_links, next_suspects]
    once = dict.fromkeys(kernels)
    return Engine(game, effort, LONG_SEARCH_TABLE, once, may_lack_matrix, points=query.points)


def _is_long(game: Game, query: Query) -> bool:
    """Whether the search may well not finish, so that it gets only a minute by default."""
    kind = METRICS[query.metric]
    if query.free < 3 or kind is Coverage or query.always_wins:
        return False
    is_screened = query.free == 3 and kind.is_screened and not (game.weights or query.points)
    return not is_screened or query.openers(game) > _MOST_TRIPLES_UNLIMITED


def share_for(effort: Effort, is_long: bool) -> Share:
    """A checkpoint or a scheduler shows that the user is prepared for a long search."""
    is_prepared = effort.checkpoint or effort.scheduler
    return shares.LONG_SEARCH if is_long and not is_prepared else shares.ALL


def search_leaders(metric: Metric, query: Query) -> Leaders:
    """The best openers that the query allows, by whichever search suits it."""
    engine = metric.scorer.engine
    if query.free and not isinstance(metric, Coverage):
        return search_exhaustively(engine, query)
    if engine.effort.checkpoint or engine.effort.scheduler:
        warn("this search is short, and uses no checkpoint or scheduler")
    if query.free:
        return search_coverage(metric.scorer, query)
    return _best_of(metric, [query.include], query.new_leaders())


def _best_of(metric: Metric, openers: Sequence[Opener], leaders: Leaders) -> Leaders:
    """Offer the given openers. Those that are slow to cost go in the order of their bounds."""
    scorer, engine, is_complete = metric.scorer, metric.scorer.engine, False
    waiting: list[tuple[int, list[str]]] = []

    def estimate(words: Opener) -> None:
        line = scorer.playing_order(words)
        if metric.is_sifted:
            offer((-NO_BUDGET, line))
        else:
            least = metric.least_cost(metric.measured(line), scorer.own_weights(line))
            waiting.append((least, line))

    def offer(bounded: tuple[int, list[str]]) -> None:
        least, line = bounded
        if least < leaders.budget and (cost := metric.cost(line, leaders.budget)) is not None:
            leaders.offer(cost, line)

    doing = f"ranking {len(openers):,} ties by {metric.name}"
    with engine.effort.progress.showing(lambda: doing), suppress(StoppedError):
        share = shares.ALL if metric.is_sifted else shares.HALF  # The rest is for playing out.
        with engine.effort.part(share), suppress(StoppedError):
            engine.threads.run(estimate, openers)
            is_complete = True
        if waiting:
            engine.threads.run(offer, sorted(waiting))
        leaders.proven = is_complete
    return leaders
