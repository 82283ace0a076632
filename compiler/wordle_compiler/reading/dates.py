"""Dates in their usual spellings. One that can be read two ways is refused."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from wordle_compiler.system.errors import InputError

_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS.split()) + "|sept"
_ORDINAL = r"(?:st|nd|rd|th)?"
_TIME = r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?:Z|[-+]\d\d:?\d\d)?)?"
_SPELLINGS = [
    rf"(?ai)(?<![\w#])(?:{pattern}){_TIME}(?![\w])"
    for pattern in (
        r"(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?:(?P<year>20\d\d)|(?P<short>\d\d))",
        r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?:(?P<year>20\d\d)|(?P<short>\d\d))",
        rf"(?P<name>{_MONTH})\.? +(?P<day>\d\d?){_ORDINAL},? +(?P<year>20\d\d)",
        rf"(?P<day>\d\d?){_ORDINAL}\.?[ -](?:of )?(?P<name>{_MONTH})\.?,?[ -](?P<year>20\d\d)",
        rf"(?P<day>\d\d?)-(?P<name>{_MONTH})-(?P<short>\d\d)",
        rf"(?P<name>{_MONTH})\.? (?P<day>\d\d?){_ORDINAL}",
        # A lone `12 march` is a numbered answer; a date would have its word after it.
        rf"(?P<day>\d\d?){_ORDINAL}[ -](?P<name>{_MONTH})(?=\W+\w)",
    )
]
MONTH_HEADING = re.compile(rf"(?i)\b({_MONTH})\.?,? +(20\d\d)\b|^\W*({_MONTH})\W*$")
SPREADSHEET_0, SPREADSHEET_DAYS = date(1899, 12, 30), range(44_000, 60_000)


class WrittenDate(NamedTuple):
    text: str
    place: str
    year: int | None
    month: int
    day: int
    either_way: bool
    """The month and the day may be the other way round."""


def take_dates(text: str, place: str) -> tuple[list[WrittenDate], str]:
    """The dates in the text, in its order, and the text without them."""
    found = []
    for spelling in _SPELLINGS if any(map(str.isdigit, text)) else ():
        found += [(match.start(), _written(match, place)) for match in re.finditer(spelling, text)]
        text = re.sub(spelling, lambda match: " " * len(match[0]), text)
    return [written for _, written in sorted(found)], text


def _written(match: re.Match[str], place: str) -> WrittenDate:
    parts = {name: value for name, value in match.groupdict().items() if value}
    year = int(parts.get("year", 0)) or (2000 + int(parts["short"]) if "short" in parts else None)
    if "first" in parts:
        return WrittenDate(match[0], place, year, int(parts["first"]), int(parts["second"]), True)
    names = [name[:3] for name in _MONTHS.split()]
    month = names.index(parts["name"][:3].lower()) + 1 if "name" in parts else int(parts["month"])
    return WrittenDate(match[0], place, year, month, int(parts["day"]), False)


def settle_dates(written: Sequence[WrittenDate]) -> list[date | None]:
    """The dates of one file, which put day and month in one order. One without a year is None."""
    doubtful = [each for each in written if each.either_way and each.month != each.day]
    day_first = next((each for each in doubtful if each.month > 12), None)
    month_first = next((each for each in doubtful if each.day > 12), None)
    if day_first and month_first and day_first != month_first:
        raise InputError(
            f"{month_first.place}: {month_first.text} has its month first, but {day_first.text} "
            "has its day first; write dates as 2026-01-31"
        )
    if doubtful and not (day_first or month_first):
        raise InputError(
            f"{doubtful[0].place}: {doubtful[0].text} may have its day or its month first; "
            "write dates as 2026-01-31"
        )
    return [_date(each, swapped=each.either_way and bool(day_first)) for each in written]


def _date(written: WrittenDate, swapped: bool) -> date | None:
    month, day = (written.day, written.month) if swapped else (written.month, written.day)
    try:
        return None if written.year is None else date(written.year, month, day)
    except ValueError:
        raise InputError(f"{written.place}: there is no such date as {written.text}") from None


def parse_date(text: str | date, option: str) -> date:
    """The one date that an option was given."""
    if isinstance(text, date):
        return date(text.year, text.month, text.day)
    written, rest = take_dates(text, option)
    if len(written) != 1 or rest.strip() or (found := settle_dates(written)[0]) is None:
        raise InputError(f"{option} takes a date such as 2026-01-31, not {text[:40]!r}")
    return found


def day_of_puzzle(given: date | str | None) -> date | None:
    """The day that a player names. It cannot lie ahead."""
    if given is not None and (day := parse_date(given, "`day`")) > date.today():
        raise InputError(f"`day` {day} has not come yet")
    return None if given is None else day


def with_today_dated(text: str, length: int) -> str:
    """The line, with today's date in place of a label such as `Today:` or `12/31`.

    `today` has itself been an answer, so it stays where it stands among words of this length.
    """
    today = date.today()
    day, month = f"0?{today.day}", f"0?{today.month}"
    short = rf"(?<![\d/.-])({day}[/.-]{month}\.?|{month}[/-]{day})(?![\d/.-])"
    if re.search(short, text) and not take_dates(text, "")[0]:
        return re.sub(short, f" {today} ", text, count=1)
    words = re.findall(r"[^\W\d]+", text)
    is_list = len(words) != 2 and all(len(word) == length for word in words)
    is_lone_label = re.fullmatch(r"\W*(Today\W*|(?i:today)\s*:\W*)", text)
    if (is_list and not is_lone_label) or re.search(r"\d", text):
        return text
    return re.sub(r"(?i)\b(today|tomorrow)\b(['’]s)?", f" {today} ", text, count=1)
