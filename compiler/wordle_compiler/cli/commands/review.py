"""The `review` command."""

import sys
from typing import Annotated, Any

from typer import Argument, Option

import wordle_compiler as wt
from solver_runtime.terminal import note, say, say_json
from wordle_compiler.cli import days, options
from wordle_compiler.cli.options import EffortOptions, GameOptions
from wordle_compiler.cli.past import note_missing
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import wrapped

_MOST_GRID_BYTES = 1 << 16


def review_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[GUESS[:COLOURS] ...]",
            help="Your guesses. A last word with no colours is the answer.",
        ),
    ] = None,
    grid: Annotated[
        bool, Option("--grid", help="Read a shared grid, and any guesses in it, from the input.")
    ] = False,
    journal: days.Journal = None,
    opener: days.Opener = None,
    day: Annotated[
        str | None, Option(metavar="DATE", help="The day of the game.  [default: today]")
    ] = None,
    tree: options.TreeForGame = None,
    as_json: options.Json = False,
) -> None:
    """Say how good each guess of a game was, and how lucky.

    With --journal, the game is added to that file. With --journal and no guesses, the file's last
    game is reviewed, or that of --day. A time limit is for each turn, and is 4 seconds by default.

    Example: wordle-tree review adieu crony throb robot
    """
    effort = effort_options.effort()
    diary = wt.open_diary(journal, tree=tree, opener=opener, day=day, **game_options.arguments())
    given: dict[str, Any] = {"grid": _pasted_grid() if grid else None, "mode": game_options.mode}
    result = watch(effort, lambda: wt.review(diary, words or (), effort=effort, **given))
    aside = (
        f"The answer, {result.solution}, is a past one, so this is taken for an old puzzle and "
        "judged without the past answers. Give --day to judge it as of its day."
    )
    if as_json:
        say_json(_review_json(result) | ({"date": str(result.date)} if result.date else {}))
        if result.is_old:
            note(aside)
    else:
        dated = [f"Your game of {result.date}."] * bool(diary.journal or day)
        heading = [aside] if result.is_old else dated
        heading += [f"It is judged in {result.mode} mode."] * (result.mode != "normal")
        heading.append(days.counted_words(result.game or diary.plain, tree))
        for line in wrapped(f"{' '.join(heading)}\n\n{result.text}"):
            say(line)
    note_missing(0 if result.is_old else diary.missing(result.date))


def _pasted_grid() -> bytes:
    if sys.stdin.isatty():
        note("Paste the grid, and then press Ctrl-D on an empty line (Ctrl-Z, Enter on Windows).")
    return sys.stdin.buffer.read(_MOST_GRID_BYTES) if hasattr(sys.stdin, "buffer") else b""


def _review_json(review: "wt.Review") -> dict[str, Any]:
    names = ("answer", "won", "expected", "cost", "safety", "luck", "proven", "par", "mode", "text")
    turns = {"guesses": len(review.turns), "turns": list(map(_turn_json, review.turns))}
    return {name: getattr(review, name) for name in names} | turns


def _turn_json(turn: "wt.Turn") -> dict[str, Any]:
    return {
        "guess": turn.played.word,
        "colours": turn.colours,
        "candidates": turn.candidates,
        "best": turn.best.word,
        "everyday": turn.everyday and turn.everyday.word,
        "expected": turn.best.expected,
        "cost": turn.cost,
        "safety": turn.safety,
        "luck": turn.luck,
        "risked": turn.risked,
        "fits": turn.fits,
        "proven": turn.proven,
    }
