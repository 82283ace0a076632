"""What `wordle-solve` asks of the compiler: a tree for its options, and a longer history.

It runs as `python -m wordle_compiler.cli.keeping`, with one JSON object as its argument, and
answers on standard output. It is quick when the tree is kept already: no search is imported.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

from solver_runtime import TreeFileError, load
from solver_runtime.loading import SUFFIX
from solver_runtime.storage import locked
from wordle_compiler.cli.output import warn
from wordle_compiler.cli.reporting import reporting_errors
from wordle_compiler.cli.watching import watch
from wordle_compiler.effort import Effort
from wordle_compiler.files import cache_folder, check_writable, release, write_atomically
from wordle_compiler.game.problem import Problem
from wordle_compiler.reading.games import load_game
from wordle_compiler.reading.history import check_extendable, read_days, with_day
from wordle_compiler.reading.text import UNICODE_ONLY, read_text
from wordle_compiler.reading.typed import parse_words

_LENGTH = 5
_TREES_KEPT = 20
_SECONDS = 60


def kept_tree(opener: str | None, mode: str, past: str | None, remember: bool) -> Path:
    """The file of the daily game's tree for these options, built now if it is not there."""
    days, today = None, date.today()
    if past is not None:
        is_new = remember and not os.path.lexists(past)
        if remember:  # Now, and not when the game is over.
            check_writable(Path(past))
            check_extendable(past, "" if is_new else read_text(past, UNICODE_ONLY))
        days = [] if is_new else read_days(past, _LENGTH, UNICODE_ONLY)
        # Today's own answer is left out, so that the tree stays the same all day.
        days = [day for day in days if day.date != today]
    game = load_game(weights="daily", past=days, mode=mode)
    first = load("daily" if mode == "normal" else "daily-hard").root.guess
    problem = Problem(game, parse_words(game, opener or "") or (first,))
    key = hashlib.sha256(json.dumps([release(), problem.terms()]).encode()).hexdigest()
    path = cache_folder() / "trees" / f"{key[:32]}{SUFFIX}"
    with suppress(TreeFileError):
        load(path)
        return path
    warn("Building a tree for these options; it is kept for next time.")
    path.parent.mkdir(parents=True, exist_ok=True)
    _build(problem, path)
    with suppress(OSError):
        for old in sorted(path.parent.glob(f"*{SUFFIX}"), key=os.path.getmtime)[:-_TREES_KEPT]:
            old.unlink()
    return path


def _build(problem: Problem, path: Path) -> None:
    from wordle_compiler.planning.building import build_tree

    effort = Effort(time_limit=_SECONDS)
    build = watch(effort, lambda: build_tree(problem.game, problem.opener, effort=effort))
    if lost := build.report.answers.failures:
        warn(f"warning: this opener loses {len(lost):,} of the likely answers, such as {lost[0]}")
    build.save(path)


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


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    with reporting_errors():
        answer = remember_answer(**request) if "word" in request else str(kept_tree(**request))
        print(json.dumps(answer))
