"""From the game played for each word to the bytes of a tree file."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgpack
import numpy as np

from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, colours_to_code
from solver_runtime.treefile import FORMAT, MAX_LENGTH, version_of
from wordle_compiler.game.problem import Claim
from wordle_compiler.game.rules import DailyModel
from wordle_compiler.native.arrays import Array

_CODES = 3**MAX_LENGTH


@dataclass(frozen=True)
class Recipe:
    """How a tree was made for its problem."""

    strategy: str
    cover: str = "answers"
    probe_below: int | None = None


class Paths(NamedTuple):
    """Games, which must agree on the guess at every position. The last guess of each wins."""

    words: Sequence[str]
    guesses: Array
    """[game, turn]: places in `words`."""
    codes: Array
    depths: Array


def paths_of_games(words: Sequence[str], games: Sequence[Iterable[Row]]) -> Paths:
    """The same games, from their rows."""
    number = {word: at for at, word in enumerate(words)}
    numbered = [[(number[guess], colours_to_code(c)) for guess, c in rows] for rows in games]
    depths = np.array([len(rows) for rows in numbered])
    padded = np.zeros((len(games), depths.max(), 2), np.int64)
    padded[np.arange(depths.max()) < depths[:, None]] = [row for rows in numbered for row in rows]
    return Paths(words, padded[..., 0], padded[..., 1], depths)


def assemble(claim: Claim, recipe: Recipe, paths: Paths) -> bytes:
    """The tree file."""
    problem, game = claim.problem, claim.problem.game
    index = {word: at for at, word in enumerate(game.answers + game.others)}
    guesses = np.array([index[word] for word in paths.words])[paths.guesses]
    winners = guesses[np.arange(len(guesses)), paths.depths - 1]
    rules = [rule.as_record() for rule in sorted(problem.overrides, key=lambda r: r.position)]
    alphabet = {"same": game.alphabet.same, "jamo": game.alphabet.jamo, "spellings": list(index)}
    bounds = {
        "lower_bound": _plain(claim.lower_bound),
        **({"must_lose": True} if claim.must_lose else {}),
    }
    # `left_out`, `cover` and `points` change what is claimed. A reader that does not know these
    # keys must not see another claim, so it is stored inside the last of them, and nowhere else.
    scopes: dict[str, dict[str, object]] = {}
    if game.left_out:
        scopes["left_out"] = {"words": [index[w] for w in game.left_out], "proven": False}
    if problem.covered:
        covered = [index[word] for word in problem.covered]
        lost = np.isin(winners, covered) & (paths.depths > game.max_guesses)
        is_all = len(covered) + len(game.left_out) == len(game.others)
        words = None if is_all else covered
        scopes["cover"] = {"words": words, "lost": int(lost.sum()), "proven": False}
    if problem.points:
        scopes["points"] = {"turns": list(map(int, problem.points))}
    for scope in list(scopes.values())[-1:]:
        scope |= {"proven": bool(claim.proven), **bounds}
    return encode(
        {
            "length": game.length,
            "answers": "".join(map(tiles_of, game.answers)),
            "others": "".join(map(tiles_of, game.others)),
            **({"alphabet": alphabet} if game.alphabet else {}),
            **({"weights": game.weights} if game.weights else {}),
            "fingerprints": game.fingerprints,
            "rules": {"mode": game.mode, "max_guesses": game.max_guesses},
            "build": {
                "strategy": recipe.strategy,
                "opener": problem.opener,
                "leave_at": int(problem.leave_at),
                "cover": recipe.cover,
                "overrides": rules,
                "probe_below": _plain(recipe.probe_below),
                **({} if scopes else bounds),
                "total": int(paths.depths[winners < len(game.answers)].sum()),
            },
            "proven": bool(claim.proven and not scopes),
            **scopes,
            **({"daily": _daily(game.daily)} if game.daily else {}),
            "nodes": _columns(paths._replace(guesses=guesses)),
        }
    )


def _daily(model: DailyModel) -> dict[str, object]:
    until = model.until and model.until.isoformat()
    return {"list": model.word_list, "used": " ".join(model.used), "until": until}


def _plain(count: int | None) -> int | None:
    """A bool or one of numpy's numbers would not be stored as an integer."""
    return None if count is None else int(count)


def _columns(paths: Paths) -> dict[str, list[int]]:
    """The nodes in breadth-first order, siblings by rising colour code."""
    columns: dict[str, list[int]] = {"guess": [], "colours": [], "branches": []}
    games = np.arange(len(paths.depths))
    steps = np.zeros_like(games)  # For each game that goes on: its last node, and the colours.
    for turn in range(paths.depths.max()):
        nodes, first, node_of = np.unique(steps, return_index=True, return_inverse=True)
        columns["guess"] += paths.guesses[games[first], turn].tolist()
        columns["colours"] += (nodes % _CODES).tolist()
        going_on = paths.depths[games] > turn + 1
        games = games[going_on]
        steps = node_of[going_on] * _CODES + paths.codes[games, turn]
        parents = np.unique(steps, return_index=True)[0] // _CODES
        columns["branches"] += np.bincount(parents, minlength=len(nodes)).tolist()
    return columns


def encode(body: dict[str, Any]) -> bytes:
    """The bytes of a tree file with this body."""
    packed, version = msgpack.packb(body), version_of(body)
    envelope = {"format": FORMAT, "version": version, "crc32": zlib.crc32(packed), "body": packed}
    return bytes(msgpack.packb(envelope))
