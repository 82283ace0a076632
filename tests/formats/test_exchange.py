"""Export and import: round trips, the exact formats, and what is refused."""

import json
import re
import warnings

import pytest
from hypothesis import given, settings, strategies as st

from commands import run, run_json
from files import write_anew
from small_trees import save_small_tree
from solver_runtime import load
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.proof.verifier import verify
from wordle_compiler.reading.text import Reading
from wordle_compiler.system.errors import InputError
from wordle_compiler.workbench.exchange import export_tree, import_tree

ANSWERS, OTHERS = ("bat", "cat", "dog", "hat"), ("cot", "fig")
GAME = Game(ANSWERS, tuple(sorted(ANSWERS + OTHERS)))
PATHS = "bat\nbat,cat\nbat,dog\nbat,cat,hat\n"
INDENTED = """\
bat BBB1 dog GGG2
    BGG1 cat BGG2 hat GGG3
             GGG2
    GGG1
"""
FULL = """\
bat BBB1 dog GGG2
bat BGG1 cat BGG2 hat GGG3
bat BGG1 cat GGG2
bat GGG1
"""
JSON = (
    '{"guess":"bat","branches":{"BBB":{"guess":"dog","branches":{}},'
    '"BGG":{"guess":"cat","branches":{"BGG":{"guess":"hat","branches":{}}}}}}\n'
)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("exchange") / "strategy.txt"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "answers").write_text("\n".join(ANSWERS))
    (tmp_path / "guesses").write_text("\n".join(OTHERS))
    save_small_tree(tmp_path / "small", ANSWERS, OTHERS)
    return tmp_path


def exported(tree, format, cover=None, style=None, **options):
    return export_tree(tree, format, cover=cover, style=style, **options, name="name")


def imported(file, content, game=GAME, **reading):
    write_anew(file, content if isinstance(content, bytes) else content.encode())
    return import_tree(game, file, reading=Reading(**reading)).tree


def import_line(*options):
    return ("wordle-tree", "import", "in", "--answers", "answers", "--guesses", "guesses", *options)


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (["paths"], PATHS),
        (["selby"], INDENTED),
        (["selby", "--style", "full"], FULL),
        (["json", "--cover", "answers"], JSON),
    ],
)
def test_each_format_is_written_exactly_and_read_back(folder, options, text):
    assert run("wordle-tree", "export", "small", "--format", *options, cwd=folder).stdout == text
    (folder / "in").write_text(text)
    result = run_json(*import_line("-o", "out"), cwd=folder)
    assert (result["total"], result["solved"], result["proven"]) == (8, 4, False)
    assert exported(load(folder / "out"), "paths") == PATHS


@pytest.mark.filterwarnings("ignore:.*not won within")
@pytest.mark.parametrize("layout", [("paths", "all"), ("selby", "all"), ("json",)])
def test_a_round_trip_keeps_the_path_of_every_allowed_word(scratch, layout):
    tree = load("lyric-upset-nomad")
    before = verify(tree)
    copy = imported(scratch, exported(tree, *layout), game_of(tree))
    after = verify(copy)
    assert (after.answers.games, after.others.games) == (before.answers.games, before.others.games)
    assert after.faults == ()
    assert (copy.build["opener"], copy.build["cover"]) == (["lyric", "upset", "nomad"], "all")


def test_dot_stops_at_its_depth_and_marks_the_cut(folder):
    text = exported(load(folder / "small"), "dot", depth=2)
    assert text.splitlines()[4:] == [
        r'  n0 [label="bat\n4 words"];',
        '  n1 [label="dog"];',
        '  n0 -> n1 [label="BBB"];',
        r'  n2 [label="cat\n2 words", style="rounded,dashed"];',
        '  n0 -> n2 [label="BGG"];',
        "}",
    ]


def test_dot_keeps_quotes_as_text(tmp_path):
    tree = load(save_small_tree(tmp_path / "t", ['"&\\']))
    assert r'[label="\"&amp;\\"]' in exported(tree, "dot")


def test_export_warns_of_words_that_it_cannot_write(tmp_path):
    tree = load(save_small_tree(tmp_path / "t", ANSWERS, OTHERS, cover="answers"))
    with pytest.warns(UserWarning, match="only 0 of the 2 other"):
        assert exported(tree, "paths", "all") == PATHS


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + PATHS.upper().replace("\n", "\r\n"),
        PATHS.replace("\n", "\r"),
        PATHS.encode("utf-16"),
        f"```json\n{JSON}```\n",
        "# mine\n\n" + PATHS.replace(",", " ") + PATHS.replace(",", "\t"),
        '"bat";;\n"bat";"cat";\n;;\n"bat";"dog";\n"bat";"cat";"hat"',
        INDENTED.lower().replace("    ", "\t"),
        re.sub(" +", " ", INDENTED),
        json.dumps(json.loads(JSON.replace(',"branches":{}', "")), indent=2),
        JSON.replace("BGG", "⬛🟩🟩").replace("BBB", "000").replace("{}", "null"),
        "bat\nbat ⬜🟩🟩 2 cat\nbat ⬜🟩🟩 2 cat ⬜🟩🟩 1 hat\nbat ⬜⬜⬜ 1 dog 🟩🟩🟩",
        "1. bat:BGG -> cat:022 -> hat (3)\n2. bat:bbb -> dog (2)",
        '{"guess":"bat","next":{"BGG":{"guess":"cat","next":{"BGG":"hat","GGG":"cat"}},"BBB":"dog"}}',
        '{"name":"fig","root":' + JSON.replace("branches", "kids").replace("guess", "play") + "}",
        '{"tree":{"bat":{"BBB":"dog","GGG":null,"BGG":{"cat":{"BGG":"hat"}}}}}',
        '{"w":"bat","n":4,"BBB":{"w":"dog"},"BGG":{"w":"cat","left":["cat","hat"],"BGG":"hat"}}',
        '["bat",{"000":["dog"],"022":["cat",{"022":["hat",{}]}]}]',
    ],
)
def test_files_as_people_save_them_give_the_same_tree(scratch, content):
    assert exported(imported(scratch, content), "paths") == PATHS


def test_a_heading_is_skipped_with_a_warning(scratch):
    with pytest.warns(UserWarning, match="line 1: skipped the heading 'first second'"):
        assert exported(imported(scratch, "First,Second\n" + PATHS), "paths") == PATHS


def test_words_are_read_as_word_lists_are(scratch):
    game = Game(("kırık", "käfig"), ("käfig", "kırık"))
    tree = imported(scratch, "KIRIK\nKIRIK,ka\u0308fig\n", game, language="tr")
    assert exported(tree, "paths") == "kırık,käfig\nkırık\n"


def chain(depth):
    return '{"guess":"fig","branches":{"BBB":' * depth + '{"guess":"bat"}' + "}}" * depth


REFUSALS = {
    "holds no games": "# nothing\n",
    "line 5: two guesses at one position: hat here and cat (line 2) after bat:BGG": (
        PATHS + "bat,hat"
    ),
    "line 2: two guesses at one position: bat here and cat (line 1)": "cat\n" + PATHS,
    "line 2: wrong colours: if the answer is cat, bat gets BGG, not 'BBB'": "bat\nbat ⬜⬜⬜ 2 cat",
    "line 1: 'then' is not an allowed guess; a strategy has": "bat then cat",
    "at $: 'games' is not keyed by colours; a strategy has": (
        '{"games":[{"answer":"bat","guesses":[]},{"answer":"cat","guesses":["bat"]}]}'
    ),
    "at $: 'next' is not keyed by colours": '{"word":"bat","next":{"8":"cat","26":"dog"}}',
    "line 3: 'dug' is not an allowed guess": PATHS.replace("dog", "dug"),
    "line 1: bat is guessed again": "bat,cat,bat\n",
    f"line 1: a game of more than {MAX_DEPTH}": "fig," * MAX_DEPTH + "bat",
    "line 1: wrong colours: if the answer is dog, bat gets BBB, not 'BYB'": (
        FULL.replace("BBB", "BYB")
    ),
    "line 3: 'GGG5' follows no guess": INDENTED.replace("  GGG2", "  GGG5"),
    "line 2: expected the turn 3": FULL.replace("GGG3", "GGG4"),
    "line 2: the game stops at 'hat'": FULL.replace(" GGG3", ""),
    "line 1: the game stops at 'BBB1'": "bat BBB1\n",
    "line 1, column 17: not valid JSON": JSON[:15] + " ",
    "at $.branches.BBB: wrong colours": JSON.replace("dog", "cot"),
    "at $.branches.BBB: 'dogs' is not a word of 3": JSON.replace("dog", "dogs"),
    "at $.branches.BBB: expected a word": '{"guess":"bat","branches":{"BBB":{"$ref":"#"}}}',
    "at $.branches.BGG: two guesses": JSON.replace('"BBB":{"guess":"dog"', '"bgg":{"guess":"hat"'),
    "at $: GGG ends the game": JSON.replace("BGG", "GGG", 1),
    "at $: expected 3 colours": JSON.replace("BBB", "BB"),
    "line 1, column 1: not valid JSON": "// mine\n" + JSON,
    "a page or a drawing": "<!doctype html>",
    "may be 'bat' or 'cat'": '{"guess":"bat","guess":"cat"}',
    f"more than {MAX_DEPTH} guesses": chain(MAX_DEPTH),
    "nested too deeply": chain(100_000),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_an_invalid_strategy_is_refused_with_its_place(scratch, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        imported(scratch, REFUSALS[cause])


@pytest.mark.parametrize("layout", ["paths", "selby", "json"])
def test_the_deepest_tree_makes_the_round_trip(scratch, layout):
    game = Game(("bat",), ("bat", "fig"), max_guesses=MAX_DEPTH)
    text = exported(imported(scratch, chain(MAX_DEPTH - 1), game), layout)
    assert verify(imported(scratch, text, game)).answers.worst == MAX_DEPTH


def test_a_refusal_is_one_line_and_leaves_the_old_file(folder):
    (folder / "in").write_text("bat\nbat,dog\nbat,cot,cat\nbat,cot,hat\n")
    before = (folder / "small").read_bytes()
    result = run(*import_line("-o", "small", "--mode", "hard"), cwd=folder)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "error: in: line 3: cot is illegal in hard mode after bat:BGG\n"
    assert (folder / "small").read_bytes() == before


def test_a_strategy_that_gives_up_gets_a_verdict(folder):
    (folder / "in").write_text("bat\nbat,cat\nbat,dog\n")
    result = run(*import_line("-o", "out"), cwd=folder)
    assert (result.returncode, result.stderr) == (1, "")
    assert "3 of 4 won" in result.stdout
    assert "hat is never reached: bat:BGG cat:BGG" in result.stdout


def test_a_tree_past_the_limit_is_written_and_exits_1(folder):
    (folder / "in").write_text(PATHS)
    result = run(*import_line("-o", "out", "--max-guesses", 2), cwd=folder)
    assert result.returncode == 1
    assert "hat takes 3" in result.stdout
    assert verify(load(folder / "out")).answers.failures == ["hat"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export small --format json --depth 2", "--depth is only for"),
        ("export small --format dot --depth 0", "at least 1"),
        ("export small --format paths --style full", "--style is only for"),
        ("export small --format paths -o ./small", "is also an input"),
        ("import answers -o answers", "is also an input"),
        ("import in --guesses guesses -o guesses", "is also an input"),
        ("import small.msgpack -o out", "already a tree file"),
        ("import absent -o out", "absent"),
    ],
)
def test_bad_usage_changes_no_file(folder, arguments, cause):
    before = {file: file.read_bytes() for file in folder.iterdir()}
    result = run("wordle-tree", *arguments.split(), cwd=folder)
    assert result.returncode == 2
    assert cause in result.stderr
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


PIECES = st.sampled_from([*GAME.guesses, "BBB1", "GGG2", "BGG", "null", *'\n ,"{}[]:#1']) | st.text(
    max_size=3
)
EDITS = st.lists(st.tuples(st.integers(0, 140), st.integers(0, 12), PIECES), max_size=3)


@settings(max_examples=600)
@given(st.sampled_from([PATHS, INDENTED, FULL, JSON]), EDITS)
def test_a_damaged_file_gives_a_sound_tree_or_a_one_line_cause(scratch, text, edits):
    for at, cut, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + cut :]
    with warnings.catch_warnings(action="ignore"):
        try:
            report = verify(imported(scratch, text))
        except InputError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert not report.faults
            assert report.ok == (report.answers.reached == len(ANSWERS))


@pytest.mark.parametrize(
    "layout", [("paths",), ("selby",), ("selby", None, "full"), ("json",)], ids=str
)
@pytest.mark.parametrize(
    "words",
    [
        "<=> <<> =<>",
        "<html> <head> <body>",
        "<?xml <?php <?xsl",
        "digraph graphed",
        "bbb1 gyb2 ggg1",
    ],
)
def test_an_export_imports_again_whatever_its_words_look_like(tmp_path, words, layout):
    for first in words.split():
        tree = load(save_small_tree(tmp_path / "tree", words.split(), opener=[first]))
        text = exported(tree, *layout)
        assert exported(imported(tmp_path / "in", text, game_of(tree)), *layout) == text


@pytest.mark.parametrize("name", ["html", "dot"])
def test_our_own_page_and_drawing_are_refused_as_such(tmp_path, name):
    tree = load(save_small_tree(tmp_path / "tree", ["digraph", "graphed"]))
    with pytest.raises(InputError, match="a page or a drawing"):
        imported(tmp_path / "in", exported(tree, name), game_of(tree))
