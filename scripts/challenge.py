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
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine
from wordle_compiler.search.threads import StoppedError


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
    engine = Engine(game, Effort(jobs=1), LONG_SEARCH_TABLE)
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
    guesses, deadline = [engine.matrix.number[word]], time.monotonic() + seconds
    return engine.threads.call(lambda: engine.cost(engine.root, best + 1, after=guesses), deadline)


if __name__ == "__main__":
    main()
