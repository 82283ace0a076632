"""`--cover likely` and `safe`: lose the fewest covered words, and then cost the answers least.

It starts from the best play of the answers alone, extended to the covered words. Wherever that
loses none of them it is the best play here too, so only the other positions are searched.

A play's *extra* is the number of covered words that it loses, and what it adds to the cost of the
answers, as one cost.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.cover_search import MOST_KEPT, CoverSearch, OutOfWorkError
from wordle_compiler.planning.others import extend
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.solver import Solver
from wordle_compiler.planning.ties import break_ties
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Work
from wordle_compiler.system.shares import Share


class _Pass(NamedTuple):
    breadth: int
    """How many guesses it tries at each position. 0 tries them all."""
    ceiling: int = NO_BUDGET
    """The most that its budget can be."""


_PASSES = (
    _Pass(0, ceiling=1),  # A play that wins every covered word at no cost.
    _Pass(4),
    _Pass(24),
    _Pass(0),
)


class _Task(NamedTuple):
    position: Position
    """It has only answers and covered words."""
    plain: int
    """The cost of its answers alone."""
    barred: Sequence[int] = ()
    """Guesses that it may not start with."""


def play_cover(
    plan: Plan, start: Position, share: Share = shares.ALL, barred: Sequence[int] = ()
) -> bool:
    """Extend the play of the position's answers to all its words, and improve it for the covered.

    The share's work limits the search of positions that still lose a covered word. Returns whether
    the play is proven, if that of the answers was.
    """
    effort, work = plan.effort, plan.effort.work(share)
    with effort.part(shares.AT_LEAST_A_MOMENT):
        extend(plan, start, plan.is_answer)
    if not (plan.matrix.is_filled and plan.covered_lost(start)):
        return not plan.covered_lost(start)
    counted = plan.counted_in(start)
    tasks, first = [task._replace(barred=barred) for task in _tasks(plan, [counted])], []
    if start.turn == 0 and plan.forced(start) is None:
        # The first word's own positions are quick, and give the other words a tight budget.
        below = _tasks(plan, counted.split(plan.matrix, plan.guess_at(counted)))
        first = _improve_all(plan, below, work, shares.HALF)
    improvements = _improve_all(plan, tasks, work, shares.ALL)
    changed = [each.task.position for each in first + improvements if each.has_changed]
    with effort.part(shares.AT_LEAST_A_MOMENT):
        extend(plan, start, ~_outdated(plan, start, changed))
    return all(each.is_done for each in improvements)


def play_answers(plan: Plan, position: Position) -> None:
    """Give the position's answers their best play, if it has any. `play_cover` starts from that."""
    if len((answers := plan.answers_of(position)).words):
        Solver(plan).solve(list(plan.free_positions([answers])))
        break_ties(plan, answers)


def _tasks(plan: Plan, positions: Iterable[Position]) -> list[_Task]:
    """The first positions from these on that have a choice and lose a covered word."""
    tasks = []
    for position in (waiting := list(positions)):
        if position.turn >= position.limit or not plan.covered_lost(position):
            continue
        if (guess := plan.forced(position)) is not None:
            waiting += position.split(plan.matrix, guess)
        elif position.turns > 1 or not plan.is_answer[position.words[0]]:
            tasks.append(_Task(position, plan.cost(position)))  # A last guess has to be an answer.
    return tasks


def _extra(plan: Plan, task: _Task) -> int:
    """A play that loses more answers than it must is beyond any budget."""
    cost, costs = plan.cost(task.position), plan.costs
    if cost >= costs.losses_within(task.plain + 1):
        return NO_BUDGET
    return costs.cost(plan.covered_lost(task.position), (cost - task.plain) // plan.matrix.divisor)


def _barred(plan: Plan, task: _Task, budget: int) -> list[int]:
    """The guesses that the position's search leaves out."""
    steering, answers = plan.steering(task.position), plan.answers_of(task.position)
    words, weights = np.arange(len(plan.is_answer)), plan.matrix.weights[answers.words]
    steering |= set(task.barred)
    if steering and len(answers.words):  # No guess may waste the answers' turn to avoid these.
        return [*steering, *np.setdiff1d(words, plan.engine.merits(answers)[:, 0]).tolist()]
    if answers.turn == 0 and budget * plan.matrix.divisor <= weights.sum():
        # The plan's engine has just ruled out most first words, and its table remembers why. With
        # so few guesses to spare, a word that tells nothing about the answers is out too.
        affordable = task.plain + budget * plan.matrix.divisor
        rivals = plan.engine.best_guesses(answers, len(words), affordable)
        return list(np.setdiff1d(words, [guess for _, guess in rivals]).tolist())
    return list(steering)


def _improve_all(plan: Plan, tasks: list[_Task], work: Work, share: Share) -> list["_Improvement"]:
    """Work on the tasks in rounds, largest first, until they are done or the share is spent."""
    improvements = [_Improvement(plan, task) for task in tasks]
    unfinished = sorted(improvements, key=lambda each: -len(each.task.position.words))

    def attempt(job: tuple[_Improvement, Work]) -> None:
        improvement, portion = job
        with suppress(OutOfWorkError):
            improvement.run(portion)
        if improvement.is_done or len(unfinished) > MOST_KEPT:
            improvement.drop_search()

    def describe() -> str:
        done, lost = sum(each.is_done for each in improvements), plan.covered_lost(plan.everything)
        return f"{done:,} of {len(tasks):,} positions covered; words lost so far: {lost:,}"

    with plan.effort.part(share), plan.effort.progress.showing(describe), suppress(StoppedError):
        for portions in work.in_rounds(unfinished, share, MOST_KEPT):
            plan.engine.threads.run(attempt, list(zip(unfinished, portions, strict=True)))
            unfinished[:] = [each for each in unfinished if not each.is_done]
    for improvement in unfinished:
        improvement.drop_search()
    return improvements


def _outdated(plan: Plan, start: Position, changed: Iterable[Position]) -> Array:
    """[word]: it is neither an answer nor covered, and its game comes to a changed position."""
    is_outdated = np.zeros_like(plan.is_answer)
    others = start.words[~(plan.is_answer | plan.is_covered)[start.words]]
    for position in changed:
        is_outdated[plan.reaching(position.history, others)] = True
    return is_outdated


class _Improvement:
    """Gives one position its play of least extra, if that is below the budget."""

    def __init__(self, plan: Plan, task: _Task, budget: int = NO_BUDGET) -> None:
        self.task, self._plan, self._best = task, plan, budget
        self.is_done = self.has_changed = False
        self.drop_search()

    def drop_search(self) -> None:
        """Free the search's memory. The next `run` starts from the first pass."""
        self._search: CoverSearch | None = None
        self._passes = list(_PASSES)

    def run(self, work: Work) -> None:
        """After `OutOfWorkError`, another call goes on with the same pass."""
        plan, (position, plain, _) = self._plan, self.task
        self._best = min(self._best, _extra(plan, self.task))
        search = self._search or CoverSearch(plan, position, _barred(plan, self.task, self._best))
        self._search = search
        while self._passes:
            (breadth, ceiling), best = self._passes[0], self._best
            # Once no word is lost, only the fewest guesses are left to find. That is quick.
            is_winning = best <= plan.costs.loss
            is_needed = best > 0 and not (breadth and is_winning)
            portion = Work() if is_winning else work
            if is_needed and search.play(plain, min(best, ceiling), breadth, portion):
                self._offer(search.plan)
            self._passes.pop(0)
        for guess in sorted(plan.steering(position)):  # The search has left these out.
            self._offer(self._best_after(guess, work))
        self.is_done = True

    def _offer(self, draft: Plan) -> None:
        if (extra := _extra(draft, self.task)) < self._best:
            self._best, self.has_changed = extra, True
            self._plan.put(self.task.position, draft.play_of(self.task.position))

    def _best_after(self, guess: int, work: Work) -> Plan:
        """A play that starts with this guess. It has the least extra if that beats the best."""
        position, plain, _ = self.task
        draft = self._plan.draft_with(position, guess)
        play_answers(draft, position)
        extend(draft, position, draft.is_answer)
        if draft.outcome(position).lost == draft.costs.outcome(plain).lost:
            budget = self._best - (draft.cost(position) - plain) // draft.matrix.divisor
            for part in _tasks(draft, [position]):
                if budget > 0:
                    _Improvement(draft, part, budget).run(work)
                    budget -= _extra(draft, part)
        return draft
