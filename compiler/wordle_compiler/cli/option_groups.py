"""Options that belong together, declared once for every command that takes them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from solver_runtime import load
from wordle_compiler.cli import options
from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.game.first_letters import starting_with
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.reading.entries import split_pick
from wordle_compiler.reading.games import check_limit, load_game
from wordle_compiler.reading.text import Reading
from wordle_compiler.reading.typed import parse_words

if TYPE_CHECKING:
    from wordle_compiler.planning.building import Build


@dataclass(frozen=True)
class _Group:
    def flags(self) -> list[str]:
        """The command-line words that give these options again."""
        flags = []
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                name = "list" if field.name == "word_list" else field.name.replace("_", "-")
                flags += [f"--{name}"] if value is True else [f"--{name}", str(value)]
        return flags


@dataclass(frozen=True)
class GameOptions(_Group):
    word_list: options.WordList = None
    answers: options.Answers = None
    guesses: options.Guesses = None
    weights: options.Weights = None
    only_allowed: options.OnlyAllowed = False
    starts_with: options.StartsWith = None
    past: options.Past = None
    as_of: options.AsOf = None
    mode: options.Mode = "normal"
    max_guesses: options.MaxGuesses = None
    length: options.Length = None
    encoding: options.Encoding = None
    language: options.Language = None
    same_letters: options.SameLetters = None
    tiles: options.Tiles = None

    @property
    def reading(self) -> Reading:
        return Reading(self.length, self.encoding, self.language, self.same_letters, self.tiles)

    @property
    def files(self) -> tuple[str | None, ...]:
        """What may name an input."""
        named = (self.answers, self.guesses, self.weights, self.past)
        return tuple(name and split_pick(name)[0] for name in named)

    def arguments(self) -> dict[str, Any]:
        """Those of `load_game`, but for the reading."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return {name: given[name] for name in given.keys() - vars(self.reading).keys()}

    def load(self, **changes: Any) -> Game:
        return load_game(reading=self.reading, **self.arguments() | changes)

    def load_or_take(self, tree: str | None) -> Game:
        """The game of these options, or of that tree. A tree's can only be narrowed or limited."""
        if tree is None:
            return self.load()
        if flags := replace(self, max_guesses=None, starts_with=None).flags():
            raise InputError(f"--tree brings its own words and rules: drop {flags[0]}")
        game = game_of(load(tree))
        if self.starts_with is not None:
            game = starting_with(game, self.starts_with)
        if self.max_guesses is None:
            return game
        check_limit(self.max_guesses)
        return replace(game, max_guesses=self.max_guesses)


@dataclass(frozen=True)
class BuildOptions(_Group):
    opener: Annotated[
        str | None, Option(metavar="W1,W2,...", help="Words played first, whatever the colours.")
    ] = None
    leave_at: Annotated[
        int, Option(metavar="N", help="Leave the opener once N or fewer answers remain.")
    ] = 0
    strategy: Annotated[
        Literal["optimal", "entropy", "frequency"], Option(help="How to choose the other guesses.")
    ] = "optimal"
    probe_below: Annotated[
        int | None,
        Option(metavar="N", help="With entropy: try words that cannot win only below N answers."),
    ] = None
    overrides: Annotated[Path | None, Option(metavar="FILE", help="Forced guesses.")] = None
    repair: Annotated[bool, Option("--repair", help="Mend failing endgames.")] = False
    cover: Annotated[
        Literal["answers", "all", "safe"],
        Option(help="Reach only answers, all allowed words, or all and lose fewest."),
    ] = "all"

    def opener_in(self, game: Game) -> tuple[str, ...]:
        words = parse_words(game, self.opener or "")
        if self.opener is not None and not words:
            raise InputError("--opener names no word")
        return words

    def build(self, game: Game, reading: Reading, effort: Effort) -> "Build":
        from wordle_compiler.planning.building import build_tree

        given: dict[str, Any] = vars(self) | {"opener": self.opener_in(game)}
        return build_tree(game, reading=reading, effort=effort, **given)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each group that the command takes, in place of that parameter."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def run(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(**{field: arguments.pop(field) for field in members[name]})
        command(**arguments)

    shown = [each for p in own for each in members.get(p.name, {"": p}).values()]
    shown.sort(key=lambda p: p.name in GameOptions.__annotations__)  # These go last in the help.
    vars(run)["__signature__"] = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in shown])
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return run
