"""One game of `wordle-solve`: the rows so far, and the guess that follows them."""

from solver_runtime.colours import Row, is_bare_row, parse_colours, score, split_rows
from solver_runtime.errors import ColoursError, NoBranchError
from solver_runtime.loading import load
from solver_runtime.tree import Node

BEYOND_THE_ANSWERS = "No listed answer fits, so play goes on among the other allowed words."


class Session:
    """A game on the tree with this name or path. Some allowed word always fits its rows."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.tree = load(name)
        self.answers = self.tree.answers
        self.rows: tuple[Row, ...] = ()
        self._advice: dict[tuple[Row, ...], str] = {}

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1][1] == "G" * self.tree.length

    def guess(self) -> str:
        """The word to play, or the one that won. Off the tree it may raise `NoBranchError`."""
        if self.won:
            return self.rows[-1][0]
        if node := self._node():
            return node.guess
        if self.rows not in self._advice:
            from solver_runtime.live import live_guess

            self._advice[self.rows] = live_guess(self.name, self.rows)
        return self._advice[self.rows]

    def enter(self, text: str) -> None:
        """Add the colours of the suggested guess, or GUESS:COLOURS rows; all of them or none."""
        before, length = self.rows, self.tree.length
        try:
            if is_bare_row(text, length):
                colours = parse_colours(text, length)
                self.add(self.guess(), colours)
            else:
                for typed, colours in split_rows(text, length):
                    self.add(self.word(typed), colours)
        except (ValueError, NoBranchError):
            self.rows = before
            raise

    def add(self, guess: str, colours: str) -> None:
        """Add a row. Raises `NoBranchError`, naming the rows in conflict, if no word fits."""
        if self.won:
            raise ColoursError(f"more colours follow, but row {len(self.rows)} won the game")
        self.rows += ((guess, colours),)
        if self._fits(guess) if self.won else self._node() or self.words_left(self._allowed()):
            return
        from solver_runtime.conflicts import conflict_message

        rows, self.rows = self.rows, self.rows[:-1]
        raise NoBranchError(conflict_message(rows, self._allowed()))

    def undo(self) -> None:
        """Take back the last row."""
        self.rows = self.rows[:-1]

    def word(self, typed: str) -> str:
        """The allowed word that `typed` spells. Raises `WordError`."""
        node = self._node()
        if node and typed == node.guess:
            return typed
        from solver_runtime.words import find_word

        return find_word(typed, self._allowed())

    def words_left(self, words: tuple[str, ...]) -> list[str]:
        """Those of `words` that fit every row."""
        return list(filter(self._fits, words))

    def is_among_the_answers(self) -> bool:
        """Whether a listed answer still fits."""
        return any(map(self._fits, self.answers))

    def _allowed(self) -> tuple[str, ...]:
        return self.answers + self.tree.others

    def _fits(self, word: str) -> bool:
        for guess, colours in self.rows:
            # The first tile alone rules out most words, for far less than `score` costs.
            if (guess[0] == word[0]) != (colours[0] == "G") or score(guess, word) != colours:
                return False
        return True

    def _node(self) -> Node | None:
        """Where the rows lead in the tree, or None if they leave it."""
        node = self.tree.root
        try:
            for guess, colours in self.rows:
                if node.guess != guess:
                    return None
                node = node.after(colours)
        except NoBranchError:
            return None
        return node
