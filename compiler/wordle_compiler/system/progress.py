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

Result = TypeVar("Result")

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LOG_LINES = 10.0
_SECONDS_BEFORE_HINT = 45.0


def watch(effort: Effort, search: Callable[[], Result], seconds_to_stop: float = 0) -> Result:
    """Return what the search returns. After Ctrl-C it has so long to give its best so far."""
    outcome = in_the_background(search)
    try:
        _show_progress(effort, outcome, can_make_do=seconds_to_stop > 0)
    except KeyboardInterrupt:
        is_under_way = effort.progress()
        effort.stop.set()
        with suppress(KeyboardInterrupt):
            if seconds_to_stop and not wait([outcome], 1).done and is_under_way:
                note("Finishing the best so far; press Ctrl-C again to give that up.")
                wait([outcome], seconds_to_stop)
        if not (seconds_to_stop and outcome.done()) or outcome.exception():
            note("Interrupted.")
            os._exit(INTERRUPTED)  # A compilation cannot be stopped in any gentler way.
    return outcome.result()


def _show_progress(effort: Effort, outcome: Future[Result], can_make_do: bool) -> None:
    on_terminal, due = takes_escape_codes(sys.stderr), 0.0
    needs_hint = can_make_do and effort.time_limit is None
    try:
        while not wait([outcome], 0.25).done:
            elapsed = time.monotonic() - effort.started
            if (
                elapsed < _QUIET_SECONDS
                or time.monotonic() < due
                or not (text := effort.progress())
            ):
                continue
            if needs_hint and elapsed > _SECONDS_BEFORE_HINT:
                needs_hint = False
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
