"""The `review` command."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from wordle_compiler.cli import options
from wordle_compiler.cli.option_groups import GameOptions, with_option_groups
from wordle_compiler.cli.output import say, say_json, say_table, warn
from wordle_compiler.cli.watching import watch
from wordle_compiler.effort import Effort, parse_size
from wordle_compiler.reading.text import UNICODE_ONLY, decode_text

if TYPE_CHECKING:
    from wordle_compiler.analysis.review import Review, Turn

_MOST_GRID_BYTES = 1 << 16


@with_option_groups
def review_command(
    game_options: GameOptions,
    words: Annotated[
        list[str],
        Argument(
            metavar="GUESS[:COLOURS] ...", help="The guesses. A last bare word is the answer."
        ),
    ],
    grid: Annotated[
        bool, Option("--grid", help="Check them against a share grid on standard input.")
    ] = False,
    tree: options.TreeForGame = None,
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
    game, shared = game_options.load_or_take(tree), _pasted_grid() if grid else None
    effort = Effort(jobs, time_limit, parse_size(memory))

    def search() -> "Review":
        from wordle_compiler.analysis.review import review

        return review(game, words, grid=shared, effort=effort)

    result = watch(effort, search)
    if as_json:
        totals = ("answer", "won", "expected", "cost", "luck", "proven")
        turns = {"guesses": len(result.turns), "turns": list(map(_turn_json, result.turns))}
        say_json({name: getattr(result, name) for name in totals} | turns)
    else:
        _say_review(result)


def _pasted_grid() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        warn("Paste the grid, and then press Ctrl-D on an empty line (Ctrl-Z, Enter on Windows).")
    return decode_text("the grid", sys.stdin.buffer.read(_MOST_GRID_BYTES), UNICODE_ONLY)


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


def _say_review(review: "Review") -> None:
    turns = review.turns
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
    if review.answer is None:
        state = "was lost" if len(turns) >= review.limit else "is not over"
        say(f"The game {state}: none of its {len(turns)} guesses was the answer.")
    elif not review.won:
        say(f"The game was lost: {review.answer} came after the limit of {review.limit} guesses.")
    say(
        f"{f'{len(turns)} guesses = ' if review.answer else ''}{review.expected:.3f} expected with "
        f"the best play, {review.cost:+z.3f} for the choices, {-review.luck:+z.3f} for the colours."
    )
    for turn in turns:
        if turn.played.lost_weight > turn.best.lost_weight:
            played, best = turn.played, turn.best
            say(f"{played.word} risked {played.lost:,} of the words; {best.word}, {best.lost:,}.")
    if not review.proven:
        say("* The best found within --time-limit, not proven.")
