"""Checks on the options of a build, before any search starts."""

from wordle_compiler.errors import InputError
from wordle_compiler.formats.assemble import Recipe
from wordle_compiler.game.problem import Problem

STRATEGIES = ("optimal", "entropy", "frequency")
COVERS = ("answers", "all", "safe")
_LARGEST_COUNT = 10**9


def check_recipe(problem: Problem, recipe: Recipe) -> None:
    """Refuse options that do not fit the game or each other."""
    if recipe.strategy not in STRATEGIES:
        raise InputError(f"unknown --strategy {recipe.strategy!r}: use {', '.join(STRATEGIES)}")
    if recipe.cover not in COVERS:
        raise InputError(f"unknown --cover {recipe.cover!r}: use {', '.join(COVERS)}")
    if recipe.cover == "safe" and recipe.strategy != "optimal":
        raise InputError("--cover safe chooses every guess itself: use --strategy optimal")
    if recipe.probe_below is not None and recipe.strategy != "entropy":
        raise InputError("--probe-below is only for --strategy entropy")
    for option, count in (("--leave-at", problem.leave_at), ("--probe-below", recipe.probe_below)):
        if not 0 <= (count or 0) <= _LARGEST_COUNT:
            raise InputError(f"{option} must be from 0 to {_LARGEST_COUNT:,}, not {count}")
    limit = problem.game.max_guesses
    if len(problem.opener) > limit:
        raise InputError(
            f"an opener of {len(problem.opener)} words does not fit --max-guesses {limit}"
        )
