"""Time running out at chosen moments, whatever the machine's speed."""

from contextlib import contextmanager
from functools import partial
from itertools import count
from unittest.mock import patch

from wordle_compiler.native.kernels import _Kernel
from wordle_compiler.search.threads import STOPPED, StoppedError, Threads
from wordle_compiler.system.effort import in_the_background


def failing_runs(failing):
    """The runs with these numbers are stopped at once, if they have a deadline."""
    real, numbers = Threads.run, count()

    def run_or_stop(self, task, items):
        if self._effort.is_timed and failing(next(numbers)):
            raise StoppedError
        real(self, task, items)

    return patch.object(Threads, "run", run_or_stop)


@contextmanager
def stopped_kernels(failing):
    """The runs with these numbers are stopped inside a kernel, if they have a deadline."""
    real_run, real_call, numbers, doomed = Threads.run, _Kernel.__call__, count(), []

    def run_until_a_kernel(self, task, items):
        doomed[:] = [self] if self._effort.is_timed and failing(next(numbers)) else []
        try:
            real_run(self, task, items)
        finally:
            doomed.clear()

    def stop_and_call(self, *arguments):
        for threads in doomed:
            threads.status[0] = STOPPED
        return real_call(self, *arguments)

    with (
        patch.object(Threads, "run", run_until_a_kernel),
        patch.object(_Kernel, "__call__", stop_and_call),
    ):
        yield


def unless_it_hangs(call, *arguments, **options):
    return in_the_background(partial(call, *arguments, **options)).result(timeout=120)
