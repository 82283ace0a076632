"""The format of the Wordle solver leaderboard: the guesses for one word on each line."""

import re
from collections.abc import Container, Iterator

from solver_runtime.terminal import warn
from wordle_compiler.formats.subtrees import Games
from wordle_compiler.formats.written import WrittenGame, numbered_lines, quote
from wordle_compiler.reading.text import Reading, normalise

_CELL = re.compile(r"""[^\s,;|"']+""")


def write_paths(games: Games) -> str:
    """One line for each word, such as `lyric,upset,nomad,apple`."""
    return "".join(",".join(guess for guess, _ in rows) + "\n" for rows in games.values())


def read_paths(text: str, reading: Reading, allowed: Container[str]) -> Iterator[WrittenGame]:
    """The game on each line. A spreadsheet's separators, quotes and headings do no harm."""
    lines = ((place, _CELL.findall(line)) for place, line in numbered_lines(text))
    games = [
        WrittenGame(place, tuple(normalise(cell, reading) for cell in cells))
        for place, cells in lines
        if cells
    ]
    headings = _count_headings(games, allowed)
    for written in games[:headings]:
        heading = quote(" ".join(written.guesses))
        warn(f"{written.place}: skipped the heading {heading}")
    yield from games[headings:]


def _count_headings(games: list[WrittenGame], allowed: Container[str]) -> int:
    """Lines at the top are headings if they lack the first guess and are not all words."""
    opening = games[-1].guesses[0] if games else ""
    if opening not in allowed:
        return 0
    return next(
        at
        for at, written in enumerate(games)
        if opening in written.guesses or all(guess in allowed for guess in written.guesses)
    )
