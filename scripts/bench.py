"""The benchmark. It prints the tables of docs/benchmark.md.

Example: scripts/run python scripts/bench.py --peer ~/wordle/wordle search process
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple

from solver_runtime import load
from wordle_compiler import Effort, load_game
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game

BIN = Path(sys.executable).parent
SEARCH_RUNS = 9
PEER_SECONDS = 20
"""The peer runs a case again only until it has spent this long on it."""
PEER_CASES = {
    "normal": [("original", "salet", 6), ("original", "crane", 6), ("original", "lyric", 6),
               ("3158", "tarse", 6)],
    "hard": [("original", "salet", 6), ("original", "crane", 6), ("original", "palet", 5)],
}  # fmt: skip
OPENER_CASES = [
    "--list nyt-2022 --size 3",
    "--list nyt-2022 --size 3 --then average",
    "--list original --metric average",
    "--metric average",
    "--size 2 --metric average",
    "--size 2 --metric entropy",
    "--size 2 --metric groups",
    "--size 2 --metric expected",
    "--size 3 --metric average",
]
BUILD_CASES = [
    "--strategy frequency",
    "--strategy entropy",
    "--strategy frequency --answers all",
    "--strategy entropy --answers all",
    "--answers all --opener tarse --time-limit 60",
    "--answers answers-x10 --guesses guesses-x10 --strategy frequency",
]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def json(self) -> Any:
        return json.loads(self.output)


def run(program: str | Path, *arguments: str, **environment: str) -> Run:
    """Time one whole process."""
    started = time.perf_counter()
    with subprocess.Popen(
        [BIN / program, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
        text=True,
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024, output)


def header(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")


def row(*cells: object) -> None:
    shown = (f"{cell:,.3g}" if isinstance(cell, float) and cell < 100 else cell for cell in cells)
    texts = (f"{cell:,.0f}" if isinstance(cell, int | float) else str(cell) for cell in shown)
    print(f"| {' | '.join(texts)} |", flush=True)


def peer_seconds(peer: Path, game: Game, word: str, total: int) -> float:
    """The search time that Selby's solver reports. It must find the same total."""
    Path("answers").write_text("\n".join(game.answers) + "\n")
    Path("guesses").write_text("\n".join(game.guesses) + "\n")
    flags = ["-a", "guesses", "-h", "answers", "-g", str(game.max_guesses), "-w", word]
    output = run(peer, *flags, *["-H"] * (game.mode == "hard")).output
    found = re.search(r"score = (\d+).*Time taken = ([\d.]+)s", output, re.DOTALL)
    if not found:
        sys.exit(f"{peer} printed no score: is it the binary of alex1770/wordle?")
    if int(found[1]) != total:
        sys.exit(f"{word}: we get {total} and the peer {found[1]}")
    return float(found[2])


def search(options: argparse.Namespace) -> None:
    """Search time on one thread. Medians of runs taken in turn; ours include the tree."""
    from wordle_compiler import build_tree

    header("Case", "Total", "Nodes", "Ours, s", "Selby's, s", "Ratio")
    for mode, cases in PEER_CASES.items():
        ratios = []
        for name, word, limit in cases:
            if name == "3158" and not options.answers_3158:
                row("3158: skipped, pass --answers-3158", *[""] * 5)
                continue
            lists = ("nyt", options.answers_3158) if name == "3158" else (name, None)
            game = load_game(lists[0], answers=lists[1], mode=mode, max_guesses=limit)
            ours, theirs = [], list[float]()
            for _ in range(SEARCH_RUNS):
                build = build_tree(game, word, cover="answers", effort=Effort(1))
                total = build.tree.build["total"]
                ours.append(build.search_seconds)
                if options.peer and sum(theirs) < PEER_SECONDS:
                    theirs.append(peer_seconds(options.peer, game, word, total))
            medians = [statistics.median(seconds) for seconds in (ours, theirs) if seconds]
            ratios += [medians[1] / medians[0]] if theirs else []
            row(f"{name} {word}, {mode}, limit {limit}", total, build.nodes, *medians, *ratios[-1:])
        if ratios:
            row(f"Geometric mean, {mode}", *[""] * 4, statistics.geometric_mean(ratios))


def process(_: argparse.Namespace) -> None:
    """Whole processes, each beside its yardstick: medians of runs taken in turn."""
    header("Process", "Seconds", "MB", "Yardstick, s", "Ratio")
    build = ("build-tree", "--opener", "lyric,upset,nomad")
    cold = run(*build, WORDLE_TREE_CACHE="cache")
    row("`build-tree --opener lyric,upset,nomad`, first run", cold.seconds, cold.megabytes, "", "")
    numba = ("python", "-c", "import numba; numba.njit(lambda: 0)()")
    for command, yardstick, times in (
        (build, numba, 7),
        ((*build, "--cover", "answers"), numba, 7),
        (("wordle-tree", "advise", "salet:BBBBB"), numba, 5),
        (("wordle-solve", "BYBBB"), ("python", "-c", "pass"), 41),
    ):
        pairs = [(run(*command, WORDLE_TREE_CACHE="cache"), run(*yardstick)) for _ in range(times)]
        ours, base = (statistics.median(pair[at].seconds for pair in pairs) for at in (0, 1))
        megabytes = pairs[-1][0].megabytes if yardstick is numba else ""
        row(f"`{' '.join(command)}`", ours, megabytes, base, ours / base)
    timer = timeit.Timer("node.after('YBBBB').guess", globals={"node": load("tarse").root})
    print(f"\nA step through the runtime's API takes {min(timer.repeat(5, 10**6)):.2f} µs.")


def threads(_: argparse.Namespace) -> None:
    """Long searches on one thread and on two: medians of three runs, taken in turn."""
    header("Search", "One thread, s", "Two, s", "Ratio")
    for case in (
        "build --opener qajaq --cover answers",
        "build --opener fuzzy --cover answers",
        "openers --size 2 --metric groups --top 1 --list original",
    ):
        runs = (run("wordle-tree", *case.split(), "--json", "--jobs", jobs) for jobs in "121212")
        seconds = [each.json()["search_seconds"] for each in runs]
        one, two = statistics.median(seconds[::2]), statistics.median(seconds[1::2])
        row(f"`{case}`", one, two, one / two)


def builds(_: argparse.Namespace) -> None:
    """Greedy trees, and lists that are too large to prove."""
    # Ten times the usual lists, of made-up words with the letters of real ones in each place.
    rng, tiles = random.Random(0), list(zip(*load_game().guesses, strict=True))
    made_up = list(dict.fromkeys("".join(map(rng.choice, tiles)) for _ in range(200_000)))
    Path("answers-x10").write_text("\n".join(made_up[:23_090]))
    Path("guesses-x10").write_text("\n".join(made_up[:148_550]))
    header("`build-tree`", "Search, s", "Process, s", "MB", "Total", "Lost", "Lower bound")
    for case in BUILD_CASES:
        done = run("build-tree", *case.split(), "--json")
        result = done.json()
        figures = (result["total"], len(result["failures"]), result["lower_bound"] or "")
        row(f"`{case}`", result["search_seconds"], done.seconds, done.megabytes, *figures)


def _openers(cases: Sequence[Sequence[str]]) -> None:
    header("`openers --top 1`", "Process, s", "Best", "Score", "Proven")
    for case in cases:
        done = run("wordle-tree", "openers", *case, "--top", "1", "--json")
        best, proven = done.json()["results"][0], done.json()["proven"]
        shown = " ".join(Path(word).name for word in case)
        row(
            f"`{shown}`",
            done.seconds,
            ",".join(best["words"]),
            best.get("then", best["score"]),
            str(proven),
        )


def openers(_: argparse.Namespace) -> None:
    """Opener searches on all cores."""
    _openers([case.split() for case in OPENER_CASES])


def proofs(options: argparse.Namespace) -> None:
    """Opener searches that take minutes."""
    cases = [["--size", "3", "--metric", "average", "--pool", "answers"]]
    if options.answers_3158:
        cases.append(
            ["--list", "nyt", "--answers", str(options.answers_3158), "--metric", "average"]
        )
    _openers(cases)


def triples(options: argparse.Namespace) -> None:
    """Project the cost of proving the best triple on `nyt` from a random sample of its units."""
    from wordle_compiler.openers.leaders import Leaders
    from wordle_compiler.openers.query import Query
    from wordle_compiler.openers.units import Searcher, units
    from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

    engine = Engine(Problem(load_game()), Effort(1), LONG_SEARCH_TABLE)
    searcher, s = Searcher(engine, Query(3, "average", 1)), engine.workspaces[0]
    best = searcher.scorer.cost(s, "average", options.best_triple.split(","))
    if best is None:
        sys.exit("--best-triple loses an answer")
    every, seconds = list(units(len(searcher.pool), 3)), []
    for unit in [every[-1], *random.Random(0).sample(every, 200)]:
        started = time.perf_counter()
        searcher.run(s, unit, Leaders(1, best + 1))
        seconds.append(time.perf_counter() - started)
    sample, hours = seconds[1:], len(every) / 3600  # The first one loaded the kernels.
    error = statistics.stdev(sample) / math.sqrt(len(sample))
    header("Best", "Units", "Sampled", "Longest, s", "Core-hours", "Standard error")
    row(best, len(every), len(sample), max(sample), statistics.mean(sample) * hours, error * hours)


def main() -> None:
    parts = {p.__name__: p for p in (process, threads, builds, openers, proofs, search, triples)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)} (default: process search)")
    parser.add_argument("--peer", type=absolute, help="the binary of alex1770/wordle")
    parser.add_argument("--answers-3158", type=absolute, help="default: the list beside the peer")
    parser.add_argument("--best-triple", default="midst,corbe,planh", help="the triple to beat")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    if options.peer and not options.answers_3158:
        beside = options.peer.with_name("wordlist_nyt20230701_hidden")
        options.answers_3158 = beside if beside.exists() else None
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        # A child's peak memory counts this process too, so parts that search in it go last.
        for name in parts:
            if name in (options.parts or ["process", "search"]):
                parts[name](options)


def absolute(path: str) -> Path:
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"no such file: {path}")
    return Path(path).resolve()


if __name__ == "__main__":
    main()
