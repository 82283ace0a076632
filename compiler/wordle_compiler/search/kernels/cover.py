"""The exact search for a set that holds *covered* words, whose loss counts but not their guesses.

A play of such a set must lose no more answers than the best play of the answers alone. Its *extra*
is the fine for each covered word that it loses, plus what the answers cost beyond that
best play. This module finds the least extra, and has the search of exact.py work out both bounds:

- A play of the set also plays its answers, so after each guess they cost at least what they would
  cost alone. `cover.guessing` finds that. The answers come first in every group.
- It loses at least the least weight that any play loses, where a covered word weighs 1. `s` finds
  that. What the answers do not account for is covered words.

A part of a best play is a best play, so the extra after a guess is what the guess itself adds to
the answers' cost, plus the extra of each group.

Three budgets go round. `budget` is always one for the extra, `_plain_budget` turns it into one for
the answers alone, and `_loss_budget` into one for the weight that all the words lose.
"""

from wordle_compiler.native.arrays import Indices
from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.costs import NO_BUDGET, UNLIMITED
from wordle_compiler.search.kernels.bounds import look_up_groups
from wordle_compiler.search.kernels.candidates import narrow_once, open_group
from wordle_compiler.search.kernels.costs import (
    allows_no_loss,
    least_cost,
    least_merit,
    losses_of,
    losses_within,
)
from wordle_compiler.search.kernels.exact import (
    ply_cost,
    raise_bounds,
    search_group,
    search_groups,
)
from wordle_compiler.search.kernels.families import is_trapped, lay_out_part, shuns_traps
from wordle_compiler.search.kernels.groups import enter, split, words_of
from wordle_compiler.search.kernels.kept_traps import refute_by_kept
from wordle_compiler.search.kernels.scan import list_guesses, sort_found
from wordle_compiler.search.kernels.sheets import is_dominated, narrowing_work
from wordle_compiler.search.kernels.table import recall, remember, set_cover_key, set_key
from wordle_compiler.search.kernels.trace import first_to_meet
from wordle_compiler.search.kernels.traps import is_refuted, refute_alike
from wordle_compiler.search.kernels.workspace import (
    BOUNDED,
    EXACT,
    NEVER,
    NONE,
    Cover,
    Group,
    Workspace,
    is_running,
)

_OWN_WORDS_TRIED = 4
_TURNS_SEARCHED_FOR_LOSSES = 2


@step
def best_for_cover(s: Workspace, cover: Cover, plain: int, budget: int) -> int:
    """The least extra of the set at ply 0, which has an answer. `cover.known[1]` has the guess.

    `plain` is the cost of its answers alone, or NONE if that has to be found.
    """
    # Narrowing overwrites a ply's legal guesses. Ply 1 can get them back from ply 0, so work there.
    root = s.stack.groups[0, 0]
    lay_out_part(s, 0, root, words_of(s, 0, root))
    group, known = s.stack.groups[1, 0], cover.known[1]
    _take_up(s, cover, 1, group)
    recall(s, group)
    if cover.bars:
        known.lower = 0
    known.state = BOUNDED  # The table keeps no guess, so even a known extra is searched again.
    if plain == NONE:
        plain = _plain_cost(s, cover, 1, group)
    _search(s, cover, 1, group, plain, budget)
    if not cover.bars:
        remember(s, known)
    return known.lower


@step
def _extra(s: Workspace, cover: Cover, ply: int, group: Group, budget: int) -> int:
    """The group's least extra if that is below the budget, and otherwise a bound that is not."""
    answers, known = _take_up(s, cover, ply, group), cover.known[ply]
    if answers == 0:
        _find_losses(s, ply, group, budget)
        return group.lower
    if known.state != EXACT and known.lower < budget:
        _search(s, cover, ply, group, _plain_cost(s, cover, ply, group), budget)
        remember(s, known)
    return known.lower


@step
def _take_up(s: Workspace, cover: Cover, ply: int, group: Group) -> int:
    """Note the group's answers and what is known of its extra. Returns how many answers it has."""
    answers, known, turns = cover.answers[ply], cover.known[ply], s.stack.plies[ply].turns
    answers.start, answers.level, answers.heaviest = group.start, group.level, group.heaviest
    answers.size = 0
    for word in words_of(s, ply, group):
        answers.size += cover.is_answer[word]
    covered = group.size - answers.size
    answers.weight = group.weight - covered
    set_key(s, ply, group, turns)
    set_cover_key(s, known, group)
    known.size, known.lower, known.state = group.size, 0, BOUNDED
    if turns == 1:  # The last guess has to be an answer.
        known.lower, known.state = s.goal.loss * covered, EXACT
    elif covered == 0 or group.size <= turns:  # Every useful guess rules out a word.
        known.state = EXACT
    else:
        recall(s, known)
    return answers.size


@inline
def _find_losses(s: Workspace, ply: int, group: Group, budget: int) -> None:
    """Raise the group's bound to its least loss, or to the budget."""
    if group.state != EXACT and group.lower < budget:
        search_group(s, ply, group, losses_within(s.goal, budget))


@step
def _search(s: Workspace, cover: Cover, ply: int, group: Group, plain: int, budget: int) -> None:
    """Raise the bound on the group's extra to its value, or to the budget if that is less."""
    known = cover.known[ply]
    of_answers = losses_of(s.goal, plain)
    # If the budget limits the guesses, they rule out far more plays than a search for losses does.
    is_tight = budget < losses_within(s.goal, known.lower + 1)
    if not is_tight or s.stack.plies[ply].turns <= _TURNS_SEARCHED_FOR_LOSSES:
        _find_losses(s, ply, group, budget + of_answers)
    known.lower = max(known.lower, group.lower - of_answers)
    while known.state != EXACT and known.lower < budget and is_running(s):
        # One number of losses at a time.
        attempt = min(budget, losses_within(s.goal, known.lower + 1))
        known.lower = _cheapest(s, cover, ply, group, plain, attempt)
        known.state = EXACT if known.lower < attempt else BOUNDED


@step
def _plain_cost(s: Workspace, cover: Cover, ply: int, group: Group) -> int:
    """The cost of the group's answers alone. The search of its parent has left it in the table."""
    words, cost = words_of(s, ply, cover.answers[ply]), 0
    for budget in (s.goal.loss, NO_BUDGET):
        lay_out_part(cover.guessing, ply, group, words)
        cost = ply_cost(cover.guessing, ply + 1, budget)
        if cost < budget:
            break
    return cost


@step
def _cheapest(s: Workspace, cover: Cover, ply: int, group: Group, plain: int, budget: int) -> int:
    """The least extra if it is below the budget, and otherwise the budget.

    The budget allows just as many lost words as the group's bound, so only guesses are in question.
    The likeliest answers are tried first, since one of them often meets the bound.
    """
    here, known, answers = s.stack.plies[ply], cover.known[ply], cover.answers[ply]
    candidates, best = s.stack.candidates[ply], budget
    open_group(s, ply, group)
    for guess in words_of(s, ply, answers)[: _OWN_WORDS_TRIED * (answers.size <= _OWN_WORDS_TRIED)]:
        if best > known.lower:
            best = _try(s, cover, ply, group, guess, plain, best)
    # A limited breadth may miss every guess that loses so little. Then the widest ones get a turn.
    for by_answers in (True, False):
        if best <= known.lower or not (
            by_answers or (s.goal.breadth and best == losses_of(s.goal, best))
        ):
            break
        open_group(s, ply, group)
        _list(s, cover, ply, group, plain, best)
        if by_answers:
            _sort_by_merit(s, ply)
        for at in range(here.listed):
            guess, merit = candidates[at, 0], candidates[at, 1]
            least = least_cost(cover.guessing.goal, answers, merit, here.turns)
            if best <= known.lower or here.quota == 0 or not is_running(s):
                break
            if least >= _plain_budget(s, plain, known, best):
                continue
            if s.work > here.narrow_at and here.listed - at > s.tuning.few_candidates:
                narrow_once(s, ply, group)
            if not is_dominated(s, ply, guess) or (ply == 1 and cover.bars):
                best = _try(s, cover, ply, group, guess, plain, best)
    return best


@inline
def _plain_budget(s: Workspace, plain: int, known: Group, budget: int) -> int:
    """The budget for the answers alone: lose no more of them, and keep the extra in its budget."""
    spare_guesses = budget - losses_of(s.goal, known.lower)
    return min(plain + spare_guesses, losses_within(s.goal, plain + 1))


@inline
def _loss_budget(s: Workspace, plain: int, budget: int) -> int:
    """The budget for the weight lost: the answers that must be, and the covered words that may."""
    return losses_of(s.goal, plain) + losses_within(s.goal, budget)


@step
def _list(s: Workspace, cover: Cover, ply: int, group: Group, plain: int, budget: int) -> None:
    """List the guesses that pass two tests of merit, in order of their merit on the whole group.

    On the whole group a guess needs the merit to stay in the budget for losses, and on the answers
    the merit to stay in theirs. Each is listed with its merit on the answers.
    """
    here, answers, guessing = s.stack.plies[ply], cover.answers[ply], cover.guessing
    ranked, affordable = s.stack.candidates[ply], s.stack.candidates[ply + 1]
    plain_budget = _plain_budget(s, plain, cover.known[ply], budget)
    need = least_merit(guessing.goal, answers, here.turns, plain_budget)
    _, count = list_guesses(guessing, ply, answers, need, affordable)
    for at in range(count):
        cover.merits[affordable[at, 0]] = affordable[at, 1]
    # That list lacks the guesses that leave all answers in one group, whose merit is the heaviest
    # answer's weight. They may tell covered words apart, so they count if the answers can wait.
    can_wait = least_cost(guessing.goal, answers, answers.heaviest, here.turns) < plain_budget
    unlisted_merit = answers.heaviest if can_wait else 0
    need = least_merit(s.goal, group, here.turns, _loss_budget(s, plain, budget))
    here.best_merit, passed = list_guesses(s, ply, group, need, ranked)
    here.listed = 0
    for at in range(passed):
        guess = ranked[at, 0]
        merit = max(cover.merits[guess], unlisted_merit)
        if merit:
            ranked[here.listed, 0], ranked[here.listed, 1] = guess, merit
            here.listed += 1
    for at in range(count):
        cover.merits[affordable[at, 0]] = 0
    here.lists_all, here.quota = False, s.goal.breadth or NEVER
    here.narrow_at = s.work + narrowing_work(s, group.level, group.size)


@step
def _sort_by_merit(s: Workspace, ply: int) -> None:
    """Sort the ply's candidates by the merits that they are listed with. Ties keep their order."""
    ranked, found = s.stack.candidates[ply, : s.stack.plies[ply].listed], s.scanner.found
    best, least = 0, NEVER
    for at in range(len(ranked)):
        found[at, 0], found[at, 1] = ranked[at, 0], ranked[at, 1]
        best, least = max(best, ranked[at, 1]), min(least, ranked[at, 1])
    sort_found(s.scanner, ranked, best, best - least)


@step
def _try(
    s: Workspace, cover: Cover, ply: int, group: Group, guess: int, plain: int, budget: int
) -> int:
    """The extra with this guess if that is below the budget, and otherwise the budget.

    The guess has to pass three tests, the quickest first. If it does, it becomes the best guess.
    """
    known, loss_budget = cover.known[ply], _loss_budget(s, plain, budget)
    is_barred = ply == 1 and cover.bars and cover.is_barred[guess]
    refute_by_kept(s, ply, group, loss_budget)
    if (
        is_barred
        or is_refuted(s, ply, group, guess)
        or is_trapped(s, ply, group, guess, loss_budget)
    ):
        return budget
    # 1. The answers alone must stay in their budget.
    plain_budget = _plain_budget(s, plain, known, budget)
    answers_cost = _cost_to_answers(s, cover, ply, guess, plain_budget)
    if answers_cost >= plain_budget:
        if answers_cost >= s.goal.loss:
            refute_alike(s, ply, group, plain_budget)
        return budget
    s.stack.plies[ply].quota -= 1
    # 2. All the words together must stay in the budget for losses.
    split(s, ply, group, guess)
    if _bound_losses(s, ply + 1, loss_budget) >= loss_budget:
        refute_alike(s, ply, group, loss_budget)
        return budget
    # 3. So must the extra: what the guess adds to the answers' cost, and that of each group.
    added = answers_cost - plain
    extra = added + _extra_of_groups(s, cover, ply + 1, plain < s.goal.loss, budget - added)
    if extra >= budget:
        refute_alike(s, ply, group, loss_budget)
        return budget
    known.best_guess = guess
    return extra


@inline
def _cost_to_answers(s: Workspace, cover: Cover, ply: int, guess: int, budget: int) -> int:
    """The cost of the guess and the best play after it, for the answers of the group in hand."""
    guessing = cover.guessing
    split(guessing, ply, cover.answers[ply], guess)
    cost = ply_cost(guessing, ply + 1, budget)
    s.work, guessing.work = s.work + guessing.work, 0  # A limit on work is set on `s` alone.
    return cost


@inline
def _bound_losses(s: Workspace, ply: int, budget: int) -> int:
    """Give each group of the ply a lower bound on its losses, and return their sum."""
    s.stack.plies[ply].is_safe |= shuns_traps(s, budget)
    losses = raise_bounds(s, ply, look_up_groups(s, ply, budget), budget)
    # If words may be lost, find out in which groups. Otherwise each group would be searched as if
    # it could lose them all, and such a loose budget rules out few guesses.
    if losses < budget and not allows_no_loss(s.goal, budget):
        losses = search_groups(s, ply, losses, budget)
    return losses


@inline
def _extra_of_groups(s: Workspace, cover: Cover, ply: int, wins_answers: bool, budget: int) -> int:
    """The sum of the least extras of the ply's groups, or a bound on it that reaches the budget.

    If the best play wins all answers, then what a group loses is covered words. So its bound on
    losses stands in for its extra until that is known. Otherwise 0 does.
    """
    here, groups, total = s.stack.plies[ply], s.stack.groups[ply], 0
    for index in range(here.groups):
        total += wins_answers * groups[index].lower
    for index in range(here.groups):
        group = groups[index]
        if total < budget and group.size > here.turns:  # A smaller group has no extra.
            total -= wins_answers * group.lower
            total += _extra(s, cover, ply, group, budget - total)
    return total


@step
def guess_for_cover(
    s: Workspace, cover: Cover, words: Indices, history: Indices, turns: int
) -> int:
    """The first guess of least extra for these words, which begin with an answer.

    It is a barred guess only if no other is as good.
    """
    guessing, known, answers = cover.guessing, cover.known[1], 0
    for word in words:
        answers += cover.is_answer[word]
    has_choice, extra = turns > 1 and turns != UNLIMITED, 0
    enter(s, words, history, turns)
    if has_choice and len(words) > max(answers, turns):
        extra = best_for_cover(s, cover, NONE, NO_BUDGET)
    else:  # Whatever is best for the answers will do.
        cover.answers[0].size = answers
        cost = _plain_cost(s, cover, 0, s.stack.groups[0, 0])
        enter(guessing, words[:answers], history, turns)
        known.best_guess = first_to_meet(guessing, cost, NONE)
    if has_choice and is_running(s) and cover.is_barred[known.best_guess]:
        enter(s, words, history, turns)
        cover.bars = True
        best_for_cover(s, cover, NONE, extra + 1)
        cover.bars = False
    return known.best_guess
