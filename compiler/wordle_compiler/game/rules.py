"""A game: its words, its mode and its limit."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, NamedTuple

from solver_runtime import Tree, load
from solver_runtime.alphabet import PLAIN, Alphabet, alphabet_of, tiles_of
from solver_runtime.colours import Row, colours_of
from solver_runtime.modes import broken_rule
from solver_runtime.slurs import never_suggested
from wordle_compiler.game.lists import is_english
from wordle_compiler.system.errors import InputError


class DailyModel(NamedTuple):
    """What a game's weights were made from, so that they can be made again for another history."""

    word_list: str
    """The name of the bundled list."""
    used: tuple[str, ...]
    """The past answers, sorted."""
    until: date | None
    """The latest date among them, if any has one."""
    is_dated: bool = False
    """The user named the day, so a past answer in this game is a repeat and no old puzzle."""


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
    left_out: tuple[str, ...] = ()
    """Allowed guesses, sorted, that a tree plays only when nothing else fits. None is an answer.

    The daily game leaves out its `never_suggested`, and a game of common guesses all rarer words.
    Search in `playable()` to keep them out.
    """
    daily: DailyModel | None = field(default=None, compare=False)
    """Set if the weights are those of the daily model."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "max_guesses", whole_number(self.max_guesses, "`max_guesses`"))
        if self.weights is not None:
            weights = (n if type(n) is int else whole_number(n, "a weight") for n in self.weights)
            object.__setattr__(self, "weights", tuple(weights))

    def __repr__(self) -> str:
        return (
            f"<Game: {len(self.answers):,} {'weighted ' * bool(self.weights)}answers, "
            f"{len(self.guesses):,} allowed words, {self.mode} mode, {self.max_guesses} guesses>"
        )

    @property
    def length(self) -> int:
        return len(tiles_of(self.answers[0]))

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """The SHA-256 of the `answers` and of the allowed `guesses`."""
        return {"answers": fingerprint(self.answers), "guesses": fingerprint(self.guesses)}

    @property
    def is_english(self) -> bool:
        """Whether it is known how common its answers are."""
        return is_english(self.answers)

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
        return _without(self.guesses, self.answers, self.alphabet)

    @cached_property
    def never_suggested(self) -> frozenset[str]:
        """The allowed words that are offered only when nothing else fits."""
        hidden = never_suggested(self.answers)
        if self.alphabet:
            return frozenset(filter(self.allows, hidden))
        return hidden.intersection(self.guesses)

    @cached_property
    def weight_of(self) -> dict[str, int]:
        """Each answer's weight."""
        return dict(zip(self.answers, self.weights or [1] * len(self.answers), strict=True))

    @property
    def weight(self) -> int:
        """That of all the answers."""
        return sum(self.weights) if self.weights else len(self.answers)

    def with_answers(self, words: Iterable[str]) -> "Game":
        """The game with other answers. A new one is as light as the lightest so far."""
        answers, lightest = tuple(sorted(words)), min(self.weights or [1])
        weights = self.weights and tuple(self.weight_of.get(word, lightest) for word in answers)
        left_out = tuple(sorted(set(self.left_out).difference(answers)))
        return replace(self, answers=answers, weights=weights, left_out=left_out)

    def with_weights(self, table: Mapping[str, int], only_answers: bool = False) -> "Game":
        """The game whose answers are the words with a weight, which may be its only guesses."""
        answers = tuple(sorted(word for word, weight in table.items() if weight))
        guesses = answers if only_answers else tuple(sorted({*self.guesses, *answers}))
        weights = tuple(map(table.__getitem__, answers))
        return replace(self, answers=answers, guesses=guesses, weights=weights)

    def leaving_out(self, words: Iterable[str]) -> "Game":
        """The game that also allows these words, but plays a new one only if nothing else fits."""
        new = [word for word in words if not self.allows(word)]
        guesses, left_out = (tuple(sorted({*old, *new})) for old in (self.guesses, self.left_out))
        return replace(self, guesses=guesses, left_out=left_out)

    def admitting(self, words: Iterable[str]) -> "Game":
        """The game in which these words, which the user has chosen to play, are not left out."""
        left_out = tuple(sorted(set(self.left_out).difference(words)))
        return self if left_out == self.left_out else replace(self, left_out=left_out)

    def playable(self) -> "Game":
        """The game without its `left_out` words, so that no search in it can choose one."""
        guesses = _without(self.guesses, self.left_out, self.alphabet)
        return replace(self, guesses=guesses, left_out=()) if self.left_out else self

    def keeping(self, is_kept: Callable[[str], bool]) -> "Game":
        """The game with only those answers and guesses that pass the test. Weights stay."""
        answers = tuple(filter(is_kept, self.answers))
        return replace(
            self,
            answers=answers,
            guesses=tuple(filter(is_kept, self.guesses)),
            weights=self.weights and tuple(map(self.weight_of.__getitem__, answers)),
            left_out=tuple(filter(is_kept, self.left_out)),
        )


@lru_cache(4)  # The games of a journal's days share their lists.
def _without(words: tuple[str, ...], dropped: tuple[str, ...], _: Alphabet) -> tuple[str, ...]:
    """Words are equal whatever their tiles are, so a cache must know the alphabet too."""
    return tuple(filterfalse(set(dropped).__contains__, words))


def whole_number(value: Any, name: str) -> int:
    """The plain `int` that equals the value. Files cannot hold a bool or numpy's numbers as one."""
    with suppress(TypeError, ValueError, OverflowError):
        if (whole := int(value)) == value:
            return whole
    raise InputError(f"{name} must be a whole number, not {value!r:.40}")


TreeLike = Tree | str | os.PathLike[str]
"""A tree, its file, or the name of a bundled one."""


def tree_of(given: TreeLike) -> Tree:
    """It also takes a build in place of its tree."""
    return load(getattr(given, "tree", given))


def game_of(tree: TreeLike) -> Game:
    """The game that a tree was built for."""
    tree = tree_of(tree)
    answers, weights = tree.answers, tree.weights
    rules = (tree.mode, tree.max_guesses, tuple(weights.values()) if weights else None)
    guesses, alphabet = tuple(sorted(answers + tree.others)), alphabet_of(answers[0])
    return Game(answers, guesses, *rules, alphabet, tree.left_out, _daily_model_of(tree))


def _daily_model_of(tree: Tree) -> DailyModel | None:
    if (daily := tree.daily) is None:
        return None
    try:
        until = None if daily["until"] is None else date.fromisoformat(daily["until"])
    except (TypeError, ValueError):
        raise InputError("the tree is damaged: its history ends on no date") from None
    return DailyModel(daily["list"], daily["used"], until)


def fingerprint(words: Iterable[str]) -> str:
    """The SHA-256 of the sorted words, with a newline after each."""
    return hashlib.sha256("\n".join([*sorted(words), ""]).encode()).hexdigest()


def check_opener_fits(game: Game, size: int) -> None:
    if size > game.max_guesses:
        raise InputError(f"an opener of {size} words does not fit `max_guesses` {game.max_guesses}")


def split_by_colours(guess: str, words: Iterable[str]) -> dict[str, list[str]]:
    """The words, grouped by the colours that the guess gets if each is the answer."""
    groups = defaultdict(list)
    for word in words:
        groups[colours_of(guess, word)].append(word)
    return groups


def is_legal(mode: str, guess: str, rows: Sequence[Row]) -> bool:
    """Whether the mode lets a player type `guess` after these rows."""
    return not broken_rule(mode, guess, rows)
