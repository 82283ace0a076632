"""The `backtest` command."""

from typing import Annotated, Any

from typer import Argument, Exit, Option

import wordle_compiler as wt
from solver_runtime.terminal import say, say_json
from wordle_compiler.cli import options
from wordle_compiler.cli.options import BuildOptions, EffortOptions, GameOptions
from wordle_compiler.cli.output import say_histogram
from wordle_compiler.system.progress import watch

_READING_FLAGS = ("--length", "--encoding", "--language")


def backtest_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
    days: Annotated[str, Option(metavar="FILE|ADDRESS|bundled", help="The answers of real days.")],
    build_options: BuildOptions,
    name: Annotated[
        str | None, Argument(metavar="[TREE]", help="A tree file, or the name of a bundled tree.")
    ] = None,
    first: Annotated[str | None, Option("--from", metavar="DATE", help="The first day.")] = None,
    last: Annotated[str | None, Option("--to", metavar="DATE", help="The last day.")] = None,
    rebuild_every: Annotated[
        int | None, Option(metavar="N", help="Build a tree every N days, from the earlier days.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play the answers of real days.

    A time limit is for each build.

    Example: wordle-tree backtest daily --days answers.txt --from 2026-01-01
    """
    effort, reading = effort_options.effort(), game_options.reading
    _check_options(name, rebuild_every, game_options, build_options)

    given: dict[str, Any] = {"first": first, "last": last, "reading": reading}
    if name is not None:
        result = watch(effort, lambda: wt.backtest(name, days, **given))
    else:
        game = {key: value for key, value in game_options.arguments().items() if key != "reading"}
        given |= {"game_options": game, "build_options": vars(build_options), "effort": effort}
        result = watch(effort, lambda: wt.backtest_rebuilding(days, rebuild_every or 0, **given))
    if as_json:
        say_json(_as_json(result))
    else:
        _say_backtest(result)
    raise Exit(1 if result.failures else 0)


def _check_options(
    name: str | None, rebuild_every: int | None, game: GameOptions, build: BuildOptions
) -> None:
    if (name is None) == (rebuild_every is None):
        raise wt.InputError("give either a tree, or --rebuild-every N with the options of a build")
    flags = [
        f for f in build.flags() + game.flags() if f.startswith("--") and f not in _READING_FLAGS
    ]
    if name is not None and flags:
        raise wt.InputError(f"{flags[0]} is for --rebuild-every: a tree is played as it is")


def _as_json(result: "wt.Backtest") -> dict[str, Any]:
    return {
        "days": len(result.games),
        "solved": len(result.games) - len(result.failures),
        "average": result.average,
        "standard_error": result.standard_error,
        "histogram": result.histogram,
        "failures": [
            {"date": day.date and str(day.date), "word": day.word, "guesses": taken or None}
            for day, taken in result.failures
        ],
        "trees": result.trees,
    }


def _say_backtest(result: "wt.Backtest") -> None:
    count, dates = len(result.games), [day.date for day, _ in result.games if day.date]
    span = f", from {min(dates)} to {max(dates)}" if len(dates) == count else ""
    trees = f", on {result.trees:,} trees" if result.trees > 1 else ""
    won = f"{count - len(result.failures):,} of {count:,} won within {result.limit}"
    say(f"Days:     {won}{span}{trees}")
    if result.average is not None:
        error = result.standard_error
        spread = "" if error is None else f", standard error {error:.3f}"
        say(f"Guesses:  average {result.average:.3f}{spread}")
    say_histogram(result.histogram, result.limit)
    for day, taken in result.failures:
        outcome = f"takes {taken}" if taken else "is never reached"
        say(f"Lost: {day.date or f'{day.place}:'} {day.word} {outcome}")
