"""Runs kernels on threads that share a board and a table, and stops them on time."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeVar

import numpy as np

from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.effort import Effort, share_of, with_grace
from wordle_compiler.errors import InputError
from wordle_compiler.game.problem import Problem
from wordle_compiler.native.kernels import prepare
from wordle_compiler.search.board import Board, cell_type, check_size
from wordle_compiler.search.kernels.cells import paint
from wordle_compiler.search.kernels.costs import new_goal
from wordle_compiler.search.kernels.entries import line_cost
from wordle_compiler.search.kernels.table import new_table
from wordle_compiler.search.kernels.workspace import (
    RUNNING,
    STOPPED,
    TOO_DEEP,
    Goal,
    Table,
    Workspace,
)
from wordle_compiler.search.position import InterruptedSearchError, Position, StoppedError
from wordle_compiler.search.workspaces import new_workspace

Item = TypeVar("Item")

SHORT_SEARCH_TABLE = 32 << 20
LONG_SEARCH_TABLE = 256 << 20
TOO_DEEP_MESSAGE = f"some word needs more than {MAX_DEPTH} guesses, the most that a tree can hold"
_POLL_SECONDS = 0.02


class Engine:
    """One problem, ready to be searched. `kernels` are any others that the search will call."""

    def __init__(
        self,
        problem: Problem,
        effort: Effort,
        table_size: int = SHORT_SEARCH_TABLE,
        kernels: Iterable[Callable[..., object]] = (),
        may_lack_matrix: bool = False,
    ) -> None:
        self.problem, self.game, self.effort = problem, problem.game, effort
        check_size(self.game)
        with effort.clock.paused():
            prepare(cell_type(self.game), line_cost, paint, *kernels)
        deadline = with_grace(share_of(effort.deadline, 0.8)) if may_lack_matrix else math.inf
        self.board = board = Board(self.game, effort, deadline)
        if not may_lack_matrix:
            effort.check_interrupt()
        self.root = Position(board.answers, (), self.game.max_guesses)
        self.table = self.new_table(table_size if effort.memory is None else effort.memory)
        if self.table.buckets.nbytes <= SHORT_SEARCH_TABLE and len(board.answers) > 1000:
            self.table.buckets.fill(0)  # It will be used all over, and this maps it in one go.
        self.status = np.zeros(1, np.int64)
        self.goal = cache(partial(new_goal, problem.objective, board.weights))
        self.workspaces = [self.new_workspace() for _ in range(effort.threads)]

    @property
    def nodes(self) -> int:
        """The guesses tried so far. On one thread this is the same in every run."""
        return sum(s.nodes for s in self.workspaces)

    def new_table(self, size: int) -> Table:
        return new_table(size, len(self.board.words), len(self.board.holders))

    def new_workspace(
        self, goal: Goal | None = None, table: Table | None = None, most_words: int = 0
    ) -> Workspace:
        """A further workspace that stops with the others."""
        most = most_words or len(self.root.words)
        return new_workspace(
            self.board, (goal or self.goal()).copy(), table or self.table, self.status, most
        )

    def run(
        self,
        task: Callable[[Workspace, Item], object],
        items: Iterable[Item],
        deadline: float = math.inf,
        goal: Goal | None = None,
        patient: bool = False,
    ) -> None:
        """Call the task for each item, on all threads.

        Raises `StoppedError` at the deadline and, unless it is `patient`, when interrupted.
        """
        queue, lock, errors = iter(items), threading.Lock(), list[BaseException]()

        def work(s: Workspace) -> None:
            s.goal = (goal or self.goal()).copy()
            try:
                while self.status[0] == RUNNING:
                    with lock:
                        item = next(queue)
                    task(s, item)
                raise StoppedError
            except StopIteration:
                pass
            except BaseException as error:
                errors.append(error)
                self._stop()

        self._check_interrupt(patient)
        self.status[0] = RUNNING if time.monotonic() < deadline else STOPPED
        workspaces = self.workspaces[: len(items) if isinstance(items, list) else None]
        threads = [threading.Thread(target=work, args=[s], daemon=True) for s in workspaces]
        self._watch(threads, deadline, patient)
        self._check_interrupt(patient)
        if self.status[0] == TOO_DEEP:
            raise InputError(TOO_DEEP_MESSAGE)
        if errors:
            raise min(errors, key=lambda error: isinstance(error, StoppedError))

    def call(
        self,
        task: Callable[[Workspace], Item],
        deadline: float = math.inf,
        patient: bool = False,
    ) -> Item:
        """Run one task on one thread, and return its result."""
        results: list[Item] = []
        self.run(lambda s, _: results.append(task(s)), [None], deadline, patient=patient)
        return results[0]

    def _check_interrupt(self, patient: bool) -> None:
        if self.effort.interrupted and not patient:
            raise InterruptedSearchError

    def _watch(self, threads: list[threading.Thread], deadline: float, patient: bool) -> None:
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                try:
                    thread.join(_POLL_SECONDS)
                except KeyboardInterrupt:
                    self.effort.stop.set()
                if (self.effort.interrupted and not patient) or time.monotonic() >= deadline:
                    self._stop()

    def _stop(self) -> None:
        self.status[0] = max(self.status[0], STOPPED)
