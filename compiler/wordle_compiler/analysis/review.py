"""A finished game, turn by turn: what each guess cost, and how lucky its colours were."""

import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from solver_runtime.boards import is_won
from solver_runtime.colours import Row
from solver_runtime.modes import illegal_guesses
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.analysis.advice import Adviser, Rating, words_left
from wordle_compiler.effort import Effort, share_of
from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.typed import Rows, parse_played
from wordle_compiler.search.engine import Engine

DEFAULT_SECONDS = 4


@dataclass(frozen=True)
class Turn:
    """Figures are in expected guesses from this turn on."""

    colours: str
    candidates: int
    played: Rating
    best: Rating
    luck: float
    """How many fewer guesses were to be expected once the colours were seen."""
    proven: bool

    @property
    def cost(self) -> float:
        """How many more guesses were to be expected than with the best guess."""
        return self.played.expected - self.best.expected


@dataclass(frozen=True)
class Review:
    """For a game that ends on the answer, its guesses are `expected` plus `cost` less `luck`."""

    turns: tuple[Turn, ...]
    answer: str | None
    """None if the last guess was not it."""
    limit: int

    @property
    def won(self) -> bool:
        return self.answer is not None and len(self.turns) <= self.limit

    @property
    def expected(self) -> float:
        return self.turns[0].best.expected

    @property
    def cost(self) -> float:
        return sum(turn.cost for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def proven(self) -> bool:
        return all(turn.proven for turn in self.turns)


def review(
    game: Game, guesses: Rows, *, grid: str | None = None, effort: Effort | None = None
) -> Review:
    """Rate a game, turn by turn.

    The effort's time limit is for each turn, and is `DEFAULT_SECONDS` unless it is given. With
    `math.inf` every figure is proven.
    """
    rows = parse_played(game, guesses, grid)
    _check_game(game, rows)
    left = words_left(game, rows)[0]
    if left[0] not in game.weight_of:
        warnings.warn(f"{left[0]} is not a listed answer; the review adds it", stacklevel=2)
        game = game.with_answers([*game.answers, *left])
    effort = effort or Effort()
    adviser, seconds = Adviser(Engine(game, effort), game), effort.seconds(DEFAULT_SECONDS)
    turns, expected_next, number = list[Turn](), 0.0, adviser.engine.matrix.number
    if not is_won(rows):
        onward, _ = adviser.rate_best(adviser.position(rows), 1, time.monotonic() + seconds)
        expected_next = onward[0].expected
    for turn in reversed(range(len(rows))):
        position, deadline = adviser.position(rows[:turn]), time.monotonic() + seconds
        played = adviser.rate(position, number[rows[turn][0]], share_of(deadline, 0.5))
        found, proven = adviser.rate_best(position, 1, deadline)
        best = min([played, *found], key=lambda rating: rating.rank)
        luck = played.expected - 1 - expected_next
        size, expected_next = len(position.words), best.expected
        turns.insert(0, Turn(rows[turn][1], size, played, best, luck, proven and played.proven))
    return Review(tuple(turns), rows[-1][0] if is_won(rows) else None, game.max_guesses)


def _check_game(game: Game, rows: Sequence[Row]) -> None:
    if len(rows) >= MAX_DEPTH // 2:
        raise InputError(f"{len(rows)} guesses are more than the limit of {MAX_DEPTH // 2 - 1}")
    for turn, (guess, _) in enumerate(rows[:-1], 1):
        if is_won(rows[:turn]):
            raise InputError(f"the game ended when guess {turn}, {guess}, was the answer")
    if faults := illegal_guesses(game.mode, rows):
        raise InputError(faults[0])
