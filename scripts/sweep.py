"""The benchmark's search for slow corners: seeded games, put to the product in several ways."""

import argparse
import itertools
import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from measuring import header, row, run, run_compiled

from solver_runtime import score
from wordle_compiler import load_game

PATIENCE = 20
"""A case is ended after so many seconds."""
SMALLEST_SIZE = 100
"""A smaller case counts as this large, since its time is mostly start-up."""
ADVISE = """
import json, math, sys
from wordle_compiler import Effort, advise, load_game
options, played = json.loads(sys.argv[1])
advise(load_game(**options), [played], effort=Effort(1, math.inf))
"""
ADVISE_IN_NODE = 'import("./solver.mjs").then(({ advise }) => advise([process.argv[1]]))'


class Case(NamedTuple):
    """A game as options of `load_game`, a first word, and a row that it may give."""

    name: str
    options: dict[str, Any]
    cover: str
    answers: int
    opener: str
    played: str
    words_left: int

    def flags(self) -> list[str]:
        return [each for name, value in self.options.items() for each in (f"--{name}", value)]


def _cases(dice: random.Random) -> Iterator[Case]:
    """Every pairing of mode, weights and size, each with a list of its own. It writes the lists.

    Words of four and six letters are made from real ones, and the short ones are very much alike.
    """
    real = load_game()
    modes, sizes = ("normal", "hard", "ultra"), (150, 1500)
    for mode, is_weighted, size in itertools.product(modes, (False, True), sizes):
        length, cover = dice.choice([4, 5, 5, 6]), dice.choice(["answers", "all", "safe"])
        pool = dice.choice([real.answers, real.guesses])
        spelt = {w: (w + dice.choice(real.answers)[-1])[:length] for w in real.guesses}
        answers = sorted({spelt[word] for word in dice.sample(pool, size)})
        guesses = {*answers, *(spelt[word] for word in dice.sample(real.guesses, 4 * size))}
        weights = (f" {dice.choice([1, 1, 4, 24])}" * is_weighted for _ in answers)
        Path("answers").write_text("\n".join(map(str.__add__, answers, weights)))
        Path("guesses").write_text("\n".join(sorted(guesses)))
        options = {"weights" if is_weighted else "answers": "answers", "guesses": "guesses"}
        opener = dice.choice([word for word in answers if len(set(word)) == length])
        rows = [score(opener, answer) for answer in answers if answer != opener]
        colours = dice.choice(rows)  # So a large position is as likely as it is in play.
        name = f"{length} letters, {mode}{', weights' * is_weighted}"
        options["mode"], played = mode, f"{opener}:{colours}"
        yield Case(name, options, cover, len(answers), opener, played, rows.count(colours))


def _commands(case: Case) -> Iterator[tuple[str, str, int, list[str]]]:
    """Each way in to the product: its name, what it is asked, how many words, and the command."""
    build = ["build-tree", *case.flags(), "--opener", case.opener, "--jobs", "1", "--force"]
    asked = f"{case.opener}, cover {case.cover}"
    yield "`build-tree`", asked, case.answers, [*build, "--cover", case.cover]
    advise = ["wordle-tree", "advise", *case.flags(), case.played, "--jobs", "1"]
    yield "`wordle-tree advise`", case.played, case.words_left, advise
    in_python = ["python", "-c", ADVISE, json.dumps([case.options, case.played])]
    yield "Python, to a proof", case.played, case.words_left, in_python
    if node := shutil.which("node"):
        run(*build, "--strategy", "frequency", "-o", "tree")
        run("wordle-tree", "export", "tree", "--format", "js", "-o", "solver.mjs", "--force")
        yield "JavaScript", case.played, case.words_left, [node, "-e", ADVISE_IN_NODE, case.played]


def sweep(options: argparse.Namespace) -> None:
    """The ten cases that take most CPU time for their size. `--seed` chooses the games."""
    timed = [
        (way, case.name, asked, size, run_compiled(*command, patience=PATIENCE))
        for case in _cases(random.Random(options.seed))
        for way, asked, size, command in _commands(case)
    ]
    ranked = []
    for way, name, asked, size, done in timed:
        start_up = min(each.cpu_seconds for other, *_, each in timed if other == way)
        rate = 1000 * (done.cpu_seconds - start_up) / max(size, SMALLEST_SIZE)
        ranked.append((rate, way, name, asked, size, done))
    header("Way in", "Game", "Case", "Words", "CPU, s", "ms a word", "Exit code")
    for rate, *case, done in sorted(ranked, reverse=True)[:10]:
        row(*case, done.cpu_seconds, rate, "ended" if done.exit_code < 0 else done.exit_code)
    # Exit code 1 is for a tree that loses words.
    for way, name, asked, _, done in timed:
        if done.exit_code > 1:
            print(f"{way} failed with exit code {done.exit_code}: {name}, {asked}")
