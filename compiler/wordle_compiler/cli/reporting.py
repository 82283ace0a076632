"""How every program shows its warnings, and how an error ends it."""

import atexit
import gc
import logging
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from solver_runtime import ColoursError, TreeFileError
from solver_runtime.terminal import prepare_streams
from wordle_compiler.cli.output import warn
from wordle_compiler.errors import (
    CompileError,
    FalseClaimError,
    FaultyTreeError,
    InputError,
    NoWordFitsError,
)

INTERRUPTED = 130


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Run a whole program: one line for each warning or error, and the right exit code."""
    prepare_streams()
    warnings.showwarning = lambda message, *_: warn(f"warning: {message}")
    gc.set_threshold(200_000)  # Imports and the word lists make many lasting objects.
    atexit.register(gc.freeze)
    notices = logging.getLogger("wordle_compiler")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    try:
        yield
    except (InputError, TreeFileError, ColoursError, CompileError) as error:
        _fail(str(error), 2)
    except (NoWordFitsError, FaultyTreeError, FalseClaimError) as error:
        _fail(str(error), 1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        _fail(
            "out of memory: use a shorter list or, in a search, fewer threads or a smaller table", 2
        )
    except (ImportError, SystemError, RuntimeError, OSError) as error:
        if isinstance(error, OSError) and error.strerror:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # It may be what failed.
            _fail(f"{error.filename or 'output'}: {error.strerror}", 2)
        cause = str(error).strip().rpartition("\n")[2]
        _fail(f"could not load or start something, perhaps for lack of memory: {cause:.200}", 2)


def _fail(message: str, code: int) -> NoReturn:
    warn(f"error: {message}")
    sys.exit(code)
