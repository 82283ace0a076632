"""The solver, the advice and the hint name one word, and the review charges nothing for it."""

import json
import random
import warnings
from datetime import date, timedelta
from unittest.mock import patch

import pytest

import wordle_compiler as wt
from commands import run, run_json
from solver_runtime.colours import format_position
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.playbook import playbook_for
from wordle_compiler.reading.overrides import read_overrides
from wordle_compiler.system.effort import Effort

TODAYS = wt.game_of_day()
BUMPY = "salet:BBBBB cornu:BBBBY dumpy:BGGGG bumpy:BGGGG"
OPENERS = ("", "adieu", "stare", "crane", "audio", "raise", "parse,clint", "lyric,upset,nomad")


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 240))]
)
def test_all_agree_at_every_turn(seed, tmp_path):
    dice, journal = random.Random(seed), tmp_path / "journal"
    mode, opener = ("normal", "hard", "ultra")[seed % 3], dice.choice(OPENERS)
    answer = dice.choice(TODAYS.guesses if seed % 10 == 9 else TODAYS.answers)
    options = ["--mode", mode, *["--opener", opener] * bool(opener)]
    if seed % 2:
        wt.record_game(journal, "gofer", day=date.today() - timedelta(1))
        options += ["--journal", journal]
    result = run("wordle-solve", "--answer", answer, "--json", *options)
    guesses = json.loads(result.stdout)["guesses"][:6]
    rows = [(guess, wt.score(guess, answer)) for guess in guesses]
    diary = wt.open_diary(journal if seed % 2 else None, mode=mode, opener=opener)
    for turn, guess in enumerate(guesses):
        advice = wt.advise(diary, rows[:turn], top=1) if turn else None
        assert wt.hint(diary, rows[:turn], 4).word == guess == (advice[0].word if turn else guess)
    with warnings.catch_warnings(action="ignore"):
        review = wt.review(diary, format_position(rows), day=date.today())
    assert [turn.cost for turn in review.turns] == [0] * len(rows)
    assert review.expected - review.luck == pytest.approx(len(rows) + review.still_needed)


def test_a_safe_guess_is_advised_hinted_and_reviewed_as_such():
    advice, hint = wt.advise(TODAYS, BUMPY), wt.hint(TODAYS, BUMPY, 4)
    assert (advice[0].word, advice.reason, hint.word) == ("phase", "safe", "phase")
    assert advice.price == hint.safety == pytest.approx(1)
    assert "not a likely answer" in hint.text and "1.00" in hint.text
    review = wt.review(TODAYS, "salet cornu dumpy bumpy phase jumpy", day=date.today())
    assert (review.cost, review.turns[4].safety) == (0, pytest.approx(1))
    assert review.turns[3].luck > -1.01  # A miss costs at most the guess that was spent on it.
    assert "playing safe added" in review.text


def test_advice_follows_a_tree_and_its_cover():
    rows = "crate:BBBBB spunk:BBBBB godly:BGBGG whoof:BBYBB"
    assert wt.advise("every-word", rows)[0].word == "lamby"
    assert run_json("wordle-tree", "advise", "--tree", "every-word", rows)["reason"] == "safe"


def test_the_trees_own_guess_may_be_an_override():
    game, rule = wt.load_game(), "crate:BBBBB spunk:BBBBB godly:BGBGG whoof:BBYBB -> lamby"
    assert [each.guess for each in read_overrides([rule], game)] == ["lamby"]


def test_a_hint_gives_its_facts_and_none_of_a_later_level():
    hints = [wt.hint(TODAYS, "crane:BYBBG horse:BGYBG", level) for level in (1, 2, 3, 4)]
    facts = [(hint.trap, hint.letters, hint.start, hint.word) for hint in hints]
    assert [sum(fact is not None for fact in each) for each in facts] == [1, 2, 3, 4]
    assert hints[3].word.startswith(hints[2].start)


def test_no_hint_reassures_where_a_loss_is_proven():
    hint = wt.hint(wt.game_of_day(mode="hard"), "adieu:YBBGB")
    assert hint.trap and "not in a trap" not in hint.text


def test_a_guess_that_loses_less_is_never_shown_as_worse():
    rows = ("salet:BBBBB", "cornu:BBBBY", "dumpy:BGGGG", "bumpy:BGGGG")
    text = run("wordle-tree", "advise", *rows, "--max-guesses", 5, "--try", "fuzzy").stdout
    assert "loses more" in next(line for line in text.splitlines() if line.startswith("fuzzy"))


def test_a_new_day_searches_only_what_has_changed(own_cache):
    days = [wt.game_of_day(past=["bundled", {"2026-01-01": word}]) for word in ("gofer", "oxbow")]
    rows = (("crane", "YBBBB"),)
    first = playbook_for(days[0]).guess(rows, Effort())
    with patch.object(Adviser, "choose", None):
        assert playbook_for(days[1]).guess(rows, Effort()) == first


def test_the_opener_and_the_mode_are_set_once_for_all_commands(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, value in {"OPENER": "crane", "MODE": "ultra", "JOURNAL": "j"}.items():
        monkeypatch.setenv(f"WORDLE_TREE_{name}", value)
    guesses = run_json("wordle-solve", "--answer", "guano")["guesses"]
    assert guesses[0] == run_json("wordle-tree", "advise", "--hint", 4)["word"] == "crane"
    review = run_json("wordle-tree", "review", *guesses)
    assert (review["mode"], review["cost"]) == ("ultra", 0)
    record = run_json("wordle-tree", "stats")
    assert (record["habits"], record["opener"]) == ([], ["crane"]) and record["opener_cost"] > 0
    assert run_json("wordle-solve", "--opener", "none", "--json")["guess"] == "salet"
    assert run_json("wordle-solve", "--tree", "tarse", "--json")["guess"] == "tarse"


def test_a_script_gets_the_rule_for_old_puzzles_too():
    played = ("salet", "crony", "robot")
    old = wt.review(TODAYS, played)
    assert old.is_old and old.luck == run_json("wordle-tree", "review", *played)["luck"]
    assert not wt.review(wt.game_of_day(date.today()), played).is_old
