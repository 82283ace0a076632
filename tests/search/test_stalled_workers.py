"""Searches on a real local cluster whose workers freeze, are paused for memory, or come back.

Each stall is tied to an event of the search, and no test depends on how long something takes.
"""

import json
import os
import signal
import time
from concurrent.futures import wait
from contextlib import ExitStack
from unittest.mock import patch

import pytest

from clusters import Cluster, wait_for
from commands import ROOT
from wordle_compiler import Effort, InputError, build_tree, load_game, search_openers
from wordle_compiler.openers.ledger import Ledger
from wordle_compiler.search import cluster, remote
from wordle_compiler.system.effort import in_the_background

STALLS = {"frozen": "does not answer", "paused": "is paused for lack of memory"}
WORDS = ROOT / "tests/golden/words.txt"


class Worker:
    def __init__(self, client, address, process):
        self.client, self.address, self.process = client, address, process

    def stall(self, how):
        if how == "frozen":
            self.process.send_signal(signal.SIGSTOP)
        else:
            self._pause_above(1e-9, "paused")

    def recover(self):
        self.process.send_signal(signal.SIGCONT)
        self._pause_above(0.8, "running")

    def _pause_above(self, share, status):
        """Dask's own monitor pauses a worker that uses more than this share of its memory."""

        def set_share(dask_worker):
            dask_worker.memory_manager.memory_pause_fraction = share

        self.client.run(set_share, workers=[self.address])
        wait_for(lambda: self.client.scheduler_info()["workers"][self.address]["status"] == status)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    from distributed import Client

    with Cluster(tmp_path_factory.mktemp("cluster")) as ours:
        address, processes = ours.start(2)
        with Client(address, set_as_default=False) as client:
            addresses = {pid: worker for worker, pid in client.run(os.getpid).items()}
            yield address, [Worker(client, addresses[p.pid], p) for p in processes]


@pytest.fixture
def address(running, monkeypatch):
    monkeypatch.setattr(cluster, "_ROLL_CALL_SECONDS", 0.1)
    return running[0]


@pytest.fixture(params=STALLS)
def how(request, monkeypatch):
    if request.param == "frozen":
        monkeypatch.setattr(remote, "SILENT_SECONDS", 1)
    return request.param


@pytest.fixture
def workers(running):
    with ExitStack() as stack:
        for worker in running[1]:
            stack.callback(worker.recover)
        yield running[1]


def rank_pairs(**effort):
    """The result, and the numbers of the units that were counted. None may count twice."""
    game, done = load_game(answers=WORDS), []

    def spy(self, number, real=Ledger.mark_done):
        done.append(number)
        real(self, number)

    with patch.object(Ledger, "mark_done", spy):
        ranking = search_openers(game, 2, "expected", effort=Effort(1, memory=1 << 20, **effort))
    assert len(done) == len(set(done))
    return ranking.proven, ranking.results, ranking.ties, sorted(done)


def build(**effort):
    game = load_game(answers=load_game("original").answers[::8])
    result = build_tree(game, "alert", effort=Effort(1, memory=1 << 20, **effort))
    return result.data


@pytest.fixture
def told(monkeypatch):
    """Call it for all the warnings and notes so far, as a program prints them."""
    lines = []
    monkeypatch.setattr(cluster, "warn", lambda text: lines.append(f"warning: {text}"))
    monkeypatch.setattr(cluster, "note", lines.append)
    return lambda: "\n".join(lines)


def stall_with_a_unit(monkeypatch, how, victim, other, is_relieved=True):
    """The other worker is held back until the victim has stalled and been sent a unit."""
    other.stall("paused")

    def send(self, units, real=remote.RemoteWorker.send):
        if self.address == victim.address:
            monkeypatch.setattr(remote.RemoteWorker, "send", real)
            victim.stall(how)
            if is_relieved:
                other.recover()
        real(self, units)

    monkeypatch.setattr(remote.RemoteWorker, "send", send)


@pytest.mark.parametrize(
    ("how", "search"),
    [
        ("frozen", rank_pairs),
        pytest.param("frozen", build, marks=pytest.mark.slow),
        pytest.param("paused", rank_pairs, marks=pytest.mark.slow),
        pytest.param("paused", build, marks=pytest.mark.slow),
    ],
    indirect=["how"],
)
def test_a_worker_that_stalls_with_a_unit(how, search, address, workers, monkeypatch, told):
    stall_with_a_unit(monkeypatch, how, *workers)
    assert search(scheduler=address) == search()
    assert f"worker {workers[0].address} {STALLS[how]}" in told()


@pytest.mark.slow
def test_a_worker_that_stalled_before_the_search(how, address, workers):
    workers[0].stall(how)
    assert rank_pairs(scheduler=address) == rank_pairs()


@pytest.mark.slow
@pytest.mark.parametrize("how", ["frozen"], indirect=True)
def test_a_worker_that_freezes_with_a_result(how, address, workers, monkeypatch):
    workers[1].stall("paused")

    def fetch(self, keys, real=remote.RemoteWorker._fetch):
        monkeypatch.setattr(remote.RemoteWorker, "_fetch", real)
        workers[0].stall(how)
        workers[1].recover()
        return real(self, keys)

    monkeypatch.setattr(remote.RemoteWorker, "_fetch", fetch)
    assert rank_pairs(scheduler=address) == rank_pairs()


@pytest.mark.slow
def test_a_result_that_arrives_twice_counts_once(address, monkeypatch):
    def twice(self, real=remote.RemoteWorker.collect):
        late, self.earlier = getattr(self, "earlier", {}), real(self)
        return late | self.earlier

    monkeypatch.setattr(remote.RemoteWorker, "collect", twice)
    assert rank_pairs(scheduler=address) == rank_pairs()


@pytest.mark.slow
def test_the_only_worker_comes_back(how, address, workers, monkeypatch, told):
    stall_with_a_unit(monkeypatch, how, *workers, is_relieved=False)
    outcome = in_the_background(lambda: rank_pairs(scheduler=address))
    wait_for(lambda: "it gets no work" in told().partition(f"{workers[0].address} ")[2])
    workers[0].recover()
    assert outcome.result(150) == rank_pairs()
    assert f"Worker {workers[0].address} is back." in told()


@pytest.mark.slow
@pytest.mark.parametrize("search", [rank_pairs, build])
def test_with_no_healthy_worker_the_error_names_the_cause(
    how, search, address, workers, monkeypatch, tmp_path
):
    monkeypatch.setattr(cluster, "_WORKERLESS_SECONDS", 1.5)
    for worker in workers:
        worker.stall(how)
    with pytest.raises(InputError, match="no worker has been able to work") as error:
        search(scheduler=address, checkpoint=tmp_path / "c")
    assert STALLS[how] in str(error.value)
    assert json.loads((tmp_path / "c").read_text())["search"]
    assert search(checkpoint=tmp_path / "c") == search()


@pytest.mark.slow
@pytest.mark.parametrize("time_limit", [None, 1], ids=["Ctrl-C", "time limit"])
def test_a_search_stops_while_all_workers_stall(how, time_limit, address, workers, told):
    for worker in workers:
        worker.stall(how)
    game, effort = load_game(answers=WORDS), Effort(1, time_limit, 1 << 20, scheduler=address)
    outcome = in_the_background(lambda: search_openers(game, 2, "expected", effort=effort))
    if time_limit is None:
        wait_for(lambda: STALLS[how] in told())
        effort.interrupt()
    assert not outcome.result(150).proven


@pytest.mark.slow
def test_no_time_left_is_shown_while_nothing_moves(how, address, workers):
    workers[1].stall("paused")
    game, effort = load_game("original"), Effort(1, memory=1 << 20, scheduler=address)
    outcome = in_the_background(lambda: search_openers(game, 2, "expected", effort=effort))
    wait_for(lambda: " left" in effort.progress())
    workers[0].stall(how)
    wait_for(lambda: "%" in (text := effort.progress()) and " left" not in text)
    workers[1].recover()
    wait_for(lambda: " left" in effort.progress())
    effort.interrupt()
    assert not outcome.result(150).proven


def test_only_missing_heartbeats_make_a_busy_worker_silent():
    with patch("time.monotonic", return_value=0) as clock:
        worker = remote.RemoteWorker(None, "w", None, heard=0)
        worker.tasks = {0: "a unit that takes an hour"}
        info = {"status": "running", "metrics": {"task_counts": {"executing": 1}}}
        for clock.return_value in range(3600):
            worker.update(info | {"last_seen": 10**9 + clock.return_value})
            assert not worker.trouble
        worker.update(info | {"last_seen": 0, "status": "paused"})
        assert worker.is_finishing
        clock.return_value += remote.SILENT_SECONDS + 1
        assert "does not answer" in worker.trouble
        assert not worker.is_finishing


@pytest.mark.slow
def test_a_long_unit_is_no_stall(running, told):
    effort = Effort(1, scheduler=running[0])
    outcome = in_the_background(
        lambda: build_tree(load_game(answers="all"), "qajaq", effort=effort)
    )
    wait_for(lambda: "positions solved" in effort.progress())
    time.sleep(3 * remote.SILENT_SECONDS)
    progress = effort.progress()
    effort.interrupt()
    wait([outcome])
    assert progress.startswith("0 of")
    assert "worker" not in told()


@pytest.mark.slow
def test_the_version_warning_keeps_its_lines(address, monkeypatch, told):
    from distributed import versions

    real = versions.get_versions()
    ours = real | {"packages": real["packages"] | {"msgpack": "0.0.1"}}
    monkeypatch.setattr(versions, "get_versions", lambda: ours)
    with cluster.connect(Effort(scheduler=address)):
        lines = told().splitlines()
    assert lines[0] == "warning: Dask reports: Mismatched versions found"
    assert any(line.startswith("| msgpack | 0.0.1") for line in lines)
