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
    joiner = _Joiner(generated or {})
    last = joiner.linked((entry.resolve(),))
    return "\n".join([*joiner.parts, last])


class _Joiner:
    """Each imported module becomes a function that is run once and returns its exports."""

    def __init__(self, generated: Mapping[str, str]) -> None:
        self.parts: list[str] = []
        self._generated = generated
        self._joined: dict[Path, tuple[str, list[str]]] = {}

    def linked(self, chain: tuple[Path, ...]) -> str:
        """The last module of a chain of imports, with constants in place of its own imports."""
        path = chain[-1]
        source = self._generated.get(path.name) or path.read_text(encoding="utf-8")
        if other := _OTHER_FORM.search(_EXPORT.sub(r"\1", _IMPORT.sub("", source))):
            raise ValueError(f"{path.name}: cannot bundle {other[0]!r:.80}")

        def link(found: re.Match[str]) -> str:
            variable, exports = self._join((*chain, (path.parent / found[2]).resolve()))
            names = [name.split() for name in (found[1] or "").split(",") if name.strip()]
            if missing := [name for name, *_ in names if name not in exports]:
                raise ValueError(f"{path.name}: {found[2]} does not export {missing[0]}")
            taken = ", ".join(": ".join(parts[::2]) for parts in names)
            return f"const {{ {taken} }} = {variable};\n" if names else ""

        return _IMPORT.sub(link, source)

    def _join(self, chain: tuple[Path, ...]) -> tuple[str, list[str]]:
        """The constant that holds the exports of the chain's last module, and their names."""
        path = chain[-1]
        if path in chain[:-1]:
            raise ValueError(f"imports form a cycle: {' -> '.join(step.name for step in chain)}")
        if path not in self._joined:
            source = self.linked(chain)
            exports = [name for _, name in _EXPORT.findall(source)]
            variable, body = f"module${len(self._joined)}", _EXPORT.sub(r"\1", source)
            self._joined[path] = variable, exports
            self.parts.append(
                f'// {path.name}\nconst {variable} = (() => {{\n"use strict";\n{body}\n'
                f"return {{ {', '.join(exports)} }};\n}})();\n"
            )
        return self._joined[path]
