"""The `build` command."""

import shlex
from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Exit, Option

import wordle_compiler as wt
from solver_runtime.colours import format_position
from solver_runtime.terminal import INTERRUPTED, note, say, say_json
from wordle_compiler.cli import options
from wordle_compiler.cli.options import BuildOptions, GameOptions, LongEffortOptions
from wordle_compiler.cli.output import check_outputs, making_way_for
from wordle_compiler.cli.summary import (
    a_game,
    changed_words,
    cost_in_words,
    say_summary,
    summary_json,
)
from wordle_compiler.system.files import is_same_file, tree_file_name, unused_name
from wordle_compiler.system.outputs import Output
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words

_ENDGAMES_SHOWN = 40


def build_command(
    game_options: GameOptions,
    effort_options: LongEffortOptions,
    build_options: BuildOptions,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="The tree.  [default: OPENER.msgpack]"),
    ] = None,
    save_overrides: Annotated[
        str | None,
        Option(metavar="FILE", help="Write the overrides, with the mends."),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Compile a complete decision tree, verify it and save it.

    Example: build-tree --opener lyric,upset,nomad
    """
    effort = effort_options.effort()
    game, reading, overrides = game_options.load(), game_options.reading, build_options.overrides
    words = wt.parse_words(game, build_options.opener)
    if save_overrides and not (build_options.repair or overrides):
        raise wt.InputError("--save-overrides needs --repair, which finds the overrides")
    inputs = (*game_options.files, effort.checkpoint)
    can_prove = build_options.strategy == "optimal"
    # With neither a name nor an opener, only the search can tell which file will be written.
    name, is_unnamed = output or tree_file_name(words), not (output or words)
    file = Output(name, force or is_unnamed, (*inputs, overrides, save_overrides), can_prove)
    adds_to_it = bool(overrides and save_overrides and is_same_file(overrides, save_overrides))
    rules = Output(save_overrides, force or adds_to_it, inputs) if save_overrides else None
    check_outputs(file, rules, as_json=as_json)

    def search() -> "wt.Build":
        try:
            return wt.build_tree(game, reading=reading, effort=effort, **vars(build_options))
        except wt.BuildInterrupted as interrupted:
            return interrupted.build

    build = watch(effort, search, gives_best_so_far=True)
    tree, report, path = build.tree, build.report, name
    if is_unnamed:
        path = tree_file_name([tree.root.guess])
    if effort.interrupted:
        path, rules = unused_name(path, "interrupted"), None
        note(f"Interrupted. The best complete tree so far goes to {path}.")
    _save(build, replace(file, path=path, force=force))
    if rules:
        wt.save_overrides(
            build.overrides, rules.path, keeping=overrides, reading=reading, force=force
        )
    if as_json:
        say_json({**summary_json(tree, report), "file": str(path), **_build_json(build, report)})
    else:
        with making_way_for(file, rules):
            _say_build(build, report)
            say(f"Saved {path} after {build.search_seconds:.2f} s of search. Play it with:")
            say(f"  wordle-solve --tree {shlex.quote(str(path))}")
    raise Exit(INTERRUPTED if effort.interrupted else int(not report.ok))


def _save(build: "wt.Build", output: Output) -> None:
    """A tree that may not replace the file is saved beside it, so that the search is not lost."""
    try:
        output.check_others()  # The name may be new. Saving checks all the rest.
        build.save(output.path, force=output.force)
    except wt.InputError as refusal:
        build.save(aside := unused_name(output.path, "new"))
        raise wt.InputError(f"{refusal}. The new tree is in {aside}") from None


def _build_json(build: "wt.Build", report: "wt.Report") -> dict[str, Any]:
    plain = build.without_overrides
    cost = None if plain is None else report.answers.weighted_total - plain.total
    prices = {format_position(rule.position): asdict(p) for rule, p in build.prices.items()}
    return {
        "overrides": [rule | prices.get(rule["position"], {"cost": None}) for rule in report.rules],
        "search_seconds": build.search_seconds,
        "nodes": build.nodes,
        "left_opener": build.left_opener,
        "cover_cost": build.cover_cost,
        "cover_points": build.cover_points,
        "overrides_cost": cost if build.overrides else 0,
        "unreached_overrides": [rule.line for rule in build.unreached],
        "least_lost": build.least_lost,
        "traps": [vars(trap) | {"rows": list(map(":".join, trap.rows))} for trap in build.traps],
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


def _cost(cost: int, report: "wt.Report", points: int = 0) -> str:
    weight = report.answers.weight if report.answers.weights else None
    if not points:
        return cost_in_words(cost, weight)
    amount = f"{a_game(abs(points) / weight, '')} points a game" if weight else f"{abs(points):,}"
    amount += "" if weight else f" point{'s' * (abs(points) > 1)}"
    return f"{'gains' if points < 0 else 'costs'} {amount} and {cost_in_words(cost, weight)}"


def _total(total: int, report: "wt.Report") -> str:
    """Under weights a total is in no unit that a reader knows, so the average stands for it."""
    answers = report.answers
    return f"average is {total / answers.weight:.4f}" if answers.weights else f"total is {total:,}"


def _price_in_words(price: "wt.Price | None", report: "wt.Report") -> str:
    if price is None:
        return "Its cost was not worked out."
    changes = [_cost(price.cost, report, price.points), *changed_words(price, 6)]
    return " ".join(f"It {change}." for change in changes)


def _say_cover(build: "wt.Build", report: "wt.Report") -> None:
    answers, problem, cost = report.answers, report.stated.problem, build.cover_cost
    price = _cost(cost, report, build.cover_points)
    say(
        f"Covering {problem.covered_in_words()} {price} on the answers: "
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


def _say_traps(build: "wt.Build", answers: "wt.Tally") -> None:
    """Whether the words are at fault, or only this tree."""
    if not build.least_lost:
        say("It is not proven that any answer must be lost.")
        return
    least = f"a weight of {build.least_lost:,}" if answers.weights else f"{build.least_lost:,}"
    shown = ". These sets of words cannot all be won:" if build.traps else "."
    say(f"Every tree {build.report.stated.problem.scope()} loses at least {least} (proven){shown}")
    for trap in build.traps[:_ENDGAMES_SHOWN]:
        where = f"After {format_position(trap.rows)}" if trap.rows else "From the start"
        lost = f"a weight of {trap.lost:,}" if answers.weights else f"{trap.lost:,}"
        say(f"  {where}, {lost} of: {some_words(trap.words, 30)}")
    if len(build.traps) > _ENDGAMES_SHOWN:
        say(f"  and {len(build.traps) - _ENDGAMES_SHOWN:,} more, which --json lists")


def _say_build(build: "wt.Build", report: "wt.Report") -> None:
    answers = report.answers
    prices = {
        format_position(rule.position): _price_in_words(build.prices.get(rule), report)
        for rule in build.overrides
    }
    say_summary(build.tree, report, prices)
    if report.stated.problem.covered:
        _say_cover(build, report)
    if build.left_opener:
        say(f"The tree leaves the opener early for {build.left_opener:,} of the answers.")
    if build.without_overrides:
        lost, total = build.without_overrides
        share = f"{100 * lost / answers.weight:.3g}% of games" if answers.weights else f"{lost:,}"
        say(
            f"Following the overrides {_cost(answers.weighted_total - total, report)}: "
            f"without them the {_total(total, report)}, with {share} lost."
        )
    if not build.endgames:
        return
    say(f"Lost ({len(answers.failures):,}): {some_words(answers.failures, 200)}")
    _say_traps(build, answers)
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
