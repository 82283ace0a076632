"""Which allowed words the game is likely to choose as an answer one day."""

from collections import Counter

from wordle_compiler.game.lists import commonness
from wordle_compiler.game.rules import Game

EVERYDAY = 35
"""Words up to this level are all alike: everybody knows them."""
INFLECTED = 100
_UNKNOWN = 80
_AVOIDED_BELOW = 1 / 3
_ENOUGH_TO_JUDGE = 50


def rarities(game: Game) -> dict[str, int]:
    """For each allowed word, a number that is lower the likelier it is, and 0 for an answer.

    In English that is its level in SCOWL. Words that SCOWL lacks come after, and inflected words
    last. In another language only the endings tell.
    """
    known = commonness()
    if 4 * len(known.keys() & set(game.guesses)) < len(game.guesses):
        known = {}
    plain = set(_with_usual_endings(game))
    rarity = {}
    for word in game.others:
        level, is_plain = known.get(word) or (_UNKNOWN, word in plain)
        rarity[word] = max(level, EVERYDAY) + (0 if is_plain else INFLECTED)
    return dict.fromkeys(game.answers, 0) | rarity


def _with_usual_endings(game: Game) -> tuple[str, ...]:
    """The allowed words, less those with an ending that the answers avoid.

    An ending of one or two letters is avoided if many answers should have it, going by all the
    words, and under a third as many do. In the bundled lists that finds the plurals in -s and
    the past tenses in -ed, and spares -ss; in another language it finds that language's own.
    """
    seen, allowed = (
        Counter(word[-size:] for word in words for size in (1, 2))
        for words in (game.answers, game.guesses)
    )
    share = len(game.answers) / len(game.guesses)
    rare = {ending for ending, n in allowed.items() if seen[ending] < _AVOIDED_BELOW * share * n}
    avoided = {ending for ending in rare if share * allowed[ending] >= _ENOUGH_TO_JUDGE}
    return tuple(
        word
        for word in game.guesses
        if word[-2:] not in avoided and not (word[-1] in avoided and word[-2:] in rare)
    )
