"""The `openers` command."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Exit, Option

from wordle_compiler.cli import options
from wordle_compiler.cli.option_groups import GameOptions, with_option_groups
from wordle_compiler.cli.output import ordinal, say, say_csv, say_json, say_table
from wordle_compiler.cli.reporting import INTERRUPTED
from wordle_compiler.cli.watching import SECONDS_TO_FINISH, watch
from wordle_compiler.effort import Effort, parse_size
from wordle_compiler.errors import InputError
from wordle_compiler.formats.crib import win_rate
from wordle_compiler.reading.typed import parse_words

if TYPE_CHECKING:
    from wordle_compiler.openers.results import Ranking, ScoredOpener

Metric = Literal[
    "coverage", "entropy", "groups", "largest", "expected", "casual", "average", "lost"
]
_STYLES = {
    "coverage": ",",
    "entropy": ".4f",
    "groups": ",",
    "largest": ",",
    "expected": ".4f",
    "casual": "",
    "lost": ",",
    "average": ".4f",
    "total": ",",
}


@with_option_groups
def openers_command(
    game_options: GameOptions,
    size: Annotated[
        int | None, Option(metavar="1-6", help="Words in the opener.  [default: 1]")
    ] = None,
    metric: Annotated[Metric, Option(help="What makes an opener good.")] = "coverage",
    then: Annotated[Metric | None, Option(help="Rank the ties for first place by this.")] = None,
    top: Annotated[int, Option(metavar="K", help="How many to show.")] = 10,
    pool: Annotated[
        str | None, Option(metavar="FILE|answers|common", help="Words that the opener may use.")
    ] = None,
    include: Annotated[str, Option(metavar="W1,W2,...", help="Words that it must use.")] = "",
    frequencies: Annotated[
        Literal["guesses", "answers"], Option(help="Where coverage counts letters.")
    ] = "guesses",
    always_wins: Annotated[
        bool, Option("--always-wins", help="With --metric casual: only openers that never lose.")
    ] = False,
    opener: Annotated[
        str | None, Option(metavar="W1,W2,...", help="Score this opener, and search for nothing.")
    ] = None,
    rank: Annotated[
        bool, Option("--rank", help="Place --opener among all of its size, by --metric.")
    ] = False,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """Search for the best fixed opening words, from one to six.

    Example: wordle-tree openers --size 3 --metric casual --pool common
    """
    effort = Effort(jobs, time_limit, parse_size(memory), checkpoint, scheduler)
    options.check_one_format(as_json, as_csv)
    game = game_options.load()
    if rank and (opener is None or then):
        raise InputError("--rank places one --opener by one --metric: give those, and no --then")
    if opener is not None and (always_wins or (not rank and (pool or include))):
        raise InputError("--opener searches for nothing: drop --pool, --include and the like")
    included = parse_words(game, include)
    if rank and size not in (None, len(parse_words(game, opener or ""))):
        raise InputError("--rank compares openers of the size of --opener: drop --size")
    if size is None:
        size = len(included) + (len(included) not in (3, 6))

    def search() -> "Ranking":
        from wordle_compiler.openers.finding import score_opener, search_openers

        shared: dict[str, Any] = {"pool": pool, "include": included, "frequencies": frequencies}
        shared |= {"reading": game_options.reading, "effort": effort}
        if opener is not None:
            return score_opener(game, opener, rank_by=metric if rank else None, **shared)
        return search_openers(
            game, size, metric, then=then, top=top, always_wins=always_wins, **shared
        )

    ranking, weight = watch(effort, search, SECONDS_TO_FINISH), sum(game.weight_of.values())
    if as_json:
        say_json(_as_json(ranking, metric, then, weight))
    elif as_csv:
        _say_csv(ranking, weight, rank)
    elif not ranking.results:
        say(_why_none(ranking, always_wins))
    else:
        if opener is None:
            say(f"Best by {metric}{f', then {then}' if then else ''}: {_status(ranking)}")
        say_table(["opener", *_STYLES], (_row(result, weight) for result in ranking.results))
        best = ranking.results[0]
        if best.rank:
            places = " to ".join(map(ordinal, dict.fromkeys(best.rank)))
            status = "proven" if ranking.proven else "time ran out; --time-limit gives it more"
            say(f"By {metric} it is {places} of {ranking.openers:,} ({status}).")
        command = ["build-tree", *game_options.flags(), "--opener", ",".join(best.words)]
        say(f"Build its tree with: {shlex.join(command)}")
    is_judged = opener is not None and metric != "lost" and not rank
    loses = is_judged and ranking.results[0].scores.get("average", 0) is None
    raise Exit(INTERRUPTED if effort.interrupted else int(loses or not ranking.results))


def _as_json(ranking: "Ranking", metric: str, then: str | None, weight: int) -> dict[str, Any]:
    def describe(result: "ScoredOpener") -> dict[str, Any]:
        scores = result.scores
        described: dict[str, Any] = {
            "words": result.words,
            "score": scores.get(metric),
            "metrics": scores,
        }
        described["win_rate"] = _figures(result, weight).get("casual")
        if then:
            described["then"] = scores.get(then)
        if result.rank:
            best, worst = result.rank
            described |= {"rank": best if best == worst else None, "rank_range": result.rank}
        return described

    return {
        "metric": metric,
        "proven": ranking.proven,
        "ties": ranking.ties,
        "all_ties": ranking.all_ties,
        "openers": ranking.openers,
        "results": list(map(describe, ranking.results)),
        "search_seconds": ranking.search_seconds,
    }


def _say_csv(ranking: "Ranking", weight: int, rank: bool) -> None:
    header = ["opener", *_STYLES, "proven", *(["rank", "worst_rank", "openers"] if rank else [])]
    rows = (
        [
            ",".join(result.words),
            *map(_figures(result, weight).get, _STYLES),
            "yes" if ranking.proven else "no",
            *([*result.rank, ranking.openers] if result.rank else []),
        ]
        for result in ranking.results
    )
    say_csv(header, rows)


def _why_none(ranking: "Ranking", always_wins: bool) -> str:
    if not ranking.proven:
        return "The search stopped before it had found an opener."
    if ranking.ties:
        return f"All {ranking.ties:,} with the best score lose an answer (proven): try --then lost."
    if always_wins:
        return "After every opener, guessing words that fit can lose (proven)."
    return "No opener wins every answer within the limit (proven)."


def _status(ranking: "Ranking") -> str:
    status = "proven" if ranking.proven else "the best so far, not proven"
    count = f"{ranking.ties:,}" if ranking.all_ties else f"at least {ranking.ties:,}"
    return f"{status}; {count} tie for the best score" if ranking.ties > 1 else status


def _figures(result: "ScoredOpener", weight: int) -> dict[str, Any]:
    """The scores as tables show them: sums over the answers become averages."""
    figures = dict(result.scores)
    for name in ("expected", "average", "casual"):
        if (score := figures.get(name)) is not None:
            figures[name] = 1 - score / weight if name == "casual" else score / weight
    return figures


def _row(result: "ScoredOpener", weight: int) -> list[str]:
    figures = _figures(result, weight)

    def cell(name: str) -> str:
        if figures.get(name) is None:
            return "loses" if name in figures else "?"
        return format(figures[name], _STYLES[name]) if _STYLES[name] else win_rate(figures[name])

    return [",".join(result.words), *map(cell, _STYLES)]
