"""`build-tree` as a user runs it."""

import os
import subprocess
from collections import Counter

import numpy as np
import pytest

from commands import BIN, run, run_json
from solver_runtime import load
from wordle_compiler import load_game, verify_tree
from wordle_compiler.game.likely import rarities

FAMILY = ["gaunt", "haunt", "jaunt", "taunt", "vaunt", "daunt", "crane", "robot"]
SMALL = ("--answers", "answers.txt", "--guesses", "probes.txt")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers.txt").write_text("\n".join(FAMILY))
    (tmp_path / "probes.txt").write_text("vughs\ndight\ntaxis\nrobes\nrobin\n")
    return tmp_path


def test_the_headline_command():
    result = run("build-tree", "--opener", "LYRIC, Upset nomad")
    assert result.returncode == 0
    assert "total 9,818" in result.stdout
    assert "proven optimal" in result.stdout
    assert "wordle-solve --tree lyric-upset-nomad.msgpack" in result.stdout
    assert load("lyric-upset-nomad.msgpack").root.after("YBBBB").guess == "upset"


def test_pasting_the_suggested_lines_mends_the_tree(folder):
    options = (*SMALL, "--strategy", "frequency", "--max-guesses", "4")
    failed = run("build-tree", *options)
    assert failed.returncode == 1
    lines = [line for line in failed.stdout.splitlines() if "-> " in line and "#" in line]
    (folder / "rules.txt").write_text("\n".join(lines))
    mended = run_json("build-tree", *options, "--overrides", "rules.txt")
    assert mended["solved"] == len(FAMILY)
    assert len(mended["overrides"]) == len(lines) > 0


def test_an_override_has_a_cost_and_an_unreached_one_is_reported(folder):
    (folder / "rules.txt").write_text("# mine\nrobot:BBBBG -> taunt\ncrane:BBYGB -> vughs\n")
    options = (*SMALL, "--opener", "robot", "--overrides", "rules.txt")
    assert "line 3 is not used" in run("build-tree", *options).stderr
    result = run_json("build-tree", *options)
    assert result["unreached_overrides"] == [3]
    assert result["overrides_cost"] > 0
    assert result["proven"]


def test_saving_overrides_keeps_what_the_user_wrote(folder):
    mine = "# my notes\ncrane:BBYGB -> vughs  # never reached\n"
    (folder / "rules.txt").write_text(mine)
    options = (*SMALL, "--strategy", "frequency", "--max-guesses", "4", "--overrides", "rules.txt")
    run_json("build-tree", *options, "--repair", "--save-overrides", "rules.txt", "-o", "a")
    assert (folder / "rules.txt").read_text().startswith(mine)
    run_json("build-tree", *options, "-o", "b")
    assert (folder / "a").read_bytes() == (folder / "b").read_bytes()


def test_hard_mode_leaves_the_opener_where_it_is_illegal():
    result = run_json("build-tree", *SMALL, "--opener", "crane,vughs", "--mode", "hard", code=1)
    assert result["left_opener"] == 7
    assert result["endgames"][0]["position"] == "crane:BBYGB"


def test_likely_words_come_first():
    game = load_game()
    rarity = dict(zip(game.guesses, rarities(game, game.guesses), strict=True))
    in_order = ["crane", "bumpy", "gofer", "kazoo", "gunky", "rumpy", "roses", "jills"]
    assert sorted(set(in_order), key=rarity.get) == in_order
    games = verify_tree(load("tarse")).others.games
    left = Counter(rows[:turn] for rows in games.values() for turn in range(len(rows)))
    toss_ups = Counter()  # With more than two words left, a better split may come first.
    for word, rows in games.items():
        earlier = rows[-2][0] if len(rows) > 1 else None
        if earlier in games and games[earlier][:-1] == rows[:-2] and left[rows[:-2]] == 2:
            toss_ups[np.sign(rarity[earlier] - rarity[word])] += 1
    assert toss_ups[-1] > 100
    assert toss_ups[1] == 0


def test_hard_mode_tries_everyday_words_before_their_obscure_neighbours():
    games = verify_tree(load("salet-hard")).others.games
    for word, obscure in (("bumpy", {"rumpy", "tumpy"}), ("gofer", {"yoker", "doter", "goier"})):
        assert not obscure & {guess for guess, _ in games[word]}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--opener", "lyrix"], "lyric"),
        (["--opener", ","], "names no word"),
        (["--opener", "lyric,upset,nomad", "--max-guesses", "2"], "does not fit"),
        (["--opener", "qajaq", "-o", "missing/tree"], "folder does not exist"),
        (["--opener", "qajaq", "-o", "."], "it is a folder"),
        ([*SMALL, "-o", "answers.txt"], "also an input"),
        (["--probe-below", "3"], "only for --strategy entropy, largest"),
        (["--leave-at", "-1"], "--leave-at"),
        (["--jobs", "0"], "--jobs"),
        (["--time-limit", "nan"], "--time-limit"),
        (["--memory", "lots"], "--memory"),
        (["--cover", "safe", "--strategy", "entropy"], "--cover safe"),
        (["--repair", "--checkpoint", "c"], "one exact search"),
        (["--save-overrides", "rules.txt"], "--repair"),
    ],
)
def test_bad_usage_writes_nothing(options, cause, folder):
    before = {file: file.read_bytes() for file in folder.iterdir()}
    result = run("build-tree", *options)
    assert result.returncode == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_matrix_past_the_limit_is_refused(folder):
    (folder / "many.txt").write_text("\n".join(f"{n:08}" for n in range(100_000)))
    result = run("build-tree", "--answers", "many.txt")
    assert result.returncode == 2
    assert "past the limit of 8 GB" in result.stderr


def test_a_failed_write_leaves_the_old_tree(folder):
    resource = pytest.importorskip("resource")
    run_json("build-tree", *SMALL, "-o", "tree")
    old, files = (folder / "tree").read_bytes(), set(folder.iterdir())
    result = run(
        "build-tree",
        *(*SMALL, "--opener", "robot", "-o", "tree"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert result.returncode == 2
    assert "cannot write tree" in result.stderr
    assert ((folder / "tree").read_bytes(), set(folder.iterdir())) == (old, files)


def test_a_reader_that_stops_early_changes_no_exit_code():
    for command in (["export", "tarse", "--format", "paths"], ["verify", "tarse"]):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([BIN / "wordle-tree", *command], **pipes) as process:
            process.stdout.close()
            assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("fault", ["MemoryError", "ImportError('failed to map segment')"])
def test_running_out_of_memory_at_import_is_no_faulty_tree(fault, tmp_path):
    (tmp_path / "numpy.py").write_text(f"raise {fault}")
    result = run("wordle-tree", "verify", "tarse", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert result.returncode == 2
    assert "memory" in result.stderr


def test_a_save_sweeps_up_after_killed_ones_and_keeps_off_its_input(tmp_path):
    (tmp_path / "words").write_text("con\ncat\n")
    (tmp_path / "other name").hardlink_to(tmp_path / "words")
    for name in (".con_.msgpack.0123abcd.tmp", ".con_.msgpack.notes.tmp"):
        (tmp_path / name).touch()
    build = ("build-tree", "--answers", "words", "--opener", "con")
    assert "also an input" in run(*build, "-o", "other name", cwd=tmp_path).stderr
    assert run_json(*build, cwd=tmp_path)["file"] == "con_.msgpack"
    assert [file.name for file in tmp_path.glob(".*")] == [".con_.msgpack.notes.tmp"]
