"""The `openers` command."""

import shlex
from typing import Annotated, Any

from typer import Exit, Option

import wordle_compiler as wt
from solver_runtime.terminal import INTERRUPTED, note
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Chart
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
from wordle_compiler.cli.options import GameOptions, LongEffortOptions
from wordle_compiler.cli.tables import ChartOptions, Column, Printout
from wordle_compiler.system.progress import watch


def openers_command(
    game_options: GameOptions,
    effort_options: LongEffortOptions,
    output: ChartOptions,
    among: OpenerOptions,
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
    always_wins: Annotated[
        bool,
        Option("--always-wins", help="With --metric casual: find only openers that never lose."),
    ] = False,
    opener: Annotated[
        str | None,
        Option(metavar="W1,W2,...", help="Score this one opener instead of searching."),
    ] = None,
    rank: Annotated[
        bool, Option("--rank", help="Place --opener among all openers of its size, by --metric.")
    ] = False,
    tree: options.TreeForGame = None,
) -> None:
    """Search for the best fixed opening words, from one to six.

    Example: wordle-tree openers --size 2 --metric entropy
    """
    effort = effort_options.effort()
    output.check(*game_options.files, among.pool, effort.checkpoint, tree)
    game = game_options.load(tree)
    if rank and (opener is None or then):
        raise wt.InputError("--rank places one --opener by one --metric: give those, and no --then")
    if opener is not None and (always_wins or (not rank and (among.pool or among.include))):
        raise wt.InputError("--opener searches for nothing: drop --pool, --include and the like")
    if rank and size not in (None, len(wt.parse_words(game, opener or ""))):
        raise wt.InputError("--rank compares openers of the size of --opener: drop --size")
    given: dict[str, Any] = vars(among) | {"reading": game_options.reading, "effort": effort}

    def search() -> "wt.Ranking":
        if opener is not None:
            return wt.score_opener(game, opener, rank_by=rank and (metric or True), **given)
        return wt.search_openers(
            game, size, metric, then=then, top=top, always_wins=always_wins, **given
        )

    ranking, is_search = watch(effort, search, gives_best_so_far=True), opener is None
    by, rows = metric or ranking.metric, ranking.figures()
    heading = f"Best by {by}" + f", then {then}" * bool(then) + ", for points" * bool(among.points)
    heading += f", of those that win {among.to_be_won}" * among.is_safe + f": {_status(ranking)}"
    above, below, tips = [heading] * is_search, [], []
    if ranking.results:
        best = ranking.results[0]
        if best.rank:
            status = "proven" if ranking.proven else "time ran out; --time-limit gives it more"
            placed = place(best.rank, ranking.openers)
            below.append(f"By {'points' if among.points else by} it is {placed} ({status}).")
            below += recorded_in_words(ranking, by)
        if is_search and not (metric or ranking.proven or effort.time_limit is not None):
            tips.append("To search for longer than a minute, give --time-limit SECONDS.")
        if not is_search and len(best.words) > 1:
            command = ["wordle-tree", "compare", *game_options.flags(), *best.words]
            command += (["--tree", tree] if tree else []) + among.goal_flags()
            tips.append(f"That is one opener. To compare its words: {shlex.join(command)}")
        command = ["build-tree", *game_options.flags(), "--opener", ",".join(best.words)]
        command += among.goal_flags()
        tips += among.meaning(game)
        tips += [f"Build its tree with: {shlex.join(command)}"] * (tree is None)
    else:
        above = [_why_none(ranking, always_wins, among.to_be_won)]
    columns = columns_of(ranking.columns)
    if output.as_markdown and (ranking.ranks or rank):
        columns[0] = Column("rank", ",")
    absent = {"gap", "points", *["words_lost"] * (not among.is_safe)}
    unknown = [name for name in FIGURES if name not in {*absent, *ranking.columns}]
    small_print = " ".join([*below, game_in_words(game)])
    if output.as_markdown:
        below.append(game_in_words(game))
    output.show(_as_json(ranking, game, by, then), Printout(columns, rows, above, below, tips))
    if output.as_csv and is_search and not ranking.proven:
        note(f"These are {_status(ranking)}. So their ranks are not known.")
    if unknown and not output.as_json:
        note(
            f"These columns are left out, as they take long: {', '.join(unknown)}. "
            "--time-limit SECONDS gives them more time, and inf all that they need."
        )
    beside = then or ("casual" if by == "average" else "average")
    drawn = dict.fromkeys([*["points"] * bool(among.points), by, beside])
    title = heading if is_search else "The opener's figures"
    output.draw(Chart(title, [panel(rows, name) for name in drawn], small_print))
    is_judged = not is_search and by != "lost" and not rank
    loses = is_judged and ranking.results[0].scores.get("average", 0) is None
    raise Exit(INTERRUPTED if effort.interrupted else int(loses or not ranking.results))


def _as_json(
    ranking: "wt.Ranking", game: "wt.Game", metric: str, then: str | None
) -> dict[str, Any]:
    results = [
        as_json(result, game, metric) | ({"then": result.scores.get(then)} if then else {})
        for result in ranking.results
    ]
    if ranking.searched is not None:
        for result, row in zip(results, ranking.figures(), strict=True):
            result["rank"] = row["rank"]
    facts = ("proven", "ties", "all_ties", "openers", "searched")
    return {
        "metric": metric,
        **{name: getattr(ranking, name) for name in facts},
        "results": results,
        "search_seconds": ranking.search_seconds,
    }


def _why_none(ranking: "wt.Ranking", always_wins: bool, to_be_won: str) -> str:
    if not ranking.proven:
        return (
            "The search stopped before it had found an opener. It is not proven that there is none."
        )
    if ranking.ties:
        return f"All {ranking.ties:,} with the best score lose an answer (proven): try --then lost."
    if always_wins:
        return "After every opener, guessing words that fit can lose (proven)."
    return f"No opener wins {to_be_won} within the limit (proven)."


def _status(ranking: "wt.Ranking") -> str:
    status = "proven" if ranking.proven else "the best so far, not proven"
    if ranking.searched and not ranking.proven:
        status += f"; {ranking.searched:,} of {ranking.openers:,} were scored or ruled out"
    count = f"{ranking.ties:,}" if ranking.all_ties else f"at least {ranking.ties:,}"
    return f"{status}; {count} tie for the best score" if ranking.ties > 1 else status
