"""Running tasks on threads, and stopping them when time is up or the user interrupts."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import numpy as np

from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.native.arrays import Array
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

Item = TypeVar("Item")

RUNNING, STOPPED, TOO_DEEP = range(3)
"""What a *status* holds. That is an array of one item, which kernels read as they run."""
TOO_DEEP_MESSAGE = f"some word needs more than {MAX_DEPTH} guesses, the most that a tree can hold"
_POLL_SECONDS = 0.01


class StoppedError(Exception):
    """The search was told to stop before it had an answer."""


class InterruptedSearchError(StoppedError, KeyboardInterrupt):
    """The user pressed Ctrl-C.

    Code that handles a time limit handles this in the same way. Other code lets it through.
    """


class _ThisThread(threading.local):
    is_working = False
    number = 0
    status = np.full(1, RUNNING, np.int64)  # Nothing stops a thread that is not working.


_this_thread = _ThisThread()


@contextmanager
def working_as(number: int, status: Array) -> Iterator[None]:
    """Have this thread use the `PerThread` values of that number, and obey the status."""
    vars(_this_thread).update(is_working=True, number=number, status=status)
    try:
        yield
    finally:
        vars(_this_thread).clear()


def current_status() -> Array:
    return _this_thread.status


def check_running() -> None:
    """Raise if this thread has been stopped. A kernel's result counts only after this check."""
    status = _this_thread.status[0]
    if status != RUNNING:
        raise InputError(TOO_DEEP_MESSAGE) if status == TOO_DEEP else StoppedError


class PerThread(Generic[Item]):
    """Scratch space that is made when a thread first needs it, and kept for later runs."""

    def __init__(self, make: Callable[[], Item]) -> None:
        self._make, self.made = make, dict[int, Item]()

    def get(self) -> Item:
        if (number := _this_thread.number) not in self.made:
            self.made[number] = self._make()
        return self.made[number]


class Threads:
    """So many threads. A task that asks for threads itself goes on with just its own."""

    def __init__(self, effort: Effort, count: int) -> None:
        self._effort, self._count = effort, count
        self.status = np.full(1, RUNNING, np.int64)

    @property
    def available(self) -> int:
        return 1 if _this_thread.is_working else self._count

    def run(
        self,
        task: Callable[[Item], object],
        items: Iterable[Item],
        deadline: float = math.inf,
        ignore_interrupt: bool = False,
    ) -> None:
        """Call the task for each item. Raises `StoppedError` at the deadline or on an interrupt."""
        queue, lock, errors = iter(items), threading.Lock(), list[BaseException]()

        def work() -> None:
            while True:
                check_running()
                with lock:
                    try:
                        item = next(queue)
                    except StopIteration:
                        return
                task(item)

        def start(number: int) -> None:
            try:
                with working_as(number, self.status):
                    work()
            except BaseException as error:
                errors.append(error)
                self._stop()

        def is_interrupted() -> bool:
            return self._effort.interrupted and not ignore_interrupt

        if _this_thread.is_working:
            work()
            return
        if not is_interrupted():
            self.status[0] = RUNNING if time.monotonic() < deadline else STOPPED
            numbers = range(self._count)[: len(items) if isinstance(items, list) else None]
            threads = [threading.Thread(target=start, args=[n], daemon=True) for n in numbers]
            self._watch(threads, lambda: is_interrupted() or time.monotonic() >= deadline)
        if is_interrupted():
            raise InterruptedSearchError
        if errors:
            raise min(errors, key=lambda error: isinstance(error, StoppedError))

    def call(
        self, task: Callable[[], Item], deadline: float = math.inf, ignore_interrupt: bool = False
    ) -> Item:
        """Run one task as `run` does, and return its result."""
        if _this_thread.is_working:
            return task()
        results: list[Item] = []
        self.run(lambda _: results.append(task()), [None], deadline, ignore_interrupt)
        return results[0]

    def _watch(self, threads: list[threading.Thread], must_stop: Callable[[], bool]) -> None:
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                try:
                    thread.join(_POLL_SECONDS)
                except KeyboardInterrupt:
                    self._effort.stop.set()
                if must_stop():
                    self._stop()

    def _stop(self) -> None:
        self.status[0] = max(self.status[0], STOPPED)
