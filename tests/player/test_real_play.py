"""The prompt, advice and review as people really use them, on one board and on several."""

import json
from collections import Counter

import pytest
from hypothesis import given, strategies as st

from commands import ROOT, run, run_json
from naive import games
from solver_runtime import score
from solver_runtime.modes import broken_rule
from wordle_compiler import Effort, InputError, advise, advise_boards, load_game, review
from wordle_compiler.game.rules import Game
from wordle_compiler.player.played import read_played
from wordle_compiler.reading.typed import parse_turns

NYT = load_game()
GRID = "Wordle 1,590 3/6*\r\n\r\n⬛🟨🟨⬛⬛\r\n🟨⬛🟨🟩🟨\r\n🟩🟩🟩🟩🟩\r\n#Wordle1590"
ROWS = (("crony", "BYYBB"), ("throb", "YBYGY"), ("robot", "GGGGG"))
FAMILY = load_game(answers=["bight", "fight", "light", "might"], max_guesses=2)


def converse(lines, *options):
    return run("wordle-solve", *options, input=lines)


def suggestions(result):
    return [line.split()[-1] for line in result.stdout.splitlines() if line.startswith("Guess")]


def test_skip_words_and_why():
    result = converse("bacon:YBBGB\nskip\nwhy\nwords\nundo\nundo\n", "--tree", "tarse")
    assert suggestions(result) == ["tarse", "robot", "elbow", "robot", "tarse"]
    assert "elbow  1.667 more guesses, at worst 2; may be the answer" in result.stdout
    assert "poboy" in result.stdout


def test_skipping_the_last_listed_word_goes_on_to_the_others():
    advice = advise(NYT, "bacon:YBBGB", avoid="elbow,robot,throb")
    assert advice.widened
    assert not {"elbow", "robot", "throb"} & {rating.word for rating in advice.results}


def test_a_pasted_grid_may_have_its_heading():
    result = converse("Wordle 1,590 X/6\n\n🟩🟩🟩🟩🟩\n", "--tree", "daily")
    assert (result.stderr, result.stdout.splitlines()[-1]) == ("", "Won in 1: salet")


def test_only_guesses_that_tell_something_are_listed_and_the_familiar_first():
    pair = Game(("ragas", "rugas"), NYT.guesses)
    assert [rating.word for rating in advise(pair).results] == ["ragas", "rugas"]
    family = Game(("bumpy", "dumpy", "jumpy"), NYT.guesses)
    words = [rating.word for rating in advise(family, top=4).results]
    assert (sorted(words[:3]), words[3]) == (list(family.answers), "badly")


@pytest.mark.parametrize(
    "command",
    [
        "wordle-tree advise --mode hard house:BBYBB crane:BBBBB",
        "wordle-solve --mode hard house:BBYBB crane:BBBBB",
    ],
)
def test_an_illegal_guess_gets_a_warning_and_play_goes_on(command):
    result = run(*command.split())
    assert result.returncode == 0
    assert "guess 2, crane, is not legal in hard mode: it must use u" in result.stderr


@given(games(most=6), st.data())
def test_the_rules_of_the_modes_match_their_definitions(game, data):
    guess, earlier, answer = (data.draw(st.sampled_from(game.guesses)) for _ in range(3))
    row = earlier, score(earlier, answer)
    found = Counter(letter for letter, colour in zip(*row, strict=True) if colour != "B")
    greens_stay = all(a == b for a, b, colour in zip(guess, *row, strict=True) if colour == "G")
    assert (not broken_rule("hard", guess, [row])) == (greens_stay and found <= Counter(guess))
    assert (not broken_rule("ultra", guess, [row])) == (score(earlier, guess) == row[1])


def test_impossible_colours_get_the_nearest_row():
    result = run("wordle-solve", "title:BYYYG")
    assert result.returncode == 1
    assert "the nearest row 1 that fits is title:YYBYG" in result.stderr


@pytest.mark.parametrize(
    ("played", "grid", "rows"),
    [
        ("crony throb robot", GRID, 3),
        ("CRONY:-yy-- throb robot", None, 3),
        ("crony ⬛🟨🟨⬛⬛ throb:ybygy robot:ggggg", None, 3),
        ("crony:BYYBB, throb:YBYGY", None, 2),
        ("crony throb", "Wordle 9 X/6\nBYYBB\nYBYGY", 2),
        ("crony throb robot", "Wordle 9 X/6\nBYYBB\nYBYGY", 2),
    ],
)
def test_the_ways_to_give_a_game(played, grid, rows):
    assert read_played(NYT, played, grid).rows == ROWS[:rows]


@pytest.mark.parametrize(
    ("played", "grid", "cause"),
    [
        ("crane throb robot", GRID, "row 1 has crane:BYYBB, but against robot it gets BYBBB"),
        ("throb robot", GRID, "the grid has 3 rows, but there are 2 guesses"),
        ("robot", "Wordle 1,590 1/6", "no rows of colours"),
        ("robot", "🟩🟩🟩🟩", "expected 5 colours"),
        ("crony throb:YBYGY", None, "colours of every guess"),
    ],
)
def test_a_game_that_does_not_add_up_is_refused(played, grid, cause):
    with pytest.raises(InputError, match=cause):
        read_played(NYT, played, grid)


def test_a_review_takes_a_tree_and_a_grid_and_says_when_the_game_was_lost():
    options = ["--tree", "tarse", "--grid", "--time-limit", "0.2"]
    assert run_json("wordle-tree", "review", *options, "crony,throb,robot", input=GRID)["won"]
    late = run(
        "wordle-tree", "review", *options, "--max-guesses", 2, "crony,throb,robot", input=GRID
    )
    assert "The game was lost" in late.stdout
    lost = review(FAMILY, "bight:BGGGG fight:BGGGG", effort=Effort(1))
    assert (lost.won, lost.answer, [turn.candidates for turn in lost.turns]) == (
        False,
        None,
        [4, 3],
    )


@pytest.mark.parametrize(
    "typed",
    [
        "parse:BBBBB,GGGGG,BYBBG clint:BBYBB,,BYBBB",
        "PARSE:-----, 22222, ⬛🟨⬛⬛🟩; clint: bbybb, bybbb",
        [("parse", ["BBBBB", "GGGGG", [0, 1, 0, 0, 2]]), ("clint", ["BBYBB", "", "BYBBB"])],
    ],
)
def test_the_ways_to_give_several_boards(typed):
    turns = (("parse", ("BBBBB", "GGGGG", "BYBBG")), ("clint", ("BBYBB", "", "BYBBB")))
    assert parse_turns(NYT, typed) == (3, turns)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("wordle-tree advise parse:BBBBB,BBBBY clint:BBBBB,", "board 2 is not won"),
        ("wordle-tree advise parse:GGGGG,BBBBY clint:BBBBB,BBBBB", "board 1 is won already"),
        ("wordle-tree advise --boards 3 parse:BBBBB,BBBBY", "expected 3 rows"),
        ("wordle-tree advise --boards 33", "1 to 32"),
        ("wordle-tree advise --boards 2 --mode hard", "no hard mode"),
        ("wordle-tree advise parse:BBBBB,GGGGY", "board 2: no allowed word fits"),
        ("wordle-solve --boards x", "1 to 32"),
        ("wordle-solve --boards 2 --answer robot", "needs 2 words"),
    ],
)
def test_boards_that_cannot_be_are_refused(command, cause):
    result = run(*command.split())
    assert result.returncode
    assert cause in result.stderr


def test_a_known_word_is_played_first_and_with_no_guess_to_spare_one_that_can_win():
    known = advise_boards(NYT, "crony:BYYBB,BBBBB throb:YBYGY,BBBBB")
    assert (known.results[0].word, known.max_guesses, known.proven) == ("robot", 7, False)
    rows = "parse:BBBBB,YBBYB,GGGGG,BYBBG clint:BBYBB,BBBBB,,BYBBB"
    assert advise_boards(NYT, rows).results[0].chance == 0
    assert advise_boards(NYT, rows, max_guesses=5).results[0].chance == pytest.approx(1 / 3)


def test_the_prompt_plays_several_boards():
    options = ["--boards", "2", "--opener", "crony,throb", "--tree", "tarse"]
    result = converse("BYYBB,GGGGG\nYBYGY\nGGGGG\n", *options)
    assert suggestions(result) == ["crony", "throb", "robot"]
    assert result.stdout.endswith("Won in 3: robot\n")
    played = json.loads(run("wordle-solve", *options, "--answer", "robot,crony", "--json").stdout)
    assert played["colours"] == ["BYYBB,GGGGG", "YBYGY,", "GGGGG,"]


def test_the_script_plays_seeded_games():
    assert "lost 0 of 20" in run("python", ROOT / "scripts/play_boards.py", "--games", 20).stdout


def test_undo_takes_back_rows_and_skips_in_their_order_also_after_a_fix():
    lines = "bacon:YBBBB\nskip\nthrob:YBYGY\nfix 1 YBBGB\nundo\nundo\nundo\nundo\n"
    result = converse(lines, "--tree", "tarse")
    taken = [line for line in result.stdout.splitlines() if line.startswith("Took back")]
    assert [line.split()[2] for line in taken] == ["row", "skipping", "row"]
    assert "nothing to undo" in result.stderr
