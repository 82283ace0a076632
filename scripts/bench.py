"""The benchmark. It prints the tables of docs/benchmark.md.

Example: scripts/run python scripts/bench.py --peer ~/wordle/wordle search process
"""

import argparse
import json
import math
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any

from measuring import ROOT, Run, check_out, header, median_seconds, row, run
from sweep import sweep

from solver_runtime import load, score
from solver_runtime.colours import words_that_fit
from wordle_compiler import Effort, load_game
from wordle_compiler.game.rules import Game
from wordle_compiler.player.journal import entry_of
from wordle_compiler.system.cache import cache_folder

ROUNDS = 3
PEER_SECONDS = 15
"""The peer runs a case again only until it has spent this long on it."""
SEARCH = """
import json, sys
from wordle_compiler import Effort, build_tree, load_game
name, word, options = json.loads(sys.argv[1])
game = load_game(name, **options)
builds = [build_tree(game, word, cover="answers", effort=Effort(1)) for _ in range(4)][1:]
seconds = [build.search_seconds for build in builds]
print(json.dumps([builds[0].tree.build["total"], builds[0].nodes, seconds]))
"""
POSITION = """
import json, math, sys, time
from wordle_compiler import Effort, advise, game_of_day
game = game_of_day(past="bundled", mode="hard")
advise(game, ["salet:GGGBB"])  # This loads the kernels.
started = time.process_time()
advice = advise(game, [sys.argv[1]], top=1, effort=Effort(1, math.inf))
best = advice.results[0]
print(json.dumps([time.process_time() - started, len(advice.candidates), *best.rank, best.word]))
"""
HARD_POSITIONS = "stare:BBBYY crane:BYYBY arise:YYBBY irate:BYYBY adieu:YBBGB"
YARDSTICK = ("python", "-c", "import numba; numba.njit(lambda: 0)()")
PEER_CASES = {
    "normal": [("original", "salet", 6), ("original", "crane", 6), ("original", "lyric", 6),
               ("3158", "tarse", 6)],
    "hard": [("original", "salet", 6), ("original", "crane", 6), ("original", "palet", 5)],
}  # fmt: skip
LONG_OPENER_CASES = [
    *(f"--size {size} --metric groups" for size in (4, 5, 6)),
    "--metric casual",
    "--size 2 --metric casual",
    "--size 3 --metric casual --pool common --time-limit 7200",
    "--size 4 --metric casual --always-wins --pool common --then average",
    "--metric lost --max-guesses 4 --list original",
]
OPENER_CASES = [
    "--list nyt-2022 --size 4 --metric coverage",
    "--size 5 --metric coverage",
    "--list nyt-2022 --size 3 --metric coverage",
    "--list nyt-2022 --size 3 --metric coverage --then average",
    "--metric average",
    "--size 2 --metric average",
    "--size 2 --metric entropy",
    "--size 2 --metric groups",
    "--size 2 --metric expected",
    "--size 2 --metric largest",
    "--size 3 --metric average",
    "--size 3 --metric average --pool answers",
    "--size 3 --metric casual --always-wins",
    "--metric lost --max-guesses 3",
]
SAFE_CASES = [
    "--metric average",
    "--size 2 --metric average --pool common",
    "--size 2 --metric average",
    "--size 3 --metric average --pool common",
    "--size 3",
    "--size 3 --time-limit inf",
]
BUILD_CASES = [
    "--strategy frequency",
    "--strategy entropy",
    "--strategy frequency --answers all",
    "--strategy entropy --answers all",
    "--answers answers-x10 --guesses guesses-x10 --strategy frequency",
]
HARD_CASES = [
    "build --answers ills --max-guesses 20",
    "advise --answers all --mode hard bills:BGGGG",
    "build --list original --answers all --opener lants --jobs 1",
]
COVER_CASES = [
    "--opener lyric,upset,nomad",
    "--opener crate --cover safe",
    *(f"--mode hard --opener {word}" for word in ("adieu", "crane", "stare")),
]
LONG_CASES = [
    "build --list original --answers all --opener lants --jobs 1",
    "openers --size 2 --metric average --top 1 --jobs 1",
]
TOTALS_TO_BEAT = {"original": 52_762, "nyt": 61_037}
"""The optimal totals, which tarns and parte reach."""
LIMITED_CASES = [
    "build --opener salet --mode hard --cover all --time-limit 2",
    "build --answers answers-500 --guesses guesses-x10 --time-limit 3",
    "build --answers long-words --time-limit 10",
    "advise --list nyt --time-limit 0.2",
    "build --answers words-64539 --time-limit 12",
    "openers --metric entropy --answers all --time-limit 3",
    "openers --size 3 --metric coverage --then average --top 100000 --time-limit 6",
    "build --answers all --opener tarse --time-limit 60",
]


def _ask_peer(peer: Path, game: Game, word: str, *more: str) -> tuple[int, float]:
    """The score that Selby's solver reports for this first word, and its search time."""
    Path("answers").write_text("\n".join(game.answers) + "\n")
    Path("guesses").write_text("\n".join(game.guesses) + "\n")
    flags = ["-a", "guesses", "-h", "answers", "-g", str(game.max_guesses), "-w", word, *more]
    output = run(peer, *flags, *["-H"] * (game.mode == "hard")).output
    found = re.search(r"score <?= (\d+).*Time taken = ([\d.]+)s", output, re.DOTALL)
    if not found:
        sys.exit(f"{peer} printed no score: is it the binary of alex1770/wordle?")
    return int(found[1]), float(found[2])


def peer_seconds(peer: Path, game: Game, word: str, total: int) -> float:
    """Its time to find the best total, which must be ours."""
    theirs, seconds = _ask_peer(peer, game, word)
    if theirs != total:
        sys.exit(f"{word}: we get {total} and the peer {theirs}")
    return seconds


def peer_wins_in(peer: Path, game: Game, word: str) -> float:
    """Its time to find any tree that wins every answer."""
    return _ask_peer(peer, game, word, "-d")[1]


def _game(options: argparse.Namespace, name: str, mode: str, limit: int) -> tuple[str, Any]:
    """The arguments of `load_game` for one of `PEER_CASES`."""
    rules = {"mode": mode, "max_guesses": limit}
    if name == "3158":
        return "nyt", rules | {"answers": str(options.answers_3158)}
    return name, rules


def search(options: argparse.Namespace) -> None:
    """Search time on one thread. Medians of runs taken in turn; ours include the tree."""
    header("Case", "Total", "Nodes", "Seconds", "Selby's, s", "Ratio")
    for mode, cases in PEER_CASES.items():
        ratios: list[list[float]] = []
        for name, word, limit in cases:
            if name == "3158" and not options.answers_3158:
                row("3158: skipped, pass --answers-3158", *[""] * 5)
                continue
            lists, rules = _game(options, name, mode, limit)
            command = ("python", "-c", SEARCH, json.dumps([lists, word, rules]))
            ours, theirs = [], list[float]()
            for _ in range(ROUNDS):
                total, nodes, seconds = run(*command).json()
                ours += seconds
                if options.peer and sum(theirs) < PEER_SECONDS:
                    theirs.append(
                        peer_seconds(options.peer, load_game(lists, **rules), word, total)
                    )
            now, *others = (statistics.median(each) for each in (ours, theirs) if each)
            ratios.append([seconds / now for seconds in others])
            beside = (cell for seconds in others for cell in (seconds, seconds / now))
            row(f"{name} {word}, {mode}, limit {limit}", total, nodes, now, *beside)
        means = (statistics.geometric_mean(column) for column in zip(*ratios, strict=True))
        row(f"Geometric mean, {mode}", *[""] * 3, *(cell for mean in means for cell in ("", mean)))


def look_alikes(options: argparse.Namespace) -> None:
    """Hard mode with every word an answer: a tree that wins them all, on one thread."""
    game = load_game("original", answers="all", mode="hard", max_guesses=8)
    rules = ("--list", "original", "--answers", "all", "--mode", "hard", "--max-guesses", "8")
    header("First word", "Time limit, s", "Lost", "Total", "Selby's, s")
    for word in ("brain", "thump", "clomp"):
        theirs = peer_wins_in(options.peer, game, word) if options.peer else None
        limit = round(theirs / 3, 1) if theirs else 7
        command = ("build-tree", *rules, "--opener", word, "--jobs", "1", "--force", "--json")
        built = run(*command, "--time-limit", str(limit)).json()
        row(word, limit, len(built["failures"]), built["total"], theirs or "")


def covers(_: argparse.Namespace) -> None:
    """Trees that guard unlisted words, on one thread and with the default amount of work."""
    header("`build-tree --jobs 1`", "Seconds", "Total", "Proven")
    run("build-tree", "--opener", "salet", "--force")  # This compiles the search.
    for case in COVER_CASES:
        done = run("build-tree", *case.split(), "--jobs", "1", "--force", "--json")
        row(f"`{case}`", done.seconds, done.json()["total"], str(done.json()["proven"]))


def process(_options: argparse.Namespace) -> None:
    """Whole processes, each beside its yardstick: medians of runs taken in turn."""
    header("Process", "Seconds", "MB", "Yardsticks")
    build = ("build-tree", "--opener", "lyric,upset,nomad")
    for command, yardstick, times, is_first in (
        (build, YARDSTICK, 5, True),
        (build, YARDSTICK, 9, False),
        ((*build, "--jobs", "1"), YARDSTICK, 9, False),
        (("wordle-tree", "advise", "--list", "nyt", "salet:BBBBB"), YARDSTICK, 9, False),
        (("wordle-solve", "BYBBB"), ("python", "-c", "pass"), 41, False),
    ):
        ours, base = [], [run(*yardstick)]
        for _ in range(times):
            if is_first:  # With nothing compiled.
                shutil.rmtree("cache", ignore_errors=True)
            ours.append(run(*command, WORDLE_TREE_CACHE="cache"))
            base.append(run(*yardstick))
        name = f"`{' '.join(command)}`" + (", first run" if is_first else "")
        seconds, megabytes = median_seconds(ours), ours[-1].megabytes
        row(
            name,
            seconds,
            megabytes if yardstick is YARDSTICK else "",
            seconds / median_seconds(base),
        )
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


def hard(_: argparse.Namespace) -> None:
    """Families and dense lists, once each."""
    Path("ills").write_text("\n".join(w for w in load_game().guesses if w.endswith("ills")))
    header("`wordle-tree`", "Search, s", "Process, s")
    for case in HARD_CASES:
        done = run("wordle-tree", *case.split(), "--json")
        row(f"`{case}`", done.json().get("search_seconds", ""), done.seconds)


def _first_word_cases(options: argparse.Namespace) -> list[list[str]]:
    games = [
        ["--list", "original"],
        ["--weights", "daily"],
        ["--list", "original", "--mode", "hard"],
    ]
    games += [["--list", "nyt", "--answers", str(options.answers_3158)]] * bool(
        options.answers_3158
    )
    return [[*game, "--metric", "average", "--jobs", "1"] for game in games]


def first_words(options: argparse.Namespace) -> None:
    """The best first word, proven, on one thread."""
    _openers(_first_word_cases(options))


def refutations(_: argparse.Namespace) -> None:
    """Showing that random first words do not beat a total, with every word an answer."""
    from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

    header("List", "Total", "Mean, s", "Standard error", "Longest, s", "All words, core-hours")
    for name, total in TOTALS_TO_BEAT.items():
        game = load_game(name, answers="all")
        engine, seconds = Engine(game, Effort(1), LONG_SEARCH_TABLE), []
        for guess in engine.matrix.numbers(random.Random(0).sample(game.guesses, 100)).tolist():
            started = time.perf_counter()
            if engine.cost(engine.root, total + 1, after=[guess]) is not None:
                print(f"{engine.matrix.words[guess]} is as good", file=sys.stderr)
            seconds.append(time.perf_counter() - started)
        mean, error = statistics.mean(seconds), statistics.stdev(seconds) / math.sqrt(len(seconds))
        row(name, total, mean, error, max(seconds), mean * len(game.guesses) / 3600)


def against(options: argparse.Namespace) -> None:
    """This code beside that of `--release`, in turn and on one thread. For judging a change."""
    release = check_out(options.release)
    header("Case", "Seconds", "The release's", "Ratio", "MB", "The release's")

    def compare(
        name: str, command: Sequence[str], rounds: int, seconds: Callable[[Run], float]
    ) -> None:
        runs = [(run(*command), run(*command, **release)) for _ in range(rounds)]
        ours, theirs = (statistics.median(map(seconds, each)) for each in zip(*runs, strict=True))
        row(name, ours, theirs, theirs / ours, *(each.megabytes for each in runs[-1]))

    for environment in (dict[str, str](), release):  # This compiles what they need.
        run(
            "wordle-tree",
            "openers",
            "--size",
            "2",
            "--pool",
            "common",
            "--metric",
            "groups",
            **environment,
        )
    for case in ("build --opener lyric,upset,nomad", "advise --list nyt salet:BBBBB"):
        compare(f"`{case}`", ["wordle-tree", *case.split()], 9, lambda done: done.seconds)
    for mode, cases in PEER_CASES.items():
        for name, word, limit in (c for c in cases if c[0] != "3158" or options.answers_3158):
            lists, rules = _game(options, name, mode, limit)
            command = ("python", "-c", SEARCH, json.dumps([lists, word, rules]))
            compare(f"{name} {word}, {mode}", command, ROUNDS, lambda done: min(done.json()[2]))
    searches = [["openers", *case, "--top", "1"] for case in _first_word_cases(options)]
    for words in (*searches, *(case.split() for case in LONG_CASES)):
        shown = " ".join(Path(word).name for word in words)
        compare(f"`{shown}`", ["wordle-tree", *words, "--json"], 1, lambda done: done.seconds)


def hard_positions(options: argparse.Namespace) -> None:
    """Proven advice where today's game is hard to win in hard mode, beside `--release`."""
    header("Position", "Words", "Lost", "Total", "Guess", "CPU, s", "The release's", "Ratio")
    for played in options.positions.split():
        seconds, *found = run("python", "-c", POSITION, played).json()
        before, *expected = run(
            "python", "-c", POSITION, played, **check_out(options.release)
        ).json()
        if found[:3] != expected[:3]:
            sys.exit(f"{played}: we get {found} and the release {expected}")
        row(played, *found, seconds, before, before / seconds)


def limits(_: argparse.Namespace) -> None:
    """How well a time limit holds, and what it gives."""
    _make_up_lists()
    header("`wordle-tree`", "Process, s", "Result")
    for case in LIMITED_CASES:
        done = run("wordle-tree", *case.split(), "--json")
        result = done.json()
        if "results" in result:
            outcome = f"{len(result['results']):,} results; proven: {result['proven']}"
        else:
            outcome = (
                f"total {result['total']:,}, {len(result['failures']):,} lost; {result['proof']}"
            )
        row(f"`{case}`", done.seconds, outcome)


def weights(options: argparse.Namespace) -> None:
    """Under the daily model and any files of weights: tarse on one thread, and the first word."""
    header("Weights", "tarse", "Search, s", "Best first word", "Process, s")
    for source in ["daily", *map(str, options.weights)]:
        game = ("--list", "nyt", "--weights", source, "--json")
        tarse = run(
            "build-tree", *game, "--opener", "tarse", "--cover", "answers", "--jobs", "1"
        ).json()
        first = run("wordle-tree", "openers", *game, "--metric", "average", "--top", "1")
        (best,) = first.json()["results"]
        found = f"{best['words'][0]} {best['score']:,}"
        row(
            Path(source).name,
            tarse["weighted_total"],
            tarse["search_seconds"],
            found,
            first.seconds,
        )


def _make_up_lists() -> None:
    """Up to ten times the usual lists, of words with the letters of real ones in each place."""
    rng, tiles = random.Random(0), list(zip(*load_game().guesses, strict=True))
    made_up = list(dict.fromkeys("".join(map(rng.choice, tiles)) for _ in range(200_000)))
    sizes = {
        "answers-500": 500,
        "answers-x10": 23_090,
        "words-64539": 64_539,
        "guesses-x10": 148_550,
    }
    for name, size in sizes.items():
        Path(name).write_text("\n".join(made_up[:size]))
    long_words = (first[:4] + last[1:] for first, last in pairwise(made_up[:23_001]))
    Path("long-words").write_text("\n".join(long_words))


def builds(_: argparse.Namespace) -> None:
    """Greedy trees."""
    _make_up_lists()
    header("`build-tree`", "Search, s", "Process, s", "MB", "Total", "Lost")
    for case in BUILD_CASES:
        done = run("build-tree", *case.split(), "--json")
        result = done.json()
        figures = (result["total"], len(result["failures"]))
        row(f"`{case}`", result["search_seconds"], done.seconds, done.megabytes, *figures)


def _openers(cases: Sequence[Sequence[str]]) -> None:
    header("`openers --top 1`", "Process, s", "Best", "Score", "Proven")
    for case in cases:
        done = run("wordle-tree", "openers", *case, "--top", "1", "--json")
        shown, found = " ".join(Path(word).name for word in case), done.json()
        (best,) = found["results"] or [{"words": ["none"], "score": ""}]
        score = best.get("then", best["score"])
        row(f"`{shown}`", done.seconds, ",".join(best["words"]), score, str(found["proven"]))


def openers(_: argparse.Namespace) -> None:
    """Opener searches on all cores."""
    _openers([case.split() for case in OPENER_CASES])


def safe_openers(_: argparse.Namespace) -> None:
    """The best openers that win every allowed word, on all cores."""
    _openers([["--cover", "safe", *case.split()] for case in SAFE_CASES])


def long_openers(_: argparse.Namespace) -> None:
    """The default minute on four to six words, and proofs that take up to an hour each."""
    _openers([case.split() for case in LONG_OPENER_CASES])


def certificates(options: argparse.Namespace) -> None:
    """Writing and checking, for fixed openers."""
    cases = [
        ["--opener", "lyric,upset,nomad"],
        ["--opener", "tarse"],
        ["--opener", "salet", "--mode", "hard"],
    ]
    _certificates(
        [
            *cases,
            *(["--opener", "tarse", "--list", "nyt", "--weights", str(w)] for w in options.weights),
        ]
    )


def whole_game(_: argparse.Namespace) -> None:
    """The same over all first words."""
    _certificates([["--list", "original"]])


def primel(_: argparse.Namespace) -> None:
    """The same for Primel, with its best first word and over all."""
    script = str(ROOT / "scripts/make_list.py")
    Path("primel").write_text(run("python", script, "primel").output)
    _certificates([["--answers", "primel", "--opener", "25693"], ["--answers", "primel"]])


def _certificates(cases: Sequence[Sequence[str]]) -> None:
    header("`build-tree`", "Claims", "kB", "`certify`, s", "`wordle-check`, s", "Holds")
    for case in cases:
        run("build-tree", *case, "-o", "tree", "--json").json()  # It fails if there is no tree.
        written = run("wordle-tree", "certify", "tree", "-o", "certificate", "--json")
        checked, facts = run("wordle-check", "tree", "certificate"), written.json()
        shown, holds = " ".join(Path(word).name for word in case), "Established" in checked.output
        row(
            f"`{shown}`",
            facts["claims"],
            facts["bytes"] / 1000,
            written.seconds,
            checked.seconds,
            str(holds),
        )


def triples(options: argparse.Namespace) -> None:
    """Project the cost of proving the best triple on `nyt` from a random sample of its units."""
    from wordle_compiler.openers.leaders import Leaders
    from wordle_compiler.openers.query import Query
    from wordle_compiler.openers.searcher import Searcher
    from wordle_compiler.openers.units import units
    from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

    engine = Engine(load_game(), Effort(1), LONG_SEARCH_TABLE)
    searcher = Searcher(engine, Query(3, "average", 1))
    best = searcher.metric.cost(options.best_triple.split(","))
    if best is None:
        sys.exit("--best-triple loses an answer")
    every, seconds = list(units(len(searcher.pool), 3)), []
    for unit in [every[-1], *random.Random(0).sample(every, 200)]:
        started = time.perf_counter()
        list(searcher.run(unit, Leaders(1, best + 1)))
        seconds.append(time.perf_counter() - started)
    sample, hours = seconds[1:], len(every) / 3600  # The first one loaded the kernels.
    error = statistics.stdev(sample) / math.sqrt(len(sample))
    header("Best", "Units", "Sampled", "Longest, s", "Core-hours", "Standard error")
    row(best, len(every), len(sample), max(sample), statistics.mean(sample) * hours, error * hours)


def daily_loop(options: argparse.Namespace) -> None:
    """A player's commands. The journals are seeded games of a player who guesses what fits."""
    header("Command", "First run, s", "Repeat, s")
    commands = ["difficulty jolly", "difficulty", "review --list nyt adieu crony throb robot"]
    for mode in ("normal", "hard"):
        Path(f"{mode}.txt").write_text("".join(_journal_lines(mode, 30)))
        commands.append(f"stats --journal {mode}.txt")
    cache = _cache_of_kernels()
    for command in commands:
        runs = [run("wordle-tree", *command.split(), WORDLE_TREE_CACHE=cache) for _ in range(2)]
        row(command, *(each.seconds for each in runs))


def long_journal(options: argparse.Namespace) -> None:
    """The peak memory of `stats` on a long journal, which must stay under 400 MB."""
    Path("long.txt").write_text("".join(_journal_lines("normal", options.games)))
    command = ("wordle-tree", "stats", "--journal", "long.txt", "--json")
    cache = _cache_of_kernels()
    header("`stats`", "Games", "Seconds", "MB")
    for name in ("First run", "Repeat"):
        done = run(*command, WORDLE_TREE_CACHE=cache)
        row(name, done.json()["games"], done.seconds, done.megabytes)


def _cache_of_kernels() -> str:
    """Results are kept from run to run, so a first run needs a cache with only the kernels."""
    folder = tempfile.mkdtemp(dir=".")
    Path(folder, "kernels").symlink_to(cache_folder() / "kernels")
    return folder


def _journal_lines(mode: str, days: int) -> Iterator[str]:
    dice, answers = random.Random(1), load_game().answers
    for ago in range(days, 0, -1):
        answer, guess = dice.choice(answers), dice.choice(["adieu", "stare", "crane"])
        rows = [(guess, score(guess, answer))]
        while guess != answer:
            guess = dice.choice(words_that_fit(answers, rows))
            rows.append((guess, score(guess, answer)))
        yield f"{entry_of(date.today() - timedelta(ago), mode, rows, answer, 6)}\n"


def main() -> None:
    quick = (process, search, covers, look_alikes, first_words, hard, limits, weights, threads)
    slow = (
        builds,
        openers,
        safe_openers,
        daily_loop,
        long_journal,
        certificates,
        against,
        hard_positions,
        sweep,
        whole_game,
        primel,
        long_openers,
        refutations,
        triples,
    )
    parts = {part.__name__: part for part in (*quick, *slow)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)} (default: process search)")
    parser.add_argument("--peer", type=absolute, help="the binary of alex1770/wordle")
    parser.add_argument("--answers-3158", type=absolute, help="default: the list beside the peer")
    parser.add_argument("--weights", type=absolute, action="append", default=[], help="a file")
    parser.add_argument("--release", default="HEAD", help="a commit, or a clone's absolute path")
    parser.add_argument("--positions", default=HARD_POSITIONS, help="for `hard_positions`")
    parser.add_argument("--seed", type=int, default=0, help="for the part `sweep`")
    parser.add_argument("--games", type=int, default=1000, help="for the part `long_journal`")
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
