"""The `wordle-solve` program. What only some of its forms need is imported late, for speed."""

from __future__ import annotations

import os
import sys

from solver_runtime.arguments import HELP, Arguments, UsageError
from solver_runtime.colours import colours_of
from solver_runtime.errors import (
    ColoursError,
    JournalError,
    NoBranchError,
    TreeFileError,
    WordError,
)
from solver_runtime.loading import daily_tree
from solver_runtime.session import BEYOND_THE_ANSWERS, Session
from solver_runtime.terminal import is_closed_pipe, prepare_streams, say, say_turn, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solver_runtime.recording import Recorder


def main() -> int:
    """Run `wordle-solve`, and return its exit code."""
    prepare_streams()
    try:
        return _run(Arguments(sys.argv[1:]))
    except (
        UsageError,
        TreeFileError,
        JournalError,
        ColoursError,
        WordError,
        NoBranchError,
    ) as error:
        warn(f"error: {error}")
        return 1 if isinstance(error, NoBranchError) else 2
    except KeyboardInterrupt:
        warn("")
        return 130
    except OSError as error:
        # Python flushes standard output on exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if is_closed_pipe(error):
            return 0
        warn(f"error: {error.filename or 'output'}: {error.strerror}")
        return 2


def _run(arguments: Arguments) -> int:
    if arguments.help:
        print(HELP, flush=True)
        return 0
    is_kept = arguments.answer is None and (arguments.journal or arguments.remember)
    recorder = _recorder(arguments) if is_kept else None
    if (boards := int(arguments.boards)) > 1:
        session = Session(arguments.tree or daily_tree("normal"), boards, arguments.opener or "")
    else:
        session = Session(_tree_for(arguments))
    if arguments.answer is not None:
        return _play_out(session, arguments.answer, arguments.json)
    if arguments.rows or arguments.json:
        _next_guess(session, arguments.rows, arguments.json)
        if recorder:
            recorder.record(session)
    else:
        from solver_runtime.interactive import Conversation

        Conversation(session, recorder or _recorder(arguments), arguments.hints).run()
    return 0


def _recorder(arguments: Arguments) -> Recorder:
    from solver_runtime.recording import Recorder

    return Recorder(arguments.journal, arguments.past if arguments.remember else None)


def _tree_for(arguments: Arguments) -> str:
    """The name of a bundled tree where one fits, and else the path of one that is built to fit."""
    mode, journal, past = arguments.mode or "normal", arguments.journal, arguments.past
    if arguments.tree and not arguments.starts_with:
        return arguments.tree
    has_own_past = past and (past != "bundled" or arguments.remember or os.path.isfile(past))
    if not (has_own_past or arguments.opener or arguments.starts_with) and mode != "ultra":
        if not (journal and os.path.lexists(journal)):
            return daily_tree(mode)
        from solver_runtime.live import has_compiler

        if not has_compiler():
            warn("warning: to count the journal's answers as past, install all of wordle-tree")
            return daily_tree(mode)
    from solver_runtime.live import ask_keeper

    names = ("tree", "opener", "starts_with", "past", "journal", "remember")
    return ask_keeper("tree", mode=mode, **{name: getattr(arguments, name) for name in names})


def _next_guess(session: Session, rows: list[str], as_json: bool) -> None:
    for row in rows:
        session.enter(row)
    guess, listed = session.guess(), session.is_among_the_answers()
    if as_json:
        _say_json(
            {"guess": guess, "won": session.won, "listed": listed}
            | ({"proven": False} if session.boards > 1 else {})
        )
        return
    if session.won:
        warn(f"Won in {len(session.turns)}.")
    elif not listed:
        warn(BEYOND_THE_ANSWERS)
    say(guess)


def _play_out(session: Session, typed: str, as_json: bool) -> int:
    answers = [session.word(word) for word in (typed.split(",") if session.boards > 1 else [typed])]
    if len(answers) != session.boards:
        raise UsageError(f"--answer needs {session.boards} words, with commas between")
    while not session.won:
        if session.boards == 1 and not session.planned_guess():
            raise NoBranchError(
                f"this tree does not reach {answers[0]}: build-tree --cover all makes one that does"
            )
        guess = session.guess()
        session.add(guess, tuple(colours_of(guess, answers[at]) for at in session.open_boards()))
    turns, limit = session.turns, session.limit
    solved = len(turns) <= limit
    if as_json:
        guesses, colours = [guess for guess, _ in turns], [",".join(rows) for _, rows in turns]
        _say_json({"guesses": guesses, "colours": colours, "solved": solved})
    else:
        for number, turn in enumerate(turns, 1):
            say_turn(number, *turn)
    if not solved:
        warn(f"{','.join(answers)} takes {len(turns)} guesses, past the limit of {limit}.")
    return 0 if solved else 1


def _say_json(result: dict[str, object]) -> None:
    import json

    say(json.dumps(result))
