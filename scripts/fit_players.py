"""Fit the habits of the ordinary player to the results of real ones, and cross-validate the fit.

The file is CSV with the columns word, 1 to 6 and lost. Each row gives one puzzle's answer, and the
percentage of players who took each number of guesses. docs/results.md names its source.

Example: scripts/run python scripts/fit_players.py players_2022.csv
"""

import argparse
import csv
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from wordle_compiler import Effort, InputError, load_game
from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.habits import Habits
from wordle_compiler.player.difficulty import GAMES, rate_words
from wordle_compiler.reading.typed import parse_word

OUTCOMES = ("1", "2", "3", "4", "5", "6", "lost")
CHOICES: dict[str, tuple[Any, ...]] = {
    "straying": (0, 1 / 6, 1 / 3, 1 / 2),
    "rarity": (0, 0.25, 0.5, 0.75, 1, 1.5),
    "repeat": (1, 0.8, 0.6, 0.4, 0.2),
    "spelling": (0, 0.125, 0.25, 0.5),
    "opening": (1, 2, 3, 4),
    "vocabulary": (0, 20, 35, 50),
    "unlisted": (1, 0.5, 0.25),
}
"""The round values that each habit may take. The first of each make a player with no habits."""
FOLDS = 5


def read_puzzles(path: Path) -> tuple[list[str], Array]:
    """The answers, and for each the share of players with each outcome."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    counts = np.array([[float(row[outcome]) for outcome in OUTCOMES] for row in rows])
    return [row["word"] for row in rows], counts / counts.sum(axis=1, keepdims=True)


def mean_guesses(shares: Array) -> Array:
    return np.asarray(shares @ np.arange(1, len(OUTCOMES) + 1))


def fit(pars: Callable[[Habits], Array], real: Array, chosen: Array) -> Habits:
    """Start with no habits, and make the best change of one until none helps the chosen puzzles.

    Straying makes every word harder alike. So it is chosen to bring the mean par to the real mean,
    and the other habits to tell hard words from easy ones.
    """

    def error(name: str, habits: Habits) -> float:
        misses = (pars(habits) - real)[chosen]
        return float(abs(misses.mean()) if name == "straying" else misses.var())

    best = Habits(**{name: values[0] for name, values in CHOICES.items()})
    seen = set()
    while best not in seen:
        seen.add(best)
        for name, values in CHOICES.items():
            rivals = [replace(best, **{name: value}) for value in values]
            best = min(rivals, key=partial(error, name))
    return best


def report(name: str, pars: Array, real: Array) -> None:
    correlation, error = np.corrcoef(pars, real)[0, 1], np.abs(pars - real).mean()
    print(f"{name}: correlation {correlation:.3f}, mean error {error:.3f}", flush=True)


def describe(habits: Habits) -> str:
    return ", ".join(f"{name} {value:.3g}" for name, value in vars(habits).items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the CSV file of real players' results")
    parser.add_argument("--games", type=int, default=GAMES, help="to play for each word")
    parser.add_argument("--jobs", type=int, help="threads")
    options, game = parser.parse_args(), load_game()
    try:
        typed, shares = read_puzzles(options.results)
        words = [parse_word(game, word) for word in typed]
    except KeyError as error:
        parser.error(f"{options.results} has no column {error}")
    except (OSError, ValueError, TypeError, InputError) as error:
        parser.error(f"{options.results}: {error}")

    @cache
    def outcomes(habits: Habits) -> Array:
        rated = rate_words(game, words, habits, Effort(options.jobs), options.games)
        return np.array([[*each.histogram.values(), each.lost] for each in rated])

    def pars(habits: Habits) -> Array:
        return mean_guesses(outcomes(habits))

    real, fold = mean_guesses(shares), np.arange(len(words)) % FOLDS
    spread = np.abs(real - real.mean()).mean()
    print(f"{len(words)} puzzles. Their mean is {real.mean():.3f}, which is off by {spread:.3f}.")
    print(f"The habits in use: {describe(Habits())}")
    report("The habits in use, on all puzzles", pars(Habits()), real)
    for name, table in ("Real", shares), ("Model", outcomes(Habits())):
        percentages = zip(OUTCOMES, table.mean(axis=0), strict=True)
        print(f"{name}:", ", ".join(f"{outcome} {share:.1%}" for outcome, share in percentages))
    held_out = np.zeros(len(words))
    for number in range(FOLDS):
        habits = fit(pars, real, fold != number)
        held_out[fold == number] = pars(habits)[fold == number]
        print(f"Fitted without part {number + 1}: {describe(habits)}", flush=True)
    report("Cross-validated", held_out, real)
    best = fit(pars, real, fold >= 0)
    print(f"Fitted to all puzzles: {describe(best)}")
    report("That fit, on all puzzles", pars(best), real)


if __name__ == "__main__":
    main()
