"""What the daily commands share: their options, and the sentence about which words count."""

from typing import Annotated

from typer import Option

import wordle_compiler as wt

Journal = Annotated[
    str | None,
    Option(metavar="FILE|none", help="Your own games. Their answers count as past answers."),
]
Opener = Annotated[
    str | None,
    Option(metavar="W1,W2,...", help="Your own first words. They are advised, and not charged."),
]


def counted_words(game: "wt.Game", tree: str | None) -> str:
    """A sentence that says which words count as possible answers."""
    count = f"{len(game.answers):,}"
    if game.daily and game.daily.used:
        past = f"{len(game.daily.used):,} past answer{'s' * (len(game.daily.used) > 1)}"
        return f"Counting the daily game's {count} likely answers, with {past} as far less likely."
    if game.daily:
        return f"Counting the daily game's {count} likely answers, with no past answers known."
    return f"Counting the {count} answers of {'this tree' if tree else 'these lists'}."
