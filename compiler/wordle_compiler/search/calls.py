"""The kernels of the exact search, called on one workspace under the goal that it has."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from wordle_compiler.search.costs import round_up
from wordle_compiler.search.kernels.entries import Contest, compete, least_extra, line_cost, trace
from wordle_compiler.search.kernels.workspace import NEVER, NONE, Cover, Workspace
from wordle_compiler.search.position import Play, Position
from wordle_compiler.search.threads import check_running


def budgets_up_to(s: Workspace, budget: int) -> Iterable[int]:
    """The budgets to try in turn. Most positions are won, and far sooner if no loss is allowed.

    A search of limited breadth is quick enough without that, and so is one that only counts losses.
    """
    is_quick = s.goal.breadth or not s.goal.counts_guesses
    return [budget] if is_quick or budget <= s.goal.loss else [s.goal.loss, budget]


def cost_within(
    s: Workspace, position: Position, budgets: Iterable[int], *guesses: int
) -> int | None:
    """The cost of these fixed guesses and the best play after them, if it is below any budget."""
    line = position.line(*guesses)
    for budget in budgets:
        cost = line_cost(s, position.words, line, position.turn, position.turns, budget)
        check_running()
        if cost < budget:
            return cost
    return None


def extra_within(
    s: Workspace, cover: Cover, position: Position, plain: int, budget: int
) -> int | None:
    """The least extra of a position that has an answer, if it is below the budget."""
    assert position.turns > 1, "the last guess has to be an answer, so there is nothing to search"
    cover.guessing.status = s.status
    extra = least_extra(s, cover, position.words, position.line(), position.turns, plain, budget)
    check_running()
    return extra if extra < budget else None


@contextmanager
def with_work(s: Workspace, work: float) -> Iterator[None]:
    """Let kernels do only so much work. Their results count if `s.work < s.most_work` after it."""
    s.most_work = s.work + int(min(NEVER // 2, work))
    try:
        yield
    finally:
        s.most_work = NEVER


def play_at(s: Workspace, position: Position, cost: int, choice: int = NONE) -> Play | None:
    """A play that costs no more than `cost`, if there is one. `choice` is its guess, if known."""
    play, row_of = position.blank_play(), np.empty(len(s.lexicon.features), np.uint32)
    row_of[position.words] = np.arange(len(play))
    pending = np.empty((len(play), 5), np.int64)
    pending[0] = (0, len(play), position.turn, position.turns, choice)
    found = trace(s, position.words.copy(), pending, play, row_of, cost)
    check_running()
    return play if found else None


def new_contest(s: Workspace, position: Position, budget: int, places: int, ties: bool) -> Contest:
    """A contest for the cheapest guesses below the budget."""
    guesses = len(s.lexicon.features)
    return Contest(
        words=position.words,
        history=position.line(),
        turns=position.turns,
        is_taken=np.zeros(guesses, np.int64),
        costs=np.full(guesses, NONE, np.int64),
        places=np.full(places, budget - ties, np.int64),
        with_ties=ties,
        is_exact=not s.goal.breadth,
    )


def take_part(s: Workspace, contest: Contest) -> None:
    """Work on the contest. It is decided once every thread that took part has returned."""
    compete(s, contest)
    check_running()


def standings(s: Workspace, contest: Contest) -> list[tuple[int, int]]:
    """The winners of the contest, as (cost, guess). On a tie, guesses that can win come first."""
    highest = contest.places[-1]
    if contest.is_exact:  # A guess that loses more may have been costed before the best was known.
        highest = min(highest, round_up(contest.places[0] + 1, s.goal.loss) - 1)
    guesses = np.flatnonzero((contest.costs != NONE) & (contest.costs <= highest))
    costs = contest.costs[guesses]
    order = np.lexsort(((guesses[:, None] != contest.words).all(axis=1), costs))
    return list(zip(costs[order].tolist(), guesses[order].tolist(), strict=True))
