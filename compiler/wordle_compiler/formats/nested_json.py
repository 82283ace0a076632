"""A tree as nested JSON: `{"guess": "salet", "branches": {"BBBBB": {"guess": ...}}}`."""

import json
from collections.abc import Iterator
from typing import Any

from solver_runtime import ColoursError
from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, colours_of, parse_colours
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.formats.written import WrittenGame, check_depth, quote
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.text import Reading, normalise
from wordle_compiler.system.errors import InputError


def write_json(root: Subtree, game: Game | None) -> str:
    """Every position has both keys. All greens end the game, so they have no branch.

    With a game, the root also has its `rules`, and each position the words that are left.
    """
    written = _as_object(root, game)
    if game:
        rules: dict[str, Any] = {
            "length": game.length,
            "mode": game.mode,
            "max_guesses": game.max_guesses,
        }
        if game.alphabet:
            rules["tiles"] = {
                word: tiles_of(word) for word in game.guesses if word != tiles_of(word)
            }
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


def read_json(text: str, reading: Reading, length: int) -> Iterator[WrittenGame]:
    """A game for each position that has no branches, or whose guess can be the answer."""
    pending: list[tuple[Any, tuple[Row, ...]]] = [(_parse(text), ())]
    while pending:
        value, rows = pending.pop()
        place = _place(rows)
        check_depth(place, len(rows) + 1)
        spelling, branches = _guess_and_branches(place, value)
        guess = normalise(spelling, reading)
        if len(tiles_of(guess)) != length:
            raise InputError(f"{place}: {quote(guess)} is not a word of {length} letters")
        if not branches or all(colours_of(earlier, guess) == colours for earlier, colours in rows):
            yield WrittenGame(
                place, (*(row[0] for row in rows), guess), tuple(row[1] for row in rows)
            )
        for key, below in reversed(branches):
            pending.append((below, (*rows, (guess, _branch_colours(place, key, length)))))


def _parse(text: str) -> Any:
    """Objects become tuples of pairs, since a dict would hide a repeated key."""
    try:
        return json.loads(text, object_pairs_hook=tuple, parse_int=float)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"nested too deeply: a tree holds at most {MAX_DEPTH} guesses") from None


def _place(rows: tuple[Row, ...]) -> str:
    steps = [f".branches.{colours}" for _, colours in rows]
    if len(steps) > 8:
        steps[3:-3] = [f".({len(steps) - 6} more)"]
    return "at $" + "".join(steps)


def _guess_and_branches(place: str, value: Any) -> tuple[str, tuple[tuple[str, Any], ...]]:
    pairs = value if isinstance(value, tuple) else ()
    guesses = [item for key, item in pairs if key == "guess"]
    branches = [item for key, item in pairs if key == "branches" and item is not None] or [()]
    if len(guesses) > 1 or len(branches) > 1:
        raise InputError(f'{place}: "guess" and "branches" may each be given only once')
    if not guesses or not isinstance(guesses[0], str):
        raise InputError(f'{place}: expected an object with a word as its "guess"')
    if not branches[0] and (nested := [key for key, item in pairs if _holds_guesses(item)]):
        raise InputError(f'{place}: the key {quote(nested[0])} is unknown; call it "branches"')
    if not isinstance(branches[0], tuple):
        raise InputError(f'{place}: "branches" should be an object with colours as its keys')
    return guesses[0].strip(), branches[0]


def _holds_guesses(value: Any) -> bool:
    """Whether it is an object of positions, which a misnamed key would hide."""
    below = [item for _, item in value] if isinstance(value, tuple) else []
    return any(isinstance(item, tuple) and "guess" in dict(item) for item in below)


def _branch_colours(place: str, key: str, length: int) -> str:
    try:
        colours = parse_colours(key, length)
    except ColoursError as error:
        raise InputError(f"{place}: {error}") from None
    if set(colours) == {"G"}:
        raise InputError(f"{place}: {colours} ends the game, so it takes no branch")
    return colours
