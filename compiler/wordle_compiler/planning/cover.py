"""`--cover likely` and `safe`: lose the fewest covered words, and then take the fewest guesses.

It starts from the best play of the answers alone, extended to the covered words. Wherever that
loses none of them it is the best play here too, so only the other positions are searched.

A play's *extra* is the number of covered words that it loses, and the guesses that it adds to the
answers' total, as one cost.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.cover_search import Allowance, CoverSearch, OutOfWorkError
from wordle_compiler.planning.others import extend
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.solver import Solver
from wordle_compiler.planning.ties import break_ties
from wordle_compiler.search.costs import NO_BUDGET, Outcome, allows_no_loss, outcome_of
from wordle_compiler.search.position import History, Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.effort import share_of

DEFAULT_WORK = 2.5e9
"""About fifteen seconds of one core."""
_FIRST_SHARE, _GROWTH, _MOST_KEPT = 2e7, 4, 8
_PASSES = ((0, 1), (4, NO_BUDGET), (24, NO_BUDGET), (0, NO_BUDGET))
"""The searches of a position: each one's breadth, and the most that its budget can be."""


class _Task(NamedTuple):
    position: Position
    """It has only answers and covered words."""
    plain: int
    """The cost of its answers alone."""


def play_cover(
    plan: Plan, start: Position, deadline: float = math.inf, work: float = math.inf
) -> bool:
    """Extend the play of the position's answers to all its words, and improve it for the covered.

    The work limits the search of positions that still lose a covered word. Returns whether the play
    is proven, if that of the answers was.
    """
    effort = plan.engine.effort
    extend(plan, start, plan.is_answer, effort.with_grace(deadline))
    if not (plan.matrix.is_filled and plan.covered_lost(start)):
        return not plan.covered_lost(start)
    coverer, counted = _Coverer(plan, deadline, work), plan.counted_in(start)
    tasks = _tasks(plan, [counted])
    if start.turn == 0 and plan.forced(start) is None:
        # The first word's own positions are quick, and give the other words a tight budget.
        coverer.search(_tasks(plan, counted.split(plan.matrix, plan.guess_at(counted))), 0.5)
    proven = coverer.search(tasks)
    extend(plan, start, ~coverer.outdated(start), effort.with_grace(deadline))
    return proven


def play_answers(plan: Plan, position: Position, deadline: float = math.inf) -> None:
    """Give the position's answers their best play, if it has any. `play_cover` starts from that."""
    if len((answers := plan.answers_of(position)).words):
        Solver(plan, deadline).solve(list(plan.free_positions([answers])))
        break_ties(plan, answers, deadline)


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
    (lost, covered, total), best = plan.standing(task.position), outcome_of(task.plain)
    added = (total - best.total) // plan.matrix.divisor
    return NO_BUDGET if lost > best.lost else Outcome(covered, added).cost


def _barred(plan: Plan, task: _Task, budget: int) -> list[int]:
    """The guesses that the position's search leaves out."""
    steering, answers = plan.steering(task.position), plan.answers_of(task.position)
    words, weights = np.arange(len(plan.is_answer)), plan.matrix.weights[answers.words]
    if steering and len(answers.words):  # No guess may waste the answers' turn to avoid a rule.
        return [*steering, *np.setdiff1d(words, plan.engine.merits(answers)[:, 0]).tolist()]
    if answers.turn == 0 and budget * plan.matrix.divisor <= weights.sum():
        # The plan's engine has just ruled out most first words, and its table remembers why. With
        # so few guesses to spare, a word that tells nothing about the answers is out too.
        affordable = task.plain + budget * plan.matrix.divisor
        rivals = plan.engine.best_guesses(answers, len(words), affordable)
        return list(np.setdiff1d(words, [guess for _, guess in rivals]).tolist())
    return list(steering)


class _Coverer:
    def __init__(self, plan: Plan, deadline: float, work: float) -> None:
        self._plan, self._deadline, self._work = plan, deadline, work
        self._changed: set[History] = set()
        self._begun: dict[History, tuple[CoverSearch, list[tuple[int, int]]]] = {}
        """Searches that ran out of work, with the passes that they have left."""
        self._keeps_searches = False

    def search(self, tasks: list[_Task], part: float = 1) -> bool:
        """Spend at most this part of the work and time that are left. Says if all is proven.

        The positions get equal shares, and those that use them up get larger ones.
        """
        plan, count, done = self._plan, len(tasks), set[History]()
        deadline, left = share_of(self._deadline, part), self._work * part

        def attempt(job: tuple[_Task, Allowance]) -> None:
            with suppress(OutOfWorkError):
                self._improve(plan, *job)
                done.add(job[0].position.history)
                self._begun.pop(job[0].position.history, None)

        def describe() -> str:
            lost = plan.covered_lost(plan.everything)
            return f"{len(done):,} of {count:,} positions covered; words lost so far: {lost:,}"

        share, before = _FIRST_SHARE, 0.0
        tasks = sorted(tasks, key=lambda task: -len(task.position.words))
        with plan.engine.effort.progress.showing(describe), suppress(StoppedError):
            while tasks and (most := left / len(tasks)) > before:
                self._keeps_searches = len(tasks) <= _MOST_KEPT  # Each holds much memory.
                share = most if most < share * (1 + _GROWTH) else share
                jobs = [(task, Allowance(share)) for task in tasks]
                plan.engine.threads.run(attempt, jobs, deadline)
                spent = sum(share - allowance.left for _, allowance in jobs)
                left, self._work = left - spent, self._work - spent
                tasks = [task for task in tasks if task.position.history not in done]
                before, share = _FIRST_SHARE if self._keeps_searches else share, share * _GROWTH
        return len(done) == count

    def outdated(self, start: Position) -> Array:
        """[word]: it does not count, and has followed a play that was changed."""
        plan, is_outdated = self._plan, np.zeros_like(self._plan.is_answer)
        others = start.words[~(plan.is_answer | plan.is_covered)[start.words]]
        for history in self._changed:
            words = others
            for turn, (guess, code) in enumerate(history):
                words = words[plan.matrix.codes(np.array([guess], np.uint32), words) == code]
                words = words[plan.paths[words, turn] == guess]
            is_outdated[words] = True
        return is_outdated

    def _improve(self, plan: Plan, task: _Task, work: Allowance, budget: int = NO_BUDGET) -> None:
        """Give the position its play of least extra, if that is below the budget."""
        position, best = task.position, min(budget, _extra(plan, task))

        def offer(draft: Plan) -> None:
            nonlocal best
            if (extra := _extra(draft, task)) < best:
                best = extra
                plan.put(position, draft.play_of(position))
                if plan is self._plan:
                    self._changed.add(position.history)

        begun = self._begun.pop(position.history, None) if plan is self._plan else None
        search, passes = begun or (
            CoverSearch(plan, position, _barred(plan, task, best)),
            [*_PASSES],
        )
        if plan is self._plan and self._keeps_searches:
            self._begun[position.history] = search, passes
        while passes:
            breadth, ceiling = passes[0]
            # Once no word is lost, what is left is a search for the fewest guesses.
            is_winning = allows_no_loss(best)
            if best > 0 and not (breadth and is_winning):
                allowance = Allowance(math.inf) if is_winning else work
                if search.play(task.plain, min(best, ceiling), breadth, allowance):
                    offer(search.plan)
            passes.pop(0)
        for guess in sorted(plan.steering(position)):
            offer(self._best_after(plan, task, guess, work, best))

    def _best_after(
        self, plan: Plan, task: _Task, guess: int, work: Allowance, budget: int
    ) -> Plan:
        """A play that starts with this guess. It has the least extra if that is in the budget."""
        position, draft = task.position, plan.draft_with(task.position, guess)
        play_answers(draft, position)
        extend(draft, position, plan.is_answer)
        if draft.outcome(position).lost == outcome_of(task.plain).lost:
            budget -= (draft.cost(position) - task.plain) // plan.matrix.divisor
            for part in _tasks(draft, [position]):
                if budget > 0:
                    self._improve(draft, part, work, budget)
                    budget -= _extra(draft, part)
        return draft
