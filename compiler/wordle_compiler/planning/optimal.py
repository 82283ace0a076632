"""The optimal strategy: the least cost and then, without points, the smallest worst case."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from wordle_compiler.game.problem import Claim, Trap
from wordle_compiler.planning.keeper import PlayKeeper
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import play_in_a_hurry
from wordle_compiler.planning.solver import Solver
from wordle_compiler.planning.traps import find_traps, trap_of
from wordle_compiler.search.costs import PLAIN, Goal, Objective, cost_at_merit
from wordle_compiler.search.position import History, Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares

_BREADTHS, _CAUTIONS = (1, 3, 10, 30), (1, 3, 6, 12, 24, 48, 96)
_FIRST_PART = 200


def play_optimally(
    plan: Plan, start: Position, keeper: PlayKeeper | None = None, shortens: bool = True
) -> Claim:
    """Fill in the plan from this position on: the best play or, if stopped, the best found.

    A lower bound in the claim counts from this position on. Unless it `shortens`, which doubles
    the time for one position, an equal play may have a smaller worst case.
    """
    search, effort = _Search(plan, list(plan.free_positions([start])), keeper), plan.effort
    with effort.progress.showing(search.describe):
        with suppress(StoppedError):
            search.run()
            if shortens and not plan.problem.points:
                _shorten_worst_case(plan, search.positions, start)
            return Claim(plan.problem, proven=True)
        with effort.part(shares.ANY_PLAY):
            search.complete()
    with effort.part(shares.WRAPPING_UP):
        doubt = sum(plan.outcome(p).total - fewest_guesses(plan, p) for p in search.unsolved())
    least, traps = plan.outcome(start).total - doubt, search.all_traps()
    return Claim(plan.problem, lower_bound=least, must_lose=bool(traps), traps=traps)


def fewest_guesses(plan: Plan, position: Position) -> int:
    """A lower bound on the position's total, from its best merit if there is time to find that."""
    weights = plan.matrix.weights[position.words]
    weight, heaviest = int(weights.sum()), int(weights.max())
    merit = weight + heaviest if plan.effort.is_over else plan.engine.best_merit(position)
    return PLAIN.outcome(cost_at_merit(weight, heaviest, merit, position.turns)).total


class _Search:
    """The passes over the free positions: exact and, under a time limit, of limited breadth."""

    def __init__(self, plan: Plan, positions: list[Position], keeper: PlayKeeper | None) -> None:
        self.plan, self.positions, self.keeper = plan, positions, keeper
        self.solved: set[History] = keeper.restore(positions) if keeper else set()
        self.played: set[History] = set()  # These have a play that is not proven.
        self.cautions: dict[History, int] = {}
        self.traps: list[Trap] = []

    def unsolved(self) -> list[Position]:
        return [position for position in self.positions if position.history not in self.solved]

    def describe(self) -> str:
        plan, total = self.plan, len(self.positions)
        parts = [f"{len(self.solved):,} of {total:,} positions solved"] * (total != 1)
        if self.positions and len(self.played | self.solved) == total:
            lost = sum(len(plan.lost_words(position)) for position in self.positions)
            parts.append(f"the best play so far loses {lost:,}")
        return "; ".join(filter(None, [*parts, plan.engine.standing()])) or "searching"

    def run(self) -> None:
        """Solve every position, or raise `StoppedError`.

        Under a time limit the proof may not finish. So quicker passes improve the play first, and
        their costs then serve the proof as budgets.
        """
        effort = self.plan.effort
        passes = (
            (self._exact, shares.FIRST_PROOF),
            (self.complete, shares.ANY_PLAY),
            (self._lose_less, shares.NARROW_PASS),
            (self._guess_less, shares.NARROW_PASS),
            (self._solve_parts, shares.NARROW_PASS),
            (self._prove_losses, shares.NARROW_PASS),
        )
        for run_pass, share in passes if effort.is_timed else ():
            with effort.part(share), suppress(StoppedError):
                run_pass()
            if not self.unsolved():
                return
        self._exact()

    def complete(self) -> None:
        """See that every position has some play. What the search does not reach is hurried."""
        if bare := self._without_play():
            with suppress(StoppedError):
                Solver(self.plan, Goal(breadth=1)).solve(bare, done=self._note_played)
        play_in_a_hurry(self.plan, self._without_play())
        self.played.update(position.history for position in self.positions)

    def _without_play(self) -> list[Position]:
        return [position for position in self.unsolved() if position.history not in self.played]

    def _exact(self) -> None:
        if self.keeper:
            self.keeper.solve_elsewhere(self.unsolved(), self._note_solved)
        left = self.unsolved()
        budgets = [self.plan.cost(p) + 1 for p in left] if self.played else None
        failed = Solver(self.plan).solve(left, budgets, self._note_solved)
        assert not failed, "the play in hand is within its budget"

    def _losing(self) -> list[Position]:
        plan = self.plan
        return [p for p in self.unsolved() if plan.outcome(p).lost and not plan.steering(p)]

    def _lose_less(self) -> None:
        """Where a play loses, look for one that does not, and then for one that loses less."""
        plan = self.plan
        for is_to_win, share in ((True, shares.LOOKING_FOR_A_WIN), (False, shares.ALL)):
            with plan.effort.part(share), suppress(StoppedError):
                for caution in _CAUTIONS:
                    losing = self._losing()
                    budgets = [plan.costs.cost(is_to_win or plan.outcome(p).lost) for p in losing]
                    self.cautions |= {position.history: caution for position in losing if is_to_win}
                    goal = Goal(Objective.LOST_WEIGHT, caution, caution=caution)
                    Solver(plan, goal).solve(losing, budgets)

    def _guess_less(self) -> None:
        """A position that took a careful search to win is searched with as much care."""
        for breadth in _BREADTHS:
            by_caution = defaultdict(list)
            for position in self.unsolved():
                is_won = not self.plan.outcome(position).lost
                by_caution[self.cautions.get(position.history, 0) * is_won].append(position)
            for caution, left in sorted(by_caution.items()):
                solver = Solver(self.plan, Goal(breadth=breadth, caution=caution))
                solver.solve(left, list(map(self.plan.cost, left)))

    def _solve_parts(self) -> None:
        """A large position may never be solved, but those that its present play leads to can be."""
        plan, most = self.plan, _FIRST_PART
        while large := [p for p in self.unsolved() if len(p.words) > most and not plan.steering(p)]:
            parts = list(_parts(plan, large, most))
            Solver(plan).solve(parts, list(map(plan.cost, parts)))
            most *= 3

    def _prove_losses(self) -> None:
        self.traps = find_traps(self.plan, self.unsolved())

    def all_traps(self) -> tuple[Trap, ...]:
        """A solved position that loses is a trap as a whole."""
        solved = (p for p in self.positions if p.history in self.solved)
        whole = (trap_of(self.plan, p) for p in solved if len(self.plan.lost_words(p)))
        return (*whole, *self.traps)

    def _note_played(self, position: Position) -> None:
        self.played.add(position.history)

    def _note_solved(self, position: Position) -> None:
        self.solved.add(position.history)
        if self.keeper:
            self.keeper.keep(position)


def _parts(plan: Plan, positions: Sequence[Position], most: int) -> Iterator[Position]:
    """The first positions from these on that have at most so many words, and more than two."""
    for position in positions:
        if len(position.words) > most:
            yield from _parts(plan, position.split(plan.matrix, plan.guess_at(position)), most)
        elif len(position.words) > 2:
            yield position


def _shorten_worst_case(plan: Plan, positions: Sequence[Position], start: Position) -> None:
    """Lower the limit for as long as every position keeps its cost."""
    while (worst := plan.worst(start)) <= start.limit:
        too_deep = set(start.words[plan.depths(start.words) == worst].tolist())
        deep = [p for p in positions if not too_deep.isdisjoint(p.words.tolist())]
        if not deep or any(p.turn >= worst - 1 for p in deep):
            return
        goal, plays = Goal(spare_turns=start.limit - worst + 1), []
        for position in sorted(deep, key=lambda p: len(p.words)):  # Small ones fail fast.
            draft, shorter = plan.draft(position), position._replace(limit=worst - 1)
            if Solver(draft, goal).solve([shorter], [plan.cost(position) + 1]):
                return
            plays.append((position, draft.play_of(position)))
        for position, play in plays:
            plan.put(position, play)
        if plan.worst(start) == worst:  # A forced guess wins a word that late.
            return
