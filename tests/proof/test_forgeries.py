"""Whatever is done to a tree or a certificate, a statement that the checker prints is true.

A forger edits the files of true proofs, and mends what would give the edit away. A reader then
takes the game from the printed lines alone, and tests the statement by brute force.
"""

import hashlib
import re
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import getitem
from random import Random
from unicodedata import normalize

import msgpack
import numpy as np
import pytest

import wordle_checker as checker
import wordle_compiler as wt
from commands import ROOT, run
from files import write_anew
from naive import Game, best_cover, colours, is_legal
from wordle_compiler.game.rules import DailyModel

ACCENTS = {"guesses": ["bát", "cat", "hat", "dog"], "same_letters": "accents", "max_guesses": 2}
FAMILY = {"answers": ["bat", "cat", "fat", "hat"], "guesses": ["bcf", "xat", "xyz"]}
WEIGHTS = {"weights": {"bat": 1, "cat": 5, "fat": 2, "hat": 1}, "guesses": FAMILY["guesses"]}
COVERED = {"answers": ["bat", "cat"], "guesses": ["fat", "hat", "xat", "bfh"]}
PROBLEMS = {
    "dog": (ACCENTS | {"answers": ["bát", "cat", "dog"]}, {}),
    "hat": (ACCENTS | {"answers": ["bát", "cat", "hat"]}, {}),
    "weighted accents": (ACCENTS | {"weights": {"bát": 1, "cat": 2, "hat": 4}}, {}),
    "jamo": ({"answers": ["각", "간", "낙", "단"], "guesses": ["돈"], "tiles": "jamo"}, {}),
    "sigma": ({"answers": ["σας", "μας", "σαν"], "guesses": ["νοσ"], "max_guesses": 2}, {}),
    "plain": (FAMILY, {}),
    "hard": (FAMILY | {"mode": "hard", "max_guesses": 3}, {}),
    "ultra": (FAMILY | {"mode": "ultra"}, {"opener": "xat"}),
    "weights": (WEIGHTS | {"max_guesses": 2}, {}),
    "opener": (FAMILY | {"max_guesses": 3}, {"opener": "bat,cat"}),
    "left": (FAMILY, {"opener": "bat,cat", "leave_at": 3}),
    "rule": (FAMILY, {"opener": "xat", "overrides": "xat:BGG -> cat\n"}),
    "other rule": (FAMILY, {"opener": "xat", "overrides": "xat:BGG -> bcf\n"}),
    "rules": (WEIGHTS, {"overrides": "-> bat\nbat:BGG -> hat\n"}),
    "covered": (COVERED | {"max_guesses": 3}, {"cover": "safe"}),
    "covered, with a loss": (COVERED | {"max_guesses": 2}, {"cover": "safe", "opener": "xat"}),
}
FIELDS = """
    tree.format tree.version tree.crc32 tree.body tree.body.length tree.body.answers
    tree.body.others tree.body.weights tree.body.proven
    tree.body.alphabet tree.body.alphabet.spellings tree.body.alphabet.jamo tree.body.alphabet.same
    tree.body.fingerprints tree.body.fingerprints.answers tree.body.fingerprints.guesses
    tree.body.rules tree.body.rules.mode tree.body.rules.max_guesses
    tree.body.build tree.body.build.strategy tree.body.build.opener tree.body.build.leave_at
    tree.body.build.cover tree.body.build.total tree.body.build.probe_below
    tree.body.build.lower_bound tree.body.build.must_lose tree.body.build.overrides
    tree.body.build.overrides.0.position tree.body.build.overrides.0.guess
    tree.body.build.overrides.0.comment
    tree.body.left_out tree.body.left_out.words tree.body.left_out.proven
    tree.body.left_out.lower_bound cert.problem.left_out
    tree.body.cover tree.body.cover.words tree.body.cover.lost tree.body.cover.proven
    tree.body.cover.lower_bound cert.problem.covered cert.claims.covered
    tree.body.daily tree.body.daily.list tree.body.daily.used tree.body.daily.until
    tree.body.nodes tree.body.nodes.guess tree.body.nodes.colours tree.body.nodes.branches
    cert.format cert.version cert.problem cert.problem.answers cert.problem.guesses
    cert.problem.mode cert.problem.max_guesses cert.problem.weights cert.problem.tiles
    cert.problem.opener cert.problem.leave_at cert.problem.overrides
    cert.claims cert.claims.back cert.claims.guess cert.claims.colours cert.claims.lost
    cert.claims.total
""".split()  # noqa: SIM905
COLUMNS = ("back", "guess", "colours", "lost", "total", "covered")
JUNK = (None, True, False, 0, -1, 1 << 40, float("nan"), "", "bat", b"bat", [], {})
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
STATEMENT = re.compile(
    r"Answers: (?P<answer_count>\d+) \((?P<answers>\w{16})\); "
    r"weights: (equal|(?P<weight>[\d,]+) \((?P<weights>\w{16})\))\n"
    r"Guesses: (?P<guess_count>\d+) \((?P<guesses>\w{16})\); "
    r"tiles: (?P<tiles>letters|jamo)(, with one tile for each of (?P<groups>.+))?\n"
    r"The tree is legal in (?P<mode>normal|hard|ultra) mode\. By weight it loses (?P<lost>[\d,]+) "
    r"within (?P<limit>\d+), and its total is (?P<total>[\d,]+)\."
    r"( Of (?P<cover_count>\d+) covered words \((?P<covered>\w{16})\) "
    r"it loses (?P<missed>\d+)\.)?\n"
    r"Established from \d+ claims: no tree (with any first word|opening (?P<opener>\S+))"
    r"( \(left at (?P<leave_at>[\d,]+) answers or fewer\))?"
    r"( that follows its (?P<rule_count>\d+) overrides \((?P<rules>\w{16})\) and wastes no guess "
    r"to avoid them)?( that does without (?P<left_count>\d+) words? \((?P<left_out>\w{16})\))?"
    r" (?P<feat>loses less,( or as much but fewer covered words,)?"
    r" or as much with a lower total|wins every answer)\.\n"
    r"Not checked: .*"
)


def copied(value):
    """A deep copy, made several times faster than the standard one."""
    return msgpack.unpackb(msgpack.packb(value))


def opened(tree, certificate):
    """Both files as one map, with the body and the claims unpacked."""
    tree, cert = msgpack.unpackb(tree), msgpack.unpackb(certificate)
    tree["body"] = msgpack.unpackb(tree["body"])
    columns = np.frombuffer(zlib.decompress(cert["claims"]), "<u4").reshape(4 + cert["version"], -1)
    cert["claims"] = dict(zip(COLUMNS, columns.tolist(), strict=False))
    return {"tree": tree, "cert": cert}


def save(files, folder, mend_crc=True):
    tree, cert = dict(files["tree"]), dict(files["cert"])
    tree["body"] = msgpack.packb(tree.get("body"))
    if mend_crc:
        tree["crc32"] = zlib.crc32(tree["body"])
    with suppress(*MALFORMED):  # Claims that are no columns of numbers are written as they are.
        columns = np.array(
            [cert["claims"][name] for name in COLUMNS if name in cert["claims"]], "<u4"
        )
        cert["claims"] = zlib.compress(columns.tobytes())
    write_anew(folder / "tree", msgpack.packb(tree))
    write_anew(folder / "cert", msgpack.packb(cert))
    return str(folder / "tree"), str(folder / "cert")


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    """True pairs of files by name, for games that are near enough to be taken for one another."""
    rules, effort, made = tmp_path_factory.mktemp("proofs") / "rules", wt.Effort(jobs=1), {}
    for name, (game, options) in PROBLEMS.items():
        if "overrides" in options:
            rules.write_text(options["overrides"], "utf-8")
            options = options | {"overrides": rules}
        build = wt.build_tree(wt.load_game(**game), effort=effort, **options)
        made[name] = opened(build.data, wt.certify(build.tree, effort=effort).data)
    game = replace(wt.load_game(**FAMILY), left_out=("bcf",), daily=DailyModel("nyt", (), None))
    build = wt.build_tree(game, effort=effort)
    made["left out"] = opened(build.data, wt.certify(build.tree, effort=effort).data)
    body = made.setdefault("must lose", copied(made["hat"]))["tree"]["body"]
    body["proven"], body["build"]["must_lose"] = False, True
    return made


# The forger.


def path_of(field):
    return [int(key) if key.isdigit() else key for key in field.split(".")]


def has(files, field):
    with suppress(*MALFORMED):
        reduce(getitem, path_of(field), files)
        return True
    return False


def cut(body, name):
    return [
        body[name][at : at + body["length"]] for at in range(0, len(body[name]), body["length"])
    ]


def words_of(body):
    """The answers and then the others, as they are spelled."""
    tiles = cut(body, "answers") + cut(body, "others")
    return body["alphabet"]["spellings"] if "alphabet" in body else tiles


def lists_of(body):
    """The lines behind each fingerprint, by the manual."""
    words = words_of(body)
    answers, rules = words[: len(cut(body, "answers"))], body["build"]["overrides"]
    left_out = {words[at] for at in (body.get("left_out") or {"words": ()})["words"]}
    covered = (body.get("cover") or {"words": ()})["words"]
    return {
        "covered": {*words} - {*answers} - left_out
        if covered is None
        else {words[at] for at in covered},
        "answers": answers,
        "guesses": words,
        "left_out": left_out,
        "weights": [f"{w} {n}" for w, n in zip(answers, body.get("weights", ()), strict=False)],
        "overrides": sorted(f"{rule['position']} -> {rule['guess']}".lstrip() for rule in rules),
    }


def sha(lines):
    return hashlib.sha256("\n".join([*sorted(lines), ""]).encode()).hexdigest()


def relabel(files):
    """Make the version, the fingerprints and the certificate's problem suit the edited body."""
    body = files["tree"]["body"]
    lists, build = lists_of(body), body["build"]
    files["tree"]["version"] = 3 if "alphabet" in body else 2 if "weights" in body else 1
    body["fingerprints"] = {name: sha(lists[name]) for name in ("answers", "guesses")}
    optional = {
        "weights": "weights" in body and sha(lists["weights"]),
        "tiles": "alphabet" in body and sha(cut(body, "answers") + cut(body, "others")),
        "left_out": lists["left_out"] and sha(lists["left_out"]),
        "covered": lists["covered"] and sha(lists["covered"]),
        "opener": build["opener"],
        "leave_at": build["opener"] and build["leave_at"],
        "overrides": lists["overrides"],
    }
    present = {name: value for name, value in optional.items() if value}
    files["cert"]["problem"] = body["fingerprints"] | body["rules"] | present


def varied(value, words, random):
    """Something close to the value."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return random.choice([value + 1, value + 1, value - 1, value - 1, float(value), value > 0])
    if isinstance(value, dict) and value:
        key = random.choice(random.choice([[*value], "".join(words)]))
        return value | {key: varied(value.get(key, key), words, random)}
    if isinstance(value, str):
        if random.random() < 0.3:
            return random.choice([*words, "normal", "hard", "ultra"])
        size = random.choice([1, 3, 3])  # A letter, or a word.
        pieces = [value[at : at + size] for at in range(0, len(value), size)]
        spare = words if size > 1 else [*"".join(words), *"BYG2 \n"]
        return "".join(rearranged(pieces, lambda _: random.choice(spare), random))
    if isinstance(value, list):
        return rearranged(value, lambda item: varied(item or 0, words, random), random)
    return random.choice([1, *words])


def rearranged(items, change, random):
    """The items with two of them swapped, or with one changed, dropped, repeated or added."""
    if not items:
        return [change(" ")]
    items, (a, b) = [*items], random.choices(range(len(items)), k=2)
    if random.random() < 0.4:
        items[a], items[b] = items[b], items[a]
    else:
        new = change(items[a])
        items[a : a + 1] = random.choice([[new], [new], [], [items[a]] * 2, [items[a], new]])
    return items


def edit(files, field, sibling, words, random):
    *path, key = path_of(field)
    holder, how = reduce(getitem, path, files), random.random()
    if how < 0.05:
        del holder[key]
    elif how < 0.2:
        holder[key] = copied(random.choice(JUNK))
    elif how < 0.4 and has(sibling, field):
        holder[key] = copied(reduce(getitem, path_of(field), sibling))
    else:
        holder[key] = varied(holder[key], words, random)


def forged(proofs, field, random):
    """A true pair with this field edited, and with other fields changed to go with it."""
    files = copied(random.choice([pair for pair in proofs.values() if has(pair, field)]))
    sibling = copied(random.choice([*proofs.values()]))
    words = words_of(files["tree"]["body"])
    # The labels and the claims are edited last, so that mending does not undo the edit.
    is_label = re.match(r"cert|tree\.(version|body\.fingerprints)", field)
    first = random.choice([name for name in FIELDS if has(files, name)]) if is_label else field
    if not is_label or random.random() < 0.5:
        edit(files, first, sibling, words, random)
    with suppress(*MALFORMED):
        if (how := random.random()) < 0.8:
            relabel(files)
        elif how < 0.9:
            files["tree"]["body"]["fingerprints"] = sibling["tree"]["body"]["fingerprints"]
            files["cert"]["problem"] = sibling["cert"]["problem"]
    with suppress(*MALFORMED):
        if (how := random.random()) < 0.1:
            files["cert"]["claims"] = sibling["cert"]["claims"]
        elif how < 0.3:  # Claim just what the tree now costs, whether that is true or not.
            claims = files["cert"]["claims"]
            claims["lost"][0], claims["total"][0] = cost_as_written(files["tree"]["body"])
    if is_label and has(files, field):
        edit(files, field, sibling, words, random)
    return files


def cost_as_written(body):
    answers, tiles = cut(body, "answers"), cut(body, "answers") + cut(body, "others")
    weights = tuple(body.get("weights", ())) or None
    game = Game(tuple(answers), tuple(tiles), "normal", body["rules"]["max_guesses"], weights)
    with suppress(AssertionError):
        return played(game, tiles, body["nodes"])
    return 0, 0


# The reader.


def played(game, words, nodes):
    """The weight that the tree loses, and its total."""
    lost = total = 0
    for answer, weight in game.weight_of.items():
        node, rows = 0, []
        while (guess := words[nodes["guess"][node]]) != answer:
            rows.append((guess, colours(guess, answer)))
            code = int(rows[-1][1].translate(str.maketrans("BYG", "012")), 3)
            first = 1 + sum(nodes["branches"][:node])
            node = nodes["colours"].index(code, first, first + nodes["branches"][node])
            assert is_legal(game.mode, words[nodes["guess"][node]], rows)
            assert len(rows) < 128
        lost, total = (
            lost + weight * (len(rows) >= game.max_guesses),
            total + weight * (len(rows) + 1),
        )
    return lost, total


def assert_true(lines, body, proofs):
    """The tree's file supplies only the nodes, and lists that no true proof has."""
    said = STATEMENT.fullmatch("\n".join(lines))
    assert said, lines
    bodies = [body, *(pair["tree"]["body"] for pair in proofs.values())]
    known = {sha(each)[:16]: each for one in bodies for each in lists_of(one).values()}
    answers, guesses = known[said["answers"]], known[said["guesses"]]
    tile_of = {letter: group[0] for group in (said["groups"] or "").split() for letter in group}
    signs = {}

    def number(name):
        return int((said[name] or "0").replace(",", ""))

    def tiles(word):
        if said["tiles"] == "jamo":
            word = "".join(normalize("NFD", a) if "가" <= a <= "힣" else a for a in word)
        # Each tile gets a sign that the colouring neither composes nor puts in lower case.
        word = [tile_of.get(letter, letter) for letter in word]
        return "".join(signs.setdefault(tile, chr(0x4E00 + len(signs))) for tile in word)

    weights, rules = None, {}
    if said["weights"]:
        table = dict(line.split(" ") for line in known[said["weights"]])
        weights = tuple(int(table[word]) for word in answers)
        assert sum(weights) == number("weight")
        assert min(weights) > 0
    for line in known[said["rules"]] if said["rules"] else ():
        *rows, _, guess = line.split()
        rows = tuple((tiles(word), row) for word, _, row in (row.rpartition(":") for row in rows))
        assert all(re.fullmatch("[BYG]" * len(word), row) for word, row in rows)
        assert rules.setdefault(rows, tiles(guess)) == tiles(guess)
    answers, guesses = tuple(map(tiles, answers)), tuple(map(tiles, guesses))
    counts = [number(name) for name in ("answer_count", "guess_count", "rule_count")]
    assert [len(set(answers)), len(set(guesses)), len(rules)] == counts
    game = Game(answers, guesses, said["mode"], number("limit"), weights)
    outcome = number("lost"), number("total")
    assert played(game, [*map(tiles, words_of(body))], body["nodes"]) == outcome
    opener = tuple(map(tiles, said["opener"].split(","))) if said["opener"] else ()
    left_out = set(map(tiles, known[said["left_out"]])) if said["left_out"] else set()
    assert len(left_out) == number("left_count") and left_out.isdisjoint(answers)
    game = game.keeping(lambda word: word not in left_out)
    covered = tuple(map(tiles, known[said["covered"]])) if said["covered"] else ()
    assert len(covered) == number("cover_count") and {*covered}.isdisjoint({*answers, *left_out})
    missed, _ = played(
        replace(game, answers=covered, weights=None), [*map(tiles, words_of(body))], body["nodes"]
    )
    assert missed == number("missed")
    best, outcome = (
        best_cover(game, covered, opener, rules, number("leave_at")),
        (outcome[0], missed, outcome[1]),
    )
    assert best[0] > 0 if said["feat"] == "wins every answer" else best >= outcome


def test_each_true_proof_passes_and_names_a_game_of_its_own(proofs, tmp_path):
    statements = set()
    for files in proofs.values():
        lines = checker.check(*save(files, tmp_path))
        assert_true(lines, files["tree"]["body"], proofs)
        statements.add(tuple(lines))
    assert len(statements) == len(proofs)


def test_the_forger_knows_every_field_that_is_written_or_documented(proofs):
    def fields(value, path):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from fields(value[0], f"{path}0.")
        elif isinstance(value, dict) and not path.endswith(".same."):
            for key, inner in value.items():
                yield path + key
                yield from fields(inner, f"{path}{key}.")

    written = {field for files in proofs.values() for field in fields(files, "")}
    assert written == {"tree", "cert", *FIELDS}
    formats = (ROOT / "docs/reference/formats.md").read_text("utf-8")
    manual = formats.partition("## The tree file")[2].partition("## Checkpoints")[0]
    documented = set(re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE))
    assert len(documented) > 20
    assert documented <= {field.rpartition(".")[2] for field in FIELDS}


def test_every_accepted_statement_is_true(proofs, tmp_path):
    edited, accepted = Counter(), Counter()

    def forge_each_field(random):
        for field in [
            *FIELDS,
            *[f"tree.body.{name}" for name in ("answers", "others", "build.opener")] * 8,
        ]:
            files = forged(proofs, field, random)
            if files in proofs.values():
                continue
            edited[field] += 1
            with suppress(checker.RefusedError):
                lines = checker.check(*save(files, tmp_path, mend_crc=field != "tree.crc32"))
                assert_true(lines, files["tree"]["body"], proofs)
                accepted[field] += 1

    for seed in range(60):
        forge_each_field(Random(seed))
    assert all(edited[field] >= 20 for field in FIELDS)
    # The mending works: an edit to what defines the game often gets as far as a statement.
    defining = "answers others weights alphabet.same rules.max_guesses build.leave_at build.opener"
    assert [name for name in defining.split() if not accepted[f"tree.body.{name}"]] == []


# Single forgeries.


def test_spellings_cannot_be_moved_to_other_tiles(proofs, tmp_path):
    """With bát, cat and hat one word is lost. With dog in the place of hat, none is."""
    files, sibling = copied(proofs["dog"]), proofs["hat"]
    body = files["tree"]["body"]
    assert body["alphabet"]["spellings"] == ["bát", "cat", "dog", "hat"]
    body["alphabet"]["spellings"] = ["bát", "cat", "hat", "dog"]
    body["fingerprints"] = sibling["tree"]["body"]["fingerprints"]
    files["cert"]["problem"] = sibling["cert"]["problem"]
    tree, certificate = save(files, tmp_path)
    result = run("wordle-check", tree, certificate)
    assert (result.returncode, result.stdout) == (1, "")
    assert "do not fit its spelling" in result.stderr
    for command in (["verify", tree], ["certify", tree, "-o", tmp_path / "new"]):
        assert "wrong spellings" in run("wordle-tree", *command).stderr


def test_two_rules_that_give_one_set_of_tiles_are_told_apart(proofs, tmp_path):
    """The lists and the sorted tiles are the same, so the certificate's problem is too."""
    words, statements = ["abc", "def", "ghi", "jkl"], []
    for tiles in (["bat", "cat", "dog", "hat"], ["bat", "cat", "hat", "dog"]):
        files = copied(proofs["dog" if tiles[2] == "dog" else "hat"])
        same = dict(zip("".join(words), "".join(tiles), strict=True))
        files["tree"]["body"]["alphabet"] |= {"spellings": words, "same": same}
        relabel(files)
        lines = checker.check(*save(files, tmp_path))
        assert_true(lines, files["tree"]["body"], proofs)
        statements.append((files["cert"]["problem"], *lines[:2]))
    assert statements[0][:2] == statements[1][:2]
    assert statements[0][2] != statements[1][2]


def test_a_newline_cannot_borrow_the_fingerprint_of_another_list(proofs, tmp_path):
    files = copied(proofs["plain"])
    nodes = {"guess": [0], "colours": [0], "branches": [0]}
    files["tree"]["body"] |= {"length": 7, "answers": "bat\ncat", "others": "", "nodes": nodes}
    files["cert"]["claims"] = dict(zip(COLUMNS, ([0], [0], [0], [0], [1]), strict=False))
    relabel(files)
    assert files["cert"]["problem"]["answers"] == sha(["bat", "cat"])
    with pytest.raises(checker.RefusedError, match="a control or a space"):
        checker.check(*save(files, tmp_path))


@pytest.mark.parametrize(
    ("name", "part", "changes", "cause"),
    [
        ("left", "build", {"leave_at": float("inf")}, "bad rules"),
        ("plain", "rules", {"max_guesses": 6.0}, "bad rules"),
        ("rule", "build", {"overrides": ["xat:GG cat"]}, "bad colours"),
        ("rule", "build", {"overrides": ["xat:022 cat"]}, "bad colours"),
        ("rule", "build", {"overrides": ["xat:BGG bcf", "xat:BGG cat"]}, "for one position"),
    ],
)
def test_a_rule_that_can_be_read_in_two_ways_is_refused(
    proofs, tmp_path, name, part, changes, cause
):
    files = copied(proofs[name])
    if "overrides" in changes:
        rules = [rule.split() for rule in changes["overrides"]]
        changes = {"overrides": [{"position": a, "guess": b, "comment": ""} for a, b in rules]}
    files["tree"]["body"][part] |= changes
    relabel(files)
    with pytest.raises(checker.RefusedError, match=cause):
        checker.check(*save(files, tmp_path))


@pytest.mark.parametrize("name", ["answers", "others"])
def test_a_word_that_is_listed_twice_is_refused_by_the_verifier_too(proofs, tmp_path, name):
    files = copied(proofs["plain"])
    files["tree"]["body"][name] += "hat"
    relabel(files)
    tree, certificate = save(files, tmp_path)
    with pytest.raises(checker.RefusedError, match="listed twice"):
        checker.check(tree, certificate)
    result = run("wordle-tree", "verify", tree)
    assert result.returncode == 2
    assert "lists the word hat twice" in result.stderr
