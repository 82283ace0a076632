"""Keeping the plays of solved positions, so that they need not be solved again."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from solver_runtime.colours import format_position
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.checkpoint import Checkpoint
from wordle_compiler.search.cluster import Cluster, connect
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.matrix import Matrix
from wordle_compiler.search.position import Play, Position
from wordle_compiler.system.effort import Effort

_VERSION = 2
_SMALLEST_KEPT = 10
"""A position with fewer words is quicker to solve than to send to a worker or to save."""


class PlayKeeper:
    """Keeps the best play of each solved position, as the guesses for each of its words."""

    def __init__(self, plan: Plan, plays: Mapping[str, list[str]]) -> None:
        self._plan, self._plays, self._lock = plan, dict(plays), threading.Lock()

    def restore(self, positions: Sequence[Position]) -> set[Any]:
        """Put the kept plays in the plan, and return the histories of their positions."""
        names = {p.history: self._name(p) for p in positions if len(p.words) >= _SMALLEST_KEPT}
        self._plays = {name: self._plays[name] for name in names.values() if name in self._plays}
        kept = [p for p in positions if names.get(p.history) in self._plays]
        for position in kept:
            _write(self._plan, position, self._plays[names[position.history]])
        return {position.history for position in kept}

    def keep(self, position: Position) -> None:
        if len(position.words) >= _SMALLEST_KEPT:
            games = _spell(self._plan.matrix, position, self._plan.play_of(position))
            with self._lock:
                self._plays[self._name(position)] = games

    def solve_elsewhere(
        self, positions: Sequence[Position], deadline: float, done: Callable[[Position], None]
    ) -> None:
        """Solve some of the positions on a cluster, if there is one."""

    def plays(self) -> dict[str, list[str]]:
        with self._lock:
            return dict(self._plays)

    def _name(self, position: Position) -> str:
        """The name has the words and weights, so that a play can serve in another day's game."""
        matrix = self._plan.matrix
        pairs = zip(matrix.spell(position.words), matrix.weights[position.words], strict=True)
        rows = format_position(self._plan.rows(position.history))
        return f"{rows} {fingerprint(f'{word} {weight}' for word, weight in pairs)}"


class _LongSearchKeeper(PlayKeeper):
    """The keeper for a build that has a checkpoint or a cluster."""

    def __init__(self, plan: Plan, cluster: Cluster | None) -> None:
        checkpoint, self._cluster = plan.engine.effort.checkpoint, cluster
        super().__init__(plan, {})
        self._file = Checkpoint(checkpoint, _VERSION, plan.problem, {}, self._state)
        self._plays = self._file.resumed.get("plays", {})

    def keep(self, position: Position) -> None:
        super().keep(position)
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
        job = (_solver_on_worker, plan.problem.game)
        for position, play in self._cluster.run(job, iter(sent), deadline):
            _write(plan, position, play)
            done(position)

    def save(self) -> None:
        self._file.save()

    def _state(self) -> dict[str, Any]:
        return {"plays": self.plays()}

    def _name(self, position: Position) -> str:
        """A checkpoint serves one game, in which the rows alone name a position."""
        return format_position(self._plan.rows(position.history))


@contextmanager
def keeping_plays(plan: Plan) -> Iterator[PlayKeeper | None]:
    """A keeper if there is a checkpoint or a cluster. It saves its file however the search ends."""
    effort = plan.engine.effort
    if (effort.checkpoint, effort.scheduler) == (None, None) or plan.problem.leaves_first_word_open:
        yield None  # A search for the first word keeps its own progress.
        return
    with connect(effort) as cluster:
        keeper = _LongSearchKeeper(plan, cluster)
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


def _solver_on_worker(effort: Effort, game: Game) -> Callable[[Position], list[str]]:
    engine = Engine(game, effort, LONG_SEARCH_TABLE)

    def solve(position: Position) -> list[str]:
        plays: list[Any] = []
        engine.plays([(position, NO_BUDGET)], lambda _, play: plays.append(play))
        return _spell(engine.matrix, position, plays[0])

    return solve
