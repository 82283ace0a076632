"""Small trees, made without the search."""

from solver_runtime import score
from wordle_compiler.formats.tree_writer import Recipe, assemble, paths_of_games
from wordle_compiler.game.problem import Claim, Problem
from wordle_compiler.game.rules import Game

ANSWERS = ("bumpy", "crane", "dumpy", "elbow", "jumpy", "käfig", "robot", "throb")
OTHERS = ("bacon", "lumpy", "roses")


def small_tree(
    answers=ANSWERS,
    others=OTHERS,
    opener=(),
    max_guesses=6,
    proven=False,
    cover="all",
    overrides=(),
    lower_bound=None,
    **terms,
):
    """After the opener, the tree plays the first answer that fits, or else the first other word."""
    words = [*sorted(answers), *sorted(others)]
    game = Game(tuple(sorted(answers)), tuple(sorted(words)), max_guesses=max_guesses)
    claim = Claim(Problem(game, tuple(opener), overrides=overrides, **terms), proven, lower_bound)
    games = [_play(word, words, opener) for word in (answers if cover == "answers" else words)]
    return assemble(claim, Recipe("frequency", cover), paths_of_games(words, games))


def save_small_tree(path, answers, others=(), *arguments, **options):
    path.write_bytes(small_tree(answers, others, *arguments, **options))
    return path


def _play(answer, words, opener):
    guesses = []
    while answer not in guesses:
        guess = opener[len(guesses)] if len(guesses) < len(opener) else words[0]
        words = [word for word in words if score(guess, word) == score(guess, answer)]
        guesses.append(guess)
    return [(guess, score(guess, answer)) for guess in guesses]
