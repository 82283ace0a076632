"""A content filter: the allowed words of the bundled lists that are best known as slurs.

The list is model-labelled. It leaves out every word that the game has listed or used as an answer,
and words whose usual meaning is harmless. docs/daily.md says where it is applied.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_LISTED = """
    bints bitch boche boong chink cooly coons cunts dagos darky dikey dykes dykey faggy fagot gippo
    gippy gooks gyppo gyppy homos honky jewed kafir kikes kraut lesbo lezes lezza lezzy lubra micks
    mongs munts nance negro nigga nigre ofays pikey poofs poove sambo sluts spazz spick spics spiks
    squaw tards whore zambo
"""
SLURS = frozenset(_LISTED.split())


def without_slurs(words: Iterable[str]) -> tuple[str, ...]:
    """The words that are not slurs, in their order. If only slurs are given, they are all kept."""
    given = tuple(words)
    return tuple(word for word in given if word not in SLURS) or given
