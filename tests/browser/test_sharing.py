from playwright.sync_api import expect

from tests.servers import TITANIC, Server


def make_link(user):
    user["share"].click()
    user["share-create"].click()
    expect(user["share-link"]).to_be_visible()
    return user["share-link"].input_value()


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
