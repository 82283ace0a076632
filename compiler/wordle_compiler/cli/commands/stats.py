"""The `stats` command."""

import os
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Option

from wordle_compiler.cli import days, options
from wordle_compiler.cli.charts import Bars, Chart
from wordle_compiler.cli.options import GameOptions, with_option_groups
from wordle_compiler.cli.tables import ChartOptions, Column, Table
from wordle_compiler.player.defaults import note_missing
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.progress import watch

if TYPE_CHECKING:
    from wordle_compiler.player.stats import Stats

_MOST_OPENERS, _MOST_HABITS, _LONGEST_BAR = 5, 3, 30
_COLUMNS = [
    Column("guesses", is_text=True),
    Column("games", ","),
    Column("share", ".0%"),
    Column("", is_text=True, in_csv=False),
]


@with_option_groups
def stats_command(
    game_options: GameOptions,
    output: ChartOptions,
    journal: days.Journal = None,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="Search time for each turn.  [default: 4]")
    ] = None,
) -> None:
    """Show your record: wins, streaks, par, luck, openers and costly habits.

    Example: wordle-tree stats --journal games.txt --plot games.png
    """
    game_options, journal = days.with_defaults(game_options, journal, tree is not None)
    if journal is None:
        raise InputError("name your journal with --journal FILE, or in WORDLE_TREE_JOURNAL")
    if not os.path.lexists(journal):
        raise InputError(f"{journal}: no such file; wordle-solve --journal FILE starts one")
    if game_options.as_of is not None or game_options.mode != "normal":
        raise InputError(
            "each game has its own day and mode in the journal: drop --as-of or --mode"
        )
    output.check(journal, *game_options.files)
    effort, diary = Effort(jobs, time_limit), days.diary_of(game_options, journal, tree)

    def review_all() -> "Stats":
        from wordle_compiler.player.stats import stats_of

        return stats_of(diary, effort)

    record = watch(effort, review_all)
    outcomes = [*record.histogram.items(), ("lost", record.games - record.won)]
    counts = dict(outcomes if record.games else ())
    rows = [
        {"guesses": name, "games": count, "share": count / record.games}
        | {"": "█" * -(-_LONGEST_BAR * count // max(counts.values()))}
        for name, count in counts.items()
    ]
    above = [_wins(record) if record.games else f"{journal} has no game yet."]
    below = [*_comparison(record, diary.limit), *_openers(record), *_habits(record)]
    output.show(asdict(record), Table(_COLUMNS, rows, above, below))
    games = Bars(
        "Games, by the guesses taken",
        [*map(str, counts)],
        [*counts.values()],
        [f"{count:,}" for count in counts.values()],
    )
    output.draw(Chart("Your games", [games, *_averages(record)], " ".join(above + below[:2])))
    if last := diary.entry():
        note_missing(diary.missing(last.date))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _wins(record: "Stats") -> str:
    average = f", in {record.average:.2f} guesses on average" if record.average else ""
    return (
        f"You won {record.won:,} of {_count(record.games, 'game')}{average}. "
        f"Your streak is {_count(record.streak, 'day')}, and your best is {record.best_streak:,}."
    )


def _comparison(record: "Stats", limit: int) -> list[str]:
    lines = []
    if record.par is not None:
        losses = f", counting a lost game as {limit + 1}" * (record.won < record.games)
        lines.append(
            f"You took {record.score:.2f} guesses a game{losses}. On the same days, par (an "
            f"ordinary player) was {record.par:.2f}, and the solver took {record.solver:.2f}."
        )
    if record.cost is not None and record.luck is not None:
        luck = "good luck saved" if record.luck >= 0 else "bad luck added"
        lines.append(
            f"Against the best play, your choices {'added' if record.cost >= 0 else 'saved'} "
            f"{abs(record.cost):.2f} guesses a game, and {luck} {abs(record.luck):.2f}."
        )
    return lines


def _openers(record: "Stats") -> list[str]:
    named = [
        f"{each.word} ({_count(each.games, 'game')}"
        + (f", average {each.average:.2f})" if each.average else ", none won)")
        for each in record.openers[:_MOST_OPENERS]
    ]
    more = len(record.openers) - len(named)
    rest = f", and {more:,} more" * bool(more)
    return [f"Your first words: {', '.join(named)}{rest}."] * bool(named)


def _habits(record: "Stats") -> list[str]:
    lines = [
        f"{place}. {habit.text}: {habit.cost:.2f} guesses a game. "
        f"The worst of {_count(habit.turns, 'time')} was {habit.example}."
        for place, habit in enumerate(record.habits[:_MOST_HABITS], 1)
    ]
    return ["Your costliest habits:", *lines] if lines else []


def _averages(record: "Stats") -> list[Bars]:
    means = {"You": record.score, "Par": record.par, "The solver": record.solver}
    if record.par is None:
        return []
    texts = [f"{mean:.2f}" for mean in means.values()]
    return [Bars("Guesses a game, on the same days", [*means], [*means.values()], texts)]
