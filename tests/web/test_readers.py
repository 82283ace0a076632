"""The terminal and the app read one set of files, those in tests/readers/, and must agree.

In a file, TODAY stands for today's date, and MONTH_AND_DAY for the same without its year. Today's
answer is geode, which no reader may count or show.
"""

import random
from datetime import date, timedelta

import pytest

from commands import ROOT
from node import call_part, solver_of
from solver_runtime import ColoursError
from wordle_compiler import InputError, load_game
from wordle_compiler.game.lists import BUNDLED_PAST, bundled_words
from wordle_compiler.game.past_days import Day, PastAnswers, contradiction
from wordle_compiler.player.grids import parse_grid
from wordle_compiler.reading.journal import parse_journal
from wordle_compiler.reading.past import days_of
from wordle_compiler.reading.text import DEFAULT_READING

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TODAY = date.today()
DAYS = [["crane", "2026-03-13"], ["march", "2026-03-14"], ["robot", "2026-03-15"]]
HISTORIES = {"dated": DAYS, "undated": [[word, None] for word, _ in DAYS]}
GAMES = [
    ["2026-03-10", "normal", [["salet", "BYBYB"], ["crane", "GGGGG"]], "crane"],
    ["2026-03-13", "hard", [["salet", "BBBBG"]], "robot"],
]


@pytest.fixture(scope="module")
def daily():
    return solver_of("daily")


def texts_in(folder):
    """Each file by its name, and again with the line endings of Windows."""
    texts = {
        f"{file.stem} {ending!r}": file.read_text("utf-8")
        .replace("TODAY", str(TODAY))
        .replace("MONTH_AND_DAY", f"{TODAY:%b} {TODAY.day}")
        .replace("\n", ending)
        for file in sorted((ROOT / "tests/readers" / folder).glob("*.txt"))
        for ending in ("\n", "\r\n")
    }
    assert texts
    return texts


def histories(folder, texts):
    """For each text, what the terminal and the app make of it: its earlier days, or a refusal."""
    allows, read = load_game().allows, []
    pairs = "part.readPast(game, text).days.map(({ word, date }) => [word, date])"
    in_app = call_part(folder, "history", f"given.map((text) => refusing(() => {pairs}))", texts)
    for text, ours in zip(texts, in_app, strict=True):
        (folder / "past.txt").write_bytes(text.encode())
        try:
            days = days_of(folder / "past.txt", 5, DEFAULT_READING, is_checked=True)
            theirs = [[day.word, day.date and str(day.date)] for day in days if allows(day.word)]
        except InputError as error:
            theirs = str(error)
        ours = ours if isinstance(ours, str) else [d for d in ours if (d[1] or "") < str(TODAY)]
        read.append([each if isinstance(each, str) else settled(each) for each in (theirs, ours)])
    return read


def settled(days):
    return [list(day) for day in sorted(set(map(tuple, days)), key=str)]


@pytest.mark.parametrize("kind", [*HISTORIES, "refused", "terminal-only"])
def test_histories(daily, kind):
    texts = texts_in(f"histories/{kind}")
    for name, (theirs, ours) in zip(texts, histories(daily, [*texts.values()]), strict=True):
        assert "geode" not in f"{theirs} {ours}", name
        if kind in HISTORIES:
            assert theirs == ours == HISTORIES[kind], name
        else:
            assert isinstance(ours, str) and isinstance(theirs, str) == (kind == "refused"), name


@pytest.mark.parametrize("count", [300, pytest.param(20_000, marks=pytest.mark.slow)])
def test_the_app_reads_a_damaged_history_as_the_terminal_does_or_refuses_it(daily, count):
    rng = random.Random(count)
    files = [text for kind in HISTORIES for text in texts_in(f"histories/{kind}").values()]
    pieces = [*'\n\n\t ,,;|/.-#"[]:', "zoppo", ",zimbi", " Robin", "13", "March", "1,657", "word"]

    def damaged(text):
        for _ in range(rng.randint(1, 3)):
            at = rng.choice([at for at, sign in enumerate(f"{text}\n") if not sign.isalnum()])
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1]) :]
        return text

    texts = [damaged(rng.choice(files)) for _ in range(count)]
    read = zip(texts, histories(daily, texts), strict=True)
    taken = [(text, theirs, ours) for text, (theirs, ours) in read if not isinstance(ours, str)]
    print(f"\nThe app reads {len(taken):,} of {count:,} texts.")
    assert len(taken) > count / 2
    assert not (unlike := [each for each in taken if each[1] != each[2]]), "\n".join(
        map(str, unlike)
    )


def test_journals(daily):
    texts, words = texts_in("journals"), load_game().guesses
    parsed = "given.map((text) => part.parseJournal(game, text))"
    in_app = call_part(daily, "journal", parsed, [*texts.values()])
    for (name, text), ours in zip(texts.items(), in_app, strict=True):
        games, faults = parse_journal(text, "", words)
        theirs = [[str(g.date), g.mode, [*map(list, g.rows)], g.answer] for g in games]
        own = [[game[key] for key in ("date", "mode", "rows", "answer")] for game in ours["games"]]
        assert theirs == own == GAMES, name
        assert [int(fault.split()[2]) for fault in faults] == ours["faultyLines"], name
        assert "geode" not in f"{faults} {ours}", name


def test_grids(daily):
    good = [*texts_in("grids").values()]
    bad = [good[0].replace("Wordle", head) for head in ("Wordle 1 2/6\nWordle", "🟩🟩\nWordle")]
    bad += [good[0].replace("2/6", "3/6"), "no squares"]
    parsed = "given.map((text) => refusing(() => part.parseGrid(game, text)))"
    for text, ours in zip(good + bad, call_part(daily, "played", parsed, good + bad), strict=True):
        if text in bad:
            with pytest.raises(ColoursError):
                parse_grid(text, 5)
            assert isinstance(ours, str), text
            continue
        rows, is_hard, day = parse_grid(text, 5)
        assert ours == {"rows": [*map(list, rows)], "isHard": is_hard, "date": str(day)}, text
        assert ([row[1] for row in rows], is_hard, str(day)) == (
            ["BYBYB", "GGGGG"],
            True,
            DAYS[0][1],
        )


def test_both_know_and_miss_the_same_days_and_refuse_the_same_lists(daily):
    rng, bundled = random.Random(1), bundled_words(BUNDLED_PAST)
    fresh, cases = sorted(set(load_game().guesses) - set(bundled)), []
    for _ in range(60):
        dated = [TODAY - timedelta(back) for back in range(-2, rng.choice([0, 3, 40, 600]))]
        days = [Day(rng.choice(fresh), day) for day in dated if rng.random() < 0.9]
        days += map(Day, rng.sample(fresh, rng.choice([0, 1, 50, 900])))
        days += map(Day, bundled[: rng.choice([0, 0, 1400, 1564])])
        cases.append((days, TODAY - timedelta(rng.choice([0, 0, 1, 2, 30, 900]))))
    given = [
        [[{"word": d.word, "date": d.date and str(d.date)} for d in days], str(day)]
        for days, day in cases
    ]
    both = "[part.pastOn(game, day, { added }), part.contradiction(game.truePast, added)]"
    in_app = call_part(daily, "past", f"given.map(([added, day]) => {both})", given)
    for (days, day), (ours, fault) in zip(cases, in_app, strict=True):
        history = PastAnswers(tuple(days), has_bundled=True)
        assert set(ours["words"]) == {each.word for each in history.before(day).days}
        assert ours["missing"] == history.missing(day)
        assert bool(fault) == bool(contradiction(days))
