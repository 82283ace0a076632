"""The project as a whole: its promises, its package and its manual."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from unittest.mock import patch

import pytest

import solver_runtime
import wordle_compiler
from commands import BIN, ROOT, run, run_json
from wordle_compiler.cli.app import _COMMANDS
from wordle_compiler.native.kernels import prepare
from wordle_compiler.search.kernels.entries import line_cost
from wordle_compiler.system.cache import KERNELS


@pytest.mark.parametrize(
    ("package", "page"), [(solver_runtime, "runtime.md"), (wordle_compiler, "python.md")]
)
def test_every_public_name_exists_and_is_documented(package, page):
    """A name counts if it opens a piece of code in the first column of one of the page's tables."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    cells = " ".join(re.findall(r"^\|([^|]*)\|", text, re.MULTILINE))
    documented = {re.split(r"\W", code)[0] for code in re.findall(r"`([^`]+)`", cells)}
    assert set(package.__all__) - documented == set()
    assert [name for name in package.__all__ if not hasattr(package, name)] == []


def test_the_golden_tree_opens():
    result = run_json("wordle-tree", "verify", ROOT / "tests/golden/tree-1.msgpack")
    assert (result["answers"], result["solved"], result["mode"]) == (40, 40, "hard")
    assert result["overrides"][0]["comment"] == "a rule, with its comment"


def test_the_golden_overrides_apply(tmp_path):
    golden = ROOT / "tests/golden"
    options = ["--answers", golden / "words.txt", "--overrides", golden / "overrides-1.txt"]
    result = run_json("build-tree", *options, "--opener", "crane", "-o", tmp_path / "t")
    assert len(result["overrides"]) == 1


@pytest.mark.parametrize("command", [["build-tree"], *(["wordle-tree", c] for c in _COMMANDS)])
def test_every_help_has_an_example(command):
    assert "Example:" in run(*command, "--help").stdout


def test_shell_completion():
    asking = {"_WORDLE_TREE_COMPLETE": "complete_bash", "COMP_CWORD": "2"}
    environment = os.environ | asking | {"COMP_WORDS": "wordle-tree build --str"}
    assert run("wordle-tree", env=environment).stdout.split() == ["--strategy"]


def test_a_wheel_runs_outside_the_checkout_and_survives_a_damaged_cache(tmp_path):
    junk = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "tests", "docs")
    source, site = shutil.copytree(ROOT, tmp_path / "source", ignore=junk), tmp_path / "site"
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    assert run("pip", "install", *offline, "--target", site, source).returncode == 0
    installed, cache = set(site.rglob("*")), tmp_path / "cache"
    assert {site / "solver_runtime/py.typed", site / "wordle_compiler/py.typed"} <= installed
    # The tree search takes long to compile, so the wheel is left only the smaller kernels to do.
    prepare("uint8", line_cost)
    search = KERNELS.get(name := line_cost.object_file("uint8").name())
    with patch.dict(os.environ, WORDLE_TREE_CACHE=str(cache)):
        KERNELS.put(name, search)
    settings = {"PYTHONPATH": site, "WORDLE_TREE_CACHE": cache, "PYTHONDONTWRITEBYTECODE": 1}
    options = {"cwd": tmp_path, "env": os.environ | {k: str(v) for k, v in settings.items()}}
    build = (site / "bin/build-tree", "--opener", "lyric,upset,nomad")
    cold, warm = run(*build, **options), run(*build, **options)
    assert "Compiling" in cold.stderr
    assert "Compiling" not in warm.stderr
    for file in sorted(cache.glob("kernels/*"), key=os.path.getsize)[:1]:
        file.write_bytes(file.read_bytes()[:50])
    mended = run(*build, **options)
    assert "Compiling" in mended.stderr
    assert all("total 9,818" in result.stdout for result in (cold, warm, mended))
    export = run(site / "bin/wordle-tree", "export", "daily", "--format", "html", **options)
    assert "<html" in export.stdout
    assert set(site.rglob("*")) == installed


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_the_examples_in_the_manual(page, tmp_path):
    """Commands must succeed, and print the lines that the page shows under them."""
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    path = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    options = {"cwd": tmp_path, "env": os.environ | path, "capture_output": True, "text": True}
    for kind, block in re.findall(r"```(console|python)\n(.*?)```", text, re.DOTALL):
        if kind == "python":
            result = subprocess.run([sys.executable, "-c", block], **options)
            assert result.returncode == 0, result.stderr
            continue
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = example.splitlines()
            if re.fullmatch(r"(build-tree|wordle-tree|wordle-solve) [^|<>&;$*]*", command):
                result = run(*shlex.split(command, comments=True), cwd=tmp_path)  # It starts warm.
            else:
                result = subprocess.run(command, shell=True, **options)
            assert result.returncode == int(command.endswith("# exits 1")), (command, result.stderr)
            assert set(shown) - {"..."} <= set(result.stdout.splitlines()), command
