"""A position, as Python sees it, and the calls that search one."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.search.board import Board
from wordle_compiler.search.kernels.costs import cost_of_games
from wordle_compiler.search.kernels.entries import (
    Contest,
    compete,
    line_cost,
    rank_merits,
    top_merit,
    trace,
)
from wordle_compiler.search.kernels.workspace import NONE, RUNNING, UNLIMITED, Workspace

History = tuple[tuple[int, int], ...]
"""Each guess played so far, with its colour code."""


class StoppedError(Exception):
    """The search was told to stop before it had an answer."""


class InterruptedSearchError(StoppedError, KeyboardInterrupt):
    """Ctrl-C. Whatever can make do when time is up does so now, and for the rest it is the end."""


class Position(NamedTuple):
    """The words that fit the colours so far. For the exact search, the heaviest come first."""

    words: Array
    history: History
    limit: int

    @property
    def turn(self) -> int:
        """How many guesses have been played."""
        return len(self.history)

    @property
    def turns(self) -> int:
        """How many are left."""
        return self.limit - self.turn if self.limit > self.turn else UNLIMITED

    def line(self, *guesses: int) -> Array:
        """The guesses played so far, and then these."""
        return np.array([*(guess for guess, _ in self.history), *guesses], np.uint32)

    def split(self, board: Board, guess: int) -> list["Position"]:
        """The positions that the guess can lead to, in the order of their colour codes."""
        groups = defaultdict(list)
        codes = board.codes(np.array([guess], np.uint32), self.words)
        for word, code in zip(self.words.tolist(), codes.tolist(), strict=True):
            if word != guess:
                groups[code].append(word)
        return [
            Position(np.array(words, np.uint32), (*self.history, (guess, code)), self.limit)
            for code, words in sorted(groups.items())
        ]

    def price(self, board: Board, guess: int) -> int:
        """What the guess itself costs: as much as if every other word took one more."""
        weights, missed = board.weights[self.words], self.words != guess
        return cost_of_games(weights, 1 + missed, self.turns) - int(weights @ missed)


def cost_of(s: Workspace, position: Position, budget: int, *guesses: int) -> int | None:
    """The cost of these fixed guesses and the best play after them, if it is below the budget."""
    cost = line_cost(
        s, position.words, position.line(*guesses), position.turn, position.turns, budget
    )
    check_running(s)
    return cost if cost < budget else None


def contest_for(board: Board, position: Position, budget: int, places: int = 0) -> Contest:
    """A contest for so many `places`; with none, it finds the best cost and some guess for it."""
    return Contest(
        words=position.words,
        history=position.line(),
        turns=position.turns,
        claimed=np.zeros(len(board.words), np.int64),
        costs=np.full(len(board.words), NONE, np.int64),
        places=np.full(max(1, places), budget - (places > 0), np.int64),
        with_ties=places > 0,
    )


def take_part(s: Workspace, contest: Contest) -> None:
    """Work on the contest. It is decided once every thread that took part has returned."""
    compete(s, contest)
    check_running(s)


def write_play(
    s: Workspace, position: Position, paths: Array, cost: int, choice: int = NONE
) -> bool:
    """Put in `paths` a play of the position that costs no more than `cost`, if there is one.

    `choice` saves time: it is `last_choice`, if this workspace has just found that cost.
    """
    before = paths[position.words]
    pending = np.empty((len(position.words), 5), np.int64)
    pending[0] = (0, len(position.words), position.turn, position.turns, choice)
    found = trace(s, position.words.copy(), pending, paths, cost)
    if not found or s.status[0] != RUNNING:
        paths[position.words] = before
    check_running(s)
    return bool(found)


def last_choice(s: Workspace) -> int:
    """The guess for the position that `cost_of` last searched, or NONE if it tried none."""
    return int(s.stack.plies["choice"][0])


def ranked_guesses(s: Workspace, position: Position, need: int = 1) -> Array:
    """[n, 2]: each useful legal guess that reaches `need`, and its merit; best first."""
    ranked = np.empty((len(s.lexicon.features), 2), np.uint32)
    return ranked[: rank_merits(s, position.words, position.line(), need, ranked)]


def best_merit(s: Workspace, position: Position) -> int:
    return top_merit(s, position.words, position.line())


def merits_of(s: Workspace, position: Position) -> Array:
    """[guess]: its merit, or 0 if it is not legal, or cannot win and tells nothing."""
    merits, ranked = np.zeros(len(s.lexicon.features), np.int64), ranked_guesses(s, position)
    merits[ranked[:, 0]] = ranked[:, 1]
    return merits


def check_running(s: Workspace) -> None:
    """Refuse the result of a kernel that a stop may have cut short."""
    if s.status[0] != RUNNING:
        raise StoppedError
