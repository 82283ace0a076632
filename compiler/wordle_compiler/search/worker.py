"""A Dask worker's side of a search. Its threads share one matrix and one table for each search.

Dask cannot stop a task that is running. So each search has a watching thread, which stops the
tasks that have been cancelled, and frees the search's memory when its client has finished.
"""

import threading
import time
from functools import cached_property
from typing import Any

import numpy as np

from wordle_compiler.search.threads import RUNNING, STOPPED, working_as
from wordle_compiler.system.cache import release
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

MISMATCH = "install the same release of wordle-tree on every worker"
_WATCH_SECONDS = 0.2

Job = tuple[Any, ...]
"""A function and its arguments, which set up a search on a worker.

The worker calls it once, with an `Effort` before the arguments. It returns the function that does
one unit.
"""


class Opaque:
    """Keeps Dask from searching a value for tasks and futures."""

    def __init__(self, value: Any) -> None:
        self.value = value


_lock = threading.Lock()
_searches: dict[str, "_Search"] = {}


def work(shared: tuple[Opaque], unit: Opaque) -> Any:
    """The Dask task that does one unit. `shared` holds what all units of its search need."""
    from distributed import get_worker

    name, expected, job, memory = shared[0].value
    if expected != release():
        raise InputError(f"a worker has release {release()}, not {expected}: {MISMATCH}")
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with _lock:
        if name not in _searches:
            _searches[name] = _Search(job, memory)
            setup_keys = [each.key for each in task.dependencies]
            threading.Thread(target=_watch, args=(name, worker, setup_keys), daemon=True).start()
        search = _searches[name]
        status = search.running[task] = np.full(1, RUNNING, np.int64)
    try:
        return search.do(status, *unit.value)
    finally:
        del search.running[task]


class _Search:
    def __init__(self, job: Job, memory: int | None) -> None:
        self._job, self._memory = job, memory
        self._lock = threading.Lock()
        self.running: dict[Any, Any] = {}
        """For each running task, the array through which it is told to stop."""

    @cached_property
    def _do_unit(self) -> Any:
        return self._job[0](Effort(jobs=1, memory=self._memory), *self._job[1:])

    def do(self, status: Any, *unit: Any) -> Any:
        with self._lock:
            do_unit = self._do_unit
        with working_as(threading.get_ident(), status):
            return do_unit(*unit)


def _watch(name: str, worker: Any, setup_keys: list[Any]) -> None:
    while name in _searches:
        time.sleep(_WATCH_SECONDS)
        with _lock:
            for task, status in list(_searches[name].running.items()):
                if task.state == "cancelled":
                    status[0] = STOPPED
            if not (_searches[name].running or any(key in worker.data for key in setup_keys)):
                del _searches[name]
