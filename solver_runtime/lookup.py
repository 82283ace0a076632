"""The lookup command: from the rows of a game to its next guess. `wordle-solve` extends it.

Its options are read here, since argparse would take `-gy--` for one, and takes longer to import
than a tree does to load.
"""

from __future__ import annotations

import sys

from .colours import (
    Row,
    colours_of,
    format_position,
    is_bare_row,
    is_colours,
    is_share_heading,
    is_won,
    parse_colours,
    split_rows,
    words_that_fit,
)
from .errors import ColoursError, InputError, NoBranchError
from .modes import illegal_guesses
from .terminal import note, say, say_json, say_turn, warn
from .thumb import rule_of_thumb
from .tree import Node, Tree, load

Turn = tuple[str, tuple[str, ...]]
"""A guess and its colours on each board. A board that was won earlier has none."""

BEYOND_THE_ANSWERS = "No listed answer fits, so play goes on among the other allowed words."
BY_THUMB = "The game has left the tree, so a rule of thumb chose. A search may find a better word."
_HELP = """\
Usage: python -m solver_runtime [--tree TREE] [--json] [COLOURS ... | --answer WORD]

Prints the next guess, or the whole game for that answer. TREE is a file, or the name of a
bundled tree. COLOURS is one row, such as YBBBB. Write GUESS:COLOURS if you played another word.

Example: python -m solver_runtime --tree lyric-upset-nomad YBBBB"""


class Lookup:
    """A game on one board, with only the tree to go by. Some allowed word always fits its rows."""

    boards = 1

    def __init__(self, tree: Tree) -> None:
        self.tree, self.answers, self.limit = tree, tree.answers, tree.max_guesses
        self.turns: tuple[Turn, ...] = ()
        self.used_thumb = False

    def rows(self, board: int = 0) -> tuple[Row, ...]:
        return rows_of(self.turns, board)

    def open_boards(self) -> list[int]:
        return [board for board in range(self.boards) if not is_won(self.rows(board))]

    @property
    def won(self) -> bool:
        return not self.open_boards()

    def guess(self) -> str:
        """The word to play, or the one that won."""
        return self.turns[-1][0] if self.won else self.planned_guess() or self.unplanned_guess()

    def planned_guess(self) -> str:
        """The tree's word for this turn, if the game is still on the tree."""
        return node.guess if (node := self._node()) else ""

    def unplanned_guess(self) -> str:
        self.used_thumb = True
        return rule_of_thumb(self.tree, self.rows())

    def marks(self) -> dict[str, bool]:
        """What the JSON says about where its guesses came from."""
        return {"on_tree": not self.used_thumb}

    def enter(self, text: str) -> None:
        """Add the colours of the suggested guess, or GUESS:COLOURS rows."""
        known = len(self.turns)
        for line in [line for line in text.splitlines() if line.strip()] or [text]:
            for typed, fields in () if is_share_heading(line) else self.turns_in(line):
                self.add(self.word(typed) if typed else self.guess(), fields)
        for fault in illegal_guesses(self.tree.mode, self.rows(), known) * (self.boards == 1):
            warn(fault)

    def turns_in(self, line: str) -> list[Turn]:
        """Guesses stay as typed, and are empty where only colours are given."""
        if is_bare_row(line, self.tree.length):
            return [("", (parse_colours(line, self.tree.length),))]
        return [(guess, (colours,)) for guess, colours in split_rows(line, self.tree.length)]

    def add(self, guess: str, fields: tuple[str, ...]) -> None:
        """Add a turn. Raises `NoBranchError` if no word fits, and the game then cannot go on."""
        if self.won:
            raise ColoursError(f"more colours follow, but row {len(self.turns)} won the game")
        self.turns += ((guess, fields),)
        for board in range(self.boards if self.won or not self._node() else 0):
            rows = self.rows(board)
            if not words_that_fit([rows[-1][0]] if is_won(rows) else self.allowed(), rows):
                raise NoBranchError(self.conflict(board))

    def conflict(self, board: int) -> str:
        return f"no allowed word fits {format_position(self.rows(board))}: check the colours"

    def word(self, typed: str) -> str:
        """The allowed word that `typed` spells. Raises `WordError`."""
        if (node := self._node()) and typed == node.guess:
            return node.guess
        from .words import find_word

        return find_word(typed, self.allowed())

    def allowed(self) -> tuple[str, ...]:
        return self.answers + self.tree.others

    def root(self) -> Node:
        return self.tree.root

    def _node(self) -> Node | None:
        """Where the turns lead in the tree, or None if they leave it."""
        node = self.root()
        try:
            for guess, colours in self.rows():
                if node.guess != guess or self.boards > 1:
                    return None
                node = node.after(colours)
        except NoBranchError:
            return None
        return node


def rows_of(turns: tuple[Turn, ...], board: int) -> tuple[Row, ...]:
    """The rows of one board, up to its win."""
    return tuple((guess, fields[board]) for guess, fields in turns if fields[board])


def main() -> int:
    if {"-h", "--help"}.intersection(sys.argv):
        print(_HELP)
        return 0
    options, rows = parse_arguments(sys.argv[1:], ("tree", "answer"), ("json",))
    return look_up(Lookup(load(options.get("tree", "daily"))), options, rows)


def parse_arguments(
    argv: list[str], valued: tuple[str, ...], flags: tuple[str, ...]
) -> tuple[dict[str, str], list[str]]:
    """The options that are given, by name, and the rows in their order."""
    options, rows, rest = {}, [], argv[::-1]
    while rest:
        name, equals, value = (item := rest.pop()).partition("=")
        if name.startswith("--") and name[2:] in valued:
            if not equals and rest and not rest[-1].startswith("--"):
                value = rest.pop()
            if not value:
                raise InputError(f"{name} needs a value")
            options[name[2:]] = value
        elif item.startswith("--") and item[2:] in flags:
            options[item[2:]] = item
        elif item.startswith("-") and ":" not in item and not is_colours(item):
            raise InputError(f"{item[:40]!r} is neither an option nor colours: see --help")
        elif item != "--":
            rows.append(item)
    if "answer" in options and rows:
        raise InputError("give either --answer or colours, not both")
    return options, rows


def look_up(game: Lookup, options: dict[str, str], rows: list[str]) -> int:
    """Print the guess after the rows, or else the game for `--answer`. Returns the exit code."""
    if "answer" in options:
        return _play_out(game, options["answer"], "json" in options)
    for row in rows:
        game.enter(row)
    guess = game.guess()
    listed = all(words_that_fit(game.answers, game.rows(board)) for board in range(game.boards))
    if "json" in options:
        say_json({"guess": guess, "won": game.won, "listed": listed} | game.marks())
        return 0
    if game.won:
        note(f"Won in {len(game.turns)}.")
    elif game.used_thumb or not listed:
        note(" ".join([BEYOND_THE_ANSWERS] * (not listed) + [BY_THUMB] * game.used_thumb))
    say(guess)
    return 0


def _play_out(game: Lookup, typed: str, as_json: bool) -> int:
    answers = [game.word(word) for word in (typed.split(",") if game.boards > 1 else [typed])]
    if len(answers) != game.boards:
        raise InputError(f"--answer needs {game.boards} words, with commas between")
    while not game.won:
        guess = game.guess()
        game.add(guess, tuple(colours_of(guess, answers[at]) for at in game.open_boards()))
    turns, solved = game.turns, len(game.turns) <= game.limit
    if as_json:
        guesses, colours = [guess for guess, _ in turns], [",".join(rows) for _, rows in turns]
        say_json({"guesses": guesses, "colours": colours, "solved": solved} | game.marks())
    else:
        for number, turn in enumerate(turns, 1):
            say_turn(number, *turn)
    if game.used_thumb:
        note(BY_THUMB)
    if not solved:
        note(f"{','.join(answers)} takes {len(turns)} guesses, past the limit of {game.limit}.")
    return 0 if solved else 1
