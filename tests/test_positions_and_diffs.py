"""`show_position` and `diff_trees`, against naive twins on small random trees."""

import random
from itertools import product

import pytest

import wordle_compiler as wt
from small_trees import small_tree
from solver_runtime import NoBranchError, load, score
from wordle_compiler.formats.tree_writer import Recipe, assemble, paths_of_games
from wordle_compiler.game.problem import Claim, Problem

WORDS = ["".join(letters) for letters in product("abcd", repeat=3)]
LIMIT = 3


def random_game(rng):
    words = rng.sample(WORDS, 30)
    answers = tuple(sorted(words[:18]))
    weights = tuple(rng.randint(1, 9) for _ in answers) if rng.random() < 0.5 else None
    return wt.Game(answers, tuple(sorted(words)), max_guesses=LIMIT, weights=weights)


def random_games(game, whim):
    """The rows of each word. Two whims agree on the first guess, and on many later ones."""
    games = {}
    for answer in game.guesses:
        rows, left = (), game.guesses
        while not rows or rows[-1][0] != answer:
            is_shared = not rows or random.Random(str(rows)).random() < 0.4
            guess = random.Random(f"{rows} {is_shared or whim}").choice(left)
            rows += ((guess, score(guess, answer)),)
            left = [word for word in left if score(guess, word) == rows[-1][1]]
        games[answer] = rows
    return games


def tree_of(game, games, cover="all"):
    words = game.answers if cover == "answers" else game.guesses
    paths = paths_of_games(game.guesses, [games[word] for word in words])
    return wt.TreeFile(assemble(Claim(Problem(game)), Recipe("frequency", cover), paths)).tree


@pytest.mark.parametrize("seed", range(8))
def test_every_position_agrees_with_the_games_through_it(seed):
    game = random_game(random.Random(seed))
    games, weight = random_games(game, 0), game.weight_of
    tree = tree_of(game, games)

    def check(position, rows):
        left = [word for word in game.guesses if games[word][: len(rows)] == rows]
        answers = [word for word in left if word in weight]
        assert (position.rows, list(position.answers.taken)) == (rows, answers)
        assert list(position.others.taken) == [word for word in left if word not in weight]
        lost = position.answers.failures + position.others.failures
        assert sorted(lost) == [word for word in left if len(games[word]) > LIMIT]
        assert position.guess == games[left[0]][len(rows) - position.won][0]
        if answers:
            total = sum(weight[word] * len(games[word]) for word in answers)
            assert position.answers.weighted_average == total / sum(map(weight.get, answers))
            assert position.answers.worst == max(len(games[word]) for word in answers)
        return left

    for rows in {each[:turn] for each in games.values() for turn in range(len(each))}:
        position = wt.show_position(tree, rows)
        left = check(position, rows)
        assert position.branches.keys() == {score(position.guess, word) for word in left}
        for colours, branch in position.branches.items():
            check(branch, (*rows, (position.guess, colours)))


@pytest.mark.parametrize("seed", range(20))
def test_a_diff_agrees_with_the_games_of_each_word(seed):
    game = random_game(random.Random(seed))
    one, other, weight = random_games(game, 1), random_games(game, 2), game.weight_of
    forks = {}
    for word in game.guesses:
        for turn, (ours, theirs) in enumerate(zip(one[word], other[word], strict=False)):
            if ours != theirs:
                forks.setdefault((one[word][:turn], (ours[0], theirs[0])), []).append(word)
                break

    def check_words(change, words):
        saved = [w for w in words if len(one[w]) > LIMIT >= len(other[w])]
        lost = [w for w in words if len(other[w]) > LIMIT >= len(one[w])]
        for kind, found in ((saved, change.saves), (lost, change.loses)):
            assert list(found) == [word for word in kind if word in weight]
        for kind, found in ((saved, change.saves_others), (lost, change.loses_others)):
            assert list(found) == [word for word in kind if word not in weight]

    diff = wt.diff_trees(tree_of(game, one), tree_of(game, other))
    assert len(diff.positions) == len(forks) > 0
    for fork in diff.positions:
        words = forks[fork.rows, fork.guesses]
        assert fork.answers == sum(word in weight for word in words)
        assert fork.cost == sum(weight.get(w, 0) * (len(other[w]) - len(one[w])) for w in words)
        check_words(fork, words)
    check_words(diff, game.guesses)
    costs = [fork.cost for fork in diff.positions]
    assert costs == sorted(costs, reverse=True)
    assert diff.totals[0] == sum(weight[word] * len(one[word]) for word in weight)
    assert sum(costs) == diff.totals[1] - diff.totals[0]


def test_a_tree_for_the_answers_alone_loses_the_other_words_but_does_not_part_ways():
    game = random_game(random.Random(0))
    games = random_games(game, 0)
    whole, bare = tree_of(game, games), tree_of(game, games, "answers")
    diff = wt.diff_trees(bare, whole)
    assert (diff.positions, diff.loses_others) == ((), ())
    assert diff.saves_others
    assert all(len(games[word]) <= LIMIT for word in diff.saves_others)
    with pytest.raises(NoBranchError, match="does not reach"):
        wt.show_position(bare, games[diff.saves_others[-1]][:-1])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"answers": ("crane", "robot")}, "the first has 8 answers, and the second 2"),
        ({"others": ("bacon", "lumpy", "noses")}, "only the first has the allowed word roses"),
        ({"max_guesses": 5}, "the first allows 6 guesses, and the second 5"),
    ],
)
def test_trees_of_different_games_are_refused(changes, cause):
    with pytest.raises(wt.InputError, match=f"different games: {cause}"):
        wt.diff_trees(wt.TreeFile(small_tree()).tree, wt.TreeFile(small_tree(**changes)).tree)


def test_rows_are_taken_in_every_form():
    tree, rows = load("salet-hard"), (("salet", "BBBGB"), ("diner", "BBBGG"))
    for given in (
        "BBBGB bbbgg",
        ["00020", "DINER:___GG"],
        "salet BBBGB diner: ⬛ ⬛ ⬛ 🟩 🟩",
        ["⬛\ufe0f⬛\ufe0f⬛\ufe0f🟩⬛\ufe0f", ("diner", [0, 0, 0, 2, 2])],
        "salet:BBBGB,diner:BBBGG",
        dict(rows),
    ):
        assert wt.show_position(tree, given).rows == rows, given
