"""The greedy strategies, which choose each guess by one look at its position."""

from contextlib import suppress

import numpy as np

from wordle_compiler.formats.tree_writer import Recipe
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
from wordle_compiler.search.costs import FEWEST_WORDS_LOST
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import PerThread, StoppedError, check_running


class GreedyPlayer:
    """Plays by `frequency` or by `entropy`."""

    def __init__(self, engine: Engine, recipe: Recipe) -> None:
        self._engine, self._probe_below = engine, recipe.probe_below
        self._counts_letters = recipe.strategy == "frequency"
        self._raters = PerThread(self._new_rater)

    def play(self, plan: Plan, start: Position) -> None:
        """Fill in the plan from this position on. What is left when time is up gets any play."""
        choose = self._by_frequency if self._counts_letters else self._by_entropy
        left = [[top] for top in plan.free_positions([start])]

        def grow(waiting: list[Position]) -> None:
            while waiting:
                check_running()
                for position in plan.free_positions([waiting.pop()]):
                    waiting += plan.play(position, choose(position))

        def describe() -> str:
            words = sum(len(position.words) for waiting in left for position in waiting)
            return f"choosing guesses, {words:,} answers to go"

        with plan.effort.progress.showing(describe), suppress(StoppedError):
            plan.engine.threads.run(grow, left)
        play_in_a_hurry(plan, [position for waiting in left for position in waiting])

    def _by_frequency(self, position: Position) -> int:
        """The possible answer whose distinct letters are commonest among the answers left."""
        return most_frequent(self._raters.get(), position.words)

    def _by_entropy(self, position: Position) -> int:
        """The word whose colours tell most; one that cannot win, only below `probe_below`."""
        rater, words = self._raters.get(), position.words
        inside = most_informative_word(rater, words)
        bits, most = rater.bits
        if bits >= most - TIE or (
            self._probe_below is not None and len(words) >= self._probe_below
        ):
            return inside
        # Without weights, merits count groups.
        probes = self._engine.merits(position, max(2, int(2.0**bits)), FEWEST_WORDS_LOST)
        return most_informative_probe(rater, words, inside, probes)

    def _new_rater(self) -> Rater:
        matrix = self._engine.matrix
        letters, values = matrix.letters.max() + 1, 3**matrix.length + 1
        return Rater(
            {CELL: matrix.cell, "letters": letters, "values": values},
            letters=matrix.letters,
            weights=matrix.weights.astype(np.uint32),
            order=matrix.alphabetical_rank.astype(np.int64),
            cells=matrix.cells.reshape(-1),
            row_start=matrix.row_of * matrix.stride,
        )
