"""The places where a finished plan loses answers."""

from collections.abc import Iterator
from dataclasses import dataclass

from solver_runtime.colours import Row
from wordle_compiler.game.problem import Override
from wordle_compiler.planning.plan import Plan
from wordle_compiler.search.position import History, Position
from wordle_compiler.system.prose import brief_repr


@dataclass(frozen=True)
class Endgame:
    """A position from which the tree goes on to lose words."""

    position: tuple[Row, ...]
    words: tuple[str, ...]
    lost: tuple[str, ...]
    mends: tuple[Override, ...]
    """Overrides that together win all these words. Empty if none were found."""

    __repr__ = brief_repr


def failing_endgames(
    plan: Plan, position: Position, mends: dict[History, Override], greedy: bool
) -> Iterator[Endgame]:
    """The endgames from this position on. Each starts where its mend does.

    Failing that it starts where the opener ends, since the best play from there loses, or, in a
    greedy tree, two turns before the limit.
    """
    lost = plan.lost_words(position)
    if len(lost) == 0:
        return
    here, turn = position.history, position.turn
    below = [at for at in mends if at[:turn] == here]
    chosen = plan.forced(position) is None and turn > 0
    starts_later = (below or (greedy and position.turns > 2)) and here not in mends
    if turn < position.limit and (starts_later or not chosen):
        for group in position.split(plan.matrix, plan.guess_at(position)):
            yield from failing_endgames(plan, group, mends, greedy)
        return
    above = [at for at in mends if len(at) < turn and here[: len(at)] == at]
    first = min(above, key=len, default=here)
    rules = tuple(mends[at] for at in sorted(mends) if at[: len(first)] == first)
    words, named = (tuple(sorted(plan.matrix.spell(w))) for w in (position.words, lost))
    yield Endgame(plan.rows(here), words, named, rules)
