"""The bundled word lists."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import cache
from pathlib import Path

DEFAULT_LIST = "nyt"
BUNDLED_LISTS = {
    "nyt": ("nyt-answers", "nyt-guesses"),
    "nyt-2022": ("nyt-answers", "nyt-2022-guesses"),
    "original": ("original-answers", "original-guesses"),
}
"""The files of each list's answers and guesses."""
BUNDLED_PAST, BUNDLED_PAST_ENDS = "past-answers", date(2025, 9, 29)
"""The file of the daily game's answers up to and including that day, in alphabetical order."""
PUZZLE_0 = date(2021, 6, 19)
EVERYDAY = 35
"""Everybody knows the words up to this level of SCOWL."""
DATA = Path(__file__).parent / "data"


@cache
def bundled_words(name: str) -> tuple[str, ...]:
    return tuple((DATA / f"{name}.txt").read_text("ascii").split())


@cache
def commonness() -> dict[str, tuple[int, bool]]:
    """For each guess that SCOWL has: its level, and whether it is not inflected."""
    fields = bundled_words("commonness")
    rows = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
    return {word: (int(level), form == "plain") for word, level, form in rows}


def is_english(words: Collection[str]) -> bool:
    """Whether SCOWL has enough of the words for its levels to tell how common they are."""
    return 4 * sum(map(commonness().__contains__, words)) >= len(words)


def everyday(words: Iterable[str]) -> tuple[str, ...]:
    """Those of the words that `common` stands for."""
    known = commonness()
    return tuple(word for word in words if word in known and known[word][0] <= EVERYDAY)
