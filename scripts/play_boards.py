"""Play seeded games on several boards with the advice of `wordle-tree advise`.

Example: scripts/run python scripts/play_boards.py --boards 4 --opener parse,clint --games 1000
"""

import argparse
import random
import statistics
from functools import lru_cache

from solver_runtime import score
from solver_runtime.colours import words_that_fit
from wordle_compiler import Effort, load_game
from wordle_compiler.game.boards import SPARE_GUESSES
from wordle_compiler.game.rules import Game
from wordle_compiler.player.boards import BoardsAdviser
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.engine import Engine


@lru_cache(1 << 12)
def fitting(words: tuple[str, ...], guess: str, colours: str) -> tuple[str, ...]:
    return words_that_fit(words, [(guess, colours)])


def play(adviser: BoardsAdviser, game: Game, opener: tuple[str, ...], answers: list[str]) -> int:
    """How many guesses win all the boards. The opener is played to its end."""
    left, turn, limit = dict.fromkeys(answers, game.answers), 0, len(answers) + SPARE_GUESSES
    while left:
        guess = (
            opener[turn] if opener[turn:] else adviser.rate([*left.values()], limit - turn)[0].word
        )
        left.pop(guess, None)
        left = {a: fitting(words, guess, score(guess, a)) for a, words in left.items()}
        turn += 1
    return turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=4)
    parser.add_argument("--opener", default="parse,clint")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    game, dice = load_game(), random.Random(options.seed)
    adviser = BoardsAdviser(Engine(game, Effort(1)), game)
    opener = parse_words(game, options.opener)
    games = (dice.sample(game.answers, options.boards) for _ in range(options.games))
    taken = [play(adviser, game, opener, answers) for answers in games]
    lost = sum(guesses > options.boards + SPARE_GUESSES for guesses in taken)
    error = statistics.pstdev(taken) / len(taken) ** 0.5
    print(f"average {statistics.fmean(taken):.3f} ± {error:.3f}, lost {lost} of {len(taken):,}")


if __name__ == "__main__":
    main()
