"""Files of words with weights, and from any weights to whole numbers."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from solver_runtime.terminal import warn
from solver_runtime.treefile import MAX_WEIGHT
from wordle_compiler.reading.entries import (
    Fragment,
    as_texts,
    is_heading,
    is_path,
    name_of,
    split_pick,
)
from wordle_compiler.reading.layout import content_lines, table_fragments, table_in
from wordle_compiler.reading.numbers import read_numbers
from wordle_compiler.reading.tables import TextTable
from wordle_compiler.reading.text import DEFAULT_READING, Reading, read_text
from wordle_compiler.reading.wordfile import words_written
from wordle_compiler.system.errors import InputError

_ROUNDED_SUM = 50_000_000
_WEIGHT = re.compile("weight|gewicht|poids|peso", re.IGNORECASE)
_COUNT = re.compile("count|fre[qc]|prob|prior|percent|share|anzahl|%", re.IGNORECASE)
"""Headings for a column of weights. The first kind wins over the second."""
_NO_WEIGHT = re.compile(
    r"rank|\b(rang\w*|pos\w*|platz|order|index|id|no|nr|year|len\w*|zipf\w*|(log|lg)\w*)\b", re.I
)

_Row = tuple[int, str, str]
"""A line, and a word and its weight as they are written there."""


Weights = str | os.PathLike[str] | Mapping[str, Any] | Iterable[tuple[str, Any]]
"""A file, or each word with its number."""


def read_weights(given: Weights, reading: Reading = DEFAULT_READING) -> dict[str, int]:
    """Each word with its weight, which may be 0."""
    source = name_of(given)
    if is_path(given):
        file, picked = split_pick(given)
        rows = list(_file_rows(source, read_text(file, reading), picked, reading))
    else:
        values = _given_values(given)
        rows = [(line, word.strip(), str(n)) for line, (word, n) in enumerate(values, 1)]
    spelled = words_written(source, [(line, word) for line, word, _ in rows], reading)
    cells: dict[str, Fragment] = {}
    for line, written, number in (row for row in rows if row[1] in spelled):
        if written in cells:
            raise InputError(
                f"{source}, line {line}: {written} already has a weight on line "
                f"{cells[written][0]}; keep one of the two, or add them up"
            )
        if not number:
            raise InputError(f"{source}, line {line}: {written} has no weight")
        cells[written] = (line, number)
    if is_path(given):
        numbers = read_numbers(source, list(cells.values()), reading)
    else:
        numbers = [Fraction(number) for _, number in cells.values()]
    if not any(numbers):
        raise InputError(f"{source}: every weight is 0, so there is no answer")
    weights: dict[str, Fraction] = defaultdict(Fraction)
    for written, weight in zip(cells, numbers, strict=True):
        weights[spelled[written]] += weight
    if twins := len(cells) - len(weights):
        note = f"words that differ only in capitals are one, with their weights added ({twins:,})"
        warn(f"{source}: {note}")
    return whole_weights(weights, source)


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
    warn(
        f"{source}: the weights are rounded to whole parts of {_ROUNDED_SUM:,}, and none to 0; "
        "any proof is for the rounded weights, which the tree records"
    )
    return {
        word: max(1, round(Fraction(weight * _ROUNDED_SUM, total))) if weight else 0
        for word, weight in whole.items()
    }


def _file_rows(source: str, text: str, picked: str | None, reading: Reading) -> Iterator[_Row]:
    text = re.sub(r"[^\S\n]%(?<=\d.%)", "%", text)
    lines = content_lines(source, text, reading, with_repeats=True)
    if (table := table_in(source, text, lines, picked)) is None:
        if not lines:
            raise InputError(f"{source}: holds no words")
        line, written = next((e for e in lines if not re.search(r"\d", e[1])), lines[0])
        raise InputError(
            f"{source}, line {line}: {written.strip()[:40]!r} is not a word and its weight; "
            "a plain list of words goes to `answers`"
        )
    words = table.word_column(reading.length)
    table = _with_whole_numbers(table.with_words(words), words + 1)
    fragments = table_fragments(table, words)
    if before := [each for each in lines if fragments and each[0] < fragments[0][0]]:
        line, above = before[-1][0], before[-1][1].strip(" ,;\t")
        if above.islower() and len(above) == len(fragments[0][1]) and not is_heading(above):
            yield line, above, ""  # It is no title, but a word whose weight is missing.
    headed = [at for at in table.named(_WEIGHT.search) if at != words]
    fitting = table.number_columns(words) or headed or [words + 1]
    tests = (_WEIGHT.search, lambda name: not _NO_WEIGHT.search(name), _COUNT.search, _COUNT.match)
    column = table.choose("weights", fitting, *tests) if fragments else 0
    name, *numbers = ("".join(c[column : column + 1]) for _, c in [(0, table.header), *table.rows])
    counts_rows = len(numbers) > 9 and all(n == str(at) for at, n in enumerate(numbers, 1))
    if fragments and column not in headed and (counts_rows or _NO_WEIGHT.search(name)):
        raise InputError(
            f"{source}, line {fragments[0][0]}: the column {name[:40] or column + 1!r} holds ranks "
            "or the like, which are not in proportion to how likely a word is; give counts, or "
            "call the column 'weight' if they are"
        )
    yield from ((*fragment, number) for fragment, number in zip(fragments, numbers, strict=True))


def _with_whole_numbers(table: TextTable, last: int) -> TextTable:
    """Join a last cell that its own delimiter has cut, as in `crane 1 234` and `crane,0,5`."""
    rest = {table.delimiter.join(cells[last:]) for _, cells in table.rows if len(cells) > last + 1}
    ragged = len({len(cells) for _, cells in table.rows} | {len(table.header)} - {0}) > 1
    cut = r"\d{1,3}( \d{3})+" if table.delimiter == " " else r"\d+(,\d+)+%?"
    if ragged and all(re.fullmatch(cut, t) for t in rest):
        rows = [
            (at, [*cells[:last], table.delimiter.join(cells[last:])]) for at, cells in table.rows
        ]
        return table._replace(rows=rows)
    return table
