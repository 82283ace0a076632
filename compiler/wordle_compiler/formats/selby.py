"""Alex Selby's tree format: a game on each line, each guess followed by its colours and turn.

    salet BBBBB1 courd BBBBG2 vivid GGGGG3
                       GGGGG2

The indented style blanks out what a line shares with the one above. The full style repeats it.
"""

import re
from collections.abc import Iterator
from itertools import islice

from solver_runtime.colours import Row
from wordle_compiler.formats.subtrees import Games
from wordle_compiler.formats.written import WrittenGame, numbered_lines, quote
from wordle_compiler.reading.text import Reading, is_known, normalise
from wordle_compiler.system.errors import InputError

_MARK = re.compile(r"([BYG]{3,})([1-9][0-9]{0,5})", re.IGNORECASE | re.ASCII)


def write_selby(games: Games, style: str) -> str:
    """The games in the order of their colours, in the `indented` or the `full` style."""
    lines = []
    above: list[str] = []
    for rows in sorted(games.values()):
        fields = _fields(rows)
        shared = 0
        while style == "indented" and shared < len(above) and fields[shared] == above[shared]:
            shared += 1
        blanks = [" " * len(field) for field in fields[:shared]]
        lines.append(" ".join(blanks + fields[shared:]) + "\n")
        above = fields
    return "".join(lines)


def _fields(rows: tuple[Row, ...]) -> list[str]:
    turns = enumerate(rows, start=1)
    return [field for turn, (guess, colours) in turns for field in (guess, f"{colours}{turn}")]


def looks_like_selby(text: str, reading: Reading) -> bool:
    """Whether one of the first lines holds colours with a turn."""
    lines = islice(numbered_lines(text), 10)
    return any(_as_mark(field, reading) for _, line in lines for field in line.split())


def _as_mark(field: str, reading: Reading) -> re.Match[str] | None:
    """The field as colours with a turn, unless it is a word of the game, as `bbb1` can be."""
    mark = _MARK.fullmatch(field)
    return mark if mark and not is_known(field, reading) else None


def read_selby(text: str, reading: Reading) -> Iterator[WrittenGame]:
    """The game on each line. The turns give the depth, so the indentation does not matter."""
    above: list[str] = []
    for place, line in numbered_lines(text):
        fields = line.split()
        above = _inherited(place, fields[0], above, reading) + fields
        guesses = tuple(normalise(word, reading) for word in above[::2])
        yield WrittenGame(place, guesses, _colours(place, above))


def _inherited(place: str, first: str, above: list[str], reading: Reading) -> list[str]:
    """The fields that a line leaves out, if it starts with colours."""
    mark = _as_mark(first, reading)
    if mark is None:
        return []
    turn = int(mark[2])
    if 2 * turn > len(above):
        raise InputError(f"{place}: {quote(first)} follows no guess {turn} on the line above")
    return above[: 2 * turn - 1]


def _colours(place: str, fields: list[str]) -> tuple[str, ...]:
    colours = []
    for turn, field in enumerate(fields[1::2], start=1):
        mark = _MARK.fullmatch(field)
        if mark is None or int(mark[2]) != turn:
            raise InputError(
                f"{place}: expected colours (B, Y, G) and the turn {turn}, found {quote(field)}"
            )
        colours.append(mark[1].upper())
    if len(fields) % 2 or set(colours[-1]) != {"G"}:
        raise InputError(f"{place}: the game stops at {quote(fields[-1])}, before it is won")
    return tuple(colours)
