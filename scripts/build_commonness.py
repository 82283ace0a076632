"""Rebuild the bundled table of how common each word is, from SCOWL (Debian's package `scowl`).

Example: scripts/run python scripts/build_commonness.py /usr/share/dict/scowl
"""

import argparse
import re
from pathlib import Path

from wordle_compiler.game.lists import DATA, bundled_words

LEVELS = (10, 20, 35, 40, 50, 55, 60, 70)
"""SCOWL's sizes. A word's level is that of the smallest list that has it."""


def is_inflected(word: str, levels: dict[str, int]) -> bool:
    """Whether it is a plural or a past tense of a word that is not much rarer than itself."""
    stems = []
    if word.endswith("s") and not word.endswith("ss"):
        stems.append(word[:-1])
    if word.endswith(("es", "ed")):
        stems += [
            word[:-1],
            word[:-2],
            re.sub("i$", "y", word[:-2]),
            re.sub(r"(.)\1$", r"\1", word[:-2]),
        ]
    return any(levels.get(stem, 99) <= max(levels[word], 60) for stem in stems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder with english-words.10 and the rest")
    parser.add_argument("-o", "--output", type=Path, default=DATA / "commonness.txt")
    options = parser.parse_args()
    if not (options.scowl / "english-words.10").is_file():
        parser.error(f"{options.scowl} has no english-words.10")
    levels: dict[str, int] = {}
    for level in reversed(LEVELS):
        for kind in ("english", "american"):
            words = (options.scowl / f"{kind}-words.{level}").read_text("latin-1").split()
            levels |= dict.fromkeys(words, level)
    lines = (
        f"{word} {levels[word]} {'inflected' if is_inflected(word, levels) else 'plain'}\n"
        for word in bundled_words("nyt-guesses")
        if word in levels
    )
    options.output.write_text("".join(lines))


if __name__ == "__main__":
    main()
