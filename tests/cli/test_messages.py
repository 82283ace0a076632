"""A message that advises an option names one that the command has, or names the other command."""

import re
import subprocess

import pytest

from commands import run
from small_trees import save_small_tree

CASES = [
    ("wordle-tree import", "paths --answers answers --guesses guesses -o new", "not covered"),
    ("wordle-tree verify", "tree", "not covered"),
    ("wordle-tree verify", "tree --answers korean", "--length"),
    ("wordle-tree crib", "--answers answers --opener bat,cat --mode hard", "one word"),
    ("wordle-solve", "--tree tree --answer hat", "does not reach"),
    ("wordle-solve", "--past latin", "save it as UTF-8"),
    ("wordle-solve", "--past control", "save it as UTF-8"),
]


@pytest.mark.parametrize(("command", "arguments", "message"), CASES)
def test_advice_can_be_followed(command, arguments, message, tmp_path):
    save_small_tree(tmp_path / "tree", ["bat", "cat"], ["hat"], cover="answers")
    files = {"answers": "bat cat", "guesses": "hat", "paths": "bat\nbat,cat"}
    for name, text in (files | {"latin": "cafés", "control": "cigar\x01"}).items():
        (tmp_path / name).write_text(text, "latin-1")
    (tmp_path / "korean").write_text("가방 바닥 고양이", "utf-8")
    result = run(*command.split(), *arguments.split(), cwd=tmp_path, stdin=subprocess.DEVNULL)
    output = result.stdout + result.stderr
    assert message in output
    for other, option in re.findall(r"(build-tree )?(--[a-z-]+)", output):
        assert option in run(*(other or command).split(), "--help").stdout, output


@pytest.mark.parametrize("option", ["--answers", "--overrides", "--opener"])
def test_an_option_for_one_value_is_refused_when_given_twice(option, tmp_path):
    result = run("build-tree", option, "crane", option, "slate", cwd=tmp_path)
    assert result.returncode == 2 and f"{option} takes one value" in result.stderr
