"""format-1/ is a store as the first release wrote it. Never write it again: every release must open it."""

import shutil
from pathlib import Path

from tests.report.page import element
from tests.servers import Server
from tests.ui.client import Client, at_cutoff

LINK, UPLOAD, COOKIE = "snrju0b44fedyrrtv5jpmj", "xl8vl5c05h5vb66jn0h5ek", "a" * 43


def test_it_opens_whole(tmp_path):
    # Copied without its times, so that the upload has not expired.
    store = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "store", copy_function=shutil.copy)
    with Server(store) as server:
        visitor = Client(server.url)
        answer = visitor.view(("data", f"link:{LINK}"))
        assert at_cutoff(answer, "cutoff", "tp", "fp", "tn", "fn", "ppv") == ["0.78", "27", "23", "8", "0", "13.0%"]
        assert answer["props"]["auc"]["children"] == "0.833"
        assert answer["props"]["auc-range"]["children"] == "95% CI 0.690–0.918"
        resampled = visitor.ask("resampled", view=answer["view"])["props"]
        assert "0.1362 (0.1020–0.1704)" in resampled["partial-auc"]["children"]
        out_of_bag = [part["props"]["children"] for part in resampled["validation"]["children"][1:6:2]]
        assert out_of_bag == ["0.78 to 1.59", "91.0%", "33.1%"]
        assert [answer["view"]["spec"][name] for name in ("auc_interval", "band_interval")] == ["logit", "bootstrap"]
        assert answer["props"]["rows-used"]["children"].startswith("46 of 48 rows used")
        compared = visitor.ask("tab", view=answer["view"])
        ((pair, _, difference, p),) = element(compared, "auc-tests")["rows"]
        assert (pair, *difference.values(), p) == ("marker − grade", "0.143", "(-0.044 to 0.331)", "0.134")
        assert "on the same 33 subjects" in str(compared)
        assert at_cutoff(visitor.view(("active", "grade"), view=answer["view"]), "condition") == [
            "grade is mid or above"
        ]

        maker = Client(server.url)
        maker.session.cookies.set("roc_owner", COOKIE)
        uploaded = maker.view(view=answer["view"] | {"data": f"upload:{UPLOAD}"})
        assert uploaded["props"]["following"] == answer["props"]["following"]
        assert maker.ask("share")["props"]["share-list"]["rows"][0][0]["link"] == LINK
