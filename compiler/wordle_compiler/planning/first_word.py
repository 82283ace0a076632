"""The optimal strategy for a whole plan, which may have to choose the first word too."""

from dataclasses import replace

from solver_runtime.terminal import warn
from wordle_compiler.game.problem import Claim
from wordle_compiler.openers.exhaustive import search_exhaustively
from wordle_compiler.openers.query import Query
from wordle_compiler.planning.keeper import PlayKeeper
from wordle_compiler.planning.optimal import fewest_guesses, play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.system import shares

_MOST_TIES_PLAYED = 8
_SMALL_LIST = 300
_QUICK_TREE = 5000
"""Up to so many answers, the tree for a known first word needs little of the time."""


def play_best(plan: Plan, keeper: PlayKeeper | None = None) -> Claim:
    """Fill in the whole plan."""
    engine, root = plan.engine, plan.engine.root
    if not plan.problem.leaves_first_word_open:
        return play_optimally(plan, root, keeper)
    is_small = len(root.words) <= _QUICK_TREE
    share = shares.FIRST_WORD_OF_A_SMALL_TREE if is_small else shares.FIRST_WORD_OF_A_LARGE_TREE
    with plan.effort.part(share):
        leaders = search_exhaustively(
            engine, Query(1, "average", top=1, points=plan.problem.points)
        )
    tied = [words[0] for _, words in leaders.standings()]
    if leaders.proven and (len(tied) > _MOST_TIES_PLAYED or len(root.words) <= _SMALL_LIST):
        return play_optimally(plan, root)  # Quicker than playing out each tie.
    if leaders.proven and not tied:
        warn(
            f"no first word wins every answer within {root.limit} (proven); "
            "the tree starts with the word that makes the most groups"
        )
    words, problem = tied[:_MOST_TIES_PLAYED] or [plan.matrix.words[0]], plan.problem
    drafts = [plan.draft(root, replace(problem, opener=(word,), leave_at=0)) for word in words]
    if tied and engine.effort.interrupted:
        # The user has been shown this word's total, so its tree is what Ctrl-C asks for.
        drafts, share = drafts[:1], shares.TREE_AFTER_CTRL_C
    else:
        share = shares.ALL
    with plan.effort.part(share):
        claims = [play_optimally(draft, root) for draft in drafts]
    best = min(drafts, key=lambda draft: (draft.cost(root), draft.worst(root)))
    plan.put(root, best.play_of(root))
    if leaders.proven and len(claims) == len(tied) and all(claim.proven for claim in claims):
        return Claim(problem, proven=True)
    with plan.effort.part(shares.UNSTOPPABLE):
        least = fewest_guesses(plan, root)
    return Claim(problem, lower_bound=least, must_lose=leaders.proven and not tied)
