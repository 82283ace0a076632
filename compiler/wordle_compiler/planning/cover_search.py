"""The search of one position that holds covered words. search/kernels/cover.py has the method."""

from collections.abc import Collection

from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import Rescuer
from wordle_compiler.search.calls import extra_within, with_work
from wordle_compiler.search.costs import FEWEST_WORDS_LOST, Goal, Objective
from wordle_compiler.search.kernels.entries import load_rows
from wordle_compiler.search.position import Position
from wordle_compiler.system.effort import Work

MOST_KEPT = 8
"""So many searches that ran out of work keep their tables, to go on in the next round."""
_TABLE_BYTES_FOR_A_WORD, _LARGEST_TABLE = 32 << 10, 64 << 20


class OutOfWorkError(Exception):
    """A search has used up its work."""


class CoverSearch(Rescuer):
    """The position's words are its answers, heaviest first, and then its covered words."""

    def __init__(self, plan: Plan, position: Position, barred: Collection[int] = ()) -> None:
        table = min(_TABLE_BYTES_FOR_A_WORD * len(position.words), _LARGEST_TABLE)
        if (memory := plan.effort.memory) is not None:
            table = min(table, memory // max(MOST_KEPT, plan.effort.threads))
        super().__init__(plan.draft(position), len(position.words), table=table)
        self._position, self._barred, self.has_rows = position, list(barred), True
        self.space.cover.is_answer[:] = plan.is_answer
        load_rows(self.engine.workspaces.get(), self.space, position.words)

    def extra(
        self, position: Position, plain: int, budget: int, breadth: int = 0
    ) -> tuple[int, int] | None:
        """The least extra and its guess, if below the budget, here or at any later position.

        The answers alone cost `plain`. A breadth limits the guesses tried, and 0 tries them all.
        """
        self.goal, cover = Goal(Objective.LOST_WEIGHT, breadth, caution=breadth), self.space.cover
        cover.is_barred[:], cover.is_barred[self._barred], cover.bars = 0, 1, bool(self._barred)
        if not self.plan.is_answer[position.words[0]]:
            most = self.plan.costs.losses_within(budget)
            found = self.engine.best_guesses(
                position, 1, most, barred=self._barred, ties=False, goal=self.goal
            )
            return found[0] if found else None
        s, plain = self.engine.workspaces.get(self.goal), plain // self.plan.matrix.divisor
        extra = extra_within(s, cover, position, plain, budget)
        return None if extra is None else (extra, int(cover.known["best_guess"][1]))

    def play(self, plain: int, budget: int, breadth: int, work: Work) -> bool:
        """Put the play of least extra in `self.plan`, and say whether one is below the budget."""
        s, position, cover = self.engine.workspaces.get(), self._position, self.space.cover
        with with_work(s, work.left):
            allowed = s.most_work - s.work
            found = self.extra(position, plain, budget, breadth)
            left = s.most_work - s.work
        work.left -= allowed - left
        if left <= 0:
            raise OutOfWorkError
        if found:
            hidden = self.plan.matrix.numbers(self.engine.game.never_suggested)
            cover.is_barred[:], cover.is_barred[hidden], cover.bars = 0, 1, False
            # Given the whole position, the kernel looks for as good a guess that may be suggested.
            is_settled = self._barred or found[1] not in hidden
            self.rescue(self.plan.play(position, found[1]) if is_settled else [position])
        return bool(found)

    def spreads(self, position: Position) -> Array:
        """[n, 2]: each useful legal guess, and its merit if every word weighs 1."""
        return self.engine.merits(position, goal=FEWEST_WORDS_LOST)
