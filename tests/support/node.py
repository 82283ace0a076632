"""Runs JavaScript in Node."""

import json
import os
import shutil
import subprocess

import pytest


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
