"""What a search knows about one Dask worker: the units that it holds, and whether it is healthy.

A worker can stall without dying. A sleeping laptop closes no socket, and Dask pauses a worker that
is short of memory. So nothing here waits for a worker, and no worker needs another's data.
"""

import math
import time
from collections.abc import Callable, Container, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any

from wordle_compiler.search.worker import MISMATCH, Opaque, work
from wordle_compiler.system.cache import release
from wordle_compiler.system.effort import in_the_background
from wordle_compiler.system.errors import InputError

SILENT_SECONDS = 10
"""A worker sends heartbeats even during a long unit, as kernels do not hold Python's lock."""
_QUICK_SECONDS = 2
_QUICK_UNITS_A_THREAD = 4

LOST_SCHEDULER = "the connection to the scheduler was lost"


class RemoteWorker:
    """One worker in one search. Units are known by their numbers.

    `setup` is what the worker needs once for the whole search, such as the word lists. `heard` is
    the time of its last heartbeat, on this machine's monotonic clock.
    """

    def __init__(self, client: Any, address: str, setup: Opaque, heard: float) -> None:
        self._client, self.address, self._setup, self._heard = client, address, setup, heard
        self.tasks: dict[int, Any] = {}
        """The Dask future of each unit that it holds, oldest first."""
        self.has_died = False
        self._info: dict[str, Any] = {}
        self._shared: Any = None  # The task that keeps the setup on this worker.
        self._has_greeted, self._last_result = False, -math.inf
        self._call: Future[Any] | None = None  # A question to the worker that is under way.
        self._unanswered_since = math.inf

    def update(self, info: dict[str, Any]) -> None:
        """Take in the scheduler's latest description of this worker."""
        if info["last_seen"] != self._info.get("last_seen", info["last_seen"]):
            self._heard = time.monotonic()
        self._info = info

    @property
    def trouble(self) -> str:
        """What is wrong, as the end of a sentence about the worker. Empty if nothing is."""
        if time.monotonic() > min(self._heard, self._unanswered_since) + SILENT_SECONDS:
            return "does not answer (its machine may be asleep, frozen or cut off)"
        if self._info["status"] == "paused":
            return "is paused for lack of memory (raise its --memory-limit, or lower `memory` here)"
        return "is shutting down" if self._info["status"].startswith("clos") else ""

    @property
    def is_healthy(self) -> bool:
        return self._has_greeted and not self.trouble

    @property
    def is_finishing(self) -> bool:
        """Whether it is still at work on a unit. A paused worker finishes what it has begun."""
        is_executing = self._info["metrics"].get("task_counts", {}).get("executing")
        is_silent = time.monotonic() > self._heard + SILENT_SECONDS
        return bool(self.tasks and is_executing and not is_silent)

    @property
    def threads(self) -> int:
        return int(self._info["nthreads"])

    @property
    def capacity(self) -> int:
        """How many units it should hold.

        While its units are quick it holds a few in reserve, so that it never waits for the
        network. A unit that waited behind a long one would be better off on another worker.
        """
        is_quick = time.monotonic() < self._last_result + _QUICK_SECONDS
        return self.threads * (_QUICK_UNITS_A_THREAD if is_quick else 1)

    @property
    def room(self) -> int:
        return max(0, self.capacity - len(self.tasks))

    def send(self, units: Iterable[tuple[int, Opaque]]) -> None:
        """Have this worker, and no other, do these numbered units in this order."""
        submit = partial(self._client.submit, workers=[self.address], pure=False, fifo_timeout=0)
        if self._shared is None:
            self._shared = submit(tuple, [self._setup])
        sent = {number: submit(work, self._shared, unit, retries=2) for number, unit in units}
        self.tasks = self.tasks | sent

    def take_back_spares(self, needed: Container[int]) -> None:
        """Cancel the units that are no longer needed, and those beyond its capacity."""
        for number in [number for number in self.tasks if number not in needed]:
            self.tasks.pop(number).release()
        waiting = [number for number, task in self.tasks.items() if not task.done()]
        for number in waiting[self.capacity :]:
            self.tasks.pop(number).release()

    def collect(self) -> dict[int, Any]:
        """The results that have arrived since the last call. It never waits for the worker."""
        results = {}
        if self._call is not None and self._call.done():
            call, self._call = self._call, None
            if isinstance(error := call.exception(), InputError):
                raise error
            if error is None:  # Otherwise the worker is asked again, and still counts as silent.
                results, self._unanswered_since = call.result(), math.inf
                self._last_result = time.monotonic() if results else self._last_result
        elif self._call is None:
            tasks = self.tasks.items()
            if keys := {number: task.key for number, task in tasks if self._has_succeeded(task)}:
                self._ask(partial(self._fetch, keys))
            elif not self._has_greeted or self._unanswered_since < math.inf:
                self._ask(self._greet)
        return results

    def dismiss(self) -> None:
        """Cancel everything. The worker then stops its units, and frees the search's memory."""
        for task in filter(None, (*self.tasks.values(), self._shared)):
            task.release()

    def _has_succeeded(self, task: Any) -> bool:
        """Whether the task has a result. Raises if it has failed in a way that ends the search."""
        if task.cancelled():
            raise InputError(LOST_SCHEDULER)
        if task.status == "error":
            error = task.exception()
            if isinstance(error, InputError):
                raise error
            if type(error).__name__ != "KilledWorker":
                raise InputError(f"the cluster could not finish a unit: {error!r}")
            self.has_died = True
        return bool(task.status == "finished")

    def _ask(self, question: Callable[[], dict[int, Any]]) -> None:
        self._call = in_the_background(question)
        self._unanswered_since = min(self._unanswered_since, time.monotonic())

    def _greet(self) -> dict[int, Any]:
        """Check the worker's release before it gets a unit, which it might be unable to read."""
        found = self._client.run(release, workers=[self.address], on_error="return")[self.address]
        if isinstance(found, OSError):
            raise found
        if found != release():
            has = f"release {found}" if isinstance(found, str) else "no usable wordle-tree"
            raise InputError(f"worker {self.address} has {has}, not {release()}: {MISMATCH}")
        self._has_greeted = True
        return {}

    def _fetch(self, keys: dict[int, str]) -> dict[int, Any]:
        # `Client.gather` merges requests, so one frozen worker would hold up the others' results.
        reply = self._client.sync(self._client.scheduler.gather, keys=list(keys.values()))
        if reply["status"] != "OK":
            raise ConnectionError
        return {number: reply["data"][key] for number, key in keys.items()}
