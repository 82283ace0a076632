"""The `wordle-solve` program. What only some of its forms need is imported late, for speed."""

import sys

from solver_runtime import Tree
from solver_runtime.colours import colours_of
from solver_runtime.errors import InputError, NoBranchError
from solver_runtime.lookup import look_up, parse_arguments
from solver_runtime.terminal import say
from solver_runtime.treefile import MODES
from wordle_compiler.cli.past import note_missing, past_sources
from wordle_compiler.game.boards import MOST_BOARDS
from wordle_compiler.player.defaults import with_environment
from wordle_compiler.player.session import open_session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OF_THE_GAME = ("tree", "past", "journal", "day", "opener", "mode", "starts-with", "boards")
_HELP = """\
Usage: wordle-solve [OPTIONS]                suggest guesses, ask for colours
       wordle-solve [OPTIONS] --hints        let you play, and give hints
       wordle-solve [OPTIONS] COLOURS ...    print only the next guess
       wordle-solve [OPTIONS] --answer WORD  play that word out

COLOURS is one row: G green, Y yellow, B grey. Either case, 2/1/0, M/O/X, . _ -
for grey and pasted squares work too. Write GUESS:COLOURS if you played another
word.

Options:
  --tree TREE      A tree file, or the name of a bundled tree.  [default: daily]
  --hints          Suggest nothing. Each time you type hint, it tells you more.
  --answer WORD    Show the game that the tree plays against WORD.
  --json           Print one JSON object and ask nothing.

Your daily game:
  --opener WORD    Start with your own word, or words with commas between.
  --mode MODE      normal, hard or ultra.
  --journal FILE   Add each finished game to this file. Its answers count as
                   past answers.
  --past FILE      More past answers, which become unlikely: a file or an
                   address. It may be repeated. --past none leaves out the
                   bundled ones, to September 2025.
  --day DATE       Play that day's puzzle, knowing only the answers before it.

Other games:
  --starts-with X  For games that give the first letter, such as Lingo.
  --boards N       Play 2 to 32 boards at once. Type a row for each, with commas
                   between.

The program:
  -h, --help       Show this message and exit.
  --version        Show the version and exit.

WORDLE_TREE_JOURNAL, WORDLE_TREE_PAST, WORDLE_TREE_OPENER and WORDLE_TREE_MODE
give defaults.

Example:
  $ wordle-solve --tree lyric-upset-nomad YBBBB
  upset"""


def solve_command() -> int:
    if {"-h", "--help"}.intersection(sys.argv):
        for line in _HELP.splitlines():
            say(line)
        return 0
    options, rows = parse_arguments(sys.argv[1:], (*_OF_THE_GAME, "answer"), ("json", "hints"))
    _check(options, rows)
    game: dict[str, Any] = {name.replace("-", "_"): options.get(name) for name in _OF_THE_GAME}
    game["past"] = past_sources(game["past"] and game["past"].split("\0"))
    game = with_environment(game | {"boards": int(game["boards"] or 1)})
    answer, recorder = options.get("answer"), None
    if game.get("journal") and answer is None:
        from wordle_compiler.player.recorder import Recorder

        recorder = Recorder(game["journal"], game.get("day"))
    session, missing = open_session(game)
    if not (rows or answer or "json" in options):
        from wordle_compiler.player.prompt import Conversation

        note_missing(missing)
        conversation = Conversation(session, recorder, "hints" in options)
        conversation.run()
        return conversation.exit_code
    if answer and session.boards == 1 and "tree" in game and "starts_with" not in game:
        _check_reaches(session.tree, session.word(answer))
    code = look_up(session, options, rows)
    if recorder:
        recorder.record(session)
    note_missing(missing)
    return code


def _check(options: dict[str, str], rows: list[str]) -> None:
    given, boards, mode = options.keys(), options.get("boards", "1"), options.get("mode", "normal")
    if "hints" in given and (rows or given & {"answer", "json"}):
        raise InputError(
            "--hints asks for your rows one by one; for a single hint, "
            "run: wordle-tree advise --hint 1 GUESS:COLOURS"
        )
    if boards not in map(str, range(1, MOST_BOARDS + 1)):
        raise InputError(f"--boards takes 1 to {MOST_BOARDS}, not {boards!r:.40}")
    if boards != "1" and mode != "normal":
        raise InputError("several boards are played in normal mode")
    if boards != "1" and (refused := given & {"past", "journal", "day", "hints", "starts-with"}):
        raise InputError(f"several boards take no --{min(refused)}")
    keeps_opener = "opener" in given and "starts-with" not in given
    if boards == "1" and "tree" in given and (keeps_opener or given & {"past", "mode", "day"}):
        raise InputError("--tree has its own opener, mode and answers: drop it, or the others")
    if mode not in MODES:
        raise InputError(f"--mode is one of {', '.join(MODES)}, not {mode!r:.40}")


def _check_reaches(tree: Tree, answer: str) -> None:
    node = tree.root
    try:
        while not node.won:
            node = node.after(colours_of(node.guess, answer))
    except NoBranchError:
        raise NoBranchError(
            f"this tree does not reach {answer}: build-tree --cover all makes one that does"
        ) from None
