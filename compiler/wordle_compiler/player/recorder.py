"""Keeping a game of `wordle-solve` in the journal."""

from datetime import date

from solver_runtime.terminal import note
from wordle_compiler.player.journal import add_game, check_journal, entry_of
from wordle_compiler.player.session import SolverSession
from wordle_compiler.reading.dates import day_of_puzzle
from wordle_compiler.reading.journal import Entry
from wordle_compiler.system.errors import InputError


class Recorder:
    """It refuses, before the game, a journal that it could not write."""

    def __init__(self, journal: str, day: str | None = None) -> None:
        self._journal = journal
        # A game that goes past midnight belongs to its first day.
        self._day = day_of_puzzle(day) or date.today()
        self._written: Entry | None = None
        check_journal(journal)

    def record(self, session: SolverSession) -> None:
        """Call it after each change. A lost game that goes on, or is corrected, keeps one line."""
        rows, limit = session.rows, session.limit
        entry = entry_of(self._day, session.mode_kept, rows, session.revealed, limit)
        if session.is_over and entry != self._written:
            try:
                note(add_game(self._journal, entry, self._written))
            except InputError as error:
                raise InputError(f"{error}; add this line yourself: {entry}") from None
            if entry.mode != session.mode:
                note(f"A guess broke {session.mode} mode, so it counts as a {entry.mode} game.")
            self._written = entry
