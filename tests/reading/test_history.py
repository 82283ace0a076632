"""Past answers: their files, the daily model, backtests, and `wordle-solve --past`."""

import json
import warnings
from datetime import date, timedelta

import pytest
from hypothesis import given, settings, strategies as st

from commands import run, run_json
from small_trees import small_tree
from solver_runtime import load
from wordle_compiler import InputError, load_game
from wordle_compiler.game.past_days import Day
from wordle_compiler.reading.past import days_of
from wordle_compiler.reading.text import DEFAULT_READING

pytestmark = pytest.mark.filterwarnings("ignore:--past lacks")

WORDS = ["crane", "march", "today", "robot", "crane", "words"]
DAYS = [(word, date(2026, 3, 10 + at)) for at, word in enumerate(WORDS)]


def rows(form, step=1):
    puzzles = [(word, day, (day - date(2021, 6, 19)).days) for word, day in DAYS[::step]]
    return "".join(form.format(w=w, W=w.upper(), d=d, n=n, serial=n + 44366) for w, d, n in puzzles)


DATED = {
    "iso": rows("{d} {w}\n"),
    "newest first": rows("{W}\t{d:%Y/%m/%d}\r\n", -1),
    "a day twice": rows("{d} {w}\n") + "2026-03-11 MARCH",
    "us": "Date,Puzzle,Answer\n" + rows("{d:%m/%d/%y},{n},{W}\n"),
    "british": rows("{d:%d/%m/%Y} - {w}\n"),
    "german": "Datum;Wort\n" + rows("{d:%d.%m.%Y};{w}\n"),
    "web page": "All Wordle answers in order\n\n"
    + rows("Wordle #{n:,} ({d:%A, %B %d, %Y}): {W}\n", -1),
    "day first": rows("{d:%d}th {d:%B %Y} – {w}\n"),
    "months as headings": "March 2026\n" + rows("{d:%b %d}: {W}\n"),
    "days under a month": "March 2026\n" + rows("{d:%d} {w}\n"),
    "a diary of guesses": rows("{d}\nslate\ncrony\n{w}\n\n"),
    "each under its number": rows("Wordle {n:,}\n{W}\n"),
    "spreadsheet": rows('"{d:%d-%b-%y}","{w}"\n'),
    "error cells and a total": rows("{d},#N/A,{w}\n") + "Total,8635,",
    "times": rows("{d} 00:00:00,{w}\n"),
    "serial numbers": rows("{serial};{w}\n"),
    "puzzle numbers": rows("#{n} {W}\n"),
    "bare numbers": rows("{n} {w}\n", -1),
    "one line": rows("{d} {w}, "),
    "json": json.dumps({str(day): word for word, day in DAYS}),
    "json records": json.dumps(
        {"answers": [{"solution": w, "print_date": str(d), "editor": "Robin"} for w, d in DAYS]}
    ),
}
UNDATED = {
    "bare": rows("{w}\n"),
    "one line": rows("{W} | "),
    "with a header": "Answer\n" + rows("{w}\n"),
    "counted": "".join(f"{at}. {word}\n" for at, word in enumerate(WORDS, 1)),
    "under months": "March\n10 crane\n11 march\n12 today\nApril\n1 robot\n2 crane\n3 words",
    "under a dated title": "Updated 2026-03-20\n" + rows("{w}\n"),
    "a table without years": "date,word\n" + rows("{d:%m/%d},{w}\n"),
    "javascript": f"const words = {WORDS};",
    "json": json.dumps(WORDS),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "past.txt"

    def read(text):
        path.write_bytes(text.encode())
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return [day[:2] for day in days_of(path, 5, DEFAULT_READING)]

    return read


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "past").write_text(DATED["iso"])
    return tmp_path


@pytest.mark.parametrize("form", DATED)
def test_dated_forms(read, form):
    assert read(DATED[form]) == DAYS


@pytest.mark.parametrize("form", UNDATED)
def test_undated_forms(read, form):
    assert read(UNDATED[form]) == [(word, None) for word in WORDS]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/01/2026 crane\n01/02/2026 robot", "line 2: 01/02/2026 may have its day or its month"),
        ("13/01/2026 crane\n01/14/2026 robot", "line 2: 01/14/2026 has its month first, but"),
        ("2026-02-30 crane", "line 1: there is no such date"),
        ("2026-02-03 crane robot", "line 1: 2 words may be the answer"),
        ("2026-02-03 cranes", "line 1: no word of 5 letters"),
    ],
)
def test_a_doubt_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


PIECES = [*WORDS, *'\n\n\t ,/.-#"[]{}:', "2026", "03", "13", "Mar", "1,657", "999999", "null"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_file_gives_days_or_one_clear_line(read, text):
    try:
        assert all(len(word) == 5 for word, _ in read(text))
    except InputError as error:
        assert "past.txt" in str(error) and str(error).isprintable()


def test_the_daily_model(folder):
    plain, weights = load_game(), load_game(weights="daily").weight_of
    assert {weights[word] for word in plain.answers} == {8}
    assert [weights.get(w) for w in ("atlas", "gofer", "kazoo", "gunky", "roses", "yoker")] == [
        *(6, 6, 4, 1, None, None)
    ]
    known = load_game(past=["none", "past"])
    assert known.guesses == plain.guesses
    assert [known.weight_of[word] for word in ("crane", "words", "cigar")] == [1, 1, 8]
    assert load_game(past=["none", "past"], as_of="March 13, 2026").weight_of["robot"] == 8
    late = load_game(past=[Day(word) for word in plain.answers[400:]]).weight_of
    assert (late["about"], late["aback"], late["abbey"], late["zonal"]) == (36, 24, 24, 1)


def test_used_words_of_any_list_become_unlikely(folder):
    (folder / "list").write_text("crane\nrobot\ncigar\n")
    with pytest.warns(UserWarning, match="past, line 2: skipped 'march' and 2 more"):
        assert load_game(answers="list", past="past").weights == (24, 1, 1)


def test_a_file_called_daily_wins(folder):
    (folder / "daily").write_text("crane 2\nrobot 1\n")
    assert load_game(weights="daily").weights == (2, 1)


def test_as_of_needs_dates(folder):
    (folder / "past").write_text(UNDATED["bare"])
    with pytest.raises(InputError, match=r"line 1: no date.*`as_of` needs"):
        load_game(past="past", as_of="2026-01-01")


def test_a_backtest_of_a_tree(folder):
    (folder / "t").write_bytes(small_tree(max_guesses=2))
    (folder / "days").write_text(
        "2026-01-01 bumpy\n2026-01-02 jumpy\n2026-01-03 bumpy\n2026-01-04 zzzzz"
    )
    result = run_json(
        "wordle-tree", "backtest", "t", "--days", "days", "--to", "2026-01-03", code=1
    )
    assert (result["days"], result["solved"], result["histogram"]) == (3, 2, {"1": 2, "3": 1})
    assert (result["average"], result["standard_error"]) == pytest.approx((5 / 3, 2 / 3))
    assert result["failures"] == [{"date": "2026-01-02", "word": "jumpy", "guesses": 3}]
    shown = run("wordle-tree", "backtest", "t", "--days", "days", "--from", "2026-01-03").stdout
    assert "1 of 2 won" in shown and "Lost: 2026-01-04 zzzzz is never reached" in shown


@pytest.mark.parametrize(("every", "histogram"), [(1, {"1": 3}), (2, {"1": 2, "2": 1})])
def test_each_rebuilt_tree_knows_just_the_earlier_days(folder, every, histogram):
    """Each tree guesses the heaviest unused word first."""
    (folder / "w").write_text("bumpy 4\ndumpy 3\njumpy 2\nlumpy 1\n")
    (folder / "days").write_text("2026-01-01 bumpy\n2026-01-02 dumpy\n2026-01-03 jumpy\n")
    recipe = ("--rebuild-every", every, "--weights", "w", "--strategy", "entropy")
    assert run_json("wordle-tree", "backtest", "--days", "days", *recipe)["histogram"] == histogram


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("wordle-tree backtest --days past", "either a tree, or --rebuild-every"),
        ("wordle-tree backtest daily --days past --mode hard", "--mode is for --rebuild-every"),
        ("wordle-tree backtest daily --days past --from 2027-01-01", "no day to play"),
        ("wordle-tree backtest daily --days past --from 1/2/2026", "day or its month first"),
        ("wordle-tree backtest --days past --rebuild-every 0", "1 or more"),
        ("wordle-tree backtest daily --days bundled --from 2024-01-01", "no date"),
        ("wordle-solve --past none --past bundled", "drop one"),
        ("wordle-solve --day 2099-01-01", "has not come yet"),
        ("wordle-solve --day 2026-01-01 --tree tarse", "--tree has its own"),
        ("wordle-solve --remember", "neither an option nor colours"),
        ("wordle-solve --tree tarse --mode hard", "--tree has its own"),
        ("wordle-solve --mode easy", "normal, hard, ultra"),
        ("wordle-solve --opener crant", "did you mean"),
        ("wordle-solve --past absent", "absent: no such file"),
    ],
)
def test_bad_usage(folder, command, cause):
    result = run(*command.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_the_daily_players_command(folder, own_cache):
    (folder / "past").write_text(f"{date.today() - timedelta(1)} crane\n")
    solve = ("wordle-solve", "--past", "past", "--opener", "SLATE")
    first = run(*solve, "--answer", "gofer", "--json")
    played = json.loads(first.stdout)
    assert (played["guesses"][0], played["guesses"][-1]) == ("slate", "gofer")
    kept = {file: file.stat().st_mtime_ns for file in own_cache.glob("positions/*")}
    assert run(*solve, "--answer", "gofer", "--json").stdout == first.stdout
    assert kept and kept == {
        file: file.stat().st_mtime_ns for file in own_cache.glob("positions/*")
    }


def test_a_backtest_of_the_bundled_days(folder):
    assert run_json("wordle-tree", "backtest", "daily", "--days", "bundled")["solved"] == 1564


def test_hard_mode_needs_no_build():
    assert "Building" not in run("wordle-solve", "--mode", "hard", "--json").stderr
    assert load("daily-hard").mode == "hard"
