"""Play that needs no matrix of colours: for the other allowed words, and when time has run out."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from wordle_compiler.native.arrays import Array, zeros
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.costs import (
    UNLIMITED,
    Goal,
    Objective,
)
from wordle_compiler.search.kernels.entries import rescue_waiting
from wordle_compiler.search.kernels.rescue import Rescue
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError, check_running, current_status
from wordle_compiler.search.workspaces import sizes_of
from wordle_compiler.system import shares

_TABLE_BYTES = 2 << 20


class Rescuer:
    """A search for the fewest losses among any words, which tries so many guesses a position.

    It has rows and a table of its own, so the same calls always give the same guesses.
    """

    def __init__(
        self,
        plan: Plan,
        most_words: int,
        breadth: int = 1,
        caution: int = 0,
        table: int = _TABLE_BYTES,
    ) -> None:
        self.plan, matrix = plan, plan.matrix
        self.goal = Goal(Objective.LOST_WORDS, breadth, caution=caution)
        rows = zeros((most_words, matrix.stride), matrix.cell)
        self.engine = plan.engine.apart(table, rows)
        self.space = Rescue(
            sizes_of(matrix, most_words),
            cover=self.engine.workspaces.new_cover(np.zeros_like(plan.is_answer)),
            painter=matrix.new_painter(),
            rarity=plan.engine.rarity,
            rows=rows,
            words=np.zeros(0, np.uint32),
            waiting=np.zeros((0, 5), np.int64),
        )
        self.has_rows = False

    def take(self, words: Array, sizes: Array, turns_played: Array) -> None:
        """Let positions wait for a play. Their words come one after the other."""
        limit, owner = self.plan.engine.root.limit, np.repeat(np.arange(len(sizes)), sizes)
        turns = np.where(turns_played < limit, limit - turns_played, UNLIMITED)
        starts, has_rows = np.cumsum(sizes) - sizes, [self.has_rows] * len(sizes)
        fields = starts, sizes, turns_played, turns, has_rows
        self.space.words = words[np.lexsort((self.plan.engine.rarity[words], owner))]
        self.space.waiting = zeros((len(words) + 1, 5), np.int64)
        self.space.waiting[: len(sizes)], self.space.count = np.column_stack(fields), len(sizes)

    def play_waiting(self) -> None:
        """Play them, whatever is forced. What is left when time is up is played in a hurry."""
        threads = self.engine.threads
        with suppress(StoppedError):
            threads.call(lambda: self._play(hurried=False))
        if self.space.count:
            with self.plan.effort.part(shares.UNSTOPPABLE):
                threads.call(lambda: self._play(hurried=True))

    def rescue(self, positions: Sequence[Position]) -> None:
        """Fill in the plan from these positions on."""
        plan = self.plan
        while positions := list(plan.free_positions(positions)):
            sizes, turns = np.transpose([(len(p.words), p.turn) for p in positions])
            self.take(np.concatenate([p.words for p in positions]), sizes, turns)
            self.play_waiting()
            positions = [stray for p in positions for stray in plan.departures(p)]

    def _play(self, hurried: bool) -> None:
        self.space.hurried, self.space.cover.guessing.status = hurried, current_status()
        rescue_waiting(self.engine.workspaces.get(self.goal), self.space, self.plan.paths)
        check_running()


def play_in_a_hurry(plan: Plan, positions: Sequence[Position]) -> None:
    """Give these positions some complete play, at once."""
    if positions:
        with plan.effort.part(shares.NO_TIME):
            Rescuer(plan, max(len(p.words) for p in positions)).rescue(positions)
