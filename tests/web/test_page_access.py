"""The app by keyboard alone, and as axe judges each of its screens."""

import pytest
from playwright.sync_api import expect

from commands import ROOT
from pages import PHONE, board, enter, go, on_day

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FOCUS = """() => {
    const part = document.activeElement;
    return part === document.body ? "nothing" : part.id || part.textContent.trim();
}"""


def tab_to(page, name, key="Tab"):
    """Press the key until the part with this id or text has the focus."""
    for _ in range(60):
        if page.evaluate(FOCUS) == name:
            return page.keyboard
        page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {name}")


def open_by_keys(page, link, title, key="Shift+Tab"):
    tab_to(page, link, key).press("Enter")
    expect(page).to_have_title(f"{title} · small · Wordle tree")
    assert page.evaluate(FOCUS).endswith("-view")


def test_a_whole_day_by_keyboard_alone(visit, small_app):
    page = visit(small_app, day=10, permissions=["clipboard-read", "clipboard-write"])
    open_by_keys(page, "Settings", "Settings", "Tab")
    tab_to(page, "contrast").press("Space")
    open_by_keys(page, "Play", "Play")
    tab_to(page, "tile-0-4").press("Enter")
    page.keyboard.press("Space")
    tab_to(page, "next").press("Enter")
    assert board(page)[0] == "salet"
    page.keyboard.type("robot")
    tab_to(page, "won").press("Enter")
    assert page.evaluate(FOCUS) == "status"
    tab_to(page, "share").press("Enter")
    expect(page.locator("#share")).to_have_text("Copied")
    assert "⬛⬛⬛⬛🟧\n🟧🟧🟧🟧🟧" in page.evaluate("navigator.clipboard.readText()")
    open_by_keys(page, "Journal", "Journal")
    open_by_keys(page, "10 Mar 2026robot2/6", "Review", "Tab")
    open_by_keys(page, "Correct it", "Add or correct a game", "Tab")
    tab_to(page, "edit-note").type("by keys\n")
    expect(page.locator("#past-game")).to_contain_text("by keys")
    tab_to(page, "Remove game").press("Enter")
    expect(page.locator("#record")).to_contain_text("No games yet")
    tab_to(page, "Undo this", "Shift+Tab").press("Enter")
    expect(page.locator("#games")).to_contain_text("robot")
    assert page.evaluate(FOCUS) != "nothing"
    open_by_keys(page, "Tree", "Browse")


def screens(page):
    """Brings up each screen in turn, and gives its name."""
    enter(page, "salet:BBBBG")
    board(page)
    yield "advice"
    enter(page, "crane:GGGGB")
    yield "conflict"
    on_day(page, 11).get_by_text("Drop it").tap()
    page.check("#hints")
    page.tap("#hint")
    board(page)
    yield "hints"
    go(page, "Tree")
    yield "hidden tree"
    enter(go(page, "Play"), *["salet:BBBBG"] * 6)
    yield "lost"
    enter(page, "robot")
    expect(page.locator(".verdict")).to_be_visible()
    yield "review"
    go(page, "Journal").fill("#journal-text", "2026-03-08 robot:GGGGG\nno game")
    yield "journal"
    page.tap("#games a")
    expect(page.locator("#past-game .verdict")).to_be_visible()
    yield "game"
    page.get_by_role("link", name="Correct it").tap()
    expect(page.locator("#edit-preview .row")).to_have_count(6)
    yield "form"
    go(page, "Tree").fill("#word", "robot")
    yield "browse"
    page.tap("#branches a")
    expect(page.locator("#trail a")).to_be_visible()
    yield "branch"
    for view in ("Summary", "Cheat sheet", "Settings"):
        go(page, view)
        yield view


@pytest.mark.parametrize(
    "colours",
    [
        {},
        pytest.param({"color_scheme": "dark"}, marks=pytest.mark.slow),
        pytest.param({"contrast": "more"}, marks=pytest.mark.slow),
        pytest.param({"color_scheme": "dark", "contrast": "more"}, marks=pytest.mark.slow),
    ],
)
def test_axe_finds_no_fault_on_any_screen(visit, small_app, colours):
    if not AXE.exists():
        pytest.skip("axe-core is missing: run npm install")
    page = visit(small_app, script=AXE.read_text("utf-8"), day=10, **PHONE, **colours)
    judge = """async () => {
        const rules = { "label-content-name-mismatch": { enabled: true } };
        const options = { rules, resultTypes: ["violations"], preload: false };
        const { violations } = await axe.run(options);
        return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
    }"""
    faults = {name: page.evaluate(judge) for name in screens(page)}
    assert {name: found for name, found in faults.items() if found} == {}
