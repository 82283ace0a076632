"""The journal: a player's games, one a line, in a file that they may edit.

    2026-03-10 normal salet:BYBYB crane:GGGGG

docs/playing.md defines the format. A line that cannot be read is reported and left as it is.
"""

import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from solver_runtime.alphabet import tiles_of
from solver_runtime.boards import is_won
from solver_runtime.colours import Row, colours_of, format_position, plain_squares, split_guesses
from solver_runtime.errors import JournalError
from solver_runtime.storage import locked, replace_file
from solver_runtime.treefile import MODES
from solver_runtime.words import INVISIBLE, find_word, plain_word

MAX_BYTES = 4 << 20

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_GAPS = re.compile(r"[\s,;|\"“”]+")
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]\d\d?:\d\d\S*)?(?::? |$)")
_MODE = re.compile(rf"(?i)({'|'.join(MODES)})(?: (?!:)|$)")

_Path = str | os.PathLike[str]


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


def entry_of(day: date, mode: str, rows: Sequence[Row], answer: str | None, limit: int) -> Entry:
    """A game as a journal holds it. Guesses past the limit are dropped, since it was lost then."""
    return Entry(day, mode, tuple(rows[:limit]), rows[-1][0] if is_won(rows) else answer)


def read_journal(path: _Path, words: Sequence[str] = ()) -> Journal:
    """The games in the file; none if it does not exist yet. Raises `JournalError`.

    With the allowed `words` of the game, a line must also be a game that can be played with them.
    """
    with _refusing(path, "read"):
        return parse_journal(_read(path)[0], os.fspath(path), words)


def parse_journal(text: str, source: str, words: Sequence[str] = ()) -> Journal:
    """The same for a journal's text. `source` names it in the faults."""
    allowed, known = tuple(words), {word: word for word in words}

    def word(typed: str) -> str:
        return known.get(typed) or find_word(typed, allowed) if words else plain_word(typed)

    games, faults = list[Entry](), list[str]()
    for number, line in enumerate(_LINE.findall(text), 1):
        if content := _content(line):
            try:
                entry = _parse_line(content, word)
                games.append((_checked(entry) if words else entry)._replace(line=number))
            except ValueError as error:
                faults.append(f"{source}, line {number} does not count: {error}")
    return Journal(tuple(sorted(games, key=lambda game: game.date)), tuple(faults))


def is_journal(text: str) -> bool:
    """Whether a line of the text is a game. No list of past answers has such a line."""
    return ":" in text and bool(parse_journal(text, "").games)


def check_journal(path: _Path) -> None:
    """Refuse now, and not when the game is over, a journal that cannot take another line."""
    with _refusing(path, "write"), locked(path):
        _read_to_change(path)


def add_game(path: _Path, entry: Entry, replacing: Entry | None = None) -> str:
    """Add the game, and return a sentence that says what was done. Raises `JournalError`.

    A game that is there already gains at most its answer. `replacing` is an earlier form of this
    game, from before the player corrected it. All other lines keep every byte.
    """
    with _refusing(path, "write"), locked(path):
        text, encoding = _read_to_change(path)
        lines, name = _LINE.findall(text), os.fspath(path)
        todays = [game for game in parse_journal(text, name).games if game.date == entry.date]
        same = [game for game in todays if game.rows == entry.rows]
        if any(entry.answer in (None, game.answer) for game in same):
            return f"{name} has this game already."
        outdated = [game for game in same if not game.answer]
        outdated += [game for game in todays if game._replace(line=0) == replacing]
        if outdated:
            at = outdated[0].line - 1
            lines[at] = re.sub(
                r"[^#\r\n\ufeff]*[^#\s\ufeff]", lambda _: str(entry), lines[at], count=1
            )
            done = f"Updated the game in {name}."
        else:
            newline = next((end for end in ("\r\n", "\n", "\r") if end in text), "\n")
            is_open = text.lstrip("\ufeff") and not text.endswith(("\n", "\r"))
            lines.append(f"{newline if is_open else ''}{entry}{newline}")
            another = f" It also keeps the other game of {entry.date}, on line {{}}."
            done = f"Added the game to {name}." + (another.format(todays[0].line) if todays else "")
        replace_file(path, "".join(lines).encode(encoding, "surrogateescape"))
        return done


def _content(line: str) -> str:
    """The line without its comment, and with one space wherever a spreadsheet may put others."""
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", line.partition("#")[0]))
    return _GAPS.sub(" ", plain_squares(text)).strip()


def _parse_line(content: str, word: Callable[[str], str]) -> Entry:
    """Raises a `ValueError` that says what is wrong."""
    if not content.isprintable():
        raise ValueError("it is not UTF-8 text")
    if not (written := _DATE.match(content)):
        raise ValueError(f"{content[:40]!r} does not begin with a date written as 2026-03-10")
    try:
        day = date(*map(int, written.groups()))
    except ValueError:
        raise ValueError(f"there is no date {written[0].strip()}") from None
    rest = content[written.end() :]
    mode = _MODE.match(rest)
    rest = re.sub(" ?: ?", ":", rest[mode.end() :] if mode else rest)
    if not (first := re.match(r"([^ :]+):([^ :]+)", rest)):
        raise ValueError(
            f"after the date come the mode ({', '.join(MODES)}) and rows such as crane:BYBBG, "
            f"not {rest[:40]!r}"
        )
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


def _read(path: _Path) -> tuple[str, str]:
    """The text, with any byte-order mark and stray bytes, and the encoding that restores them."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        data = b""
    if len(data) > MAX_BYTES:
        raise JournalError(f"{path} is larger than a journal's limit of {MAX_BYTES >> 20} MB")
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data[0] == 0xFF else "-be"
    text = data.decode(encoding, "surrogateescape")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise UnicodeError
    return text, encoding


def _read_to_change(path: _Path) -> tuple[str, str]:
    if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        cause = "read-only" if os.path.isfile(path) else "not a plain file"
        raise JournalError(f"cannot write {path}: it is {cause}")
    return _read(path)


@contextmanager
def _refusing(path: _Path, verb: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise JournalError(f"{path} is not a journal: save it as plain text, in UTF-8") from None
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if is_missing else error.strerror
        raise JournalError(f"cannot {verb} {path}: {cause}") from None
