"""Search for the best openers that `wordle-tree compare` measures its gaps against.

It searches for all the openers in the table below, or for those named, and updates the file that
the package ships. A search that reaches its time limit is recorded as not proven, and never
replaces a better opener.

Example: scripts/run python scripts/find_best_openers.py nyt:3 --time-limit 3600
"""

import argparse
import json
from typing import Any

from wordle_compiler import Effort, load_game
from wordle_compiler.openers.known import BUNDLED, Known, key_of, search_best
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.ranking import kernels_for
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

GAMES: dict[str, tuple[dict[str, Any], int]] = {
    "nyt": ({}, 3),
    "nyt-safe": ({}, 3),
    "nyt-hard": ({"mode": "hard"}, 1),
    "nyt-2022": ({"word_list": "nyt-2022"}, 2),
    "original": ({"word_list": "original"}, 2),
    "daily": ({"weights": "daily"}, 2),
}
"""The arguments of `load_game`, and the largest size of opener to search for.

A name that ends in `-safe` is for `--cover safe`.
"""
NAMES = [f"{name}:{size}" for name, (_, most) in GAMES.items() for size in range(1, most + 1)]


def update(name: str, effort: Effort) -> None:
    game_name, size = name.split(":")
    game, is_safe = load_game(**GAMES[game_name][0]), game_name.endswith("-safe")
    query = Query(int(size), "average", top=1, is_safe=is_safe)
    records, key = json.loads(BUNDLED.read_bytes()), key_of(game, query)
    old = records.get(key, Known()._asdict())
    before = Known(tuple(old["words"]), old["proven"], old["seconds"])
    scorer = Scorer(Engine(game, effort, LONG_SEARCH_TABLE, kernels_for([query])), is_safe=is_safe)
    with effort.search(gives_best_so_far=True):
        found = search_best(scorer, query, before)
    print(name, ",".join(found.words), "proven" if found.proven else "not proven", flush=True)
    if found.proven or not before.proven:
        records = {other: record for other, record in records.items() if record["name"] != name}
        records[key] = {"name": name, **found._asdict()}
        ordered = sorted(records.items(), key=lambda item: item[1]["name"])
        lines = ",\n".join(f'"{other}": {json.dumps(record)}' for other, record in ordered)
        BUNDLED.write_text(f"{{\n{lines}\n}}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME:SIZE", help=", ".join(NAMES))
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help="for each search")
    parser.add_argument("--jobs", type=int, metavar="N", help="threads")
    parser.add_argument("--checkpoint", metavar="FILE", help="keep one search's progress here")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no search is called {', '.join(unknown)}")
    if options.checkpoint and len(options.names) != 1:
        parser.error("--checkpoint serves one search: name it")
    for name in options.names or NAMES:
        effort = Effort(options.jobs, options.time_limit, checkpoint=options.checkpoint)
        update(name, effort)
        effort.check_interrupt()


if __name__ == "__main__":
    main()
