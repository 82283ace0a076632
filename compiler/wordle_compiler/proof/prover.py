"""Finds the claims of a certificate. A claim says that a position costs at least so much.

The engine only helps to choose claims that are true. Whether one claim follows from others is
worked out here, by the checker's rules, so a fault in the search cannot make a false certificate.

To show that a guess is too costly, the prover tries the cheapest evidence first: the bounds that
follow from the sizes of its groups, then the best merit in each group, and last of all further
claims about the groups. docs/certificates.md has the rules.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from solver_runtime.alphabet import tiles_of
from solver_runtime.colours import colours_of, colours_to_code, format_position
from wordle_compiler.native.arrays import Array
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.solver import Solver
from wordle_compiler.search.costs import (
    LEAST_WEIGHT_LOST,
    NO_BUDGET,
    PLAIN,
    cost_at_merit,
    losses_in,
)
from wordle_compiler.search.position import History, Position
from wordle_compiler.search.threads import StoppedError, check_running
from wordle_compiler.system.errors import FalseClaimError, InputError

MAX_CLAIMS = 8_000_000
_WORDS_FOR_A_STEP = 24
"""Each round raises a group's bound by one guess for every so many words in the group.
The steps are small because a bound well below the true cost is much easier to prove."""


@dataclass(slots=True, unsafe_hash=True)
class Spot:
    """A position as the checker sees it. Two positions with equal spots share their claims."""

    words: tuple[int, ...]
    turns: int
    clues: object
    """What decides which guesses are legal. It is None in normal mode."""
    line: History | None
    """The rows so far, if an opener's word or an override is still to come; otherwise None."""
    history: History = field(compare=False)
    """One of the sequences of rows that lead to it."""


@dataclass(slots=True)
class Bound:
    """What is claimed of a spot. `place` and `parent` are indices into the certificate's list."""

    place: int
    parent: int
    cost: int = 0


class Prover:
    """Makes claims in the plan's problem, on one thread and always in the same order."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.matrix, self.engine = plan, plan.matrix, plan.engine
        self.claims: dict[Spot, Bound] = {}
        self.share_done = 0.0
        self._weights = self.matrix.weights.tolist()
        self._opener = self.matrix.numbers(plan.problem.opener).tolist()
        self._watched = {at[:turn] for at in plan.rules for turn in range(len(at) + 1)}
        self._merits: dict[Spot, int] = {}
        self._costs: dict[Spot, int] = {}

    def cost_of(self, plan: Plan, position: Position) -> int:
        """What the plan's play costs, as a certificate counts it."""
        return plan.cost(position)

    def prove(self, root: Position, bound: int) -> None:
        """Claim that the whole game costs this much. Raises `FalseClaimError` if it does not."""
        start = Spot(tuple(root.words.tolist()), root.limit, None, self._watch(()), ())
        try:
            self.engine.threads.call(lambda: self._claim(start, 0, bound))
        except StoppedError:
            self.engine.effort.check_interrupt()
            raise InputError("the certificate was not finished within `time_limit`") from None

    def _claim(self, spot: Spot, parent: int, bound: int) -> None:
        check_running()
        claim = self.claims.setdefault(spot, Bound(len(self.claims), parent))
        if len(self.claims) > MAX_CLAIMS:
            raise InputError(f"the certificate needs more than the limit of {MAX_CLAIMS:,} claims")
        position, merit = self._position(spot), self._merit(spot)
        if self._least(spot.words, spot.turns, merit) < bound:  # Else the quick bound shows it.
            guesses = self._doubtful_guesses(spot, position, bound)
            cells = self._cells(position, guesses)
            for done, guess in enumerate(guesses):
                self.share_done = done / len(guesses) if not spot.history else self.share_done
                groups = defaultdict(list)
                for word, cell in zip(spot.words, cells[:, done].tolist(), strict=True):
                    if word != guess:
                        groups[cell].append(word)
                self._refute(spot, guess, list(map(tuple, groups.values())), bound)
        claim.cost = bound

    def _doubtful_guesses(self, spot: Spot, position: Position, bound: int) -> list[int]:
        """The guesses that might cost less than the bound, judging by their merit alone."""
        if spot.line is not None and (forced := self.plan.forced(position)) is not None:
            return [forced]

        def falls_short(merit: int) -> bool:
            return self._least(spot.words, spot.turns, merit) < bound

        need = bisect_left(range(self._merit(spot)), True, key=falls_short)
        guesses: list[int] = self.engine.merits(position, need)[:, 0].tolist()
        return guesses + sorted(self.plan.steering(position).difference(guesses))

    def _refute(self, spot: Spot, guess: int, groups: list[tuple[int, ...]], bound: int) -> None:
        """Add claims about the guess's groups until they show that it costs at least the bound."""
        turns, ceiling = max(0, spot.turns - 1), self._merit(spot)
        short = bound - self._price(spot, guess)
        known: dict[Spot, int] = {}
        for words in sorted(groups, key=len, reverse=True):
            merit = min(ceiling, self._weigh(words) + self._weights[words[0]])
            least = self._least(words, turns, merit)
            if len(words) > 2 or spot.line is not None:  # Otherwise `least` is exact.
                below = self._spot_after(spot, guess, words)
                least = known[below] = max(least, self._claimed(below))
            short -= least
        if short > 0:
            wanted = self._choose_bounds(known, short)
            if wanted is None:
                word, rows = self.matrix.words[guess], self.plan.rows(spot.history)
                where = f" after {format_position(rows)}" * bool(rows)
                raise FalseClaimError(f"the claim is false: {word}{where} does better than it says")
            for below, target in wanted.items():
                if target > known[below] and target > self._claimed(below):
                    self._claim(below, self.claims[spot].place, target)

    def _choose_bounds(self, known: dict[Spot, int], short: int) -> dict[Spot, int] | None:
        """True bounds for the groups that exceed the `known` ones by `short` in all, or None."""
        wanted = dict(known)

        def want(spot: Spot, bound: int) -> None:
            nonlocal short
            short -= max(0, bound - wanted[spot])
            wanted[spot] = max(wanted[spot], bound)

        for spot in known:
            if short > 0:
                want(spot, self._least(spot.words, spot.turns, self._merit(spot)))
        for spot in known:  # No total can make up for a loss, so losses are claimed first.
            if losses_in(short) > 0:
                want(spot, self._losses(spot, wanted[spot] + short))
        # Raise the bounds in turn, by growing steps. A group drops out at its true cost.
        rising, scale = list(reversed(known)), 1
        while short > 0 and rising:
            for spot in list(rising):
                step = self._weigh(spot.words) // _WORDS_FOR_A_STEP + self._weights[spot.words[-1]]
                step = max(1, step)
                if short > 0:
                    budget = wanted[spot] + min(short, scale * step)
                    want(spot, self._cost(spot, budget))
                    if wanted[spot] < budget:
                        rising.remove(spot)
            scale += 1 + scale // 2
        return wanted if short <= 0 else None

    def _losses(self, spot: Spot, enough: int) -> int:
        """A true bound that counts the spot's losses. It stops counting when it is `enough`."""
        if spot.line is None:
            position, most = self._position(spot), losses_in(enough)
            found = self.engine.cost(position, most, goal=LEAST_WEIGHT_LOST)
            losses = most if found is None else found
        else:
            losses = PLAIN.cost(PLAIN.outcome(self._cost(spot, NO_BUDGET)).lost)
        return losses + self._least(spot.words, 0, self._merit(spot))

    def _cost(self, spot: Spot, budget: int) -> int:
        """The spot's cost, or the budget if that is less."""
        position = self._position(spot)
        if spot not in self._costs and spot.line is None:
            if (cost := self.engine.cost(position, budget)) is None:
                return budget
            self._costs[spot] = cost
        if spot not in self._costs:
            plan = self.plan.draft(position)
            Solver(plan).solve(list(plan.free_positions([position])))
            self._costs[spot] = plan.cost(position)
        return min(self._costs[spot], budget)

    def _claimed(self, spot: Spot) -> int:
        return self.claims[spot].cost if spot in self.claims else 0

    def _price(self, spot: Spot, guess: int) -> int:
        """What the guess itself costs."""
        weight = self._weigh(spot.words)
        unsolved = weight - self._weights[guess] * (guess in spot.words)
        return PLAIN.cost(unsolved * (spot.turns == 1), weight)

    def _cells(self, position: Position, guesses: list[int]) -> Array:
        """[word, guess]: equal where the colours are."""
        return self.matrix.cells[self.matrix.row_of[position.words][:, None], guesses]

    def _spot_after(self, spot: Spot, guess: int, words: tuple[int, ...]) -> Spot:
        played = tiles_of(self.matrix.words[guess])
        colours = colours_of(played, self.matrix.words[words[0]])
        history = (*spot.history, (guess, colours_to_code(colours)))
        clues: object = None
        if self.matrix.mode == "ultra":
            clues = frozenset(history)
        elif self.matrix.mode == "hard":  # A legal guess repeats all earlier greens and yellows.
            tiles = list(zip(played, colours, strict=True))
            greens = (letter * (colour == "G") for letter, colour in tiles)
            clues = (*greens, *sorted(letter for letter, colour in tiles if colour != "B"))
        line = None if spot.line is None else self._watch(history)
        return Spot(words, max(0, spot.turns - 1), clues, line, history)

    def _watch(self, history: History) -> History | None:
        played = [guess for guess, _ in history]
        in_opener = len(played) < len(self._opener) and played == self._opener[: len(played)]
        return history if in_opener or history in self._watched else None

    def _position(self, spot: Spot) -> Position:
        return Position(np.array(spot.words, np.uint32), spot.history, self.engine.root.limit)

    def _merit(self, spot: Spot) -> int:
        if spot not in self._merits:
            self._merits[spot] = self.engine.best_merit(self._position(spot))
        return self._merits[spot]

    def _weigh(self, words: tuple[int, ...]) -> int:
        return sum(map(self._weights.__getitem__, words))

    def _least(self, words: tuple[int, ...], turns: int, merit: int) -> int:
        """The checker's bound for a guess of at most this merit."""
        return cost_at_merit(self._weigh(words), self._weights[words[0]], merit, turns)
