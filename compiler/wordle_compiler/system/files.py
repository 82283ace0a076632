"""Where files go, and writing one so that a failure damages nothing."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from solver_runtime.treefile import SUFFIX
from wordle_compiler.system.errors import InputError

_PAUSES = (0.02, 0.1, 0.3)
_SECONDS_BETWEEN_TRIES = 0.01
_SECONDS_UNTIL_ABANDONED = 10.0
_MOST_REFUSALS = 50
_WINDOWS_DEVICE = r"^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?=\.|$)"


def tree_file_name(opener: Sequence[str]) -> Path:
    """The default file for a tree. What file systems reserve gets underscores."""
    stem = re.sub(r'[/\\:*?"<>|]', "_", "-".join(opener) or "tree")[:120]
    return Path(re.sub(_WINDOWS_DEVICE, r"\g<0>_", stem) + SUFFIX)


def unused_name(path: str | os.PathLike[str], mark: str) -> Path:
    """A tree file beside `path`, or here if that is a device, which replaces nothing."""
    stem = Path("tree") if path == "-" or is_stream(Path(path)) else Path(path).with_suffix("")
    names = (f"{stem}.{mark}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def is_same_file(one: str | os.PathLike[str], other: str | os.PathLike[str] | int) -> bool:
    """The other may be an open descriptor."""
    try:
        return os.path.samestat(os.stat(one), os.stat(other))
    except OSError:
        return False


def is_stream(path: Path) -> bool:
    """A device, a pipe or an open descriptor such as /dev/stdout is added to, never replaced."""
    is_descriptor = re.fullmatch(r"/(dev|proc/\d+)/fd", os.path.realpath(path.parent))
    is_open = is_descriptor or is_same_file(path, 1) or is_same_file(path, 2)
    return path.exists() and bool(is_open or not path.is_file())


def check_writable(path: Path) -> None:
    """Refuse now, before a long search, a path that `write_atomically` would fail on."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
        if not is_stream(path):
            draft = Path(_draft_beside(path))
            draft.touch(exist_ok=False)
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error) from None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, once all of `data` is on the disk."""
    check_writable(path)
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            replace_file(path, data)
    except OSError as error:
        raise _refusal(path, error) from None


def _refusal(path: Path, error: OSError) -> InputError:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
    return InputError(f"cannot write {path}: {cause}")


def _draft_beside(path: str | os.PathLike[str]) -> str:
    """A new hidden name in the file's folder."""
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.tmp")


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, once all of `data` is on the disk. Raises `OSError`.

    It tries again if a virus scanner has the file open, or another save has swept its draft away.
    """
    for pause in _PAUSES:
        with suppress(PermissionError, FileNotFoundError):
            return _replace(path, data)
        time.sleep(pause)
    return _replace(path, data)


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Let one run at a time read, change and replace the file. Raises `OSError`.

    The lock is a hidden file beside it, since every system lets only one run create a file.
    """
    folder, name = os.path.split(os.path.realpath(path))
    lock = os.path.join(folder, f".{name[:40]}.lock")
    _take(lock)
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(lock)


def _take(lock: str) -> None:
    """Wait for the lock. One that stays for seconds was left by a run that was killed."""
    holder, since, refusals = None, 0.0, 0
    while True:
        try:
            return open(lock, "xb").close()
        except FileExistsError:
            refusals = 0
        except PermissionError:  # Windows says so, too, while the last lock is being removed.
            if (refusals := refusals + 1) > _MOST_REFUSALS:
                raise
        with suppress(FileNotFoundError, PermissionError):
            status = os.lstat(lock)
            if holder != (status.st_ino, status.st_mtime_ns):
                holder, since = (status.st_ino, status.st_mtime_ns), time.monotonic()
        if holder and time.monotonic() - since > _SECONDS_UNTIL_ABANDONED:
            holder = None
            with suppress(FileNotFoundError):
                os.unlink(lock)
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _replace(path: str | os.PathLike[str], data: bytes) -> None:
    target, draft = os.path.realpath(path), _draft_beside(path)
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, and FAT and some network mounts refuse.
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    finally:
        _sweep(draft)
    _sync_folder(os.path.dirname(target))


def _sync_folder(folder: str) -> None:
    """Make a rename last through a power cut. Windows and some mounts cannot, and go without."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _sweep(draft: str) -> None:
    """Remove the draft, and those of the same file that killed saves have left."""
    folder, name = os.path.split(draft)
    alike = re.compile(re.escape(name[: -len("01234567.tmp")]) + r"[0-9a-f]{8}\.tmp")
    with suppress(OSError):
        for old in filter(alike.fullmatch, os.listdir(folder)):
            os.unlink(os.path.join(folder, old))
