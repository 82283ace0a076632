"""The one reader of word files: from their entries to sorted words of one length."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from solver_runtime.terminal import warn
from solver_runtime.treefile import MAX_LENGTH, MIN_LENGTH
from wordle_compiler.errors import InputError
from wordle_compiler.reading.entries import (
    WORD,
    Entry,
    Words,
    as_texts,
    is_path,
    name_of,
    report_skipped,
    split_pick,
)
from wordle_compiler.reading.layout import find_entries
from wordle_compiler.reading.letters import why_lengths_differ
from wordle_compiler.reading.text import DEFAULT_READING, Reading, is_known, normalise, read_text

MAX_WORDS = 200_000

_APOSTROPHE = re.compile("['’‘`]")
_PUNCTUATION = re.compile(r"[!-@\[-`{-~‐-―]")
_TURKISH = re.compile("[ıİğĞ]")
_GERMAN = re.compile("[äöüßÄÖÜẞ]")


def read_words(
    given: Words, reading: Reading = DEFAULT_READING, numbers_hint: str = ""
) -> tuple[str, ...]:
    """The distinct words, sorted. The hint is given if numbers stand beside them."""
    source = name_of(given)
    if is_path(given):
        file, picked = split_pick(given)
        entries, has_numbers = find_entries(source, read_text(file, reading), picked)
    else:
        entries = list(enumerate(map(str.strip, as_texts(given, source)), 1))
        has_numbers = isinstance(given, Mapping)
    if has_numbers and numbers_hint:
        warn(f"{source}: the numbers beside the words are ignored; {numbers_hint}")
    return tuple(sorted(set(words_written(source, entries, reading).values())))


def words_written(source: str, entries: Sequence[Entry], reading: Reading) -> dict[str, str]:
    """The word that each entry's text stands for. Whatever is left out gets a warning."""
    first_lines = {text: line for line, text in reversed(entries)}
    distinct = [(first_lines[text], text) for text in dict.fromkeys(text for _, text in entries)]
    whole = _whole_words(source, distinct)
    if not whole:
        raise InputError(f"{source}: holds no words")
    _check_dotless_i(source, whole, reading)
    spelled = [
        (at, normalise(text, reading)) for at, text in _restore_sharp_s(source, whole, reading)
    ]
    words = {word for _, word in _of_one_length(source, spelled, reading)}
    if len(words) > MAX_WORDS:
        raise InputError(f"{source}: {len(words):,} words, and the limit is {MAX_WORDS:,}")
    pairs = zip(whole, spelled, strict=True)
    return {text: word for (_, text), (_, word) in pairs if word in words}


def _whole_words(source: str, entries: list[Entry]) -> list[Entry]:
    """Leave out phrases and contractions and, from a dictionary, entries such as `abat-jour`."""
    odd = [entry for entry in entries if not entry[1].isalpha()]
    dictionary = 2 * len(odd) < len(entries) and len({len(text) for _, text in entries}) > 1
    for line, text in odd:
        if "\ufffd" in text:
            raise InputError(
                f"{source}, line {line}: {text[:40]!r} lost a letter to a wrong encoding; "
                "go back to the original file and use --encoding"
            )
    skipped = [
        (line, text)
        for line, text in odd
        if not (WORD.fullmatch(text) and text.isprintable())
        or _APOSTROPHE.search(text)
        or (dictionary and _PUNCTUATION.search(text))
    ]
    report_skipped(source, skipped, "not a single plain word")
    unwanted = set(skipped)
    return [entry for entry in entries if entry not in unwanted] if unwanted else entries


def _check_dotless_i(source: str, entries: Sequence[Entry], reading: Reading) -> None:
    """Refuse to choose between i and ı for a capital I in a list that looks Turkish."""
    capital = next((e for e in entries if "I" in e[1] and not is_known(e[1], reading)), None)
    if capital and not reading.language and any(_TURKISH.search(text) for _, text in entries):
        raise InputError(
            f"{source}, line {capital[0]}: the I in {capital[1][:40]!r} may be i or the dotless ı; "
            "add --language tr for ı, or --language en for i"
        )


def _restore_sharp_s(source: str, entries: list[Entry], reading: Reading) -> list[Entry]:
    """Capitals spell ß as SS. Read it back where only that gives a word the list's length."""
    doubtful = [e for e in entries if "SS" in e[1] and not is_known(e[1], reading)]
    if not doubtful or (reading.language and not reading.is_in("de")):
        return entries
    certain = {normalise(text) for _, text in entries if "SS" not in text}
    if not certain or not (reading.language or any(_GERMAN.search(text) for _, text in entries)):
        return entries
    length = reading.length or _usual_length([len(word) for word in sorted(certain)])
    restored = {}
    for line, text in doubtful:
        sharp = normalise(text.replace("SS", "ß"))
        # With --length the file may be a dictionary, where WASSER is just a longer word.
        if len(sharp) == length and (reading.length is None or sharp in certain):
            if not reading.language:
                raise InputError(
                    f"{source}, line {line}: {text!r} may stand for {sharp!r}; "
                    "add --language de to read it so"
                )
            restored[text] = sharp
    return [(line, restored.get(text, text)) for line, text in entries]


def _usual_length(lengths: Sequence[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def _of_one_length(source: str, entries: list[Entry], reading: Reading) -> list[Entry]:
    alphabet, wanted = reading.alphabet, reading.length
    sizes = [len(alphabet.tiles(word) if alphabet.jamo else word) for _, word in entries]
    length = wanted or _usual_length(sizes)
    kept = [entry for entry, size in zip(entries, sizes, strict=True) if size == length]
    rest = [entry for entry, size in zip(entries, sizes, strict=True) if size != length]
    if (rest or length < MIN_LENGTH) and (
        cause := why_lengths_differ([w for _, w in entries], reading.tiles)
    ):
        if not (wanted and kept):
            raise InputError(f"{source}: {cause}")
        warn(f"{source}: {cause}")
    if not kept:
        raise InputError(f"{source}: holds no words of {length} letters; check --length")
    if rest and wanted is None:
        line, word = rest[0]
        example = length if MIN_LENGTH <= length <= MAX_LENGTH else 5
        raise InputError(
            f"{source}, line {line}: {word[:40]!r} has length {len(alphabet.tiles(word))}, but "
            f"{kept[0][1][:40]!r} has {length}; correct it, or take one length, as in "
            f"--length {example}"
        )
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        line, word = kept[0]
        raise InputError(
            f"{source}, line {line}: {word[:40]!r} has length {length}; "
            f"words must have {MIN_LENGTH} to {MAX_LENGTH} letters"
        )
    report_skipped(source, rest, f"not {length} letters long")
    return kept
