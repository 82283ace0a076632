"""The lines of a journal: a player's games, one a line, in a file that they may edit.

    2026-03-10 normal salet:BYBYB crane:GGGGG

docs/reference/formats.md defines it. A line that cannot be read is reported and left as it is.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, colours_of, format_position, is_won, plain_squares
from solver_runtime.treefile import MODES
from solver_runtime.words import INVISIBLE, find_word, plain_word
from wordle_compiler.reading.dates import (
    SPREADSHEET_0,
    SPREADSHEET_DAYS,
    WrittenDate,
    settle_dates,
    take_dates,
)
from wordle_compiler.reading.typed import split_guesses

LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_GAPS = re.compile(r"[\s,;|\"“”]+")
_MODE = re.compile(rf"(?i)({'|'.join(MODES)})(?: (?!:)|$)")
_NO_GAME = "it is not a game such as 2026-03-10 normal salet:BYBYB crane:GGGGG"


class Entry(NamedTuple):
    """One game. `answer` is the word that won or was shown after a loss, if it is known."""

    date: date
    mode: str
    rows: tuple[Row, ...]
    answer: str | None = None
    line: int = 0

    @property
    def won(self) -> bool:
        return is_won(self.rows)

    def __str__(self) -> str:
        """Its line in a journal."""
        text = f"{self.date} {self.mode} {format_position(self.rows)}"
        return f"{text} {self.answer}" if self.answer and not self.won else text


class Journal(NamedTuple):
    games: tuple[Entry, ...]
    """By date, and on one day in the order of their lines."""
    faults: tuple[str, ...]
    """A message for each line that could not be read."""


def parse_journal(text: str, source: str, words: Sequence[str] = ()) -> Journal:
    """The games in a journal's text. `source` names it in the faults.

    With the allowed `words` of the game, a line must also be a game that can be played with them.
    """
    allowed, known = tuple(words), {word: word for word in words}

    def word(typed: str) -> str:
        return known.get(typed) or find_word(typed, allowed) if words else plain_word(typed)

    games, faults = list[Entry](), list[str]()
    lines = [(at, _content(line)) for at, line in enumerate(LINE.findall(text), 1)]
    dated = [(at, content, take_dates(content, "")[0][:1]) for at, content in lines if content]
    # One date such as 13/03/2026 shows whether the others have their day or their month first.
    telling = {w.month > 12: w for *_, ws in dated for w in ws if w.either_way and max(w[3:5]) > 12}
    for number, content, written in dated:
        day = None
        try:
            day, rest = _split_date(content, written, [*telling.values()])
            entry = _parse_game(day, rest, word)
            games.append((_checked(entry) if words else entry)._replace(line=number))
        except ValueError as error:  # Its cause may name a word, which may be today's answer.
            cause = _NO_GAME if day and day >= date.today() else str(error).removeprefix(": ")
            faults.append(f"{source}, line {number} does not count: {cause}")
    return Journal(tuple(sorted(games, key=lambda game: game.date)), tuple(faults))


def is_journal(text: str) -> bool:
    """Whether a line of the text is a game. No list of past answers has such a line."""
    return ":" in text and bool(parse_journal(text, "").games)


def _content(line: str) -> str:
    """The line without its comment, and with one space wherever a spreadsheet may put others."""
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", line.partition("#")[0]))
    return _GAPS.sub(" ", plain_squares(text)).strip()


def _split_date(
    line: str, written: list[WrittenDate], telling: list[WrittenDate]
) -> tuple[date, str]:
    if not line.isprintable():
        raise ValueError("it is not UTF-8 text")
    if (serial := re.match(r"\d{5} ", line)) and int(serial[0]) in SPREADSHEET_DAYS:
        return SPREADSHEET_0 + timedelta(int(serial[0])), line[serial.end() :]
    is_first = written and line.startswith(written[0].text)
    if is_first and (day := settle_dates(written + telling * written[0].either_way)[0]):
        return day, line.removeprefix(written[0].text).lstrip(": ")
    raise ValueError("it does not begin with a date written as 2026-03-10")


def _parse_game(day: date, rest: str, word: Callable[[str], str]) -> Entry:
    """Raises a `ValueError` that says what is wrong."""
    mode = _MODE.match(rest)
    rest = re.sub(" ?: ?", ":", rest[mode.end() :] if mode else rest)
    if not (first := re.match(r"([^ :]+):([^ :]+)", rest)):
        modes = ", ".join(MODES)
        raise ValueError(f"after the date come the mode ({modes}) and rows such as crane:BYBBG")
    length = len(tiles_of(word(first[1]))) if first[1].isascii() else len(first[2])
    rows = [(word(guess), colours) for guess, colours in split_guesses(rest, length)]
    answer = None if rows[-1][1] else rows.pop()[0]
    for turn, (guess, colours) in enumerate(rows):
        if not colours:
            raise ValueError(f"{guess} has no colours, and only the last word can be the answer")
        if is_won(rows[:turn]):
            raise ValueError(f"{guess} comes after the row that won")
    if is_won(rows) and answer not in (None, rows[-1][0]):
        raise ValueError(f"{rows[-1][0]} won, so the answer is not {answer}")
    answer = rows[-1][0] if is_won(rows) else answer
    return Entry(day, mode[1].lower() if mode else "normal", tuple(rows), answer)


def _checked(entry: Entry) -> Entry:
    for guess, colours in entry.rows:
        if entry.answer and (true := colours_of(guess, entry.answer)) != colours:
            raise ValueError(f"it has {guess}:{colours}, but against {entry.answer} that is {true}")
    return entry
