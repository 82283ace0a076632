"""The `compare` command."""

from typing import Annotated, Any

from typer import Argument, Exit, Option

import wordle_compiler as wt
from solver_runtime.terminal import INTERRUPTED
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Bars, Chart
from wordle_compiler.cli.opener_tables import (
    FIGURES,
    Cover,
    Frequencies,
    Metric,
    as_json,
    columns_of,
    game_in_words,
    panel,
    place,
    to_be_won,
    words_counted,
)
from wordle_compiler.cli.options import EffortOptions, GameOptions
from wordle_compiler.cli.tables import ChartOptions, Column, Printout
from wordle_compiler.system.progress import watch

_LEGEND = (
    "The average is the number of guesses in a game, with the best play after the opener.",
    "The gap is how much higher that is than after the best known opener of the same size.",
    "Casual is the share of games won by going on with any listed answer that fits.",
)


def compare_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
    openers: Annotated[
        list[str], Argument(metavar="OPENER...", help="Each is a word, or words joined by commas.")
    ],
    output: ChartOptions,
    rank: Annotated[
        bool, Option("--rank", help="Also place each among all openers of its size, by --metric.")
    ] = False,
    metric: Annotated[
        Metric | None,
        Option(help="What --rank goes by. The gap is always by average.  [default: entropy]"),
    ] = None,
    pool: Annotated[
        str | None,
        Option(metavar="FILE|answers|common", help="Measure against openers of these words only."),
    ] = None,
    include: Annotated[
        str, Option(metavar="W1,W2,...", help="Measure against openers with these words only.")
    ] = "",
    frequencies: Frequencies = "guesses",
    cover: Cover = "answers",
    tree: options.TreeForGame = None,
) -> None:
    """Compare openers with each other, and with the best known.

    Example: wordle-tree compare adieu audio stare crane lyric,upset,nomad
    """
    effort = effort_options.effort()
    output.check(*game_options.files, pool, tree)
    game, is_safe = game_options.load(tree), cover == "safe"
    given: dict[str, Any] = {"pool": pool, "include": include, "frequencies": frequencies}
    given |= {"cover": cover, "reading": game_options.reading, "effort": effort}
    comparison = watch(
        effort,
        lambda: wt.compare_openers(game, openers, rank_by=rank and (metric or True), **given),
        gives_best_so_far=True,
    )
    results, by = comparison.results, metric or comparison.metric
    rows = [
        row | {"place": result.rank and place(result.rank, result.openers)}
        for row, result in zip(comparison.figures(), results, strict=True)
    ]
    columns = columns_of(comparison.columns)
    if rank:
        columns.insert(comparison.columns.index("gap") + 1, Column("place", in_csv=False))
    rivals = " from the pool" * bool(pool) + f" with {include}" * bool(include)
    by_size = {len(result.words): result for result in results}

    def bests(rounded: bool) -> list[str]:
        return [_best_in_words(by_size[n], game, rivals, cover, rounded) for n in sorted(by_size)]

    notes = [
        *_LEGEND,
        *words_counted(game, cover),
        *[f"The places are by {by}."] * rank,
        *bests(output.as_markdown),
    ]
    tips = _tips(comparison, has_default_rank=rank and not metric and not is_safe)
    table = Printout(columns, rows, [game_in_words(game)], notes, tips)
    output.show(_as_json(comparison, game, by), table)
    output.draw(_chart(rows, by, " ".join([game_in_words(game), *bests(rounded=True)])))
    raise Exit(INTERRUPTED if effort.interrupted else 0)


def _best_in_words(
    result: "wt.ComparedOpener", game: "wt.Game", rivals: str, cover: str, rounded: bool
) -> str:
    size = len(result.words)
    kind = {1: "first word", 2: "pair", 3: "triple"}.get(size, f"opener of {size} words") + rivals
    if result.best is None and result.best_is_proven:
        return f"No {kind} wins {to_be_won(cover)} within the limit (proven)."
    if result.best is None:
        return f"The search stopped before it had found any {kind} that wins {to_be_won(cover)}."
    kind += f" that wins {to_be_won(cover)}" * (cover == "safe")
    best = result.best.figures(game.weight)
    found = f"{best['opener']}, at {FIGURES['average'].cell(best, rounded)}"
    if result.best_is_proven:
        return f"The best {kind} is {found} (proven)."
    return f"The best known {kind} is {found} (not proven)."


def _tips(comparison: "wt.Comparison", has_default_rank: bool) -> list[str]:
    tips, (first, *others) = [], comparison.results
    if len(first.words) > 1 and not others:
        tips.append("Commas join words into one opener. To compare the words, put spaces between.")
    if has_default_rank:
        tips.append("To place them by the average, add --metric average. That can take minutes.")
    if any("total" not in result.scores for result in comparison.results):
        tips.append("Time ran out, so some figures are missing; --time-limit gives it more.")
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
    averages = panel(rows, "average")
    gaps = Bars(
        "Guesses behind the best known opener of the same size",
        averages.labels,
        [row["gap"] for row in rows],
        [FIGURES["gap"].cell(row, rounded=True) for row in rows],
    )
    others = [] if metric == "average" else [panel(rows, metric)]
    return Chart("Openers side by side", [averages, gaps, *others], note)
