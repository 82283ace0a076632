"""What the runtime asks of the compiler, which runs in a process of its own."""

import json
import shlex
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from solver_runtime.arguments import UsageError
from solver_runtime.boards import Turn, format_turn
from solver_runtime.colours import Row
from solver_runtime.errors import NoBranchError
from solver_runtime.terminal import warn


def live_advice(
    tree: str,
    boards: int,
    turns: tuple[Turn, ...],
    avoid: tuple[str, ...],
    top: int,
    is_first: bool,
) -> dict[str, Any]:
    """The JSON of `advise`. Raises `NoBranchError`, with the command to run, if there is none."""
    items = [format_turn(turn) for turn in turns]
    if any(item.startswith("-") for item in items):
        items.insert(0, "--")
    options = ["--tree", tree, *["--boards", str(boards)] * (boards > 1)]
    options += [f"--avoid={','.join(avoid)}"] * bool(avoid)
    command = shlex.join(["wordle-tree", "advise", *options, *items])
    if not has_compiler():
        raise NoBranchError(
            f"the tree cannot say; with all of wordle-tree installed, run: {command}"
        )
    if is_first:
        warn("This takes a search. The very first on a computer compiles for a while.")
    program = [sys.executable, "-P", "-m", "wordle_compiler"]
    arguments = ["advise", *options, "--json", "--top", str(top), *items]
    result = subprocess.run([*program, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode == 0:
        return dict(json.loads(result.stdout))
    cause = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if result.returncode == 1 and cause.startswith("error: "):
        raise NoBranchError(cause.removeprefix("error: "))
    raise NoBranchError(f"the search failed ({cause or 'no result'}); try: {command}")


def review_of(tree: str, rows: Sequence[Row], answer: str | None) -> str:
    """The review of a game that was played with this tree's words, as text."""
    items = [":".join(row) for row in rows]
    if not has_compiler():
        command = shlex.join(["wordle-tree", "review", "--tree", tree, *items])
        raise NoBranchError(f"a review needs all of wordle-tree; with that, run: {command}")
    return ask_keeper("review", tree=tree, rows=items, answer=answer)


def ask_keeper(job: str, **arguments: object) -> str:
    """Have cli/keeping.py of the compiler do one of its jobs. It reports its own errors."""
    if not has_compiler():
        raise UsageError(
            "--past, --opener, --starts-with and --mode ultra build a tree, which needs all of "
            "wordle-tree: install it without --no-deps, or give --tree"
        )
    request = json.dumps({"job": job, **arguments})
    keeper = [sys.executable, "-P", "-m", "wordle_compiler.cli.keeping", request]
    result = subprocess.run(keeper, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if result.returncode:
        sys.exit(result.returncode)
    return str(json.loads(result.stdout))


def has_compiler() -> bool:
    return bool(find_spec("wordle_compiler") and find_spec("numba"))
