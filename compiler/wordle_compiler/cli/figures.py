"""Drawing a `Chart` or a `Picture` with matplotlib."""

import io
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

from matplotlib import colormaps, font_manager, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import PercentFormatter

from solver_runtime.terminal import printable, warn
from wordle_compiler.cli.charts import Bars, Chart, Shares
from wordle_compiler.cli.output import width_of
from wordle_compiler.cli.pictures import Box, Line, Picture

MOST_ROWS = 40
_FONT, _GREEN, _GREY = "DejaVu Sans", "#4a8545", "#555555"
_PANEL_INCHES, _ROW_INCHES, _LINE_INCHES, _LETTER_INCHES = 3.6, 0.3, 0.2, 0.085
_SETTINGS = {
    "text.parse_math": False,  # A word such as $a^b$ is no formula.
    "svg.fonttype": "none",  # Words stay text, which the reader's own fonts can show.
    "svg.hashsalt": "wordle-tree",  # The same chart gives the same bytes.
    "savefig.dpi": 150,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.07,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.fontsize": 9,
}


def draw(chart: Chart | Picture, kind: str) -> bytes:
    """The chart as a file of this kind, "svg" or "png"."""
    fonts, missing = [_FONT, "sans-serif"], ""
    if kind == "png":
        fonts, missing = _fonts_for(repr(chart))
    if missing:
        warn(
            f"no installed font has {' '.join(missing[:5])}, so the picture shows boxes: "
            "install a font for these letters, or plot to a .svg file"
        )
    stream = io.BytesIO()
    with style.context(["default", _SETTINGS, {"font.family": fonts}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        undated: dict[str, Any] = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure = _figure(chart) if isinstance(chart, Chart) else _figure_of_shapes(chart)
        figure.savefig(stream, format=kind, metadata=undated)
    return stream.getvalue()


def _fonts_for(text: str) -> tuple[list[str], str]:
    """Installed fonts that together have the text's letters, and the letters that none has."""
    fonts, missing = [], set(text)
    installed = sorted(font_manager.fontManager.ttflist, key=lambda f: (f.name != _FONT, f.name))
    for entry in installed:
        is_regular = (entry.style, entry.weight) == ("normal", 400)
        # The Last Resort font has a box for every letter.
        if missing and is_regular and not entry.name.startswith("Last Resort"):
            font = font_manager.get_font(entry.fname)
            if found := {sign for sign in missing if font.get_char_index(ord(sign))}:
                fonts.append(entry.name)
                missing -= found
    return fonts, "".join(sorted(missing))


def _figure_of_shapes(picture: Picture) -> Figure:
    """One pixel of the picture is one point, so that the sizes of its texts hold as they are."""
    figure = Figure((picture.width / 72, picture.height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
    axes.set_axis_off()
    for order, shape in enumerate(picture.shapes):
        if isinstance(shape, Box):
            style = f"round,pad=0,rounding_size={shape.radius}"
            box = FancyBboxPatch(shape[:2], *shape[2:4], style, fc=shape.fill, lw=0, zorder=order)
            axes.add_artist(box)
        elif isinstance(shape, Line):
            axes.plot(*zip(*shape.points, strict=True), color=shape.colour, lw=1.5, zorder=order)
        else:
            font = {"size": shape.size, "weight": "bold" if shape.bold else "normal"}
            text = printable(shape.text)
            axes.text(
                shape.x, shape.y, text, font, color=shape.colour, ha=shape.align, zorder=order
            )
    return figure


def _figure(chart: Chart) -> Figure:
    rows = max(len(panel.labels) for panel in chart.panels)
    cut = f" The chart shows the first {MOST_ROWS} of {rows:,} rows." if rows > MOST_ROWS else ""
    labels = [[*map(printable, panel.labels[:MOST_ROWS])] for panel in chart.panels]
    are_new = [now != before for now, before in zip(labels, [[], *labels], strict=False)]
    widest = [max(map(width_of, each), default=0) for each in labels]
    letters = sum(width for width, is_new in zip(widest, are_new, strict=True) if is_new)
    width = max(6.4, _PANEL_INCHES * len(chart.panels) + _LETTER_INCHES * letters + 0.4)
    title = textwrap.wrap(printable(chart.title), int(8.5 * width))
    note = textwrap.wrap(printable(chart.note + cut).strip(), int(14 * width))
    height = 1.4 + _ROW_INCHES * min(rows, MOST_ROWS) + _LINE_INCHES * len(title + note)

    figure = Figure((width, height), layout="constrained")
    figure.suptitle("\n".join(title), x=0.01, ha="left", fontweight="bold")
    figure.supxlabel("\n".join(note), x=0.01, ha="left", fontsize=8.5, color=_GREY)
    all_axes = figure.subplots(1, len(chart.panels), squeeze=False)[0]
    for axes, panel, names, is_new in zip(all_axes, chart.panels, labels, are_new, strict=True):
        axes.set_yticks(range(len(names)), names if is_new else [""] * len(names))
        axes.set_ylim(max(1, len(names)) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.set_xlabel(textwrap.fill(printable(panel.axis), 42))
        if isinstance(panel, Bars):
            _draw_bars(axes, panel)
        else:
            _draw_shares(axes, panel)
    return figure


def _draw_bars(axes: Axes, bars: Bars) -> None:
    values = bars.values[:MOST_ROWS]
    known = {row: value for row, value in enumerate(values) if value is not None}
    if bars.from_zero:
        axes.barh([*known], [*known.values()], 0.7, color=_GREEN)
    else:
        axes.plot([*known.values()], [*known], "o", color=_GREEN, markersize=7)
    axes.grid(axis="x" if bars.from_zero else "y")
    axes.locator_params(axis="x", nbins=5, integer=all(type(n) is int for n in known.values()))
    if bars.mark:
        value, name = bars.mark
        axes.axvline(value, color=_GREY, linestyle="--", linewidth=1, label=printable(name))
        _add_legend(axes)
    low, high = axes.get_xlim()
    axes.set_xlim(low, high + 0.22 * (high - low))  # This leaves room for the texts.
    if not known:
        axes.set_xticks([])
    for row, text in enumerate(bars.texts[:MOST_ROWS]):
        end = max(known.get(row, 0), 0) if bars.from_zero else known.get(row, high)
        axes.annotate(
            printable(text),
            (end, row),
            (7, 0),
            textcoords="offset points",
            va="center",
            fontsize=9,
            bbox={"color": "white", "pad": 0.5},
        )


def _draw_shares(axes: Axes, shares: Shares) -> None:
    rows = range(len(shares.labels[:MOST_ROWS]))
    starts: Sequence[float] = [0.0] * len(rows)
    for at, (name, part) in enumerate(shares.parts.items()):
        colour = colormaps["RdYlBu_r"](0.1 + 0.85 * at / max(1, len(shares.parts) - 1))
        widths = part[:MOST_ROWS]
        axes.barh(rows, widths, 0.7, left=starts, color=colour, label=printable(name))
        starts = [start + width for start, width in zip(starts, widths, strict=True)]
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    _add_legend(axes, ncols=min(7, len(shares.parts)), handlelength=0.8, columnspacing=0.8)


def _add_legend(axes: Axes, **settings: float) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0, **settings)
