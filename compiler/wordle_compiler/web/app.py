"""A tree as an app: the page, with the files that let a phone install it and use it offline."""

import json
from pathlib import Path

from solver_runtime import Tree
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.proof.verifier import Report
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.outputs import Output, digest_of
from wordle_compiler.web.bundler import bundle
from wordle_compiler.web.page import EXPLORER, page_and_version

_ICONS = {"icon-192.png": 192, "icon-512.png": 512}
_PAPER = "#f7f6f1"
_RECORD = (
    b"// The SHA-256 of each other file of this export, and then of all the text before it:\n// "
)
"""It ends the last file, so that a later export knows the files on any machine."""


def write_app(name: str, tree: Tree, report: Report, root: Subtree) -> dict[str, bytes]:
    """The files of the folder, by name. Their addresses are relative, so it can go anywhere."""
    page, version = page_and_version(name, tree, report, root, is_app=True)
    files = {"index.html": page.encode(), "manifest.json": _manifest(name).encode()}
    files |= {file: (EXPLORER / file).read_bytes() for file in _ICONS}
    # A browser looks for a new export by comparing this script, so it holds the page's version.
    export = (
        f"export const VERSION = {json.dumps(version)};\n"
        f"export const FILES = {json.dumps(list(files))};\n"
    )
    script = bundle(EXPLORER / "offline.js", {"export.js": export}).encode() + _RECORD
    script += "".join(f"{digest_of(data)} " for data in files.values()).encode()
    return files | {"offline.js": script + f"{digest_of(script)}\n".encode()}


def save_app(files: dict[str, bytes], folder: Path, force: bool) -> None:
    """Write the files in their order, so that the one which announces an update comes last."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise InputError(f"cannot make the folder {folder}: {cause}") from None
    known = _recorded_in(Output(folder / "offline.js", force).old_bytes())
    outputs = [(Output(folder / name, force, known=known), data) for name, data in files.items()]
    for output, data in outputs:
        output.check(data)
    for output, data in outputs:
        output.write(data)


def _recorded_in(script: bytes) -> list[str]:
    """The digests of an earlier export's files, if its script is unchanged."""
    before, space, last = script.rpartition(b" ")
    if last != f"{digest_of(before + space)}\n".encode():
        return []
    return [*before.rpartition(_RECORD)[2].decode().split(), digest_of(script)]


def _manifest(name: str) -> str:
    icons = [
        {"src": file, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for file, size in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": f"{name} · Wordle tree",
        "short_name": name,
        "description": "Advice, hints and a journal for the daily word game.",
        "start_url": "index.html",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2) + "\n"
