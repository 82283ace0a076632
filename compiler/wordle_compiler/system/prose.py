"""Words and figures as they are put in sentences, and paragraphs that fit the terminal."""

import dataclasses
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

_Item = TypeVar("_Item")

_WIDEST = 100
_MOST_ITEMS, _LONGEST_LIST = 8, 70


def some_words(words: Sequence[str], most: int | None = 20, count: int = 0) -> str:
    """The words, cut short if there are many. `count` says how many, if some are not given."""
    more = max(count, len(words)) - len(words[:most])
    return " ".join(words[:most]) + f" and {more:,} more" * (more > 0)


def with_chances(weights: Mapping[str, float]) -> list[str]:
    """The words, likeliest first, each with its chance unless it is the only one."""
    total, shown = sum(weights.values()), []
    for word in sorted(weights, key=weights.__getitem__, reverse=True):
        percent = 100 * weights[word] / total
        chance = "<1" if percent < 1 else ">99" if percent > 99 else f"{percent:.0f}"
        shown.append(f"{word} ({chance}%)" if len(weights) > 1 else word)
    return shown


def brief_repr(result: Any) -> str:
    """A dataclass's `__repr__` that stays a few lines long, however many words it holds."""
    names = [field.name for field in dataclasses.fields(result) if field.repr]
    shown = (f"{name}={_brief(getattr(result, name))}" for name in names)
    return f"{type(result).__name__}({', '.join(shown)})"


class BriefTuple(tuple[_Item, ...]):
    """A long result that is a plain tuple, but for its `repr`."""

    def __repr__(self) -> str:
        return _brief(self)


def _brief(value: object) -> str:
    """A long collection gives its first item, as many more as fit, and its size."""
    if isinstance(value, bytes):
        return f"<{len(value):,} bytes>"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, dict):
        ends, items = "{}", (f"{key!r}: {_brief(item)}" for key, item in value.items())
    elif isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        ends, items = "[]" if isinstance(value, list) else "()", (_brief(item) for item in value)
    else:
        return repr(value)
    shown = list(islice(items, _MOST_ITEMS))
    while len(shown) > 1 and len(", ".join(shown)) > _LONGEST_LIST:
        shown.pop()
    more = [f"... {len(value):,} in all"] * (len(shown) < len(value))
    comma = "," * (ends == "()" and len(value) == 1)
    return f"{ends[0]}{', '.join(shown + more)}{comma}{ends[1]}"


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
