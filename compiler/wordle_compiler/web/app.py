"""A tree as an app: the page, with the files that let a phone install it and use it offline."""

import io
import json
from functools import partial
from pathlib import Path

from solver_runtime import Tree
from wordle_compiler.formats.subtrees import Subtree
from wordle_compiler.proof.verifier import Report
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.files import Output
from wordle_compiler.web.bundler import bundle
from wordle_compiler.web.page import EXPLORER, page_and_version

_ICONS = {"icon-192.png": 192, "icon-512.png": 512}
_SIGNS = {
    "index.html": b'id="thinker"',
    "manifest.json": b"Advice, hints and a journal for the daily word game.",
    "offline.js": b"// export.js",
}
"""What these files hold in every export."""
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


def save_app(files: dict[str, bytes], folder: Path, force: bool) -> None:
    """Write the files in their order, so that the one which announces an update comes last."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise InputError(f"cannot make the folder {folder}: {cause}") from None
    outputs = [Output(folder / name, partial(_loss, name), force) for name in files]
    for output in outputs:
        output.check()
    for output, data in zip(outputs, files.values(), strict=True):
        output.write(data)


def _loss(name: str, data: bytes) -> str:
    is_ours = _is_our_icon(data) if name in _ICONS else _SIGNS[name] in data
    return "" if is_ours else "it is not the app's own, and may belong to another site"


def _is_our_icon(data: bytes) -> bool:
    """It goes by the colours of the tiles, as the bytes vary with the version of Pillow."""
    from PIL import Image

    try:
        icon = Image.open(io.BytesIO(data)).convert("RGB").resize((100, 100))
    except OSError:
        return False
    return all(
        icon.getpixel((x // 10 + 13, y // 10 + 13)) == tuple(bytes.fromhex(colour))
        for (x, y), colour in _TILES.items()
    )


def _manifest(name: str) -> str:
    icons = [
        {"src": file, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for file, size in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": f"{name} · Wordle tree",
        "short_name": name,
        "description": _SIGNS["manifest.json"].decode(),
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
