"""Talks to a server as the page's scripts do."""

import json

import requests


class Client:
    def __init__(self, url, session=None):
        self.url, self.session = url, session or requests.Session()
        self.session.headers["X-Requested-With"] = "roc-explorer"

    def post(self, route, body=b"", **headers):
        return self.session.post(self.url + route, data=body, headers=headers, timeout=120)

    def upload(self, content, name="table.csv"):
        response = self.post("upload", content, **{"X-File-Name": name})
        assert response.ok, response.text
        return response.json()["data"]

    def ask(self, channel, **request):
        asked = f"{channel}-request"
        body = {
            "output": f"{channel}-response.data",
            "outputs": {"id": f"{channel}-response", "property": "data"},
            "inputs": [{"id": asked, "property": "data", "value": {"serial": 1, "request": request}}],
            "changedPropIds": [f"{asked}.data"],
        }
        response = self.session.post(self.url + "_dash-update-component", json=body, timeout=120)
        response.raise_for_status()
        return json.loads(response.json()["response"][f"{channel}-response"]["data"])

    def share(self, *edits, view=None, **local):
        request = {"view": view, "edits": edits, "local": local}
        return self.session.post(self.url + "share", json=request, timeout=120).json()

    def view(self, *edits, view=None):
        return self.ask("view", view=view, edits=edits)


def at_cutoff(answer, *names):
    following = answer["props"]["following"]
    return [following[f"text:{name}"].split("\n")[following["slider"]["current"]] for name in names]
