"""A tree as the writers see it: only the chosen words, and how many pass through each node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from solver_runtime import Node
from solver_runtime.colours import Row

Games = dict[str, tuple[Row, ...]]
"""The rows played for each word. The last row is all green."""


@dataclass(frozen=True)
class Subtree:
    guess: str
    words: int
    wins: bool
    """Whether the guess is one of the words that are left here."""
    branches: dict[str, Subtree]

    def walk(self, rows: tuple[Row, ...] = ()) -> Iterator[tuple[tuple[Row, ...], Subtree]]:
        """This subtree and all below it, each with the rows that lead to it."""
        yield rows, self
        for colours, below in self.branches.items():
            yield from below.walk((*rows, (self.guess, colours)))


def subtree_of(node: Node, games: Games, rows: tuple[Row, ...] = ()) -> Subtree:
    """The part of the tree that these games use. Branches are sorted by their colours."""
    branches = {}
    for colours, child in sorted(node.branches.items()):
        if (below := subtree_of(child, games, (*rows, (node.guess, colours)))).words:
            branches[colours] = below
    wins = node.guess in games and games[node.guess][:-1] == rows
    return Subtree(node.guess, wins + sum(b.words for b in branches.values()), wins, branches)
