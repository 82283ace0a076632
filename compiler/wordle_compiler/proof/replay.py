"""Plays every word through a tree at once.

The colours and the legality check here are written apart from all others in the project, and
nothing is imported from the search, so that a bug there cannot vouch for itself.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_runtime import Tree
from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, code_to_colours, format_position
from solver_runtime.tree import node_columns

_Array = NDArray[Any]
_GREY, _YELLOW, _GREEN = range(3)


class Replay:
    """The games of `words`, which begin with the tree's own words in the order of its file."""

    def __init__(self, tree: Tree, words: Sequence[str]) -> None:
        self._tree, self._words, length = tree, words, tree.length
        nodes = {name: np.array(column) for name, column in node_columns(tree).items()}
        self._guess, self._code = nodes["guess"], nodes["colours"]
        self._parent = np.append(0, np.repeat(np.arange(len(self._guess)), nodes["branches"]))
        self._tiles = (
            np.array(list(map(tiles_of, words)), f"U{length}").view(np.uint32).reshape(-1, length).T
        )
        self._visited = np.zeros(len(self._guess), bool)
        self._last_node, self._last_code, self.taken = np.zeros((3, len(words)), np.int64)
        """[word]: how many guesses win it, or 0 if the tree has no branch for it."""
        self._play()

    def _play(self) -> None:
        rows = 3**self._tree.length
        # Nodes are in order of parent and then colours, so this is sorted.
        edges = np.append((self._parent * rows + self._code)[1:], np.iinfo(np.int64).max)
        words, turn = np.arange(len(self._words)), 0
        nodes = np.zeros_like(words)
        while len(words):
            turn += 1
            codes = _codes(_colours(self._tiles[:, self._guess[nodes]], self._tiles[:, words]))
            self._visited[nodes] = True
            self._last_node[words], self._last_code[words] = nodes, codes
            self.taken[words[codes == rows - 1]] = turn
            found = np.searchsorted(edges, nodes * rows + codes)
            going_on = edges[found] == nodes * rows + codes
            words, nodes = words[going_on], found[going_on] + 1

    def game(self, word: int) -> tuple[Row, ...]:
        """The rows played for the word. The last is all green, unless the tree had no branch."""
        node = int(self._last_node[word])
        return (*self._rows[node], self._row(node, int(self._last_code[word])))

    def faults(self) -> Iterator[str]:
        """Illegal guesses, and branches that no word takes."""
        for node in self._illegal().tolist():
            guess, position = self._words[self._guess[node]], format_position(self._rows[node])
            yield f"{guess} is illegal in {self._tree.mode} mode after {position}"
        for node in np.flatnonzero(~self._visited & self._visited[self._parent]).tolist():
            yield f"no allowed word leads to {format_position(self._rows[node])}"

    def _illegal(self) -> _Array:
        illegal = np.zeros_like(self._visited)
        nodes = steps = np.flatnonzero(self._visited)[1:]
        while self._tree.mode != "normal" and len(nodes):  # Against each earlier row in turn.
            earlier = self._tiles[:, self._guess[self._parent[steps]]]
            guess, shown = self._tiles[:, self._guess[nodes]], self._code[steps]
            if self._tree.mode == "ultra":
                illegal[nodes] |= _codes(_colours(earlier, guess)) != shown
            else:
                illegal[nodes] |= ~_keeps_clues(earlier, shown, guess)
            further = self._parent[steps] > 0
            nodes, steps = nodes[further], self._parent[steps[further]]
        return np.flatnonzero(illegal)

    def _row(self, node: int, code: int) -> Row:
        return self._words[self._guess[node]], code_to_colours(code, self._tree.length)

    @cached_property
    def _rows(self) -> list[tuple[Row, ...]]:
        """[node]: the rows that lead to it."""
        rows: list[tuple[Row, ...]] = [()]
        for parent, code in zip(self._parent[1:].tolist(), self._code[1:].tolist(), strict=True):
            rows.append((*rows[parent], self._row(parent, code)))
        return rows


def _colours(guess: _Array, answer: _Array) -> _Array:
    """[tile, game]. A tile is yellow if the answer has more of its letter than other tiles take.

    Those are the tiles before it, and the green ones after it.
    """
    green = guess == answer
    colours: _Array = green * _GREEN
    for at, letter in enumerate(guess):
        same = guess == letter
        taken = same[:at].sum(axis=0) + (same & green)[at:].sum(axis=0)
        colours[at] += _YELLOW * (~green[at] & ((answer == letter).sum(axis=0) > taken))
    return colours


def _codes(colours: _Array) -> _Array:
    codes: _Array = 3 ** np.arange(len(colours))[::-1] @ colours
    return codes


def _keeps_clues(earlier: _Array, shown: _Array, guess: _Array) -> _Array:
    colours = shown // 3 ** np.arange(len(guess))[::-1, None] % 3
    keeps: _Array = ((colours != _GREEN) | (guess == earlier)).all(axis=0)
    for letter in earlier:
        found = ((earlier == letter) & (colours != _GREY)).sum(axis=0)
        keeps &= (guess == letter).sum(axis=0) >= found
    return keeps
