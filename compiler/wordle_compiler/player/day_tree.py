"""The tree that `wordle-solve` builds for a day, where no bundled one fits its options."""

from collections import Counter
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace

from solver_runtime import load
from solver_runtime.colours import colours_of
from solver_runtime.terminal import note, warn
from solver_runtime.tree import Tree
from solver_runtime.treefile import decode
from wordle_compiler.game.problem import Problem, claim_of
from wordle_compiler.game.rules import Game
from wordle_compiler.player.defaults import DAY_TREE_SECONDS, daily_tree
from wordle_compiler.system.cache import TREES
from wordle_compiler.system.effort import Effort, in_the_background
from wordle_compiler.system.progress import watch

_BRANCHES_AHEAD = 10
"""They are the largest, so any other takes only a moment."""


def usual_opener(game: Game) -> tuple[str, ...]:
    """What `wordle-solve` starts the daily game with."""
    return (load(daily_tree(game.mode)).root.guess,)


def tree_of_day(
    game: Game, opener: tuple[str, ...], effort: Effort, after: str = "", is_asked_for: bool = True
) -> Tree:
    """The tree that `wordle-solve` plays, built now if need be. A kept one comes at once.

    With an opener it holds only the first word and the play `after` these colours of it, so that a
    player waits for no more than the one branch that the game takes.
    """
    problem, usual = Problem(game, opener), load(daily_tree(game.mode))
    if problem.terms() == replace(claim_of(usual).problem, covered=()).terms():
        return usual
    terms = [problem.terms(), after if opener else ""]
    if (data := TREES.get(terms)) is None:
        from wordle_compiler.building.build import build_branch, build_tree

        if opener:
            built = build_branch(problem, usual.build["cover"], after, effort)
        else:
            note("Building today's tree, which takes a moment. It is kept for next time.")
            built = build_tree(game, effort=effort)
        built.report.check_sound()
        answers, data = built.report.answers, built.data
        lost = [word for word in answers.failures if answers.taken[word]]
        if lost and is_asked_for:
            warn(f"this tree cannot win {len(lost):,} of the likely answers in time")
        if is_asked_for or not lost:  # A kept tree would never give that warning.
            TREES.put(terms, data)
    return Tree(decode(data))


class DayBranches:
    """Gives the tree after each row of colours, and can build the likeliest before they come."""

    def __init__(self, game: Game, opener: tuple[str, ...]) -> None:
        self._game, self._opener, self._trees = game, opener, dict[str, Tree]()
        self._ahead: list[Future[None]] = []
        self._efforts: dict[str, Effort] = {}

    def work_ahead(self) -> None:
        """Compile and build in the background, silently, until the next call of `after`."""
        weights, first = Counter[str](), self._opener[0]
        for answer, weight in self._game.weight_of.items():
            weights[colours_of(first, answer)] += weight
        likeliest = weights.most_common(_BRANCHES_AHEAD)
        self._efforts = {colours: Effort(time_limit=DAY_TREE_SECONDS) for colours, _ in likeliest}
        self._ahead = [in_the_background(self._build_ahead)]

    def after(self, colours: str) -> Tree:
        def build() -> Tree:
            with effort.progress.showing(lambda: "preparing today's tree"):
                wait(self._ahead)
            effort.clock.restart()
            return tree_of_day(self._game, self._opener, effort, colours)

        for other in self._efforts.keys() - {colours}:
            self._efforts[other].stop.set()
        if colours not in self._trees:
            self._trees[colours] = watch(effort := Effort(time_limit=DAY_TREE_SECONDS), build)
        return self._trees[colours]

    def _build_ahead(self) -> None:
        """Any error is left for `after` to meet again."""
        from wordle_compiler.search.engine import compile_silently

        compile_silently(self._game)
        for colours, effort in self._efforts.items():
            effort.clock.restart()
            with suppress(KeyboardInterrupt):
                effort.check_interrupt()
                tree_of_day(self._game, self._opener, effort, colours, is_asked_for=False)
