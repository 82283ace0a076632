"""The steps of a build, from an empty plan to its tree file and what was learned on the way."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver_runtime.colours import format_position
from solver_runtime.terminal import warn
from wordle_compiler.formats.tree_writer import Recipe, assemble
from wordle_compiler.game.covers import covered_words
from wordle_compiler.game.problem import Claim, Override, Trap
from wordle_compiler.game.rules import Game
from wordle_compiler.planning.cover import play_cover
from wordle_compiler.planning.endgames import Endgame, failing_endgames
from wordle_compiler.planning.first_word import play_best
from wordle_compiler.planning.greedy import GreedyPlayer, OwnStrategy
from wordle_compiler.planning.keeper import keeping_plays
from wordle_compiler.planning.left_out import with_left_out
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.prices import Price, Pricer
from wordle_compiler.planning.repair import Strategy, repair
from wordle_compiler.planning.rescue import play_in_a_hurry
from wordle_compiler.planning.ties import break_ties
from wordle_compiler.planning.traps import find_traps, trap_of
from wordle_compiler.proof.verifier import TreeFile
from wordle_compiler.search.costs import Outcome
from wordle_compiler.system import shares


@dataclass(frozen=True, repr=False)
class Build(TreeFile):
    """A compiled tree, and what the build learned on the way."""

    search_seconds: float
    nodes: int
    cover_cost: int
    """How many more guesses the answers take, by weight, than if no other word counted."""
    cover_points: int
    """And how many fewer points they score."""
    left_opener: int
    """For how many answers the tree leaves the opener early."""
    least_lost: int
    """The weight of answers that every tree for the problem is proven to lose."""
    traps: tuple[Trap, ...]
    """Disjoint sets of answers that show it."""
    endgames: tuple[Endgame, ...]
    overrides: tuple[Override, ...]
    """Every rule: the given ones, reached or not, and then the computed ones."""
    unreached: tuple[Override, ...]
    without_overrides: Outcome | None
    """The outcome of the same build without its overrides, if there was time to work that out."""
    prices: dict[Override, Price]
    """What each rule costs and saves. A rule is missing if there was no time to work that out."""


class Builder:
    """`game` is the whole game. The plan's own game lacks the words that are left out."""

    def __init__(self, plan: Plan, recipe: Recipe, game: Game, strategy: str | OwnStrategy) -> None:
        self.plan, self.recipe, self.game, self.root = plan, recipe, game, plan.engine.root
        self.covered = covered_words(plan.engine.game, recipe.cover)
        plan.is_covered[plan.matrix.numbers(self.covered)] = True
        if recipe.cover == "likely" and not self.covered:  # They are all answers.
            self.recipe = replace(recipe, cover="all")
        self.reached = self.root if recipe.cover == "answers" else plan.everything
        is_greedy = strategy != "optimal"
        self.greedy = GreedyPlayer(plan.engine, strategy, recipe.probe_below) if is_greedy else None
        self.strategy: Strategy = self.greedy.play if self.greedy else play_optimally
        self.unrepaired: Outcome | None = None

    def build(self, repairs: bool) -> Build:
        """Play the answers, then the other words, and then explain the result."""
        plan, effort, started = self.plan, self.plan.effort, time.perf_counter()
        others = len(self.reached.words) - len(self.root.words)
        with (
            effort.part(shares.BEFORE_OTHER_WORDS, items=others),
            effort.part(shares.BEFORE_A_COVER if self.covered else shares.ALL),
        ):
            claim = answers_claim = self._play_and_repair() if repairs else self._play_answers()
        ended, nodes, alone = time.perf_counter(), plan.engine.nodes, plan.standing(self.root)
        if others:
            claim = self._play_others(claim)
        if self.covered:
            ended = time.perf_counter()

        rules = sorted(plan.problem.overrides, key=lambda r: (r.line or math.inf, r.position))
        pricer = Pricer(plan, self.reached, self.greedy)
        least_lost, traps = self._losses(alone.lost, answers_claim)
        return Build(
            self._file(claim),
            search_seconds=ended - started,
            nodes=nodes,
            cover_cost=plan.outcome(self.root).total - alone.total,
            cover_points=plan.standing(self.root).missed - alone.missed,
            left_opener=self._left_opener(),
            least_lost=least_lost,
            traps=traps,
            endgames=self._endgames(suggests_mends=not repairs),
            overrides=tuple(rules),
            unreached=self._unreached(rules),
            without_overrides=(self.unrepaired or pricer.without_rules()) if rules else None,
            prices=pricer.prices(rules),
        )

    def _play_answers(self) -> Claim:
        plan = self.plan
        if not plan.matrix.is_filled:
            play_in_a_hurry(plan, [self.root])
        elif self.greedy:
            with plan.effort.part(shares.AT_LEAST_A_MOMENT):
                self.greedy.play(plan, self.root)
        else:
            with keeping_plays(plan) as keeper:
                claim = play_best(plan, keeper)
            break_ties(plan, self.root)
            return claim
        return Claim(plan.problem)

    def _play_others(self, claim: Claim) -> Claim:
        """If the cover is not proven, the best total of the answers alone stays a lower bound."""
        best, problem = self.plan.outcome(self.root), replace(claim.problem, covered=self.covered)
        if not play_cover(self.plan, self.plan.everything, shares.COVER) and claim.proven:
            return Claim(problem, lower_bound=best.total, must_lose=best.lost > 0)
        return replace(claim, problem=problem)

    def _play_and_repair(self) -> Claim:
        plan = self.plan
        with plan.effort.part(shares.HALF):
            claim = self._play_answers()
        if not (plan.problem.overrides or self.covered):  # Then this is the tree without any rule.
            self.unrepaired = plan.outcome(self.root)
        if not (plan.outcome(self.root).lost and plan.matrix.is_filled):
            return claim
        with plan.effort.part(shares.HALF):
            repair(plan, self.strategy)
        return self._play_answers()  # Just as a build from the saved overrides would.

    def _file(self, claim: Claim) -> bytes:
        problem = replace(claim.problem, game=self.game)
        paths = self.plan.paths_of(self.reached.words)
        if self.recipe.cover != "answers":
            paths = with_left_out(paths, problem, self.game.left_out)
        bound = None if problem.points else claim.lower_bound  # It counts on the fewest guesses.
        return assemble(replace(claim, problem=problem, lower_bound=bound), self.recipe, paths)

    def _losses(self, lost: int, claim: Claim) -> tuple[int, tuple[Trap, ...]]:
        """The weight that is proven to be lost, and the smallest traps that there is time for."""
        plan = self.plan
        if not (lost and plan.matrix.is_filled):
            return 0, ()
        free = [p for p in plan.free_positions([self.root]) if len(plan.lost_words(p))]
        known = [trap_of(plan, position) for position in free] if claim.proven else claim.traps
        with plan.effort.part(shares.FINDING_TRAPS):
            traps = find_traps(plan, free, known)
        lightest = int(plan.matrix.weights[self.root.words].min())
        shown = max(sum(trap.lost for trap in traps), lightest * claim.must_lose)
        return lost if claim.proven else shown, tuple(traps)

    def _unreached(self, rules: Sequence[Override]) -> tuple[Override, ...]:
        plan, words = self.plan, self.reached.words
        unreached = [r for r in rules if not len(plan.reaching(plan.history(r.position), words))]
        for rule in unreached:
            warn(
                f"the override on line {rule.line} is not used: the tree never reaches "
                f"{format_position(rule.position)}"
            )
        return tuple(unreached)

    def _endgames(self, suggests_mends: bool) -> tuple[Endgame, ...]:
        """The endgames, with the mends that a short repair of a copy of the plan finds."""
        plan, mends = self.plan, {}
        can_search = plan.matrix.is_filled and not plan.effort.is_over
        if suggests_mends and can_search and plan.outcome(self.root).lost:
            draft = plan.draft(self.root)
            draft.put(self.root, plan.play_of(self.root))
            with plan.effort.part(shares.SUGGESTING_MENDS):
                repair(draft, self.strategy)
            mends = {at: rule for at, rule in draft.rules.items() if at not in plan.rules}
        return tuple(failing_endgames(plan, self.root, mends, bool(self.greedy)))

    def _left_opener(self) -> int:
        plan, answers = self.plan, self.root.words
        opener = plan.matrix.numbers(plan.problem.opener)
        differs = plan.paths[answers, : len(opener)] != opener
        played = np.arange(len(opener)) < plan.depths(answers)[:, None]
        return int((differs & played).any(axis=1).sum())
