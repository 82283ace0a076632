"""Games whose tiles are not just the letters that are written."""

import json
import shutil
import unicodedata

import pytest

import wordle_checker
import wordle_compiler as wt
from commands import ROOT, run, run_json
from pages import board, export
from solver_runtime import WordError, load, score
from solver_runtime.words import find_word, without_accent
from wordle_compiler.reading.typed import parse_word

PORTUGUESE = [
    "serão",
    "ações",
    "termo",
    "avião",
    "órgão",
    "sabiá",
    "então",
    "poção",
    "razão",
    "nação",
]
KOREAN = ["티백", "가방", "바닥", "사람", "마당", "구름"]
AS_WRITTEN_ELSEWHERE = {
    "jamo": (KOREAN, {"tiles": "jamo"}, {"가방": "가방", "바닥": "ㅂㅏㄷㅏㄱ"}),
    "accents": (PORTUGUESE, {"same_letters": "accents"}, {"avião": "AVIAO", "órgão": "orgao"}),
    "finals": (["שלום", "מלון", "ילדה"], {"same_letters": "finals"}, {"שלום": "שלומ"}),
    "sigma": (["λογος", "σοφια"], {}, {"λογος": "λογοσ", "σοφια": "ΣΟΦΙΑ"}),
    "dotless i": (["ırmak", "dağcı", "kitap"], {}, {"ırmak": "IRMAK", "dağcı": "DAĞCI"}),
    "sharp s": (["größe", "masse", "käfig"], {}, {"größe": "GRÖSSE", "masse": "MASSE"}),
}
"""For each rule about letters: a game, its options, and some words as another file has them."""


@pytest.mark.filterwarnings("ignore:every letter")
@pytest.mark.parametrize(
    ("words", "options", "colours"),
    [
        (["ΣΟΦΙΑ", "ΛΟΓΟΣ"], {}, "YGBBB"),
        (["σοφια", "λογος"], {}, "YGBBB"),
        (["σοφια", "λογος"], {"same_letters": "none"}, "BGBBB"),
        (["serão", "ações"], {}, "YYBBB"),
        (["serão", "ações"], {"same_letters": "accents"}, "YYBYY"),
        (["serão", "ações"], {"same_letters": "AÁÀÃÂ, oõ cç"}, "YYBYY"),
        (["cañón", "canon"], {"same_letters": "accents-except:ñ"}, "GGBGG"),
        (["יישרם", "מנומק"], {"same_letters": "finals"}, "BBBBY"),
        (["가방", "바닥"], {"tiles": "jamo"}, "YGYGB"),
    ],
)
def test_the_colours_are_those_of_the_real_game(words, options, colours):
    game = wt.load_game(answers=words, **options)
    root = wt.build_tree(game, words[:1]).tree.root
    assert score(root.guess, words[1]) == colours
    assert root.after(colours).guess == words[1].lower()


@pytest.mark.parametrize("mode", ["normal", "hard", "ultra"])
def test_everything_agrees_with_the_list_that_has_no_accents(mode, tmp_path):
    def bare(value):
        return "".join(map(without_accent, json.dumps(value, ensure_ascii=False, default=repr)))

    def facts(game):
        build = wt.build_tree(game, "ações")
        build.save(tmp_path / "t")
        wt.certify(load(tmp_path / "t")).save(tmp_path / "c")
        (tmp_path / "j").write_text(wt.export_tree(build.tree, "json"), "utf-8")
        return [
            wordle_checker.check(tmp_path / "t", tmp_path / "c")[2],
            wt.import_tree(game, tmp_path / "j").report.answers.total,
            wt.audit_tree(build.tree).total,
            wt.backtest(build.tree, ["serao", "sabiá"]).average,
            sorted(map(bare, wt.advise(game, "sabiá:BYBBB").candidates)),
            wt.review(game, "poção nação").cost,
            wt.score_opener(game, "órgão").results[0].scores,
            wt.search_openers(game, pool=["avião", "entao"]).results[0].scores["coverage"],
            wt.make_crib(game, "termo").win_rate(0),
        ]

    rules = {"mode": mode, "max_guesses": 3}
    spelled = wt.load_game(answers=PORTUGUESE, same_letters="accents", **rules)
    plain = wt.load_game(answers=json.loads(bare(PORTUGUESE)), **rules)
    expected = facts(spelled)
    with pytest.MonkeyPatch.context() as patch:  # The plain game takes no accents in its files.
        patch.setattr(type(plain), "own", lambda _, text: "".join(map(without_accent, text)))
        assert bare(facts(plain)) == bare(expected)


def test_words_that_coincide_are_merged_with_their_weights():
    with pytest.warns(UserWarning, match="sabia has the tiles of sabiá, and is merged"):
        game = wt.load_game(weights={"sabia": 1, "sabiá": 3, "termo": 1}, same_letters="accents")
    assert game.weight_of == {"sabiá": 4, "termo": 1}
    assert parse_word(game, "SÁBIA") == "sabiá"


def test_an_accent_is_dropped_only_where_no_word_has_it():
    assert find_word("Après", ("apres", "ecole")) == "apres"
    with pytest.raises(WordError):
        find_word("cañon", ("canon", "niños"))


def test_korean_is_typed_either_way_and_shown_as_spelled(tmp_path, visit):
    (tmp_path / "k").write_text(unicodedata.normalize("NFD", "\n".join(KOREAN)), "utf-8")
    build = ("build-tree", "--answers", tmp_path / "k", "--opener", "가방", "-o", tmp_path / "t")
    assert "--tiles jamo" in run(*build).stderr
    assert run_json(*build, "--tiles", "jamo")["proven"]
    for typed in ("바닥", "ㅂㅏㄷㅏㄱ", unicodedata.normalize("NFD", "바닥")):
        played = run_json("wordle-solve", "--tree", tmp_path / "t", "--answer", typed)
        assert (played["guesses"], played["colours"][0]) == (["가방", "바닥"], "YGYGB")
    assert (
        run_json("wordle-tree", "verify", tmp_path / "t", "--answers", tmp_path / "k")["solved"]
        == 6
    )
    page = visit(export(tmp_path / "t", tmp_path))
    page.fill("#typed", "티백:BBYBG")
    page.keyboard.press("Enter")
    assert board(page) == ["ㅌㅣㅂㅐㄱ", "ㅂㅏㄷㅏㄱ"]
    assert "play 바닥" in page.text_content("#status")


def test_the_golden_tree_with_an_alphabet(visit, tmp_path):
    golden = ROOT / "tests/golden/tree-3.msgpack"
    assert run_json("wordle-solve", "--tree", golden, "serao:YYBYY")["guess"] == "ações"
    page = visit(export(golden, tmp_path))
    page.keyboard.type("serao:YYBYY\n")
    assert board(page) == ["serão", "ações"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("कवच\nकानून\nकिताब\nनमक", [], "several code points"),
        ('{"answers": ["amigo"], "guesses": ["gatos"]}', [], "'answers' or 'guesses'"),
        ("amigo", ["--same-letters", "accent"], "not 'accent'"),
        ("niños\nárbol", ["--language", "es"], "add --same-letters accents-except:ñ"),
        ("σοφία\nλόγος", [], "accents (or finals, to silence this)"),
        ("שלום\nמלון", [], "add --same-letters finals"),
    ],
)
def test_the_message_names_the_real_cause_once(text, options, cause, tmp_path):
    (tmp_path / "w").write_text(text, "utf-8")
    errors = run("build-tree", "--answers", "w", *options, cwd=tmp_path).stderr
    assert errors.count(cause) == 1
    assert "--length" not in errors


@pytest.mark.parametrize(
    "text",
    [
        '{"a": ["amigo", "ámbar"], "b": ["barco"], "c": []}',
        "w = {'A': ['amigo', 'ámbar'], 'B': ['barco']}",
    ],
)
def test_an_array_for_each_initial_is_one_list(text, tmp_path):
    (tmp_path / "w").write_text(text, "utf-8")
    game = wt.load_game(answers=tmp_path / "w", same_letters="none")
    assert game.answers == ("amigo", "barco", "ámbar")


def test_a_greek_checkpoint_with_two_sigmas_resumes(tmp_path):
    """The first release saved it, which took σ and ς for two letters."""
    (tmp_path / "w").write_text("σοφια λογος κοσμο νομος τοπος", "utf-8")
    shutil.copy(ROOT / "tests/golden/checkpoint-1-greek.json", tmp_path / "c")
    search = ("wordle-tree", "openers", "--answers", "w", "--metric", "groups", "--checkpoint", "c")
    assert "with --same-letters none" in run(*search, cwd=tmp_path).stderr
    assert run_json(*search, "--same-letters", "none", cwd=tmp_path)["proven"]


@pytest.mark.parametrize("rule", AS_WRITTEN_ELSEWHERE)
def test_words_that_come_with_a_game_are_read_by_its_rules(rule, tmp_path):
    words, options, written = AS_WRITTEN_ELSEWHERE[rule]
    game, given = wt.load_game(answers=words, **options), list(written.values())
    first = next(iter(written))
    found = wt.search_openers(game, pool=given).results
    assert {result.words for result in found} == {(word,) for word in written}
    assert wt.search_openers(game, include=given[0]).results[0].words == (first,)
    assert wt.score_opener(game, given[0], rank_by="coverage", pool=given).openers == len(given)
    assert wt.make_crib(game, given[0], pool=given).opener == (first,)
    assert first not in [rating.word for rating in wt.advise(game, avoid=given[0]).results]
    assert wt.review(game, given[:1]).answer == first
    weights = wt.load_game(answers=words, past=given, **options).weight_of
    assert {word for word in words if weights[word] == 1} == set(written)

    (tmp_path / "rules").write_text(f"-> {given[0]}", "utf-8")
    tree = wt.build_tree(game, overrides=tmp_path / "rules").tree
    assert tree.root.guess == first
    assert wt.verify_tree(tree, given).answers.solved == len(given)
    assert wt.backtest(tree, given).failures == []
    for name in ("paths", "selby", "json"):
        text = exported = wt.export_tree(tree, name)
        for word, spelling in written.items():
            text = text.replace(word, spelling)
        (tmp_path / name).write_text(text, "utf-8")
        assert wt.export_tree(wt.import_tree(game, tmp_path / name).tree, name) == exported


def test_capitals_that_may_be_two_words_of_the_game_need_a_language():
    game = wt.load_game(answers=["kır", "kir"])
    with pytest.raises(wt.InputError, match="'KIR' may be kir or kır"):
        wt.search_openers(game, pool=["KIR"])
    for language, word in (("tr", "kır"), ("en", "kir")):
        found = wt.search_openers(game, pool=["KIR"], reading=wt.Reading(language=language))
        assert found.results[0].words == (word,)


@pytest.mark.filterwarnings("error")
def test_a_few_loan_words_do_not_make_a_german_list_spanish():
    german = [f"{a}{b}{umlaut}" for a in "bdfghk" for b in "lmnrst" for umlaut in "äöü"]
    assert wt.load_game(answers=[*german, "olé", "año"]).length == 3
