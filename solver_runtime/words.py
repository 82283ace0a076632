"""From a word as a person types it to the word of the game."""

import re
import unicodedata
from itertools import product

from .alphabet import alphabet_of, tiles_of
from .errors import WordError
from .slurs import never_suggested
from .treefile import MAX_LENGTH

INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
"""Signs that editors and web pages leave in a text, and that mean nothing to us."""
_SPELLINGS = {"I": "iı", "İ": "i", "\n": ("ss", "ß")}  # A newline stands for SS.


def find_word(text: str, words: tuple[str, ...]) -> str:
    """The one of `words` that `text` spells, in any letter case. Raises `WordError`."""
    typed = unicodedata.normalize("NFC", " ".join(text.split()))
    if typed in words:
        return words[words.index(typed)]
    alphabet, by_tiles = alphabet_of(words[0]), dict(zip(map(tiles_of, words), words, strict=True))
    forms = set(map(alphabet.tiles, spellings(typed)))
    if forms.isdisjoint(by_tiles):  # An accent that no word of the game has cannot be meant.
        used = set("".join(by_tiles))
        forms = {"".join(a if a in used else without_accent(a) for a in form) for form in forms}
    found = sorted(by_tiles[form] for form in forms.intersection(by_tiles))
    if len(found) > 1:
        raise WordError(f"{typed!r} may be {' or '.join(found)}: write it in lower case")
    if not found:
        raise WordError(f"{typed[:40]!r} is not an allowed word{_near_words(typed, words)}")
    return found[0]


def plain_word(text: str) -> str:
    """The word as a game holds it: composed and in lower case."""
    composed = unicodedata.normalize("NFC", text)
    return unicodedata.normalize("NFC", composed.replace("İ", "i").lower())


def without_accent(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return parts[0] if all(map(unicodedata.combining, parts[1:])) else letter


def spellings(typed: str) -> set[str]:
    """Every lower-case form: I may be a Turkish ı, and SS a German ß."""
    letters = typed.replace("SS", "\n")
    if len(typed) > 2 * MAX_LENGTH or sum(letter in _SPELLINGS for letter in letters) > MAX_LENGTH:
        return set()
    choices = [_SPELLINGS.get(letter, letter) for letter in letters]
    return {unicodedata.normalize("NFC", "".join(form).lower()) for form in product(*choices)}


def _near_words(typed: str, words: tuple[str, ...]) -> str:
    from difflib import get_close_matches

    length, given = len(tiles_of(words[0])), len(alphabet_of(words[0]).tiles(typed))
    aside = f" (words have {length} letters)" if given != length else ""
    lower, hidden = typed[:40].lower(), never_suggested()
    letters, words = sorted(lower), tuple(word for word in words if word not in hidden)
    swapped = [word for word in words if sorted(word) == letters]
    near = list(dict.fromkeys(swapped[:2] + get_close_matches(lower, words, n=4)))
    return f"{aside}; did you mean {', '.join(near)}?" if near else aside
