"""The layout of the help, and `--version`."""

import os
import re
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

import wordle_compiler as wt
from commands import run
from wordle_compiler.cli.app import _COMMANDS, app_called

PROGRAMS = ["wordle-tree", "build-tree", "wordle-solve"]


def help_of(*command):
    return run(*command, "--help", env=os.environ | {"COLUMNS": "80"}).stdout


def sections_of(text):
    """The options or commands under each heading."""
    found = re.findall(r"^(\w.*):\n((?:  .*\n)+)", text, re.MULTILINE)
    return {heading: re.findall(r"^  (?:-\w, )?(\S+)", body, re.M) for heading, body in found}


def test_an_option_has_one_heading_wherever_it_is_used_and_every_line_fits():
    texts = [
        CliRunner().invoke(app_called("wordle-tree", name), [name, "-h"], terminal_width=78).stdout
        for name in _COMMANDS
    ]
    sections = [section for text in texts for section in sections_of(text).items()]
    for option, heading in {"--json": "Output", "--mode": "Rules", "--past": "Word lists"}.items():
        assert {name for name, options in sections if option in options} == {heading}
    assert max(len(line) for text in texts for line in text.splitlines()) <= 80


def test_the_common_options_come_first():
    firsts = [options[0] for options in sections_of(help_of("build-tree")).values()]
    assert firsts[:5] == ["--opener", "--mode", "--output", "--list", "--time-limit"]


def test_every_command_is_listed_with_its_whole_summary():
    text = help_of("wordle-tree")
    *groups, _ = sections_of(text).values()
    assert [command for group in groups for command in group] == _COMMANDS
    assert [c for c in _COMMANDS if not re.search(rf"^  {c} .*\w\.$", text, re.M)] == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_version(program):
    assert wt.__version__ == version("wordle-tree")
    result, text = run(program, "--version"), help_of(program)
    assert (result.returncode, result.stdout) == (0, f"wordle-tree {wt.__version__}\n")
    assert "--version" in text and max(map(len, text.splitlines())) <= 80
