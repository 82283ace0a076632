"""The build against brute force, on small random games."""

import math
import random
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

from certified import checked_certificate
from naive import (
    MODES,
    best_play,
    best_standing,
    colours,
    deep_games,
    games,
    greedy_paths,
    split,
    weigh,
    wide_games,
)
from tuning import EAGER, TUNINGS, tuned
from wordle_compiler import Effort, InputError, build_tree, load_game, verify_tree
from wordle_compiler.game.problem import Claim, Override, Problem, claim_of
from wordle_compiler.game.rules import Game, is_legal
from wordle_compiler.player.advice import advise
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.reviewer import review
from wordle_compiler.proof.audit import audit
from wordle_compiler.search import plays

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TABLES = st.sampled_from([0, 1 << 10, 1 << 20])


def small(jobs=1, memory=1 << 16):
    return Effort(jobs=jobs, memory=memory)


def outcome(build):
    return outcome_of(build.report)


def outcome_of(report):
    assert report.faults == ()
    assert report.answers.reached == report.answers.count
    answers = report.answers
    return answers.weigh(answers.failures), answers.weighted_total, answers.worst


def assert_optimal(build, expected):
    lost, total, worst = outcome(build)
    assert (lost, total) == expected[:2]
    assert lost or worst == expected[2]
    assert build.tree.proven
    checked_certificate(build)


def openers(game, data):
    most = min(3, game.max_guesses)
    return data.draw(st.lists(st.sampled_from(game.guesses), max_size=most, unique=True))


@settings(max_examples=500)
@given(games(MODES, limits=(1, 2, 3, 4, 6), most=10), TABLES, TUNINGS, st.data())
def test_optimal_matches_brute_force(game, memory, tuning, data):
    opener, leave_at = openers(game, data), data.draw(st.sampled_from([0, 0, 2]))
    with tuned(tuning):
        effort = small(data.draw(st.integers(1, 2)), memory)
        build = build_tree(game, opener, leave_at=leave_at, effort=effort)
    assert_optimal(build, best_play(game, opener, leave_at=leave_at))
    assert build.report.others.reached == build.report.others.count


@settings(max_examples=200)
@given(deep_games(), TUNINGS)
def test_deep_searches_match_brute_force(game, tuning):
    with tuned(tuning):
        build = build_tree(game, game.guesses[:1], cover="answers", effort=small())
    assert_optimal(build, best_play(game, game.guesses[:1]))


@settings(max_examples=60)
@given(wide_games(), TUNINGS, st.integers(1, 3))
def test_lists_of_several_blocks_match_brute_force(game, tuning, jobs):
    assert len(game.guesses) > 2 * 64
    with tuned(tuning):
        build = build_tree(game, game.guesses[:1], cover="answers", effort=small(jobs))
    assert_optimal(build, best_play(game, game.guesses[:1]))


@settings(max_examples=100)
@given(deep_games(), st.integers(2, 3))
def test_threads_that_share_a_position_match_brute_force(game, jobs):
    with tuned(EAGER), patch.object(plays, "take_part", wraps=plays.take_part) as sharing:
        build = build_tree(game, game.guesses[:1], cover="answers", effort=small(jobs))
    assert sharing.called
    assert_optimal(build, best_play(game, game.guesses[:1]))


def draw_rule(game, data):
    """Any guesses may lead to it, so it is often illegal, and often off the best tree."""
    answer = data.draw(st.sampled_from(game.answers))
    line = data.draw(st.lists(st.sampled_from(game.guesses), max_size=2, unique=True))
    rows = tuple((guess, colours(guess, answer)) for guess in line if guess != answer)
    words = [w for w in game.answers if all(colours(g, w) == row for g, row in rows)]
    useful = [g for g in game.guesses if g in words or len(split(words, g)) > 1]
    return rows, data.draw(st.sampled_from(useful))


@settings(max_examples=300)
@given(game=games(MODES, most=8), data=st.data())
def test_the_saved_claim_is_true_with_any_overrides(game, data):
    opener = openers(game, data)[:1]
    plain = build_tree(game, opener, effort=small()).report.answers.games
    rules = dict(draw_rule(game, data) for _ in range(data.draw(st.integers(0, 2))))
    rows = data.draw(st.sampled_from(list(plain.values())))[:-1][: data.draw(st.integers(0, 3))]
    words = [word for word in plain if plain[word][: len(rows)] == rows]
    rules[rows] = data.draw(st.sampled_from(words))  # On the best tree, so it is worth avoiding.
    lines = [str(Override(*rule)) for rule in rules.items()]
    for line, (rows, guess) in enumerate(rules.items(), 1):
        played = [*(word for word, _ in rows), guess]
        if not all(is_legal(game.mode, word, rows[:at]) for at, word in enumerate(played)):
            with pytest.raises(InputError, match=f"line {line}: .*illegal"):
                build_tree(game, opener, overrides=lines, effort=small())
            return
    build = build_tree(game, opener, overrides=lines, effort=small())
    saved = claim_of(build.tree).problem
    saved_rules = {rule.position: rule.guess for rule in saved.overrides}
    assert saved_rules == rules
    assert_optimal(build, best_play(saved.game, saved.opener, saved_rules, saved.leave_at))
    assert audit(build.report, small()).refutations == ()


@settings(max_examples=150)
@given(games(MODES, most=25), st.sampled_from([None, 0, 5]), st.booleans())
def test_greedy_strategies_match_their_definitions(game, probe_below, by_entropy):
    strategy, probe_below = ("entropy", probe_below) if by_entropy else ("frequency", None)
    build = build_tree(game, strategy=strategy, probe_below=probe_below, effort=small())
    played = verify_tree(build.tree).answers.games
    paths = {word: [guess for guess, _ in rows] for word, rows in played.items()}
    assert paths == greedy_paths(game, strategy, probe_below)
    assert not build.tree.proven


@settings(max_examples=80)
@given(games(MODES, limits=(3, 4), most=10))
def test_repair_wins_whenever_that_is_possible(game):
    build = build_tree(game, strategy="frequency", repair=True, effort=small())
    assert (outcome(build)[0] == 0) == (best_play(game)[0] == 0)


@settings(max_examples=150)
@given(deep_games(), TUNINGS, st.integers(2, 4))
def test_the_other_words_lose_as_few_as_the_answers_paths_allow(game, tuning, limit):
    """The one answer is the opener, so every other word is free from the second turn on."""
    game = Game(game.guesses[:1], game.guesses[:14], game.mode, limit)
    with tuned(tuning):
        lost = build_tree(game, game.answers, effort=small()).report.others.failures
    assert len(lost) == best_play(game, game.answers, words=game.guesses)[0]


@settings(max_examples=80)
@given(games(MODES, limits=(3, 4), most=7), st.data())
def test_safe_cover_loses_the_fewest_answers_and_then_the_fewest_other_words(game, data):
    opener = [data.draw(st.sampled_from(game.guesses))]
    build = build_tree(game, opener, cover="safe", effort=small())
    assert (build.report.faults, build.report.proven) == ((), True)
    assert build.report.standing == best_standing(game, game.others, opener)
    checked_certificate(build)


def ranked_by_brute_force(game, rows, words):
    """(lost, total) for each legal guess that can win or tells something."""
    useful = [g for g in game.guesses if g in words or len(split(words, g)) > 1]
    legal = [guess for guess in useful if is_legal(game.mode, guess, rows)]
    return {guess: best_play(game, rows=rows, words=words, first=guess)[:2] for guess in legal}


@settings(max_examples=150)
@given(games(MODES, most=10), TUNINGS, st.data())
def test_advice_matches_brute_force(game, tuning, data):
    answer, guess = (data.draw(st.sampled_from(words)) for words in (game.answers, game.guesses))
    rows = () if guess == answer else ((guess, colours(guess, answer)),)
    with tuned(tuning):
        advice = advise(game, rows, top=3, effort=small(2))
    assert advice.proven
    words, costs = advice.candidates, ranked_by_brute_force(game, rows, advice.candidates)
    needs_no_probe = any(len(split(words, word)) == len(words) - 1 for word in words)
    ranked = sorted(cost for guess, cost in costs.items() if guess in words or not needs_no_probe)
    as_safe = [rank for rank in ranked[:3] if rank[0] == ranked[0][0]]
    assert [r.rank for r in advice.results][: len(as_safe)] == as_safe
    for result in advice.results:
        expected = best_play(game, rows=rows, words=advice.candidates, first=result.word)
        assert result.rank == expected[:2]
        assert result.lost or result.worst == expected[2] - len(rows)


@pytest.mark.parametrize(
    ("limit", "seconds"), [(None, [4, 10]), (200, [200, 200]), (math.inf, [math.inf] * 2)]
)
def test_an_effort_without_a_limit_keeps_the_default_one(limit, seconds):
    game, clock = Game(("bat", "cat"), ("bat", "cat")), patch("time.monotonic", return_value=0)
    real, given = Adviser.rate_best, []

    def spy(self, *arguments):
        given.append(self.engine.effort.seconds_left)
        return real(self, *arguments)

    with clock, patch.object(Adviser, "rate_best", spy):
        assert review(game, ["bat", "bat", "cat"], effort=Effort(1, limit)).proven
        assert advise(game, effort=Effort(1, limit)).proven
    assert given == seconds


@settings(max_examples=60)
@given(games(most=10), st.data())
def test_a_review_matches_brute_force(game, data):
    answer = data.draw(st.sampled_from(game.answers))
    tries = data.draw(st.lists(st.sampled_from(game.guesses), max_size=3, unique=True))
    played = [*(guess for guess in tries if guess != answer), answer]
    rows, words, figures = (), game.answers, []
    for guess in played:
        ours = best_play(game, rows=rows, words=words, first=guess)[1] / weigh(game, words)
        best = min(ranked_by_brute_force(game, rows, words).values())[1] / weigh(game, words)
        figures.append((len(words), ours, best))
        rows = (*rows, (guess, colours(guess, answer)))
        words = split(words, guess).get(rows[-1][1])
    following = [best for *_, best in figures[1:]] + [0]
    expected = [
        pytest.approx((size, ours - best, ours - 1 - then))
        for (size, ours, best), then in zip(figures, following, strict=True)
    ]
    assert [
        (t.candidates, t.cost, t.luck) for t in review(game, played, effort=small()).turns
    ] == expected


@settings(max_examples=100)
@given(games(MODES, most=10), st.booleans())
def test_an_audit_finds_the_optimum_and_refutes_just_the_false_claims(game, any_first_word):
    tree = build_tree(game, strategy="frequency", effort=small()).tree
    opener, report = [tree.root.guess], verify_tree(tree)
    found = audit(report, small(2))
    assert (found.lost, found.total) == best_play(game, opener)[:2]
    if found.slips <= len(found.worst_slips):
        assert found.total + sum(s.guesses for s in found.worst_slips) == outcome_of(report)[1]
    opener = () if any_first_word else tuple(opener)
    boast = replace(report, stated=Claim(Problem(game, opener), proven=True))
    ours, best = outcome_of(report), best_play(game, opener)
    is_true = ours == best or (ours[:2] == best[:2] and ours[0] > 0)
    assert (audit(boast, small()).refutations == ()) == is_true


@pytest.mark.parametrize(
    ("opener", "mode", "limit", "nodes"),
    [("salet", "normal", 6, 4450), ("crane", "hard", 6, 9856), ("palet", "hard", 5, 15_153)],
)
def test_node_counts(opener, mode, limit, nodes):
    """A change here is a change to the search. If it is meant, renew docs/results.md too."""
    game = load_game("original", mode=mode, max_guesses=limit)
    assert build_tree(game, opener, cover="answers", effort=Effort(1)).nodes == nodes


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(4))
def test_the_bytes_depend_on_neither_threads_nor_table(mode, seed):
    whole = load_game("original", mode=mode)
    answers = tuple(sorted(random.Random(seed).sample(whole.answers, 500)))
    game = replace(whole, answers=answers, guesses=tuple(sorted({*answers, *whole.guesses[::9]})))
    efforts = [small(1, 1 << 22), small(2, 0), small(3, 1 << 12), Effort(2, time_limit=600)]
    assert len({build_tree(game, [game.guesses[-seed]], effort=e).data for e in efforts}) == 1


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("size", "limit"), [(19, 20), (26, 30), (26, 6)])
def test_one_family_takes_few_nodes(mode, size, limit):
    words = tuple(f"{letter}ills" for letter in "abcdefghijklmnopqrstuvwxyz"[:size])
    build = build_tree(Game(words, words, mode, limit), effort=small())
    assert outcome(build) == (max(0, size - limit), size * (size + 1) // 2, size)
    assert build.tree.proven  # Its certificate would need a claim for every subset of the family.
    assert build.nodes < 20_000


def test_a_probe_that_tells_all_apart_does_not_settle_the_last_turn():
    family = ("bumpy", "dumpy", "jumpy", "lumpy")
    game = Game(family, ("bijel", *family, "zzzzz"), max_guesses=2)
    assert_optimal(build_tree(game, "zzzzz", effort=small()), best_play(game, ["zzzzz"]))


@pytest.mark.parametrize("length", [3, 8])
def test_a_large_alphabet(length):
    rng, alphabet = random.Random(length), [chr(0x4E00 + at) for at in range(400)]
    words = {"".join(rng.choices(alphabet, k=length)) for _ in range(12)}
    game = Game(tuple(sorted(words)), tuple(sorted(words)), max_guesses=20)
    assert outcome(build_tree(game, effort=small()))[1] == best_play(game)[1]
