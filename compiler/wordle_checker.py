"""Checks that a Wordle tree is as good as it claims to be, without trusting what built it.

Usage: wordle-check TREE CERTIFICATE. This file is all of it: it needs only numpy and msgpack, and
runs as a plain script too. docs/certificates.md has the format and the argument.

A *position* is the words that are left, the turns left and the guesses that are legal. Its *cost*
is the least that any play of it can have of: the guesses, summed over the answers by weight, plus
LOSS times the weight that is won past the limit, plus a smaller penalty for each *covered* word
that is. A certificate is a list of *claims* that a position costs at least so much. Each is checked
on its own, given those for smaller positions.

The statement that is printed names the whole game, and repeats no result or fingerprint from the
files: each is worked out here from the words, the rules and the nodes.
"""

import argparse
import hashlib
import os
import re
import signal
import sys
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from itertools import accumulate, pairwise
from multiprocessing import active_children
from typing import Any, NamedTuple
from unicodedata import normalize

try:
    import msgpack
    import numpy as np
except ImportError as missing:  # Python itself would exit with 1, which stands for a refusal.
    print(f"error: wordle-check needs numpy and msgpack ({missing})", file=sys.stderr)
    raise SystemExit(2) from None

__version__ = "1.0.0"
__all__ = ["RefusedError", "check", "main"]

Array = Any
Line = tuple[tuple[int, int], ...]
"""Guesses, each with its colours as a number in base 3: grey is 0, yellow 1 and green 2."""

MAX_DEPTH, MAX_WEIGHT = 128, 1 << 26
LOSS = MAX_DEPTH * MAX_WEIGHT
"""More than the total of any tree, so the cheapest tree loses least first."""
MAX_BYTES, MAX_CLAIMS = 64 << 20, 8_000_000
MOST_PROCESSES = 61  # Windows allows no larger pool.
TREE, CERTIFICATE = "wordle-tree", "wordle-tree certificate"


class RefusedError(Exception):
    """The files do not establish the claim."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise RefusedError(fault)


class Position(NamedTuple):
    words: tuple[int, ...]
    """Rising, which puts the heaviest answer first, and the covered words last."""
    turns: int
    """0 once the limit is past."""
    legal: Array
    line: Line | None
    """What was played, while the opener or an override lies ahead. Otherwise None."""


class Game:
    """The problem that a tree file states. Words are numbered: answers, covered, the rest."""

    def __init__(self, body: dict[str, Any]) -> None:
        self.length, rules, build = body["length"], body["rules"], body["build"]
        self.mode, self.limit = rules["mode"], rules["max_guesses"]
        self.is_normal, self.leave_at = self.mode == "normal", build["leave_at"]
        numbers = self.length, self.limit, self.leave_at
        require(all(type(number) is int and number >= 0 for number in numbers), "bad rules")
        require(self.length in range(3, 12) and self.limit in range(1, MAX_DEPTH + 1), "bad rules")
        require(self.mode in ("normal", "hard", "ultra"), "an unknown mode")
        answers, others = self.cut(body["answers"]), self.cut(body["others"])
        tiles = answers + others  # What is compared. Words may be spelled otherwise.
        alphabet = body.get("alphabet", {"spellings": tiles, "same": {}, "jamo": False})
        self.listed, self.tiling = alphabet["spellings"], tiling_of(alphabet, tiles)
        answers, others = self.listed[: len(answers)], self.listed[len(answers) :]
        tiles_of = dict(zip(self.listed, tiles, strict=True))
        weights = body.get("weights", [1] * len(answers))
        require(all(type(w) is int and w > 0 for w in weights), "a weight is out of range")
        require(0 < sum(weights) < MAX_WEIGHT, "the sum of the weights is out of range")
        weight_of = dict(zip(answers, weights, strict=True))
        # A tree may limit its claim to trees that do without some words, and may cover others.
        scope, cover = body.get("left_out") or {"words": []}, body.get("cover") or {"words": []}
        self.claim = (
            body.get("cover") or body.get("left_out") or {**build, "proven": body["proven"]}
        )
        self.left_out = {self.listed[at] for at in scope["words"]}
        covered = set(others) - self.left_out
        if cover["words"] is not None:
            covered = {self.listed[at] for at in cover["words"]}
        require(
            self.left_out.isdisjoint([*answers, *covered]),
            "an answer or a covered word is left out",
        )
        require(covered.isdisjoint(answers), "an answer is covered")
        self.words = sorted(answers, key=lambda word: -weight_of[word])
        self.words += sorted(others, key=lambda word: word not in covered)
        self.number = {word: at for at, word in enumerate(self.words)}
        require(len(self.number) == len(set(tiles)) == len(tiles), "a word is listed twice")
        self.weights = sorted(weights, reverse=True) + [0] * len(covered)
        self.answers, counted = len(answers), len(self.weights)
        self.penalty = MAX_DEPTH * sum(weights)
        """For a covered word that is lost. It is more than the total of any tree."""
        self.letters: Array = np.array([[*map(ord, tiles_of[w])] for w in self.words], np.int32)
        self.matrix = np.empty((counted, len(self.words)), np.min_scalar_type(3**self.length))
        for start in range(0, counted, 16):
            rows = self.letters[start : min(start + 16, counted)]
            self.matrix[start : start + 16] = self.colours(self.letters, rows)
        self.is_usable = np.array([word not in self.left_out for word in self.words])
        self.opener = [self.number[word] for word in build["opener"]]
        overrides = [(rule["position"], rule["guess"]) for rule in build["overrides"]]
        self.rules = {self.parse(rows): self.number[guess] for rows, guess in overrides}
        require(len(self.rules) == len(overrides), "two overrides are for one position")
        named = [*self.opener, *self.rules.values(), *(g for line in self.rules for g, _ in line)]
        require(self.is_usable[named].all(), "the opener or an override has a word left out")
        self.ahead = {(line[:n], line[n][0]) for line in self.rules for n in range(len(line))}
        self.steered = {line for line, _ in self.ahead}
        everything = np.arange(len(self.words))
        self.root = Position(tuple(range(counted)), self.limit, everything, self.watch(()))
        optional = {
            "weights": "weights" in body and fingerprint(f"{w} {n}" for w, n in weight_of.items()),
            "tiles": "alphabet" in body and fingerprint(tiles),
            "left_out": self.left_out and fingerprint(self.left_out),
            "covered": covered and fingerprint(covered),
            "opener": build["opener"],
            "leave_at": self.opener and self.leave_at,
            "overrides": sorted(f"{rows} -> {guess}".lstrip() for rows, guess in overrides),
        }
        self.terms = {"answers": fingerprint(answers), "guesses": fingerprint(self.words)}
        self.terms |= {"mode": self.mode, "max_guesses": self.limit}
        self.terms |= {name: value for name, value in optional.items() if value}

    def cut(self, letters: str) -> list[str]:
        require(len(letters) % self.length == 0, "a word is cut short")
        return [letters[at : at + self.length] for at in range(0, len(letters), self.length)]

    def parse(self, position: str) -> Line:
        rows = [row.rsplit(":", 1) for row in position.split()]
        is_row = re.compile("[BYG]" * self.length).fullmatch
        require(all(is_row(row) for _, row in rows), "an override has bad colours")
        digits = str.maketrans("BYG", "012")
        return tuple((self.number[guess], int(row.translate(digits), 3)) for guess, row in rows)

    def colours(self, guesses: Array, answers: Array) -> Array:
        """[answer, guess], for words as rows of letters."""
        tiles, ours, theirs = range(self.length), guesses.T.copy()[:, None], answers.T[:, :, None]
        unmatched = [ours[at] != theirs[at] for at in tiles]
        codes = np.zeros(unmatched[0].shape, self.matrix.dtype)
        for at in tiles:
            # Yellow, if the answer has more unmatched copies than the tiles before have taken.
            copies = np.zeros(codes.shape, np.int8)
            for other in tiles:
                copies += unmatched[other] & (theirs[other] == ours[at])
            for other in range(at):
                copies -= unmatched[other] & (ours[other] == ours[at])
            codes = 3 * codes + np.where(unmatched[at], copies > 0, np.uint8(2))
        return codes

    def still_legal(self, legal: Array, guess: int, code: int) -> Array:
        if self.is_normal:
            return legal
        words, played = self.letters.take(legal, axis=0), self.letters[guess]
        if self.mode == "ultra":  # A guess must fit the colours, as if it were the answer.
            return legal[self.colours(played[None], words)[:, 0] == code]
        row = np.array([code // 3**place % 3 for place in reversed(range(self.length))])
        tiles, found = words.T.copy(), played[row > 0]
        allowed = (tiles[row == 2] == played[row == 2, None]).all(axis=0)
        for letter in found:
            allowed &= (tiles == letter).sum(axis=0, dtype="u1") >= (found == letter).sum()
        return legal[allowed]

    def watch(self, line: Line) -> Line | None:
        played = [guess for guess, _ in line]
        in_opener = len(line) < len(self.opener) and played == self.opener[: len(line)]
        return line if in_opener or line in self.rules or line in self.steered else None

    def forced(self, position: Position) -> int | None:
        """The guess that an override or the opener asks for."""
        line = position.line
        if line is None or line in self.rules:
            return None if line is None else self.rules[line]
        rest = self.opener[len(line) :]
        in_opener = rest and [guess for guess, _ in line] + rest == self.opener
        if in_opener and not (self.leave_at and len(self.bare(position.words)) <= self.leave_at):
            return rest[0] if rest[0] in position.legal else None
        return None

    def bare(self, words: tuple[int, ...]) -> tuple[int, ...]:
        """The answers among the words."""
        return words[: bisect_left(words, self.answers)]

    def split(self, words: tuple[int, ...], guess: int) -> dict[int, tuple[int, ...]]:
        """The words that the guess does not win, by their colours."""
        groups = defaultdict(list)
        for word, code in zip(words, self.matrix[words, guess].tolist(), strict=True):
            if word != guess:
                groups[code].append(word)
        return {code: tuple(group) for code, group in groups.items()}

    def after(self, position: Position, guess: int, code: int, left: tuple[int, ...]) -> Position:
        line = None if position.line is None else self.watch((*position.line, (guess, code)))
        legal = self.still_legal(position.legal, guess, code)
        return Position(left, max(0, position.turns - 1), legal, line)

    def weigh(self, words: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, words))

    def price(self, position: Position, guess: int) -> int:
        """Every answer pays for the guess, and on the last turn all other words are lost."""
        lost = [word for word in position.words if word != guess] if position.turns == 1 else []
        return self.weigh(position.words) + sum(
            LOSS * self.weights[w] or self.penalty for w in lost
        )

    def merits(self, position: Position, weighted: bool = True) -> Array:
        """For each legal guess: the weight of the heaviest word of each group, plus its own.

        A word that is left out gets 0, which makes it no move.
        """
        rows = self.matrix[list(position.words)]
        rows = rows if self.is_normal else rows.take(position.legal, axis=1)
        weights = np.array([self.weights[word] if weighted else 1 for word in position.words])
        weights = weights.astype(np.min_scalar_type(2 * weights.sum()))
        if len(rows) ** 2 <= max(80**2, 3**self.length):  # A leader differs from all before it.
            leaders = sum(w * (rows[:at] != rows[at]).all(axis=0) for at, w in enumerate(weights))
        else:  # The same, but quicker for many rows. Long words need much memory for each guess.
            parts = np.array_split(rows, 1 + rows.shape[1] * 3**self.length // 2**24, axis=1)
            leaders = np.concatenate([self.weigh_leaders(part, weights) for part in parts])
        own = np.zeros(len(self.words), np.int64)
        own[list(position.words)] = weights
        return (own[position.legal] + leaders) * self.is_usable[position.legal]

    def weigh_leaders(self, rows: Array, weights: Array) -> Array:
        """Each column has a place for each code, to which the heaviest row is written last."""
        heaviest = np.zeros((rows.shape[1], 3**self.length), np.min_scalar_type(weights[0]))
        starts = np.arange(0, heaviest.size, 3**self.length)
        for row, weight in zip(rows[::-1], weights[::-1], strict=True):
            heaviest.reshape(-1)[starts + row] = weight
        return heaviest.sum(axis=1, dtype=weights.dtype)

    def least_cost(self, words: tuple[int, ...], turns: int, merit: Array, spread: Array) -> Array:
        """No play that starts with a guess of at most this merit costs less.

        All answers but the guess take a second guess, and all but one in each group take a third.
        The spread is the merit if every word weighs 1, and two turns win no more words than that.
        """
        weight, lost, missed = self.weigh(words), 0, 0
        if turns == 2:
            lost, missed = (
                (weight > merit) * (weight - merit),
                (len(words) > spread) * (len(words) - spread),
            )
        if turns == 1:
            lost, missed = weight - self.weights[words[0]], len(words) - 1
        # A word that is missed costs at least the penalty, whether it is an answer or not.
        return 3 * weight - merit + LOSS * lost + self.penalty * missed * (lost == 0)


def tiling_of(alphabet: dict[str, Any], tiles: list[str]) -> str:
    """The rule that leads from the spellings to these tiles, in words. Refuses if it does not.

    Colours depend only on which letters share a tile, so the rule names just those groups.
    """
    words, same, kind = alphabet["spellings"], alphabet["same"], "letters"
    # With a newline in a word, two different lists could have one fingerprint.
    require(all(w.isprintable() and " " not in w for w in words), "a word has a control or a space")
    if alphabet["jamo"]:
        syllable, kind = re.compile("[\uac00-\ud7a3]"), "jamo"
        words = [syllable.sub(lambda found: normalize("NFD", found[0]), word) for word in words]
    derived = [[same.get(letter, letter) for letter in word] for word in words]
    require(derived == [list(word) for word in tiles], "a word's tiles do not fit its spelling")
    groups = defaultdict[str, str](str)
    for letter in sorted(set("".join(words))):
        groups[same.get(letter, letter)] += letter
    shared = " ".join(group for group in groups.values() if len(group) > 1)
    return f"{kind}, with one tile for each of {shared}" if shared else kind


def fingerprint(lines: Iterable[str]) -> str:
    return hashlib.sha256("".join(f"{line}\n" for line in sorted(lines)).encode()).hexdigest()


def cost_of_tree(game: Game, nodes: dict[str, list[int]]) -> int:
    """The tree must be legal, keep to its opener and overrides, and reach every answer."""
    first_child, cost = list(accumulate(nodes["branches"], initial=1)), 0
    require(
        min(nodes["guess"] + nodes["colours"] + nodes["branches"]) >= 0, "a node is out of range"
    )
    waiting = [(0, game.root, 1)]
    for node, position, depth in waiting:
        guess = game.number[game.listed[nodes["guess"][node]]]
        require(depth <= MAX_DEPTH, "the tree is too deep")
        require(game.is_normal or guess in position.legal, "the tree has an illegal guess")
        if position.words:
            cost += game.price(position, guess)
            require(game.forced(position) in (None, guess), "the tree ignores its opener or a rule")
        groups = game.split(position.words, guess) if position.words else {}
        children = range(first_child[node], first_child[node + 1])
        codes = [nodes["colours"][child] for child in children]
        require(all(a < b for a, b in pairwise(codes)), "the tree repeats a branch")
        require(set(codes) >= set(groups), "the tree does not reach every answer")
        for child, code in zip(children, codes, strict=True):
            below = game.after(position, guess, code, groups.get(code, ()))
            waiting.append((child, below, depth + 1))
    return cost


class Claims:
    """Each claim's position is rebuilt here from its parent's, a guess and the colours."""

    def __init__(self, game: Game, packed: bytes) -> None:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(packed, 24 * MAX_CLAIMS)
        require(unpacker.eof and not unpacker.unused_data, "the claims are cut short or too many")
        self.game, positions = game, [game.root]
        # By words, turns and line, and then by the legal guesses: the position and its bound.
        self.known = defaultdict[object, dict[bytes, tuple[Position, int]]](dict)
        columns = np.frombuffer(data, "<u4").reshape(5 + ("covered" in game.terms), -1).tolist()
        for place, (back, word, code, lost, total, *whole) in enumerate(zip(*columns, strict=True)):
            require(lost < MAX_WEIGHT and min(place, 1) <= back <= place, "a claim is out of range")
            if place:
                parent, guess = positions[place - back], game.number[game.listed[word]]
                rows = np.array(parent.words)
                left = tuple(rows[(game.matrix[rows, guess] == code) & (rows != guess)].tolist())
                positions.append(game.after(parent, guess, code, left))
            if not any(whole):
                positions[place] = positions[place]._replace(
                    words=game.bare(positions[place].words)
                )
            words, turns, legal, line = position = positions[place]
            require(words, "a claim is about no answer")
            alike = self.known[words, turns, line]
            name = b"" if game.is_normal else legal.tobytes()
            alike[name] = position, max(lost * LOSS + total, alike.get(name, (0, 0))[1])
        self.all = [claim for alike in self.known.values() for claim in alike.values()]

    def check(self, position: Position, bound: int) -> None:
        """Every guess that may be played must cost at least the bound."""
        game, words, forced = self.game, position.words, self.game.forced(position)
        require(forced is None or forced in position.legal, "an override is not legal")
        merits, has_covered = game.merits(position), words[-1] >= game.answers
        spreads = game.merits(position, weighted=False) if has_covered else len(words)
        # A guess that cannot win and tells nothing is no move, unless a rule lies beyond it. Where
        # a rule could be avoided, a guess has to do more than tell covered words apart.
        is_move, heaviest = merits > game.weights[words[0]], game.weights[words[0]]
        if has_covered and not (heaviest and position.line in game.steered):
            is_move = spreads > 1
        doubtful, best = (
            game.least_cost(words, position.turns, merits, spreads) < bound,
            merits.max(),
        )
        guesses = position.legal[doubtful].tolist()
        for guess, moves in zip(guesses, is_move[doubtful].tolist(), strict=True):
            if guess == forced or (
                forced is None and (moves or (position.line, guess) in game.ahead)
            ):
                cost = game.price(position, guess) + sum(self.bounds(position, guess, int(best)))
                require(cost >= bound, f"a claim does not follow for the guess {game.words[guess]}")

    def bounds(self, position: Position, guess: int, best_merit: int) -> Iterator[int]:
        """For each group that the guess leaves, the best that is known of its cost."""
        game, turns = self.game, max(0, position.turns - 1)
        for code, left in game.split(position.words, guess).items():
            # No guess has more merit on a part than on the whole, or than by telling all apart.
            merit = min(best_merit, game.weigh(left) + game.weights[left[0]])
            bound = game.least_cost(left, turns, merit, len(left))
            line = None if position.line is None else game.watch((*position.line, (guess, code)))
            # A play of the group also plays its answers, so a claim about those alone holds too.
            for alike in filter(
                None, (self.known.get((w, turns, line)) for w in {left, game.bare(left)})
            ):
                ours = game.still_legal(position.legal, guess, code)
                # A claim holds here too if it had all these guesses to choose from.
                for theirs, claimed in alike.values():
                    if claimed > bound and (game.is_normal or np.isin(ours, theirs.legal).all()):
                        bound = claimed
            yield bound


def read(path: str, kind: str, versions: tuple[int, ...]) -> Any:
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    require(len(data) <= MAX_BYTES, f"{path} is larger than {MAX_BYTES >> 20} MB")
    try:
        whole = msgpack.unpackb(data)
        found = whole["format"]
    except (LookupError, TypeError, ValueError):
        found = None
    require(found in (TREE, CERTIFICATE), f"{path} is damaged, or is not a {kind} file")
    require(found == kind, f"{path} is a {found} file: give the tree first, then its certificate")
    require(whole["version"] in versions, f"{path} has a version that this checker does not know")
    return whole


def check_share(tree: str, evidence: str, shares: int, share: int) -> tuple[bytes, list[str]]:
    """Check the tree and one share of the claims.

    Returns a hash of what was read, and what holds if all shares of those same files do.
    """
    try:
        file = read(tree, TREE, (1, 2, 3, 4))
        require(zlib.crc32(file["body"]) == file["crc32"], "the tree is damaged")
        body = msgpack.unpackb(file["body"])
        needs = 3 if "alphabet" in body else 2 if "weights" in body else 1
        require("points" not in body, "the tree was built for points, which no certificate covers")
        require(file["version"] == (4 if body["length"] > 8 else needs), "the tree is damaged")
        certificate, game = read(evidence, CERTIFICATE, (1, 2)), Game(body)
        require(certificate["problem"] == game.terms, "the certificate is for another problem")
        require(body["fingerprints"].items() <= game.terms.items(), "a fingerprint is wrong")
        cost, claims = cost_of_tree(game, body["nodes"]), Claims(game, certificate["claims"])
        require(game.claim["proven"] or game.claim.get("must_lose"), "the tree makes no claim")
        claimed = cost if game.claim["proven"] else LOSS
        # Where an answer is lost, all covered words together have to count for less than it does.
        most = game.penalty * (len(game.weights) - game.answers + 1)
        require(most <= LOSS or cost < LOSS, "too many covered words for a tree that loses answers")
        require(claims.all[0][1] >= claimed, "the certificate does not reach the tree's claim")
        for position, bound in claims.all[share::shares]:
            claims.check(position, bound)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, zlib.error) as error:
        raise RefusedError(f"a file is damaged, or of another kind ({error!r:.80})") from None
    digest = hashlib.sha256(file["body"] + certificate["claims"]).digest()
    return digest, describe(game, cost, bool(game.claim["proven"]), len(claims.all))


def describe(game: Game, cost: int, is_optimal: bool, claims: int) -> list[str]:
    terms, (lost, rest) = game.terms, divmod(cost, LOSS)
    (missed, total), covered = divmod(rest, game.penalty), len(game.weights) - game.answers
    rivals = f"opening {','.join(terms['opener'])}" if game.opener else "with any first word"
    rivals += f" (left at {game.leave_at} answers or fewer)" * ("leave_at" in terms)
    if game.rules:
        rules = f"{len(game.rules):,} overrides ({fingerprint(terms['overrides'])[:16]})"
        rivals += f" that follows its {rules} and wastes no guess to avoid them"
    if game.left_out:
        words = f"{len(game.left_out):,} word{'s' * (len(game.left_out) > 1)}"
        rivals += f" that does without {words} ({terms['left_out'][:16]})"
    feat = "loses less, or as much with a lower total" if is_optimal else "wins every answer"
    if covered and is_optimal:
        feat = feat.replace("less,", "less, or as much but fewer covered words,")
    weights = f"{sum(game.weights):,} ({terms['weights'][:16]})" if "weights" in terms else "equal"
    cover = f" Of {covered:,} covered words ({terms.get('covered', '')[:16]}) it loses {missed:,}."
    return [
        f"Answers: {game.answers:,} ({terms['answers'][:16]}); weights: {weights}",
        f"Guesses: {len(game.words):,} ({terms['guesses'][:16]}); tiles: {game.tiling}",
        f"The tree is legal in {game.mode} mode. By weight it loses {lost:,} within {game.limit}, "
        f"and its total is {total:,}.{cover * bool(covered)}",
        f"Established from {claims:,} claims: no tree {rivals} {feat}.",
        "Not checked: the worst case among equal trees, and how words that are not covered fare.",
    ]


def check(tree: str, certificate: str, jobs: int = 1) -> list[str]:
    """What the two files establish, in words. Raises `RefusedError`."""
    jobs = min(jobs, MOST_PROCESSES)
    if jobs == 1:
        return check_share(tree, certificate, 1, 0)[1]
    others = set(active_children())
    with ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        shares = [pool.submit(check_share, tree, certificate, jobs, n) for n in range(jobs)]
        try:
            passed = dict(share.result() for share in as_completed(shares))
        finally:  # One refusal settles it.
            for worker in set(active_children()) - others:
                worker.terminate()
    require(len(passed) == 1, "a file changed while it was being checked")
    return passed.popitem()[1]


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Check a tree's claim against a certificate. Exit 0 only if it follows.",
        epilog="Example: wordle-check tarse.msgpack tarse.cert",
    )
    parser.add_argument("tree", help="the path of a tree file, not the name of a bundled tree")
    parser.add_argument("certificate", help="from wordle-tree certify")
    parser.add_argument("--jobs", type=int, action="append", help="default: all cores")
    parser.add_argument("--version", action="version", version=f"wordle-tree {__version__}")
    options, cores = parser.parse_args(), os.cpu_count() or 1
    if len(asked := options.jobs or [cores]) > 1:
        parser.error("--jobs takes one value, but is given twice")
    jobs = max(1, min(*asked, cores))
    try:
        lines, code = check(options.tree, options.certificate, jobs), 0
    except RefusedError as error:
        lines, code = [f"Refused: {error}."], 1
    except OSError as error:
        advice = "wordle-tree certify TREE -o FILE writes a certificate, and prints both paths"
        cause = f"cannot read {error.filename}: {error.strerror}. {advice}"
        lines, code = [f"error: {cause if error.filename else error}"], 2
    except (MemoryError, BrokenExecutor):
        lines, code = ["error: a process ran out of memory or was killed: try --jobs 1"], 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        lines, code = [f"error: the checker failed, which is no verdict on the tree: {error!r}"], 2
    try:  # Words come from the files, so nothing in them may steer the terminal.
        text = "\n".join(line.encode("unicode_escape").decode() for line in lines)
        print(text, file=sys.stderr if code else sys.stdout, flush=True)
    except OSError:  # The reader has gone. The exit code still gives the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return code


if __name__ == "__main__":
    sys.exit(main())
