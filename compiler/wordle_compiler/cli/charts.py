"""What a chart shows. figures.py draws it, and is the only module that needs matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bars:
    """One figure for each label, from top to bottom."""

    axis: str
    """What the figures are, with their unit."""
    labels: Sequence[str]
    values: Sequence[float | None]
    """A row with None gets only its text."""
    texts: Sequence[str]
    """Each value as it is written beside its bar."""
    from_zero: bool = True
    """If not, the axis covers only the values. They are then dots, since cut bars mislead."""
    mark: tuple[float, str] | None = None
    """A value to compare with, drawn as a line, and its name."""


@dataclass(frozen=True)
class Shares:
    """For each label, a bar that is divided into parts, which add up to 1."""

    axis: str
    labels: Sequence[str]
    parts: Mapping[str, Sequence[float]]
    """By the name of a part, its share of each bar. The parts go from good to bad."""


@dataclass(frozen=True)
class Chart:
    title: str
    panels: Sequence[Bars | Shares]
    """From left to right. A panel that has the labels of the one before does not repeat them."""
    note: str = ""
    """Small print, such as the game that the figures are for."""
