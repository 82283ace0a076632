"""Play for words that the exact search does not know: lose few, and try likely ones first."""

from collections.abc import Sequence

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
from wordle_compiler.search.kernels.workspace import UNLIMITED
from wordle_compiler.search.position import (
    History,
    Position,
    check_running,
    contest_for,
    cost_of,
    merits_of,
    take_part,
)
from wordle_compiler.search.workspaces import use_base

_FAVOURITES_TRIED = 6
_MOST_SPLIT_ALONE = 8
_TABLE_BYTES = 4 << 20


def _risks_nothing(position: Position) -> bool:
    """Whether there is a turn for every word, or they are all lost already."""
    return len(position.words) <= position.turns or position.turns == UNLIMITED


class Rescuer:
    """A search for the fewest losses among any words, which tries so many guesses a position.

    It moves on to the next of its `breadths` when that saves the last word of a position. It
    has a matrix and a table of its own, so the same calls always give the same guesses.
    """

    def __init__(
        self, plan: Plan, most_words: int, breadths: Sequence[int], table: int = _TABLE_BYTES
    ) -> None:
        self.plan, self.board = plan, plan.board
        self.goals = [new_goal(Objective.LOSSES, self.board.weights, each) for each in breadths]
        self.s = plan.engine.new_workspace(self.goals[0], plan.engine.new_table(table), most_words)
        self.rows = zeros((most_words, self.board.stride), self.board.cell)
        self.loaded: History | None = None

    def load(self, position: Position) -> None:
        """Make the matrix for this position and all below it, unless it is there already."""
        if self.loaded is not None and position.history[: len(self.loaded)] == self.loaded:
            return
        self.loaded = position.history
        use_base(self.s, self.board.sheet_for(position.words, self.rows))

    def rescue(self, start: Position) -> None:
        """Fill in the plan from this position on."""
        waiting = [start]
        while waiting:
            position = waiting.pop()
            guess = self.plan.forced(position)
            waiting += self.plan.play(position, self._choose(position) if guess is None else guess)
        check_running(self.s)

    def loses_at_most(self, position: Position, guess: int, lost: int) -> bool:
        return cost_of(self.s, position, losing_at_most(lost), guess) is not None

    def safest(self, position: Position) -> tuple[int, int]:
        """The fewest losses found, and the guess for that."""
        if _risks_nothing(position):
            return 0, int(position.words[0])
        goal = self.s.goal
        attempts = [(wider, WINNING) for wider in self.goals if wider.breadth >= goal.breadth]
        for self.s.goal, budget in (*attempts, (goal, NO_BUDGET)):
            contest = contest_for(self.board, position, budget)
            take_part(self.s, contest)
            if (cost := int(contest.places[0])) < budget:
                break
        return outcome_of(cost).lost, int((contest.costs == cost).argmax())

    def _choose(self, position: Position) -> int:
        words = position.words
        if len(words) == 1:
            return int(words[0])
        rarity = self.plan.rarity[words]
        favoured = words[rarity == rarity.min()]
        if len(words) == 2 or position.turns == 1:
            return int(favoured[0])
        if len(words) <= _MOST_SPLIT_ALONE:  # Most sets end here, without a matrix.
            for guess in favoured.tolist():
                codes = self.board.codes(np.array([guess], np.uint32), words)
                if len(set(codes.tolist())) == len(words):
                    return int(guess)
        self.load(position)
        appeal = self._appeal(position, favoured)
        guess = int(appeal.argmax())
        if _risks_nothing(position) or self.loses_at_most(position, guess, 0):
            return guess
        lost, safest = self.safest(position)
        for _ in range(_FAVOURITES_TRIED):
            if appeal[guess] and self.loses_at_most(position, guess, lost):
                return guess
            appeal[guess] = 0
            guess = int(appeal.argmax())
        return safest

    def _appeal(self, position: Position, favoured: Array) -> Array:
        """Rates each guess by its merit on the favoured words, then by its merit on all."""
        merits = on_favoured = merits_of(self.s, position)
        if len(favoured) < len(position.words):
            on_favoured = merits_of(self.s, position._replace(words=favoured))
        appeal: Array = (on_favoured << 15) + 2 * merits
        appeal[position.words] += 1
        return appeal
