"""The `certify` command."""

import shlex
from typing import Annotated

from typer import Option

import wordle_compiler as wt
from solver_runtime.terminal import say, say_json
from solver_runtime.tree import path_of
from wordle_compiler.cli import options
from wordle_compiler.cli.options import EffortOptions
from wordle_compiler.cli.output import check_outputs, making_way_for
from wordle_compiler.system.outputs import Output
from wordle_compiler.system.progress import watch


def certify_command(
    name: options.TreeName,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="Where to save it.")],
    effort_options: EffortOptions,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write a certificate of an optimal tree, for wordle-check.

    Example: wordle-tree certify lyric-upset-nomad -o lyric.cert
    """
    effort, file = effort_options.effort(), Output(output, force, [name])
    check_outputs(file, as_json=as_json)
    certificate = watch(effort, lambda: wt.certify(name, effort=effort))
    certificate.save(output, force=force)
    size, claims = len(certificate.data), certificate.claims
    if as_json:
        facts = {"statement": certificate.statement, "left_out": certificate.left_out}
        say_json({"file": output, "bytes": size, "claims": claims, **facts})
        return
    with making_way_for(file):
        say(f"Certified: {certificate.statement}.")
        say(f"Left out: {certificate.left_out}.")
        say(f"Saved {output}: {claims:,} claims in {size:,} bytes. Check it with:")
        say(f"  {shlex.join(['wordle-check', path_of(name), output])}")
