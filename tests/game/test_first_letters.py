"""`--starts-with`, for games that give the first letters."""

import pytest

from commands import run, run_json
from wordle_compiler import InputError, build_tree, load_game

WORDS = ["maçon", "matin", "mètre", "école", "écran", "table"]


def test_only_such_words_are_answers_or_guesses():
    game = load_game(starts_with="M")
    assert game.answers == tuple(word for word in load_game().answers if word[0] == "m")
    assert {word[0] for word in game.guesses} == {"m"}


def test_the_letters_are_read_by_the_games_tiles():
    game = load_game(answers=WORDS, same_letters="accents", starts_with="E")
    assert game.guesses == ("école", "écran")


@pytest.mark.parametrize(("letters", "cause"), [("", "1 to 5"), ("xx", "no answer")])
def test_letters_that_give_no_game_are_refused(letters, cause):
    with pytest.raises(InputError, match=cause):
        load_game(starts_with=letters)


def test_the_solver_builds_and_keeps_that_days_tree(tmp_path):
    build_tree(load_game(answers=WORDS, same_letters="accents")).save(tmp_path / "all")
    command = ("wordle-solve", "--tree", tmp_path / "all", "--starts-with", "m")
    played = run_json(*command, "--answer", "metre")
    assert played["guesses"][-1] == "mètre" and {word[0] for word in played["guesses"]} == {"m"}
    assert run(*command, "--json").stderr == ""
