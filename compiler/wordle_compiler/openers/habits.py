"""How an ordinary person picks guesses. docs/results.md says how the model was fitted."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from solver_runtime.alphabet import tiles_of
from wordle_compiler.game.lists import EVERYDAY, bundled_words, commonness, is_english
from wordle_compiler.game.rules import Game

_MISSING_LEVEL = 60
"""Stands in for the level of a word that SCOWL lacks."""


@dataclass(frozen=True)
class Habits:
    """The defaults are those that scripts/fit_players.py finds."""

    vocabulary: int = EVERYDAY
    """The player knows the listed answers, and the words up to this level of SCOWL."""
    spelling: float = 0.25
    """The power of a word's spelling in its appeal."""
    rarity: float = 0.75
    """The power of a word's level, by which its appeal is divided."""
    repeat: float = 0.4
    """What each repeated letter multiplies the appeal by."""
    unlisted: float = 0.5
    """What the appeal is multiplied by if the word is not a listed answer."""
    opening: float = 2
    """The power of the appeal by which the first guess is drawn."""
    straying: float = 1 / 3
    """The chance to overlook the colours while no tile is green. Each green halves it."""


class Vocabulary:
    """The words that a player with these habits knows in a game, and the appeal of any word."""

    def __init__(self, game: Game, habits: Habits) -> None:
        self.habits, self._weights = habits, game.weight_of
        self._listed = listed = set(_listed_answers(game))
        self._pairs = Counter(pair for word in listed for pair in _letter_pairs(word))
        levels = {word: level for word, (level, _) in commonness().items()}
        self.is_english = is_english(listed)
        self._levels = levels if self.is_english else {}
        common = (w for w in game.guesses if self._levels.get(w, math.inf) <= habits.vocabulary)
        self.known = listed.union(common) - game.never_suggested
        self._lightest = min(game.weights or [1])

    def appeal(self, word: str) -> float:
        """How likely the player is to think of the word, compared with other words."""
        habits, tiles = self.habits, tiles_of(word)
        spelling = math.prod(1 + self._pairs[pair] for pair in _letter_pairs(word))
        if self.is_english:
            familiarity = self._levels.get(word, _MISSING_LEVEL) ** -habits.rarity
        else:
            familiarity = self._weights.get(word, self._lightest) ** 0.25
        repeats = habits.repeat ** (len(tiles) - len(set(tiles)))
        listing = 1 if word in self._listed else habits.unlisted
        return float(spelling**habits.spelling * familiarity * repeats * listing)


def _listed_answers(game: Game) -> Sequence[str]:
    """The daily model's answers change with the history, so its bundled list stands for them."""
    bundled = bundled_words("nyt-answers")
    return bundled if game.weights and game.weight_of.keys() >= set(bundled) else game.answers


def _letter_pairs(word: str) -> Iterator[tuple[str, str]]:
    """The first letter is paired with the start of the word."""
    return pairwise(["", *tiles_of(word)])
