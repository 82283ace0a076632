"""The `wordle-tree` and `build-tree` programs: their commands, errors and exit codes."""

import atexit
import gc
import logging
import os
import sys
import warnings
from collections.abc import Callable
from typing import NoReturn

import typer

from solver_runtime import ColoursError, TreeFileError
from wordle_compiler.cli import advice, build, exchange, openers, trees
from wordle_compiler.cli.output import warn
from wordle_compiler.errors import FaultyTreeError, InputError, NoWordFitsError

_COMMANDS: dict[str, Callable[..., None]] = {
    "build": build.build_command,
    "verify": trees.verify_command,
    "openers": openers.openers_command,
    "advise": advice.advise_command,
    "review": advice.review_command,
    "export": exchange.export_command,
    "import": exchange.import_command,
    "lists": trees.lists_command,
}


def run_any_command() -> None:
    """Run `wordle-tree`."""
    app = _new_app()
    app.info.help = "Search for Wordle openers, and compile, check and share decision trees."
    app.info.epilog = "Example: wordle-tree build --opener lyric,upset,nomad"
    for name, command in _COMMANDS.items():
        app.command(name)(command)
    _run(app, "wordle-tree")


def run_build() -> None:
    """Run `build-tree`."""
    app = _new_app()
    app.command()(_COMMANDS["build"])
    _run(app, "build-tree")


def _new_app() -> typer.Typer:
    # Rich would swallow brackets in users' text and wrap piped output, so it stays off.
    return typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _run(app: typer.Typer, name: str) -> None:
    warnings.showwarning = lambda message, *_: warn(f"warning: {message}")
    gc.set_threshold(200_000)  # Imports and the word lists make many lasting objects.
    atexit.register(gc.freeze)
    notices = logging.getLogger("wordle_compiler")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    try:
        app(prog_name=name)
    except (InputError, TreeFileError, ColoursError) as error:
        _fail(str(error), 2)
    except (NoWordFitsError, FaultyTreeError) as error:
        _fail(str(error), 1)
    except MemoryError:
        _fail("out of memory: use a shorter list, fewer --jobs or a smaller --memory", 2)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # It may be what failed.
        _fail(f"{error.filename or 'output'}: {error.strerror}", 2)


def _fail(message: str, code: int) -> NoReturn:
    warn(f"error: {message}")
    sys.exit(code)
