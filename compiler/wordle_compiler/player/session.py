"""One game of `wordle-solve`. What only a search needs is imported late, so a lookup is quick."""

from __future__ import annotations

import warnings

from solver_runtime import Node, Tree
from solver_runtime.colours import colours_of, is_bare_row, words_that_fit
from solver_runtime.errors import ColoursError, WordError, WordleTreeError
from solver_runtime.lookup import Lookup, Turn
from solver_runtime.modes import illegal_guesses
from solver_runtime.slurs import never_suggested, offered
from solver_runtime.treefile import MODES
from wordle_compiler.game.boards import SPARE_GUESSES, format_turn, lay_out_turn, split_turns
from wordle_compiler.system.libraries import missing_libraries, require_libraries

TYPE_CHECKING = False  # Importing `typing` would take longer than loading a tree.
if TYPE_CHECKING:
    from collections.abc import Callable

    from wordle_compiler.player.advice import Advice
    from wordle_compiler.player.boards import BoardsAdvice

_Step = tuple[tuple[Turn, ...], tuple[str, ...]]
"""The turns and the skipped words, as `undo` puts them back."""


class Session(Lookup):
    """A lookup that can search where the tree has no guess, take steps back, and play more boards.

    Several boards start with `opener`, or else with the tree's first word.
    If the tree has only that word, `branch` gives the tree for each row of its colours.
    """

    def __init__(
        self,
        tree: Tree,
        boards: int = 1,
        opener: str = "",
        branch: Callable[[str], Tree] | None = None,
    ) -> None:
        super().__init__(tree)
        self._branch = branch
        self.boards, self.never_suggested = boards, never_suggested(self.answers)
        self.limit = tree.max_guesses if boards == 1 else boards + SPARE_GUESSES
        self.skipped: tuple[str, ...] = ()
        self.revealed: str | None = None
        """The answer that the game showed after a loss."""
        self._before: list[_Step] = []
        self._advice: dict[object, Advice | BoardsAdvice] = {}
        self._opener = [self.word(word) for word in opener.replace(",", " ").split()]

    @property
    def is_over(self) -> bool:
        """Whether the game is won or out of guesses. Play may still go on past the limit."""
        return self.won or len(self.turns) >= self.limit

    @property
    def mode_kept(self) -> str:
        """The tree's mode or, if a guess broke its rules, the strictest one that none broke."""
        modes, rows = MODES[MODES.index(self.tree.mode) :: -1], self.rows()[: self.limit]
        return next(mode for mode in modes if not illegal_guesses(mode, rows))

    def root(self) -> Node:
        if self._branch and self.turns and self.turns[0][0] == self.tree.root.guess:
            return self._branch(self.turns[0][1][0]).root
        return self.tree.root

    def planned_guess(self) -> str:
        """The word that the tree or the opener has for this turn, unless it was skipped."""
        played, word = [guess for guess, _ in self.turns], super().planned_guess()
        if self._opener[: len(played)] == played and self._opener[len(played) :]:
            word = self._opener[len(played)]
        return "" if word in self.skipped else word

    def unplanned_guess(self) -> str:
        if missing_libraries() and self.boards == 1 and not self.skipped:
            return super().unplanned_guess()
        return self.advice(1).results[0].word

    def best_guess(self) -> str:
        """What a search advises. The plan stands in on the first turn, or if nothing can search."""
        return self.unplanned_guess() if self.turns and not missing_libraries() else self.guess()

    def marks(self) -> dict[str, bool]:
        return {"proven": False} if self.boards > 1 else super().marks() if self.used_thumb else {}

    def hint(self, level: int) -> str:
        """The text that `wordle-tree advise --hint` gives."""
        from wordle_compiler.player.hints import Hinter

        rows, weights = self.rows(), self.tree.weights or {}
        left = words_that_fit(self.answers, rows)
        left = left or offered(words_that_fit(self.tree.others, rows), self.never_suggested)
        hinter = Hinter({w: weights.get(w, 1) for w in left}, rows, self.tree.mode, self.limit)
        return hinter.text(level, self.best_guess)

    def advice(self, top: int) -> Advice | BoardsAdvice:
        """What `wordle-tree advise` says here."""
        require_libraries("this takes a search, which")
        from wordle_compiler.game.rules import game_of
        from wordle_compiler.system.effort import Effort
        from wordle_compiler.system.progress import watch

        def search() -> Advice | BoardsAdvice:
            from wordle_compiler.player.advice import advise
            from wordle_compiler.player.boards import advise_boards

            game, rows, avoid = game_of(self.tree), list(map(format_turn, self.turns)), self.skipped
            if self.boards == 1:
                return advise(game, rows, top=top, avoid=avoid, effort=effort)
            return advise_boards(
                game, rows, boards=self.boards, top=top, avoid=avoid, effort=effort
            )

        if (key := (self.turns, self.skipped, top)) not in self._advice:
            with warnings.catch_warnings(action="ignore"):  # They came when the rows were entered.
                self._advice[key] = watch(effort := Effort(), search)
        return self._advice[key]

    def review(self) -> str:
        """The review of the game, as text."""
        require_libraries("a review")
        from dataclasses import replace

        from wordle_compiler.game.rules import game_of
        from wordle_compiler.player.played import Played
        from wordle_compiler.player.reviewer import review_played
        from wordle_compiler.system.effort import Effort
        from wordle_compiler.system.progress import watch

        played, effort = Played(self.rows(), self.guess() if self.won else self.revealed), Effort()
        game = replace(game_of(self.tree), mode=self.mode_kept)
        followed = self.tree if game.daily else None  # Any other tree may be a poor one.
        return watch(effort, lambda: review_played(game, played, effort, followed)).text

    def enter(self, text: str) -> None:
        """Add all the rows of the text, or none."""
        self._replay(self.turns, self._before, text)

    def turns_in(self, line: str) -> list[Turn]:
        return split_turns(line, self.tree.length) if self.boards > 1 else super().turns_in(line)

    def add(self, guess: str, fields: tuple[str, ...]) -> None:
        turn = lay_out_turn(self.turns, (guess, fields), self.boards)
        self._note_step()
        super().add(*turn)

    def conflict(self, board: int) -> str:
        from wordle_compiler.game.conflicts import conflict_message

        place = f"board {board + 1}: " if self.boards > 1 else ""
        return place + conflict_message(self.rows(board), self.allowed())

    def with_guess(self, text: str) -> str:
        """The text, with the suggested guess before it if it has only colours."""
        return f"{self.guess()}:{text}" if is_bare_row(text, self.tree.length) else text

    def correct(self, number: str, colours: str, then: str = "") -> None:
        """Give the row of this number other colours, and then enter that text; all or nothing."""
        rows = [format_turn(turn) for turn in self.turns]
        if number not in map(str, range(1, len(rows) + 1)):
            raise ColoursError(
                f"there is no row {number:.10}: type fix, a row's number and colours"
            )
        rows[int(number) - 1] = f"{self.turns[int(number) - 1][0]}:{colours}"
        self._replay((), [], "\n".join([*rows, then]))

    def reveal(self, typed: str) -> None:
        """Note the answer of a lost game. Raises `WordError` unless it fits the rows."""
        word = self.word(typed)
        for number, (guess, colours) in enumerate(self.rows(), 1):
            if (true := colours_of(guess, word)) != colours:
                raise WordError(f"row {number} is {guess}:{colours}, but {word} would give {true}")
        self.revealed = word

    def skip(self) -> None:
        """Do without the suggested word from now on, unless no other guess can be found."""
        skipped = (*self.skipped, self.guess())
        self._note_step()
        try:
            self.skipped = skipped
            self.guess()
        except WordleTreeError:
            self.undo()
            raise

    def undo(self) -> None:
        """Take back the last turn or skip."""
        if self._before:
            self.turns, self.skipped = self._before.pop()
            self.revealed = None

    def _note_step(self) -> None:
        self._before, self.revealed = [*self._before, (self.turns, self.skipped)], None

    def _replay(self, turns: tuple[Turn, ...], before: list[_Step], text: str) -> None:
        """Enter the text after these turns. After an error the game is as it was."""
        now, self.turns, self._before = (self.turns, self._before), turns, before
        try:
            super().enter(text)
        except WordleTreeError:
            self.turns, self._before = now
            raise
