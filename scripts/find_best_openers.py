"""Search for the best openers that `wordle-tree compare` measures its gaps against.

Give it the options of `wordle-tree openers` that name one game and size, each with its value. It
runs that search to its end, and records the result in the file that the package ships. Without
options it repeats every search in that file, which takes more than ten core-hours.

Example: scripts/run python scripts/find_best_openers.py --size 3 --checkpoint triples.json
"""

import argparse
import json
import subprocess
import sys
from typing import Any

from wordle_compiler import Reading, load_game
from wordle_compiler.openers.known import BUNDLED, key_of
from wordle_compiler.openers.query import read_query

SEARCH = "openers --metric average --top 1 --time-limit inf"


def key_for(options: str) -> str:
    """The key under which `compare` looks for the result of this search."""
    given: dict[str, Any] = {}
    for name, value in (option.split() for option in options.split("--")[1:]):
        given[name.replace("-", "_")] = int(value) if value.isdigit() else value
    size, pool, cover, points = (given.pop(n, None) for n in ("size", "pool", "cover", "points"))
    game = load_game(given.pop("list", None), **given)
    game, query = read_query(game, (), pool, (), "guesses", cover or "answers", points, Reading())
    return key_of(game, query.by("average", game, size or 1))


def record(options: str, words: list[str]) -> None:
    before = json.loads(BUNDLED.read_bytes())
    records = {each["options"]: (key, each) for key, each in before.items()}
    records[options] = key_for(options), {"options": options, "words": words}
    lines = (f'"{key}": {json.dumps(each)}' for _, (key, each) in sorted(records.items()))
    BUNDLED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    for name in ("--jobs", "--memory", "--checkpoint"):
        parser.add_argument(name, help="as for `openers`")
    given, named = parser.parse_known_args()
    effort = [f"--{name}={value}" for name, value in vars(given).items() if value]
    recorded = [each["options"] for each in json.loads(BUNDLED.read_bytes()).values()]
    for options in [" ".join(named)] if named else recorded:
        command = [*f"-m wordle_compiler {SEARCH} {options} --json".split(), *effort]
        done = subprocess.run([sys.executable, *command], stdout=subprocess.PIPE)
        if done.returncode or not (found := json.loads(done.stdout))["proven"]:
            sys.exit(f"{options}: no opener was proven the best")
        record(options, words := found["results"][0]["words"])
        print(options, ",".join(words), flush=True)


if __name__ == "__main__":
    main()
