"""The journal's file: reading it as people save it, and adding to it without loss."""

import os
import subprocess
import sys
from datetime import date

import pytest

from commands import ROOT
from wordle_compiler import InputError, load_game
from wordle_compiler.player.journal import add_game, check_journal, read_journal
from wordle_compiler.reading.journal import Entry, is_journal
from wordle_compiler.system import files

WORDS = load_game().guesses
LINE = "2026-03-10 normal salet:BYBYB crane:GGGGG"
CRANE = Entry(date(2026, 3, 10), "normal", (("salet", "BYBYB"), ("crane", "GGGGG")), "crane")
LOST = Entry(date(2026, 3, 11), "hard", (("bills", "BGGGG"), ("fills", "BGGGG")))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.txt"


def games(path):
    journal = read_journal(path, WORDS)
    assert journal.faults == ()
    return [game._replace(line=0) for game in journal.games]


def test_the_golden_journal_opens_and_its_lines_are_written_alike():
    golden = ROOT / "tests/golden/journal-1.txt"
    found = games(golden)
    assert found[0] == CRANE
    facts = [(game.mode, len(game.rows), game.won, game.answer) for game in found[1:]]
    assert facts == [("hard", 6, False, "pills"), ("ultra", 2, False, None)]
    assert all(f"\n{game}" in golden.read_text("utf-8") for game in found)


@pytest.mark.parametrize(
    "data",
    [
        *(f"{LINE}\r\n".encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        f"# caf\xe9\r{LINE}#\xe9".encode("cp1252"),
        f"\n\n  {LINE.upper()}  \n\t\n,,,\n".encode(),
        LINE.replace(" ", "\xa0").encode(),
        b"46091,normal,salet:BYBYB,crane:GGGGG",
        b'"2026/3/10";"Normal";"salet:-y-y-";"crane:22222";;',
        b"2026-03-10 00:00:00\tnormal\tsalet : BYBYB\tcrane: GGGGG\tcrane",
        "2026-03-10 salet:⬛\ufe0f🟨⬛🟨⬛ crane:🟩🟩🟩🟩🟩".encode(),
    ],
)
def test_as_people_save_it(path, data):
    path.write_bytes(data)
    assert games(path) == [CRANE]
    add_game(path, LOST)
    assert games(path) == [CRANE, LOST]
    assert path.read_bytes().startswith(data)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3/10/2026 normal crane:GGGGG", "its day or its month first"),
        ("normal crane:GGGGG", "a date written as 2026-03-10"),
        ("2026-02-30 normal crane:GGGGG", "no such date as 2026-02-30"),
        ("2026-03-10 easy crane:GGGGG", "the mode (normal, hard, ultra)"),
        ("2026-03-10 crane", "rows such as"),
        ("2026-03-10 normal crane:GGGG", "expected 5 colours"),
        ("2026-03-10 normal crnae:GGGGG", "did you mean"),
        ("2026-03-10 normal salet:BBBBB crane:GGGGG", "against crane that is BYBYB"),
        ("2026-03-10 normal crane:GGGGG salet:BYBYB", "after the row that won"),
        ("2026-03-10 normal salet:BYBYB brace crane:GGGGG", "brace has no colours"),
        ("2026-03-10 normal crane:GGGGG robot", "the answer is not robot"),
        ("2026-03-10 normal cr\xe4ne:GGGGG", "not UTF-8"),
    ],
)
def test_a_bad_line_is_named_and_kept(path, line, cause):
    data = f"{LINE}\n{line}\n".encode("cp1252")
    path.write_bytes(data)
    add_game(path, LOST)
    journal = read_journal(path, WORDS)
    (fault,) = journal.faults
    assert "journal.txt, line 2" in fault and cause in fault
    assert len(journal.games) == 2 and path.read_bytes().startswith(data)


@pytest.mark.parametrize(
    "form", ["{:%d.%m.%Y}", "{:%d/%m/%Y}", "{:%m/%d/%y}", "{:%d-%b-%y}", '"{:%B %d, %Y}"']
)
def test_dates_that_a_spreadsheet_rewrote(path, form):
    days = [date(2026, 3, 10), date(2026, 3, 13)]
    path.write_text("".join(f"{form.format(day)},{LINE[11:]}\n" for day in days))
    add_game(path, LOST)
    assert games(path) == [CRANE, LOST, CRANE._replace(date=days[1])]


def test_a_game_is_not_doubled_and_another_of_that_day_is_kept(path):
    assert add_game(path, CRANE).startswith("Added")
    assert "already" in add_game(path, CRANE)
    other = CRANE._replace(rows=CRANE.rows[1:])
    assert "other game of 2026-03-10, on line 1" in add_game(path, other)
    assert games(path) == [CRANE, other]
    assert os.listdir(path.parent) == [path.name]


def test_a_lost_game_gains_its_answer_or_a_correction_and_keeps_its_comment(path):
    path.write_bytes(f"\ufeff{LOST}  # unlucky\r\n".encode())
    known = LOST._replace(answer="pills")
    assert add_game(path, known).startswith("Updated")
    assert "already" in add_game(path, LOST)
    corrected = known._replace(answer="mills")
    add_game(path, corrected, replacing=known)
    assert path.read_bytes().decode() == f"\ufeff{corrected}  # unlucky\r\n"


def test_a_journal_cut_off_within_a_letter_is_refused_untouched(path):
    path.write_bytes(data := LINE.encode("utf-16") + b"\xe4")
    with pytest.raises(InputError, match="not a journal"):
        add_game(path, LOST)
    assert path.read_bytes() == data


def test_what_cannot_be_a_journal_is_refused_untouched(path):
    path.write_bytes(b"PK\3\4\0\0")
    for target, cause in (
        (path, "not a journal"),
        (path.parent, "not a plain file"),
        (path.parent / "absent/journal", "folder does not exist"),
    ):
        for attempt in (check_journal, lambda target: add_game(target, CRANE)):
            with pytest.raises(InputError, match=cause):
                attempt(target)
    assert path.read_bytes() == b"PK\3\4\0\0"


def test_a_list_of_answers_is_no_journal():
    assert is_journal(f"typo\n{LINE}")
    assert not is_journal("2026-03-10: crane\n2026-03-11 Wordle: ROBOT\n2026-03-12 word:boggy")


def test_runs_at_once_all_keep_their_lines(path):
    code = (
        "import sys, datetime; from wordle_compiler.player.journal import *\n"
        "for day in range(1, 16):\n"
        "    when = datetime.date(2026, int(sys.argv[2]), day)\n"
        "    add_game(sys.argv[1], Entry(when, 'hard', (('crane', 'GGGGG'),), 'crane'))"
    )
    runs = [subprocess.Popen([sys.executable, "-c", code, path, month]) for month in "1234"]
    assert [run.wait(120) for run in runs] == [0] * 4
    assert len({game.date for game in games(path)}) == 60


def test_the_lock_of_a_killed_run_is_taken_over(path, monkeypatch):
    monkeypatch.setattr(files, "_SECONDS_UNTIL_ABANDONED", 0.05)
    (path.parent / ".journal.txt.lock").touch()
    add_game(path, CRANE)
    assert os.listdir(path.parent) == [path.name]
