"""Known figures. Totals with a single first word are Alex Selby's (alex1770/wordle)."""

import runpy
from functools import cache

import pytest

from commands import ROOT, run
from wordle_compiler import Effort, build_tree, load_game, search_openers, verify_tree
from wordle_compiler.openers.ranking import score_opener
from wordle_compiler.player.risks import make_crib

slow = pytest.mark.slow
TRIPLE = "lyric,upset,nomad"


def case(*values, marks=()):
    return pytest.param(*values, marks=marks)


@cache
def built(word_list, opener, mode="normal", limit=6, answers=None, guesses=None, **options):
    game = load_game(word_list, answers=answers, guesses=guesses, mode=mode, max_guesses=limit)
    build = build_tree(game, opener, **{"cover": "answers", **options})
    report = verify_tree(build.tree)
    assert report.faults == ()
    assert report.answers.reached == report.answers.count
    return build, report


@pytest.mark.parametrize(
    ("word_list", "opener", "mode", "limit", "total"),
    [
        ("nyt", TRIPLE, "normal", 6, 9811),
        ("nyt", "midst,corbe,planh", "normal", 6, 9585),
        ("nyt", "starn,louie", "normal", 6, 8590),
        ("nyt", "audio,lefty", "normal", 6, 9006),
        ("nyt", "tarse", "normal", 6, 7883),
        ("nyt", "crane", "normal", 6, 7902),
        ("nyt", "adieu", "normal", 6, 8346),
        case("nyt", "qajaq", "normal", 6, 9468, marks=slow),
        ("nyt", "salet", "hard", 6, 8097),
        ("nyt", "crane", "hard", 6, 8131),
        ("nyt", "raise", "hard", 6, None),
        ("nyt", TRIPLE, "normal", 5, None),
        ("nyt", "fuzzy,mamma,vivid", "normal", 6, None),
        ("nyt-2022", TRIPLE, "normal", 6, 9812),
        ("original", "salet", "normal", 6, 7920),
        ("original", "crane", "normal", 6, 7930),
        ("original", "lyric", "normal", 6, 8313),
        ("original", "salet", "normal", 4, None),
        ("original", "blast,midge,porch", "normal", 5, 9697),
        ("original", "salet", "hard", 6, 8122),
        ("original", "crane", "hard", 6, 8155),
        ("original", "palet", "hard", 5, 8206),
        ("original", "salet", "hard", 5, None),
        ("original", "salet", "ultra", 6, 8125),
        case("original", "", "normal", 6, 7920, marks=slow),
        case("nyt", "", "hard", 6, 8097, marks=slow),
    ],
)
def test_optimal_totals(word_list, opener, mode, limit, total):
    _, report = built(word_list, opener, mode, limit)
    assert (report.answers.total if report.ok else None) == total
    assert report.proven


@pytest.mark.parametrize(
    ("game", "words"), [("primel", 8363), pytest.param("nerdle", 17_723, marks=slow)]
)
def test_the_lists_of_the_records(game, words):
    assert len(run("python", ROOT / "scripts/make_list.py", game).stdout.split()) == words


def test_the_promising_words_of_the_records_begin_with_the_best():
    ranked = runpy.run_path(str(ROOT / "scripts/promising_words.py"))["ranked"]
    game = load_game(answers=load_game().answers[::40], guesses="answers", max_guesses=20)
    totals = [build_tree(game, word).tree.build["total"] for word in ranked(game)]
    assert len(totals) == len(game.guesses)
    assert totals[0] == min(totals) < totals[-1] == max(totals)


@slow
def test_every_word_of_the_original_game():
    assert built("original", "lants", answers="all")[1].answers.total == 52_896


def test_equal_totals_prefer_the_smaller_worst_case():
    assert built("original", "salet", "normal", 6)[1].answers.worst == 5


def test_impossible_endgames_are_named():
    endgames = built("nyt", TRIPLE, "normal", 5)[0].endgames
    assert len(endgames) == 6
    assert ("gaunt", "haunt", "jaunt", "taunt", "vaunt") in [e.words for e in endgames]
    assert len(built("nyt", "fuzzy,mamma,vivid", "normal", 6)[0].endgames) == 1


FREQUENCY = [
    ("", 1621, 22, 8496),
    ("audio,lefty", 1236, 32, 9294),
    ("starn,louie", 1164, 24, 8827),
    (TRIPLE, 628, 13, 9853),
]


@pytest.mark.parametrize(("opener", "_", "lost", "total"), FREQUENCY)
def test_letter_frequency(opener, _, lost, total):
    answers = built("nyt-2022", opener, strategy="frequency")[1].answers
    assert (len(answers.failures), answers.total) == (lost, total)


@pytest.mark.parametrize(
    ("opener", "lost"), [FREQUENCY[3][:2], *(case(*row[:2], marks=slow) for row in FREQUENCY[:3])]
)
def test_letter_frequency_on_every_word(opener, lost):
    build, report = built("nyt-2022", opener, answers="all", strategy="frequency")
    assert len(report.answers.failures) == lost
    assert opener or build.tree.root.guess in ("arose", "aeros", "soare")


@pytest.mark.parametrize(
    ("opener", "options", "first", "total"),
    [
        ("", {}, "soare", 8020),
        ("salet", {}, "salet", 7946),
        ("", {"guesses": "answers", "probe_below": 50}, "raise", 8118),
    ],
)
def test_entropy(opener, options, first, total):
    build, report = built("original", opener, strategy="entropy", **options)
    assert (build.tree.root.guess, report.answers.total) == (first, total)


@pytest.mark.parametrize(
    ("size", "frequencies", "score", "ties", "member"),
    [
        (2, "guesses", 43_809, 300, "starn,louie"),
        (3, "guesses", 54_359, 54_612, TRIPLE),
        (4, "guesses", 62_011, 469_692, "chump,abers,glift,dykon"),
        (3, "answers", 9_721, 49_924, "roate,pulis,chynd"),
    ],
)
def test_coverage(size, frequencies, score, ties, member):
    game = load_game("nyt-2022")
    ranking = search_openers(game, size, "coverage", top=1, frequencies=frequencies)
    assert (ranking.results[0].scores["coverage"], ranking.ties) == (score, ties)
    own = search_openers(game, size, "coverage", include=member, frequencies=frequencies)
    assert own.results[0].scores["coverage"] == score


@pytest.mark.parametrize(
    ("word_list", "size", "metric", "options", "best"),
    [
        ("original", 2, "groups", {"include": "soare"}, {"clint soare": 1104}),
        ("original", 2, "expected", {"include": "carse"}, {"carse doilt": 9945}),
        ("original", 3, "expected", {"include": "ginch,robed"}, {"ginch robed spalt": 3281}),
        case(
            "nyt-2022", 3, "coverage", {"then": "average"}, {"count dimly parse": 9666}, marks=slow
        ),
        case("original", 2, "groups", {}, {"clint soare": 1104}, marks=slow),
        case("original", 2, "expected", {}, {"carse doilt": 9945}, marks=slow),
        case(
            *("original", 2, "average", {}),
            {"clint parse": 8325, "crane spilt": 8336, "crine spalt": 8339},
            marks=slow,
        ),
        case("nyt", 2, "average", {}, {"carne spilt": 8296, "clint parse": 8302}, marks=slow),
        case("nyt", 3, "average", {"pool": "answers"}, {"bland copse right": 9604}, marks=slow),
    ],
)
def test_best_openers(word_list, size, metric, options, best):
    ranking = search_openers(load_game(word_list), size, metric, top=len(best), **options)
    shown = options.get("then", metric)
    assert {" ".join(sorted(r.words)): r.scores[shown] for r in ranking.results} == best
    assert ranking.proven


@pytest.mark.parametrize(
    ("opener", "casual", "positions", "largest"),
    [
        ("raise", 41.1576, 50, 167),
        ("parse,clint", 12.0520, 29, 34),
        (TRIPLE, 12.3622, 18, 9),
        ("copse,bland,right", 2.0032, 5, 10),
        ("handy,swift,glove,crump", 0, 0, 3),
    ],
)
def test_guessing_freely(opener, casual, positions, largest):
    scores = score_opener(load_game(), opener).results[0].scores
    assert (round(scores["casual"], 4), scores["largest"]) == (casual, largest)
    assert len(make_crib(load_game(), opener).positions) == positions


def test_fewest_games_past_four_guesses():
    game, pool = load_game("original", max_guesses=4), ["rance", "rants", "rated", "tenor"]
    results = search_openers(game, 1, "lost", pool=pool).results
    assert [result.scores["lost"] for result in results] == [17, 18, 18, 18]


def test_with_no_time_the_tree_is_complete_and_not_proven():
    build = build_tree(load_game(), "adieu", cover="answers", effort=Effort(time_limit=0))
    report = verify_tree(build.tree)
    assert (report.answers.reached, report.faults, report.proven) == (2309, (), False)
    assert build.tree.build["lower_bound"] <= 8346 <= report.answers.total
