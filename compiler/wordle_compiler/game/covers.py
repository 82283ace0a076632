"""Covers: which words besides the answers a tree has to reach, and which of them it should win."""

from functools import cache

from wordle_compiler.game.daily import daily_weights
from wordle_compiler.game.lists import BUNDLED_LISTS, BUNDLED_PAST, DEFAULT_LIST, bundled_words
from wordle_compiler.game.rules import Game

COVERS = ("answers", "all", "likely", "safe")


def default_cover(game: Game) -> str:
    """For the optimal strategy. Only the real game picks answers from outside its list."""
    answers, _ = map(bundled_words, BUNDLED_LISTS[DEFAULT_LIST])
    is_closed = game.guesses == bundled_words(BUNDLED_LISTS["nyt-2022"][1])
    is_listed = game.answers == answers and not game.weights
    return "likely" if is_listed and not is_closed and covered_words(game, "likely") else "all"


def covered_words(game: Game, cover: str) -> tuple[str, ...]:
    """The words whose loss counts under this cover, besides the answers."""
    if cover not in ("likely", "safe"):
        return ()
    return likely_words(game.playable()) if cover == "likely" else game.playable().others


def likely_words(game: Game) -> tuple[str, ...]:
    """The allowed words that are not answers, but that the daily game may well pick."""
    return tuple(filter(_expected().__contains__, game.others)) if has_daily_words(game) else ()


def has_daily_words(game: Game) -> bool:
    """Whether nearly all its words are the daily game's, so that some can be called likely."""
    known = set(bundled_words(BUNDLED_LISTS[DEFAULT_LIST][1]))
    return 10 * len(known.intersection(game.guesses)) >= 9 * len(game.guesses)


@cache
def _expected() -> frozenset[str]:
    """Those that the daily model gives a weight to, with the bundled past answers."""
    answers, guesses = map(bundled_words, BUNDLED_LISTS[DEFAULT_LIST])
    return frozenset(daily_weights(answers, guesses, set(bundled_words(BUNDLED_PAST))))
