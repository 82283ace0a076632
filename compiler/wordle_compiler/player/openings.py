"""The first turn, which has too many words to search again for each game."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

from solver_runtime.alphabet import Alphabet
from solver_runtime.colours import Row, is_won
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, split_by_colours
from wordle_compiler.openers.known import look_up
from wordle_compiler.openers.query import Query
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.defaults import daily_tree
from wordle_compiler.player.memory import Memory
from wordle_compiler.player.playbook import bundled
from wordle_compiler.player.rating import Rating
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort

_Groups = dict[tuple[Row, ...], Sequence[str]]
"""Words, by the rows that lead to them."""


def known_first_words(game: Game, effort: Effort) -> list[str]:
    """Good first words that stand in for a search, best first, unless a time limit asks for one.

    A daily game with a history is new each day, but its best first word hardly changes. So it has
    that of `wordle-solve`, and an everyday one. Another game may have a recorded best.
    """
    if effort.time_limit is not None:
        return []
    if not (game.daily and game.daily.used):
        known = look_up(game, Query(1, "average"))
        return list(known.words if known.proven else ())
    solver, plain = bundled(daily_tree(game.mode))[0], bundled("daily-common")[0]
    words = [solver.root.guess, plain.root.guess]
    is_usual = game.max_guesses == solver.max_guesses and all(w in game.guesses for w in words)
    return words if is_usual else []


def rate_opener(game: Game, opener: tuple[str, ...], effort: Effort) -> Rating:
    """Only those of its positions are searched that no earlier run has solved."""
    game = game.admitting(opener)
    memory, weight_of = Memory(game, "rating", effort), game.weight_of
    groups = {
        rows: {word: weight_of[word] for word in words}
        for rows, words in _groups_after(opener, game.answers, game.mode, game.alphabet).items()
    }
    rated: dict[tuple[Row, ...], Rating] = {}
    for rows, weights in groups.items():
        if is_won(rows) or len(weights) == 1:
            (word, weight), more = next(iter(weights.items())), int(not is_won(rows))
            lost = len(rows) + more > game.max_guesses
            rated[rows] = Rating(word, more, more * weight, more, more, lost, lost * weight, True)
        elif known := memory.get(memory.key(rows, weights)):
            rated[rows] = Rating(**known)
    if new := sorted(groups.keys() - rated.keys(), key=lambda rows: (len(groups[rows]), rows)):
        adviser = Adviser(game, (word for rows in new for word in groups[rows]), effort)
        for done, rows in enumerate(new):  # The time goes by size, and small ones leave theirs.
            share = sum(len(groups[later]) for later in new[done:]) // len(groups[rows])
            with effort.part(shares.AT_LEAST_A_MOMENT, among=share):
                rated[rows] = adviser.rate(adviser.position(rows))
            effort.check_interrupt()
            memory.put(memory.key(rows, groups[rows]), asdict(rated[rows]))
    weighted = sum(r.weighted_total + len(at) * sum(groups[at].values()) for at, r in rated.items())
    return Rating(
        opener[0],
        total=sum(rating.total + len(rows) * len(groups[rows]) for rows, rating in rated.items()),
        weighted_total=weighted,
        expected=weighted / game.weight,
        worst=max(len(rows) + rating.worst for rows, rating in rated.items()),
        lost=sum(rating.lost for rating in rated.values()),
        lost_weight=sum(rating.lost_weight for rating in rated.values()),
        proven=all(rating.proven for rating in rated.values()),
    )


@lru_cache(8)
def _groups_after(
    opener: tuple[str, ...], answers: tuple[str, ...], mode: str, _: Alphabet
) -> _Groups:
    """The positions where the opener ends, or has won."""
    problem = Problem(Game(answers, answers, mode), opener)
    groups: _Groups = {}
    waiting: _Groups = {(): answers}
    while waiting:
        rows, words = waiting.popitem()
        if is_won(rows) or (guess := problem.opener_word(rows, 0)) is None:
            groups[rows] = words
            continue
        below = split_by_colours(guess, words)
        waiting |= {(*rows, (guess, colours)): group for colours, group in below.items()}
    return groups
