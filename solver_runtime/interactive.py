"""The conversation of `wordle-solve`: suggest a guess, ask for its colours, repeat."""

import sys
from contextlib import suppress

from solver_runtime.boards import format_turn
from solver_runtime.colours import words_that_fit
from solver_runtime.errors import ColoursError, NoBranchError, WordError
from solver_runtime.session import BEYOND_THE_ANSWERS, Session
from solver_runtime.terminal import say, say_turn, some_words, warn, with_chances

_MOST_WORDS_SHOWN = 12
_LIKELIEST_SHOWN = 5
_GUESSES_COMPARED = 5
_HELP = (
    "Type the colours of each guess: G green, Y yellow, B grey. Pasted squares work too.",
    "If you played another word, type WORD:COLOURS. Other commands: skip (this word),",
    "words (that fit), why (this guess), undo, help, quit.",
)
_HELP_FOR_BOARDS = "Give a row for each board that is not won, with commas between."


def converse(session: Session) -> None:
    """Play until the game is won or the player leaves."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing)
    commands = {"skip": _skip, "words": _list_words, "why": _explain, "undo": _undo, "u": _undo}
    commands |= dict.fromkeys(("help", "h", "?"), _say_help)
    _say_help(session)
    _suggest(session)
    while not session.won:
        line = _ask()
        if line.lower() in ("quit", "q", "exit"):
            return
        if command := commands.get(line.lower()):
            try:
                command(session)
            except NoBranchError as error:
                warn(str(error))
        elif line:
            _take(session, line)
    late = f", past the limit of {session.limit}" if len(session.turns) > session.limit else ""
    say(f"Won in {len(session.turns)}{late}: {session.guess()}")


def _ask() -> str:
    try:
        line = input("> ")
    except EOFError:
        say("")
        return "quit"
    if not sys.stdin.isatty():
        say(line)  # Nothing echoes piped input, so the prompt's line is still open.
    return line.strip(" \t\r\ufeff")


def _say_help(session: Session) -> None:
    for line in (*_HELP, *[_HELP_FOR_BOARDS] * (session.boards > 1)):
        say(line)


def _undo(session: Session) -> None:
    turns, skipped = session.turns, session.skipped
    if not (turns or skipped):
        warn("There is nothing to undo.")
        return
    session.undo()
    if session.turns == turns:
        say(f"Took back skipping {skipped[-1]}.")
    else:
        say(f"Took back row {len(turns)} ({format_turn(turns[-1])}).")
    _suggest(session)


def _skip(session: Session) -> None:
    session.skip()
    _say_guess(session)


def _take(session: Session, line: str) -> None:
    known = len(session.turns)
    try:
        session.enter(line)
    except (ColoursError, WordError, NoBranchError) as error:
        warn(str(error))
        if isinstance(error, NoBranchError) and known:
            warn(f"Type row {known + 1} again, or undo to take back row {known}.")
        return
    for number, turn in enumerate(session.turns[known:], known + 1):
        say_turn(number, *turn)
    if len(session.turns) > known and not session.won:
        _suggest(session)


def _list_words(session: Session) -> None:
    _say_words_left(session, most=len(session.answers) + len(session.tree.others))


def _explain(session: Session) -> None:
    guess, advice = session.guess(), session.advice(_GUESSES_COMPARED)
    if session.boards > 1:
        say("The chance to win a board now, and the words to expect on all boards after it:")
    else:
        status = "proven" if advice["proven"] else "not proven"
        say(f"The best guesses, with the best play after each ({status}):")
    for rating in advice["results"]:
        if session.boards > 1:
            figures = f"wins {rating['chance']:.0%}, leaves {rating['words_left']:.1f}"
        else:
            figures = f"{rating['expected']:.3f} more guesses, at worst {rating['worst']}"
            figures += f", loses {rating['lost']:,}" if rating["lost"] else ""
            figures += "; may be the answer" if rating["word"] in advice["candidates"] else ""
        say(f"  {rating['word']}  {figures}")
    if guess != advice["results"][0]["word"]:
        say(f"{guess} is the planned guess: a plan may keep to an opener, or guard unlisted words.")


def _suggest(session: Session) -> None:
    _say_words_left(session, _MOST_WORDS_SHOWN)
    _say_guess(session)


def _say_guess(session: Session) -> None:
    turn = len(session.turns) + 1
    late = f" (past the limit of {session.limit})" if turn > session.limit else ""
    doubt = " (not proven)" if session.boards > 1 else ""
    try:
        say(f"Guess {turn}{late}{doubt}: {session.guess()}")
    except NoBranchError as error:
        warn(str(error))
        say("Type the next row as WORD:COLOURS, or undo.")


def _say_words_left(session: Session, most: int) -> None:
    for board in session.open_boards() if session.turns else [0]:
        rows = session.rows(board)
        place = f"Board {board + 1}: " if session.boards > 1 and rows else ""
        answers, others = (words_that_fit(w, rows) for w in (session.answers, session.tree.others))
        if not answers:
            say(place + BEYOND_THE_ANSWERS)
            say(place + _describe(others, "word", None, most))
            continue
        if others and len(answers) <= most and (not place or most > _MOST_WORDS_SHOWN):
            say(f"{place}Unlikely, but these fit: {some_words(others, most)}")
        say(place + _describe(answers, "answer", session.tree.weights if rows else None, most))


def _describe(words: tuple[str, ...], noun: str, weights: dict[str, int] | None, most: int) -> str:
    count = f"{len(words):,} {noun}{'s' if len(words) > 1 else ''} left"
    shown = with_chances({word: weights[word] for word in words}) if weights else words
    if len(words) <= most:
        return f"{count}: {' '.join(shown)}"
    return (
        f"{count}; the likeliest: {' '.join(shown[:_LIKELIEST_SHOWN])}" if weights else f"{count}."
    )
