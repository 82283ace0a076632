"""The options that choose a day's game: `--journal`, `--past`, and their environment variables."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from typer import Option

from wordle_compiler.cli.options import GameOptions
from wordle_compiler.game.rules import Game
from wordle_compiler.player.defaults import journal_and_past
from wordle_compiler.player.diary import Diary
from wordle_compiler.reading.dates import parse_date

Journal = Annotated[
    str | None,
    Option(metavar="FILE|none", help="Your own games. Their answers count as past answers."),
]
_DAILY_FLAGS = {"--past", "--as-of", "--mode", "--encoding", "--language"}
"""These leave the game the daily one."""


def with_defaults(
    game_options: GameOptions, journal: str | None, is_other_game: bool = False
) -> tuple[GameOptions, str | None]:
    """The options and the journal, completed from the environment unless they name another game."""
    plain = replace(game_options, weights=None) if game_options.weights == "daily" else game_options
    flags = {flag for flag in plain.flags() if flag.startswith("--")}
    journal, past = journal_and_past(
        journal, plain.past, not is_other_game and flags <= _DAILY_FLAGS
    )
    return replace(game_options, past=past), journal


def diary_of(
    game_options: GameOptions, journal: str | None, tree: str | None = None, has_day: bool = False
) -> Diary:
    """Today's game, unless an option names other words and nothing brings a history to them.

    The caller picks the day, so `--as-of` plays no part.
    """
    lists = (game_options.word_list, game_options.answers, game_options.guesses)
    has_history = journal or has_day or game_options.past
    if tree is not None or (any((*lists, game_options.weights)) and not has_history):
        return Diary(journal, game=game_options.load_or_take(tree))
    arguments = replace(game_options, as_of=None).arguments()
    return Diary(journal, reading=game_options.reading, **arguments)


def as_of(game_options: GameOptions) -> date | None:
    """The day that `--as-of` names. Nothing is known of a day after today."""
    given = game_options.as_of
    return None if given is None else min(parse_date(given, "--as-of"), date.today())


def counted_words(game: Game, tree: str | None) -> str:
    """A sentence that says which words count as possible answers."""
    count = f"{len(game.answers):,}"
    if game.daily and game.daily.used:
        past = f"{len(game.daily.used):,} past answer{'s' * (len(game.daily.used) > 1)}"
        return f"Counting the daily game's {count} likely answers, with {past} as far less likely."
    if game.daily:
        return f"Counting the daily game's {count} likely answers, with no past answers known."
    return f"Counting the {count} answers of {'this tree' if tree else 'these lists'}."
