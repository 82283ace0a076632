"""`--cover safe` against plain enumeration, on small lists that are full of look-alikes."""

import json
import shutil
from dataclasses import replace
from itertools import combinations
from math import comb
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

from clusters import Cluster
from commands import ROOT, run, run_json
from naive import best_cover, best_play, by_weight, covered_games, family_games, games, groups
from stopping import stopped_kernels, unless_it_hangs
from wordle_compiler import Effort, InputError, build_tree, load_game, search_openers
from wordle_compiler.game.rules import Game
from wordle_compiler.openers import searcher
from wordle_compiler.openers.comparison import compare_openers
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.query import Query
from wordle_compiler.openers.ranking import score_opener
from wordle_compiler.openers.units import units
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import Engine
from wordle_compiler.system import shares

LOOK_ALIKES = covered_games(family_games() | games(most=9)).map(lambda drawn: drawn[0])


def safe_total(game, opener):
    lost, others_lost, total = best_cover(game, game.others, opener)
    return None if lost or others_lost else total


def naive_ranking(game, openers):
    totals = ((safe_total(game, opener), tuple(sorted(opener))) for opener in openers)
    return sorted((total, words) for total, words in totals if total)


def every_word(game):
    return replace(game, answers=game.guesses, weights=None)


def found_by(ranking):
    return [(result.scores["average"], tuple(sorted(result.words))) for result in ranking.results]


@st.composite
def searches(draw, sizes):
    """A game that leaves few turns, the options of a search, and all its openers."""
    size, game = draw(sizes), draw(LOOK_ALIKES)
    game = replace(game, max_guesses=size + draw(st.sampled_from([0, 1, 2, 2, 2, 3, 3])))
    include = draw(st.lists(st.sampled_from(game.guesses), max_size=1))
    words = [word for word in draw(st.permutations(game.guesses)) if word not in include]
    while comb(len(words), size - len(include)) > 35:
        words.pop()
    rests = combinations(words, size - len(include))
    openers = [(*include, *by_weight(game, rest)) for rest in rests]
    effort = Effort(draw(st.integers(1, 2)), None, draw(st.sampled_from([99, 1 << 16])))
    return game, {"pool": words, "include": include, "effort": effort, "cover": "safe"}, openers


@pytest.mark.parametrize("size", [1, 2, 3])
@settings(max_examples=30)
@given(top=st.sampled_from([1, 3, 50]), work=st.sampled_from([30, 3e7]), data=st.data())
def test_the_search_matches_enumeration(size, top, work, data):
    game, options, openers = data.draw(searches(st.just(size)))
    with patch.multiple(shares, WORK_FOR_A_LOST_GROUP=30 * work, WORK_FOR_A_PART_OF_IT=work):
        ranking = search_openers(game, size, top=top, **options)
    expected = naive_ranking(game, openers)
    assert found_by(ranking) == expected[:top]
    assert ranking.ties == sum(total == expected[0][0] for total, _ in expected)
    assert ranking.proven
    assert all(result.scores["words_lost"] == 0 for result in ranking.results)


@settings(max_examples=40)
@given(searches(st.integers(1, 3)), st.sampled_from([30, 300, 3e6]))
def test_a_trap_rules_out_only_openers_that_lose(search, work):
    game, _, openers = search
    size, whole_list = len(openers[0]), every_word(game)
    engine = Engine(game, Effort(1, memory=1 << 16))
    with (
        patch.object(shares, "WORK_FOR_A_PART_OF_IT", work),
        patch.object(searcher, "_PAIRS_A_LESSON", 1),
    ):
        learner = searcher.Searcher(engine, Query(size, "average", is_safe=True))
        for unit in units(len(game.guesses), size):
            list(learner.run(unit, Leaders(50, NO_BUDGET)))
    traps = [trap.split() for trap in learner.traps()]
    for trap in traps:
        assert best_play(replace(whole_list, max_guesses=game.max_guesses - size), words=trap)[0]
    for opener in openers:
        whole = sum(len(groups(trap, opener)) == 1 for trap in traps)
        assert learner.metric.learned.left_whole(engine.matrix.numbers(opener)) == whole
        assert not whole or best_play(whole_list, opener)[0]


@settings(max_examples=25)
@given(searches(st.integers(1, 3)), st.integers(1, 255))
def test_a_search_stopped_inside_a_kernel_gives_true_totals(search, stops):
    game, options, openers = search
    options |= {"top": 3, "effort": Effort(2, 600, 99)}
    with stopped_kernels(lambda number: stops >> number & 1):
        ranking = unless_it_hangs(search_openers, game, len(openers[0]), **options)
    expected = naive_ranking(game, openers)
    assert set(found_by(ranking)) <= set(expected)
    assert found_by(ranking) == expected[:3] or not ranking.proven
    unstopped = search_openers(game, len(openers[0]), **options | {"effort": Effort(2, 600, 99)})
    assert (found_by(unstopped), unstopped.proven) == (expected[:3], True)


@settings(max_examples=25)
@given(covered_games(games(("hard", "ultra"), limits=(3, 4), most=8)))
def test_first_words_in_the_hard_modes(drawn):
    game, _ = drawn
    ranking = search_openers(game, top=3, cover="safe", effort=Effort(2, None, 1 << 16))
    assert found_by(ranking) == naive_ranking(game, combinations(game.guesses, 1))[:3]


@settings(max_examples=40)
@given(searches(st.integers(1, 3)))
def test_one_openers_figures_and_rank(search):
    game, options, openers = search
    opener = openers[0]
    (result,) = score_opener(game, opener, rank_by="average", **options).results
    lost, _, total = best_cover(game, game.others, opener)
    own = safe_total(game, opener)
    assert result.scores["words_lost"] == best_play(every_word(game), opener)[0]
    assert [result.scores[name] for name in ("lost", "total", "average")] == [lost, total, own]
    place = 1 + sum(own is None or other < own for other, _ in naive_ranking(game, openers))
    assert result.rank == (place, place)


@pytest.fixture
def rhymes(tmp_path):
    """The options of a small game in which most pairs lose a word."""
    words = [word for word in load_game().guesses if word[1:] in ("atch", "ound", "aste", "ower")]
    probes = load_game().answers[::40]
    (tmp_path / "answers").write_text("\n".join(words[::3]))
    (tmp_path / "guesses").write_text("\n".join(sorted({*words, *probes})))
    lists = ("--answers", tmp_path / "answers", "--guesses", tmp_path / "guesses")
    return (*lists, "--max-guesses", "5", "--cover", "safe")


def ranked(*arguments):
    result = run_json("wordle-tree", "openers", *arguments)
    return result["proven"], result["results"]


def test_the_golden_checkpoint_resumes_with_its_traps(rhymes, tmp_path):
    file = shutil.copy(ROOT / "tests/golden/checkpoint-1-safe.json", tmp_path / "c")
    before, search = json.loads(file.read_text()), (*rhymes, "--size", "3")
    assert ranked(*search, "--checkpoint", file) == ranked(*search)
    after = json.loads(file.read_text())
    assert after["traps"][: len(before["traps"])] == before["traps"] != []
    assert after["done_below"] > before["done_below"] > 0
    other = run("wordle-tree", "openers", *rhymes[:-2], "--size", 3, "--checkpoint", file)
    assert "it differs in cover" in other.stderr


def test_a_cluster_gives_the_same_ranking_and_brings_back_its_traps(rhymes, tmp_path):
    with Cluster(tmp_path) as cluster:
        address, _ = cluster.start(2)
        for size in "13":
            search, file = (*rhymes, "--size", size), tmp_path / size
            assert ranked(*search, "--scheduler", address, "--checkpoint", file) == ranked(*search)
            assert json.loads(file.read_text())["traps"]


def test_the_tree_that_it_suggests_has_the_total_and_wins_every_word(rhymes, tmp_path):
    shown = run("wordle-tree", "openers", *rhymes, "--size", "3", "--top", "1").stdout
    *_, command = shown.split("Build its tree with: ")
    built = run_json(*command.split(), cwd=tmp_path)
    assert built["others"]["solved"] == built["others"]["count"] > 0
    assert [f"{built['total']:,}", "0"] == shown.splitlines()[2].split()[-2:]


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        (["--max-guesses", "3"], "No opener wins every allowed word within the limit (proven)."),
        (["--size", "3", "--time-limit", "0"], "It is not proven that there is none."),
    ],
)
def test_it_says_whether_it_is_proven_that_none_qualifies(options, saying, rhymes):
    game = ["--cover", "safe"] if "--time-limit" in options else [*rhymes[:4], *rhymes[6:]]
    result = run("wordle-tree", "openers", *game, *options)
    assert result.returncode == 1
    assert saying in result.stdout


def test_compare_gives_the_published_losses_and_the_gap_to_the_best_that_loses_none():
    openers = ("lyric,upset,nomad", "frond,clamp,sight", "blend,tamps", "spank,clomb,vezir")
    result = run_json("wordle-tree", "compare", *openers, "--cover", "safe")
    figures = [each["metrics"] for each in result["results"]]
    assert [each["words_lost"] for each in figures] == [44, 7, 1, 0]
    assert [each["average"] for each in figures] == [None, None, None, 10_232]
    assert figures[0]["total"] == 9_908
    *losing, last = result["results"]
    assert [each["gap"] for each in losing] == [None] * 3
    assert last["best"]["metrics"]["words_lost"] == 0
    assert last["gap"] == pytest.approx((10_232 - last["best"]["score"]) / 2309)
    assert result["proven"]


def test_words_that_a_build_leaves_out_are_left_out_here_too():
    words = ("bat", "cat", "hat", "mat")
    game = Game(words, tuple(sorted([*words, "bch", "zzz"])), max_guesses=3, left_out=("bch",))
    assert search_openers(game, cover="safe", pool=game.guesses).results == ()
    (result,) = compare_openers(game, "bch", cover="safe").results
    assert result.scores["average"] == build_tree(game, "bch", cover="safe").tree.build["total"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"metric": "entropy", "cover": "safe"}, "--cover safe ranks by the average"),
        ({"cover": "likely"}, "ranked with `cover` answers, all, safe"),
    ],
)
def test_options_that_do_not_fit(options, cause):
    with pytest.raises(InputError, match=cause):
        search_openers(load_game(), **options)


def test_a_list_too_long_for_every_words_colours_is_refused_at_once():
    guesses = tuple(f"{number:05}" for number in range(100_000))
    with pytest.raises(InputError, match='`cover="safe"` and 100,000 guesses need a matrix'):
        search_openers(Game(guesses[:9], guesses), cover="safe")


@pytest.mark.slow
def test_the_best_first_word_of_the_real_game():
    ranking = search_openers(load_game(), 1, "average", top=1, cover="safe")
    assert (ranking.proven, found_by(ranking)) == (True, [(7_955, ("crate",))])
