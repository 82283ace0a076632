"""The one place that decodes a file: from the bytes that a person saved to plain text."""

import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from solver_runtime.alphabet import Alphabet
from solver_runtime.treefile import MAX_LENGTH, MIN_LENGTH
from solver_runtime.words import INVISIBLE, plain_word, spellings
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.letters import read_alphabet
from wordle_compiler.system.downloads import without_secrets
from wordle_compiler.system.errors import InputError

MAX_FILE_BYTES = 32 << 20

_BINARY_OPENINGS = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_NEWLINE = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_LANGUAGE = re.compile(r"(?i)[a-z]{2}([-_][\w.-]+)?")
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Reading:
    """The options that settle doubts about a file, and say what its tiles are."""

    length: int | None = None
    encoding: str | None = None
    language: str | None = None
    same_letters: str | None = None
    tiles: str | None = None

    def __post_init__(self) -> None:
        read_alphabet(self.same_letters, self.tiles)
        if self.length is not None and not MIN_LENGTH <= self.length <= MAX_LENGTH:
            raise InputError(f"`length` must be {MIN_LENGTH} to {MAX_LENGTH}, not {self.length}")
        if self.language is not None and not _LANGUAGE.fullmatch(self.language):
            raise InputError(
                f"`language` takes a two-letter code such as tr or de, not {self.language!r}"
            )
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise InputError(
                    f"unknown `encoding` {self.encoding!r}: try cp1252, latin-1 or mac-roman"
                ) from None

    @property
    def alphabet(self) -> Alphabet:
        return read_alphabet(self.same_letters, self.tiles)

    def is_in(self, *codes: str) -> bool:
        """Whether the language is one of these."""
        return (self.language or "")[:2].lower() in codes


DEFAULT_READING = Reading()
UNICODE_ONLY = Reading(encoding="utf-8")
"""For text that `--encoding` does not apply to."""


@dataclass(frozen=True, kw_only=True)
class _GameReading(Reading):
    game: Game


def reading_for(game: Game, reading: Reading) -> Reading:
    """How to read words that come with a game: by its tiles, and as its own words."""
    tiles = "jamo" if game.alphabet.jamo else "letters"
    return _GameReading(reading.length, reading.encoding, reading.language, None, tiles, game=game)


def read_text(path: str | Path, reading: Reading = DEFAULT_READING) -> str:
    """The text of a file, in NFC, with plain newlines and spaces, and no code fence or control."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error.strerror
        raise InputError(f"{without_secrets(str(path))}: {cause}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    if data.startswith(_BINARY_OPENINGS):
        raise InputError(f"{path}: a document or an archive; save it as plain text or CSV")
    return decode_text(path, data, reading)


def decode_text(path: str | Path, data: bytes, reading: Reading) -> str:
    """As `read_text`, for bytes that are read already. `path` names them in errors."""
    encoding, advice = _encoding(data, reading), "save it as UTF-8"
    if reading.encoding is None:
        advice += ', or name its encoding, as in `encoding="cp1252"`'
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        start = error.start if isinstance(error, UnicodeDecodeError) else 0
        line = len((data[:start] + b".").splitlines())
        raise InputError(f"{path}, line {line}: not {encoding} text; {advice}") from None
    text = INVISIBLE.sub("", _NEWLINE.sub("\n", text)).replace("\xa0", " ")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(
            f"{path}, line {line}: holds the control character {control[0]!a}; "
            f"if it is a text file, {advice}"
        )
    return unicodedata.normalize("NFC", _CODE_FENCE.sub("", text) if "```" in text else text)


def decode_exactly(data: bytes) -> tuple[str, str]:
    """The text, with any byte-order mark and stray bytes, and the encoding that restores them."""
    encoding = _encoding(data, DEFAULT_READING).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # These would write a mark of their own.
        encoding += "-le" if data[0] == 0xFF else "-be"
    return data.decode(encoding, "surrogateescape"), encoding


def normalise(word: str, reading: Reading = DEFAULT_READING) -> str:
    """The word as a game holds it: composed and in lower case."""
    word = unicodedata.normalize("NFC", word)
    if "I" in word and reading.language:
        word = word.replace("I", "ı" if reading.is_in("tr", "az") else "i")
    return _word_of(reading.game, word) if isinstance(reading, _GameReading) else plain_word(word)


def is_known(text: str, reading: Reading) -> bool:
    """Whether the reading is for a game, and the text spells one of its words."""
    return isinstance(reading, _GameReading) and reading.game.allows(normalise(text, reading))


def _word_of(game: Game, text: str) -> str:
    """The game's words tell whether a capital I stands for i or ı, and SS for ss or ß."""
    forms = spellings(text) if "I" in text or "SS" in text else ()
    found = sorted({game.own(form) for form in forms if game.allows(form)})
    if len(found) > 1:
        raise InputError(f"{text!r} may be {' or '.join(found)}: write it in lower case")
    return found[0] if found else game.own(plain_word(text))


def _encoding(data: bytes, reading: Reading) -> str:
    """`--encoding` covers all files of a command, so it is ignored for one that is Unicode."""
    own = json.detect_encoding(data)
    is_ascii = own == "utf-8" and data.isascii()
    is_unicode = not is_ascii and "\ufffd" not in data.decode(own, "replace")
    return own if is_unicode else reading.encoding or own
