"""Paragraphs that fit the terminal."""

import shutil
import sys
import textwrap

_WIDEST = 100


def wrapped(text: str) -> list[str]:
    """The lines of the text. On a terminal, a long one is broken, and stays indented."""
    if not sys.stdout.isatty():
        return text.split("\n")
    width, lines = min(max(shutil.get_terminal_size().columns - 1, 20), _WIDEST), []
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        lines += textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False) or [
            ""
        ]
    return lines
