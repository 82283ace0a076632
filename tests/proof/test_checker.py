"""The checker's parts against plain twins, and one forgery for each of its refusals."""

import random
import zlib
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import msgpack
import pytest
from hypothesis import given, settings, strategies as st

import wordle_checker as checker
from files import write_anew
from naive import MODES, best_play, games, legal_after, random_game, split, weigh, with_weights
from solver_runtime.colours import colours_to_code
from solver_runtime.treefile import decode
from wordle_compiler import Effort, build_tree, certify
from wordle_compiler.formats.tree_writer import encode
from wordle_compiler.game.rules import Game
from wordle_compiler.proof import certificate

FAMILY = ("bat", "cat", "fat", "hat")
GAME = Game(FAMILY, (*FAMILY, "pbc", "xat", "xyz", "zyx"))
TOTAL = best_play(GAME, ("xat",))[1]


def body_of(game, first=(), strategy="optimal", **changes):
    effort = Effort(1, None, 1 << 16)
    body = decode(build_tree(game, first, strategy=strategy, cover="answers", effort=effort).data)
    return body | {"build": body["build"] | changes}


def rule(position, guess):
    return {"position": position, "guess": guess, "comment": ""}


def packed(*claims):
    return msgpack.unpackb(certificate.encode({}, claims))["claims"]


def claims_in(game, *claims):
    return checker.Claims(game, packed((0, 0, 0, 0, 0), *claims))


def merit(game, words, guess):
    leaders = (max(map(game.weight_of.get, group)) for group in split(words, guess).values())
    return sum(leaders) + 2 * weigh(game, {guess} & {*words})


@settings(max_examples=40)
@given(games(MODES, limits=(2, 3, 4), most=7), st.data())
def test_a_position_matches_its_twin_and_no_bound_is_too_high(game, data):
    ours, first = checker.Game(body_of(game)), data.draw(st.sampled_from(game.guesses))
    guess, best = ours.number[first], int(ours.merits(ours.root).max())
    groups, twins = ours.split(ours.root.words, guess), split(game.answers, first)
    bounds = dict(zip(groups, claims_in(ours).bounds(ours.root, guess, best), strict=True))
    assert len(groups) == len(twins)
    for row, words in twins.items():
        code = colours_to_code(row)
        position = ours.after(ours.root, guess, code, groups[code])
        legal = [ours.words[word] for word in position.legal]
        assert sorted(ours.words[word] for word in position.words) == list(words)
        assert sorted(legal) == sorted(legal_after(game.mode, game.guesses, [(first, row)]))
        assert ours.merits(position).tolist() == [merit(game, words, word) for word in legal]
        lost, total, _ = best_play(game, rows=((first, row),), words=words)
        assert weigh(game, words) <= bounds[code] <= lost * checker.LOSS + total


def test_the_merits_of_a_large_set_match_their_twin():
    game = with_weights(random_game(5, "abcdefgh", 100, 130), random.Random(0))
    ours = checker.Game(body_of(game, strategy="frequency"))
    assert len(set(game.weights)) > 1
    assert ours.merits(ours.root).tolist() == [merit(game, game.answers, w) for w in ours.words]


def test_a_letter_found_twice_must_be_played_twice():
    ours = checker.Game(body_of(Game(("baa",), ("aab", "axa", "baa", "bxa", "xab"), "hard")))
    legal = ours.still_legal(ours.root.legal, ours.number["axa"], colours_to_code("YBG"))
    assert sorted(ours.words[word] for word in legal) == ["axa", "baa"]


@pytest.mark.parametrize(
    ("changes", "moves"),
    [
        ({}, [*FAMILY, "pbc"]),
        ({"overrides": [rule("xyz:BBB", "cat")]}, [*FAMILY, "pbc", "xyz"]),
        ({"overrides": [rule("", "cat")], "opener": ["xyz"]}, ["cat"]),
        ({"opener": ["xyz"], "leave_at": 3}, ["xyz"]),
        ({"opener": ["xyz"], "leave_at": 4}, [*FAMILY, "pbc"]),
    ],
)
def test_every_move_is_examined(changes, moves):
    ours, examined = checker.Game(body_of(GAME, **changes)), []
    claims = claims_in(ours)
    claims.bounds = lambda _, guess, __: examined.append(ours.words[guess]) or [checker.LOSS]
    claims.check(ours.root, checker.LOSS)
    assert examined == moves


@pytest.mark.parametrize("steps", [["xyz"], ["xyz", "xyz"]], ids=["an override", "a turn less"])
def test_a_claim_with_less_freedom_does_not_stand_in(steps):
    ours = checker.Game(body_of(GAME, overrides=[rule("xyz:BBB", "cat")]))
    path = [(1, ours.listed.index(word), 0) for word in steps]
    claims = claims_in(ours, *((*step, 0, 0) for step in path[:-1]), (*path[-1], 0, 99))
    assert max(claims.bounds(ours.root, ours.number["zyx"], 5)) < 99


def nodes(*triples):
    guess, colours, branches = zip(*triples, strict=True)
    return {"nodes": {"guess": guess, "colours": colours, "branches": branches}}


def built_with(**changes):
    return {"build": body_of(GAME, "xat", **changes)["build"]}


SAME = colours_to_code("BGG")
FORGERIES = {
    "bad rules": lambda: {"rules": {"mode": "normal", "max_guesses": 0}},
    "unknown mode": lambda: {"rules": {"mode": "easy", "max_guesses": 6}},
    "a weight is out": lambda: {"weights": [2, 2, 2, -1]},
    "sum of the weights": lambda: {"weights": [1, 1, 1, 1 << 26]},
    "listed twice": lambda: {"others": "batxat"},
    "cut short": lambda: {"others": "pbcxa"},
    "a node is out": lambda: nodes((-3, 0, 0)),
    "too deep": lambda: nodes(*[(5, SAME, 1)] * 129, (0, SAME, 0)),
    "ignores its opener": lambda: built_with(opener=["pbc"]),
    "or a rule": lambda: built_with(overrides=[rule("xat:BGG", "hat")]),
    "repeats a branch": lambda: nodes((5, 0, 2), (0, SAME, 0), (1, SAME, 0)),
    "reach every answer": lambda: nodes((5, 0, 1), (0, SAME, 0)),
    "fingerprint is wrong": lambda: {"fingerprints": {"answers": "0" * 64}},
}


@pytest.fixture(scope="module")
def refusal(tmp_path_factory):
    """The checker's reason, for a tree's body with one certificate relabelled to suit it."""
    folder, build = tmp_path_factory.mktemp("forged"), build_tree(GAME, "xat", cover="answers")
    evidence = msgpack.unpackb(certify(build.tree).data)

    def reason(changes=(), envelope=(), jobs=1, **fields):
        body = decode(build.data) | dict(changes)
        try:
            fields["problem"] = checker.Game(body).terms
        except checker.RefusedError:
            fields["problem"] = evidence["problem"]
        write_anew(folder / "t", msgpack.packb(msgpack.unpackb(encode(body)) | dict(envelope)))
        write_anew(folder / "c", msgpack.packb(evidence | fields))
        try:
            checker.check(folder / "t", folder / "c", jobs)
        except checker.RefusedError as error:
            return str(error)
        return ""

    reason.claims = evidence["claims"]
    assert not reason()
    return reason


@pytest.mark.parametrize("cause", FORGERIES)
def test_a_forged_tree_is_refused_for_its_own_fault(refusal, cause):
    assert cause in refusal(FORGERIES[cause]())


def test_a_forged_envelope_or_list_of_claims_is_refused(refusal, monkeypatch):
    assert "damaged" in refusal(envelope={"crc32": 0})
    assert "damaged" in refusal(envelope={"version": 2})
    assert "cut short" in refusal(claims=refusal.claims[:-1])
    assert "too many" in refusal(claims=refusal.claims + zlib.compress(b""))
    assert "about no answer" in refusal(claims=packed((0, 0, 0, 0, 0), (1, 5, 0, 0, 0)))
    assert "does not reach" in refusal(claims=packed((0, 0, 0, 0, TOTAL - 1)))
    monkeypatch.setattr(checker, "MAX_BYTES", 100)
    assert "larger than" in refusal()


def test_an_override_that_the_mode_forbids_states_no_problem():
    ours = checker.Game(body_of(replace(GAME, mode="hard"), overrides=[rule("xat:BGG", "pbc")]))
    claims = claims_in(ours, (1, ours.listed.index("xat"), SAME, 0, 99))
    with pytest.raises(checker.RefusedError, match="not legal"):
        claims.check(*claims.all[1])


@pytest.mark.parametrize("place", [0, 1, 2])
def test_each_worker_checks_its_share(refusal, place):
    """Two claims that nothing uses, of which one or none is false."""
    true = [(0, 0, 0, 0, TOTAL), (1, 5, SAME, 0, TOTAL - 4)]
    spare = [(n + 1, n - 1, SAME, 0, 99 * (n == place)) for n in (1, 2)]
    reason = refusal(claims=packed(*true, *spare), jobs=2)
    assert "does not follow" in reason if place else not reason


def test_all_workers_must_have_read_the_same_files(tmp_path, monkeypatch):
    """Each of two certificates has a false claim, in the share of the worker that misses it."""
    build = build_tree(GAME, "xat", cover="answers")
    evidence = msgpack.unpackb(certify(build.tree).data)
    (tmp_path / "t").write_bytes(build.data)

    def submit(function, *arguments):
        true, share = [(0, 0, 0, 0, TOTAL), (1, 5, SAME, 0, TOTAL - 4)], arguments[-1]
        spare = [(n + 2, n, SAME, 0, 99 * (n != share)) for n in (0, 1)]
        (tmp_path / "c").write_bytes(msgpack.packb(evidence | {"claims": packed(*true, *spare)}))
        future = Future()
        future.set_result(function(*arguments))
        return future

    pool = nullcontext(SimpleNamespace(submit=submit))
    monkeypatch.setattr(checker, "ProcessPoolExecutor", lambda *_: pool)
    with pytest.raises(checker.RefusedError, match="changed while"):
        checker.check(tmp_path / "t", tmp_path / "c", 2)


def test_a_tree_for_points_is_refused(tmp_path):
    tree = tmp_path / "tree"
    tree.write_bytes(encode(body_of(GAME) | {"points": {"turns": [1] * 6, "proven": True}}))
    with pytest.raises(checker.RefusedError, match="built for points"):
        checker.check(str(tree), "unread")
