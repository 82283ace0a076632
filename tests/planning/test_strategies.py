"""The strategies `largest` and `expected`, and a user's own function."""

import random
import threading

import pytest
from hypothesis import given, settings, strategies as st

import wordle_compiler as wt
from naive import MODES, games, groups, weigh
from wordle_compiler.game.rules import is_legal


def naive(game, measure, probe_below):
    def choose(words, rows):
        def rank(guess):
            parts = groups(words, [guess])
            squares = sum(len(part) * weigh(game, part) for part in parts)
            score = max(map(len, parts)) if measure == "largest" else squares
            return score, -weigh(game, {guess} & {*words}), guess

        probes = probe_below is None or len(words) < probe_below
        legal = [guess for guess in game.guesses if is_legal(game.mode, guess, rows)]
        return min(legal if probes else words, key=rank)

    return choose


@settings(max_examples=100)
@given(games(MODES, most=25), st.sampled_from(["largest", "expected"]), st.sampled_from([None, 5]))
def test_a_measure_and_its_definition_as_a_function_give_one_tree(game, measure, probe_below):
    built_in = wt.build_tree(game, strategy=measure, probe_below=probe_below, cover="answers")
    own = wt.build_tree(game, strategy=naive(game, measure, probe_below), cover="answers")
    assert own.report.answers.games == built_in.report.answers.games
    assert (own.tree.build["strategy"], own.tree.proven) == ("custom", False)


ILLS = wt.load_game(answers=[f"{letter}ills" for letter in "bfghkmpw"], word_list="nyt")


def test_repair_mends_what_a_function_loses():
    def first(words, rows):
        return words[0]

    plain = wt.build_tree(ILLS, "crane", strategy=first)
    assert plain.report.answers.failures == ["mills", "pills", "wills"]
    mends = [rule for endgame in plain.endgames for rule in endgame.mends]
    mended = wt.build_tree(ILLS, "crane", strategy=first, overrides=mends)
    assert mended.report.ok
    assert wt.build_tree(ILLS, "crane", strategy=first, repair=True).report.ok


def test_a_function_is_asked_once_for_a_position_and_by_one_thread_at_a_time():
    asked, lock, dice = [], threading.Lock(), random.Random(1)

    def any_word(words, rows):
        assert lock.acquire(blocking=False)
        asked.append(rows)
        guess = dice.choice(words).upper()
        lock.release()
        return guess

    game = wt.load_game(answers=wt.load_game().answers[::8], max_guesses=4)
    assert wt.build_tree(game, strategy=any_word, repair=True).report.faults == ()
    assert len(asked) == len(set(asked)) > 100


@pytest.mark.parametrize(
    ("mode", "word", "message"),
    [
        ("normal", "crane", "after bills:BGGGG crane:BBBBB: crane makes no progress"),
        ("hard", "crane", "after bills:BGGGG: crane is illegal here in hard mode"),
        ("normal", "qqqqq", "after bills:BGGGG: .*qqqqq"),
        ("normal", None, "None is not a word"),
    ],
)
def test_a_bad_guess_is_refused_with_its_position(mode, word, message):
    game = wt.load_game("nyt", answers=ILLS.answers, mode=mode)
    with pytest.raises(wt.InputError, match=message):
        wt.build_tree(game, "bills", strategy=lambda words, rows: word)


def test_a_functions_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        wt.build_tree(ILLS, strategy=lambda words, rows: 1 / 0)
