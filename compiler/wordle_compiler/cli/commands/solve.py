"""The `wordle-solve` program. What only some of its forms need is imported late, for speed."""

import os
import sys

from solver_runtime import Tree, load
from solver_runtime.colours import colours_of
from solver_runtime.errors import InputError, NoBranchError
from solver_runtime.lookup import look_up, parse_arguments
from solver_runtime.terminal import say, warn
from solver_runtime.treefile import MODES
from wordle_compiler.game.boards import MOST_BOARDS
from wordle_compiler.player.defaults import (
    daily_tree,
    days_after,
    journal_and_past,
    note_missing,
)
from wordle_compiler.player.session import Session
from wordle_compiler.system.libraries import missing_libraries, require_libraries

TYPE_CHECKING = False  # Importing `typing` would take longer than loading a tree.
if TYPE_CHECKING:
    from datetime import date

_VALUED = ("tree", "answer", "past", "journal", "day", "opener", "mode", "starts-with", "boards")
_HELP = """\
Usage: wordle-solve [OPTIONS]                 suggest each guess, and ask for its colours
       wordle-solve [OPTIONS] --hints         let you play, and give a hint when you ask
       wordle-solve [OPTIONS] COLOURS ...     print only the next guess
       wordle-solve [OPTIONS] --answer WORD   play that word out

COLOURS is one row: G green, Y yellow, B grey. Either case, 2/1/0, M/O/X, . _ - for
grey and pasted squares work too. Write GUESS:COLOURS if you played another word.

Options:
  --hints          Suggest nothing. Each time you type hint, it tells you a little more.
  --journal FILE   Add each finished game to this file. Its answers count as past answers.
  --past FILE      More past answers, which become unlikely: a file or an address. It may be
                   repeated. --past none leaves out the bundled ones, to September 2025.
  --day DATE       Play that day's puzzle, knowing only the answers before it.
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


def solve_command() -> int:
    if {"-h", "--help"}.intersection(sys.argv):
        for line in _HELP.splitlines():
            say(line)
        return 0
    options, rows = parse_arguments(sys.argv[1:], _VALUED, ("json", "hints"))
    _check(options, rows)
    boards, answer = int(options.get("boards", 1)), options.get("answer")
    is_daily = boards == 1 and not options.keys() & {"tree", "starts-with"}
    journal, past = journal_and_past(options.get("journal"), _every_past(), is_daily)
    recorder, day, missing = None, None, 0
    if "day" in options:
        require_libraries("--day")
        from wordle_compiler.player.diary import day_of_puzzle

        day = day_of_puzzle(options["day"])
    if journal is not None and answer is None:
        from wordle_compiler.player.recorder import Recorder

        recorder = Recorder(journal, day)
    is_asked = not (rows or answer or "json" in options)
    if boards > 1:
        tree = load(options.get("tree") or daily_tree("normal"))
        session = Session(tree, boards, options.get("opener", ""))
    else:
        session, missing = _session_for(options, journal, past, day, is_asked)
    if is_asked:
        from wordle_compiler.player.prompt import Conversation

        note_missing(missing)
        conversation = Conversation(session, recorder, "hints" in options)
        conversation.run()
        return conversation.exit_code
    if answer and boards == 1 and "tree" in options and "starts-with" not in options:
        _check_reaches(session.tree, session.word(answer))
    code = look_up(session, options, rows)
    if recorder:
        recorder.record(session)
    note_missing(missing)
    return code


def _every_past() -> list[str]:
    """The value of each `--past`, once the arguments are known to be well formed."""
    pairs = zip(sys.argv[1:], [*sys.argv[2:], ""], strict=False)
    named = [(item.partition("="), after) for item, after in pairs]
    return [value or after for (name, _, value), after in named if name == "--past"]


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


def _session_for(
    options: dict[str, str],
    journal: str | None,
    past: list[str] | None,
    day: "date | None",
    is_asked: bool,
) -> tuple[Session, int]:
    """On a bundled tree where one fits, or else one built to fit; and the days that it lacks."""
    name, opener, start = map(options.get, ("tree", "opener", "starts-with"))
    mode = options.get("mode", "normal")
    if name and not start:
        return Session(load(name)), 0
    has_own_past = past and (past != ["bundled"] or os.path.isfile("bundled"))
    if not (has_own_past or opener or start or day) and mode != "ultra":
        has_journal = journal and os.path.lexists(journal)
        if not has_journal or missing_libraries():
            if has_journal:
                warn("to count the journal's answers as past, install all of wordle-tree")
            tree = load(daily_tree(mode))
            return Session(tree), days_after(daily["until"]) if (daily := tree.daily) else 0
    require_libraries("building a tree for --past, --opener, --starts-with or --mode ultra")
    from wordle_compiler.game.first_letters import starting_with
    from wordle_compiler.game.rules import game_of
    from wordle_compiler.player.day_tree import DayBranches, usual_opener
    from wordle_compiler.player.diary import Diary
    from wordle_compiler.reading.past import Sources
    from wordle_compiler.reading.text import UNICODE_ONLY
    from wordle_compiler.reading.typed import parse_words

    if name and start:
        game, missing = starting_with(game_of(load(name)), start), 0
    else:
        sources = Sources(past) if past else None
        diary = Diary(journal, sources, mode=mode, starts_with=start, reading=UNICODE_ONLY)
        game, missing = diary.game(day), diary.missing(day)
    words = parse_words(game, opener or "") or (() if start else usual_opener(game))
    branches = DayBranches(game, words)
    session = Session(branches.after(""), branch=branches.after if words else None)
    if is_asked and words:
        branches.work_ahead()
    return session, missing
