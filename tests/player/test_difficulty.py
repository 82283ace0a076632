"""Par: the sampled games against a plain twin, against exact sums, and as users ask for them."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given, settings, strategies as st

from solver_runtime.colours import colours_of
from solver_runtime.slurs import never_suggested
from wordle_compiler import Effort, Game, InputError, load_game, score_opener
from wordle_compiler.game.rules import is_legal
from wordle_compiler.openers.habits import Habits, Vocabulary
from wordle_compiler.player.difficulty import difficulty, rate_words

ILLS = [f"{letter}ills" for letter in "bdfghkmpstw"]
EVEN = Habits(0, spelling=0, rarity=0, repeat=1, unlisted=1, opening=1, straying=0)


def roll(die):
    for shift, factor in (16, 0x7FEB352D), (15, 0x846CA68B), (16, 1):
        die = (die ^ die >> shift) * factor % 2**32
    return die / 2**32


def naive_games(game, answer, habits, count):
    """The shares of games by their outcome, where 0 is a loss, and by the words that they try."""
    vocabulary, ends, tried = Vocabulary(game, habits), Counter(), Counter()
    appeal = {word: vocabulary.appeal(word) for word in {answer, *vocabulary.known}}
    known = sorted(vocabulary.known - {answer})
    for number in range(count):
        rows, share = [], 1 / count
        for turn in range(1, game.max_guesses + 1):
            die = 2 * (128 * number + turn)
            greens = {at for _, colours in rows for at, sign in enumerate(colours) if sign == "G"}
            may_stray = 1 < turn < game.max_guesses and game.mode != "ultra"
            strays = may_stray and roll(die) < habits.straying / 2 ** len(greens)
            pool = [w for w in known if is_legal(game.mode if strays else "ultra", w, rows)]
            power = 1 if rows else habits.opening
            sums = list(accumulate(appeal[word] ** power for word in pool))
            chance = appeal[answer] ** power / (appeal[answer] ** power + sum(sums[-1:]))
            ends[turn] += share * chance
            share *= 1 - chance
            if not pool:
                break
            mark = sums[-1] * (roll(die + 1) if rows else (number + 0.5) / count)
            guess = next(word for word, total in zip(pool, sums, strict=True) if total > mark)
            tried[guess] += share * (bool(rows) and not strays)
            rows.append((guess, colours_of(guess, answer)))
        ends[0] += share
    return ends, tried


def check_against_twin(game, answer, habits, count):
    (found,) = rate_words(game, [answer], habits, Effort(1), count)
    ends, tried = naive_games(game, answer, habits, count)
    assert found.histogram == pytest.approx({n: ends[n] for n in range(1, game.max_guesses + 1)})
    assert found.lost == pytest.approx(ends[0])
    assert found.par == pytest.approx(sum((n or game.max_guesses + 1) * ends[n] for n in ends))
    shares = [round(tried[word], 9) for word in found.look_alikes]
    assert shares == sorted(shares, reverse=True)
    assert min(shares, default=1) >= 0.05
    assert all(tried[word] < 0.05001 for word in tried.keys() - set(found.look_alikes))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    words=st.sets(st.text("abcde", min_size=4, max_size=4), min_size=1, max_size=90),
    mode=st.sampled_from(["normal", "hard", "ultra"]),
    limit=st.integers(1, 6),
    dice=st.randoms(use_true_random=False),
)
def test_the_games_are_those_of_a_plain_twin(words, mode, limit, dice):
    guesses = tuple(sorted(words))
    answers = guesses[:1] + tuple(word for word in guesses[1:] if dice.random() < 0.9)
    game = Game(answers, guesses, mode, limit, tuple(dice.randint(1, 50) for _ in answers))
    check_against_twin(game, dice.choice(guesses), Habits(straying=0.8), 20)


@pytest.mark.parametrize(("mode", "answer"), [("normal", "catch"), ("hard", "guano")])
def test_the_twin_agrees_on_the_bundled_list(mode, answer):
    check_against_twin(load_game(mode=mode), answer, Habits(), 8)


def test_without_habits_it_is_the_player_of_the_casual_metric():
    game = load_game(answers=[*ILLS, "crane", "lymph", "might", "night"], max_guesses=4)
    sampled = sum(each.lost for each in rate_words(game, game.answers, EVEN, Effort(1)))
    rankings = (score_opener(game, word, effort=Effort(1)) for word in game.answers)
    exact = [each.results[0].scores["casual"] for each in rankings]
    assert sampled == pytest.approx(sum(exact) / len(exact), rel=0.01)


def test_appeal_is_as_the_manual_says():
    vocabulary = Vocabulary(
        load_game(answers=["crane", "crate"], guesses=["cross", "crwth"]), Habits()
    )
    assert vocabulary.known == {"crane", "crate", "cross"}
    assert vocabulary.appeal("crane") == pytest.approx((3 * 3 * 3 * 2 * 2) ** 0.25 / 35**0.75)
    assert vocabulary.appeal("cross") == pytest.approx((3 * 3) ** 0.25 / 10**0.75 * 0.4 / 2)
    assert vocabulary.appeal("crwth") == pytest.approx((3 * 3) ** 0.25 / 70**0.75 / 2)


def test_a_trap_is_hard_and_its_look_alikes_are_named():
    train, jolly, guano = difficulty(load_game(), "TRAIN, jolly guano")
    assert train.par < 3.7 < guano.par < 4.9 < jolly.par
    assert jolly.lost > 0.1 > train.lost
    assert {"folly", "holly"} <= set(jolly.look_alikes)
    assert sum(jolly.histogram.values()) + jolly.lost == pytest.approx(1)


def test_par_depends_neither_on_other_words_nor_on_threads_nor_on_the_history():
    alone = difficulty(load_game(), ["snafu"], effort=Effort(1))[0]
    daily = load_game(weights="daily", past=["snafu", "crane", "zonda", "staff"])
    assert difficulty(daily, ["snarf", "snafu", "snafu"], effort=Effort(2))[1:] == (alone, alone)


def test_all_answers_come_hardest_first():
    game = load_game(answers=[*ILLS, "crane"], mode="hard")
    results = difficulty(game)
    assert sorted(each.word for each in results) == list(game.answers)
    assert [each.par for each in results] == sorted((each.par for each in results), reverse=True)
    assert (results[-1].word, results[-1].lost) == ("crane", 0)


def test_in_another_language_the_weights_stand_for_commonness():
    game = load_game(weights={"bañar": 1, "cañar": 1, "dañar": 81, "negro": 1, "señor": 1})
    vocabulary = Vocabulary(game, Habits())
    assert not vocabulary.is_english
    assert vocabulary.known == set(game.answers)
    assert vocabulary.appeal("dañar") == pytest.approx(3 * vocabulary.appeal("bañar"))
    rare, common = difficulty(game, "bañar dañar")
    assert common.par < rare.par


def test_with_one_turn_only_the_opener_can_win():
    results = difficulty(replace(load_game(answers=ILLS), max_guesses=1))
    assert sum(each.histogram[1] for each in results) == pytest.approx(1)


def test_the_player_thinks_of_no_slur():
    assert not Vocabulary(load_game(), Habits()).known & never_suggested()


@pytest.mark.parametrize(
    ("words", "message"), [("crnae", "not an allowed word"), (" , ", "name the words")]
)
def test_bad_words_are_refused(words, message):
    with pytest.raises(InputError, match=message):
        difficulty(load_game(), words)
