"""What the readers take from a file: games as it writes them, not yet checked."""

from collections.abc import Iterator
from dataclasses import dataclass

from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.system.errors import InputError


@dataclass(frozen=True)
class WrittenGame:
    """One game, which the last guess wins."""

    place: str
    """Where the file says so, as `line 7`."""
    guesses: tuple[str, ...]
    colours: tuple[str, ...] = ()
    """The colours of the leading guesses, as far as the format records them."""


def numbered_lines(text: str) -> Iterator[tuple[str, str]]:
    """The place and the text of each line that holds more than a `#` comment."""
    for number, line in enumerate(text.split("\n"), start=1):
        if content := line.partition("#")[0].strip():
            yield f"line {number}", content


def check_depth(place: str, guesses: int) -> None:
    """Refuse a game that is longer than a tree file can hold."""
    if guesses > MAX_DEPTH:
        raise InputError(f"{place}: a game of more than {MAX_DEPTH} guesses does not fit a tree")


def quote(text: str) -> str:
    """Text from the file, cut short for a message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")
