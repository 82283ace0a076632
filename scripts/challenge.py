"""Prove that none of some first words beats a total, when every `nyt` word is an answer.

The challengers are the first words of a file's lines, or a random sample, which also projects the
cost of a full proof. Only a word that meets the total gets an exact one of its own.
Example: scripts/run python scripts/challenge.py 61190 --sample 30 --seconds 120
"""

import argparse
import math
import random
import statistics
import time
from pathlib import Path

from wordle_compiler import Effort, load_game
from wordle_compiler.game.problem import Problem
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.kernels.costs import NO_BUDGET, least_total
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import StoppedError, cost_of, ranked_guesses
from wordle_compiler.search.ranking import first_budget, is_risky


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("total", type=int)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--words", type=Path)
    source.add_argument("--sample", type=int, metavar="N")
    parser.add_argument("--seconds", type=float, default=math.inf, help="the most for one word")
    options = parser.parse_args()
    game = load_game(answers="all")
    if options.words:
        words = [line.split()[0] for line in options.words.read_text().splitlines() if line.strip()]
    else:
        words = random.Random(0).sample(game.guesses, options.sample)
    engine = Engine(Problem(game), Effort(jobs=1), LONG_SEARCH_TABLE)
    best, seconds = options.total, []
    for word in words:
        started = time.process_time()
        try:
            total = challenge(engine, word, best, options.seconds)
            verdict = (
                f"loses a word or takes more than {best:,}" if total is None else f"takes {total:,}"
            )
            best = total or best
        except StoppedError:
            verdict = "is undecided"
        seconds.append(time.process_time() - started)
        print(f"{word} {verdict} ({seconds[-1]:.1f} s)", flush=True)
    if options.sample and len(seconds) > 1:
        hours = len(game.guesses) / 3600
        error = statistics.stdev(seconds) / math.sqrt(len(seconds))
        print(
            f"All words: {statistics.mean(seconds) * hours:.0f} core-hours, ± {error * hours:.0f}"
        )


def challenge(engine: Engine, word: str, best: int, seconds: float) -> int | None:
    """The word's total, if it wins every answer in no more than `best`."""
    guess = engine.board.number[word]

    def search(s: Workspace) -> int | None:
        """Groups where a narrow search finds a win go first, to leave the rest a tight budget."""
        groups = sorted(engine.root.split(engine.board, guess), key=lambda p: len(p.words))
        budgets = [first_budget(engine, s, group, NO_BUDGET) for group in groups]
        least = [least_total(len(p.words), int(ranked_guesses(s, p)[0, 1])) for p in groups]
        spare = best + 1 - len(engine.root.words) - sum(least)
        for group, budget, bound in zip(groups, budgets, least, strict=True):
            if budget < NO_BUDGET or not is_risky(s, group):
                if (cost := cost_of(s, group, min(budget, bound + spare))) is None:
                    return None
                spare -= cost - bound
        return cost_of(s, engine.root, best + 1, guess)

    return engine.call(search, time.monotonic() + seconds)


if __name__ == "__main__":
    main()
