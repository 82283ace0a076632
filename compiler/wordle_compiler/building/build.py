"""A whole build: opener, strategy and overrides in, a tree file out."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from solver_runtime.colours import format_position, words_that_fit
from solver_runtime.terminal import note, warn
from wordle_compiler.formats.tree_writer import Recipe, assemble, paths_of_games
from wordle_compiler.game.covers import COVERS, covered_words, default_cover, has_daily_words
from wordle_compiler.game.problem import Claim, Override, Problem
from wordle_compiler.game.rules import Game, whole_number
from wordle_compiler.openers.kernels.partners import sift
from wordle_compiler.planning.cover import DEFAULT_WORK, play_answers, play_cover
from wordle_compiler.planning.endgames import Endgame, failing_endgames
from wordle_compiler.planning.first_word import play_best
from wordle_compiler.planning.greedy import GreedyPlayer
from wordle_compiler.planning.keeper import keeping_plays
from wordle_compiler.planning.kernels.greedy import most_frequent
from wordle_compiler.planning.left_out import with_left_out
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.prices import Price, price_of
from wordle_compiler.planning.repair import repair as add_mends
from wordle_compiler.planning.rescue import play_in_a_hurry
from wordle_compiler.planning.ties import break_ties
from wordle_compiler.proof.verifier import TreeFile
from wordle_compiler.reading.overrides import read_overrides
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.costs import Outcome
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, SHORT_SEARCH_TABLE, Engine
from wordle_compiler.search.matrix import check_size
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.effort import Effort, share_of
from wordle_compiler.system.errors import InputError

STRATEGIES = ("optimal", "entropy", "frequency")
_LARGEST_COUNT = 10**9
_SUGGESTING_SECONDS = 3.0
_SHARE_BEFORE_A_COVER = 0.7
_FINISHING_SECONDS_PER_WORD = 1e-5
"""What verifying and saving take for a word, or three times as much for an answer.

A time limit leaves room for that, and for adding the other words.
"""
_MOST_ANSWERS_FOR_A_FIRST_WORD, _MOST_ANSWERS_FOR_AN_OPENER = 10_000, 20_000
"""Past these, a proof takes long."""


@dataclass(frozen=True, repr=False)
class Build(TreeFile):
    """A compiled tree, and what the build learned on the way."""

    search_seconds: float
    nodes: int
    endgames: tuple[Endgame, ...]
    overrides: tuple[Override, ...]
    """Every rule: the given ones, reached or not, and then the computed ones."""
    unreached: tuple[Override, ...]
    prices: dict[Override, Price]
    """What each rule costs and saves. A rule is missing if there was no time to work that out."""
    without_overrides: Outcome | None
    """The outcome of the same build without its overrides, if there was time to work that out."""
    left_opener: int
    """For how many answers the tree leaves the opener early."""
    cover_cost: int
    """How many more guesses the answers take, by weight, than if no other word counted."""


class BuildInterrupted(KeyboardInterrupt):
    """Ctrl-C ended a build. `build` has the best complete tree so far."""

    def __init__(self, build: Build) -> None:
        self.build = build


def build_tree(
    game: Game,
    opener: str | Sequence[str] = (),
    *,
    strategy: str = "optimal",
    leave_at: int = 0,
    probe_below: int | None = None,
    overrides: str | Path | None = None,
    repair: bool = False,
    cover: str | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Build:
    """Compile a complete tree. The arguments are the options of `build-tree`."""
    effort = effort or Effort()
    words, leave_at = parse_words(game, opener), whole_number(leave_at, "--leave-at")
    cover = cover or (default_cover(game) if strategy == "optimal" else "all")
    problem, recipe = Problem(game, words, leave_at), Recipe(strategy, cover, probe_below)
    _check_recipe(problem, recipe)
    given = read_overrides(overrides, game, reading) if overrides else []
    if (effort.checkpoint or effort.scheduler) and (repair or strategy != "optimal"):
        raise InputError(
            "--checkpoint and --scheduler are for one exact search: drop --repair and --strategy"
        )
    if strategy == "optimal" and effort.time_limit is None:
        _warn_of_hours(problem)
    table = SHORT_SEARCH_TABLE if words and len(game.answers) < 5000 else LONG_SEARCH_TABLE
    kernels = [most_frequent] if strategy != "optimal" else [] if words else [sift]
    chosen = [word for rule in given for word in (rule.guess, *dict(rule.position))]
    game = game.admitting([*words, *chosen])
    engine = Engine(game.playable(), effort, table, kernels, may_lack_matrix=True)
    finishing = _FINISHING_SECONDS_PER_WORD * (len(game.guesses) + 2 * len(game.answers))
    reserve = min(finishing, (effort.time_limit or 0) / 2)
    builder = _Builder(Plan(engine, replace(problem, game=engine.game)), recipe, game)
    build = builder.build(given, repair, effort.deadline - reserve)
    if effort.interrupted:
        raise BuildInterrupted(build)
    return build


def build_branch(problem: Problem, cover: str, colours: str, effort: Effort) -> TreeFile:
    """A tree with only the play after these colours of the opener's first word, if any are given.

    It takes a fraction of the time of the whole tree, and claims nothing.
    """
    game, first = problem.game.admitting(problem.opener), problem.opener[0]
    problem, won = replace(problem, game=game), [(first, "G" * game.length)]
    fitting = set(words_that_fit(game.guesses, [(first, colours)]) if colours else ())
    words, left_out = sorted(fitting.difference(game.left_out)), fitting.intersection(game.left_out)
    paths = paths_of_games(game.guesses, [won])
    if words:
        words = sorted({first, *words})
        answers = [word for word in words if word in game.weight_of] or [first]
        engine = Engine(game.with_answers(answers).playable(), effort)
        plan = Plan(engine, replace(problem, game=engine.game))
        plan.everything = plan.everything._replace(words=np.sort(engine.matrix.numbers(words)))
        builder = _Builder(plan, Recipe("optimal", cover), game)
        builder.work = DEFAULT_WORK / 4  # A player is waiting.
        builder.cover(plan, builder.play(effort.deadline), effort.deadline)
        effort.check_interrupt()
        paths = plan.paths_of(plan.everything.words)
    paths = with_left_out(paths, problem, sorted(left_out))
    return TreeFile(assemble(Claim(problem), Recipe("optimal"), paths))


def _check_recipe(problem: Problem, recipe: Recipe) -> None:
    """Refuse options that do not fit the game or each other."""
    if recipe.strategy not in STRATEGIES:
        raise InputError(f"unknown --strategy {recipe.strategy!r}: use {', '.join(STRATEGIES)}")
    if recipe.cover not in COVERS:
        raise InputError(f"unknown --cover {recipe.cover!r}: use {', '.join(COVERS)}")
    if recipe.cover in ("likely", "safe") and recipe.strategy != "optimal":
        raise InputError(
            f"--cover {recipe.cover} chooses every guess itself: use --strategy optimal"
        )
    if recipe.cover == "likely" and not has_daily_words(problem.game):
        raise InputError("--cover likely knows only the daily game's words: use --cover safe")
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


class _Builder:
    def __init__(self, plan: Plan, recipe: Recipe, game: Game) -> None:
        """`game` is the whole game. The plan's own game lacks the words that are left out."""
        self.plan, self.recipe, self.game, self.root = plan, recipe, game, plan.engine.root
        self.covered = covered_words(plan.engine.game, recipe.cover)
        plan.is_covered[plan.matrix.numbers(self.covered)] = True
        if recipe.cover == "likely" and not self.covered:  # They are all answers.
            self.recipe = replace(recipe, cover="all")
        self.work = DEFAULT_WORK if plan.engine.effort.time_limit is None else math.inf
        self.greedy = recipe.strategy != "optimal"
        self.grow: Callable[[Plan, Position, float], object] = (
            GreedyPlayer(plan.engine, recipe).play if self.greedy else play_optimally
        )

    def build(self, given: Sequence[Override], repair: bool, deadline: float) -> Build:
        plan, started = self.plan, time.perf_counter()
        others = (
            len(plan.matrix.words) - len(self.root.words) if self.recipe.cover != "answers" else 0
        )
        until = max(deadline - _FINISHING_SECONDS_PER_WORD * others, share_of(deadline, 0.8))
        until = share_of(until, _SHARE_BEFORE_A_COVER) if self.covered else until
        plan.pose(plan.problem.with_overrides(given))
        claim = self.play(share_of(until, 0.5) if repair else until)
        plain = None if given else plan.outcome(self.root)
        if repair and plan.outcome(self.root).lost and plan.matrix.is_filled:
            add_mends(plan, self.grow, share_of(until, 0.5))
            claim = self.play(until)  # Just as a build from the saved overrides would.
        seconds, nodes = time.perf_counter() - started, plan.engine.nodes
        uncovered = plan.outcome(self.root).total
        if others:
            claim = self.cover(plan, claim, deadline)
        seconds = time.perf_counter() - started if self.covered else seconds
        endgames = self._endgames(not repair, deadline)
        if given or (self.covered and plan.problem.overrides):
            bare = self._replay(self._reached() if self.covered else self.root, (), deadline)
            plain = bare.outcome(self.root) if bare else None
        rules = sorted(plan.problem.overrides, key=lambda r: (r.line or math.inf, r.position))
        unreached = [rule for rule in rules if not self._reaches(rule)]
        for rule in unreached:
            warn(
                f"the override on line {rule.line} is not used: the tree never reaches "
                f"{format_position(rule.position)}"
            )
        return Build(
            self._file(claim),
            seconds,
            nodes,
            endgames,
            tuple(rules),
            tuple(unreached),
            self._prices(rules, deadline),
            plain if rules else None,
            self._left_opener(),
            plan.outcome(self.root).total - uncovered,
        )

    def _file(self, claim: Claim) -> bytes:
        problem = replace(claim.problem, game=self.game)
        paths = self.plan.paths_of(self._reached().words)
        if self.recipe.cover != "answers":
            paths = with_left_out(paths, problem, self.game.left_out)
        return assemble(replace(claim, problem=problem), self.recipe, paths)

    def play(self, deadline: float) -> Claim:
        plan, problem = self.plan, self.plan.problem
        if not plan.matrix.is_filled:
            play_in_a_hurry(plan, [self.root])
        elif self.greedy:
            self.grow(plan, self.root, plan.engine.effort.with_grace(deadline))
        else:
            with keeping_plays(plan) as keeper:
                claim = play_best(plan, deadline, keeper)
            break_ties(plan, self.root, deadline)
            return claim
        return Claim(problem)

    def _replay(self, start: Position, rules: Sequence[Override], deadline: float) -> Plan | None:
        """The same build from this position on under other rules, if the time left can tell."""
        effort = self.plan.engine.effort
        if not self.plan.matrix.is_filled or effort.interrupted or time.monotonic() > deadline:
            return None
        if effort.checkpoint or effort.scheduler:  # They serve the problem that was asked for.
            return None
        plan = self.plan.draft(start, self.plan.problem.with_overrides(rules))
        answers = plan.answers_of(start)
        if len(answers.words) and self.greedy:
            self.grow(plan, answers, deadline)
        elif len(answers.words) and not self._play_again(plan, answers, deadline):
            return None
        if len(start.words) > len(answers.words) and not play_cover(
            plan, start, deadline, self.work
        ):
            return None
        return None if effort.interrupted or time.monotonic() > deadline else plan

    def _play_again(self, plan: Plan, answers: Position, deadline: float) -> bool:
        """Break ties as the whole build does, which shortens only its longest games."""
        if answers.turn:
            try:
                play_answers(plan, answers, deadline)
            except StoppedError:
                return False
            if plan.worst(answers) <= self.plan.worst(self.root):
                return True
        claim = (
            play_optimally(plan, answers, deadline) if answers.turn else play_best(plan, deadline)
        )
        break_ties(plan, answers, deadline)
        return claim.proven

    def _prices(self, rules: Sequence[Override], deadline: float) -> dict[Override, Price]:
        prices: dict[Override, Price] = {}
        replay = partial(self._replay, deadline=deadline)
        with self.plan.engine.effort.progress.showing(
            lambda: f"{len(prices):,} of {len(rules):,} overrides priced"
        ):
            for rule in rules:
                if price := price_of(rule, self.plan, self._reached(), replay, self.greedy):
                    prices[rule] = price
        return prices

    def cover(self, plan: Plan, claim: Claim, deadline: float) -> Claim:
        """Add the other words. The best total of the answers alone stays a lower bound."""
        best, problem = plan.outcome(self.root), replace(claim.problem, covered=self.covered)
        if not play_cover(plan, plan.everything, deadline, self.work) and claim.proven:
            return Claim(problem, lower_bound=best.total, must_lose=best.lost > 0)
        return replace(claim, problem=problem)

    def _reached(self) -> Position:
        return self.root if self.recipe.cover == "answers" else self.plan.everything

    def _reaches(self, rule: Override) -> bool:
        words = self._reached().words
        for turn, (guess, code) in enumerate(self.plan.history(rule.position)):
            words = words[self.plan.paths[words, turn] == guess]
            words = words[self.plan.matrix.codes(np.array([guess], np.uint32), words) == code]
        return len(words) > 0

    def _endgames(self, suggest: bool, deadline: float) -> tuple[Endgame, ...]:
        """The endgames, with the mends that a short repair of a copy of the plan finds."""
        plan, mends = self.plan, {}
        if (
            suggest
            and plan.outcome(self.root).lost
            and time.monotonic() < deadline
            and plan.matrix.is_filled
        ):
            draft = plan.draft(self.root)
            draft.put(self.root, plan.play_of(self.root))
            add_mends(draft, self.grow, min(deadline, time.monotonic() + _SUGGESTING_SECONDS))
            mends = {at: rule for at, rule in draft.rules.items() if at not in plan.rules}
        return tuple(failing_endgames(plan, self.root, mends, self.greedy))

    def _left_opener(self) -> int:
        plan, answers = self.plan, self.root.words
        opener = plan.matrix.numbers(plan.problem.opener)
        differs = plan.paths[answers, : len(opener)] != opener
        played = np.arange(len(opener)) < plan.depths(answers)[:, None]
        return int((differs & played).any(axis=1).sum())
