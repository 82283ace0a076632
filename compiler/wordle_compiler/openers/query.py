"""What an opener search is asked for."""

from dataclasses import dataclass

from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import Game

METRICS = ("coverage", "entropy", "groups", "expected", "average")
WEIGHTED_METRICS = ("entropy", "expected", "average")
MOST_RESULTS = 100_000


@dataclass(frozen=True)
class Query:
    size: int
    metric: str
    top: int = 10
    pool: tuple[str, ...] | None = None
    """The words that the opener may use; None allows every guess."""
    include: tuple[str, ...] = ()
    frequencies: str = "guesses"

    @property
    def free(self) -> int:
        """How many words the search chooses."""
        return self.size - len(self.include)

    def choices(self, game: Game) -> list[str]:
        """The words that it chooses from."""
        pool = game.guesses if self.pool is None else self.pool
        return [word for word in pool if word not in self.include]

    def check(self, game: Game) -> None:
        """Refuse a search that has no meaning in this game."""
        check_metric(game, self.metric)
        if not 1 <= self.size <= 3:
            raise InputError(f"--size must be 1, 2 or 3, not {self.size}")
        if not 1 <= self.top <= MOST_RESULTS:
            raise InputError(f"--top must be from 1 to {MOST_RESULTS:,}, not {self.top}")
        if len(set(self.include)) < len(self.include):
            raise InputError("--include names a word twice")
        if self.free < 0:
            raise InputError(f"--include has {len(self.include)} words, more than --size")
        if len(self.choices(game)) < self.free:
            raise InputError(f"the pool has too few words for an opener of {self.size}")
        if game.weights and self.free > 2:
            raise InputError("with weights, at most two words are searched: fix one with --include")
        check_opener_size(game, self.size)


def check_metric(game: Game, metric: str) -> None:
    if metric not in METRICS:
        raise InputError(f"unknown metric {metric!r}: use {', '.join(METRICS)}")
    if game.weights and metric not in WEIGHTED_METRICS:
        raise InputError(
            f"{metric} takes no account of weights: use --metric {', '.join(WEIGHTED_METRICS)}, "
            "or drop --weights and --past"
        )


def check_opener_size(game: Game, size: int) -> None:
    if size > game.max_guesses:
        raise InputError(f"an opener of {size} words does not fit --max-guesses {game.max_guesses}")
    if size > 1 and game.mode != "normal":
        raise InputError(
            f"in {game.mode} mode a fixed second word is not always legal, so only single words "
            "are ranked: use --size 1, or build-tree to play a longer opener"
        )
