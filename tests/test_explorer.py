"""The explorer page, in headless Chromium."""

import os
import random
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from commands import ROOT, run
from small_trees import save_small_tree
from solver_runtime import load, score
from wordle_compiler.game.problem import Override
from wordle_compiler.verify import verify

BUNDLED = "lyric-upset-nomad"
FAMILY = ["bight", "fight", "light", "might", "night", "crane"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium on PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=program, args=QUIET, chromium_sandbox=not is_root
        )


@pytest.fixture(scope="module")
def bundled_page(tmp_path_factory):
    return export(BUNDLED, tmp_path_factory.mktemp("explorer"))


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test on any error or any request for something else."""
    pages, trouble = [], []

    def open_page(file, view="play", **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))
        page.goto(f"{file.as_uri()}#{view}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def export(tree, folder):
    file = folder / "page.html"
    assert run("wordle-tree", "export", tree, "--format", "html", "-o", file).returncode == 0
    return file


def board(page):
    return page.locator("#board .row").all_text_contents()


def type_game(page, answer):
    for _ in range(20):
        guess = board(page)[-1]
        page.keyboard.type(score(guess, answer) + "\n")
        if guess == answer:
            break
    return board(page)


def runtime_game(tree, answer):
    node, guesses = tree.root, []
    while not node.won:
        guesses.append(node.guess)
        node = node.after(score(node.guess, answer))
    return guesses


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
    expect(page.locator("#found")).to_have_text("This tree does not reach zzzzz.")


def test_taps_set_colours_and_undo_brings_them_back(visit, bundled_page):
    page = visit(bundled_page, has_touch=True, viewport={"width": 360, "height": 700})
    for tile in (0, 4, 4):
        page.locator("#open-row button").nth(tile).tap()
    page.tap("#next")
    left = [word for word in load(BUNDLED).answers if score("lyric", word) == "YBBBG"]
    assert board(page) == ["lyric", "upset"]
    assert page.locator("#left .words").first.text_content().split() == left
    page.tap("#undo")
    assert board(page) == ["lyric"]
    expect(page.get_by_label("Tile 1, l: yellow")).to_be_visible()
    expect(page.get_by_label("Tile 5, c: green")).to_be_visible()


def test_colours_that_no_word_gives_can_be_corrected(visit, bundled_page):
    page = visit(bundled_page)
    page.keyboard.type("ggggy\n")
    expect(page.locator("#status")).to_contain_text("No word in this tree")
    page.keyboard.type("bbbbg")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.get_by_label("lyric: grey, grey, grey, grey, grey")).to_have_count(2)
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


def test_answers_are_shown_with_their_chances(visit, tmp_path):
    page = visit(export(ROOT / "tests/golden/tree-2.msgpack", tmp_path))
    page.keyboard.type("bgggg\n")
    expect(page.locator("#left .words").first).to_have_text("lumpy 99% bumpy 1% jumpy <1%")
    expect(page.locator("#headline")).to_contain_text("1.381 guesses on weighted average")


def test_printing_gives_the_first_free_guess_for_each_pattern(visit, bundled_page):
    page = visit(bundled_page)
    page.pdf()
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
    page.get_by_label("High contrast").press("Space")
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
    assert page.locator("#overrides span").text_content() == comment
    assert page.locator("#bold, i").count() == 0
