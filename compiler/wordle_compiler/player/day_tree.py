"""The tree that `wordle-solve` builds for a day, where no bundled one fits its options."""

from solver_runtime import load
from solver_runtime.terminal import note, warn
from solver_runtime.tree import Tree
from solver_runtime.treefile import decode
from wordle_compiler.cache import TREES
from wordle_compiler.effort import Effort
from wordle_compiler.game.problem import Problem, claim_of
from wordle_compiler.game.rules import Game
from wordle_compiler.player.defaults import daily_tree


def usual_opener(game: Game) -> tuple[str, ...]:
    """What `wordle-solve` starts the daily game with."""
    return (load(daily_tree(game.mode)).root.guess,)


def tree_of_day(game: Game, opener: tuple[str, ...], effort: Effort, after: str = "") -> Tree:
    """The tree that `wordle-solve` plays, built now if need be. A kept one comes at once.

    With `after`, only the play after these colours of the first word need be that tree's.
    """
    problem, usual = Problem(game, opener), load(daily_tree(game.mode))
    if problem.terms() == claim_of(usual).problem.terms():
        return usual
    if (data := TREES.get(problem.terms())) is None:
        if not after:
            note("Building today's tree, which takes a moment. It is kept for next time.")
        TREES.put(problem.terms(), data := _build(problem, effort))
    return Tree(decode(data))


def _build(problem: Problem, effort: Effort) -> bytes:
    from wordle_compiler.build import build_tree

    build = build_tree(problem.game, problem.opener, effort=effort)
    build.report.check_sound()
    if lost := build.report.answers.failures:
        warn(f"this tree cannot win {len(lost):,} of the likely answers in time")
    return build.data
