"""A model of how the New York Times chooses its answers. docs/results.md gives the evidence.

It asks only which words were used, not when, so a history means the same in any order and with or
without dates.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from solver_runtime.slurs import never_suggested
from wordle_compiler.game.lists import commonness
from wordle_compiler.game.rules import DailyModel, Game

_USED = 1
_UNLISTED = ((40, 6), (50, 4), (60, 1))
"""(level of SCOWL, weight): a plain word that is not listed takes the first that it is within."""
_STEPS = ((20, 3), (40, 2))
"""(level of SCOWL, steps) for listed words: editors take common ones sooner. Others have 1."""
_LISTED_SHARE = 14_000
"""The weight that the unused listed words share, in proportion to their steps."""
_LIGHTEST_LISTED, _HEAVIEST_STEP = 8, 12
"""Whatever that share comes to, no such word weighs less than 8, and no step more than 12."""
_FRESHNESS = 24
"""In any other game, a word that was not used is this many times as likely as if it was."""


def daily_game(game: Game, model: DailyModel, allowed: Iterable[str], only_answers: bool) -> Game:
    """The game with the model's weights, and with the words that are never suggested left out.

    The game's answers are the listed ones. The model picks further answers from `allowed`.
    """
    game = game.with_weights(daily_weights(game.answers, allowed, set(model.used)), only_answers)
    return replace(game, left_out=tuple(sorted(game.never_suggested)), daily=model)


def daily_weights(
    listed: Iterable[str], allowed: Iterable[str], used: Collection[str]
) -> dict[str, int]:
    """The weight of each word that the model expects."""
    unlisted, all_steps = _before_any_history(tuple(listed), tuple(allowed))
    steps = {word: n for word, n in all_steps.items() if word not in used}
    step = min(_HEAVIEST_STEP, _LISTED_SHARE / max(1, sum(steps.values())))
    weight_of = {n: max(_LIGHTEST_LISTED, round(step * n)) for n in set(steps.values())}
    weights = unlisted | {word: weight_of[n] for word, n in steps.items()}
    weights |= dict.fromkeys(used, _USED)
    for word in never_suggested():
        weights.pop(word, None)
    return weights


@lru_cache(1)  # A journal has a game for each day.
def _before_any_history(
    listed: tuple[str, ...], allowed: tuple[str, ...]
) -> tuple[dict[str, int], dict[str, int]]:
    """The weights that plain words have if they are not listed, and each listed word's steps."""
    known = commonness()
    plain = (word for word in allowed if word in known and known[word][1])
    weights = {word: n for word in plain if (n := _by_level(_UNLISTED, known[word][0], 0))}
    return weights, {w: _by_level(_STEPS, known[w][0], 1) if w in known else 1 for w in listed}


def discount_used(weights: Mapping[str, int], used: Collection[str]) -> dict[str, int]:
    """Any game's weights, with its used answers made unlikely."""
    fresh = _FRESHNESS if used else 1
    return {word: weight * (1 if word in used else fresh) for word, weight in weights.items()}


def _by_level(table: Iterable[tuple[int, int]], level: int, otherwise: int) -> int:
    return next((value for highest, value in table if level <= highest), otherwise)
