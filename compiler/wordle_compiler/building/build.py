"""A whole build: opener, strategy and overrides in, a tree file out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from solver_runtime.terminal import note
from wordle_compiler.building.builder import Build, Builder
from wordle_compiler.formats.tree_writer import Recipe
from wordle_compiler.game.covers import COVERS, default_cover, has_daily_words
from wordle_compiler.game.problem import Problem, checked_points
from wordle_compiler.game.rules import Game, check_opener_fits, whole_number
from wordle_compiler.openers.kernels.partners import sift
from wordle_compiler.planning.greedy import MEASURES, OwnStrategy
from wordle_compiler.planning.kernels.greedy import most_frequent
from wordle_compiler.planning.plan import Plan
from wordle_compiler.reading.overrides import Overrides, read_overrides
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, SHORT_SEARCH_TABLE, Engine
from wordle_compiler.search.matrix import check_size
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

STRATEGIES = ("optimal", *MEASURES, "frequency")
_LARGEST_COUNT = 10**9
_MOST_ANSWERS_FOR_A_FIRST_WORD, _MOST_ANSWERS_FOR_AN_OPENER = 10_000, 20_000
"""Past these, a proof takes long."""


class BuildInterrupted(KeyboardInterrupt):
    """Ctrl-C ended a build. `build` has the best complete tree so far."""

    def __init__(self, build: Build) -> None:
        self.build = build


def build_tree(
    game: Game,
    opener: str | Sequence[str] = (),
    *,
    strategy: str | OwnStrategy = "optimal",
    leave_at: int = 0,
    probe_below: int | None = None,
    overrides: Overrides | None = None,
    repair: bool = False,
    cover: str | None = None,
    points: str | Sequence[int] | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Build:
    """Compile a complete tree. The arguments are the options of `build-tree`."""
    effort = effort or Effort()
    words, leave_at = parse_words(game, opener), whole_number(leave_at, "`leave_at`")
    if isinstance(opener, str) and opener and not words:
        raise InputError("`opener` names no word")
    cover = cover or (default_cover(game) if strategy == "optimal" else "all")
    if not (callable(strategy) or strategy in STRATEGIES):
        raise InputError(f"unknown `strategy` {strategy!r}: use {', '.join(STRATEGIES)}")
    name = "custom" if callable(strategy) else strategy
    points = checked_points(game, points)
    problem, recipe = (
        Problem(game, words, leave_at, points=points),
        Recipe(name, cover, probe_below),
    )
    _check_recipe(problem, recipe)
    rules = read_overrides(overrides, game, reading) if overrides else []
    if (effort.checkpoint or effort.scheduler) and (repair or strategy != "optimal"):
        raise InputError(
            "`checkpoint` and `scheduler` are for one exact search: drop `repair` and `strategy`"
        )
    if strategy == "optimal" and effort.time_limit is None:
        _warn_of_hours(problem)
    table = SHORT_SEARCH_TABLE if words and len(game.answers) < 5000 else LONG_SEARCH_TABLE
    kernels: list[Callable[..., object]]
    if strategy == "optimal":
        kernels = [] if words else [sift]
    else:
        kernels = [] if callable(strategy) else [most_frequent]
    game = game.admitting([*words, *(w for r in rules for w in (r.guess, *dict(r.position)))])
    with effort.search(gives_best_so_far=True):
        with effort.part(shares.COLOURS):
            engine = Engine(
                game.playable(), effort, table, kernels, may_lack_matrix=True, points=problem.points
            )
        plan = Plan(engine, replace(problem, game=engine.game, overrides=tuple(rules)))
        # An answer takes three times as long to verify as another word.
        with effort.part(shares.BEFORE_SAVING, items=len(game.guesses) + 2 * len(game.answers)):
            build = Builder(plan, recipe, game, strategy).build(repair)
    if effort.interrupted:
        raise BuildInterrupted(build)
    return build


def _check_recipe(problem: Problem, recipe: Recipe) -> None:
    """Refuse options that do not fit the game or each other."""
    if recipe.cover not in COVERS:
        raise InputError(f"unknown `cover` {recipe.cover!r}: use {', '.join(COVERS)}")
    if recipe.cover in ("likely", "safe") and recipe.strategy != "optimal":
        raise InputError(
            f'`cover` {recipe.cover} chooses every guess itself: use `strategy="optimal"`'
        )
    if recipe.cover == "likely" and not has_daily_words(problem.game):
        raise InputError('`cover="likely"` knows only the daily game\'s words: use `cover="safe"`')
    if recipe.probe_below is not None and recipe.strategy not in MEASURES:
        raise InputError(f"`probe_below` is only for `strategy` {', '.join(MEASURES)}")
    for option, count in (("`leave_at`", problem.leave_at), ("`probe_below`", recipe.probe_below)):
        if not 0 <= (count or 0) <= _LARGEST_COUNT:
            raise InputError(f"{option} must be from 0 to {_LARGEST_COUNT:,}, not {count}")
    check_opener_fits(problem.game, len(problem.opener))


def _warn_of_hours(problem: Problem) -> None:
    answers = len(problem.game.answers)
    if answers > (
        _MOST_ANSWERS_FOR_AN_OPENER if problem.opener else _MOST_ANSWERS_FOR_A_FIRST_WORD
    ):
        check_size(problem.game)
        note(
            f"A proof for {answers:,} answers can take hours. --time-limit SECONDS gives the best "
            "tree found by then, and so does Ctrl-C."
        )
