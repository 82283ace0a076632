"""A player's day: hints, the journal, the review and the statistics."""

import json
import re
from datetime import date, timedelta

import pytest

from commands import run, run_json
from solver_runtime import load, score
from wordle_compiler import InputError, game_of_day, hint, load_game, record_game, review, stats
from wordle_compiler.player.grids import parse_grid
from wordle_compiler.player.hints import Hinter
from wordle_compiler.player.played import read_played

NYT = load_game()
TODAY = date.today()
FAMILY = {"answers": ["bumpy", "dumpy", "jumpy", "lumpy"], "guesses": ["bijel"], "max_guesses": 3}


def ago(days):
    return TODAY - timedelta(days)


def rows_for(*words):
    return " ".join(f"{word}:{score(word, words[-1])}" for word in words)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def small_tree(folder):
    from wordle_compiler import build_tree

    build_tree(load_game(**FAMILY)).save("small")
    return "small"


@pytest.mark.parametrize("rows", ["", "might:BGGGG", "crane:BYBBG", "crony:BYYBB throb:YBYGY"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_first_three_hints_name_no_word(rows, mode):
    played = [tuple(row.split(":")) for row in rows.split()]
    left = [w for w in NYT.answers if all(score(guess, w) == c for guess, c in played)]
    hinter = Hinter(dict.fromkeys(left, 1), played, mode, 6)
    for level in (1, 2, 3):
        text = hinter.hint(level, lambda: (left[0], 0.5)).text
        assert set(re.findall("[a-z]+", text.lower())).isdisjoint(NYT.guesses), text


def test_each_hint_goes_further():
    texts = [hint(load_game(**FAMILY), level=level).text for level in (1, 2, 3, 4)]
    assert "4 possible answers" in texts[0] and "It is a trap" in texts[0]
    assert texts[1:] == [
        "The best letters to test are B, D, J and L.",
        "The best word to play has the opening letter B.",
        "Play bijel.",
    ]
    with pytest.raises(InputError, match="1 to 4"):
        hint(NYT, level=5)


def test_a_game_with_hints_is_kept_and_reviewed_in_the_same_game(folder):
    lines = ["bbbbb", "crane", "bybbg", "hint", "words", rows_for("horse", "rogue"), "review"]
    result = run("wordle-solve", "--hints", "--journal", "j", input="\n".join(lines))
    before, after = result.stdout.split("Won in 3: rogue")
    told = run_json("wordle-tree", "advise", "--past", "bundled", "--hint", 1, "crane:BYBBG")
    assert f"Hint 1 of 4: {told['text']}" in before and "salet" not in before
    assert "type your word too" in result.stderr and "nothing is suggested" in result.stderr
    assert f"{told['words_left']} words were left" in after and "Par for rogue is" in after
    assert (folder / "j").read_text() == f"{TODAY} normal {rows_for('crane', 'horse', 'rogue')}\n"
    again = run_json("wordle-tree", "review", "--journal", "j")
    assert again["turns"][1]["candidates"] == told["words_left"]
    assert again["text"] in after


def test_the_solver_is_not_charged_for_its_own_game():
    """The bundled tree gives up a little for rare words, as it does on the way to these."""
    tree, game = load("daily"), game_of_day()
    node = tree.root.after("BBBBB")
    for answer in node.answers[:: len(node.answers) // 2][:2]:
        guesses, node = [], tree.root
        while not node.won:
            guesses.append(node.guess)
            node = node.after(score(node.guess, answer))
        result = review(game, guesses)
        assert result.cost == 0
        assert result.expected + result.cost - result.luck == pytest.approx(len(guesses))


def test_a_lost_game_keeps_one_line_as_it_gains_its_answer(folder, small_tree):
    lines = "bumpy:BGGGG\ndumpy:BGGGG\njumpy:BGGGG\nanswer dumpy\nanswer lumpy\nreview\n"
    result = run("wordle-solve", "--tree", small_tree, "--journal", "j", "--hints", input=lines)
    assert "row 2 is dumpy:BGGGG, but dumpy would give GGGGG" in result.stderr
    assert "The game was lost" in result.stdout
    line = f"{TODAY} normal bumpy:BGGGG dumpy:BGGGG jumpy:BGGGG lumpy\n"
    assert (folder / "j").read_text() == line


def test_a_slip_in_an_earlier_row_can_be_mended():
    result = run("wordle-solve", "--hints", input="salet:bbbby\nnorth:YGBBB\nfix 1 bbbbb\n")
    assert "row 1 that fits is salet:BBBBB; the nearest row 2 that fits is north:" in result.stderr
    assert result.stdout.count("salet:BBBBB") == result.stdout.count("h   north:YGBBB") == 1


def test_the_environment_names_the_journal_only_for_the_daily_game(folder, small_tree, monkeypatch):
    monkeypatch.setenv("WORDLE_TREE_JOURNAL", "j")
    run("wordle-solve", "--tree", small_tree, "bumpy:GGGGG")
    run("wordle-solve", "--journal", "none", "crane:GGGGG")
    assert not (folder / "j").exists()
    run("wordle-solve", "crane:GGGGG")
    assert (folder / "j").read_text() == f"{TODAY} normal crane:GGGGG\n"


def test_a_days_game_knows_only_earlier_days(folder):
    (folder / "j").write_text(f"{ago(1)} normal gizmo:GGGGG\n{TODAY} normal oxbow:GGGGG\n")
    used = {day: set(game_of_day(day, journal="j").daily.used) for day in (ago(1), TODAY)}
    assert (len(used[ago(1)]), used[TODAY] - used[ago(1)]) == (1564, {"gizmo"})
    assert game_of_day("2024-01-01").daily.used == ()


def test_todays_answer_is_not_past_in_its_own_review(folder):
    (folder / "a").write_text("bumpy\ngofer\n")
    (folder / "past").write_text(f"{TODAY} gofer")
    result = run_json("wordle-tree", "review", "--answers", "a", "--past", "past", "gofer")
    assert result["luck"] == 0.5


GRID = ["🟨⬛⬛🟩⬛", "🟨⬛🟨🟩🟨", "🟩🟩🟩🟩🟩"]
WORDS = ["BACON", "THROB", "ROBOT"]


@pytest.mark.parametrize(
    ("heading", "row", "typed"),
    [
        ("Wordle 1,726 3/6", "{} ||{}||", ""),
        ("Wordle 1.726 3/6", "{} >!{}!<  ", ""),
        ("Scoredle 3/6\n\n14,855", "{} &gt;!{}!&lt; (29)", ""),
        ("Wordle 1726 3/6", "{} `{}`", ""),
        ("> Wordle 1,726 3/6\n>", "> {}", "bacon throb robot"),
    ],
)
def test_pasted_grids(heading, row, typed):
    paste = "\r\n".join([heading, *map(row.format, GRID, WORDS), "So close!"])
    played = read_played(NYT, typed, paste)
    assert " ".join(map(":".join, played.rows)) == rows_for("bacon", "throb", "robot")
    assert played.grid.day == (None if "Scoredle" in heading else date(2026, 3, 11))


def test_a_star_selects_hard_mode_unless_a_mode_is_given():
    grid, game = "Wordle 9 2/6*\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩", load_game(**FAMILY | {"max_guesses": 6})
    assert parse_grid(grid, 5).is_hard
    assert review(game, "bumpy dumpy", grid=grid).mode == "hard"
    assert review(game, "bumpy dumpy", grid=grid, mode="normal").mode == "normal"


def test_statistics(folder):
    games = {6: "bumpy", 5: "bijel dumpy", 3: "bijel lumpy", 2: "bumpy jumpy", 1: "bijel bumpy"}
    for days, words in games.items():
        record_game("j", words, day=ago(days), **FAMILY)
    with (folder / "j").open("a") as file:
        file.write(f"{ago(4)} normal bumpy:BGGGG dumpy:BGGGG jumpy:BGGGG lumpy\nno game\n")
    with pytest.warns(UserWarning, match="line 7 does not count"):
        record = stats("j", **FAMILY)
    assert (record.games, record.won, record.average) == (6, 5, 1.8)
    assert (record.histogram, record.streak, record.best_streak) == ({1: 1, 2: 4, 3: 0}, 3, 3)
    assert record.score == pytest.approx(13 / 6) and 1 < record.solver < record.par < 4
    assert [(each.word, each.games, each.won) for each in record.openers] == [
        ("bumpy", 3, 2),
        ("bijel", 3, 3),
    ]
    assert sum(habit.cost for habit in record.habits) >= record.cost > 0


def test_the_stats_command(folder, small_tree):
    (folder / "j").write_text(f"{TODAY} normal {rows_for('bumpy', 'dumpy')}\n")
    command = ("wordle-tree", "stats", "--journal", "j", "--tree", small_tree)
    record = json.loads(run(*command, "--json", "--plot", "s.svg").stdout)
    assert (record["games"], record["streak"], record["solver"]) == (1, 1, 2)
    assert "You won 1 of 1 game" in (folder / "s.svg").read_text()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("wordle-tree stats", "name your journal with --journal"),
        ("wordle-tree stats --journal absent", "no such file"),
        ("wordle-tree review --journal absent", "has no game yet"),
        ("wordle-tree review --journal j --day 2999-01-01 crane", "--day"),
        ("wordle-solve --hints BBBBB", "advise --hint"),
        ("wordle-solve --boards 2 --journal j", "take no --journal"),
        ("wordle-solve --journal no/j", "folder does not exist"),
    ],
)
def test_bad_usage(command, cause):
    result = run(*command.split(), input="")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
