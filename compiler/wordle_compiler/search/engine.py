"""The way into the search. Each call takes a position and a goal, and returns its result."""

import copy
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from wordle_compiler.game.likely import rarities
from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import Array
from wordle_compiler.native.kernels import prepare
from wordle_compiler.search.calls import (
    budgets_up_to,
    cost_within,
    new_contest,
    standings,
    take_part,
)
from wordle_compiler.search.costs import NO_BUDGET, OPTIMAL, Costs, Goal
from wordle_compiler.search.kernels.cells import paint
from wordle_compiler.search.kernels.entries import (
    line_cost,
    make_shared_sheet,
    rank_merits,
    top_merit,
)
from wordle_compiler.search.kernels.keys import random_keys
from wordle_compiler.search.kernels.table import new_table
from wordle_compiler.search.kernels.workspace import MOST_SHARED_LETTERS, Table, Workspace
from wordle_compiler.search.matrix import Matrix, cell_type, check_size
from wordle_compiler.search.plays import Job, PlayFinder
from wordle_compiler.search.position import Play, Position
from wordle_compiler.search.threads import Threads
from wordle_compiler.search.workspaces import ARENA_BYTES, Workspaces
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort

SHORT_SEARCH_TABLE = 32 << 20
LONG_SEARCH_TABLE = 256 << 20
_TABLE_BYTES_FOR_A_CELL, _TABLE_BYTES_FOR_A_SET = 256, 4096


def compile_silently(game: Game) -> None:
    """Spare the first `Engine` of this game its wait."""
    prepare(cell_type(game), line_cost, paint, is_silent=True)


class Engine:
    """One game, ready to be searched. `kernels` are any others that its user will call.

    The calls may be made from a task of `threads`. Those that search raise `StoppedError` when the
    effort's present step is over. If it `may_lack_matrix`, that step limits filling the matrix.
    If the game has only some answers of a `whole` one, that tells which words are rare.
    """

    def __init__(
        self,
        game: Game,
        effort: Effort,
        table_size: int = SHORT_SEARCH_TABLE,
        kernels: Iterable[Callable[..., object]] = (),
        may_lack_matrix: bool = False,
        whole: Game | None = None,
        points: tuple[int, ...] = (),
    ) -> None:
        self.costs = Costs.for_points(points, game.weight, len(game.others))
        self.whole, self._under_way = whole or game, dict[Workspace, Job]()
        self.game, self.effort, self.threads = game, effort, Threads(effort, effort.threads)
        check_size(game)
        with effort.paused():
            prepare(cell_type(game), line_cost, paint, *kernels)
        self._filling = shares.ALL if may_lack_matrix else shares.UNTIMED
        self.matrix = matrix = self._filled(lambda: Matrix(game, effort))
        self.root = Position(matrix.answers, (), game.max_guesses)
        self._most_bytes = table_size if effort.memory is None else effort.memory
        table = self._new_table(self._bytes_for(matrix))
        self.workspaces = Workspaces(matrix, self.costs, table, matrix.cells)
        self.workspaces.get()  # Every search needs the first one.
        if self._most_bytes <= SHORT_SEARCH_TABLE and len(matrix.answers) > 1000:
            self.workspaces.table.buckets.fill(0)  # It will be used all over: map it in one go.

    def cost(
        self,
        position: Position,
        budget: int = NO_BUDGET,
        *,
        after: Sequence[int] = (),
        goal: Goal = OPTIMAL,
    ) -> int | None:
        """The cost of the guesses `after` and the best play from there, if it is below the budget.

        In the hard modes `after` holds at most one guess, and that must be legal.
        """

        def search() -> int | None:
            s = self.workspaces.get(goal)
            budgets = budgets_up_to(s, budget) if budget == NO_BUDGET else [budget]
            return cost_within(s, position, budgets, *after)

        return self.threads.call(search)

    def best_guesses(
        self,
        position: Position,
        places: int = 1,
        budget: int = NO_BUDGET,
        *,
        barred: Collection[int] = (),
        ties: bool = True,
        goal: Goal = OPTIMAL,
    ) -> list[tuple[int, int]]:
        """The cheapest guesses below the budget, as (cost, guess), and any `ties` for a place.

        Guesses that lose more than the best one may be left out.
        """
        s = self.workspaces.get(goal)
        for attempt in budgets_up_to(s, budget):
            contest = new_contest(s, position, attempt, places, ties)
            contest.is_taken[list(barred)] = 1
            everyone = [contest] * self.threads.available
            self.threads.run(lambda c: take_part(self.workspaces.get(goal), c), everyone)
            if ranked := standings(s, contest):
                return ranked
        return []

    def plays(
        self,
        budgets: Iterable[tuple[Position, int]],
        found: Callable[[Position, Play | None], object],
        *,
        goal: Goal = OPTIMAL,
    ) -> None:
        """Give `found` each position's cheapest play, or None if none is below its budget.

        They come as they are found, so that a stop loses only the unfinished ones.
        """
        finder = PlayFinder(self.workspaces, self.threads, goal, self._under_way)
        finder.find(budgets, found, self.effort.is_timed)

    def standing(self) -> str:
        """Where `plays` stands on the largest position that it is working on, if there is one."""
        jobs = sorted(self._under_way.copy().items(), key=lambda each: len(each[1].position.words))
        return "".join(job.standing(s, self.matrix.words) for s, job in jobs[-1:])

    def merits(self, position: Position, need: int = 1, goal: Goal = OPTIMAL) -> Array:
        """[n, 2]: each legal guess that reaches `need`, and its merit, best first.

        Guesses that cannot win and tell nothing are left out.
        """
        s, ranked = self.workspaces.get(goal), np.empty((len(self.matrix.words), 2), np.uint32)
        need = -(-need // s.goal.divisor)
        ranked = ranked[: rank_merits(s, position.words, position.line(), need, ranked)]
        ranked[:, 1] *= s.goal.divisor
        return ranked

    def best_merit(self, position: Position) -> int:
        """The highest of those merits, found far more quickly."""
        s = self.workspaces.get()
        return top_merit(s, position.words, position.line()) * s.goal.divisor

    @property
    def shareable_letters(self) -> int:
        """The most letters that `share_sheets` takes. It is 0 if the sheets would be too large."""
        return MOST_SHARED_LETTERS * (2 * self.matrix.cells.nbytes <= ARENA_BYTES)

    def share_sheets(self, letters: Sequence[int]) -> None:
        """Prepare this thread for the `cost` of many first words that all have these letters.

        The letters divide the answers into a few sets, and each group of such a word lies within
        one of them. Each set gets a sheet, on which its groups are scanned far sooner.
        """
        s, matrix = self.workspaces.get(), self.matrix
        features = matrix.features_for(letters)
        if not np.array_equal(s.sheets.shared_features, features):
            s.sheets.shared_features = features
            s.sheets.shared_level[:] = s.sheets.shapes["end"][0] = 0
            has = (matrix.letters[matrix.answers, :, None] == letters).any(axis=1)
            sets = has @ (1 << np.arange(len(letters)))
            for number in np.unique(sets).tolist() if letters else ():
                make_shared_sheet(s, matrix.answers[sets == number], 1 + number)

    def apart(self, table_size: int, rows: Array) -> "Engine":
        """An engine for one thread at a time, with its own table and these rows as its cells."""
        engine = copy.copy(self)
        engine.threads = Threads(self.effort, 1)
        table = self._new_table(table_size)
        engine.workspaces = Workspaces(self.matrix, self.costs, table, rows, shared=False)
        return engine

    def reweighed(self, game: Game, whole: Game | None = None) -> "Engine | None":
        """An engine that shares the cells and the table, if the game differs only in its answers.

        Each must be one of the present answers, and may have any weight.
        """
        is_alike = replace(self.game, answers=game.answers, weights=game.weights) == game
        if not (is_alike and self.game.weight_of.keys() >= set(game.answers)) or self.costs.points:
            return None
        engine, matrix = copy.copy(self), copy.copy(self.matrix)
        answers, matrix.weights = matrix.numbers(game.answers), np.zeros_like(matrix.weights)
        matrix.weights[answers] = game.weights or 1
        matrix.answers = answers[np.argsort(-matrix.weights[answers], kind="stable")]
        matrix.divisor = int(np.gcd.reduce(matrix.weights))
        most_groups = np.maximum.accumulate(matrix.patterns[::-1])[::-1]
        matrix.top_merit = np.minimum((most_groups + 1) * matrix.weights.max(), 2 * game.weight)
        # What the table knows of a set holds for as long as its words keep their weights.
        table, factors = self.workspaces.table.copy(), (2 * matrix.weights + 1).astype(np.uint64)
        table.word_keys = random_keys("word", len(matrix.words)) * factors[:, None]
        engine.game, engine.whole, engine.matrix = game, whole or game, matrix
        engine.root = self.root._replace(words=matrix.answers)
        engine.workspaces = Workspaces(matrix, self.costs, table, matrix.cells)
        for cached in ("rarity", "of_every_word"):
            vars(engine).pop(cached, None)
        return engine

    @cached_property
    def of_every_word(self) -> "Engine":
        """An engine whose root has all the allowed words."""
        engine, table = copy.copy(self), self.workspaces.table.copy()
        engine.matrix = matrix = self._filled(lambda: self.matrix.of_every_word(self.threads))
        engine.root = self.root._replace(words=matrix.answers)
        if self._bytes_for(matrix) > self._bytes_for(self.matrix):
            table = self._new_table(self._bytes_for(matrix))
        # It may share the table's memory. Its weights differ, so its sets have keys of their own.
        table.word_keys = random_keys("every word", len(matrix.words))
        engine.workspaces = Workspaces(matrix, self.costs, table, matrix.cells)
        return engine

    def _filled(self, fill: Callable[[], Matrix]) -> Matrix:
        with self.effort.part(self._filling):
            matrix = fill()
        if self._filling is shares.UNTIMED:
            self.effort.check_interrupt()
        return matrix

    def _bytes_for(self, matrix: Matrix) -> int:
        """A game with few answers or few guesses has too few positions to fill a large table."""
        answers = len(matrix.answers)
        by_cells = _TABLE_BYTES_FOR_A_CELL * answers * len(matrix.words)
        return min(self._most_bytes, by_cells, _TABLE_BYTES_FOR_A_SET << min(answers, 64))

    def _new_table(self, size: int) -> Table:
        return new_table(size, len(self.matrix.words), len(self.matrix.holders))

    @cached_property
    def rarity(self) -> Array:
        """[word]: lower if the game is likelier to choose it one day."""
        return np.array(rarities(self.whole, self.matrix.words))

    @property
    def nodes(self) -> int:
        """The guesses tried so far. On one thread this is the same in every run."""
        return self.workspaces.nodes
