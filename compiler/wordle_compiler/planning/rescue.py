"""Play without the board's matrix: for the other allowed words, and when time has run out."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from wordle_compiler.game.problem import Objective
from wordle_compiler.native.arrays import Array, zeros
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.kernels.costs import (
    NO_BUDGET,
    WINNING,
    losing_at_most,
    new_goal,
    outcome_of,
)
from wordle_compiler.search.kernels.entries import load_rows, rescue_waiting
from wordle_compiler.search.kernels.rescuing import Rescue
from wordle_compiler.search.kernels.workspace import UNLIMITED
from wordle_compiler.search.position import (
    Position,
    StoppedError,
    check_running,
    contest_for,
    cost_of,
    take_part,
)
from wordle_compiler.search.workspaces import sizes_of

RISING_BREADTHS = (30, 150, 600)
"""For a rescue that is worth seconds."""
_TABLE_BYTES = 2 << 20


class Rescuer:
    """A search for the fewest losses among any words, which tries so many guesses a position.

    `safest` moves on to the next of its `breadths` when that saves the last word of a position. It
    has rows and a table of its own, so the same calls always give the same guesses.
    """

    def __init__(
        self, plan: Plan, most_words: int, breadths: Sequence[int] = (1,), table: int = _TABLE_BYTES
    ) -> None:
        self.plan, board = plan, plan.board
        self.goals = [new_goal(Objective.LOSSES, board.weights, each) for each in breadths]
        self.s = plan.engine.new_workspace(self.goals[0], plan.engine.new_table(table), most_words)
        rows = zeros((most_words, board.stride), board.cell)
        self.s.sheets.matrix = rows.reshape(-1)
        self.space = Rescue(
            sizes_of(board, most_words),
            painter=board.new_painter(),
            rarity=plan.rarity,
            rows=rows,
            words=np.zeros(0, np.uint32),
            waiting=np.zeros((0, 5), np.int64),
        )
        self.has_rows = False

    def load(self, position: Position) -> None:
        """Make the rows for this position, and use them for all below it from now on."""
        load_rows(self.s, self.space, position.words)
        self.has_rows = True

    def take(self, words: Array, sizes: Array, turns_played: Array) -> None:
        """Let positions wait for a play. Their words come one after the other."""
        limit, owner = self.plan.engine.root.limit, np.repeat(np.arange(len(sizes)), sizes)
        turns = np.where(turns_played < limit, limit - turns_played, UNLIMITED)
        starts, has_rows = np.cumsum(sizes) - sizes, [self.has_rows] * len(sizes)
        fields = starts, sizes, turns_played, turns, has_rows
        self.space.words = words[np.lexsort((self.plan.rarity[words], owner))]
        self.space.waiting = zeros((len(words) + 1, 5), np.int64)
        self.space.waiting[: len(sizes)], self.space.count = np.column_stack(fields), len(sizes)

    def play_waiting(self, deadline: float) -> None:
        """Play them, whatever is forced. What is left at the deadline is played in a hurry."""
        engine = self.plan.engine
        with suppress(StoppedError):
            engine.call(lambda _: self._play(hurried=False), deadline)
        if self.space.count:
            engine.call(lambda _: self._play(hurried=True), patient=True)

    def rescue(self, positions: Sequence[Position], deadline: float | None = None) -> None:
        """Fill in the plan from these positions on. With no deadline it runs on this thread."""
        plan = self.plan
        while positions := list(plan.free_positions(positions)):
            sizes, turns = np.transpose([(len(p.words), p.turn) for p in positions])
            self.take(np.concatenate([p.words for p in positions]), sizes, turns)
            if deadline is None:
                self._play(hurried=False)
            else:
                self.play_waiting(deadline)
            positions = [stray for p in positions for stray in plan.departures(p)]

    def loses_at_most(self, position: Position, guess: int, lost: int) -> bool:
        return cost_of(self.s, position, losing_at_most(lost), guess) is not None

    def safest(self, position: Position) -> tuple[int, int]:
        """The fewest losses found, and the guess for that."""
        if len(position.words) <= position.turns or position.turns == UNLIMITED:
            return 0, int(position.words[0])
        goal = self.s.goal
        attempts = [(wider, WINNING) for wider in self.goals if wider.breadth >= goal.breadth]
        for self.s.goal, budget in (*attempts, (goal, NO_BUDGET)):
            contest = contest_for(self.plan.board, position, budget)
            take_part(self.s, contest)
            if (cost := int(contest.places[0])) < budget:
                break
        return outcome_of(cost).lost, int((contest.costs == cost).argmax())

    def _play(self, hurried: bool) -> None:
        self.space.hurried = hurried
        rescue_waiting(self.s, self.space, self.plan.paths)
        check_running(self.s)


def play_in_a_hurry(plan: Plan, positions: Sequence[Position]) -> None:
    """Give these positions some complete play, at once."""
    if positions:
        Rescuer(plan, max(len(p.words) for p in positions)).rescue(positions, -math.inf)
