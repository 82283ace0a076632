"""A whole build: opener, strategy and overrides in, a tree file out."""

import math
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from solver_runtime import Tree
from solver_runtime.colours import format_position
from solver_runtime.treefile import decode
from wordle_compiler.effort import Effort, share_of
from wordle_compiler.errors import InputError
from wordle_compiler.files import write_atomically
from wordle_compiler.formats.assemble import Recipe, assemble
from wordle_compiler.game.problem import Claim, Override, Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.kernels.partners import sift
from wordle_compiler.planning.endgames import Endgame, failing_endgames
from wordle_compiler.planning.first_word import play_best_first_word
from wordle_compiler.planning.greedy import GreedyPlayer
from wordle_compiler.planning.kernels.greedy import most_frequent
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.others import cover_others
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.recipe import check_recipe
from wordle_compiler.planning.repair import repair as add_mends
from wordle_compiler.planning.safe import play_safely
from wordle_compiler.reading.overrides import read_overrides
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, SHORT_SEARCH_TABLE, Engine
from wordle_compiler.search.kernels.costs import Outcome
from wordle_compiler.search.position import Position
from wordle_compiler.verify import Report, verify

_SUGGESTING_SECONDS = 3.0
_FINISHING_SECONDS_PER_WORD = 1e-4
"""What covering, saving and verifying take, which a time limit has to leave room for."""


@dataclass(frozen=True)
class Build:
    """A compiled tree, and what the build learned on the way."""

    data: bytes
    """The tree file."""
    search_seconds: float
    nodes: int
    endgames: tuple[Endgame, ...]
    overrides: tuple[Override, ...]
    """Every rule: the given ones, reached or not, and then the computed ones."""
    unreached: tuple[Override, ...]
    without_overrides: Outcome | None
    """That of the same build with no overrides, if it has any."""
    left_opener: int
    """For how many answers the tree leaves the opener early."""

    @cached_property
    def tree(self) -> Tree:
        return Tree(decode(self.data))

    @cached_property
    def report(self) -> Report:
        """What the verifier finds."""
        return verify(self.tree)

    def save(self, path: str | Path) -> None:
        """Write the tree file, if it is sound. A failure leaves the file that was there."""
        self.report.check_sound()
        write_atomically(Path(path), self.data)


def build_tree(
    game: Game,
    opener: str | Sequence[str] = (),
    *,
    strategy: str = "optimal",
    leave_at: int = 0,
    probe_below: int | None = None,
    overrides: str | Path | None = None,
    repair: bool = False,
    cover: str = "all",
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Build:
    """Compile a complete tree. The arguments are the options of `build-tree`."""
    effort = effort or Effort()
    words = parse_words(game, opener)
    problem, recipe = Problem(game, words, leave_at), Recipe(strategy, cover, probe_below)
    check_recipe(problem, recipe)
    given = read_overrides(overrides, game, reading) if overrides else []
    if (effort.checkpoint or effort.scheduler) and (words or given or strategy != "optimal"):
        raise InputError(
            "--checkpoint and --scheduler are for the search for the best first word: "
            "drop --opener, --overrides and --strategy"
        )
    short = bool(words) and len(game.answers) < 5000
    kernels = [most_frequent] if strategy != "optimal" else [] if words or given else [sift]
    engine = Engine(problem, effort, SHORT_SEARCH_TABLE if short else LONG_SEARCH_TABLE, kernels)
    finishing = _FINISHING_SECONDS_PER_WORD * len(game.guesses)
    return _Builder(Plan(engine), recipe).build(given, repair, effort.deadline - finishing)


class _Builder:
    def __init__(self, plan: Plan, recipe: Recipe) -> None:
        self.plan, self.recipe, self.root = plan, recipe, plan.engine.root
        self.greedy = recipe.strategy != "optimal"
        self.grow: Callable[[Position], object] = (
            GreedyPlayer(plan, recipe).play if self.greedy else partial(play_optimally, plan)
        )

    def build(self, given: Sequence[Override], repair: bool, deadline: float) -> Build:
        plan, started = self.plan, time.perf_counter()
        claim = self._play(share_of(deadline, 0.4) if given or repair else deadline)
        plain = plan.outcome(self.root)
        if given:
            plan.use_rules(given)
            claim = self._play(share_of(deadline, 0.5) if repair else deadline)
        if repair and plan.outcome(self.root).lost:
            add_mends(plan, self.grow, share_of(deadline, 0.5))
            claim = self._play(deadline)  # Just as a build from the saved overrides would.
        seconds, nodes = time.perf_counter() - started, plan.engine.nodes
        if self.recipe.cover != "answers":
            cover_others(plan)
        if self.recipe.cover == "safe":
            claim = self._make_safe(claim, deadline)
            seconds = time.perf_counter() - started
        rules = sorted(plan.problem.overrides, key=lambda r: (r.line or math.inf, r.position))
        unreached = [rule for rule in rules if not self._reaches(rule)]
        for rule in unreached:
            warnings.warn(
                f"the override on line {rule.line} is not used: the tree never reaches "
                f"{format_position(rule.position)}",
                stacklevel=3,
            )
        return Build(
            assemble(claim, self.recipe, plan.paths_of(self._covered().words)),
            seconds,
            nodes,
            self._endgames(not repair, deadline),
            tuple(rules),
            tuple(unreached),
            plain if rules else None,
            self._left_opener(),
        )

    def _play(self, deadline: float) -> Claim:
        problem = self.plan.problem
        if self.greedy:
            self.grow(self.root)
            return Claim(problem)
        if problem.opener or problem.overrides:
            return play_optimally(self.plan, self.root, deadline)
        return play_best_first_word(self.plan, deadline)

    def _make_safe(self, claim: Claim, deadline: float) -> Claim:
        """The proof stands if no word is lost, and the answers fare as well as before."""
        plan, root = self.plan, self.root
        best, worst = plan.outcome(root), plan.worst(root)
        play_safely(plan, deadline)
        as_good = (plan.outcome(root), plan.worst(root)) == (best, worst)
        if claim.proven and not (as_good and len(plan.lost_words(plan.everything)) == 0):
            return Claim(claim.problem, lower_bound=best.total)
        return claim

    def _covered(self) -> Position:
        return self.root if self.recipe.cover == "answers" else self.plan.everything

    def _reaches(self, rule: Override) -> bool:
        words = self._covered().words
        for turn, (guess, code) in enumerate(self.plan.history(rule.position)):
            words = words[self.plan.paths[words, turn] == guess]
            words = words[self.plan.board.codes(np.array([guess], np.uint32), words) == code]
        return len(words) > 0

    def _endgames(self, suggest: bool, deadline: float) -> tuple[Endgame, ...]:
        """The endgames, with the mends that a short repair of a copy of the plan finds."""
        plan, mends = self.plan, {}
        if suggest and plan.outcome(self.root).lost and time.monotonic() < deadline:
            problem, rules, paths = plan.problem, plan.rules, plan.paths[self.root.words]
            add_mends(plan, self.grow, min(deadline, time.monotonic() + _SUGGESTING_SECONDS))
            mends = {at: rule for at, rule in plan.rules.items() if at not in rules}
            plan.pose(problem)
            plan.paths[self.root.words] = paths
        return tuple(failing_endgames(plan, self.root, mends, self.greedy))

    def _left_opener(self) -> int:
        plan, answers = self.plan, self.root.words
        opener = plan.board.numbers(plan.problem.opener)
        differs = plan.paths[answers, : len(opener)] != opener
        played = np.arange(len(opener)) < plan.depths(answers)[:, None]
        return int((differs & played).any(axis=1).sum())
