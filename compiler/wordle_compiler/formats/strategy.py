"""Another solver's strategy: reading it, and checking that it is legal."""

import re
from collections import defaultdict

from solver_runtime.colours import Row, colours_of, format_position, words_that_fit
from solver_runtime.terminal import warn
from wordle_compiler.formats.lines import read_lines
from wordle_compiler.formats.nested_json import read_json
from wordle_compiler.formats.tree_writer import Recipe, assemble, paths_of_games
from wordle_compiler.formats.written import FORMS, WrittenGame, check_depth, quote
from wordle_compiler.game.problem import Claim, Problem
from wordle_compiler.game.rules import Game, is_legal
from wordle_compiler.reading.text import Reading
from wordle_compiler.system.errors import InputError

_PAGE_OR_DRAWING = re.compile(r"(?i)\s*(<!doctype|<\?xml version=|digraph [^\n#]*\{)")
"""A word may be `digraph` or start with `<`, but no strategy can start in one of these ways."""
_JSON = re.compile(r'\A\s*[{\[]|"guess"\s*:')
_OTHER_LISTS = "if the file is for other words, give `word_list`, `answers` or `guesses`"

_Choices = dict[tuple[Row, ...], tuple[str, str]]
"""For each position, the strategy's guess and the place in the file that first gives it."""


def import_strategy(text: str, game: Game, reading: Reading) -> bytes:
    """The tree file. The first game that breaks a rule or contradicts another is refused."""
    if _PAGE_OR_DRAWING.match(text):
        raise InputError("a page or a drawing cannot be imported: use paths, selby or json")
    allowed, choices, games = set(game.guesses), _Choices(), {}
    for written in (read_json if _JSON.search(text) else read_lines)(text, reading, game):
        games[written.guesses[-1]] = rows = _replay(written, allowed)
        for turn, guess in enumerate(written.guesses):
            _choose(choices, game.mode, written.place, rows[:turn], guess)
    if not games:
        raise InputError(f"the file holds no games; {FORMS}")
    for rows, (guess, _) in choices.items():  # An answer may be won on the way, with no line.
        if guess in game.weight_of and guess not in games and words_that_fit([guess], rows):
            games[guess] = (*rows, (guess, "G" * game.length))
    if game.weight_of.keys() - games.keys() and games.keys() - game.weight_of.keys():
        warn(f"the file leaves out answers, but has games for other words; {_OTHER_LISTS}")
    played = (guess for word in game.answers for guess, _ in _rows_for(word, choices))
    claim = Claim(Problem(game.admitting(played), _opener(choices)))
    recipe = Recipe("imported", "all" if len(games) == len(allowed) else "answers")
    return assemble(claim, recipe, paths_of_games(game.guesses, list(games.values())))


def _replay(written: WrittenGame, allowed: set[str]) -> tuple[Row, ...]:
    place, answer = written.place, written.guesses[-1]
    check_depth(place, len(written.guesses))
    for guess in written.guesses:
        if guess not in allowed:
            remedy = _OTHER_LISTS if len(set(map(len, written.guesses))) == 1 else FORMS
            raise InputError(f"{place}: {quote(guess)} is not an allowed guess; {remedy}")
    if answer in written.guesses[:-1]:
        raise InputError(f"{place}: {answer} is guessed again, so the game cannot end with it")
    rows = tuple((guess, colours_of(guess, answer)) for guess in written.guesses)
    for (guess, colours), given in zip(rows, written.colours, strict=False):
        if given not in (colours, ""):
            raise InputError(
                f"{place}: wrong colours: if the answer is {answer}, "
                f"{guess} gets {colours}, not {quote(given)}"
            )
    return rows


def _choose(choices: _Choices, mode: str, place: str, rows: tuple[Row, ...], guess: str) -> None:
    if rows not in choices and not is_legal(mode, guess, rows):
        raise InputError(f"{place}: {guess} is illegal in {mode} mode {_where(rows)}")
    chosen, first_place = choices.setdefault(rows, (guess, place))
    if chosen != guess:
        raise InputError(
            f"{place}: two guesses at one position: {guess} here and {chosen} "
            f"({first_place}) {_where(rows)}"
        )


def _rows_for(answer: str, choices: _Choices) -> tuple[Row, ...]:
    """Its game, until that is won or the strategy gives up."""
    rows: tuple[Row, ...] = ()
    while rows in choices:
        rows = (*rows, (choices[rows][0], colours_of(choices[rows][0], answer)))
    return rows


def _opener(choices: _Choices) -> tuple[str, ...]:
    """The first guess, and those after it that are the same whatever the colours."""
    turns = defaultdict(list)
    for rows, (guess, _) in choices.items():
        turns[len(rows)].append(guess)
    opener = turns[0]
    while len(guesses := turns[len(opener)]) > 1 and len(set(guesses)) == 1:
        opener.append(guesses[0])
    return tuple(opener)


def _where(rows: tuple[Row, ...]) -> str:
    return f"after {format_position(rows)}" if rows else "as the first guess"
