"""A tree as an app: the page, with the files that let a phone install it and use it offline."""

import io
import json
from pathlib import Path

from solver_runtime import Tree
from wordle_compiler.errors import InputError
from wordle_compiler.files import write_atomically
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.proof.verifier import Report
from wordle_compiler.web.bundler import bundle
from wordle_compiler.web.page import EXPLORER, page_and_version

_ICONS = {"icon-192.png": 192, "icon-512.png": 512}
_PAPER, _GREY, _YELLOW, _GREEN = "f7f6f1", "6f757a", "e6c04b", "3a8346"
_TILES = {(215, 215): _GREY, (515, 215): _YELLOW, (215, 515): _GREEN, (515, 515): _GREEN}


def write_app(name: str, tree: Tree, report: Report, root: Subtree) -> dict[str, bytes]:
    """The files of the folder, by name. Their addresses are relative, so it can go anywhere."""
    page, version = page_and_version(name, tree, report, root, is_app=True)
    files = {"index.html": page.encode(), "manifest.json": _manifest(name).encode()}
    files |= {file: _icon(size) for file, size in _ICONS.items()}
    # A browser looks for a new export by comparing this script, so it holds the page's version.
    export = (
        f"export const VERSION = {json.dumps(version)};\n"
        f"export const FILES = {json.dumps(list(files))};\n"
    )
    return files | {"offline.js": bundle(EXPLORER / "offline.js", {"export.js": export}).encode()}


def save_app(files: dict[str, bytes], folder: Path) -> None:
    """Write the files in their order, so that the one which announces an update comes last."""
    page, is_taken = folder / "index.html", any((folder / name).exists() for name in files)
    try:
        if is_taken and not (page.exists() and b'id="thinker"' in page.read_bytes()):
            raise InputError(f"{folder} has files of another site, which the app would replace")
        folder.mkdir(exist_ok=True)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise InputError(f"cannot make the folder {folder}: {cause}") from None
    for name, data in files.items():
        write_atomically(folder / name, data)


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
        "background_color": f"#{_PAPER}",
        "theme_color": f"#{_PAPER}",
        "icons": icons,
    }
    return json.dumps(manifest, indent=2) + "\n"


def _icon(size: int) -> bytes:
    """A PNG of four tiles. They lie within the circle that is left when a phone crops an icon."""
    from PIL import Image, ImageDraw

    icon, stream = Image.new("RGB", (1000, 1000), f"#{_PAPER}"), io.BytesIO()
    for (x, y), colour in _TILES.items():
        ImageDraw.Draw(icon).rounded_rectangle((x, y, x + 270, y + 270), 40, f"#{colour}")
    icon.resize((size, size)).save(stream, "png")
    return stream.getvalue()
