"""One table in all its forms: plain text, JSON, CSV, Markdown, and a chart beside any of them.

A command takes `TableOptions` as an option group, and calls `show` with its result. One that also
has a chart takes `ChartOptions`, and calls `check` before its search and `draw` at the end.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import wordle_compiler as wt
from solver_runtime.terminal import note, printable, say, say_json, warn
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Chart
from wordle_compiler.cli.output import aligned, say_csv, say_table
from wordle_compiler.cli.pictures import Picture
from wordle_compiler.system.outputs import FilePath, Output

Style = str | Callable[[Any], str]
"""How a value is written: a format such as ".2f", or a function."""

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|~$&#^]")


@dataclass(frozen=True)
class Column:
    name: str
    """The heading, and the key of the column's value in each row."""
    style: Style | None = ""
    """For the terminal. With None, the column appears only in CSV."""
    rounded: Style | None = None
    """For Markdown and charts, where that differs from `style`."""
    none: str = ""
    """What a value of None reads as. A value that the row lacks is unknown, and reads as "?"."""
    is_text: bool = False
    """Text is set to the left, and figures to the right."""
    in_csv: bool = True

    def cell(self, row: Mapping[str, Any], rounded: bool = False) -> str:
        """This column's value in the row, as a reader sees it."""
        if row.get(self.name) is None:
            return self.none if self.name in row else "?"
        style = (rounded and self.rounded) or self.style or ""
        return style(row[self.name]) if callable(style) else format(row[self.name], style)


@dataclass(frozen=True)
class Printout:
    columns: Sequence[Column]
    rows: Sequence[Mapping[str, Any]]
    """The exact values, which CSV gives as they are."""
    above: Sequence[str] = ()
    below: Sequence[str] = ()
    """Sentences that go with the table, in the terminal and in Markdown."""
    tips: Sequence[str] = ()
    """Last lines for the terminal alone, such as a command to try next."""

    def say_plain(self) -> None:
        for line in self.above:
            say(line)
        if self.rows:
            header, *rows = self._cells(rounded=False)
            say_table(header, rows, left=self._text_columns())
        for line in (*self.below, *self.tips):
            say(line)

    def say_markdown(self) -> None:
        paragraphs = [[_escaped(line)] for line in self.above]
        if self.rows:
            header, *rows = ([*map(_escaped, row)] for row in self._cells(rounded=True))
            left = self._text_columns()
            rule = [":--" if at in left else "--:" for at in range(len(header))]
            lines = aligned([header, rule, *rows], left)
            paragraphs.append([f"| {' | '.join(cells)} |" for cells in lines])
        paragraphs += [[_escaped(line)] for line in self.below]
        for line in [line for paragraph in paragraphs for line in ("", *paragraph)][1:]:
            say(line)

    def _shown(self) -> list[Column]:
        return [column for column in self.columns if column.style is not None]

    def _text_columns(self) -> set[int]:
        return {at for at, column in enumerate(self._shown()) if column.is_text}

    def _cells(self, rounded: bool) -> list[list[str]]:
        """The headings, and then each row."""
        shown = self._shown()
        rows = ([column.cell(row, rounded) for column in shown] for row in self.rows)
        return [[column.name for column in shown], *rows]


def _escaped(text: str) -> str:
    """Markdown would take the signs in a word such as 2*3*4=24 for formatting."""
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", printable(text))


@dataclass(frozen=True)
class TableOptions:
    as_json: options.Json = False
    as_csv: options.Csv = False
    as_markdown: Annotated[
        bool, Option("--markdown", help="Print the table as Markdown, rounded for reading.")
    ] = False

    def __post_init__(self) -> None:
        forms = {"--json": self.as_json, "--csv": self.as_csv, "--markdown": self.as_markdown}
        options.refuse_together(forms)

    def show(self, result: dict[str, Any], table: Printout) -> None:
        """Print the table in the chosen form. `result` is the object for `--json`."""
        if self.as_json:
            say_json(result)
        elif self.as_csv:
            say_csv([column.name for column in table.columns if column.in_csv], table.rows)
        elif self.as_markdown:
            table.say_markdown()
        else:
            table.say_plain()


@dataclass(frozen=True)
class ChartOptions(TableOptions):
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw it, in a .svg or .png file.")
    ] = None
    force: options.Force = False

    def check(self, *inputs: FilePath | None, is_picture: bool = False) -> None:
        """Before the search, refuse a chart that cannot be made, or may not replace its file.

        A `Picture` needs no matplotlib for an SVG file.
        """
        if self.plot is None:
            return
        if self._kind not in ("svg", "png"):
            raise wt.InputError(
                f"--plot takes a file whose name ends in .svg or .png, not {self.plot}"
            )
        if not (is_picture and self._kind == "svg") and not find_spec("matplotlib"):
            other = ", or plot to a .svg file" * is_picture
            raise wt.InputError(
                f"--plot needs matplotlib, the optional extra 'plot': pip install matplotlib{other}"
            )
        Output(self.plot, self.force, inputs).check()

    @property
    def _kind(self) -> str:
        return self.plot.suffix.lower()[1:] if self.plot else ""

    def draw(self, chart: Chart | Picture) -> None:
        """Save the chart, if one was asked for. Call it after `show`, as it is what may fail."""
        if self.plot is None:
            return
        if isinstance(chart, Chart) and not any(panel.labels for panel in chart.panels):
            warn(f"there is nothing to draw, so {self.plot} was not written")
            return
        if isinstance(chart, Picture) and self._kind == "svg":
            data = chart.svg()
        else:
            from wordle_compiler.cli.figures import draw

            data = draw(chart, self._kind)
        Output(self.plot, self.force).write(data)
        # Output that is meant for pasting or parsing must hold nothing else.
        (note if self.as_json or self.as_csv or self.as_markdown else say)(f"Saved {self.plot}")
