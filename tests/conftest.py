import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell ignores SIGINT in what it starts in the background, and children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

for name in ("JOURNAL", "PAST", "OPENER", "MODE"):  # The tests must not use your own.
    os.environ.pop(f"WORDLE_TREE_{name}", None)

CACHE = Path(__file__).parent.parent / ".pytest_cache" / "wordle-tree"
os.environ["WORDLE_TREE_CACHE"] = str(CACHE)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Compile before xdist starts its workers, which would each compile the same kernels."""
    if session.config.getoption("numprocesses", None):  # It is None in the workers themselves.
        from wordle_compiler.native.objects import ObjectFile, load_objects
        from wordle_compiler.system.purposes import PURPOSES

        kernels = [kernel for name in PURPOSES for kernel in ObjectFile(name, "uint8").kernels()]
        load_objects(
            [kernel.object_file(cell) for cell in ("uint8", "uint16") for kernel in kernels]
        )


def pytest_collection_finish():
    """The collector need not go through the modules and brute force's memory again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache, but for the compiled kernels."""
    folder = tmp_path / "cache"
    folder.mkdir()
    (CACHE / "kernels").mkdir(parents=True, exist_ok=True)
    (folder / "kernels").symlink_to(CACHE / "kernels")
    monkeypatch.setenv("WORDLE_TREE_CACHE", str(folder))
    return folder


pytest_plugins = ["pages"]
