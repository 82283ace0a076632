"""Whether the libraries that a search needs are there. An install of the runtime lacks them."""

from solver_runtime.errors import InputError

_NEEDED = ("numba", "numpy", "typer", "platformdirs")


def missing_libraries() -> list[str]:
    from importlib.util import find_spec  # A lookup would take longer for importing it.

    return [name for name in _NEEDED if not find_spec(name)]


def require_libraries(job: str) -> None:
    if missing := missing_libraries():
        raise InputError(
            f"{job} needs {', '.join(missing)}: install all of wordle-tree, without --no-deps"
        )
