"""What every reader of a word file deals in: fragments, and the report of those left out."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import TypeGuard

from solver_runtime.terminal import warn
from wordle_compiler.system.downloads import without_secrets
from wordle_compiler.system.errors import InputError

Fragment = tuple[int, str]
"""A line number, and a piece of text from that line."""

Words = str | os.PathLike[str] | Iterable[str]
"""A file of words, or the words themselves. A place in a list counts as a line."""

MAX_WORDS = 200_000

WORD = re.compile(r"""[^\s,;:|"“”„«»\[\]{}#，、；]+""")
"""A run of characters that are not separators."""

_HEADING = re.compile(
    r"(word|guess|answer|solution|term|lemma|equation|palabra|palavra|mot|wort|wörter|worte"
    r"|woord|woorden|parola|parole|kelime|слово|слова)(e?s)?",
    re.IGNORECASE,
)


def as_texts(given: object, name: str) -> list[str]:
    """The items of a list, or any other collection, that should hold only text."""
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InputError(f"{name}: expected text or a list of words, not {given!r:.40}")
    items = list(given)
    for item in items:
        if not isinstance(item, str):
            raise InputError(f"{name}: expected a word as text, not {item!r:.40}")
    return items


def is_path(given: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(given, str | os.PathLike)


def split_pick(given: str | os.PathLike[str]) -> tuple[str, str | None]:
    """The file and the name in `FILE#NAME`. A file that is really called so wins."""
    file, _, name = (path := os.fspath(given)).rpartition("#")
    return (file, name) if file and name and not os.path.exists(path) else (path, None)


def name_of(given: object) -> str:
    """What errors call a file, or words that were given from Python."""
    return without_secrets(os.fspath(given)) if is_path(given) else "the list"


def is_heading(text: str) -> bool:
    """Whether `text` is a usual name for a column of words."""
    return _HEADING.fullmatch(text) is not None


def report_skipped(source: str, fragments: Sequence[Fragment], what: str) -> None:
    """Warn, in one line, that these fragments were left out, and name the first."""
    if fragments:
        line, text = fragments[0]
        more = f" and {len(fragments) - 1:,} more" if len(fragments) > 1 else ""
        warn(f"{source}, line {line}: skipped {text[:40]!r}{more}: {what}")
