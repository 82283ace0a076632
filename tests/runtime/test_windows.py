"""What Windows does differently, imitated here."""

import errno
import io
import sys

import pytest

import wordle_checker
from commands import ROOT
from solver_runtime.terminal import is_closed_pipe, prepare_streams, say

GOLDEN = [
    str(ROOT / "tests/golden" / name) for name in ("certified-1.msgpack", "certificate-1.cert")
]


def test_pipes_carry_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in ("stdin", "stdout", "stderr"):
        given = io.BytesIO("🟩⬛".encode() * (name == "stdin"))
        monkeypatch.setattr(sys, name, io.TextIOWrapper(given, "cp1252"))
    prepare_streams()
    say("кошка")
    assert (sys.stdin.read(), sys.stdout.buffer.getvalue().decode()) == ("🟩⬛", "кошка\n")


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == (platform == "win32")
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b"))


def test_the_checker_asks_for_no_more_processes_than_windows_allows(monkeypatch, capsys):
    def crash(processes, *_):
        raise ValueError(f"{processes} processes")

    monkeypatch.setattr(wordle_checker, "ProcessPoolExecutor", crash)
    monkeypatch.setattr(wordle_checker.os, "cpu_count", lambda: 128)
    monkeypatch.setattr(sys, "argv", ["wordle-check", *GOLDEN])
    assert wordle_checker.main() == 2
    assert "no verdict on the tree: ValueError('61 processes')" in capsys.readouterr().err
