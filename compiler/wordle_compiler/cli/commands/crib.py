"""The `crib` command."""

from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from solver_runtime.colours import format_position
from solver_runtime.terminal import INTERRUPTED, say, say_json, warn
from wordle_compiler.cli import options
from wordle_compiler.cli.options import GameOptions, with_option_groups
from wordle_compiler.cli.output import say_csv, say_table
from wordle_compiler.cli.replacing import CRIB_PAGE, Force
from wordle_compiler.cli.saved_overrides import format_file, overrides_loss
from wordle_compiler.player.crib import Crib
from wordle_compiler.system.effort import SECONDS_TO_FINISH, Effort
from wordle_compiler.system.files import Output
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words, win_rate


@with_option_groups
def crib_command(
    game_options: GameOptions,
    opener: Annotated[str, Option(metavar="W1,W2,...", help="The words that you always play.")],
    pool: Annotated[
        str | None,
        Option(metavar="FILE|answers|common", help="Words to suggest.  [default: common]"),
    ] = None,
    page: Annotated[
        Path | None, Option("--page", "-o", metavar="FILE", help="Write one page of HTML to print.")
    ] = None,
    save_overrides: Annotated[
        Path | None, Option(metavar="FILE", help="Write the guesses as an overrides file.")
    ] = None,
    force: Force = False,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = None,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """List where free play after an opener can lose, and what to play.

    Example: wordle-tree crib --opener copse,bland,right --page crib.html
    """
    effort = Effort(jobs, time_limit)
    options.check_one_format(as_json, as_csv)
    game = game_options.load_or_take(tree)
    reading, inputs = game_options.reading, (*game_options.files, pool, tree)
    sheet = Output(page, CRIB_PAGE, force, (*inputs, save_overrides)) if page else None
    loss = overrides_loss(reading)
    rules = Output(save_overrides, loss, force, inputs) if save_overrides else None
    for output in filter(None, (sheet, rules)):
        output.check()

    def search() -> Crib:
        from wordle_compiler.player.risks import make_crib

        return make_crib(game, opener, pool=pool, reading=reading, effort=effort)

    crib = watch(effort, search, SECONDS_TO_FINISH)
    if not crib.proven:
        warn("time ran out, so a better guess may exist at some positions")
    if sheet:
        sheet.write(crib.page().encode())
    if rules:
        rules.write(format_file(crib.overrides(), "wordle-tree crib"))
    if as_json:
        say_json(_as_json(crib))
    elif as_csv:
        rows = (
            [format_position(e.rows), e.guess, e.lost, e.lost_with_guess, " ".join(e.words)]
            for e in crib.positions
        )
        say_csv(["position", "guess", "lost", "lost_with_guess", "words"], rows)
    else:
        _say_crib(crib)
        for path in filter(None, (page, save_overrides)):
            say(f"Saved {path}")
    raise Exit(INTERRUPTED if effort.interrupted else 0)


def _as_json(crib: Crib) -> dict[str, Any]:
    positions = [
        {
            "colours": [colours for _, colours in entry.rows],
            "words": entry.words,
            "guess": entry.guess,
            "lost": entry.lost,
            "lost_with_guess": entry.lost_with_guess,
        }
        for entry in crib.positions
    ]
    return {
        "opener": crib.opener,
        "positions": positions,
        "win_rate": crib.win_rate(0),
        "win_rate_with_crib": crib.win_rate(),
        "everyday_win_rate": crib.everyday_win_rate(0),
        "everyday_win_rate_with_crib": crib.everyday_win_rate(),
        "proven": crib.proven,
    }


def _say_crib(crib: Crib) -> None:
    start = f"After {','.join(crib.opener)}, guessing any answer that fits"
    if not crib.positions:
        say(f"{start} always wins. There is nothing to learn.")
        say(crib.caveat())
        return
    count = f"{len(crib.positions):,} position{'s' * (len(crib.positions) > 1)}"
    say(f"{start} wins {win_rate(crib.win_rate(0))} of games. It can lose at {count}:")
    rows = (
        [*(colours for _, colours in entry.rows), entry.guess, some_words(entry.words, 10)]
        for entry in crib.positions
    )
    header = [*crib.opener, "play", "words left"]
    say_table(header, rows, left=len(header))
    say(f"With these guesses it wins {win_rate(crib.win_rate())}.")
    say(crib.caveat())
