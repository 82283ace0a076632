"""Adding the words that the search left out, so that the tree still reaches every allowed word."""

from collections.abc import Mapping, Sequence

import numpy as np

from solver_runtime.colours import Row, colours_of, colours_to_code
from wordle_compiler.formats.tree_writer import Paths, paths_of_games
from wordle_compiler.game.likely import rarities
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import split_by_colours
from wordle_compiler.native.arrays import Array

_MOST_COMPARED = 20

_Game = tuple[Row, ...]


def with_left_out(paths: Paths, problem: Problem, words: Sequence[str]) -> Paths:
    """Add a game for each of these left-out words. It is guessed only when no other word fits.

    Until then its game is that of a word in the tree that has got the same colours so far.
    """
    if not words:
        return paths
    rules = {rule.position: rule.guess for rule in problem.overrides}
    games: list[_Game] = []
    rarity = dict(zip(words, rarities(problem.game, words), strict=True))
    # Each position has its rows, the left-out words that fit them, and the tree's words that do.
    positions: list[tuple[_Game, list[str], Array]] = [((), [*words], np.arange(len(paths.depths)))]
    while positions:
        rows, waiting, alike = positions.pop()
        turn = len(rows)
        if len(alike):
            guess = paths.words[paths.guesses[alike[0], turn]]
        else:
            guess = rules.get(rows) or problem.opener_word(rows, 0) or _best_of(waiting, rarity)
        for colours, group in split_by_colours(guess, waiting).items():
            if group == [guess]:
                games.append((*rows, (guess, colours)))
            else:
                same = paths.codes[alike, turn] == colours_to_code(colours) if len(alike) else []
                positions.append(((*rows, (guess, colours)), group, alike[same]))
    return _joined(paths, paths_of_games([*paths.words, *words], games))


def _best_of(words: list[str], rarity: Mapping[str, int]) -> str:
    """Of the likeliest words, the one that tells the most others apart."""
    least = min(map(rarity.__getitem__, words))
    likeliest = [word for word in words if rarity[word] == least][:_MOST_COMPARED]
    return max(likeliest, key=lambda guess: len({colours_of(guess, word) for word in words}))


def _joined(first: Paths, second: Paths) -> Paths:
    """The games of both. The words of the second begin with those of the first."""
    turns = max(first.guesses.shape[1], second.guesses.shape[1])

    def stacked(*tables: Array) -> Array:
        return np.vstack([np.pad(table, ((0, 0), (0, turns - table.shape[1]))) for table in tables])

    guesses, codes = stacked(first.guesses, second.guesses), stacked(first.codes, second.codes)
    return Paths(second.words, guesses, codes, np.append(first.depths, second.depths))
