"""A decision tree: finding it, reading it, and the walk through it."""

from __future__ import annotations

import os
import sys
from itertools import accumulate

from .alphabet import Alphabet
from .colours import (
    Row,
    code_to_colours,
    colours_to_code,
    format_position,
    parse_colours,
    words_that_fit,
)
from .errors import NoBranchError, TreeFileError
from .treefile import MAX_BYTES, SUFFIX, decode

TYPE_CHECKING = False  # Importing `typing` would take longer than loading a tree.
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class _Frozen:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)


class Tree(_Frozen):
    """A whole strategy. Get one from `load`, and start a game at `root`."""

    _body: dict[str, Any]
    _claim: dict[str, Any]
    _first_child: list[int]
    _spelled: tuple[str, ...]
    _words: str
    length: int
    max_guesses: int
    mode: str
    root: Node

    def __init__(self, body: dict[str, Any]) -> None:
        """Wrap the checked body of a tree file. Not for callers outside the package."""
        written = body.get("alphabet", {"same": {}, "jamo": False, "spellings": ()})
        alphabet = Alphabet(written["same"], written["jamo"])
        self._set(
            _spelled=tuple(map(alphabet.word, written["spellings"])),
            _body=body,
            _claim=body.get("points") or body.get("cover") or body.get("left_out") or body,
            _first_child=list(accumulate(body["nodes"]["branches"], initial=1)),
            _words=body["answers"] + body["others"],
            length=body["length"],
            max_guesses=body["rules"]["max_guesses"],
            mode=body["rules"]["mode"],
        )
        self._set(root=Node(self, 0))

    def __repr__(self) -> str:
        answers = len(self._body["answers"]) // self.length
        return (
            f"<Tree {self.root.guess}: {answers:,} answers, {self.mode} mode, "
            f"{self.max_guesses} guesses, {'proven' if self.proven else 'not proven'}>"
        )

    @property
    def answers(self) -> tuple[str, ...]:
        """The listed answers, sorted."""
        return self._cut(0, len(self._body["answers"]))

    @property
    def others(self) -> tuple[str, ...]:
        """The allowed guesses that are not listed answers, sorted."""
        return self._cut(len(self._body["answers"]), len(self._words))

    @property
    def weights(self) -> dict[str, int] | None:
        """How likely each answer is, as whole numbers, if the tree was built with weights."""
        weights = self._body.get("weights")
        return dict(zip(self.answers, weights, strict=True)) if weights else None

    @property
    def fingerprints(self) -> dict[str, str]:
        """The SHA-256 of the `answers` and of the allowed `guesses`."""
        return dict(self._body["fingerprints"])

    @property
    def proven(self) -> bool:
        """Whether a finished exhaustive search showed that no tree built this way is better."""
        return bool(self._claim["proven"])

    @property
    def left_out(self) -> tuple[str, ...]:
        """The allowed words that the tree plays only when nothing else fits, sorted.

        The tree's claim is about trees without them.
        """
        return tuple(map(self._word, self._body.get("left_out", {}).get("words", ())))

    @property
    def covered(self) -> tuple[str, ...]:
        """The other words of which the tree was built to lose the fewest, sorted."""
        if (words := self._body.get("cover", {}).get("words", ())) is None:
            return tuple(sorted(set(self.others).difference(self.left_out)))
        return tuple(map(self._word, words))

    @property
    def points(self) -> tuple[int, ...]:
        """The points for a win on each turn, if the tree was built to score the most of them."""
        return tuple(self._body.get("points", {}).get("turns", ()))

    @property
    def daily(self) -> dict[str, Any] | None:
        """If the weights are the daily model's: its `list`, the `used` answers, and `until`."""
        daily = self._body.get("daily")
        return daily and {"until": None, **daily, "used": tuple(daily["used"].split())}

    @property
    def build(self) -> dict[str, Any]:
        """A copy of the record of how the tree was built."""
        from copy import deepcopy

        claim = self._body.get("cover", {}) | self._claim
        bounds = {key: claim[key] for key in ("lower_bound", "must_lose", "lost") if key in claim}
        return deepcopy(dict(self._body["build"] | bounds))

    def node_at(self, rows: Iterable[Row]) -> Node | None:
        """Where these guesses and colours lead, or None if they leave the tree."""
        node = self.root
        try:
            for guess, colours in rows:
                if node.guess != guess:
                    return None
                node = node.after(colours)
        except NoBranchError:
            return None
        return node

    def _word(self, number: int) -> str:
        return self._cut(number * self.length, (number + 1) * self.length)[0]

    def _cut(self, start: int, stop: int) -> tuple[str, ...]:
        """The words that have these of all the tiles."""
        if self._spelled:
            return self._spelled[start // self.length : stop // self.length]
        return tuple(self._words[at : at + self.length] for at in range(start, stop, self.length))


def node_columns(tree: Tree) -> dict[str, list[int]]:
    """The nodes as the file holds them, for the verifier."""
    return dict(tree._body["nodes"])


class Node(_Frozen):
    """One position of a game: the word to play, and where each row of colours leads."""

    __slots__ = ("_index", "_next", "_tree", "guess", "rows", "won")

    _index: int
    _next: dict[str, Node]
    _tree: Tree
    guess: str
    rows: tuple[Row, ...]
    won: bool

    def __init__(
        self, tree: Tree, index: int, rows: tuple[Row, ...] = (), won: bool = False
    ) -> None:
        guess = tree._word(tree._body["nodes"]["guess"][index])
        self._set(_index=index, _next={}, _tree=tree, guess=guess, rows=rows, won=won)

    def after(self, colours: str | Iterable[str | int]) -> Node:
        """The position after `guess` got these colours, written in any notation.

        All greens give a node that is `won` and keeps the winning guess.
        """
        try:
            return self._next[colours]  # type: ignore[index]
        except (KeyError, TypeError):
            colours = parse_colours(colours, self._tree.length)
        if self.won:
            raise NoBranchError(f"the game was already won with {self.guess}")
        if colours == "G" * len(colours):
            return self._child(colours, self._index)
        children, codes = self._children(), self._tree._body["nodes"]["colours"]
        try:
            child = codes.index(colours_to_code(colours), children.start, children.stop)
        except ValueError:
            raise NoBranchError(f"no word in this tree gives {self.guess}:{colours} here") from None
        return self._child(colours, child)

    @property
    def branches(self) -> dict[str, Node]:
        """The next position for each row of colours that does not end the game."""
        if self.won:
            return {}
        codes, branches = self._tree._body["nodes"]["colours"], {}
        for child in self._children():
            colours = code_to_colours(codes[child], self._tree.length)
            branches[colours] = self._child(colours, child)
        return branches

    @property
    def answers(self) -> tuple[str, ...]:
        """The listed answers that fit the rows so far, sorted."""
        return words_that_fit(self._tree.answers, self.rows)

    @property
    def others(self) -> tuple[str, ...]:
        """The other allowed words that do, sorted."""
        return words_that_fit(self._tree.others, self.rows)

    def _children(self) -> range:
        return range(*self._tree._first_child[self._index : self._index + 2])

    def _child(self, colours: str, index: int) -> Node:
        # Nodes are made on first use. `setdefault` is atomic, so threads agree on them.
        if colours not in self._next:
            rows = (*self.rows, (self.guess, colours))
            self._next.setdefault(colours, Node(self._tree, index, rows, index == self._index))
        return self._next[colours]

    def __repr__(self) -> str:
        after = f" after {format_position(self.rows)}" if self.rows else ""
        return f"<Node {self.guess}{' won' if self.won else ''}{after}>"


def load(tree: Tree | str | os.PathLike[str]) -> Tree:
    """Read a tree from a path, or the bundled tree of that name. Raises `TreeFileError`."""
    if isinstance(tree, Tree):
        return tree
    if not isinstance(tree, str | os.PathLike):
        raise TreeFileError(f"expected the path or name of a tree, not {tree!r:.40}")
    name = os.fspath(tree)
    shown = name if name.isprintable() else repr(name)
    try:
        with open(path_of(name), "rb") as file:
            return Tree(decode(file.read(MAX_BYTES + 1)))
    except FileNotFoundError:
        names = ", ".join(bundled_trees())
        known = f"the bundled trees are {names}" if names else "give the path of a tree file"
        raise TreeFileError(f"{shown}: no such file; {known}") from None
    except OSError as error:
        raise TreeFileError(f"{shown}: {error.strerror}") from None
    except TreeFileError as error:
        raise TreeFileError(f"{shown}: {error}") from None


def path_of(name: str) -> str:
    """The file that the name of a tree stands for."""
    return name if os.path.isfile(name) else bundled_files().get(name, name)


def bundled_trees() -> list[str]:
    """The names of the trees that come with the package. A copy of this folder alone has none."""
    return sorted(bundled_files())


def bundled_files() -> dict[str, str]:
    """Their paths, by name."""
    # `importlib.util.find_spec` asks the same finders, but takes longer to import than a lookup.
    specs = (finder.find_spec("wordle_trees", None) for finder in sys.meta_path)
    folders = getattr(next(filter(None, specs), None), "submodule_search_locations", ())
    return {
        file.removesuffix(SUFFIX): os.path.join(folder, file)
        for folder in folders
        for file in os.listdir(folder)
        if file.endswith(SUFFIX)
    }
