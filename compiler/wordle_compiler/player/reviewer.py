"""Rating a finished game, turn by turn: what each guess cost, and how lucky its colours were."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import date
from functools import cached_property
from typing import Any

from solver_runtime.colours import Row, colours_of, is_won, words_that_fit
from solver_runtime.terminal import note, warn
from wordle_compiler.game.lists import everyday
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.diary import Diary, GameLike, diary_of
from wordle_compiler.player.difficulty import Pars
from wordle_compiler.player.openings import known_first_words, rate_opener
from wordle_compiler.player.playbook import Playbook, fitting, words_left
from wordle_compiler.player.played import Played, check_played, read_played
from wordle_compiler.player.rating import NOTICEABLE, Rating
from wordle_compiler.player.review import Review, Turn
from wordle_compiler.reading.dates import day_of_puzzle
from wordle_compiler.reading.journal import Entry
from wordle_compiler.reading.typed import Rows
from wordle_compiler.system import shares
from wordle_compiler.system.cache import RESULTS
from wordle_compiler.system.effort import Effort

_MANY_WORDS, _DEAREST_SAFETY = 30, 0.15


def review(
    game: GameLike,
    guesses: Rows = (),
    *,
    grid: str | bytes | None = None,
    mode: str | None = None,
    day: date | str | None = None,
    opener: str | Sequence[str] = (),
    effort: Effort | None = None,
) -> Review:
    """Rate a game, turn by turn. A grid with a star is in hard mode, unless `mode` is given.

    A diary's journal gets the game. Without guesses, its last game is rated, or that of `day`.
    A game with no date whose answer is a past one is taken for an old puzzle.

    The effort's time limit is for each turn, and is four seconds unless it is given. With
    `math.inf` every figure is proven.
    """
    diary, effort = diary_of(game, opener), effort or Effort()
    when = day_of_puzzle(day) or diary.day
    if diary.journal and not guesses and grid is None:
        entry = diary.last_entry(when)
        entry, when = entry._replace(mode=mode or entry.mode), entry.date
        played = Played(entry.rows, entry.answer)
    else:
        played = read_played(diary.plain, guesses, grid)
        entry = diary.entry_for(played, mode, when)
        if diary.journal:
            note(diary.add(entry))
    has_date = bool(when or (played.grid and played.grid.day))
    playbook = diary.playbook(entry.date, entry.mode)
    old = None if has_date else diary.as_old_puzzle(played.answer, entry.mode)
    if diary.journal and not old:
        result = review_entry(diary, entry, effort)
    else:  # The answer may be a repeat, so a game that follows today's solver is not charged.
        result = review_played([old, playbook] if old else [playbook], played, effort)
    is_dated = has_date or (diary.has_own_history and not old)
    judged = (old or playbook).game
    return replace(result, game=judged, date=entry.date if is_dated else None, is_old=bool(old))


def review_entry(diary: Diary, entry: Entry, effort: Effort, pars: Pars | None = None) -> Review:
    """Rate a journal's game by what was known on its day. The result is kept for next time."""

    def search() -> dict[str, Any]:
        playbook = diary.playbook(entry.date, entry.mode)
        played = Played(entry.rows, entry.answer)
        result = review_played([playbook], played, effort, pars or Pars(diary.plain, effort))
        guesses = _solvers_guesses(playbook, entry.answer, effort) if entry.answer else None
        return asdict(replace(result, solver_guesses=guesses))

    terms = ["review", diary.terms(entry.date), entry[1:4], effort.time_limit]
    found = RESULTS.recall(terms, search)
    for turn in found["turns"]:
        for name in ("played", "best", "everyday"):
            turn[name] = turn[name] and Rating(**turn[name])
    return Review(**found | {"turns": tuple(Turn(**turn) for turn in found["turns"])})


def review_played(
    playbooks: Sequence[Playbook], played: Played, effort: Effort, pars: Pars | None = None
) -> Review:
    """Rate the rows in the first playbook's game. A guess that any of them plays costs nothing."""
    game, rows, solution = playbooks[0].game, played.rows, played.answer
    check_played(game, played)
    left = (solution,) if solution else words_left(game, rows)[0]
    if left[0] not in game.weight_of:
        warn(f"{left[0]} is not a listed answer; the review adds it")
    with effort.search(shares.UNTIMED):
        turns = _Reviewer(playbooks, left, rows, effort).turns()
        par = (pars or Pars(game, effort)).of(solution, game.mode) if solution else None
    answer = rows[-1][0] if is_won(rows) else None
    return Review(turns, answer, game.max_guesses, solution, par, game.mode)


@contextmanager
def a_turns_time(effort: Effort) -> Iterator[None]:
    effort.restart()
    with effort.search(shares.REVIEW_OF_A_TURN):
        yield


def _solvers_guesses(playbook: Playbook, answer: str, effort: Effort) -> int:
    """How long the solver's own game is. Where it has no first word, it takes the best."""
    rows: tuple[Row, ...] = ()
    while not is_won(rows):
        with a_turns_time(effort):
            if rows or playbook.planned(rows):
                guess = playbook.guess(rows, effort)
            else:
                guess = first_words(playbook.game, effort)[0][0]
        rows += ((guess, colours_of(guess, answer)),)
    return len(rows)


def first_words(game: Game, effort: Effort) -> tuple[list[str], bool]:
    """The best first word and the best everyday one, and whether the first is proven best."""

    def search() -> tuple[list[str], bool]:
        adviser = Adviser(game, game.answers, effort)
        with a_turns_time(effort):
            words, proven = adviser.best_guesses(adviser.position(()), 1)
        if words[0] not in (common := _everyday(game)):
            with a_turns_time(effort), effort.part(shares.HALF):
                words += adviser.best_guesses(adviser.position(()), 1, common)[0]
        return words, proven

    if game.daily and game.daily.used and (words := known_first_words(game, effort)):
        return words, False
    words, proven = RESULTS.recall(
        ["first words", Problem(game).terms(), effort.time_limit], search
    )
    return list(map(game.own, words)), proven


def _everyday(game: Game) -> set[str]:
    """Commonness is known only for English. In another language the answers stand in for it."""
    common = everyday(game.guesses)
    return set(common if 8 * len(common) > len(game.guesses) else game.answers)


class _Reviewer:
    """The game's answers gain any of the words `left` that they lack."""

    def __init__(
        self,
        playbooks: Sequence[Playbook],
        left: tuple[str, ...],
        rows: tuple[Row, ...],
        effort: Effort,
    ) -> None:
        self.playbooks, self.playbook = playbooks, playbooks[0]
        self.rows, self.effort = rows, effort
        game = self.playbook.game
        self.game = game if left[0] in game.weight_of else game.with_answers({*game.answers, *left})

    @cached_property
    def adviser(self) -> Adviser:
        """For all turns but the first."""
        answers = fitting(self.game.answers, self.rows[:1])
        return Adviser(self.game.admitting(self.playbook.opener), answers, self.effort, self.rows)

    @cached_property
    def common(self) -> set[str]:
        return _everyday(self.game)

    def turns(self) -> tuple[Turn, ...]:
        """They are rated from the last, since each one's luck depends on the next."""
        rows, turns, expected_next = self.rows, list[Turn](), 0.0
        if not is_won(rows):
            with a_turns_time(self.effort):
                expected_next = self.adviser.rate(self.adviser.position(rows)).expected
        for turn in reversed(range(len(rows))):
            turns.insert(0, self._turn(rows[:turn], rows[turn], expected_next))
            expected_next = turns[0].best.expected - turns[0].safety
        return tuple(turns)

    def _turn(self, earlier: tuple[Row, ...], row: Row, expected_next: float) -> Turn:
        guess, colours = row
        is_opener = any(guess == each.opener_word(earlier) for each in self.playbooks)
        rate = self._rate_later if earlier else self._rate_first
        played, rivals, proven = rate(earlier, guess, is_opener)
        best, reason, safety = min([played, *rivals], key=_rank), None, 0.0
        if is_opener:
            reason = "opener"
        elif self._may_be_the_solvers(earlier, played, best) and (
            solver := self._playbook_that_plays(earlier, guess)
        ):
            is_safe = earlier and solver.covered and played.lost_weight == best.lost_weight
            reason, safety = ("safe", played.expected - best.expected) if is_safe else ("solver", 0)
            best, rivals, proven = played, [], False
        plain = [r for r in rivals if _is_clearly_better(r, played) and r.word in self.common]
        return Turn(
            colours,
            len(fitting(self.game.answers, earlier)),
            played,
            best,
            luck=played.expected - 1 - expected_next,
            proven=proven and played.proven,
            everyday=min(plain, key=_rank, default=None),
            fits=bool(words_that_fit([guess], earlier)),
            best_fits=bool(words_that_fit([best.word], earlier)),
            reason=reason,
            safety=safety,
        )

    def _rate_first(
        self, _: tuple[Row, ...], guess: str, is_opener: bool
    ) -> tuple[Rating, list[Rating], bool]:
        """The guess, its rivals, and whether it is proven that the first of those is the best."""

        def rate(*words: str) -> Rating:
            with a_turns_time(self.effort):
                return rate_opener(self.game, words, self.effort)

        if is_opener:
            return rate(*self.playbook.opener or [guess]), [], False
        played, rivals = rate(guess), list[Rating]()
        words, proven = first_words(self.game, self.effort)
        for word in words:  # If the best word is no better than the played one, nor is the other.
            if not rivals or _is_clearly_better(rivals[0], played):
                rivals.append(played if word == guess else rate(word))
        return played, rivals, proven and rivals[0].proven

    def _rate_later(
        self, earlier: tuple[Row, ...], guess: str, is_opener: bool
    ) -> tuple[Rating, list[Rating], bool]:
        adviser, effort = self.adviser, self.effort
        position = adviser.position(earlier)
        with a_turns_time(effort):
            with effort.part(shares.ALL if is_opener else shares.HALF):
                played = adviser.rate(position, guess, self.playbook.opener)
            if is_opener or played.total == 1:
                return played, [], not is_opener
            rivals, proven = adviser.rate_best(position, 1)
        if _is_clearly_better(rivals[0], played) and rivals[0].word not in self.common:
            with a_turns_time(effort), effort.part(shares.HALF):
                rivals += adviser.rate_best(position, 1, self.common)[0]
        return played, rivals, proven

    def _may_be_the_solvers(self, earlier: tuple[Row, ...], played: Rating, best: Rating) -> bool:
        """Asking the solver takes long among many words, where its safety costs very little."""
        if best is played:
            return False
        if not earlier or earlier[0][0] in self.playbook.opener:
            return True
        is_dear = played.expected - best.expected > _DEAREST_SAFETY
        return not (is_dear and len(fitting(self.game.answers, earlier)) >= _MANY_WORDS)

    def _playbook_that_plays(self, earlier: tuple[Row, ...], guess: str) -> Playbook | None:
        """A tree without a proof may be a poor one, so following that is no excuse."""
        for playbook in self.playbooks:
            if playbook.is_solvers and (playbook.tree is None or playbook.tree.proven):
                with a_turns_time(self.effort):
                    own = playbook.guess(earlier, self.effort) if earlier else playbook.planned(())
                if guess == own:
                    return playbook
        return None


def _rank(rating: Rating) -> tuple[int, int]:
    return rating.rank


def _is_clearly_better(rival: Rating, played: Rating) -> bool:
    if rival.lost_weight != played.lost_weight:
        return rival.lost_weight < played.lost_weight
    return played.expected - rival.expected >= NOTICEABLE
