"""What the benchmark needs: timing processes, an earlier release to run beside, and tables."""

import compileall
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from wordle_compiler.system.cache import cache_folder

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
    cache: str = ""
    """The folder in which it kept its results, if it had one of its own."""

    def json(self) -> Any:
        return json.loads(self.output)


def run(program: str | Path, *arguments: str, patience: Any = 86_400, **environment: str) -> Run:
    """Time one whole process. It is ended after `patience` seconds."""
    started, command = time.perf_counter(), [str(BIN / program), *arguments]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, **pipes) as process:
        assert process.stdout
        timer = threading.Timer(patience, os.kill, [process.pid, signal.SIGKILL])
        timer.daemon = True
        timer.start()
        output = process.stdout.read()
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
    seconds, cpu_seconds = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    exit_code = os.waitstatus_to_exitcode(status)
    return Run(seconds, usage.ru_maxrss / 1024, output, cpu_seconds, exit_code)


def run_compiled(*command: str, **options: Any) -> Run:
    """Time a run that finds its kernels compiled, and no result of an earlier run."""
    kernels = cache_folder() / "kernels"
    kernels.mkdir(parents=True, exist_ok=True)

    def attempt() -> Run:
        folder = tempfile.mkdtemp(dir=".")
        Path(folder, "kernels").symlink_to(kernels)
        return run(*command, WORDLE_TREE_CACHE=folder, **options)._replace(cache=folder)

    before, done = set(kernels.iterdir()), attempt()
    return done if before.issuperset(kernels.iterdir()) else attempt()


@cache
def check_out(release: str) -> dict[str, str]:
    """Unpack a commit, or the head of the clone at that path. Returns the environment to run it."""
    clone, commit = (Path(release), "HEAD") if Path(release).is_absolute() else (ROOT, release)
    folder = Path("release").resolve()
    for package, source in PACKAGES.items():
        (folder / package).mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", f"{commit}:{source}"], cwd=clone)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder / package, check=True)
        for each in (folder / package, ROOT / source):  # As an install does.
            compileall.compile_dir(each, quiet=1)
    return {"PYTHONPATH": str(folder)}


def header(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")


def row(*cells: object) -> None:
    shown = (f"{cell:,.3g}" if isinstance(cell, float) and cell < 100 else cell for cell in cells)
    texts = (f"{cell:,.0f}" if isinstance(cell, int | float) else str(cell) for cell in shown)
    print(f"| {' | '.join(texts)} |", flush=True)
