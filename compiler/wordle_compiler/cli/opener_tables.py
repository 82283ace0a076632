"""What `openers` and `compare` share: their options, and an opener's figures in every form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from typer import Option

import wordle_compiler as wt
from wordle_compiler.cli.charts import Bars
from wordle_compiler.cli.options import Points
from wordle_compiler.cli.tables import Column
from wordle_compiler.system.prose import ordinal, win_rate

Metric = Literal[
    "coverage", "entropy", "groups", "largest", "expected", "casual", "average", "lost"
]
FIGURES = {
    column.name: column
    for column in (
        Column("opener", is_text=True),
        Column("words_lost", ","),
        Column("points", ","),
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
    "points": "Points with the best play (more is better)",
}


@dataclass(frozen=True)
class OpenerOptions:
    """Which openers compete, and for what. Each is the argument of that name in Python."""

    pool: Annotated[
        str | None, Option(metavar="FILE|answers|common", help="Search among these words only.")
    ] = None
    include: Annotated[
        str, Option(metavar="W1,W2,...", help="Search among the openers that start so.")
    ] = ""
    frequencies: Annotated[
        Literal["guesses", "answers"], Option(help="The list in which coverage counts letters.")
    ] = "guesses"
    cover: Annotated[
        Literal["answers", "all", "safe"],
        Option(help="With safe, an opener has to win every allowed word, not only the answers."),
    ] = "answers"
    points: Points = None

    @property
    def is_safe(self) -> bool:
        return self.cover == "safe"

    @property
    def to_be_won(self) -> str:
        return "every allowed word" if self.is_safe else "every answer"

    def goal_flags(self) -> list[str]:
        """Those that another command needs in order to give the same figures."""
        return ["--cover", "safe"] * self.is_safe + (
            ["--points", self.points] if self.points else []
        )

    def meaning(self, game: "wt.Game") -> list[str]:
        """What the figures mean under `safe` and for points."""
        safe = (
            "The totals are for the answers, in the tree that loses the fewest allowed words. "
            "An opener has an average only if that tree loses none."
        ) + " Words that a tree leaves out do not count." * bool(game.left_out)
        points = f"The best play scores most by the points {self.points}, and then guesses least."
        return [safe] * self.is_safe + [points] * bool(self.points)


def columns_of(names: Sequence[str]) -> list[Column]:
    """Those that are not among the figures appear only in CSV."""
    return [FIGURES.get(name) or Column(name, None) for name in names]


def as_json(result: "wt.ScoredOpener", game: "wt.Game", metric: str) -> dict[str, Any]:
    described = {
        "words": result.words,
        "score": result.scores.get(metric),
        "points": result.scores.get("points"),
        "metrics": result.scores,
        "recorded": result.is_recorded,
        "win_rate": result.figures(game.weight).get("casual"),
    }
    if result.rank:
        best, worst = result.rank
        described |= {"rank": best if best == worst else None, "rank_range": result.rank}
    return described


def recorded_in_words(results: Iterable["wt.ScoredOpener"], metric: str) -> list[str]:
    """Which figures were not searched for just now. Any ranks are by this metric."""
    figures = "total and place are" if metric == "average" else "total is"
    sentence = f"A single word's {figures} recorded from a finished search of every first word."
    return [sentence] * any(result.is_recorded for result in results)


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


def game_in_words(game: "wt.Game") -> str:
    """What the figures are for, so that a table or chart can be understood on its own."""
    answers = f"{len(game.answers):,} {'weighted ' if game.weights else ''}answers"
    return (
        f"The game has {answers} and {len(game.guesses):,} allowed words, "
        f"in {game.mode} mode with a limit of {game.max_guesses}."
    )
