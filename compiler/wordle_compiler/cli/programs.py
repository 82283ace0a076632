"""Where the programs start. An install of the runtime alone has them too."""

import atexit
import gc
import os
import sys

import wordle_compiler as wt
from solver_runtime.terminal import run_program, say
from wordle_compiler.cli.wording import with_options
from wordle_compiler.system.libraries import require_libraries


def wordle_tree() -> None:
    _run_with_typer("wordle-tree")


def build_tree() -> None:
    _run_with_typer("build-tree")


def wordle_solve() -> None:
    _set_up()
    from wordle_compiler.cli.commands.solve import solve_command

    run_program(solve_command, reword=with_options)


def _run_with_typer(name: str) -> None:
    def main() -> None:
        require_libraries("this command")
        from wordle_compiler.cli.app import app_called

        app_called(name, *sys.argv[1:2])(prog_name=name)

    _set_up()
    run_program(main, errors_as_json=False, reword=with_options)


def _set_up() -> None:
    if "--version" in sys.argv:
        run_program(lambda: say(f"wordle-tree {wt.__version__}"))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Numpy would start idle threads that spin.
    gc.set_threshold(200_000)  # Imports and the word lists make many lasting objects.
    atexit.register(gc.freeze)
