"""What an opener search returns, and filling in each result's other scores."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordle_compiler.openers.metrics import Metric, Scores
from wordle_compiler.openers.safe import metrics_of
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.prose import brief_repr
from wordle_compiler.system.tabular import Tabular

FIGURES = (
    *("coverage", "entropy", "groups", "largest", "expected", "casual"),
    *("lost", "average", "total", "words_lost", "points"),
)
_LONG_RANKING = 500


@dataclass(frozen=True)
class ScoredOpener:
    words: tuple[str, ...]
    """In playing order."""
    scores: Scores
    """By metric, `total` and any `points`. `average` is None if it loses.

    A score is missing if time ran out.
    """
    rank: tuple[int, int] | None = None
    """The best and the worst place that it can have, if that was asked for or is recorded."""
    is_recorded: bool = False
    """Its total, and any rank by that, come from the bundled table and not from a new search."""

    def figures(self, weight: int) -> dict[str, Any]:
        """Its row of a table. Scores that are sums over answers of this weight become averages."""
        row: dict[str, Any] = {"opener": ",".join(self.words), **self.scores}
        for name in ("expected", "average", "casual"):
            if (score := row.get(name)) is not None:
                row[name] = 1 - score / weight if name == "casual" else score / weight
        if self.rank:
            row["rank"], row["worst_rank"] = self.rank
        return row


@dataclass(frozen=True)
class Ranking(Tabular[ScoredOpener]):
    """The best openers, best first."""

    results: tuple[ScoredOpener, ...]
    metric: str
    weight: int
    """That of all the answers."""
    proven: bool
    ties: int = 1
    """How many openers share the best score."""
    all_ties: bool = True
    """If not, there were too many to count."""
    openers: int = 1
    """How many competed."""
    searched: int | None = None
    """How many of those a search has scored or ruled out. It is None for a given opener."""
    ranks: tuple[int, ...] = ()
    """For each result of a finished search, one more than the number of better ones."""
    search_seconds: float = 0.0

    __repr__ = brief_repr

    @property
    def columns(self) -> list[str]:
        """An empty cell would pass for a result, so a figure is given for all rows or for none."""
        is_placed = any(result.rank for result in self.results)
        known = [name for name in FIGURES if all(name in each.scores for each in self.results)]
        first = ["rank"] * (is_placed or self.searched is not None)
        return [*first, "opener", *known, "proven", *["worst_rank", "openers"] * is_placed]

    def figures(self) -> list[dict[str, Any]]:
        shared = {"rank": None, "proven": "yes" if self.proven else "no", "openers": self.openers}
        rows = [shared | result.figures(self.weight) for result in self.results]
        for row, rank in zip(rows, self.ranks, strict=False):
            row["rank"] = rank
        return rows


def fill_in_scores(scorer: Scorer, openers: Sequence[ScoredOpener]) -> None:
    """Add the scores that are not known yet, from the top, for as long as there is time."""
    engine, metrics = scorer.engine, [kind(scorer) for kind in metrics_of(scorer).values()]
    effort, quick = engine.effort, [metric for metric in metrics if metric.is_quick]
    stages = [[metric] for metric in metrics if not metric.is_quick]
    with effort.part(shares.AT_LEAST_A_MOMENT):
        with effort.part(shares.QUICK_SCORES), suppress(StoppedError):
            engine.threads.run(partial(_fill_in, quick), openers)
        if scorer.is_safe:
            stages = [stages[0], [metric for (metric,) in stages[1:]]]
        has_records = any(opener.is_recorded for opener in openers)
        if scorer.is_safe or has_records:  # An opener with large groups can take all the time.
            openers = sorted(openers, key=lambda opener: opener.scores.get("largest") or 0)
        for stage in stages:
            describe = partial(_describe, stage[-1].name, openers)
            is_aside = has_records and stage[0].name == "casual"
            share = shares.CASUAL_BESIDE_RECORDS if is_aside else shares.ALL
            with effort.part(share), effort.progress.showing(describe), suppress(StoppedError):
                if len(openers) > _LONG_RANKING:  # If its start is too slow, the rest is not tried.
                    with effort.part(shares.FIRST_TWENTIETH):
                        engine.threads.run(partial(_fill_in, stage), openers[: len(openers) // 20])
                engine.threads.run(partial(_fill_in, stage), openers)


def _fill_in(metrics: Sequence[Metric], opener: ScoredOpener) -> None:
    for metric in metrics:
        if metric.name not in opener.scores:
            opener.scores.update(metric.scores(metric.cost(list(opener.words))))


def _describe(name: str, openers: Sequence[ScoredOpener]) -> str:
    known = sum(name in opener.scores for opener in openers)
    return f"scoring the results by {name}, {known:,} of {len(openers):,}"
