"""A tree's game under other weights, or after other past answers."""

from typing import Any

from wordle_compiler.game.covers import has_daily_words
from wordle_compiler.game.lists import BUNDLED_LISTS, DEFAULT_LIST, bundled_words
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.past import is_keyword
from wordle_compiler.reading.text import Reading, reading_for
from wordle_compiler.reading.weights import Weights
from wordle_compiler.system.errors import InputError


def reweighed(
    game: Game, answers: Words | None, weights: Weights | None, reading: Reading, **options: Any
) -> Game:
    """What a build on the game's words would play for, with these arguments of `load_game`.

    A past alone means the daily model for a game of bundled answers. Any other game keeps its
    own answers and weights, and the past ones become unlikely.
    """
    name, reading = _list_of(game), reading_for(game, reading)
    if is_keyword(weights, "daily") and not has_daily_words(game):
        raise InputError('`weights="daily"` knows only the daily game\'s words: give a file')
    if is_keyword(weights, "daily") or (name and weights is None and answers is None):
        return load_game(name, answers=answers, weights="daily", reading=reading, **options)
    if weights is None and answers is None:
        weights = game.weight_of
    pairs = " ".join(tile + letter for letter, tile in game.alphabet.same.items())
    options["same_letters"] = pairs or "none"
    return load_game(
        answers=answers, guesses=game.guesses, weights=weights, reading=reading, **options
    )


def _list_of(game: Game) -> str | None:
    """The bundled list that the game's answers come from, if they do."""
    if game.daily:
        return game.daily.word_list
    names = [
        name
        for name, (answers, _) in BUNDLED_LISTS.items()
        if not game.weights and game.answers == bundled_words(answers)
    ]
    # Two lists have the same answers, and differ only in their guesses.
    same = (name for name in names if game.guesses == bundled_words(BUNDLED_LISTS[name][1]))
    return next(same, DEFAULT_LIST if DEFAULT_LIST in names else next(iter(names), None))
