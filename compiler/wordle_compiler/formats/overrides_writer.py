"""Writing an overrides file. reading/overrides.py reads one."""

from collections.abc import Iterable
from pathlib import Path

from wordle_compiler.game.problem import Override
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text
from wordle_compiler.system.files import is_same_file
from wordle_compiler.system.outputs import FilePath, Output


def save_overrides(
    rules: Iterable[Override],
    path: FilePath,
    *,
    keeping: FilePath | None = None,
    reading: Reading = DEFAULT_READING,
    force: bool = False,
) -> None:
    """Write the rules as a file for `build_tree`.

    `keeping` is the file from which the build read its own rules. Its text comes first, comments
    and all, and only the computed rules are added. So `path` may be that same file.
    """
    own = read_text(Path(keeping), reading).splitlines() if keeping else []
    added = [str(rule) for rule in rules if not (keeping and rule.line)]
    heading = ["# Computed by wordle-tree."] * bool(added or not own)
    data = "".join(f"{line}\n" for line in (*own, *heading, *added)).encode()
    adds_to_it = keeping is not None and is_same_file(keeping, path)
    Output(path, force or adds_to_it).write(data, is_all_ours=not adds_to_it)
