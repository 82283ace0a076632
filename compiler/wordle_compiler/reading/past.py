"""What `--past` names: files, journals, addresses, the bundled answers, or none."""

import os
import re
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import chain
from typing import Any

from solver_runtime.terminal import warn
from wordle_compiler.game.past_days import (
    Day,
    PastAnswers,
    bundled_days,
    contradiction,
    is_cut_short,
    merged,
)
from wordle_compiler.reading.dates import take_dates
from wordle_compiler.reading.entries import as_texts, is_heading, is_path, name_of, split_pick
from wordle_compiler.reading.history import Days, days_in
from wordle_compiler.reading.journal import is_journal, parse_journal
from wordle_compiler.reading.text import Reading, decode_text, normalise, read_text
from wordle_compiler.system.downloads import fetch_daily, is_address
from wordle_compiler.system.errors import InputError

_MOST_IN_A_MESSAGE = 20
"""No error message has so many different words that pass for answers."""
_NEIGHBOURS = re.compile(r"""\b(?=([^\W\d]+)(?: +|"?: *"?)([^\W\d]+))""")
_LABEL = re.compile(r"wordle|\w+day")


def read_past(given: Days, length: int, reading: Reading, is_daily: bool) -> PastAnswers:
    """In the daily game the user's answers add to the bundled ones, and must fit them.

    A list of `Day`s is the exception. It has been read before, so it is the whole history.
    """
    sources: Any = given if names_sources(given, length) and not is_path(given) else [given]
    named = {word for word in ("bundled", "none") for one in sources if is_keyword(one, word)}
    if len(named) > 1:
        raise InputError('`past="none"` leaves out what `past="bundled"` asks for: drop one')
    adds = "bundled" in named or (is_daily and not named and not _are_days(given))
    own = [one for one in sources if not any(is_keyword(one, word) for word in named)]
    days = (day for one in own for day in days_of(one, length, reading, adds and is_daily))
    return PastAnswers(tuple(days), adds)


def days_of(given: Days, length: int, reading: Reading, is_checked: bool = False) -> list[Day]:
    """Every answer in the source, except those dated today or later. Public lists run ahead.

    If `is_checked`, a source that cannot be the daily game's history is refused.
    """
    source = name_of(given)
    if is_keyword(given, "bundled") or is_keyword(given, "none"):
        return bundled_days() if given == "bundled" else []
    if is_address(given):
        days = _downloaded(given, length, reading, is_checked)
    elif is_path(given):
        days = _days_in_text(source, read_text(split_pick(given)[0], reading), length, reading)
    else:
        days = _days_in_items(given, length, reading)
    if is_path(given) and not days:
        warn(f"{source}: holds no answers, so none is made unlikely")
    if is_checked:
        _check_history(source, days)
    return [day for day in days if (day.date or date.min) < date.today()]


def _are_days(given: object) -> bool:
    return isinstance(given, list | tuple) and {*map(type, given)} == {Day}


def _days_in_items(given: Any, length: int, reading: Reading) -> list[Day]:
    """From Python: `Day`s, words, lines, pairs of a date and a word, or a dict of such pairs."""
    if isinstance(given, Iterable):
        given = list(given.items() if isinstance(given, Mapping) else given)
        if _are_days(given):
            return list(given)
        given = [" ".join(map(str, i)) if isinstance(i, tuple | list) else i for i in given]
    return days_in(name_of(given), "\n".join(as_texts(given, "days")), length, reading)


def _days_in_text(source: str, text: str, length: int, reading: Reading) -> list[Day]:
    if not is_journal(text):
        return days_in(source, text, length, reading, split_pick(source)[1])
    games, faults = parse_journal(text, source)
    for fault in faults:
        warn(fault)
    return [
        Day(normalise(game.answer, reading), game.date, f"{source}, line {game.line}")
        for game in games
        if game.answer
    ]


def _check_history(source: str, days: list[Day]) -> None:
    if fault := contradiction(days):
        advice = 'It may be the schedule of 2021. For another game\'s history, add `past="none"`'
        raise InputError(f"{source} is not the daily game's history: {fault}. {advice}")


def _downloaded(address: str, length: int, reading: Reading, is_checked: bool) -> list[Day]:
    """The answers of all downloads so far. The cache has each one's word, date and line."""
    source = name_of(address)

    def from_cache(rows: Any) -> list[Day]:
        return [
            Day(word, when and date.fromisoformat(when), f"{source}, line {place.split()[-1]}")
            for word, when, place in rows or ()
        ]

    def update(data: bytes, rows: Any) -> list[Any]:
        if (text := decode_text(source, data, reading)).lstrip().startswith("<"):
            raise InputError(f"{source} is a web page; give the address of the raw file")
        new, old = _days_in_text(source, text, length, reading), from_cache(rows)
        if _is_a_message(text, new):
            raise InputError(f"{source} holds no answers: its reply is no list of words or days")
        if is_checked:
            _check_history(source, new)
        if is_cut_short(new, old):
            raise InputError(f"{source} has lost answers, so it may be cut short")
        return [(day.word, day.date and str(day.date), day.place) for day in merged(new, old)]

    days = from_cache(fetch_daily(address, length, update))
    return [day._replace(word=normalise(day.word, reading)) for day in days]


def _is_a_message(text: str, days: list[Day]) -> bool:
    """Whether the days come from a reply such as `Error: quota limit; retry later`.

    That has few words, and half of them or more are `error`, or stand next to another word as in a
    sentence. In a list, an answer's neighbours are dates, numbers, separators and labels.
    """
    words = {day.word for day in days}
    if len(words) < 2 and not any(day.date for day in days):
        return True
    if len(words) >= _MOST_IN_A_MESSAGE or is_journal(text):
        return False
    pairs = _NEIGHBOURS.findall(take_dates(text, "")[1].lower())
    phrases = [
        pair for pair in pairs if not any(is_heading(w) or _LABEL.fullmatch(w) for w in pair)
    ]
    return 2 * len(words & {"error", *chain(*phrases)}) >= len(words)


def is_keyword(given: object, keyword: str) -> bool:
    """Whether an option's value is this keyword. A file of that name wins."""
    return isinstance(given, str) and given == keyword and not os.path.isfile(keyword)


def names_sources(given: object, length: int) -> bool:
    """Whether it names one source or several, and does not itself hold the answers."""
    is_several = isinstance(given, list | tuple) and any(_is_source(one, length) for one in given)
    return is_several or is_path(given)


def _is_source(item: object, length: int) -> bool:
    """Whether an item of a list names a source, and so is no word or line."""
    if not isinstance(item, str) or len(item) == length:
        return isinstance(item, os.PathLike)
    return item in ("bundled", "none") or is_address(item) or os.path.isfile(split_pick(item)[0])
