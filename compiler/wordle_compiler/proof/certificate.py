"""The certificate of a tree's claim. docs/certificates.md specifies it for wordle_checker.py."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgpack
import numpy as np

from wordle_compiler.game.problem import Claim
from wordle_compiler.game.rules import TreeLike, tree_of
from wordle_compiler.proof.audit import check_rules, first_departure, plan_played
from wordle_compiler.proof.cover_prover import CoverProver
from wordle_compiler.proof.prover import Prover
from wordle_compiler.proof.verifier import Report, verify
from wordle_compiler.search.costs import PLAIN, covered_loss
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import FalseClaimError, InputError
from wordle_compiler.system.outputs import FilePath, Output
from wordle_compiler.system.prose import brief_repr

FORMAT = "wordle-tree certificate"


@dataclass(frozen=True)
class Certificate:
    data: bytes
    claims: int
    statement: str
    """What it shows, in words."""
    left_out: str = "the worst case among equal trees, and how words that are not covered fare"

    def save(self, path: FilePath, *, force: bool = False) -> None:
        Output(path, force).write(self.data)

    __repr__ = brief_repr


def certify(tree: TreeLike, *, effort: Effort | None = None) -> Certificate:
    """Evidence for `wordle-check`. Raises `FalseClaimError` if the claim is false or absent."""
    effort, report = effort or Effort(), verify(tree := tree_of(tree))
    if report.faults or report.answers.reached < report.answers.count:
        raise FalseClaimError(f"the tree is faulty: {[*report.faults, 'it misses an answer'][0]}")
    claim, problem = report.claim, report.claim.problem.playable()
    if problem.points:
        raise InputError(
            "a certificate cannot show points: use wordle-tree verify and its --optimal"
        )
    if not (claim.proven or claim.must_lose):
        raise FalseClaimError("the tree claims no proof, so there is nothing to certify")
    check_rules(problem)
    engine = Engine(problem.game, effort, LONG_SEARCH_TABLE)
    played = plan_played(engine, problem, report)
    if where := first_departure(played):
        raise FalseClaimError(f"the tree does not follow its opener or overrides after {where}")
    prover = (CoverProver if problem.covered else Prover)(played)
    root, lost = played.counted_in(played.everything), report.standing[0]
    worst = covered_loss(report.answers.weight) * (len(problem.covered) + 1)
    if lost and worst > PLAIN.loss:
        raise InputError("a certificate cannot tell so many covered words from a lost answer")
    with (
        effort.search(),
        effort.progress.showing(
            lambda: f"{prover.share_done:.1%} of the first guesses, {len(prover.claims):,} claims"
        ),
    ):
        prover.prove(root, prover.cost_of(played, root) if claim.proven else PLAIN.loss)
    listed = {word: at for at, word in enumerate(tree.answers + tree.others)}
    claims = []
    for spot, each in prover.claims.items():
        guess, code = spot.history[-1] if spot.history else (0, 0)
        word = listed[engine.matrix.words[guess]] * bool(spot.history)
        has_covered = [int(played.is_covered[spot.words[-1]])] * bool(problem.covered)
        claims.append(
            (each.place - each.parent, word, code, *PLAIN.outcome(each.cost), *has_covered)
        )
    data = encode(claim.problem.terms(), claims)
    return Certificate(data, len(claims), _statement(claim, report))


def _statement(claim: Claim, report: Report) -> str:
    (lost, covered, _, total), problem = report.standing, claim.problem
    start = f"{problem.scope()}, no tree"
    if not claim.proven:
        return f"{start} wins every answer within {problem.game.max_guesses}"
    if lost or covered:
        others = f" of the answers and then {covered:,} of those words" * bool(problem.covered)
        return f"{start} loses less than {lost:,}{others}, or as much with a total below {total:,}"
    words = "every answer" + " and those words" * bool(problem.covered)
    return f"{start} wins {words} with a total below {total:,}"


def encode(terms: dict[str, Any], claims: Sequence[tuple[int, ...]]) -> bytes:
    """The bytes of a certificate.

    Each claim is five numbers: how many claims earlier its parent stands, the guess and the
    colours that lead from the parent to it, the weight lost, and the total. Version 2 has a sixth,
    which says whether the claim is about covered words too.
    """
    columns = np.array(claims, np.int64).T
    if columns.max() >= 1 << 32:
        raise InputError("a total is too large for a certificate: use smaller weights")
    packed = zlib.compress(columns.astype("<u4").tobytes(), 6)
    whole = {"format": FORMAT, "version": len(columns) - 4, "problem": terms, "claims": packed}
    return bytes(msgpack.packb(whole))
