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
from wordle_compiler.openers.query import Query, check_metric, game_under, parse_opener
from wordle_compiler.openers.results import Ranking, ScoredOpener, fill_in_scores
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.games import read_pool
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.effort import Effort, share_of
from wordle_compiler.system.errors import InputError

DEFAULT_SECONDS = 60.0
_MOST_TRIPLES_UNLIMITED = 10**10
_EXTRA_SCORES_SECONDS = 20.0
_LISTING_SECONDS_PER_RESULT = 1.5e-5


def search_openers(
    game: Game,
    size: int = 1,
    metric: str | None = None,
    *,
    then: str | None = None,
    top: int = 10,
    pool: Words | None = None,
    include: str | Sequence[str] = (),
    frequencies: str = "guesses",
    always_wins: bool = False,
    cover: str = "answers",
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Ranking:
    """Find the best fixed openers. The arguments are the options of `wordle-tree openers`.

    Without a metric it takes `default_metric`, and a minute at most unless the effort allows for
    more. An interrupt ends the search early, with the best so far.
    """
    effort, included = effort or Effort(), parse_words(game, include)
    words, is_default = read_pool(game, pool, reading), metric is None
    game, is_safe = game_under(cover, game, included), cover == "safe"
    metric = metric or default_metric(game, size, cover)
    query = Query(size, metric, top, words, included, frequencies, always_wins, is_safe)
    query.check(game)
    if then is not None:
        check_metric(game, then)
    engine = Engine(game, effort, LONG_SEARCH_TABLE, kernels_for([query]), may_lack_matrix=True)
    if not engine.matrix.is_filled or (is_safe and not engine.of_every_word.matrix.is_filled):
        return Ranking((), 0, proven=False)
    scorer = Scorer(engine, frequencies, is_safe)
    first, started = metrics_of(scorer)[metric](scorer), time.perf_counter()
    reserve = min(_LISTING_SECONDS_PER_RESULT * top, (effort.time_limit or 0) / 4)
    deadline = effort.with_grace(
        deadline_for(effort, is_default or _is_long(game, query)) - reserve
    )
    leaders = search_leaders(first, replace(query, top=1) if then else query, deadline, bool(then))
    standings = leaders.standings()
    tied = [words for cost, words in standings if cost == standings[0][0]]
    ties = max(len(tied), leaders.counted_ties)
    all_ties = leaders.has_all_ties or leaders.counted_ties > 0
    proven, best = leaders.proven, [(n, words, first.scores(n)) for n, words in standings[:top]]
    if then is not None and tied:
        second = metrics_of(scorer)[then](scorer)
        seconds = _best_of(second, tied, Leaders(top, NO_BUDGET), effort.with_grace(deadline))
        proven &= seconds.proven and all_ties and ties == len(tied)
        if seconds.best or seconds.proven:
            known = first.scores(standings[0][0])
            best = [(n, words, known | second.scores(n)) for n, words in seconds.standings()[:top]]
    elapsed = time.perf_counter() - started
    scored = [(n, ScoredOpener(tuple(scorer.playing_order(w)), known)) for n, w, known in best]
    extra = time.monotonic() + effort.seconds(_EXTRA_SCORES_SECONDS)
    fill_in_scores(scorer, [each for _, each in scored], min(extra, effort.deadline - reserve))
    scored = [(n, each) for n, each in scored if each.scores.get(then or metric, 0) is not None]
    costs, results = [n for n, _ in scored], tuple(each for _, each in scored)
    ranks = tuple(bisect_left(costs, cost) + 1 for cost in costs)
    return Ranking(results, ties, proven, elapsed, all_ties, query.openers(game), ranks)


def default_metric(game: Game, size: int, cover: str) -> str:
    """It is the average, unless a long opener leaves at most one guess.

    Then hardly any opener wins every answer, which an average needs.
    """
    is_long = size > 1 and size + 1 >= game.max_guesses
    return "entropy" if is_long and cover != "safe" else "average"


def score_opener(
    game: Game,
    opener: str | Sequence[str],
    *,
    rank_by: str | None = None,
    pool: Words | None = None,
    include: str | Sequence[str] = (),
    frequencies: str = "guesses",
    cover: str = "answers",
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Ranking:
    """One opener, played in the order given, on every metric.

    With `rank_by`, also its place by that metric among the openers of its size that `pool` and
    `include` allow.
    """
    effort, words = effort or Effort(), parse_opener(game, opener)
    choices, included = read_pool(game, pool, reading), parse_words(game, include)
    game, is_safe = game_under(cover, game, [*words, *included]), cover == "safe"
    metric = rank_by or "expected"
    query = Query(len(words), metric, 1, choices, included, frequencies, is_safe=is_safe)
    if rank_by:
        query.check(game)
    if effort.checkpoint or effort.scheduler:
        raise InputError("--opener takes no --checkpoint or --scheduler")
    kernels = kernels_for([query] if rank_by else [])
    scorer = Scorer(Engine(game, effort, LONG_SEARCH_TABLE, kernels), frequencies, is_safe)
    started, result = time.perf_counter(), ScoredOpener(words, {})
    if not rank_by:
        fill_in_scores(scorer, [result], deadline_for(effort, is_safe))
        return Ranking((result,), 1, "average" in result.scores)
    ranking = place_opener(scorer, query, result, deadline_for(effort, query.free > 1 or is_safe))
    elapsed, extra = time.perf_counter() - started, time.monotonic() + _EXTRA_SCORES_SECONDS
    fill_in_scores(scorer, ranking.results, min(extra, effort.with_grace(effort.deadline)))
    return replace(ranking, search_seconds=elapsed)


def place_opener(scorer: Scorer, query: Query, opener: ScoredOpener, deadline: float) -> Ranking:
    """The opener with its rank among those that the query allows, by counting the better ones."""
    engine, words = scorer.engine, opener.words
    metric, total = metrics_of(scorer)[query.metric](scorer), query.openers(engine.game)
    rivals = total - query.allows(engine.game, words)
    deadline, betters = engine.effort.with_grace(deadline), Betters(NO_BUDGET, words)
    with suppress(StoppedError):
        cost = engine.threads.call(lambda: metric.cost(list(words)), deadline)
        opener.scores.update(metric.scores(cost) | opener.scores)
        betters = Betters(NO_BUDGET if cost is None else cost, words)
        _count_betters(metric, query, betters, deadline)
    most = betters.count + (0 if betters.proven else total - betters.searched)
    placed = replace(opener, rank=(betters.count + 1, min(most, rivals) + 1))
    return Ranking((placed,), 1, betters.proven, openers=rivals + 1)


def kernels_for(queries: Iterable[Query]) -> list[Callable[..., object]]:
    """The kernels that score an opener, and those that these searches need besides."""
    kernels: list[Callable[..., object]] = [sift, casual_loss]
    for query in queries:
        if METRICS[query.metric] is Coverage:
            kernels.append(run_nest)
        elif query.is_safe:
            kernels.append(next_suspects)
        elif query.free > 2:
            kernels += [find_links, next_suspects]
    return list(dict.fromkeys(kernels))


def _is_long(game: Game, query: Query) -> bool:
    """Whether the search may well not finish, so that it gets only a minute by default."""
    kind = METRICS[query.metric]
    if query.free < 3 or kind is Coverage or query.always_wins:
        return False
    is_screened = query.free == 3 and kind.is_screened and not game.weights
    return not is_screened or query.openers(game) > _MOST_TRIPLES_UNLIMITED


def deadline_for(effort: Effort, is_long: bool) -> float:
    """Work that may be long gets a minute, unless the user is prepared for more."""
    prepared = effort.time_limit is not None or effort.checkpoint or effort.scheduler
    return effort.started + DEFAULT_SECONDS if is_long and not prepared else effort.deadline


def search_leaders(
    metric: Metric, query: Query, deadline: float, all_ties: bool = False
) -> Leaders:
    """The best openers that the query allows, by whichever search suits it."""
    engine = metric.scorer.engine
    if query.free and not isinstance(metric, Coverage):
        return search_exhaustively(engine, query, deadline)
    if engine.effort.checkpoint or engine.effort.scheduler:
        warn("this search is short, and uses no checkpoint or scheduler")
    if query.free:
        return search_coverage(metric.scorer, query, deadline, all_ties)
    return _best_of(metric, [query.include], query.new_leaders(), deadline)


def _count_betters(metric: Metric, query: Query, betters: Betters, deadline: float) -> None:
    if not query.free:
        _best_of(metric, [query.include], betters, deadline)
    elif isinstance(metric, Coverage):
        count_by_coverage(metric.scorer, query, betters, deadline)
    else:
        search_exhaustively(metric.scorer.engine, query, deadline, betters)


def _best_of(
    metric: Metric, openers: Sequence[Opener], leaders: Leaders, deadline: float
) -> Leaders:
    """Offer the given openers. Those that are slow to cost go in the order of their bounds."""
    scorer, engine, is_complete = metric.scorer, metric.scorer.engine, False
    waiting: list[tuple[int, list[str]]] = []

    def estimate(words: Opener) -> None:
        line = scorer.playing_order(words)
        if metric.is_sifted:
            offer((-NO_BUDGET, line))
        else:
            waiting.append(
                (metric.least_cost(metric.measured(line), scorer.own_weights(line)), line)
            )

    def offer(bounded: tuple[int, list[str]]) -> None:
        least, line = bounded
        if least < leaders.budget and (cost := metric.cost(line, leaders.budget)) is not None:
            leaders.offer(cost, line)

    progress = engine.effort.progress.showing(
        lambda: f"ranking {len(openers):,} ties by {metric.name}"
    )
    with progress, suppress(StoppedError, KeyboardInterrupt):
        with suppress(StoppedError):  # Half the time is kept for playing some of them out.
            engine.threads.run(
                estimate, openers, share_of(deadline, 1 if metric.is_sifted else 0.5)
            )
            is_complete = True
        if waiting:
            engine.threads.run(offer, sorted(waiting), deadline)
        leaders.proven = is_complete
    return leaders
