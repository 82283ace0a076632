"""Checkpoints, Ctrl-C, and a real Dask cluster on the loopback address."""

import json
import logging
import os
import shutil
import signal
import socket
import subprocess
from unittest.mock import patch

import pytest

from clusters import Cluster, wait_for
from commands import BIN, ROOT, run, run_json
from wordle_compiler import Effort, InputError, load_game, search_openers
from wordle_compiler.openers.exhaustive import _Progress
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.searcher import Searcher
from wordle_compiler.search import remote
from wordle_compiler.search.engine import Engine

SEARCH = ("openers", "--list", "original", "--size", "2", "--metric", "expected", "--top", "3")
SEARCH += ("--pool", "answers")
TINY = ("openers", "--answers", ROOT / "tests/golden/words.txt", "--metric", "average")


def result_of(*arguments, **options):
    result = run_json("wordle-tree", *arguments, **options)
    del result["search_seconds"]
    return result


@pytest.fixture(scope="module")
def unbroken():
    return result_of(*SEARCH)


def start(*arguments):
    command = [BIN / "wordle-tree", *map(str, arguments), "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_search_resumes(how, unbroken, tmp_path):
    file = tmp_path / "checkpoint"
    with start(*SEARCH, "--checkpoint", file, "--jobs", "1") as process:
        wait_for(file.exists)
        process.send_signal(how)
        output, _ = process.communicate()
    if how == signal.SIGINT:
        assert process.returncode == 130
        assert json.loads(output)["results"]
        assert not json.loads(output)["proven"]
    done = json.loads(file.read_text())["done_below"]
    assert result_of(*SEARCH, "--checkpoint", file) == unbroken
    assert 0 < done < json.loads(file.read_text())["done_below"]


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (str, ["--top", "4"], "another search (it differs in top)"),
        (lambda text: text[:-30], [], "not a checkpoint"),
        (lambda text: text.replace('"done": []', '"done": [9]'), [], "checksum"),
        (lambda text: text.replace('"version": 1', '"version": 4'), [], "upgrade"),
    ],
)
def test_a_wrong_checkpoint_is_left_alone(change, options, cause, tmp_path):
    file, text = tmp_path / "c", change((ROOT / "tests/golden/checkpoint-1.json").read_text())
    file.write_text(text)
    result = run("wordle-tree", *TINY, *options, "--checkpoint", file)
    assert (result.returncode, file.read_text()) == (2, text)
    assert cause in result.stderr


@pytest.mark.parametrize("version", [1, 3])
def test_the_golden_checkpoint_resumes(version, tmp_path):
    """Each was saved part-way. Version 1 counts by eight words, and becomes version 3."""
    file = shutil.copy(ROOT / f"tests/golden/checkpoint-{version}.json", tmp_path / "c")
    saved, game = json.loads(file.read_text()), load_game(answers=TINY[2])
    step, judged = 8 if version == 1 else 1, set()
    done = [*range(saved["done_below"]), *saved["done"]]
    done = {step * number + at for number in done for at in range(step)}

    def spy(self, batch, leaders, real=Searcher.run):
        judged.update(batch.columns)
        return real(self, batch, leaders)

    with patch.object(Searcher, "run", spy):
        ranking = search_openers(game, 1, "average", effort=Effort(checkpoint=file))
    assert done
    assert judged == set(range(40)) - done != set()
    assert ranking.results == search_openers(game, 1, "average").results
    assert json.loads(file.read_text())["version"] == 3
    assert result_of(*TINY, "--checkpoint", file) == result_of(*TINY)


def test_the_time_left_is_not_judged_by_the_promising_words():
    searcher = Searcher(Engine(load_game("original"), Effort(1, memory=64)), Query(1, "average"))
    with patch("time.monotonic", return_value=0) as clock:
        progress = _Progress(searcher, Leaders(1, 10**6))
        for is_promising, seconds in [(True, 60)] * 72 + [(False, 1)] * 300:
            clock.return_value += seconds
            progress.count(1, is_promising)
        assert progress.describe() == "2.87% of 12,972 openers, about 3:30:00 left"


def test_a_checkpoint_resumes_whose_weight_was_rounded_to_true(tmp_path):
    (tmp_path / "weights").write_text("cat 3000000\nbat 1\nhat 5\n")
    (tmp_path / "past").write_text("bat\n")
    shutil.copy(ROOT / "tests/golden/checkpoint-1-rounded.json", tmp_path / "c")
    search = ("openers", "--weights", "weights", "--past", "past", "--metric", "entropy")
    assert result_of(*search, "--checkpoint", "c", cwd=tmp_path) == result_of(*search, cwd=tmp_path)


def test_a_build_without_an_opener_takes_a_checkpoint(tmp_path):
    build = ("build-tree", "--answers", ROOT / "tests/golden/words.txt")
    run_json(*build, "-o", "plain", cwd=tmp_path)
    for _ in range(2):
        assert run_json(*build, "-o", "kept", "--checkpoint", "c", cwd=tmp_path)["proven"]
        assert (tmp_path / "kept").read_bytes() == (tmp_path / "plain").read_bytes()


def test_a_build_with_an_opener_resumes_from_its_golden_checkpoint(tmp_path):
    lists = ("--answers", ROOT / "tests/golden/words.txt", "--list", "nyt")
    build = ("build-tree", *lists, "--opener", "fuzzy", "--jobs", "1", "-o", "t")
    shutil.copy(ROOT / "tests/golden/checkpoint-2.json", tmp_path / "c")
    nodes = [run_json(*build, "--checkpoint", "c", cwd=tmp_path)["nodes"] for _ in range(2)]
    assert nodes[1] <= nodes[0] < run_json(*build[:-1], "plain", cwd=tmp_path)["nodes"]
    assert (tmp_path / "t").read_bytes() == (tmp_path / "plain").read_bytes()
    other = run("build-tree", *lists, "--opener", "crane", "--checkpoint", "c", cwd=tmp_path)
    assert "differs in opener" in other.stderr


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker(unbroken, tmp_path):
    file = tmp_path / "checkpoint"
    with Cluster(tmp_path) as cluster:
        address, workers = cluster.start(2)
        with start(*SEARCH, "--scheduler", address, "--checkpoint", file) as process:
            wait_for(file.exists)
            workers[0].kill()
            done = json.loads(file.read_text())["done_below"]
            output, errors = process.communicate()
        build = ("build-tree", "--opener", "salet", "--mode", "hard", "--cover", "all")
        build += ("-o", tmp_path / "t")
        here = run_json(*build, "--scheduler", address)["nodes"]
        first = ("openers", "--list", "original", "--metric", "average", "--pool", "answers")
        assert result_of(*first, "--scheduler", address) == result_of(*first)
    assert (tmp_path / "t").read_bytes() == (ROOT / "trees/salet-hard.msgpack").read_bytes()
    assert here < run_json(*build)["nodes"] / 2
    assert process.returncode == 0, errors
    assert done < json.loads(file.read_text())["done_below"]
    assert json.loads(output) | {"search_seconds": 0} == unbroken | {"search_seconds": 0}


def searches_held(address):
    from distributed import Client

    probe = "len(__import__('wordle_compiler.search.worker').search.worker._searches)"
    with Client(address, set_as_default=False) as client:
        return sum(client.run(eval, probe, {}).values())


@pytest.mark.slow
def test_a_search_that_stops_frees_its_workers_and_two_can_share_them(unbroken, tmp_path):
    endless = ("build", "--opener", "qajaq", "--answers", "all", "-o", tmp_path / "t")
    with Cluster(tmp_path) as cluster:
        address, _ = cluster.start(1, threads=2)
        with start(*endless, "--scheduler", address) as process:
            wait_for(lambda: searches_held(address))
            process.kill()
        wait_for(lambda: not searches_held(address))
        with (
            start(*SEARCH, "--scheduler", address) as one,
            start(*SEARCH, "--scheduler", address) as two,
        ):
            wait_for(lambda: searches_held(address) == 2)
            results = [json.loads(process.communicate()[0]) for process in (one, two)]
        wait_for(lambda: not searches_held(address))
    assert [result["results"] for result in results] == [unbroken["results"]] * 2


def test_any_number_of_workers_may_die(unbroken, tmp_path):
    with Cluster(tmp_path) as cluster:
        cluster.settings = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
        address, workers = cluster.start(3)
        with start(*SEARCH, "--scheduler", address) as process:
            wait_for(lambda: searches_held(address) == 3)
            for worker in workers[:2]:
                worker.kill()
            output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert json.loads(output)["results"] == unbroken["results"]


@pytest.mark.parametrize(
    ("how", "limit", "code"),
    [
        (signal.SIGKILL, 600, 2),
        pytest.param(signal.SIGSTOP, 8, 0, marks=pytest.mark.slow),
        pytest.param(signal.SIGSTOP, 600, 2, marks=pytest.mark.slow),
    ],
)
def test_a_scheduler_that_dies_or_hangs(how, limit, code, tmp_path):
    file, long = tmp_path / "c", ("openers", "--size", "2", "--metric", "expected")
    with Cluster(tmp_path) as cluster:
        address, _ = cluster.start(1)
        with start(
            *long, "--scheduler", address, "--checkpoint", file, "--time-limit", limit
        ) as process:
            wait_for(file.exists)
            cluster.scheduler.send_signal(how)
            file.unlink()
            _, errors = process.communicate(timeout=100)
    notes = [line for line in errors.splitlines() if not line.startswith("[")]
    assert (process.returncode, len(notes)) == (code, code // 2), errors
    assert all("the scheduler" in note for note in notes)
    assert json.loads(file.read_text())["leaders"]


def test_an_adaptive_cluster_grows_from_nothing_and_the_hosts_logging_is_left_alone(
    monkeypatch, caplog
):
    """Its first worker is kept from answering, so that the search needs a second."""
    from distributed import LocalCluster

    def greet(self, real=remote.RemoteWorker._greet):
        wait_for(lambda: len(cluster.scheduler.workers) == 2)
        return real(self)

    monkeypatch.setattr(remote.RemoteWorker, "_greet", greet)
    monkeypatch.setattr("wordle_compiler.search.cluster._ROLL_CALL_SECONDS", 0.1)
    game, local = load_game(answers=TINY[2]), {"host": "127.0.0.1", "protocol": "tcp://"}
    local |= {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=0, threads_per_worker=1, **local) as cluster:
        cluster.adapt(maximum=2, interval="100ms")
        effort = Effort(1, memory=1 << 20, scheduler=cluster.scheduler_address)
        with pytest.warns(UserWarning, match="waiting for one to join|has left"):
            ranking = search_openers(game, 1, "average", effort=effort)
        wait_for(lambda: not cluster.scheduler.tasks)
    assert ranking.proven and ranking.results == search_openers(game, 1, "average").results
    for name in ("asyncio", "tornado.application"):
        logging.getLogger(name).error("heard from %s", name)
        assert f"heard from {name}" in caplog.text


def test_a_failed_save_is_a_warning(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "in use")

    game, effort = load_game(answers=TINY[2]), Effort(checkpoint=tmp_path / "c")
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.warns(UserWarning, match="in use; the search goes on"):
        assert search_openers(game, 1, "average", effort=effort).proven
    assert not list(tmp_path.iterdir())


def test_a_worker_of_another_release(tmp_path):
    copy = shutil.copytree(ROOT / "compiler/wordle_compiler", tmp_path / "old/wordle_compiler")
    with (copy / "openers/units.py").open("a") as source:
        source.write("# Another release.\n")
    with Cluster(tmp_path) as cluster:
        address, _ = cluster.start(1, PYTHONPATH=str(copy.parent))
        result = run("wordle-tree", *TINY, "--scheduler", address)
    assert result.returncode == 2
    assert "install the same release" in result.stderr


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr("wordle_compiler.search.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours, pytest.raises(InputError, match="no Dask scheduler answers"):
        ours.bind(("127.0.0.1", 0))  # Held, and never listened on.
        effort = Effort(scheduler=f"127.0.0.1:{ours.getsockname()[1]}")
        search_openers(load_game(answers=TINY[2]), 1, "average", effort=effort)


def test_without_dask(tmp_path):
    (tmp_path / "distributed.py").write_text("raise ImportError")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = run("wordle-tree", *TINY, "--scheduler", "unused", env=environment)
    assert result.returncode == 2
    assert "[cluster]" in result.stderr
