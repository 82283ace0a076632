"""The benchmark. It prints the tables of docs/results.md.

Example: scripts/run python scripts/bench.py --peer ~/wordle/wordle search process
"""

import argparse
import json
import math
import random
import re
import shutil
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import chdir
from datetime import date, timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean, mean, median, stdev
from typing import Any

from measuring import Run, check_out, header, row, run, run_compiled
from sweep import sweep

from solver_runtime import load, score
from solver_runtime.colours import words_that_fit
from wordle_compiler import Effort, load_game
from wordle_compiler.game.rules import Game
from wordle_compiler.player.journal import entry_of

ROUNDS = 3
PEER_SECONDS = 3
"""The peer runs a case again only until it has spent this long on it."""
SEARCH = """
import json, sys
from wordle_compiler import Effort, build_tree, load_game
word, options = json.loads(sys.argv[1])
game = load_game(**options)
builds = [build_tree(game, word, cover="answers", effort=Effort(1)) for _ in range(4)][1:]
seconds = [build.search_seconds for build in builds]
print(json.dumps([builds[0].tree.build["total"], builds[0].nodes, seconds]))
"""
YARDSTICK = ("python", "-c", "import numba; numba.njit(lambda: 0)()")
ANSWERS_3158 = "lists/wordlist_nyt20230701_hidden"
HELLO_LISTS = "--answers lists/hello_answers_{0} --guesses lists/hello_guesses_{0}"
PEER_CASES = {
    "normal": [("original", "salet", 6), ("original", "crane", 6), ("original", "lyric", 6),
               ("3158", "tarse", 6)],
    "hard": [("original", "salet", 6), ("original", "crane", 6), ("original", "palet", 5)],
}  # fmt: skip
COMMANDS = {
    "covers": (
        "build --jobs 1",
        "--opener lyric,upset,nomad",
        "--opener crate --cover safe",
        *(f"--mode hard --opener {word}" for word in ("adieu", "crane", "stare")),
    ),
    "hard_positions": (
        "advise --past bundled --mode hard --top 1 --time-limit inf --jobs 1",
        *("stare:BBBYY", "crane:BYYBY", "arise:YYBBY", "irate:BYYBY", "adieu:YBBGB"),
    ),
    "first_words": (
        "openers --metric average --top 1",
        "--list original",
        "--list original --mode hard",
        "--weights daily",
        f"--list nyt --answers {ANSWERS_3158}",
    ),
    "long_words": (
        "openers --metric average --top 1 --max-guesses 3",
        *(HELLO_LISTS.format(letters) for letters in (9, 10, 11)),
    ),
    "hard": (
        "",
        "build --answers ills --max-guesses 20",
        "advise --answers all --mode hard bills:BGGGG",
        "build --list original --answers all --opener lants --jobs 1",
    ),
    "weights": (
        "",
        "build --weights daily --opener tarse --cover answers --jobs 1",
        "build --list nyt --weights lists/weights --opener tarse --cover answers --jobs 1",
        "openers --list nyt --weights lists/weights --metric average --top 1",
    ),
    "limits": (
        "",
        "build --opener salet --mode hard --cover all --time-limit 2",
        "build --answers answers-500 --guesses guesses-x10 --time-limit 3",
        "build --answers long-words --time-limit 10",
        "advise --list nyt --time-limit 0.2",
        "build --answers words-64539 --time-limit 12",
        "openers --metric entropy --answers all --time-limit 3",
        "openers --size 3 --metric coverage --then average --top 100000 --time-limit 6",
        "build --answers all --opener tarse --time-limit 60",
    ),
    "builds": (
        "build --strategy",
        *("frequency", "entropy", "frequency --answers all", "entropy --answers all"),
        "frequency --answers answers-x10 --guesses guesses-x10",
    ),
    "openers": (
        "openers --top 1",
        *(f"--list nyt-2022 --size {size} --metric coverage" for size in (3, 4)),
        "--size 5 --metric coverage",
        "--list nyt-2022 --size 3 --metric coverage --then average",
        *(f"--size {size} --metric average" for size in (1, 2)),
        *(f"--size 2 --metric {name}" for name in ("entropy", "groups", "expected", "largest")),
        "--size 3 --metric average --pool answers",
        "--size 3 --metric casual --always-wins",
        "--metric lost --max-guesses 3",
    ),
    "safe_openers": (
        "openers --cover safe --metric average --top 1 --time-limit inf --size",
        *("1", "2 --pool common", "2", "3 --pool common", "3"),
    ),
}
"""The parts that time each case once: how their commands begin, and then how each one goes on."""
MAIN_PARTS = "process search points covers hard_positions first_words long_words"


def commands(part: str, options: argparse.Namespace) -> None:
    """With `--release`, each command also runs in that, and any other result is shown."""
    start, *cases = COMMANDS[part]
    beside = ["The release's, s", "Ratio", "Its result"] * bool(options.release)
    command = f"wordle-tree {start}".strip()
    header(f"`{command} …`", "Process, s", "Search, s", "MB", "Result", *beside)
    for case in filter(_has_its_lists, cases):
        done, cells = _time(f"{start} {case}"), list[object]()
        if options.release:
            before = _time(f"{start} {case}", **check_out(options.release))
            result = "the same" if _result(before) == _result(done) else _result(before)
            cells = [before.seconds, before.seconds / done.seconds, result]
        searched = done.json().get("search_seconds", "") if done.output else ""
        row(f"`{case}`", done.seconds, searched, done.megabytes, _result(done), *cells)


def _time(command: str, **environment: str) -> Run:
    """A command of `wordle-tree`, with its result as JSON. It may replace an earlier one's file."""
    force = ["--force"] * command.lstrip().startswith(("build", "certify"))
    return run_compiled("wordle-tree", *command.split(), "--json", *force, **environment)


def _has_its_lists(case: str) -> bool:
    missing = [path for path in re.findall(r"lists/\S+", case) if not Path(path).exists()]
    if missing:
        row(f"Skipped, since no `--lists` or `--weights` gives {Path(missing[0]).name}")
    return not missing


def _result(done: Run) -> str:
    """What a build, a search for openers or advice has found."""
    if not done.output:
        return f"failed with exit code {done.exit_code}"
    facts = done.json()
    best = facts["results"][0] if facts.get("results") else facts
    if "failures" in facts:
        found = f"{facts.get('weighted_total', facts['total']):,}, {len(facts['failures']):,} lost"
    elif "words" in best:
        found = f"{','.join(best['words'])} {round(best.get('then', best['score']), 4):,}"
    else:
        found = f"{best['word']} {best['weighted_total']:,}" if "word" in best else "none"
    return found + ("" if facts["proven"] else ", not proven")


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


def search(options: argparse.Namespace) -> None:
    """Search time on one thread. Medians of runs taken in turn; ours include the tree."""
    rivals = ["Selby's"] * bool(options.peer) + ["The release's"] * bool(options.release)
    header("Case", "Total", "Nodes", "Seconds", *(n for r in rivals for n in (f"{r}, s", "Ratio")))
    for mode, cases in PEER_CASES.items():
        ratios: list[list[float]] = []
        for name, word, limit in cases:
            lists = {"word_list": "nyt", "answers": ANSWERS_3158}
            rules: dict[str, Any] = lists if name == "3158" else {"word_list": name}
            rules |= {"mode": mode, "max_guesses": limit}
            if not _has_its_lists(rules.get("answers", "")):
                continue
            command = ("python", "-c", SEARCH, json.dumps([word, rules]))
            ours, theirs, before = list[float](), list[float](), list[float]()
            for _ in range(ROUNDS):
                total, nodes, seconds = run(*command).json()
                ours += seconds
                if options.release:
                    before += run(*command, **check_out(options.release)).json()[2]
                if options.peer and sum(theirs) < PEER_SECONDS:
                    their_total, seconds = _ask_peer(options.peer, load_game(**rules), word)
                    theirs.append(seconds)
                    if their_total != total:
                        sys.exit(f"{word}: we get {total} and the peer {their_total}")
            now, *others = (median(each) for each in (ours, theirs, before) if each)
            ratios.append([seconds / now for seconds in others])
            beside = (cell for seconds in others for cell in (seconds, seconds / now))
            row(f"{name} {word}, {mode}, limit {limit}", total, nodes, now, *beside)
        means = map(geometric_mean, zip(*ratios, strict=True))
        row(f"Geometric mean, {mode}", *[""] * 3, *(cell for each in means for cell in ("", each)))


def look_alikes(options: argparse.Namespace) -> None:
    """Hard mode with every word an answer: a tree that wins them all, on one thread."""
    game = load_game("original", answers="all", mode="hard", max_guesses=8)
    build = "build --list original --answers all --mode hard --max-guesses 8 --jobs 1"
    header("First word", "Time limit, s", "Result", "Selby's, s")
    for word in ("brain", "thump", "clomp"):
        theirs = _ask_peer(options.peer, game, word, "-d")[1] if options.peer else None
        limit = round(theirs / 3, 1) if theirs else 7
        built = _time(f"{build} --opener {word} --time-limit {limit}")
        row(word, limit, _result(built), theirs or "")


def process(_options: argparse.Namespace) -> None:
    """Whole processes, each beside its yardstick: medians of runs taken in turn."""
    header("Process", "Seconds", "MB", "Yardsticks")
    build = "build-tree --opener lyric,upset,nomad"
    for command, yardstick, times, is_first in (
        (build, YARDSTICK, 3, True),
        (build, YARDSTICK, 7, False),
        (f"{build} --jobs 1", YARDSTICK, 7, False),
        ("wordle-tree advise --list nyt salet:BBBBB", YARDSTICK, 7, False),
        ("wordle-solve BYBBB", ("python", "-c", "pass"), 41, False),
    ):
        ours, base = [], [run(*yardstick).seconds]
        for _ in range(times):
            if is_first:  # With nothing compiled.
                shutil.rmtree("cache", ignore_errors=True)
            ours.append(run(*command.split(), WORDLE_TREE_CACHE="cache"))
            base.append(run(*yardstick).seconds)
        seconds = median(each.seconds for each in ours)
        megabytes = ours[-1].megabytes if yardstick is YARDSTICK else ""
        row(f"`{command}`{', first run' * is_first}", seconds, megabytes, seconds / median(base))
    timer = timeit.Timer("node.after('YBBBB').guess", globals={"node": load("tarse").root})
    print(f"\nA step through the runtime's API takes {min(timer.repeat(5, 10**6)):.2f} µs.")


def _side_by_side(case: str, more: str, other: str) -> None:
    """A row with the median times of a command that ends in `more`, or in `other`, run in turn."""
    runs, cells = [_time(f"{case} {end}") for end in [more, other] * ROUNDS], []
    for seconds in [each.json()["search_seconds"] for each in runs], [r.seconds for r in runs]:
        first, second = median(seconds[::2]), median(seconds[1::2])
        cells += [first, second, first / second]
    row(f"`{case} {more}`", *cells)


def points(_: argparse.Namespace) -> None:
    """A build for points beside a plain one. It should take at most five times as long."""
    header("`wordle-tree`", "Search, s", "Plain", "Ratio", "Process, s", "Plain", "Ratio")
    for game, scoring in (
        ("--opener tarse", "1,1,1,0,0,0"),
        ("--opener tarse", "1,1,1,1,0,0"),
        ("--opener crane", "10,8,5,3,2,1"),
        ("--opener salet --mode hard", "1,1,1,0,0,0"),
        ("--opener adieu --mode hard", "1,1,1,1,1,0"),
    ):
        _side_by_side(f"build --cover answers --jobs 1 {game}", f"--points {scoring}", "")


def threads(_: argparse.Namespace) -> None:
    header("`wordle-tree`", "Search, s", "Two threads", "Ratio", "Process, s", "Two", "Ratio")
    for case in (
        "build --opener qajaq --cover answers",
        "build --opener fuzzy --cover answers",
        "openers --size 2 --metric groups --top 1 --list original",
    ):
        _side_by_side(case, "--jobs 1", "--jobs 2")


def certificates(_: argparse.Namespace) -> None:
    """Writing and checking, for fixed openers."""
    header("`build-tree --opener`", "Claims", "kB", "`certify`, s", "`wordle-check`, s", "Holds")
    cases = ("lyric,upset,nomad", "tarse", "salet --mode hard")
    for case in filter(_has_its_lists, [*cases, "tarse --list nyt --weights lists/weights"]):
        _time(f"build --opener {case} -o tree")
        written = _time("certify tree -o certificate")
        checked, facts = run("wordle-check", "tree", "certificate"), written.json()
        sizes, holds = (facts["claims"], facts["bytes"] / 1000), "Established" in checked.output
        row(f"`{case}`", *sizes, written.seconds, checked.seconds, str(holds))


def projections(_: argparse.Namespace) -> None:
    """What the longest proofs cost on one thread, from a seeded sample of their units of work."""
    from wordle_compiler.openers.batches import Batch
    from wordle_compiler.openers.leaders import Leaders
    from wordle_compiler.openers.query import Query
    from wordle_compiler.openers.searcher import Searcher
    from wordle_compiler.openers.units import units
    from wordle_compiler.search.engine import LONG_SEARCH_TABLE, Engine

    header("Game", "Words", "Total to beat", "Units", "Longest, s", "Core-hours", "Standard error")
    for name, answers, size, total in (
        ("original", "all", 1, 52_762),
        ("nyt", "all", 1, 61_037),
        ("nyt", None, 3, 9_585),
    ):
        engine = Engine(load_game(name, answers=answers), Effort(1), LONG_SEARCH_TABLE)
        searcher, seconds = Searcher(engine, Query(size, "average", 1)), []
        pool = len(searcher.pool)
        every: list[Any] = [Batch([n]) for n in range(pool)] if size == 1 else [*units(pool, size)]
        for unit in random.Random(0).sample(every, 101):
            started = time.perf_counter()
            list(searcher.run(unit, Leaders(1, total + 1)))
            seconds.append(time.perf_counter() - started)
        sample, hours = seconds[1:], len(every) / 3600  # The first one loaded the kernels.
        cost, error = mean(sample) * hours, stdev(sample) / math.sqrt(len(sample)) * hours
        row(f"{name}, {answers or 'listed'}", size, total, len(every), max(sample), cost, error)


def daily_loop(options: argparse.Namespace) -> None:
    """A player's commands. `stats` must stay under 400 MB, however many `--games` there are."""
    header("Command", "First run, s", "MB", "Repeat, s")
    commands = ["difficulty jolly", "difficulty", "review --list nyt adieu crony throb robot"]
    for mode in ("normal", "hard"):
        Path(f"{mode}.txt").write_text("".join(_journal_lines(mode, options.games)))
        commands.append(f"stats --journal {mode}.txt")
    for command in commands:
        first = run_compiled("wordle-tree", *command.split())
        repeat = run("wordle-tree", *command.split(), WORDLE_TREE_CACHE=first.cache)
        row(command, first.seconds, first.megabytes, repeat.seconds)


def _journal_lines(mode: str, days: int) -> Iterator[str]:
    """Seeded games of a player who guesses what fits."""
    dice, answers = random.Random(1), load_game().answers
    for ago in range(days, 0, -1):
        answer, guess = dice.choice(answers), dice.choice(["adieu", "stare", "crane"])
        rows = [(guess, score(guess, answer))]
        while guess != answer:
            guess = dice.choice(words_that_fit(answers, rows))
            rows.append((guess, score(guess, answer)))
        yield f"{entry_of(date.today() - timedelta(ago), mode, rows, answer, 6)}\n"


def _make_up_lists() -> None:
    """Up to ten times the usual lists, of words with the letters of real ones in each place."""
    real = load_game().guesses
    rng, tiles = random.Random(0), list(zip(*real, strict=True))
    made_up = list(dict.fromkeys("".join(map(rng.choice, tiles)) for _ in range(200_000)))
    for name, words in {
        "ills": [word for word in real if word.endswith("ills")],
        "answers-500": made_up[:500],
        "answers-x10": made_up[:23_090],
        "words-64539": made_up[:64_539],
        "guesses-x10": made_up[:148_550],
        "long-words": [first[:4] + last[1:] for first, last in pairwise(made_up[:23_001])],
    }.items():
        Path(name).write_text("\n".join(words))


def main() -> None:
    own = (process, search, points, threads, look_alikes, certificates, daily_loop, sweep)
    parts: dict[str, Callable[[argparse.Namespace], None]] = {part.__name__: part for part in own}
    parts |= {name: partial(commands, name) for name in COMMANDS}
    parts["projections"] = projections  # It goes last: a child's peak memory counts ours too.
    parser = argparse.ArgumentParser(description=__doc__)
    known = f"{', '.join(parts)} (default: {MAIN_PARTS})"
    parser.add_argument("parts", nargs="*", help=known)
    parser.add_argument("--peer", type=absolute, help="the binary of alex1770/wordle")
    parser.add_argument("--lists", type=absolute, help="published lists (default: beside the peer)")
    parser.add_argument("--weights", type=absolute, help="a file of weights for `nyt`")
    parser.add_argument("--release", help="a commit, or a clone's absolute path, to run beside")
    parser.add_argument("--seed", type=int, default=0, help="for the part `sweep`")
    parser.add_argument("--games", type=int, default=30, help="for the part `daily_loop`")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    lists = options.lists or (options.peer and options.peer.parent)
    given = {file.name: file for file in lists.glob("*")} if lists else {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("lists").mkdir()
        for name, file in (given | {"weights": options.weights}).items():
            if file:
                Path("lists", name).symlink_to(file)
        _make_up_lists()
        for name in parts:
            if name in (options.parts or MAIN_PARTS.split()):
                parts[name](options)


def absolute(path: str) -> Path:
    if not Path(path).exists():
        raise argparse.ArgumentTypeError(f"{path} does not exist")
    return Path(path).resolve()


if __name__ == "__main__":
    main()
