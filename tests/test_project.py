"""The project as a whole: its promises, its package and its manual."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from unittest.mock import patch

import pytest

import solver_runtime
import wordle_compiler
from commands import BIN, ROOT, run, run_json
from option_reference import PAGE, option_reference
from wordle_compiler.cli.app import _COMMANDS
from wordle_compiler.native.kernels import prepare
from wordle_compiler.search.kernels.entries import line_cost
from wordle_compiler.system.cache import KERNELS

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.parametrize("package", [solver_runtime, wordle_compiler])
def test_every_public_name_exists_and_is_documented(package):
    """A name counts if it opens a piece of code in the first column of one of its tables."""
    runtime, compiler = (ROOT / "docs/reference/api.md").read_text("utf-8").split("## The compiler")
    text = runtime if package is solver_runtime else compiler.partition("## JavaScript")[0]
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


def test_the_option_reference_is_current():
    remedy = "run: scripts/run python tests/support/option_reference.py"
    assert PAGE.read_text("utf-8") == option_reference(), remedy


def test_one_version_is_stated_everywhere():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_every_link_in_the_manual_leads_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / (name or page.name)
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, (page.name, link)


def test_every_page_that_the_code_names_exists():
    for folder in ("compiler", "solver_runtime", "scripts"):
        for file in [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.js")]:
            for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8")):
                assert (ROOT / page).exists(), (file, page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_in_the_manual(page, tmp_path):
    """Commands must succeed, and print the lines that the page shows under them."""
    text = page.read_text("utf-8")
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
