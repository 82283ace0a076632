"""Which first words can win every allowed word in hard mode? It prints all that are not ruled out.

A word is ruled out by an exact search of one of its positions. Each search has a time limit.
Example: scripts/run python scripts/winning_words.py nyt 7 --seconds 0.2
"""

import argparse

from wordle_compiler import Effort, load_game
from wordle_compiler.search.costs import FEWEST_WORDS_LOST, Goal, Objective
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system.shares import Share

SMALL = 150
CAUTIONS = (3, 12, 48)


def wins(engine: Engine, position: Position, goal: Goal, seconds: float) -> bool | None:
    """Whether the search wins every word, or None if its time runs out."""
    try:
        with engine.effort.part(Share(most_seconds=seconds)):
            cost = engine.cost(position, engine.costs.loss, goal=goal)
    except StoppedError:
        engine.effort.check_interrupt()
        return None
    return cost is not None


def undecided(engine: Engine, word: str, seconds: float) -> list[int] | None:
    """The sizes of the positions that are not known to be won, or None if one is lost."""
    positions, sizes = engine.root.split(engine.matrix, engine.matrix.number[word]), list[int]()
    for position in sorted(positions, key=lambda each: len(each.words)):
        if len(position.words) <= position.turns:
            continue
        if sizes and len(position.words) > SMALL:  # The word cannot be settled in this time.
            sizes.append(len(position.words))
            continue
        goals = [Goal(Objective.LOST_WEIGHT, each, caution=each) for each in CAUTIONS]
        if len(position.words) > SMALL and any(wins(engine, position, g, seconds) for g in goals):
            continue
        if (is_won := wins(engine, position, FEWEST_WORDS_LOST, seconds)) is None:
            sizes.append(len(position.words))
        elif not is_won:
            return None
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list")
    parser.add_argument("limit", type=int)
    parser.add_argument("words", nargs="*", help="default: all")
    parser.add_argument("--seconds", type=float, default=0.2)
    options = parser.parse_args()
    game = load_game(options.list, answers="all", mode="hard", max_guesses=options.limit)
    engine = Engine(game, Effort(1), LONG_SEARCH_TABLE)
    for word in options.words or game.guesses:
        if (sizes := undecided(engine, word, options.seconds)) is not None:
            print(word, *(["undecided:", *sizes] if sizes else ["wins"]), flush=True)


if __name__ == "__main__":
    main()
