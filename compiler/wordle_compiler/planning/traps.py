"""Sets of answers that cannot all be won, which show how much every tree has to lose.

A play of a position is also a play of any part of it. So the position loses at least what the
part must lose with the same turns and clues, and the losses of disjoint parts add up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations

import numpy as np

from solver_runtime.colours import Row
from wordle_compiler.game.problem import Trap
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.costs import LEAST_WEIGHT_LOST
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError

_MOST_LETTERS_APART = 2


def find_traps(plan: Plan, positions: Iterable[Position], known: Iterable[Trap] = ()) -> list[Trap]:
    """Disjoint traps in these positions of a complete plan: as much loss as the time can prove."""
    losing = {plan.rows(p.history): p for p in positions if len(plan.lost_words(p))}
    found = [trap for trap in known if trap.rows in losing]
    found += [trap_of(plan, p) for p in losing.values() if p.turn >= p.limit]
    doubt = {rows: _weight_lost(plan, p) for rows, p in losing.items() if p.turn < p.limit}
    small: dict[tuple[Row, ...], list[Trap]] = {rows: [] for rows in doubt}

    def examine(part: Position) -> None:
        rows = plan.rows(part.history)
        if sum(trap.lost for trap in _disjoint(small[rows])) < doubt[rows]:
            lost = (plan.engine.cost(part, goal=LEAST_WEIGHT_LOST) or 0) // plan.costs.loss
            small[rows].extend([trap_of(plan, part, lost)] * (lost > 0))

    parts = [part for rows in doubt for part in _suspects(plan, losing[rows])]
    with plan.effort.progress.showing(lambda: "proving what must be lost"), suppress(StoppedError):
        plan.engine.threads.run(examine, sorted(parts, key=lambda part: len(part.words)))
    return [
        trap
        for rows in sorted(losing)
        for trap in _disjoint([*small.get(rows, ()), *(t for t in found if t.rows == rows)])
    ]


def trap_of(plan: Plan, position: Position, lost: int | None = None) -> Trap:
    """Without `lost`, the plan's play of the position must be known to lose least."""
    words = tuple(sorted(plan.matrix.spell(position.words)))
    return Trap(plan.rows(position.history), words, lost or _weight_lost(plan, position))


def _weight_lost(plan: Plan, position: Position) -> int:
    return int(plan.matrix.weights[plan.lost_words(position)].sum())


def _suspects(plan: Plan, position: Position) -> Iterator[Position]:
    """The position itself, and the words that differ from a lost one in only a letter or two."""
    letters, length = plan.matrix.letters, plan.matrix.length
    lost, own = letters[plan.lost_words(position)], letters[position.words]
    parts = {position.words.tobytes(): position.words}
    for apart in range(1, min(_MOST_LETTERS_APART, length - 1) + 1):
        for same in map(list, combinations(range(length), length - apart)):
            alike = defaultdict(list)
            for word, pattern in zip(position.words, map(bytes, own[:, same].copy()), strict=True):
                alike[pattern].append(word)
            for pattern in map(bytes, lost[:, same].copy()):
                if len(words := np.array(alike[pattern], np.uint32)) > position.turns:
                    parts[words.tobytes()] = words
    return (position._replace(words=words) for words in parts.values())


def _disjoint(traps: list[Trap]) -> list[Trap]:
    """Small ones go first. A larger one replaces those that it overlaps, if it loses more."""
    chosen: list[Trap] = []
    for trap in sorted(traps, key=lambda trap: (len(trap.words), trap.words)):
        overlapped = [other for other in chosen if not set(trap.words).isdisjoint(other.words)]
        if trap.lost > sum(other.lost for other in overlapped):
            chosen = [*(other for other in chosen if other not in overlapped), trap]
    return chosen
