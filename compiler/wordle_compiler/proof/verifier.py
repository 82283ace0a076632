"""Verifying a saved tree: how it does on its words, and whether its file tells the truth."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from solver_runtime import Tree
from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import Row
from solver_runtime.treefile import decode
from wordle_compiler.game.covers import likely_words
from wordle_compiler.game.problem import Claim, claim_of
from wordle_compiler.game.rules import TreeLike, game_of, tree_of
from wordle_compiler.proof.replay import Replay
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.history import Days
from wordle_compiler.reading.reweighing import reweighed
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.reading.weights import Weights
from wordle_compiler.reading.wordfile import read_words
from wordle_compiler.system.errors import FaultyTreeError, InputError
from wordle_compiler.system.outputs import FilePath, Output, tree_in
from wordle_compiler.system.prose import some_words


@dataclass(frozen=True)
class Tally:
    """How a tree does on one list of words."""

    limit: int
    taken: dict[str, int]
    """How many guesses win each word, also past the limit; 0 if none do."""
    game_of: Callable[[str], tuple[Row, ...]] = field(repr=False, compare=False)
    weights: dict[str, int] | None = None

    def __repr__(self) -> str:
        return (
            f"<Tally: {self.solved:,} of {self.count:,} won within {self.limit}, "
            f"total {self.total:,}, worst {self.worst}>"
        )

    def only(self, words: Iterable[str]) -> "Tally":
        """The tally of those of these words that it has."""
        return replace(self, taken={word: self.taken[word] for word in words if word in self.taken})

    @cached_property
    def games(self) -> dict[str, tuple[Row, ...]]:
        """The rows played for each word. The last is all green, unless the tree had no branch."""
        return {word: self.game_of(word) for word in self.taken}

    @property
    def count(self) -> int:
        return len(self.taken)

    @cached_property
    def histogram(self) -> dict[int, int]:
        """How many words take each number of guesses, also past the limit."""
        return dict(sorted(Counter(filter(None, self.taken.values())).items()))

    @property
    def reached(self) -> int:
        return sum(self.histogram.values())

    @property
    def solved(self) -> int:
        return sum(words for guesses, words in self.histogram.items() if guesses <= self.limit)

    @property
    def total(self) -> int:
        return sum(guesses * words for guesses, words in self.histogram.items())

    @property
    def average(self) -> float:
        return self.total / max(self.reached, 1)

    @property
    def worst(self) -> int:
        return max(self.histogram, default=0)

    @property
    def failures(self) -> list[str]:
        """The words that are reached too late or never."""
        return sorted(word for word, taken in self.taken.items() if not 0 < taken <= self.limit)

    def weigh(self, words: Iterable[str]) -> int:
        """The sum of these words' weights. Without weights, each weighs 1."""
        return sum(self.weights[word] if self.weights else 1 for word in words)

    def score(self, points: Sequence[int]) -> int:
        """The sum of the points for each word's turn, by weight. A lost word scores none."""
        on_turn = dict(enumerate(points, 1))
        return sum(on_turn.get(n, 0) * self.weigh([word]) for word, n in self.taken.items())

    @property
    def weight(self) -> int:
        return self.weigh(self.taken)

    @property
    def weighted_total(self) -> int:
        weights = self.weights
        return sum(n * weights[word] for word, n in self.taken.items()) if weights else self.total

    @property
    def weighted_average(self) -> float:
        return self.weighted_total / max(self.weigh(filter(self.taken.get, self.taken)), 1)


@dataclass(frozen=True)
class Report:
    """What a replay found."""

    answers: Tally
    others: Tally
    faults: tuple[str, ...]
    """Ways in which the tree is wrong, such as an illegal guess."""
    stated: Claim
    """What the file says."""
    covers_others: bool
    """Whether it was built to reach the other allowed words."""
    on_own_answers: bool
    rules: list[dict[str, Any]]
    """The overrides as the file has them, each with whether the tree has `reached` it."""

    def __repr__(self) -> str:
        return (
            f"<Report: answers {self.answers!r}, others {self.others!r}, "
            f"{len(self.faults):,} faults; {self.proof}>"
        )

    @property
    def claim(self) -> Claim:
        """The stated claim, or an empty one if the tree is faulty or was played on other words."""
        stands = self.on_own_answers and not self.faults
        return self.stated if stands else Claim(self.stated.problem)

    @property
    def proven(self) -> bool:
        return self.claim.proven

    @property
    def proof(self) -> str:
        """The claim as a sentence."""
        if not self.on_own_answers:
            return "none for this list, as the tree was built for another"
        return self.claim.sentence(self.ok)

    @property
    def covered_lost(self) -> list[str]:
        """The words of the tree's cover that it does not win within the limit."""
        return sorted(set(self.stated.problem.covered).intersection(self.others.failures))

    @property
    def likely_lost(self) -> list[str]:
        """The unlisted words that the daily game may well pick, and that the tree does not win."""
        return self.likely.failures

    @property
    def likely(self) -> Tally:
        return self.others.only(likely_words(self.stated.problem.game))

    @property
    def points(self) -> int | None:
        """What the answers score, by weight, if the tree was built for points."""
        points = self.stated.problem.points
        return self.answers.score(points) if points else None

    @property
    def standing(self) -> tuple[int, int, int, int]:
        """Lower is better: the weight lost, the covered words lost, minus the points, the total."""
        answers, points = self.answers, self.points or 0
        lost = answers.weigh(answers.failures)
        return lost, len(self.covered_lost), -points, answers.weighted_total

    @property
    def ok(self) -> bool:
        """Whether the tree is sound and wins every answer within the limit."""
        return not self.faults and self.answers.solved == self.answers.count


@dataclass(frozen=True)
class TreeFile:
    """A tree that has just been built or imported. It is verified before it is saved."""

    data: bytes

    def __repr__(self) -> str:
        answers = self.report.answers
        return (
            f"<{type(self).__name__} {self.tree.root.guess}: {answers.solved:,} of "
            f"{answers.count:,} answers won, average {answers.weighted_average:.4f}; "
            f"{self.report.proof}>"
        )

    @cached_property
    def tree(self) -> Tree:
        return Tree(decode(self.data))

    @cached_property
    def report(self) -> Report:
        """What the verifier finds."""
        return verify(self.tree)

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Write the tree file, if it is sound. A failure leaves the file that was there.

        Without `force` it replaces only a file that we wrote, and never a better tree.
        """
        new, output = self.report, Output(path, force, has_proof=self.tree.proven)
        if new.faults:
            raise FaultyTreeError(f"the new tree is faulty, and was not saved: {new.faults[0]}")
        tree = None if new.proven else tree_in(output.old_bytes())
        if tree and claim_of(tree).problem.terms() == new.stated.problem.terms():
            old = verify(tree)
            if not old.faults and old.standing < new.standing:
                figures = f"{_standing_in_words(old)}, not {_standing_in_words(new)}"
                raise output.refusal(f"it holds a better tree for the same problem ({figures})")
        output.write(self.data)


def _standing_in_words(report: Report) -> str:
    answers = report.answers
    lost = f" with {len(answers.failures):,} lost" * bool(answers.failures)
    lost += f" and {len(report.covered_lost):,} covered words lost" * bool(report.covered_lost)
    points = "" if report.points is None else f"{report.points:,} points and "
    total = "weighted total" if answers.weights else "total"
    return f"{points}a {total} of {answers.weighted_total:,}{lost}"


def verify_tree(
    tree: TreeLike,
    answers: Words | None = None,
    *,
    weights: Weights | None = None,
    only_allowed: bool = False,
    past: Days | None = None,
    as_of: str | date | None = None,
    reading: Reading = DEFAULT_READING,
) -> Report:
    """Play the tree's answers through it, or else the given `answers`, or "all" its words.

    `weights`, `only_allowed`, `past` and `as_of` work as they do for `load_game`.
    """
    tree = tree_of(tree)
    if any(each is not None for each in (weights, past, as_of)) or (only_allowed and answers):
        options = {"only_allowed": only_allowed, "past": past, "as_of": as_of}
        game = reweighed(game_of(tree), answers, weights, reading, **options)
        return verify_on(tree, game.answers, game.weight_of if game.weights else None)
    if answers is None or (isinstance(answers, str) and answers == "all"):
        return verify_on(tree, tree.answers + tree.others) if answers else verify(tree)
    reading = reading_for(game_of(tree), reading)
    is_empty = isinstance(answers, list | tuple | set) and not answers
    return verify_on(tree, () if is_empty else read_words(answers, reading))


@lru_cache(1)  # A command may call several functions that each need the report.
def verify(tree: Tree) -> Report:
    """Play every word through the tree."""
    return verify_on(tree, None)


def verify_on(
    tree: Tree, answers: Iterable[str] | None, weights: Mapping[str, int] | None = None
) -> Report:
    """Like `verify`, but any `answers` and their `weights` replace the tree's own."""
    claim = claim_of(tree)
    game = claim.problem.game
    if repeated := [word for word, after in pairwise(game.guesses) if word == after]:
        raise InputError(f"the tree is damaged: it lists the word {repeated[0]} twice")
    listed = game.answers if answers is None else tuple(sorted(set(map(game.own, answers))))
    if any(len(tiles_of(word)) != tree.length for word in listed):
        raise InputError(f"the tree is for words of {tree.length} letters, and the list is not")
    words = [*game.answers, *tree.others, *sorted(set(listed).difference(game.guesses))]
    replay, number = Replay(tree, words), {word: at for at, word in enumerate(words)}
    taken = dict(zip(words, replay.taken.tolist(), strict=True))

    def game_of(word: str) -> tuple[Row, ...]:
        return replay.game(number[word])

    given = {game.own(word): weight for word, weight in weights.items()} if weights else None
    own = listed == game.answers and given in (None, game.weight_of)
    given = game.weight_of if own and game.weights else given
    tally = Tally(tree.max_guesses, {word: taken.pop(word) for word in listed}, game_of, given)
    others = Tally(tree.max_guesses, taken, game_of)
    faults = list(replay.faults())
    if tree.fingerprints != game.fingerprints:
        faults.append("the words in the file do not match its fingerprints")
    played = {guess for word in game.answers * bool(game.left_out) for guess, _ in game_of(word)}
    if offered := played.intersection(game.left_out):
        faults.append(f"the file says that {min(offered)} is left out, but plays it for an answer")
    if listed == game.answers:
        faults += _misstatements(tree, tally, others)
    rules = [
        rule.as_record() | {"reached": tree.node_at(rule.position) is not None}
        for rule in claim.problem.overrides
    ]
    return Report(tally, others, tuple(faults), claim, tree.build["cover"] != "answers", own, rules)


def _misstatements(tree: Tree, answers: Tally, others: Tally) -> Iterator[str]:
    build = tree.build
    if answers.total != build["total"]:
        yield f"the file records a total of {build['total']}, but plays {answers.total}"
    if build["cover"] != "answers" and others.reached < others.count:
        missed = others.count - others.reached
        yield f"the file says that it reaches every allowed word, but misses {missed}"
    if not set(tree.covered).isdisjoint(tree.left_out):
        yield "the file says that a word is both covered and left out"
    if build["cover"] == "likely" and not tree.covered:
        yield "the file says that it covers the likely words, but names none"
    lost = sorted(set(tree.covered).intersection(others.failures))
    if tree.covered and len(lost) != build.get("lost"):
        yield (
            f"the file says that {build.get('lost')} covered words are lost, "
            f"but {len(lost):,} are: {some_words(lost)}"
        )
