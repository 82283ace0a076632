"""Finding the fragments of a word file, whatever its layout, and leaving out its title."""

import re
from collections.abc import Sequence
from itertools import count, pairwise

from solver_runtime.terminal import warn
from wordle_compiler.reading.dates import take_dates
from wordle_compiler.reading.entries import MAX_WORDS, WORD, Fragment, is_heading, report_skipped
from wordle_compiler.reading.records import holds_records, only_table, read_records
from wordle_compiler.reading.tables import TextTable, read_table
from wordle_compiler.reading.text import Reading
from wordle_compiler.system.errors import InputError

_COMMENT_OR_BULLET = re.compile(r"#.*|^[ \t]*+(//.*|[-*•] )", re.MULTILINE)
_HUNSPELL = re.compile(r"(?m)\A\d+[ \t]*$(?s:.*?)^[^\W\d]+/\S|^[a-z]+/[A-Z]+$")
_HUNSPELL_MARKS = re.compile(r"\A\d+\b|[/\t].*| \w\w:.*")
_QUOTES = "'`‘’"
_TITLE_LINES = 8
_SAMPLE_LINES = 2000
_LONG_RUN = 10  # A list of more words is not in alphabetical order by chance.

_Line = tuple[int, str, list[str]]


def find_fragments(
    source: str, text: str, picked: str | None, reading: Reading
) -> tuple[list[Fragment], bool]:
    """The fragments that may be words, in the order of the file, and whether each has a number."""
    if _HUNSPELL.search(text, 0, 10 * _SAMPLE_LINES) and not holds_records(text):
        warn(f"{source}: Hunspell's flags are ignored, so there are no plurals or other endings")
        text = _HUNSPELL_MARKS.sub("", text)
    lines = content_lines(source, _with_dates_as_numbers(text), reading, with_repeats=False)
    if (table := table_in(source, text, lines, picked)) is None:
        return _without_heading(source, _list_fragments(source, lines) if lines else []), False
    column = table.word_column(reading.length)
    return table_fragments(table.with_words(column), column), bool(table.number_columns(column))


def _with_dates_as_numbers(text: str) -> str:
    """In a dated list each date becomes one number, so that March is no word and `#12` no comment.

    A date with nothing beside it, such as `march 12`, is a word with its count.
    """

    def as_numbers(line: str) -> str:
        dates, rest = take_dates(line, "")
        for written in dates * any(map(str.isalpha, rest)):
            line = re.sub(r"#(?=\d)", "", line.replace(written.text, "0"))
        return line

    top = [line for line in text[:_SAMPLE_LINES].split("\n") if line.strip()]
    is_dated = 2 * sum(as_numbers(line) != line for line in top) > len(top)
    is_plain = is_dated and not holds_records(text)
    return "\n".join(map(as_numbers, text.split("\n"))) if is_plain else text


def table_in(
    source: str, text: str, lines: Sequence[Fragment], picked: str | None
) -> TextTable | None:
    """The one table in the text's records, or else in its lines. Titles get a warning."""
    if holds_records(text):
        return only_table(source, read_records(source, text, picked))
    if table := read_table(source, lines, picked) if lines else None:
        above = [fragment for fragment in lines[:_SAMPLE_LINES] if fragment[0] < table.rows[0][0]]
        report_skipped(source, above, "title or header")
    return table


def content_lines(
    source: str, text: str, reading: Reading, *, with_repeats: bool
) -> list[Fragment]:
    """The lines that hold more than comments, bullets and separators. JSON gives none.

    For speed, a line that can hold no word of `--length` is dropped, once enough such lines are
    kept to show the layout. A line with SS stays, since that may be the one letter ß in capitals.
    """
    size = f"{{{reading.length}}}" if reading.length and not reading.alphabet.jamo else "+"
    may_fit, misfits = re.compile(rf"(?<![^\W_])\S{size}(?![^\W_])").search, count()
    lines, seen = [], set[str]()
    for at, line in enumerate([] if holds_records(text) else text.split("\n"), 1):
        if not line or (line in seen and at > _SAMPLE_LINES and not with_repeats):
            continue
        if may_fit(line) or "SS" in line or next(misfits) < _SAMPLE_LINES:
            seen.add(line)
            if WORD.search(plain := _COMMENT_OR_BULLET.sub("", line)):
                lines.append((at, plain))
            if len(lines) > 2 * MAX_WORDS and not reading.length:
                cause = f"far more than the limit of {MAX_WORDS:,} words"
                raise InputError(f"{source}: {cause}; take one length, as in `length` 5")
    return lines


def table_fragments(table: TextTable, column: int) -> list[Fragment]:
    return [(line, _unquote(cells[column])) for line, cells in table.rows]


def _unquote(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] in _QUOTES and text[-1] in _QUOTES else text


def _list_fragments(source: str, lines: Sequence[Fragment]) -> list[Fragment]:
    """The fragments of a plain list, with one or many on a line."""
    rows = [(at, text, WORD.findall(text)) for at, text in lines]
    start = _title_size(rows)
    report_skipped(source, lines[:start], "title or header")
    body = rows[start:]
    # If most lines hold one word, `a priori` is one fragment: where lengths vary, or it fits them.
    singles = [len(words[0]) for _, _, words in body if len(words) == 1]
    lengths = set(singles) if 2 * len(singles) > len(body) else set()
    fragments = []
    for at, text, words in body:
        is_phrase = len(words) > 1 and words == text.split()
        if is_phrase and (len(lengths) > 1 or len(" ".join(words)) in lengths):
            fragments.append((at, " ".join(words)))
        else:
            fragments += [
                (at, _unquote(word)) for word in words[:2] + list(dict.fromkeys(words[2:]))
            ]
    return fragments


def _title_size(rows: Sequence[_Line]) -> int:
    """How many of the first lines are unlike the list below them."""
    top = min(_TITLE_LINES, len(rows) - 1)
    below = [words for _, _, words in rows[top : top + _SAMPLE_LINES]]
    lengths = {len(word) for words in below for word in words}
    if len(lengths) > 1:
        return 0
    one_a_line = all(len(words) == 1 for words in below)
    size = 0
    for at, (_, text, words) in enumerate(rows[:top]):
        odd = sum(len(word) not in lengths for word in words)
        phrase = len(words) > 1 and words == text.replace(":", " ").split()
        if len(words) == 1:
            # A lone word of another length, further down, is a slip and not a title.
            title = odd > 0 and (at == 0 or not words[0].isalpha() or is_heading(words[0]))
            alike = sum(len(line) == len(text) and line.isalpha() for _, line, _ in rows[:top])
            title = title and "SS" not in words[0] and len(rows) > 2 and alike < 2
            title = title or (at > 0 and not words[0].strip("=-_*~"))
        else:
            labels = any(map(is_heading, words)) and len(words) < len(rows[at + 1][2])
            stands_out = labels or (one_a_line and len(rows) > 3)
            title = 3 * odd >= len(words) or (phrase and stands_out)
        if not title:
            break
        size += 1
    return size


def _without_heading(source: str, fragments: list[Fragment]) -> list[Fragment]:
    """Leave out a first fragment such as `words` or `Lista`, unless it belongs there by order."""
    if len(fragments) < 2:
        return fragments
    (line, first), (next_line, second) = fragments[:2]
    in_order = all(a[1].lower() <= b[1].lower() for a, b in pairwise(fragments[1:]))
    leads = first.lower() <= second.lower()
    cases = (case for case in (str.islower, str.isupper) if first.isalpha() and not case(first))
    stands_out = len(fragments) > 3 and any(
        all(case(t) for _, t in fragments[1:]) for case in cases
    )
    if (stands_out or is_heading(first)) and line < next_line and not (in_order and leads):
        report_skipped(source, fragments[:1], "taken for a title; if it is a word, move it down")
        return fragments[1:]
    if stands_out or is_heading(first) or (in_order and not leads and len(fragments) > _LONG_RUN):
        warn(
            f"{source}, line {line}: read {first[:40]!r} as a word; "
            "if it is a header, put # before it"
        )
    return fragments
