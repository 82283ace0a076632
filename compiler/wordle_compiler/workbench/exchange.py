"""Export and import: a tree in the format that a user chose, and a strategy as a tree."""

import os
from pathlib import Path

from solver_runtime.terminal import warn
from wordle_compiler.formats.dot import write_dot
from wordle_compiler.formats.lines import write_paths, write_selby
from wordle_compiler.formats.nested_json import write_json
from wordle_compiler.formats.strategy import import_strategy
from wordle_compiler.formats.subtrees import Games, subtree_of
from wordle_compiler.game.rules import Game, TreeLike, game_of, tree_of
from wordle_compiler.proof.verifier import Report, TreeFile, verify
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text, reading_for
from wordle_compiler.system.errors import InputError
from wordle_compiler.web.app import save_app, write_app
from wordle_compiler.web.page import write_page
from wordle_compiler.web.solver_data import write_module

_FORMATS = ("paths", "selby", "dot", "json", "html", "app", "js")
_ANSWERS_ONLY = ("paths", "selby", "dot")
"""These hold only the answers, unless more is asked for."""


def export_tree(
    tree: TreeLike,
    format: str,
    *,
    cover: str | None = None,
    style: str | None = None,
    depth: int | None = None,
    details: bool = False,
    name: str | None = None,
) -> str:
    """The tree as text. `name` is a page's title, and by default that of the tree's file."""
    if format not in _FORMATS:
        raise InputError(f"the formats are {', '.join(_FORMATS)}, not {format}")
    own = ("style", style, "selby"), ("details", details or None, "json"), ("depth", depth, "dot")
    for option, value, only in own:
        if value is not None and format != only:
            raise InputError(f'`{option}` is only for `format="{only}"`')
    if style not in (None, "indented", "full"):
        raise InputError(f"`style` is indented or full, not {style!r:.40}")
    if depth is not None and depth < 1:
        raise InputError(f"`depth` must be at least 1, not {depth}")
    if format == "app":
        raise InputError("an app is a folder: call export_app")
    title, tree = _title(tree, name), tree_of(tree)
    games = _games_to_write(report := verify(tree), format, cover)
    if format in ("paths", "selby"):
        return write_paths(games) if format == "paths" else write_selby(games, style or "indented")
    root = subtree_of(tree.root, games)
    if format in ("json", "dot"):
        game = game_of(tree) if details else None
        return write_dot(root, depth) if format == "dot" else write_json(root, game)
    return write_module(tree, root) if format == "js" else write_page(title, tree, report, root)


def export_app(
    tree: TreeLike,
    folder: str | Path,
    *,
    cover: str | None = None,
    name: str | None = None,
    force: bool = False,
) -> None:
    """Write the page as an app for a static host. It replaces an earlier export in the folder."""
    title, tree = _title(tree, name), tree_of(tree)
    root = subtree_of(tree.root, _games_to_write(report := verify(tree), "app", cover))
    save_app(write_app(title, tree, report, root), Path(folder), force)


def _title(tree: TreeLike, name: str | None) -> str:
    return name or (Path(tree).stem if isinstance(tree, str | os.PathLike) else "Wordle tree")


def _games_to_write(report: Report, format: str, cover: str | None) -> Games:
    """It warns of whatever makes the export less than the user may expect."""
    if cover not in (None, "answers", "all"):
        raise InputError(f"`cover` is answers or all, not {cover!r:.40}")
    if not (games := games_of(report, cover or ("answers" if format in _ANSWERS_ONLY else "all"))):
        raise InputError("the tree reaches none of its answers, so there is nothing to export")
    answers, others = report.answers, report.others
    if report.faults:
        warn(f"the tree is faulty: {report.faults[0]}")
    if lost := answers.count - answers.solved:
        warn(f"{lost:,} of {answers.count:,} answers are not won within {answers.limit}")
    if cover == "all" and others.reached < others.count:
        warn(
            f"the tree reaches only {others.reached:,} of the {others.count:,} other allowed "
            "words: build-tree --cover all makes one that reaches them all"
        )
    return games


def import_tree(game: Game, file: str | Path, *, reading: Reading = DEFAULT_READING) -> TreeFile:
    """The tree for the strategy in a `paths`, `selby` or `json` file."""
    path = Path(file)
    if path.suffix == ".msgpack":
        raise InputError(f"{path} is already a tree file: check it with wordle-tree verify")
    text = read_text(path, reading)
    try:
        return TreeFile(import_strategy(text, game, reading_for(game, reading)))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def games_of(report: Report, cover: str) -> Games:
    """The games of the words that the tree reaches, among the `answers` or among `all`."""
    games = report.answers.games | (report.others.games if cover == "all" else {})
    return {word: rows for word, rows in sorted(games.items()) if rows[-1][0] == word}
