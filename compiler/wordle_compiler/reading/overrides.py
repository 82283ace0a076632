"""Overrides files: rules that force a guess at a position."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from solver_runtime import ColoursError
from solver_runtime.colours import Row, format_position, split_rows
from solver_runtime.terminal import warn
from wordle_compiler.game.conflicts import conflict_message
from wordle_compiler.game.problem import Override
from wordle_compiler.game.rules import Game, is_legal, split_by_colours
from wordle_compiler.reading.text import DEFAULT_READING, Reading, normalise, read_text
from wordle_compiler.reading.typed import parse_word
from wordle_compiler.system.errors import InputError

_ARROW = re.compile("[-=–—−] ?>|[→⇒⟶⟹➡➔➜↦]\ufe0f?")
_Splits = dict[tuple[tuple[Row, ...], str], dict[str, list[str]]]
"""The groups that a guess makes at a position, which are kept since rules share their rows."""


Overrides = str | Path | Iterable[Override | str]
"""A file, or its lines, or the rules themselves."""


def read_overrides(
    given: Overrides, game: Game, reading: Reading = DEFAULT_READING
) -> list[Override]:
    """The rules, in their order. The first bad one is refused with its line number."""
    rules: dict[tuple[Row, ...], Override] = {}
    splits: _Splits = {}
    if isinstance(given, str | PathLike):
        name, contents = str(given), read_text(given, reading)
        if not contents.strip():
            warn(f"{name}: the file is empty, so no guess is forced")
    else:
        listed = given if isinstance(given, Iterable) else [given]
        name, contents = "the overrides", "\n".join(str(rule).strip() for rule in listed)
    for line, text in enumerate(contents.split("\n"), 1):
        written, _, comment = text.partition("#")
        if not written.strip():
            continue
        try:
            position, guess = _parse_rule(game, written, reading)
            if position in rules:
                raise InputError(
                    f"line {rules[position].line} already has a rule for this position: "
                    "delete one of the two"
                )
            check_guess(game, position, guess, _words_left(game, position, splits))
        except InputError as error:
            raise InputError(f"{name}, line {line}: {error}") from None
        rules[position] = Override(position, guess, comment.strip(), line)
    return list(rules.values())


def _parse_rule(game: Game, text: str, reading: Reading) -> tuple[tuple[Row, ...], str]:
    sides = _ARROW.split(text)
    if len(sides) != 2 or not sides[1].strip():
        raise InputError(
            f"{text.strip()[:60]!r} is not a rule: write GUESS:COLOURS ... -> GUESS, "
            "or start the line with #"
        )
    try:
        rows = split_rows(sides[0], game.length)
    except ColoursError:
        # A dash before the arrow is a grey tile if the row needs one, and else part of `-->`.
        if not sides[0].endswith(("-", "=")):
            raise
        rows = split_rows(sides[0][:-1], game.length)

    def word(typed: str) -> str:
        return parse_word(game, normalise(typed, reading) if reading.is_in("tr", "az") else typed)

    return tuple((word(guess), colours) for guess, colours in rows), word(sides[1].strip(" \t,;"))


def _words_left(game: Game, position: tuple[Row, ...], splits: _Splits) -> Sequence[str]:
    """The allowed words that fit."""
    words: Sequence[str] = game.guesses
    for at, (guess, colours) in enumerate(position):
        if set(colours) == {"G"}:
            raise InputError(f"{guess}:{colours} wins the game: check its colours")
        if not is_legal(game.mode, guess, position[:at]):
            raise InputError(
                f"no game gets here: {guess} is illegal in {game.mode} mode "
                f"after {format_position(position[:at])}"
            )
        if (key := (position[:at], guess)) not in splits:
            splits[key] = split_by_colours(guess, words)
        if not (words := splits[key].get(colours, [])):
            raise InputError(conflict_message(position[: at + 1], game.guesses))
    return words


def check_guess(game: Game, position: tuple[Row, ...], guess: str, left: Sequence[str]) -> None:
    if not is_legal(game.mode, guess, position):
        fault = f"is illegal here in {game.mode} mode"
    elif guess not in left and len(split_by_colours(guess, left)) == 1:
        fault = "makes no progress here, as it cannot win and rules no word out"
    else:
        return
    sample = ([word for word in left if word in game.weight_of] or left)[:50]
    better = max(sample, key=lambda word: len(split_by_colours(word, sample)))
    raise InputError(f"{guess} {fault}; try {better}")
