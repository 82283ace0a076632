"""The `openers` command."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from solver_runtime.terminal import INTERRUPTED, note
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Chart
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
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.system.effort import SECONDS_TO_FINISH, Effort, parse_size
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.progress import watch

if TYPE_CHECKING:
    from wordle_compiler.openers.results import Ranking


@with_option_groups
def openers_command(
    game_options: GameOptions,
    output: ChartOptions,
    size: Annotated[
        int | None, Option(metavar="1-6", help="How many words the opener has.  [default: 1]")
    ] = None,
    metric: Annotated[
        Metric | None,
        Option(help="What to rank by.  [default: average, for at most a minute]"),
    ] = None,
    then: Annotated[
        Metric | None, Option(help="Rank the openers that tie for first place by this.")
    ] = None,
    top: Annotated[int, Option(metavar="K", help="How many openers to show.")] = 10,
    pool: Annotated[
        str | None, Option(metavar="FILE|answers|common", help="Words that the opener may use.")
    ] = None,
    include: Annotated[
        str, Option(metavar="W1,W2,...", help="Words that the opener must use.")
    ] = "",
    frequencies: Frequencies = "guesses",
    always_wins: Annotated[
        bool,
        Option("--always-wins", help="With --metric casual: find only openers that never lose."),
    ] = False,
    cover: Cover = "answers",
    opener: Annotated[
        str | None,
        Option(metavar="W1,W2,...", help="Score this one opener instead of searching."),
    ] = None,
    rank: Annotated[
        bool, Option("--rank", help="Place --opener among all openers of its size, by --metric.")
    ] = False,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Search for the best fixed opening words, from one to six.

    Example: wordle-tree openers --size 2 --metric entropy
    """
    effort = Effort(jobs, time_limit, parse_size(memory), checkpoint, scheduler)
    output.check(*game_options.files, pool, checkpoint, tree)
    game = game_options.load_or_take(tree)
    if rank and (opener is None or then):
        raise InputError("--rank places one --opener by one --metric: give those, and no --then")
    if opener is not None and (always_wins or (not rank and (pool or include))):
        raise InputError("--opener searches for nothing: drop --pool, --include and the like")
    included = parse_words(game, include)
    if rank and size not in (None, len(parse_words(game, opener or ""))):
        raise InputError("--rank compares openers of the size of --opener: drop --size")
    if size is None:
        size = len(included) + (len(included) not in (3, 6))

    def search() -> tuple["Ranking", str]:
        from wordle_compiler.openers.ranking import default_metric, score_opener, search_openers

        by = metric or default_metric(game, len(parse_words(game, opener or "")) or size, cover)
        shared: dict[str, Any] = {"pool": pool, "include": included, "frequencies": frequencies}
        shared |= {"reading": game_options.reading, "effort": effort, "cover": cover}
        if opener is not None:
            return score_opener(game, opener, rank_by=by if rank else None, **shared), by
        shared |= {"then": then, "top": top, "always_wins": always_wins}
        return search_openers(game, size, metric, **shared), by

    (ranking, by), is_search = watch(effort, search, SECONDS_TO_FINISH), opener is None
    among = f", of those that win {to_be_won(cover)}" * (cover == "safe")
    heading = f"Best by {by}{f', then {then}' if then else ''}{among}: {_status(ranking)}"
    above, below, tips = [heading] * is_search, [], []
    rows = [
        figures_of(result, game)
        | {"proven": "yes" if ranking.proven else "no", "openers": ranking.openers}
        for result in ranking.results
    ]
    for row, number in zip(rows, ranking.ranks, strict=False):
        row["rank"] = number
    if ranking.results:
        best, cover_flags = ranking.results[0], ["--cover", cover] * (cover == "safe")
        if best.rank:
            status = "proven" if ranking.proven else "time ran out; --time-limit gives it more"
            below.append(f"By {by} it is {place(best.rank, ranking.openers)} ({status}).")
        if is_search and not (metric or ranking.proven or time_limit is not None):
            tips.append("To search for longer than a minute, give --time-limit SECONDS.")
        if not is_search and len(best.words) > 1:
            command = ["wordle-tree", "compare", *game_options.flags(), *best.words]
            command += (["--tree", tree] if tree else []) + cover_flags
            tips.append(f"That is one opener. To compare its words: {shlex.join(command)}")
        command = ["build-tree", *game_options.flags(), "--opener", ",".join(best.words)]
        command += cover_flags
        tips += words_counted(game, cover)
        tips += [f"Build its tree with: {shlex.join(command)}"] * (tree is None)
    else:
        above = [_why_none(ranking, always_wins, cover)]
    # An empty cell would pass for a result, so a figure is given for all the rows or for none.
    figures = FIGURES | ({WORDS_LOST.name: WORDS_LOST} if cover == "safe" else {})
    unknown = [name for name in figures if any(name not in row for row in rows)]
    columns = [
        *[Column("rank", "," if output.as_markdown else None)] * (is_search or rank),
        OPENER,
        *(column for name, column in figures.items() if name not in unknown),
        *(Column(name, None) for name in ["proven", *(["worst_rank", "openers"] * rank)]),
    ]
    small_print = " ".join([*below, game_in_words(game)])
    if output.as_markdown:
        below.append(game_in_words(game))
    output.show(_as_json(ranking, game, by, then), Table(columns, rows, above, below, tips))
    if unknown and not output.as_json:
        note(
            f"These columns are left out, as they take long: {', '.join(unknown)}. "
            "--time-limit SECONDS gives them more time, and inf all that they need."
        )
    drawn = dict.fromkeys([by, then or ("casual" if by == "average" else "average")])
    title = heading if is_search else "The opener's figures"
    output.draw(Chart(title, [panel(rows, name) for name in drawn], small_print))
    is_judged = not is_search and by != "lost" and not rank
    loses = is_judged and ranking.results[0].scores.get("average", 0) is None
    raise Exit(INTERRUPTED if effort.interrupted else int(loses or not ranking.results))


def _as_json(ranking: "Ranking", game: Game, metric: str, then: str | None) -> dict[str, Any]:
    results = [
        as_json(result, game, metric) | ({"then": result.scores.get(then)} if then else {})
        for result in ranking.results
    ]
    for result, rank in zip(results, ranking.ranks, strict=False):
        result["rank"] = rank
    return {
        "metric": metric,
        "proven": ranking.proven,
        "ties": ranking.ties,
        "all_ties": ranking.all_ties,
        "openers": ranking.openers,
        "results": results,
        "search_seconds": ranking.search_seconds,
    }


def _why_none(ranking: "Ranking", always_wins: bool, cover: str) -> str:
    if not ranking.proven:
        return (
            "The search stopped before it had found an opener. It is not proven that there is none."
        )
    if ranking.ties:
        return f"All {ranking.ties:,} with the best score lose an answer (proven): try --then lost."
    if always_wins:
        return "After every opener, guessing words that fit can lose (proven)."
    return f"No opener wins {to_be_won(cover)} within the limit (proven)."


def _status(ranking: "Ranking") -> str:
    status = "proven" if ranking.proven else "the best so far, not proven"
    count = f"{ranking.ties:,}" if ranking.all_ties else f"at least {ranking.ties:,}"
    return f"{status}; {count} tie for the best score" if ranking.ties > 1 else status
