"""Finds the claims of a certificate for a tree with covered words.

A spot's words are its answers and then its covered words, which weigh nothing. A claim about its
answers alone holds for the whole spot too, and is far quicker to prove, so it is always preferred.
"""

from dataclasses import replace

import numpy as np

from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.cover import play_answers, play_cover
from wordle_compiler.planning.cover_search import CoverSearch
from wordle_compiler.planning.plan import Plan
from wordle_compiler.proof.prover import Prover, Spot
from wordle_compiler.search.costs import NO_BUDGET, PLAIN, covered_loss
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError


class CoverProver(Prover):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        root = plan.counted_in(plan.everything)
        self._search, self._loss = CoverSearch(plan, root), covered_loss(sum(self._weights))
        self._row_of = np.zeros(len(self._weights), np.int64)
        self._row_of[root.words] = np.arange(len(root.words))

    def cost_of(self, plan: Plan, position: Position) -> int:
        return plan.cost(position) + self._loss * plan.covered_lost(position)

    def _answers_of(self, spot: Spot) -> Spot:
        return replace(spot, words=tuple(filter(self._weights.__getitem__, spot.words)))

    def _has_covered(self, spot: Spot) -> bool:
        return bool(spot.words) and not self._weights[spot.words[-1]]

    def _claim(self, spot: Spot, parent: int, bound: int) -> None:
        answers = self._answers_of(spot)
        if self._has_covered(spot) and answers.words and self._cost(answers, bound) >= bound:
            spot = answers
        super()._claim(spot, parent, bound)

    def _claimed(self, spot: Spot) -> int:
        return max(super()._claimed(spot), super()._claimed(self._answers_of(spot)))

    def _doubtful_guesses(self, spot: Spot, position: Position, bound: int) -> list[int]:
        is_forced = spot.line is not None and self.plan.forced(position) is not None
        if is_forced or not self._has_covered(spot):
            return super()._doubtful_guesses(spot, position, bound)
        answers, steering = self.plan.answers_of(position), self.plan.steering(position)
        merits = dict(self.engine.merits(answers).tolist()) if len(answers.words) else {}
        # `merits` leaves out a guess that tells nothing about the answers. Its merit is `useless`,
        # and it is no move where it could serve to avoid an override.
        useless, doubtful = self._weights[spot.words[0]], set(steering)
        for guess, spread in self._search.spreads(position).tolist():
            least = self._least(spot.words, spot.turns, merits.get(guess, useless), spread)
            if least < bound and (guess in merits or not (steering and useless)):
                doubtful.add(guess)
        return sorted(doubtful)

    def _choose_bounds(self, known: dict[Spot, int], short: int) -> dict[Spot, int] | None:
        """Bounds on the groups' answers alone if those are enough, and else on whole groups."""
        whole = {self._answers_of(spot): spot for spot in known if self._weights[spot.words[0]]}
        alone = {answers: known[spot] for answers, spot in whole.items()}
        if wanted := super()._choose_bounds(alone, short):
            return {whole[answers]: bound for answers, bound in wanted.items()}
        return super()._choose_bounds(known, short)

    def _losses(self, spot: Spot, enough: int) -> int:
        answers = self._answers_of(spot)
        return super()._losses(answers, enough) if answers.words else 0

    def _cost(self, spot: Spot, budget: int) -> int:
        if not spot.words:
            return 0
        if not self._has_covered(spot):
            return super()._cost(spot, budget)
        if spot not in self._costs:
            if spot.line is not None:
                self._costs[spot] = self._cost_under_rules(self._position(spot))
            elif (cost := self._free_cost(spot, budget)) is not None:
                self._costs[spot] = cost
        return min(self._costs.get(spot, budget), budget)

    def _cost_under_rules(self, position: Position) -> int:
        """The cost of a position from which the opener or an override still lies ahead."""
        play_answers(draft := self.plan.draft(position), position)
        if not play_cover(draft, position):
            raise StoppedError
        return self.cost_of(draft, position)

    def _free_cost(self, spot: Spot, budget: int) -> int | None:
        """The cost of any other spot with covered words. It may be None if not below the budget."""
        answers = self._answers_of(spot)
        plain, unit = self._cost(answers, NO_BUDGET), self.matrix.divisor
        if spot.turns == 0:  # The losses were counted on the last turn.
            return plain
        if spot.turns == 1:
            # The last guess wins one word, which is an answer if there is any. The cover's kernel
            # must not be asked here: where an answer is lost too, it overlooks the covered words.
            return plain + self._loss * (len(spot.words) - max(1, len(answers.words)))
        if plain >= budget:
            return None
        lost, added = divmod(budget - plain, self._loss)
        most = PLAIN.cost(min(lost, len(spot.words)), -(-added // unit))
        if (found := self._search.extra(self._position(spot), plain, most)) is None:
            return None
        lost, added = PLAIN.outcome(found[0])
        return plain + self._loss * lost + unit * added

    def _price(self, spot: Spot, guess: int) -> int:
        lost = sum(not self._weights[word] and word != guess for word in spot.words)
        return super()._price(spot, guess) + self._loss * lost * (spot.turns == 1)

    def _cells(self, position: Position, guesses: list[int]) -> Array:
        return self._search.space.rows[self._row_of[position.words][:, None], guesses]

    def _merit(self, spot: Spot) -> int:
        answers = self._answers_of(spot)
        return super()._merit(answers) if answers.words else 0

    def _least(self, words: tuple[int, ...], turns: int, merit: int, spread: int = 0) -> int:
        """With a `spread`, it is for a guess of at most that merit if every word weighs 1."""
        least = super()._least(words, turns, merit)
        if PLAIN.outcome(least).lost or self._weights[words[-1]]:
            return least
        won = 1 if turns == 1 else spread if turns == 2 and spread else len(words)
        return least + self._loss * max(0, len(words) - won)
