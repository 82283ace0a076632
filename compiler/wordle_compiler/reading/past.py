"""What `--past` names: a file, a journal, an address, the bundled answers, or none."""

import os
from collections.abc import Sequence
from datetime import date

from solver_runtime.terminal import warn
from wordle_compiler.downloads import fetch_daily, is_address
from wordle_compiler.errors import InputError
from wordle_compiler.game.lists import BUNDLED_PAST, BUNDLED_PAST_ENDS, bundled_words
from wordle_compiler.reading.dates import parse_date
from wordle_compiler.reading.entries import is_path, name_of, split_pick
from wordle_compiler.reading.history import Day, Days, date_of, days_in, read_days
from wordle_compiler.reading.journal import is_journal, parse_journal
from wordle_compiler.reading.text import DEFAULT_READING, Reading, decode_text, normalise, read_text

_DAYS_UNTIL_STALE = 7


def read_past(
    given: Days, length: int, reading: Reading = DEFAULT_READING, as_of: str | date | None = None
) -> list[Day]:
    """The answers that were known on the morning of `as_of`. It warns if many are missing."""
    end = min(parse_date(as_of or date.max, "--as-of"), date.today())
    days = days_of(given, length, reading)
    known = [day for day in days if as_of is None or date_of(day, "--as-of") < end]
    if is_keyword(given, "bundled") and not known:
        fault = f"the bundled answers run to {BUNDLED_PAST_ENDS} and have no dates"
        warn(f"{fault}, so none counts on {end}: give --past a file")
    elif is_own(given):
        warn_of_gaps(given, days, end)
    return known


def is_own(given: Days) -> bool:
    """Whether it is a file or an address of the user's."""
    return is_path(given) and not (is_keyword(given, "bundled") or is_keyword(given, "none"))


def warn_of_gaps(source: object, days: Sequence[Day], today: date) -> None:
    """Warn of a history that is empty, or that ends over a week ago. Undated days may be recent."""
    if not days:
        warn(f"{source}: holds no answers, so none is made unlikely")
    elif all(day.date for day in days):
        last = max(day.date or date.min for day in days)
        if (gap := (today - last).days) > _DAYS_UNTIL_STALE:
            warn(f"{source} ends on {last}, so {gap - 1:,} days are missing")


def days_of(given: Days, length: int, reading: Reading = DEFAULT_READING) -> list[Day]:
    """Every answer in the source, except those dated today or later. Public lists run ahead."""
    source, today = name_of(given), date.today()
    place, picked = split_pick(source)

    def in_text(text: str) -> list[Day]:
        if not is_journal(text):
            return days_in(source, text, length, reading, picked)
        games, faults = parse_journal(text, source)
        for fault in faults:
            warn(fault)
        at = f"{source}, line"
        return [
            Day(normalise(g.answer, reading), g.date, f"{at} {g.line}") for g in games if g.answer
        ]

    def in_download(data: bytes) -> list[Day]:
        if days := in_text(decode_text(source, data, reading)):
            return days
        raise InputError(f"{source} holds no answers")

    if is_keyword(given, "none"):
        return []
    if is_keyword(given, "bundled"):  # They have no dates. With the last one, none counts too soon.
        days = [Day(w, BUNDLED_PAST_ENDS, "--past bundled") for w in bundled_words(BUNDLED_PAST)]
    elif is_address(given):
        days = fetch_daily(place, in_download)
    elif is_path(given):
        days = in_text(read_text(place, reading))
    else:
        days = read_days(given, length, reading)
    return [day for day in days if (day.date or date.min) < today]


def is_keyword(given: object, keyword: str) -> bool:
    """Whether an option's value is this keyword. A file of that name wins."""
    return isinstance(given, str) and given == keyword and not os.path.isfile(keyword)
