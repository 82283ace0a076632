"""The one reader of word files: from their fragments to sorted words of one length."""

import re
from collections.abc import Mapping, Sequence
from statistics import mode

from solver_runtime.terminal import warn
from solver_runtime.treefile import MAX_LENGTH, MIN_LENGTH
from wordle_compiler.reading.entries import (
    MAX_WORDS,
    WORD,
    Fragment,
    Words,
    as_texts,
    is_path,
    name_of,
    report_skipped,
    split_pick,
)
from wordle_compiler.reading.layout import find_fragments
from wordle_compiler.reading.letters import why_lengths_differ
from wordle_compiler.reading.text import DEFAULT_READING, Reading, is_known, normalise, read_text
from wordle_compiler.system.errors import InputError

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
        fragments, has_numbers = find_fragments(source, read_text(file, reading), picked, reading)
    else:
        fragments = list(enumerate(map(str.strip, as_texts(given, source)), 1))
        has_numbers = isinstance(given, Mapping)
    if has_numbers and numbers_hint:
        warn(f"{source}: the numbers beside the words are ignored; {numbers_hint}")
    written = words_written(source, fragments, reading)
    return tuple(sorted(_without_names(source, fragments, written, reading)))


def _without_names(
    source: str, fragments: Sequence[Fragment], written: dict[str, str], reading: Reading
) -> set[str]:
    """In a dictionary that is mostly in lower case, capitals mark names, unless it is German."""
    words = {w for text, w in written.items() if text == text.lower() or is_known(text, reading)}
    is_dictionary = reading.length and len({len(text) for _, text in fragments}) > 1
    looks_german = not reading.language and 20 * len(_GERMAN.findall("".join(written))) > len(
        written
    )
    if not is_dictionary or 2 * len(words) <= len(written) or looks_german or reading.is_in("de"):
        return set(written.values())
    names = [(at, text) for at, text in fragments if text in written and written[text] not in words]
    advice = 'write them in lower case or, for German nouns, add `language="de"`'
    report_skipped(source, names, f"taken for names; to keep them, {advice}")
    return words


def words_written(source: str, fragments: Sequence[Fragment], reading: Reading) -> dict[str, str]:
    """The word that each fragment's text stands for. Whatever is left out gets a warning."""
    first_lines: dict[str, int] = {}
    distinct = [(first_lines.setdefault(t, at), t) for at, t in fragments if t not in first_lines]
    whole = _whole_words(source, distinct)
    if not whole:
        raise InputError(f"{source}: holds no words")
    _check_dotless_i(source, whole, reading)
    restored = _with_sharp_s(source, whole, reading)
    spelled = [(at, normalise(restored.get(text, text), reading)) for at, text in whole]
    words = {word for _, word in _of_one_length(source, spelled, reading)}
    if len(words) > MAX_WORDS:
        raise InputError(f"{source}: {len(words):,} words, and the limit is {MAX_WORDS:,}")
    pairs = zip(whole, spelled, strict=True)
    return {text: word for (_, text), (_, word) in pairs if word in words}


def _whole_words(source: str, fragments: list[Fragment]) -> list[Fragment]:
    """Leave out phrases and contractions and, from a dictionary, fragments such as `abat-jour`."""
    odd = [fragment for fragment in fragments if not fragment[1].isalpha()]
    dictionary = 2 * len(odd) < len(fragments) and len({len(text) for _, text in fragments}) > 1
    for line, text in odd:
        if "\ufffd" in text:
            raise InputError(
                f"{source}, line {line}: {text[:40]!r} lost a letter to a wrong encoding; "
                "go back to the original file and use `encoding`"
            )
    skipped = {
        (line, text)
        for line, text in odd
        if not (WORD.fullmatch(text) and text.isprintable())
        or _APOSTROPHE.search(text)
        or (dictionary and _PUNCTUATION.search(text))
    }
    report_skipped(source, [e for e in odd if e in skipped], "not a single plain word")
    return [fragment for fragment in fragments if fragment not in skipped]


def _check_dotless_i(source: str, fragments: Sequence[Fragment], reading: Reading) -> None:
    """Refuse to choose between i and ı for a capital I in a list that looks Turkish."""
    capital = next((e for e in fragments if "I" in e[1] and not is_known(e[1], reading)), None)
    if capital and not reading.language and any(_TURKISH.search(text) for _, text in fragments):
        raise InputError(
            f"{source}, line {capital[0]}: the I in {capital[1][:40]!r} may be i or the dotless ı; "
            'add `language="tr"` for ı, or `language="en"` for i'
        )


def _with_sharp_s(source: str, fragments: list[Fragment], reading: Reading) -> dict[str, str]:
    """Capitals spell ß as SS. Read it back where only that gives a word the list's length."""
    doubtful = [e for e in fragments if "SS" in e[1] and not is_known(e[1], reading)]
    certain = {normalise(text) for _, text in fragments if doubtful and "SS" not in text}
    german = (
        reading.is_in("de") if reading.language else any(_GERMAN.search(t) for _, t in fragments)
    )
    if not (certain and german):
        return {}
    length = reading.length or mode(map(len, sorted(certain)))
    restored = {}
    for line, text in doubtful:
        sharp = normalise(text.replace("SS", "ß"))
        # With --length the file may be a dictionary, where WASSER is just a longer word.
        if len(sharp) == length and (reading.length is None or sharp in certain):
            if not reading.language:
                raise InputError(
                    f"{source}, line {line}: {text!r} may stand for {sharp!r}; "
                    'add `language="de"` to read it so'
                )
            restored[text] = sharp
    return restored


def _of_one_length(source: str, fragments: list[Fragment], reading: Reading) -> list[Fragment]:
    alphabet, wanted = reading.alphabet, reading.length
    sizes = [len(alphabet.tiles(word) if alphabet.jamo else word) for _, word in fragments]
    length = wanted or mode(sizes)
    kept = [fragment for fragment, size in zip(fragments, sizes, strict=True) if size == length]
    rest = [fragment for fragment, size in zip(fragments, sizes, strict=True) if size != length]
    if (rest or length < MIN_LENGTH) and (
        cause := why_lengths_differ([w for _, w in fragments], reading.tiles)
    ):
        if not (wanted and kept):
            raise InputError(f"{source}: {cause}")
        warn(f"{source}: {cause}")
    if not kept:
        raise InputError(f"{source}: holds no words of {length} letters; check `length`")
    if rest and wanted is None:
        line, word = rest[0]
        example = length if MIN_LENGTH <= length <= MAX_LENGTH else 5
        raise InputError(
            f"{source}, line {line}: {word[:40]!r} has length {len(alphabet.tiles(word))}, but "
            f"{kept[0][1][:40]!r} has {length}; correct it, or take one length, as in "
            f"`length` {example}"
        )
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        line, word = kept[0]
        raise InputError(
            f"{source}, line {line}: {word[:40]!r} has length {length}; "
            f"words must have {MIN_LENGTH} to {MAX_LENGTH} letters"
        )
    report_skipped(source, rest[:1], f"only the words of {length} letters are taken")
    return kept
