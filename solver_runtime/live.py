"""What the runtime asks of the compiler, which runs in a process of its own."""

import json
import shlex
import subprocess
import sys
from importlib.util import find_spec

from solver_runtime.arguments import UsageError
from solver_runtime.colours import Row
from solver_runtime.errors import NoBranchError
from solver_runtime.terminal import warn


def live_guess(tree: str, rows: tuple[Row, ...]) -> str:
    """The best guess after these rows. Raises `NoBranchError`, with the command to run, if none."""
    items = [":".join(row) for row in rows]
    if any(item.startswith("-") for item in items):
        items.insert(0, "--")
    command = shlex.join(["wordle-tree", "advise", "--tree", tree, *items])
    if not _has_compiler():
        raise NoBranchError(
            f"the game has left the tree; with all of wordle-tree installed, run: {command}"
        )
    warn("The game has left the tree: searching (the first search compiles for a while).")
    program = [sys.executable, "-P", "-m", "wordle_compiler"]
    arguments = ["advise", "--tree", tree, "--json", "--top", "1", *items]
    result = subprocess.run([*program, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    try:
        return str(json.loads(result.stdout)["results"][0]["word"])
    except (ValueError, LookupError):
        cause = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NoBranchError(f"the search failed ({cause or 'no result'}); try: {command}") from None


def ask_keeper(**request: object) -> str:
    """Have a tree built and kept, or an answer remembered. It reports its own errors."""
    if not _has_compiler():
        raise UsageError(
            "--past, --opener and --mode ultra build a tree, which needs all of wordle-tree: "
            "install it without --no-deps, or give --tree"
        )
    keeper = [sys.executable, "-P", "-m", "wordle_compiler.cli.keeping", json.dumps(request)]
    result = subprocess.run(keeper, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if result.returncode:
        sys.exit(result.returncode)
    return str(json.loads(result.stdout))


def _has_compiler() -> bool:
    return bool(find_spec("wordle_compiler") and find_spec("numba"))
