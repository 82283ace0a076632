"""The commands for writing overrides: `show`, `diff`, `advise --try` and a build's prices."""

import csv
import io
import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

import wordle_compiler as wt
from commands import run, run_json
from small_trees import small_tree
from solver_runtime import load
from wordle_compiler.cli import tables
from wordle_compiler.cli.app import app_called
from wordle_compiler.cli.pictures import Box, Text
from wordle_compiler.cli.position_pictures import patches, picture_of
from wordle_compiler.cli.tables import PictureOptions
from wordle_compiler.openers.metrics import Lost
from wordle_compiler.search.threads import StoppedError

FREQUENCY = "lyric-upset-nomad-frequency"
GAUNT = ("lyric:BBBBB", "upset:YBBBG", "nomad:YBBYB")
GOFER = ("salet:BBBGB", "diner:BBBGG", "wryer:BBBGG")


def picture(tree, rows=()):
    position = wt.show_position(tree, rows)
    return picture_of(position, wt.game_of(tree), position.others.failures)


def test_the_table_of_second_guesses_adds_up():
    table = list(csv.DictReader(io.StringIO(run("wordle-tree", "show", "tarse", "--csv").stdout)))
    assert table[0]["colours"] == "BBBBB"
    assert {row["colours"]: row["guess"] for row in table if row["colours"] != "GGGGG"} == {
        colours: node.guess for colours, node in load("tarse").root.branches.items()
    }
    assert sum(int(row["answers"]) for row in table) == 2309
    assert round(sum(int(row["answers"]) * float(row["average"] or 0) for row in table)) == 7883


def test_overrides_and_lost_words_are_marked():
    shown = run_json("wordle-tree", "show", FREQUENCY, *GAUNT)
    assert shown["words"] == ["gaunt", "haunt", "jaunt", "taunt", "vaunt"]
    assert [branch["override"] for branch in shown["branches"]] == [True, False, False]
    assert shown["override_start"] == f"{' '.join(GAUNT)} ->"
    text = run("wordle-tree", "show", "salet-hard", *GOFER).stdout
    assert "gofer (8)" in text
    assert "loses the unlisted comer gofer moper and 6 more" in text


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("show tarse crane:BBBBB", 2, "the tree plays tarse first, not crane"),
        ("show tarse GGGGG", 2, "already won"),
        ("show tarse BBB", 2, "expected 5 colours"),
        ("show tarse GGGGY", 1, "no allowed word fits"),
        ("diff tarse salet-hard", 2, "the first is for normal mode, and the second for hard"),
        ("advise --mode hard salet:BBBGB --try crony", 2, "letter 4 must be e"),
        ("advise salet:BBBGB --try crony --hint 1", 2, "drop one"),
        ("verify tarse --optimal --past bundled", 2, "drop --past"),
    ],
)
def test_a_refusal_names_its_cause(arguments, code, cause):
    result = run("wordle-tree", *arguments.split())
    assert (result.returncode, result.stdout) == (code, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_rule_has_one_price_in_the_build_and_in_the_diff(tmp_path):
    (tmp_path / "w").write_text("gaunt 9\nhaunt 7\njaunt 5\ntaunt 3\nvaunt 2\nthigh 0\n")
    (tmp_path / "rules").write_text("-> thigh\n")
    build = ("build-tree", "--weights", "w", "--strategy", "frequency", "--max-guesses", "3")
    plain = run_json(*build, "-o", "a", code=1, cwd=tmp_path)
    (rule,) = run_json(*build, "--overrides", "rules", "-o", "b", cwd=tmp_path)["overrides"]
    diff = run_json("wordle-tree", "diff", "a", "b", cwd=tmp_path)
    (fork,) = diff["positions"]
    assert (fork["rows"], fork["guesses"][1], fork["answers"]) == ([], "thigh", 5)
    assert rule["cost"] == fork["cost"] == diff["totals"][1] - plain["weighted_total"] != 0
    assert rule["saves"] == diff["saves"] == plain["failures"]
    text = run(*build, "--overrides", "rules", "-o", "b", cwd=tmp_path).stdout
    assert f"It saves {-rule['cost'] / 26:.4f} guesses a game. It saves " in text


def test_tried_words_are_rated_as_the_best_ones_are():
    game = wt.game_of(load(FREQUENCY))
    advice = wt.advise(game, GAUNT, top=2, tried="lyric,gaunt,LYRIC", avoid="gaunt")
    assert [(r.word, r.total, r.lost) for r in advice.tried] == [("lyric", 16, 1), ("gaunt", 13, 0)]
    assert advice.results == wt.advise(game, GAUNT, top=2, avoid="gaunt").results
    rows = "parse:BBBBB,YBBYB clint:BBYBB,BBBBB"
    best = wt.advise_boards(game, rows).results[1]
    assert wt.advise_boards(game, rows, tried=best.word).tried == (best,)


def test_verify_takes_weights_and_past_answers():
    tree, game = load("tarse"), wt.load_game(past="bundled")
    taken = wt.verify_tree(tree, "all").answers.taken
    result = run_json("wordle-tree", "verify", "tarse", "--past", "bundled", code=1)
    assert result["weighted_total"] == sum(n * taken[word] for word, n in game.weight_of.items())
    assert (result["proven"], result["faults"]) == (False, [])
    assert wt.verify_tree(load("daily"), past="bundled").proven
    assert wt.verify_tree(tree, weights="daily").answers.weights == (
        wt.load_game(weights="daily").weight_of
    )
    small = wt.TreeFile(small_tree(proven=True)).tree
    report = wt.verify_tree(small, past=["crane"])
    assert report.answers.weights["crane"] < report.answers.weights["robot"]
    assert not report.proven
    weights = {"bumpy": 3, "lumpy": 1, "zzzzz": 1}
    assert wt.verify_tree(small, weights=weights, only_allowed=True).answers.weight == 4
    with pytest.raises(wt.InputError, match="knows only the daily game's words"):
        wt.verify_tree(wt.TreeFile(small_tree(["cat"], [])).tree, weights="daily")


@pytest.mark.filterwarnings("error")
def test_verify_reads_weights_and_past_answers_by_the_tiles_of_the_tree():
    game = wt.load_game(answers=["λόγος", "πόνος", "τόπος"], same_letters="accents")
    tree = wt.build_tree(game, strategy="frequency").tree
    assert wt.verify_tree(tree, weights={"λογος": 3, "ΠΟΝΟΣ": 1}).answers.weights == {
        "λόγος": 3,
        "πόνος": 1,
    }
    weights = wt.verify_tree(tree, past=["λογος"]).answers.weights
    assert weights["λόγος"] < weights["πόνος"] == weights["τόπος"]


def test_a_ranking_has_ranks_and_no_empty_figures(tmp_path, monkeypatch, capfd):
    (tmp_path / "w").write_text("\n".join(load("tarse").answers[:60]))
    command = ("wordle-tree", "openers", "--answers", tmp_path / "w", "--metric", "groups")
    table = list(csv.DictReader(io.StringIO(run(*command, "--top", "60", "--csv").stdout)))
    assert (next(iter(table[0])), len(table)) == ("rank", 60)
    groups = [int(row["groups"]) for row in table]
    assert [int(row["rank"]) for row in table] == [1 + sum(g > n for g in groups) for n in groups]
    assert all(all(row.values()) for row in table)

    cost = Lost.cost

    def run_out_of_time(metric, line, *budget):
        if line == [table[30]["opener"]]:
            raise StoppedError
        return cost(metric, line, *budget)

    monkeypatch.setattr(Lost, "cost", run_out_of_time)
    app_called(command[0])([*map(str, command[1:]), "--top", "60", "--csv"], standalone_mode=False)
    hurried = list(csv.DictReader(io.StringIO(capfd.readouterr().out)))
    slow = ("average", "lost", "total")
    assert hurried == [{key: row[key] for key in row if key not in slow} for row in table]


def test_an_endgame_is_drawn_down_to_its_lost_words():
    shapes = picture(load("salet-hard"), GOFER).shapes
    won = {s.hint[:5] for s in shapes if isinstance(s, Box) and s.hint.endswith(":GGGGG")}
    position = wt.show_position(load("salet-hard"), GOFER)
    assert won == {*position.answers.taken, *position.others.failures}
    assert sum(isinstance(s, Text) and s.text == "lost, unlisted" for s in shapes) == 16


def test_in_an_overview_area_is_the_number_of_answers():
    areas = {}
    for shape in picture(load("tarse")).shapes:
        if isinstance(shape, Box) and " -> " in shape.hint:
            count, outcome = shape.hint.partition(": ")[2].split(" ", 1)
            areas.setdefault((outcome, shape.fill), []).append(int(count))
    assert len({fill for _, fill in areas}) == len(areas)
    histogram = wt.verify_tree(load("tarse")).answers.histogram
    assert {int(outcome[-1]): sum(n) for (outcome, _), n in areas.items()} == histogram
    sizes = sorted((random.Random(n).randint(1, 99) for n in range(40)), reverse=True)
    parts = list(patches(sizes, (0, 0, sum(sizes) / 20, 20)))
    assert [width * height for *_, width, height in parts] == pytest.approx(sizes)
    for (x, y, w, h), (u, v, p, q) in combinations(parts, 2):
        assert min(x + w - u, u + p - x, y + h - v, v + q - y) < 1e-9  # They do not overlap.


@pytest.mark.parametrize(
    ("word", "tiles"),
    [("שלום", "םולש"), ("λόγος", "ΛΌΓΟΣ"), ("sıfir", "sıfir"), ("<&$a$", "<&$A$")],
)
def test_tiles_follow_the_script_and_stay_text(word, tiles):
    svg = picture(wt.TreeFile(small_tree([word], [])).tree).svg()
    texts = [text.text for text in ElementTree.fromstring(svg).iterfind("{*}text")]
    assert "".join(text for text in texts if len(text) == 1) == 2 * tiles


def test_only_a_png_needs_matplotlib_and_other_files_are_kept(tmp_path, monkeypatch):
    drawn = picture(wt.TreeFile(small_tree()).tree)
    for name in ("a.png", "a.png", "a.svg", "a.svg"):
        PictureOptions(plot=tmp_path / name).draw_picture(drawn)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.setattr(tables, "find_spec", lambda name: None)
    PictureOptions(plot=tmp_path / "a.svg").check()
    with pytest.raises(wt.InputError, match=r"or plot to a \.svg file"):
        PictureOptions(plot=tmp_path / "a.png").check()
    (tmp_path / "logo.svg").write_text("<svg/>")
    with pytest.raises(wt.InputError, match="add `force=True`"):
        PictureOptions(plot=tmp_path / "logo.svg").check()
