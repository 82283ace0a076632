"""The two formats that have a game on each line. One reader takes both.

`paths` is that of the Wordle solver leaderboard, and has only the guesses: `salet,courd,vivid`.
`selby` is Alex Selby's, in which each guess is followed by a *mark*, its colours and its turn:

    salet BBBBB1 courd BBBBG2 vivid GGGGG3
                       GGGGG2

His indented style blanks out what a line shares with the one above. The full style repeats it.
"""

import re
from collections.abc import Container

from solver_runtime.colours import parse_colours, plain_squares
from solver_runtime.terminal import warn
from wordle_compiler.formats.subtrees import Games
from wordle_compiler.formats.written import WrittenGame, is_row, quote
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.text import Reading, is_known, normalise
from wordle_compiler.system.errors import InputError

_CELL = re.compile(r"""[^\s,;:|"'\[\]]+""")
_MARK = re.compile(r"([BYG]{3,})([1-9][0-9]{0,5})", re.IGNORECASE | re.ASCII)


def write_paths(games: Games) -> str:
    return "".join(",".join(guess for guess, _ in rows) + "\n" for rows in games.values())


def write_selby(games: Games, style: str) -> str:
    """The games in the order of their colours, in the `indented` or the `full` style."""
    lines, above = [], list[str]()
    for rows in sorted(games.values()):
        turns, shared = enumerate(rows, start=1), 0
        fields = [field for turn, (guess, row) in turns for field in (guess, f"{row}{turn}")]
        while style == "indented" and shared < len(above) and fields[shared] == above[shared]:
            shared += 1
        blanks = [" " * len(field) for field in fields[:shared]]
        lines.append(" ".join(blanks + fields[shared:]) + "\n")
        above = fields
    return "".join(lines)


def read_lines(text: str, reading: Reading, game: Game) -> list[WrittenGame]:
    """The game on each line. Counts, arrows, quotes, indentation and headings do no harm."""
    games = [WrittenGame("", ())]
    for number, line in enumerate(text.split("\n"), start=1):
        cells = _CELL.findall(plain_squares(line.partition("#")[0]))
        written = _read_line(f"line {number}", cells, games[-1], reading, game)
        games += [written] * bool(written.guesses)
    return _without_headings(games[1:], set(game.guesses))


def _read_line(
    place: str, cells: list[str], above: WrittenGame, reading: Reading, game: Game
) -> WrittenGame:
    guesses, colours, length, has_marks = list[str](), list[str](), game.length, False
    for cell in cells:
        is_word = is_known(cell, reading)
        if not is_word and (mark := _MARK.fullmatch(cell)):
            turn, has_marks = int(mark[2]), True
            if not guesses:
                if turn > len(above.guesses):
                    raise InputError(f"{place}: {quote(cell)} follows no guess {turn} above it")
                guesses, colours = [*above.guesses[:turn]], [*above.colours[: turn - 1], ""]
            if turn != len(guesses) or colours[-1]:
                expected = "a guess" if colours[-1] else f"the turn {len(guesses)}"
                raise InputError(f"{place}: expected {expected}, found {quote(cell)}")
            colours[-1] = mark[1].upper()
        elif not is_word and guesses and not colours[-1] and is_row(cell, length):
            colours[-1] = parse_colours(cell, length)
        # A number is a count, unless the game's words are numbers too.
        elif (
            is_word
            or any(map(str.isalpha, cell))
            or (len(cell) == length and not game.answers[0].isalpha())
        ):
            guesses.append(normalise(cell, reading))
            colours.append("")
    if has_marks and set(colours[-1]) != {"G"}:
        raise InputError(f"{place}: the game stops at {quote(cells[-1])}, before it is won")
    return WrittenGame(place, tuple(guesses), tuple(colours))


def _without_headings(games: list[WrittenGame], allowed: Container[str]) -> list[WrittenGame]:
    """Lines at the top are headings if they lack the first guess and are not all words."""
    for at, (place, guesses, _) in enumerate(games):
        opening = games[-1].guesses[0]
        if opening not in allowed or opening in guesses or all(g in allowed for g in guesses):
            return games[at:]
        warn(f"{place}: skipped the heading {quote(' '.join(guesses))}")
    return []
