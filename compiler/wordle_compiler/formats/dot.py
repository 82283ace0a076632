"""A tree as a Graphviz drawing."""

from solver_runtime.colours import Row
from wordle_compiler.formats.subtrees import Subtree

_HEAD = (
    "digraph tree {",
    "  rankdir=LR;",
    '  node [shape=box, style=rounded, fontname="Helvetica"];',
    '  edge [fontname="Courier"];',
)
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def write_dot(root: Subtree, depth: int | None) -> str:
    """The first `depth` guesses, or all. A box is dashed if branches below it are left out."""
    lines = list(_HEAD)
    names: dict[tuple[Row, ...], str] = {}
    for rows, subtree in root.walk():
        turn = len(rows) + 1
        if depth is not None and turn > depth:
            continue
        name = names[rows] = f"n{len(names)}"
        cut = ', style="rounded,dashed"' if turn == depth and subtree.branches else ""
        lines.append(f'  {name} [label="{_label(subtree)}"{cut}];')
        if rows:
            lines.append(f'  {names[rows[:-1]]} -> {name} [label="{rows[-1][1]}"];')
    return "\n".join(lines) + "\n}\n"


def _label(subtree: Subtree) -> str:
    size = f"\\n{subtree.words:,} words" if subtree.words > 1 else ""
    return subtree.guess.translate(_ESCAPES) + size
