"""The recorded totals of all first words: their script, a sample searched again, and their use."""

import math
import random
import runpy
from dataclasses import replace

import pytest

from commands import ROOT, run, run_json
from naive import best_play, random_game
from wordle_compiler import Effort, compare_openers, load_game, score_opener, search_openers
from wordle_compiler.openers import ranking, totals
from wordle_compiler.openers.metrics import Lost
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.totals import TOTALS, read_totals, recorded_totals
from wordle_compiler.system import shares

SCRIPT = runpy.run_path(str(ROOT / "scripts/build_totals.py"))
FIRST_WORD = Query(1, "average")


@pytest.mark.parametrize("mode", TOTALS)
def test_the_script_resumes_and_matches_enumeration(mode, tmp_path):
    game = replace(random_game(3, "abcdefgh", 22, 30), mode=mode, max_guesses=3)
    outcomes = {word: best_play(game, (word,)) for word in game.guesses}
    expected = {word: None if lost else total for word, (lost, total, _) in outcomes.items()}
    assert None in expected.values() and any(expected.values())
    done, torn = game.guesses[:2]
    (progress := tmp_path / "progress").write_text(f"{done} 999\n{torn} 1")
    assert SCRIPT["search"](game, game.guesses, progress, Effort(2)) == expected | {done: 999}


@pytest.mark.parametrize("mode", TOTALS)
def test_a_table_is_whole_and_as_the_script_writes_it(mode):
    table = read_totals(TOTALS[mode])
    assert tuple(sorted(table)) == load_game().guesses
    assert SCRIPT["as_table"](table) == TOTALS[mode].read_text()


@pytest.mark.parametrize("count", [12, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("mode", TOTALS)
def test_a_sample_is_searched_again(mode, count, tmp_path):
    game, table = load_game(mode=mode), read_totals(TOTALS[mode])
    words = random.Random(49).sample(game.guesses, count)
    found = SCRIPT["search"](game, words, tmp_path / "progress", Effort(2, memory=1 << 26))
    assert found == {word: table[word] for word in words}


def test_the_script_names_each_word_that_differs_from_selbys(tmp_path):
    (his := tmp_path / "his").write_text("aaa 3.0 30\nbbb Infinity 1000000000\nccc 3.1 31\n")
    assert SCRIPT["differences"]({"aaa": 30, "bbb": None, "ccc": 31}, his) == []
    differing = SCRIPT["differences"]({"aaa": None, "bbb": None, "ddd": 5}, his)
    assert [line[:3] for line in differing] == ["aaa", "ccc", "ddd"]


@pytest.mark.parametrize(
    "options",
    [
        {"word_list": "nyt-2022"},
        {"answers": "all"},
        {"guesses": "common"},
        {"mode": "ultra"},
        {"max_guesses": 5},
        {"max_guesses": 7},
        {"weights": "daily"},
        {"past": "bundled"},
        pytest.param({"same_letters": "xz"}, marks=pytest.mark.filterwarnings("ignore")),
        {"starts_with": "s"},
    ],
)
def test_another_game_has_no_recorded_totals(options):
    assert recorded_totals(load_game(**options), FIRST_WORD) == {}


def test_nor_has_another_goal():
    game = load_game()
    table = recorded_totals(game, FIRST_WORD)
    assert table and recorded_totals(load_game(tree="tarse"), FIRST_WORD) == table
    assert recorded_totals(replace(game, left_out=("qajaq",)), FIRST_WORD) == {}
    for change in ({"is_safe": True}, {"points": (1, 1, 1, 0, 0, 0)}, {"size": 2}):
        assert recorded_totals(game, replace(FIRST_WORD, **change)) == {}


@pytest.mark.parametrize("metric", ["average", "lost"])
def test_the_recorded_ranks_and_best_word_are_those_of_a_search(metric, monkeypatch, own_cache):
    game, words = load_game(mode="hard"), ["crane", "salet", "trace", "least"]
    options = {"rank_by": metric, "pool": ["crane", "crate", "least", "slate", "trace"]}
    recorded = compare_openers(game, words, **options)
    monkeypatch.setattr(totals, "TOTALS", {})
    searched = compare_openers(game, words, **options)
    assert recorded.table() == searched.table()
    assert recorded[2].scores["average"] is None
    assert all(r.is_recorded for r in recorded) and not any(r.is_recorded for r in searched)


def test_a_rank_needs_no_search_but_openers_always_searches(monkeypatch):
    game = load_game()
    assert not score_opener(game, "crane")[0].is_recorded
    assert not search_openers(game, pool=["crane"])[0].is_recorded
    monkeypatch.setattr(ranking, "search_exhaustively", None)
    monkeypatch.setattr(Lost, "cost", None)
    monkeypatch.setattr(shares, "CASUAL_BESIDE_RECORDS", shares.Share(default_seconds=0))
    placed = score_opener(game, "qajaq", rank_by=True)
    assert (placed[0].scores["total"], placed[0].rank, placed.proven) == (9468, (14_855,) * 2, True)
    assert "casual" not in placed[0].scores
    patient = score_opener(game, "crane", rank_by=True, effort=Effort(time_limit=math.inf))
    assert patient[0].is_recorded and patient[0].scores["casual"] > 0


def test_the_commands_give_the_rank_and_say_that_it_is_recorded():
    command = ("wordle-tree", "compare", "salet", "parse,clint")
    word, pair = run_json(*command)["results"]
    assert (word["rank"], word["recorded"]) == (2, True)
    assert "rank" not in pair and not pair["recorded"]
    assert "rank" not in run_json(*command, "--metric", "entropy")["results"][0]
    for shown in run(*command), run("wordle-tree", "openers", "--opener", "salet", "--rank"):
        assert "2nd of 14,855" in shown.stdout
        assert "total and place are recorded" in shown.stdout
