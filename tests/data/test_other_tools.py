"""Tables as Weka, Orange, survey tools, chats and spreadsheets write them."""

import gzip
import io
import random
import zipfile

import pandas as pd
import pytest

import gbviz
from gbviz.cli import main
from gbviz.data.read_options import ReadOptions
from gbviz.data.reading import read
from gbviz.errors import InputError, TooLargeError
from gbviz.limits import MAX_BYTES
from tests.data.test_reading import frame
from tests.helpers import workbook

ROWS = [(7, "a", "Yes"), (5, "b", "No"), (8, "b", "Yes"), (4, "a", "No")] * 3
CLEAN = pd.DataFrame(ROWS, columns=["sleep", "kind", "came"])
BODY = "".join(f"{hours},{kind},{came}\n" for hours, kind, came in ROWS)
BARS = "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines())
BORDER = "+-------+------+------+\n"
FORMS = {
    "Markdown": "| sleep | kind | came |\n|---|:--:|--:|\n" + BARS,
    "Markdown in a chat": "Here it is:\n\n```\n| sleep | kind | came |\n|:-|:-|:-|\n"
    + BARS
    + "```",
    "Markdown, with bold and notes": "sleep | **kind** | came\n---|---|---\n"
    + BARS.replace("Yes", "**Yes**", 1)
    + "\n**Notes:**\n- one, two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
    "a database's": f"{BORDER}| sleep | kind | came |\n{BORDER}{BARS}{BORDER}",
    "ARFF": "% made up\n@RELATION r\n\n@attribute sleep numeric\n@attribute 'kind'{a, b}\n"
    "@attribute came {Yes,No}\n@data\n% rows\n" + BODY.replace("a", "'a'"),
    "a survey's": 'sleep,kind,came\nHours?,Which kind?,Did you come?\n"{""Id"":1}",Q2,Q3\n' + BODY,
    "Orange's": ("sleep,kind,came\nc,d,d\n,,class\n" + BODY).replace(",", "\t"),
}


@pytest.mark.parametrize("form", FORMS)
def test_another_tools_form_gives_the_clean_table(form):
    pd.testing.assert_frame_equal(frame(FORMS[form]), CLEAN, check_dtype=False)


def test_more_of_the_header_over_labels_alone_is_left_out_with_a_warning(tmp_path, capsys):
    text = "kind,came\nd,d\n,class\n" + "".join(f"{kind},{came}\n" for _, kind, came in ROWS)
    with pytest.warns(gbviz.InputWarning, match="part of the header.* the option data_line"):
        assert len(gbviz.read_table(io.StringIO(text))) == 12
    assert len(gbviz.read_table(io.StringIO(text), data_line=2)) == 14
    (file := tmp_path / "t.csv").write_text(text)
    assert main(["trace", str(file)]) == 0 and "See --data-line" in capsys.readouterr().err


def test_a_first_row_is_not_taken_for_more_of_the_header():
    for first in "absent,a,Yes", "3,c,Maybe", "-,a,", "n/a,c,Yes", "<5,c,Maybe":
        assert len(frame(f"sleep,kind,came\n{first}\n{BODY}")) == 13
    draw = random.Random(0)
    for _ in range(200):
        size, labels = draw.randint(3, 40), "abcdefgh"[: draw.randint(2, 8)]
        rows = [f"{draw.randint(0, 9)},{draw.choice(labels)}\n" for _ in range(size)]
        assert len(frame("x,y\n" + "".join(rows))) == size


def test_a_markdown_cell_may_hold_a_bar():
    assert frame("| x | y |\n|---|---|\n| a \\| b | 1 |\n| c | 2 |\n")["x"].tolist() == [
        "a | b",
        "c",
    ]


def test_flags_over_names_and_labels_follow_a_line_of_types():
    rows = "".join(f"P{n},{hours},{came}\n" for n, (hours, _, came) in enumerate(ROWS))
    assert len(frame(f"name,age,came\nstring,continuous,discrete\nmeta,,class\n{rows}")) == 12


def test_arff_keeps_its_quoted_labels_and_blanks():
    text = "@relation r\n@attribute sky {x}\n@attribute t real\n@data\n'a, b',?\n'it\\'s',1.250\n"
    assert frame(text).fillna(-1).to_numpy().tolist() == [["a, b", -1], ["it's", 1.25]]
    with pytest.raises(InputError, match="sparse"):
        frame(text + "{0 x}\n")


def test_arff_says_which_numbers_are_labels():
    text = "@relation r\n@attribute 'a {b' real\n@attribute deck{1,2,3}\n@data\n1,3\n2,?\n3,1\n"
    sheet = read(text.encode()).sheet
    assert [column.kind.value for column in sheet.columns] == ["number", "category"]
    assert sheet["deck"].cells.tolist() == ["3", "", "1"]


@pytest.mark.parametrize("separator", ";\t|")
def test_a_separator_is_found_after_very_long_cells(separator):
    rows = [("review", "stars"), *((f"{'so good ' * 400}{n}", str(n)) for n in range(5))]
    text = "".join(separator.join(row) + "\n" for row in rows)
    assert frame(text)["stars"].tolist() == list(range(5))


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_workbooks_numbers_are_never_read_again(decimal):
    book = workbook(S=[["kg", "y"], ["2,5", "a"], [2.705, "b"], [3.1, "a"]])
    assert frame(book, decimal=decimal)["kg"].tolist() == [2.5, 2.705, 3.1]


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_cell_merged_down_fills_its_rows_in_ods():
    def cell(text, more=""):
        kind = 'office:value-type="string"'
        return f"<table:table-cell {more} {kind}><text:p>{text}</text:p></table:table-cell>"

    def sheet(name, *rows):
        lines = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{lines}</table:table>'

    rows = [
        cell("y") + cell("Group"),
        cell("a") + cell("A", 'table:number-rows-spanned="2"'),
        cell("b") + "<table:covered-table-cell/>",
        cell("b") + "<table:table-cell/>",
    ]
    content = sheet("Notes", cell("none")) + sheet("S", *rows)
    book = zipped(
        mimetype="application/vnd.oasis.opendocument.spreadsheet",
        **{"content.xml": f"<office:spreadsheet>{content}</office:spreadsheet>"},
        **{"META-INF/manifest.xml": "<manifest:manifest/>"},
    )
    assert frame(book)["Group"].fillna("").tolist() == ["A", "A", ""]


def test_a_small_sheet_opens_beside_one_that_is_too_long():
    book = workbook(Long=[["x", "y"], *[[1, 2]] * 100_100], Small=[["a", "b"], [1, 2], [3, 4]])
    assert read(book).used.sheet == "Small"
    with pytest.raises(TooLargeError):
        read(book, ReadOptions(sheet="Long"))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["$5", "€6", "¥700"], "different currencies: $, € and ¥"),
        (["5 USD", "7 EUR", "9 USD"], "different units: EUR and USD"),
        (["50 kg", "700g", "110 lb"], "different units: g, kg and lb"),
        (["007", "07", "7"], "zeros"),
    ],
)
def test_numbers_that_are_not_comparable_stay_labels(cells, cause):
    reading = read(("x,y\n" + "".join(f"{cell},a\n" for cell in cells)).encode())
    assert reading.sheet["x"].values.levels.labels == sorted(cells)
    assert cause in reading.warnings()[0]


def test_likewise_in_a_frame():
    codes = pd.DataFrame({"x": pd.Series(["007", "07", "7"], dtype=object), "y": [0, 1, 1]})
    assert gbviz.fit(codes, "y").data.features[0].categories == ("007", "07", "7")
    with pytest.raises(InputError, match="different currencies"):
        gbviz.fit(codes.assign(x=["$5", "€6", "¥700"]), "y")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PAR1\x15\x04\x00\x00PAR1", "Parquet format.*Save it as CSV"),
        (gzip.compress(b"x,y\n1,2\n", mtime=1), "gzip.*Unpack"),
        (zipped(**{"t.csv": "x,y\n1,2\n"}), "zip archive.*Unpack"),
        (zipped(**{"word/document.xml": ""}), "a document.*paste"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "a password"),
    ],
    ids=range(5),
)
def test_a_file_of_another_kind_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("ends", "kind"), [((b"%PDF-1.7\n", b"%%EOF"), "a PDF"), ((b'[{"a":', b"}]"), "JSON")]
)
def test_a_large_file_with_no_rows_is_not_offered_a_sample(ends, kind):
    with pytest.raises(InputError, match=kind) as refusal:
        read((b"1\n" * (MAX_BYTES // 2)).join(ends))
    assert refusal.type is InputError


def test_an_empty_sheet_is_named():
    with pytest.raises(InputError, match="The sheet “B” is empty"):
        frame(workbook(A=[["x", "y"], [1, 2]], B=[]), sheet="B")


def test_a_category_of_integers_is_predicted_as_integers():
    x, y = pd.DataFrame({"x": [1, 2, 3, 4]}), pd.Series([0, 0, 1, 1], dtype="category")
    assert gbviz.fit(x, y).predict(x)["label"].tolist() == [0, 0, 1, 1]
