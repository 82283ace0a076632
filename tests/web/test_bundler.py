"""Joining ES modules into one script."""

import pytest

from node import run_node
from wordle_compiler.web.bundler import bundle


def write(folder, **sources):
    for name, source in sources.items():
        (folder / f"{name}.js").write_text(source, "utf-8")
    return folder / "entry.js"


def test_modules_keep_their_scopes_and_run_once(tmp_path):
    entry = write(
        tmp_path,
        log="export const log = [];\n",
        one='import { log } from "./log.js";\nconst own = 1;\nlog.push(own);\n'
        "export function value() { return own; }\n",
        two='import { log } from "./log.js";\nconst own = 2;\nlog.push(own);\n',
        entry='import {\n  value as first,\n} from "./one.js";\nimport "./two.js";\n'
        'import { log } from "./log.js";\nimport { made } from "./data.js";\n'
        "export const result = [first(), log, made];\n",
    )
    (tmp_path / "all.mjs").write_text(bundle(entry, {"data.js": "export const made = 3;"}))
    source = 'import * as all from "./all.mjs"; console.log(JSON.stringify(all));'
    assert run_node(source, tmp_path) == {"result": [1, [1, 2], 3]}


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("export let a = 1;\n", "other.js: cannot bundle 'export let"),
        ("export default 1;\n", "cannot bundle 'export default"),
        ('import * as fs from "node:fs";\n', "cannot bundle 'import"),
        ("export const b = 1;\n", "./other.js does not export a"),
        ('import "./entry.js";\n', "cycle: entry.js -> other.js -> entry.js"),
    ],
)
def test_other_forms_are_refused(tmp_path, other, cause):
    entry = write(tmp_path, entry='import { a } from "./other.js";\n', other=other)
    with pytest.raises(ValueError, match=cause):
        bundle(entry)
