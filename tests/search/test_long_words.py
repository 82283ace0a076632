"""Words of nine to eleven letters, whose colour codes no longer fit a cell."""

import random
from unittest.mock import patch

import msgpack
import pytest
from hypothesis import given, settings, strategies as st

import wordle_checker
from certified import checked_certificate
from commands import ROOT, run, run_json
from naive import MODES, best_cover, best_play, colours, random_game, with_weights
from solver_runtime import TreeFileError
from solver_runtime.treefile import decode
from wordle_compiler import Effort, build_tree, export_tree, game_of, import_tree
from wordle_compiler.game.rules import Game
from wordle_compiler.search.matrix import Matrix

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

GOLDEN = ROOT / "tests/golden/tree-4.msgpack"


@st.composite
def long_games(draw):
    """Words that differ in a few tiles, the first among them, as its colour counts most."""
    rng, length = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([9, 10, 11, 11]))
    tiles = [rng.choice("abcdeñ") for _ in range(length)]
    for at in (0, *rng.sample(range(length), 2)):
        tiles[at] = rng.sample("abcdeñж7", 6 if at == 0 else 2)
    words = sorted({"".join(map(rng.choice, tiles)) for _ in range(14)})
    guesses = sorted({*words, *("".join(rng.choices("abcdeñж7", k=length)) for _ in range(2))})
    answers = sorted(rng.sample(words, min(8, len(words))))
    mode, limit = draw(st.sampled_from(MODES)), draw(st.sampled_from([2, 3, 4]))
    game = Game(tuple(answers), tuple(guesses), mode, limit)
    return with_weights(game, rng) if draw(st.booleans()) else game


@pytest.mark.parametrize("length", [9, 10, 11])
def test_cells_are_equal_just_where_colours_are(length):
    game = random_game(length, "abñ", 150, 200)
    matrix = Matrix(game, Effort(1))
    answers = matrix.spell(matrix.answers)
    for guess, cells in zip(matrix.words, matrix.cells.T.tolist(), strict=False):
        rows = [colours(guess, answer) for answer in answers]
        assert len(set(rows)) == len(set(zip(rows, cells, strict=True))) == max(cells) + 1
        assert len(set(cells)) == len(set(rows))


@settings(max_examples=60)
@given(long_games(), st.booleans())
def test_builds_match_brute_force(game, is_covered):
    covered, effort = game.others * is_covered, Effort(1, memory=1 << 16)
    with patch("wordle_compiler.building.builder.covered_words", return_value=covered):
        build = build_tree(game, cover="safe" if covered else "all", effort=effort)
    answers, others = build.report.answers, build.report.others
    found = answers.weigh(answers.failures), len(others.failures) * is_covered
    assert (*found, answers.weighted_total) == best_cover(game, covered)
    assert (build.report.faults, others.reached, build.tree.proven) == ((), others.count, True)
    checked_certificate(build)


def test_the_checker_weighs_many_long_words_as_it_does_few():
    game = with_weights(random_game(11, "ab", 500, 600), random.Random(0))
    body = decode(build_tree(game, strategy="entropy", cover="answers", effort=Effort(1)).data)
    theirs = wordle_checker.Game(body)
    for guess, merit in list(zip(theirs.words, theirs.merits(theirs.root), strict=True))[::40]:
        rising = sorted(game.answers, key=game.weight_of.get)
        heaviest = {colours(guess, word): game.weight_of[word] for word in rising}
        assert merit == sum(heaviest.values()) + game.weight_of.get(guess, 0)


def test_the_golden_tree_opens():
    assert msgpack.unpackb(GOLDEN.read_bytes())["version"] == 4
    best = best_play(game_of(GOLDEN), ["abracadabra"])[1]
    assert run_json("wordle-tree", "verify", GOLDEN, "--optimal")["total"] == best
    assert "information:GGGGGGGGGGG" in (
        run("wordle-solve", "--tree", GOLDEN, "--answer", "INFORMATION").stdout
    )


def test_an_earlier_version_cannot_hold_long_words():
    with pytest.raises(TreeFileError, match="words of 11 letters"):
        decode(msgpack.packb(msgpack.unpackb(GOLDEN.read_bytes()) | {"version": 1}))


@pytest.mark.parametrize("format", ["paths", "selby", "json"])
def test_an_export_is_read_back(format, tmp_path):
    (file := tmp_path / "strategy").write_text(export_tree(GOLDEN, format, cover="all"))
    imported = import_tree(game_of(GOLDEN), file).tree
    assert export_tree(imported, "selby", cover="all") == export_tree(GOLDEN, "selby", cover="all")
