"""The greedy strategies, which choose each guess by one look at its position."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from solver_runtime.colours import Row, format_position, words_that_fit
from solver_runtime.errors import WordError
from wordle_compiler.native.arrays import CELL
from wordle_compiler.planning.kernels import greedy
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import play_in_a_hurry
from wordle_compiler.reading.overrides import check_guess
from wordle_compiler.reading.typed import parse_word
from wordle_compiler.search.costs import FEWEST_WORDS_LOST
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import History, Position
from wordle_compiler.search.threads import PerThread, StoppedError, check_running
from wordle_compiler.system.errors import InputError

MEASURES = {"entropy": greedy.ENTROPY, "largest": greedy.LARGEST, "expected": greedy.EXPECTED}

OwnStrategy = Callable[[tuple[str, ...], tuple[Row, ...]], str]
"""A user's function from the answers left and the rows so far to a guess."""


class GreedyPlayer:
    """Plays by `frequency`, by one of the measures, or by the user's function."""

    def __init__(self, engine: Engine, rule: str | OwnStrategy, probe_below: int | None) -> None:
        self._engine, self._rule, self._probe_below = engine, rule, probe_below
        self._raters = PerThread(self._new_rater)
        self._own_guesses: dict[History, int] = {}

    def play(self, plan: Plan, start: Position) -> None:
        """Fill in the plan from this position on. What is left when time is up gets any play."""
        tops = list(plan.free_positions([start]))
        # A user's function need not be safe for threads, so all its calls are in one task.
        left = [tops] if callable(self._rule) else [[top] for top in tops]

        def grow(waiting: list[Position]) -> None:
            while waiting:
                check_running()
                for position in plan.free_positions([waiting.pop()]):
                    waiting += plan.play(position, self._choose(plan, position))

        def describe() -> str:
            words = sum(len(position.words) for waiting in left for position in waiting)
            return f"choosing guesses, {words:,} answers to go"

        with plan.effort.progress.showing(describe), suppress(StoppedError):
            plan.engine.threads.run(grow, left)
        play_in_a_hurry(plan, [position for waiting in left for position in waiting])

    def _choose(self, plan: Plan, position: Position) -> int:
        if callable(self._rule):
            if position.history not in self._own_guesses:  # So even a random function gives a tree.
                self._own_guesses[position.history] = _ask(self._rule, plan, position)
            return self._own_guesses[position.history]
        rater, words = self._raters.get(), position.words
        if self._rule == "frequency":
            return greedy.most_frequent(rater, words)
        inside = greedy.best_word(rater, words)
        is_perfect = len(set(plan.matrix.codes(np.array([inside], np.uint32), words))) == len(words)
        if is_perfect or (self._probe_below is not None and len(words) >= self._probe_below):
            return inside
        groups = max(2, greedy.groups_to_match(rater, words, inside))
        probes = self._engine.merits(position, groups, FEWEST_WORDS_LOST)  # These count groups.
        return greedy.best_probe(rater, words, inside, probes)

    def _new_rater(self) -> greedy.Rater:
        matrix = self._engine.matrix
        letters, values = matrix.letters.max() + 1, 3**matrix.length + 1
        return greedy.Rater(
            {CELL: matrix.cell, "letters": letters, "values": values},
            measure=MEASURES.get(str(self._rule), 0),
            letters=matrix.letters,
            weights=matrix.weights.astype(np.uint32),
            order=matrix.alphabetical_rank.astype(np.int64),
            cells=matrix.cells.reshape(-1),
            row_start=matrix.row_of * matrix.stride,
        )


def _ask(function: OwnStrategy, plan: Plan, position: Position) -> int:
    """The function's guess, which must be as legal and as useful as an override's."""
    game, rows = plan.engine.game, plan.rows(position.history)
    words = tuple(sorted(plan.matrix.spell(position.words)))
    typed = function(words, rows)
    try:
        if not isinstance(typed, str):
            raise InputError(f"{typed!r:.40} is not a word")
        guess = plan.matrix.number.get(typed)
        guess = plan.matrix.number[parse_word(game, typed)] if guess is None else guess
        tells = guess in position.words or len(position.split(plan.matrix, guess)) > 1
        left = words if tells else words_that_fit(game.guesses, rows)
        check_guess(game, rows, plan.matrix.words[guess], left)
    except (InputError, WordError) as fault:
        place = f"after {format_position(rows)}" if rows else "at the first turn"
        raise InputError(f"the function given as `strategy` fails {place}: {fault}") from None
    return guess
