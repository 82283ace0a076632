import json
import os
import pty
import shutil
import signal
import subprocess
import venv
from pathlib import Path

import msgpack
import pytest

from commands import BIN, ROOT, run, run_json
from small_trees import small_tree
from solver_runtime import load

SOLVE = BIN / "wordle-solve"


@pytest.fixture
def tree(tmp_path):
    path = tmp_path / "small.msgpack"
    path.write_bytes(small_tree())
    return path


def solve(tree, *arguments, **options):
    return run("wordle-solve", "--tree", tree, *arguments, **options)


@pytest.mark.parametrize(
    "row", ["YBBBB", "-----", "--y--", "-y---", "🟨⬛⬛⬛⬛", "LYRIC:y....", "lyric:-----"]
)
def test_one_shot_prints_only_the_next_guess(row):
    result = solve("lyric-upset-nomad", row)
    assert (result.returncode, result.stdout, result.stderr) == (0, "upset\n", "")


def test_json_without_colours_gives_the_first_guess_of_daily():
    assert run_json("wordle-solve")["guess"] == load("daily").root.guess


def test_leaving_the_listed_answers_is_said(tree):
    result = solve(tree, "-gggg", "-gggg", "-gggg")
    assert result.stdout == "lumpy\n"
    assert "No listed answer fits" in result.stderr


def test_only_all_greens_are_a_win(tree):
    assert run_json("wordle-solve", f"--tree={tree}", "BGGGG", "BGGGG")["won"] is False
    won = run_json("wordle-solve", f"--tree={tree}", "BGGGG", "GGGGG")
    assert (won["guess"], won["won"]) == ("dumpy", True)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["GGGGY"], 1, "row 1 (bumpy:GGGGY)"),
        (["BGGGG", "crane:GGGGG"], 1, "row 1 (bumpy:BGGGG) and row 2 (crane:GGGGG)"),
        (["GGGGG", "BBBBB"], 2, "row 1 won"),
        (["GGG"], 2, "expected 5 colours"),
        (["crame:BBBBB"], 2, "did you mean crane"),
        (["--answer", "\x1b[2J"], 2, "\\x1b"),
        (["--answer"], 2, "needs a value"),
        (["--answer", "crane", "BBBBB"], 2, "not both"),
        (["--answer", "crane", "--answer=bumpy"], 2, "given twice"),
        (["--jsno"], 2, "--help"),
        (["--tree", "absent"], 2, "no such file"),
        (["--tree", __file__], 2, "not a wordle-tree file"),
    ],
)
def test_errors_are_one_line(tree, arguments, code, cause):
    result = run("wordle-solve", *arguments) if "--tree" in arguments else solve(tree, *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert cause in result.stderr


def test_answer_plays_the_word_out(tree):
    result = run_json("wordle-solve", "--tree", tree, "--answer", "JUMPY")
    assert result["guesses"] == ["bumpy", "dumpy", "jumpy"]
    lines = solve(tree, "--answer", "dumpy").stdout.splitlines()
    assert lines == [" 1   b [u][m][p][y]  bumpy:BGGGG", " 2  [d][u][m][p][y]  dumpy:GGGGG"]


def test_an_answer_past_the_limit_or_outside_the_tree_exits_1(tree):
    tree.write_bytes(small_tree(cover="answers", max_guesses=2))
    for word, cause in (("jumpy", "past the limit of 2"), ("lumpy", "--cover all")):
        result = solve(tree, "--answer", word)
        assert result.returncode == 1 and cause in result.stderr


def test_the_example_in_the_help_is_true():
    command, output = run("wordle-solve", "--help").stdout.split("$ ")[1].splitlines()
    assert run(*command.split()).stdout.strip() == output.strip()


def test_a_conversation_survives_typos_conflicts_and_undo(tree):
    lines = ["undo", "", "bbbbz", "bbbbb", "undo", "-gggg", "bbbbb", "-gggg", "🟩🟩🟩🟩🟩"]
    result = solve(tree, input="\n".join(lines))
    assert result.returncode == 0
    assert "2 answers left: dumpy jumpy\nGuess 2: dumpy" in result.stdout
    assert result.stdout.endswith("Won in 3: jumpy\n")
    assert "\x1b" not in result.stdout
    for message in ("nothing to undo", "'z'", "row 1 (bumpy:BGGGG) and row 2 (dumpy:BBBBB)"):
        assert message in result.stderr


def test_the_end_of_input_is_clean_and_no_win(tree):
    result = solve(tree, input="-gggg\n-gggg\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert "these fit: lumpy\n1 answer left: jumpy" in result.stdout and "Won" not in result.stdout


def test_an_ascii_terminal_gets_escapes(tree):
    result = solve(tree, input="ä\nbbbbb\n", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0 and "k\\xe4fig" in result.stdout


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_declines(tree, no_color, coloured):
    ours, theirs = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([SOLVE, "--tree", tree, "--answer", "bumpy"], stdout=theirs, env=environment)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"[b]" in shown and (b"\x1b[" in shown) == coloured


def test_ctrl_c_exits_130(tree):
    with subprocess.Popen(
        [SOLVE, "--tree", tree],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == b""
        assert process.returncode == 130


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [SOLVE, "--tree", "daily", "--answer", "crane"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("stream", [0, 1, 2])
def test_a_closed_stream_is_tolerated(tree, stream):
    assert solve(tree, input="typo\n", preexec_fn=lambda: os.close(stream)).returncode == 0


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """An interpreter that has msgpack and the project's packages, and nothing else."""
    home = tmp_path_factory.mktemp("bare")
    venv.create(home, symlinks=True)
    packages = next(home.glob("lib/*/site-packages"))
    shutil.copytree(Path(msgpack.__file__).parent, packages / "msgpack")
    shutil.copytree(ROOT / "solver_runtime", packages / "solver_runtime")
    shutil.copytree(ROOT / "compiler/wordle_compiler", packages / "wordle_compiler")
    shutil.copytree(ROOT / "trees", packages / "wordle_trees")

    def python(code, *arguments, **options):
        line = [home / "bin/python", "-I", "-c", code, *arguments]
        return subprocess.run(line, capture_output=True, text=True, timeout=60, **options)

    return python


MAIN = "from wordle_compiler.cli.programs import wordle_solve; wordle_solve()"


def test_a_lookup_needs_only_msgpack_and_no_slow_imports(bare_python):
    slow = "{'argparse', 'dataclasses', 'json', 'pathlib', 're', 'subprocess', 'typing'}"
    code = f"import atexit, sys; atexit.register(lambda: print({slow} & set(sys.modules))); {MAIN}"
    result = bare_python(code, "--tree", "lyric-upset-nomad", "YBBBB")
    assert (result.returncode, result.stdout) == (0, "upset\nset()\n"), result.stderr
    daily = bare_python(code, "BBBBB")
    assert daily.stdout.endswith("\nset()\n") and "days of past answers" in daily.stderr


def test_without_the_compiler_a_stray_guess_gets_the_rule_of_thumb(bare_python):
    result = json.loads(bare_python(MAIN, "--json", "bacon:y--g-").stdout)
    assert result == {"guess": "oxbow", "won": False, "listed": True, "on_tree": False}


def test_without_the_compiler_the_prompt_gives_hints_and_keeps_a_journal(bare_python, tmp_path):
    lines = "bacon:ybbgb\nwhy\nhint\nrobot:ggggg\nreview\n"
    result = bare_python(MAIN, "--journal", tmp_path / "j", input=lines)
    assert "Guess 2 (by a rule of thumb): oxbow" in result.stdout and "Hint 1" in result.stdout
    assert result.stderr.count("install all of wordle-tree") == 2
    assert (tmp_path / "j").read_text().endswith("bacon:YBBGB robot:GGGGG\n")


def test_without_the_compiler_an_own_opener_says_what_to_install(bare_python):
    result = bare_python(MAIN, "--opener", "crane")
    assert result.returncode == 2
    assert "install all of wordle-tree" in result.stderr


def test_without_its_libraries_the_compiler_says_what_to_install(bare_python):
    result = bare_python("import wordle_compiler.__main__", "lists")
    assert result.returncode == 2
    assert result.stderr.startswith("error: this command needs numba, numpy, typer")
