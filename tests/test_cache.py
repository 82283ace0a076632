"""What is kept between runs."""

import os
import shutil
import subprocess
import sys

import pytest

from commands import ROOT
from wordle_compiler.system.cache import Shelf


def test_a_shelf_keeps_its_newest_results(own_cache):
    shelf = Shelf("toys", 2)
    for number in range(3):
        assert shelf.recall(number, lambda n=number: (n,)) == [number]
        for file in (own_cache / "toys").iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert [shelf.get_json(number) for number in range(3)] == [None, [1], [2]]


@pytest.mark.parametrize(
    "changed",
    [
        "solver_runtime/colours.py",
        "wordle_compiler/game/data/nyt-answers.txt",
        "wordle_trees/x.msgpack",
    ],
)
def test_the_key_covers_the_runtime_the_lists_and_the_trees(tmp_path, changed):
    shutil.copytree(ROOT / "solver_runtime", tmp_path / "solver_runtime")
    shutil.copytree(ROOT / "compiler/wordle_compiler", tmp_path / "wordle_compiler")
    shutil.copytree(ROOT / "trees", tmp_path / "wordle_trees")
    line = [
        sys.executable,
        "-c",
        "from wordle_compiler.system.cache import release; print(release())",
    ]
    before = subprocess.check_output(line, cwd=tmp_path)
    with (tmp_path / changed).open("a") as file:
        file.write("\n")
    assert subprocess.check_output(line, cwd=tmp_path) != before
