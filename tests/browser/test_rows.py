import pandas as pd
from playwright.sync_api import expect

from tests.servers import TITANIC


def test_a_cell_lists_its_rows_and_follows_the_slider(user, visit):
    titanic = pd.read_csv(TITANIC).rename(lambda position: position + 2)
    missed = titanic.query("Survived == 1 and Fare < 11.1333").sort_values("Fare", kind="stable")
    expect(user["tab-rows"]).to_be_hidden()
    user["fn"].dblclick()
    user.sees(rows_title="76 false negatives")
    user.reads("rows-about", "76 rows with Survived = 1, but Fare < 11.1333")
    first = user.rows("rows")
    assert [int(row[0]) for row in first] == missed.index[:15].tolist()
    assert missed["Name"].iloc[0] in first[0] and len(first[0]) == 13
    user.press("Last page")
    assert [int(row[0]) for row in user.rows("rows")] == missed.index[75:].tolist()

    user["fp"].click()
    user.sees(rows_title="261 false positives")
    user.reads("rows-pager", "Rows 1–15 of 261")
    list(user.drag(0.3, 0.7))
    _, fp, *_ = user.counts()
    user.sees(rows_title=f"{fp} false positives")
    with user.page.expect_download() as download:
        user["rows-download"].dblclick()
    saved = pd.read_csv(download.value.path())
    assert download.value.suggested_filename == "false-positives-Fare.csv" and len(saved) == fp < 261
    assert saved["row"][:15].tolist() == [int(row[0]) for row in user.rows("rows")]

    user["share"].click()
    user["share-create"].click()
    expect(user["share-link"]).to_be_visible()
    visitor = visit(user["share-link"].input_value())
    visitor["fp"].click()
    visitor.sees(rows_title=f"{fp} false positives")
    assert visitor["rows"].locator("thead th").all_inner_texts() == ["Row", "Fare", "Survived"]
