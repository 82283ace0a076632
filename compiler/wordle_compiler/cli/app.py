"""The `wordle-tree` and `build-tree` programs: their commands."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

import wordle_compiler as wt
from wordle_compiler.cli.commands import (
    advise,
    backtest,
    build,
    certify,
    compare,
    crib,
    diff,
    difficulty,
    exchange,
    lists,
    openers,
    review,
    show,
    stats,
    verify,
)

_COMMANDS: dict[str, Callable[..., None]] = {
    "build": build.build_command,
    "verify": verify.verify_command,
    "show": show.show_command,
    "diff": diff.diff_command,
    "certify": certify.certify_command,
    "openers": openers.openers_command,
    "compare": compare.compare_command,
    "crib": crib.crib_command,
    "difficulty": difficulty.difficulty_command,
    "advise": advise.advise_command,
    "review": review.review_command,
    "stats": stats.stats_command,
    "backtest": backtest.backtest_command,
    "export": exchange.export_command,
    "import": exchange.import_command,
    "lists": lists.lists_command,
}


_ABOUT_OPENERS = (
    " To compare openers, run `wordle-tree compare crane slate`."
    " For one opener of several words, join them with commas."
)


def app_called(name: str) -> typer.Typer:
    """`wordle-tree`, or `build-tree`, which is its `build` alone."""
    # Rich would swallow brackets in users' text and wrap piped output, so it stays off.
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    if name == "wordle-tree":
        app.info.help = "Search for Wordle openers, and compile, check and share decision trees."
        app.info.epilog = "Example: wordle-tree build --opener lyric,upset,nomad"
    for command in _COMMANDS if name == "wordle-tree" else ["build"]:
        app.command(command, cls=_Command)(_COMMANDS[command])
    return app


class _Command(TyperCommand):
    """It refuses an option for one value that is given twice, where Typer would drop the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            takes_one = isinstance(option, TyperOption) and not (option.is_flag or option.multiple)
            if times > 1 and takes_one and not ctx.resilient_parsing:
                flag = option.opts[0]
                advice = _ABOUT_OPENERS if flag == "--opener" else ""
                raise wt.InputError(f"{flag} takes one value, but is given {times} times.{advice}")
        return super().parse_args(ctx, args)
