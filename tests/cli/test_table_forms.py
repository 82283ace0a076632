"""A command's table as plain text, CSV, Markdown and a chart."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from matplotlib.font_manager import fontManager

from wordle_compiler import InputError
from wordle_compiler.cli import tables
from wordle_compiler.cli.charts import Bars, Chart, Shares
from wordle_compiler.cli.tables import ChartOptions, Column, Printout

WORDS = ["2*3*4=24", "a|b", "$a^b$", "01234", "<b>&", "שלום", "한글"]
COLUMNS = [
    Column("word", is_text=True),
    Column("mean", ".4f", ".1f", none="loses"),
    Column("proven", None),
]
ROWS = [
    {"word": "2*3*4=24", "mean": 10 / 3, "proven": "yes"},
    {"word": "a|b", "mean": None},
    {"word": "한글"},
]
TABLE = Printout(COLUMNS, ROWS, above=["Best: $a$"], below=["So."], tips=["Try this."])


def shown(capfd, **form):
    ChartOptions(**form).show({"results": 3}, TABLE)
    return capfd.readouterr().out


def chart_of(words):
    values = [None, *range(1, len(words))]
    bars = Bars("Guesses", words, values, ["loses", *map(str, values[1:])], mark=(2, "best"))
    halves = Shares("Games", words, {"won": [0.5] * len(words), "lost": [0.5] * len(words)})
    return Chart("Some words", [bars, halves], "A note.")


def texts_in(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def test_plain_text_lines_up_wide_letters(capfd):
    assert shown(capfd).splitlines() == [
        "Best: $a$",
        "word        mean",
        "2*3*4=24  3.3333",
        "a|b        loses",
        "한글           ?",
        "So.",
        "Try this.",
    ]


def test_markdown_is_rounded_and_keeps_words_as_text(capfd):
    assert shown(capfd, as_markdown=True).splitlines() == [
        r"Best: \$a\$",
        "",
        "| word       |  mean |",
        "| :--        |   --: |",
        r"| 2\*3\*4=24 |   3.3 |",
        r"| a\|b       | loses |",
        "| 한글       |     ? |",
        "",
        "So.",
    ]


def test_csv_and_json_are_exact_and_stand_alone(capfd):
    assert list(csv.reader(io.StringIO(shown(capfd, as_csv=True).removeprefix("\ufeff")))) == [
        ["word", "mean", "proven"],
        ["'2*3*4=24", str(10 / 3), "yes"],
        ["a|b", "", ""],
        ["한글", "", ""],
    ]
    assert json.loads(shown(capfd, as_json=True)) == {"results": 3}


def test_two_forms_are_refused():
    with pytest.raises(InputError, match="--csv does not go with --markdown"):
        ChartOptions(as_csv=True, as_markdown=True)


def test_a_chart_that_cannot_be_made_is_refused_at_once(tmp_path, monkeypatch):
    (words := tmp_path / "words.svg").write_text("crane")
    causes = {"a.pdf": "ends in .svg or .png", "no/a.svg": "folder", "words.svg": "also an input"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            ChartOptions(plot=tmp_path / name).check(None, words)
    monkeypatch.setattr(tables, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install matplotlib"):
        ChartOptions(plot=tmp_path / "a.svg").check()
    assert list(tmp_path.iterdir()) == [words]


@pytest.mark.filterwarnings("error")
def test_an_svg_holds_each_word_once_as_text(tmp_path, capfd):
    ChartOptions(as_json=True, plot=tmp_path / "a.SVG").draw(chart_of(WORDS))
    texts = texts_in(tmp_path / "a.SVG")
    assert [text for text in texts if text in WORDS] == WORDS
    assert {"Some words", "Guesses", "loses", "best", "lost", "A note."} <= set(texts)
    assert capfd.readouterr().out == ""


def test_a_long_chart_says_that_it_is_cut(tmp_path):
    ChartOptions(plot=tmp_path / "a.svg").draw(chart_of([f"w{n}" for n in range(2000)]))
    texts = texts_in(tmp_path / "a.svg")
    assert "w39" in texts
    assert "w40" not in texts
    assert "A note. The chart shows the first 40 of 2,000 rows." in texts


def test_a_png_names_the_letters_that_no_font_has(tmp_path, monkeypatch):
    own = [font for font in fontManager.ttflist if font.name.startswith(("DejaVu", "Last Resort"))]
    monkeypatch.setattr(fontManager, "ttflist", own)
    with pytest.warns(UserWarning, match="no installed font has 글 한,") as caught:
        ChartOptions(plot=tmp_path / "a.png").draw(chart_of(WORDS))
    assert len(caught) == 1
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_no_rows_make_no_chart(tmp_path):
    with pytest.warns(UserWarning, match="nothing to draw"):
        ChartOptions(plot=tmp_path / "a.svg").draw(Chart("None", [Bars("Guesses", [], [], [])]))
    assert not list(tmp_path.iterdir())
