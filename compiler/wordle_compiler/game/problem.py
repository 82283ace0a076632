"""The one statement of a problem, and what a tree claims about it."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from solver_runtime import Tree
from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row, format_position
from wordle_compiler.game.covers import covered_words
from wordle_compiler.game.rules import Game, fingerprint, game_of, is_legal, whole_number
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import brief_repr

_MOST_POINTS = 1_000_000


@dataclass(frozen=True)
class Override:
    """Play `guess` after the rows of `position`. `line` is its line in a file, or 0."""

    position: tuple[Row, ...]
    guess: str
    comment: str = ""
    line: int = 0

    def __str__(self) -> str:
        """The rule as a line of an overrides file."""
        text = f"{format_position(self.position)} -> {self.guess}".lstrip()
        return f"{text}   # {' '.join(self.comment.split())}" if self.comment else text

    def as_record(self) -> dict[str, Any]:
        """The rule as a tree file and JSON hold it."""
        position = format_position(self.position)
        return {"position": position, "guess": self.guess, "comment": self.comment}


@dataclass(frozen=True)
class Problem:
    """Everything that decides which trees compete and which of them is best."""

    game: Game
    opener: tuple[str, ...] = ()
    leave_at: int = 0
    overrides: tuple[Override, ...] = ()
    """All of them: a rule that the best tree avoids has still shaped it."""
    covered: tuple[str, ...] = ()
    """Allowed words, sorted, that are no answers. Their loss counts, but not their guesses."""
    points: tuple[int, ...] = ()
    """Those for a win on each turn. If there are any, they count before the guesses."""

    @property
    def leaves_first_word_open(self) -> bool:
        """Whether nothing is forced, so that the best tree starts with the best of all openers."""
        return not (self.opener or self.overrides)

    def with_overrides(self, rules: Iterable[Override]) -> "Problem":
        return replace(self, overrides=tuple(rules))

    def playable(self) -> "Problem":
        """The problem that is searched: its game lacks the words that are left out."""
        return replace(self, game=self.game.playable())

    def opener_word(self, rows: tuple[Row, ...], answers_left: int) -> str | None:
        """The word that the opener asks for after these rows, if it still holds there."""
        turn = len(rows)
        if turn >= len(self.opener) or tuple(guess for guess, _ in rows) != self.opener[:turn]:
            return None
        left_early = self.leave_at and answers_left <= self.leave_at
        word = self.opener[turn]
        return word if not left_early and is_legal(self.game.mode, word, rows) else None

    def terms(self) -> dict[str, Any]:
        """The problem as checkpoints and certificates record it. Empty terms are omitted."""
        game = self.game
        optional = {
            "weights": game.weights and fingerprint(f"{w} {n}" for w, n in game.weight_of.items()),
            "tiles": bool(game.alphabet) and fingerprint(map(tiles_of, game.guesses)),
            "left_out": game.left_out and fingerprint(game.left_out),
            "covered": self.covered and fingerprint(self.covered),
            "points": list(self.points),
            "opener": list(self.opener),
            "leave_at": self.opener and self.leave_at,
            "overrides": sorted(str(Override(r.position, r.guess)) for r in self.overrides),
        }
        return {
            **game.fingerprints,
            "mode": game.mode,
            "max_guesses": game.max_guesses,
        } | {name: value for name, value in optional.items() if value}

    def covered_in_words(self) -> str:
        """Such as "1,001 likely words"."""
        if self.covered == covered_words(self.game, "safe"):
            return "every allowed word"
        kind = "likely" if self.covered == covered_words(self.game, "likely") else "other"
        return f"{len(self.covered):,} {kind} word{'s' * (len(self.covered) > 1)}"

    def scope(self) -> str:
        """Which trees compete, as the end of a sentence."""
        scope = "for this opener" if self.opener else "over all first words"
        if self.opener and self.leave_at:
            scope += f" (left at {self.leave_at:,} answers or fewer)"
        if self.overrides:
            scope += " and these overrides" if len(self.overrides) > 1 else " and this override"
        scope += f", by the points {','.join(map(str, self.points))}" if self.points else ""
        scope += ", under its weights" if self.game.weights else ""
        scope += f", covering {self.covered_in_words()}" if self.covered else ""
        if left_out := self.game.left_out:
            kind = "slur" if self.game.never_suggested.issuperset(left_out) else "word"
            scope += (
                f", with {len(left_out):,} {kind}{'s' * (len(left_out) > 1)} left out as guesses"
            )
        return scope


@dataclass(frozen=True)
class Trap:
    """Answers that fit these rows, of which every play from there loses at least so much weight."""

    rows: tuple[Row, ...]
    words: tuple[str, ...]
    lost: int

    __repr__ = brief_repr


@dataclass(frozen=True)
class Claim:
    """What a search established about the tree that it found."""

    problem: Problem
    proven: bool = False
    """The search ran to its end: no tree for the problem is better."""
    lower_bound: int | None = None
    """Otherwise, if known: no tree for it that wins every answer has a lower weighted total."""
    must_lose: bool = False
    """Otherwise, if known: no tree for it wins every answer."""
    traps: tuple[Trap, ...] = ()
    """Those that the search has met. A tree's file does not keep them."""

    def __bool__(self) -> bool:
        return self.proven or self.must_lose or self.lower_bound is not None

    def sentence(self, wins_all: bool) -> str:
        """The claim in words, for a tree that wins every answer or does not."""
        scope, game = self.problem.scope(), self.problem.game
        if self.proven and wins_all:
            return f"proven optimal {scope}"
        if self.proven:
            less = "less weight" if game.weights else "fewer answers"
            return f"proven impossible within {game.max_guesses} {scope}; no tree loses {less}"
        # The bounds hold whatever is covered, and whatever the points.
        scope = replace(self.problem, covered=(), points=()).scope()
        impossible = f"proven impossible within {game.max_guesses} {scope}"
        if self.must_lose:
            return f"{impossible}, but another tree may lose less"
        if self.lower_bound is None:
            return "not proven"
        total = "a weighted total" if game.weights else "a total"
        bound = f"winning every answer takes {total} of at least {self.lower_bound:,}"
        return f"not proven; {scope}, {bound}"


def checked_points(game: Game, points: str | Sequence[int] | None) -> tuple[int, ...]:
    """The points for a win on each turn, given as numbers or as text such as "3,2,1"."""
    if points is None:
        return ()
    given: Sequence[Any] = points
    if isinstance(points, str):
        texts = points.replace(",", " ").split()
        given = [int(text) if re.fullmatch(r"-?\d{1,20}", text) else text for text in texts]
    elif not isinstance(points, Iterable) or isinstance(points, Set | Mapping):
        raise InputError(f"`points` must be a sequence of whole numbers, not {points!r:.40}")
    numbers = tuple(whole_number(each, "each of `points`") for each in given)
    if len(numbers) != game.max_guesses:
        raise InputError(
            f"`points` needs one number for each of the {game.max_guesses} turns, "
            f"and has {len(numbers):,}"
        )
    for turn, (now, then) in enumerate(pairwise(numbers), 1):
        if then > now:
            raise InputError(f"`points` may not rise, as they do from turn {turn} to {turn + 1}")
    if numbers[-1] < 0 or numbers[0] > _MOST_POINTS:
        raise InputError(f"each of `points` must be from 0 to {_MOST_POINTS:,}")
    return numbers


def claim_of(tree: Tree) -> Claim:
    """What a tree's file says. Nothing here checks it."""
    build, game = tree.build, game_of(tree)
    rules = tuple(
        Override(_rows(game, rule["position"]), game.own(rule["guess"]), rule["comment"])
        for rule in build["overrides"]
    )
    problem = Problem(
        game,
        tuple(map(game.own, build["opener"])),
        build["leave_at"],
        rules,
        tree.covered,
        tree.points,
    )
    bound = build["lower_bound"] if isinstance(build.get("lower_bound"), int) else None
    return Claim(problem, tree.proven, bound, build.get("must_lose") is True)


def _rows(game: Game, position: str) -> tuple[Row, ...]:
    rows = (row.rpartition(":") for row in position.split())
    return tuple((game.own(guess), colours) for guess, _, colours in rows)
