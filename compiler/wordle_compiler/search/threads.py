"""Running tasks on threads, and stopping them when time is up or the user interrupts."""

import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from inspect import ismethod
from typing import Any, Generic, TypeVar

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
        # A method's owner holds this object. A cycle would keep both until the collector ran.
        self._maker: Any = weakref.WeakMethod(make) if ismethod(make) else lambda: make
        self.made: dict[int, Item] = {}

    def get(self) -> Item:
        if (number := _this_thread.number) not in self.made:
            self.made[number] = self._maker()()
        return self.made[number]


class Threads:
    """So many threads. A task that asks for threads itself goes on with just its own."""

    def __init__(self, effort: Effort, count: int) -> None:
        self._effort, self._count = effort, count
        self.status = np.full(1, RUNNING, np.int64)

    @property
    def available(self) -> int:
        return 1 if _this_thread.is_working else self._count

    def run(self, task: Callable[[Item], object], items: Iterable[Item]) -> None:
        """Call the task for each item. Raises `StoppedError` if the effort's step ends first.

        However it ends, none of its threads is left running.
        """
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

        def work_as(number: int) -> None:
            try:
                with working_as(number, self.status):
                    work()
            except BaseException as error:
                errors.append(error)
                self._stop()

        if _this_thread.is_working:
            work()
            return
        try:
            if not self._effort.is_called_off:
                self.status[0] = STOPPED if self._effort.is_over else RUNNING
                self._on_threads(work_as, len(items) if isinstance(items, list) else self._count)
            if self._effort.is_called_off:
                raise InterruptedSearchError
            if errors:
                raise min(errors, key=lambda error: isinstance(error, StoppedError))
        finally:
            errors.clear()  # Their tracebacks lead back here, and would hold the search's memory.

    def call(self, task: Callable[[], Item]) -> Item:
        """Run one task as `run` does, and return its result."""
        if _this_thread.is_working:
            return task()
        results: list[Item] = []
        self.run(lambda _: results.append(task()), [None])
        return results[0]

    def _on_threads(self, work: Callable[[int], None], most: int) -> None:
        """Start the threads, and wait until all have ended.

        Before Python 3.13, an exception in `Thread.join` marks a living thread as dead (CPython
        issue 90882). So Ctrl-C is put off, and the long wait is on a semaphore.
        """
        started, ended = list[threading.Thread](), threading.Semaphore(0)

        def work_to_the_end(number: int) -> None:
            work(number)
            ended.release()

        with self._effort.deferring_interrupts():
            try:
                for number in range(min(most, self._count)):
                    thread = threading.Thread(target=work_to_the_end, args=[number], daemon=True)
                    thread.start()
                    started.append(thread)
                for _ in started:
                    while not ended.acquire(timeout=_POLL_SECONDS):
                        if self._effort.is_over:
                            self._stop()
            except BaseException:  # Such as that of another signal's handler.
                self._stop()
                raise
            finally:
                for thread in started:
                    thread.join()

    def _stop(self) -> None:
        self.status[0] = max(self.status[0], STOPPED)
