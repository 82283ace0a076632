"""The calendar of past answers: which days a history lacks, and whether it can be true."""

import datetime
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from wordle_compiler.game.lists import BUNDLED_PAST, BUNDLED_PAST_ENDS, PUZZLE_0, bundled_words

_SLIPS = 0.02
"""The share of a true history that may be wrong. On a few days the game had two answers."""


class Day(NamedTuple):
    """One past answer."""

    word: str
    date: "datetime.date | None" = None
    place: str = ""
    """The file and the line."""


class PastAnswers(NamedTuple):
    """Past answers: those that the user gave, and perhaps the bundled ones."""

    own: tuple[Day, ...] = ()
    has_bundled: bool = False

    @property
    def days(self) -> list[Day]:
        """All of them. Each bundled answer gets the list's last date, as its own is unknown."""
        return [*(bundled_days(BUNDLED_PAST_ENDS) if self.has_bundled else ()), *self.own]

    def before(self, day: date) -> "PastAnswers":
        """What was known on the morning of that day.

        An answer without a date may be that of any day up to yesterday. So it counts on an earlier
        day only if all the answers since then are known, and it is not one of them.
        """
        later = [each for each in self.own if each.date and each.date >= day]
        dates = {each.date for each in later if each.date and each.date < date.today()}
        is_sure, words = len(dates) >= (date.today() - day).days, {each.word for each in later}
        own = (d for d in self.own if (d.date < day if d.date else is_sure and d.word not in words))
        return PastAnswers(tuple(own), self.has_bundled and day > BUNDLED_PAST_ENDS)

    def missing(self, day: date) -> int:
        """How many of the days before this one have no answer.

        Without the bundled answers, the list may be that of another game, whose start is unknown.
        Then only the days after its last date count.
        """
        own, has_bundled = self.before(day)
        dated = {each.date: each.word for each in own if each.date}
        undated = [each.word for each in own if not each.date]
        if not has_bundled:
            is_counted = dated and not undated and day > BUNDLED_PAST_ENDS
            return (day - max(dated)).days - 1 if is_counted else 0
        bundled = bundled_words(BUNDLED_PAST)
        known = sum(when > BUNDLED_PAST_ENDS for when in dated)
        known += len(set(undated).difference(bundled, dated.values()))
        return max(0, (day - BUNDLED_PAST_ENDS).days - 1 - max(known, len(undated) - len(bundled)))


def bundled_days(when: date | None = None) -> list[Day]:
    return [Day(word, when, "the bundled answers") for word in bundled_words(BUNDLED_PAST)]


def is_cut_short(new: Sequence[Day], old: Sequence[Day]) -> bool:
    """Whether a new copy of a list ends sooner than the old one. It may well start later."""
    ends = [max([date.min, *(day.date for day in days if day.date)]) for days in (new, old)]
    if ends == [date.min, date.min]:
        return {day.word for day in new} < {day.word for day in old}
    return ends[0] < min(ends[1], date.today())


def merged(new: Sequence[Day], old: Sequence[Day]) -> list[Day]:
    """The new days, and each old one whose date (or word, if it has no date) is not among them."""
    dates, words = {day.date for day in new}, {day.word for day in new}
    kept = [day for day in old if (day.date not in dates if day.date else day.word not in words)]
    return sorted([*kept, *new], key=lambda day: day.date or date.min)


def contradiction(days: Sequence[Day]) -> str:
    """Why these cannot be the daily game's answers, or nothing. It names no word, to spoil none."""
    today, bundled = date.today(), set(bundled_words(BUNDLED_PAST))
    early = [day for day in days if day.date and day.date <= BUNDLED_PAST_ENDS]
    wrong = [day for day in early if day.word not in bundled]
    if len(wrong) > _SLIPS * len(early):
        return (
            f"it contradicts the bundled answers on {len(wrong):,} of its {len(early):,} days up "
            f"to {BUNDLED_PAST_ENDS}, first on {min(str(day.date) for day in wrong)}"
        )
    undated = [day.word for day in days if not day.date]
    if len(undated) > (so_far := (today - PUZZLE_0).days):
        return f"it has {len(undated):,} answers, but there have been only {so_far:,} days"
    recent = {day.word for day in days if day.date and BUNDLED_PAST_ENDS < day.date < today}
    new, lacking = recent.union(undated) - bundled, bundled.difference(undated)
    if len(new) > (since := (today - BUNDLED_PAST_ENDS).days - 1):
        return (
            f"it adds {len(new):,} answers to the bundled ones, "
            f"but there have been only {since:,} days since {BUNDLED_PAST_ENDS}"
        )
    # A list with most of the early answers is meant to be whole, so it cannot have others instead.
    if 2 * len(lacking) < len(bundled) and min(len(new), len(lacking)) > _SLIPS * len(bundled):
        return f"it lacks {len(lacking):,} of the bundled answers, and has {len(new):,} others"
    return ""
