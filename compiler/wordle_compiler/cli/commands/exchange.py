"""The `export` and `import` commands."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

import wordle_compiler as wt
from solver_runtime.terminal import say, say_json
from wordle_compiler.cli import options
from wordle_compiler.cli.options import GameOptions
from wordle_compiler.cli.output import check_outputs, making_way_for
from wordle_compiler.cli.summary import say_failing_games, say_summary, summary_json
from wordle_compiler.system.outputs import Output


def export_command(
    name: options.TreeName,
    format_name: Annotated[
        Literal["paths", "selby", "json", "dot", "html", "app", "js"],
        Option("--format", help="What to write: html is one page, app a folder, js a module."),
    ],
    output: Annotated[
        str | None,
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
    force: options.Force = False,
) -> None:
    """Write a tree as an app, a page, JavaScript, a drawing or text.

    Example: wordle-tree export daily --format app -o site
    """
    tree, title = wt.load(name), Path(name).stem
    if format_name == "app":
        if not output or output == "-":
            raise wt.InputError("an app is a folder: give -o FOLDER")
        for other in ({"--style": style}, {"--depth": depth}, {"--details": details}):
            options.refuse_together({**other, "--format app": True})
        wt.export_app(tree, output, cover=cover, name=title, force=force)
        say(f"Saved the app in {output}. Put that folder on a web host with an https address.")
    else:
        given: dict[str, Any] = {"cover": cover, "style": style, "depth": depth, "details": details}
        text = wt.export_tree(tree, format_name, name=title, **given)
        Output(output or "-", force, [name]).write(text.encode())
    raise Exit(1 if wt.verify_tree(tree).faults else 0)


def import_command(
    game_options: GameOptions,
    file: Annotated[Path, Argument(metavar="FILE", help="A strategy as paths, selby or json.")],
    output: Annotated[str, Option("--output", "-o", metavar="TREE", help="The tree to write.")],
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Check another solver's strategy and save it as a tree.

    Example: wordle-tree import salet.txt --list original -o salet.msgpack
    """
    check_outputs(saved := Output(output, force, (file, *game_options.files)), as_json=as_json)
    imported = wt.import_tree(game_options.load(), file, reading=game_options.reading)
    imported.save(output, force=force)
    tree, report = imported.tree, imported.report
    if as_json:
        say_json({**summary_json(tree, report), "file": output})
    else:
        with making_way_for(saved):
            say_summary(tree, report)
            say_failing_games(report.answers)
            say(f"Saved {output}")
    raise Exit(0 if report.ok else 1)
