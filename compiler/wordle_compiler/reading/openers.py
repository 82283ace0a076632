"""A file of openers, with one on each line."""

import os
import re

from wordle_compiler.game.rules import Game
from wordle_compiler.reading.entries import WORD, is_heading, name_of, report_skipped, split_pick
from wordle_compiler.reading.layout import content_lines, table_fragments
from wordle_compiler.reading.tables import read_table
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.system.errors import InputError

_HEADER = re.compile(r'(?i)(^|[,;|\t])[ "]*opener[ "]*($|[,;|\t])')
_NUMBERING = re.compile(r"^\s*\d+[.)]\s")


def read_openers(
    path: str | os.PathLike[str], game: Game, reading: Reading = DEFAULT_READING
) -> list[tuple[str, ...]]:
    """In the order of the file. Of a table, it reads the column `opener`, or that of FILE#NAME."""
    source, (file, picked) = name_of(path), split_pick(path)
    lines = content_lines(source, read_text(file, reading), DEFAULT_READING, with_repeats=True)
    if picked is None and any(_HEADER.search(text) for _, text in lines):
        picked = "opener"
    if picked and (table := read_table(source, lines, picked)):
        column = table.choose("openers", table.columns(bool))
        lines = table_fragments(table.with_words(column), column)
    lines = [(at, _NUMBERING.sub("", text)) for at, text in lines]
    start = next((n for n, (_, text) in enumerate(lines) if not _is_title(game, text)), len(lines))
    if start == len(lines):
        raise InputError(f"{source}: holds no openers; write one a line, as in: lyric upset nomad")
    report_skipped(source, lines[:start], "title or header")
    openers = []
    for at, text in lines[start:]:
        try:
            openers.append(parse_words(game, text))
        except InputError as error:
            raise InputError(f"{source}, line {at}: {error}") from None
    return openers


def _is_title(game: Game, text: str) -> bool:
    """A line that only has misspelt words of the right length is no title, and will be refused."""
    words = [word.strip("'‘’").lower() for word in WORD.findall(text)]
    alike = [w for w in words if game.allows(w) or (w.isalpha() and len(w) == game.length)]
    return 2 * len(alike) < len(words) or (len(words) == 1 and is_heading(words[0]))
