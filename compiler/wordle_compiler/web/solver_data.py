"""What the JavaScript in solver/ needs to know about a tree, and that solver as one module."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from solver_runtime import Tree
from solver_runtime.colours import COLOUR_OF, SHORTCODES
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.game.likely import rarities
from wordle_compiler.game.lists import (
    BUNDLED_LISTS,
    BUNDLED_PAST,
    BUNDLED_PAST_ENDS,
    DEFAULT_LIST,
    EVERYDAY,
    bundled_words,
    commonness,
    is_english,
)
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.web.bundler import bundle

_NO_LEVEL = 80
"""Stands for the level of a word that SCOWL lacks. It is above all of SCOWL's own."""


def write_module(tree: Tree, root: Subtree) -> str:
    """An ES module with no imports. docs/reference/api.md describes it."""
    # A string that is parsed loads sooner than the same data as source, and no word can escape it.
    text = json.dumps(json.dumps(solver_data(tree, root), separators=(",", ":")))
    data = {"data.js": f"export const data = JSON.parse({text});\n"}
    heading = "// A Wordle solver from wordle-tree (MIT licence): score, advise, hint and review.\n"
    return heading + bundle(Path(__file__).parent / "solver" / "module.js", data)


def solver_data(tree: Tree, root: Subtree) -> dict[str, Any]:
    """The argument of `new Game` in solver/game.js. Lists of words are joined by spaces."""
    game = game_of(tree)
    listed = _listed_answers(game)
    whole = replace(game, guesses=_allowed_words(game))
    known = commonness() if listed or is_english(game.answers) else {}
    return {
        "mode": game.mode,
        "limit": game.max_guesses,
        "same": game.alphabet.same,
        "jamo": game.alphabet.jamo,
        "signs": COLOUR_OF,
        "shortcodes": SHORTCODES,
        "kinds": _kinds(whole, known, set(game.guesses).difference(game.left_out)),
        "neverSuggested": " ".join(sorted(whole.never_suggested)),
        "weights": _by_number(game.weight_of.items()),
        "isWeighted": game.weights is not None,
        "isDaily": game.daily is not None,
        "knowsEveryday": bool(known),
        "listed": listed and _by_number((w, known.get(w, [_NO_LEVEL])[0]) for w in listed),
        **(_histories(game) if listed else {}),
        "coversRareWords": bool(tree.covered),
        "opener": tree.build["opener"],
        "overridden": [rule["position"] for rule in tree.build["overrides"]],
        "tree": _packed(root),
    }


def _listed_answers(game: Game) -> tuple[str, ...] | None:
    """The bundled answers from which the daily model starts, if it applies to this game."""
    lists = {name: bundled_words(answers) for name, (answers, _) in BUNDLED_LISTS.items()}
    if game.daily:
        return lists.get(game.daily.word_list)
    return game.answers if game.answers in lists.values() and not game.weights else None


def _allowed_words(game: Game) -> tuple[str, ...]:
    """What a player may type. A tree of the real game may keep to fewer words than that allows."""
    lists = {name: bundled_words(guesses) for name, (_, guesses) in BUNDLED_LISTS.items()}
    if game.guesses in lists.values() or not _listed_answers(game):
        return game.guesses
    real = lists[game.daily.word_list if game.daily else DEFAULT_LIST]
    return real if set(real).issuperset(game.guesses) else game.guesses


def _histories(game: Game) -> dict[str, Any]:
    """The history that the tree was built on, and the real one, which a pasted list must fit."""
    words = bundled_words(BUNDLED_PAST)
    real = {"words": " ".join(words), "until": str(BUNDLED_PAST_ENDS)}
    if not (game.daily and (used := game.daily.used)):
        return {"bundledPast": real, "truePast": real}
    own = {"words": " ".join(used), "until": game.daily.until and str(game.daily.until)}
    return {"bundledPast": own, "truePast": real if set(used).issuperset(words) else None}


def _kinds(
    game: Game, known: Mapping[str, tuple[int, bool]], played: set[str]
) -> list[dict[str, Any]]:
    """The allowed words, in groups that are equally common. Those not freely `played` are extra."""
    groups = defaultdict(list)
    for word, rarity in zip(game.guesses, rarities(game, game.guesses), strict=True):
        groups[*known.get(word, (_NO_LEVEL, False)), rarity, word not in played].append(word)
    return [
        {"level": level, "isPlain": is_plain, "isEveryday": level <= EVERYDAY, "rarity": rarity}
        | {"isExtra": is_extra, "words": " ".join(words)}
        for (level, is_plain, rarity, is_extra), words in groups.items()
    ]


def _by_number(pairs: Iterable[tuple[str, int]]) -> list[tuple[int, str]]:
    groups = defaultdict(list)
    for word, number in pairs:
        groups[number].append(word)
    return [(number, " ".join(words)) for number, words in groups.items()]


def _packed(subtree: Subtree) -> list[Any]:
    """The guess, 1 if it can win here or else 0, and the branches if there are any."""
    branches = {colours: _packed(below) for colours, below in subtree.branches.items()}
    return [subtree.guess, int(subtree.wins), *([branches] if branches else [])]
