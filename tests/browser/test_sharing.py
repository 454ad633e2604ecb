import pytest
from playwright.sync_api import expect

from tests.servers import TITANIC, Server


def make_link(user):
    user["share"].click()
    user["share-create"].click()
    expect(user["share-link"]).to_be_visible()
    return user["share-link"].input_value()


@pytest.mark.long
def test_a_link_opens_in_another_browser_after_a_restart(visit, tmp_path):
    server = Server(tmp_path, ROC_PATH_PREFIX="/team/roc")
    with server:
        maker = visit(server.url + "team/roc/", permissions=["clipboard-read"])
        maker.upload(TITANIC.read_bytes())
        maker.reads("kept", "7 days")
        maker.pick("score", "Age")
        maker.switch_direction()
        maker.settle()
        *_, cutoff = maker.drag(0.4)
        rule, counts, address = maker["rule"].inner_text(), maker.counts(), maker.page.url
        link = make_link(maker)
        maker.reads("share-discloses", '714 rows of "Survived" and "Age"')
        expect(maker["share-local"]).to_be_visible()
        maker["share-copy"].click()
        assert maker.page.evaluate("navigator.clipboard.readText()") == link
        assert link.startswith(server.url + "team/roc/s/")
    with server:
        visitor = visit(address)
        visitor.reads("message", "use Share")
        visitor.reads("dataset", "titanic.csv")
        bodies = []
        visitor.page.on("response", lambda response: "/answer/" in response.url and bodies.append(response.text()))
        visitor.open(link)
        assert (visitor["rule"].inner_text(), visitor.counts()) == (rule, counts)
        *_, moved = visitor.drag(0.7)
        assert (moved != cutoff, visitor.counts() != counts) == (True, True)
        visitor.tab("data")
        assert [word for word in ("Braund", "Ticket", "Cabin") if word in "".join(bodies)] == []
        assert "Survived" in "".join(bodies)

        second = make_link(visitor)
        expect(visitor["share-list"].locator("tbody tr")).to_have_count(1)
        assert visitor.post("delete", f"link:{link.rpartition('/')[2]}") is None
        visitor.reads("share-dialog", "Only the browser that made a link")
        visitor.open(second)
        expect(visitor["pane-data"]).to_be_visible()
        expect(visitor["cutoff"]).to_have_value(moved)
        visitor.open(link)
        assert visitor.counts() == counts

        maker.page.on("dialog", lambda question: question.accept())
        maker.click("Close")
        maker.click("Delete now")
        maker.sees(auc="0.692")
        assert list(tmp_path.glob("uploads/*/*")) == []
        visitor.open()
        assert visitor.counts() == counts
        maker["share"].click()
        maker.click("Delete")
        expect(maker["share-list"]).to_be_hidden()
        visitor.page.reload()
        visitor.reads("message", "Its maker deleted it")


def test_further_columns_are_shared_as_disclosed_and_a_visitor_finds_the_way_back(user):
    def box(name):
        return user["further-list"].get_by_label(name, exact=True)

    user["share"].click()
    user.click("Include further columns")
    box("Name").check()
    user.reads("share-discloses", '"Fare" and "Name"')
    user.click("Close")
    user["share"].click()
    user.reads("share-discloses", '"Survived" and "Fare".')
    expect(box("Name")).not_to_be_checked()

    user.page.route("**/answer/share", lambda _: None)  # Never answered.
    with user.page.expect_request("**/answer/share"):
        box("Age").check()
    expect(user["share-create"]).to_be_disabled()  # The sentence does not name it yet.
    user.page.unroute_all()
    box("Sex").check()
    user.reads("share-discloses", '891 rows of "Survived", "Fare", "Sex" and "Age"')
    user["share-create"].dblclick()
    expect(user["share-list"].locator("tbody tr")).to_have_count(1)
    expect(user["embed-code"]).to_be_hidden()
    link = user["share-link"].input_value()
    box("Pclass").check()
    expect(user["share-link"]).to_be_hidden()

    user.open(link)
    user.reads("dataset", "4 columns")
    user.pick("score", "Age")
    scores = user.scores()
    user["data"].select_option("example:breast_cancer")
    user.reads("dataset", "breast_cancer.csv")
    user.open()
    user.select("data", "Shared: Survived by Fare")
    user.reads("dataset", "Shared data")
    assert (user.scores(), user.page.url.partition("#")[0]) == (scores, link)
    assert user.post("delete", f"link:{link.rpartition('/')[2]}")
