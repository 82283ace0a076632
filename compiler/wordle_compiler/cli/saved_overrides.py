"""The file that `--save-overrides` writes, and telling its computed rules from a user's own."""

import re
import zlib
from collections.abc import Sequence

from wordle_compiler.game.problem import Override
from wordle_compiler.reading.text import Reading, decode_text
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.files import Loss

_COMPUTED = re.compile(
    r"^# Computed by .*\n((?:[^#\n].*\n)*)# End of the computed rules \(checksum (\w+)\)\.$",
    re.MULTILINE,
)


def format_file(rules: Sequence[Override], maker: str, kept: str = "") -> bytes:
    """An overrides file: the text that a user wrote, if any, and then the computed rules."""
    text = "".join(f"{line}\n" for line in kept.splitlines())
    computed = "".join(f"{rule}\n" for rule in rules if not rule.line)
    if computed or not kept:
        end = f"# End of the computed rules (checksum {_checksum(computed)})."
        text += f"# Computed by {maker}.\n{computed}{end}\n"
    return text.encode()


def overrides_loss(reading: Reading, kept: str = "") -> Loss:
    """Only computed rules that nobody has changed may go, and lines that `kept` holds too."""

    def loss(data: bytes) -> str:
        try:
            text = decode_text("", data, reading)
        except InputError:
            return "it is not an overrides file"
        text = _COMPUTED.sub(lambda m: "" if _checksum(m[1]) == m[2] else m[0], text)
        safe = {"", *map(str.strip, kept.splitlines())}
        if not (lost := [line for line in map(str.strip, text.splitlines()) if line not in safe]):
            return ""
        if any("->" in line for line in lost):
            return "it has rules that may have been written or changed by hand"
        return "it has lines that are not computed rules"

    return loss


def _checksum(rules: str) -> str:
    return f"{zlib.crc32(rules.encode()):08x}"
