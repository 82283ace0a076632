"""Slow, plain twins of the search, and small random games to compare them on."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from itertools import product

from hypothesis import strategies as st

from solver_runtime import score
from wordle_compiler.game.rules import Game, is_legal

EITHER, NEVER = st.booleans(), st.just(False)
MODES = ("normal", "hard", "ultra")
colours = cache(score)


@st.composite
def games(
    draw, modes=("normal",), limits=(2, 3, 4, 6), most=12, lengths=(3, 3, 4, 5, 6), weighted=EITHER
):
    """Words that differ in few letters, which makes repeats, ties and traps common."""
    length, random = draw(st.sampled_from(lengths)), draw(st.randoms(use_true_random=True))
    tiles = [random.sample("abcdeñж7", random.choice([1, 2, 2, 3, 6])) for _ in range(length)]
    tiles[0] = random.sample("abcdeñж7", 6)
    family = ["".join(word) for word in product(*tiles)]
    answers = random.sample(family, min(len(family), random.randint(1, most)))
    probes = ["".join(random.choices("abcdeñж7", k=length)) for _ in range(random.randint(0, 6))]
    guesses = {*answers, *probes, *random.sample(family, 3)}
    mode, limit = draw(st.sampled_from(modes)), draw(st.sampled_from(limits))
    game = Game(tuple(sorted(answers)), tuple(sorted(guesses)), mode, limit)
    return with_weights(game, random) if draw(weighted) else game


@st.composite
def deep_games(draw):
    """Few and weak guesses, so that the first try is often wrong and the bounds all matter."""
    random, mode = draw(st.randoms(use_true_random=True)), draw(st.sampled_from(MODES))
    tiles = [random.sample("abcdefghij", random.choice([1, 2, 3, 4, 7])) for _ in range(3)]
    family = ["".join(word) for word in product(random.sample("abcdefghij", 5), *tiles[1:])]
    answers = random.sample(family, min(len(family), 15))
    probes = ["".join(random.choices("abcdefghijxyz", k=3)) for _ in range(8)]
    guesses = tuple(sorted({"???", *answers, *probes}))  # The first tells nothing.
    game = Game(tuple(sorted(answers)), guesses, mode, draw(st.sampled_from([4, 5, 6, 9])))
    return with_weights(game, random) if draw(EITHER) else game


@st.composite
def wide_games(draw):
    """A few answers among guesses that fill several blocks of 64 lanes.

    Most of the guesses are weak, so that the best one for a group can be in any block.
    """
    random, mode = draw(st.randoms(use_true_random=True)), draw(st.sampled_from(MODES))
    family = ["".join(word) for word in product("abcdefg", "hij", "ak")]
    answers = random.sample(family, random.randint(6, 9) if mode == "normal" else 6)
    # In the hard modes, brute force can afford only a few probes that tell anything.
    telling = 170 if mode == "normal" else 20
    probes = ["".join(random.choices("abcdefghijkuvwxyz", k=3)) for _ in range(telling)]
    probes += random.sample(["".join(word) for word in product("uvwxyz", repeat=3)], 170 - telling)
    limit = draw(st.sampled_from([3, 4, 6]))
    game = Game(tuple(sorted(answers)), tuple(sorted({"???", *answers, *probes})), mode, limit)
    return with_weights(game, random) if draw(EITHER) else game


@st.composite
def family_games(draw):
    """Two or three families, and probes that can just about tell their words apart in time."""
    random, firsts = draw(st.randoms(use_true_random=True)), "abcdefgh"
    endings = random.sample(["xy", "xz", "ya", "ab"], random.randint(2, 3))
    sizes = {2: (4, 6), 3: (3, 4)}[len(endings)]
    answers = [a + end for end in endings for a in random.sample(firsts, random.randint(*sizes))]
    probes = ["".join(random.choices(firsts + "xyz", k=3)) for _ in range(random.randint(3, 9))]
    guesses = tuple(sorted({"???", *answers, *probes}))
    game = Game(tuple(sorted(answers)), guesses, "normal", draw(st.sampled_from([4, 5, 5, 6])))
    return with_weights(game, random) if draw(EITHER) else game


@st.composite
def losing_games(draw, modes, limits=(3, 4, 4)):
    """Two overlapping families with too few turns, so that most guesses lose, and in many ways."""
    random, firsts = draw(st.randoms(use_true_random=True)), "abcdefghijkl"
    words = [first + end for first in firsts for end in random.sample(["xy", "xy", "xz", "ay"], 2)]
    answers = {*random.sample(words, 13)}
    probes = ["".join(map(random.choice, (firsts, "xxabcd", "yyzefg"))) for _ in range(6)]
    mode, limit = draw(st.sampled_from(modes)), draw(st.sampled_from(limits))
    game = Game(tuple(sorted(answers)), tuple(sorted({*answers, *probes})), mode, limit)
    return with_weights(game, random) if draw(EITHER) else game


def with_weights(game, random):
    """Equal, nearly flat, in tiers, with a common factor, or all different and skewed."""
    kinds = [[7], [5, 6], [1, 1, 4, 24], [3, 6, 9], [1, 2, 3], [int(1.3**n) for n in range(48)]]
    return replace(game, weights=tuple(random.choices(random.choice(kinds), k=len(game.answers))))


def random_game(length, letters, answers, guesses, mode="normal"):
    rng = random.Random(length)
    words = sorted({"".join(rng.choices(letters, k=length)) for _ in range(guesses)})
    return Game(tuple(sorted(rng.sample(words, min(answers, len(words))))), tuple(words), mode)


def split(words, guess):
    """The groups that the guess leaves unsolved, by colours."""
    return _split(tuple(words), guess)


@lru_cache(1 << 16)
def _split(words, guess):
    groups = defaultdict(list)
    for word in words:
        if word != guess:
            groups[colours(guess, word)].append(word)
    return {row: tuple(group) for row, group in groups.items()}


def best_play(game, opener=(), overrides=None, leave_at=0, rows=(), words=None, first=None):
    """(weight lost, total guesses, worst case) of the best play, by trying everything.

    It starts after the `rows`, with these `words` left, and must play any `first` guess.
    """
    solver = _solver(game, (), tuple((overrides or {}).items()), leave_at)
    words = game.answers if words is None else tuple(words)
    legal = legal_after(game.mode, game.guesses, rows)
    if first is None:
        lost, _, _, total, worst = solver.best(words, legal, rows, tuple(opener), len(rows))
    else:
        lost, _, _, total, worst = solver.play(words, legal, rows, (), len(rows), first)
    return lost, total, worst


def best_cover(game, covered, opener=(), overrides=None, leave_at=0):
    """(weight lost, covered words lost, total) of the best play, by trying everything."""
    lost, covered_lost, _, total = best_standing(game, covered, opener, overrides, leave_at)
    return lost, covered_lost, total


def best_standing(game, covered=(), opener=(), overrides=None, leave_at=0, points=()):
    """The same with minus the points before the total, as a report's `standing` has them."""
    solver = _solver(game, tuple(covered), tuple((overrides or {}).items()), leave_at, points)
    return solver.best((*game.answers, *covered), frozenset(game.guesses), (), tuple(opener), 0)[:4]


class _Solver:
    """It gives (weight lost, covered words lost, minus the points, total, worst case).

    A position is its words, its legal guesses, its rows, the rest of the opener, and its turn. The
    rows are None where no override lies ahead, so that equal positions are shared.
    """

    def __init__(self, game, covered, overrides, leave_at, points=()):
        self.points = dict(enumerate(points))
        self.game, self.overrides, self.leave_at = game, dict(overrides), leave_at
        self.weights = dict.fromkeys(game.guesses, 1) | game.weight_of | dict.fromkeys(covered, 0)
        self.ahead = {(at[:turn], at[turn][0]) for at in self.overrides for turn in range(len(at))}
        self.steered = {at for at, _ in self.ahead}
        self.best = cache(self.best)

    def best(self, words, legal, rows, opener, turn):
        answers = tuple(word for word in words if self.weights[word])
        if self.leave_at and len(answers) <= self.leave_at:
            opener = ()
        # No guess may avoid an override by telling nothing about the answers.
        judged = answers if answers and rows in self.steered else words
        if rows in self.overrides:
            tries = [self.overrides[rows]]
        elif opener and opener[0] in legal:
            tries = opener[:1]
        else:
            tries = useful(judged, legal) | {g for at, g in self.ahead if at == rows and g in legal}
        return min(self.play(words, legal, rows, opener, turn, guess) for guess in tries)

    def play(self, words, legal, rows, opener, turn, guess):
        late, weights = guess in words and turn >= self.game.max_guesses, self.weights
        lost, covered = late * weights[guess], int(late and not weights[guess])
        missed = -(guess in words) * weights[guess] * self.points.get(turn, 0)
        total, worst = sum(map(weights.get, words)), turn + 1
        rest = opener[1:] if opener[:1] == (guess,) else ()
        for row, group in _split(words, guess).items():
            after = None if rows is None else (*rows, (guess, row))
            after = after if after in self.steered or after in self.overrides else None
            if len(group) == 1 and not rest and after is None:
                still = frozenset(group)  # It is legal, since it fits, and nothing else is useful.
            else:
                still = _still_legal(self.game.mode, legal, (guess, row))
            below = self.best(group, still, after, rest, turn + 1)
            lost, covered, missed = lost + below[0], covered + below[1], missed + below[2]
            total, worst = total + below[3], max(worst, below[4])
        return lost, covered, missed, total, worst


_solver = lru_cache(4)(_Solver)


@lru_cache(1 << 14)
def useful(words, guesses):
    """Those of the guesses that can win, or that tell some of the words apart."""
    return frozenset(g for g in guesses if g in words or len(_split(words, g)) > 1)


def legal_after(mode, guesses, rows):
    return reduce(partial(_still_legal, mode), rows, frozenset(guesses))


def _still_legal(mode, guesses, row):
    return guesses if mode == "normal" else _legal_in_hard_mode(mode, guesses, row)


@lru_cache(1 << 16)
def _legal_in_hard_mode(mode, guesses, row):
    return frozenset(guess for guess in guesses if _is_legal_after(mode, guess, row))


@lru_cache(1 << 18)
def _is_legal_after(mode, guess, row):
    return is_legal(mode, guess, [row])


def weigh(game, words):
    return sum(game.weight_of.get(word, 1) for word in words)


def by_weight(game, words):
    return sorted(words, key=lambda word: -game.weight_of.get(word, 0))


def groups(answers, opener):
    found = defaultdict(list)
    for answer in answers:
        found[tuple(colours(guess, answer) for guess in opener)].append(answer)
    return found.values()


@lru_cache(1 << 16)
def casual_loss(game, words, turns):
    """The weight lost on average by picking evenly among the words that fit."""
    if not turns:
        return Fraction(weigh(game, words))
    losses = (casual_loss(game, g, turns - 1) for w in words for g in split(words, w).values())
    return sum(losses, Fraction()) / max(1, len(words))


def entropy(game, answers, opener):
    shares = [weigh(game, group) / weigh(game, answers) for group in groups(answers, opener)]
    return -sum(share * math.log2(share) for share in shares)


def greedy_paths(game, strategy, probe_below=None):
    """Each answer's guesses under a greedy strategy."""

    def choose(words, rows):
        if strategy == "frequency":
            counts = Counter()
            for word in words:
                counts += {letter: n * game.weight_of[word] for letter, n in Counter(word).items()}
            return min(words, key=lambda w: (-sum(counts[letter] for letter in set(w)), w))
        probe = probe_below is None or len(words) < probe_below
        tries = [g for g in game.guesses if is_legal(game.mode, g, rows)] if probe else words
        return min(
            tries,
            key=lambda g: (-round(entropy(game, words, [g]), 9), -weigh(game, {g} & {*words}), g),
        )

    def walk(words, rows):
        guess = choose(words, rows)
        if guess in words:
            yield guess, [*(earlier for earlier, _ in rows), guess]
        for row, group in split(words, guess).items():
            yield from walk(group, (*rows, (guess, row)))

    return dict(walk(game.answers, ()))


@st.composite
def covered_games(draw, source):
    """A game in which some of the look-alikes are no longer answers, and the words to cover."""
    game, random = draw(source), draw(st.randoms(use_true_random=True))
    answers = random.sample(game.answers, random.randint(1, len(game.answers)))
    covered = {*game.answers, *random.sample(game.guesses, 2)} - {*answers}
    return game.with_answers(answers), tuple(sorted(covered))
