"""Words and rows of colours as people type them on a command line."""

from collections.abc import Sequence

from solver_runtime.colours import Row, split_rows
from solver_runtime.errors import ColoursError, WordError
from solver_runtime.words import find_word
from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.entries import WORD


def parse_word(game: Game, text: str) -> str:
    """The allowed guess that `text` spells. An unknown word is refused with near matches."""
    try:
        return find_word(text.strip().strip("\"'`“”‘’"), game.guesses)
    except WordError as error:
        raise InputError(str(error)) from None


def parse_words(game: Game, words: str | Sequence[str]) -> tuple[str, ...]:
    """The allowed guesses in a text such as "LYRIC, Upset nomad", in the order given."""
    text = words if isinstance(words, str) else " ".join(words)
    return tuple(parse_word(game, word) for word in WORD.findall(text))


def parse_rows(game: Game, items: Sequence[str]) -> tuple[Row, ...]:
    """The rows in items such as `salet:BBYBG`. An item may hold several rows, or part of one."""
    try:
        rows = split_rows(" ".join(items), game.length)
    except ColoursError as error:
        raise InputError(str(error)) from None
    return tuple((parse_word(game, guess), colours) for guess, colours in rows)
