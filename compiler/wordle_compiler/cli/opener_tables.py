"""What `openers` and `compare` share: their options, and an opener's figures in every form."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from typer import Option

import wordle_compiler as wt
from wordle_compiler.cli.charts import Bars
from wordle_compiler.cli.tables import Column
from wordle_compiler.system.prose import ordinal, win_rate

Metric = Literal[
    "coverage", "entropy", "groups", "largest", "expected", "casual", "average", "lost"
]
Frequencies = Annotated[
    Literal["guesses", "answers"], Option(help="The list in which coverage counts letters.")
]

Cover = Annotated[
    Literal["answers", "all", "safe"],
    Option(help="With safe, an opener has to win every allowed word, not only the answers."),
]

FIGURES = {
    column.name: column
    for column in (
        Column("opener", is_text=True),
        Column("words_lost", ","),
        Column("gap", "+.4f", "+.3f", none="-"),
        Column("coverage", ","),
        Column("entropy", ".4f", ".2f"),
        Column("groups", ","),
        Column("largest", ","),
        Column("expected", ".4f", ".1f"),
        Column("casual", win_rate, lambda share: win_rate(share, decimals=2)),
        Column("lost", ","),
        Column("average", ".4f", ".3f", none="loses"),
        Column("total", ","),
    )
}
_AXES = {
    "coverage": "Letter coverage (more is better)",
    "entropy": "Bits of information (more is better)",
    "groups": "Patterns of colours (more is better)",
    "largest": "Most answers left (fewer is better)",
    "expected": "Answers left on average (fewer is better)",
    "casual": "Games won by guessing any answer that fits (%)",
    "lost": "Answers lost with the best play",
    "average": "Average guesses with the best play",
}


def columns_of(names: Sequence[str]) -> list[Column]:
    """Those that are not among the figures appear only in CSV."""
    return [FIGURES.get(name) or Column(name, None) for name in names]


def as_json(result: "wt.ScoredOpener", game: "wt.Game", metric: str) -> dict[str, Any]:
    described = {
        "words": result.words,
        "score": result.scores.get(metric),
        "metrics": result.scores,
        "win_rate": result.figures(game.weight).get("casual"),
    }
    if result.rank:
        best, worst = result.rank
        described |= {"rank": best if best == worst else None, "rank_range": result.rank}
    return described


def place(rank: tuple[int, int], openers: int) -> str:
    """Such as "3rd of 14,855" or, if time ran out, "3rd to 90th of 14,855"."""
    return f"{' to '.join(map(ordinal, dict.fromkeys(rank)))} of {openers:,}"


def panel(rows: Sequence[Mapping[str, Any]], metric: str) -> Bars:
    """One figure of each opener, for a chart. Most figures lie close together, so they are dots."""
    values = [row.get(metric) for row in rows]
    if metric == "casual":
        values = [None if share is None else 100 * share for share in values]
    texts = [FIGURES[metric].cell(row, rounded=True) for row in rows]
    labels = [row["opener"] for row in rows]
    return Bars(_AXES[metric], labels, values, texts, from_zero=metric == "lost")


def words_counted(game: "wt.Game", cover: str) -> list[str]:
    """What the totals mean under `safe`."""
    meaning = (
        "The totals are for the answers, in the tree that loses the fewest allowed words. "
        "An opener has an average only if that tree loses none."
    )
    left_out = " Words that a tree leaves out do not count." * bool(game.left_out)
    return [meaning + left_out] * (cover == "safe")


def to_be_won(cover: str) -> str:
    return "every allowed word" if cover == "safe" else "every answer"


def game_in_words(game: "wt.Game") -> str:
    """What the figures are for, so that a table or chart can be understood on its own."""
    answers = f"{len(game.answers):,} {'weighted ' if game.weights else ''}answers"
    return (
        f"The game has {answers} and {len(game.guesses):,} allowed words, "
        f"in {game.mode} mode with a limit of {game.max_guesses}."
    )
