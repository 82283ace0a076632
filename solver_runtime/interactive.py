"""The conversation of `wordle-solve`: suggest a guess, ask for its colours, repeat."""

import sys
from contextlib import suppress

from solver_runtime.errors import ColoursError, NoBranchError, WordError
from solver_runtime.session import BEYOND_THE_ANSWERS, Session
from solver_runtime.terminal import say, say_row, warn, with_chances

_MOST_WORDS_SHOWN = 12
_LIKELIEST_SHOWN = 5
_HELP = (
    "Type the colours of each guess: G green, Y yellow, B grey. Pasted squares work too.",
    "If you played another word, type WORD:COLOURS. Other commands: undo, help, quit.",
)


def converse(session: Session) -> None:
    """Play until the game is won or the player leaves."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing)
    _say_help()
    _suggest(session)
    while not session.won:
        line = _ask()
        command = line.lower()
        if command in ("quit", "q", "exit"):
            return
        if command in ("help", "h", "?"):
            _say_help()
        elif command in ("undo", "u"):
            _undo(session)
        elif line:
            _take(session, line)
    say(f"Won in {len(session.rows)}: {session.guess()}")


def _ask() -> str:
    try:
        line = input("> ")
    except EOFError:
        say("")
        return "quit"
    if not sys.stdin.isatty():
        say(line)  # Nothing echoes piped input, so the prompt's line is still open.
    return line.strip(" \t\r\ufeff")


def _say_help() -> None:
    for line in _HELP:
        say(line)


def _undo(session: Session) -> None:
    if not session.rows:
        warn("There is nothing to undo.")
        return
    say(f"Took back row {len(session.rows)} ({':'.join(session.rows[-1])}).")
    session.undo()
    _suggest(session)


def _take(session: Session, line: str) -> None:
    known = len(session.rows)
    try:
        session.enter(line)
    except (ColoursError, WordError, NoBranchError) as error:
        warn(str(error))
        if isinstance(error, NoBranchError) and known:
            warn(f"Type row {known + 1} again, or undo to take back row {known}.")
        return
    for turn, row in enumerate(session.rows[known:], known + 1):
        say_row(turn, *row)
    if not session.won:
        _suggest(session)


def _suggest(session: Session) -> None:
    answers, others = session.words_left(session.answers), session.words_left(session.tree.others)
    if not answers:
        say(BEYOND_THE_ANSWERS)
        _say_left(others, "word")
    else:
        if others and len(answers) <= _MOST_WORDS_SHOWN:
            more = len(others) - _MOST_WORDS_SHOWN
            rest = f" and {more:,} more" if more > 0 else ""
            say(f"Unlikely, but these fit: {' '.join(others[:_MOST_WORDS_SHOWN])}{rest}")
        _say_left(answers, "answer", session.tree.weights if session.rows else None)
    turn, limit = len(session.rows) + 1, session.tree.max_guesses
    late = f" (past the limit of {limit})" if turn > limit else ""
    try:
        say(f"Guess {turn}{late}: {session.guess()}")
    except NoBranchError as error:
        warn(str(error))
        say("Type the next row as WORD:COLOURS, or undo.")


def _say_left(words: list[str], noun: str, weights: dict[str, int] | None = None) -> None:
    count = f"{len(words):,} {noun}{'s' if len(words) > 1 else ''} left"
    shown = with_chances({word: weights[word] for word in words}) if weights else words
    if len(words) <= _MOST_WORDS_SHOWN:
        say(f"{count}: {' '.join(shown)}")
    else:
        say(
            f"{count}; the likeliest: {' '.join(shown[:_LIKELIEST_SHOWN])}"
            if weights
            else f"{count}."
        )
