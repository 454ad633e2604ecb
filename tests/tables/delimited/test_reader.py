import csv
import io

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roc_core.analysis import columns
from roc_core.tables.opening import open_table
from roc_core.tables.reading import Reading

ROWS = ["0,0.5", "0,1.25", "0,2.75", "0,3.5", "0,10.5", "1,1.5", "1,3.25", "1,9.75", "1,12.5"]
BODY = "\n".join(ROWS) + "\n"
LONG = "".join(f"{i % 2},{i}.5\n" for i in range(300_000))


def table_of(content):
    return open_table(pa.BufferReader(content if isinstance(content, bytes) else content.encode()), Reading())


def each_row(pattern):
    return "".join(pattern.format(*row.split(","), i=i) + "\n" for i, row in enumerate(ROWS, 1))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffy,s\n" + BODY,
        "\n\ny,s\n" + BODY + "\n   \n,\n",
        "y,s\r" + BODY.replace("\n", "\r"),
        " Y , S \n" + each_row(" {} , {} "),
        "y,s,\n" + each_row("{},{},"),
        "y,s\n" + BODY.replace("3.5\n", "3.5,,\n"),
        ",,\n,y,s\n" + each_row(",{},{}"),
        "y,,s\n" + each_row("{},,{}"),
        "y,s,note\n" + BODY.replace("3.5\n", "3.5,late\n"),
        '"","y","s"\n' + each_row('"{i}",{},{}'),
        "y\ts\n" + each_row("{i}\t{}\t{}"),
        "  y     s\n" + each_row("{i} {} {:>5}"),
        "name, y, s\n" + each_row('"Doe, J", "{}", {}'),
        'y,s,"a\nnote"\n' + each_row('{},{},"one\n1,99,""two"""'),
        "y,s,disk\n" + each_row('{},{},5" wide'),
        "Exported,2024\nWard,four\n\ny,s\n" + BODY,
        "# made by a tool, version 2\n# more\nid;y;s\n" + each_row("p{i};{};{}").replace(".", ","),
        "Study: A, B\nDate: 1, 2\ny;s\n" + each_row("{};{}").replace(".", ","),
        "Patient,Truth,Truth\nid,y,s\n" + each_row("p{i},{},{}"),
        "Study X, site A\ny,s\n" + BODY,
        "Study:,Sepsis\nDate:,2024-01-01\ny,s\n" + BODY,
        "# made by a tool, v1, today\n# y: outcome, s: score\ny,s\n" + BODY,
        "y,s\n" + BODY + "Exported by the lab, 2024-01-01, page one\n\n",
        "y s\n" + each_row("{} {}") + "9 rows selected.",
        "y|s\n" + each_row("{}|{}"),
        "y,s,tags\n" + each_row("{},{},a;b;c|d e"),
        "y,s,2020,2021\n" + each_row("{},{},{i}.1,{i}.2"),
    ],
)
def test_layouts_give_the_clean_result_with_no_row_left_out(command, text):
    assert command.curve(text) | {"score": "s"} == command.curve("y,s\n" + BODY)


@pytest.mark.parametrize(
    "text",
    [
        "y,s\n" + BODY + "Total\n",
        "id,y,s\n" + each_row("{i},{},{}") + "\nMedian,1,12.5\n",
        " y |  s\n" + each_row(" {} | {}") + "(9 rows)\n",
        "y,s\n" + "\n".join([*ROWS[:5], "y,s", *ROWS[5:]]),
        "| y | s |\n|---|---|\n" + each_row("| {} | {} |"),
    ],
)
def test_a_row_that_is_no_subject_is_left_out_and_counted(command, text):
    assert command.curve(text) == command.curve("y,s\n" + BODY) | {"n_dropped": 1}


@pytest.mark.parametrize(
    "text",
    [
        "y,s\n0/1,mg/L\n" + BODY,
        ",y,s\nno.,0/1,ng/mL\n" + each_row("{i},{},{}"),
        "id,y,s\n\nno.,0/1,ng/mL\n" + each_row("{i},{},{}"),
        'Ward 4\nPatient,y,Age,s\nID,"0=no, 1=yes",yrs,ng/mL\n' + each_row("{i},{},4{i},{}"),
    ],
)
def test_a_units_row_is_counted_but_not_as_a_subject(command, text):
    assert command.curve(text) == command.curve("y,s\n" + BODY)
    assert "holds units" in command.notes(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Title\n\ny,s\n" + BODY + "1,2,5\n", "Line 13 has 3 fields"),
        ('y,s,note\n0,1,"a\nb"\n1,2,c\n1,2,5,d\n', "Line 5 has 4 fields"),
        ("y,s\n" + LONG + "1,2,5\n", "Line 300,002"),
        ("y,s\n" + LONG.replace("\n", ",\n") + "1,2,5\n", "Line 300,002"),
        ("id,y,s\n" + each_row("{i},{},{}").replace(".", ","), "Line 2 has 4 fields"),
        ("name,y,s,note\n" + each_row("p{i},{},{},") + "Doe, J,1,0.5,\n", "Line 11 has 5 fields"),
        ("y,s,note\n0,800\n1,1,200\n0,500\n1,2,300\n", '"1,200" could be one number'),
        ("y,s,\n" + BODY.replace(".", ","), '"0,5" could be one number'),
        ("a,b\ny,longer name\n" + BODY, "header row"),
        ("id y s\n1 0 0.5\n2   1.5\n3 1 2.5\n", "Line 3 has 2 fields"),
        ('y,s,note\n0,1,"open\n1,2,b\n0,3,c\n1,4,d\n', "line 2 and is not closed"),
        ('y,s,note\n0,0,a\n1,9,a\n0,1,"open\n1,2,b\n0,3,"again\n1,4,d\n', "line 4 and is not closed"),
        ("y,s\n" + LONG + '1,"2\n0,3\n', "line 300,002 and is not closed"),
        ("y,s\n", "no rows"),
        ("\n \n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (b"%PDF-1.4\n", "PDF"),
    ],
    ids=lambda value: value[:30],
)
def test_what_could_be_misread_is_refused(command, text, said):
    assert said in command.refusal(text)


def test_a_table_with_no_header_keeps_its_first_row():
    for text in (BODY, "\ufeff" + BODY, "Title\n" + BODY, "1,haemolysed\n" + BODY, each_row("p{i},{},{}")):
        table = table_of(text)
        assert table.names[0] == "column_1"
        assert len(columns.numbers(table, table.names[-1]).values) == 9 + ("haem" in text)
    assert columns.numbers(table_of("\ufeff" + BODY), "column_1").values[0] == 0


@pytest.mark.parametrize("rows", [12, 9000])
def test_ragged_and_empty_rows_keep_their_order(rows):
    endings = [",a\n", "\n", ",b\n,,\n", ",c\n  \n\n", ",d\n"]
    table = table_of("y,s,note\n" + "".join(f"{i % 2},{i}{endings[i % 5]}" for i in range(rows)))
    assert (columns.categories(table, "note").codes < 0).tolist() == [i % 5 == 1 for i in range(rows)]
    assert columns.numbers(table, "s").values.tolist() == list(range(rows))


def test_odd_tops_and_bottoms(command):
    assert table_of(",0,1\n" + each_row("{i},{},{}")).names == ["column_1", "0", "1"]
    assert "Row 12 may begin a second table" in command.notes("y,s\n" + BODY + "\nQC\nlevel,value\n1,50\n")
    assert command.curve("name,y,s\n" + each_row("p{i},{},{}") + "Max,1,3\n")["n_dropped"] == 0
    assert command.curve("y,s\n" + "good,1\n" * 200 + "average,2\n" * 5, "--positive", "good")["n_dropped"] == 0
    assert command.curve("kind,y,s\n" + each_row("max,{},{}"))["n_dropped"] == 0
    assert (
        command.curve("id,y,s\n" + "".join(f"p,{row}\n" for row in LONG.split()) + "Min,0,1\nMax,1,9\n")["n_dropped"]
        == 2
    )
    assert command.curve("y,s,age\n0,8\n1,9,40\n", "--delimiter", ",")["cutoff"]["value"] == 9


def test_column_names():
    table = table_of("a, a ,,a_2,column_3,b\u00a0c\n1,2,3,4,5,6\n")
    assert table.names == ["a", "a_3", "column_3_2", "a_2", "column_3", "b c"]


def test_overrides(command):
    assert command.curve("y:s\n" + each_row("{}:{}"), "--delimiter", ":")["n_positive"] == 4
    assert command.curve("a,b\ny,s\n" + BODY, "--header-row", "2")["n_dropped"] == 0
    assert (
        command.curve("y,s\n" + BODY, "--header-row", "0", "--outcome", "column_1", "--score", "column_2")["n_dropped"]
        == 1
    )
    cyrillic = "y,s\nда,2\nнет,1\n".encode("cp1251")
    assert command(cyrillic, "--encoding", "cp1251", "--positive", "да")["negative"] == ["нет"]
    for wrong in (["--encoding", "utf-8"], ["--encoding", "zip"], ["--delimiter", "ab"], ["--header-row", "99"]):
        assert wrong[0] in command.refusal(cyrillic, *wrong)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_can_come_late(command, encoding):
    text = "y,s\n" + LONG.replace("1,", "ill,").replace("0,", "well,") + "guéri,1\n"
    assert command(text.encode(encoding), "--positive", "ill", "--negative", "guéri")["negative"] == ["guéri"]


numbers = st.one_of(st.floats(allow_nan=False), st.integers(-5000, 5000).map(lambda n: n / 100), st.none())


@settings(max_examples=300)
@given(
    rows=st.lists(
        st.tuples(st.sampled_from(["ill", "sané"]), numbers, st.text(' ,;|\t"\nab1', max_size=6)),
        min_size=1,
        max_size=12,
    ),
    delimiter=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from([[], [["Results"]], [["Results"], []]]),
    trailing=st.sampled_from([[], [""]]),
)
def test_random_dialects_read_back(rows, delimiter, decimal, line_end, encoding, quoting, title, trailing):
    rows = [("ill", 0.5, "x"), ("sané", 12.25, "y"), *rows]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\r\n", quoting=quoting)
    writer.writerows([*title, ["état", "score", "note", *trailing]])
    for label, value, note in rows:
        writer.writerow([label, "NA" if value is None else repr(value).replace(".", decimal), note or "-", *trailing])
    table = table_of(text.getvalue().replace("\r\n", line_end).encode(encoding))
    assert table.names == ["état", "score", "note"]
    read = columns.numbers(table, "score").values.tolist()
    assert [None if value != value else value for value in read] == [value for _, value, _ in rows]
    labels = columns.categories(table, "état")
    assert [labels.labels[code].name for code in labels.codes] == [label for label, _, _ in rows]


pieces = st.sampled_from(
    [*(c.encode() for c in ',;\t| "\n\r01.-<%e\0'), b"y", b"s", b"\xff\xfe", b"\xe9", b"NA", b"inf", b"sep="]
)


@settings(max_examples=500)
@given(
    st.sampled_from([b"", b"y,s\n", b"y,s\n0,1\n1,2\n", b"y s\n0 1\n", b"\x1f\x8b", b"PK\x03\x04", b"PAR1\x15"]),
    st.binary() | st.lists(pieces, max_size=40).map(b"".join),
)
def test_arbitrary_bytes_give_a_result_or_a_message(command, start, rest):
    status, out, err = command.run(start + rest, "--json")
    assert (status, bool(out), bool(err)) in [(0, True, False), (2, False, True)]
