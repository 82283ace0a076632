"""Options that several commands share."""

from typing import Annotated, Literal

from typer import Argument, Option

from wordle_compiler.errors import InputError

TreeName = Annotated[
    str, Argument(metavar="TREE", help="A tree file, or the name of a bundled tree.")
]
WordList = Annotated[
    Literal["nyt", "nyt-2022", "original"] | None,
    Option("--list", help="Bundled word lists.  [default: nyt]"),
]
Answers = Annotated[
    str | None,
    Option(metavar="FILE|all", help="Replace the answers; 'all' takes every allowed guess."),
]
Guesses = Annotated[
    str | None, Option(metavar="FILE|answers|common", help="Replace the allowed guesses.")
]
Weights = Annotated[
    str | None,
    Option(metavar="FILE|daily", help="Answers with their weights; 'daily' models today's game."),
]
OnlyAllowed = Annotated[
    bool,
    Option("--only-allowed", help="Keep only those words of --weights that the word list allows."),
]
StartsWith = Annotated[
    str | None,
    Option(metavar="LETTERS", help="For games that give the first letters: use only such words."),
]
Past = Annotated[
    str | None,
    Option(
        metavar="FILE|ADDRESS|bundled|none",
        help="The answers of earlier days, which become unlikely. A journal works as a file.",
    ),
]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Use only the --past days before this.")]
Mode = Annotated[Literal["normal", "hard", "ultra"], Option(help="Which guesses are legal.")]
MaxGuesses = Annotated[
    int | None, Option(metavar="N", help="The most guesses that count as a win.  [default: 6]")
]
TreeForGame = Annotated[
    str | None, Option("--tree", metavar="TREE", help="Take the words and rules of this tree.")
]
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
SameLetters = Annotated[
    str | None,
    Option(metavar="GROUPS", help="As one tile: 'aáà cç', accents, accents-except:ñ or finals."),
]
Tiles = Annotated[
    Literal["letters", "jamo"] | None, Option(help="What a tile is; jamo is for Korean.")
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
