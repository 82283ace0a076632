"""Words and figures as they are put in sentences, and paragraphs that fit the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence

_WIDEST = 100


def some_words(words: Sequence[str], most: int = 20) -> str:
    """The words, cut short if there are many."""
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return " ".join(words[:most]) + more


def with_chances(weights: Mapping[str, float]) -> list[str]:
    """The words, likeliest first, each with its chance unless it is the only one."""
    total, shown = sum(weights.values()), []
    for word in sorted(weights, key=weights.__getitem__, reverse=True):
        percent = 100 * weights[word] / total
        chance = "<1" if percent < 1 else ">99" if percent > 99 else f"{percent:.0f}"
        shown.append(f"{word} ({chance}%)" if len(weights) > 1 else word)
    return shown


def ordinal(number: int) -> str:
    """1st, 2nd, 11th and so on."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number // 10 % 10 == 1 else number % 10, "th")
    return f"{number:,}{ending}"


def win_rate(share: float, decimals: int = 3) -> str:
    """As a percentage. Only a player who never loses gets 100%."""
    return "100%" if share == 1 else f"{min(100 * share, 100 - 0.1**decimals):.{decimals}f}%"


def wrapped(text: str) -> list[str]:
    """The lines of the text. On a terminal, a long one is broken, and stays indented."""
    if not sys.stdout.isatty():
        return text.split("\n")
    width, lines = min(max(shutil.get_terminal_size().columns - 1, 20), _WIDEST), []
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        parts = textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)
        lines += parts or [""]
    return lines
