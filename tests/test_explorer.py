"""The explorer page, in headless Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

from commands import ROOT, run
from pages import BUNDLED, board, export, runtime_game, type_game
from small_trees import save_small_tree
from solver_runtime import load, score
from wordle_compiler.game.problem import Override
from wordle_compiler.verify import verify

FAMILY = ["bight", "fight", "light", "might", "night", "crane"]


def test_the_keyboard_plays_sampled_words_as_the_runtime_does(visit, bundled_page):
    tree, page, dice = load(BUNDLED), visit(bundled_page), random.Random(1)
    for word in dice.sample(tree.answers, 6) + dice.sample(tree.others, 6):
        guesses = runtime_game(tree, word)
        assert type_game(page, word) == guesses
        expect(page.locator("#status")).to_have_text(f"Won in {len(guesses)} guesses.")
        page.get_by_role("button", name="Restart").press("Enter")


def test_looking_up_a_word_shows_the_game_of_the_runtime(visit, bundled_page):
    tree, page = load(BUNDLED), visit(bundled_page, "browse")
    words = [*tree.answers, *tree.others[::20]]
    shown = page.locator("#word").evaluate(
        """(input, words) => words.map((word) => {
            input.value = word.toUpperCase();
            input.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll("#found .row")].map((row) => row.textContent);
        })""",
        words,
    )
    assert shown == [runtime_game(tree, word) for word in words]
    page.fill("#word", "zzzzz")
    expect(page.locator("#found")).to_have_text("zzzzz is not an allowed word.")


def test_taps_set_colours_and_undo_brings_them_back(visit, bundled_page):
    page = visit(bundled_page, has_touch=True, viewport={"width": 360, "height": 700})
    for tile in (0, 2, 2):
        page.locator("#open-row button").nth(tile).tap()
    page.tap("#next")
    left = [word for word in load(BUNDLED).answers if score("lyric", word) == "YBGBB"]
    assert board(page) == ["lyric", "upset"]
    assert page.locator("#left .words").first.text_content().split() == left
    page.tap("#undo")
    assert board(page) == ["lyric"]
    expect(page.get_by_label("Tile 1, l: yellow")).to_be_visible()
    expect(page.get_by_label("Tile 3, r: green")).to_be_visible()


def test_colours_that_no_word_gives_can_be_corrected(visit, bundled_page):
    page = visit(bundled_page)
    page.keyboard.type("ggggy\n")
    expect(page.locator("#status")).to_contain_text("fits row 1 (lyric:GGGGY)")
    page.keyboard.type("bbbbg")
    page.keyboard.press("Backspace")
    page.keyboard.type("b\n")
    assert board(page) == ["lyric", "upset"]
    page.keyboard.press("Backspace")
    assert board(page) == ["lyric"]


def test_branches_show_their_sizes_and_depths(visit, tmp_path):
    page = visit(export(save_small_tree(tmp_path / "t", FAMILY, ["wight"]), tmp_path), "browse")
    cells = page.locator("#branches tr:first-child td")
    assert cells.all_text_contents() == ["bight", "fight", "4", "1", "5"]
    page.get_by_role("button", name="fight").press("Enter")
    assert cells.all_text_contents() == ["fight", "light", "3", "1", "5"]
    page.click("#trail button")
    expect(page.locator("#position")).to_have_text("Guess 1: bight")
    page.go_back()
    expect(page.locator("#position")).to_have_text("Guess 2: fight")
    page.go_back()
    expect(page.locator("#position")).to_have_text("Guess 1: bight")


@pytest.mark.parametrize(
    ("recipe", "proof"),
    [
        ({"lower_bound": 11}, "Not proven; over all first words, winning every answer takes"),
        ({"proven": True}, "Proven optimal over all first words."),
        ({"proven": True, "opener": ["bight"], "max_guesses": 4}, "within 4 for this opener;"),
    ],
)
def test_the_summary_has_histogram_endgames_and_proof(visit, tmp_path, recipe, proof):
    page = visit(export(save_small_tree(tmp_path / "t", FAMILY, **recipe), tmp_path), "summary")
    assert page.locator("#histogram div").all_text_contents() == ["11", "22", "31", "41", "51"]
    expect(page.locator("#endgames .words").first).to_have_text("fight light might night")
    expect(page.locator("#proof")).to_contain_text(proof)


def test_words_that_are_not_covered_are_not_said_to_be_reached(visit, tmp_path):
    tree = save_small_tree(tmp_path / "t", FAMILY, ["wight", "tight"], ["tight"], cover="answers")
    summary = visit(export(tree, tmp_path), "summary").locator("#histogram")
    expect(summary).to_contain_text("The 2 other allowed words are not covered")
    page = visit(tmp_path / "page.html", "browse")
    page.fill("#word", "wight")
    expect(page.locator("#found")).to_have_text("This tree does not reach wight.")


def test_answers_are_shown_with_their_chances(visit, tmp_path):
    page = visit(export(ROOT / "tests/golden/tree-2.msgpack", tmp_path))
    page.keyboard.type("bgggg\n")
    expect(page.locator("#left .words").first).to_have_text("lumpy 99% bumpy 1% jumpy <1%")
    expect(page.locator("#headline")).to_contain_text("1.381 guesses on weighted average")


def test_printing_gives_the_first_free_guess_for_each_pattern(visit, bundled_page):
    page = visit(bundled_page)
    pages = len(re.findall(rb"/Type\s*/Page\b", page.pdf()))
    expect(page.locator("#sheet-rows h2")).to_have_count(pages)
    expect(page.locator("#sheet-key")).to_contain_text("unlisted answer gives are left out")
    page.emulate_media(media="print")
    expect(page.locator("#sheet-rows")).to_be_visible()
    expect(page.locator("#board")).to_be_hidden()
    games = verify(load(BUNDLED)).answers.games.values()
    expected = {
        " ".join([*(colours for _, colours in rows[:3]), rows[3][0]])
        for rows in games
        if len(rows) > 3
    }
    printed = page.locator("#sheet-rows li").all_text_contents()
    assert [line.rstrip("*") for line in printed] == sorted(expected)


def test_dark_follows_the_system_and_high_contrast_changes_the_tiles(visit, bundled_page):
    page = visit(bundled_page, color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_label("High contrast").press("Enter")
    page.reload()
    page.keyboard.type("g")
    expect(page.locator("#open-row .G")).to_have_css("background-color", "rgb(245, 121, 58)")


@pytest.mark.parametrize(
    "words",
    [
        ["кот", "кит", "ток", "сок"],
        ["kırık", "kirik", "maßen", "käfig"],
        ["שלום", "חלום", "מלון"],
        ["𐐨𐐩𐐪", "𐐪𐐩𐐨", "𐐨𐐩𐐫"],
        ["absolute", "aardvark", "obsolete", "notebook"],
    ],
)
def test_any_alphabet_and_length_plays_and_fits_a_phone(visit, tmp_path, words):
    file = save_small_tree(tmp_path / "t", words)
    page = visit(export(file, tmp_path), viewport={"width": 320, "height": 600})
    assert type_game(page, max(words)) == runtime_game(load(file), max(words))
    for view in ("Play", "Browse", "Summary", "Cheat sheet"):
        page.get_by_role("link", name=view).click()
        expect(page.locator("nav [aria-current]")).to_have_text(view)
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_words_comments_and_names_stay_text(visit, tmp_path):
    comment = '</script><b id=bold>$script "quoted" <!--<script> & \u2028'
    rule = Override((("<i>", "BBB"),), "<b>", comment)
    file = save_small_tree(tmp_path / "$data & 'co'.msgpack", ["<b>", "<i>"], overrides=(rule,))
    page = visit(export(file, tmp_path))
    assert page.locator("h1").text_content() == "$data & 'co'"
    assert type_game(page, "<i>") == ["<b>", "<i>"]
    page.get_by_role("link", name="Summary").click()
    assert page.locator("#overrides .quiet").text_content() == comment
    assert page.locator("#bold, i").count() == 0


def test_endgames_lie_after_the_opener_and_are_small(visit, bundled_page):
    endgames = visit(bundled_page, "summary").locator("#endgames li").all()
    assert len(endgames) == 10
    for endgame in endgames:
        assert endgame.locator(".row").count() >= 3
        assert 2 <= len(endgame.locator(".words").text_content().split()) <= 15


def test_the_crib_is_one_page_however_bad_the_opener(browser, tmp_path):
    for opener in ("copse,bland,right", "raise", "lyric,upset,nomad,jiffy,hawks"):
        crib = ("wordle-tree", "crib", "--opener", opener)
        assert run(*crib, "--page", tmp_path / "crib.html").returncode == 0
        page = browser.new_page()
        page.goto((tmp_path / "crib.html").as_uri())
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1
