"""The map from a word as it is written to the tiles that the game compares.

In most games each letter is its own tile, and words are plain text. In the others each word is a
`Word`: text that is spelled as usual, and carries its tiles. All colouring goes by `tiles_of`.
"""

from __future__ import annotations

_FIRST_SYLLABLE, _SYLLABLES = 0xAC00, 11_172


class Alphabet:
    """`same` gives the tile of each letter that is not its own. `jamo` takes syllables apart."""

    def __init__(self, same: dict[str, str] | None = None, jamo: bool = False) -> None:
        self.same, self.jamo = same or {}, jamo
        self._table = str.maketrans(self.same)

    def __bool__(self) -> bool:
        return bool(self.same or self.jamo)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and (self.same, self.jamo) == (other.same, other.jamo)

    def __hash__(self) -> int:
        return hash((frozenset(self.same.items()), self.jamo))

    def tiles(self, text: str) -> str:
        """Of text that is composed and in lower case."""
        if self.jamo:
            from unicodedata import normalize

            text = "".join(normalize("NFD", sign) if is_syllable(sign) else sign for sign in text)
        return text.translate(self._table)

    def word(self, text: str) -> str:
        """The text as a word of a game with this alphabet."""
        if not self:
            return text
        word = Word(text)
        word.alphabet, word.tiles = self, self.tiles(text)
        return word


PLAIN = Alphabet()


class Word(str):
    alphabet: Alphabet
    tiles: str


def tiles_of(word: str) -> str:
    return getattr(word, "tiles", word)


def alphabet_of(word: str) -> Alphabet:
    return getattr(word, "alphabet", PLAIN)


def faces_of(word: str) -> str:
    """What each tile shows: its letter as it is spelled, where a letter is a tile."""
    return word if len(word) == len(tiles_of(word)) else tiles_of(word)


def is_syllable(sign: str) -> bool:
    """Whether it is Korean, and made of jamo."""
    return 0 <= ord(sign) - _FIRST_SYLLABLE < _SYLLABLES
