"""The `certify` command."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from solver_runtime import load
from solver_runtime.terminal import say, say_json
from solver_runtime.tree import path_of
from wordle_compiler.cli import options
from wordle_compiler.cli.replacing import CERTIFICATE, Force
from wordle_compiler.system.effort import Effort, parse_size
from wordle_compiler.system.files import Output
from wordle_compiler.system.progress import watch


def certify_command(
    name: options.TreeName,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where to save it.")],
    force: Force = False,
    jobs: options.Jobs = None,
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="Give up after this long.")
    ] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Write a certificate, with which wordle-check can confirm that a tree is optimal.

    Example: wordle-tree certify lyric-upset-nomad -o lyric.cert
    """
    from wordle_compiler.proof.certificate import LEFT_OUT, certify

    effort = Effort(jobs, time_limit, parse_size(memory))
    file = Output(output, CERTIFICATE, force, [name])
    file.check()
    tree = load(name)
    certificate = watch(effort, lambda: certify(tree, effort=effort))
    file.write(certificate.data)
    size, claims = len(certificate.data), certificate.claims
    if as_json:
        facts = {"statement": certificate.statement, "left_out": LEFT_OUT}
        say_json({"file": str(output), "bytes": size, "claims": claims, **facts})
        return
    say(f"Certified: {certificate.statement}.")
    say(f"Left out: {LEFT_OUT}.")
    say(f"Saved {output}: {claims:,} claims in {size:,} bytes. Check it with:")
    say(f"  {shlex.join(['wordle-check', path_of(name), str(output)])}")
