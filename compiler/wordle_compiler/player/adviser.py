"""The searches behind a player's questions: choosing a guess, ranking guesses and rating one."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

import numpy as np

from solver_runtime.colours import Row, colours_to_code
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.cover import play_cover
from wordle_compiler.planning.cover_search import CoverSearch
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.player.memory import Finding
from wordle_compiler.player.rating import Rating
from wordle_compiler.search.costs import NO_BUDGET, OPTIMAL, Goal
from wordle_compiler.search.engine import SHORT_SEARCH_TABLE, Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort

_QUICK_BREADTH, _COVER_BREADTHS = 12, (1, 4)
_TABLE_BYTES_FOR_A_WORD = 8 << 10
"""That is enough for the few seconds that a question has by default, in normal mode."""


class Adviser:
    """For the game with only these answers.

    It can rate the guesses of the rows that were `played`, even those that the game leaves out.
    An `earlier` adviser passes on its colours and what it has solved, if the games are alike.
    """

    def __init__(
        self,
        game: Game,
        answers: Iterable[str],
        effort: Effort,
        played: Sequence[Row] = (),
        avoided: Sequence[str] = (),
        earlier: "Adviser | None" = None,
    ) -> None:
        left = game.with_answers(answers).admitting(guess for guess, _ in played).playable()
        shared = earlier and earlier.engine.reweighed(left, game)
        table = SHORT_SEARCH_TABLE
        if game.mode == "normal" and effort.time_limit is None:
            table = min(table, _TABLE_BYTES_FOR_A_WORD * max(len(left.answers), 256))
        self.engine: Engine = shared or Engine(left, effort, table, whole=game)
        self._effort, self._plan = effort, Plan(self.engine, Problem(left))
        self._avoided, self._hidden = self._numbers(avoided), self._numbers(game.never_suggested)

    def position(self, rows: Sequence[Row]) -> Position:
        """The answers that fit the rows."""
        matrix, words = self.engine.matrix, self.engine.root.words
        for guess, colours in rows:
            words = words[matrix.codes(matrix.numbers([guess]), words) == colours_to_code(colours)]
        return Position(np.array(words), self._plan.history(tuple(rows)), self.engine.root.limit)

    def choose(self, rows: Sequence[Row], covered: Sequence[str]) -> Finding:
        """The guess of the best play that also counts these words."""
        position = self.position(rows)
        plan, counted = self._covering(position, covered)
        with self._effort.part(shares.BEFORE_A_COVER if covered else shares.ALL):
            proven = play_optimally(plan, position, shortens=False).proven
            guess = self._first_of_its_equals(plan, position, proven)
            if covered and guess != plan.guess_at(position):
                play_optimally(other := plan.draft_with(position, guess), position, shortens=False)
                plan.put(position, other.play_of(position))
        is_rushed = not proven
        if covered:
            proven &= play_cover(plan, counted, shares.COVER_FOR_A_PLAYER, self._avoided.tolist())
            guess, is_rushed = plan.guess_at(position), is_rushed or self._effort.is_over
        return Finding(plan.matrix.words[guess], plan.standing(counted), proven, is_rushed)

    def is_beaten(
        self, rows: Sequence[Row], covered: Sequence[str], played: Rating, best: Rating
    ) -> bool:
        """Whether a quick look proves that `choose` has a better guess than the played one."""
        position = self.position(rows)
        if not (played.proven and best.proven) or position.turns == 1:
            return False
        if played.lost_weight > best.lost_weight or not covered:
            return True
        plan, counted = self._covering(position, covered)
        search = CoverSearch(plan, counted, self._hidden.tolist())
        plain = plan.costs.cost(best.lost_weight, best.weighted_total)
        spare = (played.weighted_total - best.weighted_total) // plan.matrix.divisor
        with suppress(StoppedError):
            return search.engine.threads.call(
                lambda: any(search.extra(counted, plain, spare, n) for n in _COVER_BREADTHS)
            )
        return False

    def best_guesses(
        self, position: Position, top: int, among: Collection[str] | None = None
    ) -> tuple[list[str], bool]:
        """The best guesses of all or `among` some, and whether it is proven that they are."""
        engine, effort = self.engine, self._effort
        ranked, proven, barred = [], False, self._barred(position, among)

        def describe() -> str:
            return f"ranking guesses, {engine.nodes:,} tried"

        passes = [(OPTIMAL, shares.EXACT_RANKING)]
        if effort.is_timed:  # Most proofs are quick. The others need something to fall back on.
            quick = Goal(breadth=max(top, _QUICK_BREADTH))
            passes[:0] = (OPTIMAL, shares.FIRST_PROOF), (quick, shares.HALF)
        for goal, share in passes:
            if not proven:
                with effort.progress.showing(describe), effort.part(share), suppress(StoppedError):
                    ranked = engine.best_guesses(position, top, barred=barred, goal=goal)
                    proven = goal is OPTIMAL
        guesses = self._in_order(position, ranked)[:top] or self.most_telling(position, 1, barred)
        return engine.matrix.spell(guesses), proven

    def rate_best(
        self, position: Position, top: int, among: Collection[str] | None = None
    ) -> tuple[list[Rating], bool]:
        """The same with their figures, for as many as there is time for."""
        words, proven = self.best_guesses(position, top, among)
        ratings = self.rate_each(position, words)
        own = set(self.engine.matrix.spell(position.words))
        ratings.sort(key=lambda rating: (rating.rank, rating.word not in own))
        return ratings, proven and len(ratings) == len(words) and all(r.proven for r in ratings)

    def rate_each(self, position: Position, words: Sequence[str]) -> list[Rating]:
        """The words share the time. If it runs out, only the first ones are rated."""
        ratings: list[Rating] = []
        with self._effort.part(shares.AT_LEAST_A_MOMENT):
            while len(ratings) < len(words) and not (ratings and self._effort.is_over):
                with self._effort.part(shares.ALL, among=len(words) - len(ratings)):
                    ratings.append(self.rate(position, words[len(ratings)]))
        return ratings

    def rate(
        self,
        position: Position,
        word: str | None = None,
        opener: tuple[str, ...] = (),
        shortens: bool = True,
    ) -> Rating:
        """Play out the word, or else the best guess. The rest of the `opener` follows it."""
        plan = self._plan.draft(position, Problem(self.engine.game, opener))
        if word is not None:
            plan = plan.draft_with(position, plan.matrix.number[word])
        proven = play_optimally(plan, position, shortens=shortens).proven
        guesses, (lost, total) = plan.depths(position.words) - position.turn, plan.outcome(position)
        return Rating(
            plan.matrix.words[plan.guess_at(position)],
            total=int(guesses.sum()),
            weighted_total=total,
            expected=total / int(plan.matrix.weights[position.words].sum()),
            worst=int(guesses.max()),
            lost=len(plan.lost_words(position)),
            lost_weight=lost,
            proven=proven,
        )

    def most_telling(
        self, position: Position, most: int, barred: Sequence[int] | None = None
    ) -> list[int]:
        """The guesses that split the words best, with no search."""
        barred = self._barred(position, None) if barred is None else barred
        guesses = self.engine.merits(position)[:, 0]
        return list(guesses[~np.isin(guesses, barred)][:most].tolist())

    def _covering(self, position: Position, covered: Sequence[str]) -> tuple[Plan, Position]:
        """The position with these words added, and a draft in which they are covered."""
        plan, others = self._plan, self._numbers(covered)
        plan.is_covered[:] = False
        plan.is_covered[others] = True
        counted = plan.counted_in(position._replace(words=np.append(position.words, others)))
        return plan.draft(counted), counted

    def _first_of_its_equals(self, plan: Plan, position: Position, proven: bool) -> int:
        """The plan's guess, or the one that a ranking puts first. It is never a barred one."""
        guess, barred = plan.guess_at(position), self._barred(position, None)
        is_barred, ranked = guess in barred, []
        if proven or is_barred:
            budget = NO_BUDGET if is_barred else plan.cost(position) + 1
            with self._effort.part(shares.HALF), suppress(StoppedError):
                ranked = self.engine.best_guesses(position, 1, budget, barred=barred)
        spares = self.most_telling(position, 1, barred) if is_barred and not ranked else []
        return [*self._in_order(position, ranked), *spares, guess][0]

    def _in_order(self, position: Position, ranked: list[tuple[int, int]]) -> list[int]:
        return [guess for _, guess in self._plan.in_order(position, ranked)]

    def _barred(self, position: Position, among: Collection[str] | None) -> list[int]:
        """The guesses not to offer.

        If a word that can win also tells all the others apart, no word that cannot win is offered.
        """
        matrix, words = self.engine.matrix, position.words
        barred = np.full(len(matrix.words), among is not None)
        barred[self._numbers(among or ())] = False
        barred[self._avoided] = True
        if np.setdiff1d(words, [*self._hidden, *self._avoided]).size:
            barred[self._hidden] = True
        if len(words) <= matrix.patterns.max():  # No guess makes more groups than that.
            cells = matrix.cells[matrix.row_of[words][:, None], words[~barred[words]]]
            if np.diff(np.sort(cells, axis=0), axis=0).all(axis=0).any():
                barred |= ~np.isin(np.arange(len(barred)), words)
        return np.flatnonzero(barred).tolist()

    def _numbers(self, words: Iterable[str]) -> Array:
        """Those of the words that the search may play."""
        matrix = self.engine.matrix
        return matrix.numbers(filter(matrix.number.__contains__, words))


class Advisers:
    """For many questions about a game, or about the games of one day after another.

    An adviser for a few answers is quick to make. Once those have cost as much as one for all the
    answers, that one is made, and is passed on from game to game.
    """

    def __init__(self, effort: Effort) -> None:
        self.effort, self._answers_asked = effort, 0
        self._whole: Adviser | None = None

    def of(self, game: Game, answers: Collection[str]) -> Adviser:
        """One that has at least these answers."""
        self._answers_asked += len(answers)
        if 2 * self._answers_asked < len(game.answers):
            return Adviser(game, answers, self.effort)
        if self._whole is None or self._whole.engine.whole != game:
            self._whole = Adviser(game, game.answers, self.effort, earlier=self._whole)
        return self._whole
