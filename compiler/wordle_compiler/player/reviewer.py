"""Rating a finished game, turn by turn: what each guess cost, and how lucky its colours were."""

import time
from dataclasses import asdict, replace
from typing import Any

from solver_runtime import load
from solver_runtime.colours import Row, colours_of, is_won, words_that_fit
from solver_runtime.terminal import warn
from wordle_compiler.cache import RESULTS
from wordle_compiler.effort import Effort, share_of
from wordle_compiler.game.lists import everyday
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.player.advice import Adviser, Rating, usual_openers, words_left
from wordle_compiler.player.diary import Diary
from wordle_compiler.player.difficulty import difficulty
from wordle_compiler.player.played import Played, check_played, mode_of, read_played
from wordle_compiler.player.review import NOTICEABLE, Review, Turn
from wordle_compiler.reading.journal import Entry
from wordle_compiler.reading.typed import Rows
from wordle_compiler.search.position import Position

DEFAULT_SECONDS = 4
_FEW_ANSWERS = 100
"""Up to so many, the best first word is found so soon that it is not kept."""


def review(
    game: Game,
    guesses: Rows = (),
    *,
    grid: str | None = None,
    mode: str | None = None,
    effort: Effort | None = None,
) -> Review:
    """Rate a game, turn by turn. A grid with a star is in hard mode, unless `mode` is given.

    The effort's time limit is for each turn, and is `DEFAULT_SECONDS` unless it is given. With
    `math.inf` every figure is proven.
    """
    played = read_played(game, guesses, grid)
    return review_played(replace(game, mode=mode_of(game, played, mode)), played, effort)


def review_entry(diary: Diary, entry: Entry, effort: Effort | None = None) -> Review:
    """Rate a journal's game by what was known on its day. The result is kept for next time."""

    def search() -> dict[str, Any]:
        game = diary.game(entry.date, entry.mode)
        return asdict(review_played(game, Played(entry.rows, entry.answer), effort))

    limit = effort and effort.time_limit
    found = RESULTS.recall(["review", diary.terms(entry.date), entry[1:4], limit], search)
    for turn in found["turns"]:
        turn |= {
            name: turn[name] and Rating(**turn[name]) for name in ("played", "best", "everyday")
        }
    return Review(**found | {"turns": tuple(Turn(**turn) for turn in found["turns"])})


def review_played(game: Game, played: Played, effort: Effort | None = None) -> Review:
    """`review`, for rows that have been read."""
    rows, effort = played.rows, effort or Effort()
    check_played(game, played)
    left = (played.answer,) if played.answer else words_left(game, rows)[0]
    if left[0] not in game.weight_of:
        warn(f"{left[0]} is not a listed answer; the review adds it")
    reviewer, par, solver = _Reviewer(game, left, rows, effort), None, None
    turns = reviewer.turns()
    if played.answer:
        solver = reviewer.guesses_for(played.answer)
        par = difficulty(game, [played.answer], effort=Effort(effort.jobs))[0].par
    effort.check_interrupt()
    answer = rows[-1][0] if is_won(rows) else None
    return Review(turns, answer, game.max_guesses, played.answer, par, game.mode, solver)


class _Reviewer:
    """Rates the rows in the game, whose answers gain any of the words `left` that they lack."""

    def __init__(
        self, game: Game, left: tuple[str, ...], rows: tuple[Row, ...], effort: Effort
    ) -> None:
        self.game, self.rows, self.effort = game, rows, effort
        self.seconds = effort.seconds(DEFAULT_SECONDS)
        self.adviser = Adviser(game.with_answers({*game.answers, *left}), effort, game, rows)
        self.usual_openers = usual_openers(game, effort)
        self.first_word, self.turns_with_the_solver = "", _turns_with_the_solver(game, rows)
        self.number = self.adviser.engine.matrix.number
        # Commonness is known only for English. In another language the answers stand in for it.
        common = everyday(self.number)
        self.common = set(common if 8 * len(common) > len(self.number) else game.answers)

    def turns(self) -> tuple[Turn, ...]:
        """They are rated from the last, since each one's luck depends on the next."""
        adviser, rows = self.adviser, self.rows
        turns, expected_next = list[Turn](), 0.0
        if not is_won(rows):
            onward, _ = adviser.rate_best(adviser.position(rows), 1, self._deadline())
            expected_next = onward[0].expected
        for turn in reversed(range(len(rows))):
            turns.insert(0, self._turn(turn, expected_next))
            expected_next = turns[0].best.expected
        return tuple(turns)

    def guesses_for(self, answer: str) -> int:
        """How long the solver's game is for this answer. `turns` must have found its first word."""
        if answer == self.first_word:
            return 1
        position = self.adviser.position([(self.first_word, colours_of(self.first_word, answer))])
        return self.adviser.guesses_for(position, self.number[answer], self._deadline())

    def _turn(self, turn: int, expected_next: float) -> Turn:
        (guess, colours), earlier = self.rows[turn], self.rows[:turn]
        position, deadline = self.adviser.position(earlier), self._deadline()
        played = self._rate(position, guess, share_of(deadline, 0.5))
        if turn == 0 and len(position.words) > _FEW_ANSWERS:
            rivals, proven = self._first_words(position, played)
        else:
            rivals, proven = self._rivals(position, deadline, played)
        is_planned = 0 < turn < self.turns_with_the_solver and rivals[0].rank < played.rank
        if is_planned:
            rivals, proven = [], False
        best = min([played, *rivals], key=lambda rating: rating.rank)
        if turn == 0:
            self.first_word = rivals[0].word
        plain = [r for r in rivals if r.word in self.common and _is_clearly_better(r, played)]
        return Turn(
            colours,
            len(position.words),
            played,
            best,
            luck=played.expected - 1 - expected_next,
            proven=proven and played.proven,
            everyday=min(plain, key=lambda rating: rating.rank, default=None),
            fits=bool(words_that_fit([guess], earlier)),
            best_fits=bool(words_that_fit([best.word], earlier)),
            is_planned=is_planned,
        )

    def _rivals(
        self, position: Position, deadline: float, played: Rating | None = None
    ) -> tuple[list[Rating], bool]:
        """The best guess and, if needed, the best everyday one; and whether that is proven."""
        found, proven = self.adviser.rate_best(position, 1, deadline)
        if found[0].word in self.common or (played and not _is_clearly_better(found[0], played)):
            return found, proven
        deadline = share_of(self._deadline(), 0.5)
        return found + self.adviser.rate_best(position, 1, deadline, self.common)[0], proven

    def _first_words(self, position: Position, played: Rating) -> tuple[list[Rating], bool]:
        """`_rivals` for the first turn, which is the same position in every review of a game."""

        def search() -> tuple[list[str], bool]:
            found, proven = self._rivals(position, self._deadline())
            self.effort.check_interrupt()
            return [rating.word for rating in found], proven

        words, proven = self.usual_openers, False
        if not words:
            terms = Problem(self.adviser.engine.game).terms()
            words, proven = RESULTS.recall(["first words", terms, self.seconds], search)
        rivals = list[Rating]()
        for word in words:  # If the best word is no better than the played one, nor is the other.
            if word == played.word:
                rivals.append(played)
            elif not rivals or _is_clearly_better(rivals[0], played):
                rivals.append(self._rate(position, word, self._deadline()))
        return rivals, proven and rivals[0].proven

    def _rate(self, position: Position, word: str, deadline: float) -> Rating:
        reuses_plays = bool(self.usual_openers) and not position.turn
        return self.adviser.rate(position, self.number[word], deadline, reuses_plays)

    def _deadline(self) -> float:
        return time.monotonic() + self.seconds


def _turns_with_the_solver(game: Game, rows: tuple[Row, ...]) -> int:
    """For how many turns the rows follow the bundled tree `daily`, if this is that tree's game."""
    if not game.daily or game_of(tree := load("daily")) != game:
        return 0
    node = tree.root
    for turn, (guess, colours) in enumerate(rows):
        if guess != node.guess or colours not in node.branches:
            return turn + (guess == node.guess)
        node = node.branches[colours]
    return len(rows)


def _is_clearly_better(rival: Rating, played: Rating) -> bool:
    if rival.lost_weight != played.lost_weight:
        return rival.lost_weight < played.lost_weight
    return played.expected - rival.expected >= NOTICEABLE
