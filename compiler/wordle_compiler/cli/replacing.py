"""Which old files a command's output may replace: one `Loss` for each kind of output.

`Output` in files.py applies them. Overrides files have theirs in saved_overrides.py, and the
app's files have theirs in web/app.py.
"""

import zlib
from typing import Annotated

from typer import Option

from solver_runtime import Tree, TreeFileError
from solver_runtime.treefile import decode
from wordle_compiler.game.problem import Problem, claim_of
from wordle_compiler.proof.verifier import Report, verify
from wordle_compiler.system.files import Loss, kind_of_file

Force = Annotated[
    bool, Option("--force", help="Replace an output file even if what it holds is then lost.")
]

_CHART_MARK = b"A chart by wordle-tree"
_PNG_HEAD_BYTES = 33

CERTIFICATE = kind_of_file("a certificate", rb"\A.\xa6format\xb7wordle-tree certificate")
CRIB_PAGE = kind_of_file("a crib's page", rb"'unsafe-inline'\">\s+<title>Crib for ")
CHART = kind_of_file("a chart that wordle-tree drew", _CHART_MARK)
EXPORTS = {
    # Every game has the same first guess, which tells these lines from those of a list of words.
    "paths": kind_of_file(
        "an export as paths", rb"\A([^\s,]++)(?:(?:,[^\s,]++)*+(?:\r?\n\1(?:,[^\s,]++)*+)++)?\s*\Z"
    ),
    "selby": kind_of_file("an export as selby", rb"\A(?:\s*+(?:\S++ )??[BYG]{3,8}\d++)++\s*\Z"),
    "json": kind_of_file("an export as json", rb'\A\{"(?:guess":"|rules":\{"length":).*"branches"'),
    "dot": kind_of_file(
        "an export as dot",
        rb"\Adigraph tree \{(?:\s++(?:rankdir|node|edge|n\d)[^\n]*+)++\s+\}\s*\Z",
    ),
    "html": kind_of_file("an export as html", rb'id="thinker"'),
    "js": kind_of_file(
        "an export as js", rb"\A// A Wordle solver(?:, exported by| from) wordle-tree"
    ),
}
"""By the name of the format."""


def marked_chart(picture: bytes) -> bytes:
    """The SVG or PNG with a comment, by which a later run knows that it may replace the file."""
    if not picture.startswith(b"\x89PNG"):
        return picture + b"<!-- %s -->\n" % _CHART_MARK
    text = b"Comment\0" + _CHART_MARK
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return picture[:_PNG_HEAD_BYTES] + chunk + picture[_PNG_HEAD_BYTES:]


def tree_loss(new: Report | None = None, unproven: Problem | None = None) -> Loss:
    """What is lost if a tree replaces a file.

    Before the search there is no `new` tree, and only the file's kind is known to matter. But
    if the search will prove nothing, then `unproven` is its problem.
    """

    def loss(data: bytes) -> str:
        try:
            tree = Tree(decode(data))
        except TreeFileError:
            return "it is not a tree that this release can read"
        problem = new.stated.problem if new else unproven
        if problem is None or problem.terms() != claim_of(tree).problem.terms():
            return ""
        old = verify(tree)
        if old.faults:
            return ""
        if new and old.standing < new.standing:
            return f"it holds a better tree for the same problem ({_score(old)}, not {_score(new)})"
        if old.proven and not (new and (new.proven or new.standing < old.standing)):
            return "it holds a proven tree for the same problem, and the new one has no proof"
        return ""

    return loss


def _score(report: Report) -> str:
    answers = report.answers
    lost = f" with {len(answers.failures):,} lost" * bool(answers.failures)
    lost += f" and {len(report.covered_lost):,} covered words lost" * bool(report.covered_lost)
    return f"a {'weighted ' * bool(answers.weights)}total of {answers.weighted_total:,}{lost}"
