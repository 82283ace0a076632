"""Tables from JSON, or from data that was pasted from JavaScript or Python."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordle_compiler.reading.entries import is_heading
from wordle_compiler.reading.tables import TextTable, doubt
from wordle_compiler.system.errors import InputError

_OPENING = re.compile(
    r"""^(?:[^#\[{\n]|\[\])*+[\[{](?:[\s\[{]|(?://|#)[^\n]*+|/\*[^*]*+\*/){0,200}+"""
    r"""(?:\w++:\s*+\[?\s*+)?["'`“‘]""",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""
    (?P<comment> (?://|\#)[^\n]* | /\*.*?(?:\*/|\Z) )
    | (?<![\w\\]) (?P<string> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | `[^`\n]*+`
        | “[^“”\n]*+” | ‘[^‘’\n]*+’ ) (?P<colon> \s*+: )?
    | (?P<bare> [-+]?\.?\w[\w.]*+(?:[-+]\d++)? ) (?P<assigned> \s*+[:=] )?
    | (?P<bracket> [\[\]{}] )
    """,
    re.VERBOSE | re.DOTALL,
)
_LITERAL = re.compile(r"[-+.\d].*|null|true|false|None|True|False|NaN|Infinity")
_NOTHING = ("null", "none", "true", "false")
_DEEPEST = 50


class _Cell(NamedTuple):
    line: int
    text: str
    is_quoted: bool = True


class _Group(NamedTuple):
    """An array or an object. Each item is a key, which is empty in an array, and a value."""

    bracket: str
    items: list[tuple[_Cell, Any]]

    @property
    def is_array(self) -> bool:
        """Braces with no keys are a set, or Java's array."""
        return self.bracket == "[" or not (self.items and self.items[0][0].text)


_Row = dict[str, _Cell]


def holds_records(text: str) -> bool:
    """Whether a bracket opens on a quoted string, or on a key that has one."""
    return ("[" in text or "{" in text) and _OPENING.search(text) is not None


def read_records(source: str, text: str, name: str | None) -> list[TextTable]:
    """The tables that may hold the words: those under the key of this name, if there is one."""
    found: dict[tuple[str, ...], list[_Row]] = defaultdict(list)
    for place, (key, value) in enumerate(_parse(source, text)):
        for path, row in _rows(value, (str(place), key.text), {}):
            found[path].append(row)
    picked = {path: rows for path, rows in found.items() if name in path[1:]}
    tables = [
        _table(source, path[-1] or "an array", rows, None if picked else name)
        for path, rows in (picked or found).items()
    ]
    # Beside a list, a plain object holds only notes about it.
    lists = [table for table in tables if "key 1" not in table.header]
    headed = [table for table in tables if any(map(is_heading, table.header))]
    return [table for table in tables if name in table.header] or headed or lists or tables


def only_table(source: str, tables: list[TextTable]) -> TextTable:
    if len(tables) > 1:
        raise doubt(source, tables[1].rows[0][0], "words", [table.title for table in tables])
    if not tables:
        raise InputError(f"{source}: holds no words")
    return tables[0]


def _table(source: str, title: str, rows: list[_Row], name: str | None) -> TextTable:
    header = list(dict.fromkeys(column for row in rows for column in row))
    cells = [
        (max(cell.line for cell in row.values()), [row[c].text if c in row else "" for c in header])
        for row in rows
    ]
    return TextTable(source, header, cells, name, title=title)


def _rows(value: Any, path: tuple[str, ...], row: _Row) -> Iterator[tuple[tuple[str, ...], _Row]]:
    """The rows in a value, each with the names of the keys that lead to it.

    A key that is itself data, such as a word or a date, becomes a cell of the rows below it.
    """
    if isinstance(value, _Cell):
        yield path, row | {"value": value}
        return
    cells = {key.text: item for key, item in value.items if isinstance(item, _Cell)}
    groups = [(key, item) for key, item in value.items if isinstance(item, _Group)]
    if value.is_array:
        has_text = any(isinstance(item, _Cell) and item.is_quoted for _, item in value.items)
        for _, item in value.items:
            if isinstance(item, _Group) and (record := _record(item)):
                yield path, row | record
            elif isinstance(item, _Group) or item.is_quoted or not has_text:
                yield from _rows(item, path, row)
    elif cells and (row or any(is_heading(k) and cells[k].text.isalpha() for k in cells)):
        yield path, row | cells
    elif groups and _are_names(groups):
        for key, item in groups:
            yield from _rows(item, path if len(key.text) == 1 else (*path, key.text), row)
    else:
        for key, item in value.items:
            yield from _rows(item, path, row | {f"key {len(row) + 1}": key})


def _record(group: _Group) -> _Row:
    """An array's item as one row, if it is an object with fields or a tuple such as [word, 5]."""
    cells = [(key.text, item) for key, item in group.items if isinstance(item, _Cell)]
    if not group.is_array:
        inner = [item for _, item in group.items if isinstance(item, _Group) and not item.is_array]
        return {name: cell for item in inner for name, cell in _record(item).items()} | dict(cells)
    kinds = {(cell.is_quoted, any(map(str.isdigit, cell.text))) for _, cell in cells}
    return {f"column {at}": cell for at, (_, cell) in enumerate(cells, 1) if len(kinds) > 1}


def _are_names(groups: list[tuple[_Cell, _Group]]) -> bool:
    """Whether the keys only name what they hold: one object, or lists of words or records."""

    def has_list(group: _Group) -> bool:
        return any(
            has_list(item) or (group.is_array and not item.is_array)
            if isinstance(item, _Group)
            else group.is_array and item.is_quoted and not re.search(r"\d[-/.]\d+[-/.]", item.text)
            for _, item in group.items
        )

    is_dated = all(key.text[:1].isdigit() for key, _ in groups)
    is_wrapper = len(groups) == 1 and not groups[0][1].is_array
    return not is_dated and (is_wrapper or any(has_list(group) for _, group in groups))


def _parse(source: str, text: str) -> list[tuple[_Cell, _Group]]:
    """Each outermost array or object, with the name that it is assigned to.

    Unlike `json`, this takes comments, any quotes and bare keys, and it keeps the line numbers.
    """
    stack, key, line, counted = [_Group("", [])], _Cell(1, ""), 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted, bare = token.start(), token["bare"]
        value: _Cell | _Group | None = None
        if token["bracket"] in ("[", "{"):
            value = _Group(token["bracket"], [])
        elif token["bracket"]:
            del stack[max(1, len(stack) - 1) :]
        elif token["assigned"] or token["colon"]:
            key = _Cell(line, bare or _unquote(token["string"]))
        elif token["string"] and len(stack) > 1:
            value = _Cell(line, _unquote(token["string"]))
        elif bare and len(stack) > 1 and _LITERAL.fullmatch(bare):
            # In code 1.250 is never 1,250. An added 0 keeps numbers.py from reading it so.
            number = bare + "0" * bool(re.fullmatch(r"\d+\.\d{3}", bare))
            value = _Cell(line, "" if bare.lower() in _NOTHING else number, False)
        elif bare and stack[-1].bracket == "[":
            raise InputError(f"{source}, line {line}: a value lacks its quotes")
        if value is not None:
            stack[-1].items.append((key, value))
            key = _Cell(line, "")
        if isinstance(value, _Group):
            stack.append(value)
        if len(stack) > _DEEPEST:
            raise InputError(f"{source}, line {line}: the brackets are nested too deeply")
    if len(stack) > 1:
        cause = "a bracket is never closed; is the file cut short?"
        raise InputError(f"{source}, line {line}: {cause}")
    return stack[0].items


def _unquote(string: str) -> str:
    text = string[1:-1]
    if "\\" in text:
        escaped = re.sub(r"\\x(?=[0-9a-fA-F]{2})", r"\\u00", text).replace("\\'", "'")
        try:
            text = unicodedata.normalize("NFC", json.loads(f'"{escaped}"'))
        except ValueError:
            return text
    return text.strip()
