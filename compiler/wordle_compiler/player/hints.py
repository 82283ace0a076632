"""Hints that go one step further each time. docs/playing.md gives the rules.

Below the last level a hint names no word. So that a program can check this, the sentences here
contain no allowed English word of five letters.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from solver_runtime.alphabet import faces_of, tiles_of
from solver_runtime.colours import Row
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.typed import Rows, parse_words
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

LEVELS = range(1, 5)
_SMALLEST_TRAP, _LETTERS_NAMED = 3, 4


@dataclass(frozen=True)
class Hint:
    level: int
    text: str
    words_left: int


def hint(
    game: Game,
    rows: Rows = (),
    level: int = 1,
    *,
    avoid: str | list[str] | tuple[str, ...] = (),
    effort: Effort | None = None,
) -> Hint:
    """Level 1 counts the words left, 2 names letters, 3 begins the best guess and 4 gives it."""
    # `wordle-solve` uses `Hinter` where numpy may be missing.
    from wordle_compiler.player.advice import advise, rows_so_far, usual_openers, words_left

    if level not in LEVELS:
        raise InputError(f"--hint takes a level from 1 to {LEVELS[-1]}, not {level!r:.40}")
    played, avoided, effort = rows_so_far(game, rows), parse_words(game, avoid), effort or Effort()
    left = game.with_answers(words_left(game, played, avoided)[0]).weight_of

    def best_guess() -> str:
        usual = [] if played else usual_openers(game, effort)[:1]
        if usual and usual[0] not in avoided:
            return usual[0]
        return advise(game, played, top=1, avoid=avoided, effort=effort).results[0].word

    text = Hinter(left, played, game.mode, game.max_guesses).text(int(level), best_guess)
    return Hint(int(level), text, len(left))


@dataclass(frozen=True)
class Hinter:
    """The hints for one position."""

    left: Mapping[str, int]
    """The words that may be the answer, with their weights."""
    rows: Sequence[Row]
    mode: str
    limit: int

    def text(self, level: int, best_guess: Callable[[], str]) -> str:
        """The hint of this level. Only the last two need the best guess, which takes a search."""
        if level == 1:
            return self._count()
        if level == 2:
            return self._letters() if len(self.left) > 1 else self._shape()
        return self._opening(best_guess()) if level == 3 else f"Play {best_guess()}."

    def _count(self) -> str:
        if len(self.left) == 1:
            return "Only 1 possible answer is left."
        count = f"{len(self.left):,} possible answers are left."
        if self.limit - len(self.rows) == 1:
            return f"{count} This is your last turn, so play one that can win."
        if not (trapped := self._trap()):
            return f"{count} You are not in a trap."
        trap = f"{count} It is a trap: {trapped} of them differ in just one letter."
        if self.mode != "normal":
            return f"{trap} Test as many of the missing letters as this mode lets you."
        return f"{trap} Play a word with many of the missing letters, even if it cannot win."

    def _trap(self) -> int:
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

    def _letters(self) -> str:
        """The letters not yet played that come nearest to being in half of the weight."""
        held, total = defaultdict[str, int](int), sum(self.left.values())
        played = self._played_letters()
        for word, weight in self.left.items():
            for letter in set(tiles_of(word)) - played:
                held[letter] += weight
        telling = [letter for letter in held if held[letter] < total]
        telling.sort(key=lambda letter: (abs(2 * held[letter] - total), letter))
        *others, last = [_capital(letter) for letter in telling[:_LETTERS_NAMED]] or [""]
        if not last:
            return "No new letter will help. Try the letters that you know in a new way."
        if not others:
            return f"The best letter to test is {last}."
        return f"The best letters to test are {', '.join(others)} and {last}."

    def _shape(self) -> str:
        """With one word left, its letters would give it away."""
        tiles = tiles_of(next(iter(self.left)))
        new = len(set(tiles) - self._played_letters())
        letters = f"{new or 'no'} letter{'s' * (new > 1)} that you have not yet used"
        repeats = "a letter" if len(set(tiles)) < len(tiles) else "no letter"
        return f"The answer has {letters}, and {repeats} is in it more than once."

    def _opening(self, guess: str) -> str:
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
            return f"The best word to play has the opening {letters} {shown}."
        if not unknown:
            return "You know all the letters of the best word to play."
        letter = tiles[unknown[0]]
        side = "A to M" if letter <= "m" else "N to Z"
        gap = f" It is one of {side}." if "a" <= letter <= "z" else ""
        return f"You know all but letter {unknown[0] + 1} of the best word to play.{gap}"

    def _played_letters(self) -> set[str]:
        return {letter for guess, _ in self.rows for letter in tiles_of(guess)}


def _capital(letter: str) -> str:
    """A letter stays as it is if its capital would be read as another, as for ß and ı."""
    return letter.upper() if letter.upper().lower() == letter else letter
