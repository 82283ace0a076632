"""What an opener search is asked for."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from wordle_compiler.game.problem import checked_points
from wordle_compiler.game.rules import Game, check_opener_fits
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.metrics import METRICS
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.games import read_pool
from wordle_compiler.reading.text import Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.matrix import check_size
from wordle_compiler.system.errors import InputError

COVERS = ("answers", "all", "safe")
"""Under `answers` and `all` an opener has the same totals, so only `safe` changes a ranking."""
MOST_WORDS = 6
MOST_RESULTS = 100_000


@dataclass(frozen=True)
class Query:
    size: int
    metric: str
    top: int = 10
    pool: tuple[str, ...] | None = None
    """The words that the opener may use; None allows every guess."""
    include: tuple[str, ...] = ()
    """The words that it must start with."""
    frequencies: str = "guesses"
    always_wins: bool = False
    """Only openers after which the casual player never loses are ranked."""
    is_safe: bool = False
    """The opener has to win every allowed word."""
    points: tuple[int, ...] = ()
    """For a win on each turn. Where an opener is played out, they count before the guesses."""
    then: str | None = None
    """The metric that ranks the ties for first place."""

    @property
    def free(self) -> int:
        """How many words the search chooses."""
        return self.size - len(self.include)

    @property
    def is_by_batches(self) -> bool:
        """Whether it plays out single words, in the order of batches.py."""
        return self.free == 1 and not METRICS[self.metric].is_sifted

    def choices(self, game: Game) -> Sequence[str]:
        """The words that it chooses from."""
        pool = game.guesses if self.pool is None else tuple(filter(game.allows, self.pool))
        return [word for word in pool if word not in self.include] if self.include else pool

    def openers(self, game: Game) -> int:
        """How many there are."""
        return math.comb(len(self.choices(game)), self.free)

    def allows(self, game: Game, words: Sequence[str]) -> bool:
        """Whether these words are one of them."""
        free = set(words) - set(self.include)
        is_whole = len(words) == len(set(words)) and len(free) == self.free
        return is_whole and all(map(self.choices(game).__contains__, free))

    def openers_with(self, game: Game, words: Sequence[str]) -> int:
        """How many there are, once these words have joined them."""
        return self.openers(game) + (not self.allows(game, words))

    def by(self, metric: str | bool | None, game: Game, size: int) -> "Query":
        """The query for openers of this size, by the metric if one is named.

        The default is the average. But hardly any long opener that leaves at most one guess wins
        every answer, and only those have an average.
        """
        is_long = size > 1 and size + 1 >= game.max_guesses and not self.is_safe
        default = ("lost" if self.points else "entropy") if is_long else "average"
        named = metric if isinstance(metric, str) else ""
        return replace(self, size=size, metric=named or default)

    def scorer(self, engine: Engine) -> Scorer:
        return Scorer(engine, self.frequencies, self.is_safe, self.include)

    def new_leaders(self) -> Leaders:
        return Leaders(self.top, 1 if self.always_wins else NO_BUDGET)

    def check(self, game: Game) -> None:
        """Refuse a search that has no meaning in this game."""
        metrics = self.metric, self.then or self.metric
        for metric in metrics:
            _check_metric(game, metric)
        if self.points and all(METRICS[metric].is_sifted for metric in metrics):
            raise InputError(
                f"{self.metric} takes no account of `points`: use `metric` average or lost"
            )
        if not 1 <= self.size <= MOST_WORDS:
            raise InputError(f"`size` must be from 1 to {MOST_WORDS}, not {self.size}")
        if not 1 <= self.top <= MOST_RESULTS:
            raise InputError(f"`top` must be from 1 to {MOST_RESULTS:,}, not {self.top}")
        if len(set(self.include)) < len(self.include):
            raise InputError("`include` names a word twice")
        if self.free < 0:
            raise InputError(f"`include` has {len(self.include)} words, more than `size`")
        if len(self.choices(game)) < self.free:
            raise InputError(f"the pool has too few words for an opener of {self.size}")
        if self.always_wins and self.metric != "casual":
            raise InputError(
                f'`always_wins` goes with `metric="casual"`: rank those by `then` {self.metric}'
            )
        if self.is_safe and self.metric != "average":
            raise InputError(f'`cover="safe"` ranks by the average: drop `metric` {self.metric}')
        _check_opener_size(game, self.size)


def read_query(
    game: Game,
    played: Iterable[str],
    pool: Words | None,
    include: str | Sequence[str],
    frequencies: str,
    cover: str,
    points: str | Sequence[int] | None,
    reading: Reading,
) -> tuple[Game, Query]:
    """The game in which to rank openers, and a query with these options that has no size yet.

    That game lacks the left-out words, other than those that the user has `played` or included.
    If they are only the daily game's slurs, they stay in, except under `safe`.
    """
    included, choices = parse_words(game, include), read_pool(game, pool, reading)
    if cover not in COVERS:
        raise InputError(f"openers are ranked with `cover` {', '.join(COVERS)}, not {cover!r:.40}")
    is_safe, scoring = cover == "safe", checked_points(game, points)
    if is_safe or not game.never_suggested.issuperset(game.left_out):
        game = game.admitting([*included, *played]).playable()
    if is_safe:
        check_size(game, every_word=True)
    return game, Query(0, "average", 1, choices, included, frequencies, False, is_safe, scoring)


def _check_metric(game: Game, metric: str) -> None:
    if metric not in METRICS:
        raise InputError(f"unknown metric {metric!r}: use {', '.join(METRICS)}")
    weighted = [name for name, kind in METRICS.items() if kind.takes_weights]
    if game.weights and metric not in weighted:
        raise InputError(
            f"{metric} takes no account of weights: use `metric` {', '.join(weighted)}, "
            "or drop `weights` and `past`"
        )


def parse_opener(game: Game, opener: str | Sequence[str]) -> tuple[str, ...]:
    """The words of an opener as a user typed it, if it can be played in this game."""
    if not (words := parse_words(game, opener)):
        raise InputError("`opener` names no word")
    _check_opener_size(game, len(words))
    return words


def _check_opener_size(game: Game, size: int) -> None:
    check_opener_fits(game, size)
    if size > 1 and game.mode != "normal":
        raise InputError(
            f"in {game.mode} mode a fixed second word is not always legal, so only single words "
            "are ranked: use one word, or build-tree to play a longer opener"
        )
