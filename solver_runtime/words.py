"""From a word as a person types it to the word of the game."""

import unicodedata
from itertools import product

from solver_runtime.errors import WordError
from solver_runtime.treefile import MAX_LENGTH

_SPELLINGS = {"I": "iı", "İ": "i", "\n": ("ss", "ß")}  # A newline stands for SS.


def find_word(text: str, words: tuple[str, ...]) -> str:
    """The one of `words` that `text` spells, in any letter case. Raises `WordError`."""
    typed = unicodedata.normalize("NFC", " ".join(text.split()))
    if typed in words:
        return typed
    found = sorted(_spellings(typed).intersection(words))
    if len(found) > 1:
        raise WordError(f"{typed!r} may be {' or '.join(found)}: write it in lower case")
    if not found:
        raise WordError(f"{typed[:40]!r} is not an allowed word{_hint(typed, words)}")
    return found[0]


def plain_word(text: str) -> str:
    """The word as a game holds it: composed and in lower case."""
    composed = unicodedata.normalize("NFC", text)
    return unicodedata.normalize("NFC", composed.replace("İ", "i").lower())


def _spellings(typed: str) -> set[str]:
    """Every lower-case form: I may be a Turkish ı, and SS a German ß."""
    if len(typed) > 2 * MAX_LENGTH:
        return set()
    letters = typed.replace("SS", "\n")
    choices = [_SPELLINGS.get(letter, letter) for letter in letters]
    return {unicodedata.normalize("NFC", "".join(form).lower()) for form in product(*choices)}


def _hint(typed: str, words: tuple[str, ...]) -> str:
    from difflib import get_close_matches

    length = len(words[0])
    hint = f" (words have {length} letters)" if len(typed) != length else ""
    lower = typed[:40].lower()
    letters = sorted(lower)
    swapped = [word for word in words if sorted(word) == letters]
    near = list(dict.fromkeys(swapped[:2] + get_close_matches(lower, words, n=4)))
    return f"{hint}; did you mean {', '.join(near)}?" if near else hint
