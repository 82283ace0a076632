"""A game: its words, its mode and its limit."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from solver_runtime import Tree
from solver_runtime.alphabet import PLAIN, Alphabet, alphabet_of, tiles_of
from solver_runtime.colours import Row
from solver_runtime.modes import broken_rule
from wordle_compiler.errors import InputError


@dataclass(frozen=True)
class Game:
    """Both lists are sorted and hold words of one length. Every answer is among the guesses."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    mode: str = "normal"
    max_guesses: int = 6
    weights: tuple[int, ...] | None = None
    """How likely each answer is, as a whole number above 0. Without them each weighs 1."""
    alphabet: Alphabet = PLAIN
    """The words carry the tiles that it gives them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "max_guesses", whole_number(self.max_guesses, "--max-guesses"))
        if self.weights is not None:
            weights = tuple(whole_number(weight, "a weight") for weight in self.weights)
            object.__setattr__(self, "weights", weights)

    @property
    def length(self) -> int:
        return len(tiles_of(self.answers[0]))

    def own(self, text: str) -> str:
        """The game's word that has the tiles of this text or, if none does, a new word."""
        word = self.alphabet.word(text)
        return self._by_tiles.get(tiles_of(word), word) if self.alphabet else word

    def allows(self, text: str) -> bool:
        """Whether an allowed guess has the tiles of this text."""
        return self.alphabet.tiles(text) in self._by_tiles

    @cached_property
    def _by_tiles(self) -> dict[str, str]:
        return {tiles_of(word): word for word in self.guesses}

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


def whole_number(value: Any, name: str) -> int:
    """The plain `int` that equals the value. Files cannot hold a bool or numpy's numbers as one."""
    with suppress(TypeError, ValueError, OverflowError):
        if (whole := int(value)) == value:
            return whole
    raise InputError(f"{name} must be a whole number, not {value!r:.40}")


def game_of(tree: Tree) -> Game:
    """The game that a tree was built for."""
    answers, weights = tree.answers, tree.weights
    rules = (tree.mode, tree.max_guesses, tuple(weights.values()) if weights else None)
    return Game(answers, tuple(sorted(answers + tree.others)), *rules, alphabet_of(answers[0]))


def fingerprint(words: Iterable[str]) -> str:
    """The SHA-256 of the sorted words, with a newline after each."""
    return hashlib.sha256("\n".join([*sorted(words), ""]).encode()).hexdigest()


def is_legal(mode: str, guess: str, rows: Sequence[Row]) -> bool:
    """Whether the mode lets a player type `guess` after these rows."""
    return not broken_rule(mode, guess, rows)
