"""Hints that go one step further each time. docs/playing.md gives the rules.

Below the last level a hint names no word. So that a program can check this, the sentences here
contain no allowed English word of five letters.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from solver_runtime.alphabet import faces_of, tiles_of
from solver_runtime.colours import Row
from wordle_compiler.player.diary import GameLike, diary_of
from wordle_compiler.player.playbook import Playbook, plain_play_wins, words_left
from wordle_compiler.player.rating import safety_in_words
from wordle_compiler.reading.typed import Rows, parse_words
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

LEVELS = range(1, 5)
_SMALLEST_TRAP, _LETTERS_NAMED = 3, 4


@dataclass(frozen=True)
class Hint:
    """The sentence, and the facts behind it. The facts of later levels are None."""

    level: int
    text: str
    words_left: int
    trap: bool
    """Whether trying the likeliest words in turn is slow, or can lose."""
    letters: tuple[str, ...] | None = None
    """Those to test, from level 2."""
    start: str | None = None
    """How the best guess begins, from level 3. It is empty if that would give the word away."""
    safety: float | None = None
    """From level 3: the guesses that it adds on average, if it is played to be safe."""
    word: str | None = None


def hint(
    game: GameLike,
    rows: Rows = (),
    level: int = 1,
    *,
    avoid: str | Sequence[str] = (),
    opener: str | Sequence[str] = (),
    effort: Effort | None = None,
) -> Hint:
    """Level 1 counts the words left, 2 names letters, 3 begins the best guess and 4 gives it."""
    from wordle_compiler.player.advice import rows_so_far  # `Hinter` must work without numpy.

    if level not in LEVELS:
        raise InputError(f"`level` takes a level from 1 to {LEVELS[-1]}, not {level!r:.40}")
    effort, playbook = effort or Effort(), diary_of(game, opener).playbook()
    own = playbook.game
    played, avoided = rows_so_far(own, rows), parse_words(own, avoid)
    left = own.with_answers(words_left(own, played, avoided)[0]).weight_of
    effort.restart()
    with effort.search(shares.ADVICE):
        best = partial(best_guess, playbook, played, effort, avoided)
        return Hinter(left, played, own.mode, own.max_guesses).hint(int(level), best)


def best_guess(
    playbook: Playbook, rows: tuple[Row, ...], effort: Effort, avoided: Sequence[str]
) -> tuple[str, float]:
    """The first guess of the advice, and its price if it is played to be safe."""
    from wordle_compiler.player.advice import advice_at

    if playbook.is_solvers and (playbook.opener_word(rows) or not (rows and playbook.covered)):
        return playbook.guess(rows, effort, avoided), 0.0
    advice = advice_at(playbook, rows, effort, 1, avoided)
    return advice.results[0].word, advice.price * (advice.reason == "safe")


@dataclass(frozen=True)
class Hinter:
    """The hints for one position."""

    left: Mapping[str, int]
    """The words that may be the answer, with their weights."""
    rows: Sequence[Row]
    mode: str
    limit: int

    def hint(self, level: int, best_guess: Callable[[], tuple[str, float]]) -> Hint:
        """Only the last two levels need the best guess, which takes a search."""
        text, trap = self._danger()
        found = Hint(level, text, len(self.left), trap)
        if level >= 2:
            text, letters = self._letters() if len(self.left) > 1 else (self._shape(), ())
            found = replace(found, text=text, letters=letters)
        if level >= 3:
            guess, safety = best_guess()
            text, start = self._opening(guess)
            text, word = (f"Play {guess}.", guess) if level == 4 else (text, None)
            text += f" {safety_in_words(safety, guess in self.left)}" * (safety > 0)
            found = replace(found, text=text, start=start, safety=safety, word=word)
        return found

    def _danger(self) -> tuple[str, bool]:
        """It reassures only where plain play is seen to win every word, so it needs no search."""
        if len(self.left) == 1:
            return "Only 1 possible answer is left.", False
        count, turns = f"{len(self.left):,} possible answers are left.", self.limit - len(self.rows)
        if turns == 1:
            return f"{count} This is your last turn, so play one that can win.", True
        if size := self._look_alikes():
            remedy = "Test as many of the missing letters as this mode lets you."
            if self.mode == "normal":
                remedy = "Play a word with many of the missing letters, even if it cannot win."
            return f"{count} It is a trap: {size} of them differ in just one letter. {remedy}", True
        if turns < 1:
            return count, False
        if plain_play_wins(sorted(self.left, key=lambda word: -self.left[word]), turns):
            return f"{count} You are not in a trap.", False
        return (
            f"{count} Take care: if you just try the likeliest one each time, you can lose.",
            True,
        )

    def _look_alikes(self) -> int:
        """The size of the heaviest set of words that differ in one place, if it calls for a probe.

        It does if it holds a third of the weight, and trying its words one by one would run out of
        turns, or take more than the two guesses that a probe and the answer take.
        """
        families = defaultdict[tuple[str, str], list[int]](list)
        for word, weight in self.left.items():
            tiles = tiles_of(word)
            for at in range(len(tiles)):
                families[tiles[:at], tiles[at + 1 :]].append(weight)
        turns, total = self.limit - len(self.rows), sum(self.left.values())

        def is_trap(weights: list[int]) -> bool:
            if len(weights) < _SMALLEST_TRAP or 3 * sum(weights) < total:
                return False
            tries = sum(n * weight for n, weight in enumerate(sorted(weights, reverse=True), 1))
            return 0 < turns < len(weights) or tries > 2 * sum(weights)

        traps = [(sum(weights), len(weights)) for weights in filter(is_trap, families.values())]
        return max(traps, default=(0, 0))[1]

    def _letters(self) -> tuple[str, tuple[str, ...]]:
        """The letters not yet played that come nearest to being in half of the weight."""
        held, total = defaultdict[str, int](int), sum(self.left.values())
        played = self._played_letters()
        for word, weight in self.left.items():
            for letter in set(tiles_of(word)) - played:
                held[letter] += weight
        telling = [letter for letter in held if held[letter] < total]
        telling.sort(key=lambda letter: (abs(2 * held[letter] - total), letter))
        letters = tuple(telling[:_LETTERS_NAMED])
        *others, last = [_capital(letter) for letter in letters] or [""]
        if not last:
            return "No new letter will help. Try the letters that you know in a new way.", letters
        if not others:
            return f"The best letter to test is {last}.", letters
        return f"The best letters to test are {', '.join(others)} and {last}.", letters

    def _shape(self) -> str:
        """With one word left, its letters would give it away."""
        tiles = tiles_of(next(iter(self.left)))
        new = len(set(tiles) - self._played_letters())
        letters = f"{new or 'no'} letter{'s' * (new > 1)} that you have not yet used"
        repeats = "a letter" if len(set(tiles)) < len(tiles) else "no letter"
        return f"The answer has {letters}, and {repeats} is in it more than once."

    def _opening(self, guess: str) -> tuple[str, str]:
        """The guess up to its first letter that is not green yet, unless that completes it."""
        tiles = tiles_of(guess)
        unknown = [
            at
            for at, letter in enumerate(tiles)
            if not any(c[at] == "G" and tiles_of(played)[at] == letter for played, c in self.rows)
        ]
        if len(unknown) > 1:
            opening = faces_of(guess)[: unknown[0] + 1]
            letters = "letters" if len(opening) > 1 else "letter"
            shown = ", ".join(map(_capital, opening))
            return f"The best word to play has the opening {letters} {shown}.", "".join(opening)
        if not unknown:
            return "You know all the letters of the best word to play.", ""
        letter = tiles[unknown[0]]
        side = "A to M" if letter <= "m" else "N to Z"
        gap = f" It is one of {side}." if "a" <= letter <= "z" else ""
        return f"You know all but letter {unknown[0] + 1} of the best word to play.{gap}", ""

    def _played_letters(self) -> set[str]:
        return {letter for guess, _ in self.rows for letter in tiles_of(guess)}


def _capital(letter: str) -> str:
    """A letter stays as it is if its capital would be read as another, as for ß and ı."""
    return letter.upper() if letter.upper().lower() == letter else letter
