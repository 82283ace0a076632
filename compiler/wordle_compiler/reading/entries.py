"""What every reader of a word file deals in: entries, and the report of those left out."""

import re
import warnings
from collections.abc import Sequence

Entry = tuple[int, str]
"""A line number, and a piece of text from that line."""

WORD = re.compile(r"""[^\s,;:|"“”„«»\[\]{}#，、；]+""")
"""A run of characters that are not separators."""

_HEADING = re.compile(
    r"(word|guess|answer|solution|term|lemma|equation|palabra|palavra|mot|wort|wörter|worte"
    r"|woord|woorden|parola|parole|kelime|слово|слова)(e?s)?",
    re.IGNORECASE,
)


def is_heading(text: str) -> bool:
    """Whether `text` is a usual name for a column of words."""
    return _HEADING.fullmatch(text) is not None


def report_skipped(source: str, entries: Sequence[Entry], what: str) -> None:
    """Warn, in one line, that these entries were left out, and name the first."""
    if entries:
        line, text = entries[0]
        more = f" and {len(entries) - 1:,} more" if len(entries) > 1 else ""
        warnings.warn(f"{source}, line {line}: skipped {text[:40]!r}{more}: {what}", stacklevel=2)
