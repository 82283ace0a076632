"""The `wordle-tree` and `build-tree` programs: their commands, and the layout of their help."""

from collections import Counter
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

import wordle_compiler as wt
from wordle_compiler.cli.options import with_option_groups

_COMMANDS_BY_HEADING = {
    "Find an opener, and build its tree": ["openers", "compare", "build", "verify"],
    "Work with a tree": ["show", "diff", "export", "import", "certify", "backtest"],
    "Play": ["advise", "review", "stats", "crib"],
    "Look at the words": ["difficulty", "lists"],
}
_COMMANDS = [command for commands in _COMMANDS_BY_HEADING.values() for command in commands]
_MODULES = {"export": "exchange", "import": "exchange"}
"""Any other command is in the module of its own name."""
_OPTIONS_BY_HEADING = {
    "Rules": "--mode --max-guesses --starts-with --tree",
    "Output": "--output --page --save-overrides --json --csv --markdown --plot --force",
    "Word lists": "--list --answers --guesses --weights --only-allowed --past --as-of",
    "Time and resources": "--time-limit --jobs --memory --checkpoint --scheduler",
    "Other files and alphabets": "--length --encoding --language --same-letters --tiles",
    "The program": "--help --version --install-completion --show-completion",
}
"""The common ones come first. Before them all stand a command's own options."""

_ABOUT_OPENERS = (
    " To compare openers, run `wordle-tree compare crane slate`."
    " For one opener of several words, join them with commas."
)


def app_called(name: str, first_argument: str = "") -> typer.Typer:
    """`wordle-tree`, or `build-tree`, which is its `build` alone.

    If the first argument names a command, the others are not loaded.
    """
    # Rich would swallow brackets in users' text and wrap piped output, so it stays off.
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands = ["build"]
    if name == "wordle-tree":
        commands = [first_argument] if first_argument in _COMMANDS else _COMMANDS
        example = "Example: wordle-tree build --opener lyric,upset,nomad"
        app.callback(cls=_Group, epilog=example)(_wordle_tree)
    for command in commands:
        module = import_module(f"wordle_compiler.cli.commands.{_MODULES.get(command, command)}")
        function = getattr(module, f"{command}_command")
        summary = (function.__doc__ or "").partition("\n")[0]
        app.command(command, cls=_Command, short_help=summary)(with_option_groups(function))
    return app


def _wordle_tree() -> None:
    """Search for Wordle openers, and compile, check and share decision trees."""


class _Group(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = {
            heading: [(name, self.commands[name].get_short_help_str()) for name in names]
            for heading, names in _COMMANDS_BY_HEADING.items()
        }
        _write(formatter, sections, width=10)
        _write(formatter, _options_by_heading(ctx), width=20)


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write(formatter, _options_by_heading(ctx), width=21)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option for one value that is given twice, where Typer would drop the first."""
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            takes_one = isinstance(option, TyperOption) and not (option.is_flag or option.multiple)
            if times > 1 and takes_one and not ctx.resilient_parsing:
                flag = option.opts[0]
                advice = _ABOUT_OPENERS if flag == "--opener" else ""
                raise wt.InputError(f"{flag} takes one value, but is given {times} times.{advice}")
        return super().parse_args(ctx, args)


def _options_by_heading(ctx: Any) -> dict[str, list[Any]]:
    rows, arguments = {}, []
    for parameter in ctx.command.get_params(ctx):
        if isinstance(parameter, TyperOption):
            rows[max(parameter.opts, key=len)] = parameter.get_help_record(ctx)
        else:
            arguments.append(parameter.get_help_record(ctx))
    if ctx.parent is None:  # programs.py answers this one, so that it needs no library.
        rows["--version"] = ("--version", "Show the version and exit.")
    shared = {
        heading: [rows.pop(name) for name in names.split() if name in rows]
        for heading, names in _OPTIONS_BY_HEADING.items()
    }
    return {"Arguments": arguments, "Options": list(rows.values())} | shared


def _write(formatter: Any, sections: Mapping[str, list[tuple[str, str]]], width: int) -> None:
    """All names get the same width, and a longer one a line to itself."""
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in rows], width)
