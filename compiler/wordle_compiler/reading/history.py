"""Lists of past answers, as people copy them from web pages and spreadsheets.

No message quotes a line, since any line may hold today's answer.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from solver_runtime.terminal import warn
from wordle_compiler.game.lists import PUZZLE_0
from wordle_compiler.game.past_days import Day
from wordle_compiler.reading.dates import (
    MONTH_HEADING,
    SPREADSHEET_0,
    SPREADSHEET_DAYS,
    WrittenDate,
    parse_date,
    settle_dates,
    take_dates,
    with_today_dated,
)
from wordle_compiler.reading.entries import Fragment, is_heading
from wordle_compiler.reading.history_tables import PUZZLE_NUMBER, has_length, plain_lines
from wordle_compiler.reading.text import Reading, normalise
from wordle_compiler.system.errors import InputError

_COMMENT = re.compile(r"(?<!\S)#(?! ?\d|N/A).*|^\s*//.*|^sep=.$")
_TOKEN = re.compile(
    r"""(?:^|(?<=[\s#"]))\d,\d{3}(?![\d,])|\d\.\d{3}\b|[^\s,;:|"'“”‘’()\[\]{}#–—•]+"""
)
_TOTAL_ROW = re.compile(r"(?i)\W*total\W+\d")
_NOT_THE_ANSWER = ("today", "daily")
_DAY_OF_MONTH = re.compile(r"(?i)\W*\d\d?(st|nd|rd|th)?\b(?![-/.,]\d)")
_ONLY_A_DAY = re.compile(r"(?i)([\W\d]|wordle|(mon|tue|wed|thu|fri|sat|sun)\w*)*+")
_PUZZLE = re.compile(r"(?i)(?:#|wordle) ?(\d[\d,.]{0,5})\W*$")
_MOST_IN_A_GAME, _MOST_DAYS_AHEAD = 7, 31

Days = str | os.PathLike[str] | Iterable[Any]
"""A file of past answers, a list of its lines or of words, or a dict from dates to words."""


class _Found(NamedTuple):
    """An answer, with the date and the number that were written for it."""

    word: str
    place: str
    written: WrittenDate | None = None
    number: int | None = None


class _Line(NamedTuple):
    number: int
    text: str
    place: str
    dates: list[WrittenDate]
    rest: str
    """The text without its dates and its comment."""
    answers: list[_Found]

    @property
    def is_skipped(self) -> bool:
        return not self.answers and bool(self.dates or _TOKEN.search(self.rest))

    @property
    def heading(self) -> _Found | None:
        """The day that the line names, if it has a date or a puzzle number but no answer."""
        if self.answers or not ((puzzle := _PUZZLE.search(self.rest)) or self.dates):
            return None
        number = _digits(puzzle[1]) if puzzle else None
        return _Found("", self.place, self.dates[0] if self.dates else None, number)


def days_in(
    source: str, text: str, length: int, reading: Reading, picked: str | None = None
) -> list[Day]:
    """The answers, with repeats, and in the order of their dates if all have one.

    `picked` is the NAME of `FILE#NAME`.
    """
    texts = _under_months(plain_lines(source, text, picked, length))
    lines = list(_read_lines(source, texts, length, reading))
    found = _under_headings(lines)
    _report_skipped(source, lines, found, length)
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
        raise InputError(f"{day.place}: no date with a year or puzzle number, which {option} needs")
    return day.date


def _under_months(lines: list[Fragment]) -> Iterator[Fragment]:
    """Drop each heading that only names a month, and turn `10 crane` below it into a date.

    March is also an answer. It is a heading if a day follows it, or if other months are headings.
    """
    lines = [(line, text) for line, text in lines if text.strip()]
    matches, month = [MONTH_HEADING.search(text) for _, text in lines], ""
    titles = {match[3] for match in matches if match and match[3] and match[3].istitle()}
    for (line, text), match, (_, after) in zip(lines, matches, [*lines[1:], (0, "")], strict=False):
        if match and (name := match[3]):
            is_title = name in titles and (len(titles) > 1 or name[:3] in after)
            if is_title or (_DAY_OF_MONTH.match(after) and not take_dates(after, "")[0]):
                month = name
                continue
        elif not take_dates(text, "")[0]:
            month = match[1] if match else month
            if month and not match and _DAY_OF_MONTH.match(text):
                text = f"{month} {text.lstrip(' -*')}"
        yield line, text


def _read_lines(
    source: str, texts: Iterable[Fragment], length: int, reading: Reading
) -> Iterator[_Line]:
    """Each line, but for headings such as `March 2026`, which give later dates their year."""
    year: int | None = None
    last: _Found | None = None
    for number, text in texts:
        place = f"{source}, line {number}"
        dates, rest = take_dates(with_today_dated(_COMMENT.sub("", text), length), place)
        if not dates and (month := MONTH_HEADING.search(rest)) and month[2]:
            year = int(month[2])
            continue
        dates = [each._replace(year=each.year or year) for each in dates]
        is_total = last and last.written and not dates and _TOTAL_ROW.match(rest)
        answers = [] if is_total else _answers(place, rest, dates, length, reading, not last)
        answers = [each._replace(word=normalise(each.word, reading)) for each in answers]
        last = answers[-1] if answers else last
        yield _Line(number, text, place, dates, rest, answers)


def _answers(
    place: str,
    text: str,
    dates: Sequence[WrittenDate],
    length: int,
    reading: Reading,
    may_be_header: bool,
) -> list[_Found]:
    """What one line says. With a date or a number it is about one day, and else a list of words."""
    tokens = [token.strip(".-*") for token in _TOKEN.findall(text) if token.strip(".-*=_")]
    numbers = [_digits(match[1]) for match in map(PUZZLE_NUMBER.fullmatch, tokens) if match]
    texts = [token for token in tokens if not PUZZLE_NUMBER.fullmatch(token)]
    words = [token for token in texts if has_length(normalise(token, reading), length)]
    is_title = may_be_header and any(map(is_heading, texts[1:]))  # Such as `Last 100 words`.
    if not dates and (is_title or not numbers):
        is_header = ";" not in text and len(words) <= 2 and any(map(is_heading, words))
        is_list = len(words) == len(texts) and not (may_be_header and is_header)
        return [_Found(word, place) for word in words] if is_list else []
    if len(words) > 1 and len(words) != len(dates or numbers):
        words = [_only_answer(place, words)]
    each_date, each_number = iter(dates), iter(numbers)
    return [_Found(word, place, next(each_date, None), next(each_number, None)) for word in words]


def _only_answer(place: str, words: list[str]) -> str:
    """Of several words about one day, the one that is no label, or that stands out by its case."""
    words = [w for w in words if w.lower() not in _NOT_THE_ANSWER and not is_heading(w)] or words
    for in_case in (bool, str.isupper, str.islower):
        if len(only := list(filter(in_case, words))) == 1:
            return only[0]
    raise InputError(f"{place}: {len(words)} words may be the answer; keep one")


def _digits(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def _under_headings(lines: Sequence[_Line]) -> list[_Found]:
    """All answers. A day on a line of its own heads its answer, or a game that ends on that."""
    found, below = list[_Found](), list[_Found]()  # Both run backwards, from the end of the text.
    for line in reversed(lines):
        below += reversed(line.answers)
        if heading := line.heading:
            game = list(takewhile(lambda each: not (each.written or each.number), reversed(below)))
            most = _MOST_IN_A_GAME if _ONLY_A_DAY.fullmatch(line.rest) else 1
            if 0 < len(game) <= most:
                below[-len(game) :] = [heading._replace(word=game[-1].word)]
            found += below
            below = []
    return (found + below)[::-1]


def _report_skipped(source: str, lines: list[_Line], found: list[_Found], length: int) -> None:
    """Warn of the lines that gave nothing. If all did, and they are more than a title, refuse."""
    used = {each.place for each in found}
    if not (skipped := [line for line in lines if line.is_skipped and line.place not in used]):
        return
    if not found and (len(skipped) > 1 or re.search(r"\d", skipped[0].text)):
        raise InputError(f"{skipped[0].place}: no word of {length} letters from here on")
    more = f" and {len(skipped) - 1:,} more" * (len(skipped) > 1)
    what = f"a heading, or no single word of {length} letters"
    warn(f"{source}: skipped line {skipped[0].number}{more}: {what}")


def _dated(found: Sequence[_Found]) -> list[Day]:
    """Each day once. Its date is the written one, or else that of its number.

    A date without a year stays unknown, unless it is today's or in an unbroken run after that.
    """
    yearless = {(w.month, w.day) for each in found if (w := each.written) and not w.year}
    coming = (date.today() + timedelta(days) for days in range(_MOST_DAYS_AHEAD))
    ahead = {(d.month, d.day): d for d in takewhile(lambda d: (d.month, d.day) in yearless, coming)}
    dates = iter(settle_dates([each.written for each in found if each.written]))
    numbers = [each.number for each in found if each.number is not None]
    counts_lines = numbers[:1] == [1] and numbers == sorted(
        numbers
    )  # Puzzles would not start at 1.
    days: dict[object, Day] = {}
    for at, each in enumerate(found):
        when = next(dates) if each.written else None
        if when is None and each.number is not None and not counts_lines:
            start = SPREADSHEET_0 if each.number in SPREADSHEET_DAYS else PUZZLE_0
            when = start + timedelta(each.number)
        if when is None and each.written:
            when = ahead.get((each.written.month, each.written.day))
        days.setdefault((each.word, when or at), Day(each.word, when, each.place))
    return list(days.values())
