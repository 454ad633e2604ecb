from playwright.sync_api import expect

from tests.tables.formats.test_formats import workbook

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  document.getElementById("drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_pasted_cells_and_a_dropped_file(user):
    user.page.evaluate(PASTE, "outcome\tscore\r\nno\t0,5\r\nno\t2,5\r\nyes\t1,5\r\nyes\t3,5\r\n")
    user.sees(auc="0.750", dataset="Pasted cells · 4 rows · 2 columns")
    user.page.evaluate(DROP, "outcome,score\n0,1\n1,2\n")
    user.press("Replace")
    user.sees(auc="1.000")


def test_a_guess_is_overruled_without_uploading_again(user):
    user.upload("outcome\tscore\n0\t900\n0\t2.000\n1\t1.100\n1\t3.000\n1\tclotted\n")
    user.reads("message", "decimal mark")
    uploads = sum(url.endswith("/upload") for url in user.requests)
    user.select("setup-decimal", "comma, as in 1.234,5")
    user.sees(auc="0.750", message="")
    user.tab("data")
    assert user.rows("left-out") == [['"score" is not a number', "1", "6", '"clotted"']]  # As its sheet has it.
    user.select("decimal", "point, as in 1,234.5")
    user.sees(auc="0.250")
    user.type("header_row", "0")
    user.reads("preview", "column_2")
    assert sum(url.endswith("/upload") for url in user.requests) == uploads


def test_the_sheet_picker(user):
    table = [["outcome", "score"], [0, 1], [1, 2]]
    user.upload(workbook(First=table, Blank=[], Second=[*table, [0, 3]]), "lab.xlsx")
    user.sees(auc="1.000")
    user.tab("data")
    user.select("sheet", "Blank")
    user.reads("message", "empty")
    user.select("sheet", "Second")
    user.sees(auc="0.500", message="")


def test_words_are_put_in_order(user):
    user.upload("outcome,rating\n0,low\n0,low\n0,mid\n1,mid\n1,high\n1,high\n")
    user.reads("message", "Put them in order")
    for level in ("low (2)", "mid (2)", "high (2)"):
        user.pick("levels", level)
    user.sees(auc="0.944")
    user.reads("rule", "rating is mid or above")
    user["cutoff-slider"].press("ArrowRight")
    expect(user["cutoff"]).to_have_value("high")


def test_twenty_thousand_columns(user):
    header = ",".join(["outcome", *(f"gene{i}" for i in range(20_000))])
    rows = (",".join([str(row % 2), *[str(row)] * 19_999, str(row % 2)]) for row in range(6))
    user.upload("\n".join([header, *rows]))
    user.pick("score", "gene19999")
    user.sees(auc="1.000")
    user.tab("data")
    user["preview-pager"].get_by_label("Last page").click()
    user.reads("preview", "gene19999")


def test_an_upload_keeps_its_set_up_while_another_table_is_open(user):
    user.upload("status,marker\nill,2\nwell,1\nwell,3\nill,4\n", "ward.csv")
    user.click("ill (2 rows)")
    user.select("data", "Example: Titanic")
    user.select("data", "ward.csv")
    user.sees(auc="0.750", message="")
