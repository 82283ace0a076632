"""Openers side by side: their gaps against plain enumeration, and the kept best openers."""

import json
import sys
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings, strategies as st

from commands import ROOT, run
from naive import best_play, entropy, games, random_game, weigh
from wordle_compiler import Effort, InputError, search_openers
from wordle_compiler.game.rules import Game
from wordle_compiler.openers import comparison as module, known
from wordle_compiler.openers.comparison import compare_openers

RHYMES = ("bat", "cat", "hat", "mat", "rat")
GAME = Game(RHYMES, tuple(sorted([*RHYMES, "bch", "zzz"])))


@pytest.fixture(autouse=True)
def kept(own_cache):
    """The folder of kept openers."""
    return own_cache / "results"


def compare(game, openers, seconds=None, **options):
    return compare_openers(game, openers, effort=Effort(1, seconds, 99), **options)


def total(game, opener):
    lost, guesses, _ = best_play(game, opener)
    return None if lost else guesses


@settings(max_examples=25)
@given(games(most=6, limits=(3, 4)), st.data())
def test_gaps_and_ranks_match_enumeration(game, data):
    words = st.lists(st.sampled_from(game.guesses), min_size=1, max_size=2, unique=True)
    typed = data.draw(st.lists(words.map(tuple), min_size=1, max_size=3))
    comparison = compare(game, typed, rank_by="entropy")
    assert [result.words for result in comparison.results] == typed
    assert comparison.proven
    for opener, result in zip(typed, comparison.results, strict=True):
        totals = (total(game, rival) for rival in permutations(game.guesses, len(opener)))
        own, least = total(game, opener), min(filter(None, totals), default=None)
        assert result.scores["average"] == own
        assert (result.best and result.best.scores["average"]) == least
        assert result.gap == (own and pytest.approx((own - least) / weigh(game, game.answers)))
        bits = [entropy(game, game.answers, o) for o in combinations(game.guesses, len(opener))]
        place = 1 + sum(n > entropy(game, game.answers, opener) + 1e-8 for n in bits)
        assert (result.rank, result.openers) == ((place, place), len(bits))


def test_spaces_part_openers_and_commas_join_words():
    results = compare(GAME, "ZZZ bch,mat zzz").results
    assert [result.words for result in results] == [("zzz",), ("bch", "mat"), ("zzz",)]


def test_an_opener_from_outside_the_pool_can_be_ahead_of_its_best():
    (result,) = compare(GAME, ["bch"], pool=["zzz"], rank_by="average").results
    assert (result.best.words, result.gap, result.rank, result.openers) == (("zzz",), -1, (1, 1), 2)


def test_the_best_opener_is_searched_for_once(monkeypatch):
    first = compare(GAME, ["zzz"])
    monkeypatch.setattr(module, "search_leaders", None)
    assert compare(GAME, ["zzz"]).results == first.results


@pytest.mark.parametrize("damage", ["", "[]", '{"words": ["qqq"], "proven": true, "seconds": 1}'])
def test_a_damaged_kept_opener_is_found_again(kept, damage):
    first = compare(GAME, ["zzz"])
    (file,) = kept.iterdir()
    file.write_text(damage)
    assert compare(GAME, ["zzz"]).results == first.results


def test_without_time_nothing_is_called_proven_or_kept(kept):
    game = random_game(5, "abcdefgh", 60, 300)
    comparison = compare(game, [game.guesses[:3]], seconds=0)
    assert not (comparison.proven or comparison.results[0].best_is_proven or kept.exists())


@pytest.mark.parametrize(
    ("openers", "options", "cause"),
    [
        ([], {}, "needs a word"),
        (["bat", ","], {}, "needs a word"),
        (["bat", "dog"], {}, "dog"),
        (["bat"], {"include": "cat,hat"}, "shortest opener"),
        (["bat"], {"rank_by": "luck"}, "unknown metric"),
    ],
)
def test_what_cannot_be_compared_is_refused(openers, options, cause):
    with pytest.raises(InputError, match=cause):
        compare(GAME, openers, **options)


def test_the_bundled_best_openers_are_for_todays_games(monkeypatch):
    """A change to a list or to the daily model needs a new run of the script."""
    monkeypatch.setattr(sys, "path", [str(ROOT / "scripts"), *sys.path])
    from find_best_openers import key_for

    for key, record in json.loads(known.BUNDLED.read_bytes()).items():
        assert key_for(record["options"]) == key


@pytest.mark.parametrize(
    ("arguments", "best", "average"),
    [
        ("midst,corbe,planh", "midst,corbe,planh", 4.1511),
        ("crane --past bundled", "salet", 3.2257),
    ],
)
def test_the_bundled_best_openers_need_no_search(arguments, best, average):
    shown = run("wordle-tree", "compare", *arguments.split(), "--time-limit", "9").stdout
    assert f"is {best}, at {average} (proven)." in shown


@pytest.mark.parametrize(
    "text",
    [
        "BAT BCH\nzzz\n",
        "\ufeff# Mine\r\nbat,bch  # good\r\n\r\nZzz,\r\n",
        '"bat";"bch"\n"zzz";\n',
        "1. bat, bch\n2. zzz",
        "- bat\tbch\n- zzz",
        '"Opener"; "note"\n"bat bch"; "good"\n"zzz"; "bad"\n',
        'rank,opener,total\n1,"bat,bch",12\n2,zzz,20\n',
    ],
)
def test_a_file_has_an_opener_on_each_line(text, tmp_path):
    (tmp_path / "f").write_text(text, "utf-8", newline="")
    results = compare(GAME, "rat", file=tmp_path / "f")
    assert [result.words for result in results] == [("rat",), ("bat", "bch"), ("zzz",)]


def test_a_files_title_is_skipped_and_a_slip_is_refused(tmp_path):
    (file := tmp_path / "f").write_text("My best openers\nbat\n")
    with pytest.warns(UserWarning, match="line 1: skipped 'My best openers'"):
        assert [result.words for result in compare(GAME, (), file=file)] == [("bat",)]
    for text, cause in {
        "bot\nbat": "line 1: .*bot",
        "bat\ncat bats": "line 2: .*bats",
        "# bat": "holds no openers",
    }.items():
        file.write_text(text)
        with pytest.raises(InputError, match=cause):
            compare(GAME, (), file=file)


@pytest.mark.parametrize("metric", ["coverage", "entropy", "average"])
def test_a_slur_loses_a_tie(metric):
    words = ("bitch", "citbh", "hctib")
    ranking = search_openers(Game(("zzzzz",), (*words, "zzzzz")), 1, metric, top=1, pool=words)
    assert (ranking.results[0].words, ranking.ties) == (("citbh",), 3)


def test_a_slur_keeps_a_first_place_that_it_shares_with_none():
    words = ("bitcc", "bitch", "bittc")
    ranking = search_openers(Game(words, words), 1, "coverage", top=1)
    assert (ranking.results[0].words, ranking.ties, ranking.proven) == (("bitch",), 1, True)
