"""What each override costs and saves: the plan, held against the same plan without that rule."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordle_compiler.game.problem import Override
from wordle_compiler.planning.cover import play_answers, play_cover
from wordle_compiler.planning.first_word import play_best
from wordle_compiler.planning.greedy import GreedyPlayer
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.ties import break_ties
from wordle_compiler.search.costs import Outcome
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.prose import brief_repr


@dataclass(frozen=True)
class Price:
    """What one override changes, if all the other rules stay."""

    cost: int = 0
    """The weighted total with the rule, less the total without it."""
    saves: tuple[str, ...] = ()
    """The answers that are won only with the rule."""
    loses: tuple[str, ...] = ()
    """The answers that are won only without it."""
    saves_others: tuple[str, ...] = ()
    loses_others: tuple[str, ...] = ()
    """The same for the covered words, and for any other word whose game comes to the rule."""
    points: int = 0
    """In a game for points, those that the answers score only without the rule."""

    __repr__ = brief_repr


@dataclass(frozen=True)
class Pricer:
    """For a finished plan. Only the part that a rule can change is played again."""

    plan: Plan
    reached: Position
    """It has all the words that the plan reaches."""
    greedy: GreedyPlayer | None

    def without_rules(self) -> Outcome | None:
        """The outcome of the same build with no override, if the time left can tell."""
        root = self.plan.engine.root
        bare = self._replay(self.reached if self.plan.is_covered.any() else root, ())
        return bare.outcome(root) if bare else None

    def prices(self, rules: Sequence[Override]) -> dict[Override, Price]:
        """A rule is left out if the time left cannot tell its price."""
        prices: dict[Override, Price] = {}
        with self.plan.effort.progress.showing(
            lambda: f"{len(prices):,} of {len(rules):,} overrides priced"
        ):
            for rule in rules:
                if (start := self._first_affected(rule)) is None:
                    prices[rule] = Price()
                elif without := self._replay(start, [each for each in rules if each is not rule]):
                    prices[rule] = self._price(rule, start, without)
        return prices

    def _first_affected(self, rule: Override) -> Position | None:
        """The first position on the way to the rule whose guess may depend on it, if there is one.

        A greedy strategy does not look ahead. The search does, wherever it has a choice.
        """
        plan, position = self.plan, self.reached
        for row in plan.history(rule.position):
            guess = plan.guess_at(position) if self.greedy else plan.forced(position)
            if guess is None:
                break
            groups = {group.history[-1]: group for group in position.split(plan.matrix, guess)}
            if row not in groups:
                return None
            position = groups[row]
        return position

    def _replay(self, start: Position, rules: Sequence[Override]) -> Plan | None:
        """The same build from this position on under other rules, or None if it was cut short."""
        effort = self.plan.effort
        # A checkpoint and a cluster serve only the problem that was asked for.
        if (
            effort.is_over
            or effort.checkpoint
            or effort.scheduler
            or not self.plan.matrix.is_filled
        ):
            return None
        plan = self.plan.draft(start, self.plan.problem.with_overrides(rules))
        answers = plan.answers_of(start)
        if len(answers.words) and not self._play_answers(plan, answers):
            return None
        if len(start.words) > len(answers.words) and not play_cover(plan, start, shares.COVER):
            return None
        return None if effort.is_over else plan

    def _play_answers(self, plan: Plan, answers: Position) -> bool:
        if self.greedy:
            self.greedy.play(plan, answers)
            return True
        if answers.turn:
            try:
                play_answers(plan, answers)
            except StoppedError:
                return False
            # The whole build shortens only its longest games, so a shorter one stays as it is.
            if plan.worst(answers) <= self.plan.worst(plan.engine.root):
                return True
        claim = play_optimally(plan, answers) if answers.turn else play_best(plan)
        break_ties(plan, answers)
        return claim.proven

    def _price(self, rule: Override, start: Position, without: Plan) -> Price:
        plan, matrix, words = self.plan, self.plan.matrix, start.words
        taken, before = plan.depths(words), without.depths(words)
        is_saved = (taken <= start.limit) & (before > start.limit)
        is_lost = (before <= start.limit) & (taken > start.limit)
        # Away from the rule, any other word changes only with a choice among equal plays.
        at_the_rule = np.isin(words, plan.reaching(plan.history(rule.position), words))
        is_other = ~plan.is_answer[words] & (plan.is_covered[words] | at_the_rule)
        saves, loses, saves_others, loses_others = (
            tuple(sorted(matrix.spell(words[is_kind & is_changed])))
            for is_kind in (plan.is_answer[words], is_other)
            for is_changed in (is_saved, is_lost)
        )
        missed = plan.standing(start).missed - without.standing(start).missed
        cost = int(matrix.weights[words] @ (taken - before))
        return Price(cost, saves, loses, saves_others, loses_others, missed)
