"""The `wordle-tree` and `build-tree` programs: their commands."""

from collections.abc import Callable

import typer

from wordle_compiler.cli import (
    advice,
    backtest,
    build,
    certify,
    compare,
    crib,
    difficulty,
    exchange,
    lists,
    openers,
    review,
    stats,
    verify,
)
from wordle_compiler.cli.repeats import CommandThatWarnsOfRepeats

_COMMANDS: dict[str, Callable[..., None]] = {
    "build": build.build_command,
    "verify": verify.verify_command,
    "certify": certify.certify_command,
    "openers": openers.openers_command,
    "compare": compare.compare_command,
    "crib": crib.crib_command,
    "difficulty": difficulty.difficulty_command,
    "advise": advice.advise_command,
    "review": review.review_command,
    "stats": stats.stats_command,
    "backtest": backtest.backtest_command,
    "export": exchange.export_command,
    "import": exchange.import_command,
    "lists": lists.lists_command,
}


def run_any_command() -> None:
    """Run `wordle-tree`."""
    app = _new_app()
    app.info.help = "Search for Wordle openers, and compile, check and share decision trees."
    app.info.epilog = "Example: wordle-tree build --opener lyric,upset,nomad"
    for name, command in _COMMANDS.items():
        app.command(name, cls=CommandThatWarnsOfRepeats)(command)
    app(prog_name="wordle-tree")


def run_build() -> None:
    """Run `build-tree`."""
    app = _new_app()
    app.command(cls=CommandThatWarnsOfRepeats)(_COMMANDS["build"])
    app(prog_name="build-tree")


def _new_app() -> typer.Typer:
    # Rich would swallow brackets in users' text and wrap piped output, so it stays off.
    return typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
