"""Where two saved trees of one game part ways, and what that changes. It needs no search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solver_runtime import Node
from solver_runtime.colours import Row
from wordle_compiler.game.rules import Game, TreeLike, game_of, split_by_colours, tree_of
from wordle_compiler.proof.verifier import Report, verify
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import brief_repr

_Words = tuple[str, ...]


@dataclass(frozen=True, repr=False, kw_only=True)
class _Changes:
    """The answers that only the second tree wins, and that only the first does."""

    saves: _Words
    loses: _Words
    saves_others: _Words
    loses_others: _Words
    """These two are the same for the allowed words that are no answers."""

    __repr__ = brief_repr


@dataclass(frozen=True, repr=False)
class Fork(_Changes):
    """A position that both trees reach, and at which they play different words."""

    rows: tuple[Row, ...]
    guesses: tuple[str | None, str | None]
    """None is for a tree that has no guess here."""
    answers: int
    cost: int
    """The second tree's guesses for these answers less the first's, by weight."""


@dataclass(frozen=True, repr=False)
class TreeDiff(_Changes):
    totals: tuple[int, int]
    """By weight. They differ by the sum of the positions' costs."""
    positions: tuple[Fork, ...]
    """Costliest first."""
    weight: int | None
    """That of all the answers, if the game has weights."""


def diff_trees(first: TreeLike, second: TreeLike) -> TreeDiff:
    """What changes from the first tree to the second."""
    first, second = tree_of(first), tree_of(second)
    game, reports = game_of(first), (verify(first), verify(second))
    if cause := _difference(game, game_of(second)):
        raise InputError(f"the trees are for different games: {cause}")
    forks = []
    for rows, guesses, words in _partings(first.root, second.root, list(game.guesses)):
        before, after = (report.answers.only(words) for report in reports)
        # Where no answer is left, a tree for the answers alone has no guess. That is no fork.
        if before.count or all(guesses):
            cost = after.weighted_total - before.weighted_total
            forks.append(Fork(rows, guesses, before.count, cost, **_changes(reports, words)))
    forks.sort(key=lambda fork: (-fork.cost, -fork.answers, fork.rows))
    before, after = (report.answers for report in reports)
    totals = before.weighted_total, after.weighted_total
    weight = before.weight if game.weights else None
    return TreeDiff(totals, tuple(forks), weight, **_changes(reports, game.guesses))


def _partings(
    one: Node, other: Node, words: list[str]
) -> Iterator[tuple[tuple[Row, ...], tuple[str | None, str | None], list[str]]]:
    """The first positions with different guesses, each with those guesses and its words."""
    if one.guess != other.guess:
        yield one.rows, (one.guess, other.guess), words
        return
    ours, theirs = one.branches, other.branches
    for colours, group in split_by_colours(one.guess, words).items():
        here, there = ours.get(colours), theirs.get(colours)
        if here and there:
            yield from _partings(here, there, group)
        elif here or there:
            guesses = here.guess if here else None, there.guess if there else None
            yield (*one.rows, (one.guess, colours)), guesses, group


def _changes(reports: Sequence[Report], words: Sequence[str]) -> dict[str, _Words]:
    """The fields of `_Changes`, for these words."""
    changes = {}
    for kind, ending in (("answers", ""), ("others", "_others")):
        before, after = (set(getattr(each, kind).only(words).failures) for each in reports)
        changes[f"saves{ending}"] = tuple(sorted(before - after))
        changes[f"loses{ending}"] = tuple(sorted(after - before))
    return changes


def _difference(one: Game, other: Game) -> str:
    """The first thing in which two games differ. Which words a tree avoids does not count."""
    for name, ours, theirs in (
        ("answer", one.answers, other.answers),
        ("allowed word", one.guesses, other.guesses),
    ):
        if len(ours) != len(theirs):
            return f"the first has {len(ours):,} {name}s, and the second {len(theirs):,}"
        if ours != theirs:
            return f"only the first has the {name} {min(set(ours).difference(theirs))}"
    if one.mode != other.mode:
        return f"the first is for {one.mode} mode, and the second for {other.mode} mode"
    if one.max_guesses != other.max_guesses:
        return f"the first allows {one.max_guesses} guesses, and the second {other.max_guesses}"
    if one.weight_of != other.weight_of:
        return "their answers have different weights"
    return "they make different tiles of the same letters" if one.alphabet != other.alphabet else ""
