"""A hint for a position, as `wordle-solve --hints` gives it."""

from dataclasses import dataclass

from solver_runtime.hints import LEVELS, Hinter
from wordle_compiler.analysis.advice import advise, rows_so_far, usual_openers, words_left
from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.typed import Rows, parse_words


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
