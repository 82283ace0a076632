"""Runs the installed commands as a user would."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


def run(command, *arguments, **options):
    line = [BIN / command, *map(str, arguments)]
    result = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert "Traceback" not in result.stderr, result.stderr
    return result


def run_json(command, *arguments, code=0, **options):
    result = run(command, *arguments, "--json", **options)
    assert result.returncode == code, result.stderr
    return json.loads(result.stdout)
