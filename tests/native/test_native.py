"""The toolkit: its primitives, and a cache that cannot load the wrong code."""

import os
import re
import shutil
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from clusters import wait_for
from commands import ROOT
from toy_kernels import every_operation, item
from wordle_compiler.native.vectors import as_lanes
from wordle_compiler.system.purposes import PURPOSES, describe_kernels

USE = """
import sys, numpy as np, toy_kernels as toy
from solver_runtime.terminal import Program
Program.is_running = True
for cell in sys.argv[2:]:
    row, out = np.full(65, 200, cell), np.zeros((12, 64), np.uint32)
    toy.every_operation(row, row, 1, out)
    print(out[0, 0])
print(toy.item(np.arange(9)[:3], int(sys.argv[1])), "numba" in sys.modules)
"""
RIGHT = "144\n400\n2 False\n"


@pytest.mark.parametrize(("dtype", "top"), [(np.uint8, 40), (np.uint8, 256), (np.uint16, 65536)])
def test_compiled_vector_operations_match_their_python_bodies(dtype, top):
    rng = np.random.default_rng(top)
    a, b = (rng.integers(0, top, 65).astype(dtype) for _ in "ab")
    lanes = int(as_lanes(rng.integers(0, 2, 64).astype(bool))[0])
    compiled, plain = np.zeros((2, 12, 64), np.uint32)
    assert every_operation(a, b, lanes, compiled) == every_operation.function(a, b, lanes, plain)
    assert compiled.tolist() == plain.tolist()


@pytest.mark.parametrize("items", [np.zeros(4), np.arange(8)[::2], np.zeros((2, 2), np.int64)])
def test_an_array_of_another_kind_is_refused(items):
    with pytest.raises(TypeError):
        item(items, 0)


def start(home, *arguments, flags=(), program=USE, **settings):
    settings = {
        "HOME": str(home),
        "WORDLE_TREE_CACHE": "~/kept",
        "PYTHONPATH": str(home),
    } | settings
    command = [
        sys.executable,
        "-B",
        *flags,
        "-c",
        program,
        *(arguments or ("2", "uint8", "uint16")),
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=os.environ | settings, cwd=home, **pipes)


def compiles(home):
    output, errors = start(home).communicate()
    assert output == RIGHT, errors
    return "Compiling" in errors


@pytest.fixture(scope="module")
def warm_home(tmp_path_factory):
    """Two processes fill its cache at once."""
    home = tmp_path_factory.mktemp("home")
    shutil.copy(ROOT / "tests/support/toy_kernels.py", home)
    assert [process.communicate()[0] for process in [start(home), start(home)]] == [RIGHT] * 2
    return home


@pytest.fixture
def home(warm_home, tmp_path):
    return shutil.copytree(warm_home, tmp_path / "home")


def test_a_warm_run_neither_compiles_nor_writes(home):
    folder = home / "kept/kernels"
    before = {file: file.stat().st_mtime_ns for file in [folder, *folder.iterdir()]}
    folder.chmod(0o555)
    assert not compiles(home)
    assert {file: file.stat().st_mtime_ns for file in [folder, *folder.iterdir()]} == before
    assert len(before) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda first, second: (second, first),
        lambda first, second: (first[:900] + bytes(512) + first[1412:], second[:-100]),
    ],
    ids=["swapped", "zeroed and truncated"],
)
def test_a_damaged_cache_is_compiled_again(home, damage):
    files = sorted((home / "kept/kernels").iterdir())
    whole = [file.read_bytes() for file in files]
    for file, data in zip(files, damage(*whole), strict=True):
        file.write_bytes(data)
    assert compiles(home)
    assert [file.read_bytes() for file in files] == whole


def test_only_an_edit_to_a_kernel_compiles_again(home):
    source = home / "toy_kernels.py"
    source.write_text(f"# A comment.\n{source.read_text()}\ndef plain():\n    return 1\n")
    assert not compiles(home)
    source.write_text(source.read_text().replace("return items[at]", "return items[at] + 1"))
    assert start(home, "2").communicate()[0] == "3 False\n"


def test_without_a_cache_each_run_compiles_and_says_so(home):
    output, errors = start(home, "2", WORDLE_TREE_CACHE="~/toy_kernels.py/x").communicate()
    assert output == "2 False\n"
    assert "Set WORDLE_TREE_CACHE" in errors


def test_the_debug_mode_checks_indices(home):
    assert "a check failed" in start(home, "5", WORDLE_TREE_DEBUG="1").communicate()[1]


@pytest.mark.parametrize(
    ("flags", "level"), [(["-O"], ""), (["-OO"], "1")], ids=["-O", "-OO and PYTHONOPTIMIZE"]
)
def test_kernels_compile_when_python_leaves_out_asserts_and_docstrings(home, flags, level):
    source = home / "toy_kernels.py"
    body = '"""A docstring."""\n    assert at >= 0\n    return items[at]'
    source.write_text(source.read_text().replace("return items[at]", body))
    output, errors = start(home, "2", flags=flags, PYTHONOPTIMIZE=level).communicate()
    assert output == "2 False\n", errors


def test_the_surroundings_do_not_change_the_machine_code(home, warm_home):
    shutil.rmtree(home / "kept")
    (home / "sitecustomize.py").write_text("print('Welcome', flush=True)")
    (home / ".numba_config.yaml").write_text("boundscheck: 1")
    program = f"import sys, pathlib; sys.path.append(pathlib.Path('x'))\n{USE}"
    settings = {"NUMBA_DISABLE_JIT": "1", "PYTHONWARNINGS": "error", "PYTHONPATH": "."}
    output, errors = start(home, "2", program=program, **settings).communicate()
    assert output == "Welcome\n2 False\n", errors
    (file,) = (home / "kept/kernels").iterdir()
    assert file.read_bytes() == (warm_home / "kept/kernels" / file.name).read_bytes()


IN_BACKEND = "import os, sys\nif 'numba' in sys.modules:\n    "
AS_A_PROGRAM = f"from solver_runtime.terminal import run_program as r; r(lambda: exec({USE!r}))"


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        (
            "toy_kernels.py",
            "@kernel\ndef broken(at: int) -> int:\n    return at.real.missing",
            "compile toy_kernels: .*TypingError",
        ),
        (
            "toy_kernels.py",
            f"{IN_BACKEND}os.kill(os.getpid(), 9)",
            "compile toy_kernels: .*signal 9.*memory",
        ),
        (
            "toy_kernels.py",
            f"{IN_BACKEND}del sys.modules['numba.core.cpu'].CPUContext.mangler\n"
            "from wordle_compiler.native.kernels import step\n"
            "@step\ndef far(at: int) -> int:\n    return at + 1\n"
            "@kernel\ndef near(at: int) -> int:\n    return far(at)",
            "link toy_kernels: it calls a function that is missing",
        ),
        (
            "sitecustomize.py",
            "import sys\nif '-m' in sys.orig_argv:\n"
            "    from numba.core import base\n    del base.BaseContext.mangler",
            "compile toy_kernels: .*has no CPUContext.mangler",
        ),
    ],
    ids=["a bad kernel", "a killed compiler", "a failed link", "a moved patch"],
)
def test_a_failed_compilation_names_its_cause_in_one_line_and_keeps_nothing(
    home, file, fault, cause
):
    shutil.rmtree(home / "kept")
    with (home / file).open("a") as source:
        source.write(fault)
    process = start(home, "2", program=AS_A_PROGRAM)
    notice, error = process.communicate()[1].splitlines()
    assert (process.returncode, notice.split(";")[0]) == (2, "Compiling toy_kernels")
    assert re.match(f"error: could not {cause}", error)
    assert ("memory" in error) == ("signal 9" in cause)
    assert not list(home.glob("kept/kernels/*"))


@pytest.mark.skipif(sys.platform != "linux", reason="uses prctl")
def test_a_ban_on_executable_memory_is_named(home):
    """The process bans it for itself with PR_SET_MDWE, as systemd does for a service."""
    ban = "import ctypes; ctypes.CDLL(None).prctl(65, 1, 0, 0, 0) and exit(77)\n"
    process = start(home, "2", program=ban + AS_A_PROGRAM)
    errors = process.communicate()[1]
    if process.returncode == 77:
        pytest.skip("Linux is older than 6.3")
    assert process.returncode == 2
    assert errors.startswith("error: this system forbids executable memory")


@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT", "a plain exit"])
def test_no_compiler_outlives_its_parent(home, how):
    """Each compiler makes a file, and then works for ever."""
    shutil.rmtree(home / "kept")
    with (home / "toy_kernels.py").open("a") as source:
        source.write(
            f"{IN_BACKEND}open(f'{{os.environ[\"HOME\"]}}/{{os.getpid()}}.pid', 'w').close()\n"
            "    import time; time.sleep(600)"
        )
    beside_a_prompt = (
        "import os, threading, time\n"
        f"threading.Thread(target=exec, args=[{USE!r}, {{}}], daemon=True).start()\n"
        "while not os.path.exists('leave'): time.sleep(0.01)"
    )
    with start(home, "2", program=beside_a_prompt if how == "a plain exit" else USE) as parent:
        wait_for(lambda: len(list(home.glob("*.pid"))) == 2)
        compilers = psutil.Process(parent.pid).children()
        if how == "a plain exit":
            (home / "leave").touch()
        else:
            parent.send_signal(getattr(signal, how))
    assert len(compilers) == 2
    wait_for(lambda: not any(map(is_at_work, compilers)))


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_every_module_of_kernels_has_a_purpose_of_its_own_to_show_while_it_compiles():
    folder = ROOT / "compiler"
    files = [f for f in folder.rglob("*.py") if re.search(r"(?m)^@kernel$", f.read_text("utf-8"))]
    modules = {".".join(file.relative_to(folder).with_suffix("").parts) for file in files}
    assert set(PURPOSES) == modules
    phrases = {describe_kernels([(name, cell)]) for name in modules for cell in ("uint8", "uint16")}
    assert len(phrases) == 2 * len(modules)
