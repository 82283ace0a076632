"""Where past answers come from: the bundled list, a user's file, and an address."""

import threading
import time
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest

from solver_runtime import load
from wordle_compiler import InputError, backtest, downloads, load_game, verify_tree
from wordle_compiler.game.rules import fingerprint

TODAY = date.today()


def day(offset, word):
    return f"{TODAY + timedelta(offset)} {word}\n"


def used(past):
    return load_game(past=past).daily.used


def test_the_bundled_history():
    words = used("bundled")
    assert (len(words), fingerprint(words)[:16]) == (1564, "a2bd26f7e3e58bf2")
    assert load_game(past="none") == load_game(weights="daily")


@pytest.mark.parametrize("name", ["daily", "daily-hard", "daily-common"])
def test_the_daily_trees_win_every_listed_or_used_answer(name):
    report = verify_tree(load(name), [*load_game().answers, *used("bundled")])
    assert report.ok


def test_today_and_later_days_are_not_past_and_are_not_shown():
    days = [day(-1, "crane"), day(0, "gofer"), day(5, "zzzzz")]
    assert used(days) == ("crane",)
    assert [each.word for each, _ in backtest(load("daily"), days).games] == ["crane"]


def test_a_stale_history_says_how_many_days_are_missing(tmp_path):
    (tmp_path / "past").write_text(day(-31, "crane"))
    with pytest.warns(UserWarning, match="30 days are missing") as warned:
        used(tmp_path / "past")
    assert len(warned) == 1


def test_a_file_wins_over_a_keyword_and_a_journal_is_a_history(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bundled").write_text(day(-1, "normal salet:BYBYB crane:GGGGG"))
    assert used("bundled") == ("crane",)


@pytest.fixture
def site(own_cache, monkeypatch):
    """A server on loopback. Set its `body`, `status` and `delay`; it counts its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            time.sleep(server.delay)
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body.encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # A client that has given up closes the connection.
    vars(server).update(requests=0, status=200, delay=0, body=day(-1, "crane"))
    server.address = f"http://127.0.0.1:{server.server_port}/past.txt"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def wait_a_day(monkeypatch):
    monkeypatch.setattr(downloads, "date", Mock(today=lambda: TODAY + timedelta(1)))


def test_an_address_is_fetched_once_a_day(site, monkeypatch):
    assert used(site.address) == used(site.address) == ("crane",)
    site.body += day(-2, "robot")
    wait_a_day(monkeypatch)
    assert (used(site.address), site.requests) == (("crane", "robot"), 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"status": 404}, "404"),
        ({"delay": 1}, "did not arrive within"),
        ({"body": "crane\n" * 100}, "larger than the limit"),
        ({"body": "<!DOCTYPE html><p>about these words</p>"}, "web page"),
        ({"body": ""}, "holds no answers"),
    ],
)
def test_the_kept_copy_serves_when_the_address_fails(site, monkeypatch, change, cause):
    used(site.address)
    wait_a_day(monkeypatch)
    vars(site).update(change)
    monkeypatch.setattr(downloads, "SECONDS", 0.5 if "delay" in change else 60)
    monkeypatch.setattr(downloads, "MAX_BYTES", 200)
    for _ in range(2):
        with pytest.warns(UserWarning, match=f"{cause}.*using the copy of"):
            assert used(site.address) == ("crane",)
    assert site.requests == 2
    with pytest.raises(InputError, match=cause):
        used(f"{site.address}?other")
