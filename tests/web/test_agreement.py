"""Seeded games, on which the JavaScript must give the advice, hints, reviews and statistics of
the Python. They have poor guesses, misses, unlisted answers, losses and hard mode."""

import math
import random
from datetime import date, timedelta
from statistics import fmean

import pytest

from naive import random_game
from node import assert_same_hint, call, call_part, solver_of
from solver_runtime import load, score
from solver_runtime.colours import is_won, words_that_fit
from wordle_compiler import Effort, advise, build_tree, game_of, hint, load_game, review, stats
from wordle_compiler.game.rules import is_legal
from wordle_compiler.reading.journal import Entry

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ASK = """given.map(({ played, open, options }) => ({
  review: review(played, options),
  advice: advise(open, { ...options, top: 1 }),
  hints: [1, 2, 3, 4].map((level) => hint(open, level, options)),
}))"""


def play(game, rng, opener):
    """The rows of one game, and its answer unless the player lost and never saw it."""
    others = [word for word in game.others if word not in game.never_suggested]
    answer = rng.choice(others if rng.random() < 0.15 else game.answers)
    rows, straying, is_blind = [], rng.choice([0, 0.3, 0.6]), rng.random() < 0.2
    while not is_won(rows) and len(rows) < game.max_guesses:
        pool = words_that_fit(game.answers, rows) or [answer]
        if rng.random() < straying or (is_blind and pool == (answer,)):
            legal = (w for w in rng.sample(game.guesses, len(game.guesses)))
            pool = [next(w for w in legal if is_legal(game.mode, w, rows))]
        guess = opener if opener and not rows else rng.choice(pool)
        rows.append((guess, score(guess, answer)))
    return rows, answer if is_won(rows) or rng.random() < 0.5 else None


def compare(folder, tree, game, games, past=None):
    """Check what must be equal. Returns the reviews, and the gaps in figures that need a search."""
    rng, effort = random.Random(0), Effort(1, math.inf if len(game.answers) < 100 else None)
    # A word after the last row counts as a guess, so a lost game is given without its answer.
    asked = [
        {"played": rows, "open": rows[: rng.randrange(1, len(rows))], "options": {"past": past}}
        for rows, _ in games
        if len(rows) > 1
    ]
    gaps, reviews = [], []
    for question, ours in zip(asked, call(folder, ASK, asked), strict=True):
        rows, so_far, own = question["played"], question["open"], ours["review"]
        exact, advice = (
            review(game, rows, day=date.today(), effort=effort),
            advise(game, so_far, top=1, effort=effort),
        )
        for parts in (own, vars_of(exact)):
            total = parts["expected"] + parts["cost"] - parts["luck"]
            assert total == pytest.approx(len(rows) + parts["stillNeeded"]), rows
            assert parts["stillNeeded"] == 0 if is_won(rows) else parts["stillNeeded"] > 0.999
        assert (own["won"], own["par"]) == (exact.won, pytest.approx(exact.par)), rows
        assert [t["candidates"] for t in own["turns"]] == [t.candidates for t in exact.turns], rows
        assert set(ours["advice"]["candidates"]) == set(advice.candidates), so_far
        first, best = ours["advice"]["results"][0], advice.results[0]
        assert (first["lost"] > 0) == (best.lost > 0), so_far
        # Of equal guesses, either side may name another one.
        for level in range(1, 5 if first["word"] == best.word else 3):
            assert_same_hint(ours["hints"][level - 1], hint(game, so_far, level, effort=effort))
        parts = ("expected", "cost", "luck", "safety")
        gap = max(abs(own[name] - getattr(exact, name)) for name in parts)
        # The terminal may pay a price for safety anywhere, and the module only on its tree.
        # There its figure also counts later safe guesses, and test_advice.py checks it by playing.
        excess = first["expected"] - (best.expected - advice.price)
        is_planned = first["word"] == tree_word(tree, so_far)
        gaps.append((gap, max(0, -excess) if is_planned else abs(excess), rows))
        reviews.append(own)
    return reviews, gaps


def tree_word(tree, rows):
    """The tree's guess after these rows, or None if they leave it."""
    node = tree.root
    for guess, colours in rows:
        if guess != node.guess or colours not in node.branches:
            return None
        node = node.after(colours)
    return node.guess


def vars_of(exact):
    names = {"expected": "expected", "cost": "cost", "luck": "luck", "stillNeeded": "still_needed"}
    return {key: getattr(exact, name) for key, name in names.items()}


def small_game(mode):
    words = random_game(4, "abcdefg", 30, 70)
    weights = {word: 1 + at % 3 for at, word in enumerate(words.answers)}
    return load_game(weights=weights, guesses=words.guesses, mode=mode, max_guesses=4)


@pytest.mark.parametrize("count", [15, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("mode", ["normal", "hard", "ultra"])
def test_where_both_search_to_the_end_the_figures_are_equal(tmp_path, mode, count):
    game, rng = small_game(mode), random.Random(count)
    tree, games = build_tree(game).tree, [play(game, rng, None) for _ in range(count)]
    _, gaps = compare(solver_of(tree, tmp_path), tree, game, games)
    assert [each for each in gaps if max(each[:2]) > 1e-9] == []


@pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("tree", "days"), [("daily", 0), ("daily", 200), ("daily-hard", 0)])
def test_the_daily_game(tree, days, count):
    game, rng, past = game_of(load(tree)), random.Random(count + days), None
    if days:
        past = [*game.daily.used, *rng.sample(game.answers, days)]
        game = load_game(weights="daily", past=past)
    openers = ["salet"] if count < 10 else ["salet", "salet", "crane", "adieu"]
    games = [play(game, rng, rng.choice(openers)) for _ in range(count)]
    reviews, gaps = compare(solver_of(tree), load(tree), game, games, past)
    for at, name in enumerate(("review", "advice")):
        sizes = [gap[at] for gap in gaps]
        print(f"\n{name}: mean gap {fmean(sizes):.4f}, largest {max(sizes):.4f}", end="")
    print(f"; {sum(not each['won'] for each in reviews)} of {len(reviews)} games lost")
    # In hard mode the module may miss the quickest of the few guesses that lose least.
    most = 0.1 if game.mode == "hard" and count > 10 else 0.05
    assert [each for each in gaps if each[0] > most or each[1] > 0.05] == []


@pytest.mark.parametrize("last_day", [0, 1, 2])
def test_statistics(tmp_path, last_day):
    game, rng = small_game("normal"), random.Random(5)
    days = [date.today() - timedelta(last_day + back) for back in (9, 8, 7, 7, 6, 4, 3, 2, 1, 0)]
    entries = [Entry(day, "normal", *play(game, rng, None)) for day in days[:-1]]
    entries.append(Entry(days[-1], "normal", ((game.answers[0], "GGGG"),), game.answers[0]))
    (tmp_path / "journal").write_text("".join(f"{entry}\n" for entry in entries))
    exact = stats(tmp_path / "journal", game=game, effort=Effort(1))
    solver_of(build_tree(game).tree, tmp_path)
    given = [entry._asdict() | {"date": str(entry.date)} for entry in entries]
    reviewed = "given.map(({ rows, answer }) => part.review(game, rows, { answer }))"
    reviews = call_part(tmp_path, "review", reviewed, given)
    ours = call_part(tmp_path, "results", "part.stats(game, ...given)", [given, reviews])
    for name in (
        "games",
        "won",
        "average",
        "streak",
        "best_streak",
        "cost",
        "luck",
        "score",
        "par",
    ):
        assert ours[name] == pytest.approx(getattr(exact, name)), name
    assert (ours["streak"] > 0) == (last_day < 2)
    assert ours["histogram"] == {str(turn): n for turn, n in exact.histogram.items() if n}
    assert ours["openers"] == [{"word": each.word, "games": each.games} for each in exact.openers]
