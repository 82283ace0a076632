"""Every daily command plays the game that `wordle-solve` does."""

from datetime import date, timedelta

import pytest

from commands import run, run_json
from solver_runtime import load, score
from wordle_compiler import game_of_day, load_game, record_game, review, search_openers, stats
from wordle_compiler.game.rules import game_of

TODAY = date.today()
MISSING = (TODAY - date(2025, 9, 30)).days
FAMILY = {"answers": ["bumpy", "dumpy", "jumpy", "lumpy"], "guesses": ["bijel"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def solved(answer, *options):
    return run_json("wordle-solve", "--answer", answer, *options)["guesses"]


@pytest.mark.parametrize(("name", "mode"), [("daily", "normal"), ("daily-hard", "hard")])
def test_the_bundled_trees_are_for_todays_game(name, mode):
    assert game_of(load(name)) == game_of_day(mode=mode)


def test_advice_is_for_todays_game_unless_words_are_named():
    advise = ("wordle-tree", "advise", "salet:BYBBB", "crony:BBYGB")
    assert "guano" in run_json(*advise)["candidates"]
    assert "guano" in run_json(*advise, "--max-guesses", 4)["candidates"]
    assert run_json(*advise, "--list", "nyt")["candidates"] == ["piano"]


@pytest.mark.parametrize(
    ("answer", "options"),
    [("guano", ()), ("kefir", ("--mode", "hard")), ("robot", ()), ("kefir", ("--mode", "ultra"))],
)
def test_a_game_of_the_solver_costs_nothing(answer, options):
    result = run_json("wordle-tree", "review", *solved(answer, *options), *options)
    assert [turn["cost"] for turn in result["turns"]] == [0] * result["guesses"]


def test_the_solver_in_the_statistics_is_wordle_solve():
    guesses = solved("kefir")
    record_game("j", guesses)
    record = stats("j")
    assert (record.solver, record.score, record.cost) == (len(guesses), len(guesses), 0)


def test_leaving_the_solver_is_charged():
    assert review(game_of_day(), "salet fuzzy kefir").turns[1].cost > 0


def test_an_old_puzzle_is_played_and_kept_as_of_its_day(folder):
    options = ("--day", "2024-03-10", "--mode", "hard", "--journal", "j")
    guesses = solved("robot", *options)
    result = run("wordle-solve", *options, *(score(guess, "robot") for guess in guesses))
    assert "missing" not in result.stderr
    assert (folder / "j").read_text().startswith("2024-03-10 hard salet:")
    record = stats("j")
    assert (record.solver, record.cost) == (len(guesses), 0)


def test_a_review_of_a_past_answer_goes_without_the_history():
    command = ("wordle-tree", "review", "salet", "crony", "robot")
    old, today = (" ".join(run(*command, *day).stdout.split()) for day in ((), ("--day", TODAY)))
    assert "taken for an old puzzle" in old and "no past answers known" in old
    assert "old puzzle" not in today and "1,564 past answers" in today


def test_answers_without_dates_count_only_where_they_are_known_to_be_past(folder):
    (folder / "j").write_text(f"{TODAY - timedelta(1)} normal oxbow:GGGGG\n")
    used = [
        game_of_day(
            TODAY - timedelta(ago), journal="j", past=["none", ["gofer", "oxbow"]]
        ).daily.used
        for ago in range(3)
    ]
    assert used == [("gofer", "oxbow"), ("gofer",), ()]


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        ("wordle-solve BBBBB", MISSING),
        ("wordle-solve --json", MISSING),
        ("wordle-solve", MISSING),
        ("wordle-solve --tree daily BBBBB", 0),
        ("wordle-tree advise bacon:YBBGB --json", MISSING),
        ("wordle-tree advise bacon:YBBGB --past recent", MISSING - 1),
        ("wordle-tree advise bacon:YBBGB --past whole", 0),
        ("wordle-tree advise bacon:YBBGB --list nyt", 0),
    ],
)
def test_one_line_says_how_many_days_are_missing(folder, command, missing):
    days = [f"{TODAY - timedelta(ago)} crane\n" for ago in range(1, MISSING + 1)]
    (folder / "recent").write_text(days[0])
    (folder / "whole").write_text("".join(days))
    result = run(*command.split(), input="")
    lines = [line.partition(".")[0] for line in result.stderr.splitlines() if "missing" in line]
    assert lines == [f"{missing:,} days of past answers are missing"] * bool(missing)
    assert "missing" not in result.stdout


@pytest.mark.parametrize(("second", "mode"), [("mummy", "normal"), ("beast", "hard")])
def test_a_game_is_kept_in_a_mode_that_it_obeyed(folder, second, mode):
    rows = [f"{word}:{score(word, 'react')}" for word in ("salet", second, "react")]
    result = run("wordle-solve", "--mode", "hard", "--journal", "j", *rows)
    assert (folder / "j").read_text() == f"{TODAY} {mode} {' '.join(rows)}\n"
    assert ("counts as a normal game" in result.stderr) == (mode == "normal")


@pytest.mark.parametrize(("last", "streak"), [(0, 2), (1, 2), (2, 0)])
def test_a_streak_ends_with_a_day_that_is_not_played(last, streak):
    for ago in (last + 1, last):
        record_game("j", "bumpy", day=TODAY - timedelta(ago), **FAMILY)
    record = stats("j", **FAMILY)
    assert (record.streak, record.best_streak) == (streak, 2)


def test_openers_are_ranked_by_their_average(folder):
    assert search_openers(load_game(**FAMILY)).results[0].words == ("bijel",)
    (folder / "a").write_text("\n".join(FAMILY["answers"]))
    assert run_json("wordle-tree", "openers", "--answers", "a")["metric"] == "average"
    long = run_json("wordle-tree", "openers", "--answers", "a", "--size", 2, "--max-guesses", 2)
    assert (long["metric"], len(long["results"])) == ("entropy", 6)
