"""Joins ES modules into one script, so that an export needs no JavaScript tools.

It reads only the forms that our modules use: named imports by a relative path, and `export` before
a constant, a function or a class, each at the start of a line. It refuses any other form.
"""

import re
from collections.abc import Mapping
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.\.?/[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(entry: Path, generated: Mapping[str, str] | None = None) -> str:
    """One script that runs `entry` and all that it imports, and has the exports of `entry`.

    `generated` holds the source of modules that are not on disk, by their file names.
    """
    parts: list[str] = []
    joined: dict[Path, tuple[str, list[str]]] = {}

    def linked(*chain: Path) -> str:
        """The last module of a chain of imports, with constants in place of its own imports."""
        name = chain[-1].name
        source = (generated or {}).get(name) or chain[-1].read_text(encoding="utf-8")
        if other := _OTHER_FORM.search(_EXPORT.sub(r"\1", _IMPORT.sub("", source))):
            raise ValueError(f"{name}: cannot bundle {other[0]!r:.80}")
        return _IMPORT.sub(lambda found: link(chain, found[1] or "", found[2]), source)

    def link(chain: tuple[Path, ...], imported: str, address: str) -> str:
        """Each imported module becomes a function that is run once and returns its exports."""
        path = (chain[-1].parent / address).resolve()
        if path in chain:
            raise ValueError(f"a cycle: {' -> '.join(step.name for step in (*chain, path))}")
        if path not in joined:
            source = linked(*chain, path)
            joined[path] = f"module${len(joined)}", [name for _, name in _EXPORT.findall(source)]
            body = _EXPORT.sub(r"\1", source) + f"\nreturn {{ {', '.join(joined[path][1])} }};"
            parts.append(f'const {joined[path][0]} = (() => {{\n"use strict";\n{body}\n}})();\n')
        variable, exports = joined[path]
        if missing := [
            name for name in re.findall(r"(?:^|,)\s*(\w+)", imported) if name not in exports
        ]:
            raise ValueError(f"{chain[-1].name}: {address} does not export {missing[0]}")
        return f"const {{{imported.replace(' as ', ': ')}}} = {variable};\n"

    last = linked(entry.resolve())
    return "\n".join([*parts, last])
