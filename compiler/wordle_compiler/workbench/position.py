"""One position of a saved tree, and how the games that pass through it end. It needs no search."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from solver_runtime import NoBranchError, Node, Session, Tree
from solver_runtime.colours import (
    Row,
    colours_of,
    format_position,
    is_colours,
    is_won,
    words_that_fit,
)
from wordle_compiler.game.problem import Override
from wordle_compiler.game.rules import TreeLike, tree_of
from wordle_compiler.proof.verifier import Report, Tally, verify
from wordle_compiler.reading.typed import Rows, rows_as_text
from wordle_compiler.system.errors import InputError


class TreePosition:
    """The guesses of a word are counted from the start of its game."""

    rows: tuple[Row, ...]
    guess: str
    answers: Tally
    """The answers that are left."""
    others: Tally
    """The other words that are left, if the tree reaches them."""

    def __init__(self, tree: Tree, node: Node, report: Report, words: Iterable[str]) -> None:
        """Get one from `show_position`."""
        self._tree, self._node, self._report = tree, node, report
        self.rows, self.guess = node.rows, node.guess
        left = sorted(words)
        self.answers = report.answers.only(left)
        self.others = report.others.only(filter(report.others.taken.get, left))

    def __repr__(self) -> str:
        where = format_position(self.rows) or "start"
        return f"<TreePosition {where} -> {self.guess}: {self.answers.count:,} answers>"

    @property
    def won(self) -> bool:
        """Whether the last row is all green."""
        return self._node.won

    @property
    def override(self) -> Override | None:
        """The rule that chose the guess, if one did."""
        rules = self._report.stated.problem.overrides
        return next((rule for rule in rules if rule.position == self.rows), None)

    @property
    def later_overrides(self) -> tuple[Override, ...]:
        """The rules that chose a guess in a game that goes on from here."""
        rules = self._report.stated.problem.overrides
        turn = len(self.rows)
        later = (r for r in rules if len(r.position) > turn and r.position[:turn] == self.rows)
        return tuple(rule for rule in later if self._tree.node_at(rule.position))

    @cached_property
    def branches(self) -> dict[str, "TreePosition"]:
        """What each row of colours leads to, with the most answers first. The win is among them."""
        groups = defaultdict(list)
        for word in () if self.won else (*self.answers.taken, *self.others.taken):
            groups[colours_of(self.guess, word)].append(word)
        known = {*self._node.branches, "G" * len(next(iter(groups), ""))}
        below = [
            TreePosition(self._tree, self._node.after(colours), self._report, groups[colours])
            for colours in sorted(known.intersection(groups))
        ]
        below.sort(key=lambda each: (-each.answers.count, -each.others.count))
        return {each.rows[-1][1]: each for each in below}


def show_position(tree: TreeLike, rows: Rows = ()) -> TreePosition:
    """The position after these rows. A row of colours alone is for the tree's own guess."""
    tree = tree_of(tree)
    report, session, node = verify(tree), Session(tree), tree.root
    game = report.stated.problem.game
    if isinstance(rows, str) and all(len(row) == tree.length for row in rows.split()):
        rows = rows.split() if is_colours(rows) else rows
    for row in rows if isinstance(rows, list | tuple) else [rows_as_text(game, rows)]:
        if text := rows_as_text(game, [row]).strip():
            session.play(text)
    for guess, colours in session.rows:
        if guess != node.guess:
            where = f"after {format_position(node.rows)}" if node.rows else "first"
            raise InputError(
                f"the tree plays {node.guess} {where}, not {guess}: "
                "for a game that leaves the tree, use advise"
            )
        try:
            node = node.after(colours)
        except NoBranchError:
            raise NoBranchError(
                f"this tree does not reach the words that fit {format_position(session.rows)}"
            ) from None
    if is_won(node.rows):
        raise InputError(f"the game is already won with {node.guess}: leave out the last row")
    return TreePosition(tree, node, report, words_that_fit(game.guesses, node.rows))
