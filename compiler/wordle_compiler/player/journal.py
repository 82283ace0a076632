"""The journal's file: reading it, and adding a game so that no other line changes."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from solver_runtime.colours import Row, is_won
from wordle_compiler.reading.journal import LINE, Entry, Journal, parse_journal
from wordle_compiler.reading.text import decode_exactly
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.files import locked, refusing, replace_file

MAX_BYTES = 4 << 20

_Path = str | os.PathLike[str]


def entry_of(day: date, mode: str, rows: Sequence[Row], answer: str | None, limit: int) -> Entry:
    """A game as a journal holds it. Guesses past the limit are dropped, since it was lost then."""
    return Entry(day, mode, tuple(rows[:limit]), rows[-1][0] if is_won(rows) else answer)


def read_journal(path: _Path, words: Sequence[str] = ()) -> Journal:
    """The games in the file; none if it does not exist yet."""
    with _refusing("read", path):
        return parse_journal(_read(path)[0], os.fspath(path), words)


def check_journal(path: _Path) -> None:
    """Refuse now, and not when the game is over, a journal that cannot take another line."""
    with _refusing("write", path), locked(path):
        _read_to_change(path)


def add_game(path: _Path, entry: Entry, replacing: Entry | None = None) -> str:
    """Add the game, and return a sentence that says what was done.

    A game that is there already gains at most its answer. `replacing` is an earlier form of this
    game, from before the player corrected it. All other lines keep every byte.
    """
    with _refusing("write", path), locked(path):
        text, encoding = _read_to_change(path)
        lines, name = LINE.findall(text), os.fspath(path)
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


def _read(path: _Path) -> tuple[str, str]:
    """The text, with any byte-order mark and stray bytes, and the encoding that restores them."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        data = b""
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than a journal's limit of {MAX_BYTES >> 20} MB")
    text, encoding = decode_exactly(data)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise UnicodeError
    return text, encoding


def _read_to_change(path: _Path) -> tuple[str, str]:
    if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        cause = "read-only" if os.path.isfile(path) else "not a plain file"
        raise InputError(f"cannot write {path}: it is {cause}")
    return _read(path)


@contextmanager
def _refusing(verb: str, path: _Path) -> Iterator[None]:
    """A damaged UTF-16 file may decode, and fail only when it is encoded again."""
    try:
        with refusing(verb, path):
            yield
    except UnicodeError:
        raise InputError(f"{path} is not a journal: save it as plain text, in UTF-8") from None
