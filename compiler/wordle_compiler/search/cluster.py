"""Running units on a Dask cluster. Workers need this same package, and no shared disk."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.files import release
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import StoppedError

_CONNECT_SECONDS = 4
_WORKERLESS_SECONDS = 30
_POLL_SECONDS = 0.01
_MISMATCH = "install the same release of wordle-tree on every worker"

Job = tuple[Any, ...]
"""A function and its arguments. Given an effort too, it makes an engine and what does one unit."""
Unit = TypeVar("Unit")


@contextmanager
def connect(address: str | None) -> Iterator[Any]:
    """A client whose workers all run this release, or None without an address."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: run pip install '.[cluster]' in a clone of wordle-tree"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if not address.strip():
        raise InputError("--scheduler needs an address such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, ImportError):
        raise InputError(f"no Dask scheduler answers at {address}") from None
    with client:
        for worker, found in client.run(release, on_error="return").items():
            if found != release():
                has = f"release {found}" if isinstance(found, str) else "no usable wordle-tree"
                raise InputError(f"worker {worker} has {has}, not {release()}: {_MISMATCH}")
        yield client


def run_on_cluster(
    client: Any,
    effort: Effort,
    job: Job,
    units: Iterator[Unit],
    deadline: float,
    current: Callable[[], tuple[Any, ...]] = tuple,
) -> Iterator[tuple[Unit, Any]]:
    """Give each unit with its result. A unit goes out with the further arguments `current` then.

    Only a few units are handed out ahead, so those are nearly up to date when it starts.
    """
    # A task, unlike scattered data, is simply run again if the worker that held it dies.
    shared = client.submit(tuple, [_Opaque((release(), job, effort.memory))])
    running: dict[Any, Unit] = {}
    threads, counted, staffed = 0, 0.0, time.monotonic()
    while True:
        now = time.monotonic()
        if effort.interrupted or now >= deadline:
            raise StoppedError
        if now > counted + 1:
            threads, counted = _count_threads(client), now
        staffed = now if threads else staffed
        if now > staffed + _WORKERLESS_SECONDS:
            raise InputError(f"the scheduler has had no workers for {_WORKERLESS_SECONDS} seconds")
        for unit in islice(units, max(0, 4 * max(1, threads) - len(running))):
            task = client.submit(_work, shared, _Opaque((unit, *current())), pure=False, retries=2)
            running[task] = unit
        if not running:
            return
        finished = [task for task in running if task.done()]
        for task in finished:
            yield running.pop(task), _result(task)
        time.sleep(0 if finished else _POLL_SECONDS)


def _count_threads(client: Any) -> int:
    try:
        return int(sum(client.nthreads().values()))
    except Exception:
        raise InputError("the connection to the scheduler was lost") from None


def _result(task: Any) -> Any:
    try:
        return task.result()
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"the cluster could not finish a unit: {error!r}") from None


class _Opaque:
    """Keeps Dask from searching a value for tasks and futures."""

    def __init__(self, value: Any) -> None:
        self.value = value


_worker_lock = threading.Lock()
_worker_searches: dict[Job, tuple[Engine, Callable[..., Any], threading.local]] = {}


def _work(shared: tuple[_Opaque], unit: _Opaque) -> Any:
    """Runs on a worker, whose threads share one matrix and one table for the current search."""
    expected, job, memory = shared[0].value
    if expected != release():
        raise InputError(f"a worker has release {release()}, not {expected}: {_MISMATCH}")
    with _worker_lock:
        if job not in _worker_searches:
            _worker_searches.clear()
            engine, do_unit = job[0](Effort(jobs=1, memory=memory), *job[1:])
            _worker_searches[job] = (engine, do_unit, threading.local())
        engine, do_unit, local = _worker_searches[job]
    if not hasattr(local, "workspace"):
        local.workspace = engine.new_workspace()
    return do_unit(local.workspace, *unit.value)
