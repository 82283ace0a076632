"""A next guess for a game that has left its tree. It takes no search, so it is not the best."""

from __future__ import annotations

from .alphabet import tiles_of
from .colours import Row, colours_of, format_position, parse_colours, words_that_fit
from .errors import NoBranchError
from .modes import broken_rule
from .slurs import never_suggested, offered
from .tree import Tree, load

_TRIED = 20
"""So many words that can win are compared, and as many that cannot."""


def rule_of_thumb(tree: Tree | str, rows: list[Row] | tuple[Row, ...]) -> str:
    """A legal guess after these rows, each a guess and its colours. Raises `NoBranchError`.

    Of the words whose letters divide the words left most evenly, it is the one most likely to win
    now or with the guess after it. On the last turn it is a word that fits.
    """
    from .words import find_word

    tree = load(tree)
    allowed, hidden = tree.answers + tree.others, never_suggested(tree.answers).union(tree.left_out)
    rows = [(find_word(word, allowed), parse_colours(row, tree.length)) for word, row in rows]
    left = offered(words_that_fit(tree.answers, rows) or words_that_fit(allowed, rows), hidden)
    if not left:
        raise NoBranchError(f"no allowed word fits {format_position(rows)}")
    weights = dict.fromkeys(left, 1) | (tree.weights or {})
    holders = {letter: 0 for word in allowed for letter in tiles_of(word)}
    for word in left:
        for letter in set(tiles_of(word)):
            holders[letter] += 1
    evenness = {letter: min(count, len(left) - count) for letter, count in holders.items()}

    def promise(word: str) -> int:
        return sum(map(evenness.__getitem__, set(tiles_of(word))))

    def merit(guess: str) -> int:
        likeliest: dict[str, int] = {}
        for word in left:
            colours = colours_of(guess, word)
            likeliest[colours] = max(likeliest.get(colours, 0), weights[word])
        return sum(likeliest.values()) + likeliest.get("G" * tree.length, 0)

    if len(rows) + 1 >= tree.max_guesses:
        return max(left, key=weights.__getitem__)
    probes = [w for w in allowed if w not in hidden and not broken_rule(tree.mode, w, rows)]
    shortlists = (sorted(words, key=promise, reverse=True)[:_TRIED] for words in (left, probes))
    return max((word for words in shortlists for word in words), key=merit)
