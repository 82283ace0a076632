"""A finished game, turn by turn: what each guess cost, and how lucky its colours were."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from solver_runtime import score
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.analysis.advice import Adviser, Rating
from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, is_legal
from wordle_compiler.search.engine import Engine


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


def review(game: Game, guesses: Sequence[str], effort: Effort) -> list[Turn]:
    """Rate a game that the last guess won.

    The number of guesses equals the first turn's best expectation, plus all costs, less all luck.
    """
    answer = guesses[-1]
    rows = [(guess, score(guess, answer)) for guess in guesses]
    _check_game(game, rows)
    if answer not in game.answers:
        warnings.warn(f"{answer} is not a listed answer; the review adds it", stacklevel=2)
        game = game.with_answers([*game.answers, answer])
    adviser = Adviser(Engine(Problem(game), effort))
    turns, expected_next = list[Turn](), 0.0
    for turn in reversed(range(len(rows))):
        position = adviser.position(rows[:turn])
        played = adviser.rate(
            position, adviser.engine.board.number[guesses[turn]], adviser.deadline()
        )
        found, proven = adviser.rate_best(position, 1, adviser.deadline())
        best = min([played, *found], key=lambda rating: rating.rank)
        luck = played.expected - 1 - expected_next
        size, expected_next = len(position.words), best.expected
        turns.insert(0, Turn(rows[turn][1], size, played, best, luck, proven and played.proven))
    return turns


def _check_game(game: Game, rows: Sequence[tuple[str, str]]) -> None:
    if len(rows) >= MAX_DEPTH // 2:
        raise InputError(f"{len(rows)} guesses are more than the limit of {MAX_DEPTH // 2 - 1}")
    for turn, (guess, _) in enumerate(rows[:-1]):
        if guess == rows[-1][0]:
            raise InputError(f"the game ended when guess {turn + 1}, {guess}, was the answer")
        if not is_legal(game.mode, guess, rows[:turn]):
            raise InputError(f"guess {turn + 1}, {guess}, is not legal in {game.mode} mode")
