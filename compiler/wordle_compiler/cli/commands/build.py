"""The `build` command."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from solver_runtime.colours import format_position
from solver_runtime.terminal import INTERRUPTED, note, say, say_json
from wordle_compiler.cli import options
from wordle_compiler.cli.options import BuildOptions, GameOptions, with_option_groups
from wordle_compiler.cli.summary import say_summary, summary_json
from wordle_compiler.effort import Effort, parse_size
from wordle_compiler.errors import InputError
from wordle_compiler.files import check_output, tree_file_name, unused_name, write_atomically
from wordle_compiler.progress import SECONDS_TO_FINISH, watch
from wordle_compiler.proof.verifier import Report
from wordle_compiler.prose import some_words
from wordle_compiler.reading.overrides import format_file
from wordle_compiler.reading.text import read_text

if TYPE_CHECKING:
    from wordle_compiler.build import Build

_ENDGAMES_SHOWN = 40


@with_option_groups
def build_command(
    game_options: GameOptions,
    build_options: BuildOptions,
    save_overrides: Annotated[
        Path | None, Option(metavar="FILE", help="Write the overrides, with the mends.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="The tree.  [default: OPENER.msgpack]"),
    ] = None,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Compile a complete decision tree, verify it and save it.

    Example: build-tree --opener lyric,upset,nomad
    """
    effort = Effort(jobs, time_limit, parse_size(memory), checkpoint, scheduler)
    game = game_options.load()
    words, overrides = build_options.opener_in(game), build_options.overrides
    if save_overrides and not (build_options.repair or overrides):
        raise InputError("--save-overrides needs --repair, which finds the overrides")
    lists = (*game_options.files, checkpoint)
    check_output(output or tree_file_name(words), *lists, overrides, save_overrides)
    if save_overrides:
        check_output(save_overrides, *lists)

    def search() -> "Build":
        from wordle_compiler.build import BuildInterrupted

        try:
            return build_options.build(game, game_options.reading, effort)
        except BuildInterrupted as interrupted:
            return interrupted.build

    build = watch(effort, search, SECONDS_TO_FINISH)
    path = output or tree_file_name(words or [build.tree.root.guess])
    if effort.interrupted:
        path, save_overrides = unused_name(path, "interrupted"), None
        note(f"Interrupted. The best complete tree so far goes to {path}.")
    build.save(path)
    if save_overrides:
        kept = read_text(overrides, game_options.reading) if overrides else ""
        write_atomically(save_overrides, format_file(build.overrides, kept).encode())
    tree, report = build.tree, build.report
    if as_json:
        say_json({**summary_json(tree, report), "file": str(path), **_build_json(build, report)})
    else:
        say_summary(tree, report)
        _say_build(build, report)
        say(f"Saved {path} after {build.search_seconds:.2f} s of search. Play it with:")
        say(f"  wordle-solve --tree {shlex.quote(str(path))}")
    raise Exit(INTERRUPTED if effort.interrupted else int(not report.ok))


def _build_json(build: "Build", report: Report) -> dict[str, Any]:
    plain = build.without_overrides
    cost = None if plain is None else report.answers.weighted_total - plain.total
    return {
        "search_seconds": build.search_seconds,
        "nodes": build.nodes,
        "left_opener": build.left_opener,
        "overrides_cost": cost if build.overrides else 0,
        "unreached_overrides": [rule.line for rule in build.unreached],
        "endgames": [
            {
                "position": format_position(endgame.position),
                "words": endgame.words,
                "lost": endgame.lost,
                "overrides": [str(rule) for rule in endgame.mends],
            }
            for endgame in build.endgames
        ],
    }


def _say_build(build: "Build", report: Report) -> None:
    answers = report.answers
    if build.left_opener:
        say(f"The tree leaves the opener early for {build.left_opener:,} of the answers.")
    if build.without_overrides:
        lost, total = build.without_overrides
        say(
            f"The overrides cost {answers.weighted_total - total:+,} guesses: "
            f"without them the total is {total:,}, with {lost:,} lost."
        )
    if not build.endgames:
        return
    say(f"Lost ({len(answers.failures):,}): {some_words(answers.failures, 200)}")
    say(f"Failing endgames ({len(build.endgames):,}):")
    for endgame in build.endgames[:_ENDGAMES_SHOWN]:
        say(f"  After {format_position(endgame.position)}, loses {some_words(endgame.lost)}")
        say(f"    words left: {some_words(endgame.words, 60)}")
        for rule in endgame.mends:
            say(f"    {rule}")
    if len(build.endgames) > _ENDGAMES_SHOWN:
        say(f"  and {len(build.endgames) - _ENDGAMES_SHOWN:,} more, which --json lists")
    if any(endgame.mends for endgame in build.endgames):
        say("Paste the lines with -> into a file for --overrides, or build with --repair.")
