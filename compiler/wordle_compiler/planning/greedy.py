"""The greedy strategies, which choose each guess by one look at its position."""

import math
from contextlib import suppress

import numpy as np

from wordle_compiler.formats.assemble import Recipe
from wordle_compiler.game.problem import Objective
from wordle_compiler.native.arrays import CELL
from wordle_compiler.planning.kernels.greedy import (
    TIE,
    Rater,
    most_frequent,
    most_informative_probe,
    most_informative_word,
)
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import play_in_a_hurry
from wordle_compiler.search.kernels.costs import new_goal
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import Position, StoppedError, check_running, ranked_guesses


class GreedyPlayer:
    """Plays by `frequency` or by `entropy`."""

    def __init__(self, plan: Plan, recipe: Recipe) -> None:
        self.plan, self.probe_below, board = plan, recipe.probe_below, plan.board
        self.choose = self._by_frequency if recipe.strategy == "frequency" else self._by_entropy
        self.counting = new_goal(Objective.LOSSES, board.weights)  # Its merits count groups.
        sizes = {
            CELL: board.cell,
            "letters": board.letters.max() + 1,
            "values": 3**board.length + 1,
        }
        self.raters = {
            s: Rater(
                sizes,
                letters=board.letters,
                weights=board.weights.astype(np.uint32),
                order=board.alphabetical_rank.astype(np.int64),
                cells=s.sheets.matrix,
                row_start=s.sheets.row_start[0],
            )
            for s in plan.engine.workspaces
        }

    def play(self, start: Position, deadline: float = math.inf) -> None:
        """Fill in the plan from this position on. What is left at the deadline gets any play."""
        plan = self.plan
        left = [[top] for top in plan.free_positions([start])]

        def grow(s: Workspace, waiting: list[Position]) -> None:
            while waiting:
                check_running(s)
                for position in plan.free_positions([waiting.pop()]):
                    waiting += plan.play(position, self.choose(s, position))

        def describe() -> str:
            words = sum(len(position.words) for waiting in left for position in waiting)
            return f"choosing guesses, {words:,} answers to go"

        with plan.engine.effort.progress.showing(describe), suppress(StoppedError):
            plan.engine.run(grow, left, deadline, self.counting)
        play_in_a_hurry(plan, [position for waiting in left for position in waiting])

    def _by_frequency(self, s: Workspace, position: Position) -> int:
        """The possible answer whose distinct letters are commonest among the answers left."""
        return most_frequent(self.raters[s], position.words)

    def _by_entropy(self, s: Workspace, position: Position) -> int:
        """The word whose colours tell most; one that cannot win, only below `probe_below`."""
        rater, words = self.raters[s], position.words
        inside = most_informative_word(rater, words)
        bits, most = rater.bits
        if bits >= most - TIE or (self.probe_below is not None and len(words) >= self.probe_below):
            return inside
        probes = ranked_guesses(s, position, max(2, int(2.0**bits)))
        return most_informative_probe(rater, words, inside, probes)
