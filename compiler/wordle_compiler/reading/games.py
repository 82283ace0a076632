"""The choice of a game's words from the options."""

from pathlib import Path

from solver_runtime.treefile import MAX_DEPTH, MODES
from wordle_compiler.errors import InputError
from wordle_compiler.game.lists import BUNDLED_LISTS, DEFAULT_LIST, bundled_words
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.wordfile import MAX_WORDS, read_words

MAX_LETTERS = 8192

_Words = tuple[str, ...]


def load_game(
    word_list: str | None = None,
    *,
    answers: str | Path | None = None,
    guesses: str | Path | None = None,
    mode: str = "normal",
    max_guesses: int = 6,
    reading: Reading = DEFAULT_READING,
) -> Game:
    """The game that the options `--list`, `--answers` and `--guesses` describe."""
    _check_options(word_list, mode, max_guesses)
    if answers == "all" and guesses == "answers":
        raise InputError("--answers all and --guesses answers define each other: drop one")
    name = word_list or DEFAULT_LIST
    sources: dict[str, _Words] = {}  # Every list in use, the answers first, by its name in errors.

    if answers is not None and answers != "all":
        sources[f"--answers {answers}"] = read_words(answers, reading)
    elif answers is None or guesses is None or word_list:
        sources[f"the {name} answers"] = bundled_words(BUNDLED_LISTS[name][0])
    if guesses is not None and guesses != "answers":
        sources[f"--guesses {guesses}"] = read_words(guesses, reading)
    elif guesses is None and (answers in (None, "all") or word_list):
        sources[f"the {name} guesses"] = bundled_words(BUNDLED_LISTS[name][1])

    _check_lengths(sources, reading.length)
    allowed = tuple(sorted({word for words in sources.values() for word in words}))
    _check_size(allowed)
    listed = allowed if answers == "all" else next(iter(sources.values()))
    return Game(listed, allowed, mode, max_guesses)


def _check_options(word_list: str | None, mode: str, max_guesses: int) -> None:
    if word_list is not None and word_list not in BUNDLED_LISTS:
        raise InputError(f"unknown --list {word_list!r}: choose from {', '.join(BUNDLED_LISTS)}")
    if mode not in MODES:
        raise InputError(f"unknown --mode {mode!r}: choose from {', '.join(MODES)}")
    if not 1 <= max_guesses <= MAX_DEPTH:
        raise InputError(f"--max-guesses must be 1 to {MAX_DEPTH}, not {max_guesses}")


def _check_lengths(sources: dict[str, _Words], wanted: int | None) -> None:
    lengths = {source: len(words[0]) for source, words in sources.items()}
    if len(set(lengths.values())) > 1:
        found = " but ".join(f"{length} letters in {source}" for source, length in lengths.items())
        raise InputError(f"words have {found}; give --answers and --guesses of one length")
    source, length = next(iter(lengths.items()))
    if wanted not in (None, length):
        raise InputError(f"--length {wanted} needs --answers FILE: {source} have {length} letters")


def _check_size(words: _Words) -> None:
    if len(words) > MAX_WORDS:
        raise InputError(f"the lists hold {len(words):,} words, and the limit is {MAX_WORDS:,}")
    letters = len(set("".join(words)))
    if letters > MAX_LETTERS:
        raise InputError(
            f"the lists use {letters:,} different letters, and the limit is {MAX_LETTERS:,}"
        )
