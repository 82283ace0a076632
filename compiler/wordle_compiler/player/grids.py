"""Shared grids, as people paste them from the game, a chat, a forum or a quoted message.

Wordle 1,726 3/6*
🟨⬛⬛🟩⬛ ||BACON||
> 🟨⬛🟨🟩🟨 >!THROB!< (1)
"""

import html
import re
import unicodedata
from datetime import date, timedelta
from typing import NamedTuple

from solver_runtime.colours import SHORTCODES, Row, is_colours, parse_colours, plain_squares
from solver_runtime.errors import ColoursError
from solver_runtime.words import INVISIBLE
from wordle_compiler.game.lists import PUZZLE_0

_SQUARE = f"[{''.join(dict.fromkeys(SHORTCODES.values()))}]"
_SQUARES = re.compile(rf"{_SQUARE}(?:[ \t\xa0]?{_SQUARE})*")
_SPOILER = re.compile(r"\|\|(.+?)\|\||>!(.+?)!<|\[spoiler\](.+?)\[/spoiler\]", re.IGNORECASE)
_SCORE = r"(?<![\d/])(?P<score>\d\d?|X)/\d\d?(?![\d/])(?P<stars>(?:\\?\*)*)"
_WORDLE_HEADING = re.compile(
    r"(?i)(?P<bold>\**)(?<![^\W_])wordle\W*(?:(?:archive|no|nr|puzzle)\W+)?"
    rf"(?:(?P<date>\d{{4}}-\d\d-\d\d)|(?P<number>\d[^\w/]?\d{{3}}|\d{{1,3}}))\W+?{_SCORE}"
)
_OTHER_HEADING = re.compile(rf"(?im)^\W*?(?P<bold>\**)\w.*\s{_SCORE}")
_BLUE_FOR_GREEN = str.maketrans("🟦🟧", "🟩🟨")
_MARKUP = "\"'`*_~,;:|.-=()[]“”‘’"


class Grid(NamedTuple):
    """What a pasted grid says."""

    rows: tuple[Row, ...]
    """The colours, each with its guess as it is written, or with "" if the paste has none."""
    is_hard: bool
    """The score has the star that the game gives in hard mode."""
    day: date | None
    """The date of the puzzle, if the heading has it or the number of a Wordle."""


def parse_grid(text: str, length: int) -> Grid:
    """Lines that are no rows are left out. Raises `ColoursError` if none is, or one is faulty."""
    rows = list[Row]()
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", plain_squares(html.unescape(text))))
    text = "\n".join(text.splitlines())
    headings = [*_WORDLE_HEADING.finditer(text)]
    if len(days := set(map(_day_of, headings))) > 1:
        raise ColoursError("the paste has the grids of several puzzles: give one at a time")
    headings = headings or [*_OTHER_HEADING.finditer(_SQUARES.split(text)[0])]
    # The game's high contrast has orange for green, but a game that was won shows the reverse.
    is_lost = any(heading["score"] in "Xx" for heading in headings)
    if not is_lost and "".join(re.findall(_SQUARE, text)).endswith("🟦" * length):
        text = text.translate(_BLUE_FOR_GREEN)
    for line in text.splitlines():
        bare = line.strip().lstrip("> \t").strip('"`*')
        if found := _rows_of_squares(line, length):
            rows += found
        elif bare and is_colours(bare) and (len(bare) == length or bare.strip("-_. 0123456789,")):
            rows.append(("", parse_colours(bare, length)))
    if not rows:
        raise ColoursError("the grid has no rows of colours: paste it on standard input")
    if days and not is_lost and (score := int(headings[0]["score"])) != len(rows):
        raise ColoursError(f"the heading says {score} guesses, but the grid has {len(rows)} rows")
    # Stars that only close bold type are not the star of hard mode.
    is_hard = any(
        heading["stars"].count("*") not in (0, len(heading["bold"])) for heading in headings
    )
    return Grid(tuple(rows), is_hard, min(days, default=None))


def _day_of(heading: re.Match[str]) -> date:
    """The game gives the number of the puzzle, and our app gives its date."""
    if heading["number"]:
        return PUZZLE_0 + timedelta(int(re.sub(r"\D", "", heading["number"])))
    try:
        return date.fromisoformat(heading["date"])
    except ValueError:
        raise ColoursError(f"the grid's heading has {heading['date']}, which is no date") from None


def _rows_of_squares(line: str, length: int) -> list[Row]:
    """A line has one row, or several if the paste has lost its line breaks."""
    runs = ["".join(run.split()) for run in _SQUARES.findall(line)]
    before, *after = _SQUARES.split(line)
    if max(map(len, runs), default=0) < length and re.search(r"\w", before):
        return []  # A square in a remark.
    rows = []
    for run, beside in zip(runs, after, strict=True):
        size = len(run) if len(run) % length else length
        rows += [
            ("", parse_colours(run[at : at + size], length)) for at in range(0, len(run), size)
        ]
        guess = _guess_in(beside, length) or (_guess_in(before, length) if len(rows) == 1 else "")
        rows[-1] = guess, rows[-1][1]
    return rows


def _guess_in(text: str, length: int) -> str:
    """The word in a spoiler, or else the only word beside the row, if it has the right length."""
    if spoiler := _SPOILER.search(text):
        return "".join(filter(None, spoiler.groups())).strip(f"{_MARKUP} ")
    words = [word.strip(f"{_MARKUP}>") for word in re.sub(r"\([^)]*\)", " ", text).split()]
    words = [word for word in words if word and not word.replace(",", "").isdigit()]
    return words[0] if len(words) == 1 and len(words[0]) == length and words[0].isalpha() else ""
