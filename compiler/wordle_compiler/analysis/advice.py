"""The best next guesses from any position."""

import math
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from solver_runtime.boards import rows_of
from solver_runtime.colours import Row, colours_to_code, words_that_fit
from solver_runtime.conflicts import conflict_message
from solver_runtime.modes import illegal_guesses
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.effort import Effort, share_of
from wordle_compiler.errors import InputError, NoWordFitsError
from wordle_compiler.game.likely import rarities, unfamiliarity
from wordle_compiler.game.problem import Override, Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.reading.typed import Rows, parse_turns, parse_words
from wordle_compiler.search.costs import Goal
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError

MOST_RESULTS = 10_000
DEFAULT_SECONDS = 10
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


def advise(
    game: Game,
    rows: Rows = (),
    *,
    top: int = 5,
    avoid: str | Sequence[str] = (),
    effort: Effort | None = None,
) -> Advice:
    """The `top` best guesses after these rows, other than the words to `avoid`.

    Such a word can still be the answer, unless no other listed answer fits. The search takes at
    most `DEFAULT_SECONDS` unless the effort has a limit; with `math.inf` it ends in a proof.
    """
    check_top(top)
    effort, avoided = effort or Effort(), parse_words(game, avoid)
    effort.clock.restart()  # A bot may use one effort for every turn.
    played = rows_of(parse_turns(game, rows, 1)[1], 0)
    if len(played) >= MAX_DEPTH // 2:
        raise InputError(f"{len(played)} rows are more than the limit of {MAX_DEPTH // 2 - 1}")
    for guess, colours in played:
        if set(colours) == {"G"}:
            raise InputError(f"the game is already won with {guess}")
    for warning in illegal_guesses(game.mode, played):
        warnings.warn(warning, stacklevel=2)
    candidates, others = words_left(game, played, avoided)
    left = game.with_answers(candidates)
    adviser = Adviser(Engine(left, effort), game, avoided)
    deadline = effort.started + effort.seconds(DEFAULT_SECONDS)
    ratings, proven = adviser.rate_best(adviser.position(played), top, deadline)
    rarity = dict(zip(candidates + others, rarities(game, candidates + others), strict=True))
    weights, total = left.weight_of, sum(left.weight_of.values())
    chances = {
        w: weights[w] / total for w in sorted(weights, key=lambda w: (-weights[w], rarity[w]))
    }
    unlisted = tuple(sorted(others, key=rarity.__getitem__))
    widened = candidates[0] not in game.weight_of
    return Advice(tuple(chances), chances, widened, unlisted, tuple(ratings), proven)


def check_top(top: int) -> None:
    if top not in range(1, MOST_RESULTS + 1):
        raise InputError(f"--top must be from 1 to {MOST_RESULTS:,}, not {top}")


def words_left(
    game: Game, rows: Sequence[Row], avoided: Sequence[str] = ()
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words to play for, and the words that fit but are not listed answers."""
    listed, others = (words_that_fit(words, rows) for words in (game.answers, game.others))
    if not (listed or others):
        raise NoWordFitsError(conflict_message(rows, game.guesses))
    for words in (listed, others):
        if set(words).difference(avoided):
            return words, others
    raise NoWordFitsError(f"no word fits but {', '.join(listed + others)}, which is to be avoided")


class Adviser:
    """Rates guesses in the engine's game, which may have only some of the answers of `game`."""

    def __init__(self, engine: Engine, game: Game, avoided: Sequence[str] = ()) -> None:
        self.engine, self._plan, self._game = engine, Plan(engine, Problem(engine.game)), game
        self._avoided = engine.matrix.numbers(avoided)

    def position(self, rows: Sequence[Row]) -> Position:
        """The answers that fit the rows."""
        matrix, words = self.engine.matrix, self.engine.root.words
        for guess, colours in rows:
            words = words[matrix.codes(matrix.numbers([guess]), words) == colours_to_code(colours)]
        return Position(np.array(words), self._plan.history(tuple(rows)), self.engine.root.limit)

    def rate_best(self, position: Position, top: int, deadline: float) -> tuple[list[Rating], bool]:
        """The best guesses, and whether it is proven that no others are better."""
        engine = self.engine
        ranked, proven, barred = [], False, self._barred(position)
        progress = engine.effort.progress.showing(
            lambda: f"ranking guesses, {engine.nodes:,} tried"
        )
        with progress, suppress(StoppedError):
            if deadline < math.inf:
                quick, soon = Goal(breadth=max(top, _QUICK_BREADTH)), share_of(deadline, 0.5)
                ranked = engine.best_guesses(
                    position, top, barred=barred, goal=quick, deadline=soon
                )
            soon = share_of(deadline, 0.6)
            ranked = engine.best_guesses(position, top, barred=barred, deadline=soon)
            proven = True
        words = engine.matrix.spell(guess for _, guess in ranked)
        own, ease = set(position.words.tolist()), unfamiliarity(self._game, words)
        order = sorted((n, g not in own, e, g) for (n, g), e in zip(ranked, ease, strict=True))
        guesses = [guess for *_, guess in order[:top]] or [self._most_merit(position, barred)]
        ratings, last = list[Rating](), engine.effort.with_grace(deadline)
        for left, guess in zip(range(len(guesses), 0, -1), guesses, strict=True):
            if ratings and time.monotonic() > last:
                proven = False
                break
            ratings.append(self.rate(position, guess, share_of(deadline, 1 / left)))
        ratings.sort(key=lambda rating: (rating.rank, engine.matrix.number[rating.word] not in own))
        return ratings, proven and all(rating.proven for rating in ratings)

    def rate(self, position: Position, guess: int, deadline: float) -> Rating:
        """Play the guess out."""
        rule = Override(self._plan.rows(position.history), self.engine.matrix.words[guess])
        plan = self._plan.draft(position, self._plan.problem.with_overrides([rule]))
        proven = play_optimally(plan, position, deadline).proven
        guesses, (lost, total) = plan.depths(position.words) - position.turn, plan.outcome(position)
        return Rating(
            rule.guess,
            total=int(guesses.sum()),
            weighted_total=total,
            expected=total / int(plan.matrix.weights[position.words].sum()),
            worst=int(guesses.max()),
            lost=len(plan.lost_words(position)),
            lost_weight=lost,
            proven=proven,
        )

    def _barred(self, position: Position) -> list[int]:
        """The words to avoid and, if one that can win tells all apart, those that cannot win."""
        matrix, words = self.engine.matrix, position.words
        barred, usable = np.zeros(len(matrix.words), bool), np.setdiff1d(words, self._avoided)
        if len(words) <= 3**matrix.length:
            cells = matrix.cells[matrix.row_of[words][:, None], usable]
            barred[:] = np.diff(np.sort(cells, axis=0), axis=0).all(axis=0).any()
        barred[words] = False
        barred[self._avoided] = True
        return np.flatnonzero(barred).tolist()

    def _most_merit(self, position: Position, barred: list[int]) -> int:
        guesses = self.engine.merits(position)[:, 0]
        return int(guesses[~np.isin(guesses, barred)][0])
