"""Where files go, and writing one so that a failure never damages the one that was there."""

import hashlib
import os
import re
from collections.abc import Sequence
from functools import cache
from itertools import count
from pathlib import Path

from solver_runtime.loading import SUFFIX
from solver_runtime.storage import draft_beside, replace_file
from wordle_compiler.errors import InputError

_WINDOWS_DEVICE = r"^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?=\.|$)"


def cache_folder() -> Path:
    """The folder for what can be made again, such as compiled kernels."""
    from platformdirs import user_cache_dir  # An install of the runtime alone lacks it.

    chosen = os.environ.get("WORDLE_TREE_CACHE")
    return Path(os.path.expanduser(chosen or user_cache_dir("wordle-tree", appauthor=False)))


@cache
def release() -> str:
    """Stands for this package's source, for results that another release might not repeat."""
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()[:12]


def tree_file_name(opener: Sequence[str]) -> Path:
    """The default file for a tree. What file systems reserve gets underscores."""
    stem = re.sub(r'[/\\:*?"<>|]', "_", "-".join(opener) or "tree")[:120]
    return Path(re.sub(_WINDOWS_DEVICE, r"\g<0>_", stem) + SUFFIX)


def unused_name(path: Path, mark: str) -> Path:
    """A tree file beside `path`, or here if that is a device, which replaces nothing."""
    stem = Path("tree") if _is_stream(path) else path.with_suffix("")
    names = (f"{stem}.{mark}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def check_output(path: Path, *others: str | Path | None) -> None:
    """Refuse a path that cannot be written, or that the command also uses for something else."""
    if any(other and _may_be_same(Path(other), path) for other in others):
        raise InputError(f"cannot write {path}: it is also an input")
    check_writable(path)


def _may_be_same(one: Path, other: Path) -> bool:
    """Some file systems ignore case, and only files that exist can be asked."""
    if one.exists() or other.exists():
        return one.exists() and other.exists() and one.samefile(other)
    return str(one.resolve()).casefold() == str(other.resolve()).casefold()


def check_writable(path: Path) -> None:
    """Refuse now, before a long search, a path that `write_atomically` would fail on."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
        if not _is_stream(path):
            draft = Path(draft_beside(path))
            draft.touch(exist_ok=False)
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error) from None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, once all of `data` is on the disk."""
    check_writable(path)
    try:
        if _is_stream(path):
            path.write_bytes(data)
        else:
            replace_file(path, data)
    except OSError as error:
        raise _refusal(path, error) from None


def _is_stream(path: Path) -> bool:
    """Devices and pipes are written to, never replaced."""
    return path.exists() and not path.is_file()


def _refusal(path: Path, error: OSError) -> InputError:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
    return InputError(f"cannot write {path}: {cause}")
