"""A column of numbers as people and spreadsheets write them, read exactly."""

import re
from collections.abc import Sequence
from fractions import Fraction

from wordle_compiler.reading.entries import Fragment
from wordle_compiler.reading.text import Reading
from wordle_compiler.system.errors import InputError

_POINT_LANGUAGES = ("en", "ga", "he", "hi", "ja", "ko", "ms", "th", "zh")
_POWERS_OF_TEN = {"": 0, "%": -2, "k": 3, "K": 3, "M": 6}
_LONGEST = 60


def _notation(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{grouping}'’\s][0-9]{{2,3}})*[{grouping}'’\s][0-9]{{3}}|[0-9]*"
    return re.compile(
        rf"\+?(?=[{decimal}]?[0-9])({whole})(?:[{decimal}]([0-9]*))?([eE][-+]?[0-9]{{1,3}})?\s?([%kKM]?)"
    )


_WITH_POINT, _WITH_COMMA = _notation(".", ","), _notation(",", ".")


def read_numbers(source: str, cells: Sequence[Fragment], reading: Reading) -> list[Fraction]:
    """The numbers, none of them negative. They must agree on their decimal sign."""
    by_point, by_comma = (
        [_value(n, text) for _, text in cells] for n in (_WITH_POINT, _WITH_COMMA)
    )
    for (line, text), *values in zip(cells, by_point, by_comma, strict=True):
        if values == [None, None]:
            negative = re.match(r"[-−(]\.?\d", text)
            fault = "is negative" if negative else "is not a number"
            raise InputError(f"{source}, line {line}: the weight {text[:40]!r} {fault}")
    points, commas = ([v for v in values if v is not None] for values in (by_point, by_comma))
    if len(points) == len(commas) == len(cells):
        # Both notations fit. Only the proportions matter, so often they come to the same.
        if reading.language:
            return points if reading.is_in(*_POINT_LANGUAGES) else commas
        if len({point / comma for point, comma in zip(points, commas, strict=True) if comma}) > 1:
            line, text = next(c for c, a, b in zip(cells, points, commas, strict=True) if a != b)
            raise InputError(
                f"{source}, line {line}: {text!r} may have a decimal sign or a thousands sign; add "
                '`language="en"` if numbers are written as 1,234.5, or `language="de"` for 1.234,5'
            )
    if len(cells) in (len(points), len(commas)):
        return max(points, commas, key=len)
    (line, text), (other, its) = (cells[values.index(None)] for values in (by_point, by_comma))
    raise InputError(
        f"{source}, line {line}: {text!r} has a decimal comma, but {its!r} on line {other} has a "
        "point; write all the numbers one way"
    )


def _value(notation: re.Pattern[str], text: str) -> Fraction | None:
    match = notation.fullmatch(text) if len(text) <= _LONGEST else None
    if match is None:
        return None
    whole, decimals, exponent, suffix = match.groups("")
    power = int(exponent[1:] or 0) + _POWERS_OF_TEN[suffix]
    return Fraction(f"0{re.sub(r'[^0-9]', '', whole)}.{decimals}0e{power}")
