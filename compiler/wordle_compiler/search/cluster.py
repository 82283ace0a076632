"""Running units on a Dask cluster. Workers need this same package, and no shared disk."""

import logging
import math
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from wordle_compiler.effort import Effort, in_the_background
from wordle_compiler.errors import InputError
from wordle_compiler.files import release
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.search.worker import MISMATCH, Job, Opaque, work

_CONNECT_SECONDS = 4
_SILENT_SECONDS = 15
_CLOSING_SECONDS = 1
_WORKERLESS_SECONDS = 30
_POLL_SECONDS = 0.01
_MOST_FRUITLESS_ROUNDS = 5
"""Dask gives a unit up when four workers have died with it. That may happen so often in a row."""

Unit = TypeVar("Unit")
Result = TypeVar("Result")


@contextmanager
def connect(effort: Effort) -> Iterator["Cluster | None"]:
    """The effort's cluster, whose workers all run this release, or None if it has none."""
    address = effort.scheduler
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: run pip install '.[cluster]' in a clone of wordle-tree"
        ) from None
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logger = logging.getLogger(name)  # They would repeat our errors, with tracebacks.
        logger.handlers, logger.propagate = [logging.NullHandler()], False
    if not address.strip():
        raise InputError("--scheduler needs an address such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, ImportError):
        raise InputError(f"no Dask scheduler answers at {address}") from None
    try:
        yield Cluster(client, effort)
    finally:
        wait([in_the_background(client.close)], _CLOSING_SECONDS)


class Cluster:
    """Any call to a scheduler can hang, so each is made on a thread that can be left behind."""

    def __init__(self, client: Any, effort: Effort) -> None:
        self._client, self._effort, self._deadline = client, effort, math.inf

    def run(
        self,
        job: Job,
        units: Iterator[Unit],
        deadline: float,
        current: Callable[[], tuple[Any, ...]] = tuple,
    ) -> Iterator[tuple[Unit, Any]]:
        """Give each unit with its result. A unit goes out with the arguments `current` then.

        Only a few units are handed out ahead, so those are nearly up to date when it starts.
        """
        client, self._deadline = self._client, deadline
        self._check_releases()
        terms = Opaque((uuid.uuid4().hex, release(), job, self._effort.memory))
        # A task, unlike scattered data, is simply run again if the worker that held it dies.
        share = partial(client.submit, tuple, [terms], pure=False)
        shared, running = self._ask(share), dict[Any, tuple[Unit, int]]()

        def submit(unit: Unit, rounds: int = 0) -> None:
            task = client.submit(work, shared, Opaque((unit, *current())), pure=False, retries=2)
            running[task] = unit, rounds

        threads, counted, staffed = 0, -math.inf, time.monotonic()
        try:
            while True:
                if (now := time.monotonic()) > counted + 1:
                    threads, counted = sum(self._ask(client.nthreads).values()), now
                staffed = now if threads else staffed
                if now > staffed + _WORKERLESS_SECONDS:
                    raise InputError(
                        f"the scheduler has had no workers for {_WORKERLESS_SECONDS} seconds"
                    )
                self._check_time()
                for unit in islice(units, max(0, 4 * max(1, threads) - len(running))):
                    self._ask(partial(submit, unit))
                if not running:
                    return
                finished = [task for task in running if task.done()]
                for task in finished:
                    unit, rounds = running.pop(task)
                    if (error := self._ask(task.exception)) is None:
                        yield unit, self._ask(task.result)
                    elif type(error).__name__ == "KilledWorker" and rounds < _MOST_FRUITLESS_ROUNDS:
                        shared = self._ask(share) if shared.status == "error" else shared
                        self._ask(partial(submit, unit, rounds + 1))
                    else:
                        raise _failure(error)
                time.sleep(0 if finished else _POLL_SECONDS)
        finally:
            for task in (*running, shared):  # The workers then stop, and free their memory.
                task.release()

    def _check_releases(self) -> None:
        releases = self._ask(partial(self._client.run, release, on_error="return"))
        for worker, found in releases.items():
            if found != release() and not isinstance(found, OSError):  # That one has just died.
                has = f"release {found}" if isinstance(found, str) else "no usable wordle-tree"
                raise InputError(f"worker {worker} has {has}, not {release()}: {MISMATCH}")

    def _check_time(self) -> None:
        if self._effort.interrupted or time.monotonic() >= self._deadline:
            raise StoppedError

    def _ask(self, call: Callable[[], Result]) -> Result:
        outcome, patience = in_the_background(call), time.monotonic() + _SILENT_SECONDS
        while not wait([outcome], 0.1).done:
            self._check_time()
            if time.monotonic() > patience:
                raise InputError(f"the scheduler has not answered for {_SILENT_SECONDS} seconds")
        if outcome.exception():
            raise InputError("the connection to the scheduler was lost")
        return outcome.result()


def _failure(error: BaseException) -> InputError:
    if type(error).__name__ == "KilledWorker":
        return InputError("every worker that takes up one of the units dies: is it out of memory?")
    if isinstance(error, InputError):
        return error
    return InputError(f"the cluster could not finish a unit: {error!r}")
