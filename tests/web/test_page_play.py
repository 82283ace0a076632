"""The page's board, as people play on a phone: other words, slips, reloads and new days."""

import json
import re

import pytest
from playwright.sync_api import expect

from commands import ROOT
from pages import PHONE, board, double_tap, enter, go, is_on_top, on_day, tap_tiles, type_game
from solver_runtime import load, score


@pytest.fixture
def page(visit, daily_app):
    return visit(daily_app / "index.html", **PHONE)


@pytest.fixture
def phone(visit, tarse_page):
    return visit(tarse_page, **PHONE)


def colours(page, row):
    tiles = page.locator("#board .row").nth(row).locator(".tile")
    return tiles.evaluate_all("(tiles) => tiles.map((tile) => tile.className.at(-1)).join('')")


def status_in_view(page):
    """The instruction, which must show above the buttons without scrolling."""
    box, buttons = (page.locator(name).bounding_box() for name in ("#status", "#actions"))
    assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= buttons["y"]
    return page.text_content("#status")


def test_a_typed_word_is_on_the_board_and_a_second_tap_records_nothing(phone):
    phone.keyboard.type("bac")
    assert board(phone) == ["bac"]
    phone.keyboard.type("on")
    tap_tiles(phone, 0, 3, 3)
    phone.tap("#next")
    assert (board(phone)[0], colours(phone, 0)) == ("bacon", "YBBGB")
    expect(phone.locator("#left .words").first).to_have_text("elbow robot throb")
    phone.tap("#next")
    for key in ("Enter", "Enter", "Backspace", "Backspace"):
        phone.keyboard.press(key)
    assert len(board(phone)) == 2 and "has no colours yet" in status_in_view(phone)
    phone.tap("#undo")
    assert (board(phone), colours(phone, 0)) == (["bacon"], "YBBGB")


def test_correcting_an_earlier_row_keeps_an_open_word_that_has_colours(phone):
    enter(phone, "bacon:YBBGB")
    board(phone)
    phone.tap("#grey")
    played = board(phone)
    phone.get_by_label("Row 1, tile 4").tap()
    assert board(phone) == played
    phone.get_by_label("Change the word of row 1").tap()
    phone.keyboard.type("bumpy\n")
    assert board(phone) == ["bumpy", played[1]]


def test_a_guess_can_be_picked_or_passed_over(phone):
    enter(phone, "bacon:YBBGB")
    first = board(phone)[1]
    (second := phone.locator("#choices button").nth(1)).tap()
    assert first != board(phone)[1] == second.locator(".word").text_content()
    phone.tap("#undo")
    phone.tap("#skip")
    assert board(phone)[1] != first
    expect(phone.locator("#choices")).to_contain_text(f"You passed over {first}")


def test_hard_mode_refuses_a_word_before_its_colours(phone):
    phone.get_by_role("link", name="Settings").tap()
    phone.select_option("#mode", "hard")
    phone.get_by_role("link", name="Play").tap()
    enter(phone, "adieu:YBBBB")
    phone.keyboard.type("shout")
    assert "does not allow shout: it must use a" in status_in_view(phone)


def test_rows_in_conflict_are_marked_and_each_near_mend_is_offered(phone):
    enter(phone, "salet:BBBBY", "north:YGBBB")
    assert "No word fits rows 1 and 2" in status_in_view(phone)
    expect(phone.locator("#board .conflict")).to_have_count(2)
    expect(phone.locator(".mend")).to_have_text(["Row 1salet", "Row 2north", "Row 2north"])
    phone.locator(".mend").first.tap()
    assert (colours(phone, 0), len(board(phone))) == ("BBBBB", 3)


def test_typed_rows_are_read_as_the_prompt_reads_them(visit, small_app):
    page = visit(small_app, **PHONE)
    for typed in ("-y--g", "⬛️🟦⬜⬛🟧", "SALET x.o_m"):
        enter(page, typed)
        assert colours(page, 0) == ("BBYBG" if "SALET" in typed else "BYBBG")
        page.tap("#undo")
    for typed, cause in (
        ("gyb--b", "Expected 5 colours, found 6"),
        ("crnae", "did you mean crane"),
    ):
        enter(page, typed)
        assert len(board(page)) == 1 and cause in page.text_content("#status")


def test_a_guess_that_cannot_win_says_why_and_is_not_rated_as_lost(page):
    tree = load("daily")
    colours, answer = "YBGBB", "bolus"
    probe = tree.root.after(colours).guess
    # A game in the journal changes the weights, but not those of the words that are left here.
    go(page, "Journal").fill("#journal-text", "2026-03-10 normal oxbow:GGGGG")
    page.tap("#journal-merge")
    enter(go(page, "Play"), f"salet:{colours}")
    expect(page.locator("#choices button").first).to_have_text(f"{probe}3.00")
    expect(page.locator("#reason")).to_contain_text(f"safe from rare words: it tells {answer} from")
    expect(page.locator("#reason")).to_contain_text("That costs")
    assert type_game(page, answer) == ["salet", probe, answer]
    expect(page.locator(".verdict")).to_contain_text("Your choices added nothing")


def test_the_average_counts_the_safe_guess_that_follows_a_miss(page):
    enter(page, "salet:BYBBB", "crony:BBYYB", "axion:YBBYG")
    expect(page.locator("#choices button").first).to_have_text("hogan4.40")
    expect(page.locator("#reason")).to_contain_text("if it is not, woman is the only likely word")
    assert type_game(page, "woman")[3:] == ["hogan", "waned", "woman"]


def test_in_hard_mode_a_hint_warns_and_a_search_that_was_cut_short_says_so(page):
    go(page, "Settings").select_option("#mode", "hard")
    go(page, "Play").check("#hints")
    enter(page, "adieu:YBBGB")
    page.tap("#hint")
    expect(page.locator("#hints-given")).to_contain_text("you can lose")
    page.check("#tell")
    assert board(page) == ["adieu", "tapes"]
    expect(page.locator("#choices")).to_contain_text(
        "cut short, so it may have missed a safer word"
    )


def test_a_test_word_names_the_words_that_it_tells_apart(phone):
    enter(phone, "might:BGGGG", "fight:BGGGG", "light:BGGGG")
    expect(phone.locator("#reason")).to_contain_text(
        re.compile("cannot win, but .*tells? .*eight, night")
    )


def test_advice_that_a_correction_makes_illegal_gives_way(phone):
    go(phone, "Settings").select_option("#mode", "hard")
    enter(go(phone, "Play"), "adieu:BBBBB")
    assert "a" not in board(phone)[1]
    phone.get_by_label("Row 1, tile 1").tap()
    assert "a" in board(phone)[1]


def test_a_double_tap_acts_once_and_undo_keeps_the_count_of_hints(phone):
    enter(phone, "crane:BYBBG")
    phone.check("#hints")
    phone.tap("#hint")
    phone.check("#tell")
    # Once the next advice is known it is shown at once, so a second tap finds a word to skip.
    phone.locator("#skip:enabled").press("Enter")
    second = board(phone)[1]
    phone.tap("#undo")
    double_tap(phone, "#skip")
    assert board(phone)[1] == second
    phone.tap("#undo")
    phone.tap("#undo")
    enter(phone, "crane:BYBBG")
    phone.fill("#typed", "rogue")
    double_tap(phone, "#won")
    assert board(phone) == ["crane", "rogue"]
    expect(phone.locator(".result")).to_contain_text("1 hint")
    expect(phone.locator("#share")).to_have_text("Copy result")


def test_with_hints_only_no_word_is_given_away_and_a_lost_game_adds_up(page):
    page.check("#hints")
    words = ("salet", "genre", "gecko", "crane", "moist", "adieu")
    enter(page, *(f"{word}:{score(word, 'geode')}" for word in words))
    expect(page.get_by_text("Show the review")).to_be_visible()
    expect(go(page, "Journal").locator("#habits")).to_contain_text("over your last 1 game")
    assert "in place of" not in page.inner_text("body")
    assert "salet" not in go(page, "Tree").inner_text("body")
    page.get_by_text("Show the tree").tap()
    expect(page.locator("#position")).to_have_text("Guess 1: salet")
    go(page, "Play").get_by_text("Show the review").tap()
    summary = page.text_content(".verdict")
    best, choices, luck, total, more = map(float, re.findall(r"\d+\.\d\d", summary))
    luck *= 1 if "bad luck" in summary else -1
    assert best + choices + luck == pytest.approx(total, abs=0.021) == 6 + more


def test_the_board_and_its_controls_are_in_reach_at_every_turn(phone):
    for word in ("salet", "genre", "gecko", "crane", "moist"):
        for width, height in ((375, 553), (320, 480), (667, 331), (844, 390)):
            phone.set_viewport_size({"width": width, "height": height})
            phone.evaluate("scrollTo(0, 0)")
            enter(phone, f"{word}:{score(word, 'geode')}")
            board(phone)
            for part in ("#tile-0-0", "#status", "#typed", "#next")[width == 320 :]:
                assert is_on_top(phone, part), (word, width, part)
            assert phone.evaluate("document.documentElement.scrollWidth") == width
            if width != 844:
                phone.keyboard.press("Control+z")


def test_a_day_with_hints_ends_in_a_review_a_journal_and_a_result(visit, daily_app):
    page = visit(
        daily_app / "index.html", permissions=["clipboard-read", "clipboard-write"], **PHONE
    )
    expect(page.locator("#notes")).to_contain_text("days are missing")
    page.check("#hints")
    enter(page, "crane:BYBBG")
    page.tap("#hint")
    expect(page.locator("#hints-given")).to_contain_text("50 possible answers are left")
    assert board(page) == ["crane", ""] and not page.text_content("#left")
    page.fill("#typed", "rogue")
    page.tap("#won")
    assert status_in_view(page) == "Won in 2 guesses."
    expect(page.locator(".verdict")).to_contain_text("Par for rogue is 4.2")
    page.tap("#share")
    page.wait_for_function("async () => (await navigator.clipboard.readText()).includes('2/6')")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.endswith("2/6\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n\nPar 4.2, 1 hint")
    page.get_by_role("link", name="Journal").tap()
    with page.expect_download() as download:
        page.tap("#journal-out")
    assert download.value.path().read_text().endswith(" normal crane:BYBBG rogue:GGGGG\n")


def test_a_journal_and_past_answers_come_in_and_reweigh_the_words(page):
    def likeliest():
        page.get_by_role("link", name="Play", exact=True).tap()
        expect(page.locator("#play-view")).to_be_visible()
        return page.locator("#left .words").first.text_content().split()[0]

    enter(page, "bacon:YBBGB")
    assert likeliest() == "oxbow"
    page.get_by_role("link", name="Journal").tap()
    lines = b"2026-03-10 normal oxbow:GGGGG  # mine\r\nno game\r\n"
    page.set_input_files("#journal-in", {"name": "j", "mimeType": "text/plain", "buffer": lines})
    expect(page.locator("#journal-preview")).to_contain_text("Line 2 does not count")
    page.tap("#journal-merge")
    expect(page.locator("#revision")).to_contain_text("Added 1 game.")
    assert likeliest() != "oxbow"
    page.get_by_role("link", name="Settings").tap()
    page.fill("#past-text", "2026-03-11 gizmo\n2999-01-01 fjord")
    page.tap("#past-add")
    expect(page.locator("#past-state")).to_contain_text("1,566 past answers")
    page.uncheck("#use-past")
    assert likeliest() == "elbow"


def test_yesterdays_game_is_put_aside_and_a_stale_tab_overwrites_nothing(visit, small_app):
    page = visit(small_app, day=10, **PHONE)
    enter(page, "bacon:YBBGB")
    assert board(page) == ["bacon", "robot"]
    stale = page.context.new_page()
    stale.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    stale.goto(page.url)
    assert board(stale) == ["bacon", "robot"]
    enter(page, f"orbit:{score('orbit', 'robot')}")
    stale.wait_for_function("() => JSON.stringify(localStorage).includes('YYGBG')")
    stale.evaluate("document.getElementById('grey').click()")
    assert board(stale) == ["bacon", "orbit", "robot"]
    stale.close()
    assert board(on_day(page, 11)) == ["salet"]
    page.get_by_text("Finish it").tap()
    assert board(page)[-1] == "robot"
    page.tap("#won")
    expect(go(page, "Journal").locator("#games")).to_contain_text("10 Mar 2026robot3/6")


def test_the_saved_game_and_switches_of_the_release_open(visit, tarse_page):
    stored = json.loads((ROOT / "tests/golden/page-storage-1.json").read_text())
    script = f"if (location.hash) Object.assign(localStorage, {json.dumps(stored)});"
    page = visit(tarse_page, "journal", script)
    expect(page.locator("html")).to_contain_class("dark contrast")
    expect(page.locator("#games")).to_contain_text("10 Mar 2026robot2/6")


@pytest.mark.parametrize(
    ("script", "notice"),
    [
        ("Storage.prototype.setItem = () => { throw new Error('no'); }", "refuses to store"),
        ("Storage.prototype.getItem = () => JSON.stringify({ steps: [{ rows: [[7]] }] })", ""),
    ],
)
def test_it_works_with_storage_refused_or_damaged(visit, small_app, script, notice):
    page = visit(small_app, script=script)
    enter(page, "bacon:YBBGB")
    assert type_game(page, "robot")[-1] == "robot"
    expect(page.locator("#notices")).to_contain_text(notice)


def test_without_scripts_it_shows_the_first_guess_and_what_to_do(visit, tarse_page):
    page = visit(tarse_page, java_script_enabled=False)
    assert "Play tarse as your first guess" in page.inner_text("body")
    assert "--format app" in page.inner_text("body")
