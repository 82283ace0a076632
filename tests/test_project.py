"""The project as a whole: its layers, its promises, its package and its manual."""

import ast
import os
import re
import shutil
import subprocess
import sys

import pytest

import solver_runtime
import wordle_compiler
from commands import BIN, ROOT, run, run_json
from wordle_compiler.cli.app import _COMMANDS

PACKAGE = ROOT / "compiler" / "wordle_compiler"
LAYERS = [
    "native",
    "game",
    "reading",
    "formats",
    "search",
    "openers",
    "planning",
    "analysis",
    "cli",
]


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layers_used(files):
    names = (name.split(".") for file in files for name in imports(file))
    return {name[1] for name in names if name[0] == "wordle_compiler"}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    used = layers_used((PACKAGE / layer).rglob("*.py"))
    assert used
    assert not used & set(LAYERS[LAYERS.index(layer) + 1 :])


def test_the_verifier_shares_nothing_with_the_search():
    used = layers_used([PACKAGE / "verify.py", PACKAGE / "replay.py"])
    assert used == {"errors", "game", "replay"}


def test_only_the_backend_imports_numba():
    def imports_numba(file):
        return any(name.split(".")[0] == "numba" for name in imports(file))

    folders = {file.parent for file in PACKAGE.rglob("*.py") if imports_numba(file)}
    assert folders == {PACKAGE / "native" / "backend"}


def name_of(file):
    return file.relative_to(PACKAGE).as_posix()


def names_in(tree):
    """The variables, attributes and imported names of a piece of code."""
    fields = {ast.Name: "id", ast.Attribute: "attr", ast.alias: "name"}
    return {getattr(node, fields[type(node)]) for node in ast.walk(tree) if type(node) in fields}


def does_cost_arithmetic(file):
    """Whether it uses the penalty, computes with a budget made of it, or repeats 3W - merit."""
    tree = ast.parse(file.read_text("utf-8"))
    sums = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp | ast.AugAssign)]
    sums = [node for node in sums if not isinstance(getattr(node, "left", None), ast.List)]
    return "LOSS" in names_in(tree) or any(
        names_in(node) & {"WINNING", "NO_BUDGET"} or re.match(r"3 \* [\w.]+ - ", ast.unparse(node))
        for node in sums
    )


def test_only_costs_knows_the_cost_model():
    files = {name_of(file) for file in PACKAGE.rglob("*.py") if does_cost_arithmetic(file)}
    assert files == {"search/costs.py", "search/kernels/costs.py"}


def test_only_modules_that_drive_a_kernel_know_a_workspace():
    plain = [file for file in PACKAGE.rglob("*.py") if file.parent.name != "kernels"]
    knowing = {
        name_of(file)
        for file in plain
        if names_in(ast.parse(file.read_text("utf-8"))) & {"Workspace", "Workspaces", "workspaces"}
    }
    assert {name for name in knowing if not name.startswith("search/")} == {
        "openers/casual.py",
        "openers/metrics.py",
        "planning/rescue.py",
    }
    assert len(knowing) <= 8
    using = {name_of(f) for f in plain if any(".search.kernels." in name for name in imports(f))}
    assert {name for name in using if not name.startswith("search/")} == {"planning/rescue.py"}


def test_the_checker_needs_only_numpy_and_msgpack():
    roots = {name.split(".")[0] for name in imports(ROOT / "compiler/wordle_checker.py")}
    assert roots - sys.stdlib_module_names == {"msgpack", "numpy"}


def test_the_runtime_needs_only_msgpack():
    roots = {name.split(".")[0] for f in ROOT.glob("solver_runtime/*.py") for name in imports(f)}
    assert roots - sys.stdlib_module_names == {"msgpack", "solver_runtime", "wordle_trees"}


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
    settings = {"PYTHONPATH": site, "WORDLE_TREE_CACHE": cache, "PYTHONDONTWRITEBYTECODE": 1}
    options = {"cwd": tmp_path, "env": os.environ | {k: str(v) for k, v in settings.items()}}
    build = (site / "bin/build-tree", "--opener", "lyric,upset,nomad")
    cold, warm = run(*build, **options), run(*build, **options)
    assert "Compiling" in cold.stderr
    assert "Compiling" not in warm.stderr
    for file in cache.rglob("cells-*"):
        file.write_bytes(file.read_bytes()[:50])
    mended = run(*build, **options)
    assert all("total 9,811" in result.stdout for result in (cold, warm, mended))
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
            result = subprocess.run(command, shell=True, **options)
            assert result.returncode == int(command.endswith("# exits 1")), (command, result.stderr)
            assert set(shown) - {"..."} <= set(result.stdout.splitlines()), command
