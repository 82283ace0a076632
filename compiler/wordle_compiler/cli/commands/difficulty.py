"""The `difficulty` command."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Annotated, Any

from typer import Argument, Option

import wordle_compiler as wt
from wordle_compiler.cli import options
from wordle_compiler.cli.charts import Bars, Chart, Shares
from wordle_compiler.cli.opener_tables import game_in_words
from wordle_compiler.cli.options import GameOptions
from wordle_compiler.cli.tables import ChartOptions, Column, Printout
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words

_PAR = Column("par", ".2f")
_MOST_SHOWN = 5
_SCREENFUL = 40


def difficulty_command(
    game_options: GameOptions,
    output: ChartOptions,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD...]", help="Allowed words.  [default: all answers, hardest first]"),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", help="Show only the N hardest.")] = None,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
) -> None:
    """Say how hard each answer is for an ordinary player.

    Example: wordle-tree difficulty train jolly
    """
    if top is not None and top < 1:
        raise wt.InputError(f"--top must be 1 or more, not {top}")
    output.check(*game_options.files, tree)
    game, effort = game_options.load(tree), wt.Effort(jobs)
    results: Sequence[wt.Difficulty]
    results = watch(effort, lambda: wt.difficulty(game, words or None, effort=effort))
    pars = [each.par for each in results]
    mean = None if words else fmean(pars, [game.weight_of[each.word] for each in results])
    if top:
        results = sorted(results, key=lambda each: -each.par)[:top]
    notes = _notes(game)
    summary = [f"The mean par of the answers is {mean:.2f}."] if mean else []
    legend = "The numbered columns give the share of games that are won with that many guesses."
    tips = ["The hardest words come first; --top 20 shows only those."]
    table = Printout(
        _columns(game),
        [_row(each) for each in results],
        [game_in_words(game)],
        [*summary, legend, *notes],
        tips if not (words or top) and len(results) > _SCREENFUL else [],
    )
    output.show({"results": [*map(asdict, results)], "mean_par": mean, "note": notes[-1]}, table)
    output.draw(_chart(results, mean, " ".join([game_in_words(game), *notes])))


def _notes(game: "wt.Game") -> list[str]:
    model = "The player is a model, fitted to real results of the English game of five letters"
    if game.is_english:
        model += "."
    else:
        means = "the weights and the list's own letters" if game.weights else "its own letters"
        model += f" only. In this list it judges how familiar a word is by {means}."
    return [
        "Par is the mean number of guesses that an ordinary player takes. "
        f"A lost game counts as {game.max_guesses + 1}.",
        model,
    ]


def _columns(game: "wt.Game") -> list[Column]:
    return [
        Column("word", is_text=True),
        _PAR,
        *(Column(str(guesses), ".0%") for guesses in range(1, game.max_guesses + 1)),
        Column("lost", ".1%"),
        Column("look-alikes", lambda text: some_words(text.split(), _MOST_SHOWN), is_text=True),
    ]


def _row(result: "wt.Difficulty") -> dict[str, Any]:
    shares = {str(guesses): share for guesses, share in result.histogram.items()}
    return vars(result) | shares | {"look-alikes": " ".join(result.look_alikes)}


def _chart(results: Sequence["wt.Difficulty"], mean: float | None, note: str) -> Chart:
    words = [each.word for each in results]
    pars = Bars(
        "Par, in guesses",
        words,
        [each.par for each in results],
        [_PAR.cell(vars(each)) for each in results],
        mark=(mean, f"all answers: {mean:.2f}") if mean else None,
    )
    parts = {str(n): [each.histogram[n] for each in results] for n in results[0].histogram}
    parts["lost"] = [each.lost for each in results]
    shares = Shares("Share of games, by the guesses taken", words, parts)
    return Chart("How hard each word is for an ordinary player", [pars, shares], note)
