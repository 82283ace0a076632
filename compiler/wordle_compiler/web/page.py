"""A tree as one web page, made from the files in explorer/ and solver/."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from solver_runtime import Tree
from solver_runtime.alphabet import faces_of
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.game.covers import covered_words
from wordle_compiler.game.rules import fingerprint
from wordle_compiler.proof.verifier import Report
from wordle_compiler.web.bundler import bundle
from wordle_compiler.web.solver_data import solver_data

EXPLORER = Path(__file__).parent / "explorer"

_FIGURES = ("count", "solved", "total", "average", "worst", "histogram")
_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; script-src {}; style-src {}; "
_FILE_POLICY = "img-src data:; worker-src blob:; child-src blob:"
_APP_POLICY = (
    "img-src 'self' data:; worker-src 'self' blob:; child-src 'self' blob:; manifest-src 'self'"
)
"""Safari before 15.5 knows no worker-src, and goes by child-src."""
_APP_HEAD = """\
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
<meta name="mobile-web-app-capable" content="yes">
"""


def write_page(name: str, tree: Tree, report: Report, root: Subtree) -> str:
    """The page holds its script, style and data, and its policy forbids every request."""
    return page_and_version(name, tree, report, root, is_app=False)[0]


def page_and_version(
    name: str, tree: Tree, report: Report, root: Subtree, *, is_app: bool
) -> tuple[str, str]:
    """The page, and a checksum of what it is made from. The page holds that checksum too."""
    faces = faces_of(root.guess)
    script = f'"use strict";\n{bundle(EXPLORER / "start.js")}'
    style = f":root {{ --length: {len(faces)}; }}\n{_read('style.css')}"
    policy = _POLICY.format(_hash(script), _hash(style)) + (_APP_POLICY if is_app else _FILE_POLICY)
    parts = {
        "name": escape(name),
        "first": escape(root.guess),
        "first_tiles": "".join(f'<span class="tile blank">{escape(f)}</span>' for f in faces),
        "head": _APP_HEAD if is_app else "",
        "policy": policy,
        "script": script,
        "thinker": bundle(EXPLORER / "thinker.js"),
        "style": style,
    }
    template, data = _read("page.html"), _data(name, tree, report, root)
    version = hashlib.sha256(json.dumps([template, parts, data]).encode()).hexdigest()[:16]
    text = json.dumps(data | {"isApp": is_app, "version": version}, separators=(",", ":"))
    # With no "<" in it, no word or comment can close the element that holds the data.
    return Template(template).substitute(parts, data=text.replace("<", "\\u003c")), version


def _data(name: str, tree: Tree, report: Report, root: Subtree) -> dict[str, Any]:
    answers, others = report.answers, report.others
    return {
        "name": name,
        # A saved game of format 1 is stored under this id, so it must be worked out as it was then.
        "id": fingerprint([name, root.guess, tree.mode, *tree.fingerprints.values()])[:16],
        "game": solver_data(tree, root),
        "strategy": tree.build["strategy"],
        "overrides": report.rules,
        "proof": report.proof,
        "faults": report.faults,
        "answers": {name: getattr(answers, name) for name in _FIGURES},
        "weightedAverage": answers.weighted_average if answers.weights else None,
        "others": {"count": others.count, "reached": others.reached, "solved": others.solved},
        "likely": {
            "count": len(covered_words(report.stated.problem.game, "likely")),
            "lost": report.likely_lost,
        },
        "isProven": report.claim.proven,
        "points": tree.points,
        "coversOthers": report.covers_others,
    }


def _read(name: str) -> str:
    return (EXPLORER / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
