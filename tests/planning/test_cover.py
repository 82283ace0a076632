"""Covered words: the build against brute force, and the figures of the real game."""

import zlib
from functools import partial
from unittest.mock import patch

import msgpack
import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

import wordle_checker
from certified import check_bytes, checked_certificate
from commands import ROOT
from naive import (
    MODES,
    best_cover,
    colours,
    covered_games,
    deep_games,
    family_games,
    games,
    split,
    wide_games,
)
from solver_runtime import load
from solver_runtime.treefile import decode
from tuning import TUNINGS, tuned
from wordle_compiler import (
    Effort,
    FalseClaimError,
    InputError,
    TreeFile,
    audit_tree,
    build_tree,
    certify,
)
from wordle_compiler.formats.tree_writer import encode
from wordle_compiler.game.covers import default_cover
from wordle_compiler.game.problem import Override
from wordle_compiler.game.rules import is_legal
from wordle_compiler.proof.verifier import verify_tree
from wordle_compiler.reading.games import load_game
from wordle_compiler.system.shares import Share

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SMALL = partial(Effort, 1, memory=1 << 20)


def build_covering(game, covered, opener, jobs=1, **options):
    with patch("wordle_compiler.building.builder.covered_words", return_value=covered):
        return build_tree(
            game, opener, cover="safe", effort=Effort(jobs, memory=1 << 16), **options
        )


def assert_best(build, covered, expected):
    report, answers = build.report, build.report.answers
    lost = len(set(report.others.failures).intersection(covered))
    assert (answers.weigh(answers.failures), lost, answers.weighted_total) == expected
    assert (report.faults, report.others.reached) == ((), report.others.count)
    assert report.proven
    checked_certificate(build)


@settings(max_examples=300)
@given(covered_games(games(MODES, limits=(1, 2, 3, 3, 4, 4), most=10)), TUNINGS, st.data())
def test_small_games_match_brute_force(case, tuning, data):
    game, covered = case
    most, leave_at = min(2, game.max_guesses), data.draw(st.sampled_from([0, 0, 2]))
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=most, unique=True))
    with tuned(tuning):
        build = build_covering(
            game, covered, opener, data.draw(st.integers(1, 2)), leave_at=leave_at
        )
    assert_best(build, covered, best_cover(game, covered, opener, leave_at=leave_at))


@settings(max_examples=120)
@given(covered_games(deep_games() | family_games()), TUNINGS)
def test_deep_games_match_brute_force(case, tuning):
    game, covered = case
    with tuned(tuning):
        build = build_covering(game, covered, game.guesses[:1])
    assert_best(build, covered, best_cover(game, covered, game.guesses[:1]))


@settings(max_examples=150)
@given(case=covered_games(games(MODES, limits=(2, 3, 3, 4), most=8)), data=st.data())
def test_overrides_match_brute_force(case, data):
    (game, covered), rules = case, {}
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=1))
    report = build_covering(game, covered, opener).report
    played = report.answers.games | report.others.games
    for _ in range(2):  # On the best tree, so that they are worth avoiding.
        rows = played[data.draw(st.sampled_from([*game.answers, *covered]))][:-1]
        rows = rows[: data.draw(st.integers(0, 3))]
        left = [w for w in game.guesses if all(colours(g, w) == row for g, row in rows)]
        left = [w for w in left if w in game.answers] or left
        useful = [g for g in game.guesses if g in left or len(split(left, g)) > 1]
        rules[rows] = data.draw(
            st.sampled_from([g for g in useful if is_legal(game.mode, g, rows)])
        )
    overrides = [Override(*rule) for rule in rules.items()]
    build = build_covering(game, covered, opener, overrides=overrides)
    assert_best(build, covered, best_cover(game, covered, opener, rules))
    assert audit_tree(build.tree, effort=SMALL()).refutations == ()


@pytest.mark.slow
@settings(max_examples=60)
@given(covered_games(wide_games()), TUNINGS)
def test_lists_of_several_blocks_match_brute_force(case, tuning):
    game, covered = case
    with tuned(tuning):
        build = build_covering(game, covered, game.guesses[:1])
    assert_best(build, covered, best_cover(game, covered, game.guesses[:1]))


def assert_confirmed(build):
    assert audit_tree(build.tree, effort=SMALL()).refutations == ()
    return checked_certificate(build)


def forged(tree_file, covered):
    """The tree, saying that it is the best one for these covered words."""
    body, report = decode(tree_file.data), tree_file.report
    listed = tree_file.tree.answers + tree_file.tree.others
    lost = len(set(covered).intersection(report.others.failures))
    cover = {"words": list(map(listed.index, covered)), "lost": lost, "proven": True}
    return TreeFile(encode(body | {"proven": False, "cover": cover}))


def assert_refused(forgery, evidence):
    audit, report = audit_tree(forgery.tree, effort=SMALL()), forgery.report
    assert audit.refutations and report.faults == ()
    with pytest.raises(FalseClaimError):
        certify(forgery.tree, effort=SMALL())
    with pytest.raises(wordle_checker.RefusedError, match="does not reach the tree's claim"):
        check_bytes(forgery.data, evidence)
    return audit


@settings(max_examples=150)
@given(
    case=covered_games(games(MODES, limits=(2, 3, 3, 4), most=10) | family_games()), data=st.data()
)
def test_true_claims_are_confirmed_and_false_ones_refused(case, data):
    game, covered = case
    assume(covered)
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=2, unique=True))
    build = build_covering(game, covered, opener)
    lost = len(build.report.covered_lost)
    evidence, statement = assert_confirmed(build)
    assert statement[2].endswith(f"it loses {lost}.")
    forgery = forged(build_tree(game, opener, cover="all", effort=SMALL()), covered)
    if forgery.report.standing != build.report.standing:
        audit = assert_refused(forgery, evidence)
        assert (audit.lost, audit.covered_lost, 0, audit.total) == build.report.standing
        assert (
            sum(slip.covered_lost for slip in audit.worst_slips)
            == len(forgery.report.covered_lost) - lost
        )


@settings(max_examples=100)
@given(case=covered_games(games(MODES, limits=(2, 3, 3, 4), most=8)), data=st.data())
def test_no_claim_of_a_certificate_can_be_raised_past_the_truth(case, data):
    """The first claim is tight, so one more must fail, whatever else is raised with it."""
    game, covered = case
    assume(covered)
    build = build_covering(game, covered, ())
    whole = msgpack.unpackb(assert_confirmed(build)[0])
    columns = np.frombuffer(zlib.decompress(whole["claims"]), "<u4").reshape(6, -1).copy()
    columns[4] += np.array([1, *(data.draw(st.integers(0, 1)) for _ in columns[4, 1:])], "<u4")
    with pytest.raises(wordle_checker.RefusedError, match="does not follow"):
        check_bytes(build.data, msgpack.packb(whole | {"claims": zlib.compress(columns)}))


def test_a_small_tree_that_loses_answers_and_covered_words_is_certified():
    answers, others = ["agbc", "afbc", "aeec", "aebc", "aecc"], ["abbc", "aedc"]
    build = build_tree(load_game(answers=answers, guesses=others, max_guesses=2), cover="safe")
    statement = checked_certificate(build)[1][2]
    assert "loses 2 within 2, and its total is 11." in statement
    assert statement.endswith("it loses 2.")


@pytest.mark.slow
def test_the_headline_opener_within_four_guesses_is_certified():
    build = build_tree(load_game(max_guesses=4), "lyric,upset,nomad")
    lost, covered, _, total = build.report.standing
    statement = checked_certificate(build)[1][2]
    assert lost and f"loses {lost:,} within 4, and its total is {total:,}." in statement
    assert covered and statement.endswith(f"it loses {covered:,}.")


def test_the_headline_tree_wins_every_likely_word_with_a_proof():
    build = build_tree(load_game(), "lyric,upset,nomad")
    report = build.report
    assert (report.standing, build.cover_cost, report.likely_lost) == ((0, 0, 0, 9818), 7, [])
    assert report.proof == "proven optimal for this opener, covering 1,001 likely words"
    plain = build_tree(load_game(), "lyric,upset,nomad", cover="all")
    assert (plain.cover_cost, len(plain.report.likely_lost)) == (0, 15)
    assert "gofer" in plain.report.likely_lost


@pytest.mark.slow
def test_the_headline_tree_is_confirmed_and_one_without_its_cover_is_refused():
    build = build_tree(load_game(), "lyric,upset,nomad")
    evidence, statement = assert_confirmed(build)
    assert "its total is 9,818. Of 1,001 covered words" in statement[2]
    plain = build_tree(load_game(), "lyric,upset,nomad", cover="all")
    assert_refused(forged(plain, build.tree.covered), evidence)


@pytest.mark.parametrize(
    ("opener", "cover", "mode", "standing"),
    [
        ("lyric,upset,nomad", "safe", "normal", (0, 44, 0, 9908)),
        ("tarse", "likely", "normal", (0, 0, 0, 7887)),
        ("salet", "likely", "hard", (0, 0, 0, 8118)),
        pytest.param("crate", "safe", "normal", (0, 0, 0, 7955), marks=pytest.mark.slow),
        pytest.param("adieu", "likely", "hard", (0, 2, 0, 8610), marks=pytest.mark.slow),
        pytest.param(
            "fuzzy,mamma,vivid", "likely", "normal", (2, 30, 0, 12020), marks=pytest.mark.slow
        ),
    ],
)
def test_the_real_game(opener, cover, mode, standing):
    report = build_tree(load_game(mode=mode), opener, cover=cover).report
    assert (report.standing, report.proven) == (standing, True)


def test_only_the_open_game_covers_likely_words_by_default():
    closed = [
        {"word_list": "nyt-2022"},
        {"word_list": "original"},
        {"weights": "daily"},
        {"answers": ["gofer", "crane"], "word_list": "nyt"},
    ]
    assert {default_cover(load_game(**options)) for options in closed} == {"all"}
    assert {default_cover(load_game(mode=mode)) for mode in MODES} == {"likely"}
    with pytest.raises(InputError, match="only the daily game's words"):
        build_tree(load_game(answers=["cat", "bat"]), cover="likely")


def test_a_fixed_amount_of_work_gives_the_same_bytes_and_claims_no_proof(monkeypatch):
    monkeypatch.setattr("wordle_compiler.system.shares.COVER", Share(default_work=3e7))
    one, two = (build_tree(load_game(mode="hard"), "stare", effort=Effort(jobs)) for jobs in (1, 2))
    assert one.data == two.data and one.report.covered_lost
    assert (one.report.proven, one.report.claim.lower_bound) == (
        False,
        one.report.answers.total - one.cover_cost,
    )


def test_a_file_that_misstates_its_losses_is_faulty():
    game = load_game(answers=["bumpy"], guesses=["dumpy", "jumpy", "lumpy"], max_guesses=2)
    body = decode(build_tree(game, cover="safe").data)
    body["cover"]["lost"] -= 1
    assert (
        "says that 1 covered words are lost, but 2 are" in TreeFile(encode(body)).report.faults[0]
    )


def test_the_golden_tree_and_certificate_with_covered_words_open():
    tree, certificate = (
        str(ROOT / "tests/golden" / name) for name in ("covered-1.msgpack", "certificate-2.cert")
    )
    report = verify_tree(load(tree))
    assert (report.faults, report.proven, len(load(tree).covered)) == ((), True, 8)
    assert f"it loses {len(report.covered_lost)}." in wordle_checker.check(tree, certificate)[2]
