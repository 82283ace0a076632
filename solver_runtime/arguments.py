"""The command line of `wordle-solve`.

argparse would take `-gy--` for an option, and takes longer to import than a tree does to load.
"""

import os

from solver_runtime.boards import MOST_BOARDS
from solver_runtime.colours import is_colours
from solver_runtime.treefile import MODES

_TAKING_A_VALUE = ("tree", "answer", "past", "journal", "opener", "mode", "starts-with", "boards")
HELP = """\
Usage: wordle-solve [OPTIONS]                 suggest each guess, and ask for its colours
       wordle-solve [OPTIONS] --hints         let you play, and give a hint when you ask
       wordle-solve [OPTIONS] COLOURS ...     print only the next guess
       wordle-solve [OPTIONS] --answer WORD   play that word out

COLOURS is one row: G green, Y yellow, B grey. Either case, 2/1/0, M/O/X, . _ - for
grey and pasted squares work too. Write GUESS:COLOURS if you played another word.

Options:
  --hints          Suggest nothing. Each time you type hint, it tells you a little more.
  --journal FILE   Add each finished game to this file. Its answers count as past answers.
  --past FILE      Past answers, which become unlikely: a file, an address, or none.
                   [default: bundled, which has the answers to September 2025]
  --remember       Add the answer to the --past file once the game is won.
  --opener WORD    Start with your own word, or words with commas between.
  --mode MODE      normal, hard or ultra.
  --starts-with X  For games that give the first letter, such as Lingo.
  --boards N       Play 2 to 32 boards at once. Type a row for each, with commas between.
  --tree TREE      A tree file, or the name of a bundled tree.  [default: daily]
  --answer WORD    Show the game that the tree plays against WORD.
  --json           Print one JSON object and ask nothing.
  -h, --help       Show this message and exit.

WORDLE_TREE_JOURNAL and WORDLE_TREE_PAST give the defaults for --journal and --past.

Example:
  $ wordle-solve --tree lyric-upset-nomad YBBBB
  upset"""


class UsageError(ValueError):
    """The command line cannot be understood."""


def journal_and_past(
    journal: str | None, past: str | None, is_daily: bool
) -> tuple[str | None, str | None]:
    """The two options. In the daily game, the environment supplies one that was not given."""
    if is_daily:
        journal = journal or _from_environment("WORDLE_TREE_JOURNAL")
        past = past or _from_environment("WORDLE_TREE_PAST")
    return None if journal == "none" and not os.path.isfile(journal) else journal, past


def _from_environment(name: str) -> str | None:
    return os.path.expanduser(os.environ.get(name, "")) or None


class Arguments:
    """The options given, and the rows in their order."""

    def __init__(self, argv: list[str]) -> None:
        self.tree: str | None = None
        self.answer: str | None = None
        self.past: str | None = None
        self.journal: str | None = None
        self.opener: str | None = None
        self.mode: str | None = None
        self.starts_with: str | None = None
        self.boards = "1"
        self.json = self.remember = self.hints = False
        self.help = "-h" in argv or "--help" in argv
        self.rows: list[str] = []
        rest = [] if self.help else argv[::-1]
        while rest:
            self._take(rest)
        is_daily = self.boards == "1" and not (self.tree or self.starts_with)
        self.journal, self.past = journal_and_past(self.journal, self.past, is_daily)
        self._check()

    def _check(self) -> None:
        if self.answer is not None and self.rows:
            raise UsageError("give either --answer or colours, not both")
        if self.hints and (self.answer or self.rows or self.json):
            raise UsageError(
                "--hints asks for your rows one by one; for a single hint, "
                "run: wordle-tree advise --hint 1 GUESS:COLOURS"
            )
        if self.boards not in map(str, range(1, MOST_BOARDS + 1)):
            raise UsageError(f"--boards takes 1 to {MOST_BOARDS}, not {self.boards!r:.40}")
        if self.boards != "1" and self.mode not in (None, "normal"):
            raise UsageError("several boards are played in normal mode")
        for name in ("past", "journal", "hints", "starts_with") if self.boards != "1" else ():
            if getattr(self, name):
                raise UsageError(f"several boards take no --{name.replace('_', '-')}")
        keeps_opener = self.opener and not self.starts_with
        if self.boards == "1" and self.tree and (self.past or keeps_opener or self.mode):
            raise UsageError("--tree has its own opener, mode and answers: drop it, or the others")
        if self.mode not in (None, *MODES):
            raise UsageError(f"--mode is one of {', '.join(MODES)}, not {self.mode!r:.40}")
        if self.remember and (self.answer or not self.past):
            raise UsageError(
                "--remember adds a game that you won to --past FILE, and takes no --answer"
            )

    def _take(self, rest: list[str]) -> None:
        item = rest.pop()
        name, equals, value = item.partition("=")
        if name.startswith("--") and name[2:] in _TAKING_A_VALUE:
            if not equals and rest and not rest[-1].startswith("--"):
                value = rest.pop()
            if not value:
                raise UsageError(f"{name} needs a value")
            setattr(self, name[2:].replace("-", "_"), value)
        elif item in ("--json", "--remember", "--hints"):
            setattr(self, item[2:], True)
        elif item.startswith("-") and ":" not in item and not is_colours(item):
            raise UsageError(f"{item[:40]!r} is neither an option nor colours: see --help")
        elif item != "--":
            self.rows.append(item)
