"""A tree as one web page, made from the files in explorer/."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template
from typing import Any

from solver_runtime import Tree
from solver_runtime.colours import COLOUR_OF, SHORTCODES
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.game.rules import fingerprint
from wordle_compiler.verify import Report, rules_of

_EXPLORER = Path(__file__).parent / "explorer"
_SCRIPTS = (
    "tree",
    "rules",
    "typing",
    "advice",
    "storage",
    "game",
    "elements",
    "play",
    "browse",
    "summary",
    "sheet",
    "start",
)


def write_page(name: str, tree: Tree, report: Report, root: Subtree) -> str:
    """The page holds its script, style and data, and its policy forbids every request."""
    script = "\n".join(_read(f"{part}.js") for part in _SCRIPTS)
    style = _read("style.css")
    data = json.dumps(_data(name, tree, report, root), separators=(",", ":"))
    return Template(_read("page.html")).substitute(
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        data=data.replace("<", "\\u003c"),  # So that no text can close the element.
    )


def _data(name: str, tree: Tree, report: Report, root: Subtree) -> dict[str, Any]:
    build, answers, others = tree.build, report.answers, report.others
    game = report.stated.problem.game
    unreached = set(game.guesses).difference(b.guess for _, b in root.walk() if b.wins)
    return {
        "name": name,
        "id": fingerprint([name, root.guess, tree.mode, *tree.fingerprints.values()])[:16],
        "same": game.alphabet.same,
        "jamo": game.alphabet.jamo,
        "signs": COLOUR_OF,
        "shortcodes": SHORTCODES,
        "unreached": [(word, game.weight_of.get(word, 0)) for word in sorted(unreached)],
        "mode": tree.mode,
        "limit": tree.max_guesses,
        "strategy": build["strategy"],
        "opener": build["opener"],
        "overrides": rules_of(tree, report),
        "proof": report.proof,
        "faults": report.faults,
        "answers": {
            "count": answers.count,
            "solved": answers.solved,
            "total": answers.total,
            "average": answers.average,
            "weightedAverage": answers.weighted_average if answers.weights else None,
            "worst": answers.worst,
            "histogram": answers.histogram,
        },
        "others": {"count": others.count, "reached": others.reached, "solved": others.solved},
        "coversOthers": report.covers_others,
        "root": _pack(root, game.weight_of),
    }


def _pack(subtree: Subtree, weights: dict[str, int]) -> list[Any]:
    """The guess; its weight if it wins as an answer, -1 as another word, or 0; the branches."""
    weight = weights.get(subtree.guess, -1) if subtree.wins else 0
    branches = {colours: _pack(below, weights) for colours, below in subtree.branches.items()}
    return [subtree.guess, weight, branches] if branches else [subtree.guess, weight]


def _read(name: str) -> str:
    return (_EXPLORER / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
