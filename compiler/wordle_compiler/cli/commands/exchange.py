"""The `export` and `import` commands."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from solver_runtime import load
from solver_runtime.terminal import say, say_json, write
from wordle_compiler.cli import options
from wordle_compiler.cli.options import GameOptions, with_option_groups
from wordle_compiler.cli.replacing import EXPORTS, Force, tree_loss
from wordle_compiler.cli.summary import say_failing_games, say_summary, summary_json
from wordle_compiler.proof.verifier import verify
from wordle_compiler.system.files import Output
from wordle_compiler.workbench.exchange import Layout, import_tree, write_folder, write_tree


def export_command(
    name: options.TreeName,
    format_name: Annotated[
        Literal["paths", "selby", "json", "dot", "html", "app", "js"],
        Option("--format", help="What to write: html is one page, app a folder, js a module."),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PATH", help="Where.  [default: standard output]"),
    ] = None,
    cover: Annotated[
        Literal["answers", "all"] | None,
        Option(help="Which words.  [default: answers for paths, selby and dot; else all]"),
    ] = None,
    style: Annotated[
        Literal["indented", "full"] | None, Option(help="For selby.  [default: indented]")
    ] = None,
    depth: Annotated[
        int | None, Option(metavar="N", help="For dot: draw only the first N guesses.")
    ] = None,
    details: Annotated[
        bool, Option("--details", help="For json: add the rules, and the words left at each step.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a tree as an app, a web page, JavaScript, a drawing or text.

    Example: wordle-tree export daily --format app -o site
    """
    layout = Layout(format_name, cover, style, depth, details)
    file = None
    if output and format_name != "app":
        file = Output(output, EXPORTS[format_name], force, [name])
        file.check()
    tree, title = load(name), Path(name).stem
    report = verify(tree)
    if file:
        file.write(write_tree(tree, report, layout, title).encode())
    elif output:
        write_folder(tree, report, layout, title, output, force)
        say(f"Saved the app in {output}. Put that folder on a web host with an https address.")
    else:
        write(sys.stdout, write_tree(tree, report, layout, title).encode())
    raise Exit(1 if report.faults else 0)


@with_option_groups
def import_command(
    game_options: GameOptions,
    file: Annotated[Path, Argument(metavar="FILE", help="A strategy as paths, selby or json.")],
    output: Annotated[Path, Option("--output", "-o", metavar="TREE", help="The tree to write.")],
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Check another solver's strategy and save it as a tree.

    Example: wordle-tree import salet.txt --list original -o salet.msgpack
    """
    inputs = (file, *game_options.files)
    Output(output, tree_loss(), force, inputs).check()
    imported = import_tree(game_options.load(), file, reading=game_options.reading)
    Output(output, tree_loss(imported.report), force, inputs).check()
    imported.save(output)
    tree, report = imported.tree, imported.report
    if as_json:
        say_json({**summary_json(tree, report), "file": str(output)})
    else:
        say_summary(tree, report)
        say_failing_games(report.answers)
        say(f"Saved {output}")
    raise Exit(0 if report.ok else 1)
