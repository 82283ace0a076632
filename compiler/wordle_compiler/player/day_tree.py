"""The tree that `wordle-solve` builds for a day, where no bundled one fits its options."""

from dataclasses import replace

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

    With an opener it holds only the first word and the play `after` these colours of it, so that a
    player waits for no more than the one branch that the game takes.
    """
    problem, usual = Problem(game, opener), load(daily_tree(game.mode))
    if problem.terms() == replace(claim_of(usual).problem, covered=()).terms():
        return usual
    terms = [problem.terms(), after if opener else ""]
    if (data := TREES.get(terms)) is None:
        from wordle_compiler.build import build_branch, build_tree

        if opener:
            built = build_branch(problem, usual.build["cover"], after, effort)
        else:
            note("Building today's tree, which takes a moment. It is kept for next time.")
            built = build_tree(game, effort=effort)
        built.report.check_sound()
        if lost := [
            word for word in built.report.answers.failures if built.report.answers.taken[word]
        ]:
            warn(f"this tree cannot win {len(lost):,} of the likely answers in time")
        TREES.put(terms, data := built.data)
    return Tree(decode(data))
