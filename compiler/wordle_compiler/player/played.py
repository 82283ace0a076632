"""The rows of a game that was played, from typed guesses, a pasted grid, or both."""

from typing import NamedTuple

from solver_runtime.colours import Row, colours_of, is_won, words_that_fit
from solver_runtime.modes import illegal_guesses
from solver_runtime.treefile import MAX_DEPTH, MODES
from wordle_compiler.game.conflicts import conflict_message
from wordle_compiler.game.rules import Game
from wordle_compiler.player.grids import Grid, parse_grid
from wordle_compiler.reading.text import UNICODE_ONLY, decode_text
from wordle_compiler.reading.typed import Rows, parse_word, rows_as_text, split_guesses
from wordle_compiler.system.errors import InputError, NoWordFitsError


class Played(NamedTuple):
    rows: tuple[Row, ...]
    answer: str | None
    """The word that won, or that the game showed after a loss, if it is known."""
    grid: Grid | None = None


def read_played(game: Game, guesses: Rows, pasted: str | bytes | None = None) -> Played:
    """A last word with no colours is the answer, which gives the colours and checks any others."""
    rows = split_guesses(rows_as_text(game, guesses), game.length)
    if isinstance(pasted, bytes):
        pasted = decode_text("the grid", pasted, UNICODE_ONLY)
    grid = None if pasted is None else parse_grid(pasted, game.length)
    rows = [(parse_word(game, guess), colours) for guess, colours in rows]
    if grid:
        rows = _with_guesses_of(game, grid, rows)
    if not rows:
        raise InputError("name the guesses of the game, and last the answer")
    all_green, (last, last_colours) = "G" * game.length, rows[-1]
    answer, given = last if last_colours in ("", all_green) else None, list(enumerate(rows))
    if grid:
        shared = [colours for _, colours in grid.rows]
        if shared[-1] != all_green and len(rows) == len(shared) + 1:
            rows.pop()  # The answer of a lost game was never played.
        elif len(rows) != len(shared):
            raise InputError(f"the grid has {len(shared)} rows, but there are {len(rows)} guesses")
        elif shared[-1] != all_green and not last_colours:
            answer = None
        given += enumerate(zip((guess for guess, _ in rows), shared, strict=True))
    found = {at: colours_of(guess, answer) for at, (guess, _) in enumerate(rows) if answer}
    for at, (guess, colours) in given:
        if colours and found.setdefault(at, colours) != colours:
            source = f"against {answer} it gets" if answer else "it is also given as"
            raise InputError(f"row {at + 1} has {guess}:{colours}, but {source} {found[at]}")
    if len(found) < len(rows):
        raise InputError("give the colours of every guess, or end with the answer")
    return Played(tuple((guess, found[at]) for at, (guess, _) in enumerate(rows)), answer, grid)


def mode_of(game: Game, played: Played, given: str | None) -> str:
    """The mode that was given, or else that of the grid's star, or else the game's."""
    if given not in (None, *MODES):
        raise InputError(f"unknown `mode` {given!r:.40}: choose from {', '.join(MODES)}")
    if given or not (played.grid and played.grid.is_hard and game.mode == "normal"):
        return given or game.mode
    if faults := illegal_guesses("hard", played.rows):
        raise InputError(
            f'{faults[0]}. The grid\'s star means hard mode; `mode="normal"` ignores it'
        )
    return "hard"


def check_played(game: Game, played: Played) -> None:
    """Refuse rows that cannot have been played."""
    rows = played.rows
    if len(rows) >= MAX_DEPTH // 2:
        raise InputError(f"{len(rows)} guesses are more than the limit of {MAX_DEPTH // 2 - 1}")
    for turn, (guess, _) in enumerate(rows[:-1], 1):
        if is_won(rows[:turn]):
            raise InputError(f"the game ended when guess {turn}, {guess}, was the answer")
    if faults := illegal_guesses(game.mode, rows):
        raise InputError(faults[0])
    if not (played.answer or words_that_fit(game.guesses, rows)):
        raise NoWordFitsError(conflict_message(rows, game.guesses))


def _with_guesses_of(game: Game, grid: Grid, typed: list[Row]) -> list[Row]:
    """The typed rows, completed by the guesses that the paste has.

    Whoever shares their guesses often leaves out the answer, so typed words fill the gaps.
    """
    written = [guess for guess, _ in grid.rows]
    if len(typed) >= len(written) or not any(written):
        for turn, (theirs, (ours, _)) in enumerate(zip(written, typed, strict=False), 1):
            if game.allows(theirs.lower()) and (word := parse_word(game, theirs)) != ours:
                raise InputError(f"guess {turn} is {word} in the grid, but you typed {ours}")
        return typed
    rest, rows = typed[::-1], []
    for turn, guess in enumerate(written, 1):
        if not (guess or rest):
            raise InputError(f"the grid does not say what guess {turn} was: add it to the command")
        rows.append((parse_word(game, guess), "") if guess else rest.pop())
    return rows + [row for row in rest[::-1] if row[0] != rows[-1][0]]
