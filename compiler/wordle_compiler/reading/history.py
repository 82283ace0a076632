"""Lists of past answers, as people copy them from web pages and spreadsheets."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from solver_runtime.alphabet import Alphabet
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
)
from wordle_compiler.reading.entries import (
    Entry,
    as_texts,
    is_heading,
    is_path,
    name_of,
    split_pick,
)
from wordle_compiler.reading.records import holds_records, only_table, read_records
from wordle_compiler.reading.tables import Table, is_date, is_number, read_table
from wordle_compiler.reading.text import DEFAULT_READING, Reading, normalise, read_text
from wordle_compiler.system.errors import InputError

_COMMENT = re.compile(r"(?<!\S)#(?! ?\d|N/A).*|^\s*//.*|^sep=.$")
_TOKEN = re.compile(
    r"""(?:^|(?<=[\s#"]))\d,\d{3}(?![\d,])|\d\.\d{3}\b|[^\s,;:|"'“”‘’()\[\]{}#–—•]+"""
)
_NUMBER = re.compile(r"(\d[.,]\d{3}|\d{1,6})(?:\.0*|\))?")
_REMARK = re.compile(r"\s*(#(?![\d,;\t]| \d)|//|sep=.$|[-|: ]+$)")
_ANSWER_HEADING = re.compile("answer|solution", re.IGNORECASE)
_DAY_HEADING = re.compile(r"\bda[ty]|num|puzzle|^(#|no\.?)$", re.IGNORECASE)
_NO_ANSWER = "(a row without an answer or a day)"
_TOTAL_ROW = r"(?i)\W*total\W+\d"
_NOT_THE_ANSWER = ("today", "daily")
_DAY_OF_MONTH = re.compile(r"(?i)\W*\d\d?(st|nd|rd|th)?\b(?![-/.,]\d)")
_ONLY_A_DAY = re.compile(r"(?i)([\W\d]|wordle|(mon|tue|wed|thu|fri|sat|sun)\w*)*+")
_PUZZLE = re.compile(r"(?i)(?:#|wordle) ?(\d[\d,.]{0,5})\W*$")
_MOST_IN_A_GAME, _MOST_DAYS_AHEAD = 7, 31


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
        file, picked = split_pick(given)
        return days_in(name_of(given), read_text(file, reading), length, reading, picked)
    items: Any = given.items() if isinstance(given, Mapping) else given
    items = list(items) if isinstance(items, Iterable) else items
    if isinstance(items, list) and all(isinstance(item, Day) for item in items):
        return items
    if isinstance(items, list):
        items = [" ".join(map(str, i)) if isinstance(i, tuple | list) else i for i in items]
    return days_in(name_of(given), "\n".join(as_texts(items, "days")), length, reading)


def days_in(
    source: str, text: str, length: int, reading: Reading, picked: str | None = None
) -> list[Day]:
    """The same for a text. `picked` is the NAME of `FILE#NAME`.

    No message quotes a line, since any line may hold today's answer.
    """
    found, skipped, year = list[_Found](), list[Entry](), None
    heads = dict[int, tuple[_Found, str]]()  # Days without a word, by the answer that comes next.
    for line, content in _under_months(_lines(source, text, picked, length)):
        place = f"{source}, line {line}"
        written, rest = take_dates(_with_today_dated(_COMMENT.sub("", content), length), place)
        if not written and (heading := MONTH_HEADING.search(rest)) and heading[2]:
            year = int(heading[2])
            continue
        written = [each._replace(year=each.year or year) for each in written]
        is_sum = found and found[-1].written and not written and re.match(_TOTAL_ROW, rest)
        answers = [] if is_sum else _answers(place, rest, written, length, reading, not found)
        found += [each._replace(word=normalise(each.word, reading)) for each in answers]
        if not answers and ((puzzle := _PUZZLE.search(rest)) or written):
            number = int(re.sub(r"\D", "", puzzle[1])) if puzzle else None
            heads[len(found)] = _Found("", place, written[0] if written else None, number), rest
        if not answers and (written or _TOKEN.search(rest)):
            skipped.append((line, content))
    if not found and (len(skipped) > 1 or any(re.search(r"\d", content) for _, content in skipped)):
        raise InputError(
            f"{source}, line {skipped[0][0]}: no word of {length} letters from here on"
        )
    found = _under_days(found, heads)
    places = {each.place for each in found}
    if lines := [line for line, _ in skipped if f"{source}, line {line}" not in places]:
        more = f" and {len(lines) - 1:,} more" * (len(lines) > 1)
        what = f"a heading, or no single word of {length} letters"
        warn(f"{source}: skipped line {lines[0]}{more}: {what}")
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


def _lines(source: str, text: str, picked: str | None, length: int) -> list[Entry]:
    """A line for each day. Of a table, it has only the answer and the cells that give its day."""
    if holds_records(text):
        tables = read_records(source, text, picked)
        dated = [table for table in tables if table.columns(is_date)]
        tables = dated or [only_table(source, tables)]
        return [line for table in tables for line in _table_lines(table, length) or _joined(table)]
    lines = list(enumerate(text.split("\n"), 1))
    filled = [(at, line) for at, line in lines if line.strip() and not _REMARK.match(line)]
    table = read_table(source, filled, picked) if filled else None
    is_table = table and (picked or table.delimiter != " ")
    return (table and is_table and _table_lines(table, length)) or lines


def _under_months(lines: list[Entry]) -> Iterator[Entry]:
    """The lines without those that only name a month, which goes before each day's number.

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


def _with_today_dated(text: str, length: int) -> str:
    """The line, with the date in place of a label such as `Today:` or `12/31`."""
    today = date.today()
    day, month = f"0?{today.day}", f"0?{today.month}"
    short = rf"(?<![\d/.-])({day}[/.-]{month}\.?|{month}[/-]{day})(?![\d/.-])"
    if not take_dates(text, "")[0] and re.search(short, text):
        return re.sub(short, f" {today} ", text, count=1)
    words = re.findall(r"[^\W\d]+", text)  # Today has itself been an answer.
    is_word = len(words) != 2 and all(len(word) == length for word in words)
    is_word &= not re.fullmatch(r"\W*(Today\W*|(?i:today)\s*:\W*)", text)
    if is_word or re.search(r"\d", text):
        return text
    return re.sub(r"(?i)\b(today|tomorrow)\b(['’]s)?", f" {today} ", text, count=1)


def _under_days(found: list[_Found], heads: dict[int, tuple[_Found, str]]) -> list[_Found]:
    """A day on a line of its own heads that day's answer, or a game that ends on the answer."""
    end = len(found)
    for start, (head, rest) in reversed(heads.items()):
        game = list(takewhile(lambda each: not (each.written or each.number), found[start:end]))
        if len(game) == 1 or (0 < len(game) <= _MOST_IN_A_GAME and _ONLY_A_DAY.fullmatch(rest)):
            found[start : start + len(game)] = [head._replace(word=game[-1].word)]
        end = start
    return found


def _joined(table: Table) -> list[Entry]:
    return [(line, " ".join(cells)) for line, cells in table.rows]


def _table_lines(table: Table, length: int) -> list[Entry]:
    """Nothing, unless the table has one answer in a row."""
    words = table.columns(lambda cell: _fits(cell, length) and not re.search(r"\d", cell))
    dates = table.columns(is_date)
    headed = [at for at in table.named(is_heading) if at not in table.columns(is_number)]
    # A comma in 1,725 or in a date has cut a cell in two, or rows hold several days.
    is_cut = len(table.rows[0][1]) > len(table.header) and (table.header or not dates)
    if is_cut or not (words or headed) or 1 < len(words) == len(dates):
        return []
    # Without a heading, a column of names such as Robin gives way to one of plain words.
    plain = [at for at in words if at not in table.columns(str.istitle)]
    varied = list(filter(table.varies, plain))
    picked = table.named(lambda name: name == table.picked)
    fitting = [at for at in picked if at in words] or headed or varied or plain or words
    column = table.choose("answers", fitting, _ANSWER_HEADING.match)
    numbers = table.columns(lambda cell: _NUMBER.fullmatch(cell.lstrip("#")))
    numbers = [at for at in numbers if dates or table.varies(at)]
    numbers = [at for at in table.named(_DAY_HEADING.search) if at not in dates] or numbers
    days = [at for at in picked if at != column] or [at for at in dates + numbers if at != column]
    lines = []
    for line, cells in table.rows:
        answer, *day = ("".join(cells[at : at + 1]) for at in (column, *days))
        day = [_day_in(_with_today_dated(cell, 0)) for cell in day]
        is_whole = _fits(answer, length) and (any(day) or not days)
        lines.append((line, f"{', '.join(day)} ; {answer}" if is_whole else _NO_ANSWER))
    return lines


def _day_in(cell: str) -> str:
    """Only the cell's date, or else its digits, so that no other word in it can count."""
    written = " ".join(each.text for each in take_dates(cell, "")[0])
    if re.fullmatch(r"\d\d?[/-]\d\d?|\d\d?\.\d\d?\.", cell):
        return "-"  # A day and a month are no puzzle number.
    return written or re.sub(r"[^\d.,]", " ", cell).strip(" .,")


def _fits(cell: str, length: int) -> bool:
    return length in _lengths(cell.strip("*_`'"))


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
        is_header = is_first and ";" not in text and len(words) <= 2 and any(map(is_heading, words))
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
        raise InputError(f"{place}: {len(words)} words may be the answer; keep one")
    number = numbers[0] if numbers else None
    return [_Found(word, place, written[0] if written else None, number) for word in words]


def _dated(found: Sequence[_Found]) -> list[Day]:
    """Each day once. Its date is the written one, or else that of its number.

    A date without a year stays unknown, unless it is today's or in an unbroken run after that.
    """
    yearless = {(w.month, w.day) for each in found if (w := each.written) and not w.year}
    coming = (date.today() + timedelta(days) for days in range(_MOST_DAYS_AHEAD))
    ahead = {(d.month, d.day): d for d in takewhile(lambda d: (d.month, d.day) in yearless, coming)}
    dates = iter(settle_dates([each.written for each in found if each.written]))
    numbers = [each.number for each in found if each.number is not None]
    counts_lines = numbers[:1] == [1] and numbers == sorted(numbers)  # So they are no puzzles.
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
