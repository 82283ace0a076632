"""Print the 200 first words that look best when every allowed word may be the answer.

Each word is ranked by the total of a quick tree, which proves nothing. The output is a `--pool`.

Example: scripts/run python scripts/promising_words.py nyt > promising.txt
"""

import argparse

from wordle_compiler import Effort, load_game
from wordle_compiler.game.rules import Game
from wordle_compiler.search.costs import Goal
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

WORDS = 200
QUICK = Goal(breadth=2)
TURNS = 20
"""A quick tree loses words within six guesses where the best tree does not, so it gets more."""


def ranked(game: Game) -> list[str]:
    """All first words, by the cost of their quick trees."""
    engine, costs = Engine(game, Effort(), LONG_SEARCH_TABLE), list[tuple[int | None, str]]()

    def play(word: str) -> None:
        cost = engine.cost(engine.root, after=[engine.matrix.number[word]], goal=QUICK)
        costs.append((cost, word))

    engine.threads.run(play, game.guesses)
    return [word for _, word in sorted(costs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", choices=["nyt", "original"])
    game = load_game(parser.parse_args().list, answers="all", max_guesses=TURNS)
    print("\n".join(ranked(game)[:WORDS]))


if __name__ == "__main__":
    main()
