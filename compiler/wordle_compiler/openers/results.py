"""What an opener search returns, and filling in each result's other scores."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wordle_compiler.openers.metrics import Metric, Scores
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.effort import share_of
from wordle_compiler.system.prose import brief_repr

_LONG_RANKING = 500


@dataclass(frozen=True)
class ScoredOpener:
    words: tuple[str, ...]
    """In playing order."""
    scores: Scores
    """By metric, and `total`. `average` is None if it loses. Any is missing if time ran out."""
    rank: tuple[int, int] | None = None
    """The best and the worst place that it can have, if that was asked for."""


@dataclass(frozen=True)
class Ranking:
    """The best openers, best first."""

    results: tuple[ScoredOpener, ...]
    ties: int
    """How many openers share the best score."""
    proven: bool
    search_seconds: float = 0.0
    all_ties: bool = True
    """If not, there were too many to count."""
    openers: int = 1
    """How many competed."""
    ranks: tuple[int, ...] = ()
    """For each result of a search, one more than the number of better ones that it found."""

    __repr__ = brief_repr


def fill_in_scores(scorer: Scorer, openers: Sequence[ScoredOpener], deadline: float) -> None:
    """Add the scores that are not known yet, from the top, for as long as there is time."""
    engine, metrics = scorer.engine, [kind(scorer) for kind in metrics_of(scorer).values()]

    def fill_in(metrics: Sequence[Metric], opener: ScoredOpener) -> None:
        for metric in metrics:
            if metric.name not in opener.scores:
                opener.scores.update(metric.scores(metric.cost(list(opener.words))))

    quick = [metric for metric in metrics if metric.is_quick]
    soon = engine.effort.with_grace(-math.inf if engine.effort.interrupted else deadline)
    with suppress(StoppedError):
        engine.threads.run(partial(fill_in, quick), openers, soon, ignore_interrupt=True)
    stages = [[metric] for metric in metrics if not metric.is_quick]
    if scorer.is_safe:  # An opener with large groups can take all the time, so it must go last.
        stages = [stages[0], [metric for (metric,) in stages[1:]]]
        openers = sorted(openers, key=lambda opener: opener.scores.get("largest") or 0)
    for stage in stages:

        def describe(name: str = stage[-1].name) -> str:
            known = sum(name in opener.scores for opener in openers)
            return f"scoring the results by {name}, {known:,} of {len(openers):,}"

        with engine.effort.progress.showing(describe), suppress(StoppedError):
            if len(openers) > _LONG_RANKING:  # If its start is too slow, the rest is not tried.
                start = openers[: len(openers) // 20]
                engine.threads.run(partial(fill_in, stage), start, share_of(soon, 1 / 10))
            engine.threads.run(partial(fill_in, stage), openers, soon)
