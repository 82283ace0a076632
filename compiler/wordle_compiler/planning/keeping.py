"""A long build with an opener: its solved positions in a checkpoint, and on a cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from solver_runtime.colours import format_position
from wordle_compiler.effort import Effort
from wordle_compiler.game.problem import Problem
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.checkpoint import Checkpoint
from wordle_compiler.search.cluster import Cluster, connect
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import Position, write_play
from wordle_compiler.search.ranking import first_budget, least_cost_of

_VERSION = 2
_SMALLEST_KEPT = 10
"""A smaller position is solved again sooner than it is sent or saved."""


class PlayKeeper:
    """Keeps the best play of each solved position, as the guesses for each of its words."""

    def __init__(self, plan: Plan, cluster: Cluster | None) -> None:
        self._plan, self._cluster, self._lock = plan, cluster, threading.Lock()
        self._file = Checkpoint(
            plan.engine.effort.checkpoint, _VERSION, plan.problem.terms(), self._state
        )
        self._plays: dict[str, list[str]] = self._file.resumed.get("plays", {})

    def restore(self, positions: Sequence[Position]) -> set[Any]:
        """Put the kept plays in the plan, and return the histories of their positions."""
        kept = [
            p for p in positions if len(p.words) >= _SMALLEST_KEPT and self._name(p) in self._plays
        ]
        for position in kept:
            _write(self._plan, position, self._plays[self._name(position)])
        return {position.history for position in kept}

    def keep(self, position: Position) -> None:
        if len(position.words) >= _SMALLEST_KEPT:
            with self._lock:
                self._plays[self._name(position)] = _read(self._plan, position)
            self._file.save_now_and_then()

    def solve_elsewhere(
        self, positions: Sequence[Position], deadline: float, done: Callable[[Position], None]
    ) -> None:
        """Have the cluster, if there is one, solve the positions that are worth sending."""
        if self._cluster is None:
            return
        plan = self._plan
        sent = [p for p in positions if len(p.words) >= _SMALLEST_KEPT and not plan.steering(p)]
        sent.sort(key=lambda p: -len(p.words))
        job = (_solver_on_worker, Problem(plan.problem.game))
        for position, play in self._cluster.run(job, iter(sent), deadline):
            _write(plan, position, play)
            done(position)

    def save(self) -> None:
        self._file.save()

    def _state(self) -> dict[str, Any]:
        with self._lock:
            return {"plays": dict(self._plays)}

    def _name(self, position: Position) -> str:
        return format_position(self._plan.rows(position.history))


@contextmanager
def keeping_plays(plan: Plan) -> Iterator[PlayKeeper | None]:
    """The keeper that the effort asks for, if any. Its file is saved however the search ends."""
    effort = plan.engine.effort
    if effort.checkpoint is None and effort.scheduler is None:
        yield None
        return
    with connect(effort) as cluster:
        keeper = PlayKeeper(plan, cluster)
        try:
            yield keeper
        finally:
            keeper.save()


def _read(plan: Plan, position: Position) -> list[str]:
    """For each word, its guesses from the position on."""
    rows = zip(plan.paths[position.words].tolist(), plan.depths(position.words), strict=True)
    return [" ".join(plan.board.spell(row[position.turn : depth])) for row, depth in rows]


def _write(plan: Plan, position: Position, play: list[str]) -> None:
    for game in play:
        guesses = plan.board.numbers(game.split())
        plan.paths[guesses[-1], position.turn : position.turn + len(guesses)] = guesses


def _solver_on_worker(effort: Effort, problem: Problem) -> tuple[Engine, Callable[..., list[str]]]:
    engine = Engine(problem, effort, LONG_SEARCH_TABLE)
    plan = Plan(engine)

    def solve(s: Workspace, position: Position) -> list[str]:
        plan.paths[position.words, : position.turn] = position.line()
        cost = least_cost_of(s, position, first_budget(engine, s, position, NO_BUDGET))
        write_play(s, position, plan.paths, cost or 0)
        return _read(plan, position)

    return engine, solve
