"""The checker, as an opponent would test it, and the certificates that we write for it."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
import zlib
from dataclasses import replace
from pathlib import Path

import msgpack
import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

import wordle_checker as checker
from certified import check_bytes
from commands import ROOT, run, run_json
from naive import MODES, best_play, colours, deep_games, games, legal_after, split, useful
from solver_runtime import Tree
from solver_runtime.colours import colours_to_code
from solver_runtime.treefile import decode
from wordle_compiler import Effort, FalseClaimError, build_tree, certify, load_game
from wordle_compiler.formats.tree_writer import encode
from wordle_compiler.game.problem import Override, claim_of
from wordle_compiler.game.rules import Game, is_legal
from wordle_compiler.proof import certificate

GOLDEN = ROOT / "tests/golden"
SMALL = st.one_of(games(MODES, most=9), deep_games())
TINY = games(MODES, most=6, lengths=(3,))


def check(tree, evidence):
    """Whether the checker accepts a tree's bytes with a certificate's."""
    try:
        return bool(check_bytes(tree, evidence))
    except checker.RefusedError:
        return False


def built(game, opener=(), **options):
    return build_tree(game, opener, effort=Effort(1, None, 1 << 16), **options)


def certified(build):
    return certify(build.tree, effort=Effort(1, None, 1 << 16)).data


def rewritten(data, proven=True, **changes):
    """The tree file with another claim."""
    body = decode(data)
    return encode(body | {"proven": proven, "build": body["build"] | changes})


def claims_of(evidence):
    columns = np.frombuffer(zlib.decompress(msgpack.unpackb(evidence)["claims"]), "<u4")
    return list(map(tuple, columns.reshape(5, -1).T.tolist()))


def with_claims(tree, claims):
    return certificate.encode(claim_of(Tree(decode(tree))).problem.terms(), claims)


def brute_force_claims(game):
    """The exact cost of every position that useful guesses can reach. No search of ours is used."""
    listed, claims, seen = [*game.answers, *game.others], [], set()

    def add(rows, words, parent):
        legal = legal_after(game.mode, listed, rows)
        if (key := (words, min(len(rows), game.max_guesses), legal)) in seen:
            return
        seen.add(key)
        place, (lost, total) = len(claims), best_play(game, rows=rows, words=words)[:2]
        guess, row = rows[-1] if rows else (listed[0], "B")
        lost *= len(rows) < game.max_guesses  # Past the limit they have been counted.
        claims.append((place - parent, listed.index(guess), colours_to_code(row), lost, total))
        for guess in filter(useful(words, legal).__contains__, listed):
            for row, group in split(words, guess).items():
                add((*rows, (guess, row)), group, place)

    add((), game.answers, 0)
    return claims


@pytest.mark.filterwarnings("ignore:the override")
@settings(max_examples=80)
@given(SMALL, st.data())
def test_our_certificates_pass_with_openers_and_overrides(game, data):
    opener = data.draw(st.lists(st.sampled_from(game.guesses), max_size=2, unique=True))
    options = {"leave_at": data.draw(st.sampled_from([0, 0, 2])) if opener else 0}
    answer, first, guess = (
        data.draw(st.sampled_from(w)) for w in (game.answers, *[game.guesses] * 2)
    )
    rows = ((first, colours(first, answer)),)
    left = split(game.answers, first).get(rows[0][1], ())
    if is_legal(game.mode, guess, rows) and (guess in left or len(split(left, guess)) > 1):
        options["overrides"] = [Override(rows, guess)]
    build = built(game, opener, **options)
    assert build.tree.proven
    assert check(build.data, certified(build))


@settings(max_examples=40)
@given(TINY, st.data())
def test_claims_from_brute_force_pass_and_none_can_be_raised(game, data):
    tree, claims = built(game).data, brute_force_claims(game)
    assert best_play(game)[:2] == claims[0][3:]
    assert check(tree, with_claims(tree, claims))
    for at in data.draw(st.sets(st.integers(0, len(claims) - 1), min_size=1, max_size=6)):
        *name, lost, total = claims[at]
        for raised in ((lost, total + 1), (lost + 1, 0)):
            forged = [*claims[:at], (*name, *raised), *claims[at + 1 :]]
            assert not check(tree, with_claims(tree, forged))


@settings(max_examples=60)
@given(SMALL, st.sampled_from(["frequency", "entropy"]), st.data())
def test_a_worse_tree_is_refused_whatever_it_shows(game, strategy, data):
    best, other = (
        built(game),
        built(game, [data.draw(st.sampled_from(game.guesses))], strategy=strategy),
    )
    answers = other.report.answers
    outcome = answers.weigh(answers.failures), answers.weighted_total
    assert best.tree.proven
    assume(outcome > best_play(game)[:2])
    liar, evidence = rewritten(other.data, opener=[]), certified(best)
    assert not check(liar, evidence)
    claims = claims_of(evidence)
    assert not check(liar, with_claims(liar, [(0, 0, 0, *outcome), *claims[1:]]))
    with pytest.raises(FalseClaimError, match="false"):
        certify(Tree(decode(liar)), effort=Effort(1, None, 1 << 16))


@settings(max_examples=20)
@given(deep_games(), st.data())
def test_fewer_turns_or_legal_guesses_never_stand_in(game, data):
    """Each position keeps its true cost in a harder game, and the root claims one too many."""
    game = replace(game, answers=game.answers[:5], weights=None, max_guesses=3)
    harder = replace(game, **data.draw(st.sampled_from([{"mode": "ultra"}, {"max_guesses": 2}])))
    tree, (lost, total, _) = rewritten(built(game).data), best_play(game)
    for claims in (brute_force_claims(harder), brute_force_claims(game)):
        assert not check(tree, with_claims(tree, [(0, 0, 0, lost, total + 1), *claims[1:]]))


@pytest.mark.parametrize(("mode", "detour"), [("normal", "xyz"), ("hard", "xat")])
def test_a_true_claim_with_less_to_play_with_is_not_used(mode, detour):
    words = ("bat", "cat", "fat", "hat", "mat", "xxx")
    game = Game(words, tuple(sorted([*words, "bcf", "xyz", "xat", "xxa"])), mode, 3)
    ours = checker.Game(decode(built(game, cover="answers").data))
    family, first = tuple(range(5)), ours.number["xxx"]
    listed = ours.listed.index
    steps = [(0, 0, 0), (1, listed("xxx"), 0), (1, listed(detour), 0)]
    if mode == "hard":  # One guess on, as xxx is, but with the probe no longer legal.
        steps = [(0, 0, 0), (1, listed(detour), colours_to_code("BGG"))]
    claims = [(*step, 0, 0) for step in steps[:-1]] + [(*steps[-1], 3, 0)]
    known = checker.Claims(ours, msgpack.unpackb(certificate.encode({}, claims))["claims"])
    assert known.all[-1][0].words == family
    known.check(*known.all[-1])
    assert max(known.bounds(ours.root, first, 6)) < checker.LOSS * 2


@pytest.fixture(scope="module")
def pair():
    game = load_game(answers=load_game().answers[::12], max_guesses=4)
    build = built(game, game.guesses[:1])
    return game, build, certified(build)


def test_writing_is_repeatable_and_each_claim_of_the_root_is_needed(pair):
    _, build, evidence = pair
    claims = claims_of(evidence)
    assert certified(build) == evidence
    assert check(build.data, evidence)
    for at in [at for at, claim in enumerate(claims) if claim[0] == at > 0][:5]:
        dropped = [*claims[:at], (*claims[at][:3], 0, 0), *claims[at + 1 :]]
        assert not check(build.data, with_claims(build.data, dropped))
    assert not check(build.data, with_claims(build.data, claims[:1]))


def test_a_cycle_and_another_problem_are_refused(pair):
    game, build, evidence = pair
    claims = claims_of(evidence)
    for back in (0, 2, 2**32 - 1):
        forged = [claims[0], (back, *claims[1][1:]), *claims[2:]]
        assert not check(build.data, with_claims(build.data, forged))
    fewer = tuple(word for word in game.guesses if word != game.guesses[-1])
    weights = (2, *[1] * (len(game.answers) - 1))
    for changes in (
        {"mode": "hard"},
        {"max_guesses": 5},
        {"weights": weights},
        {"answers": fewer, "guesses": fewer},
        {"guesses": (*game.guesses, "zzzzz")},
    ):
        assert not check(built(replace(game, **changes), build.tree.build["opener"]).data, evidence)


def test_a_position_cannot_vouch_for_itself():
    """Past the limit a useless guess leads back to the very same position."""
    tree = built(Game(("bat", "cat", "fat"), ("bat", "cat", "fat", "xyz"), max_guesses=1)).data
    assert check(
        tree, with_claims(tree, [(0, 0, 0, 2, 6), *[(n, n - 1, 8, 0, 3) for n in (1, 2, 3)]])
    )
    assert not check(tree, with_claims(tree, [(0, 0, 0, 2, 6), (1, 3, 0, 0, 7), (1, 3, 0, 0, 7)]))


def test_the_golden_certificate_holds():
    lines = checker.check(GOLDEN / "certified-1.msgpack", GOLDEN / "certificate-1.cert")
    assert "no tree opening jumbo loses less" in lines[3]


@settings(max_examples=150)
@given(st.data())
def test_damage_to_either_file_never_gives_a_traceback(data):
    files = [(GOLDEN / name).read_bytes() for name in ("certified-1.msgpack", "certificate-1.cert")]
    which, junk = data.draw(st.integers(0, 1)), data.draw(st.binary(max_size=3))
    at = data.draw(st.integers(0, len(files[which]) - 1))
    whole, files[which] = files[which], files[which][:at]
    assert not check(*files)
    files[which] += junk + whole[at + len(junk) :]
    assert check(*files) == (files[which] == whole)


def test_oversized_files_are_refused(pair, monkeypatch):
    _, build, evidence = pair
    bomb = msgpack.unpackb(evidence) | {"claims": zlib.compress(bytes(20 << 20), 1)}
    assert check(build.data, evidence)
    monkeypatch.setattr(checker, "MAX_CLAIMS", len(claims_of(evidence)))
    with pytest.raises(checker.RefusedError, match="too many"):
        check_bytes(build.data, msgpack.packb(bomb))
    monkeypatch.setattr(checker, "MAX_BYTES", len(evidence) - 1)
    assert not check(build.data, evidence)


def test_an_illegal_tree_is_refused():
    game = Game(("bat", "cat", "fat", "hat"), ("bat", "bcf", "cat", "fat", "hat", "xat"))
    normal, hard = built(game, ["xat"]), built(replace(game, mode="hard"), ["xat"])
    body = decode(normal.data)
    assert not check(encode(body | {"rules": body["rules"] | {"mode": "hard"}}), certified(hard))


def test_a_limit_that_cannot_be_met():
    game = load_game(answers=["bat", "cat", "fat", "hat"], max_guesses=3)
    tree = rewritten(built(game).data, proven=False, must_lose=True)
    evidence = certify(Tree(decode(tree)))
    assert evidence.statement == "over all first words, no tree wins every answer within 3"
    assert check(tree, evidence.data)
    assert not check(rewritten(tree), evidence.data)
    assert not check(rewritten(tree, proven=False, must_lose=False), evidence.data)


def test_a_bundled_tree_is_certified_and_checked(tmp_path):
    name, file = "lyric-upset-nomad", tmp_path / "c"
    written = run("wordle-tree", "certify", name, "-o", file, cwd=tmp_path)
    assert file.stat().st_size < 100_000
    by_name = run("wordle-check", name, file, cwd=tmp_path)
    assert by_name.returncode == 2
    assert "certify TREE -o FILE" in by_name.stderr
    path = shlex.split(written.stdout.splitlines()[-1])[1]
    result = run(sys.executable, "-I", checker.__file__, path, file, "--jobs", 1)
    assert result.returncode == 0
    facts = ("its total is 9,818. Of 1,001 covered words", "c495f6cbc3647535", "worst case")
    assert all(fact in result.stdout for fact in facts)
    refused = run("wordle-check", GOLDEN / "certified-1.msgpack", file)
    assert (refused.returncode, refused.stdout) == (1, "")


def test_certify_as_json_and_without_a_proof(tmp_path):
    file = tmp_path / "c"
    written = run_json("wordle-tree", "certify", GOLDEN / "certified-1.msgpack", "-o", file)
    assert written["bytes"] == file.stat().st_size
    unproven = run("wordle-tree", "certify", "lyric-upset-nomad-frequency", "-o", tmp_path / "none")
    assert unproven.returncode == 1


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("tree", "evidence", "code", "advice"),
    [
        ("none", "certificate-1.cert", 2, "cannot read none: .*prints both paths"),
        (".", "certificate-1.cert", 2, "cannot read .: .*prints both paths"),
        ("certified-1.msgpack", "none", 2, "cannot read none: .*writes a certificate"),
        ("certified-1.msgpack", ".", 2, "cannot read .: .*writes a certificate"),
        ("certificate-1.cert", "certified-1.msgpack", 1, "give the tree first"),
        ("words.txt", "certificate-1.cert", 1, "words.txt is damaged, or is not a wordle-tree"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_advice(tree, evidence, code, advice, jobs):
    result = run("wordle-check", tree, evidence, "--jobs", jobs, cwd=GOLDEN)
    assert (result.returncode, result.stdout) == (code, "")
    assert re.search(advice, result.stderr)


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() < 2, reason="finds a worker in /proc")
def test_a_killed_worker_ends_the_check_with_an_error(tmp_path):
    os.mkfifo(tmp_path / "never")  # The workers wait on it until one is killed.
    command = [sys.executable, checker.__file__, "never", "never"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while len(workers := children.read_text().split()) < 2:
            time.sleep(0.05)
        os.kill(int(workers[-1]), signal.SIGKILL)
        assert "was killed" in process.communicate(timeout=60)[1]
    assert process.returncode == 2
