"""The `review` command."""

import sys
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from solver_runtime.terminal import note, say, say_json
from wordle_compiler.cli import days, options
from wordle_compiler.cli.options import GameOptions, with_option_groups
from wordle_compiler.player.defaults import note_missing
from wordle_compiler.player.diary import Diary, day_of_puzzle
from wordle_compiler.player.played import Played, read_played
from wordle_compiler.reading.journal import Entry
from wordle_compiler.reading.text import UNICODE_ONLY, decode_text
from wordle_compiler.system.effort import Effort, parse_size
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import wrapped

if TYPE_CHECKING:
    from wordle_compiler.player.review import Review, Turn

_MOST_GRID_BYTES = 1 << 16


@with_option_groups
def review_command(
    context: Context,
    game_options: GameOptions,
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
    day: Annotated[
        str | None, Option(metavar="DATE", help="The day of the game.  [default: today]")
    ] = None,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="Search time for each turn.  [default: 4]")
    ] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say how good each guess of a game was, and how lucky.

    With --journal, the game is added to that file. With --journal and no guesses, the file's last
    game is reviewed, or that of --day.

    Example: wordle-tree review adieu crony throb robot
    """
    source = context.get_parameter_source("mode")
    mode = game_options.mode if source and source.name == "COMMANDLINE" else None
    game_options, journal = days.with_defaults(game_options, journal, tree is not None)
    if day is not None and game_options.as_of is not None:
        raise InputError("--day and --as-of both name the day: drop one")
    effort = Effort(jobs, time_limit, parse_size(memory))
    when = day_of_puzzle(day) or days.as_of(game_options)
    diary = days.diary_of(game_options, journal, tree, day is not None)
    if journal and not (words or grid):
        entry = _game_in(diary, journal, when)
        entry = entry._replace(mode=mode or entry.mode)
        played, when = Played(entry.rows, entry.answer), entry.date
    else:
        played = read_played(diary.plain, words or (), _pasted_grid() if grid else None)
        entry = diary.entry_for(played, mode, when)
        if journal:
            note(diary.add(entry))
    has_date = when or (played.grid and played.grid.day)
    is_old = not has_date and diary.was_used(played.answer)
    on_the_day = diary.game(entry.date, entry.mode)
    game = replace(diary.plain, mode=entry.mode) if is_old else on_the_day

    def search() -> "Review":
        from wordle_compiler.player import reviewer

        if journal and not is_old:
            return reviewer.review_entry(diary, entry, effort)
        followed, (first, colours) = None, played.rows[0]
        if is_old and first == reviewer.solvers_opener(game):  # The answer may be a repeat.
            followed = reviewer.solvers_tree(on_the_day, colours, effort)
        return reviewer.review_played(game, played, effort, followed)

    result = watch(effort, search)
    aside = (
        f"The answer, {played.answer}, is a past one, so this is taken for an old puzzle and "
        "judged without the past answers. Give --day to judge it as of its day."
    )
    if as_json:
        is_dated = has_date or ((journal or game_options.past) and not is_old)
        say_json(_review_json(result) | ({"date": str(entry.date)} if is_dated else {}))
        if is_old:
            note(aside)
    else:
        heading = [aside] if is_old else [f"Your game of {entry.date}."] * bool(journal or day)
        heading += [f"It is judged in {game.mode} mode."] * (game.mode != "normal")
        heading.append(days.counted_words(game, tree))
        for line in wrapped(f"{' '.join(heading)}\n\n{result.text}"):
            say(line)
    note_missing(0 if is_old else diary.missing(entry.date))


def _game_in(diary: Diary, journal: str, day: date | None) -> Entry:
    if entry := diary.entry(day):
        return entry
    if diary.entries:
        span = f"its games run from {diary.entries[0].date} to {diary.entries[-1].date}"
        raise InputError(f"{journal} has no game of {day}: {span}")
    raise InputError(f"{journal} has no game yet: name the guesses of one, and it is added")


def _pasted_grid() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        note("Paste the grid, and then press Ctrl-D on an empty line (Ctrl-Z, Enter on Windows).")
    return decode_text("the grid", sys.stdin.buffer.read(_MOST_GRID_BYTES), UNICODE_ONLY)


def _review_json(review: "Review") -> dict[str, Any]:
    names = ("answer", "won", "expected", "cost", "luck", "proven", "par", "mode", "text")
    turns = {"guesses": len(review.turns), "turns": list(map(_turn_json, review.turns))}
    return {name: getattr(review, name) for name in names} | turns


def _turn_json(turn: "Turn") -> dict[str, Any]:
    return {
        "guess": turn.played.word,
        "colours": turn.colours,
        "candidates": turn.candidates,
        "best": turn.best.word,
        "everyday": turn.everyday and turn.everyday.word,
        "expected": turn.best.expected,
        "cost": turn.cost,
        "luck": turn.luck,
        "risked": turn.risked,
        "fits": turn.fits,
        "proven": turn.proven,
    }
