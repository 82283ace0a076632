"""The `diff` command."""

from typing import Annotated, Any

from typer import Argument

import wordle_compiler as wt
from solver_runtime.colours import format_position
from wordle_compiler.cli.options import TreeName
from wordle_compiler.cli.summary import a_game, changed_words, in_guesses
from wordle_compiler.cli.tables import Column, Printout, TableOptions

_POSITIONS_SHOWN = 25


def diff_command(
    first: TreeName,
    second: Annotated[str, Argument(metavar="OTHER", help="Another tree of the same game.")],
    output: TableOptions,
) -> None:
    """List the positions where two trees of one game part ways.

    A cost is the second tree's guesses less the first's.

    Example: wordle-tree diff lyric-upset-nomad.msgpack mine.msgpack
    """
    diff = wt.diff_trees(first, second)
    weight, (before, after), forks = diff.weight, diff.totals, diff.positions
    if weight:
        above = [f"The average is {before / weight:.4f} in {first}, and {after / weight:.4f}"]
    else:
        above = [f"The total is {before:,} in {first}, and {after:,}"]
    above[0] += f" in {second}: {in_guesses(after - before, weight, '+')}."
    above += [f"The second tree {change}." for change in changed_words(diff, 30)]
    count = f"{len(forks):,} position{'s' * (len(forks) > 1)}"
    above.append(f"They part ways at {count}:" if forks else "They play the same guesses.")
    shown, below = forks, []
    if len(forks) > _POSITIONS_SHOWN and not output.as_csv:
        chosen = set(sorted(forks, key=_importance, reverse=True)[:_POSITIONS_SHOWN])
        shown = tuple(fork for fork in forks if fork in chosen)
        rest = in_guesses(after - before - sum(fork.cost for fork in shown), weight, "+")
        below.append(
            f"These matter most. The other {len(forks) - len(shown):,} cost {rest} in all, "
            "and --csv lists them."
        )
    columns = [
        Column("position", is_text=True, none="(the first guess)"),
        Column("first", is_text=True, none="-"),
        Column("second", is_text=True, none="-"),
        Column("answers", ","),
        Column("cost", a_game if weight else lambda cost: f"{cost:+,}" if cost else "0"),
        Column("words", is_text=True),
    ]
    rows = [_row(fork, weight, most=None if output.as_csv else 4) for fork in shown]
    output.show(_as_json(diff), Printout(columns, rows, above, below))


def _importance(fork: "wt.Fork") -> tuple[int, int, int, int]:
    others = len(fork.saves_others + fork.loses_others)
    return len(fork.saves + fork.loses), abs(fork.cost), others, fork.answers


def _row(fork: "wt.Fork", weight: int | None, most: int | None) -> dict[str, Any]:
    return {
        "position": format_position(fork.rows) or None,
        "first": fork.guesses[0],
        "second": fork.guesses[1],
        "answers": fork.answers,
        "cost": fork.cost / weight if weight else fork.cost,
        "words": "; ".join(changed_words(fork, most)) or None,
    }


def _as_json(diff: "wt.TreeDiff") -> dict[str, Any]:
    positions = [vars(f) | {"rows": list(map(":".join, f.rows))} for f in diff.positions]
    return vars(diff) | {"positions": positions}
