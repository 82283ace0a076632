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
from wordle_compiler.progress import watch
from wordle_compiler.reading.typed import parse_words

_SECONDS = 60


def tree_of_day(game: Game, opener: str | None, has_usual_opener: bool) -> Tree:
    """The tree for this game, built now if need be. It is quick if the tree is kept already."""
    usual = load(daily_tree(game.mode))
    problem = Problem(
        game, parse_words(game, opener or "") or (usual.root.guess,) * has_usual_opener
    )
    if problem.terms() == claim_of(usual).problem.terms():
        return usual
    if (data := TREES.get(problem.terms())) is None:
        note("Building today's tree, which takes a moment. It is kept for next time.")
        TREES.put(problem.terms(), data := _build(problem))
    return Tree(decode(data))


def _build(problem: Problem) -> bytes:
    from wordle_compiler.build import build_tree

    effort = Effort(time_limit=_SECONDS)
    build = watch(effort, lambda: build_tree(problem.game, problem.opener, effort=effort))
    build.report.check_sound()
    if lost := build.report.answers.failures:
        warn(f"this tree cannot win {len(lost):,} of the likely answers in time")
    return build.data
