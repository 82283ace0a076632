"""Lists of past answers, as people copy them from web pages and spreadsheets."""

import datetime
import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from solver_runtime.alphabet import Alphabet
from wordle_compiler.errors import InputError
from wordle_compiler.reading.arrays import array_entries, holds_array
from wordle_compiler.reading.dates import (
    MONTH_HEADING,
    WrittenDate,
    parse_date,
    settle_dates,
    take_dates,
)
from wordle_compiler.reading.entries import (
    Entry,
    as_texts,
    is_heading,
    is_path,
    name_of,
    report_skipped,
)
from wordle_compiler.reading.text import (
    DEFAULT_READING,
    UNICODE_ONLY,
    Reading,
    decode_text,
    normalise,
    read_bytes,
    read_text,
)

_PUZZLE_0 = date(2021, 6, 19)
_SPREADSHEET_0, _SPREADSHEET_DAYS = date(1899, 12, 30), range(44_000, 60_000)
_COMMENT = re.compile(r"(?<!\S)#(?! ?\d|N/A).*|^\s*//.*|^sep=.$")
_TOKEN = re.compile(
    r"""(?:^|(?<=[\s#"]))\d,\d{3}(?![\d,])|\d\.\d{3}\b|[^\s,;:|"'“”‘’()\[\]{}#–—•]+"""
)
_NUMBER = re.compile(r"(\d[.,]\d{3}|\d{1,6})(?:\.0*|\))?")
_TOTAL_ROW = r"(?i)\W*total\W+\d"
_NOT_THE_ANSWER = ("today", "daily")


class Day(NamedTuple):
    """One past answer."""

    word: str
    date: "datetime.date | None" = None
    place: str = ""
    """The file and the line."""


class _Found(NamedTuple):
    word: str
    place: str
    written: WrittenDate | None
    number: int | None


Days = str | os.PathLike[str] | Iterable[Any]
"""A file of past answers, a list of its lines or of words, or a dict from dates to words."""


def read_days(given: Days, length: int, reading: Reading = DEFAULT_READING) -> list[Day]:
    """The answers, with repeats, and in the order of their dates if all have one."""
    if is_path(given):
        return _days_in(name_of(given), read_text(os.fspath(given), reading), length, reading)
    items: Any = given.items() if isinstance(given, Mapping) else given
    items = list(items) if isinstance(items, Iterable) else items
    if isinstance(items, list) and all(isinstance(item, Day) for item in items):
        return items
    if isinstance(items, list):
        items = [" ".join(map(str, i)) if isinstance(i, tuple | list) else i for i in items]
    return _days_in(name_of(given), "\n".join(as_texts(items, "days")), length, reading)


def _days_in(source: str, text: str, length: int, reading: Reading = DEFAULT_READING) -> list[Day]:
    found, skipped, year = list[_Found](), list[Entry](), None
    for line, content in _lines(source, text):
        place = f"{source}, line {line}"
        written, rest = take_dates(_COMMENT.sub("", content), place)
        if not written and (heading := re.search(MONTH_HEADING, rest)):
            year = int(heading[1])
            continue
        written = [each._replace(year=each.year or year) for each in written]
        is_sum = found and found[-1].written and not written and re.match(_TOTAL_ROW, rest)
        answers = [] if is_sum else _answers(place, rest, written, length, reading, not found)
        found += [each._replace(word=normalise(each.word, reading)) for each in answers]
        if not answers and (written or _TOKEN.search(rest)):
            skipped.append((line, content.strip()))
    if not found and (len(skipped) > 1 or any(re.search(r"\d", content) for _, content in skipped)):
        line, content = skipped[0]
        raise InputError(
            f"{source}, line {line}: no word of {length} letters in {content[:40]!r} or after it"
        )
    report_skipped(source, skipped, f"a heading, or no single word of {length} letters")
    days = _dated(found)
    return sorted(days, key=lambda day: str(day.date)) if all(day.date for day in days) else days


def days_between(
    days: Sequence[Day], first: str | date | None, end: str | date | None, option: str
) -> list[Day]:
    """The days from `first` up to, but not including, `end`. Both are optional."""
    if first is None and end is None:
        return list(days)
    start, stop = parse_date(first or date.min, option), parse_date(end or date.max, option)
    return [day for day in days if start <= date_of(day, option) < stop]


def date_of(day: Day, option: str) -> date:
    """The day's date, which this option needs."""
    if day.date is None:
        raise InputError(
            f"{day.place}: {day.word} has no date with a year and no puzzle number, "
            f"which {option} needs"
        )
    return day.date


def check_extendable(source: str, text: str) -> None:
    """Refuse a history that one more line would spoil."""
    if holds_array(text):
        raise InputError(f"{source} is not a list of lines, so --remember cannot add to it")


def with_day(path: Path, word: str, today: date) -> bytes | None:
    """The file's bytes with a line added in its own style, or None if it has this answer."""
    data = read_bytes(path) if path.exists() else b""
    text, source = decode_text(path, data, UNICODE_ONLY), str(path)
    with warnings.catch_warnings(action="ignore"):  # They were given when the game began.
        days = _days_in(source, text, len(word))
    if todays := [day.word for day in days if day.date == today]:
        if word in todays:
            return None
        raise InputError(f"{source} has {todays[0]} for today, so {word} was not added")
    if days and days[-1][:2] == (word, None):
        return None
    check_extendable(source, text)
    encoding, last = str(json.detect_encoding(data)), text.rstrip().rpartition("\n")[2]
    if encoding in ("utf-16", "utf-32"):  # These would write another byte-order mark.
        encoding += "-be" if data[0] != 0xFF else "-le"
    encoding = encoding.removesuffix("-sig")
    newline = "\r\n" if "\r\n".encode(encoding) in data else "\n"
    gap = next((sign for sign in "\t;," if sign in last), " ")
    line = word if days and not any(day.date for day in days) else f"{today}{gap}{word}"
    ending = "" if not text or text.endswith("\n") else newline
    return data + f"{ending}{line}{newline}".encode(encoding)


def _lines(source: str, text: str) -> Iterator[Entry]:
    """The lines of the text. JSON gives one for each record, and source code for each string."""
    if not holds_array(text):
        yield from enumerate(text.split("\n"), 1)
        return
    try:
        yield from enumerate(list(_records(json.loads(text))), 1)
    except (ValueError, RecursionError):
        yield from array_entries(source, text)


def _records(value: Any) -> Iterator[str]:
    items = list(value.items() if isinstance(value, dict) else enumerate(value))
    for key, item in items:
        if isinstance(item, dict) and any(is_heading(name) for name in item):
            fields = (
                v
                for name, v in item.items()
                if is_heading(name) or re.search("(?i)da[ty]|num", name)
            )
            yield " ".join(map(str, fields))
        elif isinstance(item, dict) or (isinstance(item, list) and isinstance(key, str)):
            yield from _records(item)
        else:
            parts = [key] * isinstance(key, str) + (item if isinstance(item, list) else [item])
            yield " ".join(map(str, parts))


def _lengths(word: str) -> tuple[int, int]:
    """In letters, and in jamo."""
    return len(word), len(Alphabet(jamo=True).tiles(word))


def _answers(
    place: str,
    text: str,
    written: Sequence[WrittenDate],
    length: int,
    reading: Reading,
    is_first: bool,
) -> list[_Found]:
    """What one line says. With a date or a number it is about one day, and else a list of words."""
    tokens = [token.strip(".-*") for token in _TOKEN.findall(text) if token.strip(".-*=_")]
    numbers = [int(re.sub(r"\D", "", m[1])) for m in map(_NUMBER.fullmatch, tokens) if m]
    texts = [token for token in tokens if not _NUMBER.fullmatch(token)]
    words = [token for token in texts if length in _lengths(normalise(token, reading))]
    if not (written or numbers) or (is_first and not written and any(map(is_heading, texts[1:]))):
        is_header = is_first and len(words) <= 2 and any(map(is_heading, words))
        is_list = len(words) == len(texts) and not is_header
        return [_Found(word, place, None, None) for word in words] if is_list else []
    if len(words) > 1 and len(words) == len(written or numbers):
        dates, counts = ([*each, *[None] * len(words)] for each in (written, numbers))
        return [_Found(word, place, dates[at], counts[at]) for at, word in enumerate(words)]
    if len(words) > 1:
        words = [
            w for w in words if w.lower() not in _NOT_THE_ANSWER and not is_heading(w)
        ] or words
        for in_case in (str.isupper, str.islower):
            words = only if len(only := list(filter(in_case, words))) == 1 else words
    if len(words) > 1:
        raise InputError(f"{place}: the answer may be {words[0]!r} or {words[1]!r}; keep one word")
    number = numbers[0] if numbers else None
    return [_Found(word, place, written[0] if written else None, number) for word in words]


def _dated(found: Sequence[_Found]) -> list[Day]:
    """Each day once. Its date is the written one, or else that of its number."""
    dates = iter(settle_dates([each.written for each in found if each.written]))
    numbers = [each.number for each in found if each.number is not None]
    counts_lines = numbers[:1] == [1] and numbers == sorted(numbers)  # So they are no puzzles.
    days: dict[object, Day] = {}
    for at, each in enumerate(found):
        when = next(dates) if each.written else None
        if when is None and each.number is not None and not counts_lines:
            start = _SPREADSHEET_0 if each.number in _SPREADSHEET_DAYS else _PUZZLE_0
            when = start + timedelta(each.number)
        days.setdefault((each.word, when or at), Day(each.word, when, each.place))
    return list(days.values())
