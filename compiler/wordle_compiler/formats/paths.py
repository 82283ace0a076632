"""The format of the Wordle solver leaderboard: the guesses for one word on each line."""

import re
from collections.abc import Container, Iterator

from solver_runtime.colours import parse_colours, plain_squares
from solver_runtime.terminal import warn
from wordle_compiler.formats.subtrees import Games
from wordle_compiler.formats.written import WrittenGame, is_row, numbered_lines, quote
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.text import Reading, normalise

_CELL = re.compile(r"""[^\s,;:|"'\[\]]+""")


def write_paths(games: Games) -> str:
    """One line for each word, such as `lyric,upset,nomad,apple`."""
    return "".join(",".join(guess for guess, _ in rows) + "\n" for rows in games.values())


def read_paths(text: str, reading: Reading, game: Game) -> Iterator[WrittenGame]:
    """The game on each line. Colours, counts, arrows, quotes and headings do no harm."""
    games, allowed, length = [], set(game.guesses), game.length
    is_lettered = game.answers[0].isalpha()  # Otherwise a number may be meant as a word.
    for place, line in numbered_lines(text):
        guesses, colours = list[str](), list[str]()
        for cell in _CELL.findall(plain_squares(line)):
            is_word = (word := normalise(cell, reading)) in allowed
            if not is_word and guesses and not colours[-1] and is_row(cell, length):
                colours[-1] = parse_colours(cell, length)
            elif (
                is_word or any(map(str.isalpha, cell)) or (len(cell) == length and not is_lettered)
            ):
                guesses.append(word)
                colours.append("")
        games += [WrittenGame(place, tuple(guesses), tuple(colours))] * bool(guesses)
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
