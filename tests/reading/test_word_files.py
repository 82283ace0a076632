import json
import re
import unicodedata
import warnings

import pytest
from hypothesis import given, settings, strategies as st

from files import write_anew
from wordle_compiler.cli.wording import with_options
from wordle_compiler.reading.text import MAX_FILE_BYTES, Reading
from wordle_compiler.reading.wordfile import read_words
from wordle_compiler.system.errors import InputError

WORDS = ("apple", "cañon", "guess", "käfig", "lyric", "words")
CLEAN = "\n".join(WORDS) + "\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads these contents, and gives the words and the warnings."""
    path = tmp_path_factory.mktemp("lists") / "list.txt"

    def read(contents, **options):
        write_anew(path, contents if isinstance(contents, bytes) else contents.encode())
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            words = read_words(path, Reading(**options))
        return words, [str(warning.message) for warning in caught]

    return read


def rows(form):
    return "".join(form.format(word=word, n=n) + "\n" for n, word in enumerate(WORDS, 1))


QUIET_FORMS = {
    "clean": CLEAN,
    "upper": CLEAN.upper(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "utf-32": CLEAN.encode("utf-32"),
    "comments": "# ['mine']\n\n" + rows("  {word}\xa0 # number {n}\n") + "LYRIC",
    "commas": ", ".join(WORDS),
    "semicolons": ";".join(WORDS),
    "grid": "apple cañon guess\nkäfig lyric words",
    "comma grid": "apple,guess\nwords,cañon\nkäfig,lyric",
    "quoted": rows("'{word}',"),
    "bullets": rows("- {word}"),
    "numbered": rows("{n}. {word}"),
    "counts": rows("{word} {n}"),
    "json": json.dumps(WORDS[::-1]),
    "json object": json.dumps({"words": WORDS}, indent=2),
    "json counts": json.dumps(dict.fromkeys(WORDS, 1e-7)),
    "json pairs": json.dumps([[word, 1.5] for word in WORDS]),
    "json records": json.dumps([{"word": word, "count": 1} for word in WORDS]),
    "javascript": "export const WORDS: string[] = [ // it's all\n" + rows("'{word}',") + "];",
    "minified": f"var La={json.dumps(WORDS)},Ia=1;",
}
NOTED_FORMS = {
    "csv": "word,frequency\n" + rows("{word},{n}"),
    "tsv": "Rank\tWord\tCount\n" + rows("{n}\t{word}\t1,234"),
    "decimal commas": "sep=;\nBegriff;Anteil\n" + rows('"{word}";0,{n}'),
    "text columns": "kind,word\n" + rows("noun,{word}"),
    "header words": "words\n" + CLEAN,
    "header guess": "guess\n" + CLEAN,
    "header of another length": "solution\n" + CLEAN,
    "title": "My Wordle list (2024)\n=====\n\n" + CLEAN,
    "title of fitting words": "Daily picks\n" + CLEAN,
    "title over a grid": "Valid words\n" + " ".join(WORDS),
}


@pytest.mark.parametrize("form", QUIET_FORMS)
def test_forms_with_nothing_to_skip(read, form):
    assert read(QUIET_FORMS[form]) == (WORDS, [])


@pytest.mark.parametrize("form", NOTED_FORMS)
def test_titles_and_headers_are_reported(read, form):
    words, [warning] = read(NOTED_FORMS[form])
    assert words == WORDS and "list.txt, line 1: skipped" in warning


def test_a_sorted_list_that_starts_like_a_header_is_whole_and_noticed(read):
    words, [warning] = read("guess\nlyric\nwords\n")
    assert words == ("guess", "lyric", "words") and "read 'guess' as a word" in warning


@pytest.mark.parametrize("words", [("10-2*3=4", "12+35=47", "96/8-3=9"), ("00123", "99999")])
@pytest.mark.parametrize("separator", ["\n", ",", " "])
def test_equations_and_numbers_are_words(read, words, separator):
    assert read(separator.join(words)) == (words, [])


@pytest.mark.parametrize(
    "form",
    [
        "Mar {n} 2030 Day {n} {word}",
        "March\xa0{n}, 2030: {word}",
        "Monday, {n} April 2030, {word}",
        '"March {n}, 2030",{word}',
        "{word} (March {n})",
        "Wordle #{n} on {n}/4/2030 {word}",
        "2030-03-0{n};{word};Kim",
        "{n} {word} noun",
    ],
)
def test_the_length_finds_the_words_of_a_dated_list(read, form):
    assert read(rows(form), length=5)[0] == WORDS


def test_months_with_counts_are_words(read):
    assert read("march 12\napril 3\ncrane 4\n")[0] == ("april", "crane", "march")


def test_a_phrase_as_long_as_the_words_is_skipped_whole(read):
    words, [warning] = read(CLEAN + "ao ar\n" + CLEAN)
    assert words == WORDS and "line 7: skipped 'ao ar'" in warning


def test_length_takes_one_length_from_a_dictionary(read):
    dictionary = "a\nAachen\nabbey\nad lib\nan apple\nBerlin\ncan't\ncrane\nto-do\nzoo\n"
    words, (odd, lengths) = read(dictionary, length=5)
    assert words == ("abbey", "crane")
    assert "line 4: skipped 'ad lib' and 3 more" in odd
    assert "line 1: skipped 'a': only the words of 5 letters" in lengths


def test_a_large_dictionary_gives_every_word_of_the_length(read):
    filler = "".join(
        f"{'z' * (6 + n % 4)}{'abcdefghij'[n % 10] * (n // 10)}\n" for n in range(2500)
    )
    words, _ = read(
        f"{filler}crane\n'lyric'\n- robot # new\ngrüße\nGRÜSSE", length=5, language="de"
    )
    assert words == ("crane", "grüße", "lyric", "robot")
    with pytest.raises(InputError, match=r"limit of 200,000 words.*`length` 5"):
        read("\n".join(map(str, range(400_002))))


@pytest.mark.parametrize("count", ["4\n", ""])
def test_hunspell_flags_are_not_letters(read, count):
    words, [warning] = read(f"{count}lyric/MS\nrobot\nthrob/12,7\tpo:verb\nelbow/G po:noun\n")
    assert words == ("elbow", "lyric", "robot", "throb") and "Hunspell" in warning


@pytest.mark.parametrize("body", ["robot\nlyric\nthrob", "ROBOT\nLYRIC\nTHROB"])
def test_a_title_as_long_as_the_words_is_known_by_its_case(read, body):
    words, [warning] = read(f"Liste\n{body}")
    assert words == ("lyric", "robot", "throb") and "line 1: skipped 'Liste'" in warning


def test_a_dictionary_loses_its_names_unless_it_is_german(read):
    dictionary = "lyric\nrobot\nMaine\nthrob\nRobot\nNAFTA\nelbow\nzoo\nlyrics\n"
    words, notes = read(dictionary, length=5)
    assert words == ("elbow", "lyric", "robot", "throb")
    assert "line 3: skipped 'Maine' and 1 more: taken for names" in notes[-1]
    assert "maine" in read(dictionary, length=5, language="de")[0]
    german = read("gehen\nApfel\nmögen\nsagen\nab\nlaufen", length=5)[0]
    assert german == ("apfel", "gehen", "mögen", "sagen")
    assert read("lyric\nMaine\nrobot\nthrob", length=5) == (
        ("lyric", "maine", "robot", "throb"),
        [],
    )


@pytest.mark.parametrize(
    ("contents", "cause", "options", "words"),
    [
        ("crane\nlyric\nzoo\n", "line 3.*--length 5", {"length": 3}, ("zoo",)),
        (CLEAN.encode("cp1252"), "line 2.*--encoding", {"encoding": "cp1252"}, WORDS),
        ("kırık\nKIRIK\n", "line 2.*--language tr", {"language": "tr"}, ("kırık",)),
        ("KIRIK\nÇİÇEK\n", "line 1.*--language tr", {"language": "az"}, ("kırık", "çiçek")),
        ("GRÜSSE\nKÄFIG\nMASSE", "--language de", {"language": "de"}, ("grüße", "käfig", "masse")),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(read, contents, cause, options, words):
    with pytest.raises(InputError) as refusal:
        read(contents)
    assert re.search(cause, with_options(str(refusal.value)))
    assert read(contents, **options)[0] == words


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("# nothing\n", "no words"),
        ("at\nby\n", "3 to 11"),
        ("crane\n\x1b[2J\n", "line 2.*control"),
        ("crane\nk\ufffdfig\n", "line 2.*encoding"),
        (b"PK\x03\x04", "plain text or CSV"),
        ('["crane", "lyric"', "never closed"),
        ('["crane", lyric]', "lacks its quotes"),
        ('a = ["crane"]\nb = ["lyric"]', "line 2: the words may be in 'a' or 'b'"),
        ("crane,noun,1\nlyric,noun,2\n", "add a header"),
    ],
)
def test_unusable_files_name_the_cause(read, contents, cause):
    with pytest.raises(InputError, match=cause):
        read(contents)


@pytest.mark.parametrize(
    "options", [{"length": 12}, {"encoding": "hex"}, {"encoding": "?"}, {"language": "turkish"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=f"`{next(iter(options))}`"):
        Reading(**options)


@pytest.mark.parametrize("separator", ["\n", ","])
def test_repeats_are_dropped_early_and_keep_their_first_line(read, separator):
    many = (separator.join(WORDS) + separator) * 2000
    assert read(many) == (WORDS, [])
    with pytest.raises(InputError, match=f"line {many.count(chr(10)) + 2}: 'zoo'"):
        read(f"{many}\nzoo\n{many}\nzoo")


def test_missing_and_oversized_files_are_refused(tmp_path):
    path = tmp_path / "list.txt"
    with pytest.raises(InputError, match="no such file"):
        read_words(path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 32 MB"):
        read_words(path)


WORD = st.text("abisßıñя019+-*=.", min_size=5, max_size=5) | st.sampled_from(WORDS)


@settings(max_examples=300)
@given(st.sets(WORD, min_size=1))
def test_a_clean_sorted_list_is_read_whole(read, words):
    assert read("\n".join(sorted(words)))[0] == tuple(sorted(words))


PIECES = [*WORDS, *"\n\n\n\r\t ,;:|\"'[]{}#\\/İI1", "word", "SS", "12.5", '"crane"', '"\\ud800ab"']


@settings(max_examples=1000)
@given(
    st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from([{}, {"length": 5}, {"language": "de"}, {"encoding": "cp1252"}]),
)
def test_any_file_gives_words_or_one_clear_line(read, contents, options):
    try:
        words, notes = read(contents, **options)
    except InputError as error:
        assert "list.txt" in str(error) and str(error).isprintable()
        return
    assert len(set(map(len, words))) == 1 and 3 <= len(words[0]) <= 11
    assert "".join(words + tuple(notes)).isprintable() and " " not in "".join(words)
