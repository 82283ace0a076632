"""The optimal strategy for a whole plan, which may have to choose the first word too."""

from dataclasses import replace

from solver_runtime.terminal import warn
from wordle_compiler.game.problem import Claim
from wordle_compiler.openers.exhaustive import search_exhaustively
from wordle_compiler.openers.query import Query
from wordle_compiler.planning.keeper import PlayKeeper
from wordle_compiler.planning.optimal import fewest_guesses, play_optimally
from wordle_compiler.planning.plan import Plan
from wordle_compiler.system.effort import share_of

_MOST_TIES_PLAYED = 8
_SMALL_LIST = 300
_QUICK_TREE = 5000
"""Up to so many answers, the tree for a known first word needs little of the time."""


def play_best(plan: Plan, deadline: float, keeper: PlayKeeper | None = None) -> Claim:
    """Fill in the whole plan."""
    engine, root = plan.engine, plan.engine.root
    if not plan.problem.leaves_first_word_open:
        return play_optimally(plan, root, deadline, keeper)
    share = 0.95 if len(root.words) <= _QUICK_TREE else 0.7
    leaders = search_exhaustively(engine, Query(1, "average", top=1), share_of(deadline, share))
    tied = [words[0] for _, words in leaders.standings()]
    if leaders.proven and (len(tied) > _MOST_TIES_PLAYED or len(root.words) <= _SMALL_LIST):
        return play_optimally(plan, root, deadline)  # Quicker than playing out each tie.
    if leaders.proven and not tied:
        warn(
            f"no first word wins every answer within {root.limit} (proven); "
            "the tree starts with the word that makes the most groups"
        )
    words, problem = tied[:_MOST_TIES_PLAYED] or [plan.matrix.words[0]], plan.problem
    drafts = [plan.draft(root, replace(problem, opener=(word,), leave_at=0)) for word in words]
    if tied and engine.effort.interrupted:
        # The user has been shown this word's total, so its tree is what Ctrl-C asks for.
        with engine.effort.finishing() as last:
            play_optimally(drafts[0], root, min(deadline, last))
        plan.put(root, drafts[0].play_of(root))
        return Claim(problem, lower_bound=fewest_guesses(plan, root))
    claims = [play_optimally(draft, root, deadline) for draft in drafts]
    best = min(drafts, key=lambda draft: (draft.cost(root), draft.worst(root)))
    plan.put(root, best.play_of(root))
    if leaders.proven and tied and all(claim.proven for claim in claims):
        return Claim(problem, proven=True)
    return Claim(
        problem, lower_bound=fewest_guesses(plan, root), must_lose=leaders.proven and not tied
    )
