"""Builds for points, against brute force and on the real game."""

import json
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings, strategies as st

from commands import run
from naive import (
    MODES,
    best_standing,
    colours,
    covered_games,
    deep_games,
    family_games,
    games,
    losing_games,
    split,
    wide_games,
)
from tuning import TUNINGS, tuned
from wordle_compiler import Effort, InputError, audit_tree, build_tree, certify, load_game
from wordle_compiler.game.problem import Override
from wordle_compiler.game.rules import Game, is_legal

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SMALL_GAMES = games(MODES, limits=(1, 2, 3, 4, 4, 6), most=10)
FAMILY = Game(("bat", "cat", "hat", "mat"), ("bat", "bch", "cat", "hat", "mat"), max_guesses=4)


def points_for(game, data):
    """Most turns score as the next one does, so that the points fall in few and uneven steps."""
    random = data.draw(st.randoms(use_true_random=True))
    assume(game.weight < 1 << 15)
    steps = random.choices(random.choice([[0, 0, 0, 1, 1, 2, 7], [0, 5, 10]]), k=game.max_guesses)
    return tuple(sum(steps[turn:]) for turn in range(game.max_guesses))


def built(game, covered, opener, points, jobs=1, **options):
    with patch("wordle_compiler.building.builder.covered_words", return_value=covered):
        cover, effort = "safe" if covered else "answers", Effort(jobs, memory=1 << 16)
        return build_tree(game, opener, cover=cover, points=points, effort=effort, **options)


def assert_best(build, expected):
    assert (build.report.faults, build.report.proven) == ((), True)
    assert build.report.standing == expected


@settings(max_examples=200)
@given(SMALL_GAMES | deep_games() | losing_games(MODES), TUNINGS, st.data())
def test_points_match_brute_force(game, tuning, data):
    points, jobs = points_for(game, data), data.draw(st.integers(1, 2))
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=1))
    with tuned(tuning):
        build = built(game, (), opener, points, jobs)
    expected = best_standing(game, (), opener, points=points)
    if opener or not expected[0]:  # No first word is sought in a game that has to lose.
        assert_best(build, expected)


@settings(max_examples=80)
@given(SMALL_GAMES | deep_games() | losing_games(MODES), TUNINGS)
def test_points_that_fall_only_at_the_last_turn_match_brute_force(game, tuning):
    assume(game.weight < 1 << 15)
    points, opener = (1,) * (game.max_guesses - 1) + (0,), game.guesses[:1]
    with tuned(tuning):
        build = built(game, (), opener, points)
    assert_best(build, best_standing(game, (), opener, points=points))


@settings(max_examples=120)
@given(covered_games(SMALL_GAMES | deep_games() | family_games()), TUNINGS, st.data())
def test_points_under_a_cover_match_brute_force(case, tuning, data):
    (game, covered), points = case, points_for(case[0], data)
    with tuned(tuning):
        build = built(game, covered, game.guesses[:1], points)
    assert_best(build, best_standing(game, covered, game.guesses[:1], points=points))


@pytest.mark.slow
@settings(max_examples=150)
@given(wide_games(), TUNINGS, st.data())
def test_points_on_lists_of_several_blocks_match_brute_force(game, tuning, data):
    points = points_for(game, data)
    with tuned(tuning):
        build = built(game, (), ["???"], points)
    assert_best(build, best_standing(game, (), ["???"], points=points))


@settings(max_examples=60)
@given(covered_games(games(MODES, limits=(3, 4), most=8)), st.booleans(), st.data())
def test_points_with_an_override_match_brute_force_and_pass_the_audit(case, covers, data):
    (game, covered), points = case, points_for(case[0], data)
    covered, opener = covered * covers, game.guesses[:1]
    played = built(game, covered, opener, points).report.answers.games
    rows = played[data.draw(st.sampled_from(game.answers))][:-1][: data.draw(st.integers(1, 3))]
    left = [word for word in game.answers if all(colours(g, word) == row for g, row in rows)]
    useful = [g for g in game.guesses if g in left or len(split(left, g)) > 1]
    guess = data.draw(st.sampled_from([g for g in useful if is_legal(game.mode, g, rows)]))
    build = built(game, covered, opener, points, overrides=[Override(rows, guess)])
    assert_best(build, best_standing(game, covered, opener, {rows: guess}, points=points))
    audit = audit_tree(build.tree, effort=Effort(1, memory=1 << 16))
    assert (audit.refutations, audit.slips, audit.points) == ((), 0, build.report.points)


@settings(max_examples=40)
@given(SMALL_GAMES, st.data())
def test_an_audit_accounts_for_every_point_that_a_greedy_tree_misses(game, data):
    points, effort = points_for(game, data), Effort(1, memory=1 << 16)
    build = build_tree(game, strategy="frequency", points=points, effort=effort)
    audit = audit_tree(build.tree, effort=effort)
    assert -audit.points == best_standing(game, (), [build.tree.root.guess], points=points)[2]
    if audit.slips == len(audit.worst_slips):
        assert build.report.points + sum(s.points for s in audit.worst_slips) == audit.points


def test_the_points_decide_between_a_probe_and_a_possible_answer():
    firsts = [build_tree(FAMILY, points=p).tree.root.guess for p in ("1,0,0,0", [1, 1, 0, 0])]
    assert firsts[0] in FAMILY.answers and firsts[1] == "bch"


@pytest.mark.parametrize(
    ("opener", "points", "scored", "total"),
    [
        ("tarse", "1,1,1,0,0,0", 1399, 7940),
        ("salet", "1,1,1,0,0,0", 1371, 7939),
        ("tarse", "1,1,1,1,0,0", 2309 - 22, 7917),
        ("tarse", "6,5,4,3,2,1", 7 * 2309 - 7883, 7883),
    ],
)
def test_the_real_game(opener, points, scored, total):
    report = build_tree(load_game(), opener, cover="answers", points=points).report
    assert (report.points, report.answers.total, report.ok) == (scored, total, True)
    assert report.proof == f"proven optimal for this opener, by the points {points}"


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ("3,2,1", "each of the 4 turns, and has 3"),
        ("", "and has 0"),
        ("3,2,5,1", "from turn 2 to 3"),
        ("3,2,1,-1", "from 0 to"),
        ("3,2.5,1,0", "whole number, not '2.5'"),
        ([10**30] * 4, "from 0 to"),
        (5, "a sequence"),
    ],
)
def test_bad_points_are_refused(points, cause):
    with pytest.raises(InputError, match=cause):
        build_tree(FAMILY, points=points)


def test_weights_that_are_too_large_for_the_points_are_refused_with_the_limit():
    with pytest.raises(InputError, match="may weigh 131,071 in all, and they weigh 131,072"):
        build_tree(replace(FAMILY, weights=(1, 1, 1, 131_069)), points="1,1,0,0")
    heaviest = replace(FAMILY, weights=(1, 1, 1, 131_068))
    assert build_tree(heaviest, points="1,1,0,0").report.points == 131_071


def test_a_tree_for_points_gets_no_certificate():
    with pytest.raises(InputError, match="cannot show points"):
        certify(build_tree(FAMILY, points="3,2,1,0").tree)


def test_the_commands_report_the_points(tmp_path):
    (tmp_path / "answers").write_text(" ".join(FAMILY.answers))
    (tmp_path / "guesses").write_text(" ".join(FAMILY.guesses))
    game = [
        "--answers",
        "answers",
        "--guesses",
        "guesses",
        "--max-guesses",
        "4",
        "--points",
        "5,5,0,0",
        "-o",
        "tree",
    ]
    built = run("build-tree", *game, "--opener", "bch", "--json", cwd=tmp_path)
    assert json.loads(built.stdout)["points"] == 20
    assert (
        "Points:   total 20, average 5.0000"
        in run("wordle-tree", "verify", "tree", cwd=tmp_path).stdout
    )
