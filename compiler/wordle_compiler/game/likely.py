"""Which allowed words the game is likely to choose as an answer one day."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wordle_compiler.game.lists import (
    EVERYDAY,
    commonness,
    is_english,
)
from wordle_compiler.game.rules import Game

_INFLECTED = 100
_UNKNOWN = 80
_NEVER = 1000
_AVOIDED_BELOW = 1 / 3
_ENOUGH_TO_JUDGE = 50


def rarities(game: Game, words: Iterable[str]) -> list[int]:
    """For each of these words, a number that is lower the likelier it is, and 0 for an answer.

    In English that is its level in SCOWL. Words that SCOWL lacks come after, and inflected words
    then, and those that are never suggested last.
    In another language only the endings tell.
    """
    (known, avoided), answers = _signs_of_rarity(game), game.weight_of

    def rarity(word: str) -> int:
        if word in game.never_suggested:
            return _NEVER
        level, is_plain = known.get(word) or (_UNKNOWN, word[-2:] not in avoided)
        return (level if level > EVERYDAY else EVERYDAY) + (0 if is_plain else _INFLECTED)

    return [0 if word in answers else rarity(word) for word in words]


def unfamiliarity(game: Game, words: Sequence[str]) -> list[tuple[int, int, int, str]]:
    """For each word, a key that puts the ones that a player would sooner type first."""
    known, weights = commonness(), game.weight_of
    return [
        (
            _NEVER if rarity == _NEVER else known.get(word, (_UNKNOWN,))[0],
            rarity,
            -weights.get(word, 0),
            word,
        )
        for word, rarity in zip(words, rarities(game, words), strict=True)
    ]


@lru_cache(1)
def _signs_of_rarity(game: Game) -> tuple[dict[str, tuple[int, bool]], set[str]]:
    return commonness() if is_english(game.guesses) else {}, _avoided_endings(game)


def _avoided_endings(game: Game) -> set[str]:
    """The last two letters of the words that the answers avoid.

    An ending of one or two letters is avoided if many answers should have it, going by all the
    words, and under a third as many do. In the bundled lists that finds the plurals in -s and
    the past tenses in -ed, and spares -ss; in another language it finds that language's own.
    """
    seen, allowed = (
        Counter([word[-2:] for word in words]) for words in (game.answers, game.guesses)
    )
    pairs = list(allowed)
    for pair in pairs:
        seen[pair[-1]] += seen[pair]
        allowed[pair[-1]] += allowed[pair]
    share = len(game.answers) / len(game.guesses)
    rare = {ending for ending, n in allowed.items() if seen[ending] < _AVOIDED_BELOW * share * n}
    avoided = {ending for ending in rare if share * allowed[ending] >= _ENOUGH_TO_JUDGE}
    return {pair for pair in pairs if pair in avoided or (pair[-1] in avoided and pair in rare)}
