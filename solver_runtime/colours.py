"""Colours: how the game gives them, how people type them and how a tree stores them."""

from __future__ import annotations

from .alphabet import alphabet_of, tiles_of
from .errors import ColoursError, WordError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

Row = tuple[str, str]
"""A guess and the colours that it got."""

_DIGITS = "BYG"
_TO_DIGITS = str.maketrans(_DIGITS, "012")
_NOTATIONS = {
    "G": "GM2🟩🟧",
    "Y": "YO1🟨🟦",
    "B": "BX0._-⬛⬜",
}
COLOUR_OF = {sign: colour for colour, signs in _NOTATIONS.items() for sign in signs}
SHORTCODES = {
    ":green_square:": "🟩",
    ":large_green_square:": "🟩",
    ":orange_square:": "🟧",
    ":large_orange_square:": "🟧",
    ":yellow_square:": "🟨",
    ":large_yellow_square:": "🟨",
    ":blue_square:": "🟦",
    ":large_blue_square:": "🟦",
    ":black_large_square:": "⬛",
    ":white_large_square:": "⬜",
}
# Phones append these to the black and white squares.
_VARIATION_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")
_BREAKS = str.maketrans(
    dict.fromkeys(':,;|"', " ") | {square: f" {square} " for square in SHORTCODES.values()}
)


def score(guess: str, answer: str) -> str:
    """The colours of `guess`, for two words of one length in any case. Raises `WordError`."""
    if not (isinstance(guess, str) and isinstance(answer, str)):
        raise WordError(f"expected two words as text, not {guess!r:.40} and {answer!r:.40}")
    both, alphabet = guess + answer, alphabet_of(guess) or alphabet_of(answer)
    if alphabet or not (both.isascii() and both.islower() and both.isalpha()):
        from .words import plain_word

        # With no game to say that they are one tile, a final capital sigma stays a plain one.
        texts = (plain_word(word.strip().replace("Σ", "σ")) for word in (guess, answer))
        guess, answer = map(alphabet.word, texts)
    if len(tiles_of(guess)) != len(tiles_of(answer)):
        raise WordError(f"{guess[:40]!r} and {answer[:40]!r} differ in length")
    return colours_of(guess, answer)


def colours_of(guess: str, answer: str) -> str:
    """The colours of `guess`: greens first, then yellows from the left while copies remain."""
    guess, answer = tiles_of(guess), tiles_of(answer)
    unmatched = [theirs for ours, theirs in zip(guess, answer, strict=True) if ours != theirs]
    colours = ""
    for ours, theirs in zip(guess, answer, strict=True):
        if ours == theirs:
            colours += "G"
        elif ours in unmatched:
            unmatched.remove(ours)
            colours += "Y"
        else:
            colours += "B"
    return colours


def words_that_fit(words: Iterable[str], rows: Sequence[Row]) -> tuple[str, ...]:
    """The words that would have given all these colours."""
    for guess, colours in rows:
        # The letters found and missed rule out most words, for far less than `colours_of` costs.
        tiles = tiles_of(guess)
        found = {letter for letter, colour in zip(tiles, colours, strict=True) if colour != "B"}
        absent = set(tiles) - found
        words = [
            word
            for word in words
            if absent.isdisjoint(own := tiles_of(word))
            and found.issubset(own)
            and colours_of(tiles, own) == colours
        ]
    return tuple(words)


def parse_colours(text: str | Iterable[str | int], length: int) -> str:
    """One row of colours in any notation, or a sign for each tile, as letters G, Y and B."""
    if not isinstance(text, str):
        is_row = hasattr(text, "__len__") and not isinstance(text, bytes | dict | set)
        if not (is_row and all(len(_signs(str(sign))) == 1 for sign in text)):
            raise ColoursError(f"expected colours as text or a list of signs, not {text!r:.60}")
        text = "".join(map(str, text))
    signs = _signs(text)
    for sign in signs:
        if sign.upper() not in COLOUR_OF:
            raise ColoursError(
                f"{sign!r} in {text[:40]!r} is not a colour: use G (green), Y (yellow) and B (grey)"
            )
    if len(signs) != length:
        raise ColoursError(f"expected {length} colours, found {len(signs)} in {text[:40]!r}")
    return "".join(COLOUR_OF[sign.upper()] for sign in signs)


def split_rows(text: str, length: int) -> list[Row]:
    """The GUESS:COLOURS pairs in `text`, however they are spaced. Guesses stay as typed."""
    parts = row_parts(text, length)[::-1]
    rows = []
    while parts:
        guess = parts.pop()
        if not parts:
            raise ColoursError(f"expected GUESS:COLOURS, found only {guess[:40]!r}")
        colours = parts.pop()
        while parts and len(colours) < length and is_colours(parts[-1]):
            colours += parts.pop()
        rows.append((guess, parse_colours(colours, length)))
    return rows


def is_bare_row(text: str, length: int) -> bool:
    """Whether `text` is meant as colours alone, with no guess before them."""
    return len(row_parts(text, length)) < 2 or (is_colours(text) and len(_signs(text)) < 2 * length)


def is_share_heading(text: str) -> bool:
    """Whether `text` is like `Wordle 1,590 4/6*`, which stands above a shared grid."""
    scores = (part.rstrip("*").partition("/") for part in text.split()[1:])
    return any(
        most.isdigit() and (n.isdigit() or n in "Xx") and len(n) in (1, 2) for n, _, most in scores
    )


def is_colours(text: str) -> bool:
    """Whether `text` holds only colours, however many."""
    return all(sign.upper() in COLOUR_OF for sign in _signs(text))


def _signs(text: str) -> str:
    """`text` with one character for each tile."""
    return "".join(plain_squares(text).replace(",", " ").split())


def plain_squares(text: str) -> str:
    """`text` with squares for shortcodes, and without variation selectors."""
    if ":" in text:
        for shortcode, square in SHORTCODES.items():
            text = text.replace(shortcode, square).replace(shortcode.upper(), square)
    return text.translate(_VARIATION_SELECTORS)


def row_parts(text: str, length: int) -> list[str]:
    """`text` cut wherever a guess or its colours may end."""
    parts = []
    for part in plain_squares(text).translate(_BREAKS).split():
        joined = len(part) == 2 * length + 1 and part[length] in "=/"
        parts += [part[:length], part[length + 1 :]] if joined else [part]
    return parts


def is_won(rows: Sequence[Row]) -> bool:
    return bool(rows) and set(rows[-1][1]) == {"G"}


def format_position(rows: Sequence[Row]) -> str:
    """The rows as people write them."""
    return " ".join(map(":".join, rows))


def colours_to_code(colours: str) -> int:
    """The colours as a number in base 3: B is 0, Y is 1, G is 2, and the first tile leads."""
    return int(colours.translate(_TO_DIGITS), 3)


def code_to_colours(code: int, length: int) -> str:
    """The inverse of `colours_to_code`."""
    colours = ""
    for _ in range(length):
        code, digit = divmod(code, 3)
        colours = _DIGITS[digit] + colours
    return colours
