"""Options that several commands share. Those that belong together are declared as a group."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from solver_runtime import load
from wordle_compiler.game.first_letters import starting_with
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.reading.entries import split_pick
from wordle_compiler.reading.games import check_limit, load_game
from wordle_compiler.reading.past import Sources
from wordle_compiler.reading.text import Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.system.downloads import without_secrets
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

if TYPE_CHECKING:
    from wordle_compiler.building.build import Build

TreeName = Annotated[
    str, Argument(metavar="TREE", help="A tree file, or the name of a bundled tree.")
]
TreeForGame = Annotated[
    str | None, Option("--tree", metavar="TREE", help="Take the words and rules of this tree.")
]
Weights = Annotated[
    str | None,
    Option(metavar="FILE|daily", help="Answers with their weights; 'daily' models today's game."),
]
OnlyAllowed = Annotated[
    bool,
    Option("--only-allowed", help="Keep only those answers that the list of guesses allows."),
]
Past = Annotated[
    list[str] | None,
    Option(
        metavar="FILE|ADDRESS|bundled|none",
        help="Answers of earlier days, which become unlikely. Each --past adds to the bundled "
        "ones, and none leaves those out.",
    ),
]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Use only the --past days before this.")]
Length = Annotated[
    int | None, Option(metavar="N", help="Take only the words of N letters from word files.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Encoding of files that are not Unicode, as cp1252.")
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help="Whose capitals and numbers the files use, as tr or de."),
]
Jobs = Annotated[
    int | None, Option(metavar="N", help="Threads.  [default: the cores this process may use]")
]
TimeLimit = Annotated[
    float | None, Option(metavar="SECONDS", help="Stop then with the best found, not proven.")
]
Memory = Annotated[
    str | None, Option(metavar="SIZE", help="Cap on the search's table, as 64M or 2G.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Csv = Annotated[bool, Option("--csv", help="Print the table as CSV, for a spreadsheet.")]
Checkpoint = Annotated[
    str | None, Option(metavar="FILE", help="Keep the search's progress here, and resume from it.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Search on the Dask cluster at this address.")
]


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InputError("--json and --csv both take the whole output: drop one")


@dataclass(frozen=True)
class _Group:
    def flags(self) -> list[str]:
        """The command-line words that give these options again."""
        flags = []
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                name = "list" if field.name == "word_list" else field.name.replace("_", "-")
                for each in value if isinstance(value, list) else [value]:
                    flags += [f"--{name}", *[without_secrets(str(each))] * (each is not True)]
        return flags


@dataclass(frozen=True)
class GameOptions(_Group):
    word_list: Annotated[
        Literal["nyt", "nyt-2022", "original"] | None,
        Option("--list", help="Bundled word lists.  [default: nyt]"),
    ] = None
    answers: Annotated[
        str | None,
        Option(metavar="FILE|all", help="Replace the answers; 'all' takes every allowed guess."),
    ] = None
    guesses: Annotated[
        str | None, Option(metavar="FILE|answers|common", help="Replace the allowed guesses.")
    ] = None
    weights: Weights = None
    only_allowed: OnlyAllowed = False
    starts_with: Annotated[
        str | None,
        Option(
            metavar="LETTERS", help="For games that give the first letters: use only such words."
        ),
    ] = None
    past: Past = None
    as_of: AsOf = None
    mode: Annotated[Literal["normal", "hard", "ultra"], Option(help="Which guesses are legal.")] = (
        "normal"
    )
    max_guesses: Annotated[
        int | None, Option(metavar="N", help="The most guesses that count as a win.  [default: 6]")
    ] = None
    length: Length = None
    encoding: Encoding = None
    language: Language = None
    same_letters: Annotated[
        str | None,
        Option(
            metavar="GROUPS", help="As one tile: 'aáà cç', accents, accents-except:ñ or finals."
        ),
    ] = None
    tiles: Annotated[
        Literal["letters", "jamo"] | None, Option(help="What a tile is; jamo is for Korean.")
    ] = None

    @property
    def reading(self) -> Reading:
        return Reading(self.length, self.encoding, self.language, self.same_letters, self.tiles)

    @property
    def files(self) -> tuple[str | None, ...]:
        """What may name an input."""
        named = (self.answers, self.guesses, self.weights, *(self.past or ()))
        return tuple(name and split_pick(name)[0] for name in named)

    def arguments(self) -> dict[str, Any]:
        """Those of `load_game`, but for the reading."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        given |= {"past": Sources(self.past)} if self.past else {}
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
        Literal["answers", "all", "likely", "safe"] | None,
        Option(
            help="Reach only the answers, or all words; or also win the likely, or the most."
            "  [default: likely on nyt, else all]"
        ),
    ] = None

    def opener_in(self, game: Game) -> tuple[str, ...]:
        words = parse_words(game, self.opener or "")
        if self.opener is not None and not words:
            raise InputError("--opener names no word")
        return words

    def build(self, game: Game, reading: Reading, effort: Effort) -> "Build":
        from wordle_compiler.building.build import build_tree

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
