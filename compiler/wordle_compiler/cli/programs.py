"""Where `wordle-tree` and `build-tree` start. An install of the runtime alone has them too."""

import os
import sys
from importlib.util import find_spec

from wordle_compiler.cli.output import warn
from wordle_compiler.cli.reporting import reporting_errors

_LIBRARIES = ("numba", "numpy", "typer", "platformdirs")


def wordle_tree() -> None:
    """Run `wordle-tree`."""
    _set_up()
    with reporting_errors():
        from wordle_compiler.cli.app import run_any_command

        run_any_command()


def build_tree() -> None:
    """Run `build-tree`, which is `wordle-tree build`."""
    _set_up()
    with reporting_errors():
        from wordle_compiler.cli.app import run_build

        run_build()


def _set_up() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Numpy would start idle threads that spin.
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        warn(f"error: this command needs {', '.join(missing)}: install again without --no-deps")
        sys.exit(2)
