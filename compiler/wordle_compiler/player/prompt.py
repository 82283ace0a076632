"""The conversation of `wordle-solve`: the player types rows and commands, one a line."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from solver_runtime.colours import is_bare_row, words_that_fit
from solver_runtime.errors import ColoursError, NoBranchError, WordError
from solver_runtime.lookup import BEYOND_THE_ANSWERS
from solver_runtime.session import rows_of
from solver_runtime.slurs import offered
from solver_runtime.terminal import Program, note, say, say_turn
from wordle_compiler.game.boards import format_turn
from wordle_compiler.player.hints import LEVELS
from wordle_compiler.player.recorder import Recorder
from wordle_compiler.player.session import SolverSession
from wordle_compiler.system.errors import InputError, NoWordFitsError
from wordle_compiler.system.prose import some_words, with_chances, wrapped

_HELP = (
    "Type the colours of each guess: G green, Y yellow, B grey. Pasted squares work too.",
    "If you played another word, type WORD:COLOURS. Other commands: skip (this word),",
    "words (that fit), why (this guess), hint, undo, review (after the game), help, quit.",
)
_HELP_WITH_HINTS = (
    "Play your own game, and type each row as WORD:COLOURS, with G, Y and B or pasted squares.",
    "Type hint if you are in need; each one goes a step further.",
    "More commands: undo, review (once the game is over), help, quit.",
)
_HELP_FOR_BOARDS = "Give a row for each board that is not won, with commas between."
_MOST_WORDS_SHOWN = 12
_LIKELIEST_SHOWN = 5
_GUESSES_COMPARED = 5
_QUIT = ("quit", "q", "exit")


class Conversation:
    """With `hints_only`, it suggests no guess and lists no words until it is asked for a hint."""

    def __init__(self, session: SolverSession, recorder: Recorder | None, hints_only: bool) -> None:
        self.session, self.recorder, self.hints_only = session, recorder, hints_only
        self.exit_code = 0
        self._level = 0
        """Of the last hint at this position."""
        self._word = ""
        """The guess that bare colours are for, if the player has named one."""
        self._refused = ""
        """The last line, if it contradicted an earlier row."""
        self._commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "review": self._review,
            **dict.fromkeys(("undo", "u"), self._undo),
            **dict.fromkeys(("help", "h", "?"), self._say_help),
        }
        if not hints_only:
            self._commands["skip"] = self._skip
            self._commands["words"] = lambda: _say_words_left(session, len(session.allowed()))
            self._commands["why"] = lambda: _explain(session)

    def run(self) -> None:
        """Play until the player leaves."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` line editing)
        self.session.work_ahead()
        self._say_help()
        self._go_on()
        while not self.session.won:
            if (line := _ask()).lower() in _QUIT:
                return
            try:
                self._obey(line)
            except (InputError, NoWordFitsError) as error:
                note(str(error))
        if self.session.boards == 1:
            self._after_the_win()

    def _obey(self, line: str) -> None:
        first, _, rest = line.lower().partition(" ")
        if command := self._commands.get(line.lower()):
            command()
        elif first == "fix" and rest[:1].isdigit() and self.session.boards == 1:
            self._fix(rest)
        elif first == "answer" and self.session.is_over:
            self._reveal(rest)
        elif line.lower() in ("skip", "words", "why"):
            note("With --hints nothing is suggested. Type hint, or a row as WORD:COLOURS.")
        elif line:
            self._take(line)

    def _take(self, line: str) -> None:
        session, known = self.session, len(self.session.moves)
        if self.hints_only and not any(sign in line for sign in " ,=/\t") and ":" not in line[1:]:
            if not (self._word and is_bare_row(line, session.tree.length)):
                return self._name_word(line)
            line = f"{self._word}:{line}"
        elif self.hints_only and is_bare_row(line, session.tree.length):
            line = f"{self._needed_word()}:{line}"
        try:
            session.play(line)
        except NoBranchError as error:
            note(str(error))
            if known and session.boards == 1:
                self._refused = line if self.hints_only else session.with_guess(line)
                note(f"Type row {known + 1} again, or correct an earlier one: fix ROW COLOURS.")
            elif known:
                note(f"Type row {known + 1} again, or undo to take back row {known}.")
            return None
        return self._show_rows(known) if len(session.moves) > known else None

    def _name_word(self, line: str) -> None:
        """A word on its own is the guess whose colours come next."""
        try:
            self._word = self.session.word(line)
        except WordError:
            if is_bare_row(line, self.session.tree.length):
                self._needed_word()
            raise
        say("Now type its colours.")

    def _needed_word(self) -> str:
        if not self._word:
            raise ColoursError("type your word too, as WORD:COLOURS")
        return self._word

    def _fix(self, text: str) -> None:
        """Give an earlier row other colours, and try the refused row again."""
        number, _, colours = text.partition(" ")
        self.session.correct(number, colours.rpartition(":")[2], self._refused)
        self._show_rows(0)

    def _show_rows(self, start: int) -> None:
        for number, turn in enumerate(self.session.moves[start:], start + 1):
            say_turn(number, *turn)
        self._go_on()

    def _go_on(self) -> None:
        """Say what follows from a new position."""
        session = self.session
        self._level, self._word, self._refused = 0, "", ""
        self._record()
        if session.won:
            late = f", past the limit of {session.limit}" * (len(session.moves) > session.limit)
            say(f"Won in {len(session.moves)}{late}: {session.guess}")
            return
        if len(session.moves) == session.limit and session.boards == 1:
            say("That was the last guess. If the game shows its word, type: answer WORD")
        if not self.hints_only:
            _say_words_left(session, _MOST_WORDS_SHOWN)
            _say_guess(session)

    def _reveal(self, typed: str) -> None:
        self.session.reveal(typed)
        self._record()
        say(f"The answer was {self.session.revealed}. Type review, or quit.")

    def _record(self) -> None:
        try:
            if self.recorder:
                self.recorder.record(self.session)
        except InputError as error:
            note(f"error: {error}")
            self.exit_code = error.exit_code

    def _hint(self) -> None:
        if self.session.boards > 1:
            raise ColoursError("hints are for a game of one board")
        level = min(self._level + 1, LEVELS[-1])
        say(f"Hint {level} of {LEVELS[-1]}: {self.session.hint(level).text}")
        self._level = level
        if level == LEVELS[-1] and self.hints_only:
            self._word = self.session.guess

    def _review(self) -> None:
        session = self.session
        if session.boards > 1:
            raise ColoursError("a review is for a game of one board")
        if not session.is_over:
            raise ColoursError("the review would give the game away, so it comes once that is over")
        for line in wrapped(session.review()):
            say(line)

    def _undo(self) -> None:
        session = self.session
        turns, skipped = session.moves, session.skipped
        if not (turns or skipped):
            note("There is nothing to undo.")
            return
        session.undo()
        if session.moves == turns:
            say(f"Took back skipping {skipped[-1]}.")
        else:
            say(f"Took back row {len(turns)} ({format_turn(turns[-1])}).")
        self._go_on()

    def _skip(self) -> None:
        self.session.skip()
        _say_guess(self.session)

    def _say_help(self) -> None:
        for line in _HELP_WITH_HINTS if self.hints_only else _HELP:
            say(line)
        if self.session.boards > 1:
            say(_HELP_FOR_BOARDS)

    def _after_the_win(self) -> None:
        """Offer the review. A program that pipes in colours expects the end, so it gets no wait."""
        waits = sys.stdin.isatty() or self.hints_only or self.recorder is not None
        if waits:
            say("Type review to see how you did, or press Enter to leave.")
        if (_ask() if waits else _line_if_waiting()).lower() == "review":
            self._review()


def _explain(session: SolverSession) -> None:
    guess, advice = session.guess, session.advice(_GUESSES_COMPARED)
    from wordle_compiler.player.advice import Advice

    if isinstance(advice, Advice):
        status = "proven" if advice.proven else "not proven"
        say(f"The best guesses, with the best play after each ({status}):")
        for rating in advice.results:
            figures = f"{rating.expected:.3f} more guesses, at worst {rating.worst}"
            figures += f", loses {rating.lost:,}" if rating.lost else ""
            figures += "; may be the answer" if rating.word in advice.candidates else ""
            say(f"  {rating.word}  {figures}")
        if advice.remark:
            say(f"The solver plays {guess}. {advice.remark}")
    else:
        say("The chance to win a board now, and the words to expect on all boards after it:")
        for each in advice.results:
            say(f"  {each.word}  wins {each.chance:.0%}, leaves {each.words_left:.1f}")
        if guess != advice.results[0].word:
            say(f"{guess} keeps to the opener.")


def _say_guess(session: SolverSession) -> None:
    turn = len(session.moves) + 1
    late = f" (past the limit of {session.limit})" if turn > session.limit else ""
    try:
        session.used_thumb = False
        guess = session.guess
    except (InputError, NoWordFitsError) as error:
        note(str(error))
        say("Type the next row as WORD:COLOURS, or undo.")
        return
    doubt = " (not proven)" * (session.boards > 1) + " (by a rule of thumb)" * session.used_thumb
    say(f"Guess {turn}{late}{doubt}: {guess}")


def _say_words_left(session: SolverSession, most: int) -> None:
    hidden = session.never_suggested
    for board in session.open_boards() if session.moves else [0]:
        rows = rows_of(session.moves, board)
        place = f"Board {board + 1}: " if session.boards > 1 and rows else ""
        answers, others = (words_that_fit(w, rows) for w in (session.answers, session.others))
        if not answers:
            say(place + BEYOND_THE_ANSWERS)
            say(place + _describe(offered(others, hidden), "word", None, most))
            continue
        answers = offered(answers, hidden)
        others = tuple(word for word in others if word not in hidden)
        if others and len(answers) <= most and (not place or most > _MOST_WORDS_SHOWN):
            say(f"{place}Unlikely, but these fit: {some_words(others, most)}")
        say(place + _describe(answers, "answer", session.weights if rows else None, most))


def _describe(words: tuple[str, ...], noun: str, weights: dict[str, int] | None, most: int) -> str:
    count = f"{len(words):,} {noun}{'s' if len(words) > 1 else ''} left"
    shown = with_chances({word: weights[word] for word in words}) if weights else words
    if len(words) <= most:
        return f"{count}: {' '.join(shown)}"
    return (
        f"{count}; the likeliest: {' '.join(shown[:_LIKELIEST_SHOWN])}" if weights else f"{count}."
    )


def _ask() -> str:
    if not Program.has_reader:
        return "quit"
    try:
        line = input("> ")
    except EOFError:
        say("")
        return "quit"
    if not sys.stdin.isatty():
        say(line)  # Nothing echoes piped input, so the prompt's line is still open.
    return line.strip(" \t\r\ufeff")


def _line_if_waiting() -> str:
    """The next line of the input, if it is there already."""
    with suppress(OSError, AttributeError):  # Older versions of Python cannot tell on Windows.
        os.set_blocking(sys.stdin.fileno(), False)
        try:
            return sys.stdin.readline().strip()
        finally:
            os.set_blocking(sys.stdin.fileno(), True)
    return ""
