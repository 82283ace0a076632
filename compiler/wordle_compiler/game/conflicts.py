"""Which rows are to blame when no word fits the colours."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_, ne

from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, colours_of, words_that_fit

_MOST_ROWS_TO_COMBINE = 16
_MOST_MENDS = 3


def conflicting_rows(rows: Sequence[Row], words: Sequence[str]) -> list[int]:
    """The indices of a smallest set of rows that no word fits together; empty if a word fits all.

    Past 16 rows the set is one from which no row can be spared, and may not be the smallest.
    """
    fitting = [
        int.from_bytes(bytes(colours_of(guess, word) == colours for word in words))
        for guess, colours in rows
    ]

    def conflict(chosen: Iterable[int]) -> bool:
        return not reduce(and_, (fitting[at] for at in chosen), -1)

    suspects = list(range(len(rows)))
    if not conflict(suspects):
        return []
    for spare in range(len(rows)):
        rest = [at for at in suspects if at != spare]
        if len(suspects) > _MOST_ROWS_TO_COMBINE and conflict(rest):
            suspects = rest
    if len(suspects) > _MOST_ROWS_TO_COMBINE:
        return suspects
    sets = (chosen for size in range(len(suspects)) for chosen in combinations(suspects, size + 1))
    return list(next(filter(conflict, sets)))


def conflict_message(rows: Sequence[Row], words: Sequence[str]) -> str:
    """One line that names the rows in conflict, for rows that none of `words` fits."""
    blamed = conflicting_rows(rows, words)
    named = [f"row {at + 1} ({':'.join(rows[at])})" for at in blamed]
    if len(named) == 1:
        message = f"no allowed word fits {named[0]}: check its colours"
    else:
        together = f"{', '.join(named[:-1])} and {named[-1]} together"
        message = f"no allowed word fits {together}: check their colours"
    mends = sorted(mend for at in blamed for mend in _mends(rows, at, words))
    for at in dict.fromkeys(at for _, at, _ in mends):
        own = [(distance, colours) for distance, row, colours in mends if row == at]
        # Every slip of one tile is offered, and otherwise only the nearest.
        near = [c for (_, tiles, *_), c in own[:_MOST_MENDS] if tiles == 1 or c == own[0][1]]
        shown = " or ".join(f"{rows[at][0]}:{colours}" for colours in near)
        message += f"; the nearest row {at + 1} that fits is {shown}"
    return message


def _mends(
    rows: Sequence[Row], at: int, words: Sequence[str]
) -> Iterator[tuple[tuple[int, ...], int, str]]:
    """The colours that would fit in this row, each with how far they are from those given."""
    guess, given = rows[at]
    fitting = words_that_fit(words, [*rows[:at], *rows[at + 1 :]])
    for colours, count in Counter(colours_of(guess, word) for word in fitting).items():
        # A colour on the wrong copy of a letter is the smallest slip.
        before, after = (Counter(zip(tiles_of(guess), c, strict=True)) for c in (given, colours))
        changed = before - after
        if set(colours) != {"G"}:
            yield (changed.total(), sum(map(ne, given, colours)), -count, -at), at, colours
