"""The command line of `wordle-solve`.

argparse would take `-gy--` for an option, and takes longer to import than a tree does to load.
"""

from solver_runtime.boards import MOST_BOARDS
from solver_runtime.colours import is_colours
from solver_runtime.treefile import MODES

HELP = """\
Usage: wordle-solve [OPTIONS]                 ask for the colours turn by turn
       wordle-solve [OPTIONS] COLOURS ...     print only the next guess
       wordle-solve [OPTIONS] --answer WORD   play that word out

COLOURS is one row: G green, Y yellow, B grey. Either case, 2/1/0, M/O/X, . _ - for
grey and pasted squares work too. Write GUESS:COLOURS if you played another word.

Options:
  --past FILE    Earlier answers, which become unlikely. Saves a third of a guess a day.
  --remember     Add the answer to that file once the game is won.
  --opener WORD  Start with your own word, or words with commas between.
  --mode MODE    normal, hard or ultra.
  --boards N     Play 2 to 32 boards at once. Type a row for each, with commas between.
  --tree TREE    A tree file, or the name of a bundled tree.  [default: daily]
  --answer WORD  Show the game that the tree plays against WORD.
  --json         Print one JSON object and ask nothing.
  -h, --help     Show this message and exit.

Example:
  $ wordle-solve --tree lyric-upset-nomad YBBBB
  upset"""


class UsageError(ValueError):
    """The command line cannot be understood."""


class Arguments:
    """The options given, and the rows in their order."""

    def __init__(self, argv: list[str]) -> None:
        self.tree: str | None = None
        self.answer: str | None = None
        self.past: str | None = None
        self.opener: str | None = None
        self.mode: str | None = None
        self.boards = "1"
        self.json = self.remember = False
        self.help = "-h" in argv or "--help" in argv
        self.rows: list[str] = []
        rest = [] if self.help else argv[::-1]
        while rest:
            self._take(rest)
        if self.answer is not None and self.rows:
            raise UsageError("give either --answer or colours, not both")
        if self.boards not in map(str, range(1, MOST_BOARDS + 1)):
            raise UsageError(f"--boards takes 1 to {MOST_BOARDS}, not {self.boards!r:.40}")
        if self.boards != "1" and (self.past or self.mode not in (None, "normal")):
            raise UsageError("several boards are played in normal mode, and take no --past")
        if self.boards == "1" and self.tree and (self.past or self.opener or self.mode):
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
        if name in ("--tree", "--answer", "--past", "--opener", "--mode", "--boards"):
            if not equals and rest and not rest[-1].startswith("--"):
                value = rest.pop()
            if not value:
                raise UsageError(f"{name} needs a value")
            setattr(self, name[2:], value)
        elif item in ("--json", "--remember"):
            setattr(self, item[2:], True)
        elif item.startswith("-") and ":" not in item and not is_colours(item):
            raise UsageError(f"{item[:40]!r} is neither an option nor colours: see --help")
        elif item != "--":
            self.rows.append(item)
