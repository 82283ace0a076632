"""What the daily commands share: their options, and the sentence about which words count."""

from typing import Annotated, Any

from typer import Option

import wordle_compiler as wt
from wordle_compiler.cli.options import GameOptions

Journal = Annotated[
    str | None,
    Option(metavar="FILE|none", help="Your own games. Their answers count as past answers."),
]
Opener = Annotated[
    str | None,
    Option(metavar="W1,W2,...", help="Your own first words. They are advised, and not charged."),
]


def diary_for(game_options: GameOptions, journal: str | None, **others: Any) -> "wt.Diary":
    return wt.open_diary(journal, **game_options.arguments(), **others)


def counted_words(game: "wt.Game", tree: str | None) -> str:
    """A sentence that says which words count as possible answers."""
    count = f"{len(game.answers):,}"
    if game.daily and game.daily.used:
        past = f"{len(game.daily.used):,} past answer{'s' * (len(game.daily.used) > 1)}"
        return f"Counting the daily game's {count} likely answers, with {past} as far less likely."
    if game.daily:
        return f"Counting the daily game's {count} likely answers, with no past answers known."
    return f"Counting the {count} answers of {'this tree' if tree else 'these lists'}."
