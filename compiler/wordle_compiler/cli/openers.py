"""The `openers` command."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Exit, Option

from wordle_compiler.cli import options
from wordle_compiler.cli.option_groups import GameOptions, with_option_groups
from wordle_compiler.cli.output import say, say_json, say_table
from wordle_compiler.cli.reporting import INTERRUPTED
from wordle_compiler.cli.watching import SECONDS_TO_FINISH, watch
from wordle_compiler.effort import Effort, parse_size
from wordle_compiler.errors import InputError
from wordle_compiler.reading.typed import parse_words

if TYPE_CHECKING:
    from wordle_compiler.openers.finding import Ranking, ScoredOpener

Metric = Literal["coverage", "entropy", "groups", "expected", "average"]


@with_option_groups
def openers_command(
    game_options: GameOptions,
    size: Annotated[
        int | None, Option(metavar="1|2|3", help="Words in the opener.  [default: 1]")
    ] = None,
    metric: Annotated[Metric, Option(help="What makes an opener good.")] = "coverage",
    then: Annotated[Metric | None, Option(help="Rank the ties for first place by this.")] = None,
    top: Annotated[int, Option(metavar="K", help="How many to show.")] = 10,
    pool: Annotated[
        str | None, Option(metavar="FILE|answers", help="Words that the opener may use.")
    ] = None,
    include: Annotated[str, Option(metavar="W1[,W2]", help="Words that it must use.")] = "",
    frequencies: Annotated[
        Literal["guesses", "answers"], Option(help="Where coverage counts letters.")
    ] = "guesses",
    opener: Annotated[
        str | None, Option(metavar="W1,W2,...", help="Score this opener, and search for nothing.")
    ] = None,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Search for the best one, two or three fixed opening words.

    Example: wordle-tree openers --size 3 --metric coverage --then average
    """
    effort = Effort(jobs, time_limit, parse_size(memory), checkpoint, scheduler)
    game = game_options.load()
    if opener is not None and (pool or include or checkpoint or scheduler):
        raise InputError("--opener searches for nothing: drop --pool, --include and the like")
    included = parse_words(game, include)

    def search() -> "Ranking":
        from wordle_compiler.openers.finding import score_opener, search_openers

        if opener is not None:
            return score_opener(game, opener, frequencies, effort)
        return search_openers(
            game,
            min(3, len(included) + 1) if size is None else size,
            metric,
            then=then,
            top=top,
            pool=pool,
            include=included,
            frequencies=frequencies,
            reading=game_options.reading,
            effort=effort,
        )

    ranking = watch(effort, search, SECONDS_TO_FINISH)
    if as_json:
        say_json(_as_json(ranking, metric, then))
    else:
        _say_ranking(
            ranking,
            sum(game.weight_of.values()),
            f"{metric}, then {then}" if then else metric,
            opener,
        )
        for best in ranking.results[:1]:
            command = ["build-tree", *game_options.flags(), "--opener", ",".join(best.words)]
            say(f"Build its tree with: {shlex.join(command)}")
    loses = opener is not None and ranking.results[0].scores.get("average", 0) is None
    raise Exit(INTERRUPTED if effort.interrupted else int(loses or not ranking.results))


def _as_json(ranking: "Ranking", metric: str, then: str | None) -> dict[str, Any]:
    results = [
        {"words": result.words, "score": result.scores.get(metric), "metrics": result.scores}
        | ({"then": result.scores.get(then)} if then else {})
        for result in ranking.results
    ]
    return {
        "metric": metric,
        "proven": ranking.proven,
        "ties": ranking.ties,
        "results": results,
        "search_seconds": ranking.search_seconds,
    }


def _say_ranking(ranking: "Ranking", weight: int, order: str, opener: str | None) -> None:
    if not ranking.results:
        proven = "No opener wins every answer within the limit (proven)."
        say(proven if ranking.proven else "The search stopped before it had found an opener.")
        return
    if opener is None:
        status = "proven" if ranking.proven else "the best so far, not proven"
        ties = f"; {ranking.ties:,} tie for the best score" if ranking.ties > 1 else ""
        say(f"Best by {order}: {status}{ties}")
    header = ("opener", "coverage", "entropy", "groups", "expected", "average", "total")
    say_table(header, (_row(result, weight) for result in ranking.results))


def _row(result: "ScoredOpener", weight: int) -> list[str]:
    def cell(metric: str, style: str, divisor: int | None = None) -> str:
        score = result.scores.get(metric)
        if score is None:
            return "loses" if metric in result.scores else "?"
        return format(score if divisor is None else score / divisor, style)

    return [
        ",".join(result.words),
        cell("coverage", ","),
        cell("entropy", ".4f"),
        cell("groups", ","),
        cell("expected", ".4f", weight),
        cell("average", ".4f", weight),
        cell("average", ","),
    ]
