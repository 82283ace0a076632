"""Another solver's strategy: reading it, and checking that it is complete and legal."""

import re
from collections import defaultdict
from collections.abc import Iterator

from solver_runtime.colours import Row, colours_of
from wordle_compiler.formats.nested_json import read_json
from wordle_compiler.formats.paths import read_paths
from wordle_compiler.formats.selby import looks_like_selby, read_selby
from wordle_compiler.formats.tree_writer import Recipe, assemble, paths_of_games
from wordle_compiler.formats.written import WrittenGame, check_depth, quote, show_position
from wordle_compiler.game.problem import Claim, Problem
from wordle_compiler.game.rules import Game, is_legal
from wordle_compiler.reading.text import Reading
from wordle_compiler.system.errors import InputError

_PAGE_OR_DRAWING = re.compile(r"(?i)\s*(<!doctype|<\?xml version=|digraph [^\n#]*\{)")
"""A word may be `digraph` or start with `<`, but no strategy can start in one of these ways."""
_JSON = re.compile(r'\A\s*[{\[]|"guess"\s*:')


_OTHER_LISTS = "if the file is for other words, give `word_list`, `answers` or `guesses`"


class ImportedTree:
    """Takes games one by one, and refuses the first that breaks a rule or contradicts another."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._allowed = set(game.guesses)
        self._choices: dict[tuple[Row, ...], tuple[str, str]] = {}  # Position -> guess, place.
        self._games: dict[str, tuple[Row, ...]] = {}

    def add(self, written: WrittenGame) -> None:
        """Check one game, and keep it."""
        rows = self._replay(written)
        for turn, guess in enumerate(written.guesses):
            self._choose(written.place, rows[:turn], guess)
        self._games[written.guesses[-1]] = rows

    def tree_file(self) -> bytes:
        """The bytes of the tree, if every answer has its game."""
        self._check_complete()
        cover = "all" if len(self._games) == len(self._allowed) else "answers"
        paths = paths_of_games(self._game.guesses, list(self._games.values()))
        played = (guess for word in self._game.answers for guess, _ in self._games[word])
        problem = Problem(self._game.admitting(played), self._opener())
        return assemble(Claim(problem), Recipe("imported", cover), paths)

    def _replay(self, written: WrittenGame) -> tuple[Row, ...]:
        place, answer = written.place, written.guesses[-1]
        check_depth(place, len(written.guesses))
        for guess in written.guesses:
            if guess not in self._allowed:
                raise InputError(f"{place}: {quote(guess)} is not an allowed guess; {_OTHER_LISTS}")
        if answer in written.guesses[:-1]:
            raise InputError(f"{place}: {answer} is guessed again, so the game cannot end with it")
        rows = tuple((guess, colours_of(guess, answer)) for guess in written.guesses)
        for (guess, colours), given in zip(rows, written.colours, strict=False):
            if given != colours:
                raise InputError(
                    f"{place}: wrong colours: if the answer is {answer}, "
                    f"{guess} gets {colours}, not {quote(given)}"
                )
        return rows

    def _choose(self, place: str, rows: tuple[Row, ...], guess: str) -> None:
        mode = self._game.mode
        if rows not in self._choices and not is_legal(mode, guess, rows):
            raise InputError(f"{place}: {guess} is illegal in {mode} mode {show_position(rows)}")
        chosen, first_place = self._choices.setdefault(rows, (guess, place))
        if chosen != guess:
            raise InputError(
                f"{place}: two guesses at one position: {guess} here and {chosen} "
                f"({first_place}) {show_position(rows)}"
            )

    def _check_complete(self) -> None:
        if not self._games:
            raise InputError("the file holds no games")
        missing = [word for word in self._game.answers if word not in self._games]
        if missing:
            more = f" and {len(missing) - 1:,} more" if len(missing) > 1 else ""
            rows, place = self._last_position(missing[0])
            raise InputError(
                f"{place}: the answer {missing[0]} is missing {show_position(rows)}; "
                f"no game ends with it{more}; {_OTHER_LISTS}"
            )

    def _last_position(self, answer: str) -> tuple[tuple[Row, ...], str]:
        """The rows that the strategy plays for this answer, and where the file gives the last."""
        rows: tuple[Row, ...] = ()
        while rows in self._choices:
            guess, place = self._choices[rows]
            rows = (*rows, (guess, colours_of(guess, answer)))
        return rows, place

    def _opener(self) -> tuple[str, ...]:
        """The first guess, and those after it that are the same whatever the colours."""
        turns = defaultdict(list)
        for rows, (guess, _) in self._choices.items():
            turns[len(rows)].append(guess)
        opener = turns[0]
        while len(guesses := turns[len(opener)]) > 1 and len(set(guesses)) == 1:
            opener.append(guesses[0])
        return tuple(opener)


def written_games(text: str, game: Game, reading: Reading) -> Iterator[WrittenGame]:
    """The games of a file, in whichever format it is written."""
    if _PAGE_OR_DRAWING.match(text):
        raise InputError("a page or a drawing cannot be imported: use paths, selby or json")
    if _JSON.search(text):
        return read_json(text, reading, game.length)
    if looks_like_selby(text, reading):
        return read_selby(text, reading)
    return read_paths(text, reading, set(game.guesses))
