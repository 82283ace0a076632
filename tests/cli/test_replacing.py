"""An output replaces only bytes that we wrote, and never a proof or a better tree."""

import errno
import os
import socket
import stat
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from commands import BIN, run
from small_trees import small_tree
from solver_runtime import load
from wordle_compiler import InputError
from wordle_compiler.cli.app import app_called
from wordle_compiler.proof.verifier import TreeFile
from wordle_compiler.system.files import replace_file

GAME = "--answers answers.txt --guesses probes.txt"
REPAIR = f"build {GAME} --opener crane --max-guesses 5 --strategy frequency --repair"
EXPORTS = ("paths", "selby", "json", "dot", "html", "js")
JOURNAL = "2026-03-10 salet:BBBBG robot:GGGGG\n"
RULE = "crane:BBYGB -> dight  # mine\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, own_cache, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("answers.txt").write_text("gaunt haunt jaunt taunt vaunt daunt crane robot")
    Path("probes.txt").write_text("vughs dight taxis")
    Path("proven").write_bytes(small_tree(["crane", "robot"], [], ["crane"], proven=True))
    Path("paths.txt").write_text("crane\ncrane,robot\n")


def tool(line):
    result = CliRunner().invoke(app_called("wordle-tree"), line.split(), catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output


def refused(line, cause):
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    with pytest.raises(InputError, match=f"{cause}.*force=True"):
        tool(line)
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"build {GAME} -o out", "out"),
        (f"build {GAME} --opener crane", "crane.msgpack"),
        (f"{REPAIR} --save-overrides out", "out"),
        ("certify proven -o out", "out"),
        *((f"export proven --format {form} -o out", "out") for form in EXPORTS),
        ("export proven --format json --details -o out", "out"),
        ("export proven --format app -o .", "index.html"),
        ("export proven --format app -o .", "manifest.json"),
        ("export proven --format app -o .", "icon-512.png"),
        ("export proven --format app -o .", "offline.js"),
        ("import paths.txt --answers paths.txt -o out", "out"),
        (f"crib {GAME} --opener crane --pool answers --page out", "out"),
        (f"crib {GAME} --opener crane --pool answers --save-overrides out", "out"),
        (f"compare crane robot {GAME} --plot out.svg", "out.svg"),
        (f"compare crane robot {GAME} --plot out.png", "out.png"),
    ],
)
def test_every_output_spares_a_journal_and_replaces_its_own_kind(line, name):
    Path(name).write_text(JOURNAL)
    refused(line, f"will not replace {name}")
    tool(f"{line} --force")
    first = Path(name).read_bytes()
    assert first != JOURNAL.encode()
    tool(line)
    assert Path(name).read_bytes() == first
    if name.endswith(".png"):
        Image.open(name).verify()


@pytest.mark.parametrize("form", ["paths", "selby"])
@pytest.mark.parametrize(
    "text", ["crane,5\ncrane,7\n", "crane\n", "crane\ncrane,salet,robot\n", "crane GGGGG1\n", " \n"]
)
def test_a_file_that_only_looks_like_an_export_is_kept(text, form):
    Path("scores.csv").write_text(text)
    refused(f"export proven --format {form} -o scores.csv", "no record")


def test_an_export_is_kept_once_the_user_has_changed_it():
    tool("export proven --format dot -o out")
    tool("export proven --format paths -o out")
    Path("out").write_text(Path("out").read_text() + "crane,salet\n")
    refused("export proven --format paths -o out", "no record")


def test_on_another_machine_the_same_export_and_any_app_still_work(monkeypatch):
    Path("other").write_bytes(small_tree(["crane", "robot"], [], ["robot"]))
    tool("export proven --format paths -o out")
    tool("export proven --format app -o site")
    for machine, tree in (("second", "other"), ("third", "proven")):
        monkeypatch.setenv("WORDLE_TREE_CACHE", str(Path(machine).absolute()))
        tool("export proven --format paths -o out")
        tool(f"export {tree} --format app -o site")
        assert f'"short_name": "{tree}"' in Path("site/manifest.json").read_text()
    for name in ("index.html", "offline.js"):
        ours = Path("site", name).read_bytes()
        Path("site", name).write_bytes(b"\n" + ours)
        refused("export other --format app -o site", "no record")
        Path("site", name).write_bytes(ours)


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/3"])
def test_an_open_descriptor_is_added_to(name):
    Path("log").write_text("before\n")
    line = f"{BIN}/wordle-tree export proven --format paths -o {name} >> log 3>> log"
    subprocess.run(line, shell=True, check=True)
    assert Path("log").read_text() == "before\ncrane\ncrane,robot\n"
    assert not Path("-").exists()


def test_a_tree_on_standard_output_has_no_summary_in_it():
    line = f"{BIN}/build-tree {GAME} --opener crane -o - > piped"
    assert "Answers:" in subprocess.run(line, shell=True, capture_output=True, text=True).stderr
    tool(f"build {GAME} --opener crane -o ./-")
    assert Path("piped").read_bytes() == Path("-").read_bytes()
    with pytest.raises(InputError, match="--json does not go with"):
        tool(f"build {GAME} -o - --json")


def test_an_empty_file_and_a_tree_for_another_problem_are_replaced():
    Path("out").touch()
    for opener in ("crane", "robot"):
        tool(f"build {GAME} --opener {opener} -o out")
        assert load("out").root.guess == opener


def test_force_never_replaces_an_input():
    with pytest.raises(InputError, match="also an input"):
        tool(f"build {GAME} -o answers.txt --force")


@pytest.mark.filterwarnings("ignore")
def test_rules_written_by_hand_are_never_lost():
    mine, save = Path("mine.txt"), f"{REPAIR} --save-overrides mine.txt"
    tool(save)
    computed = mine.read_text()
    guess = computed.partition("-> ")[2][:5]
    for text in (RULE, computed + RULE, computed.replace(f"-> {guess}", "-> taxis")):
        mine.write_text(text)
        refused(save, "no record")
    mine.write_text(RULE)
    for name in ("mine.txt", "mine.txt", "other.txt", "other.txt"):
        if name == "other.txt" and not Path(name).exists():
            refused(save, "no record")
        tool(f"{REPAIR} --overrides mine.txt --save-overrides {name}")
        assert Path(name).read_text().startswith(RULE)


def test_a_greedy_build_is_refused_before_it_can_replace_a_proven_tree():
    tool(f"build {GAME} --opener crane")
    for options in ("", "--cover answers", "--max-guesses 5", "--repair"):
        refused(f"build {GAME} --opener crane --strategy entropy {options}", "a proven tree")
    refused("export proven --format paths -o crane.msgpack", "a proven tree")


def test_a_worse_tree_is_saved_beside_the_better_one():
    build = f"build {GAME} --opener crane --strategy"
    tool(f"{build} frequency")
    worse = Path("crane.msgpack").read_bytes()
    tool(f"{build} entropy")
    better = Path("crane.msgpack").read_bytes()
    result = run("wordle-tree", *f"{build} frequency".split())
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "a better tree" in result.stderr and "crane.new.msgpack" in result.stderr
    assert Path("crane.msgpack").read_bytes() == better
    assert Path("crane.new.msgpack").read_bytes() == worse


def test_a_name_that_only_the_search_finds_is_checked_too():
    Path("one.txt").write_text("crane")
    for name in ("tree.msgpack", "crane.msgpack"):
        Path(name).write_text(JOURNAL)
    with pytest.raises(InputError, match=r"The new tree is in crane\.new\.msgpack"):
        tool("build --answers one.txt")
    assert Path("crane.msgpack").read_text() == JOURNAL
    assert load("crane.new.msgpack").root.guess == "crane"


def test_a_script_may_not_take_a_proof_away_either():
    proven, unproven = TreeFile(small_tree(proven=True)), TreeFile(small_tree())
    unproven.save("out")
    proven.save("out")
    with pytest.raises(InputError, match="no proof"):
        unproven.save("out")
    unproven.save("out", force=True)
    assert Path("out").read_bytes() == unproven.data


def test_a_file_is_saved_where_its_permissions_cannot_be_set(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chmod", refuse)
    replace_file("paths.txt", b"new")
    assert Path("paths.txt").read_bytes() == b"new"


def test_the_folder_is_synced_after_the_rename(monkeypatch):
    synced = []

    def fsync(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), Path("new").exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    replace_file("new", b"new")
    assert synced == [(False, False), (True, True)]


@pytest.mark.parametrize(("scheme", "cause"), [("tls", "security"), ("htp", "tcp:// or tls://")])
def test_a_scheduler_that_dask_cannot_call_is_one_error(scheme, cause):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"{scheme}://127.0.0.1:{server.getsockname()[1]}"
        result = run("build-tree", *GAME.split(), "--scheduler", address)
    assert result.returncode == 2 and cause in result.stderr
