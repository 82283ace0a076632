"""The summary of a verified tree, for people and as JSON."""

import math
from collections.abc import Mapping
from typing import Any

import wordle_compiler as wt
from solver_runtime.colours import format_position
from solver_runtime.slurs import never_suggested
from solver_runtime.terminal import say
from wordle_compiler.cli.output import say_histogram
from wordle_compiler.system.prose import some_words

_OTHERS_NAMED, _LIKELY_NAMED = 10, 200


def summary_json(tree: "wt.Tree", report: "wt.Report") -> dict[str, Any]:
    """The keys that `build`, `verify` and `import` share."""
    answers, others, build = report.answers, report.others, tree.build
    weighted = ("weight", "weighted_total", "weighted_average") if answers.weights else ()
    return {
        "answers": answers.count,
        "solved": answers.solved,
        "total": answers.total,
        "average": answers.average,
        **{key: getattr(answers, key) for key in weighted},
        "points": report.points,
        "worst": answers.worst,
        "histogram": answers.histogram,
        "failures": answers.failures,
        "proven": report.proven,
        "proof": report.proof,
        "others": {
            "covered": report.covers_others,
            "count": others.count,
            "reached": others.reached,
            "solved": others.solved,
            "worst": others.worst,
            "likely_lost": report.likely_lost,
            "covered_lost": report.covered_lost,
        },
        "faults": report.faults,
        "mode": tree.mode,
        "max_guesses": tree.max_guesses,
        **{key: build[key] for key in ("strategy", "opener", "cover")},
        "lower_bound": report.claim.lower_bound,
        "must_lose": report.claim.must_lose or (report.proven and not report.ok),
        "overrides": report.rules,
    }


def say_summary(
    tree: "wt.Tree", report: "wt.Report", prices: Mapping[str, str] | None = None
) -> None:
    """Print coverage, totals, the histogram, the overrides and any faults.

    `prices` has a sentence for an override, under its position.
    """
    answers, build = report.answers, tree.build
    opener = ",".join(build["opener"]) or tree.root.guess
    say(f"Tree:     {opener}, {build['strategy']} strategy, {tree.mode} mode")
    say(f"Answers:  {_wins(answers)}")
    if report.covers_others:
        _say_likely(report.likely)
    say(f"Guesses:  total {answers.total:,}, average {answers.average:.4f}, worst {answers.worst}")
    if answers.weights:
        lost = answers.weigh(answers.failures)
        say(
            f"Weighted: total {answers.weighted_total:,}, average {answers.weighted_average:.4f}, "
            f"over a weight of {answers.weight:,}"
            + (f", of which {lost:,} is lost" if lost else "")
        )
    if report.points is not None:
        say(f"Points:   total {report.points:,}, average {report.points / answers.weight:.4f}")
    say(f"Proof:    {report.proof}")
    if report.others.count and not report.covers_others:
        advice = "build-tree --cover all makes a tree that reaches them"
        say(f"Others:   {report.others.count:,} not covered; {advice}")
    elif report.others.count:
        others = report.others
        reached = f"{others.reached:,} reached, worst {others.worst}"
        say(f"Others:   {_wins(others)}; {reached}")
        if 0 < others.count - others.solved <= _OTHERS_NAMED:
            say(f"          not won: {' '.join(others.failures)}")
    say_histogram(answers.histogram, answers.limit)
    if rules := report.rules:
        say("Overrides:")
    for rule in rules:
        notes = "; ".join(filter(None, [rule["comment"], "" if rule["reached"] else "not reached"]))
        say(f"  {rule['position']} -> {rule['guess']}{notes and f'   # {notes}'}")
        if price := (prices or {}).get(rule["position"]):
            say(f"    {price}")
    for fault in report.faults:
        say(f"Fault: {fault}")


def cost_in_words(cost: int, weight: int | None) -> str:
    """Such as "costs 4 guesses" or "saves 4 guesses"."""
    return f"{'saves' if cost < 0 else 'costs'} {in_guesses(abs(cost), weight)}"


def in_guesses(cost: int, weight: int | None, sign: str = "") -> str:
    """A difference of totals. With the `weight` of weighted answers, it is given for one game."""
    if weight:
        return f"{a_game(cost / weight, sign)} guesses a game"
    return f"{cost:{sign if cost else ''},} guess{'es' * (abs(cost) != 1)}"


def a_game(guesses: float, sign: str = "+") -> str:
    """Four decimals, or as many more as a small figure needs to show two digits."""
    if not guesses:
        return "0"
    return f"{guesses:{sign}.{max(4, 1 - math.floor(math.log10(abs(guesses))))}f}"


def changed_words(change: "wt.Price | wt.Fork | wt.TreeDiff", most: int | None) -> list[str]:
    """Such as "saves taunt vaunt, and the unlisted daunt", and then the same for the losses."""
    phrases = []
    for verb, answers, others in (
        ("saves", change.saves, change.saves_others),
        ("loses", change.loses, change.loses_others),
    ):
        decent = [word for word in others if word not in never_suggested()]
        named = [some_words(answers, most)] * bool(answers)
        named += [f"the unlisted {some_words(decent, most, len(others))}"] * bool(decent)
        phrases += [f"{verb} {', and '.join(named)}"] * bool(named)
    return phrases


def _say_likely(likely: "wt.Tally") -> None:
    if likely.count:
        say(f"Likely:   {_wins(likely)}; these are not listed, but the daily game may pick them")
    if likely.failures:
        say(f"          not won: {some_words(likely.failures, _LIKELY_NAMED)}")


def say_failing_games(answers: "wt.Tally") -> None:
    """Print each word that is not won, with the game that the tree plays for it."""
    for word in answers.failures:
        rows = answers.games[word]
        outcome = f"takes {len(rows)}" if rows[-1][0] == word else "is never reached"
        say(f"{word} {outcome}: {format_position(rows)}")


def _wins(tally: "wt.Tally") -> str:
    percent = 10_000 * tally.solved / tally.count
    shown = min(round(percent), 9_999) if tally.solved < tally.count else percent
    return f"{tally.solved:,} of {tally.count:,} won within {tally.limit} ({shown / 100:.2f}%)"
