"""The one place that decides which words are never suggested: those best known as slurs.

The list is model-labelled. It leaves out every word that the game has listed or used as an answer,
and words whose usual meaning is harmless. docs/playing.md says where it is applied.
"""

_LISTED = """
    bints bitch boche boong chink cooly coons cunts dagos darky dikey dykes dykey faggy fagot gippo
    gippy gooks gyppo gyppy homos honky jewed kafir kikes kraut lesbo lezes lezza lezzy lubra micks
    mongs munts nance negro nigga nigre ofays pikey poofs poove sambo sluts spazz spick spics spiks
    squaw tards whore zambo
"""
_SLURS = frozenset(_LISTED.split())


def never_suggested(answers: tuple[str, ...] = ()) -> frozenset[str]:
    """The words that a game with these answers offers only when nothing else fits.

    They are the slurs, except any that the list's maker chose as answers: in Spanish, negro is a
    colour. A list that has most of the slurs is a whole dictionary, so nobody chose them.
    """
    chosen = _SLURS.intersection(answers)
    return _SLURS if 2 * len(chosen) > len(_SLURS) else _SLURS - chosen


def offered(words: tuple[str, ...], hidden: frozenset[str]) -> tuple[str, ...]:
    """The words to show of those that fit: the hidden ones only if there is no other."""
    return tuple(word for word in words if word not in hidden) or words
