"""The crib, and the tables of the opener search as the commands print them."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from commands import run, run_json
from naive import MODES, casual_loss, games, split
from wordle_compiler import Effort, load_game
from wordle_compiler.game.lists import everyday
from wordle_compiler.game.rules import fingerprint, is_legal
from wordle_compiler.player.risks import make_crib

TRIPLE = "copse,bland,right"


@settings(max_examples=40)
@given(games(MODES, most=14), st.data())
def test_each_guess_loses_least_of_the_pool(game, data):
    first = data.draw(st.sampled_from(game.guesses))
    pool, turns = game.guesses[::2], game.max_guesses - 1
    crib = make_crib(game, [first], pool=pool, effort=Effort(2, None, 99))
    risky = {row: g for row, g in split(game.answers, first).items() if casual_loss(game, g, turns)}
    assert {entry.rows[0][1]: entry.words for entry in crib.positions} == risky
    for entry in crib.positions:
        after = {
            guess: sum(casual_loss(game, g, turns - 1) for g in split(entry.words, guess).values())
            for guess in {*pool, *entry.words}
            if is_legal(game.mode, guess, entry.rows)
        }
        assert after[entry.guess] == min(after.values())
        assert entry.lost_with_guess == pytest.approx(float(after[entry.guess]))
        assert entry.lost == pytest.approx(float(casual_loss(game, entry.words, turns)))


def test_the_figure_for_everyday_words_counts_only_the_answers():
    """Five everyday words fit, and three turns are left to try them in."""
    words = ("bight", "fight", "light", "might", "sight", "tight")
    game = load_game(weights={"fight": 1, "light": 5, "might": 2}, guesses=["crane", *words])
    assert everyday(words) == words[1:]
    crib = make_crib(replace(game, max_guesses=4), "crane")
    assert (crib.win_rate(0), crib.everyday_win_rate(0)) == (1, pytest.approx(3 / 5))
    assert "only if every guess" in crib.page() and "any everyday word" in crib.page()


def test_the_crib_becomes_overrides_that_a_build_follows(tmp_path):
    rules = tmp_path / "rules.txt"
    crib = run_json("wordle-tree", "crib", "--opener", TRIPLE, "--save-overrides", rules)
    assert (round(crib["win_rate"], 5), crib["win_rate_with_crib"]) == (0.99913, 1)
    assert crib["positions"][0]["colours"] == ["BBBBB", "BBBBB", "BGGGG"]
    options = ["--opener", TRIPLE, "--overrides", rules, "--cover", "answers", "-o", tmp_path / "t"]
    built = run_json("build-tree", *options)
    guesses = {position["guess"] for position in crib["positions"]}
    assert {rule["guess"] for rule in built["overrides"] if rule["reached"]} == guesses


def test_common_is_the_everyday_words_and_a_file_of_that_name_wins(tmp_path, monkeypatch):
    game = load_game()
    assert fingerprint(everyday(game.guesses)).startswith("2b2996ad83a90404")
    assert {*load_game(guesses="common").playable().guesses} == {
        *everyday(game.guesses),
        *game.answers,
    }
    assert {*load_game("original", guesses="common").playable().guesses} < {
        *load_game("original").guesses
    }
    monkeypatch.chdir(tmp_path)
    (tmp_path / "common").write_text("qajaq\n")
    assert load_game(guesses="common").others == ("qajaq",)


def test_an_opener_is_placed_among_all_of_its_size():
    rank = ("wordle-tree", "openers", "--rank", "--metric", "entropy", "--opener")
    assert "By entropy it is 3rd of 14,855 (proven)." in run(*rank, "soare").stdout
    (result,) = run_json(*rank, TRIPLE, "--time-limit", "0")["results"]
    assert result["rank"] is None
    assert 1 <= result["rank_range"][0] < result["rank_range"][1] <= 546_234_348_835


def test_cells_stay_text_in_a_spreadsheet(tmp_path):
    (tmp_path / "w").write_text("=1+23\n01234\nfalse\n1e234\ncrane\nkäfig\n", "utf-8")
    table = run("wordle-tree", "openers", "--answers", tmp_path / "w", "--csv").stdout
    rows = list(csv.DictReader(io.StringIO(table.removeprefix("\ufeff"))))
    assert {r["opener"] for r in rows} == {"'=1+23", "'01234", "'false", "'1e234", "crane", "käfig"}
    assert {float(row["casual"]) for row in rows} == {1}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("openers --size 7", "from 1 to 6"),
        ("openers --rank", "--opener"),
        ("openers --csv --json", "drop one"),
        ("openers --always-wins --metric average", "--then average"),
        ("openers --metric largest --weights daily", "no account of weights"),
        ("crib --opener crane --max-guesses 1", "nothing to play"),
        ("crib --opener crane,spilt --mode hard", "not always legal"),
    ],
)
def test_what_cannot_work_is_refused(command, cause):
    result = run("wordle-tree", *command.split())
    assert result.returncode == 2
    assert cause in result.stderr
