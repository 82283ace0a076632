"""The `stats` command."""

from dataclasses import asdict

import wordle_compiler as wt
from wordle_compiler.cli import days, options
from wordle_compiler.cli.charts import Bars, Chart
from wordle_compiler.cli.options import EffortOptions, GameOptions
from wordle_compiler.cli.past import note_missing
from wordle_compiler.cli.tables import ChartOptions, Column, Printout
from wordle_compiler.system.progress import watch

_MOST_OPENERS, _MOST_HABITS, _LONGEST_BAR = 5, 3, 30
_COLUMNS = [
    Column("guesses", is_text=True),
    Column("games", ","),
    Column("share", ".0%"),
    Column("", is_text=True, in_csv=False),
]


def stats_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
    output: ChartOptions,
    journal: days.Journal = None,
    opener: days.Opener = None,
    tree: options.TreeForGame = None,
) -> None:
    """Show your wins, streaks, par, luck, openers and costly habits.

    A time limit is for each turn, and is 4 seconds by default.

    Example: wordle-tree stats --journal games.txt --plot games.png
    """
    if game_options.as_of is not None or game_options.mode not in (None, "normal"):
        raise wt.InputError(
            "each game has its own day and mode in the journal: drop --as-of or --mode"
        )
    effort = effort_options.effort()
    diary = wt.open_diary(journal, tree=tree, opener=opener, **game_options.arguments())
    output.check(diary.journal, *game_options.files)
    record = watch(effort, lambda: wt.stats(diary, effort=effort))
    outcomes = [*record.histogram.items(), ("lost", record.games - record.won)]
    counts = dict(outcomes if record.games else ())
    rows = [
        {"guesses": name, "games": count, "share": count / record.games}
        | {"": "█" * -(-_LONGEST_BAR * count // max(counts.values()))}
        for name, count in counts.items()
    ]
    above = [_wins(record) if record.games else f"{diary.journal} has no game yet."]
    below = [*_comparison(record, diary.limit), *_openers(record), *_habits(record)]
    output.show(asdict(record), Printout(_COLUMNS, rows, above, below))
    games = Bars(
        "Games, by the guesses taken",
        [*map(str, counts)],
        [*counts.values()],
        [f"{count:,}" for count in counts.values()],
    )
    output.draw(Chart("Your games", [games, *_averages(record)], " ".join(above + below[:2])))
    if diary.entries:
        note_missing(diary.missing(diary.entries[-1].date))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _wins(record: "wt.Stats") -> str:
    average = f", in {record.average:.2f} guesses on average" if record.average else ""
    return (
        f"You won {record.won:,} of {_count(record.games, 'game')}{average}. "
        f"Your streak is {_count(record.streak, 'day')}, and your best is {record.best_streak:,}."
    )


def _comparison(record: "wt.Stats", limit: int) -> list[str]:
    lines = []
    if record.par is not None:
        losses = f", counting a lost game as {limit + 1}" * (record.won < record.games)
        lines.append(
            f"You took {record.score:.2f} guesses a game{losses}. On the same days, par (an "
            f"ordinary player) was {record.par:.2f}, and the solver took {record.solver:.2f}."
        )
    if record.cost is not None and record.luck is not None:
        safety = f"playing safe added {record.safety:.2f}, " * (round(record.safety or 0, 2) > 0)
        luck = "good luck saved" if record.luck >= 0 else "bad luck added"
        lines.append(
            f"Against the best play, your choices {'added' if record.cost >= 0 else 'saved'} "
            f"{abs(record.cost):.2f} guesses a game, {safety}and {luck} {abs(record.luck):.2f}."
        )
    if (cost := record.opener_cost) is not None:
        lines.append(
            f"Your opener, {','.join(record.opener)}, is not charged. It takes {abs(cost):.2f} "
            f"guesses a game {'more' if cost >= 0 else 'fewer'} than the solver's first word."
        )
    return lines


def _openers(record: "wt.Stats") -> list[str]:
    named = [
        f"{each.word} ({_count(each.games, 'game')}"
        + (f", average {each.average:.2f})" if each.average else ", none won)")
        for each in record.openers[:_MOST_OPENERS]
    ]
    more = len(record.openers) - len(named)
    rest = f", and {more:,} more" * bool(more)
    return [f"Your first words: {', '.join(named)}{rest}."] * bool(named)


def _habits(record: "wt.Stats") -> list[str]:
    lines = [
        f"{place}. {habit.text}: {habit.cost:.2f} guesses a game. "
        f"The worst of {_count(habit.turns, 'time')} was {habit.example}."
        for place, habit in enumerate(record.habits[:_MOST_HABITS], 1)
    ]
    return ["Your costliest habits:", *lines] if lines else []


def _averages(record: "wt.Stats") -> list[Bars]:
    means = {"You": record.score, "Par": record.par, "The solver": record.solver}
    if record.par is None:
        return []
    texts = [f"{mean:.2f}" for mean in means.values()]
    return [Bars("Guesses a game, on the same days", [*means], [*means.values()], texts)]
