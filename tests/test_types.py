"""The public types, as a type checker and the author of a program see them."""

import inspect
import re
import subprocess
import sys
import typing
from functools import cached_property

import solver_runtime
import wordle_compiler as wt
from commands import ROOT, run
from wordle_compiler.system import errors as errors_module

INTERNAL = {
    wt.Diary: {"add", "as_old_puzzle", "entries", "entry_for", "last_entry", "playbook"},
    wt.Effort: {"part", "search", "work"},
    wt.Build: {"without_overrides"},
    wt.Game: {"alphabet", "daily"},
    wt.Reading: {"alphabet"},
    wt.Report: {"claim", "stated"},
}
"""Attributes that only our own packages use, and that the manual leaves out."""

PROGRAM = """\
import solver_runtime as rt
import wordle_compiler as wt

game: wt.Game = wt.load_game()
advice: wt.Advice = wt.advise(game, "salet:BBBBB", effort=wt.Effort(jobs=1))
word: str = advice.results[0].word
total: int = wt.build_tree(game).report.answers.total
node: rt.Node = rt.load("daily").root.after("BBBBB")
wt.advize(1)  # attr-defined
rt.lode("daily")  # attr-defined
advice.result  # attr-defined
node.gess  # attr-defined
wt.advise(1)  # arg-type
wt.review(game, "salet", efort=None)  # call-arg
total = wt.search_openers(game).results[0].words  # assignment
"""


def annotations_of(value):
    """Those of a function, or of a class's fields, properties, methods and constructor."""
    if not inspect.isclass(value):
        return typing.get_type_hints(value, localns=vars(typing) | vars(solver_runtime)).values()
    hidden, found = INTERNAL.get(value, set()), []
    fields = typing.get_type_hints(value, localns=vars(typing))
    for name, member in (dict(inspect.getmembers(value)) | fields).items():
        if name in hidden or (name.startswith("_") and name != "__init__"):
            continue
        if isinstance(member, property | cached_property):
            member = member.fget if isinstance(member, property) else member.func
        if name in fields:
            found.append(member)
        elif inspect.isfunction(member) and not (name == "__init__" and fields):
            found += annotations_of(member)
    return found


def our_classes(annotation):
    for part in annotation if isinstance(annotation, list) else typing.get_args(annotation):
        yield from our_classes(part)
    if getattr(annotation, "__module__", "").startswith(("wordle_", "solver_runtime")):
        yield annotation


def test_the_exported_types_are_those_that_the_public_functions_lead_to():
    public = [getattr(wt, name) for name in wt.__all__]
    errors = {each for each in public if inspect.isclass(each) and issubclass(each, BaseException)}
    waiting, needed = [*filter(inspect.isfunction, public), *errors], set()
    while waiting:
        found = set(our_classes(list(annotations_of(waiting.pop())))) - needed
        needed |= found
        waiting += found
    assert needed == set(filter(inspect.isclass, public)) - errors
    assert errors >= {*filter(inspect.isclass, vars(errors_module).values()), wt.BuildInterrupted}


def test_mypy_knows_every_public_name_and_no_other(tmp_path):
    """It runs with the project's settings, so that it can use the cache of the project's check."""
    names = [f"wt.{name}" for name in wt.__all__] + [f"rt.{n}" for n in solver_runtime.__all__]
    program = PROGRAM + "".join(f"reveal_type({name})\n" for name in names)
    (tmp_path / "program.py").write_text(program)
    output = run("mypy", "--strict", tmp_path / "program.py", cwd=ROOT).stdout
    wrong = {
        (str(number), line.rpartition("  # ")[2])
        for number, line in enumerate(program.splitlines(), 1)
        if "  # " in line
    }
    errors = set(re.findall(r"program\.py:(\d+): error: .*\[([\w-]+)\]", output))
    assert errors == wrong, output
    revealed = re.findall(r'Revealed type is "(.*)"', output)
    assert len(revealed) == len(names)
    assert all(kind.startswith("def (") and not kind.endswith("Any") for kind in revealed)


def test_importing_the_package_and_loading_a_game_needs_no_numpy():
    program = (
        "import sys, wordle_compiler as wt; assert isinstance(wt.load_game(), wt.Game); "
        "print('Advice' in dir(wt), hasattr(wt, 'advize'), 'numpy' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "True False False\n", result.stderr
