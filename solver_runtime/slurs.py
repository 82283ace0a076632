"""A content filter: the allowed words of the bundled lists that are best known as slurs.

The list is model-labelled. It leaves out every word that the game has listed or used as an answer,
and words whose usual meaning is harmless. docs/daily.md says where it is applied.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_LISTED = """
    bints bitch boche boong chink cooly coons cunts dagos darky dikey dykes dykey faggy fagot gippo
    gippy gooks gyppo gyppy homos honky jewed kafir kikes kraut lesbo lezes lezza lezzy lubra micks
    mongs munts nance negro nigga nigre ofays pikey poofs poove sambo sluts spazz spick spics spiks
    squaw tards whore zambo
"""
SLURS = frozenset(_LISTED.split())


def held_back(answers: Iterable[str]) -> frozenset[str]:
    """The words that a game with these answers offers only when nothing else fits.

    They are the slurs, except any that the list's maker chose as answers: in Spanish, negro is a
    colour. A list that has most of the slurs is a whole dictionary, so nobody chose them.
    """
    chosen = SLURS.intersection(answers)
    return SLURS if 2 * len(chosen) > len(SLURS) else SLURS - chosen


def offered(words: Sequence[str], answers: Iterable[str]) -> tuple[str, ...]:
    """The words to show of those that fit, in a game with these answers."""
    hidden = held_back(answers)
    return tuple(word for word in words if word not in hidden) or tuple(words)
