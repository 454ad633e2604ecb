from html.parser import HTMLParser

from tests.report.conftest import GROUPS, NAMES


def test_the_report_stands_alone_and_holds_no_rows(command, tmp_path, awkward):
    with awkward[0].open("a") as file:
        file.write("well,Remark on Person3,1,low,,1,1,x\n")
    command.text(*awkward, "--report", tmp_path / "r.html")
    tags, texts, addresses = set(), [], set()

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            addresses.update(value for name, value in attributes if name.endswith(("href", "src")) and value[0] != "#")

        def handle_data(self, text):
            texts.append(text)

    Reader().feed((tmp_path / "r.html").read_text("utf-8"))
    text = "".join(texts)
    assert ({"svg", "table"} <= tags, tags & {"script", "link", "img"}, addresses) == (True, set(), set())
    assert [
        part for part in (NAMES[1], GROUPS[1], "Biometrics 1988", "Holm", "is not a number") if part not in text
    ] == []
    assert "Person" not in text
