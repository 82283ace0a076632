"""Rating a finished game, turn by turn: what each guess cost, and how lucky its colours were."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from solver_runtime.colours import Row, colours_of, is_won, words_that_fit
from solver_runtime.terminal import note, warn
from wordle_compiler.game.rules import Game
from wordle_compiler.player.adviser import Advisers
from wordle_compiler.player.diary import Diary, GameLike, diary_of
from wordle_compiler.player.difficulty import pars_of
from wordle_compiler.player.openings import Openings, a_turns_time, everyday_words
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
    reviewer = Reviewer(diary.plain, effort)
    if diary.journal and not old:
        result = reviewer.of_entry(diary, entry)
    else:  # The answer may be a repeat, so a game that follows today's solver is not charged.
        result = reviewer.of_game([old, playbook] if old else [playbook], played)
    is_dated = has_date or (diary.has_own_history and not old)
    judged = (old or playbook).game
    return replace(result, game=judged, date=entry.date if is_dated else None, is_old=bool(old))


class Reviewer:
    """For games with the words of the `plain` one. What they have in common is set up once."""

    def __init__(self, plain: Game, effort: Effort) -> None:
        self.effort, self.advisers = effort, Advisers(effort)
        self.openings = Openings(self.advisers)
        self._plain, self._pars = plain, defaultdict[str, dict[str, float]](dict)

    def pars(self, mode: str, answers: Collection[str]) -> dict[str, float]:
        """Many are worked out far sooner together than one by one."""
        if not self._pars[mode].keys() >= set(answers):
            with self.effort.search(shares.UNTIMED):
                self._pars[mode] = pars_of(replace(self._plain, mode=mode), answers, self.effort)
        return self._pars[mode]

    def of_entry(self, diary: Diary, entry: Entry) -> Review:
        """Rate a journal's game by what was known on its day. The result is kept for next time."""

        def search() -> dict[str, Any]:
            playbook = diary.playbook(entry.date, entry.mode)
            result = self.of_game([playbook], Played(entry.rows, entry.answer))
            guesses = self._solvers_guesses(playbook, entry.answer) if entry.answer else None
            return asdict(replace(result, solver_guesses=guesses))

        terms = ["review", diary.terms(entry.date), entry[1:4], self.effort.time_limit]
        found = RESULTS.recall(terms, search)
        for turn in found["turns"]:
            for name in ("played", "best", "everyday"):
                turn[name] = turn[name] and Rating(**turn[name])
        return Review(**found | {"turns": tuple(Turn(**turn) for turn in found["turns"])})

    def of_game(self, playbooks: Sequence[Playbook], played: Played) -> Review:
        """Rate the rows in the first playbook's game. A guess that any of them plays is free."""
        game, rows, solution = playbooks[0].game, played.rows, played.answer
        check_played(game, played)
        left = (solution,) if solution else words_left(game, rows)[0]
        if left[0] not in game.weight_of:
            warn(f"{left[0]} is not a listed answer; the review adds it")
            game = game.with_answers({*game.answers, *left})
        par = self.pars(game.mode, [solution])[solution] if solution else None
        with self.effort.search(shares.UNTIMED):
            turns = _Turns(self, game, playbooks, rows).rate()
        answer = rows[-1][0] if is_won(rows) else None
        return Review(turns, answer, game.max_guesses, solution, par, game.mode)

    def _solvers_guesses(self, playbook: Playbook, answer: str) -> int:
        """How long the solver's own game is. Where it has no first word, it takes the best."""
        rows: tuple[Row, ...] = ()
        while not is_won(rows):
            with a_turns_time(self.effort):
                if rows or playbook.planned(rows):
                    guess = playbook.guess(rows, self.effort)
                else:
                    guess = self.openings.best_words(playbook.game)[0][0]
            rows += ((guess, colours_of(guess, answer)),)
        return len(rows)


class _Turns:
    """The turns of one game."""

    def __init__(
        self, reviewer: Reviewer, game: Game, playbooks: Sequence[Playbook], rows: tuple[Row, ...]
    ) -> None:
        self.openings, self.effort = reviewer.openings, reviewer.effort
        self.game, self.playbooks, self.rows = game, playbooks, rows
        self.opener, self.common = playbooks[0].opener, everyday_words(game)
        admitted = game.admitting([*self.opener, *(guess for guess, _ in rows)])
        self.adviser = reviewer.advisers.of(admitted, fitting(game.answers, rows[:1]))

    def rate(self) -> tuple[Turn, ...]:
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
        best, safety = min([played, *rivals], key=_rank), 0.0
        if reason := "opener" if is_opener else self._solvers_reason(earlier, played, best):
            safety = played.expected - best.expected if reason == "safe" else 0.0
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
        if is_opener:
            return self.openings.rate(self.game, self.opener or (guess,)), [], False
        played, rivals = self.openings.rate(self.game, (guess,)), list[Rating]()
        words, proven = self.openings.best_words(self.game)
        for word in words:  # If the best word is no better than the played one, nor is the other.
            if not rivals or _is_clearly_better(rivals[0], played):
                rivals.append(self.openings.rate(self.game, (word,)))
        return played, rivals, proven and rivals[0].proven

    def _rate_later(
        self, earlier: tuple[Row, ...], guess: str, is_opener: bool
    ) -> tuple[Rating, list[Rating], bool]:
        adviser, effort = self.adviser, self.effort
        position = adviser.position(earlier)
        with a_turns_time(effort):
            with effort.part(shares.ALL if is_opener else shares.HALF):
                played = adviser.rate(position, guess, self.opener)
            if is_opener or played.total == 1:
                return played, [], not is_opener
            rivals, proven = adviser.rate_best(position, 1)
        if _is_clearly_better(rivals[0], played) and rivals[0].word not in self.common:
            with a_turns_time(effort), effort.part(shares.HALF):
                rivals += adviser.rate_best(position, 1, self.common)[0]
        return played, rivals, proven

    def _solvers_reason(self, earlier: tuple[Row, ...], played: Rating, best: Rating) -> str | None:
        """Why the solver plays that guess and not the best one, if it does."""
        for playbook in self.playbooks:
            if best is not played and playbook.is_sound and (earlier or playbook.planned(())):
                with a_turns_time(self.effort):
                    if self._is_played_by(playbook, earlier, played, best):
                        return playbook.reason(earlier, played, best) or "solver"
        return None

    def _is_played_by(
        self, playbook: Playbook, earlier: tuple[Row, ...], played: Rating, best: Rating
    ) -> bool:
        """Finding the solver's own guess takes far longer than ruling one out."""
        if known := playbook.guesses(earlier, self.effort, may_search=False):
            return played.word in known
        is_dear = played.expected - best.expected > _DEAREST_SAFETY
        is_large = len(fitting(self.game.answers, earlier)) >= _MANY_WORDS
        if is_dear and is_large and earlier[0][0] not in self.opener:
            return False  # Here even that can take seconds, and safety costs the solver far less.
        covered = [word for word in fitting(self.game.others, earlier) if word in playbook.covered]
        if playbook.game is self.game and self.adviser.is_beaten(earlier, covered, played, best):
            return False
        return played.word == playbook.guess(earlier, self.effort)


def _rank(rating: Rating) -> tuple[int, int]:
    return rating.rank


def _is_clearly_better(rival: Rating, played: Rating) -> bool:
    if rival.lost_weight != played.lost_weight:
        return rival.lost_weight < played.lost_weight
    return played.expected - rival.expected >= NOTICEABLE
