"""Export and import: a tree in the format that a user chose, and a strategy as a tree."""

import os
from dataclasses import dataclass
from pathlib import Path

from solver_runtime.terminal import warn
from wordle_compiler.formats.dot import write_dot
from wordle_compiler.formats.nested_json import write_json
from wordle_compiler.formats.paths import write_paths
from wordle_compiler.formats.selby import write_selby
from wordle_compiler.formats.strategy import ImportedTree, written_games
from wordle_compiler.formats.subtrees import Games, subtree_of
from wordle_compiler.game.rules import Game, TreeLike, game_of, tree_of
from wordle_compiler.proof.verifier import Report, TreeFile, verify
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text, reading_for
from wordle_compiler.system.errors import InputError
from wordle_compiler.web.app import save_app, write_app
from wordle_compiler.web.page import write_page
from wordle_compiler.web.solver_data import write_module

_DEFAULT_COVER = {
    "paths": "answers",
    "selby": "answers",
    "dot": "answers",
    "json": "all",
    "html": "all",
    "app": "all",
    "js": "all",
}


@dataclass(frozen=True)
class _Layout:
    """A format and its options. `None` takes the format's default."""

    format: str
    cover: str | None = None
    style: str | None = None
    depth: int | None = None
    details: bool = False

    def __post_init__(self) -> None:
        if self.format not in list(_DEFAULT_COVER):
            raise InputError(f"the formats are {', '.join(_DEFAULT_COVER)}, not {self.format}")
        if self.style is not None and self.format != "selby":
            raise InputError('`style` is only for `format="selby"`')
        if self.details and self.format != "json":
            raise InputError('`details` is only for `format="json"`')
        if self.cover not in (None, "answers", "all"):
            raise InputError(f"`cover` is answers or all, not {self.cover!r:.40}")
        if self.style not in (None, "indented", "full"):
            raise InputError(f"`style` is indented or full, not {self.style!r:.40}")
        if self.depth is not None and self.format != "dot":
            raise InputError('`depth` is only for `format="dot"`')
        if self.depth is not None and self.depth < 1:
            raise InputError(f"`depth` must be at least 1, not {self.depth}")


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
    layout = _Layout(format, cover, style, depth, details)
    if format == "app":
        raise InputError("an app is a folder: call export_app")
    title, tree = _title(tree, name), tree_of(tree)
    games = _games_to_write(report := verify(tree), layout)
    match layout.format:
        case "paths":
            return write_paths(games)
        case "selby":
            return write_selby(games, layout.style or "indented")
        case "json":
            return write_json(
                subtree_of(tree.root, games), game_of(tree) if layout.details else None
            )
        case "dot":
            return write_dot(subtree_of(tree.root, games), layout.depth)
        case "js":
            return write_module(tree, subtree_of(tree.root, games))
        case _:
            return write_page(title, tree, report, subtree_of(tree.root, games))


def export_app(
    tree: TreeLike,
    folder: str | Path,
    *,
    cover: str | None = None,
    name: str | None = None,
    force: bool = False,
) -> None:
    """Write the page as an app for a static host. It replaces an earlier export in the folder."""
    layout, title, tree = _Layout("app", cover), _title(tree, name), tree_of(tree)
    root = subtree_of(tree.root, _games_to_write(report := verify(tree), layout))
    save_app(write_app(title, tree, report, root), Path(folder), force)


def _title(tree: TreeLike, name: str | None) -> str:
    return name or (Path(tree).stem if isinstance(tree, str | os.PathLike) else "Wordle tree")


def _games_to_write(report: Report, layout: _Layout) -> Games:
    games = games_of(report, layout.cover or _DEFAULT_COVER[layout.format])
    if not games:
        raise InputError("the tree reaches none of its answers, so there is nothing to export")
    for caveat in _caveats(report, layout):
        warn(caveat)
    return games


def _caveats(report: Report, layout: _Layout) -> list[str]:
    answers, others = report.answers, report.others
    caveats = [f"the tree is faulty: {fault}" for fault in report.faults[:1]]
    if lost := answers.count - answers.solved:
        caveats.append(f"{lost:,} of {answers.count:,} answers are not won within {answers.limit}")
    if layout.cover == "all" and others.reached < others.count:
        caveats.append(
            f"the tree reaches only {others.reached:,} of the {others.count:,} other allowed "
            "words: build-tree --cover all makes one that reaches them all"
        )
    return caveats


def import_tree(game: Game, file: str | Path, *, reading: Reading = DEFAULT_READING) -> TreeFile:
    """The tree for the strategy in a `paths`, `selby` or `json` file."""
    path = Path(file)
    if path.suffix == ".msgpack":
        raise InputError(f"{path} is already a tree file: check it with wordle-tree verify")
    text = read_text(path, reading)
    strategy = ImportedTree(game)
    try:
        for written in written_games(text, game, reading_for(game, reading)):
            strategy.add(written)
        return TreeFile(strategy.tree_file())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def games_of(report: Report, cover: str) -> Games:
    """The games of the words that the tree reaches, among the `answers` or among `all`."""
    games = report.answers.games | (report.others.games if cover == "all" else {})
    return {word: rows for word, rows in sorted(games.items()) if rows[-1][0] == word}
