"""The page's board, as people really play: other words, slips, reloads and restarts."""

import random

import pytest
from playwright.sync_api import expect

from pages import board, export, type_game
from solver_runtime import load, score
from solver_runtime.colours import words_that_fit
from wordle_compiler.game.rules import is_legal

PHONE = {"has_touch": True, "viewport": {"width": 360, "height": 640}}
PLAY_ALL = """(games) => games.map((rows) => {
    const box = document.querySelector("#typed");
    const enter = (text) => { box.value = text; document.querySelector("#next").click(); };
    document.querySelector("#restart").click();
    rows.forEach(enter);
    return document.querySelector("#open-row").textContent;
})"""


def test_another_word_gets_help_that_is_marked_as_not_proven(visit, bundled_page):
    page = visit(bundled_page, **PHONE)
    page.fill("#typed", "Bacon")
    page.tap("#next")
    for tile in (0, 3, 3):
        page.locator("#open-row button").nth(tile).tap()
    page.tap("#next")
    expect(page.locator("#left .words").first).to_have_text("elbow robot throb")
    expect(page.locator("#status")).to_contain_text("not proven")
    assert len(type_game(page, "robot")) <= 3


def test_correcting_an_early_row_keeps_the_later_ones(visit, bundled_page):
    page = visit(bundled_page)
    page.keyboard.type(f"bbbbb\n{score('upset', 'robot')}\n")
    page.get_by_label("Row 1, tile 3").click()
    assert board(page)[:2] == ["lyric", "upset"]
    page.get_by_label("Change the word of row 1").click()
    page.keyboard.type("myrrh\n")
    assert board(page)[:2] == ["myrrh", "upset"]
    page.click("#undo")
    played = type_game(page, "robot")
    assert played[:3] == ["lyric", "upset", "nomad"]
    expect(page.locator("#status")).to_have_text(f"Won in {len(played)} guesses.")


def test_a_reload_keeps_the_game_and_a_restart_can_be_undone(visit, bundled_page):
    page = visit(bundled_page, **PHONE)
    places = page.locator("#restart").bounding_box()
    page.keyboard.type("adieu:bbbby\ntrunk\n")
    page.locator("#open-row button").first.tap()
    page.reload()
    assert board(page) == ["adieu", "trunk"]
    expect(page.get_by_label("Tile 1, t: yellow")).to_be_visible()
    assert page.locator("#restart").bounding_box() == places
    page.tap("#restart")
    page.keyboard.press("Enter")
    assert board(page) == ["lyric", "upset"]
    page.reload()
    page.tap("#undo")
    page.tap("#undo")
    assert board(page) == ["adieu", "trunk"]


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })",
        "Storage.prototype.getItem = () => JSON.stringify({ steps: [{ rows: [['x', 7]] }] })",
    ],
)
def test_it_works_with_storage_refused_or_damaged(visit, bundled_page, script):
    assert type_game(visit(bundled_page, script=script), "robot")[-1] == "robot"


def test_a_win_that_an_earlier_row_rules_out_is_refused(visit, bundled_page):
    page = visit(bundled_page)
    page.keyboard.type("salet:BGBBG\nvadge:GGGGG\n")
    expect(page.locator("#status")).to_contain_text("row 1 (salet:BGBBG) and row 2 (vadge:GGGGG)")
    expect(page.locator("#left")).not_to_contain_text("The answer")


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("-y--g", "BYBBG"),
        ("0 1 0 0 2", "BYBBG"),
        ("⬛️🟦⬜⬛🟧", "BYBBG"),
        ("LYRIC x.o_m", "BBYBG"),
        ("gyb", "Expected 5 colours, found 3"),
        ("gybbbb", "Expected 5 colours, found 6"),
        ("gybqb", "not an allowed word, nor a row of colours"),
        ("boggy", "Type boggy: for the word"),
        ("title:byyyg", "nearest row 1 that fits is title:YYBYG"),
    ],
)
def test_typed_rows_are_read_as_the_prompt_reads_them(visit, bundled_page, typed, outcome):
    page = visit(bundled_page)
    page.fill("#typed", typed)
    page.keyboard.press("Enter")
    tiles = page.locator("#board .row").first.locator(".tile")
    colours = tiles.evaluate_all("(tiles) => tiles.map((tile) => tile.className.at(-1)).join('')")
    assert outcome in (colours if len(board(page)) == 2 else page.text_content("#status"))


def test_enter_uses_the_control_that_has_the_focus(visit, bundled_page):
    page = visit(bundled_page)
    page.get_by_label("Tile 2, y").press("Enter")
    page.keyboard.press("Enter")
    assert board(page) == ["lyric"]
    expect(page.get_by_label("Tile 2, y: green")).to_be_focused()


def test_an_unlisted_answer_is_not_called_zero_answers(visit, bundled_page):
    page = visit(bundled_page)
    page.keyboard.type("qajaq:GGBBB\n")
    expect(page.locator("#left")).to_contain_text("No listed answer fits")
    expect(page.locator("#left")).not_to_contain_text("0 answers")


def test_advice_in_hard_mode_is_legal_and_an_illegal_guess_is_named(visit, tmp_path):
    page, tree = visit(export("salet-hard", tmp_path)), load("salet-hard")
    words = random.Random(1).sample(tree.answers, 8)
    games = [[(guess, score(guess, word)) for guess in ("adieu", "story")] for word in words]
    guesses = page.evaluate(PLAY_ALL, [[":".join(row) for row in rows] for rows in games])
    for rows, guess in zip(games, guesses, strict=True):
        left = words_that_fit(tree.answers, rows)
        assert is_legal("hard", guess, rows)
        assert guess in left or len({score(guess, word) for word in left}) > 1
    page.evaluate(PLAY_ALL, [["house:BBYBB", "crane:BBBBB"]])
    expect(page.locator("#warnings")).to_contain_text("it must use u, which row 1 found")


@pytest.mark.slow
@pytest.mark.parametrize(("opener", "optimum"), [("adieu", 8346), ("qajaq", 9468)])
def test_advice_off_the_tree_is_within_a_twentieth_of_a_guess(visit, bundled_page, opener, optimum):
    page, answers = visit(bundled_page), load("tarse").answers
    games, total = {word: [f"{opener}:{score(opener, word)}"] for word in answers}, 0
    while games:
        total += sum(len(rows) for rows in games.values() if rows[-1].endswith("GGGGG"))
        games = {word: rows for word, rows in games.items() if not rows[-1].endswith("GGGGG")}
        positions = sorted(set(map(tuple, games.values())))
        advice = dict(
            zip(positions, page.evaluate(PLAY_ALL, list(map(list, positions))), strict=True)
        )
        for word, rows in games.items():
            rows.append(f"{advice[tuple(rows)]}:{score(advice[tuple(rows)], word)}")
    print(opener, total)
    assert optimum <= total <= optimum + 0.05 * len(answers)
