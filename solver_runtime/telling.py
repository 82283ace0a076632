"""What `wordle-solve` tells a player who wants it: the words left, the next guess, and why."""

from solver_runtime.colours import words_that_fit
from solver_runtime.errors import NoBranchError
from solver_runtime.session import BEYOND_THE_ANSWERS, Session
from solver_runtime.slurs import held_back, offered
from solver_runtime.terminal import say, some_words, warn, with_chances

_MOST_WORDS_SHOWN = 12
_LIKELIEST_SHOWN = 5
_GUESSES_COMPARED = 5


def suggest(session: Session) -> None:
    _say_words_left(session, _MOST_WORDS_SHOWN)
    say_guess(session)


def say_all_words_left(session: Session) -> None:
    _say_words_left(session, most=len(session.answers) + len(session.tree.others))


def explain(session: Session) -> None:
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


def say_guess(session: Session) -> None:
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
            say(place + _describe(offered(others, session.answers), "word", None, most))
            continue
        answers, hidden = offered(answers, session.answers), held_back(session.answers)
        others = tuple(word for word in others if word not in hidden)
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
