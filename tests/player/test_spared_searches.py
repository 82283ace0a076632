"""What spares a player's commands a search gives what the search would have given."""

import random
from datetime import date, timedelta
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

import wordle_compiler as wt
from naive import best_play, games
from wordle_compiler.player import memory, playbook
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.memory import Finding
from wordle_compiler.player.playbook import Playbook, playbook_for, words_left
from wordle_compiler.search.engine import Engine

ROWS = (("crane", "YBBGB"),)


@settings(max_examples=40)
@given(games(most=10), st.data())
def test_an_engine_that_is_weighed_again_forgets_what_has_changed(game, data):
    engine, weights = Engine(game, wt.Effort(1, memory=1 << 16)), st.sampled_from([1, 2, 2, 6])
    for _ in range(3):
        answers = game.answers[data.draw(st.integers(0, 1)) :] or game.answers
        game = game.with_weights({word: data.draw(weights) for word in answers})
        engine = engine.reweighed(game)
        assert engine.costs.outcome(engine.cost(engine.root)) == best_play(game)[:2]


def test_an_engine_is_not_shared_with_a_game_that_it_has_no_colours_for():
    words = ("bat", "cat", "dog")
    engine = Engine(wt.Game(words[:2], words), wt.Effort(1))
    for game in (wt.Game(words, words), wt.Game(words[:2], words, "hard")):
        assert engine.reweighed(game) is None


def late_positions(mode, count):
    """Those of a player who guesses what fits, with the words left and the covered ones."""
    book, dice = playbook_for(wt.game_of_day(mode=mode)), random.Random(1)
    for answer in dice.sample(book.game.answers, count):
        rows, left = (), ["crane"]
        while (guess := dice.choice(left)) != answer and len(rows) < 5:
            rows += ((guess, wt.score(guess, answer)),)
            left, others = words_left(book.game, rows)
            if len(left) <= 12:
                yield book, rows, left, [word for word in others if word in book.covered]


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("count", [8, pytest.param(300, marks=pytest.mark.slow)])
def test_the_shortcuts_agree_with_the_search(mode, count):
    obvious = beaten = 0
    for book, rows, left, covered in late_positions(mode, count):
        adviser = Adviser(book.game, left, wt.Effort(1), rows)
        own, position = adviser.choose(rows, covered).result, adviser.position(rows)
        weights = {word: book.game.weight_of[word] for word in left}
        if word := playbook._obvious(book.game, weights, covered, 6 - len(rows)):
            obvious += 1
            assert word == own, rows
        best = adviser.rate(position)
        for rating in (adviser.rate(position, word) for word in {own, left[0]}):
            if rating.rank > best.rank and adviser.is_beaten(rows, covered, rating, best):
                beaten += 1
                assert rating.word != own, rows
    assert obvious and beaten


def guess_on(days_later, finding, time_limit=None):
    """What the solver has played by then, if a search would find this."""
    day = type("Day", (date,), {"today": lambda: date.today() + timedelta(days_later)})
    with patch.object(memory, "date", day), patch.object(Adviser, "choose", return_value=finding):
        return Playbook(wt.load_game()).guesses(ROWS, wt.Effort(1, time_limit), ["chunk"])


def test_a_rushed_guess_holds_for_a_day_and_is_then_improved(own_cache):
    first, worse, better = (
        Finding(word, [rank], False, True)
        for word, rank in [("scion", 5), ("tonic", 6), ("icons", 4)]
    )
    assert guess_on(0, first) == guess_on(0, better) == guess_on(1, worse) == ["scion"]
    assert guess_on(2, better._replace(is_rushed=False)) == ["icons", "scion"]
    proof = Finding("sound", [3], True, False)
    assert guess_on(3, proof)[0] == "icons"  # It ran out of work, as it would again.
    assert guess_on(3, proof, time_limit=9)[0] == guess_on(4, None)[0] == "sound"


def test_a_short_time_limit_leaves_no_poor_guess_for_the_default_one(own_cache):
    assert guess_on(0, Finding("tonic", [6], False, True), time_limit=0) == ["tonic"]
    assert guess_on(0, Finding("scion", [5], False, True))[0] == "scion"


def test_a_tree_for_points_is_no_excuse_for_a_costly_guess():
    words = [word for word in wt.load_game().answers if word.startswith("sp")]
    game = wt.load_game(answers=words, guesses="answers")
    tree = wt.build_tree(game, points=[1, 1, 0, 0, 0, 0], cover="answers").tree
    first, advice = tree.root.guess, wt.advise(tree)
    assert tree.proven and (advice[0].word, advice.reason) == (first, "tree")
    assert wt.review(tree, first).turns[0].cost == pytest.approx(advice.price) != 0
