"""What the app keeps for a player: the journal, the past answers, and games of other days."""

import json

import pytest
from playwright.sync_api import expect

from commands import ROOT
from pages import PHONE, board, enter, go, on_day, serving, stored
from small_trees import save_small_tree
from solver_runtime import load, score
from wordle_compiler import export_app

JOURNAL = """\
# My games
2026-03-08 normal salet:BBBBG robot:GGGGG  # on the train
no game
2026-03-09 normal salet:BYBYB crane:GGGGG
"""


@pytest.fixture
def page(visit, daily_app):
    page = visit(
        daily_app / "index.html", permissions=["clipboard-read", "clipboard-write"], **PHONE
    )
    return on_day(page, 10)


def bring_in(page, text):
    go(page, "Journal")
    page.set_input_files(
        "#journal-in", {"name": "j", "mimeType": "text/plain", "buffer": text.encode()}
    )


def test_an_edited_export_corrects_its_games_and_a_removed_one_goes_back_whole(page):
    bring_in(page, JOURNAL)
    expect(page.locator("#journal-status")).to_contain_text("Added 2 games.")
    edited = JOURNAL.replace("normal salet:BBBBG", "hard bacon:YBBGB")
    edited = edited.replace("09 normal", "07 normal").replace("e:GGGGG", "e:GGGGG  # lucky")
    bring_in(page, edited)
    expect(page.locator("#journal-status")).to_contain_text("Added 0 games. Corrected 2 games")
    assert stored(page, "journal") == edited
    page.get_by_text("Undo the import").tap()
    assert stored(page, "journal") == JOURNAL
    page.fill("#journal-text", JOURNAL.replace("  # on the train", ""))
    page.tap("#journal-paste")
    expect(page.locator("#journal-status")).to_contain_text("The journal had 2 already")
    page.locator("#games a", has_text="robot").tap()
    expect(page.locator("#past-game")).to_contain_text("on the train")
    page.get_by_text("Remove game").tap()
    assert "robot" not in stored(page, "journal")
    page.get_by_text("Put it back").tap()
    assert stored(page, "journal") == JOURNAL
    bring_in(page, "2026-03-01 normal salet:BYBYB crane:GGGGG")
    expect(page.locator("#journal-status")).to_have_text("Added 1 game.")


def test_a_game_of_an_earlier_day_is_added_from_a_grid_and_corrected(page):
    go(page, "Journal")
    page.get_by_text("Add a game of any day").tap()
    page.fill("#edit-grid", "Wordle 1,720 2/6*\n\n⬛🟨⬛🟨⬛\n🟩🟩🟩🟩🟩")
    page.fill("#edit-words", "adieu crane")
    page.get_by_text("Save game").click()
    expect(page.locator("#edit-status")).to_contain_text("against crane it gets YBBYB")
    page.fill("#edit-words", "salet crane")
    page.fill("#edit-note", "<b>late</b>")
    page.keyboard.press("Enter")
    expect(page.locator("#past-game")).to_contain_text("5 March 2026<b>late</b>")
    assert stored(page, "journal") == "2026-03-05 hard salet:BYBYB crane:GGGGG  # <b>late</b>\n"
    page.get_by_text("Correct it").tap()
    page.fill("#edit-words", "salet moist crane")
    for day, cause in (("2026-03-11", "has not come yet"), ("2026-03-04", "not legal in hard")):
        page.fill("#edit-date", day)
        page.press("#edit-note", "Enter")
        expect(page.locator("#edit-status")).to_contain_text(cause)
    page.select_option("#edit-mode", "normal")
    page.press("#edit-note", "Enter")
    expect(page.locator("#past-game .verdict")).to_contain_text("You won in 3")
    line = "2026-03-04 normal salet:BYBYB moist:BBBBB crane:GGGGG  # <b>late</b>\n"
    assert stored(page, "journal") == line


def test_a_finished_game_keeps_its_mode_until_it_is_corrected(page):
    enter(page, "salet:BYBYB", "crane:GGGGG")
    go(page, "Settings").select_option("#mode", "ultra")
    go(page, "Play").get_by_label("Row 1, tile 1").tap()
    for _ in range(2):  # The colours pass through rows that no word fits.
        page.get_by_label("Row 1, tile 1").tap()
    page.locator("#again").press("Enter")
    page.tap("#undo")
    assert stored(page, "journal") == "2026-03-10 normal salet:BYBYB crane:GGGGG\n"
    page.get_by_text("Correct it").tap()
    page.select_option("#edit-mode", "hard")
    page.fill("#edit-words", "adieu crane")
    page.fill("#edit-note", "kept")
    page.keyboard.press("Enter")
    expect(page.locator("#past-game")).to_contain_text("in hard mode")
    assert board(go(page, "Play")) == ["adieu", "crane"]
    expect(page.locator("#result .result")).to_contain_text("2/6*")
    page.get_by_label("Change the word of row 1").tap()
    page.keyboard.type("salet:BYBYB\n")
    assert stored(page, "journal") == "2026-03-10 hard salet:BYBYB crane:GGGGG  # kept\n"


def test_a_game_that_broke_hard_mode_is_recorded_and_reviewed_in_the_mode_that_it_kept(page):
    enter(page, "salet:BYBYB", "moist:BBBBB")
    go(page, "Settings").select_option("#mode", "hard")
    enter(go(page, "Play"), "crane:GGGGG")
    expect(page.locator("#remedies")).to_contain_text("counts as a game in normal mode")
    expect(page.locator(".verdict")).to_contain_text("You won in 3")


def test_every_unfinished_game_waits_and_an_ended_streak_is_0(page):
    for day, row in ((10, "bacon:YBBGB"), (11, "adieu:BBBBB")):
        enter(on_day(page, day), row)
    enter(on_day(page, 12), "crane:GGGGG")
    expect(page.get_by_text("Finish it")).to_have_count(2)
    page.locator(".note", has_text="10 March").get_by_text("Finish it").tap()
    enter(page, "robot:GGGGG")
    page.tap("#again")
    assert board(page) == ["crane"]
    expect(page.locator("#notes")).to_contain_text("11 March is unfinished")
    for day, streak in ((13, 1), (14, 0)):
        go(on_day(page, day), "Journal")
        expect(page.locator("#record dl")).to_contain_text(f"Streak{streak}Best streak1")


def test_one_pasted_answer_leaves_the_notice_and_todays_stays_hidden(page):
    go(page, "Settings")
    expect(page.locator("#past-state")).to_contain_text("161 days are missing")
    page.fill("#past-text", "gizmo\nToday: geode\nzzzzz")
    page.tap("#past-add")
    expect(page.locator("#past-state")).to_contain_text("1,565 past answers")
    expect(page.locator("#past-status")).to_contain_text("Left out line 3")
    assert "geode" not in page.inner_text("body")
    page.fill("#past-text", "2024-01-01 zoppo\n2024-01-02 zimbi")
    page.tap("#past-add")
    expect(page.locator("#past-status")).to_contain_text("not the daily game's history")
    expect(go(page, "Play").locator("#notes")).to_contain_text("160 days are missing")


def test_the_journal_and_links_go_to_the_share_sheet_or_the_clipboard(visit, daily_app):
    sheet = """navigator.canShare = () => true;
        navigator.share = async (form) => window.sent = form.url ?? await form.files[0].text();"""
    with serving(daily_app) as host:
        allowed = ["clipboard-read", "clipboard-write"]
        page = visit(host.address, script=sheet, permissions=allowed, **PHONE)
        bring_in(page, JOURNAL)
        for view, button, sent in (
            ("Journal", "#journal-share", JOURNAL),
            ("Settings", "#share-app", host.address),
            ("Tree", "#share-position", f"{host.address}#browse"),
        ):
            go(page, view).tap(button)
            page.wait_for_function("(sent) => window.sent === sent", arg=sent)
        go(page, "Journal").tap("#journal-copy")
        expect(page.locator("#journal-copy")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == JOURNAL


@pytest.mark.parametrize(("version", "waiting"), [(2, 1), (3, 2)])
def test_the_storage_of_each_format_opens_whole(visit, daily_app, version, waiting):
    items = json.loads((ROOT / f"tests/golden/app-storage-{version}.json").read_text())
    with serving(daily_app) as host:
        page = on_day(visit(host.address, **PHONE), 12)
        page.evaluate("(items) => Object.assign(localStorage, items)", items)
        page.reload()
        assert board(page) == ["salet", "genre", "geode"]
        expect(page.locator("#result .result")).to_contain_text("1 hint")
        expect(page.locator(".verdict")).to_contain_text("You won in 3")
        expect(page.get_by_text("Finish it")).to_have_count(waiting)
        page.locator(".note", has_text="11 March").get_by_text("Finish it").tap()
        assert board(page) == ["bacon", ""]
        now = page.evaluate("({ ...localStorage })")
    changing = ("wordle-tree saved game of /", "wordle-tree reviews of /")
    assert all(now[name] == value for name, value in items.items() if name not in changing)


def test_an_update_to_a_tree_with_fewer_guesses_keeps_the_game_and_the_journal(visit, tmp_path):
    export_app(load("daily"), tmp_path)
    page = on_day(visit(tmp_path / "index.html", **PHONE), 9)
    enter(page, "salet:BYBYB", "crane:GGGGG")
    enter(on_day(page, 10), f"salet:{score('salet', 'robot')}")
    export_app(load("daily-common"), tmp_path)
    page.reload()
    assert board(page)[0] == "salet" and len(board(page)) == 2
    expect(go(page, "Journal").locator("#habits")).to_contain_text("over your last 1 game")
    export_app(load(save_small_tree(tmp_path / "t", ["crane", "robot"])), tmp_path)
    go(page, "Play").reload()
    expect(page.locator("#notes")).to_contain_text("It is kept: salet:BBBBG")
    enter(page, "crane:BYBBB")
    assert "salet" in json.dumps(stored(page, "saved game"))
