"""Asks the server what the page's scripts would ask, and checks every answer on the way."""

import re

from roc_core.analysis.spec_format import FORMAT
from roc_core.ui.panels.compare import FOLDS

OPEN_FOLDS = {f"fold-{name}": "open" for name in (*FOLDS, "rank", "columns")}
LEAKED_VALUE = re.compile(r"\b(nan|NaN|None(?! o[fr] )|np\.(float|int|str)\w*)\b")
# What the browser uses but does not show. Without follow-up, the switch of horizons is hidden.
UNSHOWN = ("view", "src", "data-edits", "edits", "active_horizon")


def check_wording(shown, where):
    """No value of Python's may stand in a text, however deep in an answer."""
    if isinstance(shown, str):
        leak = LEAKED_VALUE.search(shown)
        assert leak is None, f"{where} shows {shown[max(0, leak.start() - 60) : leak.end() + 60]!r}"
    elif isinstance(shown, dict):
        for name, value in shown.items():
            if name not in UNSHOWN:
                check_wording(value, f"{where}/{name}")
    elif isinstance(shown, list):
        for item in shown:
            check_wording(item, where)


class Page:
    """One view of one dataset. `answer` is what the view channel said of it."""

    def __init__(self, client, **request):
        self.client, self.view = client, None
        self.answer = self.post("answer/view", **request).json
        check_wording(self.answer, "view")
        self.view = self.answer.get("view")

    @staticmethod
    def of_upload(client, content, options):
        headers = {"X-Requested-With": "roc-explorer", "X-File-Name": "study.csv"}
        uploaded = client.post("/upload", data=content, headers=headers)
        assert uploaded.status_code == 200, uploaded.text
        return Page(client, view={"data": uploaded.json["data"], "spec": {"format": FORMAT, **options}})

    def post(self, route, **request):
        response = self.client.post(f"/{route}", json={"view": self.view} | request, buffered=True)
        assert response.status_code in (200, 400), f"{route} gave status {response.status_code}"
        return response

    def props(self, channel, *edits, **local):
        answer = self.post(f"answer/{channel}", edits=edits, local=OPEN_FOLDS | local).json
        where = " ".join([channel, *(value for _, value in edits)])
        assert "problem" not in answer, f"The view has a result, but {where} says: {answer['problem']}"
        check_wording(answer, where)
        return answer["props"] | (self.props(answer["later"]) if "later" in answer else {})

    def at_cutoff(self, name):
        following = self.answer["props"]["following"]
        return following[f"text:{name}"].split("\n")[following["slider"]["current"]]

    def shared(self):
        """The page that a new link opens."""
        made = self.post("share").json
        assert "key" in made, f"The view has a result, but no link: {made}"
        return Page(self.client, edits=[("data", f"link:{made['key']}")])
