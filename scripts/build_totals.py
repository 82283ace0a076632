"""Rebuild the bundled table of every first word's total on `nyt`, or compare it with Selby's.

A rebuild takes about 15 minutes of one core, and 2.3 GB. It keeps its progress in a file in the
current folder, resumes from that, and replaces the table only when every word is done.

Example: scripts/run python scripts/build_totals.py hard
Example: scripts/run python scripts/build_totals.py hard --compare results_hard_nyt20220830
"""

import argparse
import math
import sys
from collections.abc import Iterable
from pathlib import Path

from wordle_compiler import Effort, load_game
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.batches import Batch, batches
from wordle_compiler.openers.metrics import Average
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.openers.totals import LOSES, TOTALS, Totals, read_totals
from wordle_compiler.search.engine import Engine

TABLE_BYTES = 3 << 30
SELBYS_LOSES = 10**9


def search(game: Game, words: Iterable[str], progress: Path, effort: Effort) -> Totals:
    """The totals of these words and of those in `progress`, which gets each new one at once."""
    progress.touch()
    lines = progress.read_text().splitlines(keepends=True)
    progress.write_text("".join(line for line in lines if line.endswith("\n")))
    engine = Engine(game, effort, TABLE_BYTES)
    average, matrix = Average(Scorer(engine)), engine.matrix
    pool = matrix.numbers(set(words) - read_totals(progress).keys())
    pool.sort()

    def play(batch: Batch) -> None:
        engine.share_sheets(batch.letters)
        for word in matrix.spell(pool[batch.columns]):
            line = f"{word} {average.cost([word]) or LOSES}\n"
            with progress.open("a") as file:
                file.write(line)

    with effort.search():
        engine.threads.run(play, batches(engine, pool, list(range(len(pool))), 0))
    return read_totals(progress)


def as_table(totals: Totals) -> str:
    ranked = sorted(totals, key=lambda word: (totals[word] or math.inf, word))
    return "".join(f"{word} {totals[word] or LOSES}\n" for word in ranked)


def differences(ours: Totals, selbys: Path) -> list[str]:
    """Each line of his tables holds a word, its average and its total."""
    rows = map(str.split, selbys.read_text().splitlines())
    theirs = {word: int(total) for word, _, total in rows}
    mine = {word: total or SELBYS_LOSES for word, total in ours.items()}
    differing = sorted({word for word, _ in mine.items() ^ theirs.items()})
    return [f"{word}: we have {mine.get(word)} and he has {theirs.get(word)}" for word in differing]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=TOTALS)
    parser.add_argument("--jobs", type=int, metavar="N", help="threads")
    parser.add_argument("--compare", type=Path, metavar="FILE", help="a table of alex1770/wordle")
    options = parser.parse_args()
    table, game = TOTALS[options.mode], load_game("nyt", mode=options.mode)
    if options.compare:
        differing = differences(read_totals(table), options.compare)
        print(*differing, f"{len(differing):,} of {len(game.guesses):,} words differ", sep="\n")
        sys.exit(bool(differing))
    progress = Path(f"{table.stem}.progress")
    table.write_text(as_table(search(game, game.guesses, progress, Effort(options.jobs))))
    progress.unlink()


if __name__ == "__main__":
    main()
