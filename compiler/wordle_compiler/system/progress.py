"""Running a search while the main thread shows progress and listens for Ctrl-C."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

from solver_runtime.terminal import INTERRUPTED, note, takes_escape_codes
from wordle_compiler.system.effort import Effort, in_the_background
from wordle_compiler.system.shares import SECONDS_TO_FINISH

Result = TypeVar("Result")

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LOG_LINES = 10.0
_SECONDS_BEFORE_TIP = 45.0


def watch(effort: Effort, search: Callable[[], Result], gives_best_so_far: bool = False) -> Result:
    """Return what the search returns. After Ctrl-C that is its best so far, if it gives one."""
    outcome = in_the_background(search)
    try:
        _show_progress(effort, outcome, gives_best_so_far)
    except KeyboardInterrupt:
        is_under_way = effort.progress()
        effort.interrupt()
        with suppress(KeyboardInterrupt):
            if gives_best_so_far and not wait([outcome], 1).done and is_under_way:
                note("Finishing the best so far; press Ctrl-C again to give that up.")
                wait([outcome], SECONDS_TO_FINISH)
        if not (gives_best_so_far and outcome.done()) or outcome.exception():
            note("Interrupted.")
            os._exit(INTERRUPTED)  # A compilation cannot be stopped in any gentler way.
    return outcome.result()


def _show_progress(effort: Effort, outcome: Future[Result], gives_best_so_far: bool) -> None:
    on_terminal, due = takes_escape_codes(sys.stderr), 0.0
    needs_tip = gives_best_so_far and effort.time_limit is None
    try:
        while not wait([outcome], 0.25).done:
            elapsed = effort.seconds_spent
            if (
                elapsed < _QUIET_SECONDS
                or time.monotonic() < due
                or not (text := effort.progress())
            ):
                continue
            if needs_tip and elapsed > _SECONDS_BEFORE_TIP:
                needs_tip = False
                note("This may take long. --time-limit SECONDS ends a search with its best so far.")
            text = f"[{elapsed:.0f} s] {text}"
            if on_terminal:
                _overwrite_line(text[: shutil.get_terminal_size().columns - 1])
            else:
                note(text)
                due = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
    finally:
        if on_terminal:
            _overwrite_line("")


def _overwrite_line(text: str) -> None:
    print(f"\r\x1b[K{text}", end="\r" if text else "", file=sys.stderr, flush=True)
