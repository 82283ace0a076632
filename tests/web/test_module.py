"""The solver in JavaScript, held to the compiler: the module that is exported, and its parts."""

import random
from statistics import median

import pytest

from naive import random_game
from node import assert_same_hint, call, call_part, run_node, solver_of
from small_trees import save_small_tree
from solver_runtime import load, score
from wordle_compiler import (
    Effort,
    advise,
    build_tree,
    difficulty,
    game_of,
    hint,
    load_game,
    review,
)

PLAY_OUT = """
import { advise, score } from "./solver.mjs";
const [advice, times] = [new Map(), []];
const taken = given.answers.map((answer) => {
  const rows = [];
  for (let guess = given.opener; guess !== answer; guess = advice.get(rows.join())) {
    rows.push(`${guess}:${score(guess, answer)}`);
    const start = process.cpuUsage();
    if (advice.has(rows.join())) continue;
    advice.set(rows.join(), advise(rows, { top: 1, past: given.past }).results[0].word);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return rows.length + 1;
});
console.log(JSON.stringify({ taken, times: times.sort((a, b) => a - b) }));
"""


@pytest.fixture(scope="module")
def daily():
    return solver_of("daily")


def test_the_module_stands_alone_and_colours_as_the_runtime_does(daily):
    assert "\nimport " not in (daily / "solver.mjs").read_text("utf-8")
    words = ["".join(random.Random(n).choices("abc", k=5)) for n in range(40)]
    pairs = [[guess, answer] for guess in words for answer in words]
    assert call(daily, "given.map((pair) => score(...pair))", pairs) == [score(*p) for p in pairs]


@pytest.mark.parametrize("length", [3, 10, 11])
def test_the_search_has_the_runtimes_colours_as_numbers(tmp_path, length):
    words = random_game(length, "abc", 20, 20).answers
    codes = """given.map((guess) =>
      game.lexicon.codes(game.numberOf(guess), given.map((word) => game.numberOf(word))))"""
    folder = solver_of(load(save_small_tree(tmp_path / "t", words)), tmp_path)
    digits = str.maketrans("BYG", "012")
    assert call_part(folder, "lexicon", codes, words) == [
        [int(score(guess, word).translate(digits), 3) for word in words] for guess in words
    ]


def test_any_history_gives_the_compilers_weights(daily):
    listed = load_game().answers
    histories = [[], ["gizmo", "crane"], *(listed[:n] for n in (700, 1300, 1900, 2309))]
    weights = "given.map((past) => Object.fromEntries(game.withPast(past).weights))"
    assert call_part(daily, "past", weights, histories) == [
        load_game(weights="daily", past=["none", past]).weight_of for past in histories
    ]


@pytest.mark.parametrize("mode", ["normal", "hard", "ultra"])
def test_proven_advice_is_the_compilers(tmp_path, mode):
    for length in (3, 6, 11):
        words = random_game(length, "abcdef", 25, 60)
        weights = {word: 1 + at % 3 * (length - 3) for at, word in enumerate(words.answers)}
        game = load_game(weights=weights, guesses=words.guesses, mode=mode, max_guesses=4)
        first = game.guesses[0]
        positions = [[], *([f"{first}:{score(first, w)}"] for w in game.answers[1:9])]
        solver_of(build_tree(game, game.guesses[1]).tree, tmp_path)
        # With the tree's first word avoided, each position is off the tree and so is searched.
        avoid = [game.guesses[1]]
        asked = "given.positions.map((rows) => advise(rows, { top: 1, avoid: given.avoid }))"
        ours = call(tmp_path, asked, {"positions": positions, "avoid": avoid})
        for rows, advice in zip(positions, ours, strict=True):
            exact = advise(game, rows, top=1, avoid=avoid, effort=Effort(1))
            assert advice["proven"] and set(advice["candidates"]) == set(exact.candidates)
            assert advice["results"][0]["expected"] == pytest.approx(exact.results[0].expected)


def test_avoid_past_and_everyday(daily):
    options = [{}, {"avoid": ["oxbow"]}, {"past": ["oxbow", "elbow", "throb"]}]
    first = "given.map((options) => advise(['bacon:YBBGB'], options).results[0].word)"
    usual, avoiding, later = call(daily, first, options)
    assert (usual, later) == ("oxbow", "robot") and avoiding != "oxbow"
    rare, plain = call(
        daily, "[false, true].map((everyday) => advise(['crane:BBBYY'], { everyday }))"
    )
    assert (rare["results"][0]["everyday"], plain["results"][0]["everyday"]) == (False, True)
    assert 0 < plain["results"][0]["expected"] - rare["results"][0]["expected"] < 0.02


def test_a_familiar_word_is_always_among_the_choices(daily):
    ills = [f"{letter}ills:BGGGG" for letter in "bfghk"]
    early, last = call(
        daily, "given.map((rows) => advise(rows, { everyday: true }))", [["salet:BYBBY"], ills]
    )
    assert [result["everyday"] for result in early["results"]] == [False] * 4 + [True]
    assert last["results"][0]["everyday"]


def test_hints_are_the_compilers(daily):
    game = game_of(load("daily"))
    rows = ["crane:BYBBG", "might:BGGGG", "crony:BYYBB throb:YBYGY"]
    asked = [(text, level) for text in rows for level in (1, 2)] + [(rows[0], 3), (rows[0], 4)]
    ours = call(daily, "given.map(([rows, level]) => hint(rows.split(' '), level))", asked)
    for own, each in zip(ours, asked, strict=True):
        assert_same_hint(own, hint(game, *each))


def test_bad_input_throws_an_error_that_names_the_cause(daily):
    causes = {
        "advise(['crnae:BBBBB'])": "did you mean",
        "advise(['crane:BBB'])": "expected 5 colours",
        "advise(['crane:GGGGG'])": "already won",
        "advise(['salet:BBBBY', 'north:YGBBB'])": "row 1 as salet:BBBBB",
        "advise([], { top: 0 })": "top must be",
        "advise([], { pest: [] })": "unknown option",
        "advise([], { past: 'crane' })": "array of words",
        "review([])": "name the guesses",
        "review(['crane:BBBBB', 'crane'])": "against crane it gets GGGGG",
        "hint([], 5)": "1 to 4",
        "score('cat', 'crane')": "differ in length",
        "score(null, 'crane')": "as text",
    }
    tries = ", ".join(f"() => {each}" for each in causes)
    caught = "(run) => { try { run(); } catch (e) { return e instanceof Error && e.message; } }"
    for cause, message in zip(
        causes.values(), call(daily, f"[{tries}].map({caught})"), strict=True
    ):
        assert cause in message


def test_par_is_the_compilers(daily):
    asked = [("normal", "jolly"), ("hard", "crane"), ("ultra", "guano")]
    pars = call_part(
        daily, "par", "given.map(([m, word]) => part.par(game.withMode(m), word))", asked
    )
    assert pars == pytest.approx([difficulty(load_game(mode=m), w)[0].par for m, w in asked])


def test_a_miss_with_one_word_left_costs_a_guess(daily):
    rows = ["salet:BBBYB", "genre:GGBBG", "gecko:GGBBY", "geode"]
    ours, exact = call(daily, "review(given)", rows), review(game_of(load("daily")), rows)
    assert ours["turns"][2]["cost"] == 1 and ours["turns"][2]["text"] in exact.text
    for name in ("expected", "cost", "luck"):
        assert ours[name] == pytest.approx(getattr(exact, name), abs=0.005)


def test_a_tree_of_everyday_words_takes_any_allowed_word_but_advises_its_own(tmp_path):
    tree, rows = load("daily-common"), ["salet:BYBBY"]
    ours = call(solver_of(tree, tmp_path), "advise(given)", rows)
    played = set(game_of(tree).guesses).difference(tree.left_out)
    assert {result["word"] for result in ours["results"]} <= played
    assert call(tmp_path, "advise(['zoppo:GGGGB', 'zimbi:GBBBB']).candidates") == ["zoppa"]


def play_out(tree, game, opener):
    given = {"answers": game.answers, "opener": opener, "past": game.daily and game.daily.used}
    played = run_node(PLAY_OUT, solver_of(tree), given)
    times = played["times"]
    print(f"\n{len(times):,} positions; CPU, ms: median {median(times):.0f}, most {times[-1]:.0f}")
    return dict(zip(game.answers, played["taken"], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["adieu", "crane", "qajaq"])
def test_with_a_history_the_advice_is_within_a_fiftieth_of_a_guess(opener):
    game = load_game(past=[*load_game(past="bundled").daily.used, *load_game().answers[::15]])
    taken = play_out("daily", game, opener)
    ours = sum(game.weight_of[word] * taken[word] for word in taken) / sum(game.weights)
    exact = build_tree(game, opener, cover="answers").report.answers.weighted_average
    print(f"{opener}: {ours:.4f} against {exact:.4f}")
    assert max(taken.values()) <= 6 and exact - 1e-9 <= ours <= exact + 0.02


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["adieu", "audio"])
def test_in_hard_mode_the_advice_loses_no_more_than_the_exact_search(opener):
    game = load_game(mode="hard")
    taken = play_out("salet-hard", game, opener)
    exact = build_tree(game, opener, cover="answers").report.answers
    print(f"{opener}: {sum(taken.values()):,} against {exact.total:,}")
    assert sum(guesses > 6 for guesses in taken.values()) == len(exact.failures)
