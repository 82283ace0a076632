"""Rating a finished game, turn by turn: what each guess cost, and how lucky its colours were."""

import time
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from solver_runtime import Tree, load
from solver_runtime.colours import Row, colours_of, is_won, words_that_fit
from solver_runtime.errors import NoBranchError
from solver_runtime.terminal import warn
from wordle_compiler.game.lists import everyday
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.player.advice import Adviser, Rating, usual_openers, words_left
from wordle_compiler.player.day_tree import tree_of_day, usual_opener
from wordle_compiler.player.defaults import DAY_TREE_SECONDS, daily_tree
from wordle_compiler.player.diary import Diary
from wordle_compiler.player.difficulty import difficulty
from wordle_compiler.player.played import Played, check_played, mode_of, read_played
from wordle_compiler.player.review import NOTICEABLE, Review, Turn
from wordle_compiler.reading.journal import Entry
from wordle_compiler.reading.typed import Rows
from wordle_compiler.search.position import Position
from wordle_compiler.system.cache import RESULTS
from wordle_compiler.system.effort import Effort, share_of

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
        return asdict(
            review_played(game, Played(entry.rows, entry.answer), effort, scores_solver=True)
        )

    limit = effort and effort.time_limit
    found = RESULTS.recall(["review", diary.terms(entry.date), entry[1:4], limit], search)
    for turn in found["turns"]:
        turn |= {
            name: turn[name] and Rating(**turn[name]) for name in ("played", "best", "everyday")
        }
    return Review(**found | {"turns": tuple(Turn(**turn) for turn in found["turns"])})


def review_played(
    game: Game,
    played: Played,
    effort: Effort | None = None,
    followed: Tree | None = None,
    scores_solver: bool = False,
) -> Review:
    """`review`, for rows that have been read.

    A guess costs nothing if `wordle-solve` plays it in this game, or if the tree `followed` does.
    The solver's score may take a build, so it is found only on request.
    """
    rows, effort = played.rows, effort or Effort()
    check_played(game, played)
    left = (played.answer,) if played.answer else words_left(game, rows)[0]
    if left[0] not in game.weight_of:
        warn(f"{left[0]} is not a listed answer; the review adds it")
    reviewer, par, solver = _Reviewer(game, left, rows, effort, followed), None, None
    turns = reviewer.turns()
    if played.answer:
        solver = reviewer.guesses_for(played.answer) if scores_solver else None
        par = difficulty(game, [played.answer], effort=Effort(effort.jobs))[0].par
    effort.check_interrupt()
    answer = rows[-1][0] if is_won(rows) else None
    return Review(turns, answer, game.max_guesses, played.answer, par, game.mode, solver)


class _Reviewer:
    """Rates the rows in the game, whose answers gain any of the words `left` that they lack."""

    def __init__(
        self,
        game: Game,
        left: tuple[str, ...],
        rows: tuple[Row, ...],
        effort: Effort,
        followed: Tree | None,
    ) -> None:
        self.game, self.rows, self.effort = game, rows, effort
        self.seconds = effort.seconds(DEFAULT_SECONDS)
        self.adviser = Adviser(game.with_answers({*game.answers, *left}), effort, game, rows)
        self.usual_openers = usual_openers(game, effort)
        self.first_word, self.followed, self.solvers_opener = "", followed, solvers_opener(game)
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
        if self.solvers_opener not in ("", answer):
            node, guesses = (
                solvers_tree(self.game, colours_of(self.solvers_opener, answer), self.effort).root,
                1,
            )
            while node.guess != answer:
                node, guesses = node.after(colours_of(node.guess, answer)), guesses + 1
            return guesses
        if answer == (self.solvers_opener or self.first_word):
            return 1
        position = self.adviser.position([(self.first_word, colours_of(self.first_word, answer))])
        return self.adviser.guesses_for(position, self.number[answer], self._deadline())

    def _turn(self, turn: int, expected_next: float) -> Turn:
        (guess, colours), earlier = self.rows[turn], self.rows[:turn]
        position, deadline = self.adviser.position(earlier), self._deadline()
        played = self._rate(position, guess, share_of(deadline, 0.5))
        is_planned = turn == 0 and guess == self.solvers_opener
        if is_planned:
            rivals, proven = [played], False
        elif turn == 0 and len(position.words) > _FEW_ANSWERS:
            rivals, proven = self._first_words(position, played)
        else:
            rivals, proven = self._rivals(position, deadline, played)
        if turn and rivals[0].rank < played.rank and self._follows_the_solver(turn):
            is_planned, rivals, proven = True, [], False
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

    def _follows_the_solver(self, turn: int) -> bool:
        """Whether the guesses up to this one are those of `wordle-solve`."""
        rows = self.rows[: turn + 1]
        if self.followed and _follows(self.followed, rows):
            return True
        return rows[0][0] == self.solvers_opener and _follows(self._solvers_tree, rows)

    @cached_property
    def _solvers_tree(self) -> Tree:
        return solvers_tree(self.game, self.rows[0][1], self.effort)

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


def solvers_opener(game: Game) -> str:
    """The first word of `wordle-solve`, if some history and mode make this the game it plays."""
    if not game.daily:
        return ""
    usual = game_of(load(daily_tree(game.mode)))
    is_its_game = (game.guesses, game.max_guesses) == (usual.guesses, usual.max_guesses)
    return usual_opener(game)[0] if is_its_game else ""


def solvers_tree(game: Game, colours: str, effort: Effort) -> Tree:
    """A tree that plays as `wordle-solve` does, once its first word has got these colours."""
    return tree_of_day(game, usual_opener(game), Effort(effort.jobs, DAY_TREE_SECONDS), colours)


def _follows(tree: Tree, rows: tuple[Row, ...]) -> bool:
    node = tree.root
    try:
        for guess, colours in rows[:-1]:
            if guess != node.guess:
                return False
            node = node.after(colours)
    except NoBranchError:
        return False
    return node.guess == rows[-1][0]


def _is_clearly_better(rival: Rating, played: Rating) -> bool:
    if rival.lost_weight != played.lost_weight:
        return rival.lost_weight < played.lost_weight
    return played.expected - rival.expected >= NOTICEABLE
