"""Reading a strategy in whichever format it is written."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordle_compiler.errors import InputError
from wordle_compiler.formats.checking import ImportedTree
from wordle_compiler.formats.nested_json import read_json
from wordle_compiler.formats.paths import read_paths
from wordle_compiler.formats.saving import TreeFile
from wordle_compiler.formats.selby import looks_like_selby, read_selby
from wordle_compiler.formats.written import WrittenGame
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text, reading_for

_PAGE_OR_DRAWING = re.compile(r"(?i)\s*(<!doctype|<\?xml version=|digraph [^\n#]*\{)")
"""A word may be `digraph` or start with `<`, but no strategy can start in one of these ways."""
_JSON = re.compile(r'\A\s*[{\[]|"guess"\s*:')


def import_tree(game: Game, file: str | Path, *, reading: Reading = DEFAULT_READING) -> TreeFile:
    """The tree for the strategy in a `paths`, `selby` or `json` file."""
    path = Path(file)
    if path.suffix == ".msgpack":
        raise InputError(f"{path} is already a tree file: check it with wordle-tree verify")
    text = read_text(path, reading)
    strategy = ImportedTree(game)
    try:
        for written in _written_games(text, game, reading_for(game, reading)):
            strategy.add(written)
        return TreeFile(strategy.tree_file())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _written_games(text: str, game: Game, reading: Reading) -> Iterator[WrittenGame]:
    if _PAGE_OR_DRAWING.match(text):
        raise InputError("a page or a drawing cannot be imported: use paths, selby or json")
    if _JSON.search(text):
        return read_json(text, reading, game.length)
    if looks_like_selby(text, reading):
        return read_selby(text, reading)
    return read_paths(text, reading, set(game.guesses))
