"""Weights: their files, the tree that records them, and the commands that use them."""

import json
import warnings
from dataclasses import replace

import msgpack
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from commands import ROOT, run, run_json
from solver_runtime import TreeFileError, load
from solver_runtime.treefile import MAX_WEIGHT, decode
from wordle_compiler import Effort, InputError, Reading, build_tree, load_game
from wordle_compiler.formats.tree_writer import encode
from wordle_compiler.reading.weights import read_weights

WEIGHTS = {"bumpy": 10, "dumpy": 1250, "jumpy": 1, "lumpy": 739, "bijel": 0}


def rows(form, scale=1, decimal=".", grouping=","):
    signs = str.maketrans({".": decimal, ",": grouping})
    lines = (
        form.format(word=w, n=n * scale, at=at) for at, (w, n) in enumerate(WEIGHTS.items(), 1)
    )
    return "\n".join(lines).translate(signs).replace("|", ",") + "\n"


CLEAN = rows("{word} {n}")
FORMS = {
    "clean": CLEAN,
    "upper case and CRLF": CLEAN.upper().replace("\n", "\r\n"),
    "number first": rows("  {n}\t{word}"),
    "colons": rows("{word}: {n}"),
    "csv": "word,count\n" + rows("{word}|{n}"),
    "title, rank and total": "My counts\n\nRank;Word;Count\n"
    + rows("{at};{word};{n}")
    + "9;Total;2000",
    "two number columns": "word,year,weight\n" + rows("{word}|2024|{n}"),
    "a rank of frequency": "word,freq rank,n\n" + rows("{word}|{at}|{n}"),
    "billions": rows("{word} {n}", 10**9),
    "billions with commas": rows("{word} {n:,}", 10**9),
    "billions with spaces": rows("{word} {n:,}", 10**9, grouping=" "),
    "quoted thousands": rows('{word}|"{n:,}"', 10**6),
    "probabilities": rows("{word} {n}", 1 / 2000).replace("0.3695000000000000", "0.3695"),
    "exponents": rows("{word} {n:.4e}", 1e-9),
    "percentages": rows("{word} {n:.2f}%", 1 / 20),
    "percentages with a space": rows("{word} {n:.2f} %", 1 / 20, ","),
    "decimal comma": rows("{word} {n:.4f}", 1 / 2000, ","),
    "decimal comma in a table": "Wort;Anteil\n" + rows("{word};{n:.4f}", 1 / 2000, ","),
    "json": json.dumps(WEIGHTS),
    "json under a name": json.dumps({"version": 1, "weights": WEIGHTS}, indent=1),
    "json in a code fence": f"```json\n{json.dumps(WEIGHTS)}\n```",
    "json pairs": json.dumps([[word, n / 1000] for word, n in WEIGHTS.items()]),
    "json records": json.dumps([{"id": 7, "word": w, "freq": n} for w, n in WEIGHTS.items()]),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "weights.txt"

    def read(text, **options):
        path.write_bytes(text.encode())
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return read_weights(path, Reading(**options))

    return read


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "w").write_text(CLEAN)
    return tmp_path


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_weights(read, form):
    assert read(FORMS[form]) == WEIGHTS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "mumpy -3", "line 6: the weight '-3' is negative"),
        (CLEAN + "mumpy", "line 6: mumpy has no weight"),
        ("mumpy\n" + CLEAN, "line 1: mumpy has no weight"),
        (CLEAN + "mumpy n/a", "line 6: the weight 'n/a' is not a number"),
        (CLEAN + "bumpy 3", "line 6: bumpy already has a weight on line 1"),
        ('{"bumpy": 1,\n"bumpy": 2}', "line 2: bumpy already"),
        ('{"bumpy": 1,\n"dumpy": null}', "line 2: dumpy has no weight"),
        ('{"bumpy": 1,\n"dumpy": NaN}', "line 2: .* not a number"),
        ("bumpy;0,5\ndumpy;0.25", "write all the numbers one way"),
        ("bumpy;1,250\ndumpy;739", "line 1: '1,250' may have a decimal sign or a thousands sign"),
        ("bumpy 3 4\ndumpy 5 6", "2 columns may hold the weights"),
        ("word,rank\nbumpy,70\ndumpy,4", "line 2: the column 'rank' holds ranks"),
        ("word,Zipf\nbumpy,3.1\ndumpy,2.4", "the column 'Zipf' holds ranks or the like"),
        ("".join(f"{a}umpy {n}\n" for n, a in enumerate("bcdfghjklm", 1)), "column 2 holds ranks"),
        ("bumpy\ndumpy", "goes to `answers`"),
        ("bumpy 0\ndumpy 0", "every weight is 0"),
    ],
)
def test_a_bad_weight_is_refused_by_line(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_the_language_settles_a_doubtful_number(read):
    text = "bumpy;1,250\ndumpy;5"
    assert read(text, language="en") == {"bumpy": 1250, "dumpy": 5}
    assert read(text, language="de") == {"bumpy": 1, "dumpy": 4}


def test_rounding_is_said_and_leaves_no_word_out(folder):
    (folder / "w").write_text("bumpy 23135851162\ndumpy 13151942777\njumpy 1\n")
    with pytest.warns(UserWarning, match="rounded"):
        game = load_game(weights="w")
    assert game.weights[2] == 1 and sum(game.weights) < MAX_WEIGHT
    assert game.weights[0] / game.weights[1] == pytest.approx(23135851162 / 13151942777)
    assert build_tree(game, effort=Effort(1)).tree.weights == game.weight_of


PIECES = [*WEIGHTS, *'\n\n\n\t ,;:"[]{}-.%e0', "12", "1,234", "1e999", "word", '"bumpy":', "null"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_file_gives_weights_or_one_clear_line(read, text):
    try:
        weights = read(text)
    except InputError as error:
        assert "weights.txt" in str(error) and str(error).isprintable()
    else:
        assert min(weights.values()) >= 0 and 0 < sum(weights.values()) < MAX_WEIGHT


def test_a_build_records_its_weights_and_its_claim_holds(folder):
    """The heaviest goes first, and then the next: 1250 + 2 * 739 + 3 * 10 + 4 * 1."""
    result = run_json("build-tree", "--weights", "w", "-o", "t")
    assert (result["weight"], result["weighted_total"], result["total"]) == (2000, 2762, 10)
    assert (result["answers"], result["others"]["count"]) == (4, 1)
    assert result["proof"] == "proven optimal over all first words, under its weights"
    assert load("t").weights == {word: n for word, n in WEIGHTS.items() if n}
    assert run_json("wordle-tree", "verify", "t", "--optimal")["optimal"]["total"] == 2762


def test_equal_weights_give_the_plain_tree_by_the_plain_search(folder):
    plain = load_game("original")
    (folder / "w").write_text("".join(f"{word} 7\n" for word in plain.answers))
    games = (plain, load_game("original", weights="w"))
    one, seven = (build_tree(game, "salet", cover="answers", effort=Effort(1)) for game in games)
    assert (decode(seven.data)["nodes"], seven.nodes) == (decode(one.data)["nodes"], one.nodes)
    assert seven.report.answers.weighted_total == 7 * 7920


def test_words_are_shown_with_their_chances(folder):
    line = "3 answers left: lumpy (99%) bumpy (1%) jumpy (<1%)"
    run_json("build-tree", "--weights", "w", "-o", "t")
    assert line in run("wordle-solve", "--tree", "t", input="bgggg\n").stdout
    assert (
        line.replace("answers", "words")
        in run("wordle-tree", "advise", "--tree", "t", "dumpy:BGGGG").stdout
    )


def test_a_checkpoint_belongs_to_its_weights(folder):
    search = (
        "wordle-tree",
        "openers",
        "--metric",
        "average",
        "--checkpoint",
        "c",
        "--weights",
        "w",
    )
    assert run_json(*search)["results"][0]["score"] == 2762
    (folder / "w").write_text(CLEAN.replace("739", "740"))
    assert "differs in weights" in run(*search).stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("build --weights w --answers w", "error: --weights brings its own answers"),
        ("build --weights w -o w", "error: cannot write w: it is also an input"),
        ("build --as-of 2026-01-01", "error: --as-of cuts a history short"),
        ("openers --weights w --metric coverage", "error: coverage takes no account of weights"),
        ("build --answers w", "warning: w: the numbers beside the words are ignored; "),
    ],
)
def test_options_that_do_not_fit(folder, command, message):
    assert run("wordle-tree", *command.split()).stderr.startswith(message)


def test_the_golden_weighted_tree_opens():
    file = ROOT / "tests/golden/tree-2.msgpack"
    assert msgpack.unpackb(file.read_bytes())["version"] == 2
    assert run_json("wordle-tree", "verify", file, "--optimal")["weighted_total"] == 2762


@pytest.mark.parametrize("weights", [[1, 2, 3], [1, 2, 3, 0], [1, 2, 3, MAX_WEIGHT], None])
def test_damaged_weights_are_refused(weights):
    body = decode((ROOT / "tests/golden/tree-2.msgpack").read_bytes())
    with pytest.raises(TreeFileError, match="weight"):
        decode(encode(body | {"weights": weights}))


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({"weights": {"cat": 3_000_000, "bat": 1}, "past": ["bat"]}, (1, 49_999_999)),
        ({"weights": {"cat": 10**12, "bat": 1, "dog": 0}}, (1, 50_000_000)),
    ],
)
def test_a_weight_that_is_rounded_to_one_is_stored_as_a_number(options, weights):
    with pytest.warns(UserWarning, match="rounded"):
        game = load_game(**options)
    assert tuple(build_tree(game, "cat").tree.weights.values()) == weights


@pytest.mark.parametrize("kind", [bool, np.bool_, np.int64, np.uint8, float])
def test_any_kind_of_whole_number_gives_the_same_file(kind):
    def data(one):
        game = replace(load_game(answers=["bat", "cat"], max_guesses=one), weights=(one, one))
        return build_tree(game, "cat", strategy="entropy", leave_at=one, probe_below=one).data

    assert data(kind(1)) == data(1)


@pytest.mark.parametrize("weight", [1.5, "1", None, float("nan")])
def test_a_game_refuses_a_weight_that_is_not_a_whole_number(weight):
    with pytest.raises(InputError, match="a weight must be a whole number"):
        replace(load_game(answers=["bat", "cat"]), weights=(1, weight))
