"""What the benchmark needs: timing processes, an earlier release to run beside, and tables."""

import compileall
import json
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

BIN = Path(sys.executable).parent
ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {
    "wordle_compiler": "compiler/wordle_compiler",
    "solver_runtime": "solver_runtime",
    "wordle_trees": "trees",
}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float
    exit_code: int

    def json(self) -> Any:
        return json.loads(self.output)


def run(program: str | Path, *arguments: str, patience: Any = 86_400, **environment: str) -> Run:
    """Time one whole process. It is ended after `patience` seconds."""
    started = time.perf_counter()
    with subprocess.Popen(
        [BIN / program, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
        text=True,
    ) as process:
        assert process.stdout
        timer = threading.Timer(patience, os.kill, [process.pid, signal.SIGKILL])
        timer.daemon = True
        timer.start()
        output = process.stdout.read()
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
    seconds, cpu_seconds = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return Run(
        seconds, usage.ru_maxrss / 1024, output, cpu_seconds, os.waitstatus_to_exitcode(status)
    )


def median_seconds(runs: Iterable[Run]) -> float:
    return statistics.median(each.seconds for each in runs)


@cache
def check_out(release: str) -> dict[str, str]:
    """Unpack a commit, or the head of the clone at that path. Returns the environment to run it."""
    clone, commit = (Path(release), "HEAD") if Path(release).is_absolute() else (ROOT, release)
    folder = Path("release").resolve()
    folder.mkdir()
    for package, source in PACKAGES.items():
        (folder / package).mkdir()
        archive = subprocess.check_output(["git", "archive", f"{commit}:{source}"], cwd=clone)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder / package, check=True)
        for each in (folder / package, ROOT / source):  # As an install does.
            compileall.compile_dir(each, quiet=1)
    return {"PYTHONPATH": str(folder), "WORDLE_TREE_CACHE": str(folder / "cache")}


def header(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")


def row(*cells: object) -> None:
    shown = (f"{cell:,.3g}" if isinstance(cell, float) and cell < 100 else cell for cell in cells)
    texts = (f"{cell:,.0f}" if isinstance(cell, int | float) else str(cell) for cell in shown)
    print(f"| {' | '.join(texts)} |", flush=True)
