"""Options that several commands share. Those that belong together are declared as a group."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import wordle_compiler as wt
from wordle_compiler.cli.past import past_sources
from wordle_compiler.system.downloads import without_secrets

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
    bool, Option("--only-allowed", help="Keep only those answers that the list of guesses allows.")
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
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Csv = Annotated[bool, Option("--csv", help="Print the table as CSV, for a spreadsheet.")]
Force = Annotated[
    bool, Option("--force", help="Replace an output file even if what it holds is then lost.")
]
ListName = Literal["nyt", "nyt-2022", "original"]
_UNITS = {"K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40, "": 1 << 20}


def refuse_together(given: Mapping[str, object]) -> None:
    """Refuse it if more than one of these options has a value."""
    if len(names := [name for name in given if given[name]]) > 1:
        raise wt.InputError(f"{names[0]} does not go with {names[1]}: drop one")


def parse_size(text: str) -> int:
    """Bytes for a size such as 64M or 1.5GB. A bare number is megabytes."""
    match = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) *(?:([KMGT])(?:I?B)?)?", text.strip().upper())
    if not match:
        raise wt.InputError(f"--memory takes a size such as 64M or 2G, not {text!r}")
    return int(float(match[1]) * _UNITS[match[2] or ""])


@dataclass(frozen=True)
class EffortOptions:
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="Stop searching then, without a proof.")
    ] = None
    jobs: Jobs = None
    memory: Annotated[
        str | None, Option(metavar="SIZE", help="Cap on the search's tables, as 64M or 2G.")
    ] = None

    def effort(self) -> wt.Effort:
        memory = None if self.memory is None else parse_size(self.memory)
        return wt.Effort(**{**vars(self), "memory": memory})


@dataclass(frozen=True)
class LongEffortOptions(EffortOptions):
    checkpoint: Annotated[
        str | None,
        Option(metavar="FILE", help="Keep the search's progress here, and resume from it."),
    ] = None
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Search on the Dask cluster at this address.")
    ] = None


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
        ListName | None, Option("--list", help="Bundled word lists.  [default: nyt]")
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
    past: Past = None
    as_of: AsOf = None
    mode: Annotated[
        Literal["normal", "hard", "ultra"] | None,
        Option(help="Which guesses are legal.  [default: normal]"),
    ] = None
    max_guesses: Annotated[
        int | None, Option(metavar="N", help="The most guesses that count as a win.  [default: 6]")
    ] = None
    starts_with: Annotated[
        str | None,
        Option(
            metavar="LETTERS", help="For games that give the first letters: use only such words."
        ),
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
    def reading(self) -> wt.Reading:
        return wt.Reading(self.length, self.encoding, self.language, self.same_letters, self.tiles)

    @property
    def files(self) -> tuple[str | None, ...]:
        """What may name an input."""
        named = (self.answers, self.guesses, self.weights, *(self.past or ()))
        return (*named, *(name.rpartition("#")[0] for name in named if name))  # As in FILE#COLUMN.

    def arguments(self) -> dict[str, Any]:
        """Those of `load_game`."""
        given = vars(self) | {"past": past_sources(self.past), "reading": self.reading}
        names = given.keys() - vars(self.reading).keys()
        return {name: given[name] for name in names if given[name] is not None}

    def load(self, tree: str | None = None) -> wt.Game:
        return wt.load_game(tree=tree, **self.arguments())


Points = Annotated[
    str | None, Option(metavar="N1,N2,...", help="Score the most of these points, by turn won.")
]


@dataclass(frozen=True)
class BuildOptions(_Group):
    opener: Annotated[
        str, Option(metavar="W1,W2,...", help="Words played first, whatever the colours.")
    ] = ""
    strategy: Annotated[
        Literal["optimal", "entropy", "largest", "expected", "frequency"],
        Option(help="How to choose the other guesses."),
    ] = "optimal"
    cover: Annotated[
        Literal["answers", "all", "likely", "safe"] | None,
        Option(
            help="Reach only the answers, or all words; or also win the likely, or the most."
            "  [default: likely on nyt, else all]"
        ),
    ] = None
    points: Points = None
    overrides: Annotated[Path | None, Option(metavar="FILE", help="Forced guesses.")] = None
    repair: Annotated[bool, Option("--repair", help="Mend failing endgames.")] = False
    leave_at: Annotated[
        int, Option(metavar="N", help="Leave the opener once N or fewer answers remain.")
    ] = 0
    probe_below: Annotated[
        int | None,
        Option(metavar="N", help="If greedy: try words that cannot win only below N answers."),
    ] = None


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
    vars(run)["__signature__"] = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in shown])
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return run
