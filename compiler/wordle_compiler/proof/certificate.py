"""The certificate of a tree's claim. docs/certificates.md specifies it for wordle_checker.py."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from solver_runtime import Tree
from wordle_compiler.effort import Effort
from wordle_compiler.errors import FalseClaimError, InputError
from wordle_compiler.files import write_atomically
from wordle_compiler.game.problem import Claim
from wordle_compiler.proof.audit import check_rules, first_departure, plan_played
from wordle_compiler.proof.prover import Prover
from wordle_compiler.proof.verifier import verify
from wordle_compiler.search.costs import WINNING, outcome_of
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

FORMAT, VERSION = "wordle-tree certificate", 1
LEFT_OUT = "the worst case among equal trees, and how other allowed words fare"


@dataclass(frozen=True)
class Certificate:
    data: bytes
    claims: int
    statement: str
    """What it shows, in words. It leaves out `LEFT_OUT`."""

    def save(self, path: str | Path) -> None:
        write_atomically(Path(path), self.data)


def certify(tree: Tree, *, effort: Effort | None = None) -> Certificate:
    """Evidence for `wordle-check`. Raises `FalseClaimError` if the claim is false or absent."""
    effort, report = effort or Effort(), verify(tree)
    if report.faults or report.answers.reached < report.answers.count:
        raise FalseClaimError(f"the tree is faulty: {[*report.faults, 'it misses an answer'][0]}")
    claim, problem = report.claim, report.claim.problem.playable()
    if not (claim.proven or claim.must_lose):
        raise FalseClaimError("the tree claims no proof, so there is nothing to certify")
    check_rules(problem)
    engine = Engine(problem.game, effort, LONG_SEARCH_TABLE)
    played = plan_played(engine, problem, report)
    if where := first_departure(played):
        raise FalseClaimError(f"the tree does not follow its opener or overrides after {where}")
    prover, cost = Prover(played), played.cost(engine.root)
    with effort.progress.showing(
        lambda: f"{prover.share_done:.1%} of the first guesses, {len(prover.claims):,} claims"
    ):
        prover.prove(cost if claim.proven else WINNING)
    listed = {word: at for at, word in enumerate(tree.answers + tree.others)}
    claims = []
    for each in prover.claims.values():
        guess, code = each.history[-1] if each.history else (0, 0)
        word = listed[engine.matrix.words[guess]] * bool(each.history)
        claims.append((each.place - each.parent, word, code, *outcome_of(each.bound)))
    data = encode(claim.problem.terms(), claims)
    return Certificate(data, len(claims), _statement(claim, cost))


def _statement(claim: Claim, cost: int) -> str:
    (lost, total), start = outcome_of(cost), f"{claim.problem.scope()}, no tree"
    if not claim.proven:
        return f"{start} wins every answer within {claim.problem.game.max_guesses}"
    if lost:
        return f"{start} loses less than {lost:,}, or as much with a total below {total:,}"
    return f"{start} wins every answer with a total below {total:,}"


def encode(terms: dict[str, Any], claims: Sequence[tuple[int, int, int, int, int]]) -> bytes:
    """The bytes of a certificate.

    Each claim is five numbers: how many claims earlier its parent stands, the guess and the
    colours that lead from the parent to it, the weight lost, and the total.
    """
    columns = np.array(claims, np.int64).T
    if columns.max() >= 1 << 32:
        raise InputError("a total is too large for a certificate: use smaller weights")
    packed = zlib.compress(columns.astype("<u4").tobytes(), 6)
    whole = {"format": FORMAT, "version": VERSION, "problem": terms, "claims": packed}
    return bytes(msgpack.packb(whole))
