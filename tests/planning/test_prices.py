"""Each override's price, against whole builds without that rule."""

import random

import pytest

import wordle_compiler as wt
from solver_runtime import score
from wordle_compiler.system.shares import NO_TIME

pytestmark = pytest.mark.filterwarnings("ignore")
LOOK_ALIKES = [w for w in wt.load_game().guesses if w[2:] in ("unt", "tch", "ght", "ker", "wer")]


@pytest.fixture(autouse=True)
def no_suggestions(monkeypatch):
    """Each of these builds loses words, and would look for rules that mend it."""
    monkeypatch.setattr("wordle_compiler.system.shares.SUGGESTING_MENDS", NO_TIME)


def build(game, rules, path, **options):
    path.write_text("".join(f"{rule}\n" for rule in rules))
    return wt.build_tree(game, overrides=path, effort=wt.Effort(jobs=1), **options)


def random_rules(rng, game, tree):
    """They lie on the tree's games, and each guesses a word that still fits."""
    rules = {}
    for word in rng.sample(game.answers, 7) + rng.sample(game.others, 2):
        node = tree.root
        for _ in range(rng.randint(1, 2)):
            node = node if node.guess == word else node.after(score(node.guess, word))
        rules[node.rows] = wt.Override(node.rows, rng.choice(node.answers or node.others))
    return list(rules.values())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("strategy", "cover"),
    [("frequency", "all"), ("entropy", "answers"), ("optimal", "all"), ("optimal", "safe")],
)
def test_a_price_is_the_difference_from_the_build_without_the_rule(tmp_path, seed, strategy, cover):
    rng, path = random.Random(seed), tmp_path / "rules"
    words = rng.sample(LOOK_ALIKES, 50)
    weights = {word: 3 * rng.randint(1, 9) if seed == 1 else 1 for word in words[:30]}
    game = wt.load_game(weights=weights, guesses=words, max_guesses=4)
    options = {"strategy": strategy, "cover": cover, "opener": words[:1] if seed else ()}
    rules = random_rules(rng, game, build(game, [], path, **options | {"cover": "all"}).tree)
    whole = build(game, rules, path, **options)
    assert len(whole.prices) == len(rules)
    is_avoidable = strategy == "optimal" and not seed  # It may choose another first word.
    assert is_avoidable or any(price != wt.Price() for price in whole.prices.values())
    for rule, price in whole.prices.items():
        rest = [other for other in whole.overrides if other != rule]
        with_it, without = whole.report, build(game, rest, path, **options).report
        assert price.cost == with_it.answers.weighted_total - without.answers.weighted_total
        assert set(price.saves) == set(without.answers.failures) - set(with_it.answers.failures)
        assert set(price.loses) == set(with_it.answers.failures) - set(without.answers.failures)
        if cover == "safe" or strategy == "frequency":
            before, after = set(without.others.failures), set(with_it.others.failures)
            assert set(price.saves_others) == before - after
            assert set(price.loses_others) == after - before


def test_a_rule_for_an_unlisted_word_is_priced_with_the_cover_of_the_build(tmp_path):
    rule = "lyric:BBYBB upset:BBBGB nomad:BGBBB revow:YYBYB -> bagel"
    game, path, opener = wt.load_game(), tmp_path / "rules", "lyric,upset,nomad"
    (price,) = build(game, [rule], path, opener=opener, cover="all").prices.values()
    assert price == wt.Price(1, saves_others=("gofer",))
    (price,) = build(game, [rule], path, opener=opener).prices.values()
    assert price == wt.Price()  # The default cover wins gofer anyway.
