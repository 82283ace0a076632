"""A game: its words, its mode and its limit."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from solver_runtime import Tree
from solver_runtime.colours import Row
from solver_runtime.modes import broken_rule


@dataclass(frozen=True)
class Game:
    """Both lists are sorted and hold words of one length. Every answer is among the guesses."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    mode: str = "normal"
    max_guesses: int = 6
    weights: tuple[int, ...] | None = None
    """How likely each answer is, as a whole number above 0. Without them each weighs 1."""

    @property
    def length(self) -> int:
        return len(self.answers[0])

    @cached_property
    def others(self) -> tuple[str, ...]:
        """The allowed guesses that are not answers."""
        answers = set(self.answers)
        return tuple(word for word in self.guesses if word not in answers)

    @cached_property
    def weight_of(self) -> dict[str, int]:
        """Each answer's weight."""
        return dict(zip(self.answers, self.weights or [1] * len(self.answers), strict=True))

    def with_answers(self, words: Iterable[str]) -> "Game":
        """The game with other answers. A new one is as light as the lightest so far."""
        answers, lightest = tuple(sorted(words)), min(self.weights or [1])
        weights = self.weights and tuple(self.weight_of.get(word, lightest) for word in answers)
        return replace(self, answers=answers, weights=weights)


def game_of(tree: Tree) -> Game:
    """The game that a tree was built for."""
    answers, weights = tree.answers, tree.weights
    rules = (tree.mode, tree.max_guesses, tuple(weights.values()) if weights else None)
    return Game(answers, tuple(sorted(answers + tree.others)), *rules)


def fingerprint(words: Iterable[str]) -> str:
    """The SHA-256 of the sorted words, with a newline after each."""
    return hashlib.sha256("\n".join([*sorted(words), ""]).encode()).hexdigest()


def is_legal(mode: str, guess: str, rows: Sequence[Row]) -> bool:
    """Whether the mode lets a player type `guess` after these rows."""
    return not broken_rule(mode, guess, rows)
