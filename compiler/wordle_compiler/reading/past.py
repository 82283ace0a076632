"""What `--past` names: files, journals, addresses, the bundled answers, or none."""

import os
from collections.abc import Sequence
from datetime import date
from typing import Any

from solver_runtime.terminal import warn
from wordle_compiler.game.past_days import (
    Day,
    History,
    bundled_days,
    contradiction,
    is_cut_short,
    merged,
)
from wordle_compiler.reading.entries import is_path, name_of, split_pick
from wordle_compiler.reading.history import Days, days_in, read_days
from wordle_compiler.reading.journal import is_journal, parse_journal
from wordle_compiler.reading.text import Reading, decode_text, normalise, read_text
from wordle_compiler.system.downloads import fetch_daily, is_address, without_login
from wordle_compiler.system.errors import InputError


class Sources(tuple[Days, ...]):
    """The values of `--past`, where a plain list might be taken for the answers themselves."""


def read_past(given: Days, length: int, reading: Reading, is_daily: bool) -> History:
    """In the daily game a file or an address adds to the bundled answers, and must fit them."""
    sources: Any = given if is_named(given, length) and not is_path(given) else [given]
    named = {word for word in ("bundled", "none") for one in sources if is_keyword(one, word)}
    if len(named) > 1:
        raise InputError("--past none leaves out what --past bundled asks for: drop one")
    adds = "bundled" in named or (is_daily and not named and any(map(is_path, sources)))
    own = [one for one in sources if not any(is_keyword(one, word) for word in named)]
    days = (day for one in own for day in days_of(one, length, reading, adds and is_daily))
    return History(tuple(days), adds)


def days_of(given: Days, length: int, reading: Reading, is_checked: bool = False) -> list[Day]:
    """Every answer in the source, except those dated today or later. Public lists run ahead."""
    source = without_login(name_of(given))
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

    def checked(days: list[Day]) -> list[Day]:
        if is_checked and (fault := contradiction(days)):
            advice = "It may be the schedule of 2021. For another game's history, add --past none"
            raise InputError(f"{source} is not the daily game's history: {fault}. {advice}")
        return days

    def update(data: bytes, copy: Any) -> list[Sequence[object]]:
        if (text := decode_text(source, data, reading)).lstrip().startswith("<"):
            raise InputError(f"{source} is a web page; give the address of the raw file")
        new, old = checked(in_text(text)), _from_copy(copy or ())
        if len(new) < 2 and not any(day.date for day in new):  # Such as the one word "error".
            raise InputError(f"{source} holds no answers")
        if is_cut_short(new, old):
            raise InputError(f"{source} has lost answers, so it may be cut short")
        return [(day.word, day.date and str(day.date), day.place) for day in merged(new, old)]

    if is_keyword(given, "bundled") or is_keyword(given, "none"):
        return bundled_days() if given == "bundled" else []
    if is_address(given):
        kept = _from_copy(fetch_daily(given, length, update))
        days = [day._replace(word=normalise(day.word, reading)) for day in kept]
    elif is_path(given):
        days = in_text(read_text(place, reading))
    else:
        days = read_days(given, length, reading)
    if is_path(given) and not days:
        warn(f"{source}: holds no answers, so none is made unlikely")
    return [day for day in checked(days) if (day.date or date.min) < date.today()]


def is_keyword(given: object, keyword: str) -> bool:
    """Whether an option's value is this keyword. A file of that name wins."""
    return isinstance(given, str) and given == keyword and not os.path.isfile(keyword)


def is_named(given: object, length: int) -> bool:
    """Whether it names one source or several, and does not itself hold the answers."""
    is_several = isinstance(given, list | tuple) and any(_is_source(one, length) for one in given)
    return is_several or is_path(given) or isinstance(given, Sources)


def _is_source(item: object, length: int) -> bool:
    """Whether an item of a list names a source, and so is no word or line."""
    if not isinstance(item, str) or len(item) == length:
        return isinstance(item, os.PathLike)
    return item in ("bundled", "none") or is_address(item) or os.path.isfile(split_pick(item)[0])


def _from_copy(copy: Any) -> list[Day]:
    return [Day(word, when and date.fromisoformat(when), place) for word, when, place in copy]
