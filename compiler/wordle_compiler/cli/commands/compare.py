"""The `compare` command."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from solver_runtime.terminal import INTERRUPTED
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Bars, Chart
from wordle_compiler.cli.opener_tables import (
    FIGURES,
    OPENER,
    WORDS_LOST,
    Cover,
    Frequencies,
    Metric,
    as_json,
    figures_of,
    game_in_words,
    panel,
    place,
    to_be_won,
    words_counted,
)
from wordle_compiler.cli.options import GameOptions, with_option_groups
from wordle_compiler.cli.tables import ChartOptions, Column, Table
from wordle_compiler.game.rules import Game
from wordle_compiler.system.effort import SECONDS_TO_FINISH, Effort, parse_size
from wordle_compiler.system.progress import watch

if TYPE_CHECKING:
    from wordle_compiler.openers.comparison import ComparedOpener, Comparison

_GAP = Column("gap", "+.4f", "+.3f", none="-")
_SHOWN = ("casual", "entropy", "expected", "largest", "groups", "coverage", "lost", "total")
_LEGEND = (
    "The average is the number of guesses in a game, with the best play after the opener.",
    "The gap is how much higher that is than after the best known opener of the same size.",
    "Casual is the share of games won by going on with any listed answer that fits.",
)


@with_option_groups
def compare_command(
    game_options: GameOptions,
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
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
) -> None:
    """Compare openers with each other, and with the best known of their size.

    Example: wordle-tree compare adieu audio stare crane lyric,upset,nomad
    """
    effort = Effort(jobs, time_limit, parse_size(memory))
    output.check(*game_options.files, pool, tree)
    game, is_safe = game_options.load_or_take(tree), cover == "safe"
    by = metric or ("entropy" if rank and not is_safe else "average")

    def search() -> "Comparison":
        from wordle_compiler.openers.comparison import compare_openers

        return compare_openers(
            game,
            openers,
            rank_by=by if rank else None,
            pool=pool,
            include=include,
            frequencies=frequencies,
            cover=cover,
            reading=game_options.reading,
            effort=effort,
        )

    comparison = watch(effort, search, SECONDS_TO_FINISH)
    results = comparison.results
    rows = [_row(result, game) for result in results]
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
    table = Table(_columns(rank, is_safe), rows, [game_in_words(game)], notes, tips)
    output.show(_as_json(comparison, game, by), table)
    output.draw(_chart(rows, by, " ".join([game_in_words(game), *bests(rounded=True)])))
    raise Exit(INTERRUPTED if effort.interrupted else 0)


def _columns(rank: bool, is_safe: bool) -> list[Column]:
    places = [Column("place", in_csv=False)] * rank
    in_csv = ["best", "best_proven", *(["rank", "worst_rank", "openers"] * rank)]
    shown = [OPENER, *[WORDS_LOST] * is_safe, FIGURES["average"], _GAP, *places]
    return [*shown, *(FIGURES[name] for name in _SHOWN), *(Column(name, None) for name in in_csv)]


def _row(result: "ComparedOpener", game: Game) -> dict[str, Any]:
    return figures_of(result, game) | {
        "gap": result.gap,
        "place": result.rank and place(result.rank, result.openers),
        "openers": result.openers,
        "best": result.best and ",".join(result.best.words),
        "best_proven": "yes" if result.best_is_proven else "no",
    }


def _best_in_words(
    result: "ComparedOpener", game: Game, rivals: str, cover: str, rounded: bool
) -> str:
    size = len(result.words)
    kind = {1: "first word", 2: "pair", 3: "triple"}.get(size, f"opener of {size} words") + rivals
    if result.best is None and result.best_is_proven:
        return f"No {kind} wins {to_be_won(cover)} within the limit (proven)."
    if result.best is None:
        return f"The search stopped before it had found any {kind} that wins {to_be_won(cover)}."
    kind += f" that wins {to_be_won(cover)}" * (cover == "safe")
    best = figures_of(result.best, game)
    found = f"{best['opener']}, at {FIGURES['average'].cell(best, rounded)}"
    if result.best_is_proven:
        return f"The best {kind} is {found} (proven)."
    return f"The best known {kind} is {found} (not proven)."


def _tips(comparison: "Comparison", has_default_rank: bool) -> list[str]:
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


def _as_json(comparison: "Comparison", game: Game, metric: str) -> dict[str, Any]:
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
        [_GAP.cell(row, rounded=True) for row in rows],
    )
    others = [] if metric == "average" else [panel(rows, metric)]
    return Chart("Openers side by side", [averages, gaps, *others], note)
