"""The options that describe a game, declared once for every command that takes them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

from wordle_compiler.cli import options
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.text import Reading


@dataclass(frozen=True)
class GameOptions:
    word_list: options.WordList = None
    answers: options.Answers = None
    guesses: options.Guesses = None
    mode: options.Mode = "normal"
    max_guesses: options.MaxGuesses = 6
    length: options.Length = None
    encoding: options.Encoding = None
    language: options.Language = None

    @property
    def reading(self) -> Reading:
        return Reading(self.length, self.encoding, self.language)

    def load(self) -> Game:
        return load_game(
            self.word_list,
            answers=self.answers,
            guesses=self.guesses,
            mode=self.mode,
            max_guesses=self.max_guesses,
            reading=self.reading,
        )

    def flags(self) -> list[str]:
        """The command-line words that ask for this game again."""
        flags = []
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                name = "list" if field.name == "word_list" else field.name.replace("_", "-")
                flags += [f"--{name}", str(value)]
        return flags


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `GameOptions` in place of the command's first parameter."""
    shared = inspect.signature(GameOptions).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def run(**arguments: Any) -> None:
        command(GameOptions(**{name: arguments.pop(name) for name in shared}), **arguments)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
