"""Keeping a game of `wordle-solve` once it is over: in the journal, and with `--remember`."""

from datetime import date

from solver_runtime.errors import JournalError
from solver_runtime.journal import Entry, add_game, check_journal, entry_of
from solver_runtime.session import Session
from solver_runtime.terminal import warn


class Recorder:
    """It refuses, before the game, a journal that it could not write."""

    def __init__(self, journal: str | None, history: str | None) -> None:
        self.journal, self._history = journal, history
        self._day = date.today()  # A game that goes on past midnight belongs to its first day.
        self._written: Entry | None = None
        if journal is not None:
            check_journal(journal)

    def record(self, session: Session) -> None:
        """Call it after each change. A lost game that goes on, or is corrected, keeps one line."""
        if self.journal is not None and session.is_over:
            rows, limit = session.rows(), session.limit
            entry = entry_of(self._day, session.tree.mode, rows, session.revealed, limit)
            if entry != self._written:
                try:
                    warn(add_game(self.journal, entry, self._written))
                except JournalError as error:
                    raise JournalError(f"{error}; add this line yourself: {entry}") from None
                self._written = entry
        if self._history is not None and session.won:
            from solver_runtime.live import ask_keeper

            warn(ask_keeper("remember", past=self._history, word=session.guess()))
