"""From `--same-letters` and `--tiles` to an `Alphabet`, and what a list suggests about them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from solver_runtime.alphabet import Alphabet, is_syllable, tiles_of
from solver_runtime.terminal import warn
from solver_runtime.words import plain_word, without_accent
from wordle_compiler.system.errors import InputError

_SIGMA, _HEBREW_FINALS = {"ς": "σ"}, dict(zip("ךםןףץ", "כמנפצ", strict=True))
_EXCEPT = "accents-except:"
_OFTEN_IGNORED = frozenset("áàâãéèêíìîóòôõúùûάέήίόύώ")
_SHARE_OF_A_USUAL_LETTER = 0.02
"""Of all the list's letters that have an accent."""
_JAMO_KINDS = re.compile("HANGUL (CHOSEONG|JUNGSEONG|JONGSEONG)")


@cache
def read_alphabet(same_letters: str | None, tiles: str | None) -> Alphabet:
    if tiles not in (None, "letters", "jamo"):
        raise InputError(f"`tiles` is letters or jamo, not {tiles!r:.40}")
    same = dict(_keyboard_jamo()) if tiles == "jamo" else {}
    text = plain_word((same_letters or "").replace("Σ", "σ"))
    for group in re.findall(rf"{_EXCEPT} *\S*|[^\s,;]+", text):
        for letter, tile in _pairs(group):  # Groups that share a letter become one.
            old, new = same.get(letter, letter), same.get(tile, tile)
            same = {a: new if b == old else b for a, b in same.items()} | {old: new}
    return Alphabet({a: b for a, b in same.items() if a != b}, tiles == "jamo")


def _pairs(group: str) -> Iterable[tuple[str, str]]:
    if group in ("none", "finals"):
        return (_HEBREW_FINALS | _SIGMA).items() if group == "finals" else ()
    if group == "accents" or group.startswith(_EXCEPT):
        kept = group.partition(":")[2]
        letters = (chr(point) for point in range(0xC0, 0x2000))
        return [
            (a, without_accent(a))
            for a in letters
            if a.islower() and a not in kept and a != without_accent(a)
        ]
    if len(group) < 2 or (group.isascii() and len(group) > 3) or ":" in group or "=" in group:
        raise InputError(
            f"`same_letters` takes groups of letters such as 'aáà cç', or accents, "
            f"{_EXCEPT}ñ, finals or none; not {group[:40]!r}"
        )
    return [(letter, group[0]) for letter in group[1:]]


def _keyboard_jamo() -> Iterator[tuple[str, str]]:
    """A consonant is one tile whether it begins a syllable or ends it."""
    for point in (*range(0x1100, 0x1113), *range(0x1161, 0x1176), *range(0x11A8, 0x11C3)):
        name = _JAMO_KINDS.sub("HANGUL LETTER", unicodedata.name(chr(point)))
        yield chr(point), unicodedata.lookup(name)


def _with_one_sigma(alphabet: Alphabet) -> Alphabet:
    """Greek has one sigma, which is only written in two ways."""
    if (sigma := alphabet.tiles("σ")) == alphabet.tiles("ς"):
        return alphabet
    same = {a: sigma if b == "ς" else b for a, b in alphabet.same.items()}
    return Alphabet(same | {"ς": sigma}, alphabet.jamo)


def _suggest_same_letters(text: str) -> None:
    """Point to the option, for a list with letters that its game may well treat as others.

    A few loan words, such as the German café, say nothing about the game.
    """
    letters = set(text)
    marked = {a: text.count(a) for a in letters if a != without_accent(a)}
    usual = {a for a, n in marked.items() if n >= _SHARE_OF_A_USUAL_LETTER * sum(marked.values())}
    if finals := sorted(letters.intersection(_HEBREW_FINALS)):
        case, option = f"{finals[0]} as {_HEBREW_FINALS[finals[0]]}", "finals"
    elif accented := sorted(usual & _OFTEN_IGNORED):
        case = f"{accented[0]} as {without_accent(accented[0])}"
        own = "".join(sorted(usual.intersection("äöåñ")))
        option = f"{_EXCEPT}{own}" if own else "accents"
    else:
        return
    as_now = "none" if letters.isdisjoint("σς") else "finals"
    warn(
        f"every letter is a tile of its own here; if the game treats {case}, "
        f"add `same_letters` {option} (or {as_now}, to silence this)"
    )


def why_lengths_differ(words: Sequence[str], tiles: str | None) -> str:
    """The cause, if it is that the list's tiles are not single code points."""
    if tiles is None and 2 * sum(is_syllable(word[0]) for word in words) > len(words):
        return 'these are Korean syllables; if each jamo is a tile, add `tiles="jamo"`'
    marked = [w for w in words if any(unicodedata.category(sign)[0] == "M" for sign in w)]
    if 10 * len(marked) > len(words):
        return (
            f"in words such as {marked[0][:40]!r} a letter and its marks are several code points, "
            "and a tile here can only be one; write each tile as a single character of its own"
        )
    return ""


class Speller:
    """Gives words their tiles. Of those that then coincide, the first spelling stands for all."""

    def __init__(self, words: Iterable[str], same_letters: str | None, tiles: str | None) -> None:
        """For a game with these words and options."""
        text, self.alphabet = "".join(words), read_alphabet(same_letters, tiles)
        if same_letters is None:
            _suggest_same_letters(text)
        if (same_letters or "").strip().lower() != "none" and ("σ" in text or "ς" in text):
            self.alphabet = _with_one_sigma(self.alphabet)
        self._by_tiles: dict[str, str] = {}
        self._merged: dict[str, str] = {}

    def word(self, text: str) -> str:
        word = self.alphabet.word(text)
        first = self._by_tiles.setdefault(tiles_of(word), word)
        if first != word:
            self._merged[word] = first
        return first

    def words(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(map(self.word, texts)))) if self.alphabet else texts

    def weights(self, table: dict[str, int]) -> dict[str, int]:
        """The likeliest spelling is kept, with the weight of all."""
        merged = Counter[str]()
        for text in sorted(table, key=table.__getitem__, reverse=True):
            merged[self.word(text)] += table[text]
        return dict(merged)

    def note_merges(self) -> None:
        if self._merged:
            (word, first), *others = self._merged.items()
            more = f", and {len(others):,} more likewise" * bool(others)
            warn(f"{word} has the tiles of {first}, and is merged with it{more}")
