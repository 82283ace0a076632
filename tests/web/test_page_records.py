"""What the app keeps for a player: the journal, the past answers, and games of other days."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from commands import ROOT
from pages import PHONE, board, enter, go, on_day, serving, stored
from small_trees import save_small_tree
from solver_runtime import load, score
from wordle_compiler import export_app, load_game

JOURNAL = """\
# My games
2026-03-08 normal salet:BBBBG robot:GGGGG  # on the train
no game
2026-03-09 normal salet:BYBYB crane:GGGGG
"""


@pytest.fixture
def page(visit, small_app):
    return visit(small_app, day=10, **PHONE)


def bring_in(page, text):
    go(page, "Journal")
    page.set_input_files(
        "#journal-in", {"name": "j", "mimeType": "text/plain", "buffer": text.encode()}
    )


def test_an_import_shows_what_differs_and_merges_or_replaces_as_the_player_chooses(page):
    bring_in(page, JOURNAL)
    page.tap("#journal-merge")
    expect(page.locator("#revision")).to_contain_text("Added 2 games.")
    assert stored(page, "journal") == JOURNAL
    edited = JOURNAL.replace("salet:BYBYB", "moist:BBBBB salet:BYBYB").replace("train", "bus")
    edited = edited.replace("no game", "2026-03-07 normal orbit:GGGGG")
    bring_in(page, edited)
    preview = page.locator("#journal-preview")
    headings = ["Only in the file: 2", "Written differently: 1", "Only in the journal: 2"]
    expect(preview.locator("h3")).to_have_text(headings)
    expect(preview).to_contain_text("1 day would then have more than one game")
    assert stored(page, "journal") == JOURNAL
    page.tap("#journal-replace")
    assert stored(page, "journal") == edited
    # The first file is now the older one, and merging it must not bring back its note.
    page.fill("#journal-text", JOURNAL)
    page.tap("#journal-merge")
    assert stored(page, "journal") == edited + "".join(JOURNAL.splitlines(keepends=True)[2:])
    page.get_by_text("Undo this").tap()
    assert stored(page, "journal") == edited
    page.fill("#journal-text", "nothing")
    expect(preview).to_contain_text("Found no game")
    page.tap("#journal-cancel")
    expect(preview).to_be_empty()


def test_a_picked_file_is_decoded_or_refused_and_a_long_list_opens(page):
    days = "".join(f"2026-02-{day:02} normal robot:GGGGG\n" for day in range(1, 26))
    go(page, "Journal")
    for data, part, text in (
        (b" " * (4 * 2**20 + 1), "status", "larger than the limit of 4 MB"),
        (b"%PDF", "status", "not plain text"),
        (days.encode("utf-16"), "preview", "Only in the file: 25"),
    ):
        page.set_input_files("#journal-in", {"name": "j", "mimeType": "text/plain", "buffer": data})
        expect(page.locator(f"#journal-{part}")).to_contain_text(text)
    page.tap("#journal-merge")
    expect(page.locator("#games a")).to_have_count(20)
    page.get_by_text("Show all 25").tap()
    expect(page.locator("#games a")).to_have_count(25)


def test_a_removed_game_or_line_goes_back_whole(page):
    bring_in(page, JOURNAL)
    page.tap("#journal-merge")
    page.fill("#journal-text", JOURNAL.replace("  # on the train", ""))
    page.tap("#journal-merge")
    page.locator("#games a", has_text="robot").tap()
    expect(page.locator("#past-game")).to_contain_text("on the train")
    for button, gone in (("Remove game", "robot"), ("Remove them", "no game")):
        page.get_by_text(button).tap()
        assert gone not in stored(page, "journal")
        page.get_by_text("Undo this").tap()
        assert stored(page, "journal") == JOURNAL


def test_a_game_of_an_earlier_day_is_added_from_a_grid_and_corrected(page):
    go(page, "Journal")
    page.get_by_text("Add a game of any day").tap()
    page.fill("#edit-grid", "Wordle 1,730 1/6\n\n🟩🟩🟩🟩🟩")
    expect(page.locator("#edit-status")).to_contain_text("15 March 2026, which has not come yet")
    assert page.input_value("#edit-date") == "2026-03-15"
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
    enter(page, "bacon:YBBGB")
    enter(on_day(page, 11), "adieu:BBYBB")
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


def test_one_pasted_answer_leaves_the_notice_and_todays_stays_hidden(visit, daily_app):
    page = visit(daily_app / "index.html", "settings", day=10, **PHONE)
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


def test_a_whole_list_without_dates_misses_no_day_and_a_date_can_be_corrected(visit, daily_app):
    page = visit(daily_app / "index.html", "settings", day=10, **PHONE)
    for word in ("gizmo", "fjord"):
        page.fill("#past-text", f"2026-03-01 {word}")
        page.tap("#past-add")
    assert stored(page, "past") == [{"word": "fjord", "date": "2026-03-01"}]
    page.tap("#past-forget")
    bundled = load_game(past="bundled").daily.used
    fresh = [word for word in load_game().answers if word not in bundled]
    lines = "\n".join([*bundled, *fresh[:133], *bundled[:28]]).encode()
    page.set_input_files("#past-file", {"name": "p", "mimeType": "text/plain", "buffer": lines})
    expect(page.locator("#past-state")).to_contain_text("1,697 past answers")
    expect(page.locator("#past-state")).not_to_contain_text("missing")


def test_the_journal_and_links_go_to_the_share_sheet_or_the_clipboard(visit, small_app):
    sheet = """navigator.canShare = () => true;
        navigator.share = async (form) => window.sent = form.url ?? await form.files[0].text();"""
    with serving(small_app.parent) as host:
        allowed = ["clipboard-read", "clipboard-write"]
        page = visit(host.address, script=sheet, permissions=allowed, **PHONE)
        bring_in(page, JOURNAL)
        page.tap("#journal-merge")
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


@pytest.mark.parametrize(("version", "waiting"), [(2, 1), (3, 2), (4, 2)])
def test_the_storage_of_each_format_opens_whole(visit, daily_app, version, waiting):
    items = json.loads((ROOT / f"tests/golden/app-storage-{version}.json").read_text())
    with serving(daily_app) as host:
        script = f"if (location.hash) Object.assign(localStorage, {json.dumps(items)});"
        page = visit(host.address, script=script, day=12, **PHONE)
        assert board(page) == ["salet", "genre", "geode"]
        expect(page.locator("#result .result")).to_contain_text("1 hint")
        expect(page.locator(".verdict")).to_contain_text("You won in 3")
        expect(page.get_by_text("Finish it")).to_have_count(waiting)
        page.locator(".note", has_text="11 March").get_by_text("Finish it").tap()
        assert board(page) == ["bacon", "rob" if version > 3 else ""]
        now = page.evaluate("({ ...localStorage })")
        if version > 3:
            assert go(page, "Settings").input_value("#opener") == "salet"
            assert page.input_value("#past-text") == "2026-03-02 oxb"
            page.get_by_text("Undo this").tap()
            assert [day["word"] for day in stored(page, "past")] == ["gizmo"]
    changing = ("wordle-tree saved game of /", "wordle-tree reviews of /")
    assert all(now[name] == value for name, value in items.items() if name not in changing)


def test_an_update_to_a_tree_with_fewer_guesses_keeps_the_game_and_the_journal(
    visit, daily_app, tmp_path
):
    shutil.copytree(daily_app, tmp_path, dirs_exist_ok=True)
    page = visit(tmp_path / "index.html", day=9, **PHONE)
    enter(page, "salet:BYBYB", "crane:GGGGG")
    enter(on_day(page, 10), f"salet:{score('salet', 'robot')}")
    export_app(load("daily-common"), tmp_path, force=True)
    page.reload()
    assert board(page)[0] == "salet" and len(board(page)) == 2
    expect(go(page, "Journal").locator("#habits")).to_contain_text("over your last 1 game")
    export_app(load(save_small_tree(tmp_path / "t", ["crane", "robot"])), tmp_path)
    go(page, "Play").reload()
    expect(page.locator("#notes")).to_contain_text("It is kept: salet:BBBBG")
    enter(page, "crane:BYBBB")
    assert "salet" in json.dumps(stored(page, "saved game"))
