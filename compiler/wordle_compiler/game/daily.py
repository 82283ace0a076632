"""A model of how the New York Times chooses its answers. docs/daily.md gives the evidence.

It asks only which words were used, not when, so a history means the same in any order and with or
without dates.
"""

from collections.abc import Collection, Iterable, Mapping

from wordle_compiler.game.lists import commonness

_USED = 1
_UNLISTED = ((40, 6), (50, 4), (60, 1))
"""Up to this level of SCOWL, a plain word outside the list has this weight."""
_STEPS = ((20, 3), (40, 2))
"""Editors take commoner listed words sooner: up to this level one has so many steps, or else 1."""
_LISTED_SHARE = 14_000
"""What the unused listed words weigh together, for as long as that puts each within these two."""
_LIGHTEST_LISTED, _HEAVIEST_STEP = 8, 12
_FRESHNESS = 24
"""In any other game, a word that was not used is this many times as likely as if it was."""


def daily_weights(
    listed: Iterable[str], allowed: Iterable[str], used: Collection[str] = ()
) -> dict[str, int]:
    """The weight of each word that the model expects."""
    known = commonness()
    plain = {word: known[word][0] for word in allowed if word in known and known[word][1]}
    weights = {word: _by_level(_UNLISTED, level, 0) for word, level in plain.items()}
    steps = {
        word: _by_level(_STEPS, known[word][0], 1) if word in known else 1
        for word in listed
        if word not in used
    }
    step = min(_HEAVIEST_STEP, _LISTED_SHARE / max(1, sum(steps.values())))
    weights |= {word: max(_LIGHTEST_LISTED, round(step * n)) for word, n in steps.items()}
    return {word: weight for word, weight in weights.items() if weight} | dict.fromkeys(used, _USED)


def discount_used(weights: Mapping[str, int], used: Collection[str]) -> dict[str, int]:
    """Any game's weights, with its used answers made unlikely."""
    fresh = _FRESHNESS if used else 1
    return {word: weight * (1 if word in used else fresh) for word, weight in weights.items()}


def _by_level(table: Iterable[tuple[int, int]], level: int, otherwise: int) -> int:
    return next((value for highest, value in table if level <= highest), otherwise)
