"""The first turn, which has too many words to search again for each game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import lru_cache

from solver_runtime.alphabet import Alphabet
from solver_runtime.colours import Row, is_won
from wordle_compiler.game.lists import everyday
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, split_by_colours
from wordle_compiler.openers.known import look_up
from wordle_compiler.openers.query import Query
from wordle_compiler.player.adviser import Advisers
from wordle_compiler.player.defaults import daily_tree
from wordle_compiler.player.memory import Finding, Memory
from wordle_compiler.player.playbook import bundled
from wordle_compiler.player.rating import Rating
from wordle_compiler.system import shares
from wordle_compiler.system.cache import RESULTS
from wordle_compiler.system.effort import Effort

_Rows = tuple[Row, ...]
_Groups = dict[_Rows, Sequence[str]]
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


@contextmanager
def a_turns_time(effort: Effort) -> Iterator[None]:
    effort.restart()
    with effort.search(shares.REVIEW_OF_A_TURN):
        yield


def everyday_words(game: Game) -> frozenset[str]:
    """Commonness is known only for English. In another language the answers stand in for it."""
    common = _everyday(game.guesses)
    return common if 8 * len(common) > len(game.guesses) else frozenset(game.answers)


@lru_cache(1)
def _everyday(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(everyday(words))


class Openings:
    """The first turns of games that differ only in their answers, weights and mode."""

    def __init__(self, advisers: Advisers) -> None:
        self._advisers, self._effort = advisers, advisers.effort
        # Even reading an opener's positions back from the disk takes longer than a day's search.
        self._last_rated = lru_cache(8)(lambda opener, mode: dict[_Rows, tuple[object, Rating]]())

    def best_words(self, game: Game) -> tuple[list[str], bool]:
        """The best first word and the best everyday one, and whether the first is proven best."""
        effort = self._effort

        def search() -> tuple[list[str], bool]:
            adviser = self._advisers.of(game, game.answers)
            with a_turns_time(effort):
                words, proven = adviser.best_guesses(adviser.position(()), 1)
            if words[0] not in (common := everyday_words(game)):
                with a_turns_time(effort), effort.part(shares.HALF):
                    words += adviser.best_guesses(adviser.position(()), 1, common)[0]
            return words, proven

        if game.daily and game.daily.used and (words := known_first_words(game, effort)):
            return words, False
        terms = ["first words", Problem(game).terms(), effort.time_limit]
        words, proven = RESULTS.recall(terms, search)
        return list(map(game.own, words)), proven

    def rate(self, game: Game, opener: tuple[str, ...]) -> Rating:
        """Only those of its positions are searched that no earlier run has solved."""
        game, last = game.admitting(opener), self._last_rated(opener, game.mode)
        groups = _groups_after(opener, game.answers, game.mode, game.alphabet)
        weights = {at: {word: game.weight_of[word] for word in groups[at]} for at in groups}
        changed = {at: own for at, own in weights.items() if at not in last or last[at][0] != own}
        with a_turns_time(self._effort):
            last |= {at: (weights[at], rating) for at, rating in self._rate_each(game, changed)}
            rated = {at: last[at][1] for at in groups}
            worst = 0  # Only the positions with the longest games are searched for shorter ones.
            for at in sorted(rated, key=lambda at: (-len(at) - rated[at].worst, len(groups[at]))):
                if len(at) + rated[at].worst > worst:
                    ((_, shortest),) = self._rate_each(game, {at: weights[at]}, shortens=True)
                    worst = max(worst, len(at) + shortest.worst)
        total = sum(
            r.weighted_total + len(at) * sum(weights[at].values()) for at, r in rated.items()
        )
        return Rating(
            opener[0],
            total=sum(rating.total + len(at) * len(groups[at]) for at, rating in rated.items()),
            weighted_total=total,
            expected=total / game.weight,
            worst=worst,
            lost=sum(rating.lost for rating in rated.values()),
            lost_weight=sum(rating.lost_weight for rating in rated.values()),
            proven=all(rating.proven for rating in rated.values()),
        )

    def _rate_each(
        self, game: Game, positions: dict[_Rows, dict[str, int]], shortens: bool = False
    ) -> Iterator[tuple[_Rows, Rating]]:
        effort, memory, new = self._effort, Memory(game, "rating", self._effort), []
        for rows, weights in sorted(positions.items(), key=lambda each: (len(each[1]), each[0])):
            if len(weights) == 1:
                (word, weight), more = next(iter(weights.items())), int(not is_won(rows))
                lost = len(rows) + more > game.max_guesses
                yield rows, Rating(word, more, more * weight, more, more, lost, lost * weight, True)
                continue
            known, is_due = memory.get(memory.key(rows, weights, shortens))
            if is_due:
                new.append(rows)
            else:
                yield rows, Rating(**known[0])
        if not (words := [word for rows in new for word in positions[rows]]):
            return
        adviser, words_left = self._advisers.of(game, words), len(words)
        for rows in new:  # The time goes by size, and small ones leave theirs.
            with effort.part(shares.AT_LEAST_A_MOMENT, among=words_left // len(positions[rows])):
                rating = adviser.rate(adviser.position(rows), shortens=shortens)
            effort.check_interrupt()
            words_left -= len(positions[rows])
            finding = Finding(asdict(rating), rating.rank, rating.proven, not rating.proven)
            yield (
                rows,
                Rating(**memory.put(memory.key(rows, positions[rows], shortens), finding)[0]),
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
