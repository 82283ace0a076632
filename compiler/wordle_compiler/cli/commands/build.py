"""The `build` command."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from solver_runtime.colours import format_position
from solver_runtime.terminal import INTERRUPTED, note, say, say_json
from wordle_compiler.cli import options
from wordle_compiler.cli.options import BuildOptions, GameOptions, with_option_groups
from wordle_compiler.cli.replacing import Force, tree_loss
from wordle_compiler.cli.saved_overrides import format_file, overrides_loss
from wordle_compiler.cli.summary import changed_words, in_guesses, say_summary, summary_json
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.proof.verifier import Report, rules_of
from wordle_compiler.reading.overrides import read_overrides
from wordle_compiler.reading.text import Reading, read_text
from wordle_compiler.system.effort import SECONDS_TO_FINISH, Effort, parse_size
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.files import Output, tree_file_name, unused_name
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words

if TYPE_CHECKING:
    from wordle_compiler.building.build import Build
    from wordle_compiler.planning.prices import Price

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
    force: Force = False,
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
    reading, lists = game_options.reading, (*game_options.files, checkpoint)
    loss = tree_loss(unproven=_greedy_problem(game, build_options, reading))
    others = (*lists, overrides, save_overrides)
    # With neither a name nor an opener, only the search can tell which file will be written.
    Output(output or tree_file_name(words), loss, force or not (output or words), others).check()
    kept = read_text(overrides, reading) if overrides and save_overrides else ""
    rules = save_overrides and Output(save_overrides, overrides_loss(reading, kept), force, lists)
    if rules:
        rules.check()

    def search() -> "Build":
        from wordle_compiler.building.build import BuildInterrupted

        try:
            return build_options.build(game, reading, effort)
        except BuildInterrupted as interrupted:
            return interrupted.build

    build = watch(effort, search, SECONDS_TO_FINISH)
    path = output or tree_file_name(words or [build.tree.root.guess])
    if effort.interrupted:
        path, rules = unused_name(path, "interrupted"), None
        note(f"Interrupted. The best complete tree so far goes to {path}.")
    _save(build, Output(path, tree_loss(build.report), force, others))
    if rules:
        rules.write(format_file(build.overrides, "build-tree --repair", kept))
    tree, report = build.tree, build.report
    if as_json:
        say_json({**summary_json(tree, report), "file": str(path), **_build_json(build, report)})
    else:
        prices = {
            format_position(rule.position): _price_in_words(build.prices.get(rule), report)
            for rule in build.overrides
        }
        say_summary(tree, report, prices)
        _say_build(build, report)
        say(f"Saved {path} after {build.search_seconds:.2f} s of search. Play it with:")
        say(f"  wordle-solve --tree {shlex.quote(str(path))}")
    raise Exit(INTERRUPTED if effort.interrupted else int(not report.ok))


def _greedy_problem(game: Game, given: BuildOptions, reading: Reading) -> Problem | None:
    """The problem, if it is known already that its tree will come with no proof."""
    if given.strategy == "optimal" or given.repair:
        return None
    words = given.opener_in(game)
    rules = tuple(read_overrides(given.overrides, game, reading)) if given.overrides else ()
    chosen = [word for rule in rules for word in (rule.guess, *dict(rule.position))]
    return Problem(game.admitting([*words, *chosen]), words, given.leave_at, rules)


def _save(build: "Build", output: Output) -> None:
    """A tree that may not replace the file is saved beside it, so that the search is not lost."""
    try:
        output.check()
    except InputError as refusal:
        build.save(aside := unused_name(output.path, "new"))
        raise InputError(f"{refusal}. The new tree is in {aside}") from None
    build.save(output.path)


def _build_json(build: "Build", report: Report) -> dict[str, Any]:
    plain = build.without_overrides
    cost = None if plain is None else report.answers.weighted_total - plain.total
    prices = {format_position(rule.position): asdict(p) for rule, p in build.prices.items()}
    return {
        "overrides": [
            rule | prices.get(rule["position"], {"cost": None})
            for rule in rules_of(build.tree, report)
        ],
        "search_seconds": build.search_seconds,
        "nodes": build.nodes,
        "left_opener": build.left_opener,
        "cover_cost": build.cover_cost,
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


def _in_guesses(cost: int, report: Report, sign: str = "") -> str:
    return in_guesses(cost, report.answers.weight if report.answers.weights else None, sign)


def _total(total: int, report: Report) -> str:
    """Under weights a total is in no unit that a reader knows, so the average stands for it."""
    answers = report.answers
    return f"average is {total / answers.weight:.4f}" if answers.weights else f"total is {total:,}"


def _price_in_words(price: "Price | None", report: Report) -> str:
    if price is None:
        return "Its cost was not worked out."
    changes = [f"costs {_in_guesses(price.cost, report, '+')}", *changed_words(price, 6)]
    return " ".join(f"It {change}." for change in changes)


def _say_cover(build: "Build", report: Report) -> None:
    answers, problem, cost = report.answers, report.stated.problem, build.cover_cost
    say(
        f"Covering {problem.covered_in_words()} costs the answers {_in_guesses(cost, report)}: "
        f"with --cover all their {_total(answers.weighted_total - cost, report)}."
    )
    if (lost := len(report.covered_lost)) and report.proven:
        say(f"No tree of this kind loses fewer than {lost:,} of those words.")
    elif lost:
        say(f"It loses {lost:,} of those words. With a longer --time-limit the search goes on.")
    if rare := sorted(
        set(report.others.failures).difference(problem.covered, problem.game.left_out)
    ):
        say(f"{len(rare):,} rare or inflected words are still lost: {some_words(rare, 5)}.")


def _say_build(build: "Build", report: Report) -> None:
    answers = report.answers
    if report.stated.problem.covered:
        _say_cover(build, report)
    if build.left_opener:
        say(f"The tree leaves the opener early for {build.left_opener:,} of the answers.")
    if build.without_overrides:
        lost, total = build.without_overrides
        share = f"{100 * lost / answers.weight:.3g}% of games" if answers.weights else f"{lost:,}"
        say(
            f"The overrides cost {_in_guesses(answers.weighted_total - total, report, '+')}: "
            f"without them the {_total(total, report)}, with {share} lost."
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
