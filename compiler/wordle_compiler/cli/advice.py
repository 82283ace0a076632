"""The `advise` and `review` commands."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from solver_runtime import load
from solver_runtime.terminal import with_chances
from wordle_compiler.cli import options
from wordle_compiler.cli.option_groups import GameOptions, with_option_groups
from wordle_compiler.cli.output import say, say_json, say_table, some_words
from wordle_compiler.cli.watching import watch
from wordle_compiler.effort import Effort, parse_size
from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import game_of
from wordle_compiler.reading.typed import parse_rows, parse_words

if TYPE_CHECKING:
    from wordle_compiler.analysis.advice import Advice
    from wordle_compiler.analysis.review import Turn


@with_option_groups
def advise_command(
    game_options: GameOptions,
    rows: Annotated[
        list[str] | None, Argument(metavar="[GUESS:COLOURS ...]", help="The game so far.")
    ] = None,
    top: Annotated[int, Option(metavar="K", help="How many guesses to show.")] = 5,
    tree: Annotated[
        str | None, Option("--tree", metavar="TREE", help="Take the words and rules of this tree.")
    ] = None,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = 10,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Find the best next guesses from any position.

    Example: wordle-tree advise salet:BBBBB
    """
    effort = Effort(jobs, time_limit, parse_size(memory))
    if tree is not None and game_options.flags():
        raise InputError(f"--tree brings its own words and rules: drop {game_options.flags()[0]}")
    game = game_options.load() if tree is None else game_of(load(tree))
    played = parse_rows(game, rows or [])

    def search() -> "Advice":
        from wordle_compiler.analysis.advice import advise

        return advise(game, played, top, effort)

    advice = watch(effort, search)
    if as_json:
        say_json(asdict(advice))
    else:
        _say_advice(advice, game.weights is not None)


def _say_advice(advice: "Advice", weighted: bool) -> None:
    left = len(advice.candidates)
    if advice.widened:
        say("No listed answer fits, so all the allowed words count.")
    shown = with_chances(advice.chances) if weighted and not advice.widened else advice.candidates
    say(f"{left:,} {'word' if left == 1 else 'words'} left: {some_words(shown, 30)}")
    if advice.others and not advice.widened:
        say(f"Not listed as answers, but allowed: {some_words(advice.others, 10)}")
    if advice.results[0].lost:
        sure = "is" if advice.proven else "was found that is"
        say(f"No guess {sure} sure to win in the turns left. These win most often.")
    if not advice.proven:
        say("The best found within --time-limit, not proven.")
    say_table(
        ("guess", "expected", "worst", "total", "wins"),
        (
            (
                r.word,
                f"{r.expected:.4f}",
                r.worst,
                f"{r.weighted_total:,}",
                f"{left - r.lost:,}/{left:,}",
            )
            for r in advice.results
        ),
    )


@with_option_groups
def review_command(
    game_options: GameOptions,
    words: Annotated[
        list[str], Argument(metavar="GUESS ... ANSWER", help="The guesses, and last the answer.")
    ],
    jobs: options.Jobs = None,
    time_limit: Annotated[
        float, Option(metavar="SECONDS", help="For each turn; then the best found counts.")
    ] = 4,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Rate a finished game, turn by turn.

    Example: wordle-tree review adieu crony throb robot
    """
    effort, game = Effort(jobs, time_limit, parse_size(memory)), game_options.load()
    guesses = parse_words(game, words)
    if not guesses:
        raise InputError("name the guesses of the game, and last the answer")

    def search() -> "list[Turn]":
        from wordle_compiler.analysis.review import review

        return review(game, guesses, effort)

    turns = watch(effort, search)
    totals = {
        "guesses": len(turns),
        "expected": turns[0].best.expected,
        "cost": sum(turn.cost for turn in turns),
        "luck": sum(turn.luck for turn in turns),
        "proven": all(turn.proven for turn in turns),
    }
    if as_json:
        say_json({"answer": guesses[-1], **totals, "turns": [_turn_json(turn) for turn in turns]})
    else:
        _say_review(turns, totals)


def _turn_json(turn: "Turn") -> dict[str, Any]:
    return {
        "guess": turn.played.word,
        "colours": turn.colours,
        "candidates": turn.candidates,
        "best": turn.best.word,
        "expected": turn.best.expected,
        "cost": turn.cost,
        "luck": turn.luck,
        "risked": turn.played.lost - turn.best.lost,
        "proven": turn.proven,
    }


def _say_review(turns: "list[Turn]", totals: dict[str, Any]) -> None:
    say_table(
        ("guess", "colours", "best", "words left", "cost", "luck"),
        (
            (
                turn.played.word,
                turn.colours,
                turn.best.word + ("" if turn.proven else "*"),
                f"{turn.candidates:,}",
                f"{turn.cost:+z.3f}",
                f"{turn.luck:+z.3f}",
            )
            for turn in turns
        ),
        left=3,
    )
    say(
        f"{totals['guesses']} guesses = {totals['expected']:.3f} expected with the best play, "
        f"{totals['cost']:+z.3f} for the choices, {-totals['luck']:+z.3f} for the colours."
    )
    for turn in turns:
        if turn.played.lost_weight > turn.best.lost_weight:
            played, best = turn.played, turn.best
            say(f"{played.word} risked {played.lost:,} of the words; {best.word}, {best.lost:,}.")
    if not totals["proven"]:
        say("* The best found within --time-limit, not proven.")
