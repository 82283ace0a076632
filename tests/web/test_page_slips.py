"""Slips and interruptions: reloads, updates, double taps, and taking things back."""

import pytest
from playwright.sync_api import expect

from pages import (
    PHONE,
    board,
    double_tap,
    enter,
    go,
    is_on_top,
    on_day,
    stored,
    tap_tiles,
    write_small_app,
)


@pytest.fixture
def page(visit, small_app):
    return visit(small_app, day=10, **PHONE)


def test_an_update_keeps_the_open_word_and_whatever_was_typed(visit, tmp_path):
    page = visit(write_small_app(tmp_path), **PHONE)
    enter(page, "salet:BBBBG")
    shown = board(page)
    (other,) = {"robot", "orbit"} - set(shown)
    page.keyboard.type("cra")
    go(page, "Settings").fill("#past-text", "gizmo")
    go(page, "Journal").fill("#journal-text", "2026-03")
    page.get_by_text("Add a game of any day").tap()
    page.fill("#edit-words", "salet cr")
    page.select_option("#edit-mode", "hard")
    write_small_app(tmp_path, likeliest=other)
    page.reload()
    fields = ("#edit-words", "#edit-mode", "#past-text", "#journal-text")
    assert [*map(page.input_value, fields)] == ["salet cr", "hard", "gizmo", "2026-03"]
    assert board(go(page, "Play")) == ["salet", "cra"]
    page.keyboard.press("Escape")
    assert board(page) == shown
    expect(page.locator("#status")).to_contain_text(f"The advice is {other}")
    page.get_by_label("Change the word of row 1").tap()
    page.reload()
    enter(page, "moist")
    assert board(page)[0] == "moist"


def test_a_correction_replaces_the_advice_but_not_the_players_own_word(page):
    enter(page, "salet:BBBBG")
    old = board(page)[1]
    page.get_by_label("Change the word of row 1").tap()
    enter(page, "salet:BYBYB")
    assert board(page)[1] == "crane" != old
    page.tap("#won")
    assert stored(page, "journal") == "2026-03-10 normal salet:BYBYB crane:GGGGG\n"
    page.tap("#again")
    enter(page, "salet:BBBBG", "moist")
    page.get_by_label("Row 1, tile 5").tap()
    assert board(page) == ["salet", "moist"]


def test_a_double_tap_or_a_held_key_acts_once_and_the_word_is_announced(page):
    page.check("#hints")
    enter(page, "adieu:BBYBB", "salet:BBBBG")
    double_tap(page, "#undo")
    assert board(page) == ["adieu", "salet"]
    page.tap("#next")
    double_tap(page, "#hint")
    page.focus("#hint")
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    double_tap(page, "#hint")
    expect(page.locator("#hints-given .hint")).to_have_count(3)
    expect(page.locator("#hint")).to_have_text("Show the word")
    page.tap("#hint")
    expect(page.locator("#hints-given")).to_contain_text("Hint 4. Play")
    # After a correction, the fourth hint would name another word unasked.
    page.get_by_label("Row 1, tile 3").tap()
    expect(page.locator("#hints-given")).to_be_empty()
    page.tap("#undo")
    page.fill("#typed", "orbit")
    double_tap(page, "#tile-2-0")
    expect(page.locator("#tile-2-0")).to_contain_class("G")


def test_a_dropped_game_comes_back_and_an_earlier_one_restarts_with_its_hints(page):
    page.check("#hints")
    enter(page, "salet:BBBBG")
    page.tap("#hint")
    on_day(page, 11)
    for undo in (page.get_by_text("Undo this"), page.locator("#undo")):
        page.get_by_text("Drop it").tap()
        expect(page.locator("#notes")).to_be_empty()
        page.reload()
        undo.tap()
    page.get_by_text("Finish it").tap()
    page.tap("#restart")
    assert board(page) == [""]
    enter(page, "robot:GGGGG")
    expect(page.locator(".result")).to_contain_text("2026-03-10 1/6")
    expect(page.locator(".result")).to_contain_text("1 hint")


def test_a_game_added_for_a_day_takes_the_place_of_its_unfinished_one(page):
    enter(page, "salet:BBBBG")
    go(on_day(page, 11), "Journal").get_by_text("Add a game of any day").tap()
    page.fill("#edit-words", "salet robot")
    page.get_by_text("Save game").tap()
    expect(page.locator("#past-game")).to_contain_text("10 March 2026")
    expect(go(page, "Play").locator("#notes")).to_be_empty()
    go(page, "Journal").get_by_text("Undo this").tap()
    expect(go(page, "Play").locator("#notes")).to_contain_text("10 March is unfinished")
    assert stored(page, "journal") == ""


def test_a_game_corrected_into_its_twin_keeps_both_notes_and_back_shows_the_list(page):
    twins = "2026-03-08 normal robot:GGGGG  # one\n2026-03-08 normal orbit:GGGGG  # two\n"
    go(page, "Journal").fill("#journal-text", twins)
    page.tap("#journal-merge")
    page.locator("#games a", has_text="orbit").tap()
    page.get_by_text("Correct it").tap()
    page.fill("#edit-words", "robot")
    page.get_by_text("Save game").tap()
    expect(page.locator("#past-game")).to_contain_text("two; one")
    assert stored(page, "journal") == "2026-03-08 normal robot:GGGGG  # two; one\n"
    page.go_back()
    expect(page.locator("#games")).to_be_visible()


def test_a_hint_does_not_name_the_last_word_once_it_is_skipped(page):
    enter(page, "salet:BYBYB")
    assert board(page)[1] == "crane"
    page.tap("#skip")
    page.check("#hints")
    page.tap("#hint")
    expect(page.locator("#hints-given")).to_have_text("Every word that fits has been ruled out.")
    assert "crane" not in page.inner_text("body")


def test_an_own_opener_is_advised_and_not_charged(page):
    go(page, "Settings").fill("#opener", "adieu, mosit")
    expect(page.locator("#opener-status")).to_contain_text("did you mean moist")
    page.fill("#opener", "ADIEU, moist")
    assert board(go(page, "Play")) == ["adieu"]
    tap_tiles(page, 0, 3)
    page.tap("#next")
    assert board(page) == ["adieu", "moist"]
    enter(page, ":BBBBB", "crane:GGGGG")
    expect(page.locator(".verdict")).to_contain_text("Your choices added nothing")
    expect(page.locator(".turns")).to_contain_text("adieu is your own opener")


def test_a_lost_game_can_be_played_on_with_a_small_screen_and_a_notch(visit, small_app):
    page = visit(small_app, is_mobile=True, **PHONE)
    insets = {"insets": {"top": 20}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    assert page.locator("header").bounding_box()["y"] == 20
    enter(page, *["salet:BBBBG"] * 6)
    assert all(is_on_top(page, part) for part in ("#play-on", "#typed", "#status", "#again"))
    page.tap("#play-on")
    assert len(board(page)) == 7
