"""The app on a static host: offline, across an update, and in the other two browser engines."""

import os
import shutil
import signal
import subprocess
from glob import glob

import pytest
from playwright.sync_api import expect

from commands import ROOT, run
from pages import PHONE, board, enter, serving
from small_trees import save_small_tree
from solver_runtime import load
from wordle_compiler import InputError, export_app, export_tree

WORDS = ["bight", "fight", "light", "crane"]
UNTIL_KEPT = """async () => {
    for (let tries = 0; tries < 600; tries++) {
        const worker = (await navigator.serviceWorker.getRegistration("."))?.active;
        if (worker?.state === "activated" && (await caches.match("index.html"))) return;
        await new Promise((go) => setTimeout(go, 50));
    }
    throw new Error("the app is not kept for offline use");
}"""


def test_it_works_offline_and_takes_up_a_new_export_without_losing_data(visit, tmp_path):
    site = tmp_path / "site"
    export_app(load(save_small_tree(tmp_path / "t", WORDS)), site, name="old")
    with serving(tmp_path) as host:
        page = visit(f"{host.address}site/", **PHONE)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == [] and '"standalone"' in manifest["data"]
        enter(page, "crane:GGGGG")
        export_app(load(save_small_tree(tmp_path / "t", [*WORDS, "might"])), site, name="new")
        page.reload()
        expect(page.locator("#name")).to_have_text("new")
    page.reload()  # The host is gone now.
    assert board(page) == ["crane"]
    page.goto(f"{host.address}site/index")
    page.get_by_role("link", name="Journal").tap()
    expect(page.locator("#games")).to_contain_text("crane1/6")


def test_an_emptied_cache_is_filled_again_also_at_an_address_without_its_slash(visit, tmp_path):
    export_app(load(save_small_tree(tmp_path / "t", WORDS)), tmp_path / "site")
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">')
    with serving(tmp_path) as host:
        page = visit(host.address)
        # An earlier release took this app to be in the folder above.
        page.evaluate("""localStorage["wordle-tree journal of /"] = '"2026-03-10 crane:GGGGG"'""")
        page.goto(f"{host.address}site#journal")
        page.evaluate(UNTIL_KEPT)
        page.reload()
        assert page.evaluate("async () => caches.delete((await caches.keys())[0])")
        page.reload()
        page.evaluate(UNTIL_KEPT)
    page.reload()  # The host is gone now.
    expect(page.locator("#games")).to_contain_text("crane1/6")


def test_an_export_replaces_no_other_site(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    tree = save_small_tree(tmp_path / "t", WORDS)
    for place, cause in ((tmp_path, "will not replace"), (tree, "it is a file")):
        result = run("wordle-tree", "export", tree, "--format", "app", "-o", place)
        assert result.returncode == 2 and cause in result.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
    with pytest.raises(InputError, match="an app is a folder"):
        export_tree(load(tree), "app")


def firefox(folder, host):
    """All its other requests go to our own host, as their proxy."""
    settings = {"type": 1, "http": '"127.0.0.1"', "ssl": '"127.0.0.1"'}
    settings |= {"http_port": host.server_port, "ssl_port": host.server_port}
    (folder / "profile").mkdir()
    lines = (f'user_pref("network.proxy.{name}", {value});\n' for name, value in settings.items())
    (folder / "profile/user.js").write_text("".join(lines))
    return [shutil.which("firefox-esr"), "--headless", "--profile", folder / "profile"]


def webkit(folder, host):
    program = next(iter(glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")), None)
    return [shutil.which("xvfb-run"), "-a", program]


@pytest.mark.slow
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_the_main_path_in_another_browser(engine, daily_app, tmp_path):
    """It needs Debian's firefox-esr, or its webkit2gtk-driver and xvfb."""
    shutil.copytree(daily_app, tmp_path / "site")
    shutil.copy(ROOT / "tests/web/main_path.js", tmp_path)
    frame = '<iframe width="375" height="553"></iframe>'
    (tmp_path / "index.html").write_text(
        f'{frame}<script type="module" src="main_path.js"></script>'
    )
    with serving(tmp_path) as host:
        if not all(command := engine(tmp_path, host)):
            pytest.skip("that browser is not installed")
        environment = os.environ | {"HOME": str(tmp_path)}
        process = subprocess.Popen(
            [*command, host.address], env=environment, start_new_session=True
        )
        try:
            assert host.posts.get(timeout=180) == "passed"
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
