"""Slow, plain twins of the search, and small random games to compare them on."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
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
    """(words lost, total guesses, worst case) of the best play, by trying everything."""
    overrides = overrides or {}
    ahead = {(at[:turn], at[turn][0]) for at in overrides for turn in range(len(at))}
    watched = {*overrides, *(at for at, _ in ahead)}

    @cache
    def outcomes(words, legal, rows, on_opener, turn):
        """`rows` is None where no override lies ahead, so that equal positions are shared."""
        on_opener = on_opener and turn < len(opener) and len(words) > leave_at
        if rows in overrides:
            tries = [overrides[rows]]
        elif on_opener and opener[turn] in legal:
            tries = [opener[turn]]
        else:
            tries = [
                g for g in legal if g in words or (rows, g) in ahead or len(split(words, g)) > 1
            ]
        return min(play(words, legal, rows, on_opener, turn, guess) for guess in tries)

    def play(words, legal, rows, on_opener, turn, guess):
        late = guess in words and turn >= game.max_guesses
        lost, total = late and game.weight_of.get(guess, 1), weigh(game, words)
        stays, worst = on_opener and guess == opener[turn], turn + 1
        for row, group in split(words, guess).items():
            after = None if rows is None else (*rows, (guess, row))
            still = still_legal(game.mode, legal, (guess, row))
            below = outcomes(group, still, after if after in watched else None, stays, turn + 1)
            lost, total, worst = lost + below[0], total + below[1], max(worst, below[2])
        return lost, total, worst

    words = game.answers if words is None else tuple(words)
    legal = tuple(guess for guess in game.guesses if is_legal(game.mode, guess, rows))
    if first is not None:
        return play(words, legal, rows, False, len(rows), first)
    return outcomes(words, legal, rows, True, len(rows))


@lru_cache(1 << 16)
def still_legal(mode, guesses, row):
    return tuple(guess for guess in guesses if is_legal(mode, guess, [row]))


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


def best_cover(game, covered, opener=(), overrides=None, leave_at=0):
    """(weight lost, covered words lost, total) of the best play, by trying everything."""
    overrides, weights = overrides or {}, game.weight_of
    ahead = {(at[:turn], at[turn][0]) for at in overrides for turn in range(len(at))}
    steered = {at for at, _ in ahead}

    @cache
    def outcomes(words, legal, rows, on_opener, turn):
        answers = tuple(word for word in words if word in weights)
        on_opener = on_opener and turn < len(opener) and not (leave_at and len(answers) <= leave_at)
        # No guess may avoid an override by telling nothing about the answers.
        judged = answers if answers and rows in steered else words
        if rows in overrides:
            tries = [overrides[rows]]
        elif on_opener and opener[turn] in legal:
            tries = [opener[turn]]
        else:
            tries = [
                g for g in legal if g in judged or (rows, g) in ahead or len(split(judged, g)) > 1
            ]
        return min(play(words, legal, rows, on_opener, turn, guess) for guess in tries)

    def play(words, legal, rows, on_opener, turn, guess):
        late = guess in words and turn >= game.max_guesses
        total = sum(weights.get(word, 0) for word in words)
        parts = [(late * weights.get(guess, 0), late and guess not in weights, total)]
        stays = on_opener and guess == opener[turn]
        for row, group in split(words, guess).items():
            after = None if rows is None else (*rows, (guess, row))
            after = after if after in steered or after in overrides else None
            still = still_legal(game.mode, legal, (guess, row))
            parts.append(outcomes(group, still, after, stays, turn + 1))
        return tuple(map(sum, zip(*parts, strict=True)))

    return outcomes((*game.answers, *covered), game.guesses, (), True, 0)


@st.composite
def covered_games(draw, source):
    """A game in which some of the look-alikes are no longer answers, and the words to cover."""
    game, random = draw(source), draw(st.randoms(use_true_random=True))
    answers = random.sample(game.answers, random.randint(1, len(game.answers)))
    covered = {*game.answers, *random.sample(game.guesses, 2)} - {*answers}
    return game.with_answers(answers), tuple(sorted(covered))
