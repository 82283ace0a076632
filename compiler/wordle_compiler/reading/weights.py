"""Files of words with weights, and from any weights to whole numbers."""

import json
import math
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from solver_runtime.treefile import MAX_WEIGHT
from wordle_compiler.errors import InputError
from wordle_compiler.reading.arrays import holds_array
from wordle_compiler.reading.entries import Entry, as_texts, is_heading, is_path, name_of
from wordle_compiler.reading.layout import content_lines, table_entries
from wordle_compiler.reading.numbers import read_numbers
from wordle_compiler.reading.tables import Table, read_table
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text
from wordle_compiler.reading.wordfile import words_written

_ROUNDED_SUM = 50_000_000
_WEIGHT_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in ("weight|gewicht|poids|peso", "count|fre[qc]|prob|prior|percent|share|anzahl|%")
]
"""The first kind wins over the second."""

_Row = tuple[int, str, str]
"""A line, and a word and its weight as they are written there."""


Weights = str | os.PathLike[str] | Mapping[str, Any] | Iterable[tuple[str, Any]]
"""A file, or each word with its number."""


def read_weights(given: Weights, reading: Reading = DEFAULT_READING) -> dict[str, int]:
    """Each word with its weight, which may be 0."""
    source = name_of(given)
    if is_path(given):
        text = read_text(os.fspath(given), reading)
        rows = list(_json_rows(source, text) if holds_array(text) else _table_rows(source, text))
    else:
        values = _given_values(given)
        rows = [(line, word.strip(), str(n)) for line, (word, n) in enumerate(values, 1)]
    spelled = words_written(source, [(line, word) for line, word, _ in rows], reading)
    cells: dict[str, Entry] = {}
    for line, written, number in rows:
        if (word := spelled.get(written)) is None:
            continue
        if word in cells:
            raise InputError(
                f"{source}, line {line}: {word} already has a weight on line {cells[word][0]}; "
                "keep one of the two, or add them up"
            )
        if not number:
            raise InputError(f"{source}, line {line}: {word} has no weight")
        cells[word] = (line, number)
    if is_path(given):
        numbers = read_numbers(source, list(cells.values()), reading)
    else:
        numbers = [Fraction(number) for _, number in cells.values()]
    if not any(numbers):
        raise InputError(f"{source}: every weight is 0, so there is no answer")
    return whole_weights(dict(zip(cells, numbers, strict=True)), source)


def _given_values(given: Any) -> list[tuple[str, Any]]:
    try:
        pairs = [(word, n) for word, n in (given.items() if hasattr(given, "items") else given)]
    except (TypeError, ValueError):
        raise InputError("weights: expected a file, or a dict from words to numbers") from None
    as_texts([word for word, _ in pairs], "weights")
    for word, n in pairs:
        if isinstance(n, bool) or not (isinstance(n, Real | Decimal) and 0 <= float(n) < math.inf):
            raise InputError(f"weights: {word[:40]!r} has {n!r:.40}, not a number of 0 or more")
    return pairs


def whole_weights(weights: Mapping[str, Fraction | int], source: str) -> dict[str, int]:
    """Whole numbers stay as they are, if they fit. Others are scaled and, if need be, rounded."""
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    whole = {word: int(weight * scale) for word, weight in weights.items()}
    total = sum(whole.values())
    if scale == 1 and total < MAX_WEIGHT:
        return whole
    common = math.gcd(*whole.values())
    if total // common < MAX_WEIGHT:
        return {word: weight // common for word, weight in whole.items()}
    warnings.warn(
        f"{source}: the weights are rounded to whole parts of {_ROUNDED_SUM:,}, and none to 0; "
        "any proof is for the rounded weights, which the tree records",
        stacklevel=2,
    )
    return {
        word: max(1, round(Fraction(weight * _ROUNDED_SUM, total))) if weight else 0
        for word, weight in whole.items()
    }


def _table_rows(source: str, text: str) -> Iterator[_Row]:
    lines = content_lines(enumerate(re.sub(r"(?<=\d)[^\S\n]%", "%", text).split("\n"), 1))
    if not lines:
        raise InputError(f"{source}: holds no words")
    table = read_table(source, lines)
    if table is None or not table.rows:
        line, written = next((e for e in lines if not re.search(r"\d", e[1])), lines[0])
        raise InputError(
            f"{source}, line {line}: {written.strip()[:40]!r} is not a word and its weight; "
            "a plain list of words goes to --answers"
        )
    line, above = next(
        ((at, t.strip(" ,;\t")) for at, t in lines[::-1] if at < table.rows[0][0]), (0, "")
    )
    if above.islower() and len(above) == len(table_entries(table)[0][1]) and not is_heading(above):
        yield line, above, ""  # A title would not look just like the words.
    table = _with_whole_numbers(table)
    column = _weight_column(source, table)
    for (line, word), (_, cells) in zip(table_entries(table), table.rows, strict=True):
        yield line, word, "".join(cells[column : column + 1])


def _with_whole_numbers(table: Table) -> Table:
    """Join a last cell that its own delimiter has cut, as in `crane 1 234` and `crane,0,5`."""
    last = table.column + 1
    rest = {table.delimiter.join(cells[last:]) for _, cells in table.rows if len(cells) > last + 1}
    ragged = len({len(cells) for _, cells in table.rows} | {len(table.header)} - {0}) > 1
    cut = r"\d{1,3}( \d{3})+" if table.delimiter == " " else r"\d+(,\d+)+%?"
    if ragged and all(re.fullmatch(cut, t) for t in rest):
        rows = [
            (at, [*cells[:last], table.delimiter.join(cells[last:])]) for at, cells in table.rows
        ]
        return table._replace(rows=rows)
    return table


def _weight_column(source: str, table: Table) -> int:
    columns = table.number_columns()
    for heading in _WEIGHT_HEADINGS:
        named = [at for at, cell in enumerate(table.header) if heading.search(cell)]
        if len(named) == 1 and named[0] != table.column and len(columns) != 1:
            return named[0]
    if len(columns) == 1:
        return columns[0]
    raise InputError(
        f"{source}, line {table.rows[0][0]}: {len(columns)} columns hold "
        "numbers; add a header line that calls the right one 'weight'"
    )


def _json_rows(source: str, text: str) -> Iterator[_Row]:
    """An object from words to weights, or a list of pairs or of records, perhaps under a name."""
    try:  # Objects become tuples of pairs, since a dict would hide a repeated word.
        items = json.loads(text, object_pairs_hook=tuple, parse_int=_Number, parse_float=_Number)
    except json.JSONDecodeError as error:
        raise InputError(f"{source}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"{source}: nested too deeply to be a list of weights") from None
    while isinstance(items, tuple) and len(inner := [v for _, v in items if _is_nested(v)]) == 1:
        items = inner[0]
    line, counted = 1, 0
    for item in items if _is_nested(items) else ():
        word, weight = _word_and_weight(item)
        if (found := text.find(f'"{word}"', counted)) >= 0:
            line, counted = line + text.count("\n", counted, found), found + 1
        yield line, word.strip(), "" if weight is None else str(weight).strip()


class _Number(str):
    """A number of JSON, as it is written. A fourth decimal shows that its point is a point."""

    def __str__(self) -> str:
        return self + "0" if re.fullmatch(r"\d+\.\d{3}", self) else self[:]


def _is_nested(value: Any) -> bool:
    return isinstance(value, tuple | list)


def _word_and_weight(item: Any) -> tuple[str, Any]:
    if not _is_nested(item):
        return str(item), None
    if item and all(isinstance(field, tuple) and len(field) == 2 for field in item):  # A record.
        words = [v for k, v in item if is_heading(k)] or [v for _, v in item if type(v) is str]
        numbers = [[v for k, v in item if heading.search(k)] for heading in _WEIGHT_HEADINGS]
        numbers.append([value for _, value in item if isinstance(value, _Number)])
        return str(words[0] if words else ""), next((n[0] for n in numbers if len(n) == 1), None)
    return str(item[0] if item else ""), item[1] if len(item) == 2 else None
