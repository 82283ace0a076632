"""The words in JSON, or in an array pasted from JavaScript or Python."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from solver_runtime.words import without_accent
from wordle_compiler.errors import InputError
from wordle_compiler.reading.entries import Entry, is_heading, report_skipped

_OPENING = re.compile(
    r"""^(?:[^#\[{\n]|\[\])*+[\[{](?:[\s\[{]|(?://|#)[^\n]*+|/\*[^*]*+\*/){0,200}+["'`“‘]""",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""
    (?P<comment> (?://|\#)[^\n]* | /\*.*?(?:\*/|\Z) )
    | (?<![\w\\]) (?P<string> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | `[^`\n]*+`
        | “[^“”\n]*+” | ‘[^‘’\n]*+’ ) (?P<colon> \s*+: )?
    | (?P<name> \w++ ) (?P<assigned> \s*+[:=] )?
    | (?P<bracket> [\[\]{}] )
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_WORDS = re.compile(r"\d.*|e\d+|null|true|false|None|True|False")
_KEYS = "keys"


def holds_array(text: str) -> bool:
    """Whether a bracket opens on a quoted string."""
    return ("[" in text or "{" in text) and _OPENING.search(text) is not None


def array_entries(source: str, text: str) -> list[Entry]:
    """The strings of the one array, field or set of keys that holds the words."""
    groups: dict[str, list[Entry]] = defaultdict(list)
    for group, entry in _strings(source, text):
        groups[group].append(entry)
    keys = groups.pop(_KEYS, [])
    fields = [name for name in groups if is_heading(name) and len(groups[name]) > 1]
    arrays = [name for name in groups if name.startswith("[")]
    choices = fields or arrays or list(groups)
    if not choices:
        return keys
    if len(choices) > 1 and _are_by_initial([groups[name] for name in choices], keys):
        groups[choices[0]] = [entry for name in choices for entry in groups.pop(name)]
    elif len(choices) > 1:
        first, second = (groups[name][0] for name in choices[:2])
        raise InputError(
            f"{source}, line {second[0]}: a second list starts at {second[1][:40]!r}, after the "
            f"one at {first[1][:40]!r}; keep one list in each file"
        )
    chosen = groups.pop(choices[0])
    rest = sorted(entry for group in groups.values() for entry in group)
    report_skipped(source, rest, "not in the list of words")
    return chosen


def _are_by_initial(arrays: list[list[Entry]], keys: list[Entry]) -> bool:
    """Whether they are one list, cut up under keys that are the words' first letters."""

    def initial(text: str) -> str:
        return without_accent(text[:1].lower()[:1] or " ")

    names = {initial(key) for _, key in keys if len(key) == 1}
    initials = [{initial(word) for _, word in array} for array in arrays]
    return all(len(own) == 1 and own <= names for own in initials)


def _strings(source: str, text: str) -> Iterator[tuple[str, Entry]]:
    """Each string with its group: `[` and an offset for an array, else the name of its field."""
    arrays: list[str | None] = []  # For each open bracket its group, or None for an object.
    name, line, counted = "", 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        array = arrays[-1] if arrays else None
        if token["bracket"] in ("[", "{"):
            arrays.append((array or f"[{counted}") if token["bracket"] == "[" else None)
        elif token["bracket"]:
            del arrays[-1:]
        elif token["assigned"]:
            name = token["name"]
        elif token["colon"]:
            name = _unquote(token["string"])
            yield _KEYS, (line, name)
        elif token["string"]:
            yield array or name, (line, _unquote(token["string"]))
        elif token["name"] and array and not _NOT_WORDS.fullmatch(token["name"]):
            raise InputError(f"{source}, line {line}: {token['name'][:40]!r} lacks its quotes")
    if arrays:
        raise InputError(
            f"{source}, line {line}: a bracket is never closed; is the file cut short?"
        )


def _unquote(string: str) -> str:
    text = string[1:-1]
    if "\\" in text:
        escaped = re.sub(r"\\x(?=[0-9a-fA-F]{2})", r"\\u00", text).replace("\\'", "'")
        try:
            text = unicodedata.normalize("NFC", json.loads(f'"{escaped}"'))
        except ValueError:
            return text
    return text.strip()
