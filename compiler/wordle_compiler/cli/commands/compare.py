"""The `compare` command."""

from dataclasses import replace
from typing import Annotated, Any

from typer import Argument, Exit, Option

import wordle_compiler as wt
from solver_runtime.terminal import INTERRUPTED
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Bars, Chart
from wordle_compiler.cli.opener_tables import (
    FIGURES,
    Metric,
    OpenerOptions,
    as_json,
    columns_of,
    game_in_words,
    panel,
    place,
    recorded_in_words,
)
from wordle_compiler.cli.options import EffortOptions, GameOptions
from wordle_compiler.cli.tables import ChartOptions, Column, Printout
from wordle_compiler.system.progress import watch


def compare_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
    output: ChartOptions,
    among: OpenerOptions,
    openers: Annotated[
        list[str] | None, Argument(metavar="OPENER", help="A word, or words joined by commas.")
    ] = None,
    file: Annotated[
        str | None, Option("--file", metavar="FILE", help="Openers, one a line.")
    ] = None,
    rank: Annotated[
        bool, Option("--rank", help="Also place each among all openers of its size, by --metric.")
    ] = False,
    metric: Annotated[
        Metric | None,
        Option(help="What --rank goes by. It does not change the gap.  [default: entropy]"),
    ] = None,
    tree: options.TreeForGame = None,
) -> None:
    """Compare openers with each other, and with the best known.

    Example: wordle-tree compare adieu audio stare crane lyric,upset,nomad
    """
    effort = effort_options.effort()
    output.check(*game_options.files, among.pool, file, tree)
    game = game_options.load(tree)
    given: dict[str, Any] = vars(among) | {"file": file, "rank_by": rank and (metric or True)}
    given |= {"reading": game_options.reading, "effort": effort}
    comparison = watch(
        effort, lambda: wt.compare_openers(game, openers or (), **given), gives_best_so_far=True
    )
    by = metric or comparison.metric
    if by != comparison.metric:  # Recorded ranks would pass for ranks by --metric.
        comparison = replace(comparison, results=tuple(replace(r, rank=None) for r in comparison))
    results, has_places = comparison.results, "rank" in comparison.columns
    rows = [
        row | {"place": result.rank and place(result.rank, result.openers)}
        for row, result in zip(comparison.figures(), results, strict=True)
    ]
    columns = columns_of(comparison.columns)
    if has_places:
        columns.insert(comparison.columns.index("gap") + 1, Column("place", in_csv=False))
    by_size = {len(result.words): result for result in results}

    def bests(rounded: bool) -> list[str]:
        return [_best_in_words(by_size[n], game, among, rounded) for n in sorted(by_size)]

    gap = "how many fewer points a game it scores" if among.points else "how much higher that is"
    notes = [
        "The average is the number of guesses in a game, with the best play after the opener.",
        f"The gap is {gap} than after the best known opener of the same size.",
        "Casual is the share of games won by going on with any listed answer that fits.",
        *among.meaning(game),
        *[f"The places are by {'points' if among.points else by}."] * has_places,
        *recorded_in_words(results, by),
        *bests(output.as_markdown),
    ]
    tips = _tips(comparison, has_default_rank=not metric and by != "average")
    table = Printout(columns, rows, [game_in_words(game)], notes, tips)
    output.show(_as_json(comparison, game, by), table)
    small_print = " ".join([game_in_words(game), *bests(rounded=True)])
    output.draw(_chart(rows, "points" if among.points else by, small_print))
    raise Exit(INTERRUPTED if effort.interrupted else 0)


def _best_in_words(
    result: "wt.ComparedOpener", game: "wt.Game", among: OpenerOptions, rounded: bool
) -> str:
    size = len(result.words)
    kind = {1: "first word", 2: "pair", 3: "triple"}.get(size, f"opener of {size} words")
    kind += " from the pool" * bool(among.pool) + f" with {among.include}" * bool(among.include)
    if result.best is None and result.best_is_proven:
        return f"No {kind} wins {among.to_be_won} within the limit (proven)."
    if result.best is None:
        return f"The search stopped before it had found any {kind} that wins {among.to_be_won}."
    kind += f" that wins {among.to_be_won}" * among.is_safe
    best = result.best.figures(game.weight)
    points = f"{FIGURES['points'].cell(best)} points and " * bool(among.points)
    found = f"{best['opener']}, at {points}{FIGURES['average'].cell(best, rounded)}"
    if result.best_is_proven:
        return f"The best {kind} is {found} (proven)."
    return f"The best known {kind} is {found} (not proven)."


def _tips(comparison: "wt.Comparison", has_default_rank: bool) -> list[str]:
    tips, (first, *others) = [], comparison.results
    if len(first.words) > 1 and not others:
        tips.append("Commas join words into one opener. To compare the words, put spaces between.")
    if has_default_rank:
        cost = "" if all(each.is_recorded for each in comparison) else " That can take minutes."
        tips.append(f"To place them by the average, add --metric average.{cost}")
    if not all(result.scores.keys() >= {"total", "casual"} for result in comparison.results):
        tips.append(
            "Some figures are missing, as they take long; --time-limit gives them more time."
        )
    if any(len(set(result.rank or ())) > 1 for result in comparison.results):
        tips.append("Time ran out, so some places are ranges; --time-limit gives it more.")
    return tips


def _as_json(comparison: "wt.Comparison", game: "wt.Game", metric: str) -> dict[str, Any]:
    results = [
        as_json(result, game, metric)
        | {
            "gap": result.gap,
            "best": result.best and as_json(result.best, game, metric),
            "best_proven": result.best_is_proven,
            "openers": result.openers,
        }
        for result in comparison.results
    ]
    return {
        "metric": metric,
        "proven": comparison.proven,
        "results": results,
        "search_seconds": comparison.search_seconds,
    }


def _chart(rows: list[dict[str, Any]], metric: str, note: str) -> Chart:
    averages, unit = panel(rows, "average"), "Points" if metric == "points" else "Guesses"
    gaps = Bars(
        f"{unit} behind the best known opener of the same size",
        averages.labels,
        [row["gap"] for row in rows],
        [FIGURES["gap"].cell(row, rounded=True) for row in rows],
    )
    others = [] if metric == "average" else [panel(rows, metric)]
    return Chart("Openers side by side", [averages, gaps, *others], note)
