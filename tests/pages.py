"""Opens pages in headless Chromium. conftest.py offers its fixtures to every test."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from commands import run
from solver_runtime import score

BUNDLED = "lyric-upset-nomad"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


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


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test on any error or any request for something else."""
    pages, trouble = [], []

    def open_page(file, view="play", script="", **options):
        page = browser.new_page(**options)
        page.add_init_script(script)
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
