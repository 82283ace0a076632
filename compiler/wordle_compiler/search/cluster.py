"""Running a search's units on a Dask cluster. Workers need this same package, and no shared disk.

Each unit is sent to one healthy worker. If that worker stalls or dies, the unit is sent to another
as well. The first result to arrive counts, and the other copies are cancelled.
"""

import logging
import math
import time
import uuid
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from solver_runtime.terminal import Program, note, warn
from wordle_compiler.search.remote import LOST_SCHEDULER, RemoteWorker
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.search.worker import Job, Opaque
from wordle_compiler.system.cache import release
from wordle_compiler.system.effort import Effort, in_the_background
from wordle_compiler.system.errors import InputError

_CONNECT_SECONDS = 4
_SILENT_SCHEDULER_SECONDS = 15
_CLOSING_SECONDS = 1
_WORKERLESS_SECONDS = 30
_ROLL_CALL_SECONDS = 1
_POLL_SECONDS = 0.01
_MOST_DEATHS = 20
"""A search gives up when this many workers have died while they ran one and the same unit."""
_TASKS_FOR_A_THREAD, _MOST_THREADS_ASKED = 10, 100
"""By default an adaptive cluster adds a thread for every ten waiting tasks of unknown length."""

Unit = TypeVar("Unit")
Result = TypeVar("Result")


@contextmanager
def connect(effort: Effort) -> Iterator["Cluster | None"]:
    """The cluster that the effort names, or None if it names none."""
    address = effort.scheduler
    if address is None:
        yield None
        return
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise InputError(
            "`scheduler` needs Dask: run pip install '.[cluster]' in a clone of wordle-tree"
        ) from None
    if Program.is_running:  # Dask would repeat our errors, with tracebacks.
        logging.disable()  # A script that calls us keeps its logging as it is.
    if not address.strip():
        raise InputError("`scheduler` needs an address such as tcp://127.0.0.1:8786")
    if (scheme := address.rpartition("://")[0]) not in ("", "tcp", "tls", "ws", "wss", "inproc"):
        raise InputError(f"`scheduler` takes a tcp:// or tls:// address, not {scheme[:20]}://")
    with warnings.catch_warnings(
        record=True, action="always", category=VersionMismatchWarning
    ) as caught:
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, ImportError):
            raise InputError(f"no Dask scheduler answers at {address}") from None
        except (TypeError, RuntimeError):  # Dask has no error of its own for these.
            raise InputError(
                f"{address} does not fit Dask's security configuration: tls:// needs the "
                "certificates named under distributed.comm.tls, and require-encryption needs tls://"
            ) from None
    for warning in caught:
        heading, *table = str(warning.message).splitlines()
        warn(f"Dask reports: {heading}")
        for line in table:
            note(line)
    try:
        yield Cluster(client, effort)
    finally:
        wait([in_the_background(client.close)], _CLOSING_SECONDS)


class Cluster:
    """A connection to a Dask scheduler, which runs one search at a time."""

    def __init__(self, client: Any, effort: Effort) -> None:
        self._client, self._effort = client, effort

    def run(
        self,
        job: Job,
        units: Iterator[Unit],
        current: Callable[[], tuple[Any, ...]] = tuple,
        on_change: Callable[[], object] = tuple,
    ) -> Iterator[tuple[Unit, Any]]:
        """Yield each unit with its result, exactly once. Raises `StoppedError` if time is up.

        `current` gives more arguments for a unit, such as the best bound so far. It is called as
        the unit is sent, which is shortly before it starts. `on_change` is called whenever the set
        of healthy workers changes, and with it the speed of the search.
        """
        setup = Opaque((uuid.uuid4().hex, release(), job, self._effort.memory))
        crew = _Crew(self._client, setup, on_change)
        numbered, unfinished = enumerate(units), dict[int, Unit]()
        try:
            while True:
                self._check_time()
                if is_roll_call := time.monotonic() > crew.last_roll_call + _ROLL_CALL_SECONDS:
                    crew.call_the_roll(self._ask(self._describe_workers))
                for worker in crew.workers.values():
                    for number, result in worker.collect().items():
                        if number in unfinished:
                            yield unfinished.pop(number), result
                for worker in crew.workers.values():
                    worker.take_back_spares(unfinished)
                healthy = crew.healthy()
                held = {number for worker in healthy for number in worker.tasks}
                # One unit is drawn even if no worker has room, to learn whether any is left.
                wanted = len(held) + max(1, sum(worker.room for worker in healthy))
                unfinished.update(islice(numbered, max(0, wanted - len(unfinished))))
                if not unfinished:
                    return
                crew.check_staffing()
                if is_roll_call:
                    self._ask(partial(crew.show_demand, len(unfinished) > len(held)))
                unsent = (number for number in unfinished if number not in held)
                for worker in healthy:
                    if numbers := list(islice(unsent, worker.room)):
                        share = [(n, Opaque((unfinished[n], *current()))) for n in numbers]
                        self._ask(partial(worker.send, share))
                time.sleep(_POLL_SECONDS)
        finally:
            crew.show_demand(False)
            for worker in crew.workers.values():
                worker.dismiss()

    def _describe_workers(self) -> Any:
        # `Client.scheduler_info` would hide a lost connection behind its last answer.
        return self._client.sync(self._client.scheduler.identity, n_workers=-1)["workers"]

    def _check_time(self) -> None:
        if self._effort.is_over:
            raise StoppedError

    def _ask(self, call: Callable[[], Result]) -> Result:
        """Call the scheduler. That can hang, so it is done on a thread that can be left behind."""
        outcome, patience = in_the_background(call), time.monotonic() + _SILENT_SCHEDULER_SECONDS
        while not wait([outcome], 0.1).done:
            self._check_time()
            if time.monotonic() > patience:
                raise InputError(
                    f"the scheduler has not answered for {_SILENT_SCHEDULER_SECONDS} seconds"
                )
        if outcome.exception():
            raise InputError(LOST_SCHEDULER)
        return outcome.result()


class _Crew:
    """The workers of one search. It tells the user when one stalls, comes back or leaves."""

    def __init__(self, client: Any, setup: Opaque, on_change: Callable[[], object]) -> None:
        self._client, self._setup, self._on_change = client, setup, on_change
        self.workers: dict[str, RemoteWorker] = {}
        self.last_roll_call, self._last_check, self._seconds_idle = -math.inf, time.monotonic(), 0.0
        self._healthy: list[RemoteWorker] = []
        self._troubles: dict[str, str] = {}  # What the user was last told about each worker.
        self._deaths = Counter[int]()  # By the number of the unit that was running.
        self._demand: list[Any] = []

    def show_demand(self, has_unsent_units: bool) -> None:
        """Ask an adaptive cluster for one more thread or, if all units are sent, for none.

        It scales by the tasks that wait at the scheduler, but our units wait here. So tasks that
        need a resource which no worker has stand in for them.
        """
        if not has_unsent_units:
            while self._demand:
                self._demand.pop().release()
        elif len(self._demand) < _TASKS_FOR_A_THREAD * _MOST_THREADS_ASKED:
            never = {"key": "unsent-units", "resources": {"unsent-units": 1}, "pure": False}
            self._demand += self._client.map(int, range(_TASKS_FOR_A_THREAD), **never)

    def call_the_roll(self, described: dict[str, dict[str, Any]]) -> None:
        """Bring the workers up to date with the scheduler's description of each."""
        now = time.monotonic()
        if not described and (self.workers or self.last_roll_call == -math.inf):
            warn("the scheduler has no workers; waiting for one to join")
        self.last_roll_call = now
        for worker in list(self.workers.values()):
            if worker.has_died or worker.address not in described:
                self._remove(worker)
        # The scheduler's clock may differ from ours, so its times are only compared to each other.
        newest = max((info["last_seen"] for info in described.values()), default=0)
        for address, info in described.items():
            if address not in self.workers:
                heard = now - (newest - info["last_seen"])
                self.workers[address] = RemoteWorker(self._client, address, self._setup, heard)
            self.workers[address].update(info)

    def healthy(self) -> list[RemoteWorker]:
        """The workers that may be sent units now."""
        for address, worker in self.workers.items():
            if (trouble := worker.trouble) != self._troubles.get(address, ""):
                self._troubles[address] = trouble
                if trouble:
                    warn(f"worker {address} {trouble}; it gets no work until it recovers")
                else:
                    note(f"Worker {address} is back.")
        if (healthy := [w for w in self.workers.values() if w.is_healthy]) != self._healthy:
            self._healthy = healthy
            self._on_change()
        return healthy

    def check_staffing(self) -> None:
        """Raise if no worker has been able to work for a long time."""
        # A gap in which this program itself was suspended is not the workers' fault.
        before, self._last_check = self._last_check, time.monotonic()
        self._seconds_idle += min(self._last_check - before, _ROLL_CALL_SECONDS)
        if self._healthy or any(worker.is_finishing for worker in self.workers.values()):
            self._seconds_idle = 0
        elif self._seconds_idle > _WORKERLESS_SECONDS:
            if not self.workers:
                raise InputError(
                    f"the scheduler has had no workers for {_WORKERLESS_SECONDS} seconds"
                )
            # One example of each trouble keeps the message short on a large cluster.
            examples = {w.trouble or "has only just joined": w for w in self.workers.values()}
            causes = "; ".join(f"{w.address} {trouble}" for trouble, w in examples.items())
            raise InputError(
                f"no worker has been able to work for {_WORKERLESS_SECONDS} seconds: {causes}"
            )

    def _remove(self, worker: RemoteWorker) -> None:
        del self.workers[worker.address]
        self._troubles.pop(worker.address, None)
        worker.dismiss()
        warn(f"worker {worker.address} has left the cluster")
        running = list(worker.tasks)[: worker.threads]
        self._deaths.update(running)
        if any(self._deaths[number] >= _MOST_DEATHS for number in running):
            raise InputError(
                "every worker that takes up one of the units dies: is it out of memory?"
            )
