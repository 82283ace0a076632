"""Opens pages in headless Chromium. conftest.py offers its fixtures to every test."""

import json
import os
import shutil
import threading
from collections import defaultdict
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
# The first three each start a process for every window, which more than doubles a visit's time.
# This list replaces Playwright's, so the rest are those of it that keep the browser to itself.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess
    AimEnabled HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
"""
QUIET = [
    f"--disable-features={','.join(FEATURES_OFF.split())}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-software-rasterizer",
    "--disable-sync",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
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


class Window:
    """A page with storage of its own. `trouble` has its errors, and its requests elsewhere."""

    def __init__(self, browser, host, script, options):
        self.trouble = trouble = []
        own = ("blob:", host)
        context = browser.new_context(reduced_motion="reduce", **options)
        context.add_init_script(f"{TAP_TIMES}\n{script}")
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("console", lambda message: trouble.append(message.text))
        context.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        self.page = context.new_page()
        self._size = self.page.viewport_size

    def clear(self, blank_page):
        """All files share their storage, so a blank one can empty it."""
        self.page.goto(blank_page.as_uri())
        self.page.evaluate("localStorage.clear()")
        self.page.set_viewport_size(self._size)
        self.page.emulate_media(media="null")


@pytest.fixture(scope="session")
def idle_windows():
    """By their kinds. Opening a window takes longer than many a test, so plain ones are kept."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle_windows, tmp_path_factory):
    """Opens a file or an address, on a `day` of March 2026 if that is given.

    Any error fails the test, and so does a request elsewhere.
    """
    opened = []

    def open_page(place, view="play", script="", day=None, **options):
        address, host = (place, place) if isinstance(place, str) else (place.as_uri(), "file:")
        is_plain = host == "file:" and not script and options in ({}, PHONE)
        idle = idle_windows[bool(options), bool(day)] if is_plain else None
        window = idle.pop() if idle else Window(browser, host, script, options)
        opened.append((window, idle))
        if day:
            window.page.clock.set_fixed_time(datetime(2026, 3, day, 12))
        window.page.goto(f"{address}#{view}")
        return window.page

    yield open_page
    (blank_page := tmp_path_factory.getbasetemp() / "blank.html").touch()
    for window, idle in opened:
        if idle is None or window.trouble or len(window.page.context.pages) > 1:
            window.page.context.close()
        else:
            window.clear(blank_page)
            idle.append(window)
    assert [each for window, _ in opened for each in window.trouble] == []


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
    (link := page.locator(f"nav a:text-is('{tab}')")).click()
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
