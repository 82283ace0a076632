"""The best next guesses from any position."""

import math
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from solver_runtime import load
from solver_runtime.colours import Row, colours_to_code, words_that_fit
from solver_runtime.lookup import rows_of
from solver_runtime.modes import broken_rule, illegal_guesses
from solver_runtime.terminal import warn
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.game.conflicts import conflict_message
from wordle_compiler.game.likely import rarities, unfamiliarity
from wordle_compiler.game.problem import Override, Problem
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.planning.keeper import PlayKeeper
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.player.defaults import daily_tree
from wordle_compiler.reading.typed import Rows, parse_turns, parse_words
from wordle_compiler.search.costs import Goal
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.cache import RESULTS
from wordle_compiler.system.effort import Effort, share_of
from wordle_compiler.system.errors import InputError, NoWordFitsError
from wordle_compiler.system.prose import brief_repr

MOST_RESULTS = 10_000
DEFAULT_SECONDS = 10
_QUICK_BREADTH = 12
_SHARE_FOR_TRIED = 0.5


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
    """The allowed words that fit but are not listed answers, if they may be suggested."""
    results: tuple[Rating, ...]
    proven: bool
    tried: tuple[Rating, ...] = ()
    """The player's own words, in the order given."""

    __repr__ = brief_repr


def advise(
    game: Game,
    rows: Rows = (),
    *,
    top: int = 5,
    avoid: str | Sequence[str] = (),
    tried: str | Sequence[str] = (),
    effort: Effort | None = None,
) -> Advice:
    """The `top` best guesses after these rows but for the words to `avoid`, and the `tried` ones.

    An avoided word can still be the answer, unless no other listed answer fits. The search takes
    at most `DEFAULT_SECONDS` unless the effort has a limit; with `math.inf` it ends in a proof.
    """
    check_top(top)
    effort, avoided = effort or Effort(), parse_words(game, avoid)
    effort.clock.restart()  # A bot may use one effort for every turn.
    played = rows_so_far(game, rows)
    own = tuple(dict.fromkeys(parse_words(game, tried)))
    for word in own:
        if rule := broken_rule(game.mode, word, played):
            raise InputError(f"--try {word} is illegal here in {game.mode} mode: {rule}")
    candidates, others = words_left(game, played, avoided)
    left = game.with_answers(candidates)
    adviser = Adviser(left, effort, game, played, avoided)
    deadline = effort.started + effort.seconds(DEFAULT_SECONDS)
    position, soon = adviser.position(played), share_of(deadline, _SHARE_FOR_TRIED)
    rated = []
    for at, word in enumerate(own):
        # A word that the game leaves out must not become one that the others may go on with.
        rater = (
            Adviser(left.admitting([word]), effort, game, played)
            if word in left.left_out
            else adviser
        )
        place, guess = rater.position(played), rater.engine.matrix.number[word]
        rated.append(rater.rate(place, guess, share_of(soon, 1 / (len(own) - at))))
    ratings, proven = adviser.rate_best(position, top, deadline)
    best = {rating.word: rating for rating in ratings}
    rarity = dict(zip(candidates + others, rarities(game, candidates + others), strict=True))
    weights, total = left.weight_of, sum(left.weight_of.values())
    chances = {
        w: weights[w] / total for w in sorted(weights, key=lambda w: (-weights[w], rarity[w]))
    }
    unlisted = tuple(sorted(others, key=rarity.__getitem__))
    widened = candidates[0] not in game.weight_of
    return Advice(
        tuple(chances),
        chances,
        widened,
        unlisted,
        tuple(ratings),
        proven,
        tuple(best.get(rating.word, rating) for rating in rated),
    )


def rows_so_far(game: Game, rows: Rows) -> tuple[Row, ...]:
    """The rows of a game that is still open. A guess that the mode forbids gets a warning."""
    played = rows_of(parse_turns(game, rows, 1)[1], 0)
    if len(played) >= MAX_DEPTH // 2:
        raise InputError(f"{len(played)} rows are more than the limit of {MAX_DEPTH // 2 - 1}")
    for guess, colours in played:
        if set(colours) == {"G"}:
            raise InputError(f"the game is already won with {guess}")
    for warning in illegal_guesses(game.mode, played):
        warn(warning)
    return played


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
    decent = tuple(word for word in others if word not in game.never_suggested)
    for words, unlisted in ((listed, decent), (decent, decent), (others, others)):
        if set(words).difference(avoided):
            return words, unlisted
    raise NoWordFitsError(f"no word fits but {', '.join(listed + others)}, which is to be avoided")


def usual_openers(game: Game, effort: Effort) -> list[str]:
    """The first word of `wordle-solve`, and an everyday one, if they stand in for a search.

    They do in a daily game with a history, unless a time limit asks for the search. Such a game
    is new each day, so that no search could be kept, and its best first word hardly changes.
    """
    if not (game.daily and game.daily.used and effort.time_limit is None):
        return []
    solver, plain = load(daily_tree(game.mode)), load("daily-common")
    words = [solver.root.guess, plain.root.guess]
    return words if game.max_guesses == solver.max_guesses and all(map(game.allows, words)) else []


class Adviser:
    """Rates guesses for the answers of `left`, which may be only some of those of `game`.

    It can rate the guesses of the rows that were `played`, even those that the game leaves out.
    """

    def __init__(
        self,
        left: Game,
        effort: Effort,
        game: Game,
        played: Sequence[Row] = (),
        avoided: Sequence[str] = (),
    ) -> None:
        engine = Engine(left.admitting(guess for guess, _ in played).playable(), effort)
        self.engine, self._plan, self._game = engine, Plan(engine, Problem(engine.game)), game
        self._avoided = engine.matrix.numbers(filter(engine.game.allows, avoided))
        self._hidden = engine.matrix.numbers(filter(engine.game.allows, game.never_suggested))

    def position(self, rows: Sequence[Row]) -> Position:
        """The answers that fit the rows."""
        matrix, words = self.engine.matrix, self.engine.root.words
        for guess, colours in rows:
            words = words[matrix.codes(matrix.numbers([guess]), words) == colours_to_code(colours)]
        return Position(np.array(words), self._plan.history(tuple(rows)), self.engine.root.limit)

    def rate_best(
        self, position: Position, top: int, deadline: float, among: Collection[str] | None = None
    ) -> tuple[list[Rating], bool]:
        """The best guesses of all or `among` some, and whether it is proven that they are."""
        engine = self.engine
        ranked, proven, barred = [], False, self._barred(position, among)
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
        guesses = [guess for *_, guess in order[:top]] or self._most_merit(position, barred)
        ratings, last = list[Rating](), engine.effort.with_grace(deadline)
        for left, guess in zip(range(len(guesses), 0, -1), guesses, strict=True):
            if ratings and time.monotonic() > last:
                proven = False
                break
            ratings.append(self.rate(position, guess, share_of(deadline, 1 / left)))
        ratings.sort(key=lambda rating: (rating.rank, engine.matrix.number[rating.word] not in own))
        return ratings, proven and all(rating.proven for rating in ratings)

    def rate(
        self, position: Position, guess: int, deadline: float, reuses_plays: bool = False
    ) -> Rating:
        """Play the guess out."""
        rule = Override(self._plan.rows(position.history), self.engine.matrix.words[guess])
        plan = self._plan.draft(position, self._plan.problem.with_overrides([rule]))
        if reuses_plays:
            proven = _play_as_before(plan, position, rule, deadline)
        else:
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

    def guesses_for(self, position: Position, answer: int, deadline: float) -> int:
        """The turn on which the best play of the position wins this answer."""
        plan = self._plan.draft(position)
        play_optimally(plan, position, deadline)
        return int(plan.depths(np.array([answer], np.uint32))[0])

    def _barred(self, position: Position, among: Collection[str] | None) -> list[int]:
        """The guesses not to offer.

        If a word that can win also tells all the others apart, no word that cannot win is offered.
        """
        matrix, words = self.engine.matrix, position.words
        barred = np.full(len(matrix.words), among is not None)
        barred[matrix.numbers(among or ())] = False
        barred[self._avoided] = True
        if np.setdiff1d(words, [*self._hidden, *self._avoided]).size:
            barred[self._hidden] = True
        if len(words) <= 3**matrix.length:
            cells = matrix.cells[matrix.row_of[words][:, None], words[~barred[words]]]
            if np.diff(np.sort(cells, axis=0), axis=0).all(axis=0).any():
                barred |= ~np.isin(np.arange(len(barred)), words)
        return np.flatnonzero(barred).tolist()

    def _most_merit(self, position: Position, barred: list[int]) -> list[int]:
        """The guess that splits the words best, if any that is not barred tells something."""
        guesses = self.engine.merits(position)[:, 0]
        return list(guesses[~np.isin(guesses, barred)][:1].tolist())


def _play_as_before(plan: Plan, position: Position, rule: Override, deadline: float) -> bool:
    """Search only the groups that an earlier run has not played, and say if all are proven.

    From one day to the next, only the group of the last answer changes.
    """
    game = plan.engine.game
    terms = ["plays", str(rule), fingerprint(game.guesses), game.mode, game.max_guesses]
    were_proven, plays = RESULTS.get_json(terms) or (True, {})
    keeper = PlayKeeper(plan, plays)
    proven = play_optimally(plan, position, deadline, keeper).proven and were_proven
    plan.engine.effort.check_interrupt()
    for group in plan.free_positions([position]):
        keeper.keep(group)
    RESULTS.put_json(terms, (proven, keeper.plays()))
    return bool(proven)
