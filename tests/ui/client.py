"""Talks to a server as the page's scripts do."""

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
        response = self.session.post(f"{self.url}answer/{channel}", json=request, timeout=120)
        response.raise_for_status()
        answer = response.json()
        if "later" in answer:
            answer["props"] |= self.ask(answer["later"], **request)["props"]
        return answer

    def share(self, *edits, view=None, **local):
        request = {"view": view, "edits": edits, "local": local}
        return self.session.post(self.url + "share", json=request, timeout=120).json()

    def view(self, *edits, view=None):
        return self.ask("view", view=view, edits=edits)


def at_cutoff(answer, *names):
    following = answer["props"]["following"]
    return [following[f"text:{name}"].split("\n")[following["slider"]["current"]] for name in names]
