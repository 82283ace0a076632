"""Where past answers come from: the bundled list, a user's file, and an address."""

import gzip
import ssl
import threading
import time
import warnings
from base64 import b64encode
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock
from urllib.error import URLError

import pytest

from commands import run, run_json
from solver_runtime import load
from wordle_compiler import InputError, backtest, load_game, verify_tree
from wordle_compiler.game.rules import fingerprint
from wordle_compiler.system import downloads

pytestmark = pytest.mark.filterwarnings("ignore:--past lacks")

TODAY, FIRST_DAY, LAST_BUNDLED = date.today(), date(2021, 6, 19), date(2025, 9, 29)
BUNDLED = load_game(past="bundled").daily.used
UNUSED = [word for word in load_game().guesses if word not in set(BUNDLED)]


def day(offset, word):
    return f"{TODAY + timedelta(offset)} {word}\n"


def used(past):
    return load_game(past=past).daily.used


def own(past):
    return used(["none", past])


def dated(words):
    return "".join(f"{FIRST_DAY + timedelta(at)} {word}\n" for at, word in enumerate(words))


@pytest.fixture
def write(tmp_path):
    def write(text, name="past"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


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
    assert own(days) == ("crane",)
    assert [each.word for each, _ in backtest(load("daily"), days).games] == ["crane"]


def test_a_stale_history_says_how_many_days_are_missing(write):
    path = write(day(-31, "crane"))
    for past, missing in ((["none", path], 30), (path, (TODAY - LAST_BUNDLED).days - 2)):
        with pytest.warns(UserWarning, match=f" {missing:,} days are missing") as warned:
            used(past)
        assert len(warned) == 1


def test_files_add_to_the_bundled_answers_unless_none_is_given(write):
    first, second = write(day(-1, "gofer")), write("oxbow\n", "more")
    assert set(used(first)) == {*BUNDLED, "gofer"}
    assert set(used([first, second])) == {*BUNDLED, "gofer", "oxbow"}
    assert used([first, "none", second]) == ("gofer", "oxbow")
    assert set(used(["bundled", ["gofer"]])) == {*BUNDLED, "gofer"}
    options = ("wordle-tree", "advise", "bacon:YBBGB", "--past", write("robot\nelbow\n"))
    assert run_json(*options)["candidates"][0] == "oxbow"
    assert run_json(*options, "--past=none")["candidates"][0] == "throb"


@pytest.mark.parametrize(
    "past",
    [
        ["gofer", "oxbow"],
        {"gofer", "oxbow"},
        [day(-2, "gofer"), day(-1, "oxbow")],
        {TODAY - timedelta(2): "gofer", TODAY - timedelta(1): "oxbow"},
    ],
    ids=["words", "a set", "lines", "a dict"],
)
def test_answers_from_python_add_to_the_bundled_ones_as_a_file_does(past):
    assert set(used(past)) == {*BUNDLED, "gofer", "oxbow"}
    assert own(past) == ("gofer", "oxbow")


def test_an_empty_list_leaves_the_bundled_answers_and_a_false_one_is_refused():
    assert used([]) == BUNDLED
    with pytest.raises(InputError, match="not the daily game's history"):
        used(dated(UNUSED[:3]).splitlines())


def test_the_bundled_answers_are_left_out_before_their_last_day(write):
    path = write("2025-01-01 crane\n")
    assert load_game(past=path, as_of="2025-09-29").daily.used == ("crane",)
    assert load_game(past=path, as_of="2025-09-30").daily.used == BUNDLED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (dated([*BUNDLED[:500], *UNUSED[:100]]), "on 100 of its 600 days.*first on 2022-11-01"),
        ("\n".join(UNUSED[: (TODAY - FIRST_DAY).days + 1]), "there have been only"),
        ("\n".join(UNUSED[: (TODAY - LAST_BUNDLED).days]), "days since 2025-09-29"),
        ("\n".join([*BUNDLED[:1000], *UNUSED[:200]]), "lacks 564 of the bundled answers"),
    ],
    ids=["other words", "too many", "too many new ones", "other words without dates"],
)
def test_a_false_history_is_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        used(write(text))
    assert set(own(write(text))) == {line.split()[-1] for line in text.splitlines()}


def test_one_slip_does_not_make_a_history_false(write):
    assert "gofer" in used(write(dated([*BUNDLED[:200], "gofer"])))


@pytest.mark.parametrize(
    "line",
    [
        "{:%b %d} gofer",
        "{:%d %B}: GOFER",
        "{:%m/%d} gofer",
        "{:%B}\n{0:%d} gofer",
        "{0:%b %d} slate\n{1:%b %d} gofer",
        "Today: gofer",
        "Today's answer is GOFER",
        "gofer (today)",
        "Today:\ngofer",
        "{}\nslate\ngofer",
        "{} gofer slate",
        "{} gofer!",
        "{} normal slate:GGGGG\n{0} normal slate:BBBBB gofer",
        "{} normal slate:GGGGG\nToday: gofer",
    ],
)
def test_todays_answer_is_neither_counted_nor_shown(write, line):
    text = day(-1, "crane") + line.replace("{}", "{0}").replace("{:", "{0:")
    path, told = write(text.format(TODAY, TODAY + timedelta(1))), []
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            told += own(path)
        except InputError as error:
            told.append(str(error))
    assert "gofer" not in " ".join([*told, *(str(each.message) for each in warned)]).lower()
    assert set(told) <= {"crane"} or "line 2" in told[0]


def test_a_file_wins_over_a_keyword_and_a_journal_is_a_history(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bundled").write_text(day(-1, "normal gofer:GGGGG"))
    assert set(used("bundled")) == {*BUNDLED, "gofer"}


@pytest.fixture
def site(own_cache, monkeypatch):
    """A server on loopback. Set its `body`, `status`, `to` and `delay`; it counts `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            server.logins.append(self.headers["Authorization"])
            server.paths.append(self.path)
            time.sleep(server.delay)
            is_moved = server.to and self.path.startswith("/past.txt")
            self.send_response(302 if is_moved else server.status, f"about {self.path}")
            self.send_header("Location", server.to)
            self.end_headers()
            self.wfile.write(server.pack(server.body.encode()))

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # A client that has given up closes the connection.
    vars(server).update(requests=0, status=200, delay=0, to="", logins=[], body=day(-1, "crane"))
    vars(server).update(paths=[], pack=bytes)
    server.address = f"http://127.0.0.1:{server.server_port}/past.txt"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def wait_a_day(monkeypatch, days=1):
    monkeypatch.setattr(downloads, "date", Mock(today=lambda: TODAY + timedelta(days)))


def test_an_address_is_fetched_once_a_day(site, monkeypatch):
    assert own(site.address) == own(site.address) == ("crane",)
    site.body += day(-2, "robot")
    wait_a_day(monkeypatch)
    assert (own(site.address), site.requests) == (("crane", "robot"), 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"status": 404}, "404"),
        ({"delay": 1}, "did not arrive within"),
        ({"body": "crane\n" * 100}, "larger than the limit"),
        ({"body": "<!DOCTYPE html><p>about these words</p>"}, "web page"),
        ({"body": "\ufeff<html>about these words</html>"}, "web page"),
        ({"body": ""}, "holds no answers"),
        ({"body": "error"}, "holds no answers"),
        ({"body": "\ufefferror\n"}, "holds no answers"),
        ({"body": "Error: quota limit; retry later"}, "holds no answers"),
        ({"body": "crane\n" * 100, "pack": gzip.compress}, "larger than the limit"),
        ({"pack": lambda data: gzip.compress(data)[:-4]}, "cut short"),
        ({"pack": lambda data: gzip.compress(data)[:10] + bytes(range(255, 200, -1))}, "malformed"),
        ({"to": "ftp://127.0.0.1/past.txt"}, "from http to ftp"),
    ],
)
def test_the_kept_copy_serves_when_the_address_fails(site, monkeypatch, change, cause):
    own(site.address)
    wait_a_day(monkeypatch)
    vars(site).update(change)
    monkeypatch.setattr(downloads, "SECONDS", 0.5 if "delay" in change else 60)
    monkeypatch.setattr(downloads, "MAX_BYTES", 200)
    for _ in range(2):
        with pytest.warns(UserWarning, match=f"{cause}.*using the copy of"):
            assert own(site.address) == ("crane",)
    assert site.requests == 2
    with pytest.raises(InputError, match=cause):
        own(f"{site.address}?other")


@pytest.mark.parametrize(
    "reply",
    [
        "Error: quota limit; retry later",
        "ERROR QUOTA LIMIT",
        "Error\nquota\n",
        "Sorry\nRetry later\n",
        "Error 429",
        "503 Error",
        "Service Unavailable\nTry again in 30 seconds",
        "Too many requests; limit is 100",
        f"Down for maintenance until {TODAY}",
        f"{TODAY} 09:00:00 ERROR [gateway] too many requests",
        '{"error": "quota", "retry": "later"}',
        '{"status": "error", "code": 429}',
        f'{{"error": "quota", "timestamp": "{TODAY}"}}',
    ],
)
def test_an_error_message_never_becomes_past_answers(site, reply):
    body, site.body = site.body, reply
    with warnings.catch_warnings(action="ignore"), pytest.raises(InputError):
        own(site.address)
    site.body = body
    assert own(site.address) == ("crane",)


@pytest.mark.parametrize(
    "reply",
    [
        "crane\nrobot\n",
        "Past answers\nCRANE, ROBOT\n",
        '["crane", "robot"]',
        '[{"word": "crane"}, {"word": "robot"}]',
        "Wordle 1,725 crane\nWordle 1,726 robot",
        "2026-03-10 Tuesday crane\n2026-03-11 Wednesday robot",
        "2026-03-10 normal crane:GGGGG\n2026-03-11 normal robot:GGGGG",
    ],
)
def test_a_short_list_is_no_error_message(site, reply):
    site.body = reply
    with warnings.catch_warnings(action="ignore"):
        assert own(site.address) == ("crane", "robot")


def test_a_reply_may_be_compressed_unasked(site):
    site.pack = gzip.compress
    assert own(site.address) == ("crane",)


def test_a_token_in_the_query_is_sent_but_neither_shown_nor_kept(site, own_cache, monkeypatch):
    address, site.status = f"{site.address}?token=hunter2", 403
    with pytest.raises(InputError) as refusal:
        own(address)
    assert str(refusal.value) == f"cannot fetch {site.address}?...: HTTP Error 403: Forbidden"
    vars(site).update(status=200, body=site.body + day(-2, "zzzzz"))
    with pytest.warns(UserWarning) as warned:
        own(address)
        site.status = 403
        wait_a_day(monkeypatch)
        assert own(address) == ("crane",)
    assert site.paths == ["/past.txt?token=hunter2"] * 3
    assert any(f"{site.address}?..." in str(each.message) for each in warned)
    assert not any("hunter2" in str(each.message) for each in warned)
    (kept,) = own_cache.glob("downloads/*")
    assert b"hunter2" not in kept.read_bytes()
    with pytest.raises(InputError, match=r"txt\?\.\.\.: no such file"):
        load_game(answers=address)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("http://host?mail=me@other", "http://host?..."),
        ("http://host:80?mail=me@other#main", "http://host:80?...#main"),
        ("http://[::1]:80/a@b", "http://[::1]:80/a@b"),
        ("http://me:pa?s/s@host/file?mail=me@other", "http://host/file?..."),
        ("http://host/file?next=http://me:secret@other", "http://host/file?..."),
        ("what?.txt", "what?.txt"),
    ],
)
def test_an_address_is_shown_without_its_secrets(address, shown):
    assert downloads.without_secrets(address) == shown


def test_a_host_ends_at_a_question_mark(site):
    assert own(site.address.replace("/past.txt", "?mail=me@127.0.0.1:1")) == ("crane",)
    assert (site.paths, site.logins) == (["/?mail=me@127.0.0.1:1"], [None])


def test_a_download_never_forgets_a_day(site, monkeypatch):
    site.body = day(-3, "crane") + day(-2, "robot")
    own(site.address)
    site.body = day(-3, "crane") + day(-2, "ro")  # It is cut off, and states no length.
    wait_a_day(monkeypatch)
    with pytest.warns(UserWarning, match="cut short; using the copy|skipped line 2"):
        assert own(site.address) == ("crane", "robot")
    site.body = day(-2, "throb") + day(-1, "gofer")  # It drops old days, and corrects one.
    wait_a_day(monkeypatch, 2)
    assert own(site.address) == ("crane", "gofer", "throb")


def test_a_false_history_does_not_replace_the_copy(site, monkeypatch):
    used(site.address)
    site.body += dated(UNUSED[:3])
    wait_a_day(monkeypatch)
    with pytest.warns(UserWarning, match="contradicts.*using the copy|days are missing"):
        assert used(site.address) == BUNDLED


@pytest.mark.parametrize("password", ["hunter2", "hun/ter2", "hun#ter@2"])
def test_a_password_goes_to_its_server_and_is_never_shown(site, password):
    address = site.address.replace("//", f"//me:{password}@")
    site.status = 404
    with pytest.raises(InputError, match=f"^cannot fetch {site.address}: HTTP Error 404"):
        own(address)
    vars(site).update(status=200, to="/moved.txt", body=site.body + day(-2, "zzzzz"))
    with pytest.warns(UserWarning, match=f"^{site.address}, line 2: skipped"):
        assert own(address) == ("crane",)
    assert site.logins[1:] == [f"Basic {b64encode(f'me:{password}'.encode()).decode()}"] * 2


def test_a_password_does_not_follow_a_redirect_to_another_server(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    site.to = f"http://localhost:{site.server_port}/moved.txt"  # The same one, by another name.
    assert own(site.address.replace("//", "//me:hunter2@")) == ("crane",)
    assert site.logins[0] and site.logins[1] is None


def test_a_suggested_command_has_no_password(site, write):
    address = site.address.replace("//", "//me:hunter2@") + "?token=hunter2"
    options = ("--answers", write("crane\nrobot\n"), "--past", address)
    result = run("wordle-tree", "openers", *options)
    assert f"{site.address}?..." in result.stdout + result.stderr
    assert "hunter2" not in result.stdout + result.stderr


def test_https_is_not_redirected_to_http(site, monkeypatch):
    """The server stands in for one with a certificate."""
    from http.client import HTTPConnection
    from urllib.request import HTTPSHandler

    monkeypatch.setattr(
        HTTPSHandler, "https_open", lambda self, request: self.do_open(HTTPConnection, request)
    )
    site.to = site.address.replace("past", "moved")
    with pytest.raises(InputError, match="redirects from https to http"):
        own(site.address.replace("http", "https"))
    assert site.requests == 1


def test_missing_certificates_are_named(site, monkeypatch):
    failure = URLError(ssl.SSLCertVerificationError(1, "unable to get local issuer certificate"))
    monkeypatch.setattr(downloads, "_get", Mock(side_effect=failure))
    with pytest.raises(InputError, match=r"On a Mac.*Install Certificates"):
        own(site.address)


def test_a_list_leaves_out_the_weighted_words_that_it_forbids(write):
    counts = write("pizza 5\nhttps 4\n")
    with pytest.warns(UserWarning, match="left out words .* nyt guesses: https"):
        game = load_game("nyt", weights=counts)
    assert (game.answers, game.allows("https")) == (("pizza",), False)
    kept = load_game("nyt", weights={"pizza": 5, "https": 4}, guesses=["pizza", "https"])
    assert kept.answers == ("https", "pizza")
