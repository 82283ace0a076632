"""What the exact search can say of an opener when every allowed word counts, not only answers."""

from functools import partial

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.search.calls import cost_within, extra_within, with_work
from wordle_compiler.search.costs import FEWEST_WORDS_LOST, LEAST_WEIGHT_LOST, NO_BUDGET
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.kernels.entries import make_shared_sheet
from wordle_compiler.search.kernels.workspace import NONE, Workspace
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import PerThread


class EveryWord:
    """Threads may share it. Its calls are made from a task of the engine's threads.

    A *line* is the opener's words. kernels/cover.py explains the *extra*.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine, self._is_answer = engine.of_every_word, engine.matrix.weights > 0
        self.matrix, self._root = self._engine.matrix, self._engine.root
        self._divisor, self._loss = engine.matrix.divisor, engine.costs.loss
        self._covers = PerThread(partial(self._engine.workspaces.new_cover, self._is_answer))

    def fewest_lost(self, line: list[int]) -> int:
        """The fewest words that any play loses after the line."""
        positions, turns = self._positions(line), self._root.limit - len(line)
        if turns == 0:
            return sum(len(position.words) for position in positions)
        costs = (self._engine.cost(position, goal=FEWEST_WORDS_LOST) for position in positions)
        return sum((cost or 0) // self._loss for cost in costs)

    def extra_guesses(self, line: list[int]) -> int:
        """How much more the answers cost in the line's `safe` tree than alone."""
        positions = self._positions(line) if self._root.limit - len(line) > 1 else []
        extras = (self._extra(p, NO_BUDGET) for p in positions if self._is_answer[p.words[0]])
        return self._divisor * sum((extra or 0) % self._loss for extra in extras)

    def extra_to_win_all(self, line: list[int], budget: int) -> int | None:
        """The same, if it is in budget and no word is lost. The answers alone must lose none."""
        positions, budget, total = self._positions(line), -(-budget // self._divisor), 0
        if positions and self._root.limit - len(line) <= 1:
            return None
        for position in positions:
            # With no limit on the guesses, the kernel first asks whether the words can be won.
            if (extra := self._extra(position, min(budget - total, self._loss))) is None:
                return None
            total += extra
        return self._divisor * total

    def lost_group(self, line: list[int], work: float) -> Array | None:
        """The words of a position after the line that must lose, if so much work finds one."""
        s = self._workspace()
        with with_work(s, work):
            cost_within(s, self._root, [self._loss], *line)
            if s.work >= s.most_work:
                return None
        groups = _groups(s, len(line))
        lost = groups[groups["lower"] >= self._loss]
        return _words(s, len(line), lost[0]) if len(lost) else None

    def narrow_to(self, words: Array) -> None:
        """Make this thread's `must_lose` quicker for the parts of these words."""
        s = self._workspace()
        s.sheets.shared_level[:] = s.sheets.shapes["end"][0] = 0
        if 2 * len(words) * self.matrix.stride <= len(s.sheets.arena):
            make_shared_sheet(s, words, 1)

    def must_lose(self, words: Array, turns: int, work: float) -> bool:
        """Whether so much work proves that these words cannot all be won, in normal mode."""
        s = self._workspace()
        with with_work(s, work):
            cost = cost_within(s, Position(words, (), turns), [self._loss])
            return cost is None and s.work < s.most_work

    def _extra(self, position: Position, budget: int) -> int | None:
        if self._is_answer[position.words[-1]]:  # The answers come first, so it has no other word.
            return 0
        if self._is_answer[position.words[0]]:
            return extra_within(self._workspace(), self._covers.get(), position, NONE, budget)
        return self._engine.cost(position, budget, goal=LEAST_WEIGHT_LOST)

    def _positions(self, line: list[int]) -> list[Position]:
        """Those after the line that have more words than turns, smallest first. No other loses."""
        s, limit = self._workspace(), self._root.limit
        cost_within(s, self._root, [0], *line)  # With a budget of 0, this only lays out the groups.
        groups = _groups(s, len(line))
        groups = groups[groups["size"] > limit - len(line)]
        history = tuple((guess, 0) for guess in line)  # Kernels get the colours from the words.
        ordered = groups[np.argsort(groups["size"], kind="stable")]
        return [Position(_words(s, len(line), group), history, limit) for group in ordered]

    def _workspace(self) -> Workspace:
        return self._engine.workspaces.get(LEAST_WEIGHT_LOST)


def _groups(s: Workspace, ply: int) -> Array:
    return s.stack.groups[ply, : s.stack.plies["groups"][ply]]


def _words(s: Workspace, ply: int, group: Array) -> Array:
    return s.stack.words[ply, group["start"] : group["start"] + group["size"]].copy()
