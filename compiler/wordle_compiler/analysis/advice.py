"""The best next guesses from any position."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from solver_runtime.colours import Row, colours_to_code
from solver_runtime.conflicts import conflict_message
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.effort import Effort, share_of
from wordle_compiler.errors import InputError, NoWordFitsError
from wordle_compiler.game.likely import rarities
from wordle_compiler.game.problem import Override, Problem
from wordle_compiler.game.rules import Game, words_that_fit
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import Position, StoppedError, ranked_guesses
from wordle_compiler.search.ranking import best_guesses

MOST_RESULTS = 10_000
_QUICK_BREADTH = 12


@dataclass(frozen=True)
class Rating:
    """One guess at one position, with the best play after it. Counts include the guess."""

    word: str
    total: int
    weighted_total: int
    expected: float
    """The weighted average."""
    worst: int
    lost: int
    """How many of the candidates it does not win within the limit."""
    lost_weight: int
    proven: bool

    @property
    def rank(self) -> tuple[int, int]:
        """Lower is better."""
        return self.lost_weight, self.weighted_total


@dataclass(frozen=True)
class Advice:
    candidates: tuple[str, ...]
    """Likeliest first, and then in alphabetical order."""
    chances: dict[str, float]
    widened: bool
    """No listed answer fits, so the candidates are other allowed words."""
    others: tuple[str, ...]
    """The allowed words that fit but are not listed answers."""
    results: tuple[Rating, ...]
    proven: bool


def advise(game: Game, rows: Sequence[Row], top: int, effort: Effort) -> Advice:
    """The `top` best guesses after these rows."""
    if not 1 <= top <= MOST_RESULTS:
        raise InputError(f"--top must be from 1 to {MOST_RESULTS:,}, not {top}")
    if len(rows) >= MAX_DEPTH // 2:
        raise InputError(f"{len(rows)} rows are more than the limit of {MAX_DEPTH // 2 - 1}")
    for guess, colours in rows:
        if set(colours) == {"G"}:
            raise InputError(f"the game is already won with {guess}")
    listed, others = (words_that_fit(words, rows) for words in (game.answers, game.others))
    candidates = listed or others
    if not candidates:
        raise NoWordFitsError(conflict_message(rows, game.guesses))
    left = game.with_answers(candidates)
    rarity = dict(zip(listed + others, rarities(game, listed + others), strict=True))
    adviser = Adviser(Engine(Problem(left), effort))
    ratings, proven = adviser.rate_best(adviser.position(rows), top, adviser.deadline())
    weights, total = left.weight_of, sum(left.weight_of.values())
    chances = {
        w: weights[w] / total for w in sorted(weights, key=lambda w: (-weights[w], rarity[w]))
    }
    unlisted = tuple(sorted(others, key=rarity.__getitem__))
    return Advice(tuple(chances), chances, not listed, unlisted, tuple(ratings), proven)


class Adviser:
    """Rates guesses at the positions of one game."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.plan = engine, Plan(engine)

    def deadline(self) -> float:
        """When the time for a position that is begun now is up."""
        limit = self.engine.effort.time_limit
        return math.inf if limit is None else time.monotonic() + limit

    def position(self, rows: Sequence[Row]) -> Position:
        """The answers that fit the rows."""
        board, words = self.engine.board, self.engine.root.words
        for turn, (guess, colours) in enumerate(rows):
            words = words[board.codes(board.numbers([guess]), words) == colours_to_code(colours)]
            self.plan.paths[words, turn] = board.number[guess]
        return Position(np.array(words), self.plan.history(tuple(rows)), self.engine.root.limit)

    def rate_best(self, position: Position, top: int, deadline: float) -> tuple[list[Rating], bool]:
        """The best guesses, and whether it is proven that no others are better."""
        engine = self.engine
        ranked, proven = [], False
        progress = engine.effort.progress.showing(
            lambda: f"ranking guesses, {engine.nodes:,} tried"
        )
        with progress, suppress(StoppedError):
            if deadline < math.inf:
                breadth = max(top, _QUICK_BREADTH)
                soon = share_of(deadline, 0.5)
                ranked = best_guesses(engine, position, top, deadline=soon, breadth=breadth)
            ranked = best_guesses(engine, position, top, deadline=share_of(deadline, 0.6))
            proven = True
        guesses = [guess for _, guess in ranked[:top]] or [self._most_merit(position)]
        ratings = [
            self.rate(position, guess, share_of(deadline, 1 / (len(guesses) - done)))
            for done, guess in enumerate(guesses)
        ]
        ratings.sort(key=lambda rating: (rating.rank, rating.worst))
        return ratings, proven and all(rating.proven for rating in ratings)

    def rate(self, position: Position, guess: int, deadline: float) -> Rating:
        """Play the guess out."""
        plan, word = self.plan, self.engine.board.words[guess]
        plan.use_rules([Override(plan.rows(position.history), word)])
        proven = play_optimally(plan, position, deadline).proven
        guesses, (lost, total) = plan.depths(position.words) - position.turn, plan.outcome(position)
        return Rating(
            word,
            total=int(guesses.sum()),
            weighted_total=total,
            expected=total / int(plan.board.weights[position.words].sum()),
            worst=int(guesses.max()),
            lost=len(plan.lost_words(position)),
            lost_weight=lost,
            proven=proven,
        )

    def _most_merit(self, position: Position) -> int:
        return self.engine.call(lambda s: int(ranked_guesses(s, position)[0, 0]))
