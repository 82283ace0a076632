"""The lookup command: from the rows of a game to its next guess. `wordle-solve` extends it.

Its options are read here, since argparse would take `-gy--` for one, and takes longer to import
than a tree does to load.
"""

from __future__ import annotations

import sys

from . import __version__
from .colours import colours_of, is_colours, words_that_fit
from .errors import InputError
from .session import Session, rows_of
from .terminal import note, say, say_json, say_turn

BEYOND_THE_ANSWERS = "No listed answer fits, so play goes on among the other allowed words."
BY_THUMB = "The game has left the tree, so a rule of thumb chose. A search may find a better word."
_HELP = """\
Usage: python -m solver_runtime [--tree TREE] [--json] [COLOURS ... | --answer WORD]

Prints the next guess, or the whole game for that answer. TREE is a file, or the name of a
bundled tree. COLOURS is one row, such as YBBBB. Write GUESS:COLOURS if you played another word.
--version prints the version.

Example: python -m solver_runtime --tree lyric-upset-nomad YBBBB"""


def main() -> int:
    if {"-h", "--help"}.intersection(sys.argv):
        print(_HELP)
        return 0
    if "--version" in sys.argv:
        print(f"wordle-tree {__version__}")
        return 0
    options, rows = parse_arguments(sys.argv[1:], ("tree", "answer"), ("json",))
    return look_up(Session(options.get("tree", "daily")), options, rows)


def parse_arguments(
    argv: list[str], valued: tuple[str, ...], flags: tuple[str, ...]
) -> tuple[dict[str, str], list[str]]:
    """The options by name, and the rows. Only --past may be repeated: NUL joins its values."""
    options, rows, rest = dict[str, str](), [], argv[::-1]
    while rest:
        name, equals, value = (item := rest.pop()).partition("=")
        if name.startswith("--") and name[2:] in valued:
            if not equals and rest and not rest[-1].startswith("--"):
                value = rest.pop()
            if not value:
                raise InputError(f"{name} needs a value")
            if name[2:] in options and name != "--past":
                raise InputError(f"{name} takes one value, but is given twice")
            options[name[2:]] = "\0".join(filter(None, [options.get(name[2:]), value]))
        elif item.startswith("--") and item[2:] in flags:
            options[item[2:]] = item
        elif item.startswith("-") and ":" not in item and not is_colours(item):
            raise InputError(f"{item[:40]!r} is neither an option nor colours: see --help")
        elif item != "--":
            rows.append(item)
    if "answer" in options and rows:
        raise InputError("give either --answer or colours, not both")
    return options, rows


def look_up(game: Session, options: dict[str, str], rows: list[str]) -> int:
    """Print the guess after the rows, or else the game for `--answer`. Returns the exit code."""
    if "answer" in options:
        return _play_out(game, options["answer"], "json" in options)
    for row in rows:
        game.play(row)
    guess = game.guess
    listed = all(
        words_that_fit(game.answers, rows_of(game.moves, board)) for board in range(game.boards)
    )
    if "json" in options:
        say_json({"guess": guess, "won": game.won, "listed": listed} | _marks(game))
        return 0
    if game.won:
        note(f"Won in {len(game.moves)}.")
    elif game.used_thumb or not listed:
        note(" ".join([BEYOND_THE_ANSWERS] * (not listed) + [BY_THUMB] * game.used_thumb))
    say(guess)
    return 0


def _play_out(game: Session, typed: str, as_json: bool) -> int:
    answers = [game.word(word) for word in (typed.split(",") if game.boards > 1 else [typed])]
    if len(answers) != game.boards:
        raise InputError(f"--answer needs {game.boards} words, with commas between")
    while not game.won:
        guess = game.guess
        game.add(guess, tuple(colours_of(guess, answers[at]) for at in game.open_boards()))
    turns, solved = game.moves, len(game.moves) <= game.limit
    if as_json:
        guesses, colours = [guess for guess, _ in turns], [",".join(rows) for _, rows in turns]
        say_json({"guesses": guesses, "colours": colours, "solved": solved} | _marks(game))
    else:
        for number, turn in enumerate(turns, 1):
            say_turn(number, *turn)
    if game.used_thumb:
        note(BY_THUMB)
    if not solved:
        note(f"{','.join(answers)} takes {len(turns)} guesses, past the limit of {game.limit}.")
    return 0 if solved else 1


def _marks(game: Session) -> dict[str, bool]:
    """What the JSON says about where its guesses came from. A subclass may search instead."""
    if game.boards > 1:
        return {"proven": False}
    return {"on_tree": not game.used_thumb} if game.used_thumb or type(game) is Session else {}
