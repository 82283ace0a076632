"""The `wordle-solve` program. What only some of its forms need is imported late, for speed."""

import os
import sys

from solver_runtime.arguments import HELP, Arguments, UsageError
from solver_runtime.colours import colours_of
from solver_runtime.errors import ColoursError, NoBranchError, TreeFileError, WordError
from solver_runtime.session import BEYOND_THE_ANSWERS, Session
from solver_runtime.terminal import prepare_streams, say, say_turn, warn

_DAILY_TREES = {"normal": "daily", "hard": "daily-hard"}


def main() -> int:
    """Run `wordle-solve`, and return its exit code."""
    prepare_streams()
    try:
        return _run(Arguments(sys.argv[1:]))
    except (UsageError, TreeFileError, ColoursError, WordError, NoBranchError) as error:
        warn(f"error: {error}")
        return 1 if isinstance(error, NoBranchError) else 2
    except KeyboardInterrupt:
        warn("")
        return 130
    except OSError as error:
        # Python flushes standard output on exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 0
        warn(f"error: {error.filename or 'output'}: {error.strerror}")
        return 2


def _run(arguments: Arguments) -> int:
    if arguments.help:
        print(HELP, flush=True)
        return 0
    if (boards := int(arguments.boards)) > 1:
        session = Session(arguments.tree or _DAILY_TREES["normal"], boards, arguments.opener or "")
    else:
        session = Session(_tree_for(arguments))
    if arguments.answer is not None:
        return _play_out(session, arguments.answer, arguments.json)
    if arguments.rows or arguments.json:
        _next_guess(session, arguments.rows, arguments.json)
    else:
        from solver_runtime.interactive import converse

        converse(session)
    if arguments.remember and session.won:
        from solver_runtime.live import ask_keeper

        warn(ask_keeper(past=arguments.past, word=session.guess()))
    return 0


def _tree_for(arguments: Arguments) -> str:
    """The name of a bundled tree where one fits, and else the path of one that is built to fit."""
    mode = arguments.mode or "normal"
    if not (arguments.past or arguments.opener) and mode in _DAILY_TREES:
        return arguments.tree or _DAILY_TREES[mode]
    from solver_runtime.live import ask_keeper

    return ask_keeper(
        opener=arguments.opener, mode=mode, past=arguments.past, remember=arguments.remember
    )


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
