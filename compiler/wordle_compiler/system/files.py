"""Where files go, which ones may be replaced, and writing one so that a failure damages nothing."""

import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from solver_runtime.treefile import SUFFIX
from wordle_compiler.system.errors import InputError

_PAUSES = (0.02, 0.1, 0.3)
_SECONDS_BETWEEN_TRIES = 0.01
_SECONDS_UNTIL_ABANDONED = 10.0
_MOST_REFUSALS = 50
_MOST_BYTES_JUDGED = 256 << 20
_WINDOWS_DEVICE = r"^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?=\.|$)"


def tree_file_name(opener: Sequence[str]) -> Path:
    """The default file for a tree. What file systems reserve gets underscores."""
    stem = re.sub(r'[/\\:*?"<>|]', "_", "-".join(opener) or "tree")[:120]
    return Path(re.sub(_WINDOWS_DEVICE, r"\g<0>_", stem) + SUFFIX)


def unused_name(path: Path, mark: str) -> Path:
    """A tree file beside `path`, or here if that is a device, which replaces nothing."""
    stem = Path("tree") if _is_stream(path) else path.with_suffix("")
    names = (f"{stem}.{mark}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


Loss = Callable[[bytes], str]
"""From the bytes of an old file, why replacing it would lose something, or "" if it would not."""


def kind_of_file(name: str, sign: bytes) -> Loss:
    """For an output that may replace any file of its own kind, which the pattern finds."""
    return lambda data: "" if re.search(sign, data, re.DOTALL) else f"it is not {name}"


@dataclass(frozen=True)
class Output:
    """A file that a command writes. It replaces an old one only if nothing is lost by that."""

    path: Path
    loss: Loss
    force: bool = False
    others: Sequence[str | Path | None] = ()
    """What else the command reads or writes. Not even `force` replaces one of these."""

    def check(self) -> None:
        """Refuse now what `write` would refuse. A command calls this before its work starts."""
        path = self.path
        if any(other and _may_be_same(Path(other), path) for other in self.others):
            raise InputError(f"cannot write {path}: it is also an input")
        check_writable(path)
        if self.force or not path.is_file():
            return
        try:
            with path.open("rb") as file:
                old = file.read(_MOST_BYTES_JUDGED)
        except OSError as error:
            cause = f"it cannot be read ({error.strerror})"
        else:
            cause = self.loss(old) if old.strip() else ""
        if cause:
            raise InputError(f"will not replace {path}: {cause}; name another file, or add --force")

    def write(self, data: bytes) -> None:
        """The check is made again, since a file may have appeared while the command worked."""
        self.check()
        write_atomically(self.path, data)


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
            draft = Path(_draft_beside(path))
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
