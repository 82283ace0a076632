"""The `crib` command."""

from typing import Annotated, Any

from typer import Exit, Option

import wordle_compiler as wt
from solver_runtime.terminal import INTERRUPTED, say, say_json, warn
from wordle_compiler.cli import options
from wordle_compiler.cli.options import EffortOptions, GameOptions
from wordle_compiler.cli.output import check_outputs, making_way_for, say_csv, say_table
from wordle_compiler.system.outputs import Output
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words, win_rate


def crib_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
    opener: Annotated[str, Option(metavar="W1,W2,...", help="The words that you always play.")],
    pool: Annotated[
        str | None,
        Option(metavar="FILE|answers|common", help="Words to suggest.  [default: common]"),
    ] = None,
    page: Annotated[
        str | None,
        Option("--page", "-o", metavar="FILE", help="Write one page of HTML to print."),
    ] = None,
    save_overrides: Annotated[
        str | None,
        Option(metavar="FILE", help="Write the guesses as an overrides file."),
    ] = None,
    force: options.Force = False,
    tree: options.TreeForGame = None,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """List where free play after an opener can lose, and what to play.

    Example: wordle-tree crib --opener copse,bland,right --page crib.html
    """
    effort = effort_options.effort()
    options.refuse_together({"--json": as_json, "--csv": as_csv})
    game, reading = game_options.load(tree), game_options.reading
    inputs = (*game_options.files, pool, tree)
    sheet = Output(page, force, (*inputs, save_overrides)) if page else None
    rules = Output(save_overrides, force, inputs) if save_overrides else None
    check_outputs(sheet, rules, as_json=as_json)
    crib = watch(
        effort,
        lambda: wt.make_crib(game, opener, pool=pool, reading=reading, effort=effort),
        gives_best_so_far=True,
    )
    if not crib.proven:
        warn("time ran out, so a better guess may exist at some positions")
    if sheet:
        sheet.write(crib.page().encode())
    if rules:
        wt.save_overrides(crib.overrides(), rules.path, force=force)
    with making_way_for(sheet, rules):
        if as_json:
            say_json(_as_json(crib))
        elif as_csv:
            say_csv(["position", "guess", "lost", "lost_with_guess", "words"], crib.table())
        else:
            _say_crib(crib)
            for path in filter(None, (page, save_overrides)):
                say(f"Saved {path}")
    raise Exit(INTERRUPTED if effort.interrupted else 0)


def _as_json(crib: "wt.Crib") -> dict[str, Any]:
    keys = ("words", "guess", "lost", "lost_with_guess")
    positions = [
        {"colours": [colours for _, colours in entry.rows]} | {k: getattr(entry, k) for k in keys}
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


def _say_crib(crib: "wt.Crib") -> None:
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
