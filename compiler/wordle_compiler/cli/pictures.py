"""A picture made of boxes, lines and text, and its SVG. figures.py draws it as a PNG.

Lengths are in pixels, from the top left corner.
"""

from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from solver_runtime.terminal import printable

INK = "#1f2328"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0
    tooltip: str = ""
    """What a pointer on it shows, and a screen reader says."""


class Line(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: str


class Text(NamedTuple):
    x: float
    y: float
    """That of its baseline."""
    text: str
    size: float
    colour: str = INK
    bold: bool = False
    align: Literal["left", "center"] = "left"


@dataclass
class Picture:
    title: str
    width: float
    height: float = 0
    shapes: list[Box | Line | Text] = field(default_factory=list)
    """From back to front, on white."""

    def svg(self) -> bytes:
        """Words stay text, which the reader's own fonts can show."""
        size = f'width="{self.width:g}" height="{self.height:g}"'
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
            f'viewBox="0 0 {self.width:g} {self.height:g}" '
            'font-family="DejaVu Sans, Helvetica, Arial, sans-serif">',
            f"<title>{_text(self.title)}</title>",
            f'<rect {size} fill="#ffffff"/>',
            *map(_element, self.shapes),
            "</svg>\n",
        ]
        return "\n".join(lines).encode()


def _element(shape: Box | Line | Text) -> str:
    if isinstance(shape, Line):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{shape.colour}" stroke-width="1.5"/>'
        )
    place = f'x="{shape.x:.1f}" y="{shape.y:.1f}"'
    if isinstance(shape, Box):
        tooltip = shape.tooltip and f"<title>{_text(shape.tooltip)}</title>"
        return (
            f'<rect {place} width="{shape.width:.1f}" height="{shape.height:.1f}" '
            f'rx="{shape.radius:.1f}" fill="{shape.fill}">{tooltip}</rect>'
        )
    style = ' font-weight="bold"' * shape.bold + ' text-anchor="middle"' * (shape.align == "center")
    return (
        f'<text {place} font-size="{shape.size:.1f}" fill="{shape.colour}"{style}>'
        f"{_text(shape.text)}</text>"
    )


def _text(text: str) -> str:
    return escape(printable(text))
