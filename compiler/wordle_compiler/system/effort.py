"""`Effort`: the one object that owns a search's time, its work and its stop.

A public function opens with `effort.search()`, and each of its steps with `effort.part(SHARE)`.
shares.py has the figures. All other code only asks `effort.is_over`, or lets its threads ask.
"""

import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sized
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from wordle_compiler.system import shares
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.shares import Share

Result = TypeVar("Result")

MAX_JOBS = 1024


class _Step(NamedTuple):
    """What holds inside one `with`. Times are on the effort's clock."""

    deadline: float = math.inf
    patience: float = 0
    patient_since: float = 0


class _OwnStep(threading.local):
    """A thread that only runs tasks has no deadline: the thread that waits for it stops it."""

    step = _Step()


@dataclass
class Effort:
    """The threads, time and memory that one search may use. Its clock starts when it is made."""

    jobs: int | None = None
    time_limit: float | None = None
    """Seconds. None means the function's own default, and `math.inf` means no limit."""
    memory: int | None = None
    """Bytes for the tables in which the search remembers positions."""
    checkpoint: str | os.PathLike[str] | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise InputError(f"`jobs` must be from 1 to {MAX_JOBS}, not {self.jobs}")
        if self.time_limit is not None and not self.time_limit >= 0:
            raise InputError(f"`time_limit` must be 0 seconds or more, not {self.time_limit}")
        self.progress, self._own = Progress(), _OwnStep()
        self._interrupts: list[float] = []
        self._seconds_paused, self._is_paused = 0.0, False
        self._made = self._started = self._now()
        self._is_pinned = False

    @property
    def threads(self) -> int:
        if self.jobs is None and hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return self.jobs or os.cpu_count() or 1

    @contextmanager
    def search(self, share: Share = shares.ALL, gives_best_so_far: bool = False) -> Iterator[None]:
        """A whole search, which has the time limit from when the clock was started.

        Ctrl-C stops its steps in good order. It then ends in `KeyboardInterrupt`, unless it gives
        its best so far. A second Ctrl-C raises that as soon as no thread is running.
        """
        limit = share.default_seconds if self.time_limit is None else self.time_limit
        whole = _Step(self._started + limit)
        with self.deferring_interrupts(1), self._within(whole), self.part(share):
            yield
        if not gives_best_so_far:
            self.check_interrupt()

    @contextmanager
    def part(self, share: Share, among: int = 1, items: int = 0) -> Iterator[None]:
        """A step, or the next of so many that divide the share. `items` are for its reserve."""
        now, outer = self._now(), self._own.step
        left = max(0.0, outer.deadline - now)
        seconds = (
            math.inf if share.fraction == math.inf else share.fraction and share.fraction * left
        )
        if share.reserve:
            seconds = max(seconds, left - share.reserve * items)
        seconds = min(seconds / among, share.most_seconds)
        if self.time_limit is None:
            seconds = min(seconds, share.default_seconds)
        if share.has_grace:
            seconds = max(seconds, self._grace())
        step = _Step(now + seconds, share.patience, now)
        if outer.patience > share.patience:
            step = outer._replace(deadline=step.deadline)
        with self._within(step):
            yield

    def work(self, share: Share) -> "Work":
        """A time limit takes the place of a limit on work."""
        return Work(share.default_work if self.time_limit is None else math.inf)

    @property
    def seconds_spent(self) -> float:
        return self._now() - self._made

    @property
    def seconds_left(self) -> float:
        return self._own.step.deadline - self._now()

    @property
    def is_timed(self) -> bool:
        return self._own.step.deadline < math.inf

    @property
    def is_over(self) -> bool:
        """Whether the present step has to stop."""
        return self.seconds_left <= 0 or self.is_called_off

    @property
    def is_called_off(self) -> bool:
        """Whether Ctrl-C has stopped the present step."""
        _, patience, since = self._own.step
        if not self._interrupts or patience == math.inf:
            return False
        return (
            len(self._interrupts) > 1 or self._now() >= max(since, self._interrupts[0]) + patience
        )

    @property
    def interrupted(self) -> bool:
        return bool(self._interrupts)

    def interrupt(self) -> None:
        """Stop the search as Ctrl-C does. Any thread may call this."""
        self._interrupts.append(self._now())

    def check_interrupt(self) -> None:
        """Raise `KeyboardInterrupt` after Ctrl-C. This is for work that has no partial result."""
        if self.interrupted:
            raise KeyboardInterrupt

    @contextmanager
    def deferring_interrupts(self, most: float = math.inf) -> Iterator[None]:
        """Turn so many presses of Ctrl-C into `interrupt`, where they would raise at any line."""
        handler = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or not callable(handler):
            yield  # Python raises `KeyboardInterrupt` only in its main thread.
            return

        def defer(*arguments: Any) -> None:
            known = len(self._interrupts)
            try:
                handler(*arguments)
            except KeyboardInterrupt:
                if len(self._interrupts) == known:  # Else the handler was an outer one of these.
                    self.interrupt()
                if known >= most or (self._is_paused and most < math.inf):
                    raise

        signal.signal(signal.SIGINT, defer)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, handler)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock while kernels are compiled. Ctrl-C raises at once during that."""
        before, self._is_paused = time.monotonic(), True
        try:
            yield
        finally:
            self._seconds_paused += time.monotonic() - before
            self._is_paused = False

    def restart(self) -> None:
        """Start the clock again, where the time limit is for each of several searches."""
        if not self._is_pinned:
            self._started = self._now()

    def pin(self) -> None:
        """Ignore `restart`, so that the time that a program takes to start up counts too."""
        self._is_pinned = True

    def _now(self) -> float:
        return time.monotonic() - self._seconds_paused

    def _grace(self) -> float:
        # A limit of 0 asks for the quickest useful result, and no grace could keep to it.
        limit = math.inf if self.interrupted else self.time_limit or math.inf
        return min(max(shares.GRACE_FRACTION * limit, shares.LEAST_GRACE), shares.MOST_GRACE)

    @contextmanager
    def _within(self, step: _Step) -> Iterator[None]:
        outer, self._own.step = self._own.step, step
        try:
            yield
        finally:
            self._own.step = outer


@dataclass
class Work:
    """The work that kernels may still do."""

    left: float = math.inf

    def in_rounds(self, tasks: Sized, share: Share, most_resumed: int) -> Iterator[list["Work"]]:
        """An equal portion for each task, again and again. The caller removes finished tasks.

        While more than `most_resumed` are left, each round starts them afresh. Such a round is
        made only if its portions are larger than the last ones.
        """
        left, portion, least = self.left * share.fraction, shares.FIRST_PORTION, 0.0
        while (count := len(tasks)) and (most := left / count) > least:
            if most < portion * (1 + shares.PORTION_GROWTH):  # No larger round could follow.
                portion = most
            portions = [Work(portion) for _ in range(count)]
            yield portions
            spent = sum(portion - each.left for each in portions)
            left, self.left = left - spent, self.left - spent
            least = shares.FIRST_PORTION if count <= most_resumed else portion
            portion *= shares.PORTION_GROWTH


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
