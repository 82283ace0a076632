import zlib

import msgpack
import pytest
from hypothesis import given, settings, strategies as st

from commands import ROOT, run_json
from small_trees import small_tree
from solver_runtime import Tree, TreeFileError
from solver_runtime.treefile import MAX_DEPTH, decode
from wordle_compiler.formats.tree_writer import encode

GOOD = small_tree()


def with_envelope(**fields):
    return msgpack.packb(msgpack.unpackb(GOOD) | fields)


def assert_sound_or_refused(data):
    try:
        tree = Tree(decode(data))
    except TreeFileError as error:
        assert str(error).isprintable()
        return
    words, nodes = set(tree.answers + tree.others), [tree.root]
    for node in nodes:
        assert node.guess in words and node.guess.isprintable()
        nodes += [node.after(colours) for colours in node.branches]
    assert len(nodes) == len(decode(data)["nodes"]["guess"])


def test_every_truncation_is_refused():
    for size in range(len(GOOD)):
        with pytest.raises(TreeFileError):
            decode(GOOD[:size])


def test_every_flipped_bit_is_refused():
    for bit in range(8 * len(GOOD)):
        data = bytearray(GOOD)
        data[bit // 8] ^= 1 << bit % 8
        with pytest.raises(TreeFileError):
            decode(bytes(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"lyric,upset,nomad\n", "not a wordle-tree file"),
        (msgpack.packb({"format": "other"}), "not a wordle-tree file"),
        (with_envelope(version=5), "version 5.*upgrade"),
        (with_envelope(crc32=1), "expected checksum 00000001"),
        (GOOD + b"\0", "damaged"),
    ],
    ids=["empty", "text", "foreign", "newer", "checksum", "trailing"],
)
def test_other_files_get_their_own_message(data, cause):
    with pytest.raises(TreeFileError, match=cause):
        decode(data)


def test_depth_is_limited():
    def chain(size):
        nodes = {"guess": [0] * size, "colours": [0] * size, "branches": [1] * (size - 1) + [0]}
        return encode(decode(GOOD) | {"nodes": nodes})

    assert decode(chain(MAX_DEPTH))
    with pytest.raises(TreeFileError, match="deeper"):
        decode(chain(MAX_DEPTH + 1))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


VALUES = st.integers(-2, 12) | st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, 999), VALUES), min_size=1, max_size=3))
def test_changed_fields_with_a_valid_checksum(changes):
    body = decode(GOOD)
    for place, value in changes:
        options = list(places(body))
        holder, key = options[place % len(options)]
        holder[key] = value
    assert_sound_or_refused(encode(body))


@settings(max_examples=400)
@given(st.integers(0, len(GOOD)), st.integers(0, 3), st.binary(max_size=6))
def test_changed_bytes_with_a_valid_checksum(at, cut, patch):
    body = msgpack.unpackb(GOOD)["body"]
    body = body[:at] + patch + body[at + cut :]
    assert_sound_or_refused(with_envelope(body=body, crc32=zlib.crc32(body)))


def test_a_boolean_is_no_integer():
    body = decode(small_tree())
    body["nodes"]["guess"][-1] = True
    with pytest.raises(TreeFileError, match="should hold int"):
        decode(encode(body))


@pytest.mark.parametrize("covered", [(), ("lumpy",)])
def test_a_proof_for_points_is_seen_only_with_the_points(covered):
    body = decode(small_tree(proven=True, max_guesses=3, points=(5, 5, 0), covered=covered))
    tree = Tree(body)
    assert (tree.points, tree.proven, tree.covered) == ((5, 5, 0), True, covered)
    assert ("lost" in tree.build) == bool(covered)
    del body["points"]
    unaware = Tree(decode(encode(body)))
    assert (unaware.points, unaware.proven, unaware.covered) == ((), False, covered)


@pytest.mark.parametrize("turns", [[3, 2], [1, 2, 1], [1, 0, -1], [2, 1.5, 1], [True, 0, 0], None])
def test_bad_points_are_refused(turns):
    points = {"turns": turns, "proven": True}
    with pytest.raises(TreeFileError, match="points"):
        decode(encode(decode(small_tree(max_guesses=3)) | {"points": points}))


def test_the_golden_tree_for_points_opens():
    file = ROOT / "tests/golden/points-1.msgpack"
    assert Tree(decode(file.read_bytes())).points == (10, 8, 5, 3, 2, 1)
    result = run_json("wordle-tree", "verify", file, "--optimal")
    assert (result["points"], result["optimal"]["points"], result["proven"]) == (277, 277, True)
