"""The advice keeps its word: each figure is what following the advice really takes."""

import random

import pytest

from node import call, call_part, solver_of
from solver_runtime import load, score
from wordle_compiler import build_tree, game_of, load_game

FOLLOW = """(() => {
  const [own, asked, report] = [game.withPast(given.past), new Map(), []];
  const options = { top: 4, everyday: true, opener: given.opener };
  const adviceAt = (rows) =>
    asked.get(`${rows}`) ?? asked.set(`${rows}`, part.advise(own, rows, options)).get(`${rows}`);
  const taken = (rows, word, answer) => {
    const next = [...rows, [word, own.score(word, answer)]];
    return word === answer ? 1 : 1 + taken(next, adviceAt(next).results[0].word, answer);
  };
  for (const rows of given.starts) adviceAt(rows);
  for (const [key, { candidates, results, isPlanned }] of asked) {
    const rows = key.match(/\\w+,\\w+/g).map((row) => row.split(","));
    const weights = candidates.map((w) => own.weightOf(w) || 1);
    const chances = weights.map((weight) => weight / weights.reduce((a, b) => a + b));
    for (const { word, expected } of results.slice(0, given.choices)) {
      const real = candidates.reduce((sum, w, at) => sum + chances[at] * taken(rows, word, w), 0);
      report.push({ key, word, isFirst: word === results[0].word, isPlanned, expected, real });
    }
  }
  return report;
})()"""


def starts(opener, smallest, largest, count):
    """Positions after the opener with so many likely answers: `count` by seed, or else all."""
    colours = [score(opener, word) for word in game_of(load("daily")).answers if word != opener]
    fitting = [each for each in sorted(set(colours)) if smallest <= colours.count(each) <= largest]
    return [[[opener, each]] for each in random.Random(1).sample(fitting, count or len(fitting))]


@pytest.mark.parametrize(
    ("sizes", "choices"), [((15, 40, 3), 2), pytest.param((1, 999, 0), 1, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(("opener", "days"), [("salet", 0), ("salet", 200), ("adieu", 0)])
def test_each_average_is_what_following_the_advice_takes(opener, days, sizes, choices):
    game = game_of(load("daily"))
    past = [*game.daily.used, *random.Random(days).sample(game.answers, days)]
    given = {"past": past, "opener": [opener], "starts": starts(opener, *sizes), "choices": choices}
    report = call_part(solver_of("daily"), "advice", FOLLOW, given)
    gaps = [abs(each["expected"] - each["real"]) for each in report]
    print(f"\n{len(gaps):,} figures; the largest gap is {max(gaps):.4f}")
    # Off the tree, later advice may be an everyday word, or come from a wider search.
    limits = [1e-9 if e["isPlanned"] and e["isFirst"] else 0.03 for e in report]
    assert [e for e, gap, most in zip(report, gaps, limits, strict=True) if gap > most] == []


def test_advice_hint_and_review_follow_the_tree_and_show_the_price_of_safety():
    rows = ["salet:BBBBB", "cornu:BBBBY", "dumpy:BGGGG", "bumpy:BGGGG"]
    asked = "[advise(given), hint(given, 3), hint(given, 4), review([...given, 'phase', 'jumpy'])]"
    advice, start, word, review = call(solver_of("daily"), asked, rows)
    assert (advice["results"][0]["word"], word["word"], advice["safety"]) == ("phase", "phase", 1)
    for hint in (start, word):
        assert "not a likely answer, and is played to be safe" in hint["text"]
        assert "adds 1.00 guesses" in hint["text"]
    before, safe = review["turns"][3:5]
    assert (review["cost"], safe["safety"], safe["luck"]) == (0, 1, 0)
    # bumpy was the answer 6 times in 7. Missing it is that much bad luck, and no more.
    assert before["luck"] == pytest.approx(-6 / 7) and "That costs 1.00" in safe["text"]
    assert review["expected"] + review["cost"] - review["luck"] == pytest.approx(6)
    assert f"playing safe added {review['safety']:.2f}" in review["summary"]


def test_a_hint_gives_its_facts_and_none_of_a_later_level():
    hints = call(solver_of("daily"), "[1, 2, 3, 4].map((level) => hint(['crane:BYBBG'], level))")
    facts = {"trap": False, "letters": ["s", "u", "o", "p"], "start": "p", "word": "pouis"}
    for hint in hints:
        given = list(facts.values())[: hint["level"]]
        assert [hint[name] for name in facts] == given + [None] * (4 - hint["level"])


@pytest.mark.parametrize(
    ("row", "word", "lost", "total"),
    [
        ("adieu:YBBGB", "tapes", 2, 2146),
        pytest.param("stare:BBBYY", "perch", 0, 3772),
        pytest.param("crane:BYYBY", "tarse", 4, 1671, marks=pytest.mark.slow),
    ],
)
def test_in_hard_mode_the_advice_loses_no_more_than_it_must(row, word, lost, total):
    advice, hint = call(solver_of("daily-hard"), "[advise(given, { top: 1 }), hint(given, 1)]", row)
    weight = sum(map(game_of(load("daily-hard")).weight_of.get, advice["candidates"]))
    (best,) = advice["results"]
    assert best["word"] == word and not advice["proven"]
    assert (best["lost"] * weight, best["expected"] * weight) == pytest.approx((lost, total))
    assert hint["trap"] and "not in a trap" not in hint["text"]


def test_in_ultra_mode_too_the_advice_is_that_of_the_exact_search():
    asked = "part.advise(game.withMode('ultra'), [['stare', 'BBBYY']], { top: 1 })"
    advice = call_part(solver_of("daily"), "advice", asked)
    weight = sum(map(game_of(load("daily")).weight_of.get, advice["candidates"]))
    (best,) = advice["results"]
    assert best["word"] == "derby"
    assert (best["lost"] * weight, best["expected"] * weight) == pytest.approx((1, 3396))


@pytest.mark.parametrize(("mode", "turns"), [("normal", 3), ("hard", 4)])
def test_the_search_for_losses_agrees_with_the_exact_search_on_small_lists(tmp_path, mode, turns):
    rng = random.Random(2)
    words = sorted({"".join(rng.choices("abcdefghi", k=2)) + rng.choice("ab") for _ in range(150)})
    weights = {word: rng.randint(1, 4) for word in rng.sample(words, 60)}
    game = load_game(weights=weights, guesses=words, mode=mode, max_guesses=turns)
    losses = """given.map((left) => {
      const [exact, { search, root }] = [0, 1].map(() => new part.Ranking(game, [], left));
      const losses = new Losses(search);
      losses.widen(Infinity);
      const word = game.words[losses.safestGuess(root, Infinity)];
      exact.improve(() => true, 1, Infinity);
      exact.playOut(word, Infinity);
      return [word, exact.ranked(() => true)[0]].map((each) => exact.figuresOf(each).lost);
    })"""
    folder = solver_of(build_tree(game, words[0], strategy="entropy").tree, tmp_path)
    sets = [rng.sample(sorted(weights), size) for size in range(20, 60, 2)]
    found = call_part(folder, "ranking", losses, sets, also={"Losses": "losses"})
    assert all(ours == exact for ours, exact in found) and any(exact for _, exact in found)


def test_an_own_opener_is_advised_and_not_charged():
    asked = """[
      advise([], { ...given, top: 1 }).results[0].word,
      hint(["adieu:YBBYB"], 4, given).word,
      review(["adieu", "sport", "crane"], given),
    ]"""
    first, second, review = call(solver_of("daily"), asked, {"opener": ["adieu", "sport"]})
    assert (first, second) == ("adieu", "sport")
    assert [turn["cost"] for turn in review["turns"][:2]] == [0, 0]
    assert review["expected"] + review["cost"] - review["luck"] == pytest.approx(3)
    assert "after adieu takes" in review["summary"]
