"""What `wordle-solve` asks of the compiler: a tree for its options, a review, a longer history.

It runs as `python -m wordle_compiler.cli.keeping`. Its one argument is a JSON object with the name
of a `job` and that job's arguments, and it prints the result as JSON. It is quick when the tree
is kept already, since no search is imported then.
"""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from solver_runtime import TreeFileError, load
from solver_runtime.journal import is_journal
from solver_runtime.loading import SUFFIX, daily_tree
from solver_runtime.storage import locked
from wordle_compiler.analysis.day import Diary
from wordle_compiler.cli.output import warn
from wordle_compiler.cli.reporting import reporting_errors
from wordle_compiler.cli.watching import watch
from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.fetching import is_address
from wordle_compiler.files import check_writable, write_atomically
from wordle_compiler.game.first_letters import starting_with
from wordle_compiler.game.problem import Problem, claim_of
from wordle_compiler.game.rules import game_of
from wordle_compiler.kept import drop_oldest, kept_path
from wordle_compiler.reading.entries import split_pick
from wordle_compiler.reading.history import check_extendable, with_day
from wordle_compiler.reading.past import is_own
from wordle_compiler.reading.text import UNICODE_ONLY, read_text
from wordle_compiler.reading.typed import parse_words

_TREES_KEPT = 20
_SECONDS = 60


def tree_for(
    tree: str | None,
    opener: str | None,
    mode: str,
    starts_with: str | None,
    past: str | None,
    journal: str | None,
    remember: bool,
) -> str:
    """The name or path of today's tree for the options of `wordle-solve`, built now if need be."""
    if remember and past is not None:
        _check_can_remember(past)
        past = past if os.path.lexists(past) else "none"
    usual = daily_tree(mode)
    if tree is None:
        game = Diary(journal, past, mode=mode, starts_with=starts_with, reading=UNICODE_ONLY).game()
    else:
        game = starting_with(game_of(load(tree)), starts_with or "")
    first = () if starts_with is not None else (load(usual).root.guess,)
    problem = Problem(game, parse_words(game, opener or "") or first)
    if problem.terms() == claim_of(load(usual)).problem.terms():
        return usual
    path = kept_path("trees", problem.terms(), SUFFIX)
    with suppress(TreeFileError):
        load(path)
        return str(path)
    warn("Building today's tree, which takes a moment. It is kept for next time.")
    path.parent.mkdir(parents=True, exist_ok=True)
    _build(problem, path)
    drop_oldest(path, _TREES_KEPT)
    return str(path)


def _build(problem: Problem, path: Path) -> None:
    from wordle_compiler.planning.building import build_tree

    effort = Effort(time_limit=_SECONDS)
    build = watch(effort, lambda: build_tree(problem.game, problem.opener, effort=effort))
    if lost := build.report.answers.failures:
        warn(f"warning: this tree cannot win {len(lost):,} of the likely answers in time")
    build.save(path)


def review_text(tree: str, rows: list[str], answer: str | None) -> str:
    """The review of a game that was played with the words of this tree."""
    from wordle_compiler.analysis.review import review_played
    from wordle_compiler.reading.played import read_played

    game, effort = game_of(load(tree)), Effort()
    played = read_played(game, rows)
    played = played._replace(answer=game.own(answer)) if answer else played
    return watch(effort, lambda: review_played(game, played, effort)).text


def remember_answer(past: str, word: str) -> str:
    """Add today's answer to the history, and say what was done."""
    path = Path(past)
    check_writable(path)
    with locked(path):
        data = with_day(path, word, date.today())
        if data is None:
            return f"{past} has {word} already."
        write_atomically(path, data)
    return f"Added {word} to {past}."


def _check_can_remember(past: str) -> None:
    """Refuse now, and not when the game is over, a history that cannot take another line."""
    if is_address(past) or not is_own(past):
        raise InputError(f"--remember cannot add to {past}: use --journal FILE instead")
    if split_pick(past)[1] and os.path.lexists(split_pick(past)[0]):
        raise InputError(f"--remember cannot add to one column of a table, as in {past}")
    check_writable(Path(past))
    text = read_text(past, UNICODE_ONLY) if os.path.lexists(past) else ""
    if is_journal(text):
        raise InputError(f"{past} is a journal: give it as --journal, and drop --remember")
    check_extendable(past, text)


_JOBS: dict[str, Callable[..., str]] = {
    "tree": tree_for,
    "review": review_text,
    "remember": remember_answer,
}

if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    with reporting_errors():
        print(json.dumps(_JOBS[request.pop("job")](**request)))
