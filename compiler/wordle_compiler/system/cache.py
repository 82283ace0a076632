"""Everything that is kept between runs, so that it need not be made again.

Each result is one file, named by a hash of all that it depends on. A file that is not exactly what
its name says counts as missing, so damage costs some time and nothing else.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import solver_runtime
from solver_runtime.terminal import note
from solver_runtime.tree import bundled_files

_CHECKSUM_BYTES = 32


class Shelf(NamedTuple):
    """One kind of result. Its *terms* are anything that fits in JSON."""

    folder: str
    most: int
    """Past about so many files, the oldest are removed."""
    outlasts_releases: bool = False
    """The terms alone decide the result, whatever our code and data are."""

    def get(self, terms: object) -> bytes | None:
        path = self._path(terms)
        with suppress(OSError):
            data = path.read_bytes()
            if data[:_CHECKSUM_BYTES] == _checksum(path, data[_CHECKSUM_BYTES:]):
                return data[_CHECKSUM_BYTES:]
        return None

    def put(self, terms: object, data: bytes) -> None:
        path = self._path(terms)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # The checksum tells a damaged file, so this need not wait for the disk.
            draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
            draft.write_bytes(_checksum(path, data) + data)
            draft.replace(path)
        except OSError:
            _note_unwritable(cache_folder())
        with suppress(OSError):
            # Listing a large shelf takes long, so that is done for only one name in many.
            if int(path.name, 16) % (1 + self.most // 100) == 0:
                for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[: -self.most]:
                    old.unlink()

    def get_json(self, terms: object) -> Any:
        return json.loads(self.get(terms) or "null")

    def put_json(self, terms: object, result: Any) -> None:
        self.put(terms, json.dumps(result).encode())

    def recall(self, terms: object, search: Callable[[], Any]) -> Any:
        """What `search` returned for these terms before, or else now, as JSON gives it back."""
        if (data := self.get(terms)) is None:
            self.put(terms, data := json.dumps(search()).encode())
        return json.loads(data)

    def _path(self, terms: object) -> Path:
        key = json.dumps([terms, None if self.outlasts_releases else release()])
        return cache_folder() / self.folder / hashlib.sha256(key.encode()).hexdigest()[:32]


KERNELS = Shelf("kernels", 400, outlasts_releases=True)
DOWNLOADS = Shelf("downloads", 100, outlasts_releases=True)
WRITTEN = Shelf("written", 5000, outlasts_releases=True)
"""An empty entry for each file that we wrote for the user, under the digest of its bytes."""
POSITIONS = Shelf("positions", 10_000)
RESULTS = Shelf("results", 5000)


def cache_folder() -> Path:
    from platformdirs import user_cache_dir  # An install of the runtime alone lacks it.

    chosen = os.environ.get("WORDLE_TREE_CACHE")
    return Path(os.path.expanduser(chosen or user_cache_dir("wordle-tree", appauthor=False)))


@cache
def release() -> str:
    """Stands for the source of both packages, the bundled word lists and the bundled trees."""
    here, runtime = Path(__file__).parents[1], Path(solver_runtime.__file__).parent
    trees = map(Path, bundled_files().values())
    digest = hashlib.sha256()
    for files in (here.rglob("*.py"), here.glob("game/data/*"), runtime.glob("*.py"), trees):
        for file in sorted(files, key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))  # As Windows checks it out.
    return digest.hexdigest()[:12]


def _checksum(path: Path, data: bytes) -> bytes:
    """It takes in the name, so that a file under another one's name fails too."""
    return hashlib.sha256(path.name.encode() + data).digest()


@cache
def _note_unwritable(folder: Path) -> None:
    note(f"{folder} cannot be written, so each run does its work again. Set WORDLE_TREE_CACHE.")
