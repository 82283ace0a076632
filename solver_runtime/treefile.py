"""The tree file and its one decoder. docs/reference/formats.md is the specification."""

from __future__ import annotations

import zlib
from itertools import accumulate, compress
from operator import ge

import msgpack

from .alphabet import Alphabet
from .errors import TreeFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT, SUFFIX = "wordle-tree", ".msgpack"
VERSIONS = (1, 2, 3, 4)
"""Version 2 adds weights, 3 an alphabet, and 4 words of more than eight letters."""
MODES = ("normal", "hard", "ultra")
MIN_LENGTH, MAX_LENGTH = 3, 11
MAX_DEPTH = 128
MAX_BYTES = 64 << 20
MAX_WEIGHT = 1 << 26
"""The weights of a game add up to less than this."""

_OPENING = msgpack.packb("format") + msgpack.packb(FORMAT)
_BODY = {
    "length": int,
    "answers": str,
    "others": str,
    "fingerprints": {"answers": str, "guesses": str},
    "rules": {"mode": str, "max_guesses": int},
    "build": {
        "strategy": str,
        "opener": [str],
        "leave_at": int,
        "cover": str,
        "total": int,
        "overrides": [{"position": str, "guess": str, "comment": str}],
    },
    "proven": bool,
    "nodes": {"guess": [int], "colours": [int], "branches": [int]},
}


def version_of(body: dict[str, Any]) -> int:
    """The lowest version that holds the body, which is the one that it is written in."""
    if body["length"] in (9, 10, 11):
        return 4
    return 3 if "alphabet" in body else 2 if "weights" in body else 1


def decode(data: bytes) -> dict[str, Any]:
    """The body of a tree file, checked so that no walk through it can fail."""
    if data[1 : 1 + len(_OPENING)] != _OPENING:
        raise TreeFileError("not a wordle-tree file" if data else "the file is empty")
    if len(data) > MAX_BYTES:
        raise TreeFileError(f"larger than the limit of {MAX_BYTES >> 20} MB for a tree")
    envelope = _unpack(data)
    _check_shape(envelope, {"version": int}, "file")
    if envelope["version"] not in VERSIONS:
        raise TreeFileError(
            f"format version {envelope['version']}, but this release reads up to "
            f"version {VERSIONS[-1]}: upgrade wordle-tree"
        )
    _check_shape(envelope, {"crc32": int, "body": bytes}, "file")
    expected, found = envelope["crc32"], zlib.crc32(envelope["body"])
    _require(expected == found, f"expected checksum {expected:08x}, found {found:08x}")
    body: dict[str, Any] = _unpack(envelope["body"])
    _check_shape(body, _BODY, "body")
    _check_game(body)
    _check_nodes(body)
    for key, since in (("weights", 2), ("alphabet", 3)):
        if envelope["version"] < since:
            body.pop(key, None)
    _require(envelope["version"] >= version_of(body), f"words of {body['length']} letters")
    if envelope["version"] == 2 or "weights" in body:
        _check_weights(body)
    if envelope["version"] == 3 or "alphabet" in body:
        _check_alphabet(body)
    for key in body.keys() & {"left_out", "cover"}:
        _check_scope(body, key)
    if "points" in body:
        _check_points(body)
    if "daily" in body:
        _check_shape(body, {"daily": {"list": str, "used": str}}, "body")
    return body


def _unpack(data: bytes) -> Any:
    try:
        return msgpack.unpackb(data)  # It caps every declared size at the size of `data`.
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise TreeFileError("damaged: the file is cut short or is not valid msgpack") from None


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise TreeFileError(f"damaged: {fault}")


def _check_shape(value: Any, shape: Any, name: str) -> None:
    """Check `value` against a type, a one-item list of shapes, or a dict of shapes."""
    kind = shape if isinstance(shape, type) else type(shape)
    _require(type(value) is kind, f"{name} should be {kind.__name__}")
    if isinstance(shape, dict):
        for key, inner in shape.items():
            _check_shape(value.get(key), inner, f"{name}.{key}")
    elif isinstance(shape, list) and isinstance(shape[0], type):
        _require(set(map(type, value)) <= {shape[0]}, f"{name} should hold {shape[0].__name__}")
    elif isinstance(shape, list):
        for item in value:
            _check_shape(item, shape[0], name)


def _check_game(body: dict[str, Any]) -> None:
    length, answers, others = body["length"], body["answers"], body["others"]
    _require(MIN_LENGTH <= length <= MAX_LENGTH, f"words of {length} letters")
    _require(answers != "", "no answers")
    _require(len(answers) % length == len(others) % length == 0, "a word is cut short")
    # Words go to terminals as they are, so they may hold no control character.
    letters = answers + others
    _require(letters.isprintable() and " " not in letters, "a word holds a control or a space")
    _require(body["rules"]["mode"] in MODES, "unknown mode")
    _require(1 <= body["rules"]["max_guesses"] <= MAX_DEPTH, "the limit is out of range")


def _check_weights(body: dict[str, Any]) -> None:
    _check_shape(body, {"weights": [int]}, "body")
    weights = body["weights"]
    _require(len(weights) * body["length"] == len(body["answers"]), "not one weight an answer")
    _require(min(weights) > 0 and sum(weights) < MAX_WEIGHT, "a weight is out of range")


def _check_alphabet(body: dict[str, Any]) -> None:
    _check_shape(body, {"alphabet": {"same": dict, "jamo": bool, "spellings": [str]}}, "body")
    same, jamo, spellings = (body["alphabet"][key] for key in ("same", "jamo", "spellings"))
    signs = [*same, *same.values()]
    _require(all(type(sign) is str and len(sign) == 1 for sign in signs), "a tile is no letter")
    tiles, letters = list(map(Alphabet(same, jamo).tiles, spellings)), "".join(spellings)
    _require(letters.isprintable() and " " not in letters, "a word holds a control or a space")
    fit = set(map(len, tiles)) == {body["length"]} and len(set(tiles)) == len(tiles)
    _require(fit and "".join(tiles) == body["answers"] + body["others"], "wrong spellings")


def _check_scope(body: dict[str, Any], key: str) -> None:
    _check_shape(body, {key: {"proven": bool}}, "body")
    if key == "cover" and body[key].get("words", 0) is None:  # It stands for all of them.
        return
    _check_shape(body, {key: {"words": [int]}}, "body")
    words, first = body[key]["words"], len(body["answers"]) // body["length"]
    others = range(first, first + len(body["others"]) // body["length"])
    fit = all(word in others for word in words) and words == sorted(set(words))
    _require(fit, f"the words of {key} are not among the other words")


def _check_points(body: dict[str, Any]) -> None:
    _check_shape(body, {"points": {"turns": [int], "proven": bool}}, "body")
    turns = body["points"]["turns"]
    _require(len(turns) == body["rules"]["max_guesses"], "the points are not one for each turn")
    _require(all(map(ge, turns, [*turns[1:], 0])), "the points rise, or are negative")


def _check_nodes(body: dict[str, Any]) -> None:
    guess, colours, branches = (body["nodes"][key] for key in ("guess", "colours", "branches"))
    words = (len(body["answers"]) + len(body["others"])) // body["length"]
    _require(len(guess) == len(colours) == len(branches) > 0, "the node columns differ in size")
    _require(min(guess) >= 0 and max(guess) < words, "a guess is not among the words")
    codes = set(colours)
    _require(min(codes) >= 0 and max(codes) < 3 ** body["length"] - 1, "impossible colours")
    _require(min(set(branches)) >= 0, "a negative number of branches")
    first_child = list(accumulate(branches, initial=1))
    _require(first_child[-1] == len(guess), "the branches do not match the nodes")
    # Siblings have rising colours, so a code may fail to rise only where a family starts.
    restarts = compress(range(1, len(guess)), map(ge, colours, colours[1:]))
    _require(set(first_child).issuperset(restarts), "branches are repeated or out of order")
    # The children of the first `reached` nodes end where the next node's children begin.
    reached = 1
    for _ in range(MAX_DEPTH - 1):
        reached = first_child[reached]
    _require(reached == len(guess), f"nodes are cut off or deeper than {MAX_DEPTH} guesses")
