"""How much a search may use, and how its caller watches and stops it."""

import math
import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from wordle_compiler.system.errors import InputError

Result = TypeVar("Result")

MAX_JOBS = 1024
SECONDS_TO_FINISH = 30.0
"""How long a command waits after Ctrl-C for the best so far."""
_LEAST_GRACE, _MOST_GRACE, _GRACE_SHARE = 0.12, 1.0, 0.04
"""A grace is extra time for a last quick step. It is a share of the time limit, kept between the
two numbers of seconds. A search grants at most three in a row, so it ends close to its limit."""
_UNITS = {"K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40, "": 1 << 20}


class Clock:
    """When a search began, not counting pauses."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self.started = time.monotonic()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock for a while, so that compiling does not use up a search's time limit."""
        before = time.monotonic()
        yield
        self.started += time.monotonic() - before


class Progress:
    """Call it for a line on how far the search is. Of nested steps, the outermost one answers."""

    def __init__(self) -> None:
        self._steps: list[Callable[[], str]] = []

    def __call__(self) -> str:
        return "".join(describe() for describe in self._steps[:1])

    @contextmanager
    def showing(self, describe: Callable[[], str]) -> Iterator[None]:
        self._steps.append(describe)
        try:
            yield
        finally:
            self._steps.remove(describe)


@dataclass
class Effort:
    """The threads, time and memory that one search may use. Its clock starts when it is made."""

    jobs: int | None = None
    time_limit: float | None = None
    """Seconds. None means the function's own default, and `math.inf` means no limit."""
    memory: int | None = None
    """Bytes for the table in which the search remembers positions."""
    checkpoint: str | os.PathLike[str] | None = None
    scheduler: str | None = None
    clock: Clock = field(init=False, repr=False, compare=False)
    stop: threading.Event = field(init=False, repr=False, compare=False)
    progress: Progress = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise InputError(f"--jobs must be from 1 to {MAX_JOBS}, not {self.jobs}")
        if self.time_limit is not None and not self.time_limit >= 0:
            raise InputError(f"--time-limit must be 0 seconds or more, not {self.time_limit}")
        self.clock, self.stop, self.progress = Clock(), threading.Event(), Progress()

    @property
    def interrupted(self) -> bool:
        """Set it from any thread to stop the search, as Ctrl-C does."""
        return self.stop.is_set()

    @interrupted.setter
    def interrupted(self, value: bool) -> None:
        (self.stop.set if value else self.stop.clear)()

    @contextmanager
    def finishing(self) -> Iterator[float]:
        """After Ctrl-C, let the search go on to finish its best so far. Gives the deadline."""
        self.stop.clear()
        try:
            yield time.monotonic() + 0.8 * SECONDS_TO_FINISH
        finally:
            self.stop.set()

    def check_interrupt(self) -> None:
        """Raise `KeyboardInterrupt` after Ctrl-C. This is for work that has no partial result."""
        if self.interrupted:
            raise KeyboardInterrupt

    @property
    def started(self) -> float:
        return self.clock.started

    @property
    def threads(self) -> int:
        if self.jobs is None and hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return self.jobs or os.cpu_count() or 1

    def seconds(self, default: float) -> float:
        """The time limit, for a search that stops after `default` if it is given none."""
        return default if self.time_limit is None else self.time_limit

    def with_grace(self, deadline: float = -math.inf) -> float:
        """The deadline or, if that is too near or past, a moment from now.

        This is for a quick step that makes the result far better.
        """
        # A limit of 0 asks for the quickest useful result, and no grace could keep to it.
        grace = math.inf if self.interrupted else _GRACE_SHARE * (self.time_limit or math.inf)
        return max(deadline, time.monotonic() + min(max(grace, _LEAST_GRACE), _MOST_GRACE))

    @property
    def deadline(self) -> float:
        """When time is up, on the monotonic clock."""
        return math.inf if self.time_limit is None else self.started + self.time_limit


def share_of(deadline: float, share: float) -> float:
    """The moment when this share of the time left until the deadline has passed."""
    now = time.monotonic()
    return now + share * (deadline - now)


def in_the_background(call: Callable[[], Result]) -> Future[Result]:
    """Start the call on a thread that the program does not wait for when it ends."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def parse_size(text: str | None) -> int | None:
    """Bytes for a size such as 64M or 1.5GB. A bare number is megabytes."""
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) *(?:([KMGT])(?:I?B)?)?", text.strip().upper())
    if not match:
        raise InputError(f"--memory takes a size such as 64M or 2G, not {text!r}")
    return int(float(match[1]) * _UNITS[match[2] or ""])
