"""What the readers take from a file: games as it writes them, not yet checked."""

from typing import NamedTuple

from solver_runtime.colours import parse_colours
from solver_runtime.errors import ColoursError
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.system.errors import InputError

FORMS = (
    "a strategy has the guesses of one game on each line, as salet,courd,vivid, "
    'or is JSON like {"guess": "salet", "branches": {"BBBBB": {"guess": "courd"}}}'
)


class WrittenGame(NamedTuple):
    """One game, which the last guess wins."""

    place: str
    """Where the file says so, as `line 7`."""
    guesses: tuple[str, ...]
    colours: tuple[str, ...] = ()
    """The colours of the leading guesses, as far as the file has them. Any may be empty."""


def is_row(text: str, length: int) -> bool:
    """Whether it is one row of colours, in any notation."""
    try:
        return bool(parse_colours(text, length))
    except ColoursError:
        return False


def check_depth(place: str, guesses: int) -> None:
    """Refuse a game that is longer than a tree file can hold."""
    if guesses > MAX_DEPTH:
        raise InputError(f"{place}: a game of more than {MAX_DEPTH} guesses does not fit a tree")


def quote(text: str) -> str:
    """Text from the file, cut short for a message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")
