"""Errors and warnings name arguments, as in `mode="hard"`. A program shows its option instead."""

_OPTIONS = {
    "word_list": "list",
    "tried": "try",
    "level": "hint",
    "first": "from",
    "last": "to",
    "every": "rebuild-every",
}
_SAME_NAMES = """
    always_wins answers as_of checkpoint cover day days depth details encoding force format
    frequencies guesses include jobs journal language leave_at length max_guesses memory metric mode
    only_allowed opener past points pool probe_below repair same_letters scheduler size
    starts_with strategy style then tiles time_limit top tree weights
"""
_OPTIONS |= {name: name.replace("_", "-") for name in _SAME_NAMES.split()}


def with_options(message: str) -> str:
    """Any other text in backticks, such as a user's own, stays as it is."""
    import re  # A lookup would take longer for importing it.

    def option(found: re.Match[str]) -> str:
        name, value = found[1], (found[2] or "").strip('"')
        return f"--{_OPTIONS[name]} {'' if value == 'True' else value}".rstrip()

    return re.sub(rf"`({'|'.join(_OPTIONS)})(?:=([^`]+))?`", option, message)
