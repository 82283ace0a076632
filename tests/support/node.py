"""Runs JavaScript in Node."""

import json
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

from solver_runtime import load
from wordle_compiler import verify_tree
from wordle_compiler.formats.subtrees import subtree_of
from wordle_compiler.web import solver_data
from wordle_compiler.workbench.exchange import games_of

SOLVER = (Path(solver_data.__file__).parent / "solver").as_uri()


def run_node(source, folder, given=None):
    """What an ES module in this folder prints, read as JSON. It gets `given` as a constant."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Node on PATH")
    script = folder / "main.mjs"
    script.write_text(
        f"const given = JSON.parse({json.dumps(json.dumps(given))});\n{source}", "utf-8"
    )
    result = subprocess.run(["node", script], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@cache
def _bundled_solver(name):
    """The folder is deleted when the tests end, together with the object that is kept here."""
    kept = tempfile.TemporaryDirectory()
    return solver_of(load(name), Path(kept.name)), kept


def solver_of(tree, folder=None):
    """A folder with the tree's module for `call` and its data for `call_part`.

    A bundled tree is given by its name alone, and is written only once.
    """
    if folder is None:
        return _bundled_solver(tree)[0]
    root = subtree_of(tree.root, games_of(verify_tree(tree), "all"))
    (folder / "solver.mjs").write_text(solver_data.write_module(tree, root), "utf-8")
    (folder / "data.json").write_text(json.dumps(solver_data.solver_data(tree, root)))
    return folder


def call(folder, expression, given=None):
    source = 'import { advise, hint, review, score } from "./solver.mjs";\n'
    return run_node(f"{source}console.log(JSON.stringify({expression}));", folder, given)


def call_part(folder, module, expression, given=None, also=None):
    """The expression sees a module of the solver as `part`, and the `game`.

    `also` has further names to import, each with its module.
    `refusing(work)` gives the result of the work, or the message of its `InputError`.
    """
    imports = (f'import {{ {name} }} from "{SOLVER}/{at}.js";' for name, at in (also or {}).items())
    source = f"""
        {" ".join(imports)}
        import {{ readFileSync }} from "node:fs";
        import {{ Game }} from "{SOLVER}/game.js";
        import * as part from "{SOLVER}/{module}.js";
        const game = new Game(JSON.parse(readFileSync(new URL("data.json", import.meta.url))));
        function refusing(work) {{
          try {{ return work(); }}
          catch (error) {{ if (error.name === "InputError") return error.message; throw error; }}
        }}
        console.log(JSON.stringify({expression}));
    """
    return run_node(source, folder, given)


def assert_same_hint(ours, exact):
    """Only the JavaScript, whose search is narrower, adds that it was cut short."""
    text = ours["text"].partition(" It can still lose")[0]
    theirs = json.loads(json.dumps(vars(exact)))
    assert ours | {"text": text} == theirs | {"safety": pytest.approx(exact.safety, abs=0.005)}
