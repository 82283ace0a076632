"""A tree as nested JSON: `{"guess": "salet", "branches": {"BBBBB": {"guess": ...}}}`."""

import json
from collections.abc import Iterator
from typing import Any

from solver_runtime import ColoursError
from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, colours_of, parse_colours
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.formats.written import FORMS, WrittenGame, check_depth, is_row, quote
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.text import Reading, is_known, normalise
from wordle_compiler.system.errors import InputError

_Pairs = tuple[tuple[str, Any], ...]
_MOST_WRAPPERS = 3


def write_json(root: Subtree, game: Game | None) -> str:
    """Every position has both keys. All greens end the game, so they have no branch.

    With a game, the root also has its `rules`, and each position the words that are left.
    """
    written = _as_object(root, game)
    if game:
        rules = {name: getattr(game, name) for name in ("length", "mode", "max_guesses")}
        if game.alphabet:
            rules["tiles"] = {w: tiles_of(w) for w in game.guesses if w != tiles_of(w)}
        written = {"rules": rules | {"weights": game.weights and game.weight_of}} | written
    return json.dumps(written, ensure_ascii=False, separators=(",", ":")) + "\n"


def _as_object(subtree: Subtree, game: Game | None) -> dict[str, Any]:
    branches = {colours: _as_object(below, game) for colours, below in subtree.branches.items()}
    left = {}
    if game:
        words = sorted(below.guess for _, below in subtree.walk() if below.wins)
        left["answers"] = [word for word in words if word in game.weight_of]
        left["others"] = [word for word in words if word not in game.weight_of]
    return {"guess": subtree.guess, **left, "branches": branches}


def read_json(text: str, reading: Reading, game: Game) -> Iterator[WrittenGame]:
    """A game for each position that has no branches, or whose guess can be the answer.

    The keys may have any names. A position is a word, or holds one and an object keyed by colours.
    """
    whole, length = _parse(text), game.length
    roots = list(_roots(whole, [], length))
    root, path = roots[0] if len(roots) == 1 else (whole, [])
    pending: list[tuple[Any, list[str], tuple[Row, ...]]] = [(root, path, ())]
    while pending:
        value, path, rows = pending.pop()
        check_depth(place := _place(path), len(rows) + 1)
        name, branches = _branches(place, value, reading, length)
        guess = normalise(_guess(place, value, name, reading, length), reading)
        if len(tiles_of(guess)) != length:
            raise InputError(f"{place}: {quote(guess)} is not a word of {length} letters")
        below = []
        for key, item in branches:
            try:
                colours = parse_colours(key, length)
            except ColoursError as error:
                raise InputError(f"{place}: {error}") from None
            if set(colours) != {"G"}:
                below.append((item, [*path, name, key], (*rows, (guess, colours))))
            elif _tables(item, length):
                raise InputError(f"{place}: {colours} ends the game, so no branch can follow it")
        if not below or all(colours_of(earlier, guess) == colours for earlier, colours in rows):
            yield WrittenGame(place, (*(row[0] for row in rows), guess), tuple(r[1] for r in rows))
        pending += reversed(below)


def _parse(text: str) -> Any:
    """Objects become tuples of pairs, since a dict would hide a repeated key."""
    try:
        return json.loads(text, object_pairs_hook=tuple, parse_int=float)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"nested too deeply: a tree holds at most {MAX_DEPTH} guesses") from None


def _place(path: list[str]) -> str:
    steps = ["." + quote(key)[1:-1] for key in path if key]
    if len(steps) > 16:
        steps[6:-6] = [f".({len(steps) - 12} more)"]
    return "at $" + "".join(steps)


def _items(value: Any) -> _Pairs:
    """The keys and values of an object. The items of an array have empty keys."""
    if isinstance(value, list):
        return tuple(("", item) for item in value)
    return value if isinstance(value, tuple) else ()


def _tables(value: Any, length: int) -> list[tuple[str, _Pairs]]:
    """The objects in it whose keys are mostly colours, by name. It may hold such keys itself."""

    def rows_in(pairs: _Pairs) -> _Pairs:
        return tuple(pair for pair in pairs if is_row(pair[0], length))

    if own := rows_in(_items(value)):
        return [("", own)]
    objects = ((key, item) for key, item in _items(value) if isinstance(item, tuple) and item)
    return [(key, item) for key, item in objects if 2 * len(rows_in(item)) >= len(item)]


def _roots(value: Any, path: list[str], length: int) -> Iterator[tuple[Any, list[str]]]:
    """The first positions with branches, inside whatever only wraps them."""
    if _tables(value, length):
        yield value, path
    elif len(path) < _MOST_WRAPPERS:
        for key, item in _items(value):
            yield from _roots(item, [*path, key], length)


def _branches(place: str, value: Any, reading: Reading, length: int) -> tuple[str, _Pairs]:
    """Their name and the branches. A leaf must not hold anything that may be more of the tree."""
    if len(tables := _tables(value, length)) > 1:
        raise InputError(f"{place}: {quote(tables[0][0])} and {quote(tables[1][0])} both branch")
    for name, item in () if tables else _items(value):
        for key, part in _items(item):
            if isinstance(part, tuple) or (
                key and isinstance(part, str) and is_known(part, reading)
            ):
                raise InputError(f"{place}: {quote(name)} is not keyed by colours; {FORMS}")
    return tables[0] if tables else ("", ())


def _guess(place: str, value: Any, table: str, reading: Reading, length: int) -> str:
    """Among the position's texts, the first of these tests that any passes must leave only one."""
    texts = [(key, item.strip()) for key, item in _items(value) if isinstance(item, str)]
    texts = [("guess", value.strip())] if isinstance(value, str) else texts
    texts = [(key, text) for key, text in texts if not is_row(key, length)] or [("", table)]
    for words in (
        [text for key, text in texts if key.lower() in ("guess", "word")],
        [text for _, text in texts if is_known(text, reading)],
        [text for key, text in texts if key and len(text) == length],
    ):
        if len(set(words)) > 1:
            raise InputError(f"{place}: the guess may be {quote(words[0])} or {quote(words[1])}")
        if words:
            return words[0]
    raise InputError(f"{place}: expected a word to guess; {FORMS}")
