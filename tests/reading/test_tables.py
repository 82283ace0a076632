"""Tables and records: each column has one role, and a doubt names the way to settle it."""

import json
import warnings
from datetime import date

import pytest

from commands import run
from wordle_compiler import InputError, Reading, load_game
from wordle_compiler.reading.past import days_of
from wordle_compiler.reading.text import DEFAULT_READING

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
DAYS = [("guess", date(2026, 3, 13)), ("robot", date(2026, 3, 14))]


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda text, name="f": (tmp_path / name).write_text(text, "utf-8") and name


@pytest.mark.parametrize(
    "text",
    [
        "id,solution,print_date,editor\n7,guess,2026-03-13,Staff\n8,robot,2026-03-14,Staff\n",
        "date,number,word\n2026-03-13,about 9,guess\n2026-03-14,#N/A,robot\n",
        "7,guess,2026-03-13,Staff\n8,robot,2026-03-14,Staff\n",
        "date;word;link\n2026-03-13;guess;https://a.test/1\n2026-03-14;robot;https://a.test/2\n",
        "word,share,day\nguess,1e-07,1728.0\nzoppo,0.0,\nrobot,2.0,1729.0\n",
        "date,game,answer\n2026-03-13,daily,NA\n2026-03-13,mini,GUESS\n2026-03-14,mini,ROBOT\n",
        "| Day | Mine | Answer |\n|--|--|--|\n| 1728 | crane | guess |\n| 1729 | slate | robot |",
        "Date\tGuess\tAnswer\nMarch 13, 2026\tcrane\tguess\nMarch 14, 2026\tslate\trobot\n",
        "d = [{date: '2026-03-13', word: 'guess'}, // one\n{date: '2026-03-14', word: 'robot'}]",
        '{"GUESS": [[1728, "3/13/26"]], "ROBOT": [[1729, "3/14/26"]]}',
        '{"guess": ["2026-03-13"], "robot": ["2026-03-14"]}',
        '{"2026-03-13": {"solution": "guess", "by": "Robin"}, "2026-03-14": {"solution": "robot"}}',
        '{"count": 2, "past": [["2026-03-13", "guess"], ["2026-03-14", "robot"]]}',
    ],
)
def test_histories(write, text):
    assert [day[:2] for day in days_of(write(text), 5, DEFAULT_READING)] == DAYS


@pytest.mark.parametrize(
    ("option", "text", "names", "words"),
    [
        ("answers", 'const l = {"easy": ["cat"], hard: ["gnu"]};', "'easy' or 'hard'", ("gnu",)),
        ("answers", "const easy = ['cat'], hard = ['gnu'];", "'easy' or 'hard'", ("gnu",)),
        ("answers", "easy,hard,n\ncat,gnu,1\ndog,yak,2\n", "'easy' or 'hard'", ("gnu", "yak")),
        ("answers", json.dumps([{"easy": "cat", "hard": "gnu"}]), "'easy' or 'hard'", ("gnu",)),
        ("weights", "word,easy,hard\ncat,5,0\ngnu,0,1\n", "'easy' or 'hard'", ("gnu",)),
    ],
)
def test_a_doubt_names_the_columns_and_a_name_settles_it(write, option, text, names, words):
    with pytest.raises(InputError, match=f"{names}.*f#easy"):
        load_game(**{option: write(text)})
    assert load_game(**{option: "f#hard"}).answers == words
    with pytest.raises(InputError, match="easy"):
        load_game(**{option: "f#other"})


def test_a_name_picks_a_column_of_a_history_and_a_real_file_wins(write):
    write("day,mini,main\n2026-03-13,crane,guess\n2026-03-14,slate,robot\n")
    with pytest.raises(InputError, match="'mini' or 'main'"):
        days_of("f", 5, DEFAULT_READING)
    assert load_game(past=["none", "f#main"]).daily.used == ("guess", "robot")
    assert load_game(past=["none", write("crane\n", "f#main")]).daily.used == ("crane",)


def test_a_picked_file_is_still_an_input(write):
    write("word,n\ncat,1\n")
    assert "also an input" in run("build-tree", "--answers", "f#word", "-o", "f").stderr


def test_weights_by_their_heading_and_twins_in_other_capitals(write):
    counts = write("word,rel_freq,freq\ncat,0.25,30\ndog,0.75,90\n")
    assert load_game(weights=counts).weights == (30, 90)
    twins = write("ilk 5\nyol 3\nİlk 2\n")
    assert load_game(weights=twins, reading=Reading(language="tr")).weights == (7, 3)


def test_words_that_the_list_forbids_are_named_or_left_out(write):
    counts = write("pizza 5\nzzzzz 4\nthe 90\n")
    assert load_game("nyt", weights=counts, only_allowed=True).answers == ("pizza",)
    with warnings.catch_warnings(action="error"), pytest.raises(UserWarning, match="zzzzz"):
        load_game("nyt", weights={"pizza": 5, "zzzzz": 4})
