"""A build's checkpoint and cluster, which deal in the plays of whole positions."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from solver_runtime.colours import format_position
from wordle_compiler.game.rules import Game
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.checkpoint import Checkpoint
from wordle_compiler.search.cluster import Cluster, connect
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.matrix import Matrix
from wordle_compiler.search.position import History, Play, Position
from wordle_compiler.system.effort import Effort

_VERSION = 2
_SMALLEST_KEPT = 10
"""A position with fewer words is quicker to solve than to send to a worker or to save."""


class PlayKeeper:
    """Keeps the best play of each solved position in the checkpoint, and uses any cluster."""

    def __init__(self, plan: Plan, cluster: Cluster | None) -> None:
        self._plan, self._cluster, self._lock = plan, cluster, threading.Lock()
        self._file = Checkpoint(plan.effort.checkpoint, _VERSION, plan.problem, {})
        self._plays: dict[str, list[str]] = self._file.resumed.get("plays", {})

    def restore(self, positions: Sequence[Position]) -> set[History]:
        """Put the kept plays in the plan, and return the histories of their positions."""
        kept = [position for position in positions if self._name(position) in self._plays]
        for position in kept:
            _write(self._plan, position, self._plays[self._name(position)])
        return {position.history for position in kept}

    def keep(self, position: Position) -> None:
        if len(position.words) >= _SMALLEST_KEPT:
            games = _spell(self._plan.matrix, position, self._plan.play_of(position))
            with self._lock:
                self._plays[self._name(position)] = games
        self._file.save_now_and_then(self._state)

    def solve_elsewhere(
        self, positions: Sequence[Position], done: Callable[[Position], None]
    ) -> None:
        """Have the cluster, if there is one, solve the positions that are worth sending."""
        if self._cluster is None:
            return
        plan = self._plan
        sent = [p for p in positions if len(p.words) >= _SMALLEST_KEPT and not plan.steering(p)]
        sent.sort(key=lambda p: -len(p.words))
        job = (_solver_on_worker, plan.problem.game, plan.problem.points)
        for position, play in self._cluster.run(job, iter(sent)):
            _write(plan, position, play)
            done(position)

    def save(self) -> None:
        self._file.save(self._state)

    def _state(self) -> dict[str, Any]:
        with self._lock:
            return {"plays": dict(self._plays)}

    def _name(self, position: Position) -> str:
        return format_position(self._plan.rows(position.history))


@contextmanager
def keeping_plays(plan: Plan) -> Iterator[PlayKeeper | None]:
    """A keeper if there is a checkpoint or a cluster. It saves its file however the search ends."""
    effort = plan.effort
    if (effort.checkpoint, effort.scheduler) == (None, None) or plan.problem.leaves_first_word_open:
        yield None  # A search for the first word keeps its own progress.
        return
    with connect(effort) as cluster:
        keeper = PlayKeeper(plan, cluster)
        try:
            yield keeper
        finally:
            keeper.save()


def _spell(matrix: Matrix, position: Position, play: Play) -> list[str]:
    """For each word of the position, the guesses that find it, joined by spaces."""
    rows = zip(position.words.tolist(), play.tolist(), strict=True)
    return [" ".join(matrix.spell(row[position.turn : row.index(word) + 1])) for word, row in rows]


def _write(plan: Plan, position: Position, play: list[str]) -> None:
    for game in play:
        guesses = plan.matrix.numbers(game.split())
        plan.paths[guesses[-1], position.turn : position.turn + len(guesses)] = guesses


def _solver_on_worker(
    effort: Effort, game: Game, points: tuple[int, ...]
) -> Callable[[Position], list[str]]:
    engine = Engine(game, effort, LONG_SEARCH_TABLE, points=points)

    def solve(position: Position) -> list[str]:
        plays: list[Any] = []
        engine.plays([(position, NO_BUDGET)], lambda _, play: plays.append(play))
        return _spell(engine.matrix, position, plays[0])

    return solve
