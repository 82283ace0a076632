"""The page's views of the tree, in headless Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

from commands import ROOT, run
from pages import BUNDLED, PHONE, enter, export, go, runtime_game, type_game
from small_trees import save_small_tree
from solver_runtime import load
from wordle_compiler import load_game, make_crib
from wordle_compiler.game.problem import Override
from wordle_compiler.proof.verifier import verify

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FAMILY = ["bight", "fight", "light", "might", "night", "crane"]


def test_it_plays_as_the_runtime_does(visit, bundled_page):
    tree, page, rng = load(BUNDLED), visit(bundled_page), random.Random(1)
    for word in rng.sample(tree.answers, 2) + rng.sample(tree.others, 1):
        guesses = runtime_game(tree, word)
        assert type_game(page, word) == guesses
        expect(page.locator("#status")).to_have_text(f"Won in {len(guesses)} guesses.")
        page.click("#again")


def test_looking_up_a_word_shows_the_game_of_the_runtime(visit, bundled_page):
    tree, page = load(BUNDLED), visit(bundled_page, "browse")
    words = [*tree.answers[::5], *tree.others[::100]]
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


def test_branches_keep_answers_and_other_words_apart(visit, tmp_path):
    tree = save_small_tree(tmp_path / "t", FAMILY, ["wight"], max_guesses=4)
    page = visit(export(tree, tmp_path), "browse", **PHONE)
    cells = page.locator("#branches > a:first-child > *")
    assert cells.all_text_contents() == ["bight", "fight", " likely 4", " rare 1", " with 1 lost"]
    expect(page.locator("#size")).to_contain_text("The tree loses 1 of them in a game of 4")
    cells.last.tap()
    expect(page.locator("#position")).to_have_text("Guess 2: fight")
    page.click("#trail a")
    expect(page.locator("#position")).to_have_text("Guess 1: bight")
    page.go_back()
    expect(page.locator("#position")).to_have_text("Guess 2: fight")


def test_back_keeps_the_place_and_a_broken_link_says_so(visit, bundled_page):
    page = visit(bundled_page, "browse", **PHONE)
    (branch := page.locator("#branches > a").nth(40)).scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    branch.tap()
    expect(page.locator("#position")).to_have_text("Guess 2: upset")
    address = page.url
    page.go_back()
    expect(page.locator("#position")).to_have_text("Guess 1: lyric")
    assert page.evaluate("scrollY") == place > 0
    for broken in (address[:-8], address.replace("/lyric%3A", "/salet%3A")):
        page.goto(broken)
        expect(page.locator("#link-fault")).to_contain_text("cut off, or it is from another tree")


@pytest.mark.parametrize(
    ("recipe", "proof"),
    [
        ({"lower_bound": 11}, "Not proven; over all first words, winning every answer takes"),
        ({"proven": True}, "Proven optimal over all first words."),
        ({"proven": True, "opener": ["bight"], "max_guesses": 4}, "within 4 for this opener;"),
        (
            {"proven": True, "points": (9, 7, 4, 2, 1, 0)},
            "another may take fewer guesses. A win on each turn scores 9, 7, 4, 2, 1 and 0.",
        ),
    ],
)
def test_the_summary_has_histogram_endgames_and_proof(visit, tmp_path, recipe, proof):
    page = visit(export(save_small_tree(tmp_path / "t", FAMILY, **recipe), tmp_path), "summary")
    bars = page.locator("#histogram div").all_text_contents()
    assert [bar.replace(", lost", "") for bar in bars] == ["11", "22", "31", "41", "51"]
    expect(page.locator("#endgames .words").first).to_have_text("fight light might night")
    expect(page.locator("#proof")).to_contain_text(proof)


def test_words_that_are_not_covered_are_not_said_to_be_reached(visit, tmp_path):
    tree = save_small_tree(tmp_path / "t", FAMILY, ["wight", "tight"], ["tight"], cover="answers")
    summary = visit(export(tree, tmp_path), "summary").locator("#histogram")
    expect(summary).to_contain_text(
        "2 rare words, and one of them may be the answer some day. The tree has no plan"
    )
    page = visit(tmp_path / "page.html", "browse")
    page.fill("#word", "wight")
    expect(page.locator("#found")).to_have_text("This tree does not reach wight.")


def test_the_summary_says_what_becomes_of_rare_words(visit, bundled_page, tarse_page):
    summary = visit(bundled_page, "summary").locator("#histogram")
    expect(summary).to_contain_text(f"wins {verify(load(BUNDLED)).others.solved:,} of them")
    expect(summary).to_contain_text("Of those, the tree wins every one")
    summary = visit(tarse_page, "summary").locator("#histogram")
    expect(summary).to_contain_text(f"the tree loses {verify(load('tarse')).likely_lost[0]}")


def test_answers_are_shown_with_their_chances(visit, tmp_path):
    page = visit(export(ROOT / "tests/golden/tree-2.msgpack", tmp_path))
    enter(page, "bgggg")
    expect(page.locator("#left .words").first).to_have_text("lumpy 99% bumpy 1% jumpy <1%")
    page.goto(page.url.replace("#play", "#summary"))
    expect(page.locator("#headline")).to_contain_text("1.38 guesses on average")


def test_printing_gives_the_first_free_guess_for_each_pattern(visit, bundled_page):
    page = visit(bundled_page)
    pages = len(re.findall(rb"/Type\s*/Page\b", page.pdf()))
    expect(page.locator("#sheet-rows h2")).to_have_count(pages)
    expect(page.locator("#sheet-key")).to_contain_text("rare word gives are left out")
    expect(page.locator("#sheet-key")).to_contain_text("The sheet stops at guess 4")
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


def test_dark_follows_the_system_and_high_contrast_changes_the_tiles(visit, small_app):
    page = visit(small_app, "settings", color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_label("High contrast").press("Enter")
    page.reload()
    page.goto(page.url.replace("#settings", "#play"))
    page.fill("#typed", ":g")
    expect(page.locator("#open-row .G")).to_have_css("background-color", "rgb(245, 121, 58)")


@pytest.mark.parametrize(
    "words",
    [
        ["кот", "кит", "ток", "сок"],
        ["kırık", "kirik", "maßen", "käfig"],
        ["שלום", "חלום", "מלון"],
        ["𐐨𐐩𐐪", "𐐪𐐩𐐨", "𐐨𐐩𐐫"],
        ["abracadabra", "matchmaking", "watchmaking", "mississippi"],
    ],
)
def test_any_alphabet_and_length_plays_and_fits_a_phone(visit, tmp_path, words):
    file = save_small_tree(tmp_path / "t", words)
    page = visit(export(file, tmp_path), viewport={"width": 320, "height": 600})
    assert type_game(page, max(words)) == runtime_game(load(file), max(words))
    for view in ("Play", "Journal", "Settings", "Tree", "Summary", "Cheat sheet"):
        assert go(page, view).evaluate("document.documentElement.scrollWidth") == 320


def test_words_comments_and_names_stay_text(visit, tmp_path):
    comment = '</script><b id=bold>$script "quoted" <!--<script> & \u2028'
    rule = Override((("<i>", "BBB"),), "<b>", comment)
    file = save_small_tree(tmp_path / "$data & 'co'.msgpack", ["<b>", "<i>"], overrides=(rule,))
    page = visit(export(file, tmp_path))
    assert page.locator("#name").text_content() == "$data & 'co'"
    assert type_game(page, "<i>") == ["<b>", "<i>"]
    page.goto(page.url.replace("#play", "#summary"))
    assert page.locator("#overrides .quiet").text_content() == comment
    assert page.locator("#bold, i").count() == 0


def test_endgames_lie_after_the_opener_and_are_small(visit, bundled_page):
    endgames = visit(bundled_page, "summary").locator("#endgames li").all()
    assert len(endgames) == 10
    assert any("gaunt haunt jaunt taunt vaunt" in each.text_content() for each in endgames[:6])
    for endgame in endgames:
        assert endgame.locator(".row").count() >= 3
        assert 2 <= len(endgame.locator(".words").text_content().split()) <= 15


def test_the_crib_is_one_page_however_bad_the_opener(visit, tmp_path):
    for opener in ("raise", "lyric,upset,nomad,jiffy,whack"):
        crib = ("wordle-tree", "crib", "--opener", opener, "--guesses", "answers")
        assert run(*crib, "--page", tmp_path / "crib.html").returncode == 0
        page = visit(tmp_path / "crib.html")
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1


def test_a_result_in_hebrew_runs_from_the_right_as_the_board_does(visit, tmp_path):
    page = visit(export(save_small_tree(tmp_path / "t", ["שלום", "חלום"]), tmp_path))
    type_game(page, "שלום")
    grey, green = page.locator(".result").evaluate(
        """({ firstChild: text }) => ["⬛", "🟩"].map((square) => {
            const [range, at] = [new Range(), text.data.indexOf(square)];
            range.setStart(text, at);
            range.setEnd(text, at + square.length);
            return range.getBoundingClientRect().x;
        })"""
    )
    assert grey > green


def test_right_to_left_words_run_with_their_colours(visit, tmp_path):
    def runs_leftwards(parts):
        lefts = [part.bounding_box()["x"] for part in parts.all()]
        return len(lefts) > 1 and lefts == sorted(lefts, reverse=True)

    words = ["שלום", "חלום", "בלום", "גלום", "מלון"]
    sheet = visit(export(save_small_tree(tmp_path / "t", words), tmp_path), "sheet")
    expect(sheet.locator("#sheet-rows li bdo").first).to_have_css("direction", "rtl")
    crib = make_crib(load_game(answers=words, max_guesses=2, same_letters="finals"), "מלון")
    (tmp_path / "crib.html").write_text(crib.page(), "utf-8")
    assert runs_leftwards(visit(tmp_path / "crib.html").locator("nav div").first.locator("i"))
