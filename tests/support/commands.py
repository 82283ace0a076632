"""Runs the installed commands as a user would."""

import json
import os
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
_WARM_PROGRAMS = ("build-tree", "wordle-tree", "wordle-solve") if hasattr(os, "fork") else ()
_LAUNCHER_ENVIRONMENT, _LAUNCHER_IS_FREE = dict(os.environ), threading.Lock()


def run(command, *arguments, is_cold=False, **options):
    """A command starts warm, unless it is asked to be cold or gets options for its process."""
    line = [str(command), *map(str, arguments)]
    is_plain = command in _WARM_PROGRAMS and options.keys() <= {"cwd", "input"} and not is_cold
    if is_plain and _LAUNCHER_IS_FREE.acquire(blocking=False):
        try:
            result = _run_warm(line, **options)
        finally:
            _LAUNCHER_IS_FREE.release()
    else:
        options |= {"capture_output": True, "encoding": "utf-8", "timeout": 600}
        result = subprocess.run([BIN / command, *line[1:]], **options)
    assert "Traceback" not in result.stderr, result.stderr
    return result


@cache
def _launcher():
    line, pipe = [sys.executable, Path(__file__).with_name("launcher.py")], subprocess.PIPE
    environment = _LAUNCHER_ENVIRONMENT | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(line, stdin=pipe, stdout=pipe, text=True, env=environment)


def _run_warm(line, cwd=".", input=""):
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("in", "out", "err")]
        for file, text in zip(files, (input, "", ""), strict=True):
            file.write_bytes(text.encode())
        request = [line, os.path.abspath(cwd), dict(os.environ), list(map(str, files))]
        print(json.dumps(request), file=_launcher().stdin, flush=True)
        code = int(_launcher().stdout.readline())
        return subprocess.CompletedProcess(line, code, *(f.read_text("utf-8") for f in files[1:]))


def run_json(command, *arguments, code=0, **options):
    result = run(command, *arguments, "--json", **options)
    assert result.returncode == code, result.stderr
    return json.loads(result.stdout)
