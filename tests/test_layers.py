"""Which code may import which, and the jobs that are done in one place only."""

import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest

import wordle_compiler
from commands import ROOT

PACKAGE, RUNTIME = ROOT / "compiler" / "wordle_compiler", ROOT / "solver_runtime"
LAYERS = [
    *("system", "native", "game", "reading", "formats", "search", "openers", "planning"),
    *("proof", "building", "web", "workbench", "player", "cli", "__main__"),
]
MODULES = {
    ".".join(file.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for folder in (PACKAGE, RUNTIME)
    for file in folder.rglob("*.py")
}


def imports(file):
    """Those inside functions and under `TYPE_CHECKING` too."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = f"{file.parent.name}.{node.module}" if node.level else node.module
            yield from (f"{module}.{alias.name}" for alias in node.names)


GRAPH = {
    module: {n if n in MODULES else n.rpartition(".")[0] for n in imports(file)} & MODULES.keys()
    for module, file in MODULES.items()
}


def layers_of(modules):
    return {name.split(".")[1] for name in modules if name.startswith("wordle_compiler.")}


def test_no_modules_import_each_other_in_a_cycle():
    assert set(TopologicalSorter(GRAPH).static_order()) == MODULES.keys()
    assert layers_of(module for module in GRAPH if "wordle_compiler" in GRAPH[module]) == {"cli"}


def test_the_commands_use_only_public_names_and_their_own_printing():
    """`wordle-solve` must start without the libraries that the public names need."""
    plumbing = ("wordle_compiler.cli", "wordle_compiler.system", "solver_runtime")
    for module, used in GRAPH.items():
        if layers_of([module]) == {"cli"} and not module.endswith(".solve"):
            assert {name for name in used if not name.startswith(plumbing)} <= {"wordle_compiler"}
            named = re.findall(r"\bwt\.(\w+)", MODULES[module].read_text("utf-8"))
            assert set(named) <= {*wordle_compiler.__all__, "__version__"}, module


def test_imports_run_one_way():
    assert layers_of(MODULES) == set(LAYERS)
    for module, used in GRAPH.items():
        for layer in layers_of([module]):
            assert layers_of(used) <= set(LAYERS[: LAYERS.index(layer) + 1]), module


def test_the_verifier_shares_nothing_with_the_search():
    reached = ["wordle_compiler.proof.verifier"]
    for module in reached:
        reached += GRAPH[module].difference(reached)
    assert "wordle_compiler.proof.replay" in reached
    assert layers_of(reached).isdisjoint({"native", "search", "openers", "planning"})


def test_the_runtime_needs_only_msgpack_and_knows_nothing_of_the_compiler():
    roots = {name.split(".")[0] for file in RUNTIME.glob("*.py") for name in imports(file)}
    assert roots - sys.stdlib_module_names == {"msgpack", "solver_runtime"}
    for file in RUNTIME.glob("*.py"):
        assert not re.search("compiler|subprocess|build-tree", file.read_text("utf-8")), file


@pytest.mark.parametrize(
    ("sign", "places"),
    [
        (r"warnings\.warn\(", {"solver_runtime.terminal"}),
        (r"detect_encoding", {"wordle_compiler.reading.text"}),
        (r"cache_folder\(", {"wordle_compiler.system.cache"}),
        (r"deadline", {"wordle_compiler.system.effort"}),
        (r"Share\(", {"wordle_compiler.system.shares"}),
        (r"_SLURS", {"solver_runtime.slurs"}),
        (
            r"class \w+Error\((?!WordleTree|Input|NoWordFits)",
            {
                "solver_runtime.errors",
                "wordle_compiler.search.threads",
                "wordle_compiler.planning.cover_search",
            },
        ),
    ],
)
def test_a_job_is_done_in_one_place(sign, places):
    assert {m for m, file in MODULES.items() if re.search(sign, file.read_text("utf-8"))} == places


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
    """Whether it uses the fine for a point, computes with no budget, or repeats 3W - merit."""
    tree = ast.parse(file.read_text("utf-8"))
    sums = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp | ast.AugAssign)]
    sums = [node for node in sums if not isinstance(getattr(node, "left", None), ast.List)]
    return any(isinstance(n, ast.Attribute) and n.attr == "point" for n in ast.walk(tree)) or any(
        names_in(node) & {"NO_BUDGET"} or re.match(r"3 \* [\w.]+ - ", ast.unparse(node))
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
        "planning/cover_search.py",
        "planning/rescue.py",
    }
    assert len(knowing) <= 9
    using = {name_of(f) for f in plain if any(".search.kernels." in name for name in imports(f))}
    assert {name for name in using if not name.startswith("search/")} == {
        "planning/cover_search.py",
        "planning/rescue.py",
    }


def test_the_checker_needs_only_numpy_and_msgpack():
    roots = {name.split(".")[0] for name in imports(ROOT / "compiler/wordle_checker.py")}
    assert roots - sys.stdlib_module_names == {"msgpack", "numpy"}
