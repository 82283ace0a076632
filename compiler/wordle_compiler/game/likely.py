"""Which allowed words the game is likely to choose as an answer one day."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from solver_runtime.slurs import never_suggested
from wordle_compiler.game.lists import EVERYDAY, commonness, is_english
from wordle_compiler.game.rules import Game

_INFLECTED = 100
_UNKNOWN = 80
_NEVER = 1000
_AVOIDED_BELOW = 1 / 3
_ENOUGH_TO_JUDGE = 50


def rarities(game: Game, words: Iterable[str]) -> list[int]:
    """For each of these words, a number that is lower the likelier it is, and 0 for an answer.

    In English that is its level in SCOWL. Then come the words that SCOWL lacks, the inflected
    words, and last those that are never suggested. In another language only the endings tell.
    """
    return list(map(_rarities(game.guesses, game.answers).__getitem__, words))


def unfamiliarity(game: Game, words: Sequence[str]) -> list[tuple[int, int, int, str]]:
    """For each word, a key that puts the ones that a player would sooner type first."""
    known, keys = commonness(), []
    for word, rarity in zip(words, rarities(game, words), strict=True):
        level = _NEVER if rarity == _NEVER else known.get(word, (_UNKNOWN,))[0]
        keys.append((level, rarity, -game.weight_of.get(word, 0), word))
    return keys


@lru_cache(1)  # From one day to the next, only the weights of a game change.
def _rarities(guesses: tuple[str, ...], answers: tuple[str, ...]) -> dict[str, int]:
    known = commonness() if is_english(guesses) else {}
    avoided, hidden = _avoided_endings(guesses, answers), never_suggested(answers)

    def rarity(word: str) -> int:
        level, is_plain = known.get(word) or (_UNKNOWN, word[-2:] not in avoided)
        return _NEVER if word in hidden else max(level, EVERYDAY) + (0 if is_plain else _INFLECTED)

    return {word: rarity(word) for word in guesses} | dict.fromkeys(answers, 0)


def _avoided_endings(guesses: Sequence[str], answers: Sequence[str]) -> set[str]:
    """The last two letters of the words that the answers avoid.

    An ending of one or two letters is avoided if many answers should have it, going by all the
    words, and under a third as many do. In the bundled lists that finds the plurals in -s and
    the past tenses in -ed, and spares -ss; in another language it finds that language's own.
    """
    seen, allowed = (Counter([word[-2:] for word in words]) for words in (answers, guesses))
    pairs = list(allowed)
    for pair in pairs:
        seen[pair[-1]] += seen[pair]
        allowed[pair[-1]] += allowed[pair]
    share = len(answers) / len(guesses)
    rare = {ending for ending, n in allowed.items() if seen[ending] < _AVOIDED_BELOW * share * n}
    avoided = {ending for ending in rare if share * allowed[ending] >= _ENOUGH_TO_JUDGE}
    return {pair for pair in pairs if pair in avoided or (pair[-1] in avoided and pair in rare)}
