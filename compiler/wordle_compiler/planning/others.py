"""Extending a plan to the allowed words that are not answers, without a change for the answers."""

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import Rescuer
from wordle_compiler.search.position import Position

_BREADTH = 24


def extend(plan: Plan, start: Position, is_played: Array) -> None:
    """Give every word of the position a path. The words that are marked keep theirs."""
    if is_played[start.words].all():
        return
    # An opener that depends on neither colours nor answers is followed here, and any other later.
    is_fixed = plan.matrix.mode == "normal" and not plan.problem.leave_at
    words, sizes, turns = _follow(plan, start, is_played, plan.problem.opener if is_fixed else ())
    caution = 0 if plan.matrix.mode == "normal" else _BREADTH
    rescuer = Rescuer(plan, int(sizes.max(initial=1)), _BREADTH, caution)
    rescuer.take(words, sizes, turns)

    def describe() -> str:
        return f"adding the other allowed words, {rescuer.space.count:,} positions to go"

    with plan.effort.progress.showing(describe):
        rescuer.play_waiting()
        if plan.rules or not is_fixed:
            rescuer.rescue(list(plan.departures(start)))


def _follow(
    plan: Plan, start: Position, is_played: Array, opener: tuple[str, ...]
) -> tuple[Array, Array, Array]:
    """Give each other word the guesses of a played one that looks the same so far, or the opener's.

    Returns the positions where that ends: their words, their sizes and their turns.
    """
    matrix, paths, line = plan.matrix, plan.paths, plan.matrix.numbers(opener)
    words = start.words
    places = np.zeros(len(words), np.int64)  # Words at one position have the same number.
    strays, turn = [], start.turn
    while len(words):
        names, places = np.unique(places, return_inverse=True)
        guides, guesses = is_played[words], np.full(len(names), -1)
        if turn < len(line):
            guesses[places[(paths[words, :turn] == line[:turn]).all(axis=1)]] = line[turn]
        guesses[places[guides]] = paths[words[guides], turn]
        alone = guesses[places] < 0
        sizes = np.bincount(places[alone])
        order = np.argsort(places[alone], kind="stable")
        strays.append(
            (words[alone][order], sizes[sizes > 0], np.full(np.count_nonzero(sizes), turn))
        )
        words, places = words[~alone], places[~alone]
        paths[words, turn] = played = guesses[places].astype(np.uint32)
        places = places * 3**matrix.length + matrix.codes(played, words)
        words, places, turn = words[played != words], places[played != words], turn + 1
    words, sizes, turns = map(np.concatenate, zip(*strays, strict=True))
    return words, sizes, turns
