import pytest

from solver_runtime.session import rows_of
from wordle_compiler.game.rules import Game, fingerprint
from wordle_compiler.reading.games import MAX_LETTERS, load_game
from wordle_compiler.reading.text import Reading
from wordle_compiler.reading.typed import parse_turns, parse_word, parse_words
from wordle_compiler.system.errors import InputError

NYT = load_game()


@pytest.fixture
def write(tmp_path):
    def write(*words, name="list.txt"):
        (tmp_path / name).write_text("\n".join(words), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("name", "answers", "guesses"),
    [
        ("original", "f40e47975cf360ff", "feacc549249b5dcb"),
        ("nyt-2022", "c495f6cbc3647535", "dfcc8b7d253af3c2"),
        ("nyt", "c495f6cbc3647535", "ba86911aea83d038"),
    ],
)
def test_the_bundled_lists_are_unchanged(name, answers, guesses):
    game = load_game(name)
    assert (fingerprint(game.answers)[:16], fingerprint(game.guesses)[:16]) == (answers, guesses)


def test_how_the_options_combine(write):
    own, path = ("cañon",), write("cañon")

    def lists(*name, **options):
        game = load_game(*name, **options)
        return game.answers, set(game.guesses)

    assert lists(answers=path) == (own, {*own})
    assert lists("nyt", answers=path) == (own, {*own, *NYT.guesses})
    assert lists(guesses=path) == (NYT.answers, {*own, *NYT.answers})
    assert lists(answers="all", guesses=path) == (own, {*own})
    assert lists("nyt", answers="all", guesses=path)[1] == {*own, *NYT.answers}
    assert lists(answers="all") == (NYT.guesses, {*NYT.guesses})
    assert lists(guesses="answers") == (NYT.answers, {*NYT.answers})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"word_list": "times"}, "nyt, nyt-2022, original"),
        ({"mode": "easy"}, "normal, hard, ultra"),
        ({"max_guesses": 0}, "1 to 128"),
        ({"max_guesses": 129}, "1 to 128"),
        ({"answers": "all", "guesses": "answers"}, "drop one"),
        ({"reading": Reading(length=6)}, "`length` 6 needs a file for `answers`"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        load_game(**options)


def test_lists_must_agree_in_length(write):
    with pytest.raises(InputError, match="5 letters in the nyt answers but 3 letters in `guesses`"):
        load_game(guesses=write("zoo"))


def test_the_limits_on_words_and_letters(write):
    with pytest.raises(InputError, match="limit is 200,000"):
        load_game("nyt", answers=write(*(f"{n:05x}" for n in range(190_000))))
    with pytest.raises(InputError, match="limit is 8,192"):
        load_game(answers=write(*(chr(0x4E00 + n) * 3 for n in range(MAX_LETTERS + 1))))


def test_typed_words_and_rows():
    assert parse_words(NYT, "LYRIC, Upset nomad") == ("lyric", "upset", "nomad")
    rows = rows_of(
        parse_turns(NYT, ["SALET:--y-g", "crane", "🟧🟦⬛⬜🟩", "lyric=21000, upset:bbbbb"])[1], 0
    )
    assert [":".join(row) for row in rows] == [
        *("salet:BBYBG", "crane:GYBBG", "lyric:GYBBB", "upset:BBBBB")
    ]


@pytest.mark.parametrize(
    ("item", "cause"),
    [("lyrci:BBBBB", "mean lyric"), ("BBBBB", "GUESS:COLOURS"), ("lyric:BBBB", "found 4")],
)
def test_bad_rows_are_refused(item, cause):
    with pytest.raises(InputError, match=cause):
        parse_turns(NYT, [item])


def test_capitals_find_turkish_and_german_words_unless_in_doubt():
    words = ("grüße", "kırık", "masse", "sinir", "sınır", "çiçek")
    game = Game(words, words)
    assert parse_words(game, "GRÜSSE KIRIK MASSE SİNİR ÇİÇEK") == (*words[:4], "çiçek")
    with pytest.raises(InputError, match="sinir or sınır"):
        parse_word(game, "SINIR")
