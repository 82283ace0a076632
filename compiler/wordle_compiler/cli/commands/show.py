"""The `show` command."""

import shlex
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from typer import Argument

import wordle_compiler as wt
from solver_runtime.colours import colours_to_code, format_position
from solver_runtime.slurs import offered
from wordle_compiler.cli import options
from wordle_compiler.cli.position_pictures import picture_of
from wordle_compiler.cli.tables import ChartOptions, Column, Printout
from wordle_compiler.system.prose import some_words

_Naming = Callable[[Sequence[str]], list[str]]
"""Gives those of some words that may be shown, the likeliest first."""

_SQUARES = str.maketrans("GYB", "🟩🟨⬛")
_TURNS_OF_AN_ENDGAME = 3
_COLUMNS = [
    Column("colours", rounded=lambda colours: colours.translate(_SQUARES), is_text=True),
    Column("guess", is_text=True),
    Column("answers", ","),
    Column("average", ".4f", ".2f", none="-"),
    Column("worst", none="-"),
    Column("others", ","),
]


def show_command(
    name: options.TreeName,
    output: ChartOptions,
    rows: Annotated[
        list[str] | None,
        Argument(metavar="[ROW ...]", help="The game so far, as COLOURS or GUESS:COLOURS."),
    ] = None,
) -> None:
    """Show a tree's guess at one position, and what follows it.

    Example: wordle-tree show salet-hard BBBGB --plot position.svg
    """
    output.check(name, is_picture=True)
    tree = wt.load(name)
    position, game = wt.show_position(tree, rows or []), wt.game_of(tree)
    # The words that the daily game may pick come first among those that are not listed.
    likely = {*tree.covered, *wt.verify_tree(tree).likely.taken}
    left = (*position.answers.taken, *position.others.taken)
    showable = {*offered(left, game.never_suggested), *position.answers.failures}

    def named(words: Sequence[str]) -> list[str]:
        shown = set(words).intersection(showable)
        return sorted(shown, key=lambda w: (-game.weight_of.get(w, 0), w not in likely, w))

    def lost_others(branch: "wt.TreePosition") -> list[str]:
        """A table to pin up has no room for the rare words."""
        lost = named(branch.others.failures)
        return [word for word in lost if word in likely] if output.as_markdown else lost

    branches = list(position.branches.values())
    if output.as_csv or output.as_markdown:  # Such a table is looked up by its colours.
        branches.sort(key=lambda branch: colours_to_code(branch.rows[-1][1]))
    lines = [_figures(b) | {"notes": _notes(b, lost_others(b), named) or None} for b in branches]
    has_notes = output.as_csv or any(line["notes"] for line in lines)
    columns = _COLUMNS + [Column("notes", is_text=True)] * has_notes
    answers, others = position.answers, position.others
    above = _heading(position, game)
    if not output.as_markdown:
        above += _left(answers, "Answers left", named) + _left(others, "Unlisted words", named)
    below = ["Each line has the next guess. Average and worst are for the answers' whole games."]
    tips = _tips(name, position, named(answers.failures) or named(others.failures))
    output.show(_as_json(position), Printout(columns, lines, above, below, tips))
    if output.plot:
        output.draw(picture_of(position, game, named(others.failures)))


def _heading(position: "wt.TreePosition", game: "wt.Game") -> list[str]:
    where = f"After {format_position(position.rows)}, the" if position.rows else "The"
    turn = len(position.rows) + 1
    limit = f" of {game.max_guesses}" if turn <= game.max_guesses else ", past the limit"
    lines = [f"{where} tree plays {position.guess} as guess {turn}{limit}."]
    if rule := position.override:
        lines.append(f"That is an override{f': {rule.comment}' if rule.comment else '.'}")
    if (answers := position.answers).reached:
        lines.append(
            f"The answers take {answers.weighted_average:.4f} guesses on "
            f"{'weighted ' * bool(game.weights)}average, and {answers.worst} at worst."
        )
    return lines if answers.count else [*lines, "No listed answer is left."]


def _left(tally: "wt.Tally", title: str, named: _Naming) -> list[str]:
    words, lost = named(list(tally.taken)), tally.failures
    late = [f"{word} ({tally.taken[word] or 'never reached'})" for word in named(lost)]
    return [
        *[f"{title} ({tally.count:,}): {some_words(words, 14, tally.count)}"] * bool(words),
        *[f"  of which it loses {some_words(late, 8, len(lost))}"] * bool(lost),
    ]


def _notes(branch: "wt.TreePosition", others: list[str], named: _Naming) -> str:
    later, lost = len(branch.later_overrides), branch.answers.failures
    notes = {
        "won": branch.won and not (lost or branch.others.failures),
        "override": bool(branch.override),
        f"{later:,} later override{'s' * (later > 1)}": later > 0,
        f"loses {some_words(named(lost), 4, len(lost))}": bool(lost),
        f"loses the unlisted {some_words(named(others), 3, len(others))}": bool(others),
    }
    return "; ".join(note for note, holds in notes.items() if holds)


def _tips(name: str, position: "wt.TreePosition", lost: list[str]) -> list[str]:
    rows, tips = list(map(":".join, position.rows)), []
    if lost:
        tally = position.answers if lost[0] in position.answers.taken else position.others
        endgame = tally.game_of(lost[0])[: max(0, tally.limit - _TURNS_OF_AN_ENDGAME)]
        if len(endgame) > len(rows) and tally.taken[lost[0]]:
            command = ["wordle-tree", "show", name, *map(":".join, endgame)]
            tips.append(f"To see how it loses {lost[0]}: {shlex.join(command)}")
    command = ["wordle-tree", "advise", "--tree", name, *rows, "--try", position.guess]
    return [
        *tips,
        f"To rate other words here: {shlex.join(command)}",
        "To play another word here, end this line with it, in a file for --overrides:",
        f"  {_start_of_override(position)}",
    ]


def _start_of_override(position: "wt.TreePosition") -> str:
    return f"{format_position(position.rows)} ->".lstrip()


def _figures(position: "wt.TreePosition") -> dict[str, Any]:
    answers = position.answers
    return {
        "colours": position.rows[-1][1] if position.rows else None,
        "guess": position.guess,
        "answers": answers.count,
        "average": answers.weighted_average if answers.reached else None,
        "worst": answers.worst or None,
        "others": position.others.count,
        "override": position.override is not None,
        "lost": answers.failures,
        "others_lost": position.others.failures,
    }


def _as_json(position: "wt.TreePosition") -> dict[str, Any]:
    return _figures(position) | {
        "rows": list(map(":".join, position.rows)),
        "words": list(position.answers.taken),
        "other_words": list(position.others.taken),
        "override_start": _start_of_override(position),
        "branches": list(map(_figures, position.branches.values())),
    }
