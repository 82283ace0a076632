"""Opens pages in headless Chromium. conftest.py offers its fixtures to every test."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue

import pytest
from playwright.sync_api import expect, sync_playwright

from commands import run
from solver_runtime import load, score
from wordle_compiler import build_tree, export_app, export_tree, load_game

BUNDLED = "lyric-upset-nomad"
PHONE = {"has_touch": True, "viewport": {"width": 375, "height": 553}}
# The first two load a page of their own for each window, which doubles the time of a visit.
# This list replaces Playwright's, so the rest are those of it that keep the browser to itself.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AimEnabled HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
"""
QUIET = [
    f"--disable-features={','.join(FEATURES_OFF.split())}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
SMALL_WORDS = "adieu bacon crane genre geode gizmo moist orbit robot salet"
TAP_TIMES = """{
    // Taps count as a second apart however fast they come, and as one instant in `double_tap`.
    let now = 0;
    addEventListener("click", (event) => {
        now += window.isSecondTap ? 0 : 1000;
        Object.defineProperty(event, "timeStamp", { value: now });
    }, true);
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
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


@pytest.fixture(scope="session")
def bundled_page(tmp_path_factory):
    return export(BUNDLED, tmp_path_factory.mktemp("explorer"))


@pytest.fixture(scope="session")
def daily_app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app") / "site"
    assert run("wordle-tree", "export", "daily", "--format", "app", "-o", folder).returncode == 0
    return folder


@pytest.fixture(scope="session")
def tarse_page(tmp_path_factory):
    return export("tarse", tmp_path_factory.mktemp("tarse"))


@pytest.fixture(scope="session")
def small_app(tmp_path_factory):
    """For tests that need no real word list. It loads and thinks far sooner than the daily app."""
    return write_small_app(tmp_path_factory.mktemp("small"))


def write_small_app(folder, likeliest=None):
    """The page of an app that opens with salet."""
    weights = {word: 9 if word == likeliest else 1 for word in SMALL_WORDS.split()}
    export_app(
        build_tree(load_game(weights=weights, guesses=[*weights]), "salet").tree,
        folder,
        name="small",
    )
    return folder / "index.html"


@pytest.fixture
def visit(browser):
    """Opens a file or an address, on a `day` of March 2026 if that is given.

    Any error fails the test, and so does a request elsewhere.
    """
    contexts, trouble = [], []

    def open_page(place, view="play", script="", day=None, **options):
        address = place if isinstance(place, str) else place.as_uri()
        own = ("blob:", address if isinstance(place, str) else "file:")
        contexts.append(context := browser.new_context(reduced_motion="reduce", **options))
        context.add_init_script(f"{TAP_TIMES}\n{script}")
        if day:
            context.clock.set_fixed_time(datetime(2026, 3, day, 12))
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("console", lambda message: trouble.append(message.text))
        context.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        page = context.new_page()
        page.goto(f"{address}#{view}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


@contextmanager
def serving(folder):
    """A static host on loopback, with its `address`. What is posted to it goes into `posts`.

    As some hosts do, it serves a folder's page without adding a final slash to its address.
    """

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if os.path.isdir(self.translate_path(self.path)):
                self.path = f"{self.path.rstrip('/')}/"
            del self.headers["If-Modified-Since"]  # Two exports may fall in the same second.
            super().do_GET()

        def do_POST(self):
            server.posts.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.address, server.posts = f"http://127.0.0.1:{server.server_port}/", Queue()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def export(tree, folder):
    file = folder / "page.html"
    file.write_text(export_tree(load(tree), "html", name=Path(tree).stem), "utf-8")
    return file


def board(page):
    """The words on the board, once the page has finished thinking."""
    page.wait_for_selector("#game[aria-busy=false]", state="attached")
    return page.locator("#board .row").all_text_contents()


def enter(page, *lines):
    for line in lines:
        page.fill("#typed", line)
        page.keyboard.press("Enter")


def go(page, tab):
    (link := page.get_by_role("link", name=tab, exact=True)).click()
    expect(link).to_have_attribute("aria-current", "page")
    return page


def on_day(page, day):
    """Open the page anew on that day of March 2026."""
    page.clock.set_fixed_time(datetime(2026, 3, day, 12))
    page.reload()
    return page


def stored(page, name):
    items = page.evaluate("({ ...localStorage })")
    return json.loads(next(items[key] for key in items if key.startswith(f"wordle-tree {name} of")))


def tap_tiles(page, *places):
    for place in places:
        page.locator("#open-row button").nth(place).tap()


def double_tap(page, selector):
    """Two taps on one spot, whatever comes to lie there after the first."""
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    for is_second in (False, True):
        page.evaluate("(value) => window.isSecondTap = value", is_second)
        page.touchscreen.tap(box["x"] + 6, box["y"] + box["height"] / 2)
    page.evaluate("window.isSecondTap = false")


def is_on_top(page, selector):
    """Whether the part is in view from its top to its bottom, with nothing over it."""
    return page.locator(selector).evaluate(
        """(part) => [3, part.offsetHeight - 3].every((down) => {
            const { x, y, width } = part.getBoundingClientRect();
            return part.contains(document.elementFromPoint(x + width / 2, y + down));
        })"""
    )


def type_game(page, answer):
    """Play the page's advice against this answer, and return the words."""
    for _ in range(20):
        if page.is_visible("#play-on"):
            page.click("#play-on")
        guess = board(page)[-1]
        enter(page, f":{score(guess, answer)}")
        if guess == answer:
            break
    return board(page)


def runtime_game(tree, answer):
    node, guesses = tree.root, []
    while not node.won:
        guesses.append(node.guess)
        node = node.after(score(node.guess, answer))
    return guesses
