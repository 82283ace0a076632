"""Rebuild the bundled trees: all of them, or those named.

Example: scripts/run python scripts/build_trees.py tarse
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

TREES = Path(__file__).resolve().parent.parent / "trees"
COMMANDS = {
    "lyric-upset-nomad": "--opener lyric,upset,nomad",
    "lyric-upset-nomad-frequency": (
        "--list nyt-2022 --opener lyric,upset,nomad --strategy frequency --repair "
        "--save-overrides overrides/lyric-upset-nomad.txt"
    ),
    "tarse": "--opener tarse --cover all",
    "salet-hard": "--opener salet --mode hard --cover all",
    "daily": "--past bundled --opener salet --cover safe",
    "daily-hard": "--past bundled --opener salet --mode hard",
    "daily-common": "--past bundled --guesses common --opener crane",
    "all-answers": "--answers all --opener lants",
    "parte": "--answers all --opener parte",
    "tarns": "--list original --answers all --opener tarns",
    "every-word": "--opener crate --cover safe",
    "bring-speck-waltz": "--opener bring,speck,waltz --cover safe",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(COMMANDS))
    parser.add_argument("--into", type=Path, default=TREES, help="the folder to write to")
    options = parser.parse_args()
    if unknown := set(options.names) - set(COMMANDS):
        parser.error(f"no bundled tree is called {', '.join(unknown)}")
    (options.into / "overrides").mkdir(parents=True, exist_ok=True)
    for name in options.names or COMMANDS:
        build = [
            sys.executable,
            "-m",
            "wordle_compiler",
            "build",
            "--force",
            "-o",
            f"{name}.msgpack",
        ]
        subprocess.run([*build, *shlex.split(COMMANDS[name])], cwd=options.into, check=True)


if __name__ == "__main__":
    main()
