"""The `verify` command."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Exit, Option

import wordle_compiler as wt
from solver_runtime.colours import format_position
from solver_runtime.terminal import say, say_json
from wordle_compiler.cli import options
from wordle_compiler.cli.options import EffortOptions
from wordle_compiler.cli.output import say_table
from wordle_compiler.cli.past import past_sources
from wordle_compiler.cli.summary import say_failing_games, say_summary, summary_json
from wordle_compiler.system.progress import watch


def verify_command(
    name: options.TreeName,
    effort_options: EffortOptions,
    answers: Annotated[
        str | None,
        Option(metavar="FILE|all", help="Check these words instead of its answers."),
    ] = None,
    weights: options.Weights = None,
    only_allowed: options.OnlyAllowed = False,
    past: options.Past = None,
    as_of: options.AsOf = None,
    optimal: Annotated[
        bool, Option("--optimal", help="Solve it again: check its claim, and find its slips.")
    ] = False,
    length: options.Length = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Replay every word through a saved tree.

    Example: wordle-tree verify lyric-upset-nomad
    """
    effort = effort_options.effort()
    reading = wt.Reading(length, encoding, language)
    given = options.GameOptions(answers=answers, weights=weights, past=past, as_of=as_of).flags()
    if optimal and given:
        raise wt.InputError(f"--optimal compares on the tree's own answers: drop {given[0]}")
    tree, history = wt.load(name), {"past": past_sources(past), "as_of": as_of}
    others: dict[str, Any] = {"weights": weights, "only_allowed": only_allowed, **history}
    report = wt.verify_tree(tree, answers, reading=reading, **others)
    best = None
    if optimal and not report.faults and report.answers.reached == report.answers.count:
        best = watch(effort, lambda: wt.audit_tree(tree, effort=effort))
    if best:
        report = replace(report, faults=best.refutations)
    if as_json:
        extra = {"optimal": best and _audit_json(best, report.answers)} if optimal else {}
        say_json(summary_json(tree, report) | extra)
    else:
        say_summary(tree, report)
        say_failing_games(report.answers)
        if best:
            _say_audit(best, report)
        elif optimal:
            say("Only a sound tree that reaches every answer can be compared with the optimum.")
    raise Exit(0 if report.ok else 1)


def _audit_json(best: "wt.Audit", answers: "wt.Tally") -> dict[str, Any]:
    slips = [asdict(s) | {"position": format_position(s.position)} for s in best.worst_slips]
    return asdict(best) | {"gap": answers.weighted_total - best.total, "worst_slips": slips}


def _say_audit(best: "wt.Audit", report: "wt.Report") -> None:
    opener, (lost, covered, _, total) = ",".join(best.opener), report.standing
    lost, least = lost + covered, best.lost + best.covered_lost
    trees = best.scope.replace("this opener", opener)
    if not best.slips and best.refutations:
        return
    has_points = best.points is not None
    if not best.slips:
        better = "is better" if has_points else "loses less or has a lower total"
        say(f"Optimal: {trees}, no tree {better} (proven).")
        return
    scores = f"scores {best.points:,} points, " if has_points else ""
    say(f"The best tree {trees} {scores}totals {best.total:,} and loses {least:,} (proven).")
    scores = f"scores {(report.points or 0) - (best.points or 0):+,} points, " * has_points
    say(
        f"This one {scores}takes {total - best.total:+,} guesses and "
        f"loses {lost - least:,} more, at {best.slips:,} positions. The costliest:"
    )
    rows = []
    for slip in best.worst_slips:
        costs = f"{slip.guesses:+}", slip.lost + slip.covered_lost, f"{-slip.points:+}"
        where = format_position(slip.position)
        rows.append((where, slip.played, slip.best, slip.words, *costs[: 2 + has_points]))
    headings = ("position", "plays", "best", "words", "guesses", "lost", *["points"] * has_points)
    say_table(headings, rows, left=3)
