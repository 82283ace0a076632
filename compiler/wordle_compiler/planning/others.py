"""`--cover all`: extending a plan to the allowed words that are not answers."""

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import Rescuer

_BREADTH = 24


def cover_others(plan: Plan, deadline: float) -> None:
    """Extend a plan for the answers to every allowed word. The answers keep their paths."""
    if plan.is_answer.all():
        return
    # An opener that depends on neither colours nor answers is followed here, and any other later.
    is_fixed = plan.matrix.mode == "normal" and not plan.problem.leave_at
    words, sizes, turns = _follow_the_answers(plan, plan.problem.opener if is_fixed else ())
    rescuer = Rescuer(plan, int(sizes.max(initial=1)), [_BREADTH])
    rescuer.take(words, sizes, turns)

    def describe() -> str:
        return f"adding the other allowed words, {rescuer.space.count:,} positions to go"

    with plan.engine.effort.progress.showing(describe):
        rescuer.play_waiting(deadline)
        if plan.rules or not is_fixed:
            rescuer.rescue(list(plan.departures(plan.everything)), deadline)


def _follow_the_answers(plan: Plan, opener: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """Give each other word the guesses of an answer that looks the same so far, or the opener's.

    Returns the positions where that ends: their words, their sizes and their turns.
    """
    matrix, paths, line = plan.matrix, plan.paths, plan.matrix.numbers(opener)
    words = plan.everything.words
    places = np.zeros(len(words), np.int64)  # Words at one position have the same number.
    strays, turn = [], 0
    while len(words):
        names, places = np.unique(places, return_inverse=True)
        answers, guesses = plan.is_answer[words], np.full(len(names), -1)
        if turn < len(line):
            guesses[places[(paths[words, :turn] == line[:turn]).all(axis=1)]] = line[turn]
        guesses[places[answers]] = paths[words[answers], turn]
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
