"""A message that advises an option names one that the command has, or names the other command."""

import ast
import re
import subprocess

import pytest

import wordle_compiler as wt
from commands import ROOT, run
from small_trees import save_small_tree
from wordle_compiler.cli.wording import with_options

CASES = [
    ("wordle-tree import", "paths --answers answers --guesses guesses -o new", "not covered"),
    ("wordle-tree verify", "tree", "not covered"),
    ("wordle-tree verify", "tree --answers korean", "--length"),
    ("wordle-tree crib", "--answers answers --opener bat,cat --mode hard", "one word"),
    ("wordle-solve", "--tree tree --answer hat", "does not reach"),
    ("wordle-solve", "--past latin", "save it as UTF-8"),
    ("wordle-solve", "--past control", "save it as UTF-8"),
]


@pytest.mark.parametrize(("command", "arguments", "message"), CASES)
def test_advice_can_be_followed(command, arguments, message, tmp_path):
    save_small_tree(tmp_path / "tree", ["bat", "cat"], ["hat"], cover="answers")
    files = {"answers": "bat cat", "guesses": "hat", "paths": "bat\nbat,cat"}
    for name, text in (files | {"latin": "cafés", "control": "cigar\x01"}).items():
        (tmp_path / name).write_text(text, "latin-1")
    (tmp_path / "korean").write_text("가방 바닥 고양이", "utf-8")
    result = run(*command.split(), *arguments.split(), cwd=tmp_path, stdin=subprocess.DEVNULL)
    output = result.stdout + result.stderr
    assert message in output
    for other, option in re.findall(r"(build-tree )?(--[a-z-]+)", output):
        assert option in run(*(other or command).split(), "--help").stdout, output


@pytest.mark.parametrize("option", ["--answers", "--overrides", "--opener"])
def test_an_option_for_one_value_is_refused_when_given_twice(option, tmp_path):
    result = run("build-tree", option, "crane", option, "slate", cwd=tmp_path)
    assert result.returncode == 2 and f"{option} takes one value" in result.stderr


def test_a_script_is_told_of_arguments_and_a_command_of_options():
    with pytest.raises(wt.InputError, match=r"^`leave_at` must be"):
        wt.build_tree(wt.load_game(), leave_at=-1)
    assert run("build-tree", "--leave-at=-1").stderr.startswith("error: --leave-at must be")
    assert with_options('add `past="none"` or `force=True` to `cat`') == (
        "add --past none or --force to `cat`"
    )


def test_every_argument_in_a_message_has_its_option():
    """Only what a program alone can print may name an option."""
    programs = {"cli", "session.py", "prompt.py", "progress.py", "libraries.py", "web", "native"}
    for file in (ROOT / "compiler/wordle_compiler").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        comments = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes if programs.isdisjoint(file.parts[-3:]) else ():
            if isinstance(text := getattr(node, "value", None), str) and node not in comments:
                assert "`" not in with_options(text), (file, text)
                is_about_a_program = re.search("-tree --|-solve --|its --|take hours", text)
                assert is_about_a_program or not re.search("--[a-z]", text), (file, text)
