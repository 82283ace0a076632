"""Ctrl-C at any moment ends a search in good order, and a search that has ended holds nothing."""

import gc
import os
import random
import signal
import threading
import time
from contextlib import suppress

import pytest

import wordle_compiler as wt
from wordle_compiler.native.structs import Struct
from wordle_compiler.search.engine import Engine
from wordle_compiler.system.shares import Share

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = [word for word in wt.load_game().answers if word.endswith(("er", "ch", "ight"))]
GUESSES = wt.load_game().guesses[::30]
GAME, TIGHT, HARD = (
    wt.load_game(answers=WORDS, guesses=GUESSES, **rules)
    for rules in ({}, {"max_guesses": 4}, {"mode": "hard"})
)
RULES = ["night:BBBBB -> super", "night:BBBYB -> catch"]


def searches(tree, journal):
    two = lambda **more: {"effort": wt.Effort(2, **more)}  # noqa: E731
    return {
        "build": lambda: wt.build_tree(GAME, **two()),
        "timed": lambda: wt.build_tree(HARD, "night", **two(time_limit=60)),
        "safe": lambda: wt.build_tree(GAME, "night", cover="safe", overrides=RULES, **two()),
        "repair": lambda: wt.build_tree(TIGHT, strategy="frequency", repair=True, **two()),
        "openers": lambda: wt.search_openers(GAME, 2, "entropy", then="average", **two()),
        "coverage": lambda: wt.search_openers(GAME, 3, "coverage", **two()),
        "safe openers": lambda: wt.search_openers(GAME, cover="safe", top=1, **two()),
        "score": lambda: wt.score_opener(GAME, "night", rank_by="average", **two()),
        "compare": lambda: wt.compare_openers(GAME, ["night"], rank_by="groups", **two()),
        "crib": lambda: wt.make_crib(GAME, "night", **two()),
        "difficulty": lambda: wt.difficulty(GAME, WORDS[:9], **two()),
        "advise": lambda: wt.advise(HARD, "night:BBBBB", **two()),
        "boards": lambda: wt.advise_boards(GAME, "night:BBBBB,BBBYB", **two()),
        "hint": lambda: wt.hint(tree, "catch:BBBBB", 4, **two()),
        "review": lambda: wt.review(GAME, "night super paper", **two()),
        "stats": lambda: wt.stats(journal, answers=WORDS, **two(time_limit=random.random() + 9)),
        "audit": lambda: wt.audit_tree(tree, **two()),
        "certify": lambda: wt.certify(tree, **two()),
    }


@pytest.fixture(autouse=True)
def brief_extras(monkeypatch):
    """A build that loses words would spend seconds on each of these, to explain its losses."""
    for step in ("SUGGESTING_MENDS", "FINDING_TRAPS"):
        monkeypatch.setattr(f"wordle_compiler.system.shares.{step}", Share(most_seconds=0.05))


@pytest.fixture(scope="module")
def tree_and_journal(tmp_path_factory):
    journal = tmp_path_factory.mktemp("interrupts") / "journal"
    wt.record_game(journal, "night super paper", answers=WORDS)
    return wt.build_tree(GAME, "night").tree, journal


@pytest.fixture(params=searches(None, None))
def search(request, tree_and_journal):
    return searches(*tree_and_journal)[request.param]


def seconds_of_a_run_that_leaves_no_garbage(search):
    """A reference cycle would hold the search's tables until the collector next ran."""
    gc.collect()
    gc.disable()
    try:
        started = time.monotonic()
        search()
        seconds = time.monotonic() - started
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        kept = {type(each).__name__ for each in gc.garbage if isinstance(each, Struct | Engine)}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
    assert kept == set()
    return seconds


@pytest.mark.parametrize("times", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_no_table_outlives_a_search_and_no_thread_an_interrupted_one(search, times):
    threads, dice = set(threading.enumerate()), random.Random(0)
    search()  # The first run may have kernels to load.
    seconds = seconds_of_a_run_that_leaves_no_garbage(search)
    for _ in range(times):
        waits = [dice.uniform(0.002, seconds + 0.002), *[dice.uniform(0, 0.01)] * dice.randrange(2)]
        is_in_search = threading.Event()

        def handle(*_, is_in_search=is_in_search):
            if is_in_search.is_set():
                raise KeyboardInterrupt

        def press(waits=waits):
            for wait in waits:
                time.sleep(wait)
                os.kill(os.getpid(), signal.SIGINT)

        before, user, build = (
            signal.signal(signal.SIGINT, handle),
            threading.Thread(target=press),
            None,
        )
        user.start()
        with suppress(KeyboardInterrupt), suppress(KeyboardInterrupt):
            try:
                is_in_search.set()
                search()
            except wt.BuildInterrupted as interrupted:
                build = interrupted.build
            finally:
                is_in_search.clear()
        is_in_search.clear()
        assert set(threading.enumerate()) - {user} <= threads
        user.join()
        signal.signal(signal.SIGINT, before)
        if build:
            assert build.report.faults == ()
            assert build.report.answers.reached == len(WORDS)


def test_ctrl_c_in_advice_reaches_the_script():
    (effort := wt.Effort()).interrupt()
    with pytest.raises(KeyboardInterrupt):
        wt.advise(GAME, "night:BBBBB", effort=effort)


def test_a_table_is_sized_to_its_game():
    game = wt.load_game(answers=WORDS[:10], guesses="answers")
    engine = Engine(game, wt.Effort(), 256 << 20)
    assert engine.of_every_word.workspaces.table.buckets.nbytes <= 32 << 10


def test_the_cover_keeps_to_the_memory(monkeypatch):
    sizes, real = [], Engine.apart
    monkeypatch.setattr(Engine, "apart", lambda *given: sizes.append(given[1]) or real(*given))
    wt.build_tree(TIGHT, "night", cover="safe", effort=wt.Effort(2, memory=1 << 16))
    assert min(sizes) == 8 << 10
    assert set(sizes) <= {8 << 10, 2 << 20}  # The second is for the words outside any cover.
