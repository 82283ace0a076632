"""A warning for an option that is given twice, since only its last value counts."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperOption

from wordle_compiler.cli.output import warn

_ABOUT_OPENERS = (
    " To compare openers, run `wordle-tree compare crane slate`."
    " For one opener of several words, join them with commas."
)


class CommandThatWarnsOfRepeats(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            takes_one = isinstance(option, TyperOption) and not (option.is_flag or option.multiple)
            if times > 1 and takes_one and not ctx.resilient_parsing:
                flag, last = option.opts[0], values[option.name or ""]
                advice = _ABOUT_OPENERS if flag == "--opener" else ""
                warn(f"warning: {flag} is given {times} times, and only {last} is used.{advice}")
        return super().parse_args(ctx, args)
