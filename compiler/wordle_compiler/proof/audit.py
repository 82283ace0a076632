"""How far a tree is from the best one, where it falls short, and whether its claim is true."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import sub

from solver_runtime.colours import Row, format_position
from wordle_compiler.game.problem import Claim, Problem
from wordle_compiler.game.rules import TreeLike, is_legal, tree_of
from wordle_compiler.openers.kernels.partners import sift
from wordle_compiler.planning.cover import play_answers, play_cover
from wordle_compiler.planning.first_word import play_best
from wordle_compiler.planning.optimal import play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.proof.verifier import Report, verify
from wordle_compiler.search.costs import Outcome
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, SHORT_SEARCH_TABLE, Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import brief_repr

_SLIPS_NAMED = 10


@dataclass(frozen=True)
class Slip:
    """A guess that is worse than the best, even with perfect play after it."""

    position: tuple[Row, ...]
    words: int
    played: str
    best: str
    guesses: int
    lost: int
    covered_lost: int
    points: int


@dataclass(frozen=True)
class Audit:
    opener: tuple[str, ...]
    scope: str
    """Which trees the best one is the best of."""
    total: int
    lost: int
    worst: int
    covered_lost: int
    points: int | None
    """These five describe the best tree. `total`, `lost` and `points` go by any weights."""
    slips: int
    worst_slips: tuple[Slip, ...]
    refutations: tuple[str, ...]
    """Why the tree's claim is false, if it is."""

    __repr__ = brief_repr


def audit_tree(tree: TreeLike, *, effort: Effort | None = None) -> Audit:
    """What `wordle-tree verify --optimal` finds."""
    report = verify(tree_of(tree))
    if report.faults or report.answers.reached < report.answers.count:
        raise InputError("only a sound tree that reaches every answer can be audited")
    with (effort := effort or Effort()).search():
        return audit(report, effort)


def audit(report: Report, effort: Effort) -> Audit:
    """Compare a sound tree that reaches every answer with the optimum.

    That is the optimum of the problem that it makes a claim about or, if it makes none, of its
    opener. The tree's slips add up to the difference.
    """
    claim = report.claim
    problem = claim.problem if claim else _opener_only(report)
    scope, problem = problem.scope(), problem.playable()
    check_rules(problem)
    searches_first = problem.leaves_first_word_open
    table = LONG_SEARCH_TABLE if searches_first else SHORT_SEARCH_TABLE
    engine = Engine(problem.game, effort, table, [sift] * searches_first, points=problem.points)
    best, played = Plan(engine, problem), plan_played(engine, problem, report)
    root, best.is_covered = played.counted_in(played.everything), played.is_covered
    try:
        if not _solve(best):
            raise StoppedError
        plain = best.outcome(root)
        if not play_cover(best, root):
            raise StoppedError
        (lost, covered, _, total), worst = best.standing(root), best.worst(engine.root)
        points = _points(best)
        refutations = tuple(_refutations(claim, played, best, plain)) if claim else ()
        with effort.progress.showing(lambda: f"finding slips, {engine.nodes:,} guesses tried"):
            slips = list(_slips(played, best, root))
    except StoppedError:
        effort.check_interrupt()
        raise InputError("the optimum was not proven within `time_limit`") from None
    slips.sort(key=lambda s: (-s.lost, -s.covered_lost, -s.points, -s.guesses, s.position))
    figures, named = (total, lost, worst, covered, points), tuple(slips[:_SLIPS_NAMED])
    return Audit(problem.opener, scope, *figures, len(slips), named, refutations)


def _points(plan: Plan) -> int | None:
    """What the plan's answers score, in a game for points."""
    points, engine = plan.problem.points, plan.engine
    return points[0] * engine.game.weight - plan.standing(engine.root).missed if points else None


def plan_played(engine: Engine, problem: Problem, report: Report) -> Plan:
    """The tree's own play of its answers and covered words."""
    plan, matrix = Plan(engine, problem), engine.matrix
    plan.is_covered[matrix.numbers(problem.covered)] = True
    for word in (*report.answers.taken, *problem.covered):
        rows = report.answers.game_of(word)
        if rows[-1][0] != word or not all(guess in matrix.number for guess, _ in rows):
            raise InputError(f"the tree does not reach {word} with the words that it may play")
        plan.paths[matrix.number[word], : len(rows)] = matrix.numbers(guess for guess, _ in rows)
    return plan


def first_departure(played: Plan) -> str:
    """The rows after which the plan first ignores its opener or an override, if it does."""
    for position in played.departures(played.counted_in(played.everything)):
        return format_position(played.rows(position.history)) or "the start"
    return ""


def _opener_only(report: Report) -> Problem:
    problem = report.claim.problem
    if problem.opener and set(problem.opener) <= set(problem.game.guesses):
        return Problem(problem.game, problem.opener, problem.leave_at, points=problem.points)
    first, _ = next(iter(report.answers.games.values()))[0]
    return Problem(problem.game, (first,), points=problem.points)


def check_rules(problem: Problem) -> None:
    """A file can hold anything, but only words of the game and legal rules state a problem."""
    game, allowed = problem.game, set(problem.game.guesses)
    if not allowed.issuperset(problem.opener):
        raise InputError("the tree's opener is not among its words, so its claim means nothing")
    for rule in problem.overrides:
        rows, line = rule.position, [*(guess for guess, _ in rule.position), rule.guess]
        well_formed = all(
            len(colours) == game.length and set(colours) <= set("BYG") for _, colours in rows
        )
        if not (well_formed and allowed.issuperset(line)) or not all(
            is_legal(game.mode, guess, rows[:turn]) for turn, guess in enumerate(line)
        ):
            raise InputError(f"the tree's override {rule} cannot be played in its game")


def _solve(plan: Plan) -> bool:
    """Fill in the best play, and say whether that was proven in time.

    Where no first word wins every answer, only a search of the whole game finds the least loss.
    """
    if play_best(plan).proven:
        return True
    return not plan.effort.is_over and play_optimally(plan, plan.engine.root).proven


def _refutations(claim: Claim, played: Plan, best: Plan, least: Outcome) -> Iterator[str]:
    """`least` is the best outcome of the answers alone."""
    root, scope, covered = best.engine.root, claim.problem.scope(), claim.problem.covered
    counted = best.counted_in(best.everything)
    ours, theirs = played.standing(counted), best.standing(counted)
    if claim.proven:
        if where := first_departure(played):
            yield f"it claims a proof {scope}, but does not follow that after {where}"
            return
        if theirs < ours:
            more = f" of the answers and {theirs.covered_lost:,} of those words" * bool(covered)
            scores = "" if (points := _points(best)) is None else f"scores {points:,} points, "
            better = f"a tree {scores}totals {theirs.total:,} and loses {theirs.lost:,}{more}"
            yield f"it claims to be optimal {scope}, but {better}"
        elif not (ours.lost or covered or best.costs.points) and best.worst(root) < played.worst(
            root
        ):
            yield (
                f"it claims to be optimal {scope}, but a tree with the same total has a "
                f"worst case of {best.worst(root)}"
            )
    elif not least.lost and claim.must_lose:
        yield f"it claims that every tree {scope} loses an answer, but one wins them all"
    elif not least.lost and least.total < (claim.lower_bound or 0):
        yield f"it claims a lower bound of {claim.lower_bound:,}, but a tree totals {least.total:,}"


def _slips(played: Plan, best: Plan, position: Position) -> Iterator[Slip]:
    """Make `best` follow the played tree step by step, and note what each step costs it."""
    if played.standing(position) == (before := best.standing(position)):
        return
    guess, better = played.guess_at(position), best.guess_at(position)
    groups = best.play(position, guess)
    if guess != better:
        for group in groups:
            play_answers(best, group)
            if not play_cover(best, group):
                raise StoppedError
        lost, covered, missed, total = map(sub, best.standing(position), before)
        if lost or covered or missed or total:
            rows, answers = best.rows(position.history), len(best.answers_of(position).words)
            words = best.matrix.words
            yield Slip(rows, answers, words[guess], words[better], total, lost, covered, missed)
    for group in groups:
        yield from _slips(played, best, group)
